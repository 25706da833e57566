//! A class's run, as the terminal shows it.

use std::collections::BTreeMap;

use super::terminal;
use crate::gradebook::Change;
use crate::model::{Assignment, Step, SubmissionResult};
use crate::store::{Concern, StudentRecord};
use crate::text::{count, printable, shortened, shown_score};

/// The students who share one reason for a look.
pub struct ReviewGroup<'a> {
    pub concern: Concern,
    pub text: &'a str,
    /// Each with the problems that it is about, unless that is all of them.
    pub students: Vec<(&'a StudentRecord, Vec<&'a str>)>,
}

/// The most urgent first.
pub fn shared_review_items(records: &[StudentRecord]) -> Vec<ReviewGroup<'_>> {
    let mut groups = BTreeMap::new();
    for record in records {
        for item in &record.review_items {
            let (concern, text) = (item.concern, item.text.as_str());
            let students: &mut Vec<(&StudentRecord, Vec<&str>)> =
                groups.entry((concern, text)).or_default();
            match students
                .last_mut()
                .filter(|(last, _)| last.id() == record.id())
            {
                Some((_, problems)) => problems.extend(item.problem.as_deref()),
                None => students.push((record, item.problem.as_deref().into_iter().collect())),
            }
        }
    }
    for (record, problems) in groups.values_mut().flatten() {
        problems.dedup();
        if problems.len() == record.problems.len() {
            problems.clear();
        }
    }
    let group = |((concern, text), students)| ReviewGroup {
        concern,
        text,
        students,
    };
    groups.into_iter().map(group).collect()
}

/// What sets a student's grade apart from the judge's own.
pub fn facts(record: &StudentRecord) -> Vec<String> {
    let has = |step| {
        record
            .problems
            .iter()
            .any(|cell| cell.basis.decisions.contains_key(&step))
    };
    let spent = record.term.as_ref().map_or(0, |it| it.late_days_spent);
    let facts = [
        (record.days_late() > 0)
            .then(|| format!("{} late", count(record.days_late() as usize, "day"))),
        (spent > 0).then(|| format!("{} used", count(spent as usize, "late day"))),
        record.summary.excused.then(|| "excused".to_owned()),
        has(Step::Repair).then(|| "repaired".to_owned()),
        (has(Step::Override) || record.total_override.is_some()).then(|| "overridden".to_owned()),
    ];
    facts.into_iter().flatten().collect()
}

/// A few words on what went wrong for a student.
fn remarks(record: &StudentRecord) -> String {
    let problems = record
        .problems
        .iter()
        .filter_map(|cell| Some(format!("{}: {}", cell.name, cell.main_fault()?)));
    if record.summary.handed_in {
        problems
            .chain(facts(record))
            .chain(
                (!record.partners.is_empty())
                    .then(|| format!("with {}", record.partners.join(" and "))),
            )
            .collect::<Vec<_>>()
            .join(", ")
    } else if record.summary.excused {
        "excused".to_owned()
    } else {
        "nothing handed in".to_owned()
    }
}

/// A row for each student: a label, the scores, and remarks.
pub fn table(assignment: &Assignment, records: &[StudentRecord]) -> String {
    let mut header = vec!["student".to_owned()];
    header.extend(assignment.problems.iter().map(|it| it.name.clone()));
    header.push("total".to_owned());
    let columns = header.len();
    let mut rows = vec![(header, String::new())];
    for record in records {
        let mut cells = vec![one_line(&shortened(&record.label(), 32))];
        cells.extend(record.problems.iter().map(|it| match it.is_unmarked() {
            true => "not marked yet".to_owned(),
            false => shown_score(it.score),
        }));
        cells.push(shown_score(record.summary.score));
        rows.push((cells, one_line(&remarks(record))));
    }
    let width = |column: usize| {
        let lengths = rows.iter().map(|(cells, _)| cells[column].chars().count());
        lengths.max().unwrap_or(0)
    };
    let widths = Vec::from_iter((0..columns).map(width));
    let mut text = String::new();
    for (cells, remarks) in &rows {
        let mut line = format!("{:<1$}", cells[0], widths[0]);
        for (score, &width) in cells.iter().zip(&widths).skip(1) {
            line += &format!("  {score:>width$}");
        }
        text += format!("{line}  {remarks}").trim_end();
        text.push('\n');
    }
    text
}

/// What a student's own report keeps back.
pub fn hidden_failures(result: &SubmissionResult) -> String {
    let mut text = String::new();
    for problem in &result.problems {
        let kept_back = problem
            .failures()
            .filter(|check| check.hidden || check.staff_message.is_some());
        let checks: Vec<String> = kept_back
            .map(|check| terminal::in_full(check, problem))
            .collect();
        if !checks.is_empty() {
            text += &format!(
                "For staff only, in {}:\n{}",
                problem.name,
                checks.join("\n")
            );
        }
    }
    if text.is_empty() {
        "No hidden case failed.\n".to_owned()
    } else {
        text
    }
}

/// One student's findings and fixes, whatever the student is shown of them.
pub fn findings(result: &SubmissionResult) -> String {
    let found = result.problems.iter().filter(|it| !it.findings.is_empty());
    found
        .map(|it| {
            format!(
                "\nFindings in {}:\n{}\n",
                it.name,
                terminal::findings(it).trim_end()
            )
        })
        .collect()
}

pub fn preview(changes: &[Change]) -> String {
    let lower = changes
        .iter()
        .filter(|it| it.new.is_some() && it.new < it.old)
        .count();
    let advice = match lower {
        0 => String::new(),
        _ => format!(
            "{lower} would go down. --keep-higher stops a changed assignment from lowering a score.\n"
        ),
    };
    list_changes(changes, "would change") + &advice
}

pub fn changes(changes: &[Change]) -> String {
    list_changes(changes, "changed")
}

fn list_changes(changes: &[Change], verb: &str) -> String {
    let line = |change: &Change| {
        let (old, new) = (shown_score(change.old), shown_score(change.new));
        let (student, what, why) = (&change.student, &change.what, &change.reason);
        one_line(&format!("  {student} {what}: {old} → {new} ({why})")) + "\n"
    };
    match changes.len() {
        0 => format!("No grade {verb}.\n"),
        number => format!(
            "{} {verb}:\n{}",
            count(number, "grade"),
            changes.iter().map(line).collect::<String>()
        ),
    }
}

/// Empty if nobody needs a look. The class page has what is left out here.
pub fn review_items(records: &[StudentRecord]) -> String {
    const MOST: usize = 12;
    let groups = shared_review_items(records);
    let mut text = String::new();
    for group in groups.iter().take(MOST) {
        let named = |(record, problems): &(&StudentRecord, Vec<&str>)| match problems[..] {
            [] => record.label(),
            _ => format!("{} ({})", record.label(), problems.join(", ")),
        };
        let mut names: Vec<String> = group.students.iter().take(MOST).map(named).collect();
        if group.students.len() > MOST {
            names.push(format!("and {} more", group.students.len() - MOST));
        }
        if group.students.len() > 1
            && matches!(group.concern, Concern::Flagged | Concern::Undecided)
        {
            names[0].insert_str(0, &format!("{}: ", count(group.students.len(), "student")));
        }
        let why = shortened(group.text.lines().next().unwrap_or_default(), 500);
        text += &format!(
            "  {}: {}\n    {}\n",
            group.concern.words(),
            one_line(&names.join(", ")),
            printable(&why)
        );
    }
    if groups.len() > MOST {
        text += &format!(
            "  The class page has {}.\n",
            count(groups.len() - MOST, "more reason")
        );
    }
    if text.is_empty() {
        text
    } else {
        format!("Needs a look:\n{text}")
    }
}

fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}
