//! How a wrong output differs from the right one, and which statement printed the difference.

use anyhow::Result;

use super::printer::{Printers, Traced};
use super::seen::{on_case, seen_on};
use super::shape::{Aspect, Shape, shapes};
use crate::builtin::checker_of;
use crate::compare::{Comparison, Output, Setting, results_of};
use crate::judge::{GradedProgram, WrongOutput};
use crate::model::{Case, Finding, Verdict};
use crate::text::as_text;

pub struct Observed {
    pub placed: Vec<Finding>,
    /// A difference that no statement can be blamed for.
    pub unplaced: Option<Finding>,
    /// Whether every run ends well with the right answer, and only how that is written differs.
    pub is_only_form: bool,
}

/// One wrong output, with the ways in which it differs that the checker minds.
struct Differences<'a> {
    case: &'a Case,
    output: &'a WrongOutput,
    expected: String,
    actual: String,
    shapes: Vec<Shape>,
}

pub fn findings(graded: &GradedProgram) -> Result<Observed> {
    let all = graded.wrong_outputs().map(|it| differences(graded, it));
    let all = all.collect::<Result<Vec<_>>>()?;
    let right_outputs = Vec::from_iter(graded.cases.iter().map(|it| as_text(&it.case.expected)));
    let is_form = |wrong: &Differences, shape: &Shape| match shape.aspect {
        Aspect::Answer => false,
        Aspect::Words => !is_another_answer(&wrong.actual, shape, &right_outputs),
        Aspect::Spacing | Aspect::Notation => true,
    };
    let has_form = |wrong: &Differences| wrong.shapes.iter().any(|it| is_form(wrong, it));
    let printers = all.iter().any(has_form).then(|| Printers::watch(graded));
    let printers = printers.transpose()?.flatten();

    let mut traces = Vec::new();
    for wrong in all.iter().filter(|it| has_form(it)) {
        let traced = printers
            .as_ref()
            .map(|it| it.trace(graded, wrong.case, wrong.output));
        traces.extend(traced.transpose()?.flatten().map(|it| (wrong, it)));
    }
    let mut placed = Vec::new();
    for (wrong, traced) in &traces {
        let of_form = wrong.shapes.iter().filter(|it| is_form(wrong, it));
        for shape in of_form.flat_map(|it| traced.by_statement(it, &wrong.actual)) {
            let Some((site, at)) = traced.blame(&shape, &wrong.expected) else {
                continue;
            };
            let agrees = |(other, traced): &(&Differences, Traced)| {
                other
                    .like(&shape)
                    .is_none_or(|same| traced.is_always_wrong(site, same))
            };
            if traces.iter().all(agrees) {
                let text = shape.sentence("This line");
                placed.push(seen_on(wrong.case, shape.id, text, Some(at)));
            }
        }
    }
    let unplaced = common_shape(&all, &placed);
    let mut verdicts = graded.failed().map(|it| it.check.verdict);
    let ends_well =
        verdicts.all(|it| it == Verdict::WrongOutput) && graded.memory_error().is_none();
    let is_only_form = ends_well
        && !all.is_empty()
        && all.iter().all(|wrong| {
            let is_explained = |shape: &Shape| is_form(wrong, shape);
            !wrong.shapes.is_empty()
                && wrong.shapes.iter().all(is_explained)
                && has_same_numbers(wrong)
        });
    Ok(Observed {
        placed,
        unplaced,
        is_only_form,
    })
}

/// What holds in only some of the wrong outputs is mostly chance. A wrong answer matters more than
/// how it is written.
fn common_shape(all: &[Differences], placed: &[Finding]) -> Option<Finding> {
    let first = all.first()?;
    let is_worth_telling = |shape: &&Shape| {
        let is_new = placed.iter().all(|it| it.id != shape.id);
        is_new && shape.id != "wrong-words" && all.iter().all(|it| it.like(shape).is_some())
    };
    let shapes = first.shapes.iter().filter(is_worth_telling);
    let shape = shapes.min_by_key(|it| it.aspect != Aspect::Answer)?;
    let case = first.case;
    let text = shape.sentence(&format!("{}, the program", on_case(case)));
    Some(seen_on(case, shape.id, text, None))
}

impl Differences<'_> {
    fn like(&self, shape: &Shape) -> Option<&Shape> {
        self.shapes.iter().find(|it| it.id == shape.id)
    }
}

fn differences<'a>(
    graded: &GradedProgram,
    (case, output): (&'a Case, &'a WrongOutput),
) -> Result<Differences<'a>> {
    let ([expected, actual], mut kept) = (compared(case, output), Vec::new());
    for shape in shapes(&expected, &actual) {
        if minds(graded, case, &shape, [&expected, &actual])? {
            kept.push(shape);
        }
    }
    Ok(Differences {
        case,
        output,
        expected,
        actual,
        shapes: kept,
    })
}

/// The expected output and the program's, as the checker gets them.
pub fn compared(case: &Case, output: &WrongOutput) -> [String; 2] {
    let expected = match output.judged != output.printed || case.free_prompts {
        true => results_of(case),
        false => course_textio::decode(&case.expected),
    };
    [expected, as_text(&output.judged)]
}

/// Whether the checker compares plain text, and fails an output that differs only in this way.
pub fn minds(
    graded: &GradedProgram,
    case: &Case,
    shape: &Shape,
    [expected, actual]: [&str; 2],
) -> Result<bool> {
    let traits = checker_of(&case.checker).traits();
    if !traits.reads_dialogue || traits.runs_program || traits.expects_own_work || case.any_output {
        return Ok(false);
    }
    let setting = Setting {
        source: Some(graded.program()),
        ..Setting::default()
    };
    let bare = Case {
        expected: expected.as_bytes().into(),
        ..case.clone()
    };
    let output = Output {
        stdout: shape.applied(expected, actual).into_bytes(),
        ..Output::default()
    };
    let review = graded
        .setup()
        .checker(case)
        .compare(&bare, &output, setting)?;
    Ok(matches!(review.comparison, Comparison::Different(_)))
}

/// Whether the words that it printed are right on some input, as `no` is where `yes` was expected.
/// Then the choice is wrong, and not the statement.
fn is_another_answer(actual: &str, shape: &Shape, right_outputs: &[String]) -> bool {
    let words = actual[shape.edits[0].actual.clone()].trim();
    let is_in = |output: &String| {
        output.match_indices(words).any(|(at, _)| {
            let (before, after) = (&output[..at], &output[at + words.len()..]);
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        })
    };
    words.contains(char::is_alphanumeric) && right_outputs.iter().any(is_in)
}

/// A wrong number that stands in no simple relation to the right one has no shape.
fn has_same_numbers(wrong: &Differences) -> bool {
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let is_notation = |shape: &Shape| shape.aspect == Aspect::Notation;
    wrong.shapes.iter().any(is_notation) || digits(&wrong.expected) == digits(&wrong.actual)
}
