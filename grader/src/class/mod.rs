//! A whole class: the results folder, the instructor's files in it, and how scores are put together.

mod stored;
mod summary;

pub use self::summary::{StudentSummary, Summary};
