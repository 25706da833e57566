//! Results, written out for people and for other programs.

pub mod class_text;
pub mod csv;
pub mod export;
pub mod gradescope;
pub mod html;
pub mod junit;
mod plain_text;
mod style;
pub mod terminal;
mod terminal_evidence;
