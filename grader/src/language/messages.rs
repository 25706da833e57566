//! What a compiler or a runtime printed, parsed once.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::definition::Language;
use super::source::{Location, Program};
use super::template::Pattern;
use crate::text::{as_text, shortened};

/// One error of a build.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompilerError {
    /// One of the language's `errors`, or `other`.
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// The tool's own words, without the place.
    pub message: String,
    /// The whole line of the log.
    pub line: String,
}

/// The id of a failure that installing something may mend.
pub const MISSING_LIBRARY: &str = "missing-library";
/// The id of the linker's error for what no source defines.
pub const UNDEFINED: &str = "undefined";

/// What a build printed.
pub struct BuildLog(pub String);

/// What a build says that it ran out of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortage {
    Disk,
    Processes,
    Memory,
}

impl BuildLog {
    pub fn new(printed: &[u8]) -> Self {
        // gcc 12 ends its messages with a note on each flag that only later compilers know.
        let is_noise = |line: &str| line.starts_with("cc1: note: unrecognized command-line option");
        Self(
            as_text(printed)
                .split_inclusive('\n')
                .filter(|line| !is_noise(line))
                .collect(),
        )
    }

    fn says(&self, marks: &[&str]) -> bool {
        marks.iter().any(|mark| self.0.contains(mark))
    }

    pub fn blames_the_linker(&self) -> bool {
        self.says(&["gold", "collect2", "linker"])
    }

    pub fn lacks_a_header(&self) -> bool {
        self.says(&["No such file", "file not found"])
    }

    /// A student's `#error` can say the same, so a full disk is only a reason to look, and the
    /// others count only where no source is quoted.
    pub fn shortage(&self) -> Option<Shortage> {
        if self.says(&["No space left on device", "Disk quota exceeded"]) {
            Some(Shortage::Disk)
        } else if self.0.lines().any(quotes_source) {
            None
        } else if self.says(&["Resource temporarily unavailable", "Killed signal"]) {
            Some(Shortage::Processes)
        } else {
            self.says(&["out of memory", "memory exhausted"])
                .then_some(Shortage::Memory)
        }
    }

    /// The first of them.
    pub fn errors(&self, program: &Program) -> Vec<CompilerError> {
        const MOST: usize = 20;
        static ERROR: LazyLock<Regex> = LazyLock::new(|| {
            let linker = "(?<linker>(?:undefined reference|multiple definition).*)";
            let pattern = format!(r"{linker}|\berror(?:\[\w+\])?: (?<compiler>.*)|\w*Error\b.*");
            Regex::new(&pattern).expect("the pattern is valid")
        });
        let lines: Vec<&str> = self.0.lines().collect();
        let error = |(index, line): (usize, &&str)| {
            let found = ERROR.captures(line).filter(|_| !quotes_source(line))?;
            let message = found
                .name("linker")
                .or(found.name("compiler"))
                .or(found.get(0))?
                .as_str();
            let mut kinds = program.language.errors.iter();
            let id = kinds
                .find(|(_, pattern)| pattern.is_match(message))
                .map_or("other", |(id, _)| id);
            // rustc says where on the next line.
            let next = lines
                .get(index + 1)
                .filter(|next| next.trim_start().starts_with("-->"));
            // The linker's line starts with its own name and that of a temporary file.
            let shown = found.name("linker").map_or(*line, |words| words.as_str());
            Some(CompilerError {
                id: id.to_owned(),
                location: locate(next.unwrap_or(line), program),
                message: shortened(message, 240),
                line: shortened(shown.trim(), 200),
            })
        };
        let mut errors: Vec<_> = lines
            .iter()
            .enumerate()
            .filter_map(error)
            .take(MOST)
            .collect();
        // Python says where before it says what.
        if let Some(first) = errors.first_mut().filter(|first| first.location.is_none()) {
            first.location = lines
                .iter()
                .take(200)
                .find_map(|line| locate(line, program));
        }
        errors
    }
}

/// Compilers quote a line of the student's after a bar, and that may say anything.
fn quotes_source(line: &str) -> bool {
    line.trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .trim_start()
        .starts_with('|')
}

/// An error that a language's runtime reported as it ended the program.
#[derive(Clone, Debug, PartialEq)]
pub enum RuntimeError {
    OutOfMemory,
    StackOverflow,
    NoDisplay,
    EndOfInput,
    MissingLibrary(String),
    /// With the line that says what went wrong.
    Other(String),
}

pub fn runtime_error(stderr: &str, language: &Language) -> Option<RuntimeError> {
    let shows = |text: &str, marks: &[String]| marks.iter().any(|mark| text.contains(mark));
    let marks = &language.crash;
    let found = |pattern: &Option<Pattern>| pattern.as_ref()?.captures(stderr);
    let kinds = [
        (&marks.out_of_memory, RuntimeError::OutOfMemory),
        (&marks.stack_overflow, RuntimeError::StackOverflow),
        (&marks.no_display, RuntimeError::NoDisplay),
        (&marks.end_of_input, RuntimeError::EndOfInput),
    ];
    if let Some((_, kind)) = kinds
        .into_iter()
        .find(|(pattern, _)| found(pattern).is_some())
    {
        return Some(kind);
    }
    if let Some(library) = found(&marks.missing_library) {
        return Some(RuntimeError::MissingLibrary(shortened(&library[1], 60)));
    }
    // What follows the mark and is not part of an indented trace says what went wrong.
    let lines = stderr
        .lines()
        .skip_while(|line| !shows(line, &language.crash.starts));
    let is_summary = |line: &&str| {
        !line.is_empty() && !line.starts_with([' ', '\t']) && !line.starts_with("note:")
    };
    Some(RuntimeError::Other(
        lines.filter(is_summary).last()?.to_owned(),
    ))
}

/// The innermost line of the student's own in a trace.
pub fn crash_location(stderr: &str, program: &Program) -> Option<Location> {
    let mut places = stderr.lines().filter_map(|line| locate(line, program));
    if program.language.crash.innermost_last {
        places.next_back()
    } else {
        places.next()
    }
}

/// The place in the student's files that a line of a tool's output names, as `f.c:3` or `"f.py",
/// line 3`.
pub fn locate(line: &str, program: &Program) -> Option<Location> {
    program.files.iter().find_map(|file| {
        let (at, _) = line.rmatch_indices(&file.name).find(|(at, _)| {
            !line[..*at].ends_with(|c: char| c.is_alphanumeric() || "_-".contains(c))
        })?;
        let rest = &line[at + file.name.len()..];
        let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
        let line = rest
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
            .filter(|line| *line > 0)?;
        Some(Location {
            file: file.name.clone(),
            line,
        })
    })
}
