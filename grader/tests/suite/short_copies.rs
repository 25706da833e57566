//! `grader similarity`, on programs that are too short to be listed for their code alone.

use crate::similarity::{Row, command, compare, course, hand_in, rows};
use crate::support::{Course, Runnable};

const OBVIOUS: &str = "#include <stdio.h>
int main(void) {
    int a, b;
    scanf(\"%d %d\", &a, &b);
    printf(\"%d\\n\", a + b);
}
";

/// Another way to add two numbers, with the usual names and layout.
const COUNTING: &str = "#include <stdio.h>
int main(void) {
    int a, b;
    scanf(\"%d %d\", &a, &b);
    for (; b > 0; b--) {
        a++;
    }
    printf(\"%d\\n\", a);
}
";

/// Twenty students have the obvious program, and two have these.
fn class_with(pair: [&str; 2]) -> Course {
    let course = course("c");
    (0..20).for_each(|number| hand_in(&course, &format!("s{number}"), OBVIOUS));
    hand_in(&course, "x", pair[0]);
    hand_in(&course, "y", pair[1]);
    course
}

fn listed(rows: Vec<Row>) -> Vec<String> {
    let rows = rows
        .into_iter()
        .filter(|row| !["too-short", "ordinary"].contains(&row.finding.as_str()));
    rows.map(|row| {
        format!(
            "{} {} {}: {}",
            row.student_a, row.student_b, row.finding, row.why
        )
    })
    .collect()
}

fn renamed(text: &str, names: [&str; 2]) -> String {
    let replace = |text: &str, old: &str, new: &str| {
        regex::Regex::new(&format!(r"\b{old}\b"))
            .unwrap()
            .replace_all(text, new)
            .into_owned()
    };
    replace(&replace(text, "a", names[0]), "b", names[1])
}

/// The same code as [`COUNTING`], as someone else lays it out.
fn counting_without_braces() -> String {
    COUNTING.replace("--) {\n        a++;\n    }", "--) a++;")
}

#[test]
fn the_obvious_program_is_never_listed_however_it_is_dressed() {
    let dressed = format!(
        "// adds them up, like a good calculator\n{}",
        renamed(OBVIOUS, ["foo", "bar"])
    );
    for pair in [OBVIOUS, &dressed] {
        assert_eq!(listed(compare(&class_with([pair, pair]), &[])), [""; 0]);
    }
}

#[test]
fn a_rare_plan_alone_is_not_listed() {
    let rows = compare(&class_with([COUNTING, &counting_without_braces()]), &[]);
    let row = rows.iter().find(|row| row.student_a == "x").unwrap();
    assert_eq!(
        (row.student_b.as_str(), row.finding.as_str()),
        ("y", "too-short")
    );
    assert_eq!(listed(rows), [""; 0]);
}

#[test]
fn neither_spacing_alone_nor_a_librarys_names_list_a_pair() {
    let spaced = |it: &str| it.replace(", ", " ,").replace('(', " ( ");
    let with_library = |it: &str| it.replace("    scanf", "    setbuf(stdout, NULL);\n    scanf");
    for change in [&spaced as &dyn Fn(&str) -> String, &with_library] {
        let [x, y] = [COUNTING, &counting_without_braces()].map(change);
        assert_eq!(listed(compare(&class_with([&x, &y]), &[])), [""; 0]);
    }
}

#[test]
fn each_kind_of_rare_detail_lists_a_pair_and_is_named() {
    let both =
        |change: &dyn Fn(&str) -> String| [change(COUNTING), change(&counting_without_braces())];
    let comment = "// move one from b to a until there is nothing left to move\n";
    let cases = [
        (
            [COUNTING, COUNTING].map(str::to_owned),
            "They are the same, character for character.",
        ),
        (
            [COUNTING.to_owned(), renamed(COUNTING, ["p", "q"])],
            "the whole layout, space for space",
        ),
        (
            both(&|it| renamed(it, ["heap", "pebbles"])),
            "Only these two of the 22 programs have the names `pebbles`, `heap`",
        ),
        (
            both(&|it| it.replace("%d %d", " %i%i").replace("%d\\n", "<b>%i")),
            "the strings `\"<b>%i\"`, `\" %i%i\"`",
        ),
        (
            both(&|it| comment.to_owned() + it),
            "the comment `move one from b to a until",
        ),
    ];
    for ([x, y], reason) in cases {
        let course = class_with([&x, &y]);
        let listed = listed(compare(&course, &[]));
        assert!(
            matches!(&listed[..], [only] if only.starts_with("x y short-but-alike") && only.contains(reason)),
            "{reason}: {listed:?}"
        );
        assert_lacks!(course.read("out/similarity.html"), "<b>%i");
    }
}

#[test]
fn the_same_unusual_mistake_counts_once_it_is_found() {
    let [x, y] = [COUNTING, &counting_without_braces()]
        .map(|it| renamed(&it.replace("b > 0", "b >= 0"), ["heap", "b"]));
    let course = class_with([&x, &y]);
    course.write("work/p/cases/one.in", "1 0\n");
    course.write("work/p/cases/two.in", "3 4\n");
    course.write("work/p/cases/two.out", "7\n");

    let grade = |flags: &[&str]| {
        command(&course, "grade").args(flags).run().succeeds();
        listed(rows(&course))
    };
    assert_eq!(grade(&["--no-diagnose"]), [""; 0]);
    let listed = grade(&[]);
    assert!(
        matches!(&listed[..], [only] if only.contains("the same mistake in `for (; b >= 0; b--)")),
        "{listed:?}"
    );
    assert_contains!(course.read("out/index.html"), "1 pair of programs");
}
