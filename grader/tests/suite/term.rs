//! The rest of the term: marks by hand, repairs, lateness, pairs and regrades.

use std::fs;

use crate::support::{Course, SECRETS, SMALL_SUMS_ONLY, program};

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

pub const DUE: &str = "--due 2024-09-20T23:59-05:00";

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

pub fn with_policies() -> Course {
    Course::with_keys(POLICIES)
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
    assert_contains!(course.report("ann"), "unknown\">not marked yet / 5");
    assert_contains!(course.read("out/index.html"), "<small>not marked yet");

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
    assert_contains!(course.report("bob"), "Magic, and needless, 1000");
    assert!(!course.path("out/to-mark").exists());

    // A repair.
    course.write("out/fixes/cy/sum.c", program("b + a").replace('\n', "\r\n"));
    course.grade("").says("cy sum: 0 → 9 (repair added)");
    assert_eq!(course.grades()[2], "cy 9 8 5 = 22");
    let report = course.report("cy");
    assert_contains!(report, "-    return 0<", "+    return 0;<", "25% of 12");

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
    let report = course.report("bob");
    assert_contains!(
        report,
        "due 22 Sep 2024, 23:59 -05 with your extension: 1 day late. That costs 10% of 7."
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
    assert_eq!(course.report("dee"), course.report("ann"));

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
        .says("changed since the repair was made")
        .says("cy sum: 9 → 12");
    let mut grades = [
        "ann 12 6.4 4.5 = 22.9, late 2",
        "bob 6.3 8 2.7 = 17, late 1, source changed",
        "cy 12 8 5 = 25, source changed",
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
    let marks = course.read("out/marks/first.csv");
    course.write(
        "out/marks/first.csv",
        marks.replace("bob;style;3;", "bob;style;3;Seen again"),
    );
    fs::remove_dir_all(course.path("out/fixes/cy")).unwrap();
    course
        .grade("--student bob")
        .says("Graded 2 programs;")
        .says(SECRETS[1]);
    grades[1] = "bob 6.3 8 2.7 = 17, late 1";
    assert_eq!(course.grades(), grades);
    course.grade("").says("No grade changed.");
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
    assert_eq!(course.result("dee")["adjustments"][0]["score"], -11.0);
}

#[test]
fn a_repair_may_have_the_students_own_name_for_the_file_or_supply_a_missing_one() {
    let course = Course::new();
    course.write("in/ann/Sum (1).C", program("a +"));
    course.write("out/fixes/ann/Sum (1).C", program("a + b"));
    course.write("out/fixes/ann/twice.c", program("2 * a"));
    course.grade("");
    assert_eq!(course.grades(), ["ann 12 8 = 20"]);
    assert_eq!(course.report("ann").matches("The repair<").count(), 2);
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
    let essay = "[[problem]]\nname = 'essay'\npoints = 5\nmanual = true\nfiles = ['essay.txt']\n";
    let course = Course::with_keys(essay);
    course.hand_in("in/ann", "a + b", "2 * a");
    course.grade("").says("No file is named essay.txt.");
    course.write("in/ann/Essay.txt", "Words.");
    assert_lacks!(course.grade("").stdout, "No file is named");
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
    let course = Course::with_keys("[late]\npenalty_per_day = 50\n");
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
fn a_repair_costs_no_more_than_it_gains() {
    let course = with_policies();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.write("out/fixes/ann/twice.c", program("a + a"));
    course.grade("");
    assert_contains!(
        course.read("out/students/ann/report.html"),
        "You keep what your own program earns"
    );
    assert_contains!(course.read("out/grades.csv"), "ann,ann,12,8,");
    course.write("out/fixes/ann/twice.c", program("a"));
    course.grade("").says("Take the repair back");
    assert_contains!(course.read("out/grades.csv"), "ann,ann,12,8,");
}

#[test]
fn a_repair_of_earlier_work_that_comes_from_another_copy_is_not_used() {
    let course = with_policies();
    course.hand_in("in/ann", "a + b", "3 * a /* three times */");
    course.grade("");
    course.hand_in("in/ann", "a + b", "a");
    course.grade("");
    course.write("out/fixes/ann/twice.c", program("2 * a /* three times */"));
    course.grade("").says("Redo or remove fixes/ann/twice.c");
    course.write("out/fixes/ann/twice.c", program("2 * a /* three times? */"));
    course.grade("");
    assert_contains!(course.read("out/grades.csv"), "ann,ann,12,6,");
}
