//! `grader export`, on results and sheets that are built here. Every student is invented.

use std::fs::{self, File};

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::support::{Course, Run, Runnable, unzip};

fn export(course: &Course, site: &str, sheet: &str, more: &[&str]) -> Run {
    course.write("sheet.csv", sheet);
    let mut export = course.command(&format!("export results --to {site} --sheet sheet.csv"));
    export.args(more).run()
}

#[track_caller]
fn assert_refused(run: Run, text: &str) {
    assert_eq!(run.fails_with(text).stdout, "");
}

fn student(site: &str, id: &str, name: &str, score: impl Into<Value>) -> Value {
    let prefix = if site == "moodle" {
        format!("{name}_{id}_assignsubmission_file_")
    } else {
        format!("{name}_{id}_77_")
    };
    json!({
        "student": id, "name": name, "score": score.into(), "handed_in": true, "site": site,
        "person": { "name": name, "site_id": id }, "feedback_prefix": prefix,
    })
}

fn results(students: &[Value]) -> Course {
    let course = Course::new();
    for student in students {
        let id = student["student"].as_str().unwrap();
        course.write(
            &format!("results/students/{id}/report.html"),
            format!("for {id}"),
        );
    }
    let class = json!({ "format": 1, "assignment": "hw4", "title": "CS 1 Homework 4", "max_score": 20, "students": students });
    course.write("results/class.json", class.to_string());
    course
}

/// `{a}` and `{b}` are the grades of Ada and Bo.
const CANVAS: &str =
    "\u{FEFF}Student,ID,SIS User ID,SIS Login ID,Section,Lab 4 (70),Homework 4 (71),Homework 40 (72),Final Score\r
,,,,,,Manual Posting,,\r
    Points Possible,,,,,5.00,20.00,20.00,(read only)\r
\"Sample, Ada\",101,102,asample,A,4.50,{a},,90\r
\"Sample, Bo\",102,0055,bo@example.edu,A,,{b},,\r
\"Sample, Cy\",103,,,A,,EX,,\r
\"=Sample, Di\",104,,,A,,7,,\r
";

fn with(sheet: &str, a: &str, b: &str) -> String {
    sheet.replace("{a}", a).replace("{b}", b)
}

fn to_canvas(class: &Course) -> Run {
    export(class, "canvas", &with(CANVAS, "", ""), &[])
}

fn canvas_class() -> Course {
    let class = [
        ("101", "sampleada", 22.5),
        ("102", "samplebo", 0.0),
        ("103", "samplecy", 9.0),
        ("105", "=ed", 3.0),
    ];
    results(&class.map(|(id, name, score)| student("canvas", id, name, score)))
}

#[test]
fn canvas_s_sheet_is_filled_in_and_nothing_else_changes() {
    let out = export(&canvas_class(), "canvas", &with(CANVAS, "", "12"), &[]);
    assert_eq!(out.stdout, with(CANVAS, "22.5", "0"));
    out.succeeds()
        .warns("\"Homework 4 (71)\" for 2 of 4 students")
        .warns("Excused, so left as they were:\n  Sample, Cy (103)")
        .warns("not in the results, so left as they were:\n  =Sample, Di (104)")
        .warns("not in the sheet:\n  =ed (105)")
        .warns("Sample, Bo (102): 12 became 0");
}

#[test]
fn a_sheet_from_excel_keeps_its_semicolons_and_decimal_commas() {
    let sheet = "LastName;FirstName;ID;Section;Any title (71)\r\n;;;;\r\n    Points \
        Possible;;;;20,00\r\nSample;Ada;101;A;{a}\r\n";
    let out = export(&canvas_class(), "canvas", &with(sheet, "", ""), &[]);
    assert_eq!(out.stdout, with(sheet, "22,5", ""));
}

#[test]
fn another_maximum_is_refused_until_the_instructor_says_whether_to_scale() {
    let sheet = CANVAS.replace("5.00,20.00", "5.00,100.00");
    let with_flags =
        |flags: &[&str]| export(&canvas_class(), "canvas", &with(&sheet, "", ""), flags);
    assert_refused(
        with_flags(&[]),
        "is out of 100 in sheet.csv, but the assignment is out of 20",
    );
    assert_eq!(with_flags(&["--scale"]).stdout, with(&sheet, "112.5", "0"));
    assert_eq!(
        with_flags(&["--no-scale"]).stdout,
        with(&sheet, "22.5", "0")
    );

    let sheet = MOODLE.replace("20,00", "10,00");
    let class = results(&[
        student("moodle", "11", "Ada", 22),
        student("moodle", "12", "Zoë", 15),
    ]);
    let out = export(&class, "moodle", &with(&sheet, "", ""), &["--scale"]);
    assert_eq!(out.stdout, with(&sheet, "10", "7,5"));
}

#[test]
fn a_column_in_doubt_must_be_named() {
    let (class, sheet) = (canvas_class(), CANVAS.replace("Homework 40", "HW4 style"));
    let with_flags = |flags: &[&str]| export(&class, "canvas", &with(&sheet, "", ""), flags);
    let choices = "--column \"Homework 4 (71)\"\n  --column \"HW4 style (72)\"";
    assert_refused(with_flags(&[]), choices);
    let total = with_flags(&["--column", "Final Score"]);
    assert_refused(total, "sheet.csv:1: no assignment's column");
    for column in ["homework 4", "71", "Homework 4 (71)"] {
        let out = with_flags(&["--column", column]);
        assert_eq!(out.stdout, with(&sheet, "22.5", "0"));
    }
}

#[test]
fn work_from_elsewhere_is_matched_by_login_or_number() {
    let plain =
        |id: &str, score| json!({ "student": id, "name": id, "score": score, "handed_in": true });
    // 102 is Ada's student number, and also Canvas's id for Bo.
    let class = results(&[plain("102", 1), plain("Bo@example.edu", 2)]);
    assert_eq!(to_canvas(&class).stdout, with(CANVAS, "1", "2"));
    let twice = results(&[
        plain("asample", 1),
        plain("55", 2),
        plain("bo@example.edu", 3),
    ]);
    let out = to_canvas(&twice);
    assert_eq!(
        out.warns("more than one student").stdout,
        with(CANVAS, "1", "")
    );
    let moodle = results(&[student("moodle", "101", "Someone Else", 5)]);
    assert_refused(to_canvas(&moodle), "none of the students");
}

#[test]
fn a_failure_of_the_grader_is_no_zero_and_a_missing_student_keeps_a_grade() {
    let absent = |id| json!({ "student": id, "name": id, "score": 0, "site": "canvas", "person": { "site_id": id } });
    let class = results(&[
        student("canvas", "101", "sampleada", Value::Null),
        absent("102"),
        absent("104"),
    ]);
    let out = to_canvas(&class);
    assert_eq!(
        out.warns("Could not be graded")
            .warns("already have a grade")
            .stdout,
        with(CANVAS, "", "0")
    );
}

const MOODLE: &str = "\u{FEFF}Kennung;\"Vollständiger \
    Name\";Matrikelnummer;Status;Gruppe;Bewertung;Bestwertung;Änderbar\n\
    Teilnehmer/in11;\"Ada Sample\";7;abgegeben;\"Team Rot\";{a};20,00;Ja\n\
    \"Teilnehmer/in 12\";\"Zoë O'Sample\";7;abgegeben;\"Team Rot\";{b};20,00;Ja\n\
    Teilnehmer/in111;\"Cy Example\";7;offen;\"Team Blau\";;20,00;Ja\n";

fn to_moodle(class: &Course) -> Run {
    export(class, "moodle", &with(MOODLE, "", ""), &[])
}

#[test]
fn moodle_s_worksheet_is_read_in_any_language_and_extra_credit_is_capped() {
    let class = results(&[
        student("moodle", "11", "Ada Sample", 22),
        student("moodle", "12", "Zoe\u{308} OSample", 12.5),
    ]);
    let out = to_moodle(&class);
    assert_eq!(
        out.warns("Ada Sample (Teilnehmer/in11): 22 became 20")
            .warns("Cy Example")
            .stdout,
        with(MOODLE, "20", "12,5")
    );
}

#[test]
fn a_moodle_group_s_number_is_not_a_participant_s() {
    let class = results(&[student("moodle", "111", "Team Rot", 9)]);
    assert_eq!(to_moodle(&class).stdout, with(MOODLE, "9", "9"));
    let unknown = results(&[student("moodle", "111", "Team Grün", 9)]);
    assert_refused(to_moodle(&unknown), "none of the students");
}

#[test]
fn blind_marking_goes_by_number_and_a_locked_grade_stays() {
    let sheet = "Identifier,Status,Grade,\"Maximum Grade\",\"Grade can be changed\"\n\
        \"Participant 11\",Submitted,{a},20.00,Yes\n\
        \"Participant 12\",Submitted,{b},20.00,No\n";
    let class = results(&[
        student("moodle", "11", "Participant", 1.5),
        student("moodle", "12", "Participant", 2),
    ]);
    assert_eq!(
        export(&class, "moodle", &with(sheet, "", ""), &[])
            .warns("Locked")
            .stdout,
        with(sheet, "1.5", "")
    );
}

#[test]
fn the_wrong_file_is_refused() {
    assert_refused(
        export(&canvas_class(), "canvas", MOODLE, &[]),
        "sheet.csv:1: there is no column `ID`",
    );
    assert_refused(
        export(&canvas_class(), "moodle", &with(CANVAS, "", ""), &[]),
        "sheet.csv:1: ",
    );
    assert_refused(
        export(&canvas_class(), "canvas", "", &[]),
        "sheet.csv is empty",
    );
    assert_refused(
        export(&Course::new(), "canvas", CANVAS, &[]),
        "has no class.json",
    );
}

#[test]
fn without_a_sheet_a_new_one_is_made_in_which_names_stay_text() {
    let out = canvas_class().run("export results --to canvas").succeeds();
    assert_eq!(
        out.stdout.lines().next(),
        Some("Student,ID,SIS User ID,SIS Login ID,Section,CS 1 Homework 4")
    );
    assert_contains!(out.stdout, "\nsampleada,101,,,,22.5\n");
    assert_eq!(out.stdout.lines().last(), Some("'=ed,105,,,,3"));
    let moodle = results(&[student("moodle", "11", "Ada Sample", 22)]);
    let out = moodle.run("export results --to moodle");
    assert!(
        out.stdout.ends_with("\nParticipant 11,Ada Sample,20,20,\n"),
        "{}",
        out.stdout
    );
}

#[test]
fn each_report_goes_back_under_its_student_s_own_prefix() {
    let partner =
        json!({ "student": "13", "name": "Cy", "score": 1, "handed_in": true, "site": "moodle" });
    let class = results(&[
        student("moodle", "11", "Ada", 1),
        student("moodle", "12", "Zoë", 2),
        partner,
    ]);
    let feedback = |site, zip| class.run(&format!("export results --to {site} --feedback {zip}"));
    let count_files = || fs::read_dir(class.path("")).unwrap().count();
    let before = count_files();
    for _ in 0..2 {
        feedback("moodle", "back.zip")
            .warns("Wrote 2 reports")
            .warns("returned by hand:\n  Cy (13)");
    }
    let expected = [("Ada_11", "for 11"), ("Zoë_12", "for 12")];
    let expected = expected.map(|(who, page)| {
        (
            format!("{who}_assignsubmission_file_report.html"),
            Vec::from(page),
        )
    });
    assert_eq!(unzip(&class.bytes("back.zip")), expected);

    assert_refused(feedback("canvas", "other.zip"), "no report can be returned");
    assert_refused(
        feedback("moodle", "results/class.json"),
        "is not an earlier feedback zip",
    );
    assert_eq!(count_files(), before + 1, "something was left behind");
}

#[test]
fn nothing_is_exported_while_a_mark_by_hand_is_missing() {
    let mut ada = student("canvas", "101", "sampleada", 5);
    ada["unmarked"] = json!(["style"]);
    let class = results(&[ada]);
    let out = export(
        &class,
        "canvas",
        &with(CANVAS, "", ""),
        &["--feedback", "back.zip"],
    );
    assert_refused(out, "style: 101");
    assert!(!class.path("back.zip").exists());
}

#[test]
fn an_edit_that_the_scores_do_not_count_yet_is_pointed_out() {
    let class = canvas_class();
    let overrides = File::create(class.path("results/overrides.csv")).unwrap();
    assert_lacks!(to_canvas(&class).stderr, "overrides.csv");
    overrides
        .set_modified(SystemTime::now() + Duration::from_secs(60))
        .unwrap();
    to_canvas(&class).warns("overrides.csv changed after these scores");
}
