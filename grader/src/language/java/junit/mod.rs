//! JUnit 4 and 5: their drivers, and what those are told of a program's source.
//!
//! The kinds of note that a driver reads:
//!
//! | Kind | Subject |
//! |---|---|
//! | `class` | A top-level class of the student's |
//! | `static` | A field that may carry something from one test to the next |
//! | `tampering` | What the student's source does to the tests |
//! | `unbuilt` | A `Class` or `Class.member` that was taken out of the tests, with the reason |
//! | `settings` | The course's `junit-platform.properties` |

mod shared_state;
mod tampering;
mod unbuilt;

use self::tampering::classes_in;
use crate::language::framework::{Framework, TestAdapter, TestBuild};
use crate::language::source::DataFile;
use crate::text::paths;

macro_rules! driver_file {
    ($name:literal) => {
        (concat!("grader_harness/", $name), include_str!($name))
    };
}

const DRIVER_4: (&str, &str) = driver_file!("GraderJUnit4.java");
const RESULTS: (&str, &str) = driver_file!("GraderResults.java");
const PROGRAM: (&str, &str) = driver_file!("GraderProgram.java");
const MARKS: (&str, &str) = driver_file!("GraderMarks.java");
const EQUALS: (&str, &str) = driver_file!("GraderEquals.java");
const SETTINGS: &str = "junit-platform.properties";

pub const FRAMEWORKS: [Framework; 2] = [
    Framework {
        sign: "org.junit.jupiter",
        files: &[
            driver_file!("GraderJUnit5.java"),
            RESULTS,
            PROGRAM,
            MARKS,
            EQUALS,
        ],
        jars: Some((
            "junit5",
            &[
                "junit-jupiter-api",
                "junit-jupiter-engine",
                "junit-jupiter-params",
                "junit-platform-commons",
                "junit-platform-engine",
                "junit-platform-launcher",
                "opentest4j",
                "apiguardian-api",
                "univocity-parsers",
                "junit4",
                "hamcrest",
            ],
        )),
        ..JUNIT_4
    },
    JUNIT_4,
];

const JUNIT_4: Framework = Framework {
    name: "junit",
    aliases: &[],
    forks_for: &[],
    linking: None,
    sign: "",
    mark: Some(
        r"(?mx) ^[^*/\n]* (
            @(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)\b
            | \bclass\s+\w*Tests?\s+(extends|implements)\b
            | \bextends\s+[\w.]*TestCase\b )",
    ),
    libraries: &[[
        "org.assertj",
        "libassertj-core-java",
        "/usr/share/java/assertj-core.jar",
    ]],
    files: &[DRIVER_4, RESULTS, PROGRAM, MARKS, EQUALS],
    start_seconds: 3.0,
    settings: &[SETTINGS],
    pip: &[],
    jars: Some(("junit4", &["junit4", "hamcrest"])),
    only_tests: None,
    adapter: Some(TestAdapter {
        prepare,
        take_out_unbuilt: unbuilt::take_out,
    }),
};

fn prepare(build: &mut TestBuild) {
    let language = build.own.language;
    let tampering = tampering::undo(build);
    unbuilt::take_out_stand_ins(build);
    let own = build
        .own
        .sources()
        .filter(|it| !it.name.starts_with("grader_"));
    let own = Vec::from_iter(own.map(|it| it.text.as_str()));
    let classes = own.iter().flat_map(|text| classes_in(language, text));
    let fields = language
        .parse(own.clone())
        .map(|it| shared_state::fields(&it));
    let settings = build.support.iter().map(|it| it.name.clone());
    let notes = [
        ("class", classes.collect()),
        ("static", fields.unwrap_or_default()),
        ("tampering", tampering),
        (
            "settings",
            settings.filter(|it| paths::base(it) == SETTINGS).collect(),
        ),
    ];
    for (kind, subjects) in notes {
        let note = |it: String| {
            [
                kind.to_owned(),
                it.replace(char::is_control, " "),
                String::new(),
            ]
        };
        build.notes.extend(subjects.into_iter().map(note));
    }

    // JUnit 5's driver hands older tests to this one. A course's own jars may not have JUnit 4.
    let older = regex::regex!(r"\borg\.junit\.(\*|[A-Z]|runner|experimental)|\bjunit\.framework\.");
    let is_old = |text: &str| older.is_match(&language.outline(text).bare);
    let has_driver = build.support.iter().any(|it| it.name == DRIVER_4.0);
    if !has_driver && build.tests.iter().any(|it| is_old(&it.text)) {
        build
            .support
            .push(DataFile::new(DRIVER_4.0, DRIVER_4.1.as_bytes()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{Languages, Program, SourceFile};

    #[test]
    fn the_librarys_class_does_not_stand_in_for_one_that_is_asked_for() {
        let tests = "import java.util.*; class T { @Test void a() { new Stack<>(); } \
            @Test void b() { new java.util.Stack<>(); } }";
        for (own, is_kept) in [("class Stack {}", true), ("class MyStack {}", false)] {
            let mut build = build_of(&[("Stack.java", own)], tests);
            prepare(&mut build);
            assert_eq!(build.tests[0].text.contains("void a()"), is_kept);
            assert!(build.tests[0].text.contains("void b()"));
        }
    }

    pub fn build_of(own: &[(&str, &str)], tests: &str) -> TestBuild {
        let file = |&(name, text): &(&str, &str)| SourceFile {
            name: name.to_owned(),
            text: text.to_owned(),
        };
        let language = Languages::shipped().named("java").unwrap();
        TestBuild {
            own: Program::new(language, own.iter().map(file).collect()),
            tests: vec![file(&("tests/T.java", tests))],
            answers: vec!["Stack.java".to_owned()],
            support: Vec::new(),
            notes: Vec::new(),
        }
    }
}
