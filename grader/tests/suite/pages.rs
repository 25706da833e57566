//! The class page and the students' pages: what they show, what they keep back, and how a browser
//! takes them.

use std::process::Command;

use crate::course::{Course, SECRETS, SMALL_SUMS_ONLY, program};

const MARKUP: &str = "</script></title><img src=x onerror=document.title='run'>";

/// Bob has put markup wherever a student can, and staff have quoted it.
fn unruly_class() -> Course {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.hand_in("in/cy #1", "a - b", "2 * a");
    course.write(
        "in/bob/sum.c",
        program(SMALL_SUMS_ONLY) + &format!("/* {MARKUP}\n\u{202e} */\n"),
    );
    course.write(
        "in/bob/twice.c",
        program("a").replace("%d\\n", &format!("{MARKUP}{}", "w".repeat(300))),
    );
    course.write("in/dee/sum.c", format!("#error {MARKUP}\n"));
    course.write(
        "roster.csv",
        format!("student,name\nann,Änn Sample\nbob,{MARKUP}\n"),
    );
    course.write(
        "out/overrides.csv",
        format!("student,problem,score,comment\nbob,twice,1,{MARKUP}\n"),
    );
    course.grade("--roster roster.csv");
    course
}

#[test]
fn others_text_stays_text() {
    let course = unruly_class();
    for page in [
        "index.html",
        "students/bob/report.html",
        "students/dee/report.html",
    ] {
        let html = course.read(&format!("out/{page}"));
        assert!(
            html.contains("&lt;img src=x"),
            "{page} does not show the text"
        );
        assert!(
            !html.contains("<img") && !html.contains('\u{202e}'),
            "{page} lets it through"
        );
    }
}

#[test]
fn what_a_student_is_given_holds_no_hidden_case_no_flag_and_no_classmate() {
    let course = unruly_class();
    course.write("out/fixes/bob/twice.c", course.read("in/bob/twice.c"));
    course
        .grade("--student bob")
        .says(SECRETS[0])
        .says("the same as the student's file");
    for file in ["report.html", "result.json"] {
        let text = course.read(&format!("out/students/bob/{file}"));
        assert!(
            text.contains("secret") && text.contains("This case is hidden"),
            "{file} does not name the case"
        );
        for kept_back in SECRETS
            .into_iter()
            .chain(["Änn", "cy #1", "fixes/", "index.html"])
        {
            assert!(!text.contains(kept_back), "{file} holds `{kept_back}`");
        }
    }
}

#[test]
fn a_compiler_error_stands_under_its_line() {
    let course = Course::new();
    course.write("in/ann/sum.c", program("a + c"));
    course.grade("");
    let page = course.read("out/students/ann/report.html");
    let (_, from_line) = page
        .split_once("data-line=\"5\" class=\"found\"")
        .expect("line 5 is not marked");
    assert!(
        from_line
            .split_once("data-line=\"6\"")
            .unwrap()
            .0
            .contains("has not been declared")
    );
}

/// What `pages.js` finds on these pages.
fn in_chromium(course: &Course, pages: &[&str]) -> serde_json::Value {
    let frames: String = pages
        .iter()
        .map(|page| format!("<iframe src='{page}' width=360 height=600></iframe>"))
        .collect();
    course.write(
        "probe.html",
        format!(
            "<meta charset=utf-8>{frames}<script type=module>{}</script>",
            include_str!("pages.js")
        ),
    );
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args([
        "--disable-component-update",
        "--disable-sync",
        "--allow-file-access-from-files",
        "--dump-dom",
    ]);
    // Chromium does not start as root with its sandbox on.
    chromium.args(
        rustix::process::geteuid()
            .is_root()
            .then_some("--no-sandbox"),
    );
    chromium
        .arg(format!(
            "--user-data-dir={}",
            course.path("profile").display()
        ))
        .arg(course.path("probe.html"));
    let output = chromium.output().expect("chromium is not on the PATH");
    let dom = String::from_utf8_lossy(&output.stdout);
    let found = dom
        .split_once("<title>")
        .and_then(|(_, rest)| rest.split_once("</title>"));
    serde_json::from_str(
        found
            .unwrap_or_else(|| panic!("the probe did not finish: {output:?}"))
            .0,
    )
    .unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn in_a_browser_the_table_sorts_and_searches_and_every_page_fits_a_phone() {
    let course = unruly_class();
    course.run("demo").succeeds();
    let demo = |number| format!("demo-results/students/sample-0{number}/report.html");
    let (boards, loops, build) = (demo(3), demo(4), demo(7));
    let pages = [
        "out/index.html",
        "out/students/bob/report.html",
        "demo-results/index.html",
        &boards,
        &loops,
        &build,
    ];
    let expected = serde_json::json!({
        "ascending": ["dee", "cy #1", "bob", "ann"],
        "descending": ["ann", "bob", "cy #1", "dee"],
        "byName": ["ann"],
        "byCase": ["cy #1"],
        "tooWide": [],
        "injected": 0,
        "brokenLinks": [],
        "drawn": [".board .marked", ".drawing .yours", ".drawing .right", ".diff .actual", ".source .found"],
    });
    assert_eq!(in_chromium(&course, &pages), expected);
}
