//! Finds the choices that only repeat a typed command, as `Sum` does in a calculator's menu.

use std::collections::{BTreeMap, BTreeSet};

use super::input::Input;
use super::items::Item;
use super::reading::Role;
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

/// Their stems. Whether each is printed follows from the short word typed so far before it, as lines
/// with the same command and other values show.
pub fn commanded(vocabulary: &Vocabulary, cases: &[(&Case, String)]) -> BTreeSet<String> {
    let seen = Vec::from_iter(
        cases
            .iter()
            .flat_map(|it| lines_of(vocabulary, it.0, &it.1)),
    );
    let mut all = BTreeSet::new();
    for back in 0..FURTHEST {
        let mut by_command = BTreeMap::<_, Vec<&Seen>>::new();
        seen.iter()
            .for_each(|it| by_command.entry(it.2.get(back)).or_default().push(it));
        let is_short = |it: &String| it.len() == 1 || it.chars().all(char::is_alphabetic);
        let follows = |choice: &&String| {
            by_command.iter().all(|(command, lines)| {
                match lines.iter().filter(|it| it.1.contains(*choice)).count() {
                    0 => true,
                    count => count == lines.len() && command.is_some_and(is_short),
                }
            })
        };
        let choices = BTreeSet::from_iter(seen.iter().flat_map(|it| &it.1));
        let found = BTreeSet::from_iter(choices.into_iter().filter(follows).cloned());
        let is_shown = |lines: &Vec<&Seen>| {
            !found.is_disjoint(&lines[0].1) && lines.iter().any(|it| it.0 != lines[0].0)
        };
        if by_command.values().any(is_shown) {
            all.extend(found);
        }
    }
    all
}
