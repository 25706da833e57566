//! Shows a wrong output as the dialogue that it was, with what was typed where it was typed.

use super::alignment::common_prefix;
use super::checker::Review;
use super::diff;
use super::diff::tidy;
use super::difference::Comparison;
use super::prompts::{Transcript, results_in, without_leading_blank_lines};
use crate::model::{Case, Evidence, Turn};
use crate::text::{as_text, both_ends};

/// Free prompts are shown as the student's own on both sides.
pub fn show_as_dialogue(case: &Case, run: &Transcript, turns: &[Turn], review: &mut Review) {
    let (Comparison::Different(difference) | Comparison::Wording(difference)) =
        &mut review.comparison
    else {
        return;
    };
    let model = &case.dialogue;
    let has_prompts = run.parts.iter().rev().skip(1).any(|part| !part.is_empty())
        || model.iter().any(|turn| !turn.prompt.is_empty());
    let shows_stdout =
        difference.file.is_none() && matches!(difference.evidence[..], [Evidence::Diff { .. }]);
    if !has_prompts || !shows_stdout || run.pieces.is_empty() || run.parts.len() < 2 {
        return;
    }
    if run.parts.iter().any(|it| !it.trim().is_empty()) {
        difference.message = difference
            .message
            .replace("printed nothing.", "printed no result.");
    }
    let shown = |parts: Vec<String>| tidy(&with_typed_input(&parts, run));
    let theirs = |(model, own): (&Turn, &Turn)| match case.free_prompts {
        true if result(model) == result(own) => own.result.clone() + &own.prompt,
        true => {
            let blank = own.result.len() - without_leading_blank_lines(&own.result).len();
            format!("{}{}{}", &own.result[..blank], result(model), own.prompt)
        }
        false => model.printed(),
    };
    let is_in_step = model.len() == turns.len()
        && case.checker.name == "lines"
        && !(0..turns.len()).any(|it| run.hides_reads(it))
        && (!case.free_prompts || differs_in_its_turn(model, turns));
    let ours = shown(
        turns
            .iter()
            .map(|it| it.result.clone() + &it.prompt)
            .collect(),
    );
    let theirs = is_in_step.then(|| shown(model.iter().zip(turns).map(theirs).collect()));
    // Lines are counted anew in a dialogue, so a message that names one is made anew too.
    if let Some(theirs) = theirs.filter(|theirs| *theirs != ours) {
        *difference = diff::between(&theirs, &ours);
        difference.message += " What was typed is shown «like this».";
    } else {
        difference.evidence.push(Evidence::Text {
            title: "Your program's dialogue, with what was typed «like this»".to_owned(),
            text: both_ends(&shown(run.parts.clone()), 16),
        });
    }
}

fn result(turn: &Turn) -> &str {
    without_leading_blank_lines(&turn.result)
}

/// Whether the first turn that differs has the fault. It has not if results only come later.
fn differs_in_its_turn(model: &[Turn], turns: &[Turn]) -> bool {
    let same = common_prefix(model.iter().map(result), turns.iter().map(result));
    let length = |all: &[Turn]| results_in(all.iter().take(same + 1)).len();
    let common = common_prefix(results_in(model).bytes(), results_in(turns).bytes());
    common < length(model).max(length(turns))
}

/// The parts with what was typed after each `«like this»`. A typed line stays whole unless
/// something was printed within it.
fn with_typed_input(parts: &[String], run: &Transcript) -> String {
    let (stdin, pieces) = (&run.case.stdin, &run.pieces);
    let pieces = &pieces[..pieces.len().min(parts.len() - 1)];
    let (mut text, mut start) = (String::new(), pieces.first().map_or(0, |it| it.start));
    for (index, part) in parts.iter().enumerate() {
        text += part;
        let reads_on = index + 1 < pieces.len() && parts[index + 1].is_empty();
        if let Some(end) = pieces.get(index).map(|it| it.end)
            && (stdin[end - 1] == b'\n' || !reads_on)
        {
            text += &format!("«{}»\n", as_text(&stdin[start..end]).trim_end());
            start = end;
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_line_is_split_only_where_something_was_printed() {
        let case = Case {
            stdin: b"1 2\nx\n"[..].into(),
            ..Case::default()
        };
        let run = Transcript {
            case: &case,
            parts: Vec::new(),
            pieces: vec![0..2, 2..4, 4..6],
        };
        for (printed, shown) in [
            ("A? |||3", "A? «1 2»\n«x»\n3"),
            ("A? |B? ||3", "A? «1»\nB? «2»\n«x»\n3"),
            ("A? |", "A? «1»\n"),
        ] {
            let parts = Vec::from_iter(printed.split('|').map(str::to_owned));
            assert_eq!(with_typed_input(&parts, &run), shown);
        }
    }
}
