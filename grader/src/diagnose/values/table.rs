//! Puts recorded values into words and tables.

use super::points::head;
use super::recording::{UNSET, Visit};
use crate::edits::code::Code;
use crate::language::Node;
use crate::model::Evidence;
use crate::text::listed;

const MOST_ROWS: usize = 6;
const MOST_COLUMNS: usize = 4;

/// Anything but a number is quoted.
pub fn quoted(value: &str) -> String {
    match value.parse::<f64>() {
        Ok(_) => value.to_owned(),
        Err(_) => format!("`{value}`"),
    }
}

/// The recorded variables that a statement uses, with the items of arrays that they index.
pub fn names_in<'v>(code: &Code, statement: Node, visit: &'v Visit) -> Vec<&'v str> {
    let statement = code.tree.node(statement.index);
    let tokens = head(code, statement)
        .into_iter()
        .flat_map(Node::descendants);
    let words = Vec::from_iter(tokens.filter(|it| it.is_leaf()).map(Node::text));
    let mut names = Vec::new();
    for at in 0..words.len() {
        let wanted = match words[at..] {
            [array, "[", index, "]", ..] if visit.sample.value(array).is_none() => {
                format!("{array}[{}]", visit.sample.value(index).unwrap_or(index))
            }
            [object, ".", field, ..] if visit.sample.value(object).is_none() => {
                format!("{object}.{field}")
            }
            _ => words[at].to_owned(),
        };
        let recorded = visit
            .sample
            .values
            .iter()
            .find(|it| it.0 == wanted && it.1 != UNSET);
        names.extend(
            recorded
                .map(|it| it.0.as_str())
                .filter(|it| !names.contains(it)),
        );
    }
    names
}

/// Such as " when `i` is 2 and `n` is 3". Empty if the statement uses no recorded variable.
pub fn values_in(code: &Code, statement: Node, visit: &Visit) -> String {
    let names = names_in(code, statement, visit).into_iter().take(3);
    let told = listed(
        names.filter_map(|name| Some(format!("`{name}` is {}", quoted(visit.sample.value(name)?)))),
    );
    if told.is_empty() {
        told
    } else {
        format!(" when {told}")
    }
}

/// Whether its function calls itself. Visits in a row may then belong to different calls.
pub fn is_in_recursion(code: &Code, visit: &Visit) -> bool {
    let function = code.function_around(code.tree.node(visit.point.node.index));
    let calls = |name: Node| {
        function
            .descendants()
            .any(|it| it.index != name.index && it.is_called() && it.text() == name.text())
    };
    function.function_name().is_some_and(calls)
}

/// The last few changes to some variables in the function of the last visit. Those that are `wanted`
/// come first. `None` if there would be too little to see.
pub fn table(code: &Code, visits: &[Visit], wanted: &[&str]) -> Option<Evidence> {
    let last = visits.last().filter(|it| !is_in_recursion(code, it))?;
    let function = |visit: &Visit| {
        code.function_around(code.tree.node(visit.point.node.index))
            .index
    };
    let visits = Vec::from_iter(visits.iter().filter(|it| function(it) == function(last)));
    let changes = |name: &&str| {
        let values = visits
            .iter()
            .filter_map(|it| it.sample.value(name))
            .filter(|it| *it != UNSET);
        values.clone().zip(values.skip(1)).any(|(a, b)| a != b)
    };
    let others = last.sample.values.iter().map(|it| it.0.as_str());
    let others = others
        .filter(|it| !wanted.contains(it) && !it.ends_with(']'))
        .filter(changes);
    let mut names = Vec::from_iter(wanted.iter().copied().chain(others));
    names.truncate(MOST_COLUMNS);

    let mut rows: Vec<Vec<String>> = Vec::new();
    for pair in visits.windows(2) {
        let line = match pair[0].point.after {
            Some(_) => pair[0].point.node.row() + 1,
            None => pair[0].point.line(),
        };
        let value = |name: &&str| {
            pair[1]
                .sample
                .value(name)
                .filter(|it| *it != UNSET)
                .unwrap_or("-")
                .to_owned()
        };
        let row = Vec::from_iter(
            [line.to_string()]
                .into_iter()
                .chain(names.iter().map(value)),
        );
        let is_new = rows
            .last()
            .map_or(row[1..].iter().any(|it| it != "-"), |it| {
                it[1..] != row[1..]
            });
        rows.extend(is_new.then_some(row));
        // The next visit is in another call.
        let point = pair[0].point;
        if point
            .after
            .map_or(point.node.text().starts_with("return"), |_| {
                !code.is_loop(point.node)
            })
        {
            rows.clear();
        }
    }
    if rows.len() < 2 {
        return None;
    }
    rows.drain(..rows.len().saturating_sub(MOST_ROWS));
    rows.insert(
        0,
        ["after line"]
            .iter()
            .chain(&names)
            .map(|it| (*it).to_owned())
            .collect(),
    );
    let width = |column: usize| {
        rows.iter()
            .map(|it| it[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .enumerate()
            .map(|(at, cell)| format!("{cell:>0$}", width(at)));
        Vec::from_iter(cells).join("  ")
    };
    Some(Evidence::Text {
        title: "Your variables, up to that point".to_owned(),
        text: Vec::from_iter(rows.iter().map(line)).join("\n"),
    })
}
