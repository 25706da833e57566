//! Finds out whether what a program does depends on memory that it never set, and on which.

use anyhow::Result;

use super::case_result::CaseResult;
use super::setup::Setup;
use crate::language::c::unset::doubtful_variables;
use crate::language::{Location, Program};
use crate::model::Limits;
use crate::run::{Built, Manner, Recipe, build_filled, execute_so};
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
pub fn find(
    setup: &Setup,
    program: &Program,
    recipe: &Recipe,
    result: &CaseResult,
) -> Result<Option<Unset>> {
    let Some([pattern, zero]) = &program.language.fill_unset else {
        return Ok(None);
    };
    let build = |program: &Program, flag: &str| build_filled(&setup.runner, program, recipe, flag);
    let Some(patterned) = build(program, pattern)? else {
        return Ok(None);
    };
    // Not every compiler fills with zeros, and the plain build has mostly zeros there.
    let Some(zeroed) =
        build(program, zero)?.map_or_else(|| build(program, "-O0"), |it| Ok(Some(it)))?
    else {
        return Ok(None);
    };
    let (case, manner) = result.as_run();
    let usual = setup.problem.limits;
    // A loop that goes by the pattern may not end, and that is not waited for.
    let limits = Limits {
        seconds: usual.seconds.min(0.2 + 3.0 * result.seconds),
        ..usual
    };
    let behaviour = |built: &Built, fill: u8| {
        let manner = Manner {
            heap_fill: Some(fill),
            ..manner
        };
        let run = execute_so(&setup.runner, built, case, limits, manner)?;
        anyhow::Ok(matches!(run.end, End::Exited(_)).then(|| run.digest()))
    };
    let both = || anyhow::Ok([behaviour(&zeroed, 0)?, behaviour(&patterned, PATTERN)?]);
    let [with_zeros, with_pattern] = both()?;
    // What differs from run to run, such as a time taken, proves nothing.
    if with_zeros == with_pattern || both()? != [with_zeros, with_pattern] {
        return Ok(None);
    }
    if behaviour(&patterned, 0)? == with_zeros {
        return Ok(Some(Unset::Heap));
    }
    for (name, location, mended) in with_a_first_value(program).into_iter().take(MOST_TRIED) {
        if let Some(built) = build(&mended, pattern)?
            && behaviour(&built, 0)? == with_zeros
        {
            return Ok(Some(Unset::Variable(name, location)));
        }
    }
    Ok(Some(Unset::Unknown))
}

/// Each variable that may be to blame, with the program in which it starts as zero. Plain variables
/// come before arrays.
fn with_a_first_value(program: &Program) -> Vec<(String, Location, Program)> {
    let mut found = Vec::new();
    for (index, file) in program
        .files
        .iter()
        .enumerate()
        .filter(|(_, it)| program.language.is_code(&it.name))
    {
        let Some(tree) = program.language.parse([file.text.as_str()]) else {
            continue;
        };
        for declarator in doubtful_variables(&tree) {
            let Some(name) = declarator.descendants().find(|it| it.is_name()) else {
                continue;
            };
            let mut mended = program.clone();
            mended.files[index]
                .text
                .insert_str(declarator.bytes().end, " = {0}");
            let location = Location {
                file: file.name.clone(),
                line: name.row() + 1,
            };
            found.push((
                !declarator.is_leaf(),
                (name.text().to_owned(), location, mended),
            ));
        }
    }
    found.sort_by_key(|(is_compound, _)| *is_compound);
    found.into_iter().map(|(_, variable)| variable).collect()
}
