//! A read that fails without a word, and leaves its variable as it was.

use anyhow::Result;

use super::subject::{Subject, on_case, seen_on};
use crate::language::probe::{Trace, watch_scans};
use crate::model::{Case, Finding, Verdict};
use crate::text::{printable, shortened};

/// Of those that failed, and of those that passed.
const MOST_CASES: usize = 3;

pub fn failed_read(subject: &Subject) -> Result<Option<Finding>> {
    let Some((copy, sites)) = watch_scans(&subject.program) else {
        return Ok(None);
    };
    let Some(built) = subject.build_copy(&copy)? else {
        return Ok(None);
    };
    let failure = |case: &Case| {
        let told = Trace::parse(&subject.run(&built, case)?.stderr).at_error;
        let site = told
            .value("site")
            .and_then(|it| sites.get(it.parse::<usize>().ok()?));
        anyhow::Ok(site.zip(told.value("next").map(str::to_owned)))
    };
    for (case, check) in subject.failed.iter().take(MOST_CASES) {
        let Some((site, next)) = failure(case)? else {
            match check.verdict {
                // Each such run takes the whole of its time.
                Verdict::TimedOut | Verdict::TooMuchOutput => break,
                _ => continue,
            }
        };
        // A program that passes a case all the same may mean the read to fail.
        for passed in subject.passed.iter().take(MOST_CASES) {
            if failure(passed)?.is_some_and(|(other, _)| other == site) {
                return Ok(None);
            }
        }
        let text = format!(
            "{}, this line fails to read a value, so that variable keeps whatever it held. The \
             input goes on with `{}`, which does not fit. Check the type that is read, and that a \
             format has no `,` or other text that the input lacks.",
            on_case(case),
            printable(&shortened(&next, 20)).replace('`', "'")
        );
        return Ok(Some(seen_on(case, "failed-read", text, Some(site.clone()))));
    }
    Ok(None)
}
