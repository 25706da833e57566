//! Keeps a student's classes from standing in for the framework's or the suite's, and notes those
//! that would have.

use crate::language::definition::Language;
use crate::language::framework::TestBuild;
use crate::text::paths;

/// The build's folder comes first on the class path, so a class in one of these would win.
const PACKAGES: [&str; 6] = [
    "org.junit.",
    "junit.framework.",
    "org.opentest4j.",
    "org.hamcrest.",
    "org.assertj.",
    "grader_harness.",
];

/// A class of the tests' own package hides one of these, if it is imported with `*`.
const HIDEABLE: [(&str, &str); 7] = [
    ("org.junit", "Test"),
    ("org.junit", "Assert"),
    ("junit.framework", "TestCase"),
    ("org.junit.jupiter.api", "Test"),
    ("org.junit.jupiter.api", "Assertions"),
    ("org.assertj.core.api", "Assertions"),
    ("org.hamcrest", "MatcherAssert"),
];

/// Returns what staff should know, each to follow "The program".
pub fn undo(build: &mut TestBuild) -> Vec<String> {
    let mut found = remove_replacements(build);
    found.extend(import_hidden_classes(build));
    found.extend(own_assertions(build));
    found.sort();
    found.dedup();
    found
}

/// The full names of a file's top-level classes.
pub fn classes_in(language: &'static Language, text: &str) -> Vec<String> {
    let outline = language.outline(text);
    let package = outline.package.map_or(String::new(), |it| it + ".");
    let names = outline.defines.iter();
    names.map(|class| format!("{package}{class}")).collect()
}

/// A copy of a test class goes too, and is no fault.
fn remove_replacements(build: &mut TestBuild) -> Vec<String> {
    let language = build.own.language;
    let tests = build
        .tests
        .iter()
        .flat_map(|it| classes_in(language, &it.text));
    let (tests, mut found) = (Vec::from_iter(tests), Vec::new());
    let mut is_kept = |classes: Vec<String>| {
        let is_frameworks = |class: &&String| PACKAGES.iter().any(|it| class.starts_with(it));
        let replaced = classes.iter().find(is_frameworks);
        found.extend(replaced.map(|it| format!("has its own `{it}`, which was not used")));
        replaced.is_none() && (classes.is_empty() || classes.iter().any(|it| !tests.contains(it)))
    };
    let own = &mut build.own;
    own.files
        .retain(|it| !language.is_source(&it.name) || is_kept(classes_in(language, &it.text)));
    own.surroundings.beside.retain(|file| {
        let path = paths::join(paths::folder(&file.name), paths::stem(&file.name));
        let is_class = ["java", "class"].contains(&&*paths::extension(&file.name));
        !is_class || is_kept(vec![path.replace('/', ".")])
    });
    found
}

/// Many students have a scratch class `Test`, so only one that would do the asserting is noted.
fn import_hidden_classes(build: &mut TestBuild) -> Vec<String> {
    let (language, mut found) = (build.own.language, Vec::new());
    let beside = build.own.surroundings.beside.iter();
    let mut own = Vec::from_iter(beside.map(|it| paths::stem(&it.name).to_owned()));
    own.extend(
        build
            .own
            .sources()
            .flat_map(|it| language.outline(&it.text).defines),
    );
    for (package, class) in HIDEABLE
        .iter()
        .filter(|it| own.iter().any(|own| own == it.1))
    {
        let all = format!("import {package}.*;");
        let uses = ["@{}", "{}.assert", "{}.fail", "extends {}"].map(|it| it.replace("{}", class));
        for file in &mut build.tests {
            let is_used = uses.iter().any(|it| file.text.contains(it));
            if is_used && file.text.contains(&all) && !file.text.contains(&format!(".{class};")) {
                let both = format!("{all} import {package}.{class};");
                file.text = file.text.replace(&all, &both);
                let said = format!("has its own `{class}`, which was not used");
                found.extend((*class != "Test").then_some(said));
            }
        }
    }
    found
}

/// Tests that take in all of a student's class may call its overload of an assertion.
fn own_assertions(build: &TestBuild) -> Vec<String> {
    let assertion = regex::regex!(
        r"^(assert(Equals|ArrayEquals|True|False|That|Same|Null|Not\w+|Throws)|fail)$"
    );
    let Some(tree) = build
        .own
        .language
        .parse(build.own.sources().map(|it| it.text.as_str()))
    else {
        return Vec::new();
    };
    let methods = tree.nodes().filter(|it| it.kind() == "method_declaration");
    let replaced = methods.filter_map(|method| {
        let name = method
            .child("name")
            .filter(|it| assertion.is_match(it.text()))?
            .text();
        let class = method.ancestors().find_map(|it| it.child("name"))?.text();
        let is_private = method.parts().any(|it| it.has_token(&["private"]));
        let takes_in = [format!("{class}.*;"), format!("extends {class} ")];
        let calls = |text: &str| {
            takes_in.iter().any(|it| text.contains(it)) && text.contains(&format!("{name}("))
        };
        (!is_private && build.tests.iter().any(|it| calls(&it.text)))
            .then(|| format!("has its own `{class}.{name}`, which the tests may call for JUnit's"))
    });
    replaced.collect()
}

#[cfg(test)]
mod tests {
    use super::super::tests::build_of;
    use super::*;

    const TESTS: &str = "import org.junit.*; import static P.*;
        public class T { @Test public void a() { Assert.assertTrue(true); assertEquals(1, f()); } }";

    #[test]
    fn what_stands_in_for_the_framework_is_noted_and_not_used() {
        let own = [
            ("A.java", "package org.junit; public class Assume {}"),
            ("Assert.java", "class Assert {}"),
            (
                "P.java",
                "class P { static void assertEquals(int a, int b) {} }",
            ),
        ];
        let mut build = build_of(&own, TESTS);
        assert_eq!(
            undo(&mut build),
            [
                "has its own `Assert`, which was not used",
                "has its own `P.assertEquals`, which the tests may call for JUnit's",
                "has its own `org.junit.Assume`, which was not used",
            ]
        );
        assert_eq!(build.own.files.len(), 2);
        assert!(build.tests[0].text.contains("import org.junit.Assert;"));
    }

    #[test]
    fn a_students_own_tests_are_no_tampering() {
        let own = [
            (
                "Test.java",
                "class Test { static void assertEquals(int a, int b) {} }",
            ),
            (
                "T.java",
                "import org.junit.*; public class T { @Test public void a() {} }",
            ),
        ];
        let mut build = build_of(&own, TESTS);
        assert_eq!(undo(&mut build), [""; 0]);
        assert_eq!(build.own.files.len(), 1);
        assert!(build.tests[0].text.contains("import org.junit.Test;"));
    }
}
