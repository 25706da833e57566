//! From a course site's download, through `grader grade`, to its gradebook. Every student is
//! invented.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Course, SECRETS, SMALL_SUMS_ONLY, program, source, unzip, zip};

/// Each student's id and total.
fn totals(course: &Course) -> Vec<String> {
    let total = |line: &String| {
        let (id, total) = (
            line.split(' ').next().unwrap(),
            line.split("= ").nth(1).unwrap(),
        );
        format!("{id} {}", total.split(',').next().unwrap())
    };
    course.grades().iter().map(total).collect()
}

#[test]
fn an_untidy_canvas_download_goes_back_as_a_sheet_and_reports() {
    let course = Course::new();
    let utf16 = format!("\u{FEFF}{}", program("2 * a").replace('\n', "\r\n"));
    let work = [
        ("hw/SUM.C", source("a + b")),
        (
            "hw\\twice (1).c.txt",
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("hw/sum.c~", source("0")),
        ("__MACOSX/hw/._SUM.C", vec![0; 9]),
    ];
    let download = [
        ("sampleada_101_1_work-1.zip", zip(&work)),
        ("samplebo_102_2_sum-3.c", source(SMALL_SUMS_ONLY)),
        ("samplecy_103_3_work.zip", b"PK\x03\x04 cut short".into()),
    ];
    course.write("in", zip(&download));
    course
        .grade("")
        .says("3 submissions from a Canvas download");
    assert_eq!(totals(&course), ["101 20", "102 8", "103 0"]);
    assert_contains!(course.report("103"), "damaged");

    course.write(
        "in",
        zip(&[("samplebo_LATE_102_4_twice.c", source("2 * a"))]),
    );
    course.grade("");
    assert_eq!(totals(&course), ["101 20", "102 16", "103 0"]);

    // The results folder is all that an export needs.
    fs::remove_dir_all(course.path("hw")).unwrap();
    fs::remove_file(course.path("in")).unwrap();
    fs::rename(course.path("out"), course.path("moved")).unwrap();
    let sheet = |[a, b, c]: [&str; 3]| {
        format!("Student,ID,Section,Sums (7)\nAda,101,A,{a}\nBo,102,A,{b}\nCy,103,A,{c}\n")
    };
    course.write("sheet.csv", sheet([""; 3]));
    let run = course
        .run("export moved --to canvas --sheet sheet.csv --feedback back.zip")
        .succeeds();
    assert_eq!(run.stdout, sheet(["20", "16", "0"]));
    let back = BTreeMap::from_iter(unzip(&course.bytes("back.zip")));
    assert_eq!(back.len(), 3);
    let report = String::from_utf8_lossy(&back["samplebo_LATE_102_4_report.c"]);
    assert_contains!(report, "samplebo: 16 / 20");
    assert_lacks!(report, '<', SECRETS[0]);
    // Ada's comes back under the name of her zip.
    let inner = BTreeMap::from_iter(unzip(&back["sampleada_101_1_report.zip"]));
    assert_eq!(
        inner["report.html"],
        course.bytes("moved/students/101/report.html")
    );
}

#[test]
fn a_moodle_download_goes_back_once_the_marks_by_hand_are_in() {
    let course = Course::with_keys("[[problem]]\nname = 'style'\npoints = 5\nmanual = true\n");
    course.write(
        "in",
        zip(&[(
            "Zoë Sample_11_assignsubmission_file_/sum.c",
            source("a + b"),
        )]),
    );
    let sheet = |a: &str, b: &str| {
        format!(
            "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n\
             Participant 11,Zoë Sample,zoe@example.edu,Submitted,{a},25.00\n\
             Participant 12,Bo Example,bo@example.edu,No submission,{b},25.00\n"
        )
    };
    course.write("sheet.csv", sheet("", ""));
    course.grade("--roster sheet.csv");
    let refused = course.run("export out --to moodle --sheet sheet.csv");
    assert_eq!(refused.fails_with("style: 11\n").stdout, "");

    course.write(
        "out/marks/ta.csv",
        "student,problem,points,comment\n11,style,4.5,Tidy\n",
    );
    course.grade("");
    let run = course.run("export out --to moodle --sheet sheet.csv");
    assert_eq!(run.succeeds().stdout, sheet("16.5", "0"));
}

#[test]
fn programs_of_several_files_build_as_they_did_for_the_student() {
    let course = Course::new();
    let with = |include: &str| format!("#include \"{include}\"\n{}", program("add(a, b)"));
    let add = "int add(int a, int b) { return a + b; }\n";
    course.write("in/linked/src/sum.c", with("../include/Add.h"));
    course.write("in/linked/include/add.h", "int add(int a, int b);\n");
    course.write("in/linked/lib/maths.c", add);
    course.write("in/linked/scratch.c", "this does not compile {}\n");
    course.write("in/included/sum.c", with("add.c"));
    course.write("in/included/add.c", add);
    course.grade("");
    assert_eq!(totals(&course), ["included 12", "linked 12"]);
}

#[test]
fn another_sites_download_is_not_merged_though_its_numbers_match() {
    let course = Course::new();
    course.write("in", zip(&[("sampleada_101_1_sum.c", source("a + b"))]));
    course.grade("");
    let before = course.files("out");
    course.write(
        "in",
        zip(&[("Bo Sample_101_assignsubmission_file/sum.c", source("0"))]),
    );
    course
        .run("grade hw in --out out")
        .fails_with("is a Moodle download, and the results folder is for a Canvas download");
    assert!(course.files("out") == before);
}
