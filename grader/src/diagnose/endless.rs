//! The loop or the recursion that does not end, and what its variables do meanwhile.

use anyhow::Result;

use super::subject::{Subject, on_case, seen_on};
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
pub fn endless_loop(subject: &Subject, case: &Case) -> Result<Option<Finding>> {
    let Some((run, sites)) = run_watched(subject, case, Repeat::Loop)? else {
        return Ok(None);
    };
    let trace = Trace::parse(&run.stderr);
    let going = trace.still_going(LONG_LOOP);
    let going = going.filter(|_| run.end != End::Exited(0));
    let Some((site, samples)) = going.and_then(|(at, late)| Some((sites.get(at)?, late))) else {
        return Ok(None);
    };
    let failure = Failure::of(&run, case, subject.program.language);
    let has_read_all = run.notes.end_of_input || failure == Some(Failure::ReadsForever);
    let (course, turns) = (Course::of(&samples), samples[0].turn);
    let (id, what) = if site.reads_input && has_read_all {
        let what = "goes on reading after the input has run out. It misses the place where it \
            should stop: the last value, or the end of the input (EOF).";
        ("loop-past-end-of-input", what.to_owned())
    } else if course.is_stuck() {
        let what = format!(
            "does not end: {course}, turn after turn. Every way through the loop must change what \
             its condition tests."
        );
        ("loop-without-progress", what)
    } else {
        let values = course.after(&format!("{turns} turns"));
        let what = format!(
            "was still going round when the program was stopped.{values} Check that each turn \
             brings it closer to its end, and that it cannot step past it."
        );
        ("endless-loop", what)
    };
    let text = format!("{}, this loop {what}", on_case(case));
    Ok(Some(seen_on(case, id, text, Some(site.location.clone()))))
}

/// The function that was calling itself when the stack ran out.
pub fn endless_recursion(subject: &Subject, case: &Case) -> Result<Option<Finding>> {
    let Some((run, sites)) = run_watched(subject, case, Repeat::Recursion)? else {
        return Ok(None);
    };
    let trace = Trace::parse(&run.stderr);
    let going = trace.still_going(DEEP_RECURSION);
    let Some((site, samples)) = going.and_then(|(at, late)| Some((sites.get(at)?, late))) else {
        return Ok(None);
    };
    let mut course = Course::of(&samples);
    let values = if course.is_stuck() {
        format!(" From call to call, {course}.")
    } else {
        course.0.retain(|(trend, ..)| *trend != Trend::Stays);
        course.after(&format!("{} calls", samples[0].turn))
    };
    let text = format!(
        "{}, `{}` keeps calling itself until the stack runs out.{values} {BASE_CASE}",
        on_case(case),
        printable(&site.function)
    );
    let location = Some(site.location.clone());
    Ok(Some(seen_on(case, "endless-recursion", text, location)))
}

fn run_watched(subject: &Subject, case: &Case, repeat: Repeat) -> Result<Option<(Run, Vec<Site>)>> {
    for with_values in [true, false] {
        if let Some((copy, sites)) = watch_repeats(&subject.program, repeat, with_values)
            && let Some(built) = subject.build_copy(&copy)?
        {
            return Ok(Some((subject.run(&built, case)?, sites)));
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
struct Course<'a>(Vec<(Trend, &'a str, &'a str)>);

impl<'a> Course<'a> {
    fn of(samples: &[&'a Sample]) -> Self {
        let course = |(name, first): &'a (String, String)| {
            let values = Vec::from_iter(samples.iter().filter_map(|it| it.value(name)));
            (trend(&values), name.as_str(), first.as_str())
        };
        let mut all = Vec::from_iter(samples[0].values.iter().map(course));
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

impl std::fmt::Display for Course<'_> {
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
