//! Findings that tell which value or decision goes wrong, and fixes that come from a correct program.

use serde_json::Value;

use crate::support::Course;

const CASES: [(&str, &str); 8] = [
    ("cases/a.in", "3\n3 1 2\n"),
    ("cases/a.out", "3 2\n"),
    ("cases/b.in", "4\n-4 -2 -8 -2\n"),
    ("cases/b.out", "-2 -4\n"),
    ("cases/c.in", "1\n5\n"),
    ("cases/c.out", "5 5\n"),
    ("cases/d.in", "2\n2 8\n"),
    ("cases/d.out", "8 5\n"),
];

/// Each prints the largest of some numbers, and their mean.
const C: &str = r#"#include <stdio.h>
int main(void) {
    int n, x, best = -99, sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        if (x > best) best = x;
        sum += x;
    }
    printf("%d %d\n", best, sum / n);
    return 0;
}
"#;
const CPP: &str = r#"#include <iostream>
int main() {
    int n, x, best = -99, sum = 0;
    std::cin >> n;
    for (int i = 0; i < n; i++) {
        std::cin >> x;
        if (x > best) best = x;
        sum += x;
    }
    std::cout << best << " " << sum / n << "\n";
}
"#;
const JAVA: &str = r#"public class P { static java.util.Scanner in = new java.util.Scanner(System.in);
public static void main(String[] words) {
    int n, x, best = -99, sum = 0;
    n = in.nextInt();
    for (int i = 0; i < n; i++) {
        x = in.nextInt();
        if (x > best) best = x;
        sum += x;
    }
    System.out.println(best + " " + sum / n);
} }
"#;
const PYTHON: &str = "n = int(input())
best = -99
sum = 0

for word in input().split():
    x = int(word)
    if x > best: best = x
    sum += x

print(best, sum // n)
";
const RUST: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let all: Vec<i32> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let mut best = -99; let mut sum = 0;
    for i in 1..all.len() {
        let x = all[i];
        if x > best { best = x; }
        sum += x;
    }
    println!("{} {}", best, sum / all[0]);
}
"#;

/// Grades the programs as a class, and returns the course with each one's findings.
fn diagnosed(file: &str, keys: &str, model: &str, programs: &[String]) -> (Course, Vec<Value>) {
    let solution = format!("solution/{file}");
    let files = Vec::from_iter(CASES.into_iter().chain([(&*solution, model)]));
    let course = Course::with_problem(&format!("files = ['{file}']\n{keys}"), &files);
    course.write_class(file, programs);
    course.diagnose_class();
    let findings = |at| course.result(&format!("s{at}"))["problems"][0]["findings"].clone();
    let findings = (0..programs.len()).map(findings).collect();
    (course, findings)
}

fn assert_tells(finding: &Value, line: usize, words: &str) {
    assert_eq!(finding["location"]["line"], line, "{finding}");
    assert_contains!(finding["text"].as_str().unwrap(), words);
}

fn assert_tells_the_wrong_sum(file: &str, right: &str) {
    let (_, findings) = diagnosed(file, "", right, &[right.replace("sum += x", "sum = x")]);
    assert_tells(&findings[0][0], 8, " after line 8, where it should be ");
    assert_contains!(findings[0][0]["evidence"].to_string(), "after line  sum");
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn every_language_tells_the_first_wrong_value() {
    for (file, right) in [
        ("p.cpp", CPP),
        ("P.java", JAVA),
        ("p.py", PYTHON),
        ("p.rs", RUST),
    ] {
        assert_tells_the_wrong_sum(file, right);
    }
}

#[test]
fn two_mistakes_each_get_their_own_line_and_example() {
    let wrong = C
        .replace("best = -99", "best = 0")
        .replace("%d\\n", "%d!\\n");
    let (_, findings) = diagnosed("p.c", "", C, &[wrong]);
    assert_tells(
        &findings[0][0],
        3,
        "`best` is 0 after line 3, where it should be lower",
    );
    assert_tells(&findings[0][1], 10, "!` where it should print `");
}

#[test]
#[ignore = "runs three searches"]
fn a_wrong_decision_is_told_with_the_values_that_it_was_made_on() {
    let wrong = [
        ("i < n", "i < n - 1"),
        ("x > best", "x < best"),
        ("sum += x;", "sum += x; break;"),
    ];
    let (_, findings) = diagnosed("p.c", "", C, &wrong.map(|(a, b)| C.replace(a, b)));
    assert_tells(&findings[0][0], 5, "the loop on line 5 does not start");
    assert_tells(
        &findings[1][0],
        7,
        "and `best` is -99, where it should run.",
    );
    assert_tells(&findings[2][0], 8, "the `break` on line 8 is reached");
}

#[test]
fn a_variable_and_its_uses_come_from_the_model_and_stay_secret() {
    let model = C.replace("sum", "running_total");
    let wrong = C
        .replace(", sum = 0", "")
        .replace("        sum += x;\n", "")
        .replace("sum / n", "x / n");
    let (course, findings) = diagnosed("p.c", "[diagnosis]\nshow = 'fix'", &model, &[wrong]);
    let fix = course.read("out/suggested-fixes/s0/p.c");
    for brought in [
        "int running_total = 0;",
        "running_total += x;",
        "running_total / n",
    ] {
        assert_contains!(fix, brought);
    }
    assert!(findings[0][0]["location"].is_object(), "{}", findings[0]);
    assert_lacks!(course.everything_in("out/students/s0"), "running_total");
}

#[test]
fn a_warning_leads_only_where_it_is_the_cause() {
    let without_ampersand = C.replace("&n", "n");
    let harmless = C
        .replace("sum / n", "sum * best")
        .replace("return 0;", "if (n = 0) return 0;");
    let [(_, with_search), (_, without)] = [
        diagnosed("p.c", "", C, &[without_ampersand]),
        diagnosed("p.c", "[diagnosis]\nsearch_seconds = 0", C, &[harmless]),
    ];
    assert_eq!(with_search[0][0]["id"], "scanf-without-ampersand");
    assert_tells(
        &without[0][0],
        10,
        "printed by line 10 when `best` is 5 and `sum` is 5.",
    );
    assert_eq!(without[0][1]["location"]["line"], 11, "{}", without[0]);
}

#[test]
#[ignore = "needs Python"]
fn values_of_one_call_are_not_given_to_another() {
    let right = "def power(b, e):\n    if e == 0:\n        return 1\n    rest = power(b, e - 1)\n    return rest * b\n";
    let calls =
        "call = [{ call = 'power(2, 3)', returns = 8 }, { call = 'power(5, 2)', returns = 25 }]";
    let course = Course::with_problem(
        &format!("files = ['p.py']\n{calls}"),
        &[("solution/p.py", right)],
    );
    course.write_class("p.py", [right.replace("return 1", "return 0")]);
    course.diagnose_class();
    let finding = &course.result("s0")["problems"][0]["findings"][0];
    assert_eq!(finding["location"]["line"], 3, "{finding}");
    assert_lacks!(finding.to_string(), "after line");
}

#[test]
#[ignore = "needs Python"]
fn a_result_that_nothing_uses_need_not_be_returned() {
    let body = PYTHON.replace('\n', "\n    ");
    let wrong = format!("def main():\n    {body}print(sum)\nmain()\n");
    let (_, findings) = diagnosed("p.py", "", PYTHON, &[wrong]);
    assert_eq!(findings[0][0]["id"], "extra-output", "{}", findings[0]);
}

#[test]
#[ignore = "runs two searches"]
fn an_empty_line_and_a_small_array_are_called_that() {
    let right = C
        .replace("x, best", "x, seen[9], best")
        .replace("sum += x;", "seen[i] = x; sum += seen[i];");
    let wrong = [("return 0;", "printf(\"\\n\");"), ("seen[9]", "seen[2]")];
    let wrong = wrong.map(|(a, b)| right.replace(a, b));
    let (_, findings) = diagnosed("p.c", "checker = 'exact'", &right, &wrong);
    assert_tells(&findings[0][0], 11, "starts a new line of output");
    assert_tells(&findings[1][0], 3, "gives the array too little room");
}

#[test]
#[ignore = "needs Python"]
fn without_a_fix_each_function_that_fails_is_told() {
    let right = "def last(a):\n    return a[-1]\ndef clear(a):\n    del a[:]\n";
    let keys = "files = ['p.py']
call = [{ call = 'last([1])', returns = 1 }, { setup = 'a = [1, 2]', call = 'clear(a)', leaves = { a = '[]' } }]
[diagnosis]\nsearch_seconds = 0";
    let course = Course::with_problem(keys, &[("solution/p.py", right)]);
    course.write_class("p.py", [right.replace("-1", "1").replace(":]", "0]")]);
    course.diagnose_class();
    let findings = &course.result("s0")["problems"][0]["findings"];
    assert_eq!(findings[0]["location"]["line"], 2, "{findings}");
    assert_tells(&findings[1], 4, "`clear` ends on line 4");
}

#[test]
#[ignore = "needs Python"]
fn of_two_changes_to_a_line_the_one_that_the_model_has_is_told() {
    let right = "def small(c):\n    if c >= 'a' and c <= 'z':\n        return 1\n    return 0\n";
    let keys = r#"files = ['p.py']
call = [{ call = 'small("a")', returns = 1 }, { call = 'small("z")', returns = 1 }, { call = 'small("A")', returns = 0 }]"#;
    let course = Course::with_problem(keys, &[("solution/p.py", right)]);
    course.write_class("p.py", [right.replace("and", "or")]);
    course.diagnose_class();
    assert_eq!(course.read("out/suggested-fixes/s0/p.py"), right);
}

#[test]
#[ignore = "runs a search"]
fn words_that_only_a_hidden_case_has_are_in_no_example() {
    let right = C.replace("    return 0;", "    if (best == n) puts(\"Quokka\");");
    let files = [
        ("cases/h.in", "1\n1\n"),
        ("cases/h.out", "1 1\nQuokka\n"),
        ("solution/p.c", &right),
    ];
    let files = Vec::from_iter(CASES.into_iter().skip(2).chain(files));
    let course = Course::with_problem("files = ['p.c']\ncases.h.hidden = true", &files);
    course.write_class("p.c", [right.replace("Quokka", "Same")]);
    course.diagnose_class();
    assert_tells(
        &course.result("s0")["problems"][0]["findings"][0],
        11,
        "Same",
    );
    assert_lacks!(course.everything_in("out/students/s0"), "Quokka");
}

#[test]
#[ignore = "runs searches in Python"]
fn no_right_line_is_blamed_and_no_made_input_tells_a_hidden_word() {
    let right = "n = int(input())\nf = 1\nfor i in range(1, n + 1):\n    f = f * i\nprint(f, 'walrus' if 1 < n < 4 else 'seal')\n";
    let files = [
        ("solution/p.py", right),
        ("cases/a.in", "1\n"),
        ("cases/b.in", "6\n"),
        ("cases/c.in", "5\n"),
        ("cases/h.in", "3\n"),
    ];
    let course = Course::with_problem("files = ['p.py']\ncases.h.hidden = true", &files);
    course.run("record a").succeeds();
    course.write_class(
        "p.py",
        [
            right.replace("1, n + 1", "n"),
            right.replace(
                "'walrus' if 1 < n < 4 else 'seal'",
                "'seal' if n < 2 else 'sea'",
            ),
        ],
    );
    course.diagnose_class();
    assert_eq!(
        course.result("s0")["problems"][0]["findings"][0]["location"]["line"],
        3
    );
    assert_lacks!(course.everything_in("out/students/s1"), "walrus");
}
