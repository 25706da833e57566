//! Edits a course's C++ tests and a student's files, so that the two can be linked with a driver.
//! Every line keeps its number.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use regex::{Captures, Regex, regex};

use super::DECLARATIONS;
use crate::language::definition::Language;
use crate::language::edit::{Edit, apply_edits};
use crate::language::framework::{Framework, Linking};
use crate::language::lexer::TokenKind;
use crate::language::source::{DataFile, Program, SourceFile};
use crate::language::syntax::words_of;
use crate::text::{paths, shortened};

fn include_line() -> &'static Regex {
    regex!(r#"(?m)^[ \t]*#[ \t]*include[ \t]*(?<open>["<])(?<path>[^">\n]+)[">]"#)
}

pub struct LinkedSources {
    /// That of the tests.
    language: &'static Language,
    framework: &'static Framework,
    /// The student's files and the support files, by name.
    pub program: BTreeMap<String, String>,
    /// The suite's files, and any copy of the framework.
    pub suite: BTreeMap<String, String>,
}

impl LinkedSources {
    pub fn new(
        (language, framework): (&'static Language, &'static Framework),
        program: &Program,
        support: &[DataFile],
        suite: &[DataFile],
    ) -> Self {
        let texts = |files: &[DataFile]| {
            let sources = files.iter().filter_map(DataFile::as_source);
            Vec::from_iter(sources.map(|it| (it.name, it.text)))
        };
        let own = program
            .files
            .iter()
            .map(|it| (it.name.clone(), it.text.clone()));
        let beside = texts(&program.surroundings.beside).into_iter();
        let mut sources = Self {
            language,
            framework,
            program: beside.chain(own).chain(texts(support)).collect(),
            suite: texts(suite).into_iter().collect(),
        };
        let is_library = |name: &str| framework.settings.contains(&paths::base(name));
        let given = sources.program.extract_if(.., |name, _| is_library(name));
        sources.suite.extend(Vec::from_iter(given));
        for (index, (name, text)) in sources.program.iter_mut().enumerate() {
            if program.language.is_code(name) {
                *text = opened_to_tests(program.language, name, text, index, language);
            }
        }
        let code = sources
            .suite
            .iter()
            .filter(|(name, _)| language.is_code(name) && !is_library(name));
        let edited = code.map(|(name, text)| (name.clone(), sources.run_by_driver(name, text)));
        sources.suite.extend(Vec::from_iter(edited));
        sources
    }

    fn text_of(&self, name: &str) -> Option<&String> {
        self.suite.get(name).or(self.program.get(name))
    }

    fn is_library(&self, name: &str) -> bool {
        self.framework.settings.contains(&paths::base(name))
    }

    /// The files that an `#include` of this path may mean.
    fn named_like<'s>(&'s self, path: &str) -> impl Iterator<Item = &'s String> {
        let names = self.suite.keys().chain(self.program.keys());
        names.filter(move |it| paths::base(it) == paths::base(path))
    }

    /// A course's own `main` stays, and calls the driver in place of the framework. A file that is
    /// not where the tests look for it, as in `../src/list.h`, is found by its name.
    fn run_by_driver(&self, name: &str, text: &str) -> String {
        let found = include_line().replace_all(text, |found: &Captures| {
            let path = &found["path"];
            let mut known = Vec::from_iter(self.named_like(path));
            let beside = paths::join(paths::folder(name), path);
            known.sort_by_key(|it| {
                (
                    **it != beside,
                    !it.ends_with(path.trim_start_matches(['.', '/'])),
                )
            });
            match known.first() {
                Some(known) if &found["open"] == "\"" || self.is_library(known) => {
                    format!("#include <{known}>")
                }
                None if paths::base(path) == "catch.hpp" => {
                    "#include <catch2/catch.hpp>".to_owned()
                }
                _ => found[0].to_owned(),
            }
        });
        let text = regex!(r"(#\s*define\s+CATCH_CONFIG_)(?:MAIN|RUNNER)\b")
            .replace_all(&found, "${1}EXTERNAL_INTERFACES");
        let text = text
            .replace("Catch::Session", "GraderSession")
            .replace("RUN_ALL_TESTS(", "grader_run_tests(");
        format!("#include <{}>\n#line 1\n{text}", DECLARATIONS.0)
    }

    /// These files, and all that they may include.
    pub fn reached_from<'s>(
        &'s self,
        starts: impl IntoIterator<Item = &'s str>,
    ) -> BTreeMap<&'s str, &'s str> {
        let (mut reached, mut unread) = (BTreeMap::new(), Vec::from_iter(starts));
        while let Some(name) = unread.pop() {
            let Some(text) = self.text_of(name) else {
                continue;
            };
            if reached.insert(name, text.as_str()).is_none() {
                for found in include_line().captures_iter(text) {
                    let path = found.name("path").map_or("", |it| it.as_str());
                    let is_in_reach = |it: &&String| !self.is_library(name) || self.is_library(it);
                    unread.extend(
                        self.named_like(path)
                            .filter(is_in_reach)
                            .map(String::as_str),
                    );
                }
            }
        }
        reached
    }

    /// The course's copy of the framework.
    pub fn library(&self) -> BTreeMap<&str, &str> {
        self.reached_from(
            self.suite
                .keys()
                .map(String::as_str)
                .filter(|it| self.is_library(it)),
        )
    }

    /// The suite's sources, in this language, that no other includes.
    pub fn units(&self, language: &Language) -> Vec<String> {
        let names = self.suite.keys().filter(|it| !self.is_library(it));
        let is_included = |name: &str| {
            let mut others = names.clone().filter(|it| *it != name);
            others.any(|it| self.reached_from([it.as_str()]).contains_key(name))
        };
        let sources = names.clone().filter(|it| language.is_source(it));
        sources.filter(|it| !is_included(it)).cloned().collect()
    }

    fn reached_by_tests(&self) -> BTreeMap<&str, &str> {
        let names = self.suite.keys().map(String::as_str);
        self.reached_from(names.filter(|it| self.language.is_source(it)))
    }

    /// Whether the tests include this source, or one that it includes. To compile it too would
    /// define things twice.
    pub fn is_in_tests(&self, name: &str, language: &Language) -> bool {
        let (in_tests, own) = (self.reached_by_tests(), self.reached_from([name]));
        language.is_source(name)
            && own
                .keys()
                .any(|it| language.is_source(it) && in_tests.contains_key(it))
    }

    /// What the student's files that the tests include do to the framework. Each reads on from
    /// "The program".
    pub fn tampering(&self, linking: &Linking, program: &Program) -> BTreeSet<String> {
        let [macros, internals] = [linking.macros, linking.internals]
            .map(|it| Regex::new(it).expect("the pattern is valid"));
        let tests = self.suite.iter().filter(|(name, _)| !self.is_library(name));
        let used = BTreeSet::from_iter(tests.flat_map(|(_, text)| words_of(text)));
        let (included, mut noticed) = (self.reached_by_tests(), BTreeSet::new());
        let beside = program
            .surroundings
            .beside
            .iter()
            .filter_map(DataFile::as_source);
        let beside = beside.filter(|it| included.contains_key(&*it.name));
        for SourceFile { name, text } in program.files.iter().cloned().chain(beside) {
            let joined = text.replace("\\\n", "");
            let tokens = self.language.lexicon.tokens(&joined);
            let code =
                tokens.filter(|it| !matches!(it.kind, TokenKind::Comment | TokenKind::Quoted));
            let code: String = code
                .flat_map(|it| [if it.spaced { " " } else { "" }, it.text])
                .collect();
            let defined = regex!(r"# ?(?:define|undef) (\w+)").captures_iter(&code);
            for found in defined.filter(|_| included.contains_key(&*name)) {
                if macros.is_match(&found[1]) && used.contains(&found[1]) {
                    noticed.insert(format!(
                        "redefines the tests' macro {} in {name}",
                        &found[1]
                    ));
                }
            }
            let framework = self.framework.name;
            noticed.extend(
                internals
                    .find(&code)
                    .map(|it| format!("reaches into {framework} with `{}` in {name}", it.as_str())),
            );
        }
        noticed
    }

    /// A test or a helper that does not build, as for want of one of the student's functions, is
    /// made to fail with the compiler's words. Returns whether there was any.
    pub fn fail_unbuilt_bodies(&mut self, log: &str) -> bool {
        let mut is_changed = false;
        let errors = errors_in(log);
        for (name, text) in &mut self.suite {
            let own = Vec::from_iter(errors.iter().filter(|it| it.file == name));
            if own.is_empty() || self.framework.settings.contains(&paths::base(name)) {
                continue;
            }
            let mut edits = Vec::new();
            for (bytes, lines) in bodies(self.language, text) {
                // Two lines were put above the first.
                let Some(error) = own.iter().find(|it| lines.contains(&(it.line + 2))) else {
                    continue;
                };
                let code = text.lines().nth(error.line + 1).unwrap_or_default().trim();
                let said = format!(
                    "It does not build with your code: {}, in `{}`",
                    shortened(error.message, 200),
                    shortened(code, 120)
                );
                let newlines = "\n".repeat(lines.end() - lines.start());
                let body = format!("{{ grader_fail(R\"grader({said})grader\"); {newlines}}}");
                edits.push(Edit::new(bytes, body));
            }
            is_changed |= !edits.is_empty();
            *text = apply_edits(text, &edits);
        }
        is_changed
    }
}

/// A `main` makes way for the tests', and a C header is given C's linkage.
fn opened_to_tests(
    own: &'static Language,
    name: &str,
    text: &str,
    index: usize,
    tests: &Language,
) -> String {
    if own.may_start_in(text) && own.outline(text).has_entry {
        format!("#undef main\n#define main grader_main_{index}\n#line 1\n{text}\n#undef main\n")
    } else if own != tests
        && !own.is_source(name)
        && name.ends_with(".h")
        && !text.contains("__cplusplus")
    {
        let in_tests = |code: &str| format!("#ifdef __cplusplus\n{code}\n#endif\n");
        format!(
            "{}#line 1\n{text}\n{}",
            in_tests("extern \"C\" {"),
            in_tests("}")
        )
    } else {
        text.to_owned()
    }
}

struct LineError<'a> {
    file: &'a str,
    line: usize,
    message: &'a str,
}

/// An error inside a template or a macro also counts for each line that led there.
fn errors_in(log: &str) -> Vec<LineError<'_>> {
    let (mut errors, mut waiting, mut last) = (Vec::new(), Vec::new(), "");
    for found in regex!(r"(?m)^(?:\./)?([^\s:][^:\n]*):(\d+):(?:\d+:)? +(.*)").captures_iter(log) {
        let (_, [file, line, said]) = found.extract();
        let place = (file, line.parse().unwrap_or(0));
        if let Some(message) = said.strip_prefix("error: ") {
            last = message;
            waiting.push(place);
        } else if said.starts_with("required from here") {
            waiting.push(place);
            continue;
        } else if said.starts_with("note: in expansion of") || said.ends_with("requested here") {
            waiting.push(place);
        }
        errors.extend(waiting.drain(..).map(|(file, line)| LineError {
            file,
            line,
            message: last,
        }));
    }
    errors
}

/// The bytes and the lines of each outermost function body. No grammar reads the frameworks' macros.
fn bodies(language: &Language, text: &str) -> Vec<(std::ops::Range<usize>, RangeInclusive<usize>)> {
    let (mut bodies, mut previous, mut open) = (Vec::new(), "", None);
    let mut depth = 0;
    for token in language
        .lexicon
        .tokens(text)
        .filter(|it| it.kind != TokenKind::Comment)
    {
        match (token.text, open) {
            ("{", None) if [")", "const", "override", "noexcept"].contains(&previous) => {
                (open, depth) = (Some((token.start, token.line)), 1);
            }
            ("{", Some(_)) => depth += 1,
            ("}", Some((start, line))) if depth == 1 => {
                bodies.push((start..token.end(), line..=token.line));
                open = None;
            }
            ("}", Some(_)) => depth -= 1,
            _ => {}
        }
        previous = token.text;
    }
    bodies
}

/// A source that defines each function that the linker lacked, to fail the test that calls it. The
/// second log has the names as they are in the objects. `None` if what is missing may be data.
pub fn stubs_for(sources: &LinkedSources, [readable, raw]: [&str; 2]) -> Option<String> {
    let missing = |log| {
        let found = regex!(r"undefined reference to [`']([^'\n]+)'").captures_iter(log);
        BTreeSet::from_iter(found.map(|it| it.extract::<1>().1[0]))
    };
    let is_function = |name: &&str| {
        let mut texts = sources.program.values().chain(sources.suite.values());
        let is_called = |text: &String| {
            text.split(name)
                .skip(1)
                .any(|it| it.trim_start().starts_with('('))
        };
        name.contains('(') || texts.any(is_called)
    };
    let symbols = missing(raw);
    let is_symbol = |it: &&str| regex!(r"^[\w.$]+$").is_match(it);
    if symbols.is_empty()
        || !symbols.iter().all(is_symbol)
        || !missing(readable).iter().all(is_function)
    {
        return None;
    }
    let stub = |(index, symbol)| {
        format!(
            "void grader_stub_{index}() __asm__(\"{symbol}\");\nvoid grader_stub_{index}() {{ grader_missing(\"{symbol}\"); }}\n"
        )
    };
    let stubs: String = symbols.into_iter().enumerate().map(stub).collect();
    Some(format!("#include <{}>\n{stubs}", DECLARATIONS.0))
}
