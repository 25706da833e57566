//! Adds to the explanation of an error what its message lacks: the values on the line.

use anyhow::Result;

use super::probed::{build_probed, run_probed};
use crate::judge::GradedProgram;
use crate::language::probe::{Sample, Trace, watch_error};
use crate::language::{Explanation, Node};
use crate::model::Case;
use crate::text::{listed, printable, shortened};

const MOST_VALUES: usize = 3;

pub fn with_operands(
    graded: &GradedProgram,
    case: &Case,
    mut explanation: Explanation,
) -> Result<Explanation> {
    let (program, language) = (&*graded.spec.as_compiled(), graded.program().language);
    let Some(at) = explanation.location.clone() else {
        return Ok(explanation);
    };
    let file = program.files.iter().find(|it| it.name == at.file);
    let Some(tree) = file.and_then(|file| language.parse([file.text.as_str()])) else {
        return Ok(explanation);
    };
    let line = Vec::from_iter(tree.nodes().filter(|it| it.row() + 1 == at.line));
    if explanation.id == "division-by-zero" {
        if let [divisor] = Vec::from_iter(line.iter().filter_map(|it| divisor_of(*it)))[..] {
            add_values(&mut explanation, &format!("{} is 0", code(divisor.text())));
        }
        return Ok(explanation);
    }
    let indexings = Vec::from_iter(line.iter().filter_map(|it| indexing(*it)));
    let variables = line.iter().filter(|it| it.is_variable());
    let mut names = Vec::from_iter(variables.map(|it| it.text()));
    names.sort_unstable();
    names.dedup();
    let expressions = [indexings.concat(), names.clone()].concat();
    let Some(copy) = watch_error(program, &at, &expressions) else {
        return Ok(explanation);
    };
    let Some(built) = build_probed(graded, copy)? else {
        return Ok(explanation);
    };
    let values = Trace::parse(&run_probed(graded, &built, case)?.stderr).at_error;
    let told = match &*explanation.id {
        "index-out-of-range" | "assigned-past-the-end" => {
            indexings.iter().find_map(|it| out_of_range(*it, &values))
        }
        _ => plain_values(&names, &values),
    };
    if let Some(told) = told {
        add_values(&mut explanation, &told);
    }
    Ok(explanation)
}

/// They follow the first sentence, which says what happened, and come before the advice.
fn add_values(explanation: &mut Explanation, values: &str) {
    let text = &mut explanation.text;
    let mut ends = text.match_indices(". ").map(|(at, _)| at + 1);
    let end = ends.find(|&at| text[..at].matches('`').count().is_multiple_of(2));
    text.insert_str(end.unwrap_or(text.len()), &format!(" Here {values}."));
}

/// What a node divides by, unless that is a number.
fn divisor_of(node: Node<'_>) -> Option<Node<'_>> {
    let divides = |it: Node| matches!(it.text(), "/" | "%" | "//" | "/=" | "%=" | "//=");
    let right = node.child("right");
    let right = right.filter(|_| node.child("operator").is_some_and(divides))?;
    right.descendants().any(Node::is_name).then_some(right)
}

/// The sequence and the index, if working them out again can change nothing.
fn indexing(node: Node<'_>) -> Option<[&str; 2]> {
    let parts = [node.child("value")?, node.child("subscript")?];
    let is_pure = |it: Node| !it.is_called() || it.text() == "len";
    node.descendants()
        .all(is_pure)
        .then(|| parts.map(Node::text))
}

fn out_of_range([sequence, index]: [&str; 2], values: &Sample) -> Option<String> {
    let length = values.length(sequence)?;
    let position: i64 = values.value(index)?.parse().ok()?;
    let name = match index.parse::<i64>() {
        Ok(_) => "the index".to_owned(),
        Err(_) => code(index),
    };
    let told = format!(
        "{name} is {position}, and {} has the length {length}",
        code(sequence)
    );
    (!(-length..length).contains(&position)).then_some(told)
}

fn plain_values(names: &[&str], values: &Sample) -> Option<String> {
    let told = |name: &&str| Some(format!("{} is {}", code(name), code(values.value(name)?)));
    let told = Vec::from_iter(names.iter().filter_map(told));
    (1..=MOST_VALUES)
        .contains(&told.len())
        .then(|| listed(told))
}

fn code(text: &str) -> String {
    let text = shortened(text, 40).replace('\n', " ").replace('`', "'");
    format!("`{}`", printable(&text))
}
