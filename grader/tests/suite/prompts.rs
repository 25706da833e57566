//! Prompts and wording: what is free, what is told, and what kits and `verify` make of them.

use serde_json::Value;

use crate::support::{Course, c, check, verdicts};

fn adder(first: &str, second: &str, result: &str) -> String {
    c(&format!(
        "int a, b; printf(\"{first}\"); scanf(\"%d\", &a); printf(\"{second}\"); scanf(\"%d\", \
         &b); printf(\"{result}\\n\", a + b);"
    ))
}

fn assignment(keys: &str) -> Course {
    let model = adder("First: ", "Second: ", "The sum is %d");
    let files = [
        ("solution/p.c", &*model),
        ("cases/lines.in", "2\n3\n"),
        ("cases/words.in", "40 2\n"),
        ("cases/secret.in", "700\n77\n"),
    ];
    let course = Course::with_problem(
        &format!("files = ['p.c']\n{keys}\n[problem.cases.secret]\nhidden = true"),
        &files,
    );
    course.run("record a").succeeds();
    course
}

fn graded(course: &Course, source: String) -> Value {
    course.write("work/p.c", source);
    course.checked("a work").remove(0)
}

#[test]
fn free_prompts_are_free_with_the_model_in_a_kit_and_from_the_recording_alone() {
    let course = assignment("prompts = 'free'");
    let own = adder("Welcome!\\nNumber 1?\\n", "", "The sum is %d");
    assert_eq!(graded(&course, own.clone())["score"], 12.0);
    assert_eq!(graded(&course, adder("", "", "Sum: %d"))["score"], 0.0);

    course.run("starter a kit").succeeds();
    assert_lacks!(course.everything_in("kit"), "777");
    course.write("kit/p.c", &own);
    course.shell("kit", "grader check --no-sanitize").succeeds();

    std::fs::remove_dir_all(course.path("a/p/solution")).unwrap();
    assert_eq!(graded(&course, own)["score"], 12.0);
    course.write("a/p/cases/lines.out", "First: Second: The sum is 6\n");
    course
        .run("check a work")
        .fails_with("does not fit the expected output of case `lines`");
}

#[test]
fn other_words_round_the_values_cost_only_the_wording_share() {
    let course = assignment("prompts = 'free'\nchecker = 'values'");
    assert_eq!(
        graded(&course, adder("No. 1: ", "No. 2: ", "Sum: %d."))["score"],
        10.8
    );
    assert_eq!(graded(&course, adder("", "", "%d or 5"))["score"], 0.0);
}

#[test]
fn a_strict_assignment_says_when_only_prompts_or_wording_differ() {
    let course = assignment("wording_penalty = 5");
    course.write("class/ann/p.c", adder("A? ", "B? ", "The sum is %d"));
    course.write("class/bob/p.c", adder("x: ", "y: ", "The sum is %d"));
    course.write("class/cy/p.c", adder("First: ", "Second: ", "Total %d"));
    course.write("class/dee/p.c", adder("A? ", "B? ", "The sum is -%d"));
    let run = course
        .run("grade a class --out out --no-sanitize")
        .succeeds();
    run.says("2 students: ann, bob")
        .says("`prompts = \"free\"` in the problem would")
        .says("`checker = \"values\"`");
    course
        .run("check a class/ann --no-sanitize")
        .says("only the prompts differ")
        .says("A? «2»");
    assert_lacks!(course.read("out/students/dee/result.json"), "only-");
    course
        .run("verify a")
        .succeeds()
        .says("assignment.toml:6: `wording_penalty` has no effect");
}

#[test]
fn a_case_may_count_only_its_status_or_only_some_lines() {
    let keys =
        "language = 'c'\nchecker = 'contains'\n[problem.cases.usage]\noutput = 'any'\nstatus = 1";
    let course = Course::with_problem(
        keys,
        &[("cases/hello.args", "x"), ("cases/hello.out", "hello\n")],
    );
    let answer = |status| {
        course.answer(&format!(
            "puts(\"Well, hello there\"); return argc == 1 ? {status} : 0;"
        ))
    };
    assert_eq!(verdicts(&answer(1)), ["hello: passed", "usage: passed"]);
    let wrong = answer(2);
    assert_eq!(verdicts(&wrong), ["hello: passed", "usage: wrong-output"]);
    let printed = &check(&wrong, "usage")["evidence"][0]["text"];
    assert_contains!(printed.to_string(), "hello there");
}

/// Asks for a count and so many numbers, again after a negative one, and prints their sum.
fn summer(prompt: &str, on_negative: &str, on_each: &str) -> String {
    c(&format!(
        "int n, x, sum = 0; printf(\"Count: \"); scanf(\"%d\", &n);
        for (int i = 1; i <= n; i++) {{ printf({prompt}); scanf(\"%d\", &x);
            if (x < 0) {{ i--; {on_negative}; }} else {{ sum += x; {on_each}; }} }}
        printf(\"Sum: %d\\n\", sum);"
    ))
}

fn sums() -> Course {
    let long: String = (1..=5000).map(|it| format!("{it}\n")).collect();
    let files = [
        ("solution/p.c", &*summer("\"Number: \"", "", "")),
        ("cases/again.in", "2\n4\n-1\n5\n"),
        ("cases/long.in", &format!("5000\n{long}")),
    ];
    let course = Course::with_problem("files = ['p.c']\nprompts = 'free'\nmemory = false", &files);
    let run = course.run("record a").succeeds();
    run.says("taken for prompts: `Count:`, `Number:`\n")
        .says("`Sum: _`");
    course
}

#[test]
fn prompts_are_free_in_a_long_input_and_a_result_is_seen_there() {
    let (course, prompt) = (sums(), "\"Value %d of %d? \", i, n");
    assert_eq!(graded(&course, summer(prompt, "", ""))["score"], 12.0);
    let extra = graded(&course, summer(prompt, "", "if (x == 2500) puts(\"Half\")"));
    assert_eq!(verdicts(&extra), ["again: passed", "long: wrong-output"]);
}

#[test]
fn only_a_line_where_the_model_asks_again_is_undecided_also_in_a_kit() {
    let course = sums();
    for _ in ["with the model", "from the recording"] {
        let complains = graded(&course, summer("\"> \"", "puts(\"Not valid\")", ""));
        assert_eq!(complains["score"], 12.0);
        let wording = &check(&complains, "again")["wordings"][0];
        assert_eq!(
            (&wording["text"], &wording["undecided"]),
            (&"Not valid".into(), &true.into())
        );
        let adds = graded(
            &course,
            summer("\"> \"", "", "if (x == 4) puts(\"Not valid\")"),
        );
        assert_eq!(adds["score"], 0.0);
        let _ = std::fs::remove_dir_all(course.path("a/p/solution"));
    }
}

#[test]
fn prompts_are_free_in_a_call_that_reads() {
    let twice = |prompt: &str, factor: u8| {
        format!(
            "#include <stdio.h>\nvoid twice(void) {{ int n; printf(\"{prompt}\"); scanf(\"%d\", &n); printf(\"%d\\n\", {factor} * n); }}\n"
        )
    };
    let keys = "files = ['p.c']\nprompts = 'free'\nmemory = false\ncall = [{ call = 'twice()', input = \"4\\n\" }]";
    let course = Course::with_problem(keys, &[("solution/p.c", &twice("Number: ", 2))]);
    course.run("record a").succeeds();
    assert_eq!(graded(&course, twice("Give me one? ", 2))["score"], 12.0);
    assert_eq!(graded(&course, twice("8? ", 3))["score"], 0.0);
    let pause =
        "n); puts(\"Press any key\"); if (scanf(\"%*c%*c\") || feof(stdin)) __builtin_trap(); }";
    let pausing = twice("N? ", 2).replace("n); }", pause);
    assert_eq!(graded(&course, pausing)["score"], 12.0);
}

#[test]
fn a_prompt_may_repeat_the_arguments_of_its_call() {
    let ask = |prompt: &str| {
        format!(
            "#include <stdio.h>\nvoid ask(int a, int b) {{ int n; printf({prompt}); scanf(\"%d\", &n); printf(\"%d\\n\", a + b + n); }}\n"
        )
    };
    let keys = "files = ['p.c']\nprompts = 'free'\nmemory = false\n\
        call = [{ call = 'ask(1,10)', input = '4' }, { call = 'ask(20,30)', input = '25' }]";
    let course = Course::with_problem(keys, &[("solution/p.c", &ask("\"From %d to %d: \", a, b"))]);
    course.run("record a").succeeds();
    assert_eq!(graded(&course, ask("\"Up to %d? \", b"))["score"], 12.0);
}

#[test]
fn a_prompt_does_not_pass_for_the_text_that_must_be_contained() {
    let keys = "files = ['p.c']\nprompts = 'free'\nchecker = 'contains'\nmemory = false";
    let course = Course::with_problem(keys, &[("cases/a.in", "4\n"), ("cases/a.out", "even\n")]);
    let answer = |word: &str| {
        c(&format!(
            "int n; printf(\"Odd or even? \"); scanf(\"%d\", &n); puts(\"It is {word}\");"
        ))
    };
    assert_eq!(graded(&course, answer("even"))["score"], 12.0);
    assert_eq!(graded(&course, answer("odd"))["score"], 0.0);
}

#[test]
fn a_pattern_may_hold_the_models_prompts() {
    let keys = "files = ['p.c']\nprompts = 'free'\nchecker = 'regex'\nmemory = false";
    let files = [
        ("solution/p.c", &*adder("First: ", "Second? ", "Sum %d")),
        ("cases/a.in", "2\n3\n"),
        ("cases/a.out", "First: Second\\? (Sum|Total) 5\n"),
    ];
    let course = Course::with_problem(keys, &files);
    assert_eq!(graded(&course, adder("A: ", "", "Total %d"))["score"], 12.0);
    assert_eq!(graded(&course, adder("A: ", "", "Mean %d"))["score"], 0.0);
}

#[test]
#[ignore = "needs Python"]
fn a_first_row_of_blanks_is_a_result_and_a_full_stop_before_a_request_is_not() {
    let model = "seen = ''\nwhile set('cat') - set(seen):\n    print(''.join(c if c in seen else '-' for c in 'cat'))\n    \
        letter = input('Letter: ')\n    while letter.isdigit():\n        print('No digits'); letter = input('Letter: ')\n    seen += letter\nprint(len(seen))\n";
    let files = [
        ("solution/p.py", model),
        ("cases/a.in", "c\na\nt\n"),
        ("cases/b.in", "t\n1\na\nc\n"),
    ];
    let course = Course::with_problem("files = ['p.py']\nprompts = 'free'", &files);
    course.run("record a").succeeds();
    let score = |from, to| course.result_of(&[("p.py", &model.replace(from, to))])["score"].clone();
    assert_eq!(
        score(
            "print('No digits'); letter = input('",
            "letter = input('No digits. Next "
        ),
        12.0
    );
    assert_eq!(score("    print(''", "    if seen: print(''"), 0.0);
}
