//! The class page and the students' pages: what they show, what they keep back, and how a browser
//! takes them.

use crate::support::browser::Browser;
use crate::support::{Course, Runnable, SECRETS, SMALL_SUMS_ONLY, program};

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
        assert_contains!(html, "&lt;img src=x");
        assert_lacks!(html, "<img", '\u{202e}');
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
        assert_contains!(text, "hidden-case-1", "This case is hidden");
        assert_lacks!(text, "secret", SECRETS[0], SECRETS[1]);
        assert_lacks!(text, "Änn", "cy #1", "fixes/", "index.html");
    }
}

#[test]
fn a_compiler_error_stands_under_its_line() {
    let course = Course::new();
    course.write("in/ann/sum.c", program("a + c"));
    course.grade("");
    let page = course.report("ann");
    let (_, from_line) = page
        .split_once("data-line=\"5\" class=\"found\"")
        .expect("line 5 is not marked");
    let (between, _) = from_line.split_once("data-line=\"6\"").unwrap();
    assert_contains!(between, "has not been declared");
}

#[test]
fn every_failed_case_shows_its_outputs_and_every_passed_one_its_points() {
    let course = Course::new();
    course.hand_in("in/ann", "a * 1000 + 7", "2 * a");
    course.grade("");
    let page = course.report("ann");
    assert_contains!(page, "<td>1007</td>", "<td>-3993</td>", "five <b>8</b>");
}

#[test]
fn a_students_page_has_no_scratch_path() {
    let course = Course::new();
    let body = "char folder[999];\nprintf(\"in %s/data\\n\", realpath(\".\", folder));";
    course.write("in/ann/sum.c", crate::support::c(body));
    course.grade("");
    assert_contains!(course.report("ann"), "in .&#x2f;data");
    assert_lacks!(course.everything_in("out/students"), "scratch");
}

#[test]
fn the_class_page_has_every_case_by_its_description_and_tells_people_apart() {
    let course = Course::with_keys("cases.five.description = 'Doubles five'\n");
    for number in 10..35 {
        course.write(
            &format!("hw/twice/cases/n{number}.in"),
            format!("{number}\n"),
        );
        course.write(
            &format!("hw/twice/cases/n{number}.out"),
            format!("{}\n", 2 * number),
        );
    }
    course.hand_in("in/s1", "a + b", "a");
    course.write(
        "roster.csv",
        "student,name\ns1,Sam Sample\ns2,Sam Sample\ns3,Pat Partner\n",
    );
    course.write("out/groups.csv", "group,student\n1,s1\n1,s3\n");
    course.grade("--roster roster.csv");
    let page = course.read("out/index.html");
    assert_contains!(
        page,
        "<h3>Doubles five",
        "21 more cases",
        "<h3>n34",
        "1 student handed nothing in"
    );
    assert_contains!(
        page,
        "Sam Sample <small>s2</small>",
        "with <a href=\"students&#x2f;s3&#x2f;report.html\">Pat Partner"
    );
}

/// The ids of the students whom the class page lists.
fn listed(browser: &Browser) -> Vec<String> {
    let rows = "[...document.querySelectorAll('#students tbody th a')].filter((it) => it.checkVisibility())";
    serde_json::from_value(browser.value(&format!(
        "{rows}.map((it) => decodeURIComponent(it.pathname.split('/').at(-2)))"
    )))
    .unwrap()
}

fn search(browser: &Browser, words: &str) -> Vec<String> {
    browser.click("#search");
    browser.value("document.querySelector('#search').select()");
    browser.press(words);
    listed(browser)
}

/// Sixty students, of whom the third fails a case.
fn large_class() -> Course {
    let course = Course::new();
    let mut roster = "student,name\nlw,Łukasz Sample\new,Edward Ward\nob,Al O'Brien\n".to_owned();
    course.hand_in("in/lw", "a + b", "2 * a");
    course.write("in/ew/sum.c", program("a +"));
    for number in 1..=58 {
        roster += &format!("s{number},Sample Student {number}\n");
        course.hand_in(
            &format!("in/s{number}"),
            if number == 3 {
                "a + b + (a < 0)"
            } else {
                "a + b"
            },
            "2 * a",
        );
    }
    course.write("roster.csv", roster);
    course
        .as_typed("grade hw in --out out --roster roster.csv")
        .run()
        .succeeds();
    course
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_class_page_is_searched_and_sorted_and_back_returns_to_it_as_it_was() {
    let (course, browser) = (large_class(), Browser::start());
    browser.open_file(&course.path("out/index.html"));
    for (words, found) in [
        ("Sample Student 3", "s3"),
        ("lukasz", "lw"),
        ("ŁUK", "lw"),
        ("Ward, Ed", "ew"),
        ("OBrien", "ob"),
        ("o'bri", "ob"),
        ("Al", "ob"),
        ("negative", "s3"),
        ("build failed", "ew"),
        ("twice missing", "ew"),
    ] {
        assert_eq!(search(&browser, words), [found], "{words}");
    }
    assert_eq!(browser.text("#cases li a"), "Sample Student 3");
    assert_contains!(browser.text("#cases li"), "4 points lost");

    search(&browser, "sample");
    browser.click("#students th:nth-child(2) button");
    let before = listed(&browser);
    assert_eq!((before.len(), &*before[0]), (59, "s3"));
    browser.click("#mistakes .each summary");
    browser.click("#students tbody tr:not([hidden]) a");
    browser.wait_for("location.pathname.endsWith('s3/report.html')");
    browser.back();
    assert_eq!(listed(&browser), before);
    // A browser need not have kept the page.
    browser.reload();
    assert_eq!(listed(&browser), before);
    assert_eq!(
        browser.value("document.querySelector('#mistakes .each').open"),
        true
    );
}

#[test]
#[ignore = "needs chromium, chromedriver and pdftotext"]
fn print_has_headings_on_every_page_and_all_that_is_folded() {
    let (course, browser) = (large_class(), Browser::start());
    browser.open_file(&course.path("out/index.html"));
    let pages = browser.printed(&course.path("class.pdf"));
    let text = pages.concat();
    assert!(text.find("Notes") < text.find("Median"), "{pages:#?}");
    let with_rows = Vec::from_iter(
        pages
            .iter()
            .filter(|it| it.contains("Sample Student 4") || it.contains("Sample Student 9")),
    );
    assert!(
        with_rows.len() > 1 && with_rows.iter().all(|it| it.contains("Notes")),
        "{pages:#?}"
    );
    assert!(
        pages.concat().contains("A fix, in suggested-fixes/s3/"),
        "{pages:#?}"
    );

    browser.open_file(&course.path("out/students/s3/report.html"));
    let text = browser.printed(&course.path("student.pdf")).concat();
    assert_contains!(text, "2 * a", "five 8");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn every_page_fits_its_screen_and_draws_its_evidence() {
    let (course, browser) = (unruly_class(), Browser::start());
    course.run("demo").succeeds();
    let demo = |number| format!("demo-results/students/sample-0{number}/report.html");
    let pages = [
        ("out/index.html".to_owned(), "#students"),
        ("out/students/bob/report.html".to_owned(), ".diff .actual"),
        ("demo-results/index.html".to_owned(), "#cases a"),
        (demo(3), ".board .marked"),
        (demo(4), ".source .found"),
        (demo(7), ".source .found"),
    ];
    let all = |selector: &str| format!("[...document.querySelectorAll({selector:?})]");
    for (width, must_fit) in [(360, "html, .diff"), (1024, "html, .scroll")] {
        browser.resize(width);
        for (page, drawn) in &pages {
            browser.open_file(&course.path(page));
            browser.value(&format!(
                "{}.forEach((it) => it.open = true)",
                all("details")
            ));
            let faults = [
                format!(
                    "{}.filter((it) => it.scrollWidth > it.clientWidth)",
                    all(must_fit)
                ),
                all("img"),
                format!(
                    "{}.filter((it) => !document.getElementById(it.getAttribute('href').slice(1)))",
                    all("a[href^='#']")
                ),
            ];
            for fault in faults {
                assert_eq!(
                    browser.value(&format!("{fault}.length")),
                    0,
                    "{page} at {width}: {fault}"
                );
            }
            browser.wait_for(&format!(
                "{}.some((it) => it.getBoundingClientRect().width > 0)",
                all(drawn)
            ));
        }
    }
    let drawings = (1..=9).map(|number| course.read(&demo(number)));
    assert!(
        drawings
            .into_iter()
            .any(|it| it.contains("class=\"yours\" d=\"M"))
    );
}
