//! `grader similarity`, on classes made from the corpus.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use predicates::str::contains;
use rand::SeedableRng;

use crate::browser::Browser;
use crate::course::Course;
use crate::disguise::{Dice, LEVELS, disguised};

#[derive(Debug, serde::Deserialize)]
pub struct Row {
    pub student_a: String,
    pub student_b: String,
    pub score: f64,
    declared: String,
    pub finding: String,
    pub why: String,
}

/// A course whose assignment, in `work`, has one problem.
pub fn course(language: &str) -> Course {
    let course = Course::new();
    let problem = format!(
        "[[problem]]\nname = \"p\"\npoints = 1\nlanguage = \"{language}\"\nmemory = false\n"
    );
    course.write(
        "work/assignment.toml",
        format!("format = 1\ntitle = \"Sample\"\n{problem}"),
    );
    course.write("work/p/cases/one.out", "1\n");
    course
}

pub fn hand_in(course: &Course, student: &str, text: &str) {
    course.write(&format!("class/{student}/answer.c"), text);
}

pub fn command(course: &Course, name: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
    command
        .current_dir(course.path(""))
        .args([name, "work", "class", "--out", "out"]);
    command
}

/// With no compiler to be found.
pub fn compare(course: &Course, flags: &[&str]) -> Vec<Row> {
    command(course, "similarity")
        .args(flags)
        .env("PATH", "")
        .assert()
        .success();
    rows(course)
}

pub fn rows(course: &Course) -> Vec<Row> {
    let sheet = course.read("out/similarity.csv");
    csv::Reader::from_reader(sheet.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn corpus(problem: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/corpus")
        .join(problem);
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    paths.sort();
    paths
        .iter()
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

fn lives() -> Vec<String> {
    corpus("cs113-hw4/life")
}

fn worth_a_look(rows: &[Row]) -> Vec<String> {
    let rows = rows.iter().filter(|row| row.finding == "worth-a-look");
    let mut pairs: Vec<_> = rows
        .map(|row| format!("{} {} {}", row.student_a, row.student_b, row.declared))
        .collect();
    pairs.sort();
    pairs
}

#[test]
fn every_disguised_copy_is_found_and_no_independent_pair() {
    let (course, dice) = (course("c"), &mut Dice::seed_from_u64(7));
    let mut planted = Vec::new();
    for (number, source) in lives().iter().enumerate().take(25) {
        hand_in(&course, &format!("s{number:02}"), source);
        if number < 2 * LEVELS {
            hand_in(
                &course,
                &format!("t{number:02}"),
                &disguised(source, 1 + number % LEVELS, dice),
            );
            planted.push(format!("s{number:02} t{number:02} no"));
        }
    }
    let rows = compare(&course, &[]);
    assert_eq!(worth_a_look(&rows[..planted.len()]), planted);
    assert_eq!(worth_a_look(&rows), planted);
    assert!(
        rows.len() > 300 && rows.is_sorted_by(|a, b| a.score >= b.score),
        "the other pairs are ranked too"
    );
}

#[test]
fn the_starter_does_not_count() {
    let (course, lives) = (course("c"), lives());
    let starter = lives[2..6].concat();
    hand_in(&course, "a", &format!("{starter}{}", lives[0]));
    hand_in(&course, "b", &format!("{starter}{}", lives[1]));
    assert_eq!(worth_a_look(&compare(&course, &[])), ["a b no"]);
    course.write("work/p/starter/answer.c", &starter);
    assert!(
        compare(&course, &[])
            .iter()
            .all(|row| row.score < 0.2 && row.finding == "ordinary")
    );
}

#[test]
fn what_half_the_class_has_does_not_count() {
    let lives = lives();
    for common in &lives[24..28] {
        let course = course("c");
        for (number, source) in lives.iter().enumerate().take(24) {
            hand_in(
                &course,
                &format!("s{number}"),
                &format!("{}{source}", if number % 2 == 0 { common } else { "" }),
            );
        }
        assert_eq!(worth_a_look(&compare(&course, &[])), [""; 0]);
    }
}

#[test]
fn short_programs_are_marked_and_not_accused() {
    let course = course("c");
    let drawer = "void Line(double l, int d) { if (d == 0) { DrawTurtle(l); return; } Line(l / 3, d - 1); TurnLeft(60);
        Line(l / 3, d - 1); TurnRight(120); Line(l / 3, d - 1); TurnLeft(60); Line(l / 3, d - 1); }
        void Flake(double l, int d) { Line(l, d); TurnRight(120); Line(l, d); TurnRight(120); Line(l, d); }";
    hand_in(&course, "a", drawer);
    hand_in(&course, "b", drawer);
    let rows = compare(&course, &[]);
    assert!(
        matches!(&rows[..], [row] if row.finding == "too-short" && row.score == 1.0),
        "{rows:?}"
    );
    let page = course.read("out/similarity.html");
    assert!(page.contains("2 programs are short") && !page.contains("DrawTurtle"));
}

#[test]
fn declarations_are_read_and_shown() {
    let (course, lives) = (course("c"), lives());
    let students = [
        ("Ada Sample", "I worked with Bo Example.", 0),
        ("Bo Example", "Ada helped me.", 0),
        ("cy", "I got help from Di.", 1),
        ("di", "This is my own work.", 1),
        ("Ed Model", "Ed Model. Pledged.", 2),
        ("Flo Demo", "Ed Model. Pledged.", 2),
    ];
    for (student, statement, source) in students {
        hand_in(
            &course,
            student,
            &format!("// {statement}\n\n{}", lives[source]),
        );
    }
    let mut declared: Vec<_> = compare(&course, &[])
        .into_iter()
        .take(3)
        .map(|it| (it.student_a.to_lowercase(), it.declared))
        .collect();
    declared.sort();
    assert_eq!(
        declared
            .iter()
            .map(|(_, declared)| declared)
            .collect::<Vec<_>>(),
        ["both", "one", "no"]
    );
    let page = course.read("out/similarity.html");
    assert!(
        page.contains("“I worked with Bo Example.”") && page.contains("“This is my own work.”"),
        "{page}"
    );
}

#[test]
fn three_alike_are_a_group_but_partners_are_not_compared() {
    let course = course("c");
    ["a", "b", "c"]
        .iter()
        .for_each(|student| hand_in(&course, student, &lives()[0]));
    assert_eq!(
        worth_a_look(&compare(&course, &[])),
        ["a b no", "a c no", "b c no"]
    );
    assert!(course.read("out/similarity.html").contains("group of 3"));
    course.write("out/groups.csv", "group,student\n1,a\n1,b\n");
    assert_eq!(worth_a_look(&compare(&course, &[])), ["a c no"]);
}

#[test]
fn every_passage_links_to_its_twin_and_source_stays_text() {
    let course = course("c");
    let source = format!(
        "// I worked with <img src=x>\n{}\n// </script>\u{202E}\n",
        lives()[0]
    );
    hand_in(&course, "=a", &source);
    hand_in(
        &course,
        "b",
        &disguised(&source, LEVELS, &mut Dice::seed_from_u64(1)),
    );
    compare(&course, &[]);
    let page = course.read("out/similarity.html");
    let links: Vec<&str> = page
        .split("href=\"#")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap())
        .collect();
    assert!(
        links.len() >= 4
            && links
                .iter()
                .all(|link| page.contains(&format!("id=\"{link}\""))),
        "{links:?}"
    );
    assert!(
        !page.contains("<img")
            && !page.contains('\u{202E}')
            && page.matches("</script>").count() == 1
    );
    assert!(!course.read("out/similarity.csv").contains(",=a"));
}

#[test]
fn earlier_years_are_compared_with_this_one_but_not_with_each_other() {
    let (course, lives) = (course("c"), lives());
    hand_in(&course, "a", &lives[0]);
    for (path, source) in [("2023/hw/a", 0), ("2023/hw/b", 1), ("2024/hw/c", 1)] {
        course.write(&format!("{path}/answer.c"), &lives[source]);
    }
    assert_eq!(
        worth_a_look(&compare(
            &course,
            &["--also", "2023/hw", "--also", "2024/hw"]
        )),
        ["a 2023/hw/a no"]
    );
    command(&course, "similarity")
        .args(["--also", "2022"])
        .assert()
        .code(2)
        .stderr(contains("2022"));
    command(&course, "similarity")
        .args(["--also", "class"])
        .assert()
        .code(2)
        .stderr(contains("another year"));
}

#[test]
fn renamed_copies_are_found_in_every_language() {
    let languages = [
        (
            "c++",
            "cpp",
            "int main() {",
            "auto $ = std::max(@, 1);",
            "}",
        ),
        ("rust", "rs", "fn main() {", "let $ = i32::max(@, 1);", "}"),
        ("python", "py", "", "$ = max(@, 1)", ""),
        (
            "java",
            "java",
            "class Main { public static void main(String[] a) {",
            "int $ = Math.max(@, 1);",
            "} }",
        ),
    ];
    for (language, extension, start, statement, end) in languages {
        let course = course(language);
        for (student, name, operators) in [
            ("a", "x", "+-*"),
            ("b", "renamed", "+-*"),
            ("c", "x", "/%&"),
        ] {
            let operator = |number: usize| operators.chars().nth(number % 3).unwrap();
            let lines = (0..27).map(|n| {
                let value = format!(
                    "{name}{n} {} 2 {} {name}0 {} 3",
                    operator(n),
                    operator(n / 3),
                    operator(n / 9)
                );
                statement
                    .replace('$', &format!("{name}{}", n + 1))
                    .replace('@', &value)
                    + "\n"
            });
            course.write(
                &format!("class/{student}/Main.{extension}"),
                format!("{start}\n{}{end}\n", lines.collect::<String>()),
            );
        }
        assert_eq!(
            worth_a_look(&compare(&course, &[])),
            ["a b no"],
            "in {language}"
        );
    }
}

#[test]
fn grade_runs_it_keeps_earlier_years_and_tells_no_student() {
    let (course, lives) = (course("c"), lives());
    hand_in(&course, "a", &lives[0]);
    course.write("old/z/answer.c", &lives[0]);
    compare(&course, &["--also", "old"]);
    hand_in(&course, "b", &lives[0]);
    command(&course, "grade")
        .args(["--unconfined", "--no-diagnose"])
        .assert()
        .success()
        .stdout(contains("3 pairs"));
    assert_eq!(
        worth_a_look(&rows(&course)),
        ["a b no", "a old/z no", "b old/z no"]
    );
    assert!(
        course
            .read("out/index.html")
            .contains("href=\"similarity.html\"")
    );
    for file in ["report.html", "result.json"] {
        assert!(
            !course
                .read(&format!("out/students/a/{file}"))
                .to_lowercase()
                .contains("similar")
        );
    }
    course.write("out/similarity.csv", "left alone");
    command(&course, "grade")
        .args(["--unconfined", "--no-diagnose"])
        .assert()
        .success()
        .stdout(contains("3 pairs"));
    assert_eq!(
        course.read("out/similarity.csv"),
        "left alone",
        "an unchanged class is not compared again"
    );
}

#[test]
fn a_class_with_no_answer_is_an_error_and_not_a_clean_sheet() {
    let course = course("java");
    hand_in(&course, "a", "int main() {}");
    command(&course, "similarity")
        .assert()
        .code(2)
        .stderr(contains("no submission in class answers"));
}

#[test]
fn a_frame_from_the_handout_does_not_make_a_short_answer_long() {
    let course = course("c");
    let framed = include_str!("../corpus/cs113-hw4/koch/correct--coordinates-in-scattered-order.c");
    hand_in(&course, "a", framed);
    hand_in(&course, "b", framed);
    assert_eq!(compare(&course, &[])[0].finding, "worth-a-look");
    course.write(
        "work/p/solution/answer.c",
        "int main(void) { return puts(\"1\") < 0; }",
    );
    assert_eq!(compare(&course, &[])[0].finding, "too-short");
}

#[test]
fn a_solution_that_much_of_the_class_has_is_one_group_unless_it_is_the_starter() {
    let (course, lives, dice) = (course("c"), lives(), &mut Dice::seed_from_u64(3));
    for (number, source) in lives.iter().enumerate().take(12) {
        hand_in(&course, &format!("own{number}"), source);
        hand_in(
            &course,
            &format!("same{number}"),
            &disguised(&lives[20], 2, dice),
        );
    }
    let rows = compare(&course, &[]);
    for row in &rows {
        let is_inside = row.student_a.starts_with("same") && row.student_b.starts_with("same");
        assert_eq!(
            row.finding,
            if is_inside {
                "shared-solution"
            } else {
                "ordinary"
            },
            "{row:?}"
        );
    }
    let page = course.read("out/similarity.html");
    assert!(
        page.contains("<b>12</b><span>programs are nearly the same")
            && page.matches("class=\"pane\"").count() == 1
    );
    course.write("work/p/starter/answer.c", &lives[20]);
    assert!(
        compare(&course, &[])
            .iter()
            .all(|row| row.finding == "ordinary")
    );
}

/// Sixteen statements, no two of one shape, in two chains that do not depend on each other.
fn two_chains(operators: [&str; 4]) -> [Vec<String>; 2] {
    [("a", "b", "f(%)"), ("x", "y", "t[%]")].map(|(first, second, wrapped)| {
        let statement = |n: usize| {
            let value = format!(
                "{second} {} {first} {} 2",
                operators[n % 4],
                operators[n / 4]
            );
            format!(
                "{first} = {}; {second} = {first} {} 3;\n",
                wrapped.replace('%', &value),
                operators[n % 4]
            )
        };
        (0..8).map(statement).collect()
    })
}

#[test]
fn dead_code_changes_no_score_and_inserted_or_reordered_statements_leave_a_copy_listed() {
    let [one, other] = two_chains(["+", "*", "/", "%"]);
    let program =
        |body: String| format!("int g(int a, int b, int x, int y) {{\n{body}return b + y; }}");
    let plain = one.concat() + &other.concat();
    let compared = |copy: String| {
        let course = course("c");
        hand_in(&course, "a", &program(plain.clone()));
        hand_in(&course, "b", &program(copy));
        let row = compare(&course, &[]).remove(0);
        assert_eq!(row.finding, "worth-a-look", "{row:?}");
        (row.score, course.read("out/similarity.html"))
    };
    let (alone, _) = compared(format!("int u, v;\n{plain}u = v;"));
    let (padded, _) = compared(plain.replace(';', "; u = v + 1; int v = u * a;"));
    assert_eq!(alone, padded);
    let (_, page) = compared(plain.replace('\n', "\nfflush(stdout);\n"));
    assert!(
        page.contains("1 matching passage."),
        "the pieces are merged"
    );
    assert_eq!(
        page.matches("<li>fflush(stdout);</li>").count(),
        16,
        "and what is between them is not coloured"
    );
    compared(
        one.iter()
            .zip(&other)
            .map(|(a, x)| format!("{x}{a}"))
            .collect(),
    );
}

#[test]
fn renamed_copies_are_found_with_no_grammar() {
    let languages = [
        ("ruby", "rb", "#"),
        ("go", "go", "//"),
        ("haskell", "hs", "--"),
        ("racket", "rkt", ";"),
        ("shell", "sh", "#"),
        ("sample", "smp", "%%"),
    ];
    for (language, extension, comment) in languages {
        let course = course(language);
        let added = "\n[language.sample]\nextensions = [\"smp\"]\nrun = \"cat {main}\"\ncomment = \"%%\"\nkeywords = [\"if\"]\n";
        course.write(
            "work/assignment.toml",
            course.read("work/assignment.toml") + added,
        );
        let text = |operators| two_chains(operators).concat().concat().replace(';', "\n");
        let original = text(["+", "*", "/", "^"]);
        let renamed = original.replace('a', "total").replace('x', "next");
        let commented = renamed.replace('\n', &format!(" {comment} it's mine\n"));
        for (student, text) in [
            ("ann", original),
            ("bob", format!("{comment} I worked with ann.\n{commented}")),
            ("cy", text(["<", "&", "|", "-"])),
        ] {
            course.write(&format!("class/{student}/main.{extension}"), text);
        }
        assert_eq!(
            worth_a_look(&compare(&course, &[])),
            ["ann bob one"],
            "in {language}"
        );
    }
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_panes_scroll_together_and_a_pair_links_to_its_students_and_the_class() {
    let (course, lives) = (course("c"), lives());
    hand_in(&course, "a", &lives[..3].concat());
    hand_in(&course, "b", &("\n".repeat(5) + &lives[..3].concat()));
    command(&course, "grade")
        .args(["--unconfined", "--no-diagnose"])
        .assert()
        .success();
    let browser = Browser::start();
    browser.open_file(&course.path("out/similarity.html"));
    browser.click(".pair summary b");
    let [left, right] = [0, 1].map(|side| format!("document.querySelectorAll('.pane')[{side}]"));
    browser.value(&format!("{left}.scrollTop = 300"));
    browser.wait_for(&format!("{right}.scrollTop === 300"));
    browser.value(&format!("{right}.scrollTop = 0"));
    browser.wait_for(&format!("{left}.scrollTop === 0"));
    browser.click(".pane a");
    let top = |pane: &str| format!("{pane}.querySelector('a').getBoundingClientRect().top");
    browser.value(&format!("{left}.scrollTop += 200"));
    browser.wait_for(&format!(
        "{right}.scrollTop > 250 && Math.abs({} - {}) < 2",
        top(&left),
        top(&right)
    ));
    for (link, page) in [
        (".sides h3 a", "/a/report.html"),
        (".pair .note a", "/index.html"),
    ] {
        browser.value("document.querySelector('.pair').open = true");
        browser.click(link);
        browser.wait_for(&format!(
            "location.pathname.endsWith('{page}') && !!document.querySelector('h1')"
        ));
        browser.back();
    }
}
