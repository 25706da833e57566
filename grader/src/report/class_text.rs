//! A class's run, as the terminal shows it.

use std::collections::BTreeMap;

use super::terminal;
use crate::assignment::Assignment;
use crate::class::{Change, Concern, Standing};
use crate::result::{Step, SubmissionResult};
use crate::visible::{count, harmless, shortened};

/// The students who share one reason for a look.
pub struct Shared<'a> {
    pub concern: Concern,
    pub text: &'a str,
    /// Each with the problems that it is about, unless that is all of them.
    pub students: Vec<(&'a Standing, Vec<&'a str>)>,
}

/// The most urgent first.
pub fn shared_looks(standings: &[Standing]) -> Vec<Shared<'_>> {
    let mut groups = BTreeMap::new();
    for standing in standings {
        for look in &standing.looks {
            let (concern, text) = (look.concern, look.text.as_str());
            let students =
                &mut groups.entry((concern, text)).or_insert(Shared { concern, text, students: Vec::new() }).students;
            match students.last_mut().filter(|(last, _)| last.id() == standing.id()) {
                Some((_, problems)) => problems.extend(look.problem.as_deref()),
                None => students.push((standing, look.problem.as_deref().into_iter().collect())),
            }
        }
    }
    for (standing, problems) in groups.values_mut().flat_map(|group| &mut group.students) {
        problems.dedup();
        if problems.len() == standing.problems.len() {
            problems.clear();
        }
    }
    groups.into_values().collect()
}

/// What sets a student's grade apart from the judge's own.
pub fn facts(standing: &Standing) -> Vec<String> {
    let has = |step| standing.problems.iter().any(|cell| cell.basis.decisions.contains_key(&step));
    let facts = [
        (standing.days_late() > 0).then(|| format!("{} late", count(standing.days_late() as usize, "day"))),
        has(Step::Repair).then(|| "repaired".to_owned()),
        (has(Step::Override) || standing.total_override.is_some()).then(|| "overridden".to_owned()),
        (!standing.partners.is_empty()).then(|| format!("with {}", standing.partners.join(" and "))),
    ];
    facts.into_iter().flatten().collect()
}

/// A few words on what went wrong for a student.
fn remarks(standing: &Standing) -> String {
    let problems = standing.problems.iter().filter_map(|cell| Some(format!("{}: {}", cell.name, cell.finding()?)));
    if standing.summary.handed_in {
        problems.chain(facts(standing)).collect::<Vec<_>>().join(", ")
    } else {
        "nothing handed in".to_owned()
    }
}

pub fn table(assignment: &Assignment, standings: &[Standing]) -> String {
    let names = assignment.problems.iter().map(|problem| problem.name.clone());
    let mut rows = vec![(names.chain(["total".to_owned()]).collect::<Vec<_>>(), "student".to_owned(), String::new())];
    for standing in standings {
        let scores = standing.problems.iter().map(|cell| cell.score).chain([standing.summary.score]);
        rows.push((
            scores.map(score).collect(),
            one_line(&shortened(&standing.label(), 32)),
            one_line(&remarks(standing)),
        ));
    }
    let id_width = rows.iter().map(|(_, id, _)| id.chars().count()).max().unwrap_or(0);
    let width = |column: usize| rows.iter().map(|(scores, ..)| scores[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..=assignment.problems.len()).map(width).collect();
    let line = |(scores, id, remarks): &(Vec<String>, String, String)| {
        let scores: Vec<String> =
            scores.iter().zip(&widths).map(|(score, &width)| format!("{score:>width$}")).collect();
        format!("{id:<id_width$}  {}  {remarks}", scores.join("  ")).trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// What a student's own report keeps back.
pub fn hidden_failures(result: &SubmissionResult) -> String {
    let mut text = String::new();
    for problem in &result.problems {
        let kept_back = problem.failures().filter(|check| check.hidden || check.staff_message.is_some());
        let checks: Vec<String> = kept_back.map(|check| terminal::in_full(check, problem)).collect();
        if !checks.is_empty() {
            text += &format!("For staff only, in {}:\n{}", problem.name, checks.join("\n"));
        }
    }
    if text.is_empty() { "No hidden case failed.\n".to_owned() } else { text }
}

pub fn changes(changes: &[Change]) -> String {
    let line = |change: &Change| {
        let Change { student, what, old, new, reasons } = change;
        one_line(&format!("  {student} {what}: {} → {} ({})", score(*old), score(*new), reasons.join(", "))) + "\n"
    };
    match changes.len() {
        0 => "No grade changed.\n".to_owned(),
        number => format!("{} changed:\n{}", count(number, "grade"), changes.iter().map(line).collect::<String>()),
    }
}

/// Empty if nobody needs a look. The class page has what is left out here.
pub fn looks(standings: &[Standing]) -> String {
    const MOST: usize = 12;
    let groups = shared_looks(standings);
    let mut text = String::new();
    for group in groups.iter().take(MOST) {
        let named = |(standing, problems): &(&Standing, Vec<&str>)| match problems[..] {
            [] => standing.label(),
            _ => format!("{} ({})", standing.label(), problems.join(", ")),
        };
        let mut names: Vec<String> = group.students.iter().take(MOST).map(named).collect();
        names.extend(
            group.students.len().checked_sub(MOST).filter(|more| *more > 0).map(|more| format!("and {more} more")),
        );
        let why = shortened(group.text.lines().next().unwrap_or_default(), 300);
        text += &format!("  {}: {}\n    {}\n", group.concern.words(), one_line(&names.join(", ")), harmless(&why));
    }
    if groups.len() > MOST {
        text += &format!("  The class page has {}.\n", count(groups.len() - MOST, "more reason"));
    }
    if text.is_empty() { text } else { format!("Needs a look:\n{text}") }
}

fn score(score: Option<f64>) -> String {
    score.map_or("none".to_owned(), |score| score.to_string())
}

fn one_line(text: &str) -> String {
    harmless(text).replace(['\n', '\t'], " ")
}
