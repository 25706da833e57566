//! A grade depends on the program alone: not on the order of the cases, the machine's moods or
//! chance.

use serde_json::Value;

use crate::support::{Course, c, check, checks, verdicts};

fn causes(problem: &Value) -> Vec<&str> {
    Vec::from_iter(checks(problem).filter_map(|check| check["cause"].as_str()))
}

#[test]
fn a_slow_case_has_its_whole_limit_after_any_number_of_hangs() {
    let course = Course::with_problem("language = 'c'\nlimits.seconds = 0.5", &[]);
    for (name, input) in [("a", "0"), ("b", "0"), ("c", "0"), ("d", "1")] {
        course.write(&format!("a/p/cases/{name}.in"), input);
        course.write(&format!("a/p/cases/{name}.out"), "ok");
    }
    let problem = course.answer(
        "long n; scanf(\"%ld\", &n); if (!n) for (;;) n++; while (clock() < 250000); puts(\"ok\");",
    );
    assert_eq!(
        verdicts(&problem),
        ["a: timed-out", "b: timed-out", "c: timed-out", "d: passed"]
    );
    assert_eq!(causes(&problem), ["endless"; 3]);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_program_that_is_stuck_is_known_to_be_and_one_that_waits_for_the_clock_is_not() {
    let course = Course::with_problem(
        "language = 'c'",
        &[("cases/a.in", "x\n"), ("cases/a.out", "ok")],
    );
    assert_eq!(
        causes(&course.answer("int n; while (scanf(\"%d\", &n) != 1);")),
        ["stuck"]
    );
    assert_eq!(
        causes(&course.answer("char c; long n = 0; while (read(0, &c, 1) >= 0) n++;")),
        ["reads-forever"]
    );
    assert_eq!(
        course.answer("long start = time(0); while (time(0) == start); puts(\"ok\");")["score"],
        12.0
    );
}

#[test]
fn a_compiler_that_fails_for_a_moment_costs_nobody_anything() {
    let course = Course::with_problem("files = ['p.c']", &[("cases/a.out", "ok")]);
    course.write("class/ann/p.c", c("puts(\"ok\");"));
    // It fails on the student's file, and is still broken when it is tried on the grader's own.
    let compiler = "#!/bin/sh\ncase \"$*\" in --version) ;; *) [ ! -e \"${0%/*}/broken\" ] || exit \
        127 ;; esac\ncase \"$*\" in *' p.c '*) [ -e \"${0%/*}/mended\" ] || { echo 'cc: \
        error: no cc1' >&2; sleep 1; exit 1; } ;; esac\nexec cc \"$@\"\n";
    course.write("tools/bin/flaky", compiler);
    let grade = "CC=$PWD/tools/bin/flaky grader grade a class --out out --no-sanitize";
    let break_it = "(until pgrep -f \"$PWD/tools/bin/flaky -I. p[.]c\" >/dev/null; do sleep 0.05; \
        done; touch tools/bin/broken) &";
    course
        .shell("", &format!("chmod +x tools/bin/flaky; {break_it} {grade}"))
        .fails_with("a trivial C program does not work");
    course
        .shell(
            "",
            &format!("rm tools/bin/broken; touch tools/bin/mended; {grade}"),
        )
        .succeeds();
    assert_contains!(course.read("out/grades.csv"), "ann,ann,12,");
}

#[test]
fn an_inherited_limit_is_refused_or_said() {
    let course = Course::with_problem("files = ['p.c']", &[("cases/a.out", "ok")]);
    course.write("class/ann/p.c", c("puts(\"ok\");"));
    course
        .shell("", "ulimit -s 8192; grader grade a class --out out")
        .fails_with("`ulimit -s`");
    course
        .shell(
            "",
            "ulimit -v 8000000; grader check a class/ann --no-sanitize",
        )
        .warns("warning: the grader was started under a hard limit from `ulimit -v`");
}

#[test]
fn random_numbers_repeat_and_a_model_that_depends_on_them_is_noticed() {
    let dice = c("srand(time(0)); printf(\"%d\\n\", rand());");
    let course = Course::with_problem("files = ['p.c']", &[("cases/a.out", "none")]);
    let slow_dice = "srand(time(0)); sleep(1); printf(\"%d\\n\", rand());";
    let [first, second] = [slow_dice; 2].map(|it| course.answer(it));
    assert_eq!(verdicts(&first), ["a: wrong-output"]);
    assert_eq!(first, second);
    course.write("a/p/solution/p.c", dice);
    course
        .run("record a --yes")
        .fails_with("depends on chance or on the clock");
    course.write("a/p/solution/p.c", c("puts(\"5\");"));
    course.run("verify a").fails_with("expected | none");

    // No two runs of this model agree, whatever the seed.
    course.write(
        "a/p/solution/p.c",
        c("long n; fread(&n, 8, 1, fopen(\"/dev/urandom\", \"r\")); printf(\"%ld\", n);"),
    );
    let cause = "depends on chance or on the clock";
    course.run("record a --yes").fails_with(cause);
    course.run("verify a").exits(1).says(cause);
}

#[test]
#[ignore = "needs Python, a JDK, rustc and a C++ compiler"]
fn the_usual_generators_repeat_in_every_language() {
    for (file, source) in [
        (
            "p.py",
            "import random, time\nprint(random.random(), random.Random().random())\n\
             random.seed(time.time())\nprint(random.random())",
        ),
        (
            "p.cpp",
            "#include <bits/stdc++.h>\nint main() { std::cout << std::random_device()() << \
             std::chrono::system_clock::now().time_since_epoch().count(); }",
        ),
        (
            "p.rs",
            "fn main() { println!(\"{:?}\", std::collections::HashSet::<i32>::from_iter(0..20)); }",
        ),
        (
            "P.java",
            "import java.util.*; class P { public static void main(String[] a) { \
             System.out.println(Math.random() + \" \" + new Random().nextInt()); } }",
        ),
    ] {
        let course =
            Course::with_problem(&format!("files = ['{file}']"), &[("cases/a.out", "none")]);
        course.write(&format!("work/{file}"), source);
        let [first, second] = ["a work"; 2].map(|it| course.checked(it).remove(0));
        assert_eq!(verdicts(&first), ["a: wrong-output"], "{file}");
        assert_eq!(check(&first, "a"), check(&second, "a"), "{file}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_errors_are_told_truly_and_a_missing_library_is_flagged_and_not_kept() {
    let course = Course::with_problem("files = ['p.py']", &[("cases/a.out", "ok")]);
    course.write("class/ann/p.py", "import not_installed");
    for _ in 0..2 {
        course
            .run("grade a class --out out")
            .says("Graded 1 program;")
            .says("install it and grade again");
    }
    for (source, cause) in [
        ("x = [0] * 10**10", "out-of-memory"),
        ("raise ValueError('MemoryError')", "uncaught-error"),
        ("raise MemoryError", "uncaught-error"),
        ("import tkinter\ntkinter.Tk()", "no-display"),
    ] {
        course.write("work/p.py", source);
        assert_eq!(causes(&course.checked("a work")[0]), [cause], "{source}");
    }
    let nested: String = (0..20)
        .map(|depth| format!("def f{depth}(): f{}()\n", depth + 1))
        .collect();
    course.write("work/p.py", format!("{nested}def f20(): 1 / 0\nf0()"));
    course
        .run("check a work")
        .says("lines left out …\n")
        .says("      ZeroDivisionError: division by zero");
}
