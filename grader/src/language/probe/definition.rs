//! A language's `probes.toml`. In its code, `{site}` is the number of the place that is watched.

use serde::Deserialize;

use crate::language::definition::Language;
use crate::language::template::Pattern;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Probes {
    /// Whether blocks are made by indentation, and not by braces.
    #[serde(default)]
    pub indented: bool,
    /// Whether the library follows the source.
    #[serde(default)]
    pub library_last: bool,
    /// Comes before a loop.
    pub enter: String,
    /// Starts the body of a loop or a function. `{values}` is a `value` for each `{name}`.
    pub turn: String,
    pub value: String,
    /// Reports a point each time that it is passed. `{values}` is a `held` for each `{name}`, or else
    /// `items` for an array whose size only its declaration tells.
    pub point: String,
    pub held: String,
    pub items: Option<String>,
    /// Prints the values of `{expressions}`, a list of strings, if an error ends the program.
    pub on_error: Option<String>,
    /// For a language whose whole numbers wrap round, and that has no sanitizer: the start of a
    /// call that returns the right operand of `{left} {sign}`, unless the result would not fit.
    pub operand: Option<String>,
    /// Finds code that reads input.
    pub reads: Pattern,
    /// The kind of node that can be one of `prints`.
    pub statement: String,
    /// What such a node lacks to be a whole statement.
    #[serde(default)]
    pub terminator: String,
    pub prints: Vec<PrintKind>,
    /// Statements that read, and say nothing when the input is not what they expect.
    #[serde(default)]
    pub scans: Vec<ScanKind>,
    pub checks: Option<Checks>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrintKind {
    /// Its group `to` is the stream, which `mark` can use as `{to}`.
    pub pattern: Pattern,
    /// Prints `{site}` between the bytes 1 and 2, through the same buffer.
    pub mark: String,
    /// Finds a statement that adds a newline of its own accord.
    pub ends_line: Pattern,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScanKind {
    pub pattern: Pattern,
    pub before: String,
    /// If the read failed, it prints what comes next in the input, and ends the program. `{count}`
    /// is the number of arguments after the first.
    pub after: String,
}

/// Further flags for a sanitized build.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checks {
    pub flags: Vec<String>,
    pub overflow: String,
    pub containers: String,
    /// Added to a source, so that the sanitizer also says where a program aborted.
    pub code: String,
}

impl Probes {
    /// With the library's source. `None` for a language that has no probes.
    pub fn of(language: &Language) -> Option<(Self, &'static str)> {
        let [definition, library] = language.frontend?.probes?;
        let probes = toml::from_str(definition).expect("it defines probes");
        Some((probes, library))
    }

    pub fn with_library(&self, text: &str, library: &str) -> String {
        match self.library_last {
            true => format!("{text}\n{library}"),
            false => format!("{library}\n{text}"),
        }
    }
}
