//! A call of one of the student's functions, and what passes between the grader and the driver
//! that makes it.
//!
//! The driver reads two lines, and leaves the rest of its input to the function. The first has the
//! call's number and its flags: `c` to catch what is raised, and `b` for a bare run, without the
//! file's top-level code. The second has the call as JSON, for a driver that is not compiled.
//!
//! It prints records among whatever the program prints. Each is [`MARK`], a word, and the rest of
//! the line: `calling` just before the call, then `returned VALUE` and a `left VALUE` for each thing
//! that is looked at afterwards, or else `raised TYPE BASES: MESSAGE`. A value that holds objects
//! is written by their fields, and then again as `written VALUE`, by their own `toString` or the
//! like. `slip` follows an error that looks like the call's own mistake, such as one that no code of
//! the program's raised. The driver never has the expected values.

use std::collections::BTreeMap;

use crate::language::Bytes;
use crate::language::harness::words_of;
use crate::text::as_text;

pub const MARK: char = '\x1e';

#[derive(Clone, Debug, Default)]
pub struct Call {
    /// Its place among the problem's calls, from 1.
    pub number: usize,
    /// Its line in `assignment.toml`.
    pub line: usize,
    pub expression: String,
    pub setup: String,
    /// Frees what the call has made. Only with it can a block that is left be called a leak.
    pub cleanup: Option<String>,
    pub input: String,
    /// The Java classes that it makes and that students must write, though the library may have one too.
    pub classes: Vec<String>,
    /// What is looked at after the call.
    pub leaves: Vec<String>,
    /// For the result and then each of those: its [shape](super::Value::shape).
    pub shapes: Vec<String>,
    /// Likewise: whether its fields are wanted, where following a pointer to them may crash.
    pub wants_fields: Vec<bool>,
    /// The names of the fields that are expected, for an object that works one out when asked.
    pub fields: Vec<String>,
    /// Its words that the model does not define.
    pub not_the_models: Vec<String>,
    pub minds_result: bool,
    pub minds_printing: bool,
    /// Whether to raise something may be right.
    pub catches: bool,
    pub tolerance: Option<f64>,
}

impl Call {
    /// The variable that holds the result, which is `result` unless the call has one of its own.
    pub fn result_name(&self) -> &'static str {
        let mut words = words_of(&self.setup).chain(words_of(&self.expression));
        if words.any(|it| it == "result") {
            "grader_result"
        } else {
            "result"
        }
    }

    /// Whether nothing counts but what it prints. It may then end the program with status 0.
    pub fn only_prints(&self) -> bool {
        self.minds_printing && !self.minds_result && self.leaves.is_empty() && !self.catches
    }

    /// The driver's input.
    pub fn request(&self, is_bare: bool) -> Bytes {
        let call = serde_json::json!({
            "expression": self.expression,
            "setup": self.setup,
            "cleanup": self.cleanup.as_deref().unwrap_or_default(),
            "leaves": self.leaves,
            "fields": self.fields,
            "not_the_models": self.not_the_models,
            "result": self.result_name(),
        });
        let flags = [(self.catches, "c"), (is_bare, "b")]
            .map(|(is_set, flag)| if is_set { flag } else { "-" });
        format!("{} {}\n{call}\n{}", self.number, flags.concat(), self.input)
            .into_bytes()
            .into()
    }
}

/// What came of a call, or what should. Values are as the language writes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub has_begun: bool,
    /// Whether its language tells a list from a tuple, and `true` from 1.
    pub is_strict: bool,
    /// Whether its booleans and characters are no numbers, though it is not strict.
    pub is_typed: bool,
    /// Whether it may hold a `float`. A driver writes one as `1.5f`, or else has the flag `single`.
    pub is_single: bool,
    /// Whether a bare run would be another run.
    pub has_top_level: bool,
    /// During the call.
    pub printed: String,
    /// Empty for a function that has no value.
    pub returned: Option<String>,
    pub raised: Option<String>,
    pub left: Vec<String>,
    /// Values in their objects' own words: the result under 0, and what is left from 1.
    pub written: BTreeMap<usize, String>,
    /// The same with numbers for the constants of C's enums, where there are any.
    pub numbered: BTreeMap<usize, String>,
    /// The numbers of all the program's constants, by their names in lower case.
    pub constants: BTreeMap<String, String>,
    /// Whether what was raised looks like the call's own mistake.
    pub is_slip: bool,
}

impl Reply {
    pub fn parse(stdout: &[u8]) -> Self {
        let mut reply = Self::default();
        let constant = regex::regex!(r"grader_enum\((\w+), (-?\d+)\)");
        for part in as_text(stdout).split(MARK).skip(1) {
            let (line, printed) = part.split_once('\n').unwrap_or((part, ""));
            match line.split_once(' ').unwrap_or_default() {
                ("calling", flags) => {
                    reply = Self {
                        has_begun: true,
                        is_strict: flags.contains("strict"),
                        is_typed: flags.contains("typed"),
                        is_single: flags.contains("single"),
                        has_top_level: flags.contains("top"),
                        printed: printed.to_owned(),
                        ..Self::default()
                    }
                }
                ("returned", value) => reply.returned = Some(value.to_owned()),
                ("raised", error) => reply.raised = Some(error.to_owned()),
                ("left", value) => reply.left.push(value.to_owned()),
                ("written", value) => {
                    drop(reply.written.insert(reply.left.len(), value.to_owned()))
                }
                ("constants", all) => reply.constants.extend(
                    constant
                        .captures_iter(all)
                        .map(|it| (it[1].to_lowercase(), it[2].to_owned())),
                ),
                ("slip", _) => reply.is_slip = true,
                _ if reply.returned.is_none() => reply.printed += &format!("{MARK}{part}"),
                _ => {}
            }
        }

        for (at, value) in reply.returned.iter_mut().chain(&mut reply.left).enumerate() {
            if constant.is_match(value) {
                reply
                    .numbered
                    .insert(at, constant.replace_all(value, "$2").into_owned());
                *value = constant.replace_all(value, "$1").into_owned();
            }
        }
        let mut values = reply.returned.iter().chain(&reply.left);
        let float = regex::regex!(r"\d(\.\d*|[eE][-+]?\d+)[fF](32)?\b");
        reply.is_single |= values.any(|it| float.is_match(it));
        reply
    }

    /// A value with this program's numbers in place of its constants.
    pub fn with_own_numbers(&self, value: &str) -> String {
        let word = regex::regex!(r#""(?:\\.|[^"])*"|'.'|\.?[\w:]+(?: ?[={(])?"#);
        let number = |found: &regex::Captures| {
            let name = found[0]
                .rsplit(':')
                .next()
                .unwrap_or_default()
                .to_lowercase();
            self.constants
                .get(&name)
                .map_or(&found[0], |it| it)
                .to_owned()
        };
        word.replace_all(value, number).into_owned()
    }

    /// As a driver would print it.
    pub fn to_bytes(&self) -> Bytes {
        let ending = self.returned.iter().map(|it| ("returned", it));
        let ending = ending
            .chain(self.raised.iter().map(|it| ("raised", it)))
            .chain(self.left.iter().map(|it| ("left", it)));
        let records: String = ending
            .map(|(word, text)| format!("{MARK}{word} {}\n", text.replace('\n', " ")))
            .collect();
        format!("{MARK}calling \n{}{records}", self.printed)
            .into_bytes()
            .into()
    }

    /// Whether the error is the language's own, about a function that is missing or takes other
    /// arguments. It may well be of the expected type, or of a subclass.
    pub fn is_accident(&self, call: &Call, is_exact_type: bool) -> bool {
        let Some((types, message)) = self.error().filter(|_| self.is_slip) else {
            return false;
        };
        let unfit = regex::regex!(
            r"(\w+)(?:\(\) (?:takes|missing|got) .*argument| is not a (?:function|constructor))"
        );
        let is_about_call = unfit
            .captures(message)
            .is_some_and(|it| &it[1] == "__init__" || call.expression.contains(&it[1]));
        let is_of_language = matches!(
            types.first(),
            Some(&("TypeError" | "AttributeError" | "NameError" | "ReferenceError"))
        );
        is_about_call || (is_of_language && !is_exact_type)
    }

    /// What was raised: its type and that type's bases, and its message.
    pub fn error(&self) -> Option<(Vec<&str>, &str)> {
        let raised = self.raised.as_deref()?;
        let (types, message) = raised.split_once(": ").unwrap_or((raised, ""));
        let names = types
            .split_whitespace()
            .filter_map(|it| it.trim_end_matches('*').rsplit([':', '.']).next())
            // C++ may throw a `const char *` or a `std::string`.
            .filter(|it| !["const", ""].contains(it))
            .map(|it| {
                if it == "basic_string<char," {
                    "string"
                } else {
                    it
                }
            });
        Some((names.collect(), message))
    }
}

/// What a program printed, without a driver's records.
pub fn without_records(stdout: &[u8]) -> String {
    let text = as_text(stdout);
    let mut parts = text.split(MARK);
    let first = parts.next();
    first
        .into_iter()
        .chain(parts.map(|it| it.split_once('\n').unwrap_or_default().1))
        .collect()
}
