//! What a language needs to call a student's functions.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::definition::Language;
use super::lexer::Lexicon;
use super::source::SourceFile;
pub use super::syntax::words_of;
use super::syntax::{Scopes, Tree};

/// The program that makes calls. `model/call.rs` describes what it reads and prints.
#[derive(Debug)]
pub struct CallDriver {
    /// The file that it starts in. Without one, that is the program's own.
    pub start: &'static str,
    /// By name and text.
    pub files: &'static [(&'static str, &'static str)],
    /// One more, and its template. That is given `calls`, and `head`, `imports`, `structs` and `enums`.
    pub generated: (&'static str, &'static str),
    /// Whether the calls are built into it. Otherwise it reads each as it starts.
    pub is_compiled: bool,
    pub flags: &'static [&'static str],
    pub adapt: fn(&mut Callee),
}

/// A copy of a program, and the code that will call it. Both may be edited to fit each other.
pub struct Callee<'a> {
    pub language: &'static Language,
    /// The student's own, and then the support files that are code.
    pub files: Vec<SourceFile>,
    pub own_count: usize,
    /// The file that the program would start in.
    pub main: String,
    /// The calls, their setups and what is looked at after them.
    pub snippets: Vec<&'a mut String>,
    /// For the top of the driver.
    pub head: String,
    /// What brings the library's names to the calls, past the program's own.
    pub imports: String,
    /// Whether some call's value may be an object.
    pub wants_fields: bool,
    /// The program's structs, where a language cannot find an object's fields as it runs.
    pub structs: minijinja::Value,
    pub enums: minijinja::Value,
    /// More for the compiler.
    pub flags: Vec<String>,
}

/// The names that stand before a `(` outside quotes, with where each starts.
pub fn called_in(code: &str) -> Vec<(usize, &str)> {
    static LEXICON: LazyLock<Lexicon> =
        LazyLock::new(|| Lexicon::read(r#"quotes = [['"', "lines"], ["'", "lines"]]"#));
    let is_keyword = |word| ["for", "while", "if", "sizeof", "in"].contains(&word);
    let words = LEXICON
        .tokens(code)
        .filter(|it| it.is_word() && !is_keyword(it.text));
    let called = words.filter(|it| code[it.end()..].trim_start().starts_with('('));
    called.map(|it| (it.start, it.text)).collect()
}

/// The functions, types, constants of enums and macros that a file defines.
pub fn definitions(tree: &Tree) -> BTreeSet<String> {
    let names = tree.nodes().filter_map(|node| match node.kind() {
        "type_definition" => node.child("declarator"),
        "enumerator" | "preproc_def" | "preproc_function_def" => node.child("name"),
        _ if node.child("body").is_some() => node.function_name().or(node.child("name")),
        _ => None,
    });
    names.map(|name| name.text().to_owned()).collect()
}

impl Callee<'_> {
    pub(super) fn words(&self) -> BTreeSet<String> {
        self.snippets
            .iter()
            .flat_map(|it| words_of(it))
            .map(str::to_owned)
            .collect()
    }

    pub(super) fn called_names(&self) -> BTreeSet<String> {
        let called = self.snippets.iter().flat_map(|it| called_in(it));
        called.map(|(_, name)| name.to_owned()).collect()
    }

    pub(super) fn definitions(&self, file: &SourceFile) -> BTreeSet<String> {
        let tree = self.language.parse([file.text.as_str()]);
        tree.as_ref().map(definitions).unwrap_or_default()
    }

    /// The names of the program's definitions of these kinds.
    pub(super) fn names_of(&self, kinds: &[&str]) -> BTreeSet<String> {
        let code = self
            .files
            .iter()
            .filter(|it| self.language.is_code(&it.name));
        let tree = self.language.parse(code.map(|it| it.text.as_str()));
        let found = tree
            .iter()
            .flat_map(Tree::nodes)
            .filter(|it| kinds.contains(&it.kind()));
        found
            .filter_map(|it| Some(it.child("name")?.text().to_owned()))
            .collect()
    }

    /// The variables that the calls declare, and `result`. `signature` starts a function.
    pub(super) fn variables(&self, signature: &str) -> BTreeSet<String> {
        let functions = Vec::from_iter(
            self.snippets
                .iter()
                .map(|it| format!("{signature} {{ {it}\n; }}\n")),
        );
        let tree = self.language.parse(functions.iter().map(String::as_str));
        let declared = tree.iter().flat_map(|it| Scopes::of(it).declarations);
        declared
            .map(|it| it.name.text())
            .chain(["result"])
            .map(str::to_owned)
            .collect()
    }

    /// What each of these words needs, if a call has it and the program does not define it.
    pub(super) fn needs(&self, library: &[(&[&str], &str)]) -> String {
        let defined = BTreeSet::from_iter(self.files.iter().flat_map(|it| self.definitions(it)));
        let lines = |word: &String| {
            let found = library
                .iter()
                .filter(|(words, _)| words.contains(&word.as_str()));
            String::from_iter(found.map(|(_, line)| line.replace("{word}", word) + "\n"))
        };
        self.words().difference(&defined).map(lines).collect()
    }
}
