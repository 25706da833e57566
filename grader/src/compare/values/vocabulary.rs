//! What a problem's expected outputs, taken together, show about its words.

use std::collections::{BTreeMap, BTreeSet};

use super::alternatives::{Answer, Variation, variation};
use super::input::Input;
use super::items::{Item, Kind, items};
use super::reading::{Line, Role, phrases_at};
use crate::compare::meanings::{Meaning, meanings};
use crate::compare::words::{is_filler, shape};
use crate::model::{Case, Recording};

/// Only so many lines of an output are learnt from.
const MOST_LINES: usize = 10_000;

#[derive(Debug, Default)]
pub struct Vocabulary {
    /// The model's fixed words and numbers, as [`super::literals_of`] lists them.
    pub(super) literals: BTreeSet<String>,
    /// The stems that every output has.
    everywhere: BTreeSet<String>,
    /// The characters that bars and drawings of varying size are made of.
    drawn: BTreeSet<char>,
    /// The stems of the fixed words that vary with the input.
    choices: BTreeSet<String>,
    /// Those of them that only repeat a typed command, and so may be left out.
    pub(super) commanded: BTreeSet<String>,
    /// The lines, blanked, in which a choice of another line is only a label.
    pub(super) fixed_lines: BTreeSet<String>,
    /// The lines of words alone that are printed for some inputs only.
    pub(super) messages: BTreeSet<String>,
    /// The choices of each kind of line that has any.
    pub(super) answers: BTreeSet<BTreeSet<String>>,
    /// The stems of all the model's fixed words.
    pub(super) words: BTreeSet<String>,
    /// The known meanings of those.
    pub(super) meanings: BTreeSet<Meaning>,
    pub result_shapes: BTreeSet<String>,
    pub prompt_shapes: BTreeSet<String>,
    /// The shapes of the whole prompts that are ever followed by a result and another read.
    pub answered_prompts: BTreeSet<String>,
    /// Whether there were different outputs to learn from.
    pub is_informed: bool,
}

impl Vocabulary {
    pub const EMPTY: Self = Self {
        literals: BTreeSet::new(),
        everywhere: BTreeSet::new(),
        drawn: BTreeSet::new(),
        choices: BTreeSet::new(),
        commanded: BTreeSet::new(),
        fixed_lines: BTreeSet::new(),
        messages: BTreeSet::new(),
        answers: BTreeSet::new(),
        words: BTreeSet::new(),
        meanings: BTreeSet::new(),
        result_shapes: BTreeSet::new(),
        prompt_shapes: BTreeSet::new(),
        answered_prompts: BTreeSet::new(),
        is_informed: false,
    };

    pub(super) fn of_cases(
        cases: &[(&Case, String)],
        literals: Option<BTreeSet<String>>,
        recorded_choices: &BTreeSet<String>,
    ) -> Self {
        let lines = |text| str::lines(text).take(MOST_LINES);
        let shapes = |text| lines(text).map(shape).filter(|it| !it.is_empty());
        let turns = cases.iter().flat_map(|it| &it.0.dialogue);
        let prompts = BTreeSet::from_iter(turns.map(|it| &*it.prompt));
        let pairs = cases.iter().flat_map(|it| it.0.dialogue.windows(3));
        let answered = pairs.filter(|it| !it[1].is_silent());
        let mut learnt = Self {
            answered_prompts: answered.map(|it| shape(&it[0].prompt)).collect(),
            result_shapes: cases.iter().flat_map(|it| shapes(&it.1)).collect(),
            prompt_shapes: prompts.iter().flat_map(|it| shapes(it)).collect(),
            is_informed: cases.iter().any(|it| it.1 != cases[0].1),
            ..Self::default()
        };
        let inputs = Vec::from_iter(cases.iter().map(|it| Input::of(it.0)));
        let cut = |text| Vec::from_iter(lines(text).map(|line| items(line, true)));
        let outputs = Vec::from_iter(cases.iter().map(|it| cut(&it.1)));
        learnt.learn_fixed_text(&outputs, &inputs, literals);

        let mut answers = Vec::new();
        for (output, ((case, results), input)) in cases.iter().zip(&inputs).enumerate() {
            let whole = case.dialogue.is_empty().then_some((&**results, ""));
            let asked = [""]
                .into_iter()
                .chain(case.dialogue.iter().map(|it| &*it.prompt));
            let turns = case.dialogue.iter().map(|it| &*it.result).zip(asked);
            answers.extend(turns.chain(whole).map(|(result, prompt)| Answer {
                output,
                prompt: shape(prompt),
                lines: learnt.read(result.lines().take(MOST_LINES), input, true),
            }));
        }
        let recorded = recorded_choices.iter().flat_map(|it| items(it, true));
        Variation {
            choices: learnt.choices,
            fixed_lines: learnt.fixed_lines,
            messages: learnt.messages,
        } = variation(&answers, cases.len());
        let recorded = &BTreeSet::from_iter(recorded.map(|it| it.stem())) - &learnt.choices;
        learnt.choices.extend(recorded.iter().cloned());
        for line in answers.iter().flat_map(|it| &it.lines) {
            let stems = BTreeSet::from_iter(line.with(Role::Label).map(Item::stem));
            // A kit's cases may show only one of the answers.
            if !stems.is_disjoint(&recorded) && !learnt.messages.contains(&line.blanked()) {
                learnt.fixed_lines.remove(&line.blanked());
            }
            if !learnt.fixed_lines.contains(&line.blanked()) {
                learnt.answers.insert(&stems & &learnt.choices);
            }
            if !stems.is_subset(&learnt.words) {
                let words = line.with(Role::Label).flat_map(|it| meanings(it.text));
                learnt.meanings.extend(words);
                learnt.words.extend(stems);
            }
        }
        learnt.answers.remove(&BTreeSet::new());
        learnt
    }

    fn learn_fixed_text(
        &mut self,
        outputs: &[Vec<Vec<Item>>],
        inputs: &[Input],
        literals: Option<BTreeSet<String>>,
    ) {
        // For each stem, the outputs that have it, and those in which it was not typed.
        let mut seen = BTreeMap::<String, [BTreeSet<usize>; 2]>::new();
        for (index, (output, input)) in outputs.iter().zip(inputs).enumerate() {
            for item in output.iter().flatten().filter(|it| it.kind != Kind::Number) {
                let [all, untyped] = seen.entry(item.stem()).or_default();
                all.insert(index);
                untyped.extend((!input.has_word(item)).then_some(index));
            }
        }
        let written = outputs.iter().filter(|it| !it.concat().is_empty()).count();
        // A word that the source lacks and every case types is echoed, like any other name.
        let is_echoed = |(stem, [_, untyped]): &(&String, &[BTreeSet<usize>; 2])| {
            untyped.is_empty() && literals.as_ref().is_some_and(|it| !it.contains(*stem))
        };
        let everywhere = (seen.iter()).filter(|it| it.1[0].len() == written && !is_echoed(it));
        self.everywhere = everywhere.map(|it| it.0.clone()).collect();
        let recurring = seen
            .iter()
            .filter(|it| it.1[1].len() > 1 || is_filler(it.0));
        self.literals = literals.unwrap_or_else(|| recurring.map(|it| it.0.clone()).collect());

        // A number of the source's is a value all the same, if others stand in its place.
        let mut runs = BTreeMap::<char, BTreeSet<&str>>::new();
        let mut slots = BTreeSet::new();
        let slot = |phrase: &str| shape(phrase);
        for items in outputs.iter().flatten() {
            for (at, item) in items.iter().enumerate() {
                let phrases = phrases_at(items, at);
                if !phrases.iter().any(|it| self.literals.contains(it)) {
                    slots.extend(
                        phrases
                            .iter()
                            .map(|it| slot(it))
                            .filter(|it| it.contains(char::is_alphabetic)),
                    );
                }
                if matches!(item.kind, Kind::Symbols | Kind::Drawing) {
                    for c in item.text.chars().filter(|c| *c != ' ') {
                        runs.entry(c).or_default().insert(item.text);
                    }
                }
            }
        }
        self.literals
            .retain(|it| !it.contains(' ') || !slots.contains(&slot(it)));
        let varies = |texts: &BTreeSet<&str>| {
            texts.len() > 1
                && texts
                    .iter()
                    .any(|it| it.len() > 2 && !self.everywhere.contains(*it))
        };
        self.drawn = runs
            .iter()
            .filter(|it| varies(it.1))
            .map(|it| *it.0)
            .collect();
        // A rule is one line, and a drawing has several.
        let is_drawing = |line: &Vec<Item>| line.first().is_some_and(|it| it.kind == Kind::Drawing);
        let pairs = outputs.iter().flat_map(|it| it.windows(2));
        let rows = pairs.filter(|it| it.iter().all(is_drawing)).flatten();
        self.drawn
            .extend(rows.flat_map(|it| it[0].text.chars()).filter(|c| *c != ' '));
    }

    /// The model's lines that are not blank.
    pub(super) fn read<'a>(
        &self,
        lines: impl Iterator<Item = &'a str>,
        input: &Input,
        groups: bool,
    ) -> Vec<Line<'a>> {
        let line = |text: &'a str| {
            let items = items(text, groups);
            let is_computed = |at: usize| {
                let (item, stem) = (&items[at], items[at].stem());
                match item.kind {
                    Kind::Number => !phrases_at(&items, at)
                        .iter()
                        .any(|it| self.literals.contains(it)),
                    Kind::Word => {
                        !self.literals.contains(&stem)
                            && !self.everywhere.contains(&stem)
                            && stem != "th"
                    }
                    Kind::Symbols | Kind::Drawing => self.is_drawn(item),
                }
            };
            let mut values = Vec::from_iter((0..items.len()).map(is_computed));
            // A typed text may hold words that the source has too.
            let forward = (1..items.len()).map(|at| (at - 1, at));
            for (from, to) in forward.clone().chain(forward.rev().map(|(a, b)| (b, a))) {
                let between = &text[items[from.min(to)].bytes.end..items[from.max(to)].bytes.start];
                values[to] |= values[from]
                    && items[from].kind == Kind::Word
                    && !between.contains(':')
                    && input.has_word(&items[to])
                    && !self.everywhere.contains(&items[to].stem());
            }
            let role = |(item, is_value): (Item<'a>, bool)| match is_value {
                true => (item, Role::Value),
                false => self.with_role(item),
            };
            let mut line = Line {
                is_message: false,
                text,
                items: items.into_iter().zip(values).map(role).collect(),
            };
            if line.with(Role::Choice).next().is_some()
                && self.fixed_lines.contains(&line.blanked())
            {
                let choices = line.items.iter_mut().filter(|it| it.1 == Role::Choice);
                choices.for_each(|it| it.1 = Role::Label);
            }
            line.is_message =
                line.with(Role::Value).next().is_none() && self.messages.contains(&line.blanked());
            line
        };
        lines.filter(|it| !it.trim().is_empty()).map(line).collect()
    }

    /// For an item that is no value. `not` is a choice wherever it is.
    pub(super) fn with_role<'a>(&self, item: Item<'a>) -> (Item<'a>, Role) {
        let stem = item.stem();
        match self.choices.contains(&stem) || (stem == "not" && !self.words.is_empty()) {
            true => (item, Role::Choice),
            false => (item, Role::Label),
        }
    }

    pub(super) fn is_drawn(&self, item: &Item) -> bool {
        item.kind != Kind::Number
            && item.kind != Kind::Word
            && item.text.chars().any(|c| self.drawn.contains(&c))
    }

    /// Whether the model's results have lines without words that are made of these characters.
    pub fn draws_with(&self, shape: &str) -> bool {
        let is_bare = |it: &&String| !it.contains(char::is_alphabetic);
        let mut bare = self.result_shapes.iter().filter(is_bare);
        bare.any(|other| shape.chars().all(|c| c == ' ' || other.contains(c)))
    }

    /// One of the model's lines with its values blanked, and its choices.
    pub fn wording_of(&self, line: &str, input: &Input) -> (String, Vec<String>) {
        let lines = self.read([line].into_iter(), input, true);
        let choices = lines.iter().flat_map(|it| it.with(Role::Choice));
        let choices = choices.map(|it| it.text.to_owned()).collect();
        (lines.iter().map(Line::blanked).collect(), choices)
    }

    /// Adds what is needed to read these results without the model, and nothing of any others.
    pub fn record(&self, results: &str, recording: &mut Recording) {
        for items in results.lines().map(|line| items(line, true)) {
            for (at, item) in items.iter().enumerate() {
                let keys = phrases_at(&items, at).into_iter().chain([item.stem()]);
                recording
                    .literals
                    .extend(keys.filter(|it| self.literals.contains(it)));
                if self.choices.contains(&item.stem()) {
                    recording.values.insert(item.text.to_owned());
                }
            }
        }
    }
}
