//! A Life board as SVG paths, with one unit to a cell.

use minijinja::{Value, context};

use crate::model::Grid;

pub fn picture(grid: &Grid) -> Value {
    let height = grid.rows.len();
    let width = grid
        .rows
        .iter()
        .map(|row| row.chars().count())
        .max()
        .unwrap_or(0);
    let cells = |wanted: fn(char) -> bool| {
        let rows = grid.rows.iter().enumerate();
        rows.flat_map(move |(y, row)| {
            row.chars()
                .enumerate()
                .filter(move |(_, c)| wanted(*c))
                .map(move |(x, _)| (y, x))
        })
    };
    let rules = (0..=height)
        .map(|y| format!("M0 {y}h{width}"))
        .chain((0..=width).map(|x| format!("M{x} 0v{height}")));
    context! {
        title => &grid.title,
        width,
        height,
        rules => rules.collect::<String>(),
        alive => cells(|c| !matches!(c, '.' | ':' | ' ')).map(|(y, x)| format!("M{x}.5 {y}.5h0")).collect::<String>(),
        home => squares(cells(|c| matches!(c, ':' | 'O'))),
        marked => squares(grid.marked.iter().copied()),
        marked_count => grid.marked.len(),
        columns => labels(grid.left, width),
        rows => labels(grid.top, height),
    }
}

fn squares(cells: impl Iterator<Item = (usize, usize)>) -> String {
    cells.map(|(y, x)| format!("M{x} {y}h1v1h-1z")).collect()
}

/// Every number while they fit, and otherwise every fifth.
fn labels(first: i64, length: usize) -> Value {
    let all_fit = first >= 0 && first + length as i64 <= 20 || length < 5;
    let numbers = (first..)
        .take(length)
        .enumerate()
        .filter(|(_, number)| all_fit || number % 5 == 0);
    Value::from_iter(numbers.map(|(at, number)| context!(at, number)))
}
