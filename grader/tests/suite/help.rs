//! Commands and flags are promised to users, so a change to any `--help` must be made on purpose.

use crate::support::Course;

#[test]
fn every_commands_help_is_as_it_was() {
    let course = Course::new();
    let top = course.run("--help").succeeds().stdout;
    insta::assert_snapshot!("grader", top);
    let listed = top
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(commands.contains(&"grade"), "{top}");
    for command in commands {
        insta::assert_snapshot!(
            command,
            course.run(&format!("{command} --help")).succeeds().stdout
        );
    }
}

#[test]
fn completions_and_the_manual_know_the_commands_and_their_flags() {
    let course = Course::new();
    for shell in ["bash", "zsh", "fish"] {
        course
            .run(&format!("--completions {shell}"))
            .succeeds()
            .says("similarity")
            .says("bin-dir");
    }
    course
        .run("--man")
        .succeeds()
        .says(".TH grader")
        .says("similarity")
        .says(r"bin\-dir");
}

#[test]
fn list_names_every_built_in_problem() {
    let run = Course::new().run("list").succeeds();
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn an_options_value_may_be_several_negative_numbers() {
    let run = Course::new().shell("", "grader new a --example '-5 -2' --from absent.c");
    assert_lacks!(run.fails_with("absent.c").all(), "unexpected argument");
}
