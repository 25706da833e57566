//! Chooses the fewest new cases that close the gaps, and says what each one is for.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::gaps::Gaps;
use super::mutants::Line;
use super::poll::{ClassCheck, Poll, Standing};
use super::pool::{Candidate, Doubted, Pool, Tried};
use super::shown::{doubts_in_words, quoted};
use crate::inputs::{DoubtKind, Doubts};
use crate::language::harness::called_in;
use crate::model::Case;
use crate::text::{count, listed};

/// While a problem has fewer cases than this, kinds of input that none has are offered too.
const ENOUGH_CASES: usize = 12;
/// With fewer than this, so are inputs with a new answer.
const FEWEST_CASES: usize = 5;
const SHORTLIST: usize = 100;
/// With no more different answers than this, each is wanted with each kind of input.
const FEW_ANSWERS: usize = 4;
/// The kinds of input that are worth a question, even if they catch no change.
const EDGES: [&str; 10] = [
    "empty",
    "empty-text",
    "zero",
    "one",
    "negative",
    "fraction",
    "repeats",
    "two-items",
    "not-in-list",
    "capitals",
];
const MOST_EDGE_QUESTIONS: usize = 4;
const MOST_OTHER_QUESTIONS: usize = 2;

pub struct Offer {
    /// With its name, and the model's answer as what is expected.
    pub case: Case,
    pub answer: String,
    /// What it catches, or else what is new in it.
    pub purposes: Vec<String>,
    /// Empty if the evidence shows it to be fair.
    pub doubts: Doubts,
}

impl Offer {
    pub fn doubt(&self) -> Option<String> {
        doubts_in_words(&self.doubts)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Change(usize),
    Line(Line),
    /// An input that has this feature, for this function, and with this answer or any.
    Kind(String, String, Option<String>),
    Answer(String),
}

impl Goal {
    fn is_gap(&self) -> bool {
        matches!(self, Self::Change(_) | Self::Line(_))
    }

    fn is_kind(&self) -> bool {
        matches!(self, Self::Kind(..))
    }
}

impl Gaps {
    /// The candidates that cases are chosen from.
    pub fn shortlist(&self, pool: &Pool) -> Vec<usize> {
        let mut all = BTreeSet::from_iter(self.missed.values().copied());
        all.extend(pool.varied(|it| it.doubts.is_empty(), SHORTLIST));
        let is_near = |it: &Candidate| it.doubted() == Doubted::Slightly && it.doubts.len() < 3;
        all.extend(pool.varied(is_near, SHORTLIST / 4));
        all.extend(pool.varied(|it| it.serious_doubts().count() == 1, SHORTLIST / 4));
        pool.ranked(|_| true)
            .into_iter()
            .filter(|it| all.contains(it))
            .collect()
    }
}

struct Chooser<'p, 'a> {
    pool: &'p mut Pool<'a>,
    shortlist: Vec<usize>,
    goals: BTreeMap<usize, BTreeSet<Goal>>,
    /// Those that the problem's own cases meet.
    met: BTreeSet<Goal>,
    /// The candidates whose doubts the class has settled.
    agreed: BTreeSet<usize>,
    chosen: Vec<usize>,
}

fn function_of(case: &Case) -> &str {
    let called = case
        .call()
        .map(|it| called_in(&it.expression))
        .unwrap_or_default();
    called
        .into_iter()
        .map(|it| it.1)
        .find(|it| !matches!(*it, "of" | "asList"))
        .unwrap_or_default()
}

/// The fair ones first.
pub fn offers(
    pool: &mut Pool,
    gaps: &Gaps,
    class: Option<(&Poll, &ClassCheck)>,
) -> Result<Vec<Offer>> {
    let standing = |it: &usize| class.and_then(|(poll, _)| poll.standings.get(it).copied());
    let mut shortlist = gaps.shortlist(pool);
    shortlist.retain(|it| standing(it).is_none_or(|it| it <= Standing::Open));
    let exposures = class.map_or(&[][..], |(_, check)| &check.exposures);
    let chosen = Vec::from_iter(exposures.iter().map(|it| it.candidate));
    shortlist.retain(|it| !chosen.contains(it));
    let all = [&shortlist[..], &chosen].concat();
    let missed = Vec::from_iter(gaps.missed.keys().copied());
    pool.try_mutants(&missed, &all)?;

    let fair = pool
        .candidates
        .iter()
        .filter(|it| it.doubted() <= Doubted::Slightly);
    let has_few_answers = BTreeSet::from_iter(fair.map(|it| &it.tried.answer)).len() <= FEW_ANSWERS;
    let kinds = |it: &Tried| {
        let answers = [None, has_few_answers.then(|| it.answer.clone())];
        let kind = |feature: &String| {
            answers
                .clone()
                .map(|answer| Goal::Kind(feature.clone(), function_of(&it.case).to_owned(), answer))
        };
        BTreeSet::from_iter(
            it.features
                .iter()
                .flat_map(kind)
                .chain([Goal::Answer(it.answer.clone())]),
        )
    };
    let goals_of = |&candidate: &usize| {
        let tried = &pool.candidates[candidate].tried;
        let mut goals = kinds(tried);
        goals.extend(
            missed
                .iter()
                .filter(|&&it| pool.catches(candidate, it))
                .map(|&it| Goal::Change(it)),
        );
        goals.extend(
            tried
                .lines
                .intersection(&gaps.unrun)
                .map(|&it| Goal::Line(it)),
        );
        (candidate, goals)
    };
    let can_agree = |it: &usize| {
        pool.candidates[*it]
            .doubts
            .iter()
            .all(|it| !matches!(it.kind, DoubtKind::NotValidated | DoubtKind::NotGenerated))
    };
    let agreed = all
        .iter()
        .copied()
        .filter(|it| standing(it) == Some(Standing::Agreed) && can_agree(it));
    let cases = pool.judge.prepare()?;
    let mut chooser = Chooser {
        goals: all.iter().map(goals_of).collect(),
        met: pool.stored.iter().flat_map(kinds).collect(),
        agreed: agreed.collect(),
        shortlist,
        chosen,
        pool,
    };
    let room = ENOUGH_CASES.saturating_sub(cases.len());
    chooser.choose(Doubted::Not, Goal::is_gap, usize::MAX)?;
    chooser.drop_needless(exposures.len());
    chooser.choose(Doubted::Not, Goal::is_kind, room)?;
    chooser.choose(
        Doubted::Not,
        |_| true,
        FEWEST_CASES.saturating_sub(cases.len()),
    )?;
    let is_edge =
        |it: &Goal| matches!(it, Goal::Kind(feature, _, None) if EDGES.contains(&&**feature));
    chooser.choose(Doubted::Seriously, Goal::is_gap, usize::MAX)?;
    if room > 0 {
        chooser.choose(
            Doubted::Seriously,
            is_edge,
            chooser.chosen.len() + MOST_EDGE_QUESTIONS,
        )?;
        chooser.choose(
            Doubted::Slightly,
            Goal::is_kind,
            room.min(chooser.chosen.len() + MOST_OTHER_QUESTIONS),
        )?;
    }

    let mut order = chooser.chosen.clone();
    order.sort_by_key(|&it| !chooser.is_fair(it));
    let mut names = BTreeSet::from_iter(cases.iter().map(|it| it.name.to_lowercase()));
    let offer = |candidate: usize| {
        let exposure = exposures.iter().find(|it| it.candidate == candidate);
        chooser.offer(
            candidate,
            exposure.map_or(0, |it| it.programs.len()),
            &mut names,
        )
    };
    Ok(order.into_iter().map(offer).collect())
}

impl Chooser<'_, '_> {
    fn is_fair(&self, candidate: usize) -> bool {
        self.pool.candidates[candidate].doubts.is_empty() || self.agreed.contains(&candidate)
    }

    /// Takes the candidate that meets the most `wanted` goals, and so on until there are `most` cases.
    fn choose(
        &mut self,
        most_doubted: Doubted,
        wanted: impl Fn(&Goal) -> bool,
        most: usize,
    ) -> Result<()> {
        let has_validator = !self.pool.judge.setup().problem.input_validators.is_empty();
        let mut left = self.shortlist.clone();
        let only_fair = most_doubted == Doubted::Not;
        let is_allowed = |it: usize| self.pool.candidates[it].doubted() <= most_doubted;
        left.retain(|&it| is_allowed(it) || has_validator || self.is_fair(it));
        while self.chosen.len() < most {
            // One that is still to be asked about closes no gap for certain.
            let counting = self
                .chosen
                .iter()
                .filter(|&&it| !only_fair || self.is_fair(it));
            let met = BTreeSet::from_iter(counting.flat_map(|it| &self.goals[it]).chain(&self.met));
            let gain = |it: &usize| {
                let new = || self.goals[it].iter().filter(|it| !met.contains(it));
                let gain = new().filter(|it| wanted(it)).count();
                let doubts = self.pool.candidates[*it].doubts.len();
                (gain > 0).then_some((Reverse(doubts), gain))
            };
            let Some(best) = left
                .iter()
                .copied()
                .rev()
                .max_by_key(gain)
                .filter(|it| gain(it).is_some())
            else {
                break;
            };
            left.retain(|it| *it != best);
            if self.pool.confirm(best)? && (!only_fair || self.is_fair(best)) {
                self.chosen.push(best);
            }
        }
        Ok(())
    }

    /// A later choice may close all the gaps that an earlier one did. The first so many are kept.
    fn drop_needless(&mut self, kept: usize) {
        for place in (kept..self.chosen.len()).rev() {
            let own = self.chosen[place];
            let others = self
                .chosen
                .iter()
                .filter(|&&it| it != own && self.is_fair(it));
            let met = BTreeSet::from_iter(others.flat_map(|it| &self.goals[it]));
            if self.goals[&own]
                .iter()
                .all(|it| !it.is_gap() || met.contains(it))
            {
                self.chosen.remove(place);
            }
        }
    }

    /// It fails so many passing programs. Its goals count as met from then on.
    fn offer(&mut self, candidate: usize, failing: usize, names: &mut BTreeSet<String>) -> Offer {
        let (it, mutants) = (&self.pool.candidates[candidate], &self.pool.mutants);
        let new = &self.goals[&candidate] - &self.met;
        let (mut changes, mut lines, mut kinds) = (Vec::new(), Vec::new(), Vec::new());
        for goal in &new {
            match goal {
                Goal::Change(mutant) => changes.push(mutants.described(*mutant)),
                Goal::Line(line) => lines.push(mutants.location(*line)),
                Goal::Kind(feature, ..) => kinds.push(feature),
                Goal::Answer(_) => {}
            }
        }
        let features = it
            .tried
            .features
            .iter()
            .filter(|it| kinds.contains(it))
            .chain(&it.tried.features);
        let place = changes.first().map(|it| &it.0).or(lines.first());
        let mut stems = features
            .cloned()
            .chain(place.map(|it| format!("line-{}", it.line)));
        let stem = [
            function_of(&it.tried.case),
            &stems.next().unwrap_or("other".to_owned()),
        ]
        .join("-");
        let stem = stem.trim_start_matches('-');
        let mut free = [stem.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem}-{number}")));
        let name = free
            .find(|it| names.insert(it.to_lowercase()))
            .unwrap_or_default();

        let mut purposes = Vec::new();
        if failing > 0 {
            purposes.push(format!("fails {} of the programs that pass now", failing));
        }
        if let Some((place, change)) = changes.first() {
            let (changes, which) = (
                count(changes.len(), "change"),
                if changes.len() > 1 { "such as " } else { "" },
            );
            purposes.push(format!(
                "catches {changes} to the model, {which}at {place}: {change}"
            ));
        }
        if !lines.is_empty() {
            purposes.push(format!(
                "is the first to run {}",
                listed(lines.iter().map(ToString::to_string))
            ));
        }
        if purposes.is_empty() {
            let new = if kinds.is_empty() {
                "has an answer"
            } else {
                "is a kind of input"
            };
            purposes.push(format!("{new} that no case has"));
        }
        let answer = it.tried.answer.trim_matches('\n');
        let offer = Offer {
            case: Case {
                name,
                ..it.tried.case.clone()
            },
            answer: if answer.is_empty() {
                "nothing".to_owned()
            } else {
                quoted(answer)
            },
            purposes,
            doubts: if self.is_fair(candidate) {
                Doubts::new()
            } else {
                it.doubts.clone()
            },
        };
        self.met.extend(new);
        offer
    }
}
