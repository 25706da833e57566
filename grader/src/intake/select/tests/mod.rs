mod further_files;
mod main_file;

use std::fs;
use std::path::Path;

use super::{Selection, select};
use crate::intake::samples::{self, program};

const THREE: &str = "[[problem]]\nname = 'koch'\npoints = 1\nfiles = ['hw4-koch.c']\n\
    support = ['library']\n[[problem]]\nname = 'madlib'\npoints = 1\n\
    files = ['hw4-madlib.c']\n[[problem]]\nname = 'life'\npoints = 1\n\
    files = ['hw4-life.c']\n";
const BY_CONTENT: &str = r"[[problem]]
name = 'life'
points = 1
files = ['game-of-life.c']
recognise = { lacks = '\bs?rand\s*\(' }
[[problem]]
name = 'random'
points = 1
files = ['game-of-life-random.c']
recognise = { has = '\bs?rand\s*\(' }
";
const STARTER: &str = "int main(void) { /* write this */ }\n";
const LIFE: &str = "/* no rand() here */\nint main(void) { return life(); }\n";
const RANDOM: &str = "int main(void) { srand(1); }\n";
const GIVEN: [(&str, &str); 3] = [
    ("life/starter/game-of-life-starter.c", STARTER),
    ("library/turtle.c", "void InitTurtle(void) {}\n"),
    ("library/turtle.h", "void InitTurtle(void);\n"),
];

fn one(keys: &str) -> String {
    format!("[[problem]]\nname = 'sum'\npoints = 1\n{keys}\n")
}

fn selected(problems: &str, files: &[(&str, &str)]) -> Vec<Selection> {
    let assignment = samples::assignment_with(problems, &GIVEN);
    let folder = samples::folder(files);
    select(
        &assignment,
        &crate::intake::read_one(folder.path(), &assignment).unwrap(),
    )
}

fn mains(selections: &[Selection]) -> Vec<&str> {
    selections
        .iter()
        .map(|it| {
            it.program
                .as_ref()
                .map_or("", |program| program.files[0].text.as_str())
        })
        .collect()
}

fn names(selection: &Selection) -> Vec<&str> {
    selection
        .program
        .as_ref()
        .expect(&selection.missing)
        .files
        .iter()
        .map(|file| file.name.as_str())
        .collect()
}

#[track_caller]
fn assert_says(lines: &[String], words: &[&str]) {
    assert!(
        lines
            .iter()
            .any(|line| words.iter().all(|word| line.contains(word))),
        "{words:?} not in {lines:?}"
    );
}
