//! Outputs here have `|` at each read.

mod doubtful_lines;
mod properties;
mod rule;

use super::*;
use crate::compare::general::TextChecker;
use crate::compare::{
    Checker, Comparison, DialogueJudge, Leniency, Output, Review, Setting, Values, results_of,
};
use crate::model::{Case, CheckerChoice, WordingDecision};

fn output(printed: &str) -> Output {
    let reads = printed.match_indices('|').enumerate();
    Output {
        stdout: printed.replace('|', "").into(),
        reads: reads.map(|(earlier, (at, _))| at - earlier).collect(),
        ..Output::default()
    }
}

/// Every model here asks again after a negative number.
fn asks_again(case: &Case, turn: usize) -> Result<bool> {
    let run = Transcript::of(case, &Output::default());
    Ok(run.typed_before(turn).starts_with(b"-"))
}

/// Each run of the model is its input, with spaces for newlines, and its output.
fn cases(checker: &'static str, model: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<Case> {
    let case = |(input, printed): &(_, _)| Case {
        stdin: format!("{}\n", AsRef::<str>::as_ref(input).replace(' ', "\n"))
            .as_bytes()
            .into(),
        expected: output(AsRef::<str>::as_ref(printed)).stdout.into(),
        free_prompts: true,
        ..Case::new("", CheckerChoice::named(checker))
    };
    let mut cases = Vec::from_iter(model.iter().map(case));
    let runs = cases.iter().zip(model);
    let runs = runs.map(|(case, run)| Transcript::of(case, &output(run.1.as_ref())));
    let found = find_prompts(runs.collect(), None, None, &|run, turn| {
        asks_again(run.case, turn)
    });
    for (case, turns) in cases.iter_mut().zip(found.unwrap().turns) {
        case.dialogue = turns;
    }
    cases
}

fn reviews(cases: &[Case], printed: &[impl AsRef<str>]) -> Vec<Review> {
    let results = Vec::from_iter(cases.iter().map(|it| (it, results_of(it))));
    let values = Values(Vocabulary::learn(&results, None, &Default::default()));
    let checker: &(dyn Checker + 'static) = match cases[0].checker.name {
        "values" => &values,
        "tokens" => &TextChecker::Tokens,
        _ => &TextChecker::Lines,
    };
    let judge = DialogueJudge {
        checker,
        values: &values,
        setting: Setting::default(),
        asks_again: &asks_again,
    };
    let outputs = Vec::from_iter(printed.iter().map(|it| output(it.as_ref())));
    let runs = Vec::from_iter(cases.iter().zip(&outputs));
    let turns = judge.turns_of(&runs).unwrap().turns;
    let review = |((case, output), turns): (&(&Case, &Output), &Vec<Turn>)| {
        judge
            .review(case, &mut (*output).clone(), Some(turns))
            .unwrap()
    };
    runs.iter().zip(&turns).map(review).collect()
}

fn verdict(cases: &[Case], printed: &[impl AsRef<str>]) -> &'static str {
    let reviews = reviews(cases, printed);
    let mut wordings = reviews.iter().flat_map(|it| &it.rewordings);
    if reviews.iter().any(Review::is_wrong) {
        "wrong"
    } else if wordings.any(|it| it.wording.undecided) {
        "undecided"
    } else if reviews
        .iter()
        .all(|it| matches!(it.comparison, Comparison::Same))
    {
        "right"
    } else {
        "wording"
    }
}
