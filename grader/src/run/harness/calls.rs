//! Builds a program with a driver for its calls, and without those that do not build.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use minijinja::{Environment, Value, context};
use regex::Regex;

use super::missing::ProgramNames;
use crate::language::harness::{CallDriver, Callee, called_in, words_of};
use crate::language::{DataFile, Program, SourceFile, UNDEFINED};
use crate::model::Call;
use crate::run::built::{Build, BuildCause, BuildFailure, Built, Unbuilt};
use crate::run::compile::compile;
use crate::run::recipe::Recipe;
use crate::run::runner::Runner;
use crate::run::sources::Sources;

/// After so many builds, the calls that still fail together are given up together.
const MOST_BUILDS: usize = 24;

/// What came of some calls, by their numbers.
type CallsBuild = (Option<Vec<usize>>, Result<Built, Unbuilt>);

pub fn build(
    runner: &Runner,
    program: &Program,
    recipe: &Recipe,
    calls: &[Call],
) -> Result<Vec<CallsBuild>> {
    let driver = program
        .language
        .call_driver()
        .context("calls need a shipped language")?;
    let numbers = |calls: &[&Call]| Some(calls.iter().map(|it| it.number).collect());
    let support = Vec::from_iter(recipe.support.iter().filter_map(DataFile::as_source));
    let names = ProgramNames::of(program.language, program.files.iter().chain(&support));
    let (mut outcomes, mut present) = (Vec::new(), Vec::new());
    for call in calls {
        match names.missing_from(call) {
            Some(missing) => outcomes.push((numbers(&[call]), Err(missing))),
            None => present.push(call),
        }
    }
    // Calls of one function tend to fail together.
    present
        .sort_by_key(|call| Vec::from_iter(called_in(&call.expression).into_iter().map(|it| it.1)));
    let (mut pending, mut builds) = (vec![present], 0);
    while let Some(mut calls) = pending
        .pop()
        .filter(|it| !it.is_empty() || !pending.is_empty())
    {
        if calls.is_empty() {
            continue;
        }
        let (whole, recipe) = with_driver(program, recipe, driver, &calls)?;
        let failure = match compile(runner, &whole, &recipe)? {
            Build::Built(built) => {
                outcomes.push((numbers(&calls), Ok(built)));
                continue;
            }
            Build::Failed(failure) => failure,
        };
        builds += 1;
        let blamed = blame(&failure, &whole, driver, &calls);
        if !blamed.is_empty() {
            // javac names what it cannot find below its message.
            let lines = failure.whole_log.0.lines();
            let symbols =
                String::from_iter(lines.filter(|it| it.trim_start().starts_with("symbol:")));
            for call in calls.extract_if(.., |call| blamed.contains_key(&call.number)) {
                let error = blamed[&call.number].clone();
                let missing = names.missing_by_error(call, &format!("{error} {symbols}"));
                let log = String::new();
                outcomes.push((
                    numbers(&[call]),
                    Err(missing.unwrap_or(Unbuilt::Refused { error, log })),
                ));
            }
            pending.push(calls);
        } else if calls.len() > 1 && builds < MOST_BUILDS && failure.cause == BuildCause::Errors {
            let others = calls.split_off(calls.len() / 2);
            pending.extend([others, calls]);
        } else {
            outcomes.push((numbers(&calls), Err(failure.into())));
        }
    }
    Ok(outcomes)
}

/// The program and its recipe as they are built with the driver.
fn with_driver(
    program: &Program,
    recipe: &Recipe,
    driver: &CallDriver,
    calls: &[&Call],
) -> Result<(Program, Recipe)> {
    let language = program.language;
    let mut calls = Vec::from_iter(calls.iter().map(|&call| call.clone()));
    let (code, data): (Vec<_>, Vec<_>) = recipe
        .support
        .iter()
        .cloned()
        .partition(|it| language.is_code(&it.name));
    let mut files = program.files.clone();
    files.retain(|file| recipe.support.iter().all(|it| it.name != file.name));
    let own_count = files.len();
    let trial_driver = language.frontend.and_then(|it| Some(it.trial_driver?.0));
    let own = Program::new(
        language,
        files
            .iter()
            .filter(|it| !it.name.starts_with("grader_") && Some(&*it.name) != trial_driver)
            .cloned()
            .collect(),
    );
    files.extend(code.iter().filter_map(DataFile::as_source));
    let wants_fields = calls.iter().any(|it| it.wants_fields.contains(&true));
    let snippets = calls.iter_mut().flat_map(|call| {
        [&mut call.expression, &mut call.setup]
            .into_iter()
            .chain(&mut call.cleanup)
            .chain(&mut call.leaves)
    });
    // A script's functions are looked for in the student's file, whichever file would start.
    let main = Sources::of(
        &own,
        if language.scripted {
            &[]
        } else {
            &recipe.support
        },
    )
    .main
    .name;
    let mut callee = Callee {
        language,
        files,
        own_count,
        main,
        snippets: snippets.collect(),
        head: String::new(),
        imports: String::new(),
        wants_fields,
        structs: Value::UNDEFINED,
        enums: Value::UNDEFINED,
        flags: Vec::from_iter(driver.flags.iter().map(|&flag| flag.to_owned())),
    };
    (driver.adapt)(&mut callee);
    let Callee {
        mut files,
        head,
        imports,
        structs,
        enums,
        flags,
        main,
        ..
    } = callee;

    let (name, template) = driver.generated;
    let calls = Value::from_iter(calls.iter().map(for_template));
    let text =
        Environment::new().render_str(template, context!(head, imports, structs, enums, calls))?;
    let own_files = driver
        .files
        .iter()
        .map(|&(name, text)| (name, text.to_owned()));
    files.extend(
        own_files
            .chain([(name, text)])
            .map(|(name, text)| SourceFile {
                name: name.to_owned(),
                text,
            }),
    );
    let start = if driver.start.is_empty() {
        main
    } else {
        driver.start.to_owned()
    };
    Ok((
        Program {
            files,
            ..program.clone()
        },
        Recipe {
            support: data.into(),
            start: Some(start),
            flags: [recipe.flags.clone(), flags].concat(),
            ..recipe.clone()
        },
    ))
}

fn for_template(call: &Call) -> Value {
    let shape = |index: usize| call.shapes.get(index).cloned().unwrap_or_default();
    let wants_fields = |index: usize| u8::from(call.wants_fields.get(index) == Some(&true));
    let leaves = call.leaves.iter().enumerate();
    let later = call
        .leaves
        .iter()
        .chain(&call.cleanup)
        .flat_map(|it| words_of(it));
    context! {
        number => call.number,
        expression => &call.expression,
        setup => &call.setup,
        cleanup => call.cleanup.as_deref().unwrap_or_default(),
        result => call.result_name(),
        minds_result => call.minds_result || call.catches && call.shapes.is_empty(),
        needs_result => call.minds_result || later.into_iter().any(|it| it == call.result_name()),
        shape => shape(0),
        wants_fields => wants_fields(0),
        leaves => Value::from_iter(leaves.map(|(at, expression)| context!(expression, shape => shape(at + 1), wants_fields => wants_fields(at + 1)))),
    }
}

/// The calls that an error is about, with the first such error.
fn blame(
    failure: &BuildFailure,
    whole: &Program,
    driver: &CallDriver,
    calls: &[&Call],
) -> BTreeMap<usize, String> {
    static OWNER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"grader_call_(\d+)").expect("the pattern is valid"));
    let generated = whole
        .files
        .iter()
        .find(|file| file.name == driver.generated.0);
    let mut blamed = BTreeMap::new();
    for error in failure.errors.iter().filter(|_| driver.is_compiled) {
        let at = error
            .location
            .as_ref()
            .zip(generated)
            .filter(|(at, file)| at.file == file.name);
        let owner = at.and_then(|(at, file)| {
            let owners = file
                .text
                .lines()
                .take(at.line)
                .filter_map(|line| OWNER.captures(line));
            owners.last()?[1].parse::<usize>().ok()
        });
        let undefined = words_of(&error.message)
            .nth(3)
            .filter(|_| error.id == UNDEFINED);
        let needs_it = |call: &Call| {
            let called = [called_in(&call.setup), called_in(&call.expression)].concat();
            called.iter().any(|it| Some(it.1) == undefined)
        };
        for call in calls
            .iter()
            .filter(|call| Some(call.number) == owner || needs_it(call))
        {
            blamed
                .entry(call.number)
                .or_insert_with(|| error.message.clone());
        }
    }
    blamed
}
