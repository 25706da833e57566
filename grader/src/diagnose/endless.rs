//! The loop or the recursion that does not end, and what its variables do meanwhile.

use anyhow::Result;

use super::probed::{build_probed, run_probed};
use super::seen::{on_case, seen_on};
use crate::judge::GradedProgram;
use crate::language::probe::{Repeat, Sample, Site, Trace, watch_repeats};
use crate::model::{Case, Finding};
use crate::run::{Failure, Run};
use crate::sandbox::End;
use crate::text::{listed, printable, shortened};

/// The turn from which a site counts as not ending. Python allows only 1000 calls.
const LONG_LOOP: u64 = 1024;
const DEEP_RECURSION: u64 = 256;

const BASE_CASE: &str = "It needs a case that returns without another call, and every call must \
    come closer to that case.";

/// The loop that was going round when the program was stopped.
pub fn endless_loop(graded: &GradedProgram, case: &Case) -> Result<Option<Finding>> {
    let found = still_going(graded, case, Repeat::Loop, LONG_LOOP)?;
    let Some((run, site, samples)) = found.filter(|(run, ..)| run.end != End::Exited(0)) else {
        return Ok(None);
    };
    let failure = Failure::of(&run, case, graded.program().language);
    let has_read_all = run.notes.end_of_input || failure == Some(Failure::ReadsForever);
    let (trends, turns) = (Trends::of(&samples), samples[0].turn);
    let (id, what) = if site.reads_input && has_read_all {
        let what = "goes on reading after the input has run out. It misses the place where it \
            should stop: the last value, or the end of the input (EOF).";
        ("loop-past-end-of-input", what.to_owned())
    } else if trends.is_stuck() {
        let what = format!(
            "does not end: {trends}, turn after turn. Every way through the loop must change what \
             its condition tests."
        );
        ("loop-without-progress", what)
    } else {
        let values = trends.after(&format!("{turns} turns"));
        let what = format!(
            "was still going round when the program was stopped.{values} Check that each turn \
             brings it closer to its end, and that it cannot step past it."
        );
        ("endless-loop", what)
    };
    let text = format!("{}, this loop {what}", on_case(case));
    Ok(Some(seen_on(case, id, text, Some(site.location))))
}

/// The function that was calling itself when the stack ran out.
pub fn endless_recursion(graded: &GradedProgram, case: &Case) -> Result<Option<Finding>> {
    let found = still_going(graded, case, Repeat::Recursion, DEEP_RECURSION)?;
    let Some((_, site, samples)) = found else {
        return Ok(None);
    };
    let mut trends = Trends::of(&samples);
    let values = if trends.is_stuck() {
        format!(" From call to call, {trends}.")
    } else {
        trends.0.retain(|(trend, ..)| *trend != Trend::Stays);
        trends.after(&format!("{} calls", samples[0].turn))
    };
    let text = format!(
        "{}, `{}` keeps calling itself until the stack runs out.{values} {BASE_CASE}",
        on_case(case),
        printable(&site.function)
    );
    let location = Some(site.location);
    Ok(Some(seen_on(case, "endless-recursion", text, location)))
}

/// Runs a probed copy, and finds the site that went on past `from_turn`, with its samples.
fn still_going(
    graded: &GradedProgram,
    case: &Case,
    repeat: Repeat,
    from_turn: u64,
) -> Result<Option<(Run, Site, Vec<Sample>)>> {
    for with_values in [true, false] {
        if let Some((copy, sites)) = watch_repeats(&graded.spec.as_compiled(), repeat, with_values)
            && let Some(built) = build_probed(graded, copy)?
        {
            let run = run_probed(graded, &built, case)?;
            let going = Trace::parse(&run.stderr).still_going(from_turn);
            return Ok(going.and_then(|(at, late)| Some((run, sites.into_iter().nth(at)?, late))));
        }
    }
    Ok(None)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Trend {
    Rises,
    Falls,
    Stays,
    Wanders,
}

/// What each variable does over the samples, with its value in the first of them.
struct Trends<'a>(Vec<(Trend, &'a str, &'a str)>);

impl<'a> Trends<'a> {
    fn of(samples: &'a [Sample]) -> Self {
        let trends = |(name, first): &'a (String, String)| {
            let values = Vec::from_iter(samples.iter().filter_map(|it| it.value(name)));
            (trend(&values), name.as_str(), first.as_str())
        };
        let mut all = Vec::from_iter(samples[0].values.iter().map(trends));
        all.sort_by_key(|(trend, ..)| *trend == Trend::Stays);
        Self(all)
    }

    fn is_stuck(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|(trend, ..)| *trend == Trend::Stays)
    }

    /// A further sentence, if there is anything to say.
    fn after(&self, time: &str) -> String {
        let told = self.to_string();
        match told.is_empty() {
            true => told,
            false => format!(" After {time}, {told}."),
        }
    }
}

impl std::fmt::Display for Trends<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let told = self.0.iter().filter_map(|(trend, name, value)| {
            let value = printable(&shortened(value, 30)).replace('`', "'");
            match trend {
                Trend::Rises => Some(format!("`{name}` is {value} and rising")),
                Trend::Falls => Some(format!("`{name}` is {value} and falling")),
                Trend::Stays => Some(format!("`{name}` stays {value}")),
                Trend::Wanders => None,
            }
        });
        f.write_str(&listed(told))
    }
}

fn trend(values: &[&str]) -> Trend {
    let numbers: Option<Vec<f64>> = values.iter().map(|it| it.parse().ok()).collect();
    match numbers {
        _ if values.iter().all(|it| *it == values[0]) => Trend::Stays,
        Some(numbers) if numbers.is_sorted_by(|a, b| a < b) => Trend::Rises,
        Some(numbers) if numbers.is_sorted_by(|a, b| a > b) => Trend::Falls,
        _ => Trend::Wanders,
    }
}
