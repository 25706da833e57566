//! Reads what a run of a suite says of its tests: a driver's records, JUnit XML or TAP.

use regex::regex;

use super::difference::Output;
use super::junit_xml::read_junit_xml;
use super::read_test::identified;
use super::tap::read_tap;
use crate::model::{TestChoice, TestReport, Tests};
use crate::text::{as_text, without_escapes};

pub fn test_reports(tests: &Tests, output: &Output) -> Vec<TestReport> {
    let stdout = as_text(&output.stdout);
    if tests.choice == TestChoice::Any {
        let records = stdout.lines().filter_map(|it| Some(it.split_once(' ')?.1));
        return records
            .filter_map(|it| serde_json::from_str(it).ok())
            .collect();
    }
    let files = output.files.iter();
    let texts = files.map(|file| course_textio::decode(&file.bytes));
    let mut read = read_junit_xml(&texts.collect::<String>());
    if read.is_empty() {
        // A program can print either form, but only a runner's has a plan or a declaration.
        let stdout = without_escapes(&stdout);
        let is_tap = regex!(r"(?m)^(TAP version 1[34]|1\.\.\d+)\s*$").is_match(&stdout);
        if !is_tap || stdout.starts_with("<?xml") {
            read = read_junit_xml(&stdout);
        }
        if read.is_empty() {
            read = read_tap(&stdout, tests.title.is_empty());
        }
    }
    let mut reports = identified(read);
    // A kit's list may know a test by its name alone.
    for report in reports.iter_mut().filter(|it| tests.ids.contains(&it.name)) {
        report.id.clone_from(&report.name);
    }
    reports
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each stream in `tests/reports` ends with `=====` and a line for each test that it tells of:
    /// its outcome, its name, what chooses it, and its message.
    #[test]
    fn each_stream_is_read_as_its_runner_means_it() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reports");
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let text = std::fs::read_to_string(&path).unwrap();
            let (stream, wanted) = text.split_once("=====\n").unwrap();
            let is_listing = !path.to_string_lossy().contains("student");
            let tests = Tests {
                ids: Vec::new(),
                title: if is_listing { "" } else { "a test" }.to_owned(),
                choice: TestChoice::All,
                start_seconds: 0.0,
                forks: true,
            };
            let output = Output {
                stdout: stream.into(),
                ..Output::default()
            };
            let line = |it: TestReport| {
                let (filter, flag) = (
                    crate::model::filter_in(&it.id),
                    "!".repeat(it.tampering.len()),
                );
                let message = it.message.lines().next().unwrap_or_default();
                let line = format!(
                    "{:?}{flag} | {} | {filter} | {message}",
                    it.outcome, it.name
                );
                line.trim_end().to_owned()
            };
            let read = Vec::from_iter(test_reports(&tests, &output).into_iter().map(line));
            assert_eq!(read, Vec::from_iter(wanted.lines()), "{}", path.display());
        }
    }
}
