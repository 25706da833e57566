//! Reads the handout's board file: N, and then N x N cells.

use anyhow::{Context, Result, bail, ensure};
use course_life::{Board, pattern};

/// Reads a board file or a pattern. In a board file, white space between cells means nothing.
pub fn parse(text: &str) -> Result<Board> {
    if let Some(board) = pattern::parse(text)? {
        return Ok(board);
    }
    let mut words = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));

    let (number, word) = words.next().context("line 1: the file is empty")?;
    let Ok(size @ 1..) = word.parse() else {
        bail!("line {number}: expected the size of the board, a whole number such as 6");
    };
    Board::check_size(size, size).with_context(|| format!("line {number}"))?;

    // The cells are read twice, so that a wrong size is found before it takes any memory.
    let cells = words.flat_map(|(number, word)| word.chars().map(move |cell| (number, cell)));
    let mut found = 0;
    for (number, cell) in cells.clone() {
        ensure!(
            "1.0".contains(cell),
            "line {number}: {cell:?} is not a cell; use 1 for live, and . or 0 for dead"
        );
        ensure!(
            found / size < size,
            "line {number}: there are more cells than a {size} x {size} board holds"
        );
        found += 1;
    }
    let end = text.lines().count();
    ensure!(
        found / size == size,
        "line {end}: the file ends after {found} of its {size} x {size} cells"
    );

    let mut board = Board::new(size, size)?;
    for (index, (_, cell)) in cells.enumerate() {
        board.set(index / size, index % size, cell == '1');
    }
    Ok(board)
}
