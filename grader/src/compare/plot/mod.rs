//! The `plot` checker: the data of matplotlib's figures, and their labels as wording.

mod chart;
mod checker;
mod regrouping;
mod series;
#[cfg(test)]
mod tests;

pub use self::checker::PlotChecker;
