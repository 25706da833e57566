//! The one rule for prompts: a prompt is what a program prints every time before a given read,
//! but for any counter or echoed input in it. All else is a result.
//!
//! Reads are told apart by the last line before them, which is the request. The lines above it are
//! looked at from there upwards.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use regex::regex;

use super::numbers::{Numbers, numbers_in};
use super::transcript::Transcript;
use super::waits::{Line, Wait};
use crate::compare::meanings::point_opposite_ways;
use crate::compare::words::{asks, is_request, shape};
use crate::language::probe::{PrintPlace, PrintedTexts};

/// How many of a read's waits are tried, to learn whether it only ever asks again.
const MOST_TRIED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Prompt,
    /// A prompt by the rule, which the handout may all the same require.
    Doubtful,
    Result,
}

/// Whether the model has ignored what was typed before this turn of this run, and asks again.
pub type AsksAgain<'a> = &'a dyn Fn(&Transcript, usize) -> Result<bool>;

pub struct Rule<'a> {
    runs: &'a [Transcript<'a>],
    by_read: HashMap<&'a str, Vec<&'a Wait<'a>>>,
    /// For each wait, the one before it in its run.
    previous: HashMap<(usize, usize), &'a Wait<'a>>,
    /// The reads that follow each read.
    next: HashMap<&'a str, HashSet<&'a str>>,
    /// The forms of the lines before a first read, and the shapes of those after a last one.
    opening: HashSet<&'a str>,
    closing: HashSet<String>,
    texts: &'a dyn Fn() -> &'a PrintedTexts,
    asks_again: AsksAgain<'a>,
    /// By the read, the number of lines back from it, and the form.
    known: HashMap<(&'a str, usize, &'a str), Role>,
}

impl<'a> Rule<'a> {
    pub fn new(
        runs: &'a [Transcript],
        waits: &'a [Wait],
        texts: &'a dyn Fn() -> &'a PrintedTexts,
        asks_again: AsksAgain<'a>,
    ) -> Self {
        let ends = runs.iter().filter_map(|run| run.parts.last());
        let first = waits.iter().filter(|it| it.turn == 0);
        let mut rule = Self {
            runs,
            by_read: HashMap::new(),
            previous: HashMap::new(),
            next: HashMap::new(),
            opening: first.flat_map(|it| &it.lines).map(|it| &*it.form).collect(),
            closing: ends
                .flat_map(|it| it.lines().take(1000))
                .map(shape)
                .collect(),
            texts,
            asks_again,
            known: HashMap::new(),
        };
        for wait in waits {
            rule.by_read.entry(wait.read()).or_default().push(wait);
        }
        for pair in waits.windows(2).filter(|it| it[0].run == it[1].run) {
            let (before, wait) = (&pair[0], &pair[1]);
            rule.previous.insert((wait.run, wait.turn), before);
            let following = rule.next.entry(before.read()).or_default();
            following.insert(wait.read());
        }
        rule
    }

    /// The role of the line that is so far `back` from a read, if those below it are prompts.
    pub fn role(&mut self, wait: &'a Wait, back: usize) -> Result<Role> {
        let key = (wait.read(), back, &*wait.lines[back].form);
        if let Some(&role) = self.known.get(&key) {
            return Ok(role);
        }
        let line_at = |it: &&'a Wait<'a>| Some((*it, it.lines.get(back)?));
        let seen = self.by_read[key.0].iter().filter_map(line_at);
        let seen = Vec::from_iter(seen.filter(|it| it.1.form == key.2));
        let line = seen[0].1;
        let is_written_out = || seen.iter().all(|it| (self.texts)().has(it.1.text));
        let role = match numbers_in(&seen, back <= wait.request || line.is_inline) {
            _ if back < wait.request => Role::Prompt,
            Numbers::Computed if !is_written_out() => Role::Result,
            _ if line.is_inline => self.of_inline(&seen),
            _ if back == wait.request => self.of_request(&seen)?,
            numbers => self.of_line_above(&seen, back, numbers)?,
        };
        self.known.insert(key, role);
        Ok(role)
    }

    /// Whether a line above a result, before the first read, is a greeting: the same in every run,
    /// and never printed again.
    pub fn is_greeting(&self, line: &Line) -> bool {
        let is_again = |run: &Transcript| run.parts[1..].iter().any(|it| it.contains(line.text));
        let is_shown = |run: &Transcript| run.parts[0].contains(line.text);
        let has_later_values = || {
            let mut later = self.by_read.values().flatten().filter(|it| it.turn > 0);
            later.any(|it| it.lines.iter().any(|it| it.form == line.form))
        };
        self.runs.iter().all(|it| is_shown(it) && !is_again(it))
            && !has_later_values()
            && !self.closing.contains(&shape(line.text))
    }

    fn of_request(&self, seen: &[(&Wait, &Line)]) -> Result<Role> {
        let (wait, line) = seen[0];
        let is_opening = seen.iter().any(|it| it.0.turn == 0);
        let is_prompt = if self.closing.contains(&shape(line.text)) {
            is_opening && asks(line.text)
        } else if is_opening {
            let mut firsts = self.by_read.values().flatten().filter(|it| it.turn == 0);
            asks(line.text) || firsts.all(|it| it.read() == wait.read())
        } else if is_request(line.text) {
            !self.tells_direction(seen)
        } else {
            let has_prompts = !self.opening.is_empty();
            match (self.texts)().place_of(line.text) {
                Some(PrintPlace::Conditional) => false,
                _ if asks(line.text) => true,
                Some(PrintPlace::BeforeRead) if has_prompts && self.only_asks_again(wait)? => {
                    return Ok(Role::Doubtful);
                }
                Some(PrintPlace::BeforeRead) => has_prompts,
                None => has_prompts && seen.iter().all(|it| self.always_follows(it.0)),
            }
        };
        Ok(if is_prompt {
            Role::Prompt
        } else {
            Role::Result
        })
    }

    /// Whether nothing but this line and plain requests ever follows the read before it.
    fn always_follows(&self, wait: &Wait) -> bool {
        let before = self.previous[&(wait.run, wait.turn)].read();
        let is_alike = |it: &&str| [wait.read(), before].contains(it) || is_request(it);
        (before == wait.read() || self.next[before].iter().all(is_alike))
            && !self.by_read.contains_key("")
    }

    /// `Higher: ` and `Lower: ` are answers, if either can follow the same read.
    fn tells_direction(&self, seen: &[(&Wait, &Line)]) -> bool {
        let befores = seen
            .iter()
            .filter_map(|it| self.previous.get(&(it.0.run, it.0.turn)));
        let befores = HashSet::<&str>::from_iter(befores.map(|it| it.read()));
        befores.into_iter().any(|before| {
            let mut others = self.next[before].iter().filter(|it| **it != before);
            others.any(|it| point_opposite_ways(it, &seen[0].1.form))
        })
    }

    /// The start of a request's own line is part of it, unless the request is also made without it.
    fn of_inline(&self, seen: &[(&Wait, &Line)]) -> Role {
        let (wait, line) = seen[0];
        let start_of = |it: &&'a Wait<'a>| it.lines.get(1).filter(|it| it.is_inline);
        let mut starts = self.by_read[wait.read()].iter().map(start_of);
        let is_opposed = starts
            .clone()
            .flatten()
            .any(|it| point_opposite_ways(it.text, line.text));
        let is_occasional = starts.any(|it| it.is_none()) && !self.is_on_arrival(seen, 1);
        match !self.opening.contains(&*line.form) && (is_opposed || is_occasional) {
            true => Role::Result,
            false => Role::Prompt,
        }
    }

    fn of_line_above(
        &self,
        seen: &[(&Wait, &Line)],
        back: usize,
        numbers: Numbers,
    ) -> Result<Role> {
        let (wait, line) = seen[0];
        let is_always = seen.len() == self.by_read[wait.read()].len();
        let is_closing = line.has_words() && self.closing.contains(&shape(line.text));
        if !is_always && self.takes_turns(wait, back) {
            return Ok(Role::Doubtful);
        } else if !is_always
            && (is_closing
                || self.is_filled_in_later(wait, back)
                || !self.is_on_arrival(seen, back))
        {
            return Ok(Role::Result);
        } else if self.opening.contains(&*line.form) || is_request(line.text) {
            return Ok(Role::Prompt);
        }
        // A number that was seen only once is not known to be fixed.
        let is_unproven =
            seen.len() == 1 && !line.numbers.is_empty() && !(self.texts)().has(line.text);
        let is_result = is_closing
            || is_unproven
            || (self.texts)().place_of(line.text) == Some(PrintPlace::Conditional)
            || (line.has_words() && self.only_asks_again(wait)?);
        Ok(if is_result {
            Role::Result
        } else if line.echoes_words
            || numbers == Numbers::Echo
            || (numbers == Numbers::Fixed && may_be_required(wait, back))
        {
            Role::Doubtful
        } else {
            Role::Prompt
        })
    }

    /// Whether a row of blanks is the first state of one that changes, as in hangman.
    fn is_filled_in_later(&self, wait: &Wait, back: usize) -> bool {
        let own = wait.lines[back].text.trim_end();
        let is_later_state = |it: &Line| {
            let pairs = || it.text.trim_end().chars().zip(own.chars());
            it.text.trim_end().len() == own.len()
                && pairs().any(|(a, b)| a != b)
                && pairs().any(|(a, b)| a == b && a != ' ')
        };
        !wait.lines[back].has_words()
            && self.by_read[wait.read()]
                .iter()
                .filter_map(|it| it.lines.get(back))
                .any(is_later_state)
    }

    /// Whether every run has the same lines here in the same order from its start, whatever is
    /// typed, as with whose turn it is.
    fn takes_turns(&self, wait: &Wait, back: usize) -> bool {
        let mut runs = Vec::from_iter(self.by_read[wait.read()].chunk_by(|a, b| a.run == b.run));
        runs.sort_by_key(|it| std::cmp::Reverse(it.len()));
        let is_same = |(a, b): (&&Wait, &&Wait)| {
            let lines = a.lines.get(back).zip(b.lines.get(back));
            lines.is_some_and(|(a, b)| a.text == b.text && a.has_words())
        };
        let first = |at: usize| runs[0][at].lines.get(back).map(|it| it.text);
        runs.get(1).is_some_and(|it| it.len() > 2)
            && (1..runs[0].len()).all(|at| first(at) != first(at - 1))
            && (runs.iter()).all(|run| run[0].turn == 0 && run.iter().zip(runs[0]).all(is_same))
    }

    /// Whether a line is printed just when the program first comes to its read, as a greeting is,
    /// or just whenever it comes there anew, as the heading of an inner loop is.
    fn is_on_arrival(&self, seen: &[(&Wait, &Line)], back: usize) -> bool {
        let (waits, form) = (&self.by_read[seen[0].0.read()], &seen[0].1.form);
        let is_shown = |wait: &Wait| wait.lines.iter().skip(back).any(|it| it.form == *form);
        let is_first = |at: usize| at == 0 || waits[at - 1].run != waits[at].run;
        let is_anew = |at: usize| {
            let (wait, before) = (
                waits[at],
                self.previous.get(&(waits[at].run, waits[at].turn)),
            );
            before.is_none_or(|it| {
                it.read() != wait.read()
                    || it.lines[it.request].numbers > wait.lines[wait.request].numbers
            })
        };
        [&is_first as &dyn Fn(usize) -> bool, &is_anew]
            .iter()
            .any(|arrives| (0..waits.len()).all(|at| arrives(at) == is_shown(waits[at])))
    }

    /// Whether the program comes to this read only to ask again for a value.
    fn only_asks_again(&self, wait: &Wait) -> Result<bool> {
        for wait in self.by_read[wait.read()].iter().take(MOST_TRIED) {
            if wait.turn == 0 || !(self.asks_again)(&self.runs[wait.run], wait.turn)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether a fixed line above a request is a statement, as `Access granted` is, or part of a drawing.
/// A menu is neither.
fn may_be_required(wait: &Wait, back: usize) -> bool {
    let is_offer =
        |it: &Line| regex!(r"(?i)^\W*(\d+|[a-z])(\s*[-.):\]]|\s)\s*\p{L}|please").is_match(it.text);
    let line = &wait.lines[back];
    let near = [back - 1, back + 1]
        .into_iter()
        .filter(|it| *it > wait.request);
    let is_drawn = near
        .filter_map(|it| wait.lines.get(it))
        .any(|it| !it.has_words());
    !wait.lines[wait.request + 1..].iter().any(is_offer) && (line.has_words() || is_drawn)
}
