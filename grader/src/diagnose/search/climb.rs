//! The search itself. It tries the likeliest changes first, and builds on those that bring the
//! output closer.

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;

use super::bench::{Bench, Variant};
use super::budget::Budget;
use super::candidates::candidates;
use super::change::{Change, Edit};
use super::code::Code;
use super::exam::{Exam, Scores};
use super::patch::Patch;
use super::schema::can_switch;
use super::target::Target;
use super::variables::ancestors;

/// How many changes the first build of a version holds, and how many each later one.
const FIRST_PAGE: usize = 400;
const LATER_PAGE: usize = 1800;
/// How many of a page's best changes are each tried with all its others.
const MOST_PAIRED: usize = 4;
/// How many of them the search may go on from.
const MOST_FOLLOWED: usize = 3;
/// How much of the first distance a version must gain, to be worth one more point of rank.
const RANK_WEIGHT: f32 = 0.025;
const MOST_STEPS: usize = 6;
/// What is spent, for one version, on changes that each need a build of their own.
const APART_MICROSECONDS: u64 = 600_000;

/// A version of the program.
pub struct Version {
    pub patch: Patch,
    pub scores: Scores,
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
        let is_watched = |it: &&crate::language::Node| {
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
        let left = page.version.scores.distance / self.first_distance;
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
        let mut found = self.try_page(&page)?;
        let merit =
            |it: &Version| it.scores.distance / self.first_distance + RANK_WEIGHT * it.patch.rank();
        found.sort_by(|a, b| merit(a).total_cmp(&merit(b)));

        let (original, mut followed, mut passing) = (self.target.text(), 0, Vec::new());
        for Version { patch, scores } in found {
            let is_closer =
                (f32::MIN_POSITIVE..page.version.scores.distance).contains(&scores.distance);
            let can_grow = || {
                patch.steps().count() < MOST_STEPS
                    && (patch.is_small(original) || patch.is_about_text())
            };
            if followed < MOST_FOLLOWED
                && is_closer
                && !self.seen.contains(&scores.behaviour())
                && can_grow()
            {
                self.seen.insert(scores.behaviour());
                self.follow(Version {
                    patch: patch.clone(),
                    scores: scores.clone(),
                });
                followed += 1;
            }
            if scores.passes_cases {
                passing.push(Version { patch, scores });
            }
        }
        Ok(Some(passing))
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

    fn try_page(&mut self, page: &Page) -> Result<Vec<Version>> {
        let (target, version) = (self.target, &*page.version);
        let text = version.patch.apply(target.text());
        let Some(tree) = target.program.language.parse([text.as_str()]) else {
            return Ok(Vec::new());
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
            1 if !found.iter().any(|it| it.scores.distance == 0.0) => &all[..end],
            _ => &[],
        };
        let most = (APART_MICROSECONDS / target.repair.costs.build).max(4) as usize;
        for change in apart.iter().filter(|it| !is_shared(it)).take(most) {
            let patch = version.patch.then(target.text(), &[change]);
            if !self.budget.is_spent() {
                found.extend(
                    self.try_alone(&patch)?
                        .map(|scores| Version { patch, scores }),
                );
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
    ) -> Result<Vec<Version>> {
        let target = self.target;
        let bench = match changes {
            [] => None,
            _ => target.shared(code, changes, &[], self.budget)?,
        };
        let Some(bench) = bench else {
            return Ok(Vec::new());
        };
        let (subject, before) = ((target, &bench, changes), &version.scores);
        let held = Vec::from_iter((0..changes.len()).filter(|&it| bench.holds(it)));
        let singles = held.iter().map(|&it| vec![it]).collect();
        let mut tried = self.exam.sift(subject, before, singles, self.budget)?;
        if tried.iter().all(|(_, scores)| scores.distance > 0.0) {
            let mut pairs = pairs(&bench, changes, &held, &tried);
            pairs.truncate(
                (self.budget.left().min(1_200_000) / 6 / self.exam.trial_cost()) as usize,
            );
            tried.extend(self.exam.sift(subject, before, pairs, self.budget)?);
        }

        let rank = |variant: &Variant| {
            variant
                .iter()
                .map(|&it| 1.0 + changes[it].rank)
                .sum::<f32>()
        };
        let merit = |(variant, scores): &(Variant, Scores)| {
            scores.distance / self.first_distance + RANK_WEIGHT * rank(variant)
        };
        tried.retain(|(_, scores)| scores.distance < before.distance);
        tried.sort_by(|a, b| merit(a).total_cmp(&merit(b)));
        // Of the versions that fail alike, the likeliest stands for all.
        let mut seen = HashSet::new();
        tried.retain(|(_, scores)| scores.distance == 0.0 || seen.insert(scores.behaviour()));
        let version = |(variant, scores): (Variant, Scores)| {
            let made = Vec::from_iter(variant.iter().map(|&it| &changes[it]));
            Version {
                patch: version.patch.then(target.text(), &made),
                scores,
            }
        };
        Ok(tried.into_iter().take(30).map(version).collect())
    }
}

/// Each of the best changes with each other change, which may help only once the first is made.
fn pairs(
    bench: &Bench,
    changes: &[Change],
    held: &[usize],
    tried: &[(Variant, Scores)],
) -> Vec<Variant> {
    let mut best = Vec::from_iter(tried);
    let merit =
        |(variant, scores): &(Variant, Scores)| scores.distance + 0.005 * changes[variant[0]].rank;
    best.sort_by(|a, b| merit(a).total_cmp(&merit(b)));
    let mut seen = HashSet::new();
    best.retain(|(_, scores)| seen.insert(scores.behaviour()));
    let firsts = Vec::from_iter(best.iter().take(MOST_PAIRED).map(|(variant, _)| variant[0]));
    let with = |&second: &usize| {
        let free = firsts
            .iter()
            .filter(move |&&first| bench.can_combine(changes, first, second));
        free.map(move |&first| vec![first, second])
    };
    held.iter().flat_map(with).collect()
}
