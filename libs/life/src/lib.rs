//! Boards, stepping and pattern files for Conway's Game of Life.
//!
//! A [`Board`] is a rectangle of cells that can play a round. A [`Game`] counts the
//! rounds, skips those that repeat, and can let life spread past the board's edges.
//! Where life is sparse, it steps only the parts that change.
//!
//! ```
//! use course_life::{Game, pattern};
//!
//! let glider = pattern::parse("bo$2bo$3o!")?.expect("this is RLE");
//! let mut game = Game::new(glider).growing();
//! game.advance_to(40)?;
//! assert_eq!(game.life().map(|area| (area.top, area.left)), Some((10, 10)));
//! # anyhow::Ok(())
//! ```

mod area;
mod board;
#[cfg(feature = "cli")]
pub mod cli;
mod fill;
mod game;
mod glibc;
mod kernel;
mod layout;
pub mod pattern;
mod threads;
mod tiles;

pub use area::Area;
pub use board::{Board, TooLarge};
pub use game::Game;
