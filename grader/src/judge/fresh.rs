//! A problem's cases made ready: fresh ones from a seed, answers from the model, and the model run
//! as a canary.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::case_result::{check_machine, judge_run};
use super::cases::run_cases;
use super::dialogues::{Learnt, learn};
use super::other_answers::add_other_answers;
use super::requirements::requirements;
use super::sentences;
use super::setup::Setup;
use super::suites::test_cases;
use crate::builtin::checker_of;
use crate::compare::{Output, Values};
use crate::load::split_arguments;
use crate::model::{Case, Evidence, Side};
use crate::run::{Failure, Input, TOOL_LIMITS, build_tool, execute, execute_tool, on_path, prove};
use crate::sandbox::End;
use crate::text::{as_text, both_ends, excerpt};

/// The stored cases, the fresh ones, and then the suites' tests.
pub fn prepare_cases(setup: &Setup) -> Result<Vec<Case>> {
    let (problem, runner) = (setup.problem, &setup.runner);
    let tool = problem
        .custom
        .as_ref()
        .and_then(|custom| custom.build.split_whitespace().next());
    if let Some(tool) = tool.filter(|tool| ["make", "cmake"].contains(tool)) {
        ensure!(
            on_path(tool).is_some(),
            "{}: `build` needs `{tool}`, which is not on PATH",
            problem.place
        );
    }
    for needed in requirements(runner, problem)?
        .into_iter()
        .filter(|it| it.is_vital)
    {
        if let Some(remedy) = needed.remedy {
            bail!(
                "{}: `{}` needs {}, which is not installed. {remedy}",
                problem.place,
                problem.name,
                needed.name
            );
        }
    }
    let mut cases = [problem.cases.clone(), fresh_cases(setup)?].concat();
    cases.extend(test_cases(setup, &cases)?);
    // With no model, nothing else would try the support files and the checker before a student
    // does.
    for language in problem
        .languages
        .iter()
        .filter(|it| it.compile_only.is_some() && !problem.support.is_empty())
    {
        if runner.toolchain(language).is_ok() {
            setup.recipe(language)?;
        }
    }
    cases
        .iter()
        .try_for_each(|case| setup.checker_program(case).map(drop))?;
    let own = cases.len();
    cases.extend(problem.withheld.iter().filter(|it| it.is_plain()).cloned());
    let Learnt {
        mut cases,
        vocabulary,
        runs,
    } = learn(setup, cases)?;
    setup.values.get_or_init(|| Values(vocabulary));
    add_other_answers(setup, &mut cases)?;
    cases.truncate(own);
    let Some(model) = setup.model()? else {
        return Ok(cases);
    };
    let mut unproven = Vec::new();
    for case in &mut cases {
        let passes = |case: &Case| match runs.get(&case.name) {
            Some(run) => Ok(judge_run(setup, model, problem.model.as_ref(), case, run)?.passed()),
            None => anyhow::Ok(false),
        };
        if passes(case)? {
            continue;
        }
        // An expected output that was written by hand may name the prompts after all.
        let strict = Case {
            free_prompts: false,
            ..case.clone()
        };
        if case.free_prompts && case.is_plain() && passes(&strict)? {
            *case = strict;
        } else {
            unproven.push(case.clone());
        }
    }
    if let Some(failed) = run_cases(setup, model, problem.model.as_ref(), &unproven)?
        .iter()
        .find(|it| !it.passed())
    {
        prove(runner, model.language)?;
        let advice = match failed.case.tests() {
            Some(_) => {
                "It passed when the whole suite ran. Does it need more time, depend on chance, or \
                 build on another test? No test can build on one that is left out, nor a public \
                 test on a hidden one"
            }
            None => "Mend the model, or if the model is right, run `grader record`",
        };
        bail!(
            "{} fails case `{}`, so nobody was graded on it. {}{}\n{advice}",
            setup.name_of("model solution"),
            failed.case.name,
            failed.check.message,
            failed
                .check
                .evidence
                .iter()
                .map(in_plain_text)
                .collect::<String>()
        );
    }
    Ok(cases)
}

fn in_plain_text(evidence: &Evidence) -> String {
    let label = |side| match side {
        Side::Both => "",
        Side::Expected => "expected",
        Side::Actual => "model",
    };
    match evidence {
        Evidence::Diff { lines } => lines
            .iter()
            .map(|line| format!("\n{:>10} | {}", label(line.side), line.text))
            .collect(),
        Evidence::Text { title, text } => {
            format!("\n  {title}:\n    {}", text.replace('\n', "\n    "))
        }
        Evidence::Boards { .. } | Evidence::Drawings { .. } | Evidence::Pictures { .. } => {
            String::new()
        }
    }
}

/// The generator is run as `generator SEED NUMBER`. What it prints is the case's input. A file
/// named `args` holds its arguments, and any other file that it writes is one of the case's.
fn fresh_cases(setup: &Setup) -> Result<Vec<Case>> {
    let blanks = setup.problem.generator.iter().flat_map(|it| &it.cases);
    let answer = |case: Case| {
        if case.is_plain() {
            answered(setup, case)
        } else {
            Ok(case)
        }
    };
    generate(setup, setup.options.seed, (1..).zip(blanks))?
        .into_iter()
        .map(answer)
        .collect()
}

/// Each of these cases, with the input that the generator makes for its number.
pub fn generate<'c>(
    setup: &Setup,
    seed: u64,
    blanks: impl Iterator<Item = (u32, &'c Case)>,
) -> Result<Vec<Case>> {
    let Some(generator) = &setup.problem.generator else {
        return Ok(Vec::new());
    };
    let shown = setup.name_of("generator");
    let built = build_tool(&setup.runner, &generator.program).context(shown.clone())?;
    let make = |(number, blank): (u32, &Case)| -> Result<Case> {
        let input = Input::from_arguments(vec![seed.to_string(), number.to_string()]);
        let run = execute_tool(&setup.runner, &built, &input, TOOL_LIMITS)?;
        ensure!(
            run.end == End::Exited(0),
            "{shown} {}. {}",
            run.end,
            excerpt(&run.stderr, 10)
        );
        let mut case = Case {
            stdin: run.stdout[..].into(),
            ..blank.clone()
        };
        for file in run.files(usize::MAX, |_| true) {
            if file.name == "args" {
                case.arguments = split_arguments(&file.bytes)
                    .with_context(|| format!("{shown} left a quote open in `args`"))?;
            } else {
                case.files.push(file);
            }
        }
        Ok(case)
    };
    blanks.map(make).collect()
}

/// The case with what the model prints and writes as its expected output.
pub fn answered(setup: &Setup, mut case: Case) -> Result<Case> {
    let (problem, checker) = (setup.problem, checker_of(&case.checker));
    let shown = format!(
        "{}, on case `{}`",
        setup.name_of("model solution"),
        case.name
    );
    let model = setup.model()?.with_context(|| {
        format!(
            "{}: there is no model in {}/solution/",
            problem.place, problem.name
        )
    })?;
    let run = execute(&setup.runner, model, &case, problem.limits)?;
    if let Some(failure) = Failure::of(&run, &case, model.language) {
        check_machine(&failure, &run, model)?;
        bail!(
            "{shown}: {}\n{}",
            sentences::run_failure(&failure, &run),
            both_ends(&run.stderr, 12)
        );
    }
    let is_call = case.call().is_some();
    ensure!(
        !is_call || run.end == End::Exited(0),
        "{shown}: it {}, and did not return",
        run.end
    );
    let Output { stdout, files, .. } = checker.output_of(&case, &run);
    if let Some(file) = case
        .expected_files
        .iter()
        .find(|wanted| files.iter().all(|file| file.name != wanted.name))
    {
        bail!("{shown}: it did not write {}", file.name);
    }
    // What one run prints is a pattern for itself alone.
    let as_pattern = || regex::escape(&as_text(&stdout)).into_bytes();
    case.expected = if checker.traits().expects_pattern {
        as_pattern()
    } else {
        stdout.clone()
    }
    .into();
    case.expected_files = Vec::from_iter(files.into_iter().map(|it| checker.to_store(it)));
    if !case.any_output && case.is_plain() {
        checker
            .validate(&case)
            .map_err(|why| anyhow!("{shown}: {why}"))?;
    }
    Ok(case)
}
