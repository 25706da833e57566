//! The two built-in assignments, on their models, on this workspace's programs and on wrong
//! answers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::course::{Course, Run};
use crate::sandboxed::{compile, first_failure};

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("assignments")
        .join(name)
}

fn life_model() -> String {
    fs::read_to_string(data("cs1312-hw9/life/solution/game-of-life.c")).unwrap()
}

fn check_life(course: &Course, source: &str, flags: &str) -> Run {
    course.write("work/game-of-life.c", source);
    course.run(&format!("check cs1312-hw9 work --problem life {flags}"))
}

#[test]
fn the_rust_programs_get_full_marks() {
    // A workspace `cargo test` builds them, since each has tests of its own.
    let programs = Path::new(env!("CARGO_BIN_EXE_grader")).parent().unwrap();
    for (assignment, total) in [("cs113-hw4", "100 / 100"), ("cs1312-hw9", "40 / 40")] {
        let output = Course::new()
            .command(&format!("check {assignment}"))
            .arg("--bin-dir")
            .arg(programs)
            .output();
        Run::from(output.unwrap()).succeeds().says(total);
    }
}

#[test]
fn the_cs113_models_get_full_marks_and_each_known_mistake_its_hint() {
    let run = Course::new().run("verify cs113-hw4").succeeds();
    run.says("the model gets 30 of 30")
        .says("the model gets 25 of 25")
        .says("the model gets 45 of 45")
        .says("bumps-inward (the corners turn the other way): caught by 03-degree-1");
}

#[test]
fn the_cs1312_models_get_full_marks_and_each_known_mistake_its_hint() {
    let run = Course::new().run("verify cs1312-hw9 --seed 77").succeeds();
    assert_eq!(run.stdout.matches("the model gets 20 of 20").count(), 2);
}

#[test]
fn each_kind_of_failure_gets_its_verdict_and_loses_points() {
    let course = Course::new();
    // The assignment's own two seconds would only make the test slower.
    course.run("new quick --from cs1312-hw9").succeeds();
    course.write(
        "quick/assignment.toml",
        course
            .read("quick/assignment.toml")
            .replace("points = 20", "points = 20\nlimits.seconds = 0.3"),
    );
    for (source, verdict) in [
        (
            life_model().replace("neighbours == 2", "neighbours == 4"),
            "wrong-output",
        ),
        ("int main(void) { return 0; }".to_owned(), "wrong-output"),
        (
            "int main(void) { return *(volatile int *)0; }".to_owned(),
            "crashed",
        ),
        ("int main(void) { for (;;); }".to_owned(), "timed-out"),
        ("int main(void) { return 0 }".to_owned(), "build-failed"),
        (String::new(), "build-failed"),
    ] {
        course.write("work/game-of-life.c", &source);
        let run = course.run("check quick work --format json");
        let result: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        let [life, random] = &result["problems"].as_array().unwrap()[..] else {
            panic!("{result}")
        };
        assert_eq!(
            (run.code, first_failure(life).0, first_failure(random).0),
            (Some(1), verdict, "missing"),
            "{source}"
        );
        let most = if source.len() > 100 { 10.0 } else { 0.0 };
        assert!(
            life["score"].as_f64().unwrap() <= most && life["hints"] == serde_json::json!([]),
            "{life}"
        );
    }
}

#[test]
fn a_wrong_board_is_explained_with_a_command_that_shows_it_again() {
    let course = Course::new();
    let run = check_life(
        &course,
        &life_model().replace("size, old, row", "size, board, row"),
        "--no-sanitize",
    );
    insta::assert_snapshot!(run.stdout);

    let commands: Vec<&str> = run
        .stdout
        .lines()
        .skip_while(|line| !line.contains("To see it yourself"))
        .skip(1)
        .take(3)
        .collect();
    let again = Command::new("sh")
        .args(["-ec", &commands.join("\n")])
        .current_dir(course.path("work"))
        .output();
    Run::from(again.unwrap())
        .succeeds()
        .says("Board after step 1:\n. . . . . \n. . 1 1 . \n");
}

#[test]
fn printing_the_stored_outputs_fails_the_fresh_cases() {
    let course = Course::new();
    let mut source = "/* Pledged. My own work. */ #include <stdio.h>\n#include <string.h>\n"
        .replace("*/ ", "*/\n");
    source += "int main(int n, char **a) {\nchar s[99] = \"\"; rand(); for (int i = 1; i < n; \
        i++) strcat(strcat(s, a[i]), i + 1 < n ? \" \" : \"\\n\");\n";
    for entry in fs::read_dir(data("cs1312-hw9/random/cases"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if entry
            .extension()
            .is_some_and(|extension| extension == "args")
        {
            let [arguments, output] = [entry.with_extension("args"), entry.with_extension("out")]
                .map(|path| fs::read_to_string(path).unwrap());
            source += &format!("if (!strcmp(s, {arguments:?})) fputs({output:?}, stdout);\n");
        }
    }
    course.write("work/random.c", source + "}\n");
    let check = |flags: &str| {
        course
            .run(&format!(
                "check cs1312-hw9 work --problem random --no-sanitize --format json {flags}"
            ))
            .stdout
    };
    let result: Value = serde_json::from_str(&check("--seed 9")).unwrap();
    assert_eq!(
        (&result["seed"], &result["score"]),
        (&9.into(), &16.0.into())
    );
    assert!(
        result["problems"][0]["flags"]
            .to_string()
            .contains("stored answers")
    );

    assert_eq!(check(""), check(""), "the default seed is fixed");
    let commands = |text: String| {
        text.lines()
            .filter(|line| line.contains("\"command\""))
            .collect::<String>()
    };
    assert_ne!(commands(check("")), commands(check("--seed 9")));
}

#[test]
fn a_memory_error_is_placed_at_its_line_and_a_leak_is_not_one() {
    let course = Course::new();
    let leaks = check_life(
        &course,
        &life_model_with("char *kept = malloc(9); kept[8] = 1;"),
        "",
    )
    .succeeds();
    if leaks.stdout.contains("Memory was not checked") {
        // This machine has no sanitizer, which is said and costs nothing.
        check_life(
            &course,
            &life_model_with("char *name = malloc(9); name[9] = 1;"),
            "",
        )
        .succeeds();
    } else {
        assert_finds_memory_errors("cc");
    }
}

#[test]
#[ignore = "needs gcc and clang, with their sanitizers"]
fn gcc_and_clang_find_the_same_memory_errors() {
    ["gcc", "clang"]
        .into_iter()
        .for_each(assert_finds_memory_errors);

    let course = Course::new();
    let nested = "int count(void) { return argc; } int (*volatile call)(void) = count; call();";
    course.write("work/game-of-life.c", life_model_with(nested));
    Run::from(
        course
            .command("check cs1312-hw9 work --problem life")
            .env("CC", "gcc")
            .output()
            .unwrap(),
    )
    .succeeds();
}

fn life_model_with(statement: &str) -> String {
    life_model().replace(
        "    fclose(file);",
        &format!("    {statement}\n    fclose(file);"),
    )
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
        course.write("work/game-of-life.c", life_model_with(statement));
        let output = course
            .command("check cs1312-hw9 work --problem life")
            .env("CC", compiler)
            .output();
        let run = Run::from(output.unwrap())
            .says(&format!("Line {line} of game-of-life.c {words}"))
            .says("18 / 20");
        assert_eq!(run.code, Some(1));
    }
}

#[test]
fn c_that_is_right_in_another_standard_is_accepted() {
    let course = Course::new();
    let own_getline = life_model().replace(
        "static void update",
        "int getline(char line[], int most) { return most; }\nstatic void update",
    );
    check_life(&course, &own_getline, "")
        .succeeds()
        .says("built with -std=c17");
    check_life(
        &course,
        &life_model().replace("#include <stdbool.h>", ""),
        "",
    )
    .succeeds()
    .says("as only C23 allows");
    let broken = check_life(
        &course,
        &own_getline.replace("return count;", "return count"),
        "",
    );
    assert!(
        broken.code == Some(1) && broken.stdout.contains("build failed"),
        "{}",
        broken.stdout
    );
}

#[test]
fn one_file_of_any_name_is_the_answer_to_the_problem_that_is_named() {
    let course = Course::new();
    course.write(
        "snow.c",
        fs::read(data("cs113-hw4/koch/solution/hw4-koch.c")).unwrap(),
    );
    course
        .run("check cs113-hw4 snow.c --problem koch --no-sanitize")
        .succeeds()
        .says("30 / 30");
}

#[test]
fn a_compiler_without_the_sanitizer_costs_nothing() {
    let course = Course::new();
    let compiler = compiler_that_refuses(&course, "-fsanitize");
    course.write(
        "work/game-of-life.c",
        life_model().replace("    fclose(file);", "((char *)malloc(9))[9] = 1;"),
    );
    let output = course
        .command("check cs1312-hw9 work --problem life")
        .env("CC", compiler)
        .output();
    Run::from(output.unwrap())
        .succeeds()
        .says("AddressSanitizer is not installed. This costs nothing");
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
        fs::read(data("cs113-hw4/koch/solution/hw4-koch.c")).unwrap(),
    );
    for refused in ["-fuse-ld=gold", "-save-temps"] {
        let compiler = compiler_that_refuses(&course, refused);
        let output = course
            .command("check cs113-hw4 work --problem koch --no-sanitize")
            .env("CC", compiler)
            .output();
        Run::from(output.unwrap()).succeeds().says("30 / 30");
    }
}

fn compiler_that_refuses(course: &Course, flag: &str) -> PathBuf {
    course.write(
        "bin/plain-cc",
        format!("#!/bin/sh\ncase \"$*\" in *{flag}*) exit 1;; esac\nexec cc \"$@\"\n"),
    );
    fs::set_permissions(
        course.path("bin/plain-cc"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    course.path("bin/plain-cc")
}

#[test]
fn junit_has_a_test_case_for_every_check() {
    let course = Course::new();
    let source = life_model()
        .replace("Initial board:", "<\\033&\\377>")
        .replace("Pledged.", "");
    let xml = check_life(&course, &source, "--no-sanitize --format junit").stdout;
    let json: Value =
        serde_json::from_str(&check_life(&course, &source, "--no-sanitize --format json").stdout)
            .unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let named = |tag: &'static str| {
        document
            .descendants()
            .filter(move |node| node.has_tag_name(tag))
    };
    assert_eq!(
        named("testcase").count(),
        json["problems"][0]["checks"].as_array().unwrap().len()
    );
    assert_eq!(
        named("failure")
            .map(|node| node.parent().unwrap().attribute("name").unwrap())
            .collect::<Vec<_>>(),
        ["wording", "pledge"]
    );
    assert!(
        named("failure")
            .next()
            .unwrap()
            .text()
            .unwrap()
            .contains("<\\x1b&\\xff>")
    );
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
    let mut program = Command::new(compile(&course.path("library.c")));
    let run = Run::from(
        program
            .stdin(fs::File::open(course.path("typed")).unwrap())
            .current_dir(course.path(""))
            .output()
            .unwrap(),
    );
    assert_eq!(
        run.stdout,
        "Please enter an integer\nRetry: Unexpected character: 'x'\n\
         Retry: Please enter a real number\nRetry: "
    );
    assert_eq!(
        (run.code, run.stderr.as_str()),
        (Some(1), "Error: GetLong: unexpected end of input\n")
    );
    let picture = course.read("turtle.svg");
    assert!(
        picture.contains("d=\"M0 -10\nL") && picture.contains(" -15\nM3 -15\nL"),
        "{picture}"
    );
}

#[test]
#[cfg(target_env = "gnu")]
fn the_rand_for_other_systems_is_glibcs() {
    let course = Course::new();
    let main = "int printf(const char *, ...);\nint main(void) { long seeds[] = {0, 1, 5, -7, \
        2147483648, 99999999999};\nfor (int s = -1; s < 6; s++) { if (s >= 0) \
        srand(seeds[s]); for (int i = 0; i < 99; i++) printf(\"%d \", rand()); } }";
    let [system, own] = ["", "#define OWN_RAND\n"].map(|define| {
        course.write(
            "rand.c",
            format!(
                "{define}#include \"{}\"\n{main}",
                data("cs1312-hw9/random/support/linux-rand.c").display()
            ),
        );
        Run::from(
            Command::new(compile(&course.path("rand.c")))
                .output()
                .unwrap(),
        )
        .succeeds()
        .stdout
    });
    assert_eq!(own, system);
}

#[test]
fn cutting_wide_boards_off_is_not_taken_for_swapping_rows_and_columns() {
    let cell = "putchar(symbols[board.cells[i]]);";
    let model = fs::read_to_string(data("cs113-hw4/life/solution/hw4-life.c")).unwrap();
    let cut = model.replace(cell, &format!("if (i % board.columns < board.rows) {cell}"));
    let course = Course::new();
    course.write("work/hw4-life.c", cut);
    let life = &course.checked("cs113-hw4 work --problem life")[0];
    assert_eq!(first_failure(life).0, "wrong-output");
    assert_eq!(life["hints"], serde_json::json!([]));
}
