//! Which files the compiler is given, and which of them the program starts in.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::assignment::DataFile;
use crate::language::Language;
use crate::program::{Program, SourceFile};

pub struct Sources {
    pub own: Vec<SourceFile>,
    pub support: Vec<SourceFile>,
    pub main: SourceFile,
}

impl Sources {
    pub fn of(program: &Program, support: &[DataFile]) -> Self {
        let language = program.language;
        let support: Vec<SourceFile> =
            support.iter().filter(|file| language.is_code(&file.name)).filter_map(DataFile::as_source).collect();
        let own = program.files.iter().filter(|file| support.iter().all(|other| other.name != file.name));
        let all = || own.clone().chain(&support);
        let is_compiled = |file: &&SourceFile| {
            language.is_source(&file.name) && !(language.c_family && all().any(|other| includes(other, file)))
        };
        let own: Vec<SourceFile> = own.clone().filter(is_compiled).cloned().collect();
        let support: Vec<SourceFile> = support.iter().filter(is_compiled).cloned().collect();
        let main = main_file(language, &own, &support).cloned();
        Self { main: main.unwrap_or(SourceFile { name: String::new(), text: String::new() }), own, support }
    }

    /// Whether the program starts in a support file.
    pub fn is_driven(&self) -> bool {
        self.support.contains(&self.main)
    }

    /// The class to start: the one named like its file, or else the last outer one before `main`.
    pub fn main_class(&self) -> String {
        static PIECE: LazyLock<Regex> = LazyLock::new(|| {
            let skipped = r#"//[^\n]*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
            let kept = r"\bpackage\s+(?<package>[\w.]+)|\b(?:class|enum|interface|record)\s+(?<class>[\w$]+)|(?<main>\bvoid\s+main\s*\()|[{}]";
            Regex::new(&format!("{skipped}|{kept}")).expect("it is valid")
        });
        let stem = stem(&self.main);
        let (mut package, mut outer, mut chosen, mut depth) = (String::new(), None, None, 0);
        for piece in PIECE.captures_iter(&self.main.text) {
            depth += i32::from(&piece[0] == "{") - i32::from(&piece[0] == "}");
            if let Some(name) = piece.name("package") {
                package = format!("{}.", name.as_str());
            } else if let Some(name) = piece.name("class").filter(|_| depth == 0) {
                outer = Some(name.as_str());
            } else if piece.name("main").is_some() && (chosen.is_none() || outer == Some(stem)) {
                chosen = outer;
            }
        }
        format!("{package}{}", chosen.unwrap_or(stem))
    }
}

/// A file's name as an argument, so that a compiler cannot take it for an option or a file of options.
pub fn argument(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() }
}

fn stem(file: &SourceFile) -> &str {
    Path::new(&file.name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// Beginners and test drivers `#include "sum.c"`. Compiling that file too would define everything in it twice.
fn includes(file: &SourceFile, other: &SourceFile) -> bool {
    let quoted = format!("\"{}\"", other.name);
    let does = |line: &str| line.trim_start().starts_with('#') && line.contains("include") && line.contains(&quoted);
    file.name != other.name && file.text.contains(&quoted) && file.text.lines().any(does)
}

fn imports(file: &SourceFile, other: &SourceFile) -> bool {
    let does = |line: &str| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        !line.trim_start().starts_with('#')
            && matches!(words.next(), Some("import" | "from"))
            && words.any(|word| word == stem(other))
    };
    file.name != other.name && file.text.lines().any(does)
}

/// A support file named `main` drives the student's code. Otherwise the student's own code starts it, if it can.
fn main_file<'a>(language: &Language, own: &'a [SourceFile], support: &'a [SourceFile]) -> Option<&'a SourceFile> {
    let named_main =
        |file: &&SourceFile| !file.name.contains('/') && stem(file).trim_matches('_').eq_ignore_ascii_case("main");
    let starts = |file: &&SourceFile| language.starts_in(&file.text);
    let by_student = || match own {
        [only] if language.scripted || support.is_empty() => Some(only),
        // A module may have a test of its own under `if __name__ == ...`.
        _ if language.scripted => own.iter().min_by_key(|file| {
            let is_module = stem(file) == "__init__" || own.iter().any(|other| imports(other, file));
            (is_module, !named_main(file), !starts(file))
        }),
        _ => own.iter().filter(starts).min_by_key(|file| !named_main(file)),
    };
    support.iter().find(named_main).or_else(by_student).or_else(|| support.iter().find(starts)).or(own.first())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{C, JAVA, PYTHON};

    fn sources(language: &'static Language, own: &[(&str, &str)], support: &[(&str, &str)]) -> Sources {
        let files = own.iter().map(|&(name, text)| SourceFile { name: name.into(), text: text.into() }).collect();
        let support: Vec<_> =
            support.iter().map(|&(name, text)| DataFile { name: name.into(), bytes: text.as_bytes().into() }).collect();
        Sources::of(&Program { language, files }, &support)
    }

    #[test]
    fn the_java_class_that_holds_main_is_the_one_started() {
        let class = |name, text| sources(&JAVA, &[(name, text)], &[]).main_class();
        assert_eq!(
            class("Sum.java", "package a.b; class Sum { class In {} static void main(String[] a) {} }"),
            "a.b.Sum"
        );
        assert_eq!(class("x.java", "class A { char c = '}'; } // class B\nclass C { void main() {} } class D {}"), "C");
    }

    #[test]
    fn a_driver_of_any_name_starts_a_class_that_cannot_start_itself() {
        let driver = ("Driver.java", "class Driver { static void main(String[] a) {} }");
        assert_eq!(sources(&JAVA, &[("Stack.java", "class Stack {}")], &[driver]).main_class(), "Driver");
    }

    #[test]
    fn a_python_module_with_its_own_test_is_not_the_program() {
        let own = [("helper.py", "if __name__ == '__main__': pass"), ("sum.py", "from helper import add")];
        assert_eq!(sources(&PYTHON, &own, &[]).main.name, "sum.py");
    }

    #[test]
    fn a_source_that_a_driver_includes_is_not_compiled_again() {
        assert!(sources(&C, &[("sum.c", "int sum;")], &[("main.c", "#include \"sum.c\"")]).own.is_empty());
    }
}
