//! `grader verify`: tests an assignment's tests, on its model and its known mistakes.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::check::in_parallel;
use crate::assignment::{Assignment, Mistake, Problem, Way};
use crate::judge::{DEFAULT_SEED, Judge, Options};
use crate::result::{Kind, ProblemResult};
use crate::visible::{count, harmless};

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the assignment is sound, 1 if a test of its tests failed, 2 if it cannot be used at all."
)]
pub struct Arguments {
    /// A built-in assignment's name, or a folder
    assignment: PathBuf,
    /// Verify only this problem
    #[arg(long, value_name = "P")]
    problem: Option<String>,
    /// Make the fresh cases from this seed
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

/// One thing that was tried: what it showed, or what is wrong.
type Finding = Result<String, String>;

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let assignment = Assignment::open(&arguments.assignment)?;
    let only = arguments.problem.as_deref().map(|name| assignment.problem(name)).transpose()?;
    let judge = Judge::new(&assignment, Options { seed: arguments.seed, sanitize: true, allow_unconfined: true })?;
    let mut faults = 0;
    for problem in assignment.problems.iter().filter(|problem| only.is_none_or(|only| only.name == problem.name)) {
        let mut text = format!("{}\n", problem.name);
        for finding in verify(&judge, problem)? {
            faults += usize::from(finding.is_err());
            text += &finding.map_or_else(|fault| format!("  FAIL  {fault}\n"), |shown| format!("  ok    {shown}\n"));
        }
        super::print(&harmless(&text))?;
    }
    let verdict = if faults == 0 { "is sound".to_owned() } else { format!("has {}", count(faults, "fault")) };
    super::print(&format!("\n{} {verdict}.\n", harmless(&assignment.name)))?;
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn verify(judge: &Judge, problem: &Problem) -> Result<Vec<Finding>> {
    if problem.manual {
        return Ok(vec![Ok("marked by hand".to_owned())]);
    }
    judge.prepare(problem)?;
    let Some(model) = &problem.model else {
        return Ok(vec![Ok(format!("{}, not tried, since there is no model", count(problem.cases.len(), "case")))]);
    };
    let mut findings = vec![of_model(problem, &judge.grade(problem, model)?)];
    let ways = problem.mistakes.iter().flat_map(|mistake| mistake.ways.iter().map(move |way| (mistake, way)));
    let grade = |(mistake, way): (&Mistake, &Way)| {
        Ok(of_mistake(problem, mistake, way, &judge.grade_without_sanitizer(problem, &way.program)?))
    };
    findings.extend(in_parallel(ways.collect(), grade)?);
    Ok(findings)
}

fn of_model(problem: &Problem, result: &ProblemResult) -> Finding {
    if let Some(check) = result.failures().next() {
        let at = check
            .location
            .as_ref()
            .map_or(problem.place.to_string(), |at| format!("{}/solution/{}:{}", problem.name, at.file, at.line));
        return Err(format!("{at}: the model gets {} of {}. {}", result.score, result.max_score, check.message));
    }
    let cases = result.checks.iter().filter(|check| check.kind == Kind::Case).count();
    let doubts: String = result.flags.iter().map(|flag| format!(". {flag}")).collect();
    Ok(format!("the model gets {} of {} on {}{doubts}", result.score, result.max_score, count(cases, "case")))
}

fn of_mistake(problem: &Problem, mistake: &Mistake, way: &Way, result: &ProblemResult) -> Finding {
    let name = format!("{} ({})", mistake.id, way.name);
    let fault = |what: String| Err(format!("{}: {name} {what}", way.place));
    if let Some(check) = result.failures().find(|check| check.kind == Kind::Build) {
        return fault(format!("is not a program. {}", check.message));
    }
    let caught: Vec<&str> =
        result.failures().filter(|check| check.kind == Kind::Case).map(|check| check.name.as_str()).collect();
    let known = |id: &&str| problem.mistakes.iter().any(|mistake| mistake.id == *id);
    match (&caught[..], result.hints.iter().map(|hint| hint.id.as_str()).find(known)) {
        ([], _) => fault("passes every case. Add a case that catches it".to_owned()),
        _ if result.score >= result.max_score => {
            fault("keeps full marks. Give weight to a case that catches it".to_owned())
        }
        (_, None) => fault(
            "does not get its hint: it crashes or prints nothing, or another mistake gives the same output".to_owned(),
        ),
        (_, Some(other)) if other != mistake.id => fault(format!("gets the hint of {other}")),
        ([first, others @ ..], _) => {
            let more = if others.is_empty() { " alone".to_owned() } else { format!(" and {} more", others.len()) };
            Ok(format!("{name}: caught by {first}{more}; scores {}", result.score))
        }
    }
}
