//! The source rules: what a program must and must not contain, whatever it prints.

mod allocation;
mod calls;
mod code;
mod graph;
mod imports;
mod includes;
mod library;
mod loops;
mod source;
mod statements;
#[cfg(test)]
mod tests;
mod verdict;

use std::cell::LazyCell;

use self::code::Code;
pub use self::library::Effect;
use self::source::{Source, TOO_LARGE};
pub use self::verdict::RuleVerdict;
use self::verdict::doubt;
use crate::language::{Comments, Preprocessed, Program, Tree};
use crate::model::Rule;

/// Whether, in C and C++, this rule reads the preprocessor's output.
pub fn needs_preprocessing(rule: &Rule) -> bool {
    !matches!(rule, Rule::Pledge | Rule::Collaboration)
}

/// What the rules are told about a program that builds, beyond its source.
#[derive(Clone, Copy, Default)]
pub struct Circumstances<'a> {
    /// Each source after the preprocessor, where there is one and a rule [needs
    /// it](needs_preprocessing).
    pub preprocessed: Option<&'a [String]>,
    /// Whether the program starts in the instructor's code, whether or not the student's has a
    /// start of its own.
    pub driven: bool,
    /// The functions of a course's library, as names with spaces between them, by what they do with
    /// memory.
    pub library: &'a [(Effect, &'a str)],
    /// Whether it is built with more than its own files and the standard library.
    pub has_support: bool,
    pub watch: Option<allocation::Watch<'a>>,
}

/// One verdict for each rule.
pub fn check(rules: &[&Rule], program: &Program, circumstances: Circumstances) -> Vec<RuleVerdict> {
    let language = program.language;
    let Some(grammar) = &language.syntax else {
        return vec![RuleVerdict::NotApplicable; rules.len()];
    };
    let files: Vec<_> = program
        .files
        .iter()
        .filter(|file| language.is_code(&file.name))
        .collect();
    let written =
        LazyCell::new(|| Tree::parse(grammar, files.iter().map(|file| file.text.as_str())));
    let comments = LazyCell::new(|| Comments::of(&written));
    let own = LazyCell::new(|| {
        circumstances
            .preprocessed
            .map(|texts| Preprocessed::new(program, texts))
    });
    let expanded = LazyCell::new(|| {
        own.as_ref()
            .map(|own| Tree::parse(grammar, own.texts.iter().map(String::as_str)))
    });
    let code = LazyCell::new(|| {
        let tree = expanded.as_ref().unwrap_or_else(|| &written);
        Code::new(
            Source::new(tree, &files, own.as_ref(), circumstances.driven),
            circumstances.library,
        )
    });
    let is_unread = language.preprocess.is_some() && circumstances.preprocessed.is_none();
    let find = |rule: &&Rule| match rule {
        _ if is_unread && needs_preprocessing(rule) => {
            doubt("The source could not be preprocessed on its own.", None)
        }
        Rule::Pledge | Rule::Collaboration if written.incomplete => doubt(TOO_LARGE, None),
        Rule::Pledge => statements::pledge(&comments),
        Rule::Collaboration => statements::collaboration(&comments),
        Rule::NoLoops => code.of_absence(loops::none(&code)),
        Rule::Recursion => code.of_presence(graph::recursion(&code, code.graph())),
        Rule::DynamicAllocation => code.of_presence(allocation::dynamic(
            &code,
            circumstances.has_support,
            circumstances.watch,
        )),
        Rule::RequireCall(name) => code.of_presence(calls::required(&code, name)),
        Rule::ForbidCall(name) => code.of_absence(calls::forbidden(&code, name)),
        Rule::RequireInclude(name) => includes::required(&code, name),
        Rule::ForbidInclude(name) => includes::forbidden(&code, name),
    };
    rules.iter().map(find).collect()
}
