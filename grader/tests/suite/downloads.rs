//! From a course site's download, through `grader grade`, to its gradebook. Every student is
//! invented.

use std::fs;
use std::io::{Cursor, Read, Write};

use crate::course::{Course, SECRETS, SMALL_SUMS_ONLY, program};

pub fn zip(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn source(expression: &str) -> Vec<u8> {
    program(expression).into_bytes()
}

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
    assert!(
        course
            .read("out/students/103/report.html")
            .contains("damaged")
    );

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
    let mut back = zip::ZipArchive::new(fs::File::open(course.path("back.zip")).unwrap()).unwrap();
    let mut report = String::new();
    back.by_name("samplebo_LATE_102_4_report.c")
        .unwrap()
        .read_to_string(&mut report)
        .unwrap();
    assert!(
        report.contains("samplebo: 16 / 20") && !report.contains('<'),
        "{report}"
    );
    assert!(!report.contains(SECRETS[0]));
    // Ada's comes back under the name of her zip.
    let mut inner = Vec::new();
    back.by_name("sampleada_101_1_report.zip")
        .unwrap()
        .read_to_end(&mut inner)
        .unwrap();
    let page = std::io::read_to_string(
        zip::ZipArchive::new(Cursor::new(inner))
            .unwrap()
            .by_name("report.html")
            .unwrap(),
    );
    assert_eq!(
        (back.len(), page.unwrap()),
        (3, course.read("moved/students/101/report.html"))
    );
}

#[test]
fn a_moodle_download_goes_back_once_the_marks_by_hand_are_in() {
    let course = Course::new();
    let style = "\n[[problem]]\nname = \"style\"\npoints = 5\nmanual = true\n";
    course.write(
        "hw/assignment.toml",
        course.read("hw/assignment.toml") + style,
    );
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
    assert_eq!((refused.code, refused.stdout.as_str()), (Some(2), ""));
    assert!(refused.stderr.contains("style: 11\n"), "{}", refused.stderr);

    course.write(
        "out/marks/ta.csv",
        "student,problem,points,comment\n11,style,4.5,Tidy\n",
    );
    course.grade("");
    assert_eq!(
        course
            .run("export out --to moodle --sheet sheet.csv")
            .succeeds()
            .stdout,
        sheet("16.5", "0")
    );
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
