//! A language's `explanations.toml`: the kinds of mistake, and how each is known.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::language::definition::Language;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Catalogue {
    /// Parts of patterns, written `{NAME}`. Every language has `DERAILS`, for the errors after
    /// which the compiler's further messages mean nothing.
    terms: BTreeMap<String, String>,
    /// For `{name|table}`: each answer, with the names that lead to it, separated by commas.
    tables: BTreeMap<String, BTreeMap<String, String>>,
    /// Find an uncaught exception on stderr, as the groups `trace` and `message`.
    uncaught: Vec<String>,
    /// The first kind that fits is used, so a special one comes before the general one.
    pub messages: Vec<Kind>,
    pub exceptions: Vec<Kind>,
    /// The program around an example's `{above}` and `{body}`.
    pub frame: String,
    #[serde(skip)]
    compiled: Mutex<BTreeMap<String, Arc<Regex>>>,
}

/// One kind of mistake. A pattern's named groups can be used as `{name}` in later patterns and in
/// the text.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    /// It starts with `newer-` if a newer version of the language accepts the code.
    pub id: String,
    /// The version of the tool from which this is no mistake.
    pub since: Option<Vec<u32>>,
    #[serde(default)]
    pub severity: Severity,
    /// One of these must match from the start of the message. Its notes follow on further lines. A
    /// group `at` gives the number of the line to report.
    pub patterns: Vec<String>,
    /// All of these must match. A group `here` gives the place to report.
    #[serde(default)]
    pub when: BTreeMap<Scope, String>,
    /// None of these may match.
    #[serde(default)]
    pub unless: BTreeMap<Scope, String>,
    /// What must be wrong with the file's brackets. That also gives the place to report.
    pub brackets: Option<BracketFault>,
    /// Whether the tool's line is not where the change is needed, and no better one is known.
    #[serde(default)]
    pub unplaced: bool,
    /// Whether a language that extends this one goes without it.
    #[serde(default)]
    not_inherited: bool,
    pub text: String,
    #[cfg(test)]
    pub example: Example,
    #[cfg(not(test))]
    #[serde(rename = "example")]
    _example: serde::de::IgnoredAny,
}

impl Kind {
    /// `version` is what the tool says of itself, such as `Python 3.11.7`.
    pub fn is_accepted_by(&self, version: &str) -> bool {
        let parts = version
            .rsplit(' ')
            .next()
            .unwrap_or_default()
            .split(['.', '-']);
        let own = Vec::from_iter(parts.map_while(|it| it.parse::<u32>().ok()));
        self.since.as_ref().is_some_and(|since| own >= *since)
    }
}

/// The most pressing comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    #[default]
    Error,
    /// A warning that nearly always means a bug, and is shown even if the program builds.
    Bug,
    /// Any other warning is shown only if it stops the build.
    Warning,
    /// A warning about what does no harm.
    Style,
}

/// What a pattern is matched against. Comments are blank, and so is the inside of every literal,
/// except in `Line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    Message,
    /// The line that the tool names.
    Line,
    /// From the token that the tool points to, to the end of the file.
    After,
    /// The file up to that token.
    Before,
    /// The lines above the one that the tool names.
    Above,
    /// The file that the tool names, or else any file.
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BracketFault {
    /// A `(` or a `[`.
    Unclosed,
    /// A `)` or a `]`.
    Unopened,
    /// These three are known from the indentation.
    MissingClosingBrace,
    MissingOpeningBrace,
    ExtraClosingBrace,
    /// These two are known only from counting.
    FewerClosingBraces,
    MoreClosingBraces,
}

/// A program that has the mistake. `<--` marks the line to report.
#[cfg(test)]
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Example {
    pub program: Option<String>,
    /// Statements for the catalogue's frame.
    pub body: String,
    /// What those statements need, such as a header or a function.
    pub above: String,
    pub flags: Vec<String>,
    pub input: String,
    /// Tools that do not report it.
    pub except: Vec<String>,
}

impl Catalogue {
    /// `None` for a language that has no explanations.
    pub fn of(language: &Language) -> Option<&'static Self> {
        static PARSED: Mutex<BTreeMap<String, &Catalogue>> = Mutex::new(BTreeMap::new());
        let texts = Some(language.frontend?.explanations).filter(|it| !it.is_empty())?;
        let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = parsed.entry(language.name.clone());
        Some(entry.or_insert_with(|| Box::leak(Box::new(Self::parse(texts)))))
    }

    fn parse(texts: &[&str]) -> Self {
        let parse = |text: &&str| toml::from_str::<Self>(text).expect("it is a catalogue");
        let catalogues = texts.iter().map(parse);
        catalogues.reduce(Self::extending).unwrap_or_default()
    }

    fn extending(mut self, mut base: Self) -> Self {
        base.terms.append(&mut self.terms);
        self.terms = base.terms;
        for (name, mut table) in base.tables {
            self.tables.entry(name).or_default().append(&mut table);
        }
        let inherited = base.messages.into_iter().filter(|it| !it.not_inherited);
        self.messages.extend(inherited);
        self.uncaught.extend(base.uncaught);
        self.exceptions.extend(base.exceptions);
        self.frame = base.frame;
        self
    }

    /// Patterns know only ASCII's letters, which makes them many times quicker to compile.
    pub fn compile(&self, pattern: &str) -> Regex {
        let expand = |pattern: String, (name, term): (&String, &String)| {
            pattern.replace(&format!("{{{name}}}"), &format!("(?:{term})"))
        };
        let expanded = self.terms.iter().fold(pattern.to_owned(), expand);
        let compiled = RegexBuilder::new(&expanded).unicode(false).build();
        compiled.expect("the pattern is valid")
    }

    /// For a pattern that holds nothing of a student's, and so is worth keeping.
    pub fn regex(&self, pattern: &str) -> Arc<Regex> {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if !compiled.contains_key(pattern) {
            compiled.insert(pattern.to_owned(), Arc::new(self.compile(pattern)));
        }
        compiled[pattern].clone()
    }

    pub fn derails(&self, message: &str) -> bool {
        self.regex("{DERAILS}").is_match(message.as_bytes())
    }

    /// The trace and the message.
    pub fn exception_in<'a>(&self, stderr: &'a str) -> Option<(&'a str, &'a str)> {
        self.uncaught.iter().find_map(|pattern| {
            let found = self.regex(pattern).captures(stderr.as_bytes())?;
            let group = |name| stderr.get(found.name(name)?.range());
            Some((group("trace")?, group("message")?))
        })
    }

    pub fn look_up(&self, table: &str, name: &str) -> Option<&str> {
        let mut rows = self.tables.get(table)?.iter();
        let (answer, _) = rows.find(|(_, names)| listed(names).any(|it| it == name))?;
        Some(answer)
    }

    /// The names that a program can use without defining them: the tables `library` and `built-in`.
    pub fn library_names(&self) -> impl Iterator<Item = &str> {
        let tables = ["library", "built-in"].into_iter();
        let rows = tables.filter_map(|name| self.tables.get(name)).flatten();
        rows.flat_map(|(_, names)| listed(names))
    }
}

fn listed(names: &str) -> impl Iterator<Item = &str> {
    names.split(',').map(str::trim)
}
