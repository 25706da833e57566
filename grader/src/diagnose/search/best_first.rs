//! The search itself. It tries the likeliest changes first, and builds on those that bring the
//! output closer.

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;

use super::choose::{Tried, first_to_confirm, most_promising, pairs, passing};
use super::evaluator::{Evaluator, Scores};
use super::from_correct::{alignments, fewest_differences, leads_away};
use super::patch::Patch;
use crate::edits::candidates::candidates;
use crate::edits::change::Change;
use crate::edits::code::Code;
use crate::edits::tokens::tokens;
use crate::language::{Node, Slip, Tree};
use crate::mutation::alignment::{Alignment, Pool};
use crate::mutation::budget::Budget;
use crate::mutation::schema::can_switch;
use crate::mutation::target::Target;
use crate::mutation::trial_build::TrialBuild;

/// How many changes the first build of a version holds, and how many each later one.
const FIRST_BATCH: usize = 400;
const LATER_BATCH: usize = 1800;
const MOST_STEPS: usize = 6;
/// From how many correct programs single statements are borrowed.
const MOST_DONORS: usize = 6;
/// What is spent, for one version, on changes that each need a build of their own.
const APART_MICROSECONDS: u64 = 600_000;

/// The search down from correct programs comes after so many batches, with so many of the programs.
const POOLS: [(usize, usize); 3] = [(1, 6), (3, 12), (5, 24)];
/// About how many trials it takes to reduce the differences from one of them.
const TRIALS_PER_ALIGNMENT: u64 = 700;
/// No fix from there has a lower rank.
const LEAST_BORROWED_RANK: f32 = 3.5;

/// A version of the program.
#[derive(Clone)]
pub struct Version {
    pub patch: Patch,
    pub scores: Scores,
}

/// A patch with which the program passes the cases.
pub struct Passing {
    pub patch: Patch,
    /// Whether it passes the further inputs too.
    pub agrees: bool,
    /// Whether it is what is left of the differences from one correct program.
    pub is_from_correct: bool,
}

/// What came of a batch.
#[derive(Default)]
struct Found {
    /// They pass the cases.
    passing: Vec<Version>,
    /// They are worth going on from.
    promising: Vec<Version>,
}

/// Some of the changes to one version.
struct Batch {
    version: Rc<Version>,
    number: usize,
    /// How many likelier changes have been tried.
    start: usize,
    /// The rank of a fix that is found here is at least this.
    least_rank: f32,
}

pub struct Search<'c, 'a> {
    pub target: &'c Target<'a>,
    pub evaluator: &'c mut Evaluator<'a>,
    pub budget: &'c mut Budget,
    code: &'c Code<'c>,
    /// Correct programs, the nearest first.
    donors: &'c [Code<'c>],
    /// Those that have not been tried, once they are needed, and how many pools have been.
    alignments: (Option<Vec<Alignment>>, usize),
    batches: Vec<Batch>,
    seen: HashSet<Vec<(u32, Rc<[u8]>)>>,
    first_distance: f32,
    /// How many cases the best version that was gone on from passes.
    most_passed: usize,
    /// How many batches have been tried for the versions with each number of steps.
    tried_by_depth: [usize; MOST_STEPS + 1],
    /// For each statement of the student's that a run may reach, by where it starts.
    suspicions: Vec<(std::ops::Range<usize>, f32)>,
}

impl<'c, 'a> Search<'c, 'a> {
    pub fn new(
        (target, code): (&'c Target<'a>, &'c Code<'c>),
        evaluator: &'c mut Evaluator<'a>,
        scores: Scores,
        donors: &'c [Code<'c>],
        budget: &'c mut Budget,
    ) -> Self {
        let is_watched =
            |it: &&Node| code.is_in_block(**it) && !code.is_declaration(**it) && !target.is_plain;
        let watched = code.statements.iter().filter(is_watched);
        let suspicions = watched
            .map(|it| (it.bytes(), evaluator.suspicion(it.row())))
            .collect();
        let mut search = Self {
            target,
            evaluator,
            budget,
            code,
            donors,
            alignments: (None, 0),
            batches: Vec::new(),
            seen: HashSet::from([scores.behaviour()]),
            first_distance: scores.distance,
            most_passed: scores.each.iter().filter(|it| it.passes()).count(),
            tried_by_depth: Default::default(),
            suspicions,
        };
        search.follow(Version {
            patch: Patch::default(),
            scores,
        });
        search
    }

    fn follow(&mut self, version: Version) {
        let (least_rank, version) = (version.patch.rank() + 1.0, Rc::new(version));
        self.batches.push(Batch {
            version,
            number: 0,
            start: 0,
            least_rank,
        });
    }

    fn urgency(&self, batch: &Batch) -> f32 {
        let left = (batch.version.scores.distance / self.first_distance).min(1.0);
        // No one number of steps may take all the time: a closer output need not lead to a fix.
        let tried_at_depth =
            self.tried_by_depth[batch.version.patch.steps().count().min(MOST_STEPS)];
        0.6 * left
            + 0.04 * batch.version.patch.rank()
            + 0.1 * batch.number as f32
            + 0.09 * tried_at_depth as f32
    }

    /// Whether a patch may only make up for a mistake elsewhere, as `sum = 1` does for adding an end mark of
    /// -1. It then changes lines that the nearest correct program has too: a first value among other things,
    /// or nothing else.
    pub fn changes_right_lines(&self, patch: &Patch) -> bool {
        let text = self.target.text();
        let is_right = |line: usize| {
            let own = tokens(text.lines().nth(line - 1).unwrap_or_default());
            self.donors
                .iter()
                .take(1)
                .flat_map(|it| it.text().lines())
                .any(|it| !own.is_empty() && tokens(it) == own)
        };
        let is_further_from_donors = || {
            let changed = Tree::parse(self.code.tree.grammar, [patch.apply(text).as_str()]);
            leads_away(
                [self.code, &Code::new(&changed, self.target.fixes)],
                self.donors,
            )
        };
        let on_right_lines = patch.steps().filter(|(step, piece)| {
            !step.is_secret && !piece.edit.range.is_empty() && is_right(step.line)
        });
        let (slips, count) = (
            Vec::from_iter(on_right_lines.map(|it| it.0.slip)),
            patch.steps().count(),
        );
        count > 1 && slips.contains(&Slip::WrongFirstValue)
            || slips.len() == count && is_further_from_donors()
    }

    /// Tries the most promising batch that could give a fix with a rank below this one. Returns the
    /// versions from it that pass the cases, the best first, or `None` when the search is over.
    pub fn next(&mut self, rank_to_beat: f32) -> Result<Option<Vec<Passing>>> {
        self.batches.retain(|batch| batch.least_rank < rank_to_beat);
        // A version that passes more cases than any before it is probably one mistake nearer.
        let passed = |it: &Batch| {
            it.version
                .scores
                .each
                .iter()
                .take(self.evaluator.case_count)
                .filter(|it| it.passes())
                .count()
        };
        let all = self
            .batches
            .iter()
            .enumerate()
            .filter(|(_, it)| passed(it) > self.most_passed);
        let nearer = all.min_by(|a, b| {
            passed(b.1)
                .cmp(&passed(a.1))
                .then(a.1.least_rank.total_cmp(&b.1.least_rank))
        });
        let nearer = nearer.map(|(at, batch)| (at, passed(batch)));
        self.most_passed = nearer.map_or(self.most_passed, |it| it.1);
        if let Some(&(after, size)) = POOLS.get(self.alignments.1)
            && (nearer.is_none() || self.tried_by_depth.iter().sum::<usize>() > after + 1)
            && (self.batches.is_empty() || self.tried_by_depth.iter().sum::<usize>() >= after)
            && LEAST_BORROWED_RANK < rank_to_beat
            && !self.target.is_plain
            && !self.budget.is_spent()
        {
            return self.try_pool(size).map(Some);
        }
        let urgencies = self.batches.iter().map(|batch| self.urgency(batch));
        let most_urgent = urgencies.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        let best = nearer.map(|it| it.0).or(most_urgent.map(|it| it.0));
        let Some(best) = best.filter(|_| !self.budget.is_spent()) else {
            return Ok(None);
        };
        let batch = self.batches.remove(best);
        self.tried_by_depth[batch.version.patch.steps().count().min(MOST_STEPS)] += 1;
        let found = self.try_batch(&batch)?;
        for version in found.promising {
            let patch = &version.patch;
            let can_grow = patch.steps().count() < MOST_STEPS
                && (self.is_small(patch, 1) || patch.is_about_text());
            if can_grow
                && version.scores.distance > 0.0
                && self.seen.insert(version.scores.behaviour())
            {
                self.follow(version);
            }
        }
        let passing = found.passing.into_iter().map(|it| Passing {
            agrees: it.scores.distance == 0.0,
            is_from_correct: false,
            patch: it.patch,
        });
        let mut passing = Vec::from_iter(passing);
        let agreeing = passing.iter().take_while(|it| it.agrees);
        let patches = Vec::from_iter(agreeing.map(|it| &it.patch));
        let first = first_to_confirm(&patches, self.target.text(), self.donors);
        Ok(Some(passing.split_off(first)))
    }

    /// Whether it would be small enough in a program `times` as long.
    pub fn is_small(&self, patch: &Patch, times: usize) -> bool {
        let leaves = self
            .code
            .tree
            .nodes()
            .filter(|it| it.is_leaf() && !it.is_comment());
        let is_in_string =
            |it: &Node| it.parent().is_some_and(Node::is_quoted) && it.next_sibling().is_some();
        patch.is_small(
            self.target.text(),
            times * leaves.filter(|it| !is_in_string(it)).count(),
        )
    }

    fn try_pool(&mut self, size: usize) -> Result<Vec<Passing>> {
        self.alignments.1 += 1;
        let waiting = self
            .alignments
            .0
            .get_or_insert_with(|| alignments(self.code, self.donors, self.budget));
        let affordable =
            self.budget.left() / 2 / TRIALS_PER_ALIGNMENT / self.evaluator.trial_cost();
        let size = size.min(affordable.max(2) as usize);
        let pool = Pool::new(waiting.drain(..size.min(waiting.len())).collect());
        if pool.alignments.is_empty() {
            return Ok(Vec::new());
        }
        let found =
            fewest_differences((self.target, self.code), &pool, self.evaluator, self.budget)?;
        let passing = found.iter().map(|changes| Passing {
            patch: Patch::default().then(self.target.text(), &Vec::from_iter(changes)),
            agrees: true,
            is_from_correct: true,
        });
        Ok(passing.collect())
    }

    fn ranked_changes(&self, code: &Code, version: &Version) -> Vec<Change> {
        let Some(clue) = self.evaluator.clue(&version.scores) else {
            return Vec::new();
        };
        let nearest = &self.donors[..self.donors.len().min(MOST_DONORS)];
        let mut changes = candidates(code, &clue, nearest);
        for change in &mut changes {
            let suspicion_of = |at: usize| {
                let at = version.patch.origin(at);
                let mut statements = self.suspicions.iter();
                let inner = statements.rfind(|(range, _)| range.contains(&at));
                inner.map_or(1.0, |(_, suspicion)| *suspicion)
            };
            let suspicions = change.edits.iter().map(|it| suspicion_of(it.range.start));
            change.rank += 1.5 * (1.0 - suspicions.fold(0.0, f32::max));
        }
        changes.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        changes
    }

    fn try_batch(&mut self, batch: &Batch) -> Result<Found> {
        let (target, version) = (self.target, &*batch.version);
        let text = version.patch.apply(target.text());
        let Some(tree) = target.spec.program.language.parse([text.as_str()]) else {
            return Ok(Found::default());
        };
        let code = Code::new(&tree, target.fixes);
        let all = self.ranked_changes(&code, version);
        self.budget.spend(5_000 + 4 * all.len() as u64);
        let has_switch = target.fixes.trial.switch.is_some();
        let is_shared = |it: &Change| !target.is_plain && (!has_switch || can_switch(&code, it));

        let size = match (target.is_plain, batch.number) {
            (true, _) => (APART_MICROSECONDS / target.fixes.costs.build).max(1) as usize,
            (false, 0) => FIRST_BATCH,
            (false, _) => LATER_BATCH,
        };
        let affordable = (self.budget.left() / 3 / self.evaluator.trial_cost()) as usize;
        let end = all.len().min(batch.start + size.min(affordable.max(20)));
        if let Some(next) = all.get(end) {
            self.batches.push(Batch {
                version: batch.version.clone(),
                number: batch.number + 1,
                start: end,
                least_rank: version.patch.rank() + 1.0 + next.rank,
            });
        }
        let shared = all[batch.start..end].iter().filter(|it| is_shared(it));
        let shared = Vec::from_iter(shared.cloned());
        let mut found = self.try_together(&code, version, &shared)?;
        let apart = match batch.number {
            _ if target.is_plain => &all[batch.start..end],
            1 if !found.passing.iter().any(|it| it.scores.distance == 0.0) => &all[..end],
            _ => &[],
        };
        let most = (APART_MICROSECONDS / target.fixes.costs.build).max(4) as usize;
        for change in apart.iter().filter(|it| !is_shared(it)).take(most) {
            let patch = version.patch.then(target.text(), &[change]);
            if !self.budget.is_spent()
                && let Some(scores) = self.try_alone(&patch)?
            {
                let new = Version { patch, scores };
                if new.scores.passes_cases {
                    found.passing.push(new.clone());
                }
                if new.scores.distance == 0.0 {
                    break;
                } else if new.scores.distance < version.scores.distance {
                    found.promising.push(new);
                }
            }
        }
        Ok(found)
    }

    /// `None` if it does not build.
    pub fn try_alone(&mut self, patch: &Patch) -> Result<Option<Scores>> {
        let target = self.target;
        let Some(build) = target.build_alone(&patch.apply(target.text()), self.budget)? else {
            return Ok(None);
        };
        let scores = self
            .evaluator
            .evaluate_unchanged(target, &build, self.budget)?;
        Ok(Some(scores))
    }

    fn try_together(
        &mut self,
        code: &Code,
        version: &Version,
        changes: &[Change],
    ) -> Result<Found> {
        let target = self.target;
        let build = match changes {
            [] => None,
            _ => target.shared(code, changes, &[], self.budget)?,
        };
        let Some(build) = build else {
            return Ok(Found::default());
        };
        let (subject, before) = ((target, &build, changes), &version.scores);
        let held = (0..changes.len()).filter(|&it| build.holds(it));
        let singles = held.map(|it| vec![it]).collect();
        let mut tried = self
            .evaluator
            .evaluate_promising(subject, before, singles, self.budget)?;
        let mut found = Found::default();
        if tried.iter().all(|(_, scores)| scores.distance > 0.0) {
            let firsts = most_promising(tried.iter(), changes, before);
            let mut pairs = pairs(&build, changes, &firsts);
            let (evaluator, budget) = (&mut *self.evaluator, &mut *self.budget);
            pairs.truncate((budget.left().min(1_200_000) / 6 / evaluator.trial_cost()) as usize);
            tried.extend(evaluator.evaluate_promising(subject, before, pairs, budget)?);
            if let Some(initialised) = self.with_first_values(&build, version, changes)? {
                if initialised.scores.passes_cases {
                    found.passing.push(initialised.clone());
                }
                found.promising.push(initialised);
            }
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
        let promising = promising.into_iter().take(3).map(version_of);
        found.promising.extend(promising);
        let passing = passing(&tried, changes).into_iter().map(version_of);
        found.passing.extend(passing);
        Ok(found)
    }

    /// With a value for every variable whose lack of one shows. That is needed even where it brings
    /// the output no closer.
    fn with_first_values(
        &mut self,
        build: &TrialBuild,
        version: &Version,
        changes: &[Change],
    ) -> Result<Option<Version>> {
        let gives_value = |&it: &usize| build.holds(it) && changes[it].slip == Slip::UnsetVariable;
        let mut variants =
            Vec::from_iter((0..changes.len()).filter(gives_value).map(|it| vec![it]));
        let mut names = HashSet::new();
        variants.retain(|it| names.insert(changes[it[0]].about.clone()));
        let all = self
            .evaluator
            .evaluate(self.target, build, changes, &variants, self.budget)?;
        let shows = |(_, scores): &Tried| scores.behaviour() != version.scores.behaviour();
        let showing = variants.into_iter().zip(all).filter(shows);
        let needed = Vec::from_iter(showing.map(|(variant, _)| &changes[variant[0]]));
        if needed.is_empty() {
            return Ok(None);
        }
        let patch = version.patch.then(self.target.text(), &needed);
        let scores = self.try_alone(&patch)?;
        Ok(scores.map(|scores| Version { patch, scores }))
    }
}
