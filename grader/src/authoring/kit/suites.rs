//! The suites that go in a starter kit, with the list of their tests.

use anyhow::Result;

use crate::authoring::draft::Draft;
use crate::judge::{Judge, Options};
use crate::language::DataFile;
use crate::model::{
    Assignment, Case, CaseSettings, Problem, Suite, TEST_LIST, TestList, TestReport, TestRunner,
    table_fits,
};
use crate::text::paths;

#[derive(Default)]
pub struct KitTests {
    /// For each of the problem's suites, whether the kit has it.
    pub has_suite: Vec<bool>,
    pub cases: Vec<Case>,
}

/// A suite with a hidden test is left out whole, since its files hold that test.
pub fn add_suites(
    assignment: &Assignment,
    problem: &Problem,
    draft: &mut Draft,
) -> Result<KitTests> {
    let mut kept = KitTests::default();
    let is_hidden = |suite: &Suite| suite.settings.hidden == Some(true);
    // Only the list of tests can show that a pattern fits nothing, and so hides nothing.
    let fits_a_case = |(pattern, it): &(String, CaseSettings)| {
        let mut cases = problem.cases.iter();
        it.hidden != Some(true) || cases.any(|case| table_fits(pattern, it.hidden, &case.name))
    };
    if problem.suites().next().is_none()
        || problem.suites().all(|(_, it)| is_hidden(it))
            && problem.case_settings.iter().all(fits_a_case)
    {
        return Ok(kept);
    }
    let judge = Judge::new(assignment, Options::FOR_AUTHORING)?;
    let (mut list, mut files) = (TestList::new(), Vec::new());
    let cases = judge.of(problem).prepare()?;
    for (harness, suite) in problem.suites() {
        let is_own = |case: &&Case| case.entry.harness() == Some(harness);
        let own = Vec::from_iter(cases.iter().filter(is_own));
        // One that is skipped or left out is no case, and is in the file all the same.
        let is_secret = |test: &TestReport| {
            let is_case = |case: &&Case| case.tests().is_some_and(|it| it.ids.contains(&test.id));
            (test.hidden || test.public_message.is_some()) && !own.iter().any(is_case)
        };
        let is_public = own.iter().all(|it| !it.hidden) && {
            let all = judge.of(problem).all_tests(harness, suite)?;
            // A runner does not list the tests of a class or a file that is skipped whole.
            !all.iter().any(is_secret)
                && marked_hidden(suite) <= all.iter().filter(|it| it.hidden).count()
        };
        kept.has_suite.push(is_public);
        if is_public {
            files.extend(suite.files.iter().cloned());
            let tests = own.iter().filter_map(|it| listed(it)).collect();
            list.insert(suite.name.clone(), tests);
            kept.cases.extend(own.into_iter().cloned());
        } else if own
            .iter()
            .any(|it| !it.hidden || it.public_message.is_some())
        {
            draft.notes.push(format!(
                "{}/{} is left out, since some of its tests are hidden, or hide their errors. To hand out the others, \
                 put them in a suite of their own.",
                problem.name, suite.name
            ));
        }
    }
    // A backup or a compiled copy of a hidden test may lie among the public ones.
    let secret = problem
        .suites()
        .zip(&kept.has_suite)
        .filter(|it| !it.1)
        .flat_map(|it| &it.0.1.test_files);
    let own = |name: &str| {
        paths::base(name)
            .split(['.', '$'])
            .next()
            .map(str::to_owned)
    };
    let secret = Vec::from_iter(secret.map(|it| own(it)));
    let public = Vec::from_iter(
        problem
            .suites()
            .zip(&kept.has_suite)
            .filter(|it| *it.1)
            .flat_map(|it| &it.0.1.test_files),
    );
    files.retain(|it| {
        !secret.contains(&own(&it.name))
            || public
                .iter()
                .any(|name| paths::base(name) == paths::base(&it.name))
    });
    draft.tree.extend(&problem.name, files);
    if !list.is_empty() {
        let text = serde_json::to_string_pretty(&list)? + "\n";
        draft
            .tree
            .insert(&format!("{}/{TEST_LIST}", problem.name), text.into_bytes());
    }
    Ok(kept)
}

/// How many decorators and annotations in its files hide a test.
fn marked_hidden(suite: &Suite) -> usize {
    let mark = regex::regex!(
        r#"(?im)^\s*(?:@|pytestmark\b)[^\n(]*?(?:\([^)]*?)?(?:visibility\W{1,4}(?:\w+\.)?(?:hidden|after_)|hidden\s*=\s*true|visible\s*=\s*false)"#
    );
    let texts = suite.files.iter().filter_map(|it| it.as_source());
    texts.map(|it| mark.find_iter(&it.text).count()).sum()
}

/// A public suite's examples in stubs, if they were written in a file of this name.
pub fn examples_for<'a>(
    problem: &'a Problem,
    name: &str,
    tests: &KitTests,
) -> Option<&'a DataFile> {
    let kept = problem.suites().zip(&tests.has_suite).filter(|it| *it.1);
    let has_stubs = |suite: &&Suite| matches!(suite.runner, TestRunner::Framework(_, it) if it.only_tests.is_some());
    let suites = kept.map(|((_, suite), _)| suite).filter(has_stubs);
    let mut files = suites.flat_map(|it| &it.files);
    files.find(|it| paths::base(&it.name) == name)
}

fn listed(case: &Case) -> Option<TestReport> {
    let tests = case.tests()?;
    Some(TestReport {
        id: tests.ids.first()?.clone(),
        name: tests.title.clone(),
        description: case.description.clone(),
        weight: Some(case.weight),
        ..TestReport::default()
    })
}
