//! Reads what a run of a suite says of its tests: a driver's records, JUnit XML or TAP.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::difference::Output;
use crate::model::{TestChoice, TestOutcome, TestReport, Tests};
use crate::text::{as_text, without_escapes};

pub fn test_reports(tests: &Tests, output: &Output) -> Vec<TestReport> {
    let stdout = as_text(&output.stdout);
    if tests.choice == TestChoice::Any {
        let records = stdout.lines().filter_map(|it| Some(it.split_once(' ')?.1));
        return records
            .filter_map(|it| serde_json::from_str(it).ok())
            .collect();
    }
    let files = output
        .files
        .iter()
        .map(|file| course_textio::decode(&file.bytes));
    let mut reports = Vec::from_iter(
        files
            .chain([stdout.clone()])
            .flat_map(|text| from_xml(&text)),
    );
    if reports.is_empty() {
        reports = from_tap(&without_escapes(&stdout));
    }
    let mut seen = HashMap::<String, usize>::new();
    for report in &mut reports {
        let times = seen
            .entry(report.name.clone())
            .and_modify(|it| *it += 1)
            .or_insert(1);
        if *times > 1 {
            report.name += &format!(" ({times})");
        }
        report.id.clone_from(&report.name);
    }
    reports
}

/// The XML may stand among other output.
fn from_xml(text: &str) -> Vec<TestReport> {
    let end = text
        .rfind("</testsuite")
        .and_then(|at| Some(at + text[at..].find('>')?));
    let xml = text
        .find("<testsuite")
        .zip(end)
        .and_then(|(start, end)| text.get(start..=end));
    let Some(Ok(document)) = xml.map(roxmltree::Document::parse) else {
        return Vec::new();
    };
    let report = |test: roxmltree::Node| {
        let outcomes = [
            ("failure", TestOutcome::Failed),
            ("error", TestOutcome::Error),
            ("skipped", TestOutcome::Skipped),
        ];
        let told =
            |(tag, outcome)| Some((test.children().find(|it| it.has_tag_name(tag))?, outcome));
        let told: Option<(roxmltree::Node, _)> = outcomes.into_iter().find_map(told);
        let trace = told
            .and_then(|(node, _)| node.text())
            .unwrap_or_default()
            .trim();
        let message = told.and_then(|(node, _)| node.attribute("message"));
        TestReport {
            name: test.attribute("name").unwrap_or("test").to_owned(),
            outcome: told.map_or(TestOutcome::Passed, |(_, outcome)| outcome),
            message: message.unwrap_or(trace).to_owned(),
            trace: trace.to_owned(),
            ..TestReport::default()
        }
    };
    document
        .descendants()
        .filter(|it| it.has_tag_name("testcase"))
        .map(report)
        .collect()
}

fn from_tap(text: &str) -> Vec<TestReport> {
    // A program's own output may stand before a result on its line, if it ended in no newline.
    static RESULT: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^(?:(?<indent> *)|[^ #].*?)(?<not>not )?ok(?: (?<number>\d+)(?: -)?| -)(?: (?<name>.*?))??(?i: *# *(?<aside>skip|todo).*)?$";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let (mut reports, mut depth, mut is_open) = (Vec::<TestReport>::new(), 0, false);
    for line in text.lines() {
        let Some(found) = RESULT.captures(line) else {
            let said = line
                .trim_start()
                .strip_prefix('#')
                .or(line.strip_prefix("  "))
                .map(str::trim);
            is_open &= said.is_some_and(|it| {
                it != "..." && !it.starts_with("Subtest") && !it.starts_with("stack:")
            });
            let is_noise = |it: &str| {
                [
                    "---",
                    "duration_ms",
                    "location:",
                    "failureType:",
                    "code:",
                    "type:",
                ]
                .iter()
                .any(|start| it.starts_with(start))
            };
            if let Some((report, said)) = reports
                .last_mut()
                .zip(said)
                .filter(|(_, it)| is_open && !is_noise(it))
            {
                let said = ["error:", "message:"]
                    .iter()
                    .fold(said, |it, key| it.trim_start_matches(key));
                report.message += &format!("{}\n", said.trim_start_matches([' ', '|', '-']));
            }
            continue;
        };
        // One that stands further out than the last sums its own tests up.
        let indent = found.name("indent").map_or(0, |it| it.len());
        is_open = indent >= std::mem::replace(&mut depth, indent);
        let number = found.name("number").map_or("", |it| it.as_str());
        let name = found
            .name("name")
            .map(|it| it.as_str().trim())
            .filter(|it| !it.is_empty());
        reports.extend(is_open.then(|| TestReport {
            name: name.map_or(format!("test {number}"), str::to_owned),
            outcome: match (found.name("aside"), found.name("not")) {
                (Some(_), _) => TestOutcome::Skipped,
                (None, Some(_)) => TestOutcome::Failed,
                (None, None) => TestOutcome::Passed,
            },
            ..TestReport::default()
        }));
    }
    reports
}

#[cfg(test)]
mod tests {
    use super::*;
    use TestOutcome::*;

    fn read(text: &str) -> Vec<(String, TestOutcome, String)> {
        let tests = Tests {
            ids: Vec::new(),
            title: String::new(),
            choice: TestChoice::All,
            start_seconds: 0.0,
        };
        let reports = test_reports(
            &tests,
            &Output {
                stdout: text.into(),
                ..Output::default()
            },
        );
        reports
            .into_iter()
            .map(|it| (it.id, it.outcome, it.message.trim().to_owned()))
            .collect()
    }

    fn assert_reads(text: &str, wanted: &[(&str, TestOutcome, &str)]) {
        let wanted = wanted
            .iter()
            .map(|&(id, outcome, message)| (id.to_owned(), outcome, message.to_owned()));
        assert_eq!(read(text), Vec::from_iter(wanted));
    }

    #[test]
    fn tap_is_read_among_a_programs_own_output() {
        assert_reads(
            "1..5\nok\nok 1 - adds\ndebug: 3not ok 2 - adds\n# got 4\nok 3\nok 4 later # SKIP why\n\
             # Subtest: group\n    not ok 1 - inner\n      ---\n      error: 'no'\n      ...\nnot ok 5 - group\n",
            &[
                ("adds", Passed, ""),
                ("adds (2)", Failed, "got 4"),
                ("test 3", Passed, ""),
                ("later", Skipped, ""),
                ("inner", Failed, "'no'"),
            ],
        );
    }

    #[test]
    fn junit_xml_is_read_among_a_programs_own_output() {
        assert_reads(
            "hello\n<?xml version='1.0'?><testsuites><testsuite><testcase name='a'/><testcase name='b'>\
             <failure message='1 &lt; 2'>trace</failure></testcase><testcase name='c'><error>boom</error>\
             </testcase></testsuite></testsuites>\nbye",
            &[
                ("a", Passed, ""),
                ("b", Failed, "1 < 2"),
                ("c", Error, "boom"),
            ],
        );
    }
}
