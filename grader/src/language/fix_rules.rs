//! What the search for a fix knows of a language: its `fixes.toml`.
//!
//! A template here is source code, in which a `{word}` stands for other code.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::syntax::Names;
use super::template::{Pattern, Template};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FixRules {
    /// The kinds of node that have a condition, and are not loops.
    pub branches: Names,
    /// Whether a block is known by its indentation.
    pub indented: bool,
    /// Whether a block's last statement may be its value.
    pub tail_values: bool,
    /// Whether the compiler wants a `return` on every path, and a value for every variable.
    pub checks_flow: bool,
    /// The types that hold whole numbers, and those that hold fractions.
    pub integers: Names,
    pub fractions: Names,
    /// Match a whole expression that is a whole number, and one that is no number.
    pub whole_values: Option<Pattern>,
    pub other_values: Option<Pattern>,
    /// The placeholder that reads a type, where the two must agree.
    pub formats: BTreeMap<String, String>,
    /// Finds a named constant: its name, then its value.
    pub constant: Option<Pattern>,

    /// Finds a statement that prints, and one that reads.
    pub prints: Option<Pattern>,
    pub reads: Option<Pattern>,
    /// Code that turns input into a number.
    pub reads_numbers: Option<Pattern>,
    /// Finds the place of a value in a format.
    pub placeholder: Option<Pattern>,
    pub write: Templates,
    /// Statements that leave a loop or a function.
    pub jumps: Vec<String>,
    /// Tokens that are mistaken for each other.
    pub swaps: Vec<Swap>,
    pub rewrites: Vec<Rewrite>,
    /// For changes to a model. Replacements in a call that leave out its work, such as that of `abs`.
    pub omissions: Vec<(Pattern, String)>,
    /// Replacements in a call that make it take the other of two equal values.
    pub ties: Vec<(Pattern, String)>,
    /// Each changes a fraction, `{value}`, in its last digits, and leaves a whole number alone.
    pub nudges: Vec<String>,
    /// For an assignment that is made from a model: a list of 3, 1 and 2, and a stub's body.
    pub sample_list: String,
    pub unwritten: String,

    pub trial: TrialMeans,
    pub costs: Costs,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Templates {
    pub and: String,
    pub or: String,
    /// Of `{value}`.
    pub not: String,
    /// Has `{value}` divide as a fraction.
    pub as_fraction: String,
    /// Of `{condition}` and `{statement}`.
    pub guard: String,
    /// Of `{name}`, `{operator}` and `{value}`.
    pub assign: String,
    /// Lets a function assign to the `{name}` outside it, where that takes a statement.
    pub share: Option<String>,
    /// A statement that does nothing.
    pub nothing: String,
    /// Prints `{text}` and no newline.
    pub print: String,
    /// Prints the whole number `{name}` on a line.
    pub print_number: String,
    /// Where a variable must have a value: one for each type that is no number. `*` is any other.
    pub defaults: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swap {
    pub slip: Slip,
    pub tokens: Names,
}

/// A change to the text of a statement or a condition. In `to`, `{decimals}` is the number of
/// decimals in the expected output.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rewrite {
    pub slip: Slip,
    /// Whether it applies to each string, and not to the code around it.
    #[serde(default)]
    pub in_strings: bool,
    pub from: Pattern,
    pub to: Vec<String>,
}

/// How many versions of a program are run in one process.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrialMeans {
    /// Flags of the build.
    pub flags: Vec<String>,
    /// Flags that make a misuse of memory show, where the compiler has them.
    pub checks: Vec<String>,
    /// For a driver in C: the flag that links its object file, `{name}`.
    pub link: Option<String>,
    /// For a driver in the language itself: what takes the place of the last word of `run`.
    pub start: Option<Template>,
    /// Replacements that let the driver keep control.
    pub prepare: Vec<(Pattern, String)>,
    /// Without this, the driver is sent each version's whole text.
    pub switch: Option<Switch>,
}

/// The code with which one build holds many versions of a statement or an expression.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    /// Declares the driver's functions.
    pub prologue: String,
    /// Gives the number of the version to run at `{site}`. The original's is 0.
    pub pick: String,
    /// Gives that number again.
    pub picked: String,
    /// A statement that counts one step.
    pub step: String,
    /// Each is of `{test}`, `{yes}` and `{no}`.
    pub statement: String,
    pub condition: String,
    pub value: String,
    /// Where flow is checked: what starts and ends a function's body, so that it needs no `return`.
    pub always_returns: Option<[String; 2]>,
}

/// Estimates in microseconds, from which the search's budget is spent.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costs {
    pub build: u64,
    /// For each thousand bytes of source.
    pub build_kilobyte: u64,
    pub process: u64,
    pub trial: u64,
    pub thousand_steps: u64,
}

/// A kind of mistake that a change mends. Its name is the id of the finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Slip {
    WrongComparison,
    LoopEndsEarly,
    LoopEndsLate,
    WrongOperator,
    AssignmentForComparison,
    ChainedComparison,
    WrongConstant,
    WrongVariable,
    OffByOne,
    WrongExpression,
    SwappedValues,
    WrongBrackets,
    IntegerDivision,
    WrongFirstValue,
    UnsetVariable,
    ArrayTooSmall,
    WrongType,
    StoresNone,
    ChangesACopy,
    WrongCondition,
    MissingCondition,
    RunsTooOften,
    WrongElse,
    MissingElse,
    LastItemLeftOut,
    WrongLoop,
    WrongStatement,
    MissingStatement,
    MissingOutput,
    ExtraStatement,
    ExtraOutput,
    MisplacedStatement,
    StraySemicolon,
    MissingNewline,
    ExtraNewline,
    WrongSpacing,
    ExtraSeparator,
    WrongText,
    WrongFormat,
    WrongReading,
    WrongCall,
    PrintedNotReturned,
    ErrorNotRaised,
}

impl Slip {
    /// Whether it says where a mistake is, and little of what is wrong there.
    pub fn is_vague(self) -> bool {
        use Slip::{
            ExtraStatement, MissingStatement, OffByOne, WrongCall, WrongCondition, WrongExpression,
            WrongLoop, WrongStatement,
        };
        matches!(
            self,
            WrongStatement
                | MissingStatement
                | ExtraStatement
                | OffByOne
                | WrongCall
                | WrongExpression
                | WrongCondition
                | WrongLoop
        )
    }

    /// Whether it is in how results are printed, and not in how they are worked out.
    pub fn is_about_text(self) -> bool {
        use Slip::{
            ExtraNewline, ExtraOutput, ExtraSeparator, MissingNewline, WrongFormat, WrongSpacing,
            WrongText,
        };
        matches!(
            self,
            MissingNewline
                | ExtraNewline
                | WrongSpacing
                | WrongText
                | WrongFormat
                | ExtraOutput
                | ExtraSeparator
        )
    }
}

impl FixRules {
    /// A later text's lists are added to an earlier one's. Its other keys replace them.
    pub(super) fn read(texts: &[&str]) -> Self {
        let mut whole = toml::Table::new();
        let tables = texts.iter().map(|text| text.parse::<toml::Table>());
        for (key, value) in tables.flat_map(|table| table.expect("it is TOML")) {
            match (whole.get_mut(&key), value) {
                (Some(toml::Value::Array(list)), toml::Value::Array(more)) => list.extend(more),
                (_, value) => drop(whole.insert(key, value)),
            }
        }
        whole.try_into().expect("it has the keys of `FixRules`")
    }
}

/// Fills each `{word}` of a template once, so that what is put in stays as it is.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = |(word, value): &(&str, &str)| {
            let rest = piece.strip_prefix(word)?.strip_prefix('}')?;
            Some([*value, rest].concat())
        };
        let known = values.iter().find_map(known);
        filled += &known.unwrap_or_else(|| format!("{{{piece}"));
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_put_into_a_template_is_not_filled_again() {
        let filled = fill("if {a} { {b} }", &[("a", "\"{b}\""), ("b", "x")]);
        assert_eq!(filled, "if \"{b}\" { x }");
    }
}
