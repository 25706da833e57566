//! A program whose output depends on memory that it never set has a memory error.

use serde_json::Value;

use crate::support::{Course, c, check};

/// The memory check's cause, and its line.
fn memory(problem: &Value) -> (Option<&str>, Option<u64>) {
    let check = check(problem, "memory");
    (check["cause"].as_str(), check["location"]["line"].as_u64())
}

#[test]
fn output_that_depends_on_unset_memory_is_a_memory_error() {
    const READ: &str = "int x;\nscanf(\"%d\", &x);\n";
    let course = Course::with_problem(
        "language = 'c'",
        &[("cases/one.in", "5\n"), ("cases/one.out", "5\n")],
    );
    let programs = [
        "int sum;\nsum += x; printf(\"%d\\n\", sum);",
        "int *sum = malloc(4);\n*sum += x; printf(\"%d\\n\", *sum);",
        "int a[9];\nfor (int i = 0; i < 9; i++) a[i] += x; printf(\"%d\\n\", a[3]);",
        // These read unset memory too, but nothing comes of it.
        "int a[9], b[9];\na[0] = x; for (int i = 0; i < 9; i++) b[i] = a[i]; printf(\"%d\\n\", b[0]);",
        "int spare;\nspare++; printf(\"%d\\n\", x);",
    ];
    course.write_class("p.c", programs.map(|it| c(&format!("{READ}{it}"))));
    // What such a program prints is not for a test to predict, so only this check is compared.
    for shortcuts in ["always", "never"] {
        let problems = course.graded_with_shortcuts(shortcuts);
        let unset = Some("unset-memory");
        assert_eq!(
            Vec::from_iter(problems.iter().map(memory)),
            [
                (unset, Some(6)),
                (unset, None),
                (unset, Some(6)),
                (None, None),
                (None, None)
            ]
        );
        assert!(problems[0]["score"].as_f64().unwrap() < 12.0);
    }
}

/// As gcc lays them out, the unset string runs on into `half`, where a zero would end it.
#[test]
fn a_variable_that_only_lies_beside_the_unset_one_is_not_blamed() {
    let files = [("cases/one.in", "?\n"), ("cases/one.out", "1\n")];
    let course = Course::with_problem("language = 'c'", &files);
    let program = "#include <stdio.h>
int main(void) {
    int i, j, same = 1, half;
    char word[80];
    scanf(\"%[a-z]\", word);
    for (i = 0; word[i]; i++);
    if (i % 2) half = i / 2 + 1; else half = i / 2;
    for (j = 0; j < half; j++) if (word[j] != word[i - j - 1]) same = 0;
    printf(\"%d\\n\", same);
}";
    course.write("class/s/p.c", program);
    let problems = course.graded_with_shortcuts("never");
    let (cause, line) = memory(&problems[0]);
    assert_eq!(cause, Some("unset-memory"));
    assert_ne!(line, Some(3));
}
