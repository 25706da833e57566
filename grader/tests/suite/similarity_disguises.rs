//! `grader similarity`, on copies that were renamed, reordered or padded.

use rand::SeedableRng;

use crate::disguise::{Dice, LEVELS, disguised};
use crate::similarity::{compare, course, hand_in, lives, worth_a_look};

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
    let (padded, _) = compared(plain.replace(';', "; int u = v + 1; int v = u * a;"));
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
