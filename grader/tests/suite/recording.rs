//! `grader record` loses nothing that an instructor wrote.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::Course;

const MODEL: &str = "int half(int x) { return x / 2; }\n";

fn course(calls: &str) -> Course {
    let course = Course::new();
    let manifest =
        format!("format = 1\n[[problem]]\nname = 'p'\npoints = 1\nfiles = ['p.c']\n{calls}");
    course.write(
        "a/assignment.toml",
        format!("\u{feff}{}", manifest.replace('\n', "\r\n")),
    );
    course.write("a/p/solution/p.c", MODEL);
    course
}

#[test]
fn comments_and_line_ends_stay() {
    let course = course(
        "[[problem.call]]\ncall = 'half(9)'\n# Above.\nreturns  = \"5\"  # Beside.\nweight = 2\n\
         [[problem.call]]\ncall = 'half(2)'  # New.\n",
    );
    let before = course.read("a/assignment.toml");
    course.run("record a --yes").succeeds();
    let after = before.replace("\"5\"", "\"4\"") + "returns = \"1\"\r\n";
    assert_eq!(course.read("a/assignment.toml"), after);
}

#[test]
fn comments_inside_a_list_of_leaves_move_above_it() {
    let course = course(
        "[[problem.call]]\ncall = 'half(n)'\nsetup = 'int n = 4, m = 1;'\n# Above.\n\
         leaves = [ # First.\n  'n', # Second.\n  'm' # Third.\n] # Beside.\n",
    );
    course.run("record a --yes").succeeds();
    let after = course.read("a/assignment.toml").replace("\r\n", "\n");
    assert_contains!(
        after,
        "# Above.\n# First.\n# Second.\n# Third.\nleaves = {",
        "} # Beside.\n"
    );
}

/// Saves `edited` as the manifest while `record` waits, and then agrees. Returns the manifest.
fn after_an_edit(course: &Course, edited: &str) -> String {
    let command = format!("'{}' record a", env!("CARGO_BIN_EXE_grader"));
    // It asks only at a terminal.
    let mut record = Command::new("script")
        .args(["-qc", &command, "/dev/null"])
        .current_dir(course.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut screen = BufReader::new(record.stdout.take().unwrap());
    let mut seen = Vec::new();
    while !seen.ends_with(b"[y/N]") {
        assert!(
            screen.read_until(b']', &mut seen).unwrap() > 0,
            "it did not ask"
        );
    }
    course.write("a/assignment.toml", edited);
    let mut keyboard = record.stdin.take().unwrap();
    keyboard.write_all(b"y\n").unwrap();
    record.wait().unwrap();
    course.read("a/assignment.toml")
}

#[test]
fn an_edit_that_is_saved_while_it_asks_stays() {
    let course = course("[[problem.call]]\ncall = 'half(9)'\nreturns = \"5\"\n");
    let before = course.read("a/assignment.toml");
    // Nobody agreed to overwrite this one.
    let retyped = before.replace("\"5\"", "\"6\"");
    assert_eq!(after_an_edit(&course, &retyped), retyped);
    let longer = retyped + "[late]\r\npenalty_per_day = 10\r\n";
    assert_eq!(
        after_an_edit(&course, &longer),
        longer.replace("\"6\"", "\"4\"")
    );
}
