//! Results, written out for people and for other programs.

pub mod export;
pub mod junit;
pub mod terminal;
mod terminal_evidence;
