//! The rows of `wordings.csv` that a kit may have.

use std::collections::BTreeSet;

use super::pages::public_cases;
use crate::authoring::draft::Draft;
use crate::load::wordings::COLUMNS;
use crate::model::{Assignment, Case, NOTHING, Problem, WORDINGS};
use crate::sheet;
use crate::text::{as_text, count};

pub fn add_wordings(assignment: &Assignment, draft: &mut Draft) {
    let (mut rows, mut left_out) = (String::new(), 0);
    for problem in assignment
        .problems
        .iter()
        .filter(|it| !it.wordings.0.is_empty())
    {
        let outputs = Vec::from_iter(public_cases(problem).map(|it| as_text(&it.expected)));
        let secrets = secret_words(problem);
        for (text, row) in &problem.wordings.0 {
            let is_secret =
                !words(&text.replace(NOTHING, "").replace(" (for ", " ")).is_disjoint(&secrets);
            if !is_secret && outputs.iter().any(|it| stands_for_a_line_of(text, it)) {
                rows += &sheet::line([&problem.name, text, row.decision.word()]);
            } else {
                left_out += 1;
            }
        }
    }
    if !rows.is_empty() {
        draft
            .tree
            .insert(WORDINGS, (COLUMNS.header() + &rows).into_bytes());
    }
    if left_out > 0 {
        draft.notes.push(format!(
            "The kit lacks {} of {WORDINGS}, which could give away a hidden case.",
            count(left_out, "row")
        ));
    }
}

fn words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|it| !it.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The words of the hidden cases, and those that the model can print, that no public case has. A
/// student's line may be a copy of such an output, or repeat such an input.
fn secret_words(problem: &Problem) -> BTreeSet<String> {
    let of_case = |case: &Case| {
        let parts = [
            as_text(&case.stdin),
            as_text(&case.expected),
            case.arguments.join(" "),
        ];
        words(&parts.join(" "))
    };
    let literals = problem.model.iter().flat_map(|it| it.literals());
    let literals = literals.flat_map(|it| words(&it.replace("\\n", " ").replace("\\t", " ")));
    let all = BTreeSet::from_iter(problem.cases.iter().flat_map(of_case).chain(literals));
    &all - &public_cases(problem).flat_map(of_case).collect()
}

/// True too if the row does not say what it stands for.
fn stands_for_a_line_of(text: &str, output: &str) -> bool {
    let Some((_, model)) = text
        .strip_suffix(')')
        .and_then(|it| it.split_once(" (for "))
    else {
        return true;
    };
    let pieces = model
        .split('_')
        .map(|it| regex::escape(it.trim_start_matches(" ...").trim()));
    let pattern = Vec::from_iter(pieces).join(".*").replace(' ', r"\s+");
    regex::Regex::new(&pattern).is_ok_and(|it| it.is_match(output))
}
