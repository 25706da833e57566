//! Which grades differ from the last run's, and why.

use crate::model::Step;
use crate::store::{ProblemRecord, StudentRecord, find_record};

pub struct Change {
    pub student: String,
    /// A problem's name, or `total`.
    pub what: String,
    pub old: Option<f64>,
    pub new: Option<f64>,
    pub reasons: Vec<String>,
}

/// Both are in order of id. The first run has no changes.
pub fn changes_between(before: &[StudentRecord], now: &[StudentRecord]) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut add = |record: &StudentRecord, what: &str, old, new, reasons| {
        changes.push(Change {
            student: record.label(),
            what: what.to_owned(),
            old,
            new,
            reasons,
        });
    };
    for new in now.iter().filter(|_| !before.is_empty()) {
        let Some(old) = find_record(before, new.id()) else {
            add(
                new,
                "total",
                None,
                new.summary.score,
                vec!["new student".to_owned()],
            );
            continue;
        };
        for cell in &new.problems {
            match old.cell(&cell.name) {
                Some(was) if was.score == cell.score => {}
                Some(was) => add(
                    new,
                    &cell.name,
                    was.score,
                    cell.score,
                    reasons(was, cell, old.partners != new.partners),
                ),
                None => add(
                    new,
                    &cell.name,
                    None,
                    cell.score,
                    vec!["new problem".to_owned()],
                ),
            }
        }
        for was in old
            .problems
            .iter()
            .filter(|was| new.cell(&was.name).is_none())
        {
            add(
                new,
                &was.name,
                was.score,
                None,
                vec!["problem removed".to_owned()],
            );
        }
        if old.summary.score != new.summary.score
            && let Some(how) = difference(old.total_override, new.total_override)
        {
            add(
                new,
                "total",
                old.summary.score,
                new.summary.score,
                vec![format!("override {how}")],
            );
        }
    }
    for old in before
        .iter()
        .filter(|old| find_record(now, old.id()).is_none())
    {
        add(
            old,
            "total",
            old.summary.score,
            None,
            vec!["no longer listed under this id".to_owned()],
        );
    }
    changes
}

fn reasons(old: &ProblemRecord, new: &ProblemRecord, regrouped: bool) -> Vec<String> {
    let (was, is) = (&old.basis, &new.basis);
    let content = |cell: &ProblemRecord, step| {
        cell.basis
            .decisions
            .get(&step)
            .map(|decision| decision.content.clone())
    };
    let regraded = was.automatic != is.automatic;
    let causes = [
        (regrouped, "group changed"),
        (!regrouped && was.source != is.source, "new submission"),
        (regraded && was.problem != is.problem, "problem changed"),
        (regraded && was.seed != is.seed, "seed changed"),
        (
            regraded && was.sanitize != is.sanitize,
            if is.sanitize {
                "sanitizer pass on"
            } else {
                "sanitizer pass off"
            },
        ),
        (was.automatic.is_none() && regraded, "grader error resolved"),
        (is.automatic.is_none() && regraded, "grader error"),
    ];
    let mut reasons: Vec<String> = causes
        .iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, why)| (*why).to_owned())
        .collect();
    for (step, name) in [
        (Step::Repair, "repair"),
        (Step::Mark, "mark"),
        (Step::Late, "late penalty"),
        (Step::Override, "override"),
    ] {
        reasons.extend(
            difference(content(old, step), content(new, step)).map(|how| format!("{name} {how}")),
        );
    }
    let has_higher =
        |cell: &ProblemRecord| cell.basis.best.as_ref().map(|it| it.1) > cell.basis.automatic;
    if reasons.is_empty() && !regraded && has_higher(new) {
        reasons.push("--keep-higher or the rubric changed".to_owned());
    }
    if reasons.is_empty() {
        let rerun = "same files, run again: the compiler, the grader or the program's own \
            behaviour differs";
        reasons.push(
            if regraded {
                rerun
            } else {
                "the rubric or the assignment's rules changed"
            }
            .to_owned(),
        );
    }
    reasons
}

fn difference<T: PartialEq>(old: Option<T>, new: Option<T>) -> Option<&'static str> {
    match (old, new) {
        (old, new) if old == new => None,
        (None, _) => Some("added"),
        (_, None) => Some("removed"),
        _ => Some("changed"),
    }
}
