//! Rubrics, comments on lines, and the server of the marking page.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::browser::agent;
use crate::support::{
    Course, MANIFEST, Run, Runnable, eventually, files_below, in_project, program,
};

const RUBRIC: &str = "
[[problem.rubric]]
item = 'names'
points = -1
text = 'Unclear names'

[[problem]]
name = 'essay'
points = 10
manual = true
starts_full = true
files = ['essay.txt']
rubric = [{ item = 'short', points = -3, text = 'Too short' }, { item = 'vivid', points = 1 }]

[repairs]
penalty = 25
";

/// `grader mark`, until it is dropped.
pub struct Marker {
    child: Child,
    pub address: String,
}

impl Marker {
    pub fn start(course: &Course, arguments: &str) -> Self {
        let mut command = course.command(&format!("mark {arguments} --no-open"));
        // It must need no compiler.
        let mut child = command
            .env("PATH", "")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut address)
            .unwrap();
        assert!(address.starts_with("http://127.0.0.1:"), "{address}");
        Self {
            child,
            address: address.trim().to_owned(),
        }
    }

    pub fn port(&self) -> &str {
        self.address.split([':', '/']).nth(4).unwrap()
    }

    pub fn ask(&self, question: Value) -> (u16, String) {
        let mut response = agent()
            .post(format!("{}ask", self.address))
            .send(question.to_string())
            .unwrap();
        (
            response.status().as_u16(),
            response.body_mut().read_to_string().unwrap(),
        )
    }

    #[track_caller]
    pub fn decide(&self, problem: &str, decision: Value) -> String {
        let (status, text) = self.ask(json!({ "problem": problem, "decision": decision }));
        assert_eq!(status, 200, "{text}");
        text
    }

    pub fn problem(&self, problem: &str) -> Value {
        let (_, text) = self.ask(json!({ "problem": problem }));
        serde_json::from_str::<Value>(&text).expect(&text)["problem"].take()
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Bob and Cy make one mistake in `twice`, in the same code but for a name. Only `out` is left.
fn class_graded_with(flags: &str) -> Course {
    let course = Course::with_keys(RUBRIC);
    course.write("hw/twice/solution/twice.c", program("2 * a"));
    course.write("hw/twice/cases/nine.in", "9\n");
    course.write("hw/twice/cases/nine.out", "18\n");
    for (student, twice) in [("ann", "2 * a"), ("bob", "2 + a"), ("cy", "2 + a")] {
        course.hand_in(&format!("in/{student}"), "a + b", twice);
        let essay = format!(
            "By {student}\n<img src=x onerror=\"document.title='run'\">\nThird line\n{} The end.\n",
            "word ".repeat(200)
        );
        course.write(&format!("in/{student}/essay.txt"), essay);
    }
    course.write(
        "in/cy/twice.c",
        program("2 + a")
            .replace(" b", " other")
            .replace("&b", "&other"),
    );
    course
        .as_typed(&format!("grade hw in --out out {flags}"))
        .run()
        .succeeds();
    for folder in ["hw", "in", "out/cache"] {
        fs::rename(
            course.path(folder),
            course.path(&format!("old-{}", folder.replace('/', "-"))),
        )
        .unwrap();
    }
    course
}

pub fn graded_class() -> Course {
    class_graded_with("--no-diagnose")
}

pub fn class_with_fixes() -> Course {
    class_graded_with("")
}

#[track_caller]
pub fn grades_become(course: &Course, wanted: &[&str]) {
    eventually(&format!("the grades are {wanted:?}"), || {
        course.grades() == wanted
    });
}

fn grade_again(course: &Course) -> Run {
    course.write(
        "old-hw/assignment.toml",
        format!("name = 'hw'\n{MANIFEST}{RUBRIC}"),
    );
    course.run("grade old-hw old-in --out out")
}

#[test]
fn items_count_once_at_the_rubrics_price_and_comments_reach_the_student() {
    let course = graded_class();
    assert_contains!(course.read("out/rubric.csv"), "essay,short,-3,Too short\n");
    let header = "student,problem,points,comment,item,file,line\n";
    let rows = "ann,essay,,,short\nann,twice,9,,NAMES,twice.c,3 to 4\nbob,essay,,Only a remark\ncy,essay,-0.5,Here,,essay.txt,3\n";
    course.write("out/marks/one.csv", format!("{header}{rows}"));
    course.write(
        "out/marks/two.csv",
        format!("{header}ann,essay,,Agreed,short\n"),
    );
    grade_again(&course).succeeds();
    assert_eq!(
        course.grades(),
        [
            "ann 12 7 7 = 26",
            "bob 12 0 _ = 12, unmarked",
            "cy 12 0 9.5 = 21.5"
        ]
    );
    assert_contains!(course.report("bob"), "Only a remark");
    let page = course.report("ann");
    let (_, from_line) = page
        .split_once("data-line=\"4\" class=\"commented\"")
        .unwrap();
    let between = from_line.split("data-line=\"5\"").next().unwrap();
    assert_contains!(between, "Unclear names");
    assert_contains!(page, "Agreed", "The end.");

    course.write(
        "out/rubric.csv",
        course.read("out/rubric.csv").replace("-3", "-4"),
    );
    grade_again(&course).succeeds().says("ann essay: 7 → 6");
    course.write("out/marks/two.csv", format!("{header}ann,essay,,,shrot\n"));
    grade_again(&course).fails_with("two.csv:2: unknown item `shrot`. Did you mean `short`?");
}

#[test]
fn a_sheets_own_item_column_is_no_rubric() {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.write(
        "out/marks/one.csv",
        "student,problem,item,line,points\nann,sum,style,all,-2\n",
    );
    course.grade("");
    assert_eq!(course.grades(), ["ann 10 8 = 18"]);
}

#[test]
fn only_this_machines_page_with_the_token_is_answered() {
    let course = graded_class();
    let marker = Marker::start(&course, "out --as me --port 0");
    let top = format!("http://127.0.0.1:{}", marker.port());
    let status = |address: &str, header: (&str, &str)| {
        agent()
            .get(address)
            .header(header.0, header.1)
            .call()
            .unwrap()
            .status()
    };
    assert_eq!(status(&marker.address, ("Origin", &top)), 200);
    for address in [
        format!("{top}/"),
        format!("{top}/main.js"),
        format!("{top}/{}/", "0".repeat(32)),
        format!("{top}//"),
    ] {
        assert_eq!(status(&address, ("Origin", &top)), 403, "{address}");
    }
    let other_host = format!("course.example:{}", marker.port());
    for header in [
        ("Host", &*other_host),
        ("Origin", "http://course.example"),
        ("Origin", "null"),
    ] {
        assert_eq!(status(&marker.address, header), 403, "{header:?}");
    }
    assert_eq!(
        status(&format!("{}grades.csv", marker.address), ("Origin", &top)),
        404
    );
    course
        .run("mark out --as ../me")
        .fails_with("a marker's name is also their file's");
    course
        .run(&format!("mark out --as me --port {}", marker.port()))
        .fails_with("Give another --port");
}

#[test]
fn a_marker_changes_only_their_own_rows_and_a_change_sent_twice_counts_once() {
    let course = graded_class();
    let typed = "Week 3\nstudent;points;problem;room\n# first\nann;-1,5;sum;B1\n";
    course.write("out/marks/Me.csv", typed);
    course.write(
        "out/marks/other.csv",
        "student,problem,points,item\nann,twice,,names\n",
    );
    let before = course.read("out/marks/other.csv");
    let marker = Marker::start(&course, "out --as me --port 0");
    let rows = json!([["ann", { "item": "names" }], ["bob", { "points": 0.5, "comment": "=1+1; \"so\"" }]]);
    for _ in 0..2 {
        marker.decide(
            "twice",
            json!({ "kind": "rows", "add": rows, "remove": [] }),
        );
    }
    grades_become(
        &course,
        &[
            "ann 10.5 7 _ = 17.5, unmarked",
            "bob 12 0.5 _ = 12.5, unmarked",
            "cy 12 0 _ = 12, unmarked",
        ],
    );
    let answers = marker.problem("twice")["answers"].take();
    let marked = answers[0]["rows"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(marked.map(|it| &it["marker"])),
        ["Me", "other"]
    );

    let unknown = json!({ "kind": "rows", "add": [["ann", { "item": "none" }]], "remove": [] });

    let in_use = json!({ "kind": "remove-item", "item": "names" });
    for decision in [unknown, in_use] {
        let (status, _) = marker.ask(json!({ "problem": "twice", "decision": decision }));
        assert_eq!(status, 422, "{decision}");
    }
    marker.decide(
        "twice",
        json!({ "kind": "rows", "remove": rows, "add": [] }),
    );
    assert_eq!(
        course.read("out/marks/Me.csv"),
        typed.replace("room", "room;comment;item;file;line;version")
    );
    assert_eq!(course.read("out/marks/other.csv"), before);
}

#[test]
fn two_whole_marks_that_differ_are_shown_and_neither_counts() {
    let course = Course::with_keys("[[problem]]\nname = 'talk'\npoints = 5\nmanual = true\n");
    course.hand_in("in/ann", "a + b", "2 * a");
    course.write(
        "out/marks/other.csv",
        "student,problem,points\nann,talk,4\n",
    );
    course.grade("");
    let marker = Marker::start(&course, "out --as me --port 0");
    marker.decide(
        "talk",
        json!({ "kind": "rows", "add": [["ann", { "points": 5 }]], "remove": [] }),
    );
    assert_eq!(marker.problem("talk")["answers"][0]["disputed"], true);
    grades_become(&course, &["ann 12 8 _ = 20, unmarked"]);
    course
        .run("grade hw in --out out")
        .fails_with("Agree on one");
}

#[test]
fn an_accepted_fix_scores_as_a_regrade_does_and_can_be_taken_back_after_one() {
    let course = class_with_fixes();
    let fixes = |kind: &str| json!({ "kind": kind, "students": ["ann", "bob"] });
    let fixed = [
        "ann 12 8 _ = 20, unmarked",
        "bob 12 6 _ = 18, unmarked",
        "cy 12 0 _ = 12, unmarked",
    ];
    let marker = Marker::start(&course, "out --as me --port 0");
    marker.decide("twice", fixes("accept-fixes"));
    grades_become(&course, &fixed);
    drop(marker);
    grade_again(&course).succeeds();
    assert_eq!(course.grades(), fixed);
    let marker = Marker::start(&course, "out --as me --port 0");
    marker.decide("twice", fixes("withdraw-fixes"));
    grades_become(&course, &[fixed[0], "bob 12 0 _ = 12, unmarked", fixed[2]]);

    // A repair by hand has not been run, so its score is not known.
    course.write("out/fixes/cy/twice.c", program("a + a"));
    grades_become(
        &course,
        &[
            fixed[0],
            "bob 12 0 _ = 12, unmarked",
            "cy 12 _ _ = _, grader error / unmarked",
        ],
    );
}

#[test]
fn export_counts_what_was_saved_just_before_the_server_was_killed() {
    let course = graded_class();
    let marker = Marker::start(&course, "out --as me --port 0");
    let rows = ["ann", "bob", "cy"].map(|id| json!([id, { "item": "short" }]));
    marker.decide(
        "essay",
        json!({ "kind": "rows", "add": rows, "remove": [] }),
    );
    drop(marker);
    course.write(
        "book.csv",
        "Student,ID,SIS Login ID,Section,Sums (1)\nPoints Possible,,,,30\nAnn,1,ann,A,\n",
    );
    let run = course
        .run("export out --to canvas --sheet book.csv")
        .succeeds()
        .says("ann,A,27");
    assert_lacks!(run.stderr, "changed after");
}

#[test]
fn a_results_folder_holds_no_model_and_no_case_outside_its_cache() {
    let course = graded_class();
    let outline = course.read("out/grader-state/assignment.json");
    assert_contains!(outline, "secret.out");
    assert_lacks!(outline, "70703", "scanf");
}

#[test]
fn every_example_and_built_in_assignment_can_be_marked_from_its_results_alone() {
    let manifests_in = |folder: &str| {
        let top = in_project(folder);
        let paths = files_below(&top).into_iter().map(move |it| top.join(it.0));
        paths.filter(|it| it.ends_with("assignment.toml"))
    };
    let mut tried = 0;
    for path in manifests_in("examples").chain(manifests_in("grader/assignments")) {
        let course = Course::new();
        course.write("in/ann/notes.txt", "Nothing yet.");
        let mut grade = course.command("grade --out out");
        grade.arg(path).arg("in").run().succeeds();
        let marker = Marker::start(&course, "out --as me --port 0");
        assert_eq!(agent().get(&marker.address).call().unwrap().status(), 200);
        tried += 1;
    }
    assert!(tried > 10);
}
