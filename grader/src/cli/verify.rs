//! `grader verify`: tests an assignment's tests, on its model, starter, known mistakes and sample submissions.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::check::in_parallel;
use crate::assignment::{Assignment, Mistake, Outcome, Problem, Sample, Way};
use crate::authoring;
use crate::intake::listed;
use crate::judge::{DEFAULT_SEED, Judge, Options};
use crate::language::Language;
use crate::program::Program;
use crate::result::{Check, Kind, ProblemResult, Verdict, round_score};
use crate::visible::{count, harmless};

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the assignment is sound, 1 if a test of its tests failed, 2 if it cannot be used at all."
)]
pub struct Args {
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

/// The share of a problem's points that its unchanged starter may earn.
const STARTER_SHARE: f64 = 0.25;

enum Trial<'a> {
    Model(&'a Program),
    Starter(Program),
    Mistake(&'a Mistake, &'a Way),
    Sample(&'a Sample),
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let assignment = Assignment::open(&args.assignment)?;
    let only = args.problem.as_deref().map(|name| assignment.problem(name)).transpose()?;
    let judge = Judge::new(&assignment, Options { seed: args.seed, sanitize: true, allow_unconfined: true })?;
    let mut faults = 0;
    for problem in assignment.problems.iter().filter(|problem| only.is_none_or(|only| only.name == problem.name)) {
        let mut text = format!("{}\n", problem.name);
        for finding in verify(&assignment, &judge, problem)? {
            faults += usize::from(finding.is_err());
            text += &finding.map_or_else(|fault| format!("  FAIL  {fault}\n"), |shown| format!("  ok    {shown}\n"));
        }
        super::print(&harmless(&text))?;
    }
    let verdict = if faults == 0 { "is sound".to_owned() } else { format!("has {}", count(faults, "fault")) };
    super::print(&format!("\n{} {verdict}.\n", harmless(&assignment.name)))?;
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn verify(assignment: &Assignment, judge: &Judge, problem: &Problem) -> Result<Vec<Finding>> {
    if problem.manual {
        return Ok(vec![Ok("marked by hand".to_owned())]);
    }
    judge.prepare(problem)?;
    let mut trials = Vec::from_iter(problem.model.as_ref().map(Trial::Model));
    trials.extend(problem.languages.iter().filter_map(|language| problem.starter_in(language)).map(Trial::Starter));
    trials.extend(problem.mistakes.iter().flat_map(|it| it.ways.iter().map(move |way| Trial::Mistake(it, way))));
    trials.extend(problem.samples.iter().map(Trial::Sample));

    // An assignment may accept a language that its author's machine lacks.
    let untried = |name: &str, language: &Language| {
        judge.find_tool(language).err().map(|why| Ok(format!("{name}: not tried. {why:#}")))
    };
    let attempt = |trial| {
        Ok(match trial {
            Trial::Model(model) => of_model(problem, &judge.grade(problem, model)?),
            Trial::Mistake(mistake, way) => {
                of_mistake(problem, mistake, way, &judge.grade_without_sanitizer(problem, &way.program)?)
            }
            Trial::Starter(starter) => {
                let name = format!("the {} starter", starter.language.title);
                match untried(&name, starter.language) {
                    Some(finding) => finding,
                    None => of_starter(problem, &name, &judge.grade_without_sanitizer(problem, &starter)?),
                }
            }
            Trial::Sample(sample) => {
                let name = format!("{}/submissions/{}/{}", problem.name, sample.outcome.folder(), sample.name);
                match authoring::answer(assignment, problem, &sample.files) {
                    Err(why) => Err(format!("{name}: {why}")),
                    Ok(program) => match untried(&name, program.language) {
                        Some(finding) => finding,
                        None => of_sample(&name, sample.outcome, &judge.grade(problem, &program)?),
                    },
                }
            }
        })
    };
    let mut findings = in_parallel(trials, attempt)?;
    if problem.model.is_none() {
        findings.insert(0, Ok(format!("{}, and no model to try them on", count(problem.cases.len(), "case"))));
    }
    Ok(findings)
}

fn of_starter(problem: &Problem, name: &str, result: &ProblemResult) -> Finding {
    let ProblemResult { score, max_score, .. } = result;
    if let Some(check) = result.failures().find(|check| check.kind == Kind::Build) {
        let at = check.location.as_ref().map_or(String::new(), |at| format!("/{}:{}", at.file, at.line));
        return Err(format!("{}/starter{at}: {name} must build. {}", problem.name, check.message));
    }
    // What a rule takes off, a student gets back for a comment.
    let earned: f64 = result.checks.iter().filter(|check| check.kind == Kind::Case).map(|check| check.score).sum();
    if earned > STARTER_SHARE * max_score {
        let passed = result.checks.iter().filter(|check| check.score > 0.0).map(|check| &check.name);
        return Err(format!(
            "{}/starter: {name} earns {} of {max_score} as it is, on {}. Add cases, or give those less weight",
            problem.name,
            round_score(earned),
            listed(passed)
        ));
    }
    Ok(format!("{name} builds, and scores {score}"))
}

/// As on Kattis, a wrong submission needs its folder's verdict on one case. The others may go any way.
fn of_sample(name: &str, outcome: Outcome, result: &ProblemResult) -> Finding {
    let shows = |check: &&Check| match outcome {
        Outcome::Accepted => false,
        Outcome::WrongAnswer => matches!(check.verdict, Verdict::WrongOutput | Verdict::TooMuchOutput),
        Outcome::TimeLimitExceeded => check.verdict == Verdict::TimedOut,
        Outcome::RunTimeError => matches!(check.verdict, Verdict::Crashed | Verdict::TooMuchOutput),
        Outcome::Rejected => true,
    };
    let told = |check: &Check| format!("{} on {}", check.verdict.words(), check.name);
    match (result.failures().find(shows), result.failures().next()) {
        (Some(check), _) => Ok(format!("{name}: {}; scores {}", told(check), result.score)),
        (None, Some(check)) => Err(format!("{name}: {}. {}", told(check), check.message)),
        (None, None) if outcome == Outcome::Accepted => Ok(format!("{name}: full marks")),
        (None, None) => Err(format!("{name}: passes every case. Add a case that catches it")),
    }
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
