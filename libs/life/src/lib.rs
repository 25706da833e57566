//! Boards, stepping and pattern files for Conway's Game of Life.

mod board;

pub use board::{Board, TooLarge};
