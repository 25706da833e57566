//! What the passing programs' answers say: of an input, of one another, and of the model.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;

use super::mutants::with_calls;
use super::pool::{Candidate, Doubted, Pool};
use super::shown::{doubts_in_words, quoted, shown_input};
use super::vote::{Ballot, Vote};
use crate::inputs::DoubtKind;
use crate::language::Program;
use crate::model::Case;

const MOST_EXPOSING_INPUTS: usize = 12;

/// What the class's answers to one input show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// All agree with the model, which shows the input to be fair.
    Agreed,
    /// Most do, of those that give an answer.
    Majority,
    Open,
    /// Most agree with each other, against the model.
    AgainstModel,
    /// Many disagree with the model and with each other.
    Scattered,
}

/// How many give the commonest answer other than the model's, and that answer.
fn commonest<'v>(votes: &[&'v Vote]) -> (usize, &'v str) {
    let mut counts = BTreeMap::new();
    for vote in votes {
        if let Vote::Differs(answer) = vote {
            *counts.entry(answer.as_str()).or_insert(0) += 1;
        }
    }
    let counts = counts.into_iter().map(|(answer, count)| (count, answer));
    counts.max().unwrap_or_default()
}

/// An input that `is_doubtful` needs more agreement, either way.
fn standing(votes: &[&Vote], is_doubtful: bool) -> Standing {
    let agree = votes.iter().filter(|it| ***it == Vote::Agrees).count();
    let against = votes.iter().filter(|it| it.is_against()).count();
    let (all, (alike, answer)) = (agree + against, commonest(votes));
    // To give no answer is not to give another one, where the input is like the cases.
    let silent = if answer.is_empty() && !is_doubtful {
        alike
    } else {
        0
    };
    let is_refused = is_doubtful && votes.contains(&&Vote::Refuses);
    let (most, many) = if is_doubtful {
        (2 * all / 3, all.div_ceil(3))
    } else {
        (all / 2, all.div_ceil(2))
    };
    if silent >= 3 && agree >= (all / 3).max(3) && agree > against - silent {
        Standing::Majority
    } else if alike > most && alike >= 2 {
        Standing::AgainstModel
    } else if against >= many.max(3) && alike < against {
        Standing::Scattered
    } else if agree <= against || against > many || is_refused {
        Standing::Open
    } else if agree >= 3 && against == 0 {
        Standing::Agreed
    } else {
        Standing::Majority
    }
}

/// Then neither answer is wrong, even where the task allows the input.
fn rests_on_rounding(candidate: &Candidate) -> bool {
    candidate
        .doubts
        .iter()
        .any(|it| it.kind == DoubtKind::Rounding)
}

pub struct Poll<'p> {
    pub(super) standings: BTreeMap<usize, Standing>,
    /// By the candidate, each program's vote.
    votes: BTreeMap<usize, Vec<&'p Vote>>,
    usual: BTreeSet<usize>,
    programs: &'p [&'p Program],
}

/// An input on which some passing programs really fail.
pub struct Exposure {
    pub(super) candidate: usize,
    pub input: String,
    /// Why the task may not allow it.
    pub doubt: Option<String>,
    pub programs: Vec<usize>,
}

#[derive(Default)]
pub struct ClassCheck {
    pub exposures: Vec<Exposure>,
    /// A sentence, where the class agrees against the model.
    pub against_model: Option<String>,
}

impl<'p> Poll<'p> {
    /// `votes` are each program's on the ballot.
    pub fn new(
        pool: &Pool,
        ballot: &Ballot,
        programs: &'p [&'p Program],
        votes: &'p [Vec<Vote>],
    ) -> Self {
        let column =
            |at: usize| Vec::from_iter(votes.iter().map(|it| it.get(at).unwrap_or(&Vote::Unknown)));
        let votes = BTreeMap::from_iter(
            ballot
                .candidates
                .iter()
                .enumerate()
                .map(|(at, &it)| (it, column(at))),
        );
        let standing = |(&it, votes): (&usize, &Vec<&Vote>)| {
            (
                it,
                standing(votes, pool.candidates[it].doubted() == Doubted::Seriously),
            )
        };
        Self {
            standings: votes.iter().map(standing).collect(),
            usual: ballot.candidates[..ballot.usual].iter().copied().collect(),
            votes,
            programs,
        }
    }

    fn against(&self, candidate: usize) -> BTreeSet<usize> {
        let votes = self.votes[&candidate].iter().enumerate();
        votes
            .filter(|(_, it)| it.is_against())
            .map(|(at, _)| at)
            .collect()
    }

    /// The fewest inputs that expose the programs which differ where most agree with the model. With
    /// `also_open`, then those that expose any other.
    pub fn check(&self, pool: &mut Pool, also_open: bool) -> Result<ClassCheck> {
        let (mut chosen, mut exposed) = (Vec::new(), BTreeSet::new());
        let rounds = [Standing::Majority, Standing::Open].map(|worst| {
            [Doubted::Not, Doubted::Slightly, Doubted::Seriously].map(|it| (worst, it))
        });
        for (worst, most_doubted) in rounds
            .into_iter()
            .take(1 + usize::from(also_open))
            .flatten()
        {
            let mut left = pool.ranked(|it| it.doubted() <= most_doubted && !rests_on_rounding(it));
            left.retain(|it| self.usual.contains(it) && self.standings[it] <= worst);
            while chosen.len() < MOST_EXPOSING_INPUTS {
                let gain = |&it: &usize| self.against(it).difference(&exposed).count();
                let Some(best) = left
                    .iter()
                    .copied()
                    .rev()
                    .max_by_key(gain)
                    .filter(|it| gain(it) > 0)
                else {
                    break;
                };
                left.retain(|it| *it != best);
                if pool.confirm(best)? {
                    exposed.extend(self.against(best));
                    chosen.push(best);
                }
            }
        }
        Ok(ClassCheck {
            exposures: self.really_run(pool, &chosen)?,
            against_model: self.against_model(pool)?,
        })
    }

    /// A trial is only a guess, so each program that differed is judged as it would be on a new case.
    fn really_run(&self, pool: &Pool, chosen: &[usize]) -> Result<Vec<Exposure>> {
        let judge = pool.judge;
        let cases = Vec::from_iter(
            chosen
                .iter()
                .map(|&it| pool.candidates[it].tried.case.clone()),
        );
        let cases = judge.as_further_cases(cases)?;
        let against = Vec::from_iter(chosen.iter().map(|&it| self.against(it)));
        let suspects = BTreeSet::from_iter(against.iter().flatten().copied());
        let programs = self.programs;
        let failed_by = |program: &usize| {
            let own = cases
                .iter()
                .zip(&against)
                .filter(|(_, against)| against.contains(program));
            let own: Vec<Case> = own.map(|it| it.0.clone()).collect();
            let spec = with_calls(&judge.setup().spec(programs[*program])?, &own);
            anyhow::Ok((*program, judge.failed_among(spec, own)?))
        };
        let failed: Vec<(usize, Vec<String>)> =
            suspects.par_iter().map(failed_by).collect::<Result<_>>()?;
        let exposure = |(&candidate, case): (&usize, &Case)| Exposure {
            candidate,
            input: shown_input(case),
            doubt: doubts_in_words(&pool.candidates[candidate].doubts),
            programs: failed
                .iter()
                .filter(|it| it.1.contains(&case.name))
                .map(|it| it.0)
                .collect(),
        };
        let exposures = chosen.iter().zip(&cases).map(exposure);
        Ok(exposures.filter(|it| !it.programs.is_empty()).collect())
    }

    fn against_model(&self, pool: &mut Pool) -> Result<Option<String>> {
        for candidate in pool.ranked(|it| !rests_on_rounding(it)) {
            if self.standings.get(&candidate) == Some(&Standing::AgainstModel)
                && pool.confirm(candidate)?
            {
                let (votes, it) = (&self.votes[&candidate], &pool.candidates[candidate]);
                let (alike, answer) = commonest(votes);
                let all = votes.iter().filter(|it| ***it != Vote::Unknown).count();
                let shown = |answer: &str| {
                    if answer.is_empty() {
                        "nothing".to_owned()
                    } else {
                        quoted(answer)
                    }
                };
                let doubt = doubts_in_words(&it.doubts)
                    .map(|it| format!(" That matters only if the task allows this input: {it}."));
                return Ok(Some(format!(
                    "The model may be wrong. On {} it gives {}, but {alike} of the {all} programs that pass give {}.{}",
                    shown_input(&it.tried.case),
                    shown(it.tried.answer.trim()),
                    shown(answer),
                    doubt.unwrap_or_default()
                )));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `=` agrees with the model, `!` refuses the input, `_` gives no answer, and any other character is one.
    fn standing_of(class: &str, is_doubtful: bool) -> Standing {
        let vote = |it| match it {
            '=' => Vote::Agrees,
            '!' => Vote::Refuses,
            '_' => Vote::Differs(String::new()),
            other => Vote::Differs(other.to_string()),
        };
        let votes = Vec::from_iter(class.chars().map(vote));
        standing(&Vec::from_iter(&votes), is_doubtful)
    }

    #[test]
    fn the_class_shows_whether_an_input_is_fair() {
        for (class, is_doubtful, expected) in [
            ("===", true, Standing::Agreed),
            ("======a", true, Standing::Majority),
            ("======aaa", true, Standing::Majority),
            ("======!", true, Standing::Open),
            ("======!", false, Standing::Majority),
            ("=a", false, Standing::Open),
            ("=aaa", false, Standing::AgainstModel),
            ("===____", false, Standing::Majority),
            ("===____", true, Standing::Open),
            ("==_____", false, Standing::AgainstModel),
            ("===abc", false, Standing::Scattered),
            ("=====abc", true, Standing::Scattered),
        ] {
            assert_eq!(standing_of(class, is_doubtful), expected, "{class}");
        }
    }
}
