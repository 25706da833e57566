//! The class by mistake: who lost points in the same way, and how many.

use std::collections::BTreeMap;

use crate::model::{Finding, Verdict, round_score};
use crate::store::{ProblemRecord, StudentRecord};

/// What the students of a group have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause<'a> {
    /// One of the instructor's known mistakes, by its id and its hint.
    Known(&'a str, &'a str),
    /// The id of their first finding.
    Finding(&'a str),
    /// A rule, a memory error or wording, by its check's name.
    Deduction(&'a str),
    /// They fail the same cases with the same output, of which this is a digest.
    SameOutput(&'a str),
    /// Nothing but their verdict, in words.
    Other(&'static str),
}

pub struct MistakeGroup<'a> {
    pub problem: &'a str,
    pub cause: Cause<'a>,
    /// By all of them together, before lateness and staff's decisions.
    pub points_lost: f64,
    pub students: Vec<(&'a StudentRecord, &'a ProblemRecord)>,
}

/// The costliest first. `problems` are names and points. What a program lost on its cases goes to
/// one group, and each deduction to a group of its own, so no point is counted twice.
pub fn by_mistake<'a>(
    problems: &[(&'a str, f64)],
    records: &'a [StudentRecord],
) -> Vec<MistakeGroup<'a>> {
    let mut all = Vec::new();
    for &(problem, points) in problems {
        let cells = || {
            records
                .iter()
                .filter_map(|record| Some((record, record.cell(problem)?)))
        };
        let mut outputs: BTreeMap<&str, usize> = BTreeMap::new();
        for (_, cell) in cells() {
            if let Some(Cause::SameOutput(digest)) = cause_of(cell) {
                *outputs.entry(digest).or_default() += 1;
            }
        }
        let mut groups = BTreeMap::new();
        for (record, cell) in cells() {
            let cause = cause_of(cell).map(|cause| match cause {
                Cause::SameOutput(digest) if outputs[digest] <= 1 + record.partners.len() => {
                    Cause::Other(cell.verdict.unwrap_or(Verdict::WrongOutput).words())
                }
                cause => cause,
            });
            let earned = cell.basis.automatic.unwrap_or(points) + cell.costs.iter().sum::<f64>();
            let on_cases = cause.map(|cause| (cause, (points - earned).max(0.0)));
            let deductions = cell.deductions.iter().map(|name| Cause::Deduction(name));
            for (cause, lost) in deductions.zip(cell.costs.iter().copied()).chain(on_cases) {
                let group = groups.entry(cause).or_insert(MistakeGroup {
                    problem,
                    cause,
                    points_lost: 0.0,
                    students: Vec::new(),
                });
                group.points_lost = round_score(group.points_lost + lost);
                group.students.push((record, cell));
            }
        }
        all.extend(groups.into_values());
    }
    all.sort_by(|a, b| {
        let by_size = b.students.len().cmp(&a.students.len());
        b.points_lost.total_cmp(&a.points_lost).then(by_size)
    });
    all
}

/// Why its cases failed. A program that lost nothing may still have a finding.
fn cause_of(cell: &ProblemRecord) -> Option<Cause<'_>> {
    let finding = Finding::mistake_among(&cell.findings).map(|it| Cause::Finding(&it.id));
    if cell.failed_cases.is_empty() && cell.build_error.is_none() {
        return finding.filter(|_| cell.deductions.is_empty());
    }
    cell.known_mistake()
        .map(|hint| Cause::Known(&hint.id, &hint.text))
        .or(finding)
        .or(cell.wrong_output.as_deref().map(Cause::SameOutput))
        .or(cell.verdict.map(|verdict| Cause::Other(verdict.words())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Finding, Hint};

    fn student(score: f64, finding: Option<&str>, output: &str) -> StudentRecord {
        let finding = finding.map(|id| Finding {
            id: id.to_owned(),
            ..Finding::default()
        });
        let mut cell = ProblemRecord {
            name: "p".to_owned(),
            verdict: Some(Verdict::WrongOutput),
            failed_cases: vec!["one".to_owned()],
            findings: Vec::from_iter(finding),
            wrong_output: Some(output.to_owned()),
            ..ProblemRecord::default()
        };
        cell.basis.automatic = Some(score);
        StudentRecord {
            problems: vec![cell],
            ..StudentRecord::default()
        }
    }

    fn groups(records: &[StudentRecord]) -> Vec<(Cause<'_>, usize, f64)> {
        let groups = by_mistake(&[("p", 10.0)], records).into_iter();
        groups
            .map(|it| (it.cause, it.students.len(), it.points_lost))
            .collect()
    }

    #[test]
    fn students_are_grouped_by_finding_or_else_by_output_with_the_costliest_first() {
        let mut records = vec![student(8.0, Some("integer-division"), "a"); 30];
        records.extend([student(0.0, None, "b"), student(1.0, None, "b")]);
        records.extend([student(9.0, None, "a"), student(9.0, None, "c")]);
        let expected = [
            (Cause::Finding("integer-division"), 30, 60.0),
            (Cause::SameOutput("b"), 2, 19.0),
            (Cause::Other("wrong output"), 2, 2.0),
        ];
        assert_eq!(groups(&records), expected);
    }

    #[test]
    fn a_known_mistake_outranks_a_finding_and_a_deduction_is_counted_apart() {
        let mut record = student(4.0, Some("decimals"), "a");
        let cell = &mut record.problems[0];
        cell.hints.push(Hint {
            id: "rounds".to_owned(),
            text: "Why?".to_owned(),
        });
        (cell.deductions, cell.costs) = (vec!["no-loops".to_owned()], vec![1.0]);
        let expected = [
            (Cause::Known("rounds", "Why?"), 1, 5.0),
            (Cause::Deduction("no-loops"), 1, 1.0),
        ];
        assert_eq!(groups(&[record]), expected);
    }
}
