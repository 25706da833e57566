//! The plaintext `.cells` format: comments after `!`, then rows of `.` and `O`.

use anyhow::{Context, Result, bail, ensure};

use crate::Board;

/// Whether a file with this first line is in this format.
pub fn starts_with(line: &str) -> bool {
    line.starts_with('!') || line.chars().all(|c| ".O*".contains(c) || c.is_whitespace())
}

pub fn parse(text: &str) -> Result<Board> {
    // An empty line between rows is a row of dead cells. Before or after them it is nothing.
    let rows = || {
        let lines = (1..).zip(text.lines().map(str::trim));
        lines
            .filter(|(_, line)| !line.starts_with(['!', '#']))
            .skip_while(|(_, line)| line.is_empty())
    };
    let (mut height, mut width) = (0, 0);
    for (row, (number, line)) in rows().enumerate().filter(|(_, (_, line))| !line.is_empty()) {
        if let Some(stray) = cells(line).find(|&c| !".Oo*".contains(c)) {
            bail!("line {number}: {stray:?} is not a cell; use O for live and . for dead");
        }
        (height, width) = (row + 1, width.max(cells(line).count()));
        Board::check_size(height, width).with_context(|| format!("line {number}"))?;
    }
    ensure!(
        height > 0,
        "line {}: the file ends before any row of cells",
        text.lines().count()
    );

    let mut board = Board::new(height, width)?;
    for (row, (_, line)) in rows().take(height).enumerate() {
        for (column, cell) in cells(line).enumerate() {
            board.set(row, column, cell != '.');
        }
    }
    Ok(board)
}

fn cells(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|c| !c.is_whitespace())
}
