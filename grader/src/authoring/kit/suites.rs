//! The suites that go in a starter kit, with the list of their tests.

use anyhow::Result;

use crate::authoring::draft::Draft;
use crate::judge::{Judge, Options};
use crate::model::{
    Assignment, Case, CaseSettings, Problem, Suite, TEST_LIST, TestList, TestReport, table_fits,
};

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
    let mut list = TestList::new();
    let cases = judge.of(problem).prepare()?;
    for (harness, suite) in problem.suites() {
        let is_own = |case: &&Case| case.entry.harness() == Some(harness);
        let own = Vec::from_iter(cases.iter().filter(is_own));
        let hidden = own.iter().filter(|it| it.hidden).count();
        kept.has_suite.push(hidden == 0);
        if hidden == 0 {
            draft.tree.extend(&problem.name, suite.files.clone());
            let tests = own.iter().filter_map(|it| listed(it)).collect();
            list.insert(suite.name.clone(), tests);
            kept.cases.extend(own.into_iter().cloned());
        } else if hidden < own.len() {
            draft.notes.push(format!(
                "{}/{} is left out, since some of its tests are hidden. To hand out the others, \
                 put them in a suite of their own.",
                problem.name, suite.name
            ));
        }
    }
    if !list.is_empty() {
        let text = serde_json::to_string_pretty(&list)? + "\n";
        draft
            .tree
            .insert(&format!("{}/{TEST_LIST}", problem.name), text.into_bytes());
    }
    Ok(kept)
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
