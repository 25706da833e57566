//! The mistakes that a patch mends, each with an example that shows that very mistake.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::counterexample::Counterexample;
use super::patch::{Patch, Step};
use super::slip::slip_of;
use crate::diagnose::example::{Example, wrong_line};
use crate::diagnose::values::{Divergence, SideBySide};
use crate::edits::change::line_number;
use crate::edits::code::Code;
use crate::judge::GradedProgram;
use crate::language::{Edit, Node, Slip, Tree};
use crate::model::Case;
use crate::mutation::score::{Score, wanted};
use crate::run::TrialEnd;
use crate::text::{as_text, printable, shortened};

/// On how many inputs the values are compared.
const MOST_COMPARED: usize = 3;

pub struct Mistake<'p> {
    pub step: Step,
    pub edit: &'p Edit,
    /// The other lines that the same change touches.
    pub other_lines: Vec<usize>,
    /// The first and the last line that its change makes different.
    pub changed: [usize; 2],
    /// Whether the cases pass without this change.
    pub is_beyond_cases: bool,
    pub example: Option<Example>,
    /// An input that still fails with every other change made, and how it fails.
    witness: Option<&'p (Case, Score)>,
    lines: RangeInclusive<usize>,
    /// Whether the patch mends nothing else.
    is_alone: bool,
    /// Whether it is in a statement that reads input.
    reads: bool,
}

/// One for each place that the patch changes. Those that fail a case come first, then the likeliest.
pub fn mistakes<'p>(graded: &GradedProgram, code: &Code, patch: &'p Patch) -> Vec<Mistake<'p>> {
    let (text, mut all) = (code.text(), Vec::<Mistake>::new());
    for (step, piece) in patch.steps() {
        let edit = &piece.edit;
        if step.is_secret && patch.piece_count() > 1 && brings_tool(code, edit) {
            continue;
        }
        let mut step = step.clone();
        // What several changes have made of one place is no longer what any of them meant.
        if piece.is_merged() || step.is_secret && step.slip.is_vague() {
            (step.slip, step.about) = slip_of(code, edit);
            if !edit.range.is_empty() {
                step.line = line_number(text, step.about.start);
            }
        }
        // New code that makes up for a statement is told at that statement.
        if step.slip == Slip::MissingElse
            || step.slip == Slip::WrongFirstValue && edit.range.is_empty()
        {
            step.line = line_number(text, step.about.start);
        }
        let is_called_by_cases = graded.failed().any(|it| !it.case.is_plain());
        if step.slip == Slip::PrintedNotReturned
            && !is_called_by_cases
            && !is_result_used(code, edit)
        {
            step.slip = Slip::ExtraOutput;
        }
        let lines = line_number(text, edit.range.start).min(step.line)
            ..=line_number(text, edit.range.end).max(step.line);
        all.push(Mistake {
            other_lines: patch.lines_of(text, &step),
            changed: changed_lines(text, edit),
            is_beyond_cases: piece.is_beyond_cases,
            witness: piece.witness.as_ref(),
            example: None,
            is_alone: false,
            reads: code
                .statement_around(code.node_around(&edit.range))
                .is_some_and(|it| code.is_simple(it) && code.reads(it)),
            step,
            edit,
            lines,
        });
    }
    // Mistakes of one kind are told from the top down.
    let ranks = Vec::from_iter(all.iter().map(|it| (it.step.slip, it.step.rank)));
    let best_rank = |it: &Mistake| {
        ranks
            .iter()
            .filter(|other| other.0 == it.step.slip)
            .map(|it| it.1)
            .fold(f32::MAX, f32::min)
    };
    all.sort_by(|a, b| {
        best_rank(a)
            .total_cmp(&best_rank(b))
            .then(a.step.line.cmp(&b.step.line))
    });
    all.sort_by_key(|it| it.is_beyond_cases);
    let mut kept: Vec<Mistake> = Vec::new();
    for mistake in all {
        if kept
            .iter()
            .all(|it| it.edit != mistake.edit && it.step.line != mistake.step.line)
        {
            kept.push(mistake);
        }
    }
    // A statement that moves is one mistake, told where it stood.
    let removed = kept.iter().filter(|it| it.edit.text.trim().is_empty());
    let removed = Vec::from_iter(removed.map(|it| text[it.edit.range.clone()].trim()));
    kept.retain(|it| {
        !(it.edit.range.is_empty()
            && it.step.slip == Slip::MissingStatement
            && removed.contains(&it.edit.text.trim()))
    });
    if let [only] = &mut kept[..] {
        only.is_alone = true;
    }
    kept
}

/// The first and the last, without those that the edit writes again as they were.
fn changed_lines(text: &str, edit: &Edit) -> [usize; 2] {
    let [old, new] = [&text[edit.range.clone()], edit.text.as_str()].map(str::lines);
    let is_same = |(a, b): &(&str, &str)| a == b;
    let before = old.clone().zip(new.clone()).take_while(is_same).count();
    let after = old.rev().zip(new.rev()).take_while(is_same).count();
    let last = line_number(text, edit.range.end).saturating_sub(after);
    [line_number(text, edit.range.start) + before, last]
}

/// Whether it only adds a function or an import, which the rest of a patch can then use.
fn brings_tool(code: &Code, edit: &Edit) -> bool {
    let tree = Tree::parse(code.tree.grammar, [edit.text.trim()]);
    let is_tool = |it: Node| code.is_function(it) || tree.grammar.imports.has(it.kind());
    edit.range.is_empty() && tree.node(0).parts().next().is_some_and(is_tool)
}

/// Whether the program does anything with what the function around an edit returns.
fn is_result_used(code: &Code, edit: &Edit) -> bool {
    let name = code
        .function_around(code.node_around(&edit.range))
        .function_name();
    let is_call = |it: &Node| {
        name.is_some_and(|name| {
            it.index != name.index && it.is_called() && it.text() == name.text()
        })
    };
    let calls = code.tree.nodes().filter(is_call);
    let mut calls = calls.filter_map(|it| it.ancestors().find(|it| it.kind().contains("call")));
    calls.any(|it| it.parent_kind() != "expression_statement")
}

impl Mistake<'_> {
    pub fn is_cause_of(&self, divergence: &Divergence) -> bool {
        let mut lines = self.lines.clone().chain(self.other_lines.iter().copied());
        !self.step.slip.is_about_text() && lines.any(|it| divergence.suspects.contains(&it))
    }

    pub fn show(&mut self, case: &Case, divergence: Divergence) {
        let mut example = Example::new(case, &divergence.clause);
        example.line = Some(divergence.line);
        example.evidence.extend(divergence.table);
        self.example = Some(example);
    }
}

/// Gives each mistake of a fix its example. The one that goes wrong first moves to the front.
pub fn add_examples(
    graded: &GradedProgram,
    mistakes: &mut Vec<Mistake>,
    counterexample: Option<&Counterexample>,
    values: Option<&SideBySide>,
) -> Result<()> {
    let is_alone = matches!(&mistakes[..], [only] if only.is_alone);
    let witnesses = Vec::from_iter(
        mistakes
            .iter()
            .filter(|it| !it.step.slip.is_about_text())
            .filter_map(|it| it.witness),
    );
    let cases = counterexample
        .iter()
        .map(|it| &it.case)
        .chain(witnesses.iter().map(|it| &it.0));
    for (number, case) in cases.take(MOST_COMPARED).enumerate() {
        let lacks_one = mistakes
            .iter()
            .any(|it| it.example.is_none() && !it.step.slip.is_about_text());
        let Some(divergence) = values
            .filter(|_| lacks_one)
            .map(|it| it.divergence(case))
            .transpose()?
            .flatten()
        else {
            continue;
        };
        let cause = mistakes
            .iter()
            .position(|it| is_alone || it.is_cause_of(&divergence));
        if let Some(at) = cause.filter(|&at| mistakes[at].example.is_none()) {
            // Borrowed code may keep something else in that variable, even where the answer is right.
            let passed = graded
                .passed()
                .next()
                .filter(|_| mistakes[at].step.is_secret && divergence.is_of_value);
            if let Some((values, passed)) = values.zip(passed)
                && values.parts_alike(passed, &divergence)?
            {
                continue;
            }
            mistakes[at].show(case, divergence);
            if number == 0 && !mistakes[at].is_beyond_cases {
                mistakes[..=at].rotate_right(1);
            }
        }
    }
    // What is borrowed for neighbouring lines is one other way to write them, and so one mistake.
    let count = mistakes.len();
    for mistake in std::mem::take(mistakes) {
        let [first, last] = mistake.changed;
        let is_near = |it: &&mut Mistake| {
            let is_rewritten = it.step.is_secret && it.step.slip.is_vague();
            is_rewritten && first <= it.changed[1] + 2 && it.changed[0] <= last + 2
        };
        match mistakes.iter_mut().find(is_near) {
            Some(near) if mistake.example.is_none() && mistake.step.is_secret => {
                near.changed = [near.changed[0].min(first), near.changed[1].max(last)];
            }
            _ => mistakes.push(mistake),
        }
    }
    let is_alone = is_alone || (mistakes.len() == 1 && count > 1);
    // An example would quote the words that only a hidden case has.
    let is_hidden = graded.result.fails_only_hidden_cases();
    let may_quote = |it: &Step| !(is_hidden && it.is_secret && it.slip.is_about_text());
    for mistake in mistakes
        .iter_mut()
        .filter(|it| it.example.is_none() && may_quote(&it.step))
    {
        mistake.example = match is_alone {
            true => counterexample.and_then(|it| it.example.clone()),
            false => mistake
                .witness
                .and_then(|(case, score)| if_alone(case, score)),
        };
    }
    Ok(())
}

/// A change that is no fix may hold guesses, or another way to solve the problem, with other values.
/// So a value counts only if the two programs agree at that point on a case that passes.
pub fn keep_sure_ones(
    graded: &GradedProgram,
    mistakes: &mut Vec<Mistake>,
    counterexample: Option<&Counterexample>,
    values: Option<&SideBySide>,
) -> Result<()> {
    if let Some((case, values)) = counterexample.map(|it| &it.case).zip(values)
        && let Some(divergence) = values.divergence(case)?
        && let Some(at) = mistakes.iter().position(|it| it.is_cause_of(&divergence))
    {
        for passed in graded.passed().take(MOST_COMPARED) {
            if values.agrees_at(passed, &divergence)? {
                mistakes[at].show(case, divergence);
                mistakes[..=at].rotate_right(1);
                break;
            }
        }
    }
    let is_plain = |it: &Mistake| {
        let is_printed = it.step.slip.is_about_text() && !it.reads;
        !it.step.is_secret && (is_printed || it.step.slip == Slip::UnsetVariable)
    };
    mistakes.retain(|it| it.example.is_some() || is_plain(it));
    Ok(())
}

fn if_alone(case: &Case, score: &Score) -> Option<Example> {
    let (printed, wanted) = (&as_text(&score.printed), as_text(&wanted(case)));
    // A trial fills unset memory with a pattern, which the student's own run would not print.
    let has_long_number = |text: &str| regex::regex!("[0-9]{8}").is_match(text);
    if has_long_number(printed) && !has_long_number(&wanted) {
        return None;
    }
    let short = |text: &str| {
        Some(printable(&shortened(text, 48)))
            .filter(|it| !it.is_empty() && !text.contains(['\n', '`']))
    };
    let does = match case.call() {
        _ if case.tests().is_some() => "fail".to_owned(),
        _ if score.end == TrialEnd::Endless => "never end".to_owned(),
        _ if score.end == TrialEnd::Crashed => "crash".to_owned(),
        Some(_) => format!(
            "give `{}` where it should give `{}`",
            short(printed)?,
            short(&wanted)?
        ),
        None if case.is_plain() => wrong_line(printed, &wanted, "")?,
        None => return None,
    };
    Some(Example::new(
        case,
        &format!("the program would {does}, even with its other mistakes mended"),
    ))
}
