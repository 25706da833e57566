//! Results, written out for people and for other programs.

pub mod export;
