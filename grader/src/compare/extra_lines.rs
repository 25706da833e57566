//! The lines that a student prints beside the results, and that are no prompts.

use std::collections::HashSet;

use anyhow::Result;
use regex::regex;

use super::values::Vocabulary;
use super::words::{complains, is_request, shape};
use crate::model::{Case, Turn};

fn is_new(vocabulary: &Vocabulary, line: &str) -> bool {
    !vocabulary.result_shapes.contains(&shape(line))
}

fn written(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().filter(|it| !it.trim().is_empty())
}

/// Takes out what the student prints where the model only asks again for the same value.
pub fn take_complaints(
    vocabulary: &Vocabulary,
    case: &Case,
    turns: &mut [Turn],
    asks_again: &dyn Fn(&Case, usize) -> Result<bool>,
) -> Result<Vec<String>> {
    let (model, mut taken) = (&case.dialogue, Vec::new());
    let reads = model.len().min(turns.len()).saturating_sub(1);
    for index in (1..reads).filter(|&it| model[it].is_silent()) {
        let lines = Vec::from_iter(written(&turns[index].result).map(str::to_owned));
        // Where the model has a result for other values, a word or two is another such result.
        let is_sentence = |it: &String| complains(it) || it.split_whitespace().count() > 2;
        let is_result = vocabulary
            .answered_prompts
            .contains(&shape(&model[index - 1].prompt))
            && !lines.iter().any(is_sentence);
        let are_new = !lines.is_empty() && lines.iter().all(|it| is_new(vocabulary, it));
        if are_new && !is_result && asks_again(case, index)? {
            let turn = &mut turns[index];
            turn.prompt.insert_str(0, &std::mem::take(&mut turn.result));
            taken.extend(lines);
        }
    }
    Ok(taken)
}

/// Takes out the lines that are like none of the model's. Where results may be in other words, that
/// is known only of a request, and in a turn in which the model has none. Before the first read, any
/// words may be a greeting.
pub fn take_extra_lines(vocabulary: &Vocabulary, case: &Case, turns: &mut [Turn]) -> Vec<String> {
    let (mut taken, reads) = (Vec::new(), turns.len().saturating_sub(1));
    for (index, turn) in turns.iter_mut().enumerate() {
        let is_silent = case.dialogue.get(index).is_some_and(Turn::is_silent);
        let is_open = !case.judges_values() || is_silent;
        let is_opening = index == 0 && reads > 0 && is_silent;
        let request = turn
            .printed()
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .to_owned();
        let lines = turn.result.split_inclusive('\n').map(str::to_owned);
        let is_extra = |it: &String| {
            let is_request = index < reads && request.contains(it.trim()) && !it.trim().is_empty();
            let has_words = it.contains(char::is_alphabetic);
            (is_opening && has_words)
                || ((is_request || (is_open && has_words)) && is_new(vocabulary, it))
        };
        let (extra, kept): (Vec<_>, Vec<_>) = lines.partition(is_extra);
        if !extra.is_empty() {
            let kept = kept.concat();
            turn.result = if kept.trim().is_empty() {
                String::new()
            } else {
                kept
            };
        }
        taken.extend(extra);
    }
    taken
}

/// Whether a line is a request with no numbers but in an aside, as in `Day (1-31)? `.
pub fn is_plain_request(line: &str) -> bool {
    let rest = regex!(r"\([^()]*\)|\[[^\[\]]*\]").replace_all(line, "");
    is_request(line) && !rest.contains(|c: char| c.is_ascii_digit())
}

pub fn takes_leave(line: &str) -> bool {
    regex!(r"(?i)bye\b|\bthank|\bsee you\b").is_match(line)
}

/// Marks as doubtful the lines after the last read that take leave, or that every run has there. A
/// complaint that also answers other input is no such line.
pub fn doubt_fixed_endings(runs: &mut [Vec<Turn>]) {
    let last_lines = |run: &Vec<Turn>| {
        let lines = run
            .last()
            .into_iter()
            .flat_map(|it| written(&it.result).rev());
        Vec::from_iter(lines.take(100).map(|it| it.trim().to_owned()))
    };
    let endings = Vec::from_iter(runs.iter().map(last_lines));
    let answers: HashSet<_> = runs.iter().flat_map(|it| lines_before_reads(it)).collect();
    for (run, ending) in runs.iter_mut().zip(&endings) {
        let is_fixed = |line: &String| {
            !line.contains(|c: char| c.is_ascii_digit())
                && endings.iter().all(|it| it.contains(line))
                && !(complains(line) && answers.contains(line))
        };
        let lines = ending.iter().filter(|it| takes_leave(it) || is_fixed(it));
        if let Some(last) = run.last_mut() {
            last.doubtful = lines.cloned().collect();
        }
    }
}

/// The lines of a run's results that come before a read.
pub fn lines_before_reads(turns: &[Turn]) -> HashSet<String> {
    let asking = turns.iter().rev().skip(1);
    let lines = asking.flat_map(|it| written(&it.result));
    lines.map(|it| it.trim().to_owned()).collect()
}
