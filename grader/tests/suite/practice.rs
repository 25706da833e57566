//! `grader serve`: the practice page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::support::browser::{Browser, agent};
use crate::support::sandboxed::old_kernel;
use crate::support::{
    Course, MANIFEST, NO_SEARCH, Runnable, SECRETS, SMALL_SUMS_ONLY, c, failures, program, source,
    unzip, zip,
};

const LINES: &str = "application/x-ndjson";
const JSON: &str = "application/json";

/// `grader serve`, until it is dropped.
struct Practice {
    child: Child,
    address: String,
}

impl Practice {
    fn start(course: &Course, arguments: &str) -> Self {
        let mut command = course.command(&format!("serve {arguments} --port 0 --state state"));
        let log = std::fs::File::create(course.path("log")).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut address)
            .unwrap();
        assert!(
            address.starts_with("http://127.0.0.1:"),
            "{}",
            course.read("log")
        );
        Self {
            child,
            address: address.trim().to_owned(),
        }
    }

    fn part(&self, at: usize) -> &str {
        self.address.split('/').nth(at).unwrap()
    }

    fn get(&self, path: &str) -> (u16, Vec<u8>) {
        let mut response = agent()
            .get(format!("{}{path}", self.address))
            .call()
            .unwrap();
        (
            response.status().as_u16(),
            response.body_mut().read_to_vec().unwrap(),
        )
    }

    fn page(&self, path: &str) -> String {
        String::from_utf8(self.get(path).1).unwrap()
    }

    /// A name with a `.` is a file's, and any other a field's.
    fn send(
        &self,
        path: &str,
        accept: &str,
        fields: &[(&str, Vec<u8>)],
    ) -> ureq::http::Response<ureq::Body> {
        let mut body = Vec::new();
        for (name, bytes) in fields {
            let keys = match name.contains('.') {
                true => format!("name=\"files\"; filename=\"{name}\""),
                false => format!("name=\"{name}\""),
            };
            body.extend(format!("--7e1\r\nContent-Disposition: form-data; {keys}\r\n\r\n").bytes());
            body.extend(bytes.iter().chain(b"\r\n"));
        }
        body.extend(b"--7e1--\r\n");
        let request = agent()
            .post(format!("{}{path}", self.address))
            .header("Accept", accept);
        request
            .content_type("multipart/form-data; boundary=7e1")
            .send(&body[..])
            .unwrap()
    }

    fn post(&self, accept: &str, fields: &[(&str, Vec<u8>)]) -> (u16, String) {
        let mut response = self.send("", accept, fields);
        (
            response.status().as_u16(),
            response.body_mut().read_to_string().unwrap(),
        )
    }

    /// The first problem's result.
    #[track_caller]
    fn check(&self, fields: &[(&str, Vec<u8>)]) -> Value {
        let (status, text) = self.post(JSON, fields);
        assert_eq!(status, 200, "{text}");
        serde_json::from_str::<Value>(&text).unwrap()["problems"][0].take()
    }
}

impl Drop for Practice {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn sum(expression: &str) -> [(&'static str, Vec<u8>); 1] {
    [("sum.c", source(expression))]
}

#[test]
fn only_the_public_cases_count_and_nothing_secret_is_told_or_kept() {
    let course = Course::with_keys("\n[diagnosis]\nshow = 'fix'\n");
    course.write(
        "hw/sum/solution/sum.c",
        program("a + b /* only_in_the_model */"),
    );
    let server = Practice::start(&course, "hw");
    let right = server.check(&sum(SMALL_SUMS_ONLY));
    assert_eq!(right["score"], 12.0);
    let wrong = [("sum.c", source("a - b /* <script>only_in_the_answer */"))];
    let problem = server.check(&wrong);
    assert_eq!(failures(&problem).len(), 2);
    assert_eq!(problem["findings"][0]["location"]["line"], 5);

    let mut all = format!("{right}{problem}{}", server.page(""));
    for accept in ["*/*", "text/plain", LINES] {
        let (_, text) = server.post(accept, &wrong);
        assert_contains!(text, "Nothing has been handed in");
        assert!(
            accept == "text/plain" || !text.contains("<script>only"),
            "{text}"
        );
        all += &text;
    }
    let starter = unzip(&server.get("starter.zip").1);
    assert!(starter.iter().any(|it| it.0 == "hw/sum/cases/small.in"));
    all.extend(
        starter
            .iter()
            .map(|it| format!("{} {}", it.0, String::from_utf8_lossy(&it.1))),
    );
    assert_lacks!(all, SECRETS[0], SECRETS[1], "secret", "only_in_the_model");
    for path in [
        "assignment.toml",
        "sum/solution/sum.c",
        "counts.csv",
        "../secret",
    ] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }

    assert_contains!(
        course.read("state/counts.csv"),
        "hw,sum,checks,all,5\n",
        "hw,sum,checks,passed,1\n",
        "hw,sum,failed case,small,4\n",
        "hw,sum,mistake,"
    );
    course.write(
        "state/counts.csv",
        "assignment,problem,kind,name,count,plan\nhw,sum,checks,all,5,Monday\n",
    );
    server.check(&sum("a + b"));
    assert_contains!(
        course.read("state/counts.csv"),
        "count,plan\n",
        "all,6,Monday\n"
    );
    assert_lacks!(
        course.everything_in("state") + &course.everything_in("tmp") + &course.read("log"),
        "only_in_the_answer"
    );
}

#[test]
fn the_verdicts_come_before_the_findings() {
    let course = Course::new();
    let server = Practice::start(&course, "hw");
    let (_, text) = server.post(LINES, &sum("a - b"));
    let steps = Vec::from_iter(
        text.lines()
            .map(|it| serde_json::from_str::<Value>(it).unwrap()),
    );
    let [first, last] = Vec::from_iter(steps.iter().filter_map(|it| it["report"].as_str()))[..]
    else {
        panic!("{text}")
    };
    assert!(
        first.contains("wrong output") && !first.contains("class=\"finding"),
        "{first}"
    );
    assert_contains!(last, "class=\"finding");
}

#[test]
fn files_a_folder_a_zip_and_pasted_code_are_all_read() {
    let course = Course::with_keys(NO_SEARCH);
    let server = Practice::start(&course, "hw");
    let pasted = program("a + b").replace('\n', "\r\n").into_bytes();
    for fields in [
        vec![("work.zip", zip(&[("hw/sum.c", source("a + b"))]))],
        vec![("my work/src/sum.c", source("a + b"))],
        vec![("../../sum.c", source("a + b"))],
        vec![("name", b"sum.c".to_vec()), ("code", pasted)],
    ] {
        assert_eq!(server.check(&fields)["score"], 12.0, "{}", fields[0].0);
    }
    assert_eq!(
        server.post(JSON, &[]),
        (
            400,
            r#"{"error":"Choose your files, or paste your code."}"#.to_owned()
        )
    );

    let both = [("work/sum.c", source("a + b")), ("code", source("a - b"))];
    assert_contains!(server.post(JSON, &both).1, "two versions of work/sum.c");

    // Without script, the page brings back what was pasted, and what passed.
    let (_, lines) = server.post(LINES, &[("code", source("-3"))]);
    let last: Value = serde_json::from_str(lines.lines().last().unwrap()).unwrap();
    let before = last["before"].as_str().unwrap().as_bytes().to_vec();
    let (_, page) = server.post(
        "text/html",
        &[("code", source("3 /* </textarea> */")), ("before", before)],
    );
    assert_contains!(
        page,
        "Now passing: small in sum.",
        "No longer passing: negative in sum.",
        "Check again"
    );
    assert_eq!(page.matches("</textarea>").count(), 1);
}

#[test]
fn the_secret_stays_until_it_is_renewed() {
    let course = Course::new();
    let [first, second] = ["hw", "hw"].map(|it| Practice::start(&course, it).part(3).to_owned());
    assert_eq!(first, second);
    let renewed = Practice::start(&course, "hw --renew");
    for path in [format!("{first}/"), String::new(), "starter.zip".to_owned()] {
        let response = agent()
            .get(format!("http://{}/{path}", renewed.part(2)))
            .call();
        assert_eq!(response.unwrap().status(), 403);
    }
    assert_eq!(renewed.get("").0, 200);
}

#[test]
fn an_edit_is_picked_up_and_a_broken_one_is_not() {
    let course = Course::with_keys(NO_SEARCH);
    let server = Practice::start(&course, "hw");
    course.write_all(
        "hw/sum/cases",
        &[("large.in", "5000 1"), ("large.out", "5001")],
    );
    assert_eq!(server.check(&sum(SMALL_SUMS_ONLY))["score"], 8.0);
    for (name, text) in [
        ("sum/solution/sum.c", program("a - b")),
        ("assignment.toml", "format =".to_owned()),
    ] {
        course.write(&format!("hw/{name}"), text);
        assert_eq!(server.check(&sum(SMALL_SUMS_ONLY))["score"], 8.0);
    }
    assert_contains!(
        course.read("log"),
        "model solution",
        "assignment.toml:1",
        "The last good version stays"
    );
    course
        .run("serve hw --state state")
        .fails_with("assignment.toml:1");
}

#[test]
fn a_courses_assignment_appears_only_once_it_opens() {
    let course = Course::new();
    let manifest = "format = 1\n[[assignment]]\npath = 'hw'\nopens = '2999-01-01 09:00 UTC'\n";
    course.write("course.toml", manifest);
    let server = Practice::start(&course, ".");
    assert_lacks!(server.page(""), "Sums", "hw/");
    assert_eq!(
        ["hw/", "hw/starter.zip", "hw"].map(|it| server.get(it)),
        [(); 3].map(|()| server.get("other/"))
    );
    assert_eq!(server.send("hw/", JSON, &sum("a + b")).status(), 404);
    course.write("course.toml", manifest.replace("2999", "2001"));
    assert_contains!(server.page(""), "./hw/", "Sums");
    assert_eq!(server.send("hw/", JSON, &sum("a + b")).status(), 200);
}

#[test]
fn nobody_holds_up_the_rest() {
    let course = Course::new();
    course.write(
        "hw/assignment.toml",
        MANIFEST.replace("points = 12", "points = 12\nlimits.seconds = 60") + NO_SEARCH,
    );
    let server = Practice::start(&course, "hw");
    let connect = || TcpStream::connect(server.part(2)).unwrap();
    let _silent = Vec::from_iter((0..450).map(|_| connect()));
    let endless = [(
        "sum.c",
        c("for (volatile long i = 0; i >= 0; i++) {}").into_bytes(),
    )];
    let mut looping = [(); 2].map(|()| {
        BufReader::new(server.send("", LINES, &endless).into_body().into_reader()).lines()
    });
    for lines in &mut looping {
        assert!(lines.any(|it| it.unwrap().contains("running the cases")));
    }
    assert_eq!(server.check(&sum("a + b"))["score"], 12.0);
    assert_contains!(course.read("state/counts.csv"), "hw,sum,checks,all,1\n");

    let (mut large, mut answer) = (connect(), String::new());
    write!(
        large,
        "POST /{}/ HTTP/1.1\r\nHost: x\r\nContent-Length: 30000000\r\n\r\n",
        server.part(3)
    )
    .unwrap();
    large.read_to_string(&mut answer).unwrap();
    assert_contains!(answer, "413", "may have 20 MB");
}

#[test]
fn it_does_not_start_without_full_confinement() {
    let course = Course::new();
    let mut command = Command::new(old_kernel(&course));
    command
        .args([
            env!("CARGO_BIN_EXE_grader"),
            "serve",
            "hw",
            "--state",
            "state",
        ])
        .current_dir(course.path(""));
    command.run().fails_with("both Landlock and seccomp");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_student_checks_mends_and_checks_again_in_the_browser() {
    let course = Course::new();
    let server = Practice::start(&course, "hw");
    let browser = Browser::start();
    browser.open(&server.address);
    browser.resize(360);
    assert_contains!(
        browser.text("main"),
        "Nothing is handed in",
        "Write sum.c",
        "Download the starter"
    );
    browser.click("#check");
    browser.shows("#status", "Choose your files");

    let drop = "const data = new DataTransfer(); data.items.add(new File([TEXT], 'sum.c')); \
                document.dispatchEvent(new DragEvent('drop', { dataTransfer: data }))";
    browser.value(&format!(
        "(() => {{ {} }})()",
        drop.replace("TEXT", &format!("{:?}", program("a - b")))
    ));
    browser.shows("#report .finding", "sum.c, line 5");
    browser.shows("#status", "Nothing has been handed in");
    assert_eq!(
        browser.value("document.documentElement.scrollWidth <= innerWidth"),
        true
    );

    // By keyboard, with pasted code in place of the file.
    browser.click("#clear");
    browser.click("#paste summary");
    browser.press(&format!(
        "\u{e004}\u{e004}{}\u{e004}\u{e007}",
        program("a + b").replace('\n', "\u{e007}")
    ));
    browser.shows(
        "#report .change",
        "Better. Now passing: negative, small in sum.",
    );
    assert_eq!(
        browser.value("document.activeElement.innerText"),
        "Check again"
    );
}

#[test]
fn the_hidden_cases_inform_the_checker_and_no_finding_shows_their_input() {
    let grade = |test: &str, low: &str| {
        c(&format!(
            "int n;\nscanf(\"%d\", &n);\nif ({test}) puts(\"pass\");\nelse puts(\"{low}\");"
        ))
    };
    let cases = [
        ("cases/a.in", "75"),
        ("cases/a.out", "pass"),
        ("cases/b.in", "60"),
        ("cases/b.out", "pass"),
        ("cases/c.in", "3"),
        ("cases/c.out", "not pass"),
    ];
    let course = Course::with_problem(
        "language = 'c'\nchecker = 'contains'\ncases.b.hidden = true\ncases.c.hidden = true",
        &cases,
    );
    course.write("a/p/solution/p.c", grade("n >= 60", "not pass"));
    let server = Practice::start(&course, "a");
    let denying = server.check(&[("p.c", c("puts(\"not pass\");").into_bytes())]);
    assert_eq!(denying["score"], 0.0);
    let problem = server.check(&[("p.c", grade("n < 60", "not pass").into_bytes())]);
    assert_lacks!(problem["findings"].to_string(), "wrong-text");

    let more = [
        ("d.in", "10"),
        ("d.out", "not pass"),
        ("e.in", "61"),
        ("e.out", "pass"),
    ];
    course.write_all("a/p/cases", &more);
    let problem = server.check(&[("p.c", grade("n > 70", "not pass").into_bytes())]);
    assert!(problem["findings"][0].is_object(), "{problem}");
    assert_lacks!(problem["findings"].to_string(), "`60`", "`3`");

    course.write(
        "a/assignment.toml",
        course.read("a/assignment.toml") + "cases.'*'.hidden = true\n",
    );
    let (_, page) = server.post("text/html", &[("p.c", c("return 1;").into_bytes())]);
    assert_contains!(page, "your program was not run");
    assert_lacks!(page, "Every public check passes");
}

#[test]
fn only_what_the_student_has_changed_is_called_better_or_worse() {
    let course = Course::new();
    course.write(
        "hw/assignment.toml",
        MANIFEST.replacen("memory = false", "leak_penalty = 10", 1),
    );
    let server = Practice::start(&course, "hw");
    let last = |fields: &[(&str, Vec<u8>)]| {
        serde_json::from_str::<Value>(server.post(LINES, fields).1.lines().last().unwrap()).unwrap()
    };
    let leaking = |result: &str| {
        (
            "sum.c",
            program(&format!("!__builtin_malloc(9) + {result}")).into_bytes(),
        )
    };
    let before = last(&[leaking("a + b")])["before"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_contains!(before, "\"leaks\":false");
    let again = |file| last(&[file, ("before", before.clone().into_bytes())])["report"].to_string();
    assert_lacks!(again(leaking("a + b + 1")), "Better");
    assert_contains!(again(leaking("a + b")), "as last time");
    assert_lacks!(again(("twice.c", source("2 * a"))), "as last time");
    course.write("hw/sum/cases/small.in", "5 5\n");
    course.write("hw/sum/cases/small.out", "10\n");
    assert_lacks!(again(leaking("a + b + 1")), "Worse");
}

#[test]
fn a_wording_that_a_kit_must_not_have_is_decided_here_too() {
    let model = c(
        "int n; scanf(\"%d\", &n); if (n < 0) puts(\"No gallons\"); printf(\"%d litres\\n\", 2 * n);",
    );
    let files = [
        ("solution/p.c", &*model),
        ("cases/a.in", "3\n"),
        ("cases/b.in", "4\n"),
    ];
    let course = Course::with_problem("files = ['p.c']\nchecker = 'values'", &files);
    course.run("record a").succeeds();
    course.write(
        "a/wordings.csv",
        "problem,wording,decision\np,_ gallons,wrong\n",
    );
    let own = model.replace("litres", "gallons").into_bytes();
    assert_eq!(
        Practice::start(&course, "a").check(&[("p.c", own)])["score"],
        0.0
    );
}
