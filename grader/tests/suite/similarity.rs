//! `grader similarity`, on classes made from the corpus.

use std::process::Command;

use rand::SeedableRng;

use crate::disguise::{Dice, LEVELS, disguised};
use crate::support::browser::Browser;
use crate::support::{Course, Runnable, files_below, in_project};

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
    course.as_typed(&format!("{name} work class --out out"))
}

/// With no compiler to be found.
pub fn compare(course: &Course, flags: &[&str]) -> Vec<Row> {
    command(course, "similarity")
        .args(flags)
        .env("PATH", "")
        .run()
        .succeeds();
    rows(course)
}

pub fn rows(course: &Course) -> Vec<Row> {
    let sheet = course.read("out/similarity.csv");
    csv::Reader::from_reader(sheet.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// Independent answers to one problem.
pub fn lives() -> Vec<String> {
    let files = files_below(&in_project("grader/tests/corpus/cs113-hw4/life"));
    Vec::from_iter(
        files
            .into_iter()
            .map(|(_, bytes)| String::from_utf8(bytes).unwrap()),
    )
}

pub fn worth_a_look(rows: &[Row]) -> Vec<String> {
    let rows = rows.iter().filter(|row| row.finding == "worth-a-look");
    let mut pairs: Vec<_> = rows
        .map(|row| format!("{} {} {}", row.student_a, row.student_b, row.declared))
        .collect();
    pairs.sort();
    pairs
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
fn what_most_were_handed_makes_no_pairs_and_hides_no_copy() {
    let lives = lives();
    for (size, handed) in [(4, 4), (6, 4), (12, 11)] {
        let course = course("c");
        for number in 0..size {
            let frame = lives[24..27].concat().repeat(usize::from(number < handed));
            hand_in(
                &course,
                &format!("s{number}"),
                &(frame + &lives[number.max(1)]),
            );
        }
        assert_eq!(
            worth_a_look(&compare(&course, &[])),
            ["s0 s1 no"],
            "of {size}"
        );
        assert_contains!(
            course.read("out/similarity.html"),
            "code that you handed out"
        );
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
    assert_contains!(page, "2 programs are short");
    assert_lacks!(page, "DrawTurtle");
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
        Vec::from_iter(declared.iter().map(|it| &it.1)),
        ["both", "one", "no"]
    );
    let page = course.read("out/similarity.html");
    assert_contains!(
        page,
        "“I worked with Bo Example.”",
        "“This is my own work.”"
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
    assert_contains!(course.read("out/similarity.html"), "group of 3");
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
    assert_lacks!(course.read("out/similarity.csv"), ",=a");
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
    course
        .run("similarity work class --out out --also 2022")
        .fails_with("2022");
    course
        .run("similarity work class --out out --also class")
        .fails_with("another year");
}

#[test]
fn grade_runs_it_keeps_earlier_years_and_tells_no_student() {
    let (course, lives) = (course("c"), lives());
    hand_in(&course, "a", &lives[0]);
    course.write("old/z/answer.c", &lives[0]);
    compare(&course, &["--also", "old"]);
    hand_in(&course, "b", &lives[0]);
    course
        .run("grade work class --out out --unconfined")
        .succeeds()
        .says("3 pairs");
    assert_eq!(
        worth_a_look(&rows(&course)),
        ["a b no", "a old/z no", "b old/z no"]
    );
    assert_contains!(course.read("out/index.html"), "href=\"similarity.html\"");
    for file in ["report.html", "result.json"] {
        assert_lacks!(
            course
                .read(&format!("out/students/a/{file}"))
                .to_lowercase(),
            "similar"
        );
    }
    course.write("out/similarity.csv", "left alone");
    course
        .run("grade work class --out out --unconfined")
        .succeeds()
        .says("3 pairs");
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
        .run()
        .fails_with("no submission in class answers");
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

#[test]
#[ignore = "needs chromium and chromedriver"]
fn moved_code_is_put_beside_its_twin_and_a_pair_is_printed_alone() {
    let (course, lives) = (course("c"), lives());
    let main = "int main(void) {\n    int rows = atoi(getenv(\"ROWS\"));\n    return rows % 7 ? puts(\"odd\") : abs(rows / 2);\n}\n";
    hand_in(&course, "a", &(lives[..2].concat() + main));
    hand_in(&course, "b", &(main.to_owned() + &lives[..2].concat()));
    for student in ["yvonne", "zack"] {
        hand_in(&course, student, &format!("// By {student}\n{}", lives[5]));
    }
    course
        .run("grade work class --out out --unconfined")
        .succeeds();
    let browser = Browser::start();
    browser.open_file(&course.path("out/similarity.html"));
    browser.value("[...document.querySelectorAll('.pair')].find((it) => !it.textContent.includes('zack')).id = 'ab'");
    browser.click("#ab summary b");
    let [left, right] =
        [0, 1].map(|side| format!("document.querySelectorAll('#ab .pane')[{side}]"));
    let line = |pane: &str| {
        format!("[...{pane}.querySelectorAll('li')].find((it) => it.textContent.includes('ROWS'))")
    };
    let depth = |pane: &str| {
        format!(
            "({}.getBoundingClientRect().top - {pane}.getBoundingClientRect().top)",
            line(pane)
        )
    };
    for width in [1400, 360] {
        browser.resize(width);
        browser.value(&format!("{left}.scrollTop = 300"));
        browser.wait_for(&format!("{right}.scrollTop > 300"));
        browser.value(&format!("{left}.scrollTop += {} - 30", depth(&left)));
        browser.wait_for(&format!("Math.abs({} - 30) < 2", depth(&right)));
        browser.wait_for("document.documentElement.scrollWidth <= innerWidth");
    }
    browser.value("window.print = () => {}");
    browser.click("#ab .print");
    let printed = browser.printed(&course.path("pair.pdf")).concat();
    assert_contains!(printed, "ROWS");
    assert_lacks!(printed, "zack");
    browser.resize(1400);
    for (link, page) in [
        (".sides h3 a[href*='/a/']", "/a/report.html"),
        (".pair .note a", "/index.html"),
    ] {
        browser.value("document.querySelectorAll('.pair').forEach((it) => it.open = true)");
        browser.click(link);
        browser.wait_for(&format!(
            "location.pathname.endsWith('{page}') && !!document.querySelector('h1')"
        ));
        browser.back();
    }
}
