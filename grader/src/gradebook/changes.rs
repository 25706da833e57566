//! Which grades differ from the last run's, and why.

use crate::model::Step;
use crate::store::{Basis, ProblemRecord, StudentRecord, find_record};

pub struct Change {
    pub student: String,
    /// A problem's name, or `total`.
    pub what: String,
    pub old: Option<f64>,
    pub new: Option<f64>,
    pub reason: String,
}

/// Both are in order of id. The first run has no changes.
pub fn changes_between(before: &[StudentRecord], now: &[StudentRecord]) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut add = |record: &StudentRecord, what: &str, old, new, reason: &str| {
        changes.push(Change {
            student: record.label(),
            what: what.to_owned(),
            old,
            new,
            reason: reason.to_owned(),
        });
    };
    for new in now.iter().filter(|_| !before.is_empty()) {
        let total = new.summary.score;
        let Some(old) = find_record(before, new.id()) else {
            add(new, "total", None, total, "new student");
            continue;
        };
        for cell in &new.problems {
            match old.cell(&cell.name) {
                Some(was) if was.score == cell.score => {}
                Some(was) => {
                    let why = reasons(was, cell, old.partners != new.partners).join(", ");
                    add(new, &cell.name, was.score, cell.score, &why);
                }
                None => add(new, &cell.name, None, cell.score, "new problem"),
            }
        }
        for was in &old.problems {
            if new.cell(&was.name).is_none() {
                add(new, &was.name, was.score, None, "problem removed");
            }
        }
        let [was, is] = [old, new].map(|it| it.term.as_ref().map_or(0, |it| it.late_days_spent));
        let overridden = difference(old.total_override, new.total_override);
        let why = match overridden.filter(|_| old.summary.score != total) {
            _ if old.summary.excused != new.summary.excused => {
                let [was, is] =
                    [old, new].map(|it| it.summary.score.filter(|_| !it.summary.excused));
                add(
                    new,
                    "total",
                    was,
                    is,
                    if is.is_none() {
                        "excused"
                    } else {
                        "no longer excused"
                    },
                );
                continue;
            }
            Some(how) => format!("override {how}"),
            None if was != is => format!("late days used: {was} → {is}"),
            None => continue,
        };
        add(new, "total", old.summary.score, total, &why);
    }
    for old in before {
        if find_record(now, old.id()).is_none() {
            let why = "no longer listed under this id";
            add(old, "total", old.summary.score, None, why);
        }
    }
    changes
}

fn reasons(old: &ProblemRecord, new: &ProblemRecord, regrouped: bool) -> Vec<String> {
    let (was, is) = (&old.basis, &new.basis);
    let content = |basis: &Basis, step| Some(basis.decisions.get(&step)?.content.clone());
    let sanitizer = format!("sanitizer pass {}", if is.sanitize { "on" } else { "off" });
    let regraded = was.automatic != is.automatic;
    let is_decided = (was.wordings.iter())
        .any(|(text, old)| is.wordings.get(text).is_some_and(|new| new != old));
    let is_new_work = was.source != is.source || (was.work.is_some() && was.work != is.work);
    let causes = [
        (is_decided, "a wording was decided"),
        (regrouped, "group changed"),
        (!regrouped && is_new_work, "new submission"),
        (regraded && was.problem != is.problem, "problem changed"),
        (regraded && was.seed != is.seed, "seed changed"),
        (regraded && was.sanitize != is.sanitize, &sanitizer),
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
        let how = difference(content(was, step), content(is, step));
        reasons.extend(how.map(|how| format!("{name} {how}")));
    }
    if reasons.is_empty() {
        let mut bests = is.best.iter().chain(&is.best_before_wordings);
        let why = if regraded {
            "same files, run again: the compiler, the grader or the program's own behaviour differs"
        } else if bests.any(|it| Some(it.1) > is.automatic) || is.scorings.len() > 1 {
            "--keep-higher or the rubric changed"
        } else {
            "the rubric or the assignment's rules changed"
        };
        reasons.push(why.to_owned());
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
