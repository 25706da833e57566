//! What must not cost anyone work or points: a corrected test, a moved folder, a damaged file, a typed
//! score.

use std::fs;

use crate::support::{Course, SMALL_SUMS_ONLY, in_project, program, unzip};

/// Ann is right. Bob passes two of three cases, until one more is added.
fn with_a_new_case() -> Course {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.hand_in("in/bob", SMALL_SUMS_ONLY, "2 * a");
    course.grade("");
    course.write("hw/sum/cases/large.in", "5000 1\n");
    course.write("hw/sum/cases/large.out", "5001\n");
    course
}

#[test]
fn a_dry_run_says_what_would_change_and_writes_only_the_cache() {
    let course = with_a_new_case();
    course.hand_in("in/cy", "a + b", "2 * a");
    let kept = || {
        let mut files = course.files("out");
        files.retain(|(name, _)| !name.starts_with("cache"));
        files
    };
    let before = kept();
    let run = course.grade("--dry-run --seed 5");
    run.says("2 grades would change")
        .says("bob sum: 8 → 6 (problem changed")
        .says("1 would go down");
    course
        .grade("--dry-run --keep-higher")
        .says("1 grade would change");
    assert!(kept() == before);
}

#[test]
fn a_higher_score_is_kept_from_run_to_run_until_the_program_changes() {
    let course = with_a_new_case();
    course.grade("--keep-higher").says("No grade changed");
    course.write("out/marks/ta.csv", "student,problem,points\nbob,sum,-1\n");
    course.grade("").says("Remembered: --keep-higher");
    assert_eq!(course.grades()[1], "bob 7 8 = 15");
    assert_contains!(course.report("bob"), "You keep the 8");
    course.grade("--no-keep-higher");
    assert_eq!(course.grades()[1], "bob 5 8 = 13");
    course.grade("--keep-higher");
    assert_eq!(course.grades()[1], "bob 7 8 = 15");
    course.write("in/bob/sum.c", program("3"));
    course.grade("");
    assert_eq!(course.grades()[1], "bob 2 8 = 10, source changed");
}

#[test]
fn an_older_download_undoes_nothing_after_it_is_moved() {
    let course = Course::new();
    course.hand_in("in/ann", "0", "0");
    course.grade("");
    course.hand_in("second/ann", "a + b", "2 * a");
    course.run("grade hw second --out out").succeeds();
    fs::rename(course.path("in"), course.path("first")).unwrap();
    course
        .run("grade hw first --out out")
        .succeeds()
        .says("Later work by 1 student is kept");
    assert_eq!(course.grades(), ["ann 12 8 = 20"]);

    // A student who really goes back does so in a download that is new.
    course.hand_in("third/ann", "0", "0");
    course.hand_in("third/bob", "0", "0");
    course.run("grade hw third --out out").succeeds();
    assert_eq!(course.grades()[0], "ann 0 0 = 0");
}

#[test]
fn a_file_that_cannot_be_read_leaves_the_good_copy_in_place() {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.grade("");
    course.write("in/ann/sum.c", b"\x7FELF\0\0\0\0\0");
    course.grade("").says("sum.c: it is not plain text");
    assert_eq!(course.grades(), ["ann 12 8 = 20, flagged"]);
}

#[test]
fn what_was_typed_into_the_grades_is_kept_and_the_way_to_count_it_is_shown() {
    let course = Course::new();
    course.hand_in("in/ann", "0", "2 * a");
    course.grade("");
    let written = course.read("out/grades.csv");
    course.write(
        "out/grades.csv",
        written.replace(',', ";").replace('\n', "\r\n"),
    );
    assert_eq!(course.grade("").stderr, "");
    let typed = written.replace("ann,0,8", "ann,9.5,8");
    course.write("out/grades.csv", &typed);
    course.grade("").warns("overrides.csv:\n  ann,sum,9.5");
    assert_eq!(course.read("out/grades-as-typed-1.csv"), typed);
    assert_eq!(course.read("out/grades.csv"), written);
    assert_eq!(course.grade("").stderr, "");
}

#[test]
fn a_control_character_in_a_name_reaches_no_sheet() {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.hand_in("in/b\u{1b}[2Job", "a + b", "2 * a");
    course.write(
        "roster.csv",
        "student,name\nann,\"Ann\u{7}\u{202e}\nSample\"\n",
    );
    course.grade("--roster roster.csv");
    let sheet = course.read("out/grades.csv");
    assert!(
        !sheet.contains(['\u{1b}', '\u{7}', '\u{202e}']) && sheet.lines().count() == 3,
        "{sheet:?}"
    );
}

/// What git would carry from `out` to `copy`, under the `.gitignore` of the docs.
fn pull(course: &Course) {
    let docs = fs::read_to_string(in_project("docs/marking.md")).unwrap();
    let ignored = docs.split("```gitignore").nth(1).unwrap();
    let ignored = ignored.lines().skip(1).map_while(|it| it.strip_prefix('/'));
    let ignored = Vec::from_iter(ignored);
    for (name, bytes) in course.files("out") {
        let name = name.to_str().unwrap();
        if !ignored.iter().any(|it| name.starts_with(it)) {
            course.write(&format!("copy/{name}"), bytes);
        }
    }
}

#[test]
fn a_copy_made_with_git_knows_what_earlier_runs_saw() {
    let course = with_a_new_case();
    course.write("out/marks/ta.csv", "student,problem,points\nann,twice,-1\n");
    course.grade("--keep-higher");
    course.write("in/ann/twice.c", program("a + a"));
    let assert_copied = |grades: [&str; 2]| {
        course.grade("");
        assert_eq!(course.grades(), grades);
        pull(&course);
        course.run("export copy --feedback back.zip").succeeds();
        assert_eq!(
            course.read("copy/grades.csv"),
            course.read("out/grades.csv")
        );
    };
    assert_copied(["ann 12 7 = 19, source changed", "bob 8 8 = 16"]);

    // The copy has a ledger of its own now, which never saw this score.
    course.write("hw/sum/cases/large.in", "1 1\n");
    course.write("hw/sum/cases/large.out", "2\n");
    course.grade("");
    course.write("hw/sum/cases/large.in", "5000 1\n");
    course.write("hw/sum/cases/large.out", "5001\n");
    assert_copied(["ann 12 7 = 19, source changed", "bob 9 8 = 17"]);
}

/// A course whose one problem is marked by hand, so that no run builds anything.
fn with_an_essay() -> Course {
    let course = Course::new();
    let problem = "name = 'essay'\npoints = 10\nmanual = true\nfiles = ['essay.txt']\n\
        rubric = [{ item = 'clear', points = 7, text = 'Clear.' }]";
    course.write(
        "hw/assignment.toml",
        format!("format = 1\n[[problem]]\n{problem}\n"),
    );
    course.write("in/ann/essay.txt", "Words.\n");
    course
}

fn mark(course: &Course, points: u8) {
    course.write(
        "out/marks/ta.csv",
        format!("student,problem,points\nann,essay,{points}\n"),
    );
}

#[test]
fn a_run_that_stops_after_writing_the_grades_is_not_taken_for_an_edit() {
    let course = with_an_essay();
    course.grade("");
    let stop_at = |points| {
        mark(&course, points);
        fs::remove_file(course.path("out/index.html")).unwrap();
        fs::create_dir(course.path("out/index.html")).unwrap();
        let run = course.run("grade hw in --out out").fails_with("index.html");
        fs::remove_dir(course.path("out/index.html")).unwrap();
        course.write("out/index.html", "");
        assert_eq!(course.grades(), [format!("ann {points} = {points}")]);
        assert_lacks!(run.stderr, "was edited");
    };
    stop_at(4);
    stop_at(5);
    mark(&course, 9);
    assert_eq!(course.grade("").stderr, "");

    stop_at(6);
    let typed = course
        .read("out/grades.csv")
        .replace(",0,\n", ",0,see me\n");
    course.write("out/grades.csv", &typed);
    course.grade("").warns("To set a score, use overrides.csv");
    assert_eq!(course.read("out/grades-as-typed-1.csv"), typed);
}

#[test]
fn a_marks_file_of_items_needs_no_points() {
    let course = with_an_essay();
    course.write(
        "out/marks/ta.csv",
        "student,problem,item\nann,essay,clear\n",
    );
    course.grade("");
    assert_eq!(course.grades(), ["ann 7 = 7"]);
    course.write(
        "out/marks/ta.csv",
        "student,problem,item,score\nann,essay,,3\n",
    );
    course
        .run("grade hw in --out out")
        .fails_with("ta.csv:2: there is no column `points`");
}

#[test]
fn export_counts_the_latest_marks_and_packs_the_reports_of_a_folder() {
    let course = with_an_essay();
    mark(&course, 4);
    course.grade("");
    mark(&course, 9);
    course.write(
        "book.csv",
        "Student,ID,SIS Login ID,Essay (7)\nAnn,1,ann,\n",
    );
    course
        .run("export out --to canvas --sheet book.csv --feedback back.zip")
        .succeeds()
        .says("Ann,1,ann,9\n")
        .warns("ann essay: 4 → 9");
    let page = course.bytes("out/students/ann/report.html");
    assert_eq!(
        unzip(&course.bytes("back.zip")),
        [("ann_report.html".to_owned(), page)]
    );
}

#[test]
fn a_student_whose_address_comes_with_a_new_number_keeps_one_row() {
    let course = with_an_essay();
    course.write("first/bo@example.edu_q_501/essay.txt", "Old.\n");
    course.write("second/bo@example.edu_q_509/essay.txt", "New.\n");
    course.run("grade hw first --out out").succeeds();
    course.run("grade hw second --out out").succeeds();
    assert_eq!(course.grades().len(), 1);
    assert_contains!(course.report("bo@example.edu_q_501"), "New.");
}

#[test]
fn two_runs_at_once_keep_both_downloads() {
    let course = with_an_essay();
    course.write("second/bo/essay.txt", "Words.\n");
    std::thread::scope(|scope| {
        scope.spawn(|| course.grade(""));
        course.run("grade hw second --out out").succeeds();
    });
    assert_eq!(course.grades().len(), 2);
}
