//! Each language's driver: clashing names, objects, and calls with typos. `tests/calls/README.md`
//! describes the folders.

use crate::support::{Course, checks, failures, files_below, in_project, message};

fn try_folder(language: &str) {
    let course = Course::new();
    for (name, bytes) in files_below(&in_project("grader/tests/calls").join(language)) {
        course.write(&name.display().to_string(), bytes);
    }
    course.run("record a").succeeds();
    let manifest = course.read("a/assignment.toml");
    let (head, calls) = manifest.split_once("call = [\n").unwrap();
    let mut seen = format!("{calls}\n");

    course
        .run("grade a class --out out --no-sanitize")
        .succeeds();
    let clashing = &course.result("clashing")["problems"][0];
    assert!(failures(clashing).is_empty(), "{clashing:#}");
    for check in checks(&course.result("wrong")["problems"][0]).filter(|it| it["kind"] == "case") {
        seen += &format!("{}\n", check["message"].as_str().unwrap_or("It passes."));
    }

    for typo in course.read("typos.txt").lines() {
        let faulty = format!("{head}call = [\n{{ {typo} }}]");
        course.write("a/assignment.toml", &faulty);
        let run = course.run("record a").exits(2);
        assert_eq!(course.read("a/assignment.toml"), faulty);
        seen += &format!("\n{}", run.stderr.trim_end());
    }
    insta::assert_snapshot!(language, seen);
}

#[test]
fn c_driver() {
    try_folder("c");
}

#[test]
fn rust_driver() {
    try_folder("rust");
}

#[test]
#[ignore = "needs g++"]
fn cpp_driver() {
    try_folder("c++");
}

#[test]
#[ignore = "needs Java"]
fn java_driver() {
    try_folder("java");
}

#[test]
#[ignore = "needs Java"]
fn javas_own_class_does_not_answer_for_a_missing_one() {
    let keys =
        "files = ['Stack.java']\ncall = [{ call = 'new Stack<Integer>().size()', returns = 0 }]";
    let misnamed = "class MyStack { int size() { return 1; } }";
    let result = Course::with_problem(keys, &[]).result_of(&[("Stack.java", misnamed)]);
    assert_eq!(failures(&result), ["call-1: build-failed"]);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_driver() {
    try_folder("javascript");
}

#[test]
#[ignore = "needs Python"]
fn python_driver() {
    try_folder("python");
}

#[test]
#[ignore = "needs NumPy and pandas"]
fn arrays_and_data_frames() {
    try_folder("pandas");
}

#[test]
#[ignore = "needs Python"]
fn a_call_does_not_rest_on_how_a_student_imports_a_library() {
    let keys = "files = ['p.py']\ncall = [{ call = 'year(date(2020, 1, 1))' }, \
        { setup = 'random.seed(1)', call = 'roll()', returns = 2 }]";
    let model = "from datetime import date\ndef year(day): return day.year\n\
        from random import *\ndef roll(): return randint(1, 6)\n";
    let course = Course::with_problem(keys, &[("solution/p.py", model)]);
    course.run("record a").succeeds();
    course.run("record a").succeeds().says("2 unchanged");
    let own = model.replace("from datetime import date", "");
    assert!(failures(&course.result_of(&[("p.py", &own)])).is_empty());

    let keys = "files = ['p.py']\ncall = [{ call = 'year(date(2020, 1, 1))', returns = 2020 }]";
    let unrecorded = Course::with_problem(keys, &[("solution/p.py", model)]);
    assert!(failures(&unrecorded.result_of(&[("p.py", &own)])).is_empty());
    unrecorded.run("starter a kit").succeeds();
    unrecorded.write("kit/p.py", own);
    unrecorded.shell("kit", "grader check").succeeds();
}

#[test]
#[ignore = "needs Node.js"]
fn a_getter_stands_for_a_private_field_of_either_kind() {
    let keys = "files = ['p.js']\ncall = [{ call = 'new A()', returns = '{id: 1, sum: 3}' }, \
        { call = '({1: 2})', returns = '{\"1\": 2}' }]";
    let course = Course::with_problem(keys, &[]);
    for field in ["#b", "_b"] {
        let own =
            format!("class A {{ id = 1; {field} = 3; get sum() {{ return this.{field}; }} }}");
        assert!(failures(&course.result_of(&[("p.js", &own)])).is_empty());
    }
}

#[test]
fn a_call_brings_the_headers_of_its_constants() {
    let keys = "files = ['p.c']\ncall = [{ call = 'same(M_PI + DBL_MIN + UINT8_MAX)', returns = 258.14159 }]";
    let own = "double same(double x) { return x; }";
    let result = Course::with_problem(keys, &[]).result_of(&[("p.c", own)]);
    assert!(failures(&result).is_empty(), "{result:#}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_constant_of_an_enum_is_known_by_its_name() {
    for file in ["p.c", "p.cpp"] {
        let keys = format!(
            "files = ['{file}']\ncall = [{{ call = 'beats(ROCK)' }}, {{ call = 'turn()' }}, {{ call = 'last()', returns = 7 }}]"
        );
        let model = "typedef enum { ROCK, PAPER, WELL = 7 } Move;\nstruct Turn { Move move; unsigned n; };\n\
            Move beats(Move m) { return PAPER; }\nMove last(void) { return WELL; }\n\
            struct Turn turn(void) { struct Turn t = { ROCK, 1 }; return t; }\n";
        let course = Course::with_problem(&keys, &[(&format!("solution/{file}"), model)]);
        course.run("record a").succeeds();
        assert_contains!(
            course.read("a/assignment.toml"),
            "PAPER",
            ".move = ROCK, .n = 1"
        );
        let reordered = model.replace("ROCK, PAPER", "PAPER, ROCK");
        assert!(failures(&course.result_of(&[(file, &reordered)])).is_empty());
        assert!(
            failures(&course.result_of(&[(file, &reordered.replace("Move beats", "int beats"))]))
                .is_empty()
        );
        let wrong = course.result_of(&[(file, &reordered.replace("return PAPER", "return ROCK"))]);
        assert_contains!(
            message(&wrong, "call-1"),
            "returned ROCK, and should return PAPER"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_function_keeps_the_globals_and_the_stream_that_it_had_at_home() {
    let keys = "files = ['p.py']\ncall = [{ call = 'size()', returns = 0 }, { call = 'after()', returns = 1 }, \
        { call = 'root()', returns = 2 }, { call = 'hi()', prints = 'hi' }]";
    let own = "import queue, math\nfrom sys import stdout\nqueue = queue.Queue()\ndef size(): return queue.qsize()\n\
        def counter(): return lambda: 1\ncounter = counter()\ndef after(): return counter()\n\
        def root(): return math.sqrt(4)\nmath = root()\ndef hi(): stdout.write('hi')\n";
    assert!(failures(&Course::with_problem(keys, &[]).result_of(&[("p.py", own)])).is_empty());
}
