//! Compilers' messages and uncaught exceptions in plain words, at the line that needs the change.
//!
//! What is said, and when, is data: each language's `explanations.toml`.

mod brackets;
mod catalogue;
mod code;
mod matching;
mod names;
#[cfg(test)]
mod tests;

use self::catalogue::{Catalogue, Kind, Severity};
use self::code::Code;
pub use self::matching::Explanation;
use self::matching::Subject;
use super::messages::{BuildLog, Message, crash_location};
use super::source::{Location, Program};

const MOST_EXPLAINED: usize = 3;
/// Bounds the work on a log of thousands of messages.
const MOST_READ: usize = 40;

impl BuildLog {
    /// Why the build failed: at most three mistakes, the surest first. `version` is the tool's.
    pub fn explain_errors(&self, program: &Program, version: &str) -> Vec<Explanation> {
        let Some(explainer) = Explainer::of(program) else {
            return Vec::new();
        };
        let messages = self.messages(program);
        let mut found = Vec::new();
        let mut only_warnings = true;
        for message in messages.iter().filter(|it| it.is_error).take(MOST_READ) {
            only_warnings &= message.is_promoted_warning() || message.location.is_none();
            found.extend(explainer.explain(message, version));
            let text = with_plain_quotes(message.text);
            if explainer.catalogue.derails(&text) {
                break;
            }
        }
        // The tool cannot make sense of the code around what it does not know.
        if found.iter().any(|(_, it)| it.needs_newer_version()) {
            found.retain(|(_, it)| it.needs_newer_version());
        }
        // A variable may look unused only because the line that uses it has an error.
        if !only_warnings {
            found.retain(|(kind, _)| kind.severity != Severity::Style);
        }
        found.sort_by_key(|(kind, _)| kind.severity);
        distinct(found)
    }

    /// At most three warnings that nearly always mean a bug.
    pub fn explain_warnings(&self, program: &Program) -> Vec<Explanation> {
        let messages = self.messages(program);
        let mut warnings = messages.iter().filter(|it| !it.is_error).peekable();
        let Some(explainer) = warnings.peek().and_then(|_| Explainer::of(program)) else {
            return Vec::new();
        };
        let found = warnings
            .take(MOST_READ)
            .filter_map(|message| explainer.explain(message, ""))
            .filter(|(kind, _)| kind.severity == Severity::Bug);
        distinct(found)
    }
}

/// The uncaught exception or the panic that ended a run. The text may quote the run's input.
pub fn explain_exception(stderr: &str, program: &Program) -> Option<Explanation> {
    let explainer = Explainer::of(program).filter(|_| !stderr.is_empty())?;
    let (trace, message) = explainer.catalogue.exception_in(stderr)?;
    let location = crash_location(trace, program);
    let subject = explainer.subject(message, location.as_ref(), None);
    let mut kinds = explainer.catalogue.exceptions.iter();
    kinds.find_map(|kind| subject.explain_as(kind))
}

struct Explainer<'a> {
    catalogue: &'static Catalogue,
    files: Vec<Code<'a>>,
}

impl<'a> Explainer<'a> {
    fn of(program: &'a Program) -> Option<Self> {
        let catalogue = Catalogue::of(program.language)?;
        let files = program.files.iter();
        let code = files.filter(|file| program.language.is_code(&file.name));
        Some(Self {
            catalogue,
            files: code
                .map(|file| Code::new(file, &program.language.lexicon))
                .collect(),
        })
    }

    /// The first kind that fits.
    fn explain(&self, message: &Message, version: &str) -> Option<(&'static Kind, Explanation)> {
        if message.is_elsewhere() {
            return None;
        }
        let whole = format!("{}\n{}", message.text, message.details.join("\n"));
        let subject = self.subject(&whole, message.location.as_ref(), message.left_of_caret);
        let mut kinds = (self.catalogue.messages.iter()).filter(|it| !it.is_accepted_by(version));
        let (kind, mut explanation) = kinds.find_map(|it| Some((it, subject.explain_as(it)?)))?;
        if kind.severity == Severity::Style && message.is_promoted_warning() {
            explanation.text += " This course counts warnings as errors.";
        }
        Some((kind, explanation))
    }

    fn subject(
        &self,
        message: &str,
        location: Option<&Location>,
        left_of_caret: Option<&str>,
    ) -> Subject<'_> {
        let spot = location.and_then(|location| {
            let code = self.files.iter().find(|it| it.name() == location.file)?;
            code.spot(location.line, left_of_caret)
        });
        Subject {
            catalogue: self.catalogue,
            message: with_plain_quotes(message),
            files: &self.files,
            spot,
        }
    }
}

/// gcc's quotes depend on the locale.
fn with_plain_quotes(message: &str) -> String {
    message.replace(['‘', '’'], "'")
}

/// A second message on one line mostly follows from the first, and a mistake that was made in ten
/// places need not be told ten times.
fn distinct(found: impl IntoIterator<Item = (&'static Kind, Explanation)>) -> Vec<Explanation> {
    let mut kept: Vec<Explanation> = Vec::new();
    for (_, new) in found {
        let repeats = |old: &Explanation| {
            old.text == new.text || (old.location.is_some() && old.location == new.location)
        };
        if kept.len() < MOST_EXPLAINED && !kept.iter().any(repeats) {
            kept.push(new);
        }
    }
    kept
}
