//! What must not cost anyone work or points: a corrected test, a moved folder, a damaged file, a typed
//! score.

use std::fs;

use crate::support::{Course, SMALL_SUMS_ONLY, program};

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
