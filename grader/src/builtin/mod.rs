//! The two courses' assignments, checkers and library, registered by name. Nothing else names a
//! course.

mod board;
mod cs113_life;
mod cs1312_life;
mod koch;
mod madlib;
#[cfg(test)]
mod properties;

use include_dir::{Dir, include_dir};

use crate::compare::{CallChecker, Checker, GENERAL_CHECKERS, TestChecker};
use crate::model::{CheckerChoice, FileTree};
use crate::rules::Effect;

static ASSIGNMENTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assignments");
static DEMO: Dir = include_dir!("$CARGO_MANIFEST_DIR/demo");

pub const BUILT_IN: [&str; 2] = ["cs113-hw4", "cs1312-hw9"];

const CHECKERS: [&dyn Checker; 4] = [
    &koch::Koch,
    &madlib::Madlib,
    &cs113_life::Life,
    &cs1312_life::Life,
];

/// What the functions of CS 113's library do with memory, for the rule on allocation.
pub const LIBRARY_EFFECTS: [(Effect, &str); 2] = [
    (Effect::Allocates, "GetBlock"),
    (
        Effect::MakesText,
        "GetLine ReadLine CopyString Concat SubString CharToString IntegerToString RealToString \
         ConvertToLowerCase ConvertToUpperCase",
    ),
];

pub fn assignment(name: &str) -> Option<FileTree> {
    ASSIGNMENTS
        .get_dir(name)
        .filter(|_| BUILT_IN.contains(&name))
        .map(FileTree::embedded)
}

/// What `grader new` starts from.
pub fn template() -> FileTree {
    FileTree::embedded(ASSIGNMENTS.get_dir("template").expect("it is embedded"))
}

/// A sample class, laid out like the results folder that it starts.
pub struct Demo {
    pub assignment: &'static str,
    pub files: FileTree,
    /// A sample student with mistakes to see, and one whose file lacks a semicolon.
    pub mistaken: &'static str,
    pub unbuilt: (&'static str, &'static str),
}

pub fn demo() -> Demo {
    Demo {
        assignment: BUILT_IN[0],
        files: FileTree::embedded(&DEMO),
        mistaken: "sample-03",
        unbuilt: ("sample-07", "hw4-madlib.c"),
    }
}

/// Every checker that an assignment may name.
pub fn checkers() -> impl Iterator<Item = &'static dyn Checker> {
    GENERAL_CHECKERS.into_iter().chain(CHECKERS)
}

pub fn checker_of(choice: &CheckerChoice) -> &'static dyn Checker {
    // These two come with a kind of case, and no assignment names them.
    let implied: [&dyn Checker; 2] = [&CallChecker, &TestChecker];
    checkers()
        .chain(implied)
        .find(|checker| checker.name() == choice.name)
        .expect("the name was taken from a checker")
}
