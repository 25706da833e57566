//! Judges a program's output as a dialogue, in which what it prints to ask for input may be free.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::checker::{Checker, Review, Setting};
use super::diff;
use super::diff::tidy;
use super::difference::{Comparison, Difference, Output, with_typed_input};
use super::general::TextChecker::Lines;
use super::prompts::cut_at_reads;
use super::values::{Values, compare_values, has_value_word};
use super::words::{asks, is_filler, shape};
use crate::model::{Case, Evidence, Turn};
use crate::text::{both_ends, words};

/// How the assignment would have to be set for an answer to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leniency {
    FreePrompts,
    Values,
}

/// What the model printed, without its prompts.
pub fn results_of(case: &Case) -> String {
    if case.dialogue.is_empty() {
        return course_textio::decode(&case.expected);
    }
    case.dialogue
        .iter()
        .map(|turn| without_leading_blank_lines(&turn.result))
        .collect()
}

/// A program often starts a new line after reading, since the typed one is not in its output.
fn without_leading_blank_lines(text: &str) -> &str {
    let blank = text
        .split_inclusive('\n')
        .take_while(|line| line.ends_with('\n') && line.trim().is_empty());
    &text[blank.map(str::len).sum()..]
}

/// Judges stdout and the files. `output` is left as it was judged, which may be without its
/// prompts.
pub fn review_dialogue(
    checker: &'static dyn Checker,
    case: &Case,
    output: &mut Output,
    setting: Setting,
) -> Result<Review> {
    let mut best = checker.review(case, output, setting)?;
    let traits = checker.traits();
    if !traits.reads_dialogue
        || matches!(best.comparison, Comparison::Same | Comparison::ExtraCredit)
    {
        return Ok(best);
    }
    let whole = output.clone();
    let parts = cut_at_reads(&whole);
    let mut readings = Vec::from_iter(
        without_last_request(&parts.concat()).map(|text| (case.clone(), text, false)),
    );
    let parts = with_late_prompts_moved(case, parts);
    if case.free_prompts || traits.reads_values {
        let bare = Case {
            expected: results_of(case).as_bytes().into(),
            ..case.clone()
        };
        readings.extend(
            without_prompts(case, &parts, traits.reads_values)
                .map(|text| (bare.clone(), text, true)),
        );
    }
    let rank = |review: &Review| match review.comparison {
        Comparison::Different(_) => 0,
        Comparison::Wording(_) => 1,
        _ => 2,
    };
    let mut is_first_cut = case.free_prompts;
    for (bare, text, is_cut) in readings {
        let other = Output {
            stdout: text.into_bytes(),
            ..whole.clone()
        };
        let mut review = checker.review(&bare, &other, setting)?;
        if is_cut && !case.free_prompts && rank(&review) > 0 {
            // Prompts that are not free are wording.
            review.comparison = Comparison::Wording(diff::between(
                &tidy(&course_textio::decode(&case.expected)),
                &tidy(&whole.plain_text()),
            ));
        }
        // A failure is told without the prompts too, since they are not what is wrong.
        let wins_a_tie = is_cut && std::mem::take(&mut is_first_cut);
        if rank(&review) > rank(&best) || (wins_a_tie && rank(&review) == rank(&best)) {
            (best, *output) = (review, other);
        }
    }
    if let Comparison::Different(difference) | Comparison::Wording(difference) =
        &mut best.comparison
    {
        show_as_dialogue(case, &parts, difference);
    }
    Ok(best)
}

/// The least change of settings under which a failed answer would pass, if there is one.
pub fn leniency_needed(
    checker: &'static dyn Checker,
    case: &Case,
    output: &Output,
) -> Result<Option<Leniency>> {
    let traits = checker.traits();
    if !traits.reads_dialogue
        || traits.reads_values
        || traits.expects_own_work
        || traits.runs_program
    {
        return Ok(None);
    }
    let free = Case {
        free_prompts: true,
        ..case.clone()
    };
    let passes = |checker| {
        let review = review_dialogue(checker, &free, &mut output.clone(), Setting::default())?;
        anyhow::Ok(!matches!(review.comparison, Comparison::Different(_)))
    };
    let has_prompts = cut_at_reads(output)
        .iter()
        .rev()
        .skip(1)
        .any(|part| !part.trim().is_empty())
        || case
            .dialogue
            .iter()
            .any(|turn| !turn.prompt.trim().is_empty());
    if !case.free_prompts && has_prompts && passes(checker)? {
        return Ok(Some(Leniency::FreePrompts));
    }
    // Other spacing, capitals or decimals are better told as what they are.
    let letters = |text: &str| {
        text.chars()
            .filter(|c| c.is_alphabetic())
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let has_other_words = letters(&results_of(case)) != letters(&output.plain_text());
    Ok(
        (case.vocabulary.is_informed && has_other_words && passes(&Values)?)
            .then_some(Leniency::Values),
    )
}

/// The text without a closing "Press Enter to exit", if it has one.
pub fn without_last_request(text: &str) -> Option<String> {
    static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)[^\n\w]*(?:please )?\b(?:press|hit)\b[^\n0-9]*\b(?:enter|return|key)\b[^\n0-9]*\s*\z").expect("the pattern is valid")
    });
    let tail = text.floor_char_boundary(text.len().saturating_sub(200));
    Some(text[..REQUEST.find_at(text, tail)?.start()].to_owned())
}

/// The ways to take the prompts out, the likeliest first. Only the lines just before a read can go,
/// and never one that is, or could be, a result.
fn without_prompts(case: &Case, parts: &[String], by_values: bool) -> impl Iterator<Item = String> {
    let opening: BTreeSet<String> = parts[0].lines().map(shape).collect();
    let has_result_shape = |line: &str| case.vocabulary.result_shapes.contains(&shape(line));
    let by_shape = |turn: usize, part: &str| {
        // A bare number is a result even where it is wrong in form, unless nothing had been read
        // yet.
        let is_bare = |line: &str| {
            turn > 0
                && line.ends_with('\n')
                && line.contains(|c: char| c.is_ascii_digit())
                && !line.contains(char::is_alphabetic)
                && !asks(line)
        };
        without_last_lines(part, |_, line| !has_result_shape(line) && !is_bare(line))
    };
    // A result that has no newline runs into the prompt after it.
    let results = results_of(case);
    let by_words = |turn: usize, part: &str| {
        let kept = by_shape(turn, part);
        let words: HashSet<&str> = results.split_whitespace().collect();
        let more = part[kept.len()..]
            .split_inclusive(char::is_whitespace)
            .take_while(|word| words.contains(word.trim()));
        kept + &more.collect::<String>()
    };
    let by_value = |turn: usize, part: &str| {
        without_last_lines(part, |back, line| {
            let has_number = line.contains(|c: char| c.is_ascii_digit());
            let is_request = turn == 0
                || opening.contains(&shape(line))
                || (back == 0 && (asks(line) || says_enter(line)));
            is_request || !(has_number || has_value_word(case, line))
        })
    };
    // "Too high, guess 2: " is a result and a prompt at once.
    let by_value_words = |turn: usize, part: &str| {
        let kept = by_value(turn, part);
        let rest = part[kept.len()..]
            .lines()
            .filter(|line| turn > 0 && !opening.contains(&shape(line)));
        kept + &rest
            .map(|line| line.replace(|c: char| c.is_ascii_digit(), "") + "\n")
            .collect::<String>()
    };
    // Where the model only asks again, a program may also say why: "-1 is not an amount".
    let by_silence = |turn: usize, part: &str| {
        let is_in_step = case.dialogue.len() == parts.len();
        match is_in_step && case.dialogue[turn].result.trim().is_empty() {
            true => by_value(turn, &by_shape(turn, part)),
            false => by_value(turn, part),
        }
    };
    let cut = |how: &dyn Fn(usize, &str) -> String| {
        let (last, others) = parts
            .split_last()
            .expect("there is a part after the last read");
        let kept = others
            .iter()
            .enumerate()
            .map(|(turn, part)| how(turn, part))
            .chain([last.clone()]);
        let text: String = kept
            .map(|part| without_leading_blank_lines(&part).to_owned())
            .collect();
        without_last_request(&text)
            .filter(|_| without_last_request(&results).is_none())
            .unwrap_or(text)
    };
    if by_values {
        // The cut by shape could drop a wrong value in the student's own words, so it counts only
        // if the values survive it.
        let (careful, by_shape) = (cut(&by_value), cut(&by_shape));
        let values = |text: &str| compare_values(case, &results, text);
        let is_safe = !matches!(values(&careful), Comparison::Different(_));
        [careful, cut(&by_value_words), cut(&by_silence)]
            .into_iter()
            .chain(is_safe.then_some(by_shape))
            .collect::<Vec<_>>()
            .into_iter()
    } else {
        vec![cut(&by_shape), cut(&by_words)].into_iter()
    }
}

/// A prompt that is not flushed, as with Rust's `print!`, comes out after the read, in front of the
/// next line. Where a program showed nothing before any read, such words are put back before it.
fn with_late_prompts_moved(case: &Case, mut parts: Vec<String>) -> Vec<String> {
    static LEADING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A[^\n:?>]+[:?>] ?").expect("the pattern is valid"));
    if parts.len() < 2 || !parts[0].is_empty() {
        return parts;
    }
    let printed = words(&results_of(case));
    let asked = words(
        &case
            .dialogue
            .iter()
            .map(|turn| &*turn.prompt)
            .collect::<String>(),
    );
    let is_request = |text: &str| {
        let shares_a_word = words(text)
            .iter()
            .any(|word| !is_filler(word) && asked.contains(word) && !printed.contains(word));
        (says_enter(text) || shares_a_word) && !has_value_word(case, text)
    };
    // Each read can have held back one prompt.
    let mut unasked = 0;
    for index in 1..parts.len() {
        while parts[unasked].is_empty() && unasked < index {
            let Some(end) = LEADING
                .find(&parts[index])
                .filter(|it| is_request(it.as_str()))
                .map(|it| it.end())
            else {
                break;
            };
            parts[unasked] = parts[index].drain(..end).collect();
            unasked += 1;
        }
        if !parts[index].is_empty() {
            break;
        }
    }
    parts
}

fn says_enter(line: &str) -> bool {
    words(line)
        .iter()
        .any(|word| ["enter", "type", "input", "give", "please"].contains(&word.as_str()))
}

/// `goes` is given each line from the last one back, and how far back that is.
fn without_last_lines(text: &str, goes: impl Fn(usize, &str) -> bool) -> String {
    let lines = text.split_inclusive('\n').rev().enumerate();
    let length: usize = lines
        .take_while(|(back, line)| line.trim().is_empty() || goes(*back, line))
        .map(|(_, line)| line.len())
        .sum();
    text[..text.len() - length].to_owned()
}

/// Puts what was typed into a diff, where it was typed. Free prompts are shown as the student's own
/// on both sides.
fn show_as_dialogue(case: &Case, parts: &[String], difference: &mut Difference) {
    let has_prompts = parts.iter().rev().skip(1).any(|part| !part.is_empty())
        || case.dialogue.iter().any(|turn| !turn.prompt.is_empty());
    let shows_stdout =
        difference.file.is_none() && matches!(difference.evidence[..], [Evidence::Diff { .. }]);
    let Some(ends) = case
        .keystrokes()
        .filter(|_| has_prompts && shows_stdout && parts.len() > 1)
    else {
        return;
    };
    let transcript = |parts: &[String]| tidy(&with_typed_input(parts, &case.stdin, &ends));
    let ours = transcript(parts);
    let turn = |(index, (turn, own)): (usize, (&Turn, &String))| {
        let is_last = index + 1 == parts.len();
        let result = without_last_lines(own, |_, line| {
            !is_last
                && !case.vocabulary.result_shapes.contains(&shape(line))
                && (index == 0 || asks(line))
        });
        turn.result.clone()
            + if case.free_prompts && !is_last {
                &own[result.len()..]
            } else {
                &turn.prompt
            }
    };
    let is_in_step = case.dialogue.len() == parts.len() && case.checker.name == Lines.name();
    let theirs = is_in_step.then(|| {
        transcript(&Vec::from_iter(
            case.dialogue.iter().zip(parts).enumerate().map(turn),
        ))
    });
    // Lines are counted anew in a dialogue, so a message that names one is made anew too.
    if let Some(theirs) = theirs.filter(|theirs| *theirs != ours) {
        *difference = diff::between(&theirs, &ours);
        difference.message += " What was typed is shown «like this».";
    } else {
        let title = "Your program's dialogue, with what was typed «like this»".to_owned();
        difference.evidence.push(Evidence::Text {
            title,
            text: both_ends(&ours, 16),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::vocabulary::learn;
    use crate::model::CheckerChoice;

    /// The model's and the student's outputs have `|` at each read, and the model's prompts are in
    /// `[]`.
    fn review(
        checker: &'static dyn Checker,
        model: &str,
        other_case: &str,
        printed: &str,
    ) -> Comparison {
        let turn = |part: &str| {
            let (result, prompt) = part.split_once('[').unwrap_or((part, ""));
            Turn {
                result: result.to_owned(),
                prompt: prompt.replace(']', ""),
            }
        };
        let mut case = Case {
            stdin: "1\n2\n3\n".as_bytes().into(),
            expected: model.replace(['|', '[', ']'], "").as_bytes().into(),
            free_prompts: true,
            dialogue: model.split('|').map(turn).collect(),
            ..Case::new("", CheckerChoice::named(checker.name()))
        };
        case.vocabulary = learn(&[results_of(&case), other_case.to_owned()], "").into();
        let reads = printed
            .match_indices('|')
            .enumerate()
            .map(|(earlier, (at, _))| at - earlier)
            .collect();
        let mut output = Output {
            stdout: printed.replace('|', "").into(),
            reads,
            ..Output::default()
        };
        review_dialogue(checker, &case, &mut output, Setting::default())
            .unwrap()
            .comparison
    }

    #[test]
    fn any_prompts_pass_and_no_wrong_result_hides_among_them() {
        for (checker, model, other, right, wrong) in [
            (
                &Lines as &dyn Checker,
                "[Height: ]| #\n##\n",
                "#\n",
                &[
                    "Size?\n| #\n##\n",
                    "| #\n##\n",
                    "Hi\n> |\n #\n##\nPress Enter to quit.",
                ][..],
                &["Size:  |#\n##\n", "Height: |Here:\n #\n##\n"][..],
            ),
            (
                &Lines,
                "[Year: ]|yes\n",
                "no\n",
                &["Leap? yes or no: |yes\n", "|Type the year:yes\n"],
                &[
                    "|Answer: yes\n",
                    "|Year no: yes\n",
                    "no\nYear: |yes\n",
                    "Year: |yes\nno\n",
                ],
            ),
            (
                &Lines,
                "[N: ]|Sum 1\n[N: ]|Sum 3\n",
                "",
                &["1st: |Sum 1\n\n2nd: |Sum 3\n", "|||Sum 1\nSum 3\n"],
                &[
                    "N: |N: |Sum 3\n",
                    "N: |Sum 1\nSum 2\nN: |Sum 3\n",
                    "N: |Sum 1\n7\nN: |Sum 3\n",
                ],
            ),
            (
                &Values,
                "[Owed: ]|[Owed: ]|4\n",
                "2\n",
                &[
                    "N: |That is not valid.\nAgain: |4\n",
                    "|-1 is negative\n|4 coins\n",
                ],
                &[
                    "N: |0\nN: |4\n",
                    "N: |4 is not valid\nN: |5\n",
                    "N: |not 4\n",
                ],
            ),
            (&Lines, "|1 |4 ", "", &["A: |1 B: |4"], &["A: |2 B: |4"]),
            (
                &Values,
                "[G: ]|Too high\n[G: ]|Took 2\n",
                "Too low\nTook 2\n",
                &[
                    "Try 1: |That is high. Try 2: |2 tries\n",
                    "Pick 1 to 9\n|high\nEnter try 2\n|2\n",
                ],
                &[
                    "G: |G: |2\n",
                    "G: |high\nlow\nG: |2\n",
                    "G: |Too high\nIt is 42\nG: |Took 2\n",
                ],
            ),
        ] {
            for printed in right {
                assert!(
                    !matches!(
                        review(checker, model, other, printed),
                        Comparison::Different(_)
                    ),
                    "{printed}"
                );
            }
            for printed in wrong {
                assert!(
                    matches!(
                        review(checker, model, other, printed),
                        Comparison::Different(_)
                    ),
                    "{printed}"
                );
            }
        }
    }

    #[test]
    fn a_diff_shows_what_was_typed_where_it_was_typed() {
        let Comparison::Different(difference) =
            review(&Lines, "[A: ]|[B: ]|3\n", "", "x? |y? |4\n")
        else {
            panic!("it passed")
        };
        let [Evidence::Diff { lines }] = &difference.evidence[..] else {
            panic!("{difference:?}")
        };
        assert_eq!(
            Vec::from_iter(lines.iter().map(|line| &*line.text)),
            ["x? «1»", "y? «2»", "3", "4"]
        );
    }
}
