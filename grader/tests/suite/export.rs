//! `grader export`, on results and sheets that are built here. Every student is invented.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Exported {
    status: Option<i32>,
    sheet: String,
    remarks: String,
}

impl Exported {
    #[track_caller]
    fn says(&self, text: &str) -> &Self {
        assert!(
            self.remarks.contains(text),
            "{text:?} is not in:\n{}",
            self.remarks
        );
        self
    }

    #[track_caller]
    fn refused(&self, text: &str) {
        assert_eq!(
            (self.status, self.sheet.as_str()),
            (Some(2), ""),
            "{}",
            self.remarks
        );
        self.says(text);
    }
}

fn grader(folder: &Path, arguments: &[&str]) -> Exported {
    let output = Command::new(env!("CARGO_BIN_EXE_grader"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Exported {
        status: output.status.code(),
        sheet: text(output.stdout),
        remarks: text(output.stderr),
    }
}

fn export(folder: &TempDir, site: &str, sheet: &str, more: &[&str]) -> Exported {
    fs::write(folder.path().join("sheet.csv"), sheet).unwrap();
    grader(
        folder.path(),
        &[
            &["export", "results", "--to", site, "--sheet", "sheet.csv"],
            more,
        ]
        .concat(),
    )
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

fn results(students: &[Value]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for id in students
        .iter()
        .map(|student| student["student"].as_str().unwrap())
    {
        let own = folder.path().join("results/students").join(id);
        fs::create_dir_all(&own).unwrap();
        fs::write(own.join("report.html"), format!("for {id}")).unwrap();
    }
    let class = json!({ "format": 1, "assignment": "hw4", "title": "CS 1 Homework 4", "max_score": 20, "students": students });
    fs::write(folder.path().join("results/class.json"), class.to_string()).unwrap();
    folder
}

fn unzipped(path: &Path) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(File::open(path).unwrap()).unwrap();
    let count = zip.len();
    let entry = |index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().into_owned(), text)
    };
    (0..count).map(entry).collect()
}

/// `{a}` and `{b}` are the grades of Ada and Bo.
const CANVAS: &str =
    "\u{FEFF}Student,ID,SIS User ID,SIS Login ID,Section,SandboxedCourse 4 (70),Homework 4 (71),Homework 40 (72),Final Score\r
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

fn canvas_class() -> TempDir {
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
    assert_eq!(
        (out.status, &out.sheet),
        (Some(0), &with(CANVAS, "22.5", "0"))
    );
    out.says("\"Homework 4 (71)\" for 2 of 4 students")
        .says("Excused, so left as they were:\n  Sample, Cy (103)")
        .says("not in the results, so left as they were:\n  =Sample, Di (104)")
        .says("not in the sheet:\n  =ed (105)")
        .says("Sample, Bo (102): 12 became 0");
}

#[test]
fn a_sheet_from_excel_keeps_its_semicolons_and_decimal_commas() {
    let sheet = "LastName;FirstName;ID;Section;Any title (71)\r\n;;;;\r\n    Points \
        Possible;;;;25,00\r\nSample;Ada;101;A;{a}\r\n";
    let out = export(&canvas_class(), "canvas", &with(sheet, "", ""), &[]);
    assert_eq!(out.sheet, with(sheet, "22,5", ""));
    out.says("the sheet's maximum is 25, but the assignment's is 20");
}

#[test]
fn a_column_in_doubt_must_be_named() {
    let (class, sheet) = (canvas_class(), CANVAS.replace("Homework 40", "HW4 style"));
    export(&class, "canvas", &with(&sheet, "", ""), &[])
        .refused("--column \"Homework 4 (71)\"\n  --column \"HW4 style (72)\"");
    export(
        &class,
        "canvas",
        &with(&sheet, "", ""),
        &["--column", "Final Score"],
    )
    .refused("sheet.csv:1: no assignment's column");
    for column in ["homework 4", "71", "Homework 4 (71)"] {
        assert_eq!(
            export(
                &class,
                "canvas",
                &with(&sheet, "", ""),
                &["--column", column]
            )
            .sheet,
            with(&sheet, "22.5", "0")
        );
    }
}

#[test]
fn work_from_elsewhere_is_matched_by_login_or_number() {
    let plain =
        |id: &str, score| json!({ "student": id, "name": id, "score": score, "handed_in": true });
    // 102 is Ada's student number, and also Canvas's id for Bo.
    let class = results(&[plain("102", 1), plain("Bo@example.edu", 2)]);
    assert_eq!(
        export(&class, "canvas", &with(CANVAS, "", ""), &[]).sheet,
        with(CANVAS, "1", "2")
    );
    let twice = results(&[
        plain("asample", 1),
        plain("55", 2),
        plain("bo@example.edu", 3),
    ]);
    let out = export(&twice, "canvas", &with(CANVAS, "", ""), &[]);
    assert_eq!(
        out.says("more than one student").sheet,
        with(CANVAS, "1", "")
    );
    let moodle = results(&[student("moodle", "101", "Someone Else", 5)]);
    export(&moodle, "canvas", &with(CANVAS, "", ""), &[]).refused("none of the students");
}

#[test]
fn a_failure_of_the_grader_is_no_zero_and_a_missing_student_keeps_a_grade() {
    let absent = |id| json!({ "student": id, "name": id, "score": 0, "site": "canvas", "person": { "site_id": id } });
    let class = results(&[
        student("canvas", "101", "sampleada", Value::Null),
        absent("102"),
        absent("104"),
    ]);
    let out = export(&class, "canvas", &with(CANVAS, "", ""), &[]);
    assert_eq!(
        out.says("Could not be graded")
            .says("already have a grade")
            .sheet,
        with(CANVAS, "", "0")
    );
}

const MOODLE: &str = "\u{FEFF}Kennung;\"Vollständiger \
    Name\";Matrikelnummer;Status;Gruppe;Bewertung;Bestwertung;Änderbar\n\
    Teilnehmer/in11;\"Ada Sample\";7;abgegeben;\"Team Rot\";{a};20,00;Ja\n\
    \"Teilnehmer/in 12\";\"Zoë O'Sample\";7;abgegeben;\"Team Rot\";{b};20,00;Ja\n\
    Teilnehmer/in111;\"Cy Example\";7;offen;\"Team Blau\";;20,00;Ja\n";

#[test]
fn moodle_s_worksheet_is_read_in_any_language_and_extra_credit_is_capped() {
    let class = results(&[
        student("moodle", "11", "Ada Sample", 22),
        student("moodle", "12", "Zoe\u{308} OSample", 12.5),
    ]);
    let out = export(&class, "moodle", &with(MOODLE, "", ""), &[]);
    assert_eq!(
        out.says("Ada Sample (Teilnehmer/in11): 22 became 20")
            .says("Cy Example")
            .sheet,
        with(MOODLE, "20", "12,5")
    );
}

#[test]
fn a_moodle_group_s_number_is_not_a_participant_s() {
    let class = results(&[student("moodle", "111", "Team Rot", 9)]);
    assert_eq!(
        export(&class, "moodle", &with(MOODLE, "", ""), &[]).sheet,
        with(MOODLE, "9", "9")
    );
    let unknown = results(&[student("moodle", "111", "Team Grün", 9)]);
    export(&unknown, "moodle", &with(MOODLE, "", ""), &[]).refused("none of the students");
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
            .says("Locked")
            .sheet,
        with(sheet, "1.5", "")
    );
}

#[test]
fn the_wrong_file_is_refused() {
    export(&canvas_class(), "canvas", MOODLE, &[]).refused("sheet.csv:1: there is no column `ID`");
    export(&canvas_class(), "moodle", &with(CANVAS, "", ""), &[]).refused("sheet.csv:1: ");
    export(&canvas_class(), "canvas", "", &[]).refused("sheet.csv is empty");
    export(&TempDir::new().unwrap(), "canvas", CANVAS, &[]).refused("has no class.json");
}

#[test]
fn without_a_sheet_a_new_one_is_made_in_which_names_stay_text() {
    let out = grader(
        canvas_class().path(),
        &["export", "results", "--to", "canvas"],
    );
    assert!(
        out.sheet
            .starts_with("Student,ID,SIS User ID,SIS Login ID,Section,CS 1 Homework 4\n"),
        "{}",
        out.remarks
    );
    assert!(
        out.sheet.contains("\nsampleada,101,,,,22.5\n") && out.sheet.ends_with("\n'=ed,105,,,,3\n"),
        "{}",
        out.sheet
    );
    let moodle = results(&[student("moodle", "11", "Ada Sample", 22)]);
    let out = grader(moodle.path(), &["export", "results", "--to", "moodle"]);
    assert!(
        out.sheet.ends_with("\nParticipant 11,Ada Sample,20,20,\n"),
        "{}",
        out.sheet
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
    let feedback = |site, zip| {
        grader(
            class.path(),
            &["export", "results", "--to", site, "--feedback", zip],
        )
    };
    for _ in 0..2 {
        feedback("moodle", "back.zip")
            .says("Wrote 2 reports")
            .says("returned by hand:\n  Cy (13)");
    }
    let expected = [("Ada_11", "for 11"), ("Zoë_12", "for 12")];
    let expected = expected.map(|(who, page)| {
        (
            format!("{who}_assignsubmission_file_report.html"),
            page.to_owned(),
        )
    });
    assert_eq!(unzipped(&class.path().join("back.zip")), expected);

    feedback("canvas", "other.zip").refused("no report can be returned");
    feedback("moodle", "results/class.json").refused("is not an earlier feedback zip");
    assert_eq!(
        fs::read_dir(class.path()).unwrap().count(),
        2,
        "something was left behind"
    );
}

#[test]
fn nothing_is_exported_while_a_mark_by_hand_is_missing() {
    let mut ada = student("canvas", "101", "sampleada", 5);
    ada["unmarked"] = json!(["style"]);
    let class = results(&[ada]);
    export(
        &class,
        "canvas",
        &with(CANVAS, "", ""),
        &["--feedback", "back.zip"],
    )
    .refused("style: 101");
    assert!(!class.path().join("back.zip").exists());
}

#[test]
fn an_edit_that_the_scores_do_not_count_yet_is_pointed_out() {
    let class = canvas_class();
    let overrides = File::create(class.path().join("results/overrides.csv")).unwrap();
    assert!(
        !export(&class, "canvas", &with(CANVAS, "", ""), &[])
            .remarks
            .contains("overrides.csv")
    );
    overrides
        .set_modified(SystemTime::now() + Duration::from_secs(60))
        .unwrap();
    export(&class, "canvas", &with(CANVAS, "", ""), &[])
        .says("overrides.csv changed after these scores");
}
