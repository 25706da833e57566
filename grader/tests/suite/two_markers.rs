//! Two markers at once, in one folder or in two copies of it, lose nothing.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::disguise::Dice;
use crate::mark_versions::{REWRITE, graded_drafts};
use crate::marking::{Marker, grades_become};
use crate::support::browser::{Browser, DOWN, ENTER, TAB};
use crate::support::{Course, project_text};

fn markers(course: &Course, folders: [&str; 2]) -> [Marker; 2] {
    [("tom", folders[0]), ("eve", folders[1])]
        .map(|(name, folder)| Marker::start(course, &format!("{folder} --as {name} --port 0")))
}

/// What one marker was told is saved.
#[derive(Default)]
struct Acknowledged {
    items: BTreeMap<String, Value>,
    comments: BTreeSet<String>,
    /// Tom changes only the points of the item `short`, and Eve only its text.
    field: Option<Value>,
    /// How often they added 1 to the points of the item that both count in.
    counted: u32,
}

fn act_at_random(marker: &Marker, name: &str, seed: u64) -> Acknowledged {
    let (mut random, mut saved) = (Dice::seed_from_u64(seed), Acknowledged::default());
    let is_saved = |decision: Value| {
        let (status, text) = marker.ask(json!({ "problem": "essay", "decision": decision }));
        assert!(
            status == 200 || text.contains("someone else has just changed"),
            "{text}"
        );
        status == 200
    };
    let changed = |index: usize, field: &str, value: &dyn Fn(&Value) -> Value| {
        let was = marker.problem("essay")["rubric"][index].take();
        let mut decision = was.clone();
        (decision["kind"], decision[field], decision["was"]) =
            (json!("set-item"), value(&was[field]), was);
        decision
    };
    for step in 0..60 {
        let id = format!("{name}{step}");
        match random.random_range(0..6) {
            0 => {
                let item = json!({ "item": id, "points": 1.0, "text": id });
                assert!(is_saved(
                    json!({ "kind": "set-item", "item": id, "points": 1, "text": id })
                ));
                saved.items.insert(id, item);
            }
            1 => {
                if let Some((item, was)) = saved.items.pop_first() {
                    assert!(is_saved(
                        json!({ "kind": "remove-item", "item": item, "was": was })
                    ));
                }
            }
            2 => {
                let (field, value) = if name == "tom" {
                    ("points", json!(f64::from(step)))
                } else {
                    ("text", json!(id))
                };
                assert!(is_saved(changed(0, field, &|_| value.clone())));
                saved.field = Some(value);
            }
            3 => {
                let mut decision = changed(1, "points", &|it| json!(it.as_f64().unwrap() + 1.0));
                // Otherwise the two would make the very same change, which counts once.
                decision["text"] = json!(id);
                saved.counted += u32::from(is_saved(decision));
            }
            action => {
                let old = saved.comments.first().filter(|_| action == 4).cloned();
                let remove = Vec::from_iter(old.iter().map(|it| json!(["ann", { "comment": it }])));
                assert!(is_saved(
                    json!({ "kind": "rows", "remove": remove, "add": [["ann", { "comment": id }]] })
                ));
                saved.comments.retain(|it| Some(it) != old.as_ref());
                saved.comments.insert(id);
            }
        }
    }
    saved
}

#[test]
fn random_actions_by_two_markers_lose_no_change_that_was_acknowledged() {
    let course = graded_drafts();
    let [tom, eve] = markers(&course, ["out"; 2]);
    tom.decide(
        "essay",
        json!({ "kind": "set-item", "item": "count", "points": 0, "text": "count" }),
    );
    let [by_tom, by_eve] = std::thread::scope(|scope| {
        let both = [(&tom, "tom", 1), (&eve, "eve", 2)];
        both.map(|(marker, name, seed)| scope.spawn(move || act_at_random(marker, name, seed)))
            .map(|it| it.join().unwrap())
    });
    drop((tom, eve));
    let problem = Marker::start(&course, "out --as head --port 0").problem("essay");
    let [short, count, added @ ..] = &problem["rubric"].as_array().unwrap()[..] else {
        panic!("{problem}")
    };
    assert_eq!(
        (Some(&short["points"]), Some(&short["text"])),
        (by_tom.field.as_ref(), by_eve.field.as_ref())
    );
    assert_eq!(count["points"], f64::from(by_tom.counted + by_eve.counted));
    let texts = |all: &[Value], key: &str| {
        BTreeSet::from_iter(all.iter().map(|it| it[key].as_str().unwrap().to_owned()))
    };
    assert_eq!(
        texts(added, "item"),
        by_tom
            .items
            .into_keys()
            .chain(by_eve.items.into_keys())
            .collect()
    );
    let rows = problem["answers"][0]["rows"].as_array().unwrap();
    assert_eq!(texts(rows, "comment"), &by_tom.comments | &by_eve.comments);
}

#[test]
fn a_change_to_what_has_moved_is_refused_and_says_so() {
    let course = graded_drafts();
    let [tom, eve] = markers(&course, ["out"; 2]);
    let was = json!({ "item": "short", "points": -3, "text": "Too short" });
    let price = |points: i32| json!({ "kind": "set-item", "item": "short", "points": points, "text": "Too short", "was": was });
    let reword = |new: &str| json!({ "kind": "rows", "remove": [["ann", { "comment": "A" }]], "add": [["ann", { "comment": new }]] });
    let share =
        |name: &str| json!({ "kind": "share", "markers": { "ann": name }, "was": { "ann": "" } });
    tom.decide(
        "essay",
        json!({ "kind": "rows", "remove": [], "add": [["ann", { "comment": "A" }]] }),
    );
    for (first, marker, second, said) in [
        (price(-4), &eve, price(-5), "It is now -4 for"),
        (
            reword("B"),
            &tom,
            reword("C"),
            "has just been changed, in another tab",
        ),
        (
            share("tom"),
            &eve,
            share("eve"),
            "has just shared out 1 answer",
        ),
    ] {
        tom.decide("essay", first);
        let before = eve.problem("essay");
        assert_contains!(
            marker
                .ask(json!({ "problem": "essay", "decision": second }))
                .1,
            said
        );
        assert_eq!(eve.problem("essay"), before);
    }
    course.write(
        "hw/assignment.toml",
        course.read("hw/assignment.toml").replace("-3", "-2"),
    );
    let run = course
        .run("grade hw in --out out")
        .fails_with("assignment.toml:");
    run.warns("is now -2 for")
        .warns("rubric.csv:2 has changed it too, to -4");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn two_servers_on_one_folder_keep_both_markers_changes_and_undo_only_ones_own() {
    let course = graded_drafts();
    let ([tom, eve], [toms, eves]) = (
        markers(&course, ["out"; 2]),
        [Browser::start(), Browser::start()],
    );
    for (browser, marker) in [(&toms, &tom), (&eves, &eve)] {
        browser.open(&marker.address);
        browser.shows("#code", "First point");
        browser.click("#rubric [data-action=item]");
    }
    toms.press(&format!("-4{ENTER}"));
    toms.shows("#saved", "All saved");
    eves.value("document.querySelector('#item-text').select()");
    eves.press(&format!("Say more{ENTER}"));
    eves.shows("#saved", "All saved");
    assert_contains!(course.read("out/rubric.csv"), "short,-4,Say more");
    toms.press("u");
    toms.shows("#saved", "All saved");
    assert_contains!(course.read("out/rubric.csv"), "short,-3,Say more");

    toms.press(&format!("iThe essay has no title{TAB}-1"));
    eves.press(&format!("iThe essay has no argument{TAB}-4{ENTER}"));
    toms.press(ENTER);
    toms.shows("#rubric", "no argument");
    toms.shows("#rubric", "no title");
    let first_added = toms.text("#rubric li:nth-child(2)");
    toms.press(if first_added.contains("title") {
        "2"
    } else {
        "3"
    });
    grades_become(&course, &["ann 9 = 9", "bob _ = 0, unmarked"]);
}

#[test]
#[ignore = "needs chromium, chromedriver and git"]
fn a_git_merge_keeps_both_copies_work_and_flags_what_was_marked_in_the_older_one() {
    let (course, browser) = (graded_drafts(), Browser::start());
    let docs = project_text("docs/marking.md");
    for name in ["gitignore", "gitattributes"] {
        let block = docs.split(&format!("```{name}\n")).nth(1).unwrap();
        course.write(&format!("out/.{name}"), block.split("```").next().unwrap());
    }
    let git = |folder: &str, commands: &str| {
        let own = "git() { command git -c user.name=A -c user.email=a@example.edu \"$@\"; }";
        course
            .shell(
                folder,
                &format!("{own}; git add -A; git commit -qm marks; {commands}"),
            )
            .succeeds();
    };
    course.shell("out", "git init -q").succeeds();
    git("out", "git clone -q . ../copy");
    course.write("in/ann/essay.txt", REWRITE);
    course.grade("");
    for (marker, keys) in markers(&course, ["out", "copy"]).iter().zip([
        format!("jiThe essay has no title{TAB}-1{ENTER}2"),
        format!("iThe essay has no argument{TAB}-4{ENTER}{DOWN}{DOWN}2"),
    ]) {
        browser.open(&marker.address);
        browser.shows("#code", "First point");
        browser.press(&keys);
        browser.shows("#saved", "All saved");
    }
    git("copy", "");
    git("out", "git pull -q --no-rebase --no-edit ../copy");

    let eve = Marker::start(&course, "out --as eve --port 0");
    grades_become(&course, &["ann 6 = 6, source changed", "bob 9 = 9"]);
    browser.open(&eve.address);
    browser.shows("#changed", "The essay has no argument line 4");
    browser.shows("#before", "+A new opening.");
}
