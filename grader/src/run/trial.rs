//! Runs many versions of a program in one confined process, by way of its language's driver.
//!
//! The driver reads `.grader-plan`. Its first line names the file that varies. Each trial is then a
//! line, `input fuel most-output wants-marks length`, and that many bytes that say which version to
//! run. Input N is the file `.grader-input-N`. For each trial the driver adds to `.grader-results`
//! a line, `end steps overhead length mark...`, and that many bytes of output.
//!
//! A trial is only a guess at what a real run would do, and no verdict rests on one.

use std::fs::File;
use std::io::Write;

use anyhow::{Context, Result};

use super::built::Built;
use super::execute::execute_tool;
use super::input::Input;
use super::recipe::Recipe;
use super::runner::Runner;
use super::toolchain::on_path;
use crate::language::{DataFile, Language, Program, SourceFile, fill};
use crate::model::{Case, Limits};
use crate::sandbox::{End, MB};

const OBJECT: &str = "grader-trial.o";
/// Its name in a problem's own build, which may link or remove `*.o`, and work in another folder.
const LIBRARY: &str = "grader-trial";
/// No driver keeps more of a trial's output.
const MOST_TRIAL_OUTPUT: usize = 60_000;
/// How often the driver is started again after a trial has ended its process.
const MOST_RESTARTS: usize = 2;
const SECONDS: f64 = 5.0;

pub struct Trial<'a> {
    pub case: &'a Case,
    /// Pairs of a site and its choice, or the file's whole text. It ends with a newline.
    pub version: &'a str,
    /// How many steps it may take.
    pub fuel: u64,
    pub wants_marks: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum TrialEnd {
    Exited(i32),
    #[default]
    Crashed,
    Endless,
}

#[derive(Clone, Debug, Default)]
pub struct TrialOutcome {
    pub end: TrialEnd,
    pub stdout: Vec<u8>,
    pub steps: u64,
    /// The driver's estimate of its own work, in microseconds. It is the same in every run.
    pub overhead: u64,
    /// The sites that it reached or, where there are none, the lines.
    pub marks: Vec<usize>,
}

/// The program and its recipe with the language's driver. `None` where there is no driver.
pub fn with_driver(
    runner: &Runner,
    program: &Program,
    recipe: &Recipe,
) -> Result<Option<(Program, Recipe)>> {
    let language = program.language;
    let driver = language.frontend.and_then(|it| it.trial_driver);
    let (Some(fixes), Some((name, text))) = (language.fixes(), driver) else {
        return Ok(None);
    };
    if recipe.custom.is_some() && !(language.can_sanitize() && runs_what_it_builds(program, recipe))
    {
        return Ok(None);
    }
    let (mut program, mut recipe) = (program.clone(), recipe.lenient(language));
    recipe.flags.extend(fixes.trial.flags.clone());
    if let Some(link) = &fixes.trial.link {
        let compile = || compile_driver(runner, text, &fixes.trial.checks);
        let Some((object, has_checks)) = runner.tools(language).trial_driver.get(compile)? else {
            return Ok(None);
        };
        let checks = fixes.trial.checks.iter().filter(|_| *has_checks);
        let mut name = OBJECT;
        if let Some(custom) = &mut recipe.custom {
            name = LIBRARY;
            let finding = "export LIBRARY_PATH=\"$PWD${LIBRARY_PATH:+:$LIBRARY_PATH}\"; ";
            custom.build.insert_str(0, finding);
            let own = ["-fno-sanitize=all".to_owned(), format!("-l:{name}")];
            recipe.injected_flags.extend(own);
            let flags = fixes.trial.flags.iter().chain(checks.clone());
            recipe.injected_flags.extend(flags.cloned());
        }
        recipe.flags.extend(checks.cloned());
        recipe.flags.push(fill(link, &[("name", name)]));
        let beside = &mut program.surroundings.beside;
        beside.push(DataFile::new(name, object));
    } else {
        program.files.push(SourceFile {
            name: name.to_owned(),
            text: text.to_owned(),
        });
    }
    Ok(Some((program, recipe)))
}

/// Whether a problem's own `run` starts the program itself, and not a script or a tool around it.
fn runs_what_it_builds(program: &Program, recipe: &Recipe) -> bool {
    let word = recipe.custom.as_ref().map_or("", |it| &it.run[0]);
    let data = recipe.support.iter().chain(&program.surroundings.beside);
    let mut given = (data.map(|it| &it.name)).chain(program.files.iter().map(|it| &it.name));
    match word.strip_prefix("./") {
        Some(name) => given.all(|it| it != name),
        None => !word.starts_with('/') && on_path(word).is_none(),
    }
}

fn compile_driver(
    runner: &Runner,
    text: &str,
    checks: &[String],
) -> Result<Option<(Vec<u8>, bool)>> {
    let Some(language) = runner.linking().filter(|_| cfg!(target_os = "linux")) else {
        return Ok(None);
    };
    let Some(bytes) = compile(runner, language, text, &["-O1".to_owned()])? else {
        return Ok(None);
    };
    let has_checks = compile(runner, language, "int nothing;", checks)?.is_some();
    Ok(Some((bytes, has_checks)))
}

fn compile(
    runner: &Runner,
    language: &Language,
    text: &str,
    flags: &[String],
) -> Result<Option<Vec<u8>>> {
    let template = language.compile_only.as_ref().context("it cannot link")?;
    let recipe = Recipe {
        flags: flags.to_vec(),
        ..Recipe::default()
    };
    let folder = runner.sandbox.folder()?;
    folder.write("trial.c", text.as_bytes())?;
    let command = recipe.command_on(runner, language, template, ["trial.c", OBJECT])?;
    let outcome = runner.run_tool(language, command, &folder, &[])?;
    Ok(folder
        .read(OBJECT, 16 * MB)
        .filter(|_| outcome.end == End::Exited(0)))
}

/// One outcome for each trial, and the seconds of each process. `file` is the one that varies.
pub fn run_trials(
    runner: &Runner,
    built: &Built,
    file: &str,
    trials: &[Trial],
    limits: Limits,
) -> Result<(Vec<TrialOutcome>, Vec<f64>)> {
    let limits = Limits {
        seconds: SECONDS,
        // Endless recursion then ends sooner.
        stack_mb: limits.stack_mb.min(8),
        ..limits
    };
    let share_a_process = |one: &Trial, other: &Trial| {
        let part = |trial: &Trial| built.part_for(trial.case).ok().map(std::ptr::from_ref);
        std::ptr::eq(one.case, other.case)
            || (part(one) == part(other)
                && one.case.arguments == other.case.arguments
                && one.case.files == other.case.files)
    };
    let (mut outcomes, mut processes, mut restarts) = (Vec::new(), Vec::new(), 0);
    for mut rest in trials.chunk_by(share_a_process) {
        let (end, part) = (outcomes.len() + rest.len(), built.part_for(rest[0].case));
        while let Ok(built) = part
            && !rest.is_empty()
            && restarts <= MOST_RESTARTS
        {
            let run = execute_tool(runner, built, &planned(file, rest)?, limits)?;
            let results = run.folder.read(".grader-results", 64 * MB);
            let mut done = parse(&results.unwrap_or_default());
            done.truncate(rest.len());
            if done.len() < rest.len() {
                let is_stopped = matches!(run.end, End::Stopped(_));
                done.push(TrialOutcome {
                    overhead: if is_stopped {
                        SECONDS as u64 * 1_000_000
                    } else {
                        0
                    },
                    ..TrialOutcome::default()
                });
                restarts += if is_stopped { MOST_RESTARTS } else { 1 };
            }
            log_for_benchmark(built.language, done.len(), run.seconds)?;
            processes.push(run.seconds);
            rest = &rest[done.len()..];
            outcomes.extend(done);
        }
        outcomes.resize(end, TrialOutcome::default());
    }
    Ok((outcomes, processes))
}

/// Adds a line to the file that `GRADER_TRIAL_LOG` names, if that is set.
fn log_for_benchmark(language: &Language, trials: usize, seconds: f64) -> Result<()> {
    let Some(path) = std::env::var_os("GRADER_TRIAL_LOG") else {
        return Ok(());
    };
    let line = format!("{} {trials} {seconds}\n", language.name);
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut it| it.write_all(line.as_bytes()))
        .context("cannot write to GRADER_TRIAL_LOG")
}

/// The first trial's arguments and files, with the plan and each trial's input as further files.
fn planned(file: &str, trials: &[Trial]) -> Result<Input> {
    let mut whole = Input {
        arguments: trials[0].case.arguments.clone(),
        files: trials[0].case.files.clone(),
        ..Input::default()
    };
    let mut plan = format!("{file}\n").into_bytes();
    let inputs = trials.chunk_by(|one, other| std::ptr::eq(one.case, other.case));
    for (input, trials) in inputs.enumerate() {
        let case = trials[0].case;
        let name = format!(".grader-input-{input}");
        whole.files.push(DataFile::new(&name, &case.stdin));
        // A driver's records come after whatever else is printed.
        let room = if case.is_plain() { 600 } else { 6000 };
        let most = (4 * case.expected.len() + room).min(MOST_TRIAL_OUTPUT);
        for Trial {
            version,
            fuel,
            wants_marks,
            ..
        } in trials
        {
            let (marks, length) = (u8::from(*wants_marks), version.len());
            write!(plan, "{input} {fuel} {most} {marks} {length}\n{version}")?;
        }
    }
    whole.files.push(DataFile::new(".grader-plan", &plan));
    Ok(whole)
}

/// The program could have written anything here, so this reads as far as it makes sense.
fn parse(mut results: &[u8]) -> Vec<TrialOutcome> {
    let next = || {
        let newline = results.iter().position(|&byte| byte == b'\n')?;
        let mut words = str::from_utf8(&results[..newline]).ok()?.split(' ');
        let end = match words.next()?.parse().ok()? {
            -1 => TrialEnd::Crashed,
            -2 => TrialEnd::Endless,
            status => TrialEnd::Exited(status),
        };
        let mut numbers = words.map_while(|word| word.parse::<u32>().ok());
        let (steps, overhead, length) = (numbers.next()?, numbers.next()?, numbers.next()?);
        let (stdout, rest) = results[newline + 1..].split_at_checked(length as usize)?;
        results = rest;
        Some(TrialOutcome {
            end,
            stdout: stdout.to_vec(),
            steps: steps.into(),
            overhead: overhead.into(),
            marks: numbers.map(|mark| mark as usize).collect(),
        })
    };
    std::iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_read_as_far_as_they_make_sense() {
        let outcomes = parse(b"0 5 1 3 2 7\na\nb-2 9 0 0\n3 1 0 99\nshort");
        assert_eq!(outcomes.len(), 2);
        assert_eq!(outcomes[0].stdout, b"a\nb");
        assert_eq!(outcomes[0].marks, [2, 7]);
        assert_eq!(outcomes[1].end, TrialEnd::Endless);
    }
}
