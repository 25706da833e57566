//! The marking page, used in a browser.

use std::fs;

use crate::mark_versions::{DRAFT, REWRITE, essays, graded_drafts, with_every_kind_of_file};
use crate::marking::{Marker, class_with_fixes, graded_class, grades_become};
use crate::support::browser::{Browser, DOWN, ENTER, ESCAPE, SHIFT, TAB};
use crate::support::eventually;

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_class_is_marked_by_keyboard_and_all_of_it_outlives_the_server() {
    mark_by_keyboard(&Browser::start());
}

fn mark_by_keyboard(browser: &Browser) {
    let course = class_with_fixes();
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
    browser.press("g");
    browser.shows("#rubric", "give to 2");
    browser.press("a1");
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

/// Ann hands in again while a comment on her draft is being typed.
fn resubmit_during_marking(browser: &Browser) {
    let course = graded_drafts();
    let marker = Marker::start(&course, "out --as me --port 0");
    browser.open(&marker.address);
    browser.shows("#code", "A weak point");
    browser.press(&format!("{DOWN}{DOWN}{DOWN}cWeak{TAB}-2{ENTER}"));
    browser.shows("#score", "8 / 10");
    browser.press(&format!("{DOWN}{DOWN}cWhy{TAB}-1"));
    course.write("in/ann/essay.txt", REWRITE);
    course.grade("");
    browser.shows("#code", "A new opening");
    browser.press(ENTER);
    browser.shows("#changed", "Why line 4");
    browser.shows("#changed", "Weak was on line 3, which is gone");
    browser.shows("#code [data-line='4'] ~ aside", "Why");
    browser.shows("#before", "-A weak point.");
    browser.wait_for(
        "document.querySelector('#filter').textContent.includes('Changed since marking (1)')",
    );
    browser.click("#before summary");
    browser.click("#before .folds summary");
    browser.shows("#before .source", "A weak point.");

    browser.press("1y");
    browser.shows("#comments", "Weak");
    grades_become(
        &course,
        &["ann 4 = 4, source changed", "bob _ = 0, unmarked"],
    );
    browser.press("y");
    grades_become(&course, &["ann 4 = 4", "bob _ = 0, unmarked"]);
    browser.wait_for(
        "document.querySelector('#filter').textContent.includes('Changed since marking (0)')",
    );
    browser.press("u");
    browser.shows("#changed", "Why line 4");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_resubmission_during_marking_flags_each_mark_until_it_is_confirmed() {
    resubmit_during_marking(&Browser::start());
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn after_a_resubmission_each_deduction_counts_once() {
    let (course, browser) = (graded_drafts(), Browser::start());
    let rows = "student,problem,points,comment,file,line\nann,essay,-1,Vague,essay.txt,2\n\
        ann,essay,-1,Vague,essay.txt,3\nann,essay,-2,Late\nbob,essay,0\n";
    course.write("out/marks/me.csv", rows);
    course.write("in/ann/essay.txt", format!("By Ann\n{DRAFT}"));
    course.grade("");
    let marker = Marker::start(&course, "out --as me --port 0");
    browser.open(&marker.address);
    browser.shows("#changed", "Vague line 3");
    browser.press("y");
    browser.shows("#comments", "Vague line 3");
    browser.press("y");
    browser.shows("#comments", "Vague line 4");
    // Tab stops at the earlier comment, which is offered.
    browser.press(&format!("cLate{TAB}-2{ENTER}"));
    grades_become(&course, &["ann 6 = 6", "bob 10 = 10"]);
}

#[test]
#[ignore = "needs firefox and geckodriver"]
fn the_main_flow_works_in_firefox() {
    let browser = Browser::firefox();
    mark_by_keyboard(&browser);
    resubmit_during_marking(&browser);
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn no_key_destroys_work() {
    let (course, browser) = (essays("files = ['essay.txt']"), Browser::start());
    let paragraph = "word ".repeat(6000);
    course.write(
        "in/ann/essay.txt",
        format!("By LOVELACE\nTwo\n{paragraph}Last word.\n"),
    );
    course.write("roster.csv", "student,name\nann,Ann Lovelace\n");
    course.grade("--roster roster.csv");
    let marker = Marker::start(&course, "out --as me --port 0");
    browser.open(&marker.address);
    browser.shows("#code", "Last word.");
    browser.press(&format!("{DOWN}cTypo{TAB}-1{ENTER}"));
    browser.shows("#results", "Typo");
    browser.shows("#progress", "0 of 1 marked");
    browser.press(&format!("cGood{TAB}9{ENTER}0cAlso{TAB}2{ENTER}"));
    browser.press(&format!("{DOWN}1{DOWN}{DOWN}11"));
    browser.shows("#notice", "take it back with Remove");
    grades_become(&course, &["ann 5 = 5"]);
    browser.shows("#saved", "All saved");
    let rows = course.read("out/marks/me.csv");
    assert_contains!(
        rows,
        "9,Good",
        ",Also",
        "short,essay.txt,1",
        "short,essay.txt,2"
    );

    browser.click("#rubric [data-action=item]");
    browser.click("#item-delete");
    grades_become(&course, &["ann 8 = 8"]);
    browser.shows("#saved", "All saved");
    assert_lacks!(course.read("out/rubric.csv"), "short");
    browser.press("uh");
    grades_become(&course, &["ann 5 = 5"]);
    browser.shows("#code", "By ▒▒▒");
    browser.press(" ");
    browser.wait_for("document.querySelector('#work').scrollTop > 300");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn two_tabs_each_keep_their_waiting_changes() {
    let (course, browser) = (graded_drafts(), Browser::start());
    let marker = Marker::start(&course, "out --as me --port 0");
    let port = marker.port().to_owned();
    let tabs = [(); 2].map(|()| {
        let tab = browser.new_tab();
        browser.open(&marker.address);
        browser.shows("#code", "First point");
        tab
    });
    drop(marker);
    for (tab, keys) in tabs.iter().zip(["1", "j0"]) {
        browser.switch_to(tab);
        browser.press(keys);
        browser.shows("#trouble", "not saved yet");
    }
    let marker = Marker::start(&course, &format!("out --as me --port {port}"));
    browser.new_tab();
    browser.open(&marker.address);
    grades_become(&course, &["ann 7 = 7", "bob 10 = 10"]);
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn pictures_are_drawn_a_pdf_keeps_its_place_and_no_file_runs_a_script() {
    let (course, browser) = (with_every_kind_of_file(""), Browser::start());
    let marker = Marker::start(&course, "out --as me --port 0");
    browser.open(&marker.address);
    browser.shows("#code", "Typed in Word");
    for (name, width) in [("dot.gif", 1), ("plot.svg", 9)] {
        let picture = format!("document.querySelector('img[src$=\"{name}\"]')");
        browser.wait_for(&format!(
            "({picture}.scrollIntoView(), {picture}.naturalWidth == {width})"
        ));
    }
    browser.value("document.querySelector('iframe').id = 'first'");
    browser.press(&format!("cFine{TAB}7{ENTER}"));
    browser.shows("#score", "7 / 10");
    assert_eq!(
        browser.value("document.querySelector('iframe').id"),
        "first"
    );
    assert_contains!(browser.value("document.title").to_string(), "marking");
}
