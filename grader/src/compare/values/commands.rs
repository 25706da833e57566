//! Finds the choices that only repeat a typed command, as `Sum` does in a calculator's menu.

use std::collections::{BTreeMap, BTreeSet};

use super::items::Item;
use super::reading::{Input, Role};
use super::vocabulary::Vocabulary;
use crate::model::Case;
use crate::text::as_text;

/// So many values may be typed between a command and its result.
const FURTHEST: usize = 4;

/// A line with values: its text, its choices, and the words typed before it from the last back.
type Seen = (String, BTreeSet<String>, Vec<String>);

fn lines_of(vocabulary: &Vocabulary, case: &Case, results: &str) -> Vec<Seen> {
    let (input, ends) = (Input::of(case), case.keystrokes().unwrap_or_default());
    let end_before = |turn: usize| turn.checked_sub(1).map_or(Some(&0), |it| ends.get(it));
    let turns = case.dialogue.iter().enumerate();
    let turns = turns.map(|(index, turn)| (&*turn.result, end_before(index).copied()));
    let whole = case.dialogue.is_empty().then_some((results, None));
    let mut seen = Vec::new();
    for (result, end) in turns.chain(whole) {
        let typed = &case.stdin[..end.unwrap_or(case.stdin.len())];
        let typed =
            case.arguments.join(" ") + " " + &as_text(&typed[typed.len().saturating_sub(200)..]);
        let typed = Vec::from_iter(
            typed
                .split_whitespace()
                .rev()
                .take(FURTHEST)
                .map(str::to_lowercase),
        );
        for line in vocabulary.read(result.lines().take(20), &input, true) {
            let choices = BTreeSet::from_iter(line.with(Role::Choice).map(Item::stem));
            if line.with(Role::Value).next().is_some() && !choices.is_empty() {
                seen.push((line.text.to_owned(), choices, typed.clone()));
            }
        }
    }
    seen
}

/// Their stems. Each is printed just when one short word was typed so far before it. Two lines with
/// different values must show that for one of them.
pub fn commanded(vocabulary: &Vocabulary, cases: &[(&Case, String)]) -> BTreeSet<String> {
    let seen = Vec::from_iter(
        cases
            .iter()
            .flat_map(|it| lines_of(vocabulary, it.0, &it.1)),
    );
    let mut by_choice = BTreeMap::<&String, Vec<&Seen>>::new();
    for line in &seen {
        line.1
            .iter()
            .for_each(|it| by_choice.entry(it).or_default().push(line));
    }
    let mut all = BTreeSet::new();
    for back in 0..FURTHEST {
        let is_commanded = |(choice, lines): &(&&String, &Vec<&Seen>)| {
            let command = lines[0].2.get(back);
            let is_short = |it: &String| it.len() == 1 || it.chars().all(char::is_alphabetic);
            command.is_some_and(is_short)
                && seen
                    .iter()
                    .all(|it| (it.2.get(back) == command) == it.1.contains(**choice))
        };
        let found = Vec::from_iter(by_choice.iter().filter(is_commanded));
        if found
            .iter()
            .any(|(_, lines)| lines.iter().any(|it| it.0 != lines[0].0))
        {
            all.extend(found.into_iter().map(|it| (*it.0).clone()));
        }
    }
    all
}
