//! Cases that are made from the model: `verify`'s changes, `suggest`, `new --from` and the check
//! of the class.

use crate::support::{Course, c};

const GRADE: &str = r#"int mark; scanf("%d", &mark); puts(mark >= 60 ? "pass" : "fail");"#;
const COUNT_DIGITS: &str = r#"int n, count = 0; scanf("%d", &n); do { n /= 12; count++; } while (n != 0); printf("%d\n", count);"#;

/// The problem `p`, with this body for its model and a recorded case for each input.
fn recorded(model: &str, inputs: &[&str]) -> Course {
    let course = Course::with_problem("files = ['p.c']", &[("solution/p.c", &c(model))]);
    for (number, input) in inputs.iter().enumerate() {
        course.write(
            &format!("a/p/cases/given-{number}.in"),
            format!("{input}\n"),
        );
    }
    course.run("record a").succeeds();
    course
}

fn inputs(course: &Course, folder: &str) -> Vec<String> {
    let files = course.files(folder).into_iter();
    let files = files.filter(|(name, _)| name.extension().is_some_and(|it| it == "in"));
    let text = |(_, bytes)| String::from_utf8(bytes).unwrap().trim().to_owned();
    files.map(text).collect()
}

/// Runs `suggest` in a terminal, with this answer to every question.
fn answering(course: &Course, answer: &str) -> String {
    let command = format!("yes {answer} | head -n 40 | script -qec 'grader suggest a' /dev/null");
    course.shell("", &command).succeeds().stdout
}

#[test]
fn verify_shows_the_changes_that_are_missed_and_suggest_closes_the_gaps() {
    let course = recorded(GRADE, &["95", "20"]);
    let run = course.run("verify a").succeeds();
    assert_contains!(
        run.stdout,
        "MISS",
        "p.c:4",
        "`mark > 60`. To catch it, add `60`"
    );
    assert_lacks!(run.stdout, "is sound");
    course.run("verify a --strict").exits(1);

    course
        .run("suggest a --yes")
        .succeeds()
        .says("at-60: `60` gives `pass`");
    course.run("verify a --strict").succeeds().says("is sound");
    let marks = Vec::from_iter(
        inputs(&course, "a")
            .iter()
            .map(|it| it.parse::<i32>().unwrap()),
    );
    assert!(marks.contains(&59) && marks.len() <= 12, "{marks:?}");
    assert!(marks.iter().all(|it| (1..=95).contains(it)), "{marks:?}");
}

#[test]
fn verify_names_a_line_that_no_case_runs() {
    let model =
        "int n; scanf(\"%d\", &n);\nif (n < 0) {\nputs(\"negative\");\n}\nprintf(\"%d\\n\", n);";
    let course = recorded(model, &["5", "12"]);
    let run = course.run("verify a").succeeds().says("no case runs p.c:6");
    assert_lacks!(run.stdout, "is sound");
    // The model provides for it.
    course.run("suggest a --yes").succeeds();
    assert!(inputs(&course, "a").iter().any(|it| it.starts_with('-')));
}

#[test]
fn an_input_that_the_task_may_not_allow_is_asked_about_and_a_refusal_is_kept() {
    let model = r#"double x; scanf("%lf", &x); printf("%.1f\n", 2 * x);"#;
    let course = recorded(model, &["5", "12"]);
    let run = course.run("suggest a --yes").succeeds();
    assert_contains!(
        run.stdout,
        "no case has a negative number there",
        "no case has a fraction there"
    );
    let taken = inputs(&course, "a");
    assert!(
        taken
            .iter()
            .all(|it| it.parse::<u32>().is_ok_and(|it| it > 0)),
        "{taken:?}"
    );

    assert_contains!(answering(&course, "n"), "negative", "refused.toml");
    assert_eq!(inputs(&course, "a"), taken);
    assert_lacks!(
        course.run("suggest a --yes").succeeds().stdout,
        "negative",
        "fraction"
    );
}

#[test]
fn an_input_on_which_the_model_fails_is_never_offered() {
    let model = r#"int n, a[3] = {1, 2, 3}; scanf("%d", &n); printf("%d\n", 6 / n + a[n % 4]);"#;
    let course = recorded(model, &["1", "6"]);
    answering(&course, "y");
    let all = Vec::from_iter(
        inputs(&course, "a")
            .iter()
            .map(|it| it.parse::<i32>().unwrap()),
    );
    assert!(all.len() > 2, "{all:?}");
    assert!(
        all.iter().all(|it| *it != 0 && (0..3).contains(&(it % 4))),
        "{all:?}"
    );
}

#[test]
fn a_tie_between_counts_is_asked_about() {
    let model = "int n, x, best = 0, counts[100] = {0}; scanf(\"%d\", &n);\n\
        while (n--) { scanf(\"%d\", &x); if (++counts[x] > counts[best]) best = x; }\nprintf(\"%d\\n\", best);";
    let course = recorded(model, &["4\n1 2 2 3", "3\n5 5 4"]);
    course
        .run("suggest a --yes")
        .succeeds()
        .says("how the model breaks a tie");
    for input in inputs(&course, "a") {
        let items = Vec::from_iter(input.split_whitespace().skip(1));
        let counts = Vec::from_iter(
            items
                .iter()
                .map(|a| items.iter().filter(|b| a == *b).count()),
        );
        let most = counts.iter().max().unwrap();
        assert_eq!(
            counts.iter().filter(|it| *it == most).count(),
            *most,
            "{input}"
        );
    }
}

#[test]
fn an_input_validator_is_obeyed() {
    let course = recorded(GRADE, &["95", "20"]);
    let validator = c(r#"int n; scanf("%d", &n); return n >= 0 && n % 5 == 0 ? 42 : 43;"#);
    course.write("a/p/input_validators/valid.c", validator);
    course.run("suggest a --yes").succeeds();
    let all = inputs(&course, "a");
    assert!(
        all.contains(&"60".to_owned()) && all.contains(&"0".to_owned()),
        "{all:?}"
    );
    assert!(
        all.iter()
            .all(|it| it.parse::<u32>().is_ok_and(|it| it % 5 == 0)),
        "{all:?}"
    );
}

#[test]
fn with_a_generator_only_its_inputs_are_taken_unasked() {
    let course = recorded(GRADE, &["95", "20"]);
    course.write("a/p/generator/generator.c", c(r#"puts("71");"#));
    let run = course.run("suggest a --yes").succeeds();
    run.says("the generator did not make it");
    let taken = inputs(&course, "a");
    assert!(
        taken.iter().all(|it| ["95", "20", "71"].contains(&&**it)),
        "{taken:?}"
    );
}

#[test]
fn cases_that_could_not_be_tested_are_not_called_sound() {
    let run = recorded(r#"puts("hello");"#, &[""])
        .run("verify a")
        .succeeds();
    run.says("nothing shows that the cases of `p` are enough");
}

/// A class in which so many are right, and so many count no digit in 0.
fn class_of(right: usize, wrong: usize) -> Course {
    let course = recorded(COUNT_DIGITS, &["1234", "-56", "7"]);
    let slip = COUNT_DIGITS.replace(
        "do { n /= 12; count++; } while (n != 0);",
        "while (n) { n /= 12; count++; }",
    );
    let bodies = [vec![COUNT_DIGITS; right], vec![&*slip; wrong]].concat();
    let renamed =
        |(number, body): (usize, &&str)| c(&body.replace("count", &format!("count{number}")));
    course.write_class("p.c", bodies.iter().enumerate().map(renamed));
    course.diagnose_class();
    course
}

#[test]
fn grade_flags_a_passing_program_that_is_wrong_and_changes_no_score_until_the_case_is_added() {
    let course = class_of(3, 1);
    let page = course.read("out/index.html");
    assert_contains!(
        page,
        "1 program with full marks is wrong on",
        "grader suggest a --problem p --class out"
    );
    let grades = course.grades();
    assert!(grades[3].ends_with("= 12, probably wrong"), "{grades:?}");
    assert!(
        grades[..3].iter().all(|it| it.ends_with("= 12")),
        "{grades:?}"
    );
    assert_lacks!(
        course.everything_in("out/students"),
        "probably wrong",
        "is wrong on"
    );

    course
        .run("suggest a --class out --yes")
        .succeeds()
        .says("fails 1 of the programs that pass now");
    course.diagnose_class();
    let grades = course.grades();
    assert!(
        !grades[3].contains("= 12") && !grades[3].contains("probably"),
        "{grades:?}"
    );
    assert!(
        grades[..3].iter().all(|it| it.ends_with("= 12")),
        "{grades:?}"
    );
}

#[test]
fn an_input_that_is_in_doubt_and_fails_a_passing_program_is_not_taken_unasked() {
    let course = recorded(
        r#"int n; scanf("%d", &n); printf("%d\n", 2 * n);"#,
        &["5", "12"],
    );
    let doubles = [
        "2 * n",
        "n * 2",
        "n + n",
        "n + 1 * n",
        "2 * (n < 0 ? -n : n)",
    ];
    let read = r#"int n; scanf("%d", &n);"#;
    course.write_class(
        "p.c",
        doubles.map(|it| c(&format!(r#"{read} printf("%d\n", {it});"#))),
    );
    course.diagnose_class();
    assert_contains!(course.grades()[4], "probably wrong if the input is allowed");
    course
        .run("suggest a --class out --yes")
        .succeeds()
        .says("no case has a negative number there");
    let taken = inputs(&course, "a");
    // They all agree on this one.
    assert!(taken.contains(&"0".to_owned()), "{taken:?}");
    assert!(taken.iter().all(|it| !it.starts_with('-')), "{taken:?}");
}

#[test]
fn nobody_is_flagged_for_rounding_a_half_the_other_way() {
    let body = |it| format!(r#"double p; scanf("%lf", &p); printf("%.0f\n", {it});"#);
    let course = recorded(&body("p * 0.5"), &["2", "40"]);
    let halves = ["p * 0.5", "0.5 * p", "p / 2", "p / 2.0", "p / 2 + 1e-9"];
    course.write_class("p.c", halves.map(|it| c(&body(it))));
    course.diagnose_class();
    assert_lacks!(course.read("out/grades.csv"), "probably wrong");
}

#[test]
fn a_class_that_agrees_against_the_model_casts_doubt_on_the_model() {
    let course = class_of(1, 4);
    assert_contains!(course.read("out/index.html"), "The model may be wrong");
    assert_lacks!(course.read("out/grades.csv"), "probably wrong");
}

/// Makes the assignment `a` from a model, which must come out sound, with a kit that earns nothing.
fn made_from(file: &str, model: &str, example: &str) -> Course {
    let course = Course::new();
    course.write(file, model);
    let command = format!("grader new a --from {file} --example '{example}'");
    course
        .shell("", &command)
        .succeeds()
        .says("ok    The cases catch")
        .says("a is sound");
    assert_contains!(course.read("a/assignment.toml"), "hidden = true");
    course.run("starter a kit").succeeds();
    assert_eq!(course.checked("kit kit")[0]["score"], 0.0);
    course
}

/// The program fails a case of the assignment `a`.
fn is_caught(course: &Course, file: &str, program: &str) {
    course.write(&format!("wrong/{file}"), program);
    let score = course.checked("a wrong")[0]["score"].as_f64().unwrap();
    assert!(score > 0.0 && score < 10.0, "{file}: {score}");
}

#[test]
fn one_example_gives_a_whole_assignment_and_the_same_one_every_time() {
    let model = c(
        r#"int y; scanf("%d", &y); puts(y % 4 == 0 && (y % 100 != 0 || y % 400 == 0) ? "leap" : "common");"#,
    );
    let course = made_from("leap.c", &model, "2024");
    is_caught(&course, "leap.c", &model.replace(" || y % 400 == 0", ""));
    let is_near = |it: &String| (1583..2500).contains(&it.parse::<i32>().unwrap());
    let taken = inputs(&course, "a");
    assert!(taken.iter().all(is_near), "{taken:?}");
    course.run("new b --from leap.c --example 2024").succeeds();
    assert_eq!(course.files("a/leap"), course.files("b/leap"));
}

#[test]
fn without_an_example_new_tries_what_the_model_reads_and_asks() {
    let course = Course::new();
    course.write(
        "sum.c",
        c(r#"int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b);"#),
    );
    course
        .run("new a --from sum.c")
        .fails_with("--example '7 3'");
    assert!(!course.path("a").exists());
}

#[test]
fn calls_are_made_from_a_call() {
    let model = "int above(const int *a, int n, int limit) {\n    int count = 0;\n    \
        for (int i = 0; i < n; i++) count += a[i] > limit;\n    return count;\n}\n";
    let course = made_from("above.c", model, "int a[] = {4, 9, 1}; above(a, 3, 2)");
    is_caught(&course, "above.c", &model.replace("i < n", "i < n - 1"));
}

#[test]
#[ignore = "needs Python, Java and C++"]
fn programs_and_calls_in_the_other_languages_get_cases_too() {
    let java = "import java.util.*;\npublic class P {\n    public static void main(String[] words) {\n        \
        System.out.println(new Scanner(System.in).nextInt() >= 60);\n    }\n}\n";
    let rust = "fn main() {\n    let line = std::io::stdin().lines().next().unwrap().unwrap();\n    \
        println!(\"{}\", line.parse::<i32>().unwrap() >= 60);\n}\n";
    for (file, model, example) in [
        ("p.py", "print(int(input()) >= 60)\n", "95"),
        ("p.py", "import sys\nprint(int(sys.argv[1]) >= 60)\n", "95"),
        (
            "p.py",
            "def f(marks):\n    return len([it for it in marks if it >= 60])\n",
            "f([95, 20])",
        ),
        (
            "p.py",
            "class Mark:\n    def __init__(self, n):\n        self.passes = n >= 60\n",
            r"mark = Mark(95)\nmark.passes",
        ),
        ("P.java", java, "95"),
        (
            "P.java",
            "class P {\n    static int f(int n) {\n        return n >= 60 ? n : 1;\n    }\n}\n",
            "f(95)",
        ),
        (
            "p.cpp",
            "#include <iostream>\nint main() {\n    int n;\n    std::cin >> n;\n    std::cout << (n >= 60);\n}\n",
            "95",
        ),
        (
            "p.cpp",
            "int f(int n) {\n    return n >= 60 ? n : 1;\n}\n",
            "f(95)",
        ),
        ("p.rs", rust, "95"),
        (
            "p.rs",
            "pub fn f(n: i32) -> i32 {\n    if n >= 60 { n } else { 1 }\n}\n",
            "f(95)",
        ),
    ] {
        is_caught(
            &made_from(file, model, example),
            file,
            &model.replace(">=", ">"),
        );
    }
}
