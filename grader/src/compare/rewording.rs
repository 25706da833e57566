//! A line that a program words otherwise, with what is needed to weigh it against its other lines.

use std::collections::BTreeSet;

use crate::model::{Wording, WordingDecision};
use crate::text::{printable, shortened};

const LONGEST: usize = 200;

#[derive(Clone, Debug)]
pub struct Rewording {
    pub wording: Wording,
    /// The line with its values blanked, whatever it stands for.
    pub blanked: String,
    /// How often it is printed on this case.
    pub count: usize,
    /// The words that the model's line lacks.
    pub new_words: BTreeSet<String>,
    /// The choices of the model's line, such as `high`.
    pub stands_for: BTreeSet<String>,
    /// The choices that it has, and the model prints for other inputs.
    pub other_choices: BTreeSet<String>,
    /// Whether it has words of its own in place of those.
    pub is_substitute: bool,
    /// Whether it was taken to hold a message too, for which the program has no line.
    pub may_hold_message: bool,
    /// Whether its doubt goes if another case has the same wording without it.
    pub may_be_chance: bool,
    /// Otherwise it is a prompt, or stands where the model has no result.
    pub is_result: bool,
    /// Whether the program reads again after it.
    pub precedes_read: bool,
}

fn shown(text: &str) -> String {
    printable(&shortened(text.trim(), LONGEST))
}

impl Rewording {
    /// One that costs the wording penalty. `model` is the line that it stands for, blanked too.
    pub fn new(blanked: String, example: &str, model: Option<String>) -> Self {
        Self {
            wording: Wording {
                text: shown(&blanked),
                model: shown(&model.unwrap_or_default()),
                example: shown(example),
                decision: WordingDecision::Wording,
                undecided: false,
                reason: String::new(),
            },
            blanked,
            count: 1,
            new_words: BTreeSet::new(),
            stands_for: BTreeSet::new(),
            other_choices: BTreeSet::new(),
            is_substitute: false,
            may_hold_message: false,
            may_be_chance: false,
            is_result: true,
            precedes_read: false,
        }
    }

    /// A difference that is no printed line, as a sentence without its full stop.
    pub fn remark(text: &str) -> Self {
        Self::outside_results(text.to_owned(), "", None)
    }

    pub fn outside_results(blanked: String, example: &str, model: Option<String>) -> Self {
        Self {
            is_result: false,
            ..Self::new(blanked, example, model)
        }
    }

    /// A decision on it will hold only where it stands for the same line of the model's.
    pub fn for_that_line(mut self) -> Self {
        let Wording { text, model, .. } = &mut self.wording;
        if !model.is_empty() {
            *text = format!("{text} (for {model})");
        }
        self
    }

    pub fn costing(mut self, decision: WordingDecision) -> Self {
        self.wording.decision = decision;
        self
    }

    pub fn free_until_decided(self, reason: &str) -> Self {
        self.costing(WordingDecision::Right)
            .undecided(reason.to_owned())
    }

    pub fn failing_until_decided(self, reason: &str) -> Self {
        self.costing(WordingDecision::Wrong)
            .undecided(reason.to_owned())
    }

    pub fn undecided(mut self, reason: String) -> Self {
        (self.wording.undecided, self.wording.reason) = (true, reason);
        self
    }

    /// A line that is only added is wrong. Before a read it may be a prompt, so staff are asked.
    pub fn added(self, reason: String) -> Self {
        match self.precedes_read {
            true => {
                let line = &self.wording.example;
                let reason =
                    format!("No result like `{line}` is expected there, but it may be a prompt.");
                self.failing_until_decided(&reason)
            }
            false => self.wrong(reason),
        }
    }

    pub fn wrong(mut self, reason: String) -> Self {
        (self.wording.undecided, self.wording.reason) = (false, reason);
        self.costing(WordingDecision::Wrong)
    }
}
