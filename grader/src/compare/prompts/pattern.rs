//! Finds a program's known prompts in output whose reads were not seen.

use std::collections::BTreeSet;

use regex::Regex;

use super::waits::{BLANK, ENDING};
use crate::model::Turn;

const MOST_PROMPTS: usize = 60;

pub struct PromptPattern(Option<Regex>);

impl PromptPattern {
    /// Each prompt is the forms of its lines from the last one back, and the space that ends it.
    pub(super) fn new<'a>(prompts: impl Iterator<Item = (Vec<&'a str>, &'a str)>) -> Self {
        let pattern = |(forms, ending): (Vec<&str>, &str)| {
            let lines = Vec::from_iter(forms.into_iter().rev().map(regex::escape));
            let text = lines.join(r"\s*").replace(' ', "[ \t]+");
            let blank = r"(?:-?[0-9]+(?:[.,][0-9]+)*(?:st|nd|rd|th)?|\p{L}[^\n]*?)";
            text.replace(BLANK, blank).replace(ENDING, r"\p{L}{0,4}") + &regex::escape(ending)
        };
        let prompts = prompts.filter(|(forms, _)| !forms.is_empty());
        let distinct = BTreeSet::from_iter(prompts).into_iter().take(MOST_PROMPTS);
        let mut patterns = Vec::from_iter(distinct.map(pattern));
        patterns.sort_by_key(|it| std::cmp::Reverse(it.len()));
        let whole = Regex::new(&format!(r"[ \t]*(?:{})", patterns.join("|")));
        Self(whole.ok().filter(|_| !patterns.is_empty()))
    }

    /// The last turn has no prompt.
    pub fn turns(&self, text: &str) -> Vec<Turn> {
        let (mut turns, mut done) = (Vec::new(), 0);
        for found in self.0.iter().flat_map(|it| it.find_iter(text)) {
            turns.push(turn_cut_at(&text[done..found.end()], found.start() - done));
            done = found.end();
        }
        turns.push(Turn {
            result: text[done..].to_owned(),
            ..Turn::default()
        });
        turns
    }
}

/// Blank lines in front of a prompt belong to it.
pub fn turn_cut_at(part: &str, prompt_start: usize) -> Turn {
    let lines = part[..prompt_start].split_inclusive('\n').rev();
    let blank: usize = lines
        .take_while(|it| it.trim().is_empty())
        .map(str::len)
        .sum();
    let (result, prompt) = part.split_at(prompt_start - blank);
    Turn {
        result: result.to_owned(),
        prompt: prompt.to_owned(),
        ..Turn::default()
    }
}

/// A program often starts a new line after reading, since the typed one is not in its output.
pub fn without_leading_blank_lines(text: &str) -> &str {
    let lines = text.split_inclusive('\n');
    let blank = lines.take_while(|line| line.ends_with('\n') && line.trim().is_empty());
    &text[blank.map(str::len).sum()..]
}

pub fn results_in<'a>(turns: impl IntoIterator<Item = &'a Turn>) -> String {
    let results = turns.into_iter().map(|turn| &*turn.result);
    results.map(without_leading_blank_lines).collect()
}
