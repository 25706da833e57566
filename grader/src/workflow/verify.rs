//! Tests an assignment's tests, on its model, starter, known mistakes and sample submissions.

use std::path::PathBuf;

use anyhow::Result;

use super::empty_answers::{EmptyAnswer, STARTER_SHARE, excess};
use super::event::{Event, Listener};
use super::parallel::in_parallel;
use crate::compare::what_was_taken;
use crate::judge::{Judge, Options, ProblemJudge, WRONG_STATUS, requirements, sentences};
use crate::language::{Language, Program};
use crate::model::{
    Assignment, Case, Check, Expectation, Kind, Mistake, Problem, ProblemResult, Sample, Variant,
    Verdict,
};
use crate::suggest::{Depth, Gaps, Pool};
use crate::text::{count, listed, shown_score};
use crate::{authoring, load};

/// What came of one thing that was tried.
enum Conclusion {
    Sound(String),
    Fault(String),
    /// Worth knowing, and no fault.
    Remark(String),
    /// So many changes to the model pass every case, and whether that is sure.
    Missed(usize, bool, String),
    /// Some of the model's lines run in no case.
    Unrun(String),
    /// Why no change to the model was tried.
    Untested(String),
}

use Conclusion::{Fault, Sound};

enum Trial<'a> {
    Model(&'a Program),
    Starter(Program),
    Empty(EmptyAnswer),
    Mistake(&'a Mistake, &'a Variant),
    Sample(&'a Sample),
}

pub struct VerifyRequest {
    pub assignment: PathBuf,
    pub problem: Option<String>,
    pub seed: u64,
    /// Whether a change to the model that the cases miss counts as a fault does.
    pub is_strict: bool,
}

/// Returns whether the assignment has no fault.
pub fn verify_assignment(request: &VerifyRequest, listener: Listener) -> Result<bool> {
    let (assignment, only) = (load::open(&request.assignment)?, request.problem.as_deref());
    let only = only.map(|name| assignment.problem(name)).transpose()?;
    let judge = Judge::new(
        &assignment,
        Options {
            seed: request.seed,
            sanitize: true,
            allow_unconfined: true,
        },
    )?;
    let (mut faults, mut missed, mut is_sure, mut has_unrun) = (0, 0, true, false);
    let mut untested = Vec::new();
    for problem in assignment
        .problems
        .iter()
        .filter(|problem| only.is_none_or(|only| only.name == problem.name))
    {
        let mut text = format!("{}\n", problem.name);
        for finding in verify(&assignment, &judge, problem)? {
            faults += usize::from(matches!(finding, Fault(_)));
            text += &match finding {
                Sound(shown) => format!("  ok    {shown}\n"),
                Conclusion::Remark(remark) => format!("  note  {remark}\n"),
                Conclusion::Missed(changes, is_known, report) => {
                    is_sure &= is_known;
                    missed += changes;
                    format!("  MISS  {report}\n")
                }
                Conclusion::Unrun(lines) => {
                    has_unrun = true;
                    format!("  MISS  {lines}\n")
                }
                Conclusion::Untested(why) => {
                    untested.push(format!("`{}`", problem.name));
                    format!("  note  no change to the model was tried, since {why}\n")
                }
                Fault(fault) => format!("  FAIL  {fault}\n"),
            };
        }
        listener(Event::Progress(text.trim_end()))?;
    }
    let misses = format!(
        "its cases {}miss {}",
        if is_sure { "" } else { "may " },
        count(missed, "change")
    );
    let verdict = match (faults, missed) {
        (0, 0) if has_unrun => {
            "has no fault, but its cases leave some of the model's lines unrun".to_owned()
        }
        (0, 0) if !untested.is_empty() => format!(
            "has no fault, but nothing shows that the cases of {} are enough",
            listed(untested)
        ),
        (0, 0) => "is sound".to_owned(),
        (0, _) => format!("has no fault, but {misses}"),
        (_, 0) => format!("has {}", count(faults, "fault")),
        _ => format!("has {}, and {misses}", count(faults, "fault")),
    };
    let mut text = format!("\n{} {verdict}.", assignment.name);
    if missed > 0 || has_unrun {
        let folder = request.assignment.to_string_lossy();
        text += &format!(
            " To add cases, run `grader suggest {}`.",
            shlex::try_quote(&folder)?
        );
    }
    listener(Event::Progress(&text))?;
    Ok(faults == 0 && (missed == 0 || !request.is_strict))
}

/// Makes the usual slips in the model, to see whether the cases notice.
fn of_changes<'a>(grader: &'a ProblemJudge<'a>) -> Result<Vec<Conclusion>> {
    let mut pool = match Pool::explore(grader, Depth::AllSlips)? {
        Ok(pool) => pool,
        Err(why) => return Ok(vec![Conclusion::Untested(why.to_owned())]),
    };
    let gaps = Gaps::find(&mut pool)?;
    let report = gaps.report(&pool).join("\n          ");
    let caught = match gaps.missed_count() {
        0 if gaps.caught == 0 => {
            Conclusion::Untested("it has no place for the usual slips".to_owned())
        }
        0 => Sound(report),
        missed => Conclusion::Missed(missed, gaps.untried == 0, report),
    };
    Ok([caught]
        .into_iter()
        .chain(gaps.unrun_lines(&pool).map(Conclusion::Unrun))
        .collect())
}

fn verify<'a>(
    assignment: &Assignment,
    judge: &'a Judge<'a>,
    problem: &Problem,
) -> Result<Vec<Conclusion>> {
    if problem.manual {
        return Ok(vec![Sound("marked by hand".to_owned())]);
    }
    let grader = judge.of(problem);
    // Such a model fails its cases too, but recording them anew would not help.
    let cases = grader.prepare();
    if let Ok(Some(case)) =
        grader.unrepeatable(cases.as_ref().map_or(&problem.cases, |cases| cases))
    {
        return Ok(vec![Fault(sentences::unrepeatable(problem, case))]);
    }
    let cases = cases?;
    let mut trials = Vec::from_iter(problem.model.as_ref().map(Trial::Model));
    trials.extend(
        problem
            .languages
            .iter()
            .filter_map(|language| problem.starter_in(language))
            .map(Trial::Starter),
    );
    trials.extend(EmptyAnswer::all(problem).into_iter().map(Trial::Empty));
    trials.extend(problem.mistakes.iter().flat_map(|it| {
        it.variants
            .iter()
            .map(move |variant| Trial::Mistake(it, variant))
    }));
    trials.extend(problem.samples.iter().map(Trial::Sample));

    // An assignment may accept a language that its author's machine lacks.
    let untried = |name: &str, language: &Language| {
        judge
            .find_tool(language)
            .err()
            .map(|why| Sound(format!("{name}: not tried. {why:#}")))
    };
    let decided = |program: &Program, sanitize| {
        let mut result = grader.grade_with(program, sanitize)?.result;
        result.decide_wordings(&problem.wordings);
        result.locate_in_cells();
        anyhow::Ok(result)
    };
    let attempt = |trial| {
        Ok(match trial {
            Trial::Model(model) => of_model(problem, &grader.grade(model)?.result),
            Trial::Mistake(mistake, variant) => of_mistake(
                problem,
                mistake,
                variant,
                &decided(&variant.program, false)?,
            ),
            Trial::Starter(starter) => {
                let name = format!("the {} starter", starter.language.title);
                match untried(&name, starter.language) {
                    Some(finding) => finding,
                    None => of_starter(problem, &name, &decided(&starter, false)?),
                }
            }
            Trial::Empty(answer) => match untried(answer.name, answer.program.language) {
                Some(finding) => finding,
                None => answer
                    .conclusion(problem, decided(&answer.program, false))
                    .map_or_else(Fault, Sound),
            },
            Trial::Sample(sample) => {
                let name = format!(
                    "{}/submissions/{}/{}",
                    problem.name,
                    sample.expectation.folder(),
                    sample.name
                );
                match authoring::answer(assignment, problem, &sample.files) {
                    Err(why) => Fault(format!("{name}: {why}")),
                    Ok(program) => match untried(&name, program.language) {
                        Some(finding) => finding,
                        None => of_sample(
                            &name,
                            sample.expectation,
                            &decided(&program, grader.setup().options.sanitize)?,
                        ),
                    },
                }
            }
        })
    };
    let changes = || of_changes(grader);
    let (changes, findings) = rayon::join(changes, || in_parallel(trials, attempt));
    let mut findings = findings?;
    findings.extend(changes?);
    let mistakes = grader.mistakes_to_catch()?;
    if !mistakes.is_empty() {
        let (number, kinds) = (
            count(mistakes.len(), "wrong program"),
            mistakes.join("\n          "),
        );
        findings.push(Sound(format!(
            "students' tests are to catch {number}, with:\n          {kinds}"
        )));
    }
    if problem.model.is_none() {
        findings.insert(
            0,
            Sound(format!(
                "{}, and no model to try them on",
                count(problem.cases.len(), "case")
            )),
        );
    }

    // Without one that is vital, the cases could not have been prepared.
    let needed = requirements(&grader.setup().runner, problem)?;
    if !needed.is_empty() && needed.iter().all(|it| it.remedy.is_none()) {
        findings.push(Sound("the packages that it needs are installed".to_owned()));
    }
    findings.extend(needed.into_iter().filter_map(|it| {
        Some(Conclusion::Remark(format!(
            "{} is not installed. {}",
            it.name, it.remedy?
        )))
    }));
    findings.extend(problem.idle_keys.iter().cloned().map(Conclusion::Remark));
    let vocabulary = &grader.setup().values().0;
    findings.extend(
        what_was_taken(cases, vocabulary)
            .into_iter()
            .map(Conclusion::Remark),
    );
    if cases.iter().any(Case::judges_values) && !vocabulary.is_informed {
        let remark = "every case has the same output, so `values` cannot tell which words matter. \
            Add a case for each kind of answer";
        findings.push(Conclusion::Remark(remark.to_owned()));
    }
    Ok(findings)
}

fn of_starter(problem: &Problem, name: &str, result: &ProblemResult) -> Conclusion {
    let score = shown_score(result.score);
    if let Some(check) = result.failures().find(|check| check.kind == Kind::Build) {
        let at = check
            .location
            .as_ref()
            .map_or(String::new(), |at| format!("/{}:{}", at.file, at.line));
        return Fault(format!(
            "{}/starter{at}: {name} must build. {}",
            problem.name, check.message
        ));
    }
    if let Some(excess) = excess(result, STARTER_SHARE) {
        return Fault(format!("{}/starter: {name} {excess}", problem.name));
    }
    Sound(format!("{name} builds, and scores {score}"))
}

/// As on Kattis, a wrong submission needs its folder's verdict on one case. The others may go any
/// variant.
fn of_sample(name: &str, expectation: Expectation, result: &ProblemResult) -> Conclusion {
    let shows = |check: &&Check| match expectation {
        Expectation::Accepted => false,
        Expectation::WrongAnswer => {
            matches!(
                check.verdict,
                Verdict::WrongOutput | Verdict::TooMuchOutput | Verdict::NotCaught
            )
        }
        Expectation::TimeLimitExceeded => check.verdict == Verdict::TimedOut,
        Expectation::RunTimeError => {
            matches!(check.verdict, Verdict::Crashed | Verdict::TooMuchOutput)
                || check.cause.as_deref() == Some(WRONG_STATUS)
        }
        Expectation::Rejected => true,
    };
    let told = |check: &Check| format!("{} on {}", check.verdict.words(), check.name);
    match (result.failures().find(shows), result.failures().next()) {
        (Some(check), _) => Sound(format!(
            "{name}: {}; scores {}",
            told(check),
            shown_score(result.score)
        )),
        (None, Some(check)) => Fault(format!("{name}: {}. {}", told(check), check.message)),
        (None, None) if expectation == Expectation::Accepted => {
            Sound(format!("{name}: full marks"))
        }
        (None, None) => Fault(format!(
            "{name}: passes every case. Add a case that catches it"
        )),
    }
}

fn of_model(problem: &Problem, result: &ProblemResult) -> Conclusion {
    if let Some(check) = result.failures().next() {
        let at = check
            .location
            .as_ref()
            .map_or(problem.place.to_string(), |at| {
                format!("{}/solution/{}:{}", problem.name, at.file, at.line)
            });
        return Fault(format!(
            "{at}: the model gets {} of {}. {}",
            shown_score(result.score),
            result.max_score,
            check.message
        ));
    }
    let cases = result
        .checks
        .iter()
        .filter(|check| check.kind == Kind::Case)
        .count();
    let doubts: String = result
        .flags
        .iter()
        .map(|flag| format!(". {flag}"))
        .collect();
    let rest = if problem.student_tests.is_empty() || result.has_full_marks() {
        ""
    } else {
        ", and the rest is for students' tests"
    };
    Sound(format!(
        "the model gets {} of {} on {}{rest}{doubts}",
        shown_score(result.score),
        result.max_score,
        count(cases, "case")
    ))
}

fn of_mistake(
    problem: &Problem,
    mistake: &Mistake,
    variant: &Variant,
    result: &ProblemResult,
) -> Conclusion {
    let name = format!("{} ({})", mistake.id, variant.name);
    let fault = |what: String| Fault(format!("{}: {name} {what}", variant.place));
    if let Some(check) = result.failures().find(|check| check.kind == Kind::Build) {
        return fault(format!("is not a program. {}", check.message));
    }
    let caught: Vec<&str> = result
        .failures()
        .filter(|check| check.kind == Kind::Case)
        .map(|check| check.name.as_str())
        .collect();
    let known = |id: &&str| problem.mistakes.iter().any(|mistake| mistake.id == *id);
    match (
        &caught[..],
        result.hints.iter().map(|hint| hint.id.as_str()).find(known),
    ) {
        ([], _) => fault("passes every case. Add a case that catches it".to_owned()),
        _ if result.score >= Some(result.max_score) => {
            fault("keeps full marks. Give weight to a case that catches it".to_owned())
        }
        (_, None) => fault(
            "does not get its hint: it crashes or prints nothing, or another mistake gives the \
             same output"
                .to_owned(),
        ),
        (_, Some(other)) if other != mistake.id => fault(format!("gets the hint of {other}")),
        ([first, others @ ..], _) => {
            let more = if others.is_empty() {
                " alone".to_owned()
            } else {
                format!(" and {} more", others.len())
            };
            Sound(format!(
                "{name}: caught by {first}{more}; scores {}",
                shown_score(result.score)
            ))
        }
    }
}
