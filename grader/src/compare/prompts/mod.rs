//! Divides a program's outputs into prompts and results, by what all its runs show together.

mod numbers;
mod pattern;
mod rule;
#[cfg(test)]
mod tests;
mod transcript;
mod unflushed;
mod waits;

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use anyhow::Result;

use self::pattern::turn_cut_at;
pub use self::pattern::{PromptPattern, results_in, without_leading_blank_lines};
pub use self::rule::AsksAgain;
use self::rule::{Role, Rule};
pub use self::transcript::{Transcript, own_output, without_last_request};
use self::waits::{Line, Typed, Wait};
use super::values::{Vocabulary, holds_a_value_of};
use super::words::{asks, complains, is_request, shape};
use crate::language::Program;
use crate::language::probe::PrintedTexts;
use crate::model::Turn;

pub struct Dialogues {
    /// For each run.
    pub turns: Vec<Vec<Turn>>,
    /// The forms of each prompt's lines from the last one back, and the space that ends it.
    prompts: Vec<(Vec<String>, String)>,
}

impl Dialogues {
    pub fn pattern(&self) -> PromptPattern {
        let prompts = self.prompts.iter();
        PromptPattern::new(
            prompts.map(|(forms, end)| (forms.iter().map(|it| &**it).collect(), &**end)),
        )
    }
}

/// `model` is what is known of the model's outputs, where the runs are a student's.
pub fn find_prompts(
    mut runs: Vec<Transcript>,
    source: Option<&Program>,
    model: Option<&Vocabulary>,
    asks_again: AsksAgain,
) -> Result<Dialogues> {
    let read_texts = move || source.map(PrintedTexts::of).unwrap_or_default();
    let texts = LazyCell::new(read_texts);
    let texts = || &*texts;
    for run in runs.iter_mut().filter(|_| model.is_some()) {
        unflushed::put_late_prompts_back(run, &|line| texts().prompt_length(line));
    }
    let typed = Vec::from_iter(runs.iter().map(Typed::of));
    // A result that has no newline runs into the prompt after it.
    let result_at = |run: usize, turn: usize, line: &str| {
        let result = &runs[run].case.dialogue.get(turn)?.result;
        let end = result
            .rsplit('\n')
            .next()
            .filter(|it| !it.trim().is_empty())?;
        let rest = line.strip_prefix(end).filter(|it| !it.trim().is_empty());
        rest.filter(|_| model.is_some()).map(|_| end.len())
    };
    let waits = waits::waits(&runs, &typed, &result_at);
    let roles = roles(&runs, &waits, &texts, model, asks_again)?;

    let whole = |part: &String| Turn {
        result: part.clone(),
        ..Turn::default()
    };
    let mut found = Dialogues {
        turns: Vec::from_iter(runs.iter().map(|it| it.parts.iter().map(whole).collect())),
        prompts: Vec::new(),
    };
    for (wait, roles) in waits.iter().zip(&roles) {
        let part = &runs[wait.run].parts[wait.turn];
        let mut turn = turn_of(part, &wait.lines, roles);
        // The full stop that sets a result off from a request on its line is the request's.
        let bare = turn
            .result
            .trim_end()
            .trim_end_matches(['.', ',', ';', '!']);
        let theirs = runs[wait.run]
            .case
            .dialogue
            .get(wait.turn)
            .filter(|_| model.is_some());
        if wait.lines.iter().any(|it| it.is_inline)
            && !bare.is_empty()
            && theirs.is_some_and(|it| it.result.trim_end() == bare)
        {
            (turn.result, turn.whole) = (format!("{bare}\n"), Some(part.clone()));
        }
        found.turns[wait.run][wait.turn] = turn;
        let lines = wait.lines.iter().zip(roles);
        let forms = lines.take_while(|it| *it.1 != Role::Result);
        let ending = part[part.trim_end().len()..].to_owned();
        let prompt = (forms.map(|it| it.0.form.clone()).collect(), ending);
        if found.prompts.last() != Some(&prompt) {
            found.prompts.push(prompt);
        }
    }
    if runs
        .iter()
        .any(|run| (0..run.parts.len()).any(|it| run.hides_reads(it)))
    {
        let pattern = found.pattern();
        for (run, turns) in runs.iter().zip(&mut found.turns) {
            for (index, turn) in turns.iter_mut().enumerate() {
                if run.hides_reads(index) {
                    turn.result = results_in(&pattern.turns(&turn.result));
                    turn.whole = Some(run.parts[index].clone());
                }
            }
        }
    }
    Ok(found)
}

/// For each wait, the role of each of its lines.
fn roles<'a>(
    runs: &'a [Transcript],
    waits: &'a [Wait],
    texts: &'a dyn Fn() -> &'a PrintedTexts,
    model: Option<&Vocabulary>,
    asks_again: AsksAgain<'a>,
) -> Result<Vec<Vec<Role>>> {
    let mut rule = Rule::new(runs, waits, texts, asks_again);
    let model_turn = |wait: &Wait| runs[wait.run].case.dialogue.get(wait.turn);
    // The forms that are also printed where the model has no result, and so stand for none.
    let unrelated = waits
        .iter()
        .filter(|it| model_turn(it).map_or(it.turn == 0, Turn::is_silent));
    let mut unrelated =
        HashSet::<&str>::from_iter(unrelated.flat_map(|it| &it.lines).map(|it| &*it.form));
    // Nor does a request that is the same after different results.
    let mut results = HashMap::new();
    for (line, turn) in waits
        .iter()
        .filter_map(|it| it.lines.first().zip(model_turn(it)))
    {
        let result = shape(&turn.result);
        let is_other = *results.entry(&line.form).or_insert(result.clone()) != result;
        if is_other
            && line.has_words()
            && (is_request(line.text) || line.text.contains('?'))
            && !complains(line.text)
        {
            unrelated.insert(&line.form);
        }
    }
    let mut all = Vec::new();
    for wait in waits {
        let mut roles = vec![Role::Result; wait.lines.len()];
        let mut is_above_result = false;
        for (back, line) in wait.lines.iter().enumerate() {
            // The model's own line is never one too many, even in a program that has no prompts.
            let is_models = |it: &Turn| it.doubtful.iter().any(|it| it == line.text.trim());
            let known = model.and_then(|it| match model_turn(wait).is_some_and(is_models) {
                true => Some(Role::Prompt),
                false => as_in_model(it, line, back, &unrelated),
            });
            roles[back] = match known {
                Some(role) if !is_above_result => role,
                None if !is_above_result => rule.role(wait, back)?,
                Some(Role::Result) => Role::Result,
                _ if wait.turn == 0 && rule.is_greeting(line) => Role::Prompt,
                _ => Role::Result,
            };
            is_above_result |= roles[back] == Role::Result;
        }
        if let Some((vocabulary, turn)) = model.zip(model_turn(wait))
            && runs[wait.run].case.judges_values()
        {
            keep_reworded_results(vocabulary, turn, wait, &unrelated, &mut roles);
        }
        all.push(roles);
    }
    if model.is_none() {
        doubt_ends_of_results(waits, &mut all);
    }
    Ok(all)
}

/// A student's line has the role that the same line has in the model's output.
fn as_in_model(
    model: &Vocabulary,
    line: &Line,
    back: usize,
    unrelated: &HashSet<&str>,
) -> Option<Role> {
    let shape = shape(line.text);
    let is_result = match line.has_words() {
        true => {
            model.result_shapes.contains(&shape)
                || line.is_inline
                    && model
                        .result_shapes
                        .contains(shape.trim_end_matches(['.', ',', ';', '!']))
        }
        // A rule of stars in a menu is no row of a drawing.
        false => !unrelated.contains(&*line.form) && model.draws_with(&shape),
    };
    match (is_result, model.prompt_shapes.contains(&shape)) {
        (true, false) => Some(Role::Result),
        (false, true) if back > 0 && line.has_words() => Some(Role::Prompt),
        _ => None,
    }
}

/// Where results may be in other words, a line that comes only with a result of the model's is that
/// result, if it holds one of its values or if nothing else could be it.
fn keep_reworded_results(
    model: &Vocabulary,
    turn: &Turn,
    wait: &Wait,
    unrelated: &HashSet<&str>,
    roles: &mut [Role],
) {
    let is_related = |back: &usize| !unrelated.contains(&*wait.lines[*back].form);
    let holds_value = |back: &usize| holds_a_value_of(model, &turn.result, wait.lines[*back].text);
    let mut lowest = (1..roles.len()).filter(is_related).find(holds_value);
    if lowest.is_none() && !roles.contains(&Role::Result) {
        let is_message = !turn.result.contains(|c: char| c.is_ascii_digit());
        let is_own = |it: &usize| !model.prompt_shapes.contains(&shape(wait.lines[*it].text));
        let candidates = (0..roles.len()).rev().filter(is_related).filter(is_own);
        lowest = candidates.take(1).find(|it| is_message || holds_value(it));
    }
    if let Some(lowest) = lowest {
        roles[lowest..].fill(Role::Result);
    }
}

/// A fixed line just below a result may be its end. It surely is if it is ever drawn with the same
/// characters as that, as the tip of a triangle is.
fn doubt_ends_of_results(waits: &[Wait], all: &mut [Vec<Role>]) {
    let opening = waits
        .iter()
        .filter(|it| it.turn == 0)
        .flat_map(|it| &it.lines);
    let opening = HashSet::<&str>::from_iter(opening.map(|it| &*it.form));
    let mut places = HashMap::<&str, Vec<(usize, usize)>>::new();
    for (index, wait) in waits.iter().enumerate() {
        for (back, line) in wait.lines.iter().enumerate().skip(1) {
            let is_open =
                !line.is_inline && !is_request(line.text) && !opening.contains(&*line.form);
            if all[index][back] != Role::Result && is_open {
                places.entry(&line.form).or_default().push((index, back));
            }
        }
    }
    // From the top down, since a line that is a result makes the next one its end.
    let mut places = Vec::from_iter(places.into_values());
    places.sort_by_key(|it| std::cmp::Reverse((it[0].1, it[0].0)));
    for places in places {
        let above = |&(index, back): &(usize, usize)| {
            let (line, above) = (&waits[index].lines[back], waits[index].lines.get(back + 1)?);
            let touches = above.start + above.text.len() == line.start;
            (touches && all[index][back + 1] == Role::Result).then_some((line, above))
        };
        let is_drawn = |(line, above): (&Line, &Line)| {
            !line.has_words() && line.form.chars().all(|it| above.form.contains(it))
        };
        if places.iter().filter_map(above).any(is_drawn) {
            places
                .iter()
                .for_each(|it| all[it.0][it.1..].fill(Role::Result));
        } else if places.iter().all(|it| above(it).is_some()) {
            places
                .iter()
                .for_each(|it| all[it.0][it.1] = Role::Doubtful);
        }
    }
}

fn turn_of(part: &str, lines: &[Line], roles: &[Role]) -> Turn {
    let prompts = roles.iter().take_while(|it| **it != Role::Result).count();
    let start = prompts
        .checked_sub(1)
        .map_or(part.len(), |it| lines[it].start);
    let mut turn = turn_cut_at(part, start);
    // A request that is a result counts as a line, and so does a sentence in front of a request.
    let is_ended = |line: &Line| match line.is_inline {
        true => line.text.trim_end().ends_with(['.', ',', ';', '!']),
        false => !line.text.ends_with('\n') && asks(line.text),
    };
    if lines.get(prompts).is_some_and(is_ended) {
        turn.result = format!("{}\n", turn.result.trim_end());
    }
    for (index, (line, role)) in lines.iter().zip(roles).enumerate() {
        if *role == Role::Doubtful {
            turn.doubtful.push(line.text.trim().to_owned());
        } else if *role == Role::Prompt && index > prompts {
            let greeting = line.start..line.start + line.text.len();
            turn.result.replace_range(greeting, "");
        }
    }
    if turn.printed() != part {
        turn.whole = Some(part.to_owned());
    }
    turn
}
