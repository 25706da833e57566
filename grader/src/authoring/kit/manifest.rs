//! A starter kit's `assignment.toml`.

use anyhow::{Context, Result};
use toml::{Table, Value};

use super::pages::{KitProblem, checkable, public_cases};
use super::suites::KitTests;
use crate::authoring::draft::{checker_value, table_of};
use crate::model::{Assignment, Case, MANIFEST, Problem, Suite, TestRunner};

/// The keys of a call or a suite that the kit sets case by case.
const SETTINGS: [&str; 5] = ["weight", "hidden", "hint", "description", "seconds"];

/// Written anew from its values, since comments and patterns may speak of hidden cases.
pub fn manifest(assignment: &Assignment, parts: &[KitProblem]) -> Result<String> {
    let bytes = assignment.tree.get(MANIFEST);
    let text = course_textio::decode(bytes.context("there is no manifest")?);
    let mut whole: Table = toml::from_str(&text)?;
    whole.retain(|key, _| ["format", "title", "language", "diagnosis", "problem"].contains(&key));
    whole.extend([
        ("name".to_owned(), assignment.name.as_str().into()),
        ("kit".to_owned(), true.into()),
    ]);
    let tables = whole.get_mut("problem").and_then(Value::as_array_mut);
    let tables = tables.into_iter().flatten().filter_map(Value::as_table_mut);
    for (table, part) in tables.zip(parts) {
        keep_public(table, part.problem, &part.tests);
    }
    Ok(format!(
        "# What `grader check` reads in this kit. Changing it does not change your grade.\n{}",
        toml::to_string(&whole)?
    ))
}

fn keep_public(table: &mut Table, problem: &Problem, tests: &KitTests) {
    table.retain(|key, _| !["cases", "fresh_cases", "rubric"].contains(&key));
    // A call's `setup` gains the model's imports, and a kit has no model.
    let calls = problem.cases.iter().filter_map(|case| {
        let setup = Some(&*case.call()?.setup).filter(|it| !it.is_empty());
        let keys = [
            ("name", Some(case.name.as_str().into())),
            ("setup", setup.map(Value::from)),
        ];
        Some((!case.hidden).then(|| table_of(keys)))
    });
    keep_tables(table, "call", calls);
    // The examples of a model's docstrings lie elsewhere in the kit.
    let path = |suite: &Suite| {
        let is_path = matches!(suite.runner, TestRunner::Framework(..));
        table_of([("path", is_path.then(|| suite.name.as_str().into()))])
    };
    let suites = problem.suites().zip(&tests.has_suite);
    let suites = suites.map(|((_, suite), kept)| kept.then(|| path(suite)));
    keep_tables(table, "suite", suites);
    table.extend((!problem.needs_main()).then(|| ("library".to_owned(), true.into())));
    table.extend(
        problem
            .public_checker
            .then(|| ("public_checker".to_owned(), true.into())),
    );

    let judged = || checkable(problem).chain(&tests.cases);
    let weighs = judged().any(|case| case.weight > 0.0);
    let mut cases = Table::new();
    for case in public_cases(problem).chain(&tests.cases) {
        let keys = case_table(problem, case, weighs);
        if !keys.is_empty() {
            let name = case.tests().map_or(&case.name, |it| &it.title);
            cases.insert(name.clone(), keys.into());
        }
    }
    table.extend((!cases.is_empty()).then(|| ("cases".to_owned(), cases.into())));
    if !problem.manual && judged().next().is_none() {
        table.insert("points".to_owned(), 0.into());
        table.remove("extra_credit");
    }
}

/// `further` has an item for each table under `key`: `None` to drop it, or keys to add to it.
fn keep_tables(problem: &mut Table, key: &str, further: impl Iterator<Item = Option<Table>>) {
    let Some(Value::Array(tables)) = problem.remove(key) else {
        return;
    };
    let kept = Vec::from_iter(tables.iter().zip(further).filter_map(|(table, further)| {
        let mut table = table.as_table()?.clone();
        table.retain(|key, _| !SETTINGS.contains(&key));
        table.extend(further?);
        Some(table)
    }));
    problem.extend((!kept.is_empty()).then(|| (key.to_owned(), kept.into())));
}

/// Where no public case has any weight, they count alike. A test's weight and description are in
/// the list of tests.
fn case_table(problem: &Problem, case: &Case, weighs: bool) -> Table {
    let is_test = case.tests().is_some();
    let weight = match weighs {
        true => (!is_test && case.weight != 1.0).then_some(case.weight),
        false => is_test.then_some(1.0),
    };
    let has_own_checker = case.entry.harness().is_none() && case.checker != problem.checker;
    let description = case.description.clone().filter(|_| !is_test);
    let checker = has_own_checker.then(|| checker_value(&case.checker));
    let status = case.status.filter(|_| case.call().is_none());
    table_of([
        ("weight", weight.map(Value::from)),
        ("hint", case.hint.clone().map(Value::from)),
        ("description", description.map(Value::from)),
        ("seconds", case.seconds.map(Value::from)),
        ("output", case.any_output.then(|| "any".into())),
        ("status", status.map(Value::from)),
        ("checker", checker),
    ])
}
