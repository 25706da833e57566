//! The search for the smallest change that makes a program pass.

use serde_json::Value;

use crate::support::{Course, Runnable, in_project, problem_named};

/// Prints the sum of 1 to n. Its loop is on line 5.
const SUM: &str = "#include <stdio.h>
int main(void) {
    int n, i, sum = 0;
    scanf(\"%d\", &n);
    for (i = 1; i <= n; i++) {
        sum += i;
    }
    printf(\"%d\\n\", sum);
    return 0;
}
";
const SUM_FILES: [(&str, &str); 7] = [
    ("solution/p.c", SUM),
    ("cases/a.in", "12\n"),
    ("cases/a.out", "78\n"),
    ("cases/b.in", "1\n"),
    ("cases/b.out", "1\n"),
    ("cases/c.in", "30\n"),
    ("cases/c.out", "465\n"),
];

/// Grades a class of C programs, and returns each one's result and suggested fix.
fn searched(course: &Course, programs: &[String]) -> Vec<(Value, Option<String>)> {
    course.write_class("p.c", programs);
    course.diagnose_class();
    let of = |number| {
        let result = course.result(&format!("s{number}"));
        let fix = course.path(&format!("out/suggested-fixes/s{number}/p.c"));
        (
            result["problems"][0].clone(),
            std::fs::read_to_string(fix).ok(),
        )
    };
    (0..programs.len()).map(of).collect()
}

fn on_sums(keys: &str, programs: &[String]) -> Vec<(Value, Option<String>)> {
    let keys = format!("language = 'c'\nchecker = 'exact'\n{keys}");
    searched(&Course::with_problem(&keys, &SUM_FILES), programs)
}

fn first_finding(problem: &Value) -> String {
    let finding = &problem["findings"][0];
    format!(
        "{}:{}",
        finding["id"].as_str().unwrap_or("none"),
        finding["location"]["line"]
    )
}

/// Each is the right text, the wrong text, and the finding.
fn assert_undone(slips: &[(&str, &str, &str)]) {
    let programs = Vec::from_iter(
        slips
            .iter()
            .map(|(right, wrong, _)| SUM.replace(right, wrong)),
    );
    for ((problem, fix), (_, wrong, finding)) in on_sums("", &programs).iter().zip(slips) {
        assert_eq!(first_finding(problem), *finding, "{wrong}");
        assert_eq!(fix.as_deref(), Some(SUM), "{wrong}");
    }
}

#[test]
fn a_program_that_needs_a_fallback_build_gets_the_same_fix() {
    let with_getline =
        SUM.to_owned() + "int getline(char line[], int most) { return line[most]; }\n";
    let programs = [SUM, &with_getline].map(|it| it.replace("i <= n", "i < n"));
    let [plain, fallback] = &on_sums("", &programs)[..] else {
        panic!("there are two programs")
    };
    assert_contains!(fallback.0["notes"].to_string(), "-std=c17");
    assert_eq!(first_finding(&fallback.0), first_finding(&plain.0));
    assert_eq!(fallback.1, Some(with_getline));
}

#[test]
fn a_free_prompt_is_not_blamed() {
    let squares = |ask: &str, head: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{\nint x;\n{ask}\n{head}\nprintf(\"Square %d\\n\", x * x);\n{ask}\n}}\nreturn 0;\n}}\n"
        )
    };
    let model = squares("printf(\"Number: \");", "while (scanf(\"%d\", &x) == 1) {");
    let files = [
        ("solution/p.c", &*model),
        ("cases/a.in", "4\n9\n"),
        ("cases/b.in", "5\n"),
    ];
    let course = Course::with_problem("language = 'c'\nprompts = 'free'", &files);
    course.run("record a").succeeds();
    let wrong = squares(
        "printf(\"Type a value\\n\");",
        "while (!feof(stdin)) { scanf(\"%d\", &x);",
    );
    let (problem, _) = searched(&course, &[wrong]).remove(0);
    assert_eq!(
        problem["findings"][0]["location"]["line"], 5,
        "{}",
        problem["findings"]
    );
}

#[test]
fn a_usual_slip_is_undone_and_told_at_its_line() {
    assert_undone(&[
        ("i <= n", "i < n", "loop-ends-early:5"),
        ("sum += i", "sum -= i", "wrong-operator:6"),
    ]);
}

#[test]
#[ignore = "runs eight searches"]
fn every_other_usual_slip_is_undone_too() {
    assert_undone(&[
        ("sum = 0", "sum = 1", "wrong-first-value:3"),
        ("sum = 0", "sum", "unset-variable:3"),
        ("\", sum)", "\", n)", "wrong-variable:8"),
        ("%d\\n", "%d", "missing-newline:8"),
        ("%d\\n", "Sum: %d\\n", "wrong-text:8"),
        ("i++)", "i--)", "wrong-operator:5"),
        ("i++)", "i++);", "semicolon-after-loop:5"),
        (
            "    scanf",
            "    puts(\"How many?\");\n    scanf",
            "extra-output:4",
        ),
    ]);
}

#[test]
fn a_student_is_told_why_with_a_small_input_and_not_how() {
    let course = Course::with_problem("language = 'c'", &SUM_FILES);
    let wrong = SUM.replace("sum += i", "sum = i");
    let (problem, _) = &searched(&course, &[wrong])[0];
    assert_eq!(
        problem["findings"][0]["text"],
        "`sum = i` on line 6 has the wrong operator. With the input `2`, `sum` is 2 after line 6, \
         where it should be 3."
    );
    assert_eq!(
        problem["findings"][0]["evidence"][0]["text"],
        "after line  sum  i\n         3    0  -\n         5    0  1\n         6    1  1\n         5    1  2\n         6    2  2"
    );
    assert_lacks!(course.report("s0"), "+=");
}

#[test]
#[ignore = "runs two long searches"]
fn three_mistakes_are_mended_together_and_the_same_way_every_time() {
    let wrong = SUM
        .replace("i <= n", "i < n")
        .replace("%d\\n", "%d")
        .replace("sum = 0", "sum = 1");
    let first = on_sums("", std::slice::from_ref(&wrong));
    let (problem, fix) = &first[0];
    assert_eq!(problem["score"], 0.0);
    assert_eq!(on_sums("", &[fix.clone().unwrap()])[0].0["score"], 12.0);
    assert_eq!(on_sums("", &[wrong]), first);
}

#[test]
fn the_mistake_that_fails_the_cases_is_told_before_one_that_they_do_not_show() {
    let right = "#include <stdio.h>
int main(void) {
    int a, b, larger = 0;
    scanf(\"%d %d\", &a, &b);
    if (a >= b) larger = a;
    if (b > a) larger = b;
    printf(\"%d\\n\", larger);
    return 0;
}
";
    let cases = [
        ("a.in", "1 2\n"),
        ("a.out", "2\n"),
        ("b.in", "3 1\n"),
        ("b.out", "3\n"),
        ("c.in", "2 3\n"),
        ("c.out", "3\n"),
    ];
    let course = Course::with_problem(
        "language = 'c'\nchecker = 'exact'",
        &[("solution/p.c", right)],
    );
    course.write_all("a/p/cases", &cases);
    let (problem, _) = &searched(&course, &[right.replace(">=", ">").replace("\\n", "")])[0];
    assert_eq!(problem["findings"][0]["id"], "missing-newline", "{problem}");
    let second = problem["findings"][1]["text"].as_str().unwrap();
    assert!(
        second.ends_with("inputs other than those of the cases."),
        "{second}"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_function_that_prints_its_value_or_returns_its_error_is_told_so() {
    let right =
        "def half(n):\n    if n < 0:\n        raise ValueError('negative')\n    return n // 2\n";
    let calls = "call = [{ call = 'half(8)', returns = 4 }, { call = 'half(3)', returns = 1 }, { call = 'half(-1)', raises = 'ValueError' }]";
    let course = Course::with_problem(
        &format!("files = ['p.py']\n{calls}"),
        &[("solution/p.py", right)],
    );
    course.write("class/a/p.py", right.replace("raise", "return"));
    course.write(
        "class/b/p.py",
        right.replace("return n // 2", "print(n // 2)"),
    );
    course.diagnose_class();
    let found = ["a", "b"].map(|it| first_finding(&course.result(it)["problems"][0]));
    assert_eq!(found, ["error-not-raised:3", "printed-not-returned:4"]);
}

#[test]
fn a_change_that_fits_only_the_cases_is_no_fix() {
    let largest = "#include <stdio.h>
int main(void) {
    int a, b, c;
    scanf(\"%d %d %d\", &a, &b, &c);
    printf(\"%d\\n\", BODY);
    return 0;
}
";
    let with = |body: &str| largest.replace("BODY", body);
    let fix_beside = |model: &str| {
        let files = [
            ("solution/p.c", &*with(model)),
            ("cases/a.in", "1 2 3\n"),
            ("cases/a.out", "3\n"),
            ("cases/b.in", "8 4 9\n"),
            ("cases/b.out", "9\n"),
        ];
        let course =
            Course::with_problem("language = 'c'\n[diagnosis]\nsearch_seconds = 2", &files);
        searched(&course, &[with("a")]).remove(0).1
    };
    // Printing `c` passes both cases, and the search finds that. Only the model tells if it is right.
    assert_eq!(fix_beside("c"), Some(with("c")));
    let model = "a > b ? (a > c ? a : c) : (b > c ? b : c)";
    assert_ne!(fix_beside(model), Some(with("c")));
}

#[test]
fn a_classmates_statement_mends_a_program_but_reaches_no_student() {
    let program = |step: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{\n    int n, total = 0;\n    scanf(\"%d\", &n);\n\
             {step}    printf(\"%d\\n\", total);\n    return 0;\n}}\n"
        )
    };
    let classmate = program("    total = n * (n + 1) / 2;\n").replace("total", "result");
    let course = Course::with_problem("language = 'c'\n[diagnosis]\nshow = 'fix'", &SUM_FILES);
    let (problem, fix) = &searched(&course, &[program(""), classmate])[0];
    assert_eq!(first_finding(problem), "missing-statement:5");
    assert_eq!(*fix, Some(program("    total = n * (n + 1) / 2;\n")));
    assert_lacks!(course.everything_in("out/students/s0"), "(n + 1)");
}

#[test]
fn prompts_that_are_free_are_left_alone() {
    let prompted = SUM.replace("    scanf", "    printf(\"Up to? \");\n    scanf");
    let (problem, fix) = &on_sums("prompts = 'free'", &[prompted.replace("i <= n", "i < n")])[0];
    assert_eq!(first_finding(problem), "loop-ends-early:6");
    assert_eq!(*fix, Some(prompted));
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn every_language_is_searched() {
    let slips = in_project("grader/tests/slips");
    let labels = std::fs::read_to_string(slips.join("labels.csv")).unwrap();
    let answers = [
        "stats/answers/wrong--divides-by-counter.c",
        "stats/answers/wrong--max-starts-at-zero.cpp",
        "stats/answers/wrong--integer-mean.java",
        "stats/answers/wrong--sum-inside-if.py",
        "caesar/answers/wrong--modulo-25.rs",
    ];
    let course = Course::new();
    let problem_of = |answer: &'static str| answer.split('/').next().unwrap();
    for (number, answer) in answers.into_iter().enumerate() {
        let (problem, extension) = (problem_of(answer), answer.rsplit('.').next().unwrap());
        let text = std::fs::read(slips.join(answer)).unwrap();
        course.write(&format!("class/s{number}/{problem}.{extension}"), text);
    }
    let mut grade = course.as_typed("grade --out out");
    grade.arg(&slips).arg("class").run().succeeds();
    for (number, answer) in answers.into_iter().enumerate() {
        let result = course.result(&format!("s{number}"));
        let problem = problem_named(&result, problem_of(answer));
        let label = labels.lines().find(|it| it.starts_with(answer)).unwrap();
        let line = problem["findings"][0]["location"]["line"].to_string();
        let mut lines = label.split(',').nth(1).unwrap().split(' ');
        assert!(lines.any(|it| it == line), "{label}: {line}");
        let fixed = course.files(&format!("out/suggested-fixes/s{number}"));
        assert_eq!(fixed.len(), 1, "{answer}");
    }
}
