//! Boards, drawings and diffs, drawn in text. Nothing depends on colour alone.

use svgtypes::{PathParser, PathSegment};

use super::style::{BAD, DIM, GOOD, indented};
use crate::model::{DiffLine, Evidence, Grid, Side};
use crate::text::printable;

/// A drawing's width in characters. Each holds 2 x 4 dots, and is about twice as tall as it is
/// wide.
const DRAWING_WIDTH: usize = 36;
const DOTS: usize = 2 * DRAWING_WIDTH;
const WIDTH: usize = 100;

pub fn draw(evidence: &Evidence) -> String {
    match evidence {
        Evidence::Boards { boards } => side_by_side(boards.iter().map(board).collect()),
        Evidence::Drawings { expected, actual } => side_by_side(vec![
            drawing("Expected", expected),
            drawing("Yours", actual),
        ]),
        Evidence::Pictures { pictures } => {
            let outlined = pictures.iter().filter(|it| !it.outline.is_empty());
            let drawn = side_by_side(outlined.map(|it| drawing(&it.title, &it.outline)).collect());
            let advice = "`grader check --format html > report.html` shows the pictures.";
            format!("{drawn}\n{DIM}{advice}{DIM:#}")
                .trim_start()
                .to_owned()
        }
        Evidence::Diff { lines } => lines.iter().map(diff_line).collect(),
        Evidence::Text { title, text } => {
            format!("{DIM}{title}:{DIM:#}\n{}", indented(&printable(text), "  "))
        }
    }
}

fn diff_line(line: &DiffLine) -> String {
    let (label, style) = match line.side {
        Side::Both => ("", DIM),
        Side::Expected => ("expected", GOOD),
        Side::Actual => ("yours", BAD),
    };
    format!(
        "{style}{label:>8} {:>4} |{style:#} {}\n",
        if line.number > 0 {
            line.number.to_string()
        } else {
            String::new()
        },
        printable(&line.text)
    )
}

/// Blocks of lines next to each other, as many as fit.
fn side_by_side(blocks: Vec<Vec<String>>) -> String {
    let width = blocks
        .iter()
        .flatten()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0)
        + 3;
    let band = |blocks: &[Vec<String>]| -> String {
        let line = |row: usize| {
            blocks
                .iter()
                .map(|block| format!("{:<width$}", block.get(row).map_or("", String::as_str)))
                .collect::<String>()
        };
        (0..blocks.iter().map(Vec::len).max().unwrap_or(0))
            .map(|row| format!("{}\n", line(row).trim_end()))
            .collect()
    };
    // The last two are the ones to compare, so they stay together.
    let bands: Vec<String> = blocks
        .rchunks(((WIDTH + 3) / width).max(2))
        .rev()
        .map(band)
        .collect();
    bands
        .join("\n")
        .trim_end()
        .replace('[', &format!("{BAD}["))
        .replace(']', &format!("]{BAD:#}"))
}

/// Each cell is three characters wide, so that a marked one can stand in brackets.
fn board(grid: &Grid) -> Vec<String> {
    let columns = grid.rows.first().map_or(0, |row| row.chars().count());
    let ruler: String = (grid.left..)
        .take(columns)
        .map(|column| format!("{column:>2} "))
        .collect();
    let row = |(index, cells): (usize, &String)| {
        let cell = |(column, symbol)| {
            if grid.marked.contains(&(index, column)) {
                format!("[{symbol}]")
            } else {
                format!(" {symbol} ")
            }
        };
        format!(
            "{:>2} {}",
            grid.top + index as i64,
            cells.chars().enumerate().map(cell).collect::<String>()
        )
    };
    [grid.title.clone(), format!("   {ruler}")]
        .into_iter()
        .chain(grid.rows.iter().enumerate().map(row))
        .collect()
}

/// SVG path data in a box 1000 wide, as Braille dots.
fn drawing(title: &str, path: &str) -> Vec<String> {
    let mut characters = vec![[0_u32; DRAWING_WIDTH]; DOTS / 4];
    let mut plot = |x: f64, y: f64| {
        let [x, y] = [x, y].map(|at| ((at * DOTS as f64 / 1000.0) as usize).min(DOTS - 1));
        characters[y / 4][x / 2] |=
            [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]][x % 2][y % 4];
    };
    let mut from = (0.0, 0.0);
    for segment in PathParser::from(path).map_while(Result::ok) {
        match segment {
            PathSegment::MoveTo { x, y, .. } => from = (x, y),
            PathSegment::LineTo { x, y, .. } => {
                let steps = ((x - from.0).hypot(y - from.1) / 7.0).clamp(1.0, 200.0) as u32;
                for along in (0..=steps).map(|step| f64::from(step) / f64::from(steps)) {
                    plot(from.0 + (x - from.0) * along, from.1 + (y - from.1) * along);
                }
                from = (x, y);
            }
            _ => {}
        }
    }
    let braille = |dots: &u32| {
        char::from_u32(0x2800 + dots)
            .filter(|_| *dots > 0)
            .unwrap_or(' ')
    };
    [title.to_owned()]
        .into_iter()
        .chain(
            characters
                .iter()
                .map(|row| row.iter().map(braille).collect()),
        )
        .collect()
}
