//! Finds the prompts in the model's output: what it prints just before a read, and is the same
//! whatever the data.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::difference::Output;
use super::words::{Item, asks, items, shape};
use crate::model::{Case, Turn};
use crate::text::as_text;

/// The output cut at each read. The last part follows the last read.
pub fn cut_at_reads(output: &Output) -> Vec<String> {
    let ends = output
        .reads
        .iter()
        .map(|&end| end.min(output.stdout.len()))
        .chain([output.stdout.len()]);
    let cut = |start: &mut usize, end: usize| {
        Some(as_text(
            &output.stdout[std::mem::replace(start, end).min(end)..end],
        ))
    };
    ends.scan(0, cut).collect()
}

/// The model's run on one case.
pub struct ModelRun<'a> {
    pub case: &'a Case,
    pub parts: Vec<String>,
}

/// A line that has only other such lines between it and a read.
struct Sighting<'a> {
    line: &'a str,
    turn: usize,
    /// Counted back from the read.
    back: usize,
    /// All that had been typed by then.
    typed: &'a [u8],
    case: &'a Case,
}

/// Each run as turns. Lines of one shape are prompts everywhere, or nowhere.
pub fn dialogues(runs: &[ModelRun]) -> Vec<Vec<Turn>> {
    let (mut sightings, mut closing) = (BTreeMap::<String, Vec<Sighting>>::new(), BTreeSet::new());
    for ModelRun { case, parts } in runs {
        let ends = case.keystrokes().unwrap_or_default();
        closing.extend(
            parts
                .last()
                .into_iter()
                .flat_map(|part| part.lines().take(10_000))
                .map(shape),
        );
        for (turn, part) in parts[..parts.len() - 1].iter().enumerate() {
            let typed = &case.stdin[..turn.checked_sub(1).map_or(0, |last| ends[last])];
            for (back, line) in part.split_inclusive('\n').rev().take(100).enumerate() {
                sightings.entry(shape(line)).or_default().push(Sighting {
                    line,
                    turn,
                    back,
                    typed,
                    case,
                });
            }
        }
    }
    let opens_with_prompt = runs
        .iter()
        .any(|run| run.parts.len() > 1 && !run.parts[0].trim().is_empty());
    let is_prompt = |shape: &String, seen: &[Sighting]| {
        let is_opening = seen.iter().any(|it| it.turn == 0);
        let is_asking = seen
            .iter()
            .all(|it| it.back == 0 && asks(it.line) && has_no_result(it, seen));
        let is_fixed =
            is_steady(seen) && (is_opening || (opens_with_prompt && is_always_there(seen, runs)));
        // What is also printed at the very end is a result, unless the same words were the first
        // request.
        (is_asking || is_fixed) && (!closing.contains(shape) || (is_opening && is_asking))
    };
    let prompts: BTreeSet<&String> = sightings
        .iter()
        .filter(|(shape, seen)| is_prompt(shape, seen))
        .map(|(shape, _)| shape)
        .collect();
    let turn = |part: &String| {
        let lines = part.split_inclusive('\n').rev();
        let length: usize = lines
            .take_while(|line| line.trim().is_empty() || prompts.contains(&shape(line)))
            .map(str::len)
            .sum();
        // A prompt may follow a result on its line.
        let openings = sightings
            .iter()
            .filter(|(shape, _)| prompts.contains(shape))
            .map(|(_, seen)| seen[0].line);
        let glued = openings
            .filter(|line| asks(line) && part.ends_with(line))
            .map(str::len)
            .max();
        let (result, prompt) = part.split_at(part.len() - length.max(glued.unwrap_or(0)));
        Turn {
            result: result.to_owned(),
            prompt: prompt.to_owned(),
        }
    };
    let dialogue = |run: &ModelRun| {
        let (last, others) = run
            .parts
            .split_last()
            .expect("there is a part after the last read");
        others
            .iter()
            .map(turn)
            .chain([Turn {
                result: last.clone(),
                prompt: String::new(),
            }])
            .collect()
    };
    runs.iter().map(dialogue).collect()
}

/// Whether its text is the same at the same place in every case, and changes within one only by
/// counting.
fn is_steady(seen: &[Sighting]) -> bool {
    let mut at_place = HashMap::new();
    let agrees = seen
        .iter()
        .all(|it| *at_place.entry((it.turn, it.back)).or_insert(it.line) == it.line);
    agrees && seen.iter().all(|it| has_no_result(it, seen))
}

/// Whether every case prints it at each turn where any does, though different things were typed
/// before.
fn is_always_there(seen: &[Sighting], runs: &[ModelRun]) -> bool {
    let at = |turn: usize| seen.iter().filter(move |it| it.turn == turn);
    let is_in_all =
        |turn| at(turn).count() >= runs.iter().filter(|run| run.parts.len() > turn + 1).count();
    let is_telling = |it: &Sighting| at(it.turn).any(|other| other.typed != it.typed);
    let turns = BTreeSet::from_iter(seen.iter().map(|it| it.turn));
    turns.into_iter().all(is_in_all) && seen.iter().any(is_telling)
}

/// Whether each number in it is fixed, counts the reads or repeats one that was typed, and it
/// repeats no typed word.
fn has_no_result(it: &Sighting, seen: &[Sighting]) -> bool {
    let typed = as_text(it.typed);
    let typed: Vec<Item> = typed.lines().flat_map(|line| items(line, false)).collect();
    let is_everywhere = seen
        .iter()
        .any(|other| !std::ptr::eq(other.case, it.case) || other.turn == 0);
    let is_fixed = is_everywhere && seen.iter().all(|other| other.line.trim() == it.line.trim());
    let is_incidental = |item: &Item| match item {
        Item::Number(text) => {
            typed.contains(item)
                || text
                    .parse()
                    .is_ok_and(|number: usize| number <= it.turn + 1)
        }
        Item::Word(_) => !typed.contains(item),
    };
    is_fixed || (asks(it.line) && items(it.line, false).iter().all(is_incidental))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each run is its input, and its output with `|` at each read. Gives the first one's results.
    fn results(runs: &[(&str, &str)]) -> String {
        let cases: Vec<Case> = runs
            .iter()
            .map(|(input, _)| Case {
                stdin: input.as_bytes().into(),
                ..Case::default()
            })
            .collect();
        let runs = cases.iter().zip(runs).map(|(case, (_, output))| ModelRun {
            case,
            parts: output.split('|').map(str::to_owned).collect(),
        });
        dialogues(&Vec::from_iter(runs))[0]
            .iter()
            .map(|turn| turn.result.as_str())
            .collect()
    }

    #[test]
    fn a_prompt_is_what_comes_before_a_read_whatever_the_data() {
        for (runs, expected) in [
            (&[("0\n1\n", "Hi\nHeight: |Height: |#\n")][..], "#\n"),
            (
                &[("2\n7\n9\n", "How many?\n|Score 1 of 2: |Score 2 of 2: |8\n")],
                "8\n",
            ),
            (
                &[
                    ("1\n2\n", "First\n|Second\n|3\n"),
                    ("5\n2\n", "First\n|Second\n|7\n"),
                ],
                "3\n",
            ),
            (
                &[
                    ("50\n42\n", "Guess: |Too high\nGuess: |Right\n"),
                    ("1\n42\n", "Guess: |Too low\nGuess: |Right\n"),
                ],
                "Too high\nRight\n",
            ),
            (
                &[
                    ("1\n0\n", "N: |Total: 1\nN: |"),
                    ("1\n5\n0\n", "N: |Total: 1\nN: |Total: 6\nN: |"),
                ],
                "Total: 1\n",
            ),
            (
                &[("4\n6\n", "|yes\n|yes\n|"), ("8\n2\n", "|yes\n|yes\n|")],
                "yes\nyes\n",
            ),
            (&[("3\n4\n", "|9 |16 |")], "9 16 "),
            (
                &[
                    ("h\nl\n", "Is it 50? |Is it 75? |Done\n"),
                    ("l\nl\n", "Is it 50? |Is it 25? |Done\n"),
                ],
                "Is it 50? Is it 75? Done\n",
            ),
        ] {
            assert_eq!(results(runs), expected, "{runs:?}");
        }
    }
}
