//! A quick look at a source's text: enough to tell programs apart and to see which files need which.
//! It must cope with code that does not compile, and it runs on every rerun, so nothing is parsed.

use std::sync::LazyLock;

use regex::Regex;

use super::names::pattern;
use crate::language::{C, CPP, JAVA, LANGUAGES, Language, PYTHON, RUST};

pub struct Code {
    pub without_comments: String,
    /// Without what is between quotes, either.
    pub bare: String,
}

impl Code {
    pub fn new(text: &str, language: &Language) -> Self {
        let mut code = Self { without_comments: String::new(), bare: String::new() };
        let python = *language == PYTHON;
        let mut rest = text;
        while let Some(start) = rest.bytes().position(|byte| matches!(byte, b'/' | b'#' | b'"' | b'\'')) {
            code.push(&rest[..start], &rest[..start]);
            rest = &rest[start..];
            let through = |end: &str| rest[2..].find(end).map_or(rest.len(), |index| index + 2 + end.len());
            let comment = if rest.starts_with(language.comment) {
                Some(rest.find('\n').unwrap_or(rest.len()))
            } else if !python && rest.starts_with("/*") {
                Some(through("*/"))
            } else {
                disabled_length(rest).filter(|_| language.c_family)
            };
            let length = if let Some(length) = comment {
                code.push(" ", " ");
                length
            } else if let Some(length) = quoted_length(rest, python) {
                code.push(&rest[..length], "\"\"");
                length
            } else {
                code.push(&rest[..1], &rest[..1]);
                1
            };
            rest = &rest[length..];
        }
        code.push(rest, rest);
        code
    }

    fn push(&mut self, whole: &str, bare: &str) {
        self.without_comments.push_str(whole);
        self.bare.push_str(bare);
    }

    pub fn has_entry(&self, language: &Language) -> bool {
        static ENTRIES: [LazyLock<Regex>; 5] = [
            LazyLock::new(|| pattern(LANGUAGES[0].entry)),
            LazyLock::new(|| pattern(LANGUAGES[1].entry)),
            LazyLock::new(|| pattern(LANGUAGES[2].entry)),
            LazyLock::new(|| pattern(LANGUAGES[3].entry)),
            LazyLock::new(|| pattern(LANGUAGES[4].entry)),
        ];
        LANGUAGES.iter().zip(&ENTRIES).any(|(known, entry)| *known == language && entry.is_match(&self.bare))
    }

    /// Whether the two differ only in comments and white space.
    pub fn is_like(&self, other: &Self) -> bool {
        let visible = |byte: &u8| !byte.is_ascii_whitespace();
        self.without_comments.bytes().filter(visible).eq(other.without_comments.bytes().filter(visible))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        words(&self.bare)
    }

    /// The names that are called, or declared as functions.
    pub fn calls(&self) -> impl Iterator<Item = &str> {
        self.bare
            .split_inclusive('(')
            .filter_map(|text| text.strip_suffix('(')?.trim_end().rsplit(is_not_in_word).next())
    }

    /// What stands between the quotes or brackets of each `#include`, and whether they were quotes.
    pub fn includes(&self) -> impl Iterator<Item = (&str, bool)> {
        self.without_comments.lines().filter_map(|line| {
            let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
            Some((rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?.0, rest.starts_with('"')))
        })
    }

    /// The words by which this source may name another file: modules in Python and Rust, any word in Java.
    pub fn imports(&self, language: &Language) -> Vec<&str> {
        if *language == JAVA {
            return self.words().collect();
        }
        let keyword = if *language == RUST { "mod" } else { "import" };
        self.bare.split(['\n', ';']).filter(|line| words(line).any(|word| word == keyword)).flat_map(words).collect()
    }

    /// The functions that a C or C++ source defines for other files. A method is `Class::name`.
    pub fn functions(&self) -> Vec<String> {
        let mut functions = Vec::new();
        let (mut head, mut depth) = (String::new(), 0_usize);
        for c in self
            .bare
            .lines()
            .filter(|line| !line.trim_start().starts_with('#'))
            .flat_map(|line| line.chars().chain([' ']))
        {
            match c {
                '{' if depth == 0 => {
                    let has = |keyword| words(&head).any(|word| word == keyword);
                    let name = head.split_once('(').filter(|(before, _)| !before.contains('=') && !has("static"));
                    functions.extend(
                        name.and_then(|(before, _)| before.trim_end().rsplit([' ', '\t', '*', '&']).next())
                            .map(str::to_owned),
                    );
                    // What a namespace or `extern "C"` holds is still at the top.
                    depth = usize::from(!has("namespace") && !head.trim_end().ends_with("\"\""));
                    head.clear();
                }
                '{' => depth += 1,
                '}' => depth = depth.saturating_sub(1),
                ';' if depth == 0 => head.clear(),
                c if depth == 0 => head.push(c),
                _ => {}
            }
        }
        functions
    }

    /// The classes and the like in a Java source, and for each whether it is public.
    pub fn classes(&self) -> Vec<(&str, bool)> {
        static CLASS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"[{}]|\b(public\s+)?(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\s+(\w+)")
        });
        let (mut classes, mut depth) = (Vec::new(), 0);
        for found in CLASS.captures_iter(&self.bare) {
            match found.get(2) {
                Some(name) if depth == 0 => classes.push((name.as_str(), found.get(1).is_some())),
                Some(_) => {}
                None => depth += if &found[0] == "{" { 1 } else { -1 },
            }
        }
        classes
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_not_in_word).filter(|word| !word.is_empty())
}

fn is_not_in_word(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

/// The length of the string or character that `text` starts with. One left open ends with its line.
fn quoted_length(text: &str, python: bool) -> Option<usize> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    if let Some(triple) = text.get(..3).filter(|start| start.chars().all(|c| c == quote)) {
        return Some(text[3..].find(triple).map_or(text.len(), |index| index + 6));
    }
    // An apostrophe may also start a lifetime, or separate digits.
    if quote == '\'' && !python && !text[1..].starts_with('\\') && text.chars().nth(2) != Some('\'') {
        return None;
    }
    let mut chars = text.char_indices().skip(1);
    while let Some((index, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '\n' => return Some(index),
            c if c == quote => return Some(index + 1),
            _ => {}
        }
    }
    Some(text.len())
}

/// The length of the `#if 0` block that `text` starts with, up to its `#else` or `#endif`.
fn disabled_length(text: &str) -> Option<usize> {
    text.strip_prefix("#if 0").filter(|rest| rest.starts_with(char::is_whitespace))?;
    let (mut length, mut depth) = (0, 0);
    for line in text.split_inclusive('\n') {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        depth += i32::from(directive.starts_with("if")) - i32::from(directive.starts_with("endif"));
        if depth == 0 || depth == 1 && directive.starts_with("el") {
            break;
        }
        length += line.len();
    }
    Some(length)
}

/// The language of a whole program whose name does not say.
pub fn language_of_text(text: &str) -> Option<&'static Language> {
    let starts = |marks: &[&str]| text.lines().any(|line| marks.iter().any(|mark| line.trim_start().starts_with(mark)));
    let language = if starts(&["#include <iostream>", "#include<iostream>", "using namespace "]) {
        &CPP
    } else if starts(&["#include"]) {
        &C
    } else if starts(&["public class ", "class "]) && text.contains("static void main") {
        &JAVA
    } else if starts(&["fn main"]) {
        &RUST
    } else if starts(&["if __name__"]) || text.starts_with("#!") && text.lines().next()?.contains("python") {
        return Some(&PYTHON);
    } else {
        return None;
    };
    Code::new(text, language).has_entry(language).then_some(language)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_strings_stay() {
        let text = "a /* rand() */ \"/* \\\" //\" '\"' // it's rand()\nb\n#if 0\nrand();\n#if X\n#endif\n#else\nc";
        let code = Code::new(text, &C);
        assert_eq!(code.without_comments, "a   \"/* \\\" //\" '\"'  \nb\n #else\nc");
        assert_eq!(code.words().collect::<Vec<_>>(), ["a", "b", "else", "c"]);
        assert_eq!(Code::new("a // 2 # b\n'''\n# c''' 'd#'", &PYTHON).bare, "a // 2  \n\"\" \"\"");
    }

    #[test]
    fn only_functions_that_other_files_can_call_are_listed() {
        let text = "int a(void);\nstatic int b() {}\nstruct s { int (*f)(); };\nint t[] = {1};\nchar *c\n(int x) { if (x) {} }\n\
                    namespace n { void Board::step() const {} }";
        assert_eq!(Code::new(text, &CPP).functions(), ["c", "Board::step"]);
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]
        #[test]
        fn text_without_comments_is_kept_whole(text in "[a'\"\\\\é{}( \n]{0,24}") {
            for language in LANGUAGES {
                proptest::prop_assert_eq!(&Code::new(&text, language).without_comments, &text);
            }
        }
    }
}
