//! The further tries that a failed case gets, where the way that it was run may be to blame.

use anyhow::Result;

use super::case_result::{CaseResult, judge_run};
use super::dialogues::with_free_prompts;
use super::setup::Setup;
use crate::compare::Leniency;
use crate::language::Program;
use crate::model::Case;
use crate::run::{Built, Input, execute_with};

/// How a run differs from the plain one on the case's own input.
#[derive(Clone, Copy)]
pub enum Change {
    None,
    /// A call is made without the script's top-level code.
    NoTopLevel,
    /// This is typed after the case's input.
    OneMoreLine(&'static str),
    /// The input is a file, and is not typed.
    InputFromFile,
    /// The case is typed and judged as it would be if prompts were free.
    FreePrompts,
}

struct Retry {
    /// Which of the failed cases get it.
    applies: fn(&CaseResult, &Built) -> bool,
    change: Change,
    /// Takes what counts from the new result into the old. Returns whether the retry may help on
    /// other cases too, which is asked only of the smallest.
    merge: for<'c> fn(&mut CaseResult<'c>, CaseResult<'c>) -> bool,
}

/// In the order in which they are tried.
const RETRIES: [Retry; 7] = [
    // A failure counts only when the program was started the plain way. That is no faster, so it
    // cannot help after a time-out.
    Retry {
        applies: |old, _| old.had_no_top_level() || (old.run.was_forked && !old.run.timed_out),
        change: Change::None,
        merge: |old, new| replace_if(true, old, new),
    },
    // The whole machine may have been short of memory.
    Retry {
        applies: |old, _| old.run.was_killed,
        change: Change::None,
        merge: |old, new| replace_if(true, old, new),
    },
    // A script's top-level code may set up what its functions need, or may be in their way. So a
    // call counts if it is right with that code or without.
    Retry {
        applies: |old, built| {
            let may_be_in_the_way = old.run.has_top_level || !old.run.has_begun;
            old.case.call().is_some() && built.language.scripted && may_be_in_the_way
        },
        change: Change::NoTopLevel,
        merge: |old, new| replace_if(new.passed() || !old.run.has_begun, old, new),
    },
    // A last "Press Enter" gets its Enter. A number printed after it would be an answer to that
    // Enter, and not to the case.
    Retry {
        applies: |old, _| match old.case.call() {
            Some(_) => old.run.pauses,
            None => old.run.wanted_more && old.check.cause.is_some(),
        },
        change: Change::OneMoreLine("\n"),
        merge: replace_if_pause_is_over,
    },
    // "Press any key" may wait for a word.
    Retry {
        applies: |old, _| old.run.wanted_more && old.run.pauses && old.check.cause.is_some(),
        change: Change::OneMoreLine("x\n"),
        merge: replace_if_pause_is_over,
    },
    // A program may need its input as a file, to read it twice or to ask how much is left.
    Retry {
        applies: |old, _| !old.run.timed_out && old.case.keystrokes().is_some(),
        change: Change::InputFromFile,
        merge: |old, new| {
            let has_ended_well = old.check.cause.is_none();
            let matters = new.run.digest != old.run.digest || (new.passed() && !has_ended_well);
            replace_if(new.passed() && matters, old, new) && matters
        },
    },
    // A prompt between two values of one line is seen only where prompts are free. This tells
    // whether only prompts differ on such a case, and changes no verdict.
    Retry {
        applies: |old, _| {
            let turns = &old.case.dialogue;
            let has_prompts = old.run.prompted || turns.iter().any(|it| !it.prompt.is_empty());
            old.leniency.is_none() && old.run.ended_by_itself && !turns.is_empty() && has_prompts
        },
        change: Change::FreePrompts,
        merge: |old, new| {
            let by_prompts = new.passed().then_some(Leniency::FreePrompts);
            old.leniency = new.leniency.or(by_prompts);
            old.leniency.is_some()
        },
    },
];

fn replace_if<'c>(counts: bool, old: &mut CaseResult<'c>, new: CaseResult<'c>) -> bool {
    if counts {
        *old = new;
    }
    true
}

fn replace_if_pause_is_over<'c>(old: &mut CaseResult<'c>, new: CaseResult<'c>) -> bool {
    let is_over = new.passed() || (old.run.pauses && new.check.cause.is_none());
    replace_if(is_over && !new.run.printed_number_late, old, new)
}

/// A built program, and all the cases that it is graded on.
pub struct CaseRunner<'r, 'c> {
    pub setup: &'c Setup<'c>,
    pub cases: &'c [Case],
    pub built: &'r Built,
    pub program: Option<&'r Program>,
}

impl<'c> CaseRunner<'_, 'c> {
    /// Runs each case the quick way, and gives those that fail their retries. The smallest goes
    /// first in each, so the order of the cases changes nothing.
    pub fn run_with_retries(
        &self,
        cases: &[&'c Case],
        first: Change,
    ) -> Result<Vec<CaseResult<'c>>> {
        let spare = &self.setup.runner.spare;
        let mut results = spare.try_map(cases, |case| self.run(case, first, true))?;
        for retry in &RETRIES {
            let applies = |it: &&mut CaseResult| !it.passed() && (retry.applies)(it, self.built);
            let mut failed = Vec::from_iter(results.iter_mut().filter(applies));
            failed.sort_by_key(|it| (it.case.size(), &it.case.stdin, &it.case.expected));
            let Some((smallest, others)) = failed.split_first_mut() else {
                continue;
            };
            let again = |case: &&'c Case| self.run(case, retry.change, false);
            let new = again(&smallest.case)?;
            let may_help = (retry.merge)(smallest, new);
            if may_help || (matches!(retry.change, Change::InputFromFile) && self.may_seek()) {
                let cases = Vec::from_iter(others.iter().map(|it| it.case));
                for (old, new) in others.iter_mut().zip(spare.try_map(&cases, again)?) {
                    (retry.merge)(old, new);
                }
            }
        }
        Ok(results)
    }

    /// Whether the source shows that the program may need its input as a file, if only on some
    /// cases.
    fn may_seek(&self) -> bool {
        let signs = regex::regex!(
            r"[Ss]eek|rewind|fsetpos|fstat|mmap|in_avail|\.(available|ready)\(|/dev/stdin"
        );
        let mut sources = self.program.into_iter().flat_map(Program::sources);
        sources.any(|file| signs.is_match(&file.text))
    }

    fn run(&self, mut case: &'c Case, change: Change, may_fork: bool) -> Result<CaseResult<'c>> {
        let setup = self.setup;
        let mut input = Input::of(case);
        match change {
            Change::None => {}
            Change::NoTopLevel => {
                input.stdin = case.call().map_or(input.stdin, |it| it.request(true));
            }
            Change::OneMoreLine(line) => {
                let is_ended = case.stdin.is_empty() || case.stdin.ends_with(b"\n");
                let ending = if is_ended { "" } else { "\n" };
                input.stdin = [&case.stdin, ending.as_bytes(), line.as_bytes()]
                    .concat()
                    .into();
                input.keystrokes = case.keystrokes_for(&input.stdin);
            }
            Change::InputFromFile => input.keystrokes = None,
            Change::FreePrompts => {
                let mut freed = with_free_prompts(setup, self.cases)?.iter();
                let Some(free) = freed.find(|it| it.name == case.name) else {
                    return Ok(CaseResult::skipped(case, ""));
                };
                (case, input) = (free, Input::of(free));
            }
        }
        input.may_fork = may_fork;
        let run = execute_with(
            &setup.runner,
            self.built,
            case,
            &input,
            setup.problem.limits,
        )?;
        judge_run(setup, self.built, self.program, case, &run)
    }
}
