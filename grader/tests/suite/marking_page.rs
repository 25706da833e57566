//! The marking page, used in a browser.

use std::fs;

use crate::marking::{Marker, class_with_fixes, graded_class, grades_become};
use crate::support::browser::{Browser, DOWN, ENTER, ESCAPE, SHIFT, TAB};
use crate::support::eventually;

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_class_is_marked_by_keyboard_and_all_of_it_outlives_the_server() {
    let (course, browser) = (class_with_fixes(), Browser::start());
    let marker = Marker::start(&course, "out --as me --port 0");
    browser.open(&marker.address);
    browser.shows("#code", "<img src=x");
    assert_eq!(browser.value("document.images.length"), 0);
    browser.press("?");
    browser.shows("dialog[open]", "next answer that is not marked");

    browser.press(&format!("{ESCAPE}1{DOWN}{DOWN}{SHIFT}{DOWN}"));
    browser.press(&format!("c<b>Cite</b> this{TAB}-0.5{ENTER}"));
    browser.shows("#score", "6.5 / 10");
    browser.shows("#code aside", "<b>Cite</b> this");
    browser.press("n");
    browser.shows("#code", "By bob");
    browser.press(&format!("1ccit{TAB}{ENTER}{ENTER}"));
    browser.shows("#score", "6.5 / 10");
    browser.press("un0");
    browser.shows("#progress", "3 of 3 marked");
    grades_become(
        &course,
        &["ann 12 8 6.5 = 26.5", "bob 12 0 7 = 19", "cy 12 0 10 = 22"],
    );

    browser.click("#rubric [data-action=item]");
    browser.press(&format!("-5{ENTER}"));
    browser.press(&format!("iNo title{TAB}-2{ENTER}"));
    browser.press("3");
    browser.shows("#score", "8 / 10");
    browser.click("#rubric [data-action=filter]");
    assert_eq!(
        browser.value("document.querySelectorAll('#answers li').length"),
        2
    );

    browser.press("p");
    browser.shows("#code", "a + b");
    browser.press("pj");
    browser.shows("#code", "int main");
    browser.click("#answers [data-value=bob]");
    browser.shows(
        "#fix",
        "It would earn 6 in place of 0, after the repair penalty of 25%",
    );
    browser.shows("#scopes", "Same code (2)");
    browser.press("ga1");
    browser.shows("#score", "5 / 8");
    browser.shows("#saved", "All saved");

    drop(marker);
    let marker = Marker::start(&course, "out --as me --port 0");
    grades_become(
        &course,
        &["ann 12 8 4.5 = 24.5", "bob 12 5 5 = 22", "cy 12 5 8 = 25"],
    );
    browser.open(&marker.address);
    browser.shows("#progress", "3 of 3 marked");
    browser.shows("#comments", "lines 2 to 3");
    assert_contains!(course.report("ann"), "&lt;b&gt;Cite");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_change_that_cannot_be_saved_is_said_and_is_saved_later() {
    let (course, browser) = (graded_class(), Browser::start());
    let marker = Marker::start(&course, "out --as me --port 0");
    let port = marker.port().to_owned();
    browser.open(&marker.address);
    browser.shows("#code", "By ann");

    // Every file is first written in this folder.
    let staging = course.path("out/grader-state/tmp");
    eventually("the folder is blocked", || {
        fs::remove_dir_all(&staging).is_ok() && fs::write(&staging, "").is_ok()
    });
    browser.press("1");
    browser.shows(
        "#trouble",
        "1 change is not saved yet, but kept in this browser. cannot write",
    );
    fs::remove_file(&staging).unwrap();
    browser.shows("#score", "7 / 10");

    drop(marker);
    browser.press("2");
    browser.shows("#trouble", "grader mark has stopped");
    let marker = Marker::start(&course, &format!("out --as me --port {port}"));
    browser.open(&marker.address);
    grades_become(
        &course,
        &[
            "ann 12 8 8 = 28",
            "bob 12 0 _ = 12, unmarked",
            "cy 12 0 _ = 12, unmarked",
        ],
    );
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn markers_share_a_class_and_see_each_others_marks_without_names() {
    let (course, browser) = (graded_class(), Browser::start());
    let marker = Marker::start(&course, "out --as me --port 0");
    browser.open(&marker.address);
    browser.shows("#code", "By ann");
    browser.press("s");
    browser.value("document.querySelector('#share-names').select()");
    browser.press(&format!("me, other{ENTER}"));
    browser.press("1n");
    browser.shows("#code", "By cy");
    browser.shows("#progress", "me 1 of 2 · other 0 of 1");

    course.write(
        "out/marks/other.csv",
        "student,problem,points,item\nann,essay,,vivid\n",
    );
    browser.shows("#answers", "twice");
    browser.click("#answers [data-value=ann]");
    browser.shows("#clash", "me and other marked this answer");
    browser.press("h");
    browser.shows("#code", "By ▒▒▒");
    let page = browser.text("main");
    assert_contains!(page, "Answer 3");
    assert_lacks!(page, "ann", "bob");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn one_key_decides_each_wording_and_undo_takes_it_back() {
    let (course, browser) = (crate::wordings::class(), Browser::start());
    let marker = Marker::start(&course, "out --as me --port 0");
    browser.open(&marker.address);
    browser.shows("#undecided", "1 undecided");
    browser.press("w");
    browser.shows("#wording-rows [aria-current=true]", "You need _ gallons");
    browser.shows("#wording-rows", "<b>You will need</b>");
    browser.press("31");
    grades_become(
        &course,
        &["ann 12 = 12", "bob 0 = 0", "cy 0 = 0", "di 12 = 12"],
    );
    browser.press("uu");
    browser.shows("#undecided-here", "1 undecided");
    browser.press("2w");
    grades_become(
        &course,
        &[
            "ann 12 = 12",
            "bob 10.8 = 10.8",
            "cy 10.8 = 10.8",
            "di 10.8 = 10.8",
        ],
    );
    assert_eq!(course.read("out/wordings.csv").lines().count(), 2);
}
