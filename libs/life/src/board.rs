//! A bounded board, one bit per cell.

use std::fmt;

const MAX_SIDE: usize = 1 << 16;

/// A board would be past the size limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge {
    rows: usize,
    columns: usize,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rows, columns } = self;
        write!(
            f,
            "a board of {rows} x {columns} is past the limit of {MAX_SIDE} cells a side"
        )
    }
}

impl std::error::Error for TooLarge {}

/// A rectangle of cells. Everything past its edges is dead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    words: Vec<u64>,
}

impl Board {
    /// A board of dead cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self, TooLarge> {
        if rows.max(columns) > MAX_SIDE {
            return Err(TooLarge { rows, columns });
        }
        let words = vec![0; rows * columns.div_ceil(64)];
        Ok(Self {
            rows,
            columns,
            words,
        })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether a cell is alive. Cells past the edge are not.
    pub fn get(&self, row: usize, column: usize) -> bool {
        row < self.rows
            && column < self.columns
            && self.words[self.index(row, column)] >> (column % 64) & 1 == 1
    }

    /// Sets a cell, which must be on the board.
    pub fn set(&mut self, row: usize, column: usize, alive: bool) {
        assert!(
            row < self.rows && column < self.columns,
            "the cell is off the board"
        );
        let index = self.index(row, column);
        self.words[index] &= !(1 << (column % 64));
        self.words[index] |= u64::from(alive) << (column % 64);
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.words
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }

    /// Plays one round, and returns the new population.
    pub fn step(&mut self) -> u64 {
        let old = self.clone();
        for row in 0..self.rows {
            for column in 0..self.columns {
                let block = (row.saturating_sub(1)..=row + 1)
                    .flat_map(|r| (column.saturating_sub(1)..=column + 1).map(move |c| (r, c)))
                    .filter(|&(r, c)| old.get(r, c))
                    .count();
                self.set(
                    row,
                    column,
                    block == 3 || block == 4 && old.get(row, column),
                );
            }
        }
        self.population()
    }

    fn index(&self, row: usize, column: usize) -> usize {
        row * self.columns.div_ceil(64) + column / 64
    }
}
