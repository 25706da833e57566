//! How far an output is from a right one, which tells the search whether it is getting closer.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;

use super::trial_build::VariantRun;
use crate::builtin::checker_of;
use crate::compare::alignment::common_prefix;
use crate::compare::{
    DialogueJudge, Output, PromptPattern, own_output, results_of, with_own_output,
    without_last_request,
};
use crate::judge::Setup;
use crate::language::Program;
use crate::model::{Call, Case, Reply, Turn};
use crate::run::{BuildKind, BuildSpec, TrialEnd};
use crate::text::as_text;

/// Even an output that is nearly right is this far from passing.
const FAILING: f32 = 0.1;
const NOT_ENDING_WELL: f32 = 0.3;
const MOST_REAL_RUNS: usize = 4;
/// Only so much of two outputs is compared, from their first difference.
const MOST_COMPARED: usize = 1500;

#[derive(Clone, Debug)]
pub struct Score {
    /// 0 for a pass.
    pub distance: f32,
    /// As it was judged, which may be without its prompts.
    pub printed: Rc<[u8]>,
    pub end: TrialEnd,
}

impl Score {
    pub fn passes(&self) -> bool {
        self.distance == 0.0
    }
}

pub struct Scorer<'a> {
    setup: &'a Setup<'a>,
    source: Program,
    /// The program's prompts, since a trial does not record its reads.
    prompts: Option<PromptPattern>,
    /// By the case's name. Most changes give one of a few outputs.
    known: HashMap<String, HashMap<(TrialEnd, Vec<u8>), Score>>,
    /// How many outputs a checker has been asked about.
    pub reviews: u64,
}

/// What the checker compares an output with.
pub fn wanted(case: &Case) -> Vec<u8> {
    if let Some(call) = case.call() {
        return what_counts(
            call,
            &with_own_output(case, &case.expected, &results_of(case)),
        );
    }
    let printed = match case.sets_prompts_apart() {
        true => results_of(case).into_bytes(),
        false => case.expected.to_vec(),
    };
    let files = case
        .expected_files
        .iter()
        .flat_map(|file| file.bytes.iter());
    printed.iter().chain(files).copied().collect()
}

/// The parts of a call's reply that the case checks.
fn what_counts(call: &Call, stdout: &[u8]) -> Vec<u8> {
    let reply = Reply::parse(stdout);
    let printed = call.minds_printing.then_some(reply.printed);
    let returned = reply.returned.filter(|_| call.minds_result);
    let parts = printed.into_iter().chain(returned).chain(reply.raised);
    Vec::from_iter(parts.chain(reply.left)).join("\n").into()
}

impl<'a> Scorer<'a> {
    /// Where prompts are free, the program is run for real on a few cases, to learn its own.
    pub fn for_program(setup: &'a Setup<'a>, spec: &BuildSpec, cases: &[Case]) -> Result<Self> {
        let mut typed = Vec::from_iter(cases.iter().filter(|it| it.sets_prompts_apart()));
        typed.sort_by_key(|case| case.size());
        let mut prompts = None;
        if !typed.is_empty()
            && let Some(built) = spec.built(&setup.runner, BuildKind::Plain)?
        {
            let mut real = Vec::new();
            for &case in typed.iter().step_by(typed.len().div_ceil(MOST_REAL_RUNS)) {
                let run = setup.run_briefly(built, case, 1.0)?;
                real.push((case, checker_of(&case.checker).output_of(case, &run)));
            }
            let real = Vec::from_iter(real.iter().map(|it| (it.0, &it.1)));
            let found = setup.with_judge(typed[0], Some(&spec.program), |it| it.turns_of(&real))?;
            prompts = Some(found.pattern());
        }
        Ok(Self {
            setup,
            source: spec.program.clone(),
            prompts,
            known: HashMap::new(),
            reviews: 0,
        })
    }

    /// What asking its checker about one output costs, in microseconds.
    pub fn cost(case: &Case) -> u64 {
        match checker_of(&case.checker).traits().runs_program {
            true => 20_000,
            false => 30 + case.expected.len() as u64 / 4,
        }
    }

    /// An output, cut at the program's prompts. `None` if those are not set apart.
    pub fn turns(&self, case: &Case, stdout: &[u8]) -> Option<Vec<Turn>> {
        let prompts = self.prompts.as_ref()?;
        let own = as_text(&stdout[own_output(case, stdout)]);
        Some(prompts.turns(&without_last_request(&own).unwrap_or(own)))
    }

    /// A checker program that fails on the output has not passed it.
    pub fn passes(&mut self, case: &Case, outcome: VariantRun) -> bool {
        self.score(case, outcome).is_ok_and(|it| it.passes())
    }

    pub fn score(&mut self, case: &Case, outcome: VariantRun) -> Result<Score> {
        let VariantRun {
            trial,
            files,
            judgement,
        } = outcome;
        let written = Vec::from_iter(files.iter().flat_map(|file| file.bytes.iter().copied()));
        let key = (trial.end, [&trial.stdout[..], &written].concat());
        if let Some(known) = self.known.get(&case.name).and_then(|it| it.get(&key)) {
            return Ok(known.clone());
        }
        let turns = self.turns(case, &trial.stdout);
        let mut output = Output {
            stdout: trial.stdout.clone(),
            files,
            judgement,
            ..Output::default()
        };
        let ends_well = match key.0 {
            TrialEnd::Exited(status) => case.status.is_none_or(|wanted| wanted == status),
            TrialEnd::Crashed | TrialEnd::Endless => false,
        };
        self.reviews += u64::from(ends_well);
        let review = |it: DialogueJudge| it.review(case, &mut output, turns.as_deref());
        let passes = ends_well
            && !self
                .setup
                .with_judge(case, Some(&self.source), review)?
                .is_wrong();
        let printed = match case.call() {
            Some(call) => what_counts(call, &output.stdout),
            None if case.is_plain() => [output.stdout, written].concat(),
            // Nothing says how close a test or a dialogue came.
            None => Vec::new(),
        };
        let distance = match (passes, ends_well) {
            (true, _) => 0.0,
            (false, true) => FAILING + unlikeness(&wanted(case), &printed),
            (false, false) => FAILING + NOT_ENDING_WELL + unlikeness(&wanted(case), &printed),
        };
        let score = Score {
            distance,
            printed: printed.into(),
            end: key.0.clone(),
        };
        let known = self.known.entry(case.name.clone()).or_default();
        known.insert(key, score.clone());
        Ok(score)
    }
}

/// Half is the share of what is wanted that is missing, and half the share of what was printed that
/// is extra. So printing nothing is no closer than printing the answer among other words.
///
/// This counts bytes, and does not align words: a number with one more right digit is then closer,
/// and the count is cheap enough for every trial.
fn unlikeness(wanted: &[u8], printed: &[u8]) -> f32 {
    let same = common_prefix(wanted, printed);
    let rest = |text: &[u8]| Vec::from_iter(text[same..].iter().copied().take(MOST_COMPARED));
    let shared = same + rapidfuzz::distance::lcs_seq::similarity(rest(wanted), rest(printed));
    let lacking = |text: &[u8]| 1.0 - (shared as f32 + 0.01) / (text.len() as f32 + 0.01);
    if printed.is_empty() {
        0.75 * lacking(wanted)
    } else {
        (lacking(wanted) + lacking(printed)) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::unlikeness;

    #[test]
    fn the_answer_among_other_words_is_closer_than_no_answer() {
        let distance = |printed: &str| unlikeness(b"3\n", printed.as_bytes());
        assert_eq!(distance("3\n"), 0.0);
        assert!(distance("3") < distance("The largest is 3\n"));
        assert!(distance("The largest is 3\n") < distance(""));
    }
}
