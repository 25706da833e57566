//! Cases in which a program talks with the checker program.

use crate::support::{Course, c, check, message, verdicts};

/// Says the case's number, and wants it back doubled.
fn host() -> String {
    c(r#"int n, got;
    fscanf(fopen(argv[1], "r"), "%d", &n);
    if (scanf("%d", &got) != 1) return 43;
    printf("%d\n", n);
    fflush(stdout);
    return scanf("%d", &got) == 1 && got == 2 * n ? 42 : 43;"#)
}

const RIGHT: &str = r#"int n; puts("0"); fflush(stdout); scanf("%d", &n); printf("%d\n", 2 * n);"#;

fn course() -> Course {
    let keys = "files = ['p.c']\nchecker = 'interactive'\nlimits.seconds = 0.5";
    Course::with_problem(
        keys,
        &[("checker/host.c", &host()), ("cases/one.in", "21\n")],
    )
}

#[test]
fn a_wrong_answer_shows_the_dialogue() {
    let course = course();
    assert_eq!(course.result_of(&[("p.c", &c(RIGHT))])["score"], 12.0);
    let wrong = course.answer(&RIGHT.replace("2 * n", "3 * n"));
    assert_eq!(verdicts(&wrong), ["one: wrong-output"]);
    assert_eq!(
        check(&wrong, "one")["evidence"][0]["text"],
        "program: 0\nchecker: 21\nprogram: 63"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn not_flushing_is_told_from_being_slow_and_from_reading_out_of_turn() {
    let course = course();
    let unflushed = course.answer(&RIGHT.replace("fflush(stdout);", ""));
    assert_contains!(
        message(&unflushed, "one"),
        "waits for input, but has not flushed its output"
    );
    assert_contains!(message(&unflushed, "one"), "`fflush(stdout)`");
    let causes = [
        (unflushed, "not-flushed"),
        (
            course.answer(&RIGHT.replace("puts(\"0\");", "")),
            "waits-for-input",
        ),
        (course.answer("for (volatile long i = 0;; i++);"), "endless"),
    ];
    for (result, cause) in causes {
        assert_eq!(verdicts(&result), ["one: timed-out"]);
        assert_eq!(check(&result, "one")["cause"], cause);
    }
}

#[test]
fn a_dialogue_has_the_memory_checks() {
    let result = course().result_of(&[(
        "p.c",
        &c(&format!("{RIGHT} char *s = malloc(2); s[n - 19] = 0;")),
    )]);
    assert_eq!(verdicts(&result), ["one: passed", "memory: memory-error"]);
}

#[test]
fn an_interactive_kattis_package_is_imported() {
    let course = Course::new();
    course.write_all(
        "double",
        &[
            ("problem.yaml", "validation: custom interactive\n"),
            (".timelimit", "1"),
            ("output_validators/host/host.c", &host()),
            ("data/sample/1.interaction", ">0\n<1\n>2\n"),
            ("data/secret/1.in", "4\n"),
            ("submissions/accepted/right.c", &c(RIGHT)),
            (
                "submissions/wrong_answer/then_hangs.c",
                &c(&format!("{RIGHT} fflush(stdout); for (;;);").replace("2 * n", "n")),
            ),
            (
                "submissions/time_limit_exceeded/then_hangs.c",
                &c(&format!("{RIGHT} fflush(stdout); for (;;);")),
            ),
            ("submissions/run_time_error/first.c", &c("return 1;")),
        ],
    );
    course.run("new a --from double").succeeds();
    course
        .run("verify a")
        .succeeds()
        .says("run_time_error/first.c");
}

#[test]
#[ignore = "needs Python"]
fn a_closing_request_for_enter_does_no_harm() {
    let keys = "files = ['p.py']\nchecker = 'interactive'";
    let course = Course::with_problem(
        keys,
        &[("checker/host.c", &host()), ("cases/one.in", "21\n")],
    );
    let score = |last: &str| {
        let program = format!("print(0)\nprint(2 * int(input()))\ninput('{last}')\n");
        course.result_of(&[("p.py", &program)])["score"].clone()
    };
    assert_eq!(
        [score("Press Enter to exit"), score("Another number: ")],
        [12.0, 0.0]
    );
}
