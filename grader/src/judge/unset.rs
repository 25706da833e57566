//! Finds out whether what a program does depends on memory that it never set, and on which.

use anyhow::Result;

use super::case_result::CaseResult;
use super::missing_input;
use super::setup::Setup;
use crate::language::{DoubtfulVariable, Location, Program, apply_edits};
use crate::model::Limits;
use crate::run::{BuildKind, BuildSpec, Built, Input, execute_with};
use crate::sandbox::End;

/// The `cause` of the memory check.
pub const UNSET_MEMORY: &str = "unset-memory";
const PATTERN: u8 = 0xFE;
/// How many variables are given a first value, one at a time, to see which it is.
const MOST_TRIED: usize = 6;

pub enum Unset {
    Variable(String, Location),
    /// A block from malloc or new.
    Heap,
    Unknown,
}

/// Runs the case with zeros in all unset memory, and with a pattern there.
pub fn find(setup: &Setup, spec: &BuildSpec, result: &CaseResult) -> Result<Option<Unset>> {
    let runner = &setup.runner;
    let Some(patterned) = spec.built(runner, BuildKind::PatternFilled)? else {
        return Ok(None);
    };
    let Some(zeroed) = spec.built(runner, BuildKind::ZeroFilled)? else {
        return Ok(None);
    };
    let usual = setup.problem.limits;
    // A loop that goes by the pattern may not end, and that is not waited for.
    let limits = Limits {
        seconds: usual.seconds.min(0.2 + 3.0 * result.run.seconds),
        ..usual
    };
    let behaviour = |built: &Built, fill: u8| {
        let input = Input {
            heap_fill: Some(fill),
            ..result.run.input.clone()
        };
        let run = execute_with(runner, built, result.case, &input, limits)?;
        anyhow::Ok(matches!(run.end, End::Exited(_)).then(|| run.digest()))
    };
    let both = || anyhow::Ok([behaviour(zeroed, 0)?, behaviour(patterned, PATTERN)?]);
    let [with_zeros, with_pattern] = both()?;
    // What differs from run to run, such as a time taken, proves nothing.
    if with_zeros == with_pattern || both()? != [with_zeros, with_pattern] {
        return Ok(None);
    }
    let patterned_run = result.run_again(setup, patterned, limits)?;
    if missing_input::explains(setup, patterned, result.case, &patterned_run)? {
        return Ok(None);
    }
    if behaviour(patterned, 0)? == with_zeros {
        return Ok(Some(Unset::Heap));
    }
    let suspects = suspects(&spec.program);
    let is_mended_by = |chosen: Vec<&Suspect>| {
        let mended = spec.with_program(with_zeros_in(&spec.program, chosen));
        let built = mended.into_built(runner, BuildKind::PatternFilled)?;
        built
            .map(|it| anyhow::Ok(behaviour(&it, 0)? == with_zeros))
            .transpose()
    };
    for suspect @ (file, variable) in suspects.iter().take(MOST_TRIED) {
        // A zero in an innocent variable can end a string that has run on from the array beside it.
        let others = suspects.iter().filter(|it| !std::ptr::eq(*it, suspect));
        if is_mended_by(vec![suspect])? == Some(true)
            && is_mended_by(others.filter(|it| !it.1.has_varying_size).collect())? == Some(false)
        {
            let location = Location::new(&spec.program.files[*file].name, variable.line);
            return Ok(Some(Unset::Variable(variable.name.clone(), location)));
        }
    }
    Ok(Some(Unset::Unknown))
}

/// A variable that may be to blame, with the number of its file.
type Suspect = (usize, DoubtfulVariable);

/// Plain variables come before arrays.
fn suspects(program: &Program) -> Vec<Suspect> {
    let (language, mut found) = (program.language, Vec::new());
    for (index, file) in program.files.iter().enumerate() {
        if language.is_code(&file.name) {
            let variables = language.doubtful_variables(&file.text);
            found.extend(variables.into_iter().map(|it| (index, it)));
        }
    }
    found.sort_by_key(|(_, variable)| !variable.is_plain);
    found
}

fn with_zeros_in(program: &Program, variables: Vec<&Suspect>) -> Program {
    let mut mended = program.clone();
    for (index, file) in mended.files.iter_mut().enumerate() {
        let own = variables.iter().filter(|it| it.0 == index);
        file.text = apply_edits(&file.text, own.map(|it| &it.1.zeroing));
    }
    mended
}
