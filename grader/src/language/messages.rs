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
        // gcc remarks on each of the grader's flags that is for another version or language.
        let is_noise = |line: &str| {
            line.starts_with("cc1")
                && (line.contains(": note: unrecognized command-line option")
                    || line.contains(": warning: command-line option"))
        };
        Self(
            as_text(printed)
                .replace("[abi:cxx11]", "")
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

    /// Its first errors.
    pub fn errors(&self, program: &Program) -> Vec<CompilerError> {
        self.first_of(program, |message| message.is_error)
    }

    /// The first of its errors and warnings that are about the program's own lines.
    pub fn complaints(&self, program: &Program) -> Vec<CompilerError> {
        self.first_of(program, |message| message.location.is_some())
    }

    fn first_of(&self, program: &Program, is_wanted: fn(&Message) -> bool) -> Vec<CompilerError> {
        const MOST: usize = 20;
        let error = |message: Message| {
            let mut kinds = program.language.errors.iter();
            let id = kinds
                .find(|(_, pattern)| pattern.is_match(message.text))
                .map_or("other", |(id, _)| id);
            CompilerError {
                id: id.to_owned(),
                location: message.location,
                message: shortened(message.text, 240),
                line: shortened(message.line.trim(), 200),
            }
        };
        let messages = self.messages(program).into_iter();
        messages.filter(is_wanted).take(MOST).map(error).collect()
    }

    /// Where its errors are, however many.
    pub fn error_locations(&self, program: &Program) -> Vec<Location> {
        let errors = self.messages(program).into_iter().filter(|it| it.is_error);
        errors.filter_map(|it| it.location).collect()
    }

    /// The errors and warnings, in the order in which they were printed.
    pub(super) fn messages(&self, program: &Program) -> Vec<Message<'_>> {
        let lines: Vec<&str> = self.0.lines().collect();
        let is_quoted = |index: usize| {
            let is_underlined = lines.get(index + 1).is_some_and(|next| is_underline(next));
            quotes_source(lines[index]) || is_underlined
        };
        let heads: Vec<(usize, Message)> = (0..lines.len())
            .filter(|index| !is_quoted(*index))
            .filter_map(|index| Some((index, Message::starting_at(lines[index])?)))
            .collect();
        let ends: Vec<usize> = heads.iter().skip(1).map(|(index, _)| *index).collect();
        let ends = ends.into_iter().chain([lines.len()]);

        let mut messages: Vec<Message> = Vec::new();
        let mut previous_head = 0;
        for ((index, mut message), end) in heads.into_iter().zip(ends) {
            let (above, below) = (&lines[previous_head..index], &lines[index + 1..end]);
            message.details = below.to_vec();
            // rustc says where on the next line.
            let arrow = below
                .first()
                .filter(|it| it.trim_start().starts_with("-->"));
            message.location = locate(arrow.unwrap_or(&lines[index]), program);
            message.left_of_caret = left_of_caret(below);
            if message.location.is_none() && !message.is_elsewhere() {
                // Python says where before it says what.
                let mut places = above.iter().enumerate().rev();
                let is_first_error = messages.iter().all(|earlier| !earlier.is_error);
                let place = places.find_map(|(at, line)| Some((at, locate(line, program)?)));
                let is_its = |at: usize| is_first_error && (at > 0 || messages.is_empty());
                if let Some((at, location)) = place.filter(|(at, _)| is_its(*at))
                    && !message.is_from_linker
                {
                    message.location = Some(location);
                    message.left_of_caret = left_of_caret(&above[at + 1..]);
                }
            }
            // gcc does not quote the same place twice in a row.
            if let Some(last) = messages.last().filter(|last| last.place == message.place) {
                message.left_of_caret = message.left_of_caret.or(last.left_of_caret);
            }
            messages.push(message);
            previous_head = index;
        }
        messages
    }
}

/// One error or warning, as the tool printed it.
#[derive(Debug)]
pub(super) struct Message<'a> {
    pub is_error: bool,
    is_from_linker: bool,
    /// The line of the log.
    line: &'a str,
    /// What that line starts with, such as `p.c:3:5: `.
    place: &'a str,
    /// The tool's own words, without the place.
    pub text: &'a str,
    /// The lines up to the next message: quoted source, and notes.
    pub details: Vec<&'a str>,
    pub location: Option<Location>,
    /// The quoted line, as far as the `^` under it. Tools count columns in different ways, and some
    /// give none, but all of them draw this.
    pub left_of_caret: Option<&'a str>,
}

impl<'a> Message<'a> {
    fn starting_at(line: &'a str) -> Option<Self> {
        static HEAD: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"(?x-u)
                (?<linker>(?:undefined\ reference|multiple\ definition)(?u:.*))
                | \berror(?:\[\w+\])?:\ (?<error>(?u:.*))
                | \b(?:warning|SyntaxWarning):\ (?<warning>(?u:.*))
                | \bnote:\ (?<note>)
                | (?:^\w*Error\b|\w*Error:)(?u:.*)";
            Regex::new(pattern).expect("the pattern is valid")
        });
        let found = HEAD.captures(line).filter(|it| it.name("note").is_none())?;
        let (whole, linker) = (found.get(0)?, found.name("linker"));
        let words = linker.or(found.name("error")).or(found.name("warning"));
        Some(Self {
            is_error: found.name("warning").is_none(),
            is_from_linker: linker.is_some(),
            // The linker's line starts with its own name and that of a temporary file.
            line: linker.map_or(line, |words| words.as_str()),
            place: &line[..whole.start()],
            text: words.unwrap_or(whole).as_str(),
            details: Vec::new(),
            location: None,
            left_of_caret: None,
        })
    }

    /// Whether it is an error only because of a flag.
    pub fn is_promoted_warning(&self) -> bool {
        self.text.contains("[-Werror")
    }

    /// Whether it is about a line of a file that is not the student's.
    pub fn is_elsewhere(&self) -> bool {
        let is_number = |part: &str| part.parse::<usize>().is_ok();
        let has_arrow = self.details.first().is_some_and(|it| it.contains("--> "));
        let names_a_line = has_arrow || self.place.split(':').any(is_number);
        self.location.is_none() && names_a_line && !self.is_from_linker
    }
}

/// Compilers quote a line of the student's after a bar, and that may say anything.
fn quotes_source(line: &str) -> bool {
    line.trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .trim_start()
        .starts_with('|')
}

fn is_underline(line: &str) -> bool {
    line.contains('^') && line.chars().all(|c| " \t~^".contains(c))
}

/// Reads the first quotation in `lines`, unless it belongs to a note.
fn left_of_caret<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let own = lines.windows(2).take_while(|it| !it[0].contains("note: "));
    own.into_iter().find_map(|pair| {
        let (quoted, marks) = match pair[1].trim_start().strip_prefix('|') {
            Some(marks) => (pair[0].split_once('|')?.1, marks),
            None => (pair[0], Some(pair[1]).filter(|it| is_underline(it))?),
        };
        let caret = quoted.char_indices().nth(marks.find('^')?);
        Some(caret.map_or(quoted, |(at, _)| &quoted[..at]))
    })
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
    if let Some(summary) = found(&marks.summary) {
        let said = summary.name("said").or(summary.get(0))?.as_str();
        return Some(RuntimeError::Other(said.lines().next()?.to_owned()));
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

/// The path in a tool's or a program's complaint that it may not use one. Racket puts it a line
/// above.
pub fn refused_path(log: &str) -> Option<&str> {
    static REFUSAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?im)^(?:  path: .*\n)?.*(?:permission denied|EACCES).*")
            .expect("the pattern is valid")
    });
    let words = REFUSAL
        .find(log)?
        .as_str()
        .rsplit(|c: char| c.is_whitespace() || "'\"`,:()".contains(c));
    words
        .into_iter()
        .find(|word| word.starts_with('/') && word.len() > 1)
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

/// The place in the student's files that a line of a tool's output names, as `f.c:3` or
/// `"f.py", line 3`.
pub fn locate(line: &str, program: &Program) -> Option<Location> {
    program.files.iter().find_map(|file| {
        let (at, _) = line.rmatch_indices(&file.name).find(|(at, _)| {
            !line[..*at].ends_with(|c: char| c.is_alphanumeric() || "_-".contains(c))
        })?;
        let rest = &line[at + file.name.len()..];
        let separators = [":", "\", line ", ", line "];
        let rest = separators.iter().find_map(|it| rest.strip_prefix(it))?;
        let line = rest
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
            .filter(|line| *line > 0)?;
        Some(Location::new(&file.name, line))
    })
}
