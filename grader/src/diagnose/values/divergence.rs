//! The first moment at which a run of the student's program leaves that of its corrected copy.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use super::parting::{Parting, jump_at};
use super::points::{Twin, head, twins};
use super::recording::{Recorder, Recording, UNSET, Visit};
use super::table::table;
use crate::edits::code::Code;
use crate::judge::GradedProgram;
use crate::model::{Case, Evidence};

pub struct SideBySide<'a> {
    own: Recorder<'a>,
    corrected: Recorder<'a>,
    twins: Vec<Twin>,
}

pub struct Divergence {
    /// Reads on from "With the input `3`, ", and has no full stop.
    pub clause: String,
    /// The line that the clause is about.
    pub line: usize,
    /// The lines that ran since the two last agreed, or on which a step was left out.
    pub suspects: BTreeSet<usize>,
    pub table: Option<Evidence>,
    pub is_of_value: bool,
    /// The point at which the two last agreed.
    site: usize,
}

impl<'a> SideBySide<'a> {
    /// Of two versions of one of the program's files. `None` if the probes break either.
    pub fn new(
        graded: &'a GradedProgram<'a>,
        file: usize,
        [own, corrected]: [&'a Code<'a>; 2],
    ) -> Result<Option<Self>> {
        let Some(own) = Recorder::new(graded, file, own)? else {
            return Ok(None);
        };
        Ok(
            Recorder::new(graded, file, corrected)?.map(|corrected| Self {
                twins: twins((own.code, &own.points), (corrected.code, &corrected.points)),
                own,
                corrected,
            }),
        )
    }

    pub fn divergence(&self, case: &Case) -> Result<Option<Divergence>> {
        Ok(self.first_divergence(&self.own.record(case)?, &self.corrected.record(case)?))
    }

    /// Whether the two agree throughout on this case, and pass the point where they parted on another.
    pub fn agrees_at(&self, case: &Case, parted: &Divergence) -> Result<bool> {
        let own = self.own.record(case)?;
        let passes_it = own.visits.iter().any(|it| it.site == parted.site);
        Ok(passes_it
            && self
                .first_divergence(&own, &self.corrected.record(case)?)
                .is_none())
    }

    /// Whether the two part at the same point on this case as on another.
    pub fn parts_alike(&self, case: &Case, parted: &Divergence) -> Result<bool> {
        Ok(self
            .divergence(case)?
            .is_some_and(|it| it.site == parted.site))
    }

    fn twin(&self, visit: &Visit) -> Option<usize> {
        match self.twins[visit.site] {
            Twin::Point(site) => Some(site),
            Twin::Between(_) => None,
        }
    }

    fn first_divergence(
        &self,
        own: &Recording<'a>,
        corrected: &Recording<'a>,
    ) -> Option<Divergence> {
        let paired = HashSet::<usize>::from_iter(self.twins.iter().filter_map(|it| match it {
            Twin::Point(site) => Some(*site),
            Twin::Between(_) => None,
        }));
        let mut ours = (0..own.visits.len()).filter(|&at| paired.contains(&own.visits[at].site));
        let mut theirs =
            (0..corrected.visits.len()).filter(|&at| self.twin(&corrected.visits[at]).is_some());
        let mut agreed = None;
        let (next, wanted, wrong) = loop {
            let (a, b) = (ours.next(), theirs.next());
            let visits = a
                .map(|it| &own.visits[it])
                .zip(b.map(|it| &corrected.visits[it]));
            match visits.filter(|(a, b)| Some(a.site) == self.twin(b)) {
                Some((visit, right)) => match wrong_values(visit, right) {
                    wrong if wrong.is_empty() => agreed = a.zip(b),
                    wrong => break (a, b, wrong),
                },
                None if (a.is_none() && (b.is_none() || !own.is_whole))
                    || (b.is_none() && !corrected.is_whole) =>
                {
                    return None;
                }
                None => break (a, b, Vec::new()),
            }
        };
        let (agreed, agreed_there) = agreed?;
        let passed_there =
            &corrected.visits[agreed_there..wanted.unwrap_or(corrected.visits.len())];
        let parting = Parting {
            code: self.own.code,
            own: &own.visits,
            agreed,
            next: next.unwrap_or(own.visits.len()),
            wanted: wanted
                .and_then(|it| self.twin(&corrected.visits[it]))
                .map(|it| self.own.points[it]),
            copy_enters: corrected
                .visits
                .get(agreed_there + 1)
                .is_some_and(|it| it.point.is_inside(passed_there[0].point.node)),
            wanted_jump: passed_there
                .last()
                .and_then(|it| jump_at(self.corrected.code, it.point)),
        };
        let (clause, line, names) = match wrong.is_empty() {
            true => parting.wrong_decision()?,
            false => parting.wrong_value(&wrong)?,
        };
        let mut suspects = BTreeSet::from([line]);
        let ran = own.visits[agreed..parting.next]
            .iter()
            .map(|it| it.point)
            .filter(|it| it.after.is_none() || self.own.code.is_loop(it.node));
        suspects.extend(
            ran.flat_map(|it| head(self.own.code, it.node))
                .map(|it| it.row() + 1),
        );
        for visit in passed_there {
            if let Twin::Between(lines) = &self.twins[visit.site] {
                suspects.extend(lines.clone());
            }
        }
        let shown = &own.visits[..own.visits.len().min(parting.next + 1)];
        Some(Divergence {
            clause,
            line,
            suspects,
            table: table(self.own.code, shown, &names),
            is_of_value: !wrong.is_empty(),
            site: own.visits[agreed].site,
        })
    }
}

/// Each name with what it holds, and what it should.
fn wrong_values<'v>(own: &'v Visit, right: &'v Visit) -> Vec<[&'v str; 3]> {
    let both = own
        .sample
        .values
        .iter()
        .filter_map(|(name, value)| Some([name, value, right.sample.value(name)?]));
    let is_same = |a: &str, b: &str| a == b || a.parse::<f64>().is_ok_and(|a| b.parse() == Ok(a));
    both.filter(|[_, value, wanted]| *wanted != UNSET && !is_same(value, wanted))
        .collect()
}
