//! The `drawing` checker: what a turtle leaves on its canvas, in whatever order and pieces it was
//! drawn.

mod canvas;
mod checker;
mod differences;
mod pictures;
mod placement;
mod strokes;
#[cfg(test)]
mod tests;
mod view;

pub use self::canvas::Canvas;
pub use self::checker::DrawingChecker;
pub use self::pictures::Frame;
pub use self::strokes::{Drawing, Stroke, StrokeGrid};
