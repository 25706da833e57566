//! Each checker, each option of a case and each way to build, from `assignment.toml` to a verdict.

use crate::support::{Course, SECRETS, c, verdicts};

#[test]
fn each_text_checker_accepts_and_refuses_what_it_should_however_its_files_were_saved() {
    let tolerant = "{ kind = 'tokens', ignore_case = true, absolute_tolerance = 0.1, \
        relative_tolerance = 0.01 }";
    // The program echoes its input, so a case's input is the output under test.
    let table = [
        ("'exact'", "a b\n", "a b\n", "a b \n"),
        ("'lines'", "a b\nc\n", "a b  \nc\n\n", "a  b\nc\n"),
        ("'tokens'", "a b\n", " a\n\nb", "A b\n"),
        (
            "{ kind = 'tokens', exact_spacing = true }",
            "a b\n",
            "a b\n",
            "a\nb\n",
        ),
        (tolerant, "Sum 1.0 1000\n", "SUM 1.05 1009", "sum 1.2 1000"),
        (
            "'regex'",
            "n = \\d+\nend\n",
            "n = 12\nend\n",
            "n = 12\nend\nmore\n",
        ),
    ];
    let (course, mut keys, mut wanted) = (Course::new(), "language = 'c'\n".to_owned(), Vec::new());
    for (row, (checker, expected, right, wrong)) in table.into_iter().enumerate() {
        keys += &format!("cases.'{row}-*'.checker = {checker}\n");
        let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        for (name, printed, verdict) in
            [("right", right, "passed"), ("wrong", wrong, "wrong-output")]
        {
            course.write(&format!("a/p/cases/{row}-{name}.in"), windows(printed));
            course.write(&format!("a/p/cases/{row}-{name}.out"), windows(expected));
            wanted.push(format!("{row}-{name}: {verdict}"));
        }
    }
    course.problem(&keys, &[]);
    assert_eq!(
        verdicts(&course.answer("for (int c; (c = getchar()) != EOF;) putchar(c);")),
        wanted
    );
}

#[test]
fn a_checker_program_gets_its_files_and_arguments_and_speaks_to_each_reader() {
    let checker = c(r#"int in, answer, got = 0;
        fscanf(fopen(argv[1], "r"), "%d", &in); fscanf(fopen(argv[2], "r"), "%d", &answer); scanf("%d", &got);
        if (got == 99) return 1;
        fputs("for the student", fopen("feedback/teammessage.txt", "w"));
        fputs("for the staff", fopen("feedback/judgemessage.txt", "w"));
        return got == in + answer + atoi(argv[4]) ? 42 : 43;"#);
    let files = [
        ("cases/one.in", "1"),
        ("cases/one.out", "20"),
        ("checker/check.c", &checker),
    ];
    let course = Course::with_problem(
        "language = 'c'\nchecker = { kind = 'program', args = ['300'] }",
        &files,
    );
    assert_eq!(course.answer("puts(\"321\");")["score"], 12.0);
    let wrong = course.answer("puts(\"20\");").to_string();
    assert_contains!(wrong, "for the student");
    assert_lacks!(wrong, "for the staff");
    course
        .run("check a work --show-hidden --no-sanitize")
        .says("for the staff");
    course.write("work/p.c", c("puts(\"99\");"));
    course
        .run("check a work")
        .fails_with("it must exit with 42 or 43");
}

#[test]
fn a_case_has_arguments_files_a_status_a_weight_and_a_hint() {
    let course = Course::with_problem(
        "language = 'c'\ncases.copy = { weight = 3, hint = 'Close the file.' }\n\
         cases.absent.status = 7",
        &[
            ("cases/copy.args", "'data/a b.txt' to.txt\r\n"),
            ("cases/copy.files/data/a b.txt", "x"),
            ("cases/copy.out", ""),
            ("cases/copy.outfiles/to.txt", "x\r\n"),
            ("cases/absent.args", "none to.txt"),
            ("cases/absent.out", ""),
        ],
    );
    let copy = |status, name| {
        course.answer(&format!(
            "FILE *f = fopen(argv[1], \"r\"); if (!f) return {status}; fputc(fgetc(f), \
             fopen({name}, \"w\")); return 5;"
        ))
    };
    assert_eq!(copy(7, "argv[2]")["score"], 12.0);
    let wrong_status = copy(0, "argv[2]");
    assert_eq!(
        verdicts(&wrong_status),
        ["absent: wrong-output", "copy: passed"]
    );
    assert_eq!(wrong_status["score"], 9.0);
    assert_eq!(wrong_status["hints"].to_string(), "[]");
    let no_file = copy(7, "\"other.txt\"");
    assert_eq!(no_file["score"], 3.0);
    assert_eq!(no_file["hints"][0]["text"], "Close the file.");
}

#[test]
fn a_hidden_case_shows_in_no_format_however_it_fails() {
    let course = Course::new();
    for ending in [
        "",
        "abort();",
        "return *(volatile char *)malloc(a < 9);",
        "for (;;) printf(\"%d\", a);",
    ] {
        let body = format!(
            r#"int a; scanf("%d", &a); printf("%d\n", a); fprintf(stderr, "%d", a); if (a > 9) {{ {ending} }}"#
        );
        course.write("work/sum.c", c(&body));
        for format in ["text", "json", "junit"] {
            let run = course
                .run(&format!("check hw work --problem sum --format {format}"))
                .says("hidden-case-1");
            assert_lacks!(run.all(), "secret", SECRETS[0], SECRETS[1]);
        }
    }
    course
        .run("check hw work --problem sum --format json --show-hidden")
        .says(SECRETS[0]);
}

#[test]
fn several_files_are_built_with_the_support_files_which_replace_the_students() {
    let support = [
        ("cases/one.out", "42 7\n"),
        ("support/base.h", "int base(void);"),
        ("support/base.c", "int base(void) { return 21; }"),
    ];
    let course = Course::with_problem(
        "files = ['main.c', 'twice.c']\nflags = ['-DEXTRA=7']",
        &support,
    );
    course.write_all(
        "work",
        &[
            (
                "main.c",
                &format!(
                    "#include \"base.h\"\n#include \"twice.h\"\n{}",
                    c(r#"printf("%d %d\n", twice(base()), EXTRA);"#)
                ),
            ),
            ("twice.h", "int twice(int);"),
            ("twice.c", "int twice(int n) { return 2 * n; }"),
            ("base.c", "int base(void) { return 0; }"),
        ],
    );
    assert_eq!(verdicts(&course.checked("a work")[0]), ["one: passed"]);
}

#[test]
fn a_driver_may_include_the_students_source() {
    let driver = format!("#include \"p.c\"\n{}", c(r#"printf("%d\n", f());"#));
    let course = Course::with_problem(
        "files = ['p.c']",
        &[("cases/one.out", "5\n"), ("support/main.c", &driver)],
    );
    course.write("work/p.c", "int f(void) { return 5; }");
    assert_eq!(verdicts(&course.checked("a work")[0]), ["one: passed"]);
}

#[test]
fn under_a_driver_the_students_own_main_does_not_decide_what_is_used() {
    let driver = "mod p;\nfn main() { println!(\"{}\", p::fact(4)) }";
    let keys = "files = ['p.rs']\nrule = [{ require = 'recursion', penalty = 50 }]";
    let course = Course::with_problem(
        keys,
        &[("cases/one.out", "24\n"), ("support/main.rs", driver)],
    );
    course.write(
        "work/p.rs",
        "pub fn fact(n: u32) -> u32 { if n < 2 { 1 } else { n * fact(n - 1) } }\nfn main() {}",
    );
    assert_eq!(course.checked("a work")[0]["score"], 12.0);
    course.run("starter a kit").succeeds();
    assert_contains!(
        course.read("kit/README.md"),
        "Your program must use recursion, or lose 50%."
    );
}

#[test]
fn run_means_the_built_program_before_the_systems_of_that_name() {
    let course = Course::with_problem(
        "language = 'c'\nbuild = '$CC p.c -o true'\nrun = 'true'",
        &[("cases/one.out", "3\n")],
    );
    assert_eq!(verdicts(&course.answer(r#"puts("3");"#)), ["one: passed"]);
}

#[test]
fn a_handed_in_file_does_not_take_the_place_of_the_program_that_run_names() {
    let course = Course::with_problem(
        "language = 'c'\nbuild = 'true'\nrun = 'echo 3'",
        &[("cases/one.out", "3\n")],
    );
    course.write("work/echo", "Notes.");
    assert_eq!(verdicts(&course.answer("")), ["one: passed"]);
}

#[test]
fn a_kit_states_every_rule_of_a_long_list() {
    let course = Course::new();
    let names: Vec<String> = (1..=12).map(|number| format!("f{number}")).collect();
    let keys = format!("language = 'c'\nrule = [{{ forbid_calls = {names:?}, penalty = 5 }}]");
    course.problem(&keys, &[("cases/one.out", "3\n")]);
    course.run("starter a kit").succeeds();
    let readme = course.read("kit/README.md");
    for name in names {
        assert_contains!(readme, &format!("not call `{name}`"));
    }
}

#[test]
fn a_header_may_be_named_without_its_extension() {
    let course = Course::with_problem(
        "language = 'c'\nrule = [{ forbid_includes = ['stdio'], penalty = 50 }]",
        &[("cases/one.out", "3\n")],
    );
    assert_eq!(course.answer(r#"puts("3");"#)["score"], 6.0);
}

#[test]
fn a_problems_own_flags_win_over_the_usual_ones() {
    let flags = "flags = { c = ['-Wall', '-Werror'], rust = ['--edition=2024'] }";
    let course = Course::with_problem(
        &format!("language = ['c', 'rust']\n{flags}"),
        &[("cases/one.out", "1\n")],
    );
    assert_eq!(verdicts(&course.answer("puts(\"1\");")), ["one: passed"]);
    assert_eq!(
        verdicts(&course.answer("int unused; puts(\"1\");")),
        ["build: build-failed"]
    );
    course.write(
        "new.rs",
        "fn main() { if let Some(n) = Some(1) && n > 0 { println!(\"{n}\") } }",
    );
    assert_eq!(verdicts(&course.checked("a new.rs")[0]), ["one: passed"]);
}

#[test]
#[ignore = "needs make"]
fn a_students_own_makefile_builds_the_program() {
    let course = Course::with_problem(
        "language = 'c'\nbuild = 'make'\nrun = './prog'",
        &[("cases/one.out", "3\n")],
    );
    course.write("work/Makefile", "prog: p.c\n\t$(CC) -DN=3 p.c -o prog\n");
    assert_eq!(
        verdicts(&course.answer(r#"printf("%d\n", N);"#)),
        ["one: passed"]
    );
    course.write("work/Makefile", "other: p.c\n\t$(CC) -DN=3 p.c -o other\n");
    course
        .run("check a work")
        .says("`make` ran, but did not make prog");
}

#[test]
fn record_writes_new_outputs_and_shows_a_change_before_it_overwrites() {
    let course = Course::new();
    course.write("hw/sum/cases/more.in", "20 22\n");
    course.write("hw/sum/cases/negative.out", "\u{FEFF}-3\r\n");
    course.write("hw/sum/cases/small.out", "4\n");
    course
        .run("record hw")
        .exits(1)
        .says("small.out has changed")
        .says("-4\n  +3")
        .says("2 unchanged, 1 changed");

    assert_eq!(course.read("hw/sum/cases/more.out"), "42\n");
    assert_eq!(course.read("hw/sum/cases/small.out"), "4\n");
    course.run("record hw --yes").succeeds();
    assert_eq!(course.read("hw/sum/cases/small.out"), "3\n");
}
