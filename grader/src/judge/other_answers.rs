//! Tells each `contains` case what the other cases expect, since it accepts any further output.

use std::collections::HashSet;

use anyhow::Result;

use super::setup::Setup;
use crate::compare::{expected_lines, has_line, results_of};
use crate::model::{Case, OtherAnswers};
use crate::run::execute;
use crate::text::{as_text, without_escapes};

/// Each is looked for in every output.
const MOST_LINES: usize = 200;

pub fn add_other_answers(setup: &Setup, cases: &mut [Case]) -> Result<()> {
    let is_open =
        |case: &Case| case.checker.name == "contains" && case.is_plain() && !case.any_output;
    let mut seen = HashSet::new();
    let lines = cases.iter().filter(|it| is_open(it));
    let lines = lines.flat_map(answer_of);
    let lines = Vec::from_iter(lines.filter(|it| seen.insert(it.clone())).take(MOST_LINES));
    for case in cases.iter_mut().filter(|it| is_open(it)) {
        let run = |model| execute(&setup.runner, model, case, setup.problem.limits);
        let run = setup.model()?.map(run).transpose()?;
        let own = answer_of(case);
        // A program may repeat its input, and print whatever the model does.
        let printed = run.as_ref().map(|it| without_escapes(&as_text(&it.stdout)));
        let harmless = [
            as_text(&case.stdin),
            case.arguments.join(" "),
            printed.unwrap_or_default(),
        ];
        let is_other = |line: &&String| {
            !own.contains(line) && !harmless.iter().any(|it| has_line(it, line, &own))
        };
        case.other_answers = Some(OtherAnswers {
            lines: lines.iter().filter(is_other).cloned().collect(),
            are_wrong: run.is_some(),
        });
    }
    Ok(())
}

fn answer_of(case: &Case) -> Vec<String> {
    match case.sets_prompts_apart() {
        true => expected_lines(results_of(case).as_bytes()),
        false => expected_lines(&case.expected),
    }
}
