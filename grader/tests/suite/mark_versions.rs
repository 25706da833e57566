//! A mark stays with the work that it was given for, and a marker gets all that was handed in.

use std::fs;

use serde_json::{Value, json};

use crate::marking::{Marker, grades_become};
use crate::support::browser::agent;
use crate::support::{Course, Runnable, problem_named, program, zip};

pub const DRAFT: &str = "Title\nFirst point.\nA weak point.\nThe end.\n";
pub const REWRITE: &str = "Title\nA new opening.\nAnd more.\nFirst point.\nThe end.\n";

/// One manual problem, `essay`, with these further keys. No run builds anything.
pub fn essays(keys: &str) -> Course {
    let course = Course::new();
    let rubric = "rubric = [{ item = 'short', points = -3, text = 'Too short' }]";
    let problem = format!("name = 'essay'\npoints = 10\nmanual = true\n{rubric}\n{keys}");
    course.write(
        "hw/assignment.toml",
        format!("format = 1\n[[problem]]\n{problem}\n"),
    );
    course
}

/// Ann and Bob have handed in drafts, which start from full marks.
pub fn graded_drafts() -> Course {
    let course = essays("files = ['essay.txt']\nstarts_full = true");
    course.write("in/ann/essay.txt", DRAFT);
    course.write("in/bob/essay.txt", "By Bob.\n");
    course.grade("");
    course
}

fn page_of(marker: &Marker, problem: &str, student: &str) -> String {
    let (_, text) = marker.ask(json!({ "problem": problem, "student": student }));
    let reply: Value = serde_json::from_str(&text).expect(&text);
    reply["html"].as_str().unwrap().replace("&#x2f;", "/")
}

/// Each of Ann's marks as her report has it, with its first line.
fn lines_of_marks(course: &Course, problem: &str) -> Vec<String> {
    let steps = problem_named(&course.result("ann"), problem)["adjustments"].take();
    let marks = steps
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["kind"] == "mark" && it["score"].as_f64() < Some(0.0));
    marks
        .map(|it| {
            format!(
                "{} {}",
                it["message"].as_str().unwrap(),
                it["lines"]["first"]
            )
        })
        .collect()
}

#[test]
fn a_typed_comment_follows_its_line_and_is_flagged_until_that_very_row_is_edited() {
    let course = graded_drafts();
    let mut rows = "student,problem,points,comment,file,line\nann,essay,-1,Why,essay.txt,2\nann,essay,-2,Weak,essay.txt,3\n".to_owned();
    course.write("out/marks/ta.csv", &rows);
    course.write("in/ann/essay.txt", REWRITE);
    course.grade("");
    assert_eq!(lines_of_marks(&course, "essay"), ["Why 4", "Weak null"]);
    for (old, new, grades) in [
        (
            "line\n",
            "line\nann,essay,1,Better\n",
            "ann 8 = 8, source changed",
        ),
        (
            "Why,essay.txt,2",
            "Why?,essay.txt,4",
            "ann 8 = 8, source changed",
        ),
        ("ann,essay,-2,Weak,essay.txt,3\n", "", "ann 10 = 10"),
    ] {
        rows = rows.replace(old, new);
        course.write("out/marks/ta.csv", &rows);
        course.grade("");
        assert_eq!(course.grades()[0], grades, "{rows}");
    }
}

#[test]
fn a_blank_sheet_that_was_filled_in_during_a_resubmission_is_flagged_until_it_is_edited() {
    let course = essays("files = ['essay.txt']");
    course.write("in/ann/essay.txt", DRAFT);
    course.grade("");
    let filled = course
        .read("out/to-mark/essay.csv")
        .replace("essay,", "essay,4");
    course.write("in/ann/essay.txt", REWRITE);
    course.grade("");
    course.write("out/marks/ta.csv", &filled);
    course.grade("");
    assert_eq!(course.grades(), ["ann 4 = 4, source changed"]);
    course.write("out/marks/ta.csv", filled.replace("essay,4", "essay,9"));
    for _ in 0..2 {
        course.grade("");
        assert_eq!(course.grades(), ["ann 9 = 9"]);
    }
}

#[test]
fn marks_of_a_grader_that_kept_no_versions_count_and_follow_their_lines() {
    let course = graded_drafts();
    let rows =
        "student,problem,points,comment,file,line\nann,essay,-1,Why,essay.txt,2\nbob,essay,-1\n";
    course.write("out/marks/ta.csv", rows);
    course.grade("");
    fs::remove_dir_all(course.path("out/grader-state/versions")).unwrap();
    fs::remove_file(course.path("out/grader-state/history.json")).unwrap();
    let mut ledger = course.json("out/grader-state/ledger.json");
    for record in ledger["standings"].as_array_mut().unwrap() {
        let basis = record["problems"][0]["basis"].as_object_mut().unwrap();
        basis.retain(|key, _| !["work", "version", "marks"].contains(&key.as_str()));
    }
    course.write("out/grader-state/ledger.json", ledger.to_string());
    course.write("in/ann/essay.txt", REWRITE);
    course.grade("");
    assert_eq!(course.grades(), ["ann 9 = 9, source changed", "bob 9 = 9"]);
    assert_eq!(lines_of_marks(&course, "essay"), ["Why 4"]);
}

#[test]
fn a_deduction_alone_does_not_mark_a_problem_that_starts_from_zero() {
    let course = essays("files = ['essay.txt']");
    course.write("in/ann/essay.txt", DRAFT);
    let rows = "student,problem,points,comment,file,line\nann,essay,-1,Why,essay.txt,2\n";
    course.write("out/marks/ta.csv", rows);
    course.grade("");
    assert_eq!(course.grades(), ["ann _ = 0, unmarked"]);
    course.write("out/marks/ta.csv", format!("{rows}ann,essay,8\n"));
    course.grade("");
    assert_eq!(course.grades(), ["ann 7 = 7"]);
}

#[test]
fn a_pdf_is_as_late_as_its_content_and_an_older_download_does_not_bring_one_back() {
    let course = essays("files = ['essay.pdf']\n[late]\npenalty_per_day = 10");
    course.write("out/marks/ta.csv", "student,problem,points\n501,essay,10\n");
    for (day, content, grades) in [
        (20, "draft", "501 10 = 10"),
        (21, "draft", "501 10 = 10"),
        (22, "final", "501 8 = 8, late 2, source changed"),
        (20, "draft", "501 8 = 8, late 2, source changed"),
    ] {
        let path = format!("{day}/501-77 - Sam Sample - Sep {day}, 2024 926 PM/essay.pdf");
        course.write(&path, format!("%PDF-{content}"));
        let mut grade = course.command(&format!("grade hw {day} --out out"));
        grade
            .args(["--due", "2024-09-20 23:59 UTC"])
            .run()
            .succeeds();
        assert_eq!(course.grades(), [grades], "{day}");
    }
    assert_contains!(
        course.everything_in("out/grader-state/files"),
        "%PDF-draft",
        "%PDF-final"
    );
}

#[test]
fn a_partners_pdf_is_the_groups_answer() {
    let course = essays("files = ['essay.pdf']");
    course.write("in/ann/notes.txt", "See Bob's.");
    course.write("in/bob/essay.pdf", "%PDF-ours");
    course.write("out/groups.csv", "group,student\n1,ann\n1,bob\n");
    assert_lacks!(course.grade("").stdout, "No file is named");
    let marker = Marker::start(&course, "out --as me --port 0");
    assert_contains!(page_of(&marker, "essay", "ann"), "<iframe", "See Bob");
}

#[test]
fn a_flat_folder_of_documents_is_a_class() {
    let course = essays("files = ['essay.pdf']");
    course.write_all(
        "in",
        &[
            ("ann_essay.pdf", "%PDF-a"),
            ("bob.pdf", "%PDF-b"),
            ("list.csv", ""),
        ],
    );
    course.grade("").says("Left out list.csv");
    assert_eq!(
        course.grades(),
        ["ann _ = 0, unmarked", "bob _ = 0, unmarked"]
    );
}

/// Ann has handed in one file of each kind, and none has the name that is asked for.
pub fn with_every_kind_of_file(keys: &str) -> Course {
    let course = essays(keys);
    let script = "<script>top.document.title='run'</script>";
    let paragraphs = "<w:p><w:r><w:t>Typed </w:t></w:r><w:r><w:t>in Word</w:t></w:r></w:p><w:p><w:r><w:t>&lt;i&gt; n</w:t></w:r><w:r><w:rPr><w:vertAlign w:val='superscript'/></w:rPr><w:t>2</w:t></w:r><w:oMath/></w:p>";
    let document = format!("<w:document xmlns:w='w'><w:body>{paragraphs}</w:body></w:document>");
    course.write(
        "in/ann/My Report.docx",
        zip(&[("word/document.xml", document.into())]),
    );
    course.write(
        "in/ann/dot.gif",
        b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;",
    );
    course.write("in/bob/notes.txt", "Later.");
    course.write("in/ann/out.ppm", "P3 1 1 255 0 0 0\n");
    course.write("in/ann/slides.key", b"\0\0\0\0slides");
    let drawing =
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{script}</svg>");
    let notes = format!("# Notes\n\nIt is **done**. {script}\n");
    course.write_all(
        "in/ann",
        &[
            ("scan.pdf", "%PDF-1.4"),
            ("docs/README.md", &notes),
            ("site/index.html", script),
            ("fake.pdf", script),
            ("plot.svg", &drawing),
        ],
    );
    course.grade("");
    course
}

#[test]
fn a_marker_gets_every_file_whatever_the_problem_names_and_none_as_a_page() {
    for keys in ["", "files = ['essay.pdf']", "files = ['scan.pdf']"] {
        let course = with_every_kind_of_file(keys);
        fs::remove_dir_all(course.path("in")).unwrap();
        let marker = Marker::start(&course, "out --as me --port 0");
        let page = page_of(&marker, "essay", "ann");
        assert_contains!(
            page,
            "Typed in Word",
            "&lt;i&gt; n^2[an equation",
            "docs/README.md",
            "<iframe",
            "<img"
        );
        assert_contains!(page, "<strong>done</strong>");
        assert_lacks!(page, "<script");
        for (name, kind, disposition) in [
            ("scan.pdf", "application/pdf", "inline"),
            ("dot.gif", "image/gif", "inline"),
            ("out.ppm.png", "image/png", "inline"),
            ("plot.svg", "image/svg+xml", "attachment"),
            ("fake.pdf", "application/octet-stream", "attachment"),
            ("index.html", "application/octet-stream", "attachment"),
            ("slides.key", "application/octet-stream", "attachment"),
        ] {
            let address = page
                .split('"')
                .find(|it| it.starts_with("file/") && it.ends_with(name))
                .expect(name);
            let response = agent()
                .get(format!("{}{address}", marker.address))
                .call()
                .unwrap();
            assert_eq!(response.headers()["Content-Type"], kind, "{name}");
            assert_eq!(
                response.headers()["Content-Disposition"],
                disposition,
                "{name}"
            );
        }
    }
}

#[test]
fn an_accepted_fix_outlasts_a_new_case_and_gives_way_to_a_resubmission() {
    let course = Course::with_keys("[repairs]\npenalty = 25\n");
    course.write("hw/twice/solution/twice.c", program("2 * a"));
    course.write_all(
        "hw/twice/cases",
        &[("nine.in", "9\n"), ("nine.out", "18\n")],
    );
    course.hand_in("in/ann", "a + b", "2 + a");
    course.as_typed("grade hw in --out out").run().succeeds();
    let marker = Marker::start(&course, "out --as me --port 0");
    let fix = |kind: &str| marker.decide("twice", json!({ "kind": kind, "students": ["ann"] }));
    fix("accept-fixes");
    grades_become(&course, &["ann 12 6 = 18"]);

    course.write_all("hw/twice/cases", &[("two.in", "2\n"), ("two.out", "4\n")]);
    course.grade("");
    fix("withdraw-fixes");
    grades_become(&course, &["ann 12 2.67 = 14.67"]);
    fix("accept-fixes");
    grades_become(&course, &["ann 12 6 = 18"]);

    course.write("in/ann/twice.c", program("a + a"));
    course.grade("").says("Redo or remove fixes/ann/twice.c");
    grades_become(&course, &["ann 12 8 = 20, source changed"]);
    marker.decide(
        "twice",
        json!({ "kind": "remove-outdated-fixes", "student": "ann" }),
    );
    grades_become(&course, &["ann 12 8 = 20"]);
}

#[test]
fn a_repair_that_another_problem_still_uses_is_not_removed() {
    let course = Course::new();
    let problem = |name: &str| {
        course.write(&format!("hw/{name}/cases/1.out"), "");
        course.write(
            &format!("in/ann/{name}.c"),
            "#include \"both.h\"\nint main(void) {}\n",
        );
        format!(
            "[[problem]]\nname = '{name}'\npoints = 1\nmemory = false\nfiles = ['{name}.c', 'both.h']\n"
        )
    };
    course.write(
        "hw/assignment.toml",
        format!("format = 1\n{}{}", problem("p"), problem("q")),
    );
    course.write("in/ann/both.h", "int a\n");
    course.grade("");
    course.write("out/fixes/ann/both.h", "int a;\n");
    course.grade("");
    course.write(
        "in/ann/p.c",
        "#include \"both.h\"\nint main(void) { return 0; }\n",
    );
    course.grade("");
    let decision = json!({ "kind": "remove-outdated-fixes", "student": "ann" });
    let marker = Marker::start(&course, "out --as me --port 0");
    let (_, reply) = marker.ask(json!({ "problem": "p", "decision": decision }));
    assert_contains!(reply, "still counts for `q`");
}

#[test]
fn a_mark_is_flagged_when_a_later_file_of_any_name_or_member_may_be_the_answer() {
    for (keys, later) in [
        ("files = ['essay.pdf']", "ann/essay_final.pdf"),
        ("", "bob/report.pdf"),
    ] {
        let course = essays(keys);
        course.write_all(
            "in",
            &[("ann/essay.pdf", "%PDF-draft"), ("bob/notes.txt", "Ours.")],
        );
        course.write("out/groups.csv", "group,student\n1,ann\n1,bob\n");
        course.grade("");
        course.write("out/marks/a.csv", "student,problem,points\nann,essay,3\n");
        course.grade("");
        course.write(&format!("in/{later}"), "%PDF-final");
        course.grade("");
        assert_eq!(course.grades()[0], "ann 3 = 3, source changed", "{later}");
    }
}

#[test]
fn a_late_file_of_another_name_is_flagged_and_costs_nothing() {
    for first in ["essay.pdf", "notes.txt"] {
        let course = essays("files = ['essay.pdf']");
        course.write(&format!("in/ann_1_10_{first}"), "%PDF-draft");
        course.write("in/ann_LATE_1_11_essay_final.pdf", "%PDF-final");
        course
            .grade("")
            .says("essay_final.pdf came late, and may be this answer");
        assert_lacks!(
            course.read("out/students/1/report.html"),
            "Not used in grading"
        );
    }
}

#[test]
fn points_that_one_marker_adds_to_anothers_mark_are_flagged() {
    let course = essays("files = ['essay.pdf']");
    course.write("in/ann/essay.pdf", "%PDF-a");
    course.write("out/marks/a.csv", "student,problem,points\nann,essay,3\n");
    course.write(
        "out/marks/b.csv",
        "student,problem,points,file,line\nann,essay,1,essay.pdf,1\n",
    );
    course.grade("").says("another's points are added");
}

#[test]
fn a_pair_is_timed_as_one_student_would_be() {
    let course = essays("files = ['essay.pdf']");
    course.write("in/ann_1_10_notes.txt", "Ours.");
    course.write("in/bob_LATE_2_11_report.pdf", "%PDF-ours");
    course.write("out/groups.csv", "group,student\na,1\na,2\n");
    course
        .grade("")
        .says("report.pdf came late, and may be this answer");
}
