//! Reads the handout's game file: the size, the rounds, and a line for each row.

use anyhow::{Context, Result, bail, ensure};
use course_life::{Board, pattern};

/// Everything that a file says about a game.
pub struct GameFile {
    pub board: Board,
    /// Its row and column.
    pub home_base: Option<(i64, i64)>,
    pub rounds: u64,
    pub boards_to_show: u64,
}

/// Reads a game file, or a pattern, which has only a board to give.
pub fn parse(text: &str) -> Result<GameFile> {
    if let Some(board) = pattern::parse(text)? {
        return Ok(GameFile {
            board,
            home_base: None,
            rounds: 100,
            boards_to_show: 2,
        });
    }
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    let end = text.lines().count() + 1;

    let (number, line) = lines.next().context("line 1: the file is empty")?;
    let (rows, columns) = two_numbers(line).with_context(|| {
        format!("line {number}: expected the numbers of rows and columns, such as `12 11`")
    })?;
    ensure!(
        rows > 0 && columns > 0,
        "line {number}: a board needs at least one row and one column"
    );
    Board::check_size(rows, columns).with_context(|| format!("line {number}"))?;

    let (number, line) = lines.next().unwrap_or((end, ""));
    let (rounds, boards_to_show) = two_numbers(line).with_context(|| {
        format!("line {number}: expected the numbers of rounds to play and to show, such as `9 9`")
    })?;

    let lines: Vec<_> = lines.take(rows + 1).collect();
    for &(number, line) in &lines {
        check_row(line, columns).with_context(|| format!("line {number}"))?;
    }
    if let Some((number, _)) = lines.get(rows) {
        bail!(
            "line {number}: this is row {}, but the size says {rows}",
            rows + 1
        );
    }
    ensure!(
        lines.len() == rows,
        "line {end}: the file ends after {} of its {rows} rows",
        lines.len()
    );

    let mut board = Board::new(rows, columns)?;
    let mut home_base = None;
    for (row, (number, line)) in lines.into_iter().enumerate() {
        for (column, cell) in cells(line).enumerate() {
            board.set(row, column, matches!(cell, 'o' | 'O'));
            if matches!(cell, 'O' | ':') {
                ensure!(
                    home_base.is_none(),
                    "line {number}: {cell:?} is a second home base; only one is allowed"
                );
                home_base = Some((row as i64, column as i64));
            }
        }
    }
    Ok(GameFile {
        board,
        home_base,
        rounds,
        boards_to_show,
    })
}

fn two_numbers<T: std::str::FromStr>(line: &str) -> Option<(T, T)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [first, second] => first.parse().ok().zip(second.parse().ok()),
        _ => None,
    }
}

fn check_row(line: &str, columns: usize) -> Result<()> {
    if let Some(stray) = cells(line).find(|&cell| !"o.O:".contains(cell)) {
        bail!(
            "{stray:?} is not a cell; use o for live and . for dead, or O and : for the home base"
        );
    }
    let found = cells(line).count();
    ensure!(
        found == columns,
        "this row's length is {found}, but the size says {columns}"
    );
    Ok(())
}

fn cells(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|c| !c.is_whitespace())
}
