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
    // These are slight: the input is of the examples' kind, and only not between them.
    Below,
    Above,
    Shorter,
    Longer,
    OffStep,
    NewLetter,
    NewNeighbours,
    Pattern,
    Absent,
    Remainder,
    Digit,
    NoDate,
    NoPower,
    Board,
    NotGenerated,
    // The others are serious.
    Zero,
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

    /// Such an input is asked about. It is still tried on a class, and on a fix, as any other is.
    pub fn is_slight(self) -> bool {
        self <= Self::NotGenerated
    }

    /// Whether it breaks a rule that the task may have for the input's form.
    pub fn is_of_the_form(self) -> bool {
        (Self::NewNeighbours..=Self::Board).contains(&self)
    }

    /// A clause, for "…, so the task may not allow it".
    pub fn reason(self) -> &'static str {
        match self {
            Self::Zero => "no case has a zero there",
            Self::Shorter => "no case is so short there",
            Self::Longer => "no case is so long there",
            Self::OffStep => {
                "a number or a length there is odd in every case, or a multiple of one number"
            }
            Self::NewLetter => "that character is outside the range of those in the cases",
            Self::NewNeighbours => "no case has such characters in that order",
            Self::Pattern => "it breaks a pattern that every case has",
            Self::Absent => "in every case that value is also in the list or the text",
            Self::Remainder => "in every case one of those numbers divides the other",
            Self::Digit => "no case has so large a digit or pair of digits there",
            Self::NoDate => "every case could be a date, and it could not",
            Self::NoPower => "the number there is a square in every case, or a power of two",
            Self::Board => "that board may not arise in a game",
            Self::NotGenerated => "the generator did not make it",
            Self::Negative => "no case has a negative number there",
            Self::Positive => "no case has a positive number there",
            Self::Larger | Self::Above => "no case has so large a number there",
            Self::Smaller | Self::Below => "no case has so small a number there",
            Self::Empty => "no case is empty there",
            Self::Length => "no case has that length there",
            Self::Order => "the values of every case are in another order",
            Self::PastTheList => {
                "no case has a number there that is past the end of its list or text"
            }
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
