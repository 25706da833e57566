//! Which files the compiler is given, and which of them the program starts in.

use std::collections::BTreeSet;

use crate::language::{DataFile, Language, Outline, Program, SourceFile};
use crate::text::paths;

pub struct Sources {
    pub own: Vec<SourceFile>,
    pub support: Vec<SourceFile>,
    pub main: SourceFile,
    language: &'static Language,
}

impl Sources {
    pub fn of(program: &Program, support: &[DataFile]) -> Self {
        let language = program.language;
        let support: Vec<SourceFile> = support
            .iter()
            .filter(|file| language.is_code(&file.name))
            .filter_map(DataFile::as_source)
            .collect();
        let own = program
            .files
            .iter()
            .filter(|file| support.iter().all(|other| other.name != file.name));
        let all = || own.clone().chain(&support);
        let is_compiled = |file: &&SourceFile| {
            language.is_source(&file.name) && !all().any(|other| includes(language, other, file))
        };
        let own: Vec<SourceFile> = own.clone().filter(is_compiled).cloned().collect();
        let support: Vec<SourceFile> = support.iter().filter(is_compiled).cloned().collect();
        let main = main_file(language, &own, &support).cloned();
        Self {
            main: main.unwrap_or_default(),
            own,
            support,
            language,
        }
    }

    /// Whether the program starts in a support file.
    pub fn is_driven(&self) -> bool {
        self.support.contains(&self.main)
    }

    /// The class to start, which is the main file's stem unless the source says otherwise.
    pub fn main_class(&self) -> String {
        let has_classes = self
            .language
            .syntax
            .as_ref()
            .is_some_and(|grammar| grammar.class_files);
        let outline = if has_classes {
            self.language.outline(&self.main.text)
        } else {
            Outline::default()
        };
        let class = outline
            .main_class
            .as_deref()
            .unwrap_or(paths::stem(&self.main.name));
        outline
            .package
            .map_or(class.to_owned(), |package| format!("{package}.{class}"))
    }
}

/// A file's name as an argument, so that a compiler cannot take it for an option or a file of
/// options.
pub fn argument(name: &str) -> String {
    if name.starts_with(['-', '@']) {
        format!("./{name}")
    } else {
        name.to_owned()
    }
}

/// Beginners and test drivers `#include "sum.c"`. Compiling that file too would define everything
/// in it twice.
fn includes(language: &'static Language, file: &SourceFile, other: &SourceFile) -> bool {
    let may = file.name != other.name && file.text.contains(&format!("\"{}\"", other.name));
    may && language
        .outline(&file.text)
        .includes
        .iter()
        .any(|(path, _)| *path == other.name)
}

/// A support file named `main` drives the student's code. Otherwise the student's own code starts
/// it, if it can.
fn main_file<'a>(
    language: &'static Language,
    own: &'a [SourceFile],
    support: &'a [SourceFile],
) -> Option<&'a SourceFile> {
    let named_main = |file: &&SourceFile| {
        !file.name.contains('/')
            && paths::stem(&file.name)
                .trim_matches('_')
                .eq_ignore_ascii_case("main")
    };
    // Parsing is needed only to choose between several that may.
    let rivals = own
        .iter()
        .chain(support)
        .filter(|file| language.may_start_in(&file.text))
        .count();
    let starts = |file: &&SourceFile| {
        language.may_start_in(&file.text) && (rivals == 1 || language.outline(&file.text).has_entry)
    };
    let by_student = || match own {
        [only] if language.scripted || support.is_empty() => Some(only),
        // A module may have a test of its own under `if __name__ == ...`.
        _ if language.scripted => {
            let mut modules: BTreeSet<String> = language
                .syntax
                .iter()
                .flat_map(|it| it.package_file.clone())
                .collect();
            for file in own {
                let imports = language.outline(&file.text).imports.into_iter();
                modules.extend(imports.filter(|name| name != paths::stem(&file.name)));
            }
            own.iter().min_by_key(|file| {
                (
                    modules.contains(paths::stem(&file.name)),
                    !named_main(file),
                    !starts(file),
                )
            })
        }
        _ => own
            .iter()
            .filter(starts)
            .min_by_key(|file| !named_main(file)),
    };
    support
        .iter()
        .find(named_main)
        .or_else(by_student)
        .or_else(|| support.iter().find(starts))
        .or(own.first())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sources(language: &str, own: &[(&str, &str)], support: &[(&str, &str)]) -> Sources {
        let language = crate::language::Languages::shipped()
            .named(language)
            .unwrap();
        let files = own
            .iter()
            .map(|&(name, text)| SourceFile {
                name: name.into(),
                text: text.into(),
            })
            .collect();
        let support: Vec<_> = support
            .iter()
            .map(|&(name, text)| DataFile {
                name: name.into(),
                bytes: text.as_bytes().into(),
            })
            .collect();
        Sources::of(&Program::new(language, files), &support)
    }

    #[test]
    fn the_java_class_that_holds_main_is_the_one_started() {
        let class = |name, text| sources("java", &[(name, text)], &[]).main_class();
        assert_eq!(
            class(
                "Sum.java",
                "package a.b; class Sum { class In {} static void main(String[] a) {} }"
            ),
            "a.b.Sum"
        );
        assert_eq!(
            class(
                "x.java",
                "class A { char c = '}'; } // class B\nclass C { void main() {} } class D {}"
            ),
            "C"
        );
    }

    #[test]
    fn a_driver_of_any_name_starts_a_class_that_cannot_start_itself() {
        let driver = (
            "Driver.java",
            "class Driver { static void main(String[] a) {} }",
        );
        assert_eq!(
            sources("java", &[("Stack.java", "class Stack {}")], &[driver]).main_class(),
            "Driver"
        );
    }

    #[test]
    fn a_python_module_with_its_own_test_is_not_the_program() {
        let own = [
            ("helper.py", "if __name__ == '__main__': pass"),
            ("sum.py", "from helper import add"),
        ];
        assert_eq!(sources("python", &own, &[]).main.name, "sum.py");
    }

    #[test]
    fn a_source_that_a_driver_includes_is_not_compiled_again() {
        assert!(
            sources(
                "c",
                &[("sum.c", "int sum;")],
                &[("main.c", "#include \"sum.c\"")]
            )
            .own
            .is_empty()
        );
    }
}
