//! Tells when a program lacks the function that a call is about, and what it may have named it.

use std::collections::BTreeSet;

use rapidfuzz::distance::osa;

use crate::language::harness::{called_in, definitions, words_of};
use crate::language::{Language, Node, Program, Scopes, SourceFile, Tree};
use crate::model::Call;
use crate::run::built::Unbuilt;

/// What a call is likely to put around its function, or around that one's arguments.
const USUAL_FUNCTIONS: &str = "abs all any asList bool dict float from int isinstance len list map \
    max min of range repr round set size sorted str strcmp string strlen sum toString tuple type \
    ArrayList Map Set Some";

/// What a program's files, and the support files, may define.
pub struct ProgramNames {
    trees: Vec<Tree>,
    /// The functions, types and macros.
    defined: BTreeSet<String>,
}

impl ProgramNames {
    pub fn of<'a>(
        language: &'static Language,
        files: impl Iterator<Item = &'a SourceFile>,
    ) -> Self {
        let code = files.filter(|it| language.is_code(&it.name));
        let trees = Vec::from_iter(code.filter_map(|it| language.parse([it.text.as_str()])));
        let defined = trees.iter().flat_map(definitions).collect();
        Self { trees, defined }
    }

    /// To call a function, or to have a local variable of its name, is not to define it.
    fn may_define(&self, name: &str) -> bool {
        let may_define = |tree: &Tree| {
            let mut uses = tree
                .nodes()
                .filter(|it| it.is_name() && it.text() == name)
                .peekable();
            if uses.peek().is_none() || tree.first_error().is_some() {
                return uses.peek().is_some() || tree.incomplete;
            }
            let scopes = Scopes::of(tree);
            let is_local = |it: Node| {
                let block = scopes.resolve(it).map(|it| it.block);
                block.is_some_and(|it| it.index > 0 && !tree.grammar.classes.has(it.kind()))
            };
            let is_call = |it: Node| {
                it.field() == "function"
                    || (it.parent_kind(), it.field()) == ("method_invocation", "name")
            };
            uses.any(|it| !is_call(it) && !is_local(it))
        };
        self.defined.contains(name) || self.trees.iter().any(may_define)
    }

    /// A call that uses nothing of the program's must not pass by way of the library's `max` or `sum`.
    pub fn missing_from(&self, call: &Call) -> Option<Unbuilt> {
        if let Some(class) = call.classes.iter().find(|it| !self.defined.contains(*it)) {
            let (error, log) = (format!("there is no class `{class}`"), String::new());
            return Some(Unbuilt::Refused { error, log });
        }
        let own = Vec::from_iter(called_in(&call.expression).into_iter().map(|it| it.1));
        // As in `len(PRIMES)`.
        let is_argument = |word: &&str| {
            let is_first = |end| call.expression.contains(&format!("({word}{end}"));
            [')', '[', '.', ','].into_iter().any(is_first)
                && words_of(&call.setup).all(|it| it != *word)
        };
        let in_setup = called_in(&call.setup).into_iter().map(|it| it.1);
        let mut names = own
            .iter()
            .copied()
            .chain(in_setup)
            .chain(words_of(&call.expression).filter(is_argument));
        if names.any(|it| self.may_define(it)) {
            return None;
        }
        let rank = |name: &&str| {
            let is_usual = USUAL_FUNCTIONS.split_whitespace().any(|it| it == *name);
            let is_method = call.expression.contains(&format!(".{name}("));
            (self.similar(name).is_none(), is_usual, is_method)
        };
        own.into_iter().min_by_key(rank).map(|it| self.missing(it))
    }

    /// For an error that says of one of the call's functions that there is none.
    pub fn missing_by_error(&self, call: &Call, error: &str) -> Option<Unbuilt> {
        let says_so = regex::regex!(
            r"not defined|undefined ref|undeclared|not declared|cannot find|no (attribute|member|method)|is not a function"
        );
        let in_code = |code: &str| {
            let is_named =
                |name: &str| words_of(error).any(|it| it == name) && !self.defined.contains(name);
            // A method that is not found may be a library's, on a result of the wrong type.
            let is_meant = |&(at, name): &(usize, &str)| {
                is_named(name)
                    && (!code[..at].ends_with(['.', '>']) || self.similar(name).is_some())
            };
            called_in(code)
                .into_iter()
                .find(is_meant)
                .map(|it| self.missing(it.1))
        };
        says_so
            .is_match(error)
            .then(|| in_code(&call.expression).or_else(|| in_code(&call.setup)))?
    }

    fn similar(&self, name: &str) -> Option<&String> {
        let plain = |word: &str| word.to_lowercase().replace('_', "");
        let digits = |word: &str| word.replace(|c: char| !c.is_ascii_digit(), "");
        let distance = |word: &&String| osa::distance(plain(word).chars(), plain(name).chars());
        let others = self.defined.iter().filter(|it| digits(it) == digits(name));
        others
            .min_by_key(distance)
            .filter(|it| distance(it) <= name.len() / 4)
    }

    fn missing(&self, name: &str) -> Unbuilt {
        Unbuilt::Missing {
            name: name.to_owned(),
            similar: self.similar(name).cloned(),
        }
    }
}

/// For a script, which finds out only as it runs.
pub fn missing_at_run(program: &Program, call: &Call, error: &str) -> Option<Unbuilt> {
    ProgramNames::of(program.language, program.files.iter()).missing_by_error(call, error)
}
