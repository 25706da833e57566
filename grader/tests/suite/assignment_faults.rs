//! Every kind of mistake in an assignment is reported at its file and line, before anyone is
//! graded.

use crate::support::{Course, c};

const CASE: (&str, &str) = ("cases/one.out", "1\n");

#[track_caller]
fn refused(keys: &str, files: &[(&str, &str)], message: &str) {
    let course = Course::with_problem(keys, files);
    course.run("verify a").fails_with(message);
    course.write("in/ann/p.c", c("puts(\"1\");"));
    assert_contains!(course.run("grade a in --out out").exits(2).all(), message);
}

#[test]
fn a_wrong_key_or_value_is_shown_at_its_line() {
    for (line, message) in [
        (
            "cheker = 'lines'",
            "unknown key `cheker`. Did you mean `checker`?",
        ),
        (
            "limits = { second = 1 }",
            "unknown key `second`. Did you mean `seconds`?",
        ),
        (
            "checker = { kind = 'tokens', ignorecase = true }",
            "unknown key `ignorecase`. Did you mean `ignore_case`?",
        ),
        (
            "cases.one.wieght = 2",
            "unknown key `wieght`. Did you mean `weight`?",
        ),
        (
            "checker = 'token'",
            "unknown checker `token`. Did you mean `tokens`?",
        ),
        (
            "cases.on.weight = 2",
            "unknown case `on`. Did you mean `one`?",
        ),
        (
            "rule = [{ require = 'no-loop', penalty = 5 }]",
            "unknown rule `no-loop`. Did you mean `no-loops`?",
        ),
        (
            "flags = { pyton = [] }",
            "unknown language `pyton`. Did you mean `python`?",
        ),
        (
            "flags = { cpp = [] }",
            "unknown language `cpp`. Did you mean `c++`?",
        ),
        (
            "[problem.rule]",
            "there may be several of these, so the heading has two pairs of brackets",
        ),
        ("files = ['p.c, q.c']", "this looks like several names"),
        ("checker = “lines”", "this line has curly quotes"),
        ("memory =\u{A0}true", "this line has a no-break space"),
        (
            "memory = 'no'",
            "invalid type: string \"no\", expected a boolean",
        ),
        ("points = 3", "duplicate key"),
        (
            "limits = { seconds = 0 }",
            "`seconds` must be from 0.1 to 600",
        ),
        ("cases.one.weight = -1", "`weight` must be from 0 to"),
        ("cases.one.status = 1.5", "`status` must be a whole number"),
        (
            "memory_penalty = nan",
            "`memory_penalty` must be from 0 to 100",
        ),
        (
            "checker = { kind = 'lines', ignore_case = true }",
            "only the `tokens` or `values` or `plot` checker has options",
        ),
        (
            "checker = { kind = 'lines', args = [] }",
            "only the `program` or `interactive` checker has `args`",
        ),
        ("files = ['../p.c']", "`../p.c` must be a relative path"),
        (
            "files = ['p.c', 'p.py']",
            "`p.py` is a Python file, which `language` does not list",
        ),
        (
            "files = ['p.h']",
            "C is accepted, but `files` names no .c file",
        ),
        ("support = ['lib']", "there is no file or folder a/lib"),
        ("build = 'make'", "`build` needs `run`"),
        ("run = './p'", "`run` needs `build`"),
        ("recognise = { has = '(' }", "regex parse error"),
        (
            "fresh_cases = 2",
            "fresh cases need a program in p/generator/",
        ),
        ("extra_credit = 2", "this extra credit cannot be earned"),
        ("rule = [{ penalty = 5 }]", "this rule asks for nothing"),
        (
            "rule = [{ require = 'recursion' }]",
            "the key `penalty` is missing here",
        ),
        (
            "rule = [{ require_calls = ['f'], forbid_calls = ['f'], penalty = 5 }]",
            "this rule cannot be kept",
        ),
    ] {
        refused(
            &format!("language = 'c'\n{line}"),
            &[CASE],
            &format!("a/assignment.toml:6: {message}"),
        );
    }
}

#[test]
fn a_problem_that_does_not_fit_its_folder_is_shown_at_its_name_or_points() {
    let lists_c = |keys: &str, files: &[(&str, &str)], message: &str| {
        refused(
            &format!("language = 'c'\n{keys}"),
            files,
            &format!("a/assignment.toml:{message}"),
        );
    };
    refused(
        "",
        &[CASE],
        "a/assignment.toml:3: this problem needs a `language`",
    );
    lists_c(
        "",
        &[],
        "4: these points cannot be earned: there are no cases",
    );
    lists_c(
        "cases.one.weight = 0",
        &[CASE],
        "4: these points cannot be earned: every case has weight 0",
    );
    lists_c(
        "",
        &[("cases/one.in", "")],
        "3: case `one` has no expected output. Write a/p/cases/one.out",
    );
    lists_c(
        "cases.one.output_files = ['f']",
        &[CASE],
        "3: case `one` has no expected output. Write a/p/cases/one.outfiles/f",
    );
    lists_c(
        "checker = 'program'",
        &[CASE],
        "3: the `program` checker needs its source in p/checker/",
    );
    lists_c("manual = true", &[CASE], "3: `p` is marked by hand");
    lists_c(
        "",
        &[CASE, ("solution/p.py", "")],
        "3: the model in p/solution is in Python",
    );
    lists_c(
        "",
        &[CASE, ("solution/p.pas", "x")],
        "3: a/p/solution holds no source file",
    );
    lists_c(
        "",
        &[CASE, ("generator/g.c", "")],
        "3: fresh cases get their answers from a model",
    );
    lists_c(
        "files = ['p.c']",
        &[CASE, ("support/p.c", "")],
        "6: `p.c` is also a support file",
    );
    lists_c(
        "[[problem]]\nname = 'P'\npoints = 1\nmanual = true",
        &[CASE],
        "7: there are two problems named `P`",
    );
    lists_c(
        "[[problem]]\nname = 'total'\npoints = 1\nmanual = true",
        &[CASE],
        "7: `total` is already a column",
    );
}

#[test]
fn a_fault_in_another_file_names_that_file() {
    let model = ("solution/p.c", "int main;\nint other;\n");
    let edit = |old: &str| format!("hint = 'h'\n[[way]]\nedits = [{{ old = '{old}', new = '' }}]");
    for (keys, file, message) in [
        (
            "",
            ("cases/one.txt", ""),
            "a/p/cases/one.txt: this belongs to no case",
        ),
        (
            "",
            ("cases/one.args", "'a"),
            "a/p/cases/one.args:1: a quote is not closed",
        ),
        (
            "checker = 'regex'",
            ("cases/one.out", "("),
            "a/p/cases/one.out:1: this is not a regular expression",
        ),
        (
            "",
            ("starters/p.c", ""),
            "a/p/starters: nothing reads this folder. Did you mean `starter`?",
        ),
        (
            "",
            ("submissions/acepted/p.c", ""),
            "a/p/submissions/acepted: unknown verdict `acepted`. Did you mean",
        ),
        (
            "",
            ("mistakes/m.toml", "hint = 'h'"),
            "a/p/mistakes/m.toml:1: a known mistake needs at least one [[way]]",
        ),
        (
            "",
            ("mistakes/m.toml", &edit("absent")),
            "a/p/mistakes/m.toml:3: the model solution does not hold this text",
        ),
        (
            "",
            ("mistakes/m.toml", &edit("int")),
            "a/p/mistakes/m.toml:3: the model solution holds this text 2 times",
        ),
    ] {
        refused(
            &format!("language = 'c'\n{keys}"),
            &[CASE, model, file],
            message,
        );
    }
}

#[test]
fn a_program_of_the_instructors_that_fails_is_no_students_zero() {
    let (right, wrong, broken) = (c("puts(\"1\");"), c("puts(\"2\");"), c("oops"));
    let fails = |keys: &str, files: &[(&str, &str)], message: &str| {
        refused(
            &format!("language = 'c'\n{keys}"),
            &[&[CASE], files].concat(),
            &format!("a/assignment.toml:3: {message}"),
        );
    };
    fails(
        "",
        &[("solution/p.c", &wrong)],
        "the model solution of `p` fails case `one`",
    );
    fails(
        "",
        &[("solution/p.c", &broken)],
        "the model solution of `p` does not build (p/solution/p.c:4)",
    );
    fails(
        "",
        &[("solution/p.c", &right), ("generator/g.c", &c("return 3;"))],
        "the generator of `p` exited with status 3",
    );
    fails(
        "checker = 'program'",
        &[("solution/p.c", &right), ("checker/v.c", &c("return 0;"))],
        "the checker program of `p` failed",
    );
    fails(
        "checker = 'program'",
        &[("checker/v.c", &broken)],
        "the checker program of `p`: it does not build",
    );
    fails(
        "",
        &[("support/lib.c", "int f(void) { return oops; }")],
        "the support file lib.c does not build",
    );
}

#[test]
fn all_faults_come_at_once_and_a_newer_format_is_refused_by_name() {
    refused(
        "language = 'cobol'\nchecker = 'x'",
        &[],
        "the assignment has 3 mistakes",
    );
    let course = Course::new();
    course.write("a/assignment.toml", "format = 2\nnew_key = 1");
    course
        .run("verify a")
        .fails_with("a/assignment.toml:1: this assignment has format 2");
}

#[test]
fn verify_reports_weak_cases_a_bad_starter_and_a_misfiled_submission() {
    let course = Course::new();
    let (right, wrong) = (c("puts(\"1\"); /* done */"), c("puts(\"2\");"));
    course.problem(
        "language = 'c'",
        &[
            CASE,
            ("solution/p.c", &right),
            ("starter/p.c", &c("puts(\"1\");")),
            (
                "mistakes/m.toml",
                "hint = 'h'\n[[way]]\nedits = [{ old = 'done', new = '' }]",
            ),
            ("submissions/accepted/a.c", &wrong),
            ("submissions/accepted/b.go", "package main"),
            ("submissions/wrong_answer/c.c", &right),
            ("submissions/time_limit_exceeded/d.c", &wrong),
            ("submissions/run_time_error/e.c", &wrong),
            ("submissions/rejected/f.c", &wrong),
        ],
    );
    course
        .run("verify a")
        .exits(1)
        .says("FAIL  p/starter: the C starter earns 12 of 12 as it is, on one")
        .says("FAIL  a/p/mistakes/m.toml:2: m (way 1) passes every case")
        .says("FAIL  p/submissions/accepted/a.c: wrong output on one")
        .says("FAIL  p/submissions/accepted/b.go: No C program")
        .says("FAIL  p/submissions/wrong_answer/c.c: passes every case")
        .says("FAIL  p/submissions/time_limit_exceeded/d.c: wrong output")
        .says("FAIL  p/submissions/run_time_error/e.c: wrong output")
        .says("ok    p/submissions/rejected/f.c");

    course
        .shell("", "rm -r a/p/submissions a/p/mistakes")
        .succeeds();
    course.write("a/p/starter/p.c", c("FIXME;"));
    course
        .run("verify a")
        .says("FAIL  p/starter/p.c:4: the C starter must build");
}

#[test]
fn verify_reports_cases_and_calls_that_need_no_work() {
    let model = c("if (argc > 1) puts(argv[1]);");
    let files = [("cases/quiet.out", ""), ("solution/p.c", &model)];
    Course::with_problem("files = ['p.c']", &files)
        .run("verify a")
        .exits(1)
        .says("assignment.toml:3: a program that does nothing earns 12 of 12 as it is, on quiet");

    let verify = |second: &str| {
        let calls = format!("call = [{{ call = 'odd(2)', returns = 0 }}, {{ {second} }}]");
        let model = ("solution/p.c", "int odd(int n) { return n % 2; }");
        Course::with_problem(&format!("files = ['p.c']\n{calls}"), &[model]).run("verify a")
    };
    verify("call = 'odd(4)', returns = 0")
        .exits(1)
        .says("a program whose functions return nothing earns 12 of 12");
    verify("call = 'odd(3)', returns = 1")
        .succeeds()
        .says("a program whose functions return nothing scores 6");
}
