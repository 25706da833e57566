//! Notes on style: from each shipped linter, and from an assignment's own.

use serde_json::Value;

use crate::marking::{Marker, grades_become};
use crate::support::browser::{Browser, ENTER};
use crate::support::{Course, Runnable, c, unzip};

/// A linter that objects to every `goto`, and says what else it could read.
const OWN_LINTER: &str = "style = true\n[language.c]\nlinter = 'sh lint.sh {sources}'";

fn with_own_linter() -> Course {
    let course = Course::with_problem(
        &format!("files = ['p.c']\nmemory = false\n{OWN_LINTER}"),
        &[("cases/1.out", "")],
    );
    let script = "grep -Hn goto \"$@\" | sed 's/\\(:[0-9]*\\):.*/\\1: <b>Jumps<\\/b> are hard to follow. [no-goto]/'";
    let manifest = course.path("a/assignment.toml");
    course.write(
        "a/p/support/lint.sh",
        format!(
            "{script}\nif cat {} > seen; then echo 'p.c:1: unconfined'; fi\n",
            manifest.display()
        ),
    );
    course
}

fn jumping(times: usize) -> String {
    c(&("goto end;\n".repeat(times) + "end: return 0;"))
}

/// Each as its id and its line, in the order of the lines.
fn notes_in(problem: &Value) -> Vec<String> {
    let mut notes = problem["style"].as_array().cloned().unwrap_or_default();
    notes.sort_by_key(|it| it["location"]["line"].as_u64());
    notes
        .iter()
        .map(|it| format!("{} {}", it["id"].as_str().unwrap(), it["location"]["line"]))
        .collect()
}

#[test]
fn students_get_five_notes_that_cost_nothing_and_markers_get_all() {
    let course = with_own_linter();
    course.write_class("p.c", [jumping(7)]);
    let run = course
        .run("check a class/s0")
        .succeeds()
        .says("p.c:4: goto end;")
        .says("12 / 12");
    assert_eq!(run.stdout.matches("are hard to follow").count(), 5);
    course.run("grade a class --out out").succeeds();
    assert_eq!(
        notes_in(&course.result("s0")["problems"][0]),
        [4, 5, 6, 7, 8].map(|it| format!("no-goto {it}"))
    );
    assert_eq!(course.report("s0").matches("&lt;b&gt;Jumps").count(), 5);
    let problem = Marker::start(&course, "out --as me --port 0").problem("p");
    assert_eq!(notes_in(&problem["answers"][0]).len(), 7);
}

#[test]
fn a_missing_linter_is_said_and_costs_nothing() {
    let course = with_own_linter();
    course.write(
        "a/assignment.toml",
        course
            .read("a/assignment.toml")
            .replace("'sh ", "'no-such-linter "),
    );
    course.write_class("p.c", [jumping(1)]);
    let said = "`no-such-linter` is not installed";
    course.run("check a class/s0").succeeds().says(said);
    course.run("doctor a").exits(1).says(said);
    course.run("grade a class --out out").succeeds().warns(said);
    assert_eq!(course.grades(), ["s0 12 = 12"]);
    course.problem("files = ['p.rs']\nstyle = true", &[]);
    course
        .run("check a class/s0")
        .fails_with("assignment.toml:6")
        .warns("no `linter`");
}

/// `files` are a program, which must print nothing, and a configuration that would silence the linter.
fn notes_on(files: [(&str, &str); 2]) -> Vec<String> {
    let course = Course::with_problem(
        &format!("files = ['{}']\nmemory = false\nstyle = true", files[0].0),
        &[("cases/1.out", "")],
    );
    course.write_all("class/s0", &files);
    course.run("grade a class --out out").succeeds();
    assert_eq!(course.grades(), ["s0 12 = 12"]);
    assert_lacks!(course.report("s0"), "Style was not checked");
    notes_in(&Marker::start(&course, "out --as me --port 0").problem("p")["answers"][0])
}

#[test]
#[ignore = "needs ruff"]
fn python_has_each_kind_of_note() {
    let program = format!(
        "import os  # noqa\ndef Pay(l):\n    spare = 1\n    if l > 40:\n       return 1\n    else:\n        return 1\n\
         def deep(a):\n    for b in a:\n        for c in b:\n            for d in c:\n                for e in d:\n                    if e:\n                        print(e)\n    return a\n    print(a)\n\
         def long():\n{}",
        "    print()\n".repeat(45)
    );
    let mut notes = notes_on([("p.py", &program), ("ruff.toml", "exclude = ['*']")]);
    notes.sort();
    let expected = [
        "bare-number 4",
        "deep-nesting 9",
        "indentation 5",
        "long-function 17",
        "name-case 2",
        "poor-name 2",
        "repeated-branch 4",
        "unreachable-code 16",
        "unused-import 1",
        "unused-variable 3",
    ];
    assert_eq!(notes, expected);
}

/// From line 3 on, in C, C++ and Java.
const BODY: &str = "    int spare; // NOLINT\n    int l = n;\n    l = l * 86400;\n    if (n > 0) { n++; } else { n++; }\n      n--;\n\
    \x20   if (n > 0) { if (n > 1) { if (n > 2) { if (n > 3) { if (n > 4) { n = l; } } } } }\n";

#[test]
#[ignore = "needs clang-tidy"]
fn c_and_cpp_have_each_kind_of_note() {
    let program = format!(
        "#include <stdio.h>\nint pay(int n) {{\n{BODY}    return n;\n    puts(\"\");\n{}}}\nint main(void) {{}}\n",
        "\n".repeat(60)
    );
    for name in ["p.c", "p.cpp"] {
        let expected = [
            "long-function 2",
            "unused-variable 3",
            "poor-name 4",
            "bare-number 5",
            "repeated-branch 6",
            "indentation 7",
            "deep-nesting 8",
            "unreachable-code 10",
        ];
        assert_eq!(
            notes_on([(name, &program), (".clang-tidy", "Checks: '-*'")]),
            expected,
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs a JDK and checkstyle"]
fn java_has_each_kind_of_note() {
    let program = format!(
        "import java.util.List; class P {{\nvoid pay(int n) {{\n{BODY}{}}}\npublic static void main(String[] a) {{}} }}\n",
        "\n".repeat(60)
    );
    let expected = [
        "unused-import 1",
        "long-function 2",
        "unused-variable 3",
        "poor-name 4",
        "bare-number 5",
        "repeated-branch 6",
        "indentation 7",
        "deep-nesting 8",
    ];
    assert_eq!(
        notes_on([("P.java", &program), ("checkstyle.xml", "")]),
        expected
    );
}

#[test]
#[ignore = "needs ruff, clang-tidy, a JDK and checkstyle"]
fn no_note_is_untrue() {
    let named = "int perMinute = 60, coldest = -40;\n        int days[] = {31, 28};\n\tperMinute += days[0] + coldest;\n        if (perMinute > 99) { perMinute++; }";
    let c = format!("int main(void) {{\n        {named}\n}}\n");
    let java = format!(
        "class hw1 {{ final int MOST = 5; public static void main(String[] a) {{\n        {named}\n}} }}\n"
    );
    let python = "def f(x):\n   if x > 99:\n      return '''\n \tx'''\n   return x\nf(1)\n# End\n";
    for (name, program, line) in [("p.c", &*c, 5), ("hw1.java", &java, 5), ("p.py", python, 2)] {
        let notes = notes_on([(name, program), ("README", "")]);
        assert_eq!(notes, [format!("bare-number {line}")], "{name}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_bundle_installs_the_linters() {
    let course = Course::with_problem(
        "language = ['c', 'python']\nstyle = true",
        &[("cases/1.out", "")],
    );
    course
        .command("bundle a --for gradescope --out b.zip")
        .run()
        .succeeds();
    let files = unzip(&course.bytes("b.zip"));
    let text = |name: &str| {
        String::from_utf8_lossy(&files.iter().find(|it| it.0 == name).expect(name).1).into_owned()
    };
    assert_contains!(
        text("packages"),
        "clang-tidy clang-tidy\n",
        "pip3 python3-pip\n"
    );
    assert_contains!(text("pip-packages"), "ruff==");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_note_becomes_a_comment_or_an_item_for_all_who_have_it() {
    let (course, browser) = (with_own_linter(), Browser::start());
    course.write_class(
        "p.c",
        [jumping(2), format!("\n\n{}", jumping(1)), c("return 0;")],
    );
    course.run("grade a class --out out").succeeds();
    let marker = Marker::start(&course, "out --as me --port 0");
    browser.open(&marker.address);
    browser.shows("#code [data-line='4'] + aside", "<b>Jumps</b> are hard");
    browser.press(&format!("ttc{ENTER}"));
    browser.shows("#comments", "are hard to follow. line 5");
    browser.press("tg");
    browser.shows("#scopes [aria-pressed=true]", "Same style note (2)");
    browser.press(&format!("i-2{ENTER}"));
    grades_become(&course, &["s0 10 = 10", "s1 10 = 10", "s2 12 = 12"]);
    assert_eq!(
        course.result("s1")["problems"][0]["adjustments"][0]["lines"]["first"],
        6
    );
}
