//! What is in doubt, or is other wording, in a dialogue whose results are right.

use super::diff;
use super::diff::tidy;
use super::difference::Difference;
use super::prompts::Transcript;
use super::rewording::Rewording;
use super::values::{Input, Vocabulary, blanked};
use super::words::shape;
use crate::model::{NOTHING, Turn};
use crate::text::revealed;

/// An `Err` is a doubtful line of the model's that the student prints with another value.
pub fn prompt_wordings(
    vocabulary: &Vocabulary,
    run: &Transcript,
    turns: &[Turn],
) -> Result<Vec<Rewording>, Difference> {
    let (case, mut found) = (run.case, Vec::new());
    let input = std::cell::LazyCell::new(|| Input::of(case));
    let theirs = |text: &str| Some(vocabulary.wording_of(&text.replace('\n', " "), &input).0);
    for (index, turn) in case.dialogue.iter().enumerate() {
        let ours = || turns.get(index).map(Turn::printed).unwrap_or_default();
        for line in turn.doubtful.iter().filter(|it| !ours().contains(*it)) {
            let is_miscounted = |it: &&str| {
                shape(it) == shape(line) && it.trim().to_lowercase() != line.to_lowercase()
            };
            if let Some(own) = ours().lines().find(is_miscounted).map(str::trim) {
                return Err(Difference {
                    message: format!(
                        "The output has `{}` where `{}` was expected.",
                        revealed(own),
                        revealed(line)
                    ),
                    ..diff::between(&tidy(line), &tidy(own))
                });
            }
            let own = Rewording::outside_results(NOTHING.to_owned(), "", theirs(line));
            found.push(
                own.for_that_line()
                    .free_until_decided("The model's line may be a prompt, or a result."),
            );
        }
        // Prompts that are not free are wording.
        let own = turns.get(index).map_or("", |it| it.prompt.trim());
        // As after `print(print(x))`.
        let is_stray = |line: &&str| ["None", "null", "undefined"].contains(&line.trim());
        if let Some(line) = own
            .lines()
            .find(is_stray)
            .filter(|it| !turn.prompt.contains(it))
        {
            found.push(
                Rewording::outside_results(line.to_owned(), line, None)
                    .free_until_decided("It asks for nothing, so it may be printed by mistake."),
            );
        }
        if !case.free_prompts && own != turn.prompt.trim() {
            let form = || blanked(&own.replace('\n', " "), &input);
            found.push(match own {
                "" => Rewording::outside_results(NOTHING.to_owned(), "", theirs(&turn.prompt))
                    .for_that_line(),
                _ => Rewording::outside_results(form(), own, theirs(&turn.prompt)),
            });
        }
    }
    if is_mistimed(run, turns) {
        let own = Rewording::outside_results("(results at other times)".to_owned(), "", None);
        found.push(
            own.free_until_decided(
                "Its results do not come between the same reads as the model's.",
            ),
        );
    }
    Ok(found)
}

/// Only where both ask for their input can a person be waiting for an answer.
fn is_mistimed(run: &Transcript, turns: &[Turn]) -> bool {
    let model = &run.case.dialogue;
    let keeps_asking = |all: &[Turn]| all.iter().skip(1).any(|it| !it.prompt.trim().is_empty());
    // In other words, a line that is only added is wording.
    let has_values = |text: &str| {
        text.contains(|c: char| c.is_ascii_digit()) || !text.contains(char::is_alphabetic)
    };
    let differs = |(theirs, ours): (&Turn, &Turn)| match (theirs.is_silent(), ours.is_silent()) {
        (false, true) => {
            !run.case.judges_values()
                || has_values(&theirs.result)
                || theirs.result.lines().count() == 1
        }
        (true, false) => has_values(&ours.result),
        _ => false,
    };
    let mut before_reads = model.iter().zip(turns).take(model.len().saturating_sub(1));
    model.len() == turns.len()
        && keeps_asking(model)
        && keeps_asking(turns)
        && !(0..turns.len()).any(|it| run.hides_reads(it))
        && before_reads.any(differs)
}
