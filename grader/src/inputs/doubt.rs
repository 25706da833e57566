//! Why an input may lie outside the task, so that a right program could fail on it.

use std::collections::BTreeSet;

use super::tree::Slot;

pub type Doubts = BTreeSet<Doubt>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Doubt {
    pub kind: DoubtKind,
    /// Empty if it is about the whole input.
    pub slot: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DoubtKind {
    Zero,
    One,
    Negative,
    Positive,
    Larger,
    Smaller,
    Empty,
    Length,
    Order,
    PastTheList,
    NewWord,
    NewCharacter,
    Repeat,
    UnequalLengths,
    NotTheLength,
    NoTriangle,
    // The model's own code never settles those from here on.
    NewCommand,
    UnknownWord,
    UnknownCharacter,
    Unpaired,
    Fraction,
    Tie,
    Rounding,
    NoAnswer,
    OddAnswer,
    NotValidated,
}

impl Doubt {
    pub fn about_all(kind: DoubtKind) -> Self {
        Self {
            kind,
            slot: Slot::default(),
        }
    }
}

impl DoubtKind {
    /// Whether it shows in the input alone, and is gone once an example is like that too.
    pub fn is_of_the_input(self) -> bool {
        self < Self::NewCommand
    }

    /// A clause, for "…, so the task may not allow it".
    pub fn reason(self) -> &'static str {
        match self {
            Self::Zero => "no case has a zero there",
            Self::One => "no case has a number as low as 1",
            Self::Negative => "no case has a negative number there",
            Self::Positive => "no case has a positive number there",
            Self::Larger => "no case has so large a number there",
            Self::Smaller => "no case has so small a number there",
            Self::Empty => "no case is empty there",
            Self::Length => "no case has that length there",
            Self::Order => "the values of every case are in another order",
            Self::PastTheList => "no case has a number there that is past the end of its list",
            Self::NewWord | Self::UnknownWord => "no case has that word",
            Self::NewCharacter | Self::UnknownCharacter => "no case has such characters there",
            Self::Unpaired => "every case has its quotes and brackets in pairs",
            Self::Repeat => "no case has a repeat there",
            Self::UnequalLengths => "those two are equally long in every case",
            Self::NotTheLength => "that number goes with the list's length in every case",
            Self::NoTriangle => "the numbers of every case could be the sides of a triangle",
            Self::Fraction => "no case has a fraction there",
            Self::NewCommand => "no case shows how that command is used",
            Self::Tie => "the answer rests on how the model breaks a tie",
            Self::Rounding => "the answer rests on how the model rounds",
            Self::NoAnswer => "the model gives no answer",
            Self::OddAnswer => "the model's answer has a number unlike any in the cases",
            Self::NotValidated => "the input validator could not be asked",
        }
    }
}
