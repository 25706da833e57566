//! What the compiler says of a program becomes its findings, whether or not it builds.

use serde_json::Value;

use crate::support::{Course, c};

const CASE: [(&str, &str); 1] = [("cases/one.out", "ok\n")];

/// The score, and each finding as `id:line`.
fn summary(problem: &Value) -> String {
    let findings = problem["findings"].as_array().into_iter().flatten();
    let found =
        findings.map(|it| format!(" {}:{}", it["id"].as_str().unwrap(), it["location"]["line"]));
    format!("{}{}", problem["score"], found.collect::<String>())
}

fn summaries(keys: &str, file: &str, programs: &[String]) -> Vec<String> {
    let course = Course::with_problem(keys, &CASE);
    course.write_class(file, programs);
    course.graded_both_ways().iter().map(summary).collect()
}

#[test]
fn a_warning_that_means_a_bug_is_shown_and_costs_nothing() {
    let programs = [
        "puts(\"ok\");",
        "int n = 0;\nif (n = argc) puts(\"ok\");",
        "int n = 0\nputs(\"ok\");",
    ];
    assert_eq!(
        summaries("language = 'c'", "p.c", &programs.map(c)),
        [
            "12.0",
            "12.0 assignment-in-condition:5",
            "0.0 missing-semicolon:4"
        ]
    );
}

#[test]
fn the_graders_own_warnings_fail_no_strict_build() {
    let program = c("int n = 0;\nif (n = argc) puts(\"ok\");");
    assert_eq!(
        summaries("language = 'c'\nflags = ['-Werror']", "p.c", &[program]),
        ["12.0"]
    );
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn every_language_shows_its_warnings() {
    let cpp = [
        "int n = 0;\nif (n = argc) puts(\"ok\");",
        "int n{2.5}; puts(\"ok\");",
    ];
    assert_eq!(
        summaries("language = 'c++'", "p.cpp", &cpp.map(c)),
        ["12.0 assignment-in-condition:5", "12.0"]
    );
    let python = "n = 5\nif n is 5:\n    print('ok')\n".to_owned();
    assert_eq!(
        summaries("language = 'python'", "p.py", &[python]),
        ["12.0 is-for-equals:2"]
    );
    let java = "class P { public static void main(String[] a) {\nif (a.length > 0);\n\
        System.out.println(\"ok\"); } }";
    assert_eq!(
        summaries("language = 'java'", "P.java", &[java.to_owned()]),
        ["12.0 semicolon-after-if:2"]
    );
}

#[test]
#[ignore = "needs a JDK older than 21"]
fn a_main_that_only_a_newer_java_starts_is_flagged() {
    let course = Course::with_problem("files = ['P.java']", &[("cases/a.out", "1\n")]);
    for text in ["class P { void main() {} }", "void main() {}"] {
        course.write("work/P.java", text);
        let flags = course.checked("a work")[0]["flags"].to_string();
        assert_contains!(flags, "only a newer version");
    }
}
