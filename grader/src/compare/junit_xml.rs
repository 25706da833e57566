//! Reads JUnit XML in its dialects. The program under test may have printed into it, so each
//! `<testcase>` is parsed by itself.

use std::collections::HashMap;

use regex::regex;
use roxmltree::{Document, Node};

use super::read_test::ReadTest;
use crate::model::{TestOutcome, TestReport};

pub fn read_junit_xml(text: &str) -> Vec<ReadTest> {
    // XML allows no such characters, but runners pass them on.
    let text =
        regex!(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*1[0-9a-fA-F]|27);").replace_all(text, " ");
    let piece = regex!(
        r#"(?sx) <system-(?:out|err)> (?:<!\[CDATA\[.*?\]\]>|[^<])* </system-(?:out|err)>
        | <testcase (?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'))* \s*
          (?: /> | > (?:<!\[CDATA\[.*?\]\]>|.)*? </testcase\s*> )
        | (?<suite> <testsuite (?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'))* \s* ) (?<empty>/)? >
        | </testsuite\s*>"#
    );
    let (mut suites, mut tests) = (Vec::<String>::new(), Vec::<ReadTest>::new());
    // By its names: the outermost suite that a test came in, and its place in `tests`.
    let (mut places, mut outermost) = (HashMap::new(), 0);
    for found in piece.captures_iter(&text) {
        if let Some(tag) = found
            .name("suite")
            .filter(|_| found.name("empty").is_none())
        {
            outermost += usize::from(suites.is_empty());
            let closed = format!("{}/>", tag.as_str());
            let document = Document::parse(&closed).ok();
            let name = document
                .as_ref()
                .and_then(|it| it.root_element().attribute("name"));
            suites.push(name.unwrap_or_default().to_owned());
        } else if found[0].starts_with("</") {
            suites.pop();
        } else if found[0].starts_with("<testcase")
            && (!suites.is_empty() || text.contains("<testsuites"))
            && let Ok(document) = Document::parse(&found[0])
        {
            let test = read_test(document.root_element(), &suites);
            let key = (test.groups.clone(), test.name.clone());
            match *places.entry(key).or_insert((outermost, tests.len())) {
                (first, place)
                    if first != outermost
                        && tests[place].has_failed() != test.has_failed()
                        && is_stream(&text) =>
                {
                    tests[place].merge(test)
                }
                _ => tests.push(test),
            }
        }
    }
    tests
}

/// Whether it is more than one document, or has other text around it.
fn is_stream(text: &str) -> bool {
    Document::parse(text.trim()).is_err()
}

fn read_test(test: Node, suites: &[String]) -> ReadTest {
    let attribute = |name: &str| test.attribute(name).unwrap_or_default();
    let child = |tag: &str| test.children().find(|it| it.has_tag_name(tag));
    let is_not_run = ["notrun", "disabled", "skipped"].contains(&attribute("status"))
        || ["skipped", "suppressed"].contains(&attribute("result"));
    let failure = child("failure").map(|it| (it, TestOutcome::Failed));
    let failure = failure.or(child("error").map(|it| (it, TestOutcome::Error)));
    let skipped = child("skipped");
    let excuse = |name: &str| {
        skipped
            .and_then(|it| it.attribute(name))
            .unwrap_or_default()
    };
    let outcome = match failure {
        // Catch2 and Node tell of a failure that they accept.
        _ if excuse("message").contains("!mayfail") || excuse("type") == "todo" => {
            TestOutcome::Skipped
        }
        Some((_, outcome)) => outcome,
        None if excuse("type") == "pytest.xfail" => TestOutcome::Passed,
        None if is_not_run || skipped.is_some() => TestOutcome::Skipped,
        None if attribute("status") == "fail" => TestOutcome::Failed,
        None => TestOutcome::Passed,
    };
    let told = failure.map(|(node, _)| node);
    let trace = told.and_then(|it| it.text()).unwrap_or_default().trim();
    let message = told
        .and_then(|it| it.attribute("message"))
        .filter(|it| !it.is_empty());
    let report = TestReport {
        outcome,
        message: message.unwrap_or(trace).to_owned(),
        trace: trace.to_owned(),
        ..TestReport::default()
    };

    let (class, mut name) = (attribute("classname"), attribute("name").to_owned());
    let home = match class {
        "" | "test" => suites.join(" > "),
        class => class.to_owned(),
    };
    let full_name = format!("{home}.{name}");
    let is_googletest = test.has_attribute("status") && test.has_attribute("result");
    if message == Some("collection failure") || (name.is_empty() && told.is_some()) {
        name.clear();
    } else if name.is_empty() {
        name += "test";
    } else if is_googletest {
        name.clone_from(&full_name);
    }
    // Catch2 names a section after its test case, which is all that can be chosen.
    let test_case = name
        .split('/')
        .next()
        .filter(|_| class.ends_with(".global"));
    ReadTest {
        groups: suites.iter().cloned().chain([class.to_owned()]).collect(),
        filter: test_case.map(str::to_owned),
        place: String::new(),
        name,
        full_name,
        report,
    }
}
