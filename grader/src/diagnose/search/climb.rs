//! The search itself. It tries the likeliest changes first, and builds on those that bring the
//! output closer.

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;

use super::bench::Bench;
use super::budget::Budget;
use super::candidates::candidates;
use super::change::{Change, Edit};
use super::choose::{Tried, most_promising, pairs, passing};
use super::code::Code;
use super::exam::{Exam, Scores};
use super::patch::Patch;
use super::schema::can_switch;
use super::target::Target;
use super::variables::ancestors;
use crate::language::{Node, Slip};

/// How many changes the first build of a version holds, and how many each later one.
const FIRST_PAGE: usize = 400;
const LATER_PAGE: usize = 1800;
const MOST_STEPS: usize = 6;
/// What is spent, for one version, on changes that each need a build of their own.
const APART_MICROSECONDS: u64 = 600_000;

/// A version of the program.
#[derive(Clone)]
pub struct Version {
    pub patch: Patch,
    pub scores: Scores,
}

/// What came of a page.
#[derive(Default)]
struct Found {
    /// They pass the cases.
    passing: Vec<Version>,
    /// They are worth going on from.
    promising: Vec<Version>,
}

/// Some of the changes to one version.
struct Page {
    version: Rc<Version>,
    number: usize,
    /// How many likelier changes have been tried.
    start: usize,
    /// The rank of a fix that is found here is at least this.
    least_rank: f32,
}

pub struct Climb<'c, 'a> {
    pub target: &'c Target<'a>,
    pub exam: &'c mut Exam<'a>,
    pub budget: &'c mut Budget,
    donors: &'c [Code<'c>],
    pages: Vec<Page>,
    seen: HashSet<Vec<(u32, Rc<[u8]>)>>,
    first_distance: f32,
    /// How many pages have been tried for the versions with each number of steps.
    tried_by_depth: [usize; MOST_STEPS + 1],
    /// For each statement of the student's that a run may reach, by where it starts.
    suspicions: Vec<(std::ops::Range<usize>, f32)>,
}

impl<'c, 'a> Climb<'c, 'a> {
    pub fn new(
        (target, code): (&'c Target<'a>, &Code),
        exam: &'c mut Exam<'a>,
        scores: Scores,
        donors: &'c [Code<'c>],
        budget: &'c mut Budget,
    ) -> Self {
        let is_watched = |it: &&Node| {
            ancestors(**it).next().is_some_and(|it| code.is_block(it)) && !code.is_declaration(**it)
        };
        let watched = code
            .statements
            .iter()
            .filter(is_watched)
            .filter(|_| !target.is_plain);
        let suspicions = watched
            .map(|it| (it.bytes(), exam.suspicion(it.row())))
            .collect();
        let mut climb = Self {
            target,
            exam,
            budget,
            donors,
            pages: Vec::new(),
            seen: HashSet::from([scores.behaviour()]),
            first_distance: scores.distance,
            tried_by_depth: Default::default(),
            suspicions,
        };
        climb.follow(Version {
            patch: Patch::default(),
            scores,
        });
        climb
    }

    fn follow(&mut self, version: Version) {
        let (least_rank, version) = (version.patch.rank() + 1.0, Rc::new(version));
        self.pages.push(Page {
            version,
            number: 0,
            start: 0,
            least_rank,
        });
    }

    fn urgency(&self, page: &Page) -> f32 {
        let left = (page.version.scores.distance / self.first_distance).min(1.0);
        // No one number of steps may take all the time, since a closer output can be a false trail.
        let crowding = self.tried_by_depth[page.version.patch.steps().count().min(MOST_STEPS)];
        0.6 * left
            + 0.04 * page.version.patch.rank()
            + 0.1 * page.number as f32
            + 0.09 * crowding as f32
    }

    /// Tries the most promising page that could give a fix with a rank below this one. Returns the
    /// versions from it that pass the cases, the best first, or `None` when the search is over.
    pub fn next(&mut self, rank_to_beat: f32) -> Result<Option<Vec<Version>>> {
        self.pages.retain(|page| page.least_rank < rank_to_beat);
        let urgencies = self.pages.iter().map(|page| self.urgency(page)).enumerate();
        let Some((best, _)) = urgencies
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|_| !self.budget.is_spent())
        else {
            return Ok(None);
        };
        let page = self.pages.remove(best);
        self.tried_by_depth[page.version.patch.steps().count().min(MOST_STEPS)] += 1;
        let found = self.try_page(&page)?;
        let original = self.target.text();
        for version in found.promising {
            let patch = &version.patch;
            let can_grow = patch.steps().count() < MOST_STEPS
                && (patch.is_small(original) || patch.is_about_text());
            if can_grow
                && version.scores.distance > 0.0
                && self.seen.insert(version.scores.behaviour())
            {
                self.follow(version);
            }
        }
        Ok(Some(found.passing))
    }

    fn ranked_changes(&self, code: &Code, version: &Version) -> Vec<Change> {
        let Some(clue) = self.exam.clue(&version.scores) else {
            return Vec::new();
        };
        let mut changes = candidates(code, &clue, self.donors);
        if let Some(room) = version.patch.room(self.target.text()) {
            let has_room = |it: &Edit| {
                room.iter()
                    .any(|lines| lines.contains(&version.patch.origin(it.range.start)))
            };
            let is_about_text = version.patch.is_about_text();
            changes.retain(|it| {
                it.edits.iter().all(has_room) || (is_about_text && it.slip.is_about_text())
            });
        }
        for change in &mut changes {
            let suspicion_of = |at: usize| {
                let at = version.patch.origin(at);
                let inner = self
                    .suspicions
                    .iter()
                    .rfind(|(range, _)| range.contains(&at));
                inner.map_or(1.0, |(_, suspicion)| *suspicion)
            };
            let suspicions = change.edits.iter().map(|it| suspicion_of(it.range.start));
            change.rank += 1.5 * (1.0 - suspicions.fold(0.0, f32::max));
        }
        changes.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        changes
    }

    fn try_page(&mut self, page: &Page) -> Result<Found> {
        let (target, version) = (self.target, &*page.version);
        let text = version.patch.apply(target.text());
        let Some(tree) = target.program.language.parse([text.as_str()]) else {
            return Ok(Found::default());
        };
        let code = Code::new(&tree, target.repair);
        let all = self.ranked_changes(&code, version);
        self.budget.spend(5_000 + 4 * all.len() as u64);
        let has_switch = target.repair.trial.switch.is_some();
        let is_shared = |it: &Change| !target.is_plain && (!has_switch || can_switch(&code, it));

        let size = match (target.is_plain, page.number) {
            (true, _) => (APART_MICROSECONDS / target.repair.costs.build).max(1) as usize,
            (false, 0) => FIRST_PAGE,
            (false, _) => LATER_PAGE,
        };
        let affordable = (self.budget.left() / 3 / self.exam.trial_cost()) as usize;
        let end = all.len().min(page.start + size.min(affordable.max(20)));
        if let Some(next) = all.get(end) {
            self.pages.push(Page {
                version: page.version.clone(),
                number: page.number + 1,
                start: end,
                least_rank: version.patch.rank() + 1.0 + next.rank,
            });
        }
        let shared = Vec::from_iter(
            all[page.start..end]
                .iter()
                .filter(|it| is_shared(it))
                .cloned(),
        );
        let mut found = self.try_together(&code, version, &shared)?;
        let apart = match page.number {
            _ if target.is_plain => &all[page.start..end],
            1 if !found.passing.iter().any(|it| it.scores.distance == 0.0) => &all[..end],
            _ => &[],
        };
        let most = (APART_MICROSECONDS / target.repair.costs.build).max(4) as usize;
        for change in apart.iter().filter(|it| !is_shared(it)).take(most) {
            let patch = version.patch.then(target.text(), &[change]);
            if !self.budget.is_spent()
                && let Some(scores) = self.try_alone(&patch)?
            {
                let (is_closer, new) = (
                    scores.distance < version.scores.distance,
                    Version { patch, scores },
                );
                let is_fix = new.scores.distance == 0.0;
                found
                    .passing
                    .extend(new.scores.passes_cases.then(|| new.clone()));
                found
                    .promising
                    .extend((is_closer && !is_fix).then_some(new));
                if is_fix {
                    break;
                }
            }
        }
        Ok(found)
    }

    /// `None` if it does not build.
    pub fn try_alone(&mut self, patch: &Patch) -> Result<Option<Scores>> {
        let target = self.target;
        let Some(bench) = target.bench_of(&patch.apply(target.text()), self.budget)? else {
            return Ok(None);
        };
        Ok(self
            .exam
            .sit(target, &bench, &[], &[Vec::new()], self.budget)?
            .pop())
    }

    fn try_together(
        &mut self,
        code: &Code,
        version: &Version,
        changes: &[Change],
    ) -> Result<Found> {
        let target = self.target;
        let bench = match changes {
            [] => None,
            _ => target.shared(code, changes, &[], self.budget)?,
        };
        let Some(bench) = bench else {
            return Ok(Found::default());
        };
        let (subject, before) = ((target, &bench, changes), &version.scores);
        let held = (0..changes.len()).filter(|&it| bench.holds(it));
        let singles = held.map(|it| vec![it]).collect();
        let mut tried = self.exam.sift(subject, before, singles, self.budget)?;
        let mut found = Found::default();
        if tried.iter().all(|(_, scores)| scores.distance > 0.0) {
            let mut pairs = pairs(
                &bench,
                changes,
                &most_promising(tried.iter(), changes, before),
            );
            pairs.truncate(
                (self.budget.left().min(1_200_000) / 6 / self.exam.trial_cost()) as usize,
            );
            tried.extend(self.exam.sift(subject, before, pairs, self.budget)?);
            found
                .promising
                .extend(self.with_first_values(&bench, version, changes)?);
        }
        let version_of = |(variant, scores): &Tried| {
            let made = Vec::from_iter(variant.iter().map(|&it| &changes[it]));
            Version {
                patch: version.patch.then(target.text(), &made),
                scores: scores.clone(),
            }
        };
        let is_closer = |(_, scores): &&Tried| {
            scores.distance < before.distance && !self.seen.contains(&scores.behaviour())
        };
        let promising = most_promising(tried.iter().filter(is_closer), changes, before);
        found.passing.extend(
            found
                .promising
                .iter()
                .filter(|it| it.scores.passes_cases)
                .cloned(),
        );
        found
            .promising
            .extend(promising.into_iter().take(3).map(version_of));
        found
            .passing
            .extend(passing(&tried, changes).into_iter().map(version_of));
        Ok(found)
    }

    /// With a value for every variable whose lack of one shows. That is needed even where it brings
    /// the output no closer.
    fn with_first_values(
        &mut self,
        bench: &Bench,
        version: &Version,
        changes: &[Change],
    ) -> Result<Option<Version>> {
        let gives_value = |&it: &usize| bench.holds(it) && changes[it].slip == Slip::UnsetVariable;
        let mut variants =
            Vec::from_iter((0..changes.len()).filter(gives_value).map(|it| vec![it]));
        let mut names = HashSet::new();
        variants.retain(|it| names.insert(changes[it[0]].about.clone()));
        let all = self
            .exam
            .sit(self.target, bench, changes, &variants, self.budget)?;
        let shows = |(_, scores): &Tried| scores.behaviour() != version.scores.behaviour();
        let showing = variants.into_iter().zip(all).filter(shows);
        let needed = Vec::from_iter(showing.map(|(variant, _)| &changes[variant[0]]));
        if needed.is_empty() {
            return Ok(None);
        }
        let patch = version.patch.then(self.target.text(), &needed);
        Ok(self
            .try_alone(&patch)?
            .map(|scores| Version { patch, scores }))
    }
}
