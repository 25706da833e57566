//! Mistakes in the sheets and policies of the term are told at their lines.

use std::fs;

use crate::support::{Course, MANIFEST};
use crate::term::{DUE, with_policies};

/// Each of the faults is some rows for `file`, and the error that follows the file's name.
#[track_caller]
fn assert_refused(course: &Course, file: &str, header: &str, faults: &[(&str, &str)]) {
    for (rows, error) in faults {
        assert_refused_file(
            course,
            file,
            &format!("{header}\n{rows}\n"),
            &format!("{file}:{error}"),
        );
    }
}

#[track_caller]
fn assert_refused_file(course: &Course, file: &str, text: &str, error: &str) {
    let file = format!("out/{file}");
    course.write(&file, text);
    let before = course.files("out");
    course
        .run("grade hw in --out out --seed 3")
        .fails_with(error);
    assert!(
        course.files("out") == before,
        "a run that failed on {file} changed the folder"
    );
    fs::remove_file(course.path(&file)).unwrap();
    let _ = fs::remove_dir_all(course.path("out/fixes"));
}

#[test]
fn a_bad_row_is_an_error_at_its_line_and_nothing_is_lost() {
    let course = with_policies();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.hand_in("in/bob", "a + b", "2 * a");
    let header = "student,problem,points,comment";
    course.write("out/marks/a.csv", format!("{header}\nann,style,4,\n"));
    course.grade(DUE);
    fs::remove_file(course.path("out/overrides.csv")).unwrap();

    let marks = [
        (
            "\nanne,sum,1,",
            "3: unknown student `anne`. Did you mean `ann`?",
        ),
        (
            "ann,summ,1,",
            "2: unknown problem `summ`. Did you mean `sum`?",
        ),
        (
            "ann,style,3,",
            "2: `ann` gets 3 for `style` here, but 4 at out/marks/a.csv:2",
        ),
        ("ann,sum,two,", "2: `two` is not a number"),
        ("ann,sum,2,5", "2: this may be a decimal comma"),
        ("ann,sum,2,good, but", "2: this row has more cells"),
        ("bob,style,-1,", "2: a manual problem starts from 0"),
    ];
    assert_refused(&course, "marks/b.csv", header, &marks);
    let workbook = [("", "1: there is no column `student`")];
    assert_refused(&course, "marks/b.xlsx", "PK", &workbook);

    let header = "student,problem,score,comment";
    let misplaced = [("ann,sum,2,", "1: there is no column `points`")];
    assert_refused(&course, "marks/b.csv", header, &misplaced);
    let overrides = [
        ("zed,sum,1,", "2: unknown student `zed`"),
        ("ann,sum,,", "2: the score is missing"),
        ("ann,sum,-1,", "2: an override is the new score"),
        ("ann,sum,1,\nann,sum,2,", "3: `ann` gets 2"),
    ];
    assert_refused(&course, "overrides.csv", header, &overrides);

    let groups = [
        ("1,ann\n2,ann", "3: `ann` is already in another group"),
        ("1,ann\n1,zed", "3: unknown student `zed`"),
    ];
    assert_refused(&course, "groups.csv", "group,student", &groups);
    let extensions = [
        (
            "ann,2023-09-22",
            "2: 22 Sep 2023, 23:59 -05 is before the deadline",
        ),
        (
            "ann,10/11/2024",
            "2: `10/11/2024` could be 2024-10-11 or 2024-11-10",
        ),
    ];
    assert_refused(&course, "extensions.csv", "student,due", &extensions);
    let times = [
        ("ann,Friday", "2: `Friday` is not a date and time"),
        ("ann,2024-09-21", "2: the time of day is missing"),
    ];
    assert_refused(&course, "times.csv", "student,time", &times);

    let unknown = "fixes/zed: unknown student `zed`";
    assert_refused_file(&course, "fixes/zed/sum.c", "\n", unknown);
    let stray = "fixes/ann/notes.txt is not a file of any problem";
    assert_refused_file(&course, "fixes/ann/notes.txt", "later\n", stray);
}

#[test]
fn what_looks_like_a_slip_gets_a_warning() {
    let course = Course::new();
    course.hand_in("in/007", "a + b", "2 * a");
    course.write("out/groups.csv", "group,student\nred,7.0\n");
    course.write("out/times.csv", "student,time\n7,10/2/2024 9:00\n");
    course.write("out/marks.csv", "student,problem,points\n7,sum,1\n");
    course.grade(DUE);
    course.write("out/extension.csv", "student,days\n7,20\n");
    course
        .grade(DUE)
        .warns("groups.csv:2: nobody else is in the group `red`")
        .warns("times.csv:2: `10/2/2024 9:00` is read as 2024-10-02")
        .warns("marks.csv is not read")
        .warns("extension.csv is not read. Should it be extensions.csv?")
        .warns("no [late] table");
    assert_eq!(course.grades(), ["007 12 8 = 20, late 12"]);
}

#[test]
fn a_bad_policy_or_deadline_is_refused() {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "2 * a");
    course
        .run("grade hw in --out out --due 2024-09-20T23:59")
        .fails_with("has no time zone");
    for (table, error) in [
        (
            "[late]\npenalty_per_day = 110",
            "assignment.toml:17: `penalty_per_day` must be from 0 to 100",
        ),
        (
            "[late]\npenalty_per_day = 1\ngrace_minute = 5",
            "assignment.toml:18: unknown key `grace_minute`. Did you mean",
        ),
        (
            "[repairs]\npenalty = -5",
            "assignment.toml:17: `penalty` must be from 0 to 100",
        ),
    ] {
        course.write("hw/assignment.toml", format!("{MANIFEST}{table}\n"));
        course.run("grade hw in --out out").fails_with(error);
    }
}
