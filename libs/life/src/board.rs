//! A bounded board, one bit per cell.

use std::fmt;

use fearless_simd::Level;

use crate::layout::{self, Block};
use crate::{Area, fill, kernel, threads};

pub(crate) const MAX_SIDE: usize = 1 << 20;
pub(crate) const MAX_CELLS: u64 = 1 << 32;

/// A board would be past a size limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge {
    rows: usize,
    columns: usize,
}

impl TooLarge {
    /// Checks a board of which only `stored_cells` are kept in memory.
    pub(crate) fn check(rows: usize, columns: usize, stored_cells: u64) -> Result<(), Self> {
        if rows.max(columns) > MAX_SIDE || stored_cells > MAX_CELLS {
            return Err(Self { rows, columns });
        }
        Ok(())
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "a board of {} x {} is past the limit of ",
            self.rows, self.columns
        )?;
        if self.rows.max(self.columns) > MAX_SIDE {
            write!(f, "{MAX_SIDE} cells a side")
        } else {
            write!(f, "{MAX_CELLS} cells")
        }
    }
}

impl std::error::Error for TooLarge {}

/// A rectangle of cells. Everything past its edges is dead.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// The blocks in each row. Bits past the last column are always 0.
    stride: usize,
    blocks: Vec<Block>,
}

impl Board {
    /// A board of dead cells: at most 2^20 a side, and 2^32 in all.
    pub fn new(rows: usize, columns: usize) -> Result<Self, TooLarge> {
        Self::check_size(rows, columns)?;
        Ok(Self::of_any_size(rows, columns))
    }

    /// Whether [`Board::new`] would accept this size. It allocates nothing.
    pub fn check_size(rows: usize, columns: usize) -> Result<(), TooLarge> {
        TooLarge::check(rows, columns, (rows as u64).saturating_mul(columns as u64))
    }

    /// The board that a C program fills row by row with `(double) rand() / RAND_MAX < fraction`
    /// after `srand(seed)`, using glibc's generator. It is the same on every platform.
    pub fn random(rows: usize, columns: usize, seed: i64, fraction: f64) -> Result<Self, TooLarge> {
        let mut board = Self::new(rows, columns)?;
        let bands = threads::bands(board.blocks.len());
        fill::fill(
            Level::new(),
            bands,
            &mut board.blocks,
            columns,
            seed,
            fraction,
        );
        Ok(board)
    }

    pub(crate) fn of_any_size(rows: usize, columns: usize) -> Self {
        let stride = layout::stride(columns);
        Self {
            rows,
            columns,
            stride,
            blocks: vec![Block::default(); rows * stride],
        }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether a cell is alive. Cells past the edge are not.
    pub fn get(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns && layout::get(self.row(row), column)
    }

    /// Makes a cell live or dead.
    ///
    /// # Panics
    /// If the cell is past the edge.
    pub fn set(&mut self, row: usize, column: usize, alive: bool) {
        assert!(
            row < self.rows && column < self.columns,
            "the cell is off the board"
        );
        layout::set(
            &mut self.blocks[row * self.stride..][..self.stride],
            column,
            alive,
        );
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        kernel::population(Level::new(), &self.blocks)
    }

    /// Plays one round, and returns the new population.
    pub fn step(&mut self) -> u64 {
        let bands = threads::bands(self.blocks.len());
        kernel::step(Level::new(), bands, &mut self.blocks, self.columns)
    }

    /// The columns of a row's live cells, in no useful order.
    pub(crate) fn live_columns(&self, row: usize) -> impl Iterator<Item = usize> {
        layout::live_columns(self.row(row))
    }

    /// The row and column of every live cell, in no useful order.
    pub(crate) fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        (0..self.rows)
            .flat_map(|row| (self.live_columns(row)).map(move |column| (row as i64, column as i64)))
    }

    pub(crate) fn area(&self) -> Area {
        Area {
            top: 0,
            left: 0,
            bottom: self.rows as i64,
            right: self.columns as i64,
        }
    }

    /// The smallest area that holds every live cell.
    pub(crate) fn life(&self) -> Option<Area> {
        let has_life = |&row: &usize| self.row(row).iter().any(|block| *block != Block::default());
        let top = (0..self.rows).find(has_life)?;
        let last = (0..self.rows).rfind(has_life)?;

        let mut merged = vec![Block::default(); self.stride];
        for row in top..=last {
            for (merged, block) in merged.iter_mut().zip(self.row(row)) {
                merged.0 = std::array::from_fn(|lane| merged.0[lane] | block.0[lane]);
            }
        }
        let is_occupied = |&column: &usize| layout::get(&merged, column);
        Some(Area {
            top: top as i64,
            left: (0..self.columns).find(is_occupied)? as i64,
            bottom: last as i64 + 1,
            right: (0..self.columns).rfind(is_occupied)? as i64 + 1,
        })
    }

    fn row(&self, row: usize) -> &[Block] {
        &self.blocks[row * self.stride..][..self.stride]
    }
}

/// Shows the cells, since their bits would mean nothing to a reader.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&crate::pattern::to_rle(self))
    }
}
