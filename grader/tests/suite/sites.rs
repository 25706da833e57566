//! For each site, a class with a group, a resubmission and a late student goes from its download to
//! its gradebook. The samples are rebuilt from the sites' formats, and every student is invented.
//!
//! Ada and Bo are the group, and earn 20. Cy mends `sum` in time, for 12. Di is a day late with `sum`,
//! and keeps half of 12.

use crate::support::{Course, MANIFEST, Run, source, unzip, zip};

const GRADE: &str = "--roster roster.csv --due 2024-09-20T23:59Z";

fn course(files: &[(&str, &str)]) -> Course {
    let course = Course::with_keys("[late]\npenalty_per_day = 50\n");
    download(&course, files);
    course
}

/// Each file is a name, and the expression that its program prints.
fn download(course: &Course, files: &[(&str, &str)]) {
    course.write(
        "in",
        zip(&Vec::from_iter(
            files.iter().map(|(name, it)| (*name, source(it))),
        )),
    );
}

/// The sheet has `{}` for the grades of Ada, Bo, Cy and Di.
#[track_caller]
fn assert_filled(course: &Course, site: &str, sheet: &str, flags: &str) -> Run {
    course.write("sheet.csv", sheet.replace("{}", ""));
    let run = course
        .run(&format!("export out --to {site} --sheet sheet.csv {flags}"))
        .succeeds();
    let filled = ["20", "20", "12", "6"]
        .iter()
        .fold(sheet.to_owned(), |text, it| text.replacen("{}", it, 1));
    assert_eq!(run.stdout, filled, "{}\n{:?}", run.stderr, course.grades());
    run
}

fn returned(course: &Course) -> Vec<String> {
    let files = unzip(&course.bytes("back.zip"));
    files.into_iter().map(|(name, _)| name).collect()
}

const CANVAS: &str = "Student,ID,SIS Login ID,Section,Sums (7)\n\"Alder, Ada\",101,ada,A,{}\n\"Birch, Bo\",102,bo,A,{}\n\
    \"Cedar, Cy\",103,cy,A,{}\n\"Date, Di\",104,di,A,{}\n";

#[test]
fn canvas() {
    let course = course(&[
        ("team_1_101_9001_sum.c", "a + b"),
        ("team_1_101_9002_twice.c", "2 * a"),
        ("cedarcy_103_9003_sum.c", "0"),
        ("datedi_LATE_104_9005_sum.c", "a + b"),
    ]);
    course.write("roster.csv", CANVAS.replace("{}", ""));
    course
        .grade(GRADE)
        .says("The download calls this student `team_1`");
    course
        .run("export out --to canvas --sheet roster.csv")
        .warns("Alder, Ada (101): flagged")
        .warns("(104): time unknown");

    course.write(
        "out/groups.csv",
        "name,canvas_user_id,group_name\nAda,101,Team 1\nBo,102,Team 1\n",
    );
    course.write("out/times.csv", "student,time\ndi,2024-09-21 10:00\n");
    download(&course, &[("cedarcy_103_9004_sum-1.c", "a + b")]);
    course.grade("");
    let run = assert_filled(&course, "canvas", CANVAS, "--feedback back.zip");
    assert_lacks!(run.stderr, "need a look");
    assert_eq!(returned(&course)[0], "group-team-1_101_9002_report.c");
}

#[test]
fn canvas_groups_that_end_in_one_number_stay_apart_and_the_latest_essay_is_read() {
    let essay = "[[problem]]\nname = 'essay'\npoints = 5\nmanual = true\nfiles = ['essay.txt']\n";
    let course = Course::with_keys(essay);
    let files = [
        ("alpha_1_101_9001_essay.txt", b"First draft".into()),
        ("beta_1_102_9002_sum.c", source("a + b")),
    ];
    course.write("in", zip(&files));
    course.grade("");
    course.write(
        "in",
        zip(&[("alpha_1_101_9003_essay-1.txt", b"Second draft".into())]),
    );
    course.grade("");
    assert_eq!(
        course.grades(),
        ["101 0 0 _ = 0, unmarked", "102 12 0 _ = 12, unmarked"]
    );
    let page = course.report("101");
    assert_contains!(page, "Second draft");
    assert_lacks!(page, "First draft");
}

/// Each group's number is that of a participant in another group. The columns have been moved.
const MOODLE: &str = "Full name,Last modified (grade),Grade,Group,Identifier,Last modified (submission),Maximum Grade\n\
    Ada Alder,-,{},Team A,Participant 1,\"Friday, 20 September 2024, 10:00 PM\",20\n\
    Bo Birch,-,{},Team A,Participant 2,\"Friday, 20 September 2024, 10:00 PM\",20\n\
    Cy Cedar,-,{},Default group,Participant 4,\"Friday, 20 September 2024, 11:00 PM\",20\n\
    Di Date,-,{},Team B,Participant 3,\"Saturday, 21 September 2024, 9:00 AM\",20\n";

#[test]
fn moodle() {
    for flags in [GRADE, "--due 2024-09-20T23:59Z"] {
        let course = course(&[
            ("Team A_3_assignsubmission_file/sum.c", "a + b"),
            ("Team A_3_assignsubmission_file/twice.c", "2 * a"),
            ("Default group_assignsubmission_file/sum.c", "0"),
            ("Team B_1_assignsubmission_file/sum.c", "a + b"),
        ]);
        course.write("roster.csv", MOODLE.replace("{}", ""));
        course.write(
            "out/worksheet.csv",
            MOODLE.replace("{}", "").replace("11:00 PM", "9:00 PM"),
        );
        course.grade(flags);
        download(
            &course,
            &[("Default group_assignsubmission_file/sum.c", "a + b")],
        );
        course.write("out/worksheet.csv", MOODLE.replace("{}", ""));
        course.grade("");
        let grades = [
            "1 12 8 = 20",
            "2 12 8 = 20",
            "3 6 0 = 6, late 1",
            "4 12 0 = 12",
        ];
        assert_eq!(
            course.grades(),
            grades.map(|it| format!("participant-{it}"))
        );
        assert_filled(&course, "moodle", MOODLE, "--feedback back.zip")
            .warns("tick \"Allow updating records");
        assert_eq!(
            returned(&course)[0],
            "Team A_3_assignsubmission_file_report.html"
        );
        assert_eq!(returned(&course).len(), 3);
    }
}

#[test]
fn a_later_moodle_group_does_not_take_over_a_participants_override() {
    let course = course(&[("Team B_1_assignsubmission_file/sum.c", "a + b")]);
    course.write("out/worksheet.csv", MOODLE.replace("{}", ""));
    course.write(
        "out/overrides.csv",
        "student,problem,score\nparticipant-3,total,2\n",
    );
    course.grade("");
    download(
        &course,
        &[("Team A_3_assignsubmission_file/sum.c", "a + b")],
    );
    course.grade("");
    assert_eq!(
        course.grades(),
        [
            "participant-1 12 0 = 12",
            "participant-2 12 0 = 12",
            "participant-3 12 0 = 2"
        ]
    );
    course.write("out/overrides.csv", "student,problem,score\n3,total,2\n");
    course
        .run("grade hw in --out out")
        .fails_with("Write `Team A` or `participant-3`");
}

#[test]
fn a_mark_is_flagged_when_a_pdf_is_handed_in_again() {
    let essay = "[[problem]]\nname = 'essay'\npoints = 5\nmanual = true\nfiles = ['essay.pdf']\n";
    let course = Course::with_keys(essay);
    course.write("out/marks/ta.csv", "student,problem,points\n101,essay,3\n");
    for (name, content, grades) in [
        ("9001_essay", "%PDF-1", "101 0 0 3 = 3"),
        ("9002_essay-1", "%PDF-1", "101 0 0 3 = 3"),
        ("9003_essay-2", "%PDF-2", "101 0 0 3 = 3, source changed"),
    ] {
        course.write(
            "in",
            zip(&[(&format!("ada_101_{name}.pdf"), content.into())]),
        );
        course.grade("");
        assert_eq!(course.grades(), [grades]);
    }
}

#[test]
fn a_mark_is_flagged_when_a_pdf_changes_under_the_same_name() {
    for files in ["files = ['essay.pdf']", ""] {
        let essay = format!("[[problem]]\nname = 'essay'\npoints = 5\nmanual = true\n{files}\n");
        let course = Course::with_keys(&essay);
        course.write("out/marks/ta.csv", "student,problem,points\nada,essay,3\n");
        for (content, is_flagged) in [("1", false), ("1", false), ("2", true), ("2", true)] {
            course.write("in/ada/essay.pdf", format!("%PDF-{content}"));
            course.grade("");
            assert_eq!(course.grades()[0].contains("source changed"), is_flagged);
        }
    }
}

#[test]
fn namesakes_on_brightspace_get_no_zero() {
    let course = course(&[
        ("501-77 - Sam Sample - Sep 20, 2024 926 PM/sum.c", "a + b"),
        ("502-77 - Sam Sample - Sep 20, 2024 926 PM/sum.c", "0"),
        ("503-77 - Cy Cedar - Sep 20, 2024 926 PM/sum.c", "a + b"),
    ]);
    let sheet = "Username,Last Name,First Name,Sums Points Grade\n#s1,Sample,Sam,\n#s2,Sample,Sam,\n#cy,Cedar,Cy,";
    course.write("roster.csv", sheet);
    course.grade("--roster roster.csv");
    assert_eq!(
        course
            .run("export out --to brightspace --sheet roster.csv")
            .stdout,
        format!("{sheet}12")
    );
}

#[test]
fn a_moodle_group_gets_no_participants_time_where_its_members_are_not_known() {
    let course = course(&[("Team A_3_assignsubmission_file/sum.c", "a + b")]);
    course.write(
        "out/worksheet.csv",
        MOODLE.replace("{}", "").replace("Group", "Class"),
    );
    course.grade("--due 2024-09-20T23:59Z");
    assert_eq!(course.grades(), ["3 12 0 = 12, time unknown"]);
}

#[test]
fn blackboard() {
    let sheet = "Last Name\tFirst Name\tUsername\tTotal [Total Pts: 20 Score] |5\tSums [Total Pts: 20 Score] |71\n\
        Alder\tAda\tada\t\t{}\nBirch\tBo\tbo\t\t{}\nCedar\tCy\tcy\t\t{}\nDate\tDi\tdi\t\t{}\n";
    let course = course(&[
        ("Sums_ada_attempt_2024-09-20-10-00-00_sum.c", "a + b"),
        ("Sums_ada_attempt_2024-09-20-10-00-00_twice.c", "2 * a"),
        ("Sums_cy_attempt_2024-09-19-10-00-00_sum.c", "0"),
        ("Sums_cy_attempt_2024-09-20-10-00-00_sum.c", "a + b"),
        ("Sums_di_attempt_2024-09-21-10-00-00_sum.c", "a + b"),
    ]);
    course.write("roster.csv", sheet.replace("{}", ""));
    course.write("out/groups.csv", "group,student\n1,ada\n1,bo\n");
    course.grade(GRADE);
    let wanted = assert_filled(&course, "blackboard", sheet, "").stdout;
    course.write("sheet.csv", sheet.replace("{}", "Needs Grading"));
    let run = course.run("export out --to blackboard --sheet sheet.csv");
    assert_eq!(run.stdout, wanted);
    assert_lacks!(run.stderr, "warning");
}

#[test]
fn brightspace() {
    let sheet = "OrgDefinedId,Username,Last Name,First Name,Sums Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n\
        #502,#ada,Alder,Ada,{},#\n#501,#bo,Birch,Bo,{},#\n#504,#cy,Cedar,Cy,{},#\n#503,#di,Date,Di,{},#\n";
    // Each user's number in the download is another's OrgDefinedId.
    let course = course(&[
        (
            "501-77 - Group 1 - Ada Alder - Sep 20, 2024 1035 PM/sum.c",
            "a + b",
        ),
        (
            "501-77 - Group 1 - Ada Alder - Sep 20, 2024 1035 PM/twice.c",
            "2 * a",
        ),
        ("503-77 - Cy Cedar - Sep 19, 2024 926 PM/sum.c", "0"),
        ("503-77 - Cy Cedar - Sep 20, 2024 926 PM/sum.c", "a + b"),
        ("504-77 - Di Date - Sep 21, 2024 926 AM/sum.c", "a + b"),
    ]);
    course.write("sheet.csv", sheet.replace("{}", ""));
    course.grade("--due 2024-09-20T23:59Z");
    course
        .run("export out --to brightspace --sheet sheet.csv")
        .says("Cy,12,#\n#503,#di,Date,Di,6,#");
    course.write("roster.csv", sheet.replace("{}", ""));
    course.write("out/groups.csv", "group,student\n1,ada\n1,bo\n");
    course.grade(GRADE);
    assert_filled(&course, "brightspace", sheet, "");
}

#[test]
fn cloned_repositories() {
    let course = course(&[
        ("hw1-a-alder/sum.c", "a + b"),
        ("hw1-a-alder/twice.c", "2 * a"),
        ("hw1-alder/sum.c", "0"),
        ("hw1-dd/sum.c", "a + b"),
        ("hw1-dd/.git/old/sum.c", "0"),
    ]);
    let roster =
        "identifier,github_username,github_id,name\nada,a-alder,1,\nbo,,,\ncy,alder,3,\ndi,DD,4,\n";
    course.write("roster.csv", roster);
    course.write("out/groups.csv", "group,student\n1,ada\n1,bo\n");
    course.write(
        "out/times.csv",
        "student,time\nada,2024-09-20 10:00\ncy,2024-09-20 10:00\ndi,2024-09-21 10:00\n",
    );
    course.grade(GRADE);
    download(
        &course,
        &[("hw1-alder/sum.c", "a + b"), ("hw1-dd/sum.c", "a + b")],
    );
    course.grade("");
    assert_filled(&course, "canvas", CANVAS, "");
}

#[test]
fn autolab() {
    let course = course(&[
        ("ada@example.edu_1_sum.c", "a + b"),
        ("ada@example.edu_1_twice.c", "2 * a"),
        ("cy@example.edu_10_sum.c", "a + b"),
        ("cy@example.edu_9_sum.c", "0"),
        ("cy@example.edu_9_twice.c", "2 * a"),
        ("di@example.edu_1_sum.c", "a + b"),
    ]);
    course.write("roster.csv", CANVAS.replace("{}", ""));
    course.write("out/groups.csv", "group,student\n1,ada\n1,bo\n");
    course.write("out/times.csv", "student,time\ndi,2024-09-21 10:00\n");
    course
        .grade(GRADE)
        .says("3 submissions from an Autolab download");
    assert_filled(&course, "canvas", CANVAS, "");
}

#[test]
fn gradescope() {
    let entry = |id: u8, names: &[&str], day: u8| {
        let person = |name: &&str| {
            format!(
                "  - :name: {name}\n    :sid: {}\n    :email: {name}@example.edu\n",
                name.to_lowercase()
            )
        };
        format!(
            "submission_{id}:\n  :submitters:\n{}  :created_at: 2024-09-{day} 10:00:00.000000000 Z\n",
            names.iter().map(person).collect::<String>()
        )
    };
    let export = |course: &Course, cy: u8, cys_sum: &str| {
        let metadata =
            entry(1, &["Ada", "Bo"], 20) + &entry(cy, &["Cy"], 15 + cy) + &entry(3, &["Di"], 21);
        let files = [
            ("e/submission_metadata.yml", metadata.into_bytes()),
            ("e/submission_1/sum.c", source("a + b")),
            ("e/submission_1/twice.c", source("2 * a")),
            (&*format!("e/submission_{cy}/sum.c"), source(cys_sum)),
            ("e/submission_3/sum.c", source("a + b")),
        ];
        course.write("in", zip(&files));
    };
    let course = course(&[]);
    course.write("roster.csv", CANVAS.replace("{}", ""));
    export(&course, 2, "0");
    course.grade(GRADE);
    export(&course, 4, "a + b");
    course.grade("");
    assert_filled(&course, "canvas", CANVAS, "");
}

#[test]
fn mail_may_name_a_section_or_a_room_but_not_another_course() {
    let course = Course::new();
    course.write(
        "hw/assignment.toml",
        MANIFEST.replace("\"Sums\"", "\"CSCI 113, homework 4\""),
    );
    for (name, subject, file) in [
        ("ada", "hw 4 (sec 101)", "sum.c"),
        ("bo", "hw4 from room 204", "sum.c"),
        ("cy", "cs 114 hw 4", "sum.c"),
        ("di", "math 101 hw 4", "proofs.pdf"),
    ] {
        let head = format!(
            "From: {name}@example.edu\nSubject: {subject}\nContent-Disposition: attachment; filename={file}\n\n"
        );
        course.write(
            &format!("in/{name}.eml"),
            [head.into_bytes(), source("a + b")].concat(),
        );
    }
    course.grade("");
    assert_eq!(
        course.grades(),
        ["ada@example.edu 12 0 = 12", "bo@example.edu 12 0 = 12"]
    );
}
