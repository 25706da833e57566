//! `grader similarity`, on classes made from the corpus.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use predicates::str::contains;
use rand::SeedableRng;

use crate::course::Course;
use crate::disguise::{Dice, LEVELS, disguised};

#[derive(Debug, serde::Deserialize)]
struct Row {
    student_a: String,
    student_b: String,
    score: f64,
    declared: String,
    finding: String,
}

/// A course whose assignment, in `work`, has one problem.
fn course(language: &str) -> Course {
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

fn hand_in(course: &Course, student: &str, text: &str) {
    course.write(&format!("class/{student}/answer.c"), text);
}

fn command(course: &Course, name: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
    command
        .current_dir(course.path(""))
        .args([name, "work", "class", "--out", "out"]);
    command
}

/// With no compiler to be found.
fn compare(course: &Course, flags: &[&str]) -> Vec<Row> {
    command(course, "similarity")
        .args(flags)
        .env("PATH", "")
        .assert()
        .success();
    rows(course)
}

fn rows(course: &Course) -> Vec<Row> {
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
        matches!(&rows[..], [row] if row.finding == "too-short" && row.score < 0.4),
        "{rows:?}"
    );
    let page = course.read("out/similarity.html");
    assert!(page.contains("too short to tell") && !page.contains("DrawTurtle"));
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
