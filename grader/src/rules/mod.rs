//! The source rules: what a program must and must not contain, whatever it prints.

mod allocation;
mod calls;
mod code;
mod graph;
mod imports;
mod includes;
mod loops;
mod statements;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;

use self::code::Code;
use crate::assignment::Rule;
use crate::program::Program;
use crate::result::Location;
use crate::syntax::preprocessed::Preprocessed;
use crate::syntax::{Comments, Tree};

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Kept,
    Broken {
        message: String,
        location: Option<Location>,
    },
    /// Flags the instructor and takes nothing off.
    Doubtful(String),
    /// The rule means nothing in the program's language.
    NotApplicable,
}

/// Whether, in C and C++, this rule reads the preprocessor's output.
pub fn needs_preprocessing(rule: &Rule) -> bool {
    !matches!(rule, Rule::Pledge | Rule::Collaboration)
}

/// One finding for each rule, about a program that builds. For C and C++, `preprocessed` holds the
/// output of `cc -E` for each source if any rule [needs it](needs_preprocessing). `driven` says that
/// the program starts in the instructor's code, whether or not the student's has a start of its own.
pub fn check(rules: &[&Rule], program: &Program, preprocessed: &[String], driven: bool) -> Vec<Finding> {
    let language = program.language;
    let is_code = |name: &str| language.is_source(name) || language.is_header(name);
    let files: Vec<_> = program.files.iter().filter(|file| is_code(&file.name)).collect();
    let written = LazyCell::new(|| Tree::of_files(language, &files));
    let comments = LazyCell::new(|| Comments::of(&written));

    let own = LazyCell::new(|| language.c_family.then(|| Preprocessed::new(program, preprocessed)));
    let expanded =
        LazyCell::new(|| own.as_ref().map(|own| Tree::parse(language, own.texts.iter().map(String::as_str))));
    let code = LazyCell::new(|| Code::new(expanded.as_ref().unwrap_or_else(|| &written), &files, own.as_ref(), driven));

    let find = |rule: &&Rule| {
        if needs_preprocessing(rule) && language.c_family && preprocessed.len() != program.sources().count() {
            return Finding::Doubtful("The source could not be preprocessed, so this rule was not checked.".to_owned());
        }
        match rule {
            Rule::Pledge | Rule::Collaboration if written.incomplete => Finding::Doubtful(code::TOO_LARGE.to_owned()),
            Rule::Pledge => statements::pledge(&comments),
            Rule::Collaboration => statements::collaboration(&comments),
            Rule::NoLoops => code.of_absence(loops::none(&code)),
            Rule::Recursion => code.of_presence(graph::recursion(&code)),
            Rule::DynamicAllocation => code.of_presence(allocation::dynamic(&code, language)),
            Rule::RequireCall(name) => code.of_presence(calls::required(&code, name)),
            Rule::ForbidCall(name) => code.of_absence(calls::forbidden(&code, name)),
            Rule::RequireInclude(name) => includes::required(&code, name),
            Rule::ForbidInclude(name) => includes::forbidden(&code, name),
        }
    };
    rules.iter().map(find).collect()
}

/// What a search of the source came to.
#[derive(Clone)]
enum Sighting {
    Certain(Option<Location>),
    Possible(Option<Location>),
}

impl Sighting {
    /// The first that is certain, or else the first.
    fn best(sightings: impl IntoIterator<Item = Self>) -> Option<Self> {
        sightings.into_iter().min_by_key(|sighting| matches!(sighting, Self::Possible(_)))
    }
}

fn doubt(sentence: &str, location: Option<Location>) -> Finding {
    Finding::Doubtful(match location {
        Some(Location { file, line }) => format!("{sentence} See {file}, line {line}."),
        None => sentence.to_owned(),
    })
}
