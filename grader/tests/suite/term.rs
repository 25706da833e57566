//! The rest of the term: marks by hand, repairs, lateness, pairs and regrades.

use std::fs;

use crate::course::{Course, MANIFEST, SECRETS, SMALL_SUMS_ONLY, program};

const POLICIES: &str = r#"
[[problem]]
name = "style"
points = 5
manual = true

[late]
penalty_per_day = 10
grace_minutes = 15
max_days = 3

[repairs]
penalty = 25
"#;

const DUE: &str = "--due 2024-09-20T23:59-05:00";

/// A sheet as Excel saves it in much of Europe.
fn from_excel(sheet: &str) -> String {
    format!(
        "\u{feff}{};;;\r\n",
        sheet
            .replace(',', ";")
            .replace('.', ",")
            .replace('\n', "\r\n")
    )
}

fn with_policies() -> Course {
    let course = Course::new();
    course.write("hw/assignment.toml", format!("{MANIFEST}{POLICIES}"));
    course
}

#[test]
fn a_term_is_played_through() {
    let course = with_policies();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.hand_in("in/bob", SMALL_SUMS_ONLY, "a + a");
    course.write(
        "in/cy/sum.c",
        program("b + a").replace("return 0;", "return 0"),
    );
    course.write("in/cy/twice.c", program("a * 2"));
    course.write(
        "roster.csv",
        "student,name\nann,Ann Sample\nbob,Bob Sample\ncy,Cy Sample\ndee,Dee Sample\n\
         eve,Eve Sample\n",
    );
    let download = course.files("in");
    let missing = ["dee 0 0 0 = 0, missing", "eve 0 0 0 = 0, missing"];
    course.grade("--roster roster.csv");
    assert_eq!(
        course.grades()[..3],
        [
            "ann 12 8 _ = 20, unmarked",
            "bob 8 8 _ = 16, unmarked",
            "cy 0 8 _ = 8, unmarked"
        ]
    );
    assert_eq!(course.grades()[3..], missing);

    // Marks by hand, from two assistants. One starts from the blank sheet.
    assert_eq!(
        course.json("out/class.json")["students"][0]["unmarked"][0],
        "style"
    );
    let blank = course.read("out/to-mark/style.csv");
    course.write(
        "out/marks/first.csv",
        from_excel(
            &blank
                .replace("ann,style,,", "ann,style,4.5,Tidy")
                .replace("bob,style,", "bob,style,3"),
        ),
    );
    course.write(
        "out/marks/second.csv",
        "student,problem,points,comment\ncy,style,5,\nbob,style,3,Agreed\n\
         bob,sum,-1,\"Magic, and needless, 1000\"\n",
    );
    course
        .grade("")
        .says("bob sum: 8 → 7 (mark added)")
        .says("ann style: none → 4.5 (mark added)");
    assert_eq!(
        course.grades()[..3],
        ["ann 12 8 4.5 = 24.5", "bob 7 8 3 = 18", "cy 0 8 5 = 13"]
    );
    assert!(
        course
            .read("out/students/bob/report.html")
            .contains("Magic, and needless, 1000")
    );
    assert!(!course.path("out/to-mark").exists());

    // A repair.
    course.write("out/fixes/cy/sum.c", program("b + a").replace('\n', "\r\n"));
    course.grade("").says("cy sum: 0 → 9 (repair added)");
    assert_eq!(course.grades()[2], "cy 9 8 5 = 22");
    let report = course.read("out/students/cy/report.html");
    assert!(
        report.contains("-    return 0<")
            && report.contains("+    return 0;<")
            && report.contains("25% of 12")
    );

    // Lateness: one of Ann's files is late, Bob has an extension, and Cy's time is not known.
    course.write(
        "out/times.csv",
        from_excel(
            "student,problem,time\nann,,9/20/2024 23:59\nann,twice,9/22/2024 9:00\n\
             bob,,9/23/2024 12:00\n",
        ),
    );
    course.write("out/extensions.csv", "student,days\nbob,2\n");
    course
        .grade(DUE)
        .says("ann twice: 8 → 6.4 (late penalty added)");
    let late = [
        "ann 12 6.4 4.5 = 22.9, late 2",
        "bob 6.3 7.2 2.7 = 16.2, late 1",
        "cy 9 8 5 = 22, time unknown",
    ];
    assert_eq!(course.grades()[..3], late);
    let report = course.read("out/students/bob/report.html");
    assert!(
        report.contains(
            "due 22 Sep 2024, 23:59 -05 with your extension: 1 day late. That costs 10% of 7."
        ),
        "{report}"
    );

    // A pair. The flags are forgotten from here on, and change nothing.
    course.write(
        "out/groups.csv",
        from_excel("group,student\n1,ann\n1,Dee Sample\n"),
    );
    course
        .grade("")
        .says("Graded 0 programs;")
        .says("dee sum: 0 → 12 (group changed)");
    assert_eq!(course.grades()[..3], late);
    assert_eq!(course.grades()[3], "dee 12 6.4 4.5 = 22.9, late 2");
    assert_eq!(
        course.read("out/students/dee/report.html"),
        course.read("out/students/ann/report.html")
    );

    // An override, and then a second download, with one file each from Bob and Cy, and Eve's work.
    let overrides = "student,problem,score,comment\nbob,twice,8,The site was down\n";
    course.write("out/overrides.csv", overrides);
    course.grade("").says("bob twice: 7.2 → 8 (override added)");
    course.write("later/bob/twice.c", program("a << 1"));
    course.write("later/cy/sum.c", program("a + b + 0"));
    course.hand_in("later/eve", SMALL_SUMS_ONLY, "a + a");
    course.write(
        "out/times.csv",
        course.read("out/times.csv") + "eve;;2024-09-21 00:10\r\ncy;;2024-09-19 08:00\r\n",
    );
    let run = course
        .run("grade hw later --out out")
        .succeeds()
        .says("eve sum: 0 → 8 (new submission)");
    run.says("changed since the override was made")
        .says("changed since the repair was made");
    let mut grades = [
        "ann 12 6.4 4.5 = 22.9, late 2",
        "bob 6.3 8 2.7 = 17, late 1, source changed",
        "cy 9 8 5 = 22, source changed",
        "dee 12 6.4 4.5 = 22.9, late 2",
        "eve 8 8 _ = 16, unmarked",
    ];
    assert_eq!(course.grades(), grades);
    assert_eq!(course.read("out/overrides.csv"), overrides);

    // The first download, given again, undoes nothing.
    course.grade("").says("No grade changed.");
    assert_eq!(course.grades(), grades);

    // All are looked at. Only the student who is named is regraded, and staff see the hidden case.
    course.write(
        "out/overrides.csv",
        overrides.replace("down", "down; seen again"),
    );
    let marks = course.read("out/marks/second.csv");
    course.write(
        "out/marks/second.csv",
        marks
            .replace("Agreed", "Still agreed")
            .replace("cy,style,5,", "cy,style,5,Still tidy"),
    );
    fs::remove_dir_all(course.path("out/fixes/cy")).unwrap();
    course
        .grade("--student bob")
        .says("Graded 2 programs;")
        .says(SECRETS[1]);
    grades[1] = "bob 6.3 8 2.7 = 17, late 1";
    assert_eq!(course.grades(), grades);
    course.grade("").says("cy sum: 9 → 12 (repair removed)");
    assert_eq!(course.grades()[2], "cy 12 8 5 = 25");

    // Bob's mark of -1 outlasts a change in his automatic score.
    course.write("hw/sum/cases/secret.in", "7 2\n");
    course.write("hw/sum/cases/secret.out", "9\n");
    course
        .grade("")
        .says("bob sum: 6.3 → 9.9 (problem changed)");
    assert_eq!(course.files("in"), download);
}

#[test]
fn a_bad_row_is_an_error_at_its_line_and_nothing_is_lost() {
    let course = with_policies();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.hand_in("in/bob", "a + b", "2 * a");
    course.write(
        "out/marks/a.csv",
        "student,problem,points,comment\nann,style,4,\n",
    );
    course.grade(DUE);
    fs::remove_file(course.path("out/overrides.csv")).unwrap();
    let (marks, overrides) = (
        "student,problem,points,comment\n",
        "student,problem,score,comment\n",
    );
    for (file, header, rows, error) in [
        (
            "marks/b.csv",
            marks,
            "\nanne,sum,1,",
            "marks/b.csv:3: unknown student `anne`. Did you mean `ann`?",
        ),
        (
            "marks/b.csv",
            marks,
            "ann,summ,1,",
            "marks/b.csv:2: unknown problem `summ`. Did you mean `sum`?",
        ),
        (
            "marks/b.csv",
            marks,
            "ann,style,3,",
            "marks/b.csv:2: `ann` gets 3 for `style` here, but 4 at out/marks/a.csv:2",
        ),
        (
            "marks/b.csv",
            marks,
            "ann,sum,two,",
            "marks/b.csv:2: `two` is not a number",
        ),
        (
            "marks/b.csv",
            marks,
            "ann,sum,2,5",
            "marks/b.csv:2: this may be a decimal comma",
        ),
        (
            "marks/b.csv",
            marks,
            "ann,sum,2,good, but",
            "marks/b.csv:2: this row has more cells",
        ),
        (
            "marks/b.csv",
            marks,
            "bob,style,-1,",
            "marks/b.csv:2: a manual problem starts from 0",
        ),
        (
            "marks/b.csv",
            overrides,
            "ann,sum,2,",
            "marks/b.csv:1: there is no column `points`",
        ),
        (
            "marks/b.xlsx",
            "PK",
            "",
            "marks/b.xlsx:1: there is no column `student`",
        ),
        (
            "overrides.csv",
            overrides,
            "zed,sum,1,",
            "overrides.csv:2: unknown student `zed`",
        ),
        (
            "overrides.csv",
            overrides,
            "ann,sum,,",
            "overrides.csv:2: the score is missing",
        ),
        (
            "overrides.csv",
            overrides,
            "ann,sum,-1,",
            "overrides.csv:2: an override is the new score",
        ),
        (
            "overrides.csv",
            overrides,
            "ann,sum,1,\nann,sum,2,",
            "overrides.csv:3: `ann` gets 2",
        ),
        (
            "groups.csv",
            "group,student\n",
            "1,ann\n2,ann",
            "groups.csv:3: `ann` is already in another group",
        ),
        (
            "groups.csv",
            "group,student\n",
            "1,ann\n1,zed",
            "groups.csv:3: unknown student `zed`",
        ),
        (
            "extensions.csv",
            "student,due\n",
            "ann,2023-09-22",
            "extensions.csv:2: 22 Sep 2023, 23:59 -05 is before the deadline",
        ),
        (
            "extensions.csv",
            "student,due\n",
            "ann,10/11/2024",
            "extensions.csv:2: `10/11/2024` could be 2024-10-11 or 2024-11-10",
        ),
        (
            "times.csv",
            "student,time\n",
            "ann,Friday",
            "times.csv:2: `Friday` is not a date and time",
        ),
        (
            "times.csv",
            "student,time\n",
            "ann,2024-09-21",
            "times.csv:2: the time of day is missing",
        ),
        (
            "fixes/zed/sum.c",
            "",
            "",
            "fixes/zed: unknown student `zed`",
        ),
        (
            "fixes/ann/notes.txt",
            "",
            "later",
            "fixes/ann/notes.txt is not a file of any problem",
        ),
    ] {
        let file = format!("out/{file}");
        course.write(&file, format!("{header}{rows}\n"));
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
}

#[test]
fn the_arithmetic_has_its_bounds() {
    let course = with_policies();
    for student in ["ann", "bob", "cy", "dee"] {
        course.hand_in(&format!("in/{student}"), "a + b", "2 * a");
    }
    let marks = "student,problem,points,comment\nann,sum,-20,\nann,style,50,\nbob,style,5,\n\
        cy,sum,-1,Both\ndee,sum,-1,Both\ncy,style,2,\n";
    course.write("out/marks/a.csv", marks);
    course.write("out/marks/a (copy).csv", marks);
    course.write("out/groups.csv", "group,student\nx,cy\nx,dee\n");
    course.write(
        "out/overrides.csv",
        "student,problem,score,comment\ndee,total,10,Did not take part\n",
    );
    course.write(
        "out/times.csv",
        "student,time\nann,2024-09-21T05:14Z\nbob,2024-09-24 00:15\ndee,2024-09-01 10:00\n",
    );
    course.write("out/fixes/ann/twice.c", program("2 * a").trim_end());
    course.grade(DUE).says("the same as the student's file");
    let grades = [
        "ann 0 8 50 = 58, above maximum / flagged",
        "bob 0 0 0 = 0, late 4",
        "cy 11 8 2 = 21",
        "dee 11 8 2 = 10",
    ];
    assert_eq!(course.grades(), grades);
    assert_eq!(
        course.json("out/students/dee/result.json")["adjustments"][0]["score"],
        -11.0
    );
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
    let warnings = course.grade(DUE).stderr;
    for warning in [
        "groups.csv:2: nobody else is in the group `red`",
        "times.csv:2: `10/2/2024 9:00` is read as 2024-10-02",
        "marks.csv is not read",
        "extension.csv is not read. Should it be extensions.csv?",
        "no [late] table",
    ] {
        assert!(warnings.contains(warning), "no `{warning}` in:\n{warnings}");
    }
    assert_eq!(course.grades(), ["007 12 8 = 20, late 12"]);
}

#[test]
fn a_repair_may_have_the_students_own_name_for_the_file_or_supply_a_missing_one() {
    let course = Course::new();
    course.write("in/ann/Sum (1).C", program("a +"));
    course.write("out/fixes/ann/Sum (1).C", program("a + b"));
    course.write("out/fixes/ann/twice.c", program("2 * a"));
    course.grade("");
    assert_eq!(course.grades(), ["ann 12 8 = 20"]);
    assert_eq!(
        course
            .read("out/students/ann/report.html")
            .matches("The repair<")
            .count(),
        2
    );
}

#[test]
fn a_group_is_graded_on_its_first_members_answer_and_on_the_others_for_what_that_lacks() {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.write("in/bob/sum.c", program(SMALL_SUMS_ONLY));
    course.write("out/groups.csv", "group,student\n1,bob\n1,ann\n");
    course
        .grade("")
        .says("Graded 2 programs;")
        .says("The group handed in different answers");
    assert_eq!(
        course.grades(),
        ["ann 8 8 = 16, flagged", "bob 8 8 = 16, flagged"]
    );
}

#[test]
fn a_partners_work_beats_an_unchanged_starter() {
    let course = Course::new();
    course.write("hw/sum/starter/sum.c", program("0 /* FIXME */"));
    course.hand_in("in/ann", "0 /* FIXME */", "2 * a");
    course.hand_in("in/bob", "a + b", "2 * a");
    for rows in ["1,ann\n1,bob\n", "1,bob\n1,ann\n"] {
        course.write("out/groups.csv", format!("group,student\n{rows}"));
        course.grade("");
        assert_eq!(course.grades(), ["ann 12 8 = 20", "bob 12 8 = 20"]);
    }
}

#[test]
fn a_time_that_was_given_for_an_earlier_file_is_flagged_until_it_is_changed() {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "a");
    course.write("out/times.csv", "student,time\nann,2024-09-21 10:00\n");
    course.grade(DUE);
    course.hand_in("in/ann", "a + b", "2 * a");
    for _ in 0..2 {
        course.grade("").says("since its time was put in times.csv");
        assert_eq!(course.grades(), ["ann 12 8 = 20, late 1, source changed"]);
    }
    course.write("out/times.csv", "student,time\nann,2024-09-23 10:00\n");
    course.grade("");
    assert_eq!(course.grades(), ["ann 12 8 = 20, late 3"]);
}

#[test]
fn a_marker_is_told_who_left_out_a_manual_problems_file() {
    let course = Course::new();
    let essay = "[[problem]]\nname = 'essay'\npoints = 5\nmanual = true\nfiles = ['essay.txt']\n";
    course.write("hw/assignment.toml", format!("{MANIFEST}{essay}"));
    course.hand_in("in/ann", "a + b", "2 * a");
    course.grade("").says("No file is named essay.txt.");
    course.write("in/ann/Essay.txt", "Words.");
    assert!(!course.grade("").stdout.contains("No file is named"));
}

#[test]
fn a_mark_is_not_outdated_when_a_partner_joins() {
    let course = Course::new();
    course.hand_in("in/bob", "a + b", "2 * a");
    course.write("roster.csv", "student\nann\nbob\n");
    course.write("out/marks/a.csv", "student,problem,points\nbob,sum,-2\n");
    course.grade("--roster roster.csv");
    course.write("out/groups.csv", "group,student\n1,ann\n1,bob\n");
    course.grade("");
    assert_eq!(course.grades(), ["ann 10 8 = 18", "bob 10 8 = 18"]);
}

#[test]
fn a_blank_sheet_that_was_filled_in_where_it_lay_is_kept() {
    let course = with_policies();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.grade("");
    let filled = course
        .read("out/to-mark/style.csv")
        .replace("style,", "style,4");
    course.write("out/to-mark/style.csv", &filled);
    course
        .grade("")
        .says("has been written in. Move it into out/marks/");
    assert_eq!(course.read("out/to-mark/style.csv"), filled);
}

#[test]
fn moodles_worksheet_makes_only_the_changed_file_late() {
    let course = Course::new();
    course.write(
        "hw/assignment.toml",
        format!("{MANIFEST}[late]\npenalty_per_day = 50\n"),
    );
    let worksheet = |time: &str| {
        let header = "\u{feff}ID,\"Vollständiger Name\",Status,Bewertung,\"Zuletzt geändert \
            (Abgabe)\",\"Zuletzt geändert (Bewertung)\"";
        course.write(
            "out/worksheet.csv",
            format!(
                "{header}\nTeilnehmer/in7,Ann Sample,,,\"{time}\",-\n\
                 Teilnehmer/in8,Bob Sample,,,-,-\n"
            ),
        );
    };
    let grade = || course.grades()[0].split_once(' ').unwrap().1.to_owned();
    course.hand_in("in/Ann Sample_7_assignsubmission_file", "a + b", "a");
    worksheet("Freitag, 20. September 2024, 22:35");
    course.grade(DUE);
    assert_eq!(grade(), "12 0 = 12");
    course.hand_in("in/Ann Sample_7_assignsubmission_file", "a + b", "2 * a");
    course.grade("");
    assert_eq!(grade(), "12 8 = 20, time unknown");
    worksheet("Samstag, 21. September 2024, 10:00");
    course.grade("");
    assert_eq!(grade(), "12 4 = 16, late 1");
}

#[test]
fn gradescopes_submitters_prefill_the_groups() {
    let course = Course::new();
    course.hand_in("in/assignment_1_export/submission_11", "a + b", "2 * a");
    let submitter = |name: &str| {
        format!(
            "  - :name: {name} Sample\n    :email: {}@example.edu\n",
            name.to_lowercase()
        )
    };
    let metadata = format!(
        "submission_11:\n  :submitters:\n{}{}  :created_at: 2024-09-21 09:00:00.000000000 -07:00\n",
        submitter("Ann"),
        submitter("Bob")
    );
    course.write("in/assignment_1_export/submission_metadata.yml", metadata);
    course.grade(DUE).says("Graded 2 programs;");
    let grades = course.grades();
    assert!(
        grades.len() == 2 && grades.iter().all(|row| row.ends_with(" 12 8 = 20, late 1")),
        "{grades:?}"
    );
    let groups = course.read("out/groups.csv");
    assert!(
        groups.matches("group-1,").count() == 2 && groups.contains("Bob Sample"),
        "{groups}"
    );
    course.grade("").says("No grade changed.");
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
