//! The two built-in assignments, on their models, on this workspace's programs and on wrong
//! answers.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::support::{
    Course, Runnable, c, checks, compile, first_command, first_failure, first_verdicts, in_project,
    project_text,
};

fn data(name: &str) -> PathBuf {
    in_project(&format!("grader/assignments/{name}"))
}

fn model(name: &str) -> String {
    project_text(&format!("grader/assignments/{name}"))
}

fn life_model() -> String {
    model("cs1312-hw9/life/solution/game-of-life.c")
}

fn life_model_with(statement: &str) -> String {
    let close = "    fclose(file);";
    life_model().replace(close, &format!("    {statement}\n{close}"))
}

fn check_life(course: &Course, source: &str, flags: &str) -> Command {
    course.write("work/game-of-life.c", source);
    course.command(&format!("check cs1312-hw9 work --problem life {flags}"))
}

#[test]
fn the_rust_programs_get_full_marks() {
    // A workspace `cargo test` builds them, since each has tests of its own.
    let programs = Path::new(env!("CARGO_BIN_EXE_grader")).parent().unwrap();
    for (assignment, total) in [("cs113-hw4", "100 / 100"), ("cs1312-hw9", "40 / 40")] {
        let course = Course::new();
        let mut check = course.command(&format!("check {assignment}"));
        check.arg("--bin-dir").arg(programs);
        check.run().succeeds().says(total);
    }
}

#[test]
fn each_known_mistake_in_koch_gets_its_hint() {
    let run = Course::new().run("verify cs113-hw4 --problem koch");
    run.succeeds()
        .says("the model gets 30 of 30")
        .says("bumps-inward (the corners turn the other way): caught by 03-degree-1");
}

#[test]
#[ignore = "builds 51 wrong programs"]
fn the_cs113_models_get_full_marks_and_each_known_mistake_its_hint() {
    let run = Course::new().run("verify cs113-hw4").succeeds();
    run.says("the model gets 30 of 30")
        .says("the model gets 25 of 25")
        .says("the model gets 45 of 45");
}

#[test]
#[ignore = "builds 39 wrong programs"]
fn the_cs1312_models_get_full_marks_and_each_known_mistake_its_hint() {
    let run = Course::new().run("verify cs1312-hw9 --seed 77").succeeds();
    assert_eq!(run.stdout.matches("the model gets 20 of 20").count(), 2);
}

#[test]
fn each_kind_of_failure_gets_its_verdict_and_loses_points() {
    let course = Course::new();
    // The assignment's own two seconds would only make the test slower.
    course.run("new quick --from cs1312-hw9").succeeds();
    let manifest = course.read("quick/assignment.toml");
    let manifest = manifest.replace("points = 20", "points = 20\nlimits.seconds = 0.1");
    course.write("quick/assignment.toml", manifest);
    let wrong_rule = life_model().replace("neighbours == 2", "neighbours == 4");
    let programs = [
        (&*wrong_rule, "wrong-output", 10.0),
        ("int main(void) { return 0; }", "wrong-output", 0.0),
        (
            "int main(void) { return *(volatile int *)0; }",
            "crashed",
            0.0,
        ),
        ("int main(void) { for (;;); }", "timed-out", 0.0),
        ("int main(void) { return 0 }", "build-failed", 0.0),
        ("", "build-failed", 0.0),
    ];
    course.write_class("game-of-life.c", programs.map(|it| it.0));
    course.run("grade quick class --out out").succeeds();
    for (number, (source, verdict, most)) in programs.into_iter().enumerate() {
        let result = course.result(&format!("s{number}"));
        let problems = result["problems"].as_array().unwrap();
        assert_eq!(first_verdicts(problems), [verdict, "missing"], "{source}");
        let life = &problems[0];
        assert!(life["score"].as_f64().unwrap() <= most, "{life}");
        assert_eq!(life["hints"], json!([]), "{source}");
    }
}

#[test]
fn a_wrong_board_is_explained_with_a_command_that_shows_it_again() {
    let course = Course::new();
    let in_place = life_model().replace("size, old, row", "size, board, row");
    let run = check_life(&course, &in_place, "--no-sanitize")
        .run()
        .exits(1);
    insta::assert_snapshot!(run.stdout);

    let commands: Vec<&str> = run
        .stdout
        .lines()
        .skip_while(|line| !line.contains("To see it yourself"))
        .skip(1)
        .take(3)
        .collect();
    course
        .shell("work", &commands.join("\n"))
        .succeeds()
        .says("Board after step 1:\n. . . . . \n. . 1 1 . \n");
}

#[test]
fn printing_the_stored_outputs_fails_the_fresh_cases() {
    let mut source = r#"/* Pledged. My own work. */
        #include <stdio.h>
        #include <string.h>
        int main(int n, char **a) {
            char s[99] = "";
            rand();
            for (int i = 1; i < n; i++) strcat(strcat(s, a[i]), i + 1 < n ? " " : "\n");"#
        .to_owned();
    let course = Course::new();
    // Each check would otherwise build all the known mistakes, to look for a hint.
    let copy = "grader new copy --from cs1312-hw9; rm -r copy/random/mistakes";
    course.shell("", copy).succeeds();
    for (name, _) in course.files("copy/random/cases") {
        if let Some(case) = name.to_str().unwrap().strip_suffix(".args") {
            let read = |extension| course.read(&format!("copy/random/cases/{case}.{extension}"));
            let [arguments, output] = ["args", "out"].map(read);
            source += &format!("if (!strcmp(s, {arguments:?})) fputs({output:?}, stdout);\n");
        }
    }
    course.write("work/random.c", source + "}\n");
    let check = "check copy work --problem random --no-sanitize --format json";
    let [seeded, usual, again] =
        ["--seed 9", "", ""].map(|it| course.run(&format!("{check} {it}")).json());
    assert_eq!([&seeded["seed"], &seeded["score"]], [9.0, 16.0]);
    let [seeded_problem, usual_problem] = [&seeded, &usual].map(|it| &it["problems"][0]);
    assert_contains!(seeded_problem["flags"].to_string(), "stored answers");
    assert_eq!(usual, again, "the default seed is fixed");
    assert_ne!(first_command(usual_problem), first_command(seeded_problem));
}

#[test]
fn a_memory_error_is_placed_at_its_line_and_a_leak_is_not_one() {
    let leaky = life_model_with("char *kept = malloc(9); kept[8] = 1;");
    check_life(&Course::new(), &leaky, "").run().succeeds();
    assert_finds_memory_errors("cc");
}

#[test]
#[ignore = "needs gcc and clang, with their sanitizers"]
fn gcc_and_clang_find_the_same_memory_errors() {
    ["gcc", "clang"]
        .into_iter()
        .for_each(assert_finds_memory_errors);

    let course = Course::new();
    let nested = "int count(void) { return argc; } int (*volatile call)(void) = count; call();";
    let mut check = check_life(&course, &life_model_with(nested), "");
    check.env("CC", "gcc").run().succeeds();
}

fn assert_finds_memory_errors(compiler: &str) {
    let course = Course::new();
    let line = 1 + life_model()
        .lines()
        .position(|line| line.contains("fclose(file)"))
        .unwrap();
    for (statement, words) in [
        (
            "((char *)malloc(9))[argc + 6] = 1;",
            "writes outside a block from malloc",
        ),
        (
            "char *name = malloc(9); strcpy(name, argv[1]);",
            "writes outside a block from malloc",
        ),
        (
            "volatile char *gone = malloc(9); free((void *)gone); char c = gone[0];",
            "reads a block that has already been freed",
        ),
        (
            "static int table[4][4]; table[1][argc + 1] = 1;",
            "uses an index past the end of its array",
        ),
    ] {
        let mut check = check_life(&course, &life_model_with(statement), "");
        check
            .env("CC", compiler)
            .run()
            .exits(1)
            .says(&format!("Line {line} of game-of-life.c {words}"))
            .says("18 / 20");
    }
}

#[test]
fn c_that_is_right_in_another_standard_is_accepted() {
    let course = Course::new();
    let own_getline = life_model().replace(
        "static void update",
        "int getline(char line[], int most) { return most; }\nstatic void update",
    );
    let no_bool = life_model().replace("#include <stdbool.h>", "");
    let broken = own_getline.replace("return count;", "return count");
    for (source, code, words) in [
        (own_getline, 0, "built with -std=c17"),
        (no_bool, 0, "as only C23 allows"),
        (broken, 1, "build failed"),
    ] {
        check_life(&course, &source, "")
            .run()
            .exits(code)
            .says(words);
    }
}

#[test]
fn one_file_of_any_name_is_the_answer_to_the_problem_that_is_named() {
    let course = Course::new();
    course.write("snow.c", model("cs113-hw4/koch/solution/hw4-koch.c"));
    course
        .run("check cs113-hw4 snow.c --problem koch --no-sanitize")
        .succeeds()
        .says("30 / 30");
}

#[test]
fn without_the_sanitizer_a_check_says_so_and_a_class_gets_no_grades() {
    let course = Course::new();
    let compiler = compiler_that_refuses(&course, "-fsanitize");
    let overrun = life_model_with("((char *)malloc(9))[9] = 1;");
    check_life(&course, &overrun, "")
        .env("CC", &compiler)
        .run()
        .succeeds()
        .says("AddressSanitizer is not installed");

    course.problem("files = ['p.c']", &[("cases/one.out", "")]);
    course.write_class("p.c", [c("")]);
    let grade = |flags: &str| {
        let mut grade = course.command(&format!("grade a class --out out {flags}"));
        grade.env("CC", &compiler).run()
    };
    grade("").fails_with("--no-sanitize");
    assert_contains!(course.grades()[0], "s0 _ = _");
    grade("--no-sanitize").succeeds();
    assert_eq!(course.grades(), ["s0 12 = 12"]);
}

#[test]
fn a_link_error_is_named_and_a_missing_linker_or_a_refused_shortcut_costs_nothing() {
    let course = Course::new();
    course.write("work/hw4-koch.c", "int main(void) { DrawIt(); }");
    course
        .run("check cs113-hw4 work --problem koch")
        .says("does not build: undefined reference to `DrawIt'");

    course.write(
        "work/hw4-koch.c",
        model("cs113-hw4/koch/solution/hw4-koch.c"),
    );
    for refused in ["-fuse-ld=gold", "-save-temps"] {
        let compiler = compiler_that_refuses(&course, refused);
        let mut check = course.command("check cs113-hw4 work --problem koch --no-sanitize");
        check.env("CC", compiler).run().succeeds().says("30 / 30");
    }
}

fn compiler_that_refuses(course: &Course, flag: &str) -> PathBuf {
    let script = format!("case \"$*\" in *{flag}*) exit 1;; esac\nexec cc \"$@\"");
    course.write_script("bin/plain-cc", &script);
    course.path("bin/plain-cc")
}

#[test]
fn junit_has_a_test_case_for_every_check() {
    let course = Course::new();
    let source = life_model()
        .replace("Initial board:", "<\\033&\\377>")
        .replace("Pledged.", "");
    let check = |format| {
        check_life(
            &course,
            &source,
            &format!("--no-sanitize --format {format}"),
        )
        .run()
    };
    let (xml, json) = (check("junit").stdout, check("json").json());
    let document = roxmltree::Document::parse(&xml).unwrap();
    let named = |tag: &'static str| {
        document
            .descendants()
            .filter(move |node| node.has_tag_name(tag))
    };
    assert_eq!(
        named("testcase").count(),
        checks(&json["problems"][0]).count()
    );
    let failed = named("failure").map(|node| node.parent().unwrap().attribute("name").unwrap());
    assert_eq!(Vec::from_iter(failed), ["wording", "pledge"]);
    let first = named("failure").next().unwrap();
    assert_contains!(first.text().unwrap(), "<\\x1b&\\xff>");
    assert_eq!(
        json["score"], 17.0,
        "10% for the wording and 5% for the pledge"
    );
}

#[test]
fn the_c_library_does_what_its_headers_say() {
    let course = Course::new();
    let library = data("cs113-hw4/library");
    let includes: String = ["genlib", "simpio", "strlib", "random", "turtle"]
        .map(|name| format!("#include \"{}/{name}.c\"\n", library.display()))
        .concat();
    course.write(
        "library.c",
        includes + include_str!("../fixtures/library-checks.c"),
    );
    course.write(
        "typed",
        format!("abc\n12x\n 42 \n?\n2.5\n{}\nlast", "y".repeat(5000)),
    );
    compile(&course.path("library.c"));
    let run = course.shell("", "./library.exe < typed").exits(1);
    assert_eq!(
        run.stdout,
        "Please enter an integer\nRetry: Unexpected character: 'x'\n\
         Retry: Please enter a real number\nRetry: "
    );
    assert_eq!(run.stderr, "Error: GetLong: unexpected end of input\n");
    let picture = course.read("turtle.svg");
    assert_contains!(picture, "d=\"M0 -10\nL", " -15\nM3 -15\nL");
}

#[test]
#[cfg(target_env = "gnu")]
fn the_rand_for_other_systems_is_glibcs() {
    let course = Course::new();
    let main = "int printf(const char *, ...);\nint main(void) { long seeds[] = {0, 1, 5, -7, \
        2147483648, 99999999999};\nfor (int s = -1; s < 6; s++) { if (s >= 0) \
        srand(seeds[s]); for (int i = 0; i < 99; i++) printf(\"%d \", rand()); } }";
    let library = model("cs1312-hw9/random/support/linux-rand.c");
    let [system, own] = ["", "#define OWN_RAND\n"].map(|define| {
        course.write("rand.c", format!("{define}{library}{main}"));
        let program = compile(&course.path("rand.c"));
        Command::new(program).run().succeeds().stdout
    });
    assert_eq!(own, system);
}

#[test]
#[ignore = "builds 33 wrong programs"]
fn cutting_wide_boards_off_is_not_taken_for_swapping_rows_and_columns() {
    let cell = "putchar(symbols[board.cells[i]]);";
    let life = model("cs113-hw4/life/solution/hw4-life.c");
    let cut = life.replace(cell, &format!("if (i % board.columns < board.rows) {cell}"));
    let course = Course::new();
    course.write("work/hw4-life.c", cut);
    let life = &course.checked("cs113-hw4 work --problem life")[0];
    assert_eq!(first_failure(life).0, "wrong-output");
    assert_eq!(life["hints"], json!([]));
}
