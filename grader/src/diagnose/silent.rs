//! Operations that fail without a word: a read that leaves its variable as it was, and a whole
//! number that wraps round.

use anyhow::Result;

use super::probed::{build_probed, run_probed};
use super::seen::{on_case, seen_on};
use crate::judge::{CaseResult, GradedProgram};
use crate::language::probe::{Trace, watch_arithmetic, watch_scans};
use crate::language::{Location, Program};
use crate::model::{Case, Finding, Verdict};
use crate::text::{printable, shortened};

/// Of those that failed, and of those that passed.
const MOST_CASES: usize = 3;

pub fn failed_read(graded: &GradedProgram) -> Result<Option<Finding>> {
    let tell = |next: &str| {
        format!(
            "fails to read a value, so that variable keeps whatever it held. The input goes on \
             with `{next}`, which does not fit. Check the type that is read, and that a format \
             has no `,` or other text that the input lacks."
        )
    };
    let watched = watch_scans(&graded.spec.as_compiled());
    first_failure(graded, watched, "failed-read", tell)
}

pub fn overflow(graded: &GradedProgram) -> Result<Option<Finding>> {
    let tell = |sum: &str| {
        format!(
            "works out `{sum}`, which does not fit in an `int`: those end at about 2 billion, \
             either way. If the numbers are meant to get so big, calculate with `long`."
        )
    };
    let watched = watch_arithmetic(&graded.spec.as_compiled());
    first_failure(graded, watched, "overflow", tell)
}

/// `tell` says what the line does, given the probe's detail.
fn first_failure(
    graded: &GradedProgram,
    watched: Option<(Program, Vec<Location>)>,
    id: &str,
    tell: impl Fn(&str) -> String,
) -> Result<Option<Finding>> {
    let Some((copy, sites)) = watched else {
        return Ok(None);
    };
    let Some(built) = build_probed(graded, copy)? else {
        return Ok(None);
    };
    let failure = |case: &Case| {
        let told = Trace::parse(&run_probed(graded, &built, case)?.stderr).at_error;
        let site = told
            .value("site")
            .and_then(|it| sites.get(it.parse::<usize>().ok()?));
        anyhow::Ok(site.zip(told.value("detail").map(str::to_owned)))
    };
    for CaseResult { case, check, .. } in graded.failed().take(MOST_CASES) {
        let Some((site, detail)) = failure(case)? else {
            match check.verdict {
                // Each such run takes the whole of its time.
                Verdict::TimedOut | Verdict::TooMuchOutput => break,
                _ => continue,
            }
        };
        // A program that passes a case all the same may mean it to fail.
        for passed in graded.passed().take(MOST_CASES) {
            if failure(passed)?.is_some_and(|(other, _)| other == site) {
                return Ok(None);
            }
        }
        let detail = printable(&shortened(&detail, 30)).replace('`', "'");
        let text = format!("{}, this line {}", on_case(case), tell(&detail));
        return Ok(Some(seen_on(case, id, text, Some(site.clone()))));
    }
    Ok(None)
}
