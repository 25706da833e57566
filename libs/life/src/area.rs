//! Rectangles on the endless plane.

use std::ops::Range;

/// A rectangle of cells. The first board's top left cell is at row 0, column 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The first row.
    pub top: i64,
    /// The first column.
    pub left: i64,
    /// The row after the last.
    pub bottom: i64,
    /// The column after the last.
    pub right: i64,
}

impl Area {
    /// The area of one cell.
    pub fn cell(row: i64, column: i64) -> Self {
        Self {
            top: row,
            left: column,
            bottom: row + 1,
            right: column + 1,
        }
    }

    /// The numbers of its rows.
    pub fn rows(self) -> Range<i64> {
        self.top..self.bottom
    }

    /// The numbers of its columns.
    pub fn columns(self) -> Range<i64> {
        self.left..self.right
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// This area with `margin` more cells on every side.
    pub fn with_margin(self, margin: i64) -> Self {
        Self {
            top: self.top - margin,
            left: self.left - margin,
            bottom: self.bottom + margin,
            right: self.right + margin,
        }
    }

    pub(crate) fn cells(self) -> u64 {
        self.height() as u64 * self.width() as u64
    }

    pub(crate) fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    pub(crate) fn width(self) -> usize {
        (self.right - self.left) as usize
    }
}
