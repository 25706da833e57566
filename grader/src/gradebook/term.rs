//! A term's grades: each person's results on all the assignments, and their percentage.

use std::collections::{BTreeSet, HashMap, HashSet};

use jiff::Timestamp;

use super::course_extensions::CourseExtensions;
use crate::intake::Site;
use crate::model::{Course, CourseAssignment, round_score};
use crate::store::{Concern, CourseSettings, Member, StudentRecord, StudentSummary};
use crate::text::{names_clash, squeezed};

/// It is built up one assignment at a time, in the order of the deadlines.
pub struct Term<'c> {
    pub course: &'c Course,
    extensions: Option<&'c CourseExtensions>,
    pub members: Vec<Member>,
    roster_rows: usize,
    /// How many follow those who were on an earlier roster.
    former_rows: usize,
    pub columns: Vec<TermColumn<'c>>,
    now: Timestamp,
}

pub struct TermColumn<'c> {
    pub assignment: &'c CourseAssignment,
    /// `None` until it is graded.
    pub results: Option<ColumnResults>,
    /// Why it could not be graded this time. Any results are an earlier run's.
    pub failure: Option<String>,
}

pub struct ColumnResults {
    pub max_score: f64,
    pub due: Option<Timestamp>,

    /// Whether students are told of findings.
    pub shows_findings: bool,
    /// By the member's id.
    pub records: HashMap<String, StudentRecord>,
}

/// Where one student stands on one assignment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Scored(f64),
    /// It counts as 0. None of the others counts.
    Missing,
    Excused,
    NotDue,
    Unmarked,
    NotGraded,
    /// They have no work, but some that could not be placed may be theirs.
    Unplaced,
    /// They are off the roster, and have no work in it.
    Absent,
}

pub struct TermCell<'t> {
    pub standing: Standing,
    pub record: Option<&'t StudentRecord>,
    /// Of the assignment's points, if it is to count.
    pub share: Option<f64>,
    pub weight: f64,
    pub is_dropped: bool,
}

pub struct TermRow<'t> {
    pub member: &'t Member,
    pub cells: Vec<TermCell<'t>>,
    pub late_days_left: u32,
    /// `None` while nothing counts.
    pub percent: Option<f64>,
    /// Each with its assignment.
    pub concerns: Vec<String>,
}

impl Standing {
    pub fn points(self) -> Option<f64> {
        match self {
            Self::Scored(points) => Some(points),
            Self::Missing => Some(0.0),
            _ => None,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Scored(_) => "",
            Self::Missing => "missing",
            Self::Excused => "excused",
            Self::NotDue => "not due yet",
            Self::Unmarked => "not marked yet",
            Self::NotGraded => "not graded yet",
            Self::Unplaced => "work may be under another name",
            Self::Absent => "not in the class",
        }
    }
}

impl<'c> Term<'c> {
    pub fn new(
        course: &'c Course,
        extensions: Option<&'c CourseExtensions>,
        (members, roster_rows): (Vec<Member>, usize),
        now: Timestamp,
    ) -> Self {
        Self {
            course,
            extensions,
            roster_rows,
            former_rows: members.len() - roster_rows,
            members,
            columns: Vec::new(),
            now,
        }
    }

    /// For the next assignment. No late day goes to one that does not count.
    pub fn settings(
        &self,
        assignment: &CourseAssignment,
        extensions: Option<(String, String)>,
    ) -> CourseSettings {
        CourseSettings {
            late: self.course.late,
            due: assignment.due.as_ref().map(|it| it.0.clone()),
            late_days: if assignment.weight > 0.0 {
                self.course.late_days
            } else {
                0
            },
            extensions,
            members: self.members.clone(),
            roster_rows: self.roster_rows,
            former_rows: self.former_rows,
        }
    }

    /// Takes in its new people, and the late days that were spent on it.
    pub fn add(&mut self, column: TermColumn<'c>) {
        let places =
            HashMap::<_, _>::from_iter(self.members.iter().map(|it| it.id.clone()).zip(0..));
        let records = column.results.iter().flat_map(|it| it.records.values());
        let mut terms = Vec::from_iter(records.filter_map(|it| it.term.as_ref()));
        terms.sort_by_key(|it| &it.member.id);
        for term in terms {
            let at = places
                .get(&term.member.id)
                .copied()
                .unwrap_or(self.members.len());
            if at == self.members.len() {
                self.members.push(Member {
                    late_days_used: 0,
                    ..term.member.clone()
                });
            }
            self.members[at].late_days_used += term.late_days_spent;
        }
        self.columns.push(column);
    }

    fn is_off_roster(&self, member: usize) -> bool {
        self.roster_rows > 0 && member >= self.roster_rows
    }

    fn may_have_work_of(&self, results: &ColumnResults, member: usize) -> bool {
        let own = &self.members[member].person;
        let strangers = self
            .members
            .iter()
            .enumerate()
            .skip(self.roster_rows + self.former_rows);
        let strangers = Vec::from_iter(
            strangers.filter(|(at, it)| *at != member && results.records.contains_key(&it.id)),
        );
        if self.roster_rows == 0 {
            let is_namesake = |it: &Member| {
                it.ids.is_empty()
                    && it.person.site_id.is_none()
                    && squeezed(&own.name) == squeezed(&it.person.name)
            };
            return strangers.iter().any(|it| is_namesake(it.1));
        }
        // A roster that has only logins and names cannot show that a login has changed.
        let former = &self.members[self.roster_rows..self.roster_rows + self.former_rows];
        let was_own = |it: &Member| {
            results
                .records
                .get(&it.id)
                .is_some_and(|it| it.summary.handed_in)
                && it.person.number.is_none()
                && it.person.site_id.is_none()
                && !own.name.is_empty()
                && squeezed(&it.person.name) == squeezed(&own.name)
        };
        if former.iter().any(was_own) {
            return true;
        }
        let is_like = |Member { person, .. }: &Member| {
            let is_other = own.number.is_some() && person.number.is_some()
                || own.site_id.is_some() && person.site_id.is_some();
            !is_other && !own.name.is_empty() && !names_clash(&own.name, &person.name)
        };
        // As with blind marking, or with groups whose members are not known.
        let is_all_unplaced = || {
            results
                .records
                .values()
                .filter(|it| it.summary.handed_in)
                .count()
                == strangers.len()
        };
        strangers.iter().any(|it| is_like(it.1)) || !strangers.is_empty() && is_all_unplaced()
    }

    /// The ids, in one assignment's results, of those whose score is not to be sent to the site yet.
    pub fn waiting(&self, column: &TermColumn) -> HashSet<String> {
        let cells = (0..self.members.len()).map(|member| self.cell(column, member));
        let waiting = cells.filter(|it| {
            matches!(
                it.standing,
                Standing::NotDue | Standing::Unmarked | Standing::Unplaced
            )
        });
        waiting
            .filter_map(|it| Some(it.record?.id().to_owned()))
            .collect()
    }

    /// For the members who have no row in an assignment's results, and are excused from it or missing.
    /// Each is known as in another assignment.
    pub fn absent_from(&self, column: &TermColumn) -> Vec<StudentSummary> {
        let absent = |(at, member): (usize, &Member)| {
            let cell = Some(self.cell(column, at)).filter(|it| it.record.is_none())?;
            let known = self
                .columns
                .iter()
                .flat_map(|it| &it.results)
                .find_map(|it| it.records.get(&member.id))?;
            let excused = cell.standing == Standing::Excused;
            (excused || cell.standing == Standing::Missing).then(|| StudentSummary {
                score: Some(0.0),
                excused,
                handed_in: false,
                unmarked: Vec::new(),
                needs_a_look: Vec::new(),
                ..known.summary.clone()
            })
        };
        self.members.iter().enumerate().filter_map(absent).collect()
    }

    fn cell<'t>(&self, column: &'t TermColumn, member: usize) -> TermCell<'t> {
        let results = column.results.as_ref();
        let record = results.and_then(|it| it.records.get(&self.members[member].id));
        let term = record.and_then(|it| it.term.as_ref());
        let extensions = self
            .extensions
            .filter(|_| results.is_some() && record.is_none());
        let (is_excused, until) = extensions.map_or((false, None), |it| {
            it.for_absent(column.assignment, &self.members, member)
        });
        let due = term
            .and_then(|it| it.due)
            .or(until)
            .or(results.and_then(|it| it.due));
        let has_zero = record.is_some_and(|it| {
            it.total_override.is_none() && it.problems.iter().any(|it| it.score == Some(0.0))
        });
        // An earlier assignment may since have taken the days that these old results spent.
        let is_overdrawn = column.failure.is_some()
            && term.is_some_and(|it| it.late_days_spent > 0)
            && self.members[member].late_days_used > self.course.late_days;
        let standing = match record.map(|it| &it.summary) {
            _ if results.is_none() || is_overdrawn => Standing::NotGraded,
            _ if is_excused => Standing::Excused,
            Some(it) if it.excused => Standing::Excused,
            Some(it) if !it.unmarked.is_empty() => Standing::Unmarked,
            Some(_) if has_zero && due > Some(self.now) => Standing::NotDue,
            Some(it) if it.handed_in => it.score.map_or(Standing::NotGraded, Standing::Scored),
            _ if due > Some(self.now) => Standing::NotDue,
            // Their work may be in the download that could not be graded.
            _ if column.failure.is_some() => Standing::NotGraded,
            _ if self.is_off_roster(member) => Standing::Absent,
            _ if results.is_some_and(|it| self.may_have_work_of(it, member)) => Standing::Unplaced,
            _ => Standing::Missing,
        };
        let most = results.map(|it| it.max_score).filter(|it| *it > 0.0);
        TermCell {
            standing,
            record,
            share: standing
                .points()
                .zip(most)
                .map(|(points, most)| points / most),
            weight: column.assignment.weight,
            is_dropped: false,
        }
    }

    /// The names of the assignments for which a student has a 0 and no work.
    pub fn missing(&self, row: &TermRow) -> impl Iterator<Item = &str> {
        let cells = self.columns.iter().zip(&row.cells);
        cells
            .filter(|it| it.1.standing == Standing::Missing)
            .map(|it| it.0.assignment.name.as_str())
    }

    /// In order of id.
    pub fn rows(&self) -> Vec<TermRow<'_>> {
        // By name: how many have it, and whether one of them is known by nothing else.
        let mut names = HashMap::<String, (usize, bool)>::new();
        for (at, it) in self.members.iter().enumerate() {
            let (count, is_unsure) = names.entry(squeezed(&it.person.name)).or_default();
            *count += 1;
            *is_unsure |= at >= self.roster_rows + self.former_rows
                && it.ids.is_empty()
                && (it.person.site_id.is_none() || self.is_off_roster(at));
        }
        let mut owners = HashMap::<&String, HashSet<&String>>::new();
        for (member, record) in self
            .columns
            .iter()
            .flat_map(|it| &it.results)
            .flat_map(|it| &it.records)
        {
            if let Some(number) = record
                .summary
                .person
                .site_id
                .as_ref()
                .filter(|_| record.summary.site == Site::Brightspace)
            {
                owners.entry(number).or_default().insert(member);
            }
        }
        let row = |(at, member): (usize, &'_ Member)| {
            let mut cells = Vec::from_iter(self.columns.iter().map(|it| self.cell(it, at)));
            let mut concerns = Vec::from_iter(
                self.is_off_roster(at)
                    .then(|| Concern::NotOnRoster.words().to_owned()),
            );
            let name = squeezed(&member.person.name);
            // Brightspace numbers a student once for the term.
            let records = cells
                .iter()
                .filter_map(|it| it.record)
                .filter(|it| it.summary.site == Site::Brightspace);
            let numbers =
                BTreeSet::from_iter(records.filter_map(|it| it.summary.person.site_id.as_ref()));
            let is_mixed = numbers.len() > 1
                || numbers
                    .iter()
                    .any(|it| owners.get(it).is_some_and(|it| it.len() > 1));
            if is_mixed || !name.is_empty() && matches!(names[&name], (2.., true)) {
                concerns.push("may be mixed up with a namesake".to_owned());
            }
            for (column, cell) in self
                .columns
                .iter()
                .zip(&cells)
                .filter(|it| it.1.standing != Standing::Excused)
            {
                let is_unplaced = cell.standing == Standing::Unplaced;
                concerns.extend(
                    is_unplaced
                        .then(|| format!("{}: {}", column.assignment.name, cell.standing.words())),
                );
                let is_old = column.failure.is_some() && cell.share.is_some();
                concerns.extend(
                    is_old.then(|| format!("{}: from an earlier run", column.assignment.name)),
                );
                let own = cell.record.iter().flat_map(|it| &it.summary.needs_a_look);
                let own = BTreeSet::from_iter(own.filter(|it| **it != Concern::NotOnRoster));
                concerns.extend(
                    own.iter()
                        .map(|it| format!("{}: {}", column.assignment.name, it.words())),
                );
            }
            (
                percent_of(&mut cells, self.course.drop_lowest),
                cells,
                concerns,
                at,
            )
        };
        let has_work = |it: &Member| {
            self.columns
                .iter()
                .flat_map(|it| &it.results)
                .any(|results| results.records.contains_key(&it.id))
        };
        let rows = self
            .members
            .iter()
            .enumerate()
            .filter(|it| it.0 < self.roster_rows || has_work(it.1))
            .map(row);
        let mut rows = Vec::from_iter(rows.map(|(percent, cells, concerns, at)| {
            TermRow {
                member: &self.members[at],
                late_days_left: self
                    .course
                    .late_days
                    .saturating_sub(self.members[at].late_days_used),
                cells,
                percent,
                concerns,
            }
        }));
        rows.sort_by(|a, b| natord::compare_ignore_case(&a.member.id, &b.member.id));
        rows
    }
}

impl TermCell<'_> {
    pub fn counts(&self) -> bool {
        self.share.is_some() && self.weight > 0.0 && !self.is_dropped
    }
}

/// The weighted mean of what counts, once the lowest are dropped. One assignment always stays, and of
/// two that are as low, the heavier goes.
fn percent_of(cells: &mut [TermCell], drop_lowest: usize) -> Option<f64> {
    let mut counting = Vec::from_iter(cells.iter_mut().filter(|it| it.counts()));
    let share = |it: &TermCell| it.share.unwrap_or(0.0);
    counting.sort_by(|a, b| {
        share(a)
            .total_cmp(&share(b))
            .then(b.weight.total_cmp(&a.weight))
    });
    let dropped = drop_lowest.min(counting.len().checked_sub(1)?);
    counting[..dropped]
        .iter_mut()
        .for_each(|it| it.is_dropped = true);
    let sum = |part: &dyn Fn(&TermCell) -> f64| {
        counting[dropped..]
            .iter()
            .map(|it| part(it) * it.weight)
            .sum::<f64>()
    };
    Some(round_score(100.0 * sum(&share) / sum(&|_| 1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percent(shares: &[(Option<f64>, f64)], drop_lowest: usize) -> Option<f64> {
        let cell = |&(share, weight): &(Option<f64>, f64)| TermCell {
            standing: Standing::Missing,
            record: None,
            share,
            weight,
            is_dropped: false,
        };
        percent_of(&mut Vec::from_iter(shares.iter().map(cell)), drop_lowest)
    }

    #[test]
    fn the_percentage_is_of_what_counts_without_the_lowest() {
        let term = [
            (Some(1.0), 1.0),
            (Some(0.5), 1.0),
            (Some(0.5), 2.0),
            (None, 5.0),
            (Some(0.0), 0.0),
        ];
        assert_eq!(percent(&term, 0), Some(62.5));
        assert_eq!(percent(&term, 1), Some(75.0));
        assert_eq!(percent(&term, 9), Some(100.0));
        assert_eq!(percent(&term[3..], 1), None);
    }
}
