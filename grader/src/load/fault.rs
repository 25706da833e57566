//! Mistakes in an assignment, each shown at its file and line.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Result, anyhow, bail};
use serde::de::DeserializeOwned;

use crate::language::Location;
use crate::text::unknown;

/// A TOML file, kept so that faults can quote it.
pub struct TomlFile {
    name: String,
    text: String,
}

impl TomlFile {
    pub fn new(name: String, bytes: &[u8]) -> Self {
        Self {
            name,
            text: course_textio::decode(bytes),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let line = self
                .text
                .lines()
                .nth(self.place(&span).line - 1)
                .unwrap_or_default();
            let message = if line.contains(['“', '”', '‘', '’'])
                && !error.message().starts_with("unknown")
            {
                "this line has curly quotes, as a word processor types them. Use straight ones: \
                 \""
                .to_owned()
            } else if line
                .split(['"', '\'', '#'])
                .next()
                .is_some_and(|code| code.contains('\u{A0}'))
            {
                "this line has a no-break space, as text copied from a web page may. Type an \
                 ordinary one"
                    .to_owned()
            } else if let Some(table) = ["[problem]", "[assignment]", "[problem.rule]", "[way]"]
                .iter()
                .find(|it| line.trim() == **it)
            {
                format!(
                    "there may be several of these, so the heading has two pairs of \
                     brackets: [{table}]"
                )
            } else {
                in_plain_words(error.message())
            };
            anyhow!(self.fault(span, &message))
        })
    }

    pub fn place(&self, span: &Range<usize>) -> Location {
        let before = &self.text.as_bytes()[..span.start.min(self.text.len())];
        Location::new(
            &self.name,
            1 + before.iter().filter(|&&byte| byte == b'\n').count(),
        )
    }

    /// The message under its file and line, with that line quoted.
    pub fn fault(&self, span: Range<usize>, message: &str) -> String {
        let start = self.text.floor_char_boundary(span.start);
        let line_end = self.text[start..]
            .find('\n')
            .map_or(self.text.len(), |length| start + length);
        let end = self
            .text
            .floor_char_boundary(span.end.clamp(start, line_end));
        let snippet = Snippet::source(self.text.as_str())
            .annotation(AnnotationKind::Primary.span(start..end));
        let title = format!("{}: {message}", self.place(&span));
        Renderer::plain().render(&[Level::ERROR
            .no_name()
            .secondary_title(title)
            .element(snippet)])
    }
}

/// Every fault found so far, so that one run reports them all.
#[derive(Default)]
pub struct Faults(Vec<String>);

impl Faults {
    pub fn add(&mut self, fault: String) {
        if !self.0.contains(&fault) {
            self.0.push(fault);
        }
    }

    /// The value, or `None` with the fault added.
    pub fn note<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|fault| self.add(fault.to_string())).ok()
    }

    pub fn at(&mut self, file: &TomlFile, span: Range<usize>, message: impl AsRef<str>) {
        self.add(file.fault(span, message.as_ref()));
    }

    pub fn into_result(self, what: &str) -> Result<()> {
        match self.0.as_slice() {
            [] => Ok(()),
            [fault] => bail!("{fault}"),
            faults => bail!(
                "the {what} has {} mistakes.\n\n{}",
                faults.len(),
                faults.join("\n\n")
            ),
        }
    }
}

/// Rewords serde's "unknown field `x`, expected one of `a`, `b`" and the like.
fn in_plain_words(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split(" `").next(), quoted.next()) {
        (Some("unknown field"), Some(word)) => unknown("key", word, quoted),
        (Some("unknown variant"), Some(word)) => unknown("value", word, quoted),
        (Some("missing field"), Some(word)) => format!("the key `{word}` is missing here"),
        _ => message
            .replace("expected f64", "expected a number")
            .replace("expected u64", "expected a whole number")
            .replace("expected u32", "expected a whole number")
            .replace("expected i32", "expected a whole number")
            .replace("expected a sequence", "expected a list in [brackets]"),
    }
}
