//! Finds out whether what a program does depends on memory that it never set, and on which.

use anyhow::Result;

use super::case_result::CaseResult;
use super::setup::Setup;
use crate::language::c::unset::doubtful_variables;
use crate::language::{Location, Program};
use crate::model::Limits;
use crate::run::{Built, Recipe, RunOptions, build_filled, execute_with};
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
    let Some(zeroed) = build(program, zero)? else {
        return Ok(None);
    };
    let (case, options) = result.as_run();
    let usual = setup.problem.limits;
    // A loop that goes by the pattern may not end, and that is not waited for.
    let limits = Limits {
        seconds: usual.seconds.min(0.2 + 3.0 * result.seconds),
        ..usual
    };
    let behaviour = |built: &Built, fill: u8| {
        let options = RunOptions {
            heap_fill: Some(fill),
            ..options
        };
        let run = execute_with(&setup.runner, built, case, limits, options)?;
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
    let suspects = suspects(program);
    let is_mended_by = |chosen: Vec<&Suspect>| {
        let built = build(&with_zeros_in(program, chosen), pattern)?;
        built
            .map(|it| anyhow::Ok(behaviour(&it, 0)? == with_zeros))
            .transpose()
    };
    for suspect in suspects.iter().take(MOST_TRIED) {
        // A zero in an innocent variable can end a string that has run on from the array beside it.
        let others = suspects.iter().filter(|it| !std::ptr::eq(*it, suspect));
        if is_mended_by(vec![suspect])? == Some(true)
            && is_mended_by(others.filter(|it| !it.has_varying_size).collect())? == Some(false)
        {
            let (name, location) = (suspect.name.clone(), suspect.location.clone());
            return Ok(Some(Unset::Variable(name, location)));
        }
    }
    Ok(Some(Unset::Unknown))
}

/// A variable that may be to blame.
struct Suspect {
    name: String,
    location: Location,
    /// The number of its file, and where its first value would stand there.
    end: (usize, usize),
    is_plain: bool,
    /// Such an array can have no first value.
    has_varying_size: bool,
}

/// Plain variables come before arrays.
fn suspects(program: &Program) -> Vec<Suspect> {
    let mut found = Vec::new();
    let files = program.files.iter().enumerate();
    for (index, file) in files.filter(|(_, it)| program.language.is_code(&it.name)) {
        let Some(tree) = program.language.parse([file.text.as_str()]) else {
            continue;
        };
        for declarator in doubtful_variables(&tree) {
            let mut names = declarator.descendants().filter(|it| it.is_name());
            let Some(name) = names.next() else {
                continue;
            };
            let is_macro = |name: &str| file.text.contains(&format!("define {name}"));
            found.push(Suspect {
                name: name.text().to_owned(),
                location: Location {
                    file: file.name.clone(),
                    line: name.row() + 1,
                },
                end: (index, declarator.bytes().end),
                is_plain: declarator.is_leaf(),
                has_varying_size: names.any(|size| !is_macro(size.text())),
            });
        }
    }
    found.sort_by_key(|it| !it.is_plain);
    found
}

fn with_zeros_in(program: &Program, mut variables: Vec<&Suspect>) -> Program {
    let mut mended = program.clone();
    variables.sort_by_key(|it| it.end);
    for (file, at) in variables.iter().rev().map(|it| it.end) {
        mended.files[file].text.insert_str(at, " = {0}");
    }
    mended
}
