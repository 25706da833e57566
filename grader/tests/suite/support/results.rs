//! Reading a problem's result, as JSON.

use serde_json::Value;

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn is_failure(check: &Value) -> bool {
    check["verdict"] != "passed" && check["verdict"] != "skipped"
}

/// Of a student's whole result.
#[track_caller]
pub fn problem_named(result: &Value, name: &str) -> Value {
    let mut problems = result["problems"].as_array().unwrap().iter();
    problems.find(|it| it["name"] == name).unwrap().clone()
}

#[track_caller]
pub fn checks(problem: &Value) -> impl Iterator<Item = &Value> {
    problem["checks"].as_array().unwrap().iter()
}

#[track_caller]
pub fn check<'a>(problem: &'a Value, name: &str) -> &'a Value {
    let found = checks(problem).find(|check| check["name"] == name);
    found.unwrap_or_else(|| panic!("no `{name}` in {problem}"))
}

#[track_caller]
pub fn message<'a>(problem: &'a Value, name: &str) -> &'a str {
    text(&check(problem, name)["message"])
}

/// `name: verdict` for each case that ran, and for each other check that failed.
pub fn verdicts(problem: &Value) -> Vec<String> {
    checks(problem)
        .filter(|it| is_failure(it) || (it["kind"] == "case" && it["verdict"] == "passed"))
        .map(|it| format!("{}: {}", text(&it["name"]), text(&it["verdict"])))
        .collect()
}

/// The lines of [`verdicts`] that are not a pass.
pub fn failures(problem: &Value) -> Vec<String> {
    let mut verdicts = verdicts(problem);
    verdicts.retain(|it| !it.ends_with(": passed"));
    verdicts
}

/// The verdict and message of a problem's first failure, or `passed`.
pub fn first_failure(problem: &Value) -> (&str, &str) {
    match checks(problem).find(|it| is_failure(it)) {
        Some(check) => (text(&check["verdict"]), text(&check["message"])),
        None => ("passed", ""),
    }
}

/// The verdict of each problem's first failure.
pub fn first_verdicts(problems: &[Value]) -> Vec<&str> {
    problems.iter().map(|it| first_failure(it).0).collect()
}

/// The commands that the report gives for the first failure.
#[track_caller]
pub fn first_command(problem: &Value) -> &str {
    let found = checks(problem).find_map(|check| check["command"].as_str());
    found.unwrap_or_else(|| panic!("no command in {problem}"))
}
