//! `grader course`: a whole term from one file.

use std::fs;
use std::process::Stdio;

use crate::support::browser::Browser;
use crate::support::{Course, MANIFEST, SMALL_SUMS_ONLY, eventually, program, unzip};

const ROSTER: &str = "student,name,email\nann,Ann Sample,ann@example.edu\nbob,Bob Sample,bob@example.edu\ncy,Cy <b>Sample,cy@example.edu\n";

/// The assignments `w1`, `w2` and so on are copies of `hw`, due on the 10th of each month.
fn term(assignments: usize, keys: &str) -> Course {
    let course = Course::new();
    let mut manifest =
        format!("format = 1\nroster = 'roster.csv'\n{keys}\n[late]\npenalty_per_day = 10\n");
    for number in 1..=assignments {
        for (name, bytes) in course.files("hw") {
            course.write(&format!("w{number}/{}", name.display()), bytes);
        }
        course.write(
            &format!("w{number}/assignment.toml"),
            MANIFEST.replace("Sums", &format!("Week {number}")),
        );
        manifest += &format!(
            "[[assignment]]\npath = 'w{number}'\nsubmissions = 'in{number}'\ndue = '2024-0{number}-10 23:59 UTC'\n"
        );
    }
    course.write("course.toml", manifest);
    course.write("roster.csv", ROSTER);
    course
}

/// Right answers, each so many days late.
fn hand_in(course: &Course, number: usize, students: &[(&str, u32)]) {
    let mut times = "student,time\n".to_owned();
    for (student, late) in students {
        course.hand_in(&format!("in{number}/{student}"), "a + b", "2 * a");
        times += &format!("{student},2024-0{number}-{} 12:00\n", 10 + late);
    }
    course.write(&format!("results/w{number}/times.csv"), times);
}

const RUN: &str = "course . --no-diagnose";

/// Without the names and the concerns.
fn rows(course: &Course) -> Vec<String> {
    let mut reader = csv::Reader::from_path(course.path("results/term.csv")).unwrap();
    let line = |row: csv::StringRecord| {
        format!(
            "{} {}",
            &row[0],
            Vec::from_iter(&row)[2..row.len() - 1].join(",")
        )
    };
    reader.records().map(|it| line(it.unwrap())).collect()
}

#[test]
fn partners_spend_their_own_days_and_a_corrected_time_gives_them_back() {
    let course = term(2, "late_days = 2");
    hand_in(&course, 1, &[("ann", 2), ("bob", 0)]);
    hand_in(&course, 2, &[("ann", 1)]);
    course.write(
        "results/w2/groups.csv",
        "student,group\nann,pair\nbob,pair\n",
    );
    course.hand_in("in2/cy", "a + b", "2 * a");
    course.run(RUN).succeeds();
    assert_eq!(
        rows(&course),
        ["ann 20,18,0,95", "bob 20,20,1,100", "cy 0,20,2,50"]
    );
    assert_contains!(course.read("results/term.csv"), "w2: time unknown");
    assert_contains!(
        course.read("results/w2/students/bob/report.html"),
        "1 used on this assignment, 0 used before it, and 1 left"
    );
    course
        .run(RUN)
        .succeeds()
        .says("w1: unchanged")
        .says("w2: unchanged");

    let before = course.read("results/w2/grades.csv");
    course.run("grade w2 in2 --out results/w2").succeeds();
    assert_eq!(course.read("results/w2/grades.csv"), before);

    hand_in(&course, 1, &[("ann", 1), ("bob", 0)]);
    course
        .run("course . --no-diagnose --dry-run")
        .succeeds()
        .says("18 → 20");
    assert_eq!(course.read("results/w2/grades.csv"), before);
    course
        .run("export results --to moodle")
        .fails_with("Run `grader course` first");
    course.run(RUN).succeeds().says("18 → 20");
    assert_eq!(rows(&course)[0], "ann 20,20,0,100");
}

#[test]
fn a_student_is_one_person_although_moodle_numbers_them_anew() {
    let course = term(2, "drop_lowest = 1");
    for (folder, sum) in [
        ("in1/Ann Sample_11", SMALL_SUMS_ONLY),
        ("in1/Bob Sample_12", "a + b"),
        ("in2/Bob Sample_11", "0"),
        ("in2/Ann Sample_25", "a + b"),
    ] {
        course.hand_in(&format!("{folder}_assignsubmission_file_"), sum, "2 * a");
    }
    course.run(RUN).succeeds();
    assert_eq!(
        rows(&course),
        ["ann 16,20,0,100", "bob 20,8,0,100", "cy 0,0,0,0"]
    );
    course
        .run("export results --to moodle")
        .succeeds()
        .says("Email address,w1,w2")
        .says("bob@example.edu,20,8");
    assert_lacks!(
        course.read("results/students/ann/term.html"),
        "Bob",
        "bob",
        "Cy "
    );
}

#[test]
fn a_broken_assignment_stops_no_other_and_an_earlier_folder_keeps_its_marks() {
    let course = term(3, "");
    (1..=2).for_each(|number| hand_in(&course, number, &[("ann", 0)]));
    course
        .run("grade w1 in1 --out results/w1 --due 2024-01-10T23:59Z")
        .succeeds();
    course.write(
        "results/w1/overrides.csv",
        "student,problem,score,comment\nann,sum,6,Copied in part\n",
    );
    course.write("w2/sum/solution/sum.c", program("a - b"));
    course.write(
        "extensions.csv",
        "student,assignment,days\nbob,w1,excused\n",
    );
    course
        .run(RUN)
        .exits(2)
        .warns("w2 was not graded")
        .says("w3: waits for");
    assert_eq!(rows(&course), ["ann 14,,,0,70", "bob ,,,0,", "cy 0,,,0,0"]);
}

#[test]
fn one_export_fills_in_every_column() {
    let course = term(2, "");
    hand_in(&course, 1, &[("ann", 0)]);
    hand_in(&course, 2, &[("ann", 1)]);
    course.run(RUN).succeeds();
    let export = |second: &str| {
        let header =
            format!("Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (70),{second},Final Score");
        course.write(
            "sheet.csv",
            format!("{header}\n    Points Possible,,,,,20,20,20,\n\"Sample, Ann\",1,,ann,A,,,,\n"),
        );
        course.run("export results --to canvas --sheet sheet.csv")
    };
    export("Quiz (71),Week 2 (72)")
        .succeeds()
        .says("ann,A,20,,18,");
    export("Pre-week 2 (71),Week 02: Sums (72)")
        .succeeds()
        .says("ann,A,20,,18,");
    export("Quiz (71),Week 2 attendance (72)").fails_with("for w2 in course.toml");
    export("Quiz (71),Essay (72)")
        .fails_with("for w2 in course.toml")
        .warns("Quiz")
        .warns("Essay");
}

#[test]
fn bad_input_gets_its_file_line_and_cause() {
    let course = term(1, "");
    hand_in(&course, 1, &[("ann", 0)]);
    let manifest = course.read("course.toml");
    for (old, new, error) in [
        ("submissions =", "submission =", "course.toml:8"),
        (" UTC", "", "course.toml:9"),
        ("'roster.csv'", "'list.csv'", "course.toml:2"),
    ] {
        course.write("course.toml", manifest.replace(old, new));
        course.run(RUN).fails_with(error);
    }
    course.write("course.toml", manifest);
    for (row, error) in [
        ("ann,w9,1", "w9"),
        ("dee,w1,1", "is nobody in this course"),
        ("ann,,excused", "needs its `assignment`"),
    ] {
        course.write(
            "extensions.csv",
            format!("student,assignment,days\n{row}\n"),
        );
        course.run(RUN).fails_with("extensions.csv:2").warns(error);
    }
    course.run("new fresh --course").succeeds();
    course.run("course fresh").succeeds().says("waits for");
}

#[test]
fn a_killed_run_loses_nothing() {
    let course = term(3, "late_days = 1");
    (1..=3).for_each(|number| hand_in(&course, number, &[("ann", 1), ("bob", 0)]));
    let mut child = course.command(RUN).stdout(Stdio::null()).spawn().unwrap();
    eventually("the first is graded", || {
        fs::exists(course.path("results/w1/grades.csv")).unwrap()
    });
    child.kill().unwrap();
    child.wait().unwrap();
    course.run(RUN).succeeds();
    assert_eq!(
        rows(&course)[..2],
        ["ann 20,18,18,0,93.33", "bob 20,20,20,1,100"]
    );
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_terms_page_leads_to_each_students_arithmetic() {
    let course = term(4, "late_days = 1");
    (1..=2).for_each(|number| hand_in(&course, number, &[("ann", 0), ("bob", 1), ("cy", 0)]));
    (3..=4).for_each(|number| hand_in(&course, number, &[("ann", 0), ("bob", 0)]));
    course.run(RUN).succeeds();
    let browser = Browser::start();
    browser.open_file(&course.path("results/index.html"));
    assert_contains!(browser.text("#fallen"), "Cy <b>Sample", "100% → 0%");
    assert_lacks!(browser.text("#fallen"), "Bob");
    browser.resize(360);
    assert_eq!(
        browser.value("document.documentElement.scrollWidth <= innerWidth"),
        true
    );
    browser.click("#students a[href*='bob/term']");
    browser.shows(
        "#arithmetic",
        "(1 × 100% + 1 × 90% + 1 × 100% + 1 × 100%) ÷ 4 = 97.5%",
    );
    browser.back();
    browser.click("#students a[href='w2/students/bob/report.html']");
    browser.shows(
        "main",
        "0 used on this assignment, 1 used before it, and 0 left",
    );
}

#[test]
fn namesakes_are_kept_apart_by_what_the_site_knows_of_them() {
    let course = term(2, "");
    let manifest = course.read("course.toml");
    course.write("course.toml", manifest.replace("roster = 'roster.csv'", ""));
    for (number, user, name, sum) in [
        (1, 701, "Sam Sample", "a + b"),
        (2, 702, "Sam Sample", "0"),
        (1, 703, "Ann Old", "a + b"),
        (2, 703, "Ann New", "a + b"),
    ] {
        course.hand_in(
            &format!("in{number}/{user}-50{number} - {name} - Jan 9, 2024 1035 AM"),
            sum,
            "2 * a",
        );
    }
    course.run(RUN).succeeds();
    assert_eq!(
        rows(&course),
        ["701 20,0,0,50", "702 0,8,0,20", "703 20,20,0,100"]
    );

    // Moodle's download has only names, and its worksheet has the addresses.
    let course = term(1, "");
    course.write(
        "roster.csv",
        "name,email\nSam Sample,a@example.edu\nSam Sample,b@example.edu\n",
    );
    course.hand_in("in1/Sam Sample_13_assignsubmission_file_", "a + b", "2 * a");
    course.run(RUN).succeeds();
    assert_eq!(
        rows(&course)[..2],
        ["a@example.edu ,0,", "b@example.edu ,0,"]
    );
    let header = "Identifier,Full name,Email address,Grade,Last modified (submission)";
    course.write(
        "results/w1/worksheet.csv",
        format!("{header}\nParticipant 13,Sam Sample,b@example.edu,,2024-01-09 10:00\n"),
    );
    course.run(RUN).succeeds();
    assert_eq!(
        rows(&course),
        ["a@example.edu 0,0,0", "b@example.edu 20,0,100"]
    );
}

#[test]
fn no_edit_is_lost_or_passed_over() {
    let course = term(2, "");
    (1..=2).for_each(|number| hand_in(&course, number, &[("ann", 0)]));
    course.hand_in("in1/bob", "a + b", "2 * a");
    course.run(RUN).succeeds();
    course.write("extensions.csv", "student,homework,days\nbob,w2,excused\n");
    course.run(RUN).fails_with("the heading `assignment`");
    course.write(
        "extensions.csv",
        "student,assignment,days\nbob,w2,excused\n",
    );
    for command in [
        "grade w2 in2 --out results/w2",
        "export results/w2 --to canvas",
    ] {
        course.run(command).fails_with("Run `grader course` first");
    }
    course.run("grade w1 in1 --out results/w1").succeeds();
    course
        .run("course . --no-diagnose --dry-run")
        .succeeds()
        .says("bob: 50 → 100");

    course.write(
        "results/term.csv",
        course.read("results/term.csv") + "see Bob on Monday\n",
    );
    course.run(RUN).succeeds().warns("term-as-typed");
    assert_contains!(course.everything_in("results"), "see Bob on Monday");

    fs::rename(course.path("w1"), course.path("lab1")).unwrap();
    course.write(
        "course.toml",
        course.read("course.toml").replace("'w1'", "'lab1'"),
    );
    course
        .run(RUN)
        .exits(2)
        .warns("results/w1 belongs to no assignment");
}

#[test]
fn a_fresh_roster_forgets_nobody() {
    let course = term(2, "late_days = 1");
    hand_in(&course, 1, &[("ann", 1), ("cy", 0)]);
    course.write(
        "results/w1/groups.csv",
        "student,group\ncy,pair\nbob,pair\n",
    );
    course.run(RUN).succeeds();
    // Ann has a new name and login, and Bob has left.
    course.write(
        "roster.csv",
        ROSTER
            .replace("ann,Ann Sample", "ann2,Ann Other")
            .replace("bob,Bob Sample,bob@example.edu\n", ""),
    );
    course.write("extensions.csv", "student,assignment,days\nbob,w2,1\n");
    hand_in(&course, 2, &[("ann2", 1)]);
    course.run(RUN).succeeds();
    assert_eq!(
        rows(&course),
        ["ann 20,18,0,95", "bob 20,,1,100", "cy 20,0,1,50"]
    );
    course
        .run(RUN)
        .succeeds()
        .says("w1: unchanged")
        .says("w2: unchanged");
}

#[test]
fn nothing_is_0_before_it_is_due_and_a_groups_feedback_is_no_members_own() {
    let course = term(1, "late_days = 1");
    course.write(
        "course.toml",
        course.read("course.toml").replace("2024-01", "2999-01"),
    );
    course.hand_in("in1/ann", "a + b", "2 * a");
    course.write(
        "results/w1/groups.csv",
        "student,group\nann,pair\nbob,pair\n",
    );
    course.write(
        "results/w1/overrides.csv",
        "student,problem,score,comment\nann,total,3,Did none of it\n",
    );
    course.run(RUN).succeeds();
    assert_eq!(rows(&course), ["ann 3,1,15", "bob 20,1,100", "cy ,1,"]);
    course.write("sheet.csv", "Student,ID,SIS Login ID,Week 1 (70)\n    Points Possible,,,20\n\"Sample, Bob\",2,bob,\n\"Sample, Cy\",3,cy,\n");
    course
        .run("export results/w1 --to canvas --sheet sheet.csv")
        .succeeds()
        .says("bob,20\n")
        .says("cy,\n");
    course
        .run("export results/w1 --feedback reports.zip")
        .succeeds();
    let reports = unzip(&course.bytes("reports.zip"));
    assert_contains!(String::from_utf8_lossy(&reports[0].1), "Did none of it");
    assert_lacks!(
        course.read("results/w1/students/ann/group/report.html"),
        "Did none of it",
        "Late days"
    );
}

#[test]
fn one_download_for_two_assignments_is_refused_unless_it_is_meant() {
    let course = term(2, "");
    hand_in(&course, 1, &[("ann", 0)]);
    let slip = course.read("course.toml").replace("in2", "in1");
    course.write("course.toml", &slip);
    course.run(RUN).fails_with("this is the download of w1 too");
    course.write("course.toml", slip + "shared = true\n");
    course.run(RUN).succeeds();
    assert_eq!(rows(&course)[0], "ann 20,20,0,100");
}

#[test]
fn what_is_excused_or_not_yet_due_is_blank_with_or_without_a_roster() {
    for roster in ["roster = 'roster.csv'", ""] {
        let course = term(2, "");
        course.write(
            "course.toml",
            course
                .read("course.toml")
                .replace("roster = 'roster.csv'", roster),
        );
        hand_in(&course, 1, &[("ann", 0)]);
        std::fs::remove_file(course.path("in1/ann/twice.c")).unwrap();
        hand_in(&course, 2, &[("ann", 0), ("bob", 0), ("cy", 0)]);
        course.write(
            "extensions.csv",
            "student,assignment,due\nann,w1,2099-01-01\nbob,w1,excused\ncy,w1,2099-01-01\n",
        );
        course.run(RUN).succeeds();
        assert_eq!(
            rows(&course),
            ["ann ,20,0,100", "bob ,20,0,100", "cy ,20,0,100"]
        );
        assert_lacks!(course.read("results/w1/grades.csv"), "Bob Sample,0");
        course.write("sheet.csv", "Student,ID,SIS User ID,SIS Login ID,Section,w1 (1),w2 (2)\nPoints Possible,,,,,20,20\nAnn Sample,1,,ann,A,,\nBob Sample,2,,bob,A,0,\n");
        course
            .run("export results --to canvas --sheet sheet.csv")
            .succeeds()
            .says("bob,A,EX,20");
    }
}

#[test]
fn a_broken_assignment_keeps_no_late_days_that_an_earlier_one_now_needs() {
    let course = term(2, "late_days = 2");
    hand_in(&course, 1, &[("ann", 0)]);
    hand_in(&course, 2, &[("ann", 2)]);
    course.run(RUN).succeeds();
    hand_in(&course, 1, &[("ann", 2)]);
    course.write("w2/assignment.toml", "broken");
    course.run(RUN).exits(2);
    assert_eq!(rows(&course)[..2], ["ann 20,,0,100", "bob 0,,2,0"]);
    course
        .run("export results --to moodle")
        .fails_with("the last run could not grade w2");
}

#[test]
fn a_new_login_gets_no_zero_and_an_assignment_without_weight_takes_no_late_day() {
    let course = term(2, "late_days = 1");
    course.write(
        "course.toml",
        course
            .read("course.toml")
            .replace("'in1'", "'in1'\nweight = 0"),
    );
    course.write("roster.csv", "student,name\nann,Ann Ash\nbob,Bob Birch\n");
    hand_in(&course, 1, &[("ann", 1), ("bob", 0)]);
    hand_in(&course, 2, &[("ann", 1), ("bob", 0)]);
    course.run(RUN).succeeds();
    assert_eq!(rows(&course)[0], "ann 18,20,0,100");
    course.write("roster.csv", "student,name\nann,Ann Ash\nbb,Bob Birch\n");
    course.run(RUN).succeeds();
    assert_contains!(
        course.read("results/term.csv"),
        "bb,Bob Birch,,,1,,w1: work may be under another name"
    );
}

#[test]
fn a_number_that_moodle_gives_to_a_classmate_is_refused() {
    let course = term(1, "");
    course.write(
        "roster.csv",
        "First name,Last name,ID number\nBob,Birch,2\nCat,Cole,3\n",
    );
    course.hand_in("in1/Ann Ash_7_assignsubmission_file", "a + b", "2 * a");
    course.write("results/w1/extensions.csv", "student,days\n2,5\n");
    course.run(RUN).succeeds();
    course.hand_in("in1/Cat Cole_2_assignsubmission_file", "a + b", "2 * a");
    course
        .run(RUN)
        .fails_with("`2` was Bob Birch in the last run, and is now Cat Cole");
}

#[test]
fn the_newest_roster_counts_where_rosters_disagree() {
    for (first, second) in [
        (
            "1,Ann Lee,ann@x.edu\n2,Bo Lee,bo@x.edu",
            "1,Bo Lee,bo@x.edu",
        ),
        (
            ",Ann Ash,bo@x.edu\n,Bo Lee,ann@x.edu",
            ",Ann Ash,ann@x.edu\n,Bo Lee,bo@x.edu",
        ),
    ] {
        let course = term(1, "");
        course.hand_in("in1/ann@x.edu", "a + b", "2 * a");
        course.hand_in("in1/bo@x.edu", "a + b", "a");
        for roster in [first, second] {
            let roster = format!("id,name,email\n{roster}\n");
            course.write(
                "roster.csv",
                if first.starts_with(',') {
                    roster.replace("\n,", "\n").replace("id,", "")
                } else {
                    roster
                },
            );
            course.run(RUN).succeeds();
        }
        let sheet = course.read("results/term.csv");
        assert_contains!(sheet, "Bo Lee,12,");
        assert_eq!(sheet.lines().count(), 3, "{sheet}");
    }
}

#[test]
fn an_export_waits_for_earlier_late_days_and_gives_nothing_to_a_namesake() {
    let course = term(2, "late_days = 2");
    course.write(
        "course.toml",
        course.read("course.toml") + "weight = 0.025\n",
    );
    let header = "OrgDefinedId,Username,Last Name,First Name";
    for week in [1, 2] {
        course.hand_in(
            &format!("in{week}/102-77 - Sam Lee - Jan 4, 2024 1035 PM"),
            "a + b",
            "2 * a",
        );
    }
    for student in ["#9002,#sam1", "#9003,#sam2"] {
        course.write(
            "roster.csv",
            format!("{header}\n#9001,#ann,Ash,Ann\n{student},Lee,Sam\n"),
        );
        course.run(RUN).succeeds();
    }
    assert_contains!(course.everything_in("results/students"), "0.025 × 100%");
    course.write("sheet.csv", format!("{header},w2 Points Grade <Numeric MaxPoints:20>\n#9001,#ann,Ash,Ann,\n#9003,#sam2,Lee,Sam,\n"));
    let export = || course.run("export results/w2 --to brightspace --sheet sheet.csv");
    assert_lacks!(export().stdout, "Sam,20");
    course.write("extensions.csv", "student,assignment,days\nann,w1,2\n");
    export().fails_with("Run `grader course` first");
}
