//! Staff's decisions on wordings: in a results folder, in an assignment, and on the marking page.

use serde_json::json;

use crate::marking::{Marker, grades_become};
use crate::support::{Course, c, message};

const HEADER: &str = "problem,wording,decision\n";
const KEYS: &str = "files = ['p.c']\nmemory = false\nprompts = 'free'\nchecker = 'values'\ncases.secret.hidden = true";

fn tank(result: &str) -> String {
    c(&format!(
        "int a; printf(\"Tanks? \"); scanf(\"%d\", &a); printf(\"{result}\\n\", a * 40); if (a > 99) \
         puts(\"Overflow warning\");"
    ))
}

/// Graded. ann is right, bob and cy have another unit, and di has other words.
pub fn class() -> Course {
    let model = tank("You need %d litres");
    let files = [
        ("solution/p.c", &*model),
        ("cases/two.in", "2\n"),
        ("cases/five.in", "5\n"),
        ("cases/secret.in", "700\n"),
    ];
    let course = Course::with_problem(KEYS, &files);
    course.run("record a").succeeds();
    course.write("in/ann/p.c", &model);
    course.write("in/bob/p.c", tank("You need %d gallons"));
    course.write("in/cy/p.c", tank("You need %d gallons"));
    course.write("in/di/p.c", tank("<b>You will need</b> %d litres"));
    grade(&course, "").says("undecided: 2 students: bob, cy");
    course
}

fn grade(course: &Course, flags: &str) -> crate::support::Run {
    course
        .run(&format!("grade a in --out out {flags}"))
        .succeeds()
}

fn decide(course: &Course, folder: &str, rows: &str) {
    course.write(
        &format!("{folder}/wordings.csv"),
        format!("{HEADER}{rows}\n"),
    );
}

#[test]
fn the_folders_row_wins_and_every_grade_and_report_follows() {
    let course = class();
    assert_eq!(course.grades()[1], "bob 10.8 = 10.8, undecided");
    assert_contains!(course.report("bob"), "This waits for staff to decide");
    assert_lacks!(course.report("bob"), "values are right");
    assert_lacks!(
        course.read("out/students/bob/result.json"),
        "28000",
        "rescoring"
    );

    decide(&course, "a", "p,You need _ gallons,right");
    grade(&course, "").says("bob p: 10.8 → 12 (a wording was decided)");
    assert_eq!(course.checked("a in/bob")[0]["score"], 12.0);

    decide(
        &course,
        "out",
        "P, You need  _ gallons ,Wrong\np,Nobody,right",
    );
    grade(&course, "").warns("out/wordings.csv:3 (`Nobody`)");
    assert_eq!(course.grades()[1..3], ["bob 0 = 0", "cy 0 = 0"]);
    assert_eq!(
        message(&course.result("bob")["problems"][0], "two"),
        "The program prints `You need 80 gallons` in place of `You need _ litres`. Staff have \
         decided that this is wrong."
    );
    assert_lacks!(course.report("bob"), "28000");

    for (rows, error) in [
        ("p,A,fine", ":2: `fine` is no decision"),
        ("q,A,right", ":2: unknown problem `q`"),
        ("p,,right", ":2: the wording is missing"),
        (
            "p,A,right\np,A,wrong",
            ":3: `A` is `wrong` here, and `right` at out/wordings.csv:2",
        ),
    ] {
        decide(&course, "out", rows);
        course
            .run("grade a in --out out")
            .fails_with(&format!("out/wordings.csv{error}"));
    }
}

#[test]
fn a_kept_score_follows_a_later_decision_and_an_override_waits_for_none() {
    let course = class();
    course.write("out/overrides.csv", "student,problem,score\ncy,p,7\n");
    course.problem(&format!("{KEYS}\nwording_penalty = 50"), &[]);
    grade(&course, "--keep-higher");
    assert_eq!(
        course.grades()[1..3],
        ["bob 10.8 = 10.8, undecided", "cy 7 = 7"]
    );
    for (decision, score) in [("right", 12.0), ("wrong", 0.0), ("wording", 10.8)] {
        decide(&course, "out", &format!("p,You need _ gallons,{decision}"));
        grade(&course, "");
        assert_eq!(course.grades()[1], format!("bob {score} = {score}"));
    }
}

#[test]
fn results_that_list_no_wordings_must_be_graded_again() {
    let course = class();
    let stored = "out/grader-state/results/bob.json";
    course.write(
        stored,
        course.read(stored).replace("\"lists_wordings\":true,", ""),
    );
    decide(&course, "out", "p,You need _ gallons,wrong");
    let export = course.run("export out --feedback f.zip");
    export.succeeds().warns("Run `grader grade` again");
    let marker = Marker::start(&course, "out --as one --port 0");
    let page = || marker.ask(json!({ "problem": "p" })).1;
    assert_contains!(page(), "\"lacks_wordings\":true");
    grade(&course, "");
    assert_contains!(page(), "\"lacks_wordings\":false");
}

#[test]
fn a_copy_has_every_row_and_a_kit_none_that_tells_of_a_hidden_case() {
    let course = class();
    let public = "p,Get _ (for You need _ litres),wrong\np,You need _ gallons,right\n";
    let secret =
        "p,(nothing) (for Overflow warning),wrong\np,Overflow!,right\np,Hi (for need You),right";
    decide(&course, "a", &format!("{public}{secret}"));
    course.run("starter a kit").succeeds().says("lacks 3 rows");
    assert_eq!(course.read("kit/wordings.csv"), format!("{HEADER}{public}"));
    assert_eq!(course.checked("kit in/bob")[0]["score"], 12.0);
    course.run("new b --from a").succeeds();
    assert_eq!(course.read("b/wordings.csv"), course.read("a/wordings.csv"));
}

#[test]
fn a_marker_never_replaces_anothers_decision_unawares() {
    let course = class();
    let [one, other] =
        ["one", "other"].map(|it| Marker::start(&course, &format!("out --as {it} --port 0")));
    let ask = |marker: &Marker, text: &str, decision: &str| {
        let decision =
            json!({ "kind": "wording", "text": text, "was": null, "decision": decision });
        marker.ask(json!({ "problem": "p", "decision": decision }))
    };
    std::thread::scope(|scope| {
        for (marker, name) in [(&one, "=A"), (&other, "B, \"b\"")] {
            scope.spawn(move || {
                (0..10).for_each(|it| drop(ask(marker, &format!("{name} {it}"), "right")))
            });
        }
    });
    assert_eq!(course.read("out/wordings.csv").lines().count(), 21);
    assert_eq!(ask(&one, "You need _ gallons", "wrong").0, 200);
    let (status, refusal) = ask(&other, "You need _ gallons", "right");
    assert_eq!(
        (status, &*refusal),
        (422, "someone else has just made `You need _ gallons` wrong")
    );
    grades_become(
        &course,
        &["ann 12 = 12", "bob 0 = 0", "cy 0 = 0", "di 10.8 = 10.8"],
    );
}
