//! Tells the instructor what the model's output was taken for: prompts, values and wording.

use super::dialogue::results_of;
use super::values::{Input, Vocabulary};
use crate::model::Case;
use crate::text::{printable, shortened};

const MOST_SHOWN: usize = 12;

/// A sentence for each kind of text. There are none where the whole output must match.
pub fn what_was_taken(cases: &[Case], vocabulary: &Vocabulary) -> Vec<String> {
    let [mut prompts, mut doubtful, mut results, mut choices] = [const { Vec::new() }; 4];
    let lines = |text: &str| {
        Vec::from_iter(
            text.lines()
                .take(1000)
                .filter(|it| !it.trim().is_empty())
                .map(str::to_owned),
        )
    };
    for case in cases
        .iter()
        .filter(|it| it.sets_prompts_apart() && !it.any_output)
    {
        let input = Input::of(case);
        let blanked = |line: &str| vocabulary.wording_of(line, &input).0;
        for (index, turn) in case.dialogue.iter().enumerate() {
            // Only before the first read can a prompt stand above a result.
            let (result, whole) = (lines(&turn.result), turn.whole.as_deref());
            let mut greeting = lines(whole.filter(|_| index == 0).unwrap_or_default());
            greeting.pop();
            greeting.retain(|it| !result.contains(it));
            for line in greeting.iter().chain(&lines(&turn.prompt)) {
                match turn.doubtful.iter().any(|it| it == line.trim()) {
                    true => doubtful.push(blanked(line)),
                    false => prompts.push(blanked(line)),
                }
            }
        }
        for line in lines(&results_of(case)) {
            let (wording, own) = vocabulary.wording_of(&line, &input);
            results.push(wording);
            choices.extend(own.into_iter().filter(|_| case.judges_values()));
        }
    }
    let result_title = match cases.iter().any(Case::judges_values) {
        true => "taken for results, with `_` for each value. Other words cost `wording_penalty`",
        false => "taken for results, which must be printed",
    };
    let titles = [
        "taken for prompts",
        "may be prompts or results, so staff are asked about a program that lacks them",
        result_title,
        "taken for values too, since they vary with the input",
    ];
    let sentence = |(title, texts): (&str, Vec<String>)| {
        let mut seen = std::collections::HashSet::new();
        let distinct = Vec::from_iter(texts.iter().filter(|it| seen.insert(*it)));
        let quoted = distinct
            .iter()
            .take(MOST_SHOWN)
            .map(|it| format!("`{}`", printable(&shortened(it, 60))));
        let more = distinct
            .len()
            .checked_sub(MOST_SHOWN + 1)
            .map(|it| format!("and {} more", it + 1));
        let all = Vec::from_iter(quoted.chain(more)).join(", ");
        (!all.is_empty()).then(|| format!("{title}: {all}"))
    };
    titles
        .into_iter()
        .zip([prompts, doubtful, results, choices])
        .filter_map(sentence)
        .collect()
}
