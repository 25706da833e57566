//! `grader starter`: what a kit holds, what it never holds, and working in one.

use crate::support::{
    Course, SECRETS, c, check, first_command, program, project_text, verdicts, zip,
};

/// The stub with its last FIXME comment replaced by a right answer.
fn completed(course: &Course, name: &str) -> String {
    let stub = course.read(&format!("kit/{name}.rs"));
    let body = project_text(&format!("grader/tests/completions/{name}.txt"));
    let (before, after) = stub.rsplit_once("    // FIXME").unwrap();
    format!(
        "// Pledged. All my own work.\n{before}{body}{}",
        &after[after.find("\n}").unwrap()..]
    )
}

#[test]
fn an_unchanged_kit_builds_scores_next_to_nothing_and_says_so() {
    for (assignment, first) in [("cs113-hw4", "koch"), ("cs1312-hw9", "life")] {
        let course = Course::new();
        course.run(&format!("starter {assignment} kit")).succeeds();
        let run = course
            .shell(&format!("kit/{first}"), "grader check --no-sanitize")
            .exits(1)
            .says("still the starter")
            .says("Nothing was handed in");
        let start = format!("Fix this first, in {first}");
        assert!(run.stdout.starts_with(&start), "{}", run.stdout);
        for problem in course.checked("kit kit") {
            assert!(
                problem["score"].as_f64().unwrap() < 1.0
                    && problem["checks"][0]["verdict"] == "passed",
                "{problem}"
            );
        }
        let all = course.everything_in("kit");
        assert_lacks!(all, "/solution/", "/mistakes/", "/generator/", "[[way]]");
        assert_lacks!(all, "live_neighbours", "DrawKochLine");
    }
}

#[test]
fn right_rust_answers_to_cs113_get_full_marks() {
    let course = Course::new();
    course
        .run("starter cs113-hw4 kit --language rust")
        .succeeds();
    for name in ["hw4-koch", "hw4-madlib", "hw4-life"] {
        course.write(&format!("work/{name}.rs"), completed(&course, name));
    }
    course
        .run("check cs113-hw4 work")
        .succeeds()
        .says("100 / 100");

    course.write(
        "kit/hw4-koch.rs",
        course
            .read("work/hw4-koch.rs")
            .replace("turtle.draw(", "turtle.move_forward("),
    );
    let moved = course.checked("cs113-hw4 kit --problem koch").remove(0);
    assert_eq!(moved["hints"][0]["id"], "moves-without-drawing");
    course.shell("kit", first_command(&moved)).succeeds();
    assert!(
        course
            .read("kit/turtle.svg")
            .ends_with("M0 0\n\"/>\n</svg>\n")
    );
}

#[test]
fn right_rust_answers_to_cs1312_get_full_marks_under_any_names() {
    let course = Course::new();
    course
        .run("starter cs1312-hw9 kit --language rust")
        .succeeds();
    let random = completed(&course, "game-of-life-random")
        .replace("srand", "seeded")
        .replace("rand(", "next(");
    course.write(
        "work/a.rs",
        random
            .replace("16807", "16_807i64")
            .replace("RAND_MAX", "TOP"),
    );
    course.write("work/b.rs", completed(&course, "game-of-life"));
    course
        .run("check cs1312-hw9 work")
        .succeeds()
        .says("40 / 40");
}

#[test]
fn a_kit_holds_nothing_of_a_hidden_case_a_model_or_a_checker() {
    let course = Course::new();
    let keys = "files = ['p.c']\nchecker = 'program' # classified\n\
        instructions = 'Print the number.'\ncases.'*' = { hidden = true, hint = \
        'classified' }\ncases.classified-name.weight = 5\n\
        cases.open = { hidden = false, hint = 'Say one.', checker = 'tokens', weight = 0 \
        }\ncases.free = { hidden = false, hint = '' }";
    let private = [
        "solution/p.c",
        "checker/c.c",
        "generator/g.c",
        "submissions/accepted/a.c",
        "notes.md",
        "cases/notes.md",
    ];
    let hidden = ["in", "out", "args", "files/f", "outfiles/f"]
        .map(|part| format!("cases/classified-name.{part}"));
    let mut files: Vec<_> = private
        .into_iter()
        .chain(hidden.iter().map(String::as_str))
        .map(|name| (name, "classified"))
        .collect();
    files.extend([("cases/open.out", "1"), ("cases/free.out", "2")]);
    files.push((
        "mistakes/m.toml",
        "hint = 'classified'\nway = [{ edits = [] }]",
    ));
    course.problem(keys, &files);
    course
        .run("starter a kit")
        .succeeds()
        .says("The checker program of p is left out");
    let all = course.everything_in("kit");
    assert_lacks!(all, "classified");
    assert_contains!(all, "Say one.");
    assert_contains!(course.read("kit/README.md"), "Print the number.");

    course.write("kit/p.c", c("puts(\"1\");"));
    course
        .shell("kit", "grader check --no-sanitize")
        .succeeds()
        .says("1 of 1 case passed");
    course
        .run("grade kit in --out out")
        .fails_with("is a starter kit");
}

#[test]
fn a_kit_that_would_hold_the_solution_is_refused() {
    let course = Course::new();
    course.write("hw/sum/starter/sum.c", program("a + b"));
    course
        .run("starter hw kit")
        .fails_with("sum/starter/ holds the model solution");
    course.problem(
        "language = 'c'\nsupport = ['p/solution/lib.h']",
        &[
            ("cases/1.out", ""),
            ("solution/p.c", "x"),
            ("solution/lib.h", ""),
        ],
    );
    course
        .run("starter a kit")
        .fails_with("p/solution/lib.h would go in the kit");
    course
        .run("starter cs113-hw4 kit --language java")
        .fails_with("no problem of cs113-hw4 accepts Java");
    assert!(!course.path("kit").exists());
}

#[test]
fn the_models_code_reaches_a_kit_by_no_path() {
    let body = "{\n    int sum = 0;\n    for (int i = 0; i < n; i++) sum += i * 31337;\n    return sum;\n}\n";
    let model = format!("int total(int n) {body}int main(void) {{\n    return total(0);\n}}\n");
    let commented: String = model.lines().map(|it| format!("// {it}\n")).collect();
    let copies = [
        (
            "support/notes.txt",
            model.replace('\n', "\r\n").into_bytes(),
        ),
        (
            "starter/old.c",
            model.replace("    ", "\t/* so */ ").into_bytes(),
        ),
        ("starter/p.c", commented.into_bytes()),
        (
            "checker/c.c",
            format!("int expected(int n) {body}").into_bytes(),
        ),
        (
            "cases/1.files/all.zip",
            zip(&[("x.c", model.clone().into_bytes())]),
        ),
        ("support/lib.o", b"\x7fELF\0p.c\0total\0main\0".to_vec()),
    ];
    let course_with = |name: &str, bytes: &[u8]| {
        let keys = match name.starts_with("checker") {
            true => "files = ['p.c']\nchecker = 'program'\npublic_checker = true",
            false => "files = ['p.c']",
        };
        let starter = "int main(void) {\n    return total(0);\n}\n";
        let files = [
            ("solution/p.c", &*model),
            ("starter/p.c", starter),
            ("cases/1.out", ""),
        ];
        let course = Course::with_problem(keys, &files);
        course.write(&format!("a/p/{name}"), bytes);
        course
    };
    for (name, bytes) in copies {
        let course = course_with(name, &bytes);
        course
            .run("starter a kit")
            .fails_with("holds code of the model solution, p/solution/p.c");
        assert!(!course.path("kit").exists(), "{name}");
    }
    course_with("support/p.h", b"int total(int n);")
        .run("starter a kit")
        .succeeds();
}

#[test]
fn a_short_function_is_secret_if_it_works_something_out() {
    let model = "def area(w, h):\n    return w * h\n\ndef shout(s):\n    return s.upper()\n\n\
        def mean(xs):\n    n = len(xs)\n    return sum(xs) / n\n\n\
        class Bag:\n    def add(self, x):\n        self.items.append(x)\n    \
        def size(self):\n        return len(self.items)\n";
    for (helper, is_copy) in [
        ("def expected(w: int, h: int):\n    return w*h\n", true),
        ("def shout(s): return s.upper()\nprint(1)\n", true),
        ("def avg(v):\n    k = len(v)\n    return sum(v) / k\n", true),
        (
            "def avg(v, w):\n    k = len(v)\n    return sum(w) / k\n",
            false,
        ),
        ("def cost(n, price):\n    return n * price\n", false),
        ("def volume(w, h, d):\n    return w * h * d\n", false),
        (&model[model.find("class").unwrap()..], false),
    ] {
        let files = [
            ("solution/p.py", model),
            ("support/helper.py", helper),
            ("cases/1.out", ""),
        ];
        let run = Course::with_problem("files = ['p.py']", &files).run("starter a kit");
        assert_eq!(
            run.stderr.contains("holds code of the model"),
            is_copy,
            "{helper}"
        );
    }
}

#[test]
fn a_kit_with_no_public_case_still_checks_the_build() {
    let course = Course::with_problem(
        "language = 'c'\ncases.one.hidden = true",
        &[("cases/one.out", "1")],
    );
    course
        .run("starter a kit")
        .succeeds()
        .says("p has no public case");
    course.shell("kit", "grader check --no-sanitize").succeeds();
    course.write("kit/p.c", c("oops"));
    course
        .shell("kit", "grader check")
        .exits(1)
        .says("build failed");
}

#[test]
fn a_kit_can_carry_the_grader_and_is_never_written_over() {
    let course = Course::new();
    course.run("starter hw kit --with-grader").succeeds();
    course.hand_in("kit", "a + b", "2 * a");
    course
        .shell("kit", "./grader check")
        .succeeds()
        .says("2 of 2 cases passed");
    assert_lacks!(course.read("kit/assignment.toml"), "secret");
    assert_lacks!(course.everything_in("kit/sum"), SECRETS[0]);
    course
        .run("starter hw kit")
        .fails_with("kit is already there");
    assert_eq!(course.read("kit/sum.c"), program("a + b"));
}

/// Two problems that both ask for `main.c`, one with a shared library and an input too long to
/// type.
fn clashing_kit() -> Course {
    let keys = "files = ['main.c']\nsupport = ['lib']\nflags = ['-DWORD=\"$a b\"']\n[[problem]]\n\
        name = 'q'\npoints = 1\nfiles = ['main.c']";
    let course = Course::with_problem(
        keys,
        &[
            ("cases/long.in", &"7".repeat(5000)),
            ("cases/long.out", "x"),
        ],
    );
    course.write_all(
        "a",
        &[
            ("q/cases/one.out", "q"),
            ("lib/lib.h", "int lib(void);"),
            ("lib/lib.c", "int lib(void) { return 4; }"),
        ],
    );
    course.run("starter a kit").succeeds();
    course.write(
        "kit/p/main.c",
        format!(
            "#include \"lib.h\"\n{}",
            c(r#"printf("%c %d %s", getchar(), lib(), WORD);"#)
        ),
    );
    course.write("kit/q/main.c", c("puts(\"q\");"));
    course
}

#[test]
fn a_reports_commands_work_as_printed_in_a_kit() {
    let course = clashing_kit();
    let problems = course.checked("kit kit");
    assert_eq!(
        [verdicts(&problems[0]), verdicts(&problems[1])],
        [["long: wrong-output"], ["one: passed"]]
    );
    course
        .shell("kit", first_command(&problems[0]))
        .succeeds()
        .says("7 4 $a b");

    // Here `sum` is a folder, so the program cannot be called that.
    course.run("starter hw sums").succeeds();
    course.write("sums/sum.c", program("a * 1000"));
    course
        .shell(
            "sums",
            first_command(&course.checked("hw sums --problem sum")[0]),
        )
        .succeeds()
        .says("-4000");
}

#[test]
fn a_build_of_the_courses_own_works_in_a_kit_and_when_the_kit_is_handed_in() {
    let files = [
        ("cases/one.out", "5"),
        ("support/five.c", "int five(void) { return 5; }"),
    ];
    let course = Course::with_problem("language = 'c'\nbuild = 'cc *.c -o p'\nrun = './p'", &files);
    course.run("starter a kit").succeeds();
    let answer = |sum: &str| {
        course.write(
            "kit/p/p.c",
            c(&format!("int five(void); printf(\"%d\", {sum});")),
        )
    };
    answer("five() + 70");
    course
        .shell("kit", first_command(&course.checked("kit kit")[0]))
        .succeeds()
        .says("75");
    answer("five()");
    course.run("check a kit").succeeds();
}

#[test]
#[ignore = "needs make"]
fn the_makefile_builds_checks_and_shows_a_memory_error() {
    let course = clashing_kit();
    course
        .shell(
            "kit",
            "make -k; echo 9 | p/main; make clean; test ! -e p/main",
        )
        .succeeds()
        .says("9 4 $a b");

    course.run("starter cs113-hw4 hw4").succeeds();
    course
        .shell("hw4", "make -k; ls hw4-koch hw4-madlib hw4-life")
        .succeeds();
    course.shell("hw4", "make check").says("Fix this first");
    let model = project_text("grader/assignments/cs113-hw4/life/solution/hw4-life.c");
    course.write(
        "hw4/hw4-life.c",
        model.replace(
            "i < rows * columns; i++) board",
            "i <= rows * columns; i++) board",
        ),
    );
    let run = course.shell("hw4", "grader check --problem life --format json");
    let problems = run.problems();
    let command = check(&problems[0], "memory")["command"].as_str().unwrap();
    assert!(command.starts_with("make -B hw4-life "), "{command}");
    course.shell("hw4", command).warns("heap-buffer-overflow");
}

#[test]
fn a_pattern_hides_cases_in_subfolders_too() {
    let keys = "files = ['p.c']\ncases.'secret-*'.hidden = true\ncases.'big-*'.hint = 'Large.'";
    let cases = [
        ("cases/big-1.out", "1\n"),
        ("cases/more/big-2.out", "2\n"),
        ("cases/more/secret-1.out", "70701\n"),
        ("cases/Secret-2.out", "70701\n"),
    ];
    let course = Course::with_problem(keys, &cases);
    course.run("starter a kit").succeeds();
    let kit = course.everything_in("kit");
    assert_contains!(kit, "more/big-2.out");
    assert_lacks!(kit, "70701");
}

#[test]
#[ignore = "needs Python"]
fn a_pattern_that_hides_nothing_is_refused_beside_a_hidden_suite() {
    let keys = "files = ['p.py']\ncases.'secert-*'.hidden = true\n\
        suite = [{ framework = 'doctest', path = 'p.txt', hidden = true }]";
    let files = [
        ("solution/p.py", "ONE = 1\n"),
        ("p.txt", ">>> import p\n>>> p.ONE\n1\n"),
        ("cases/secret-1.out", ""),
    ];
    let course = Course::with_problem(keys, &files);
    course
        .run("starter a kit")
        .fails_with("unknown case `secert-*`");
    assert!(!course.path("kit").exists());
}
