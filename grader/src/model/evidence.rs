//! What a report shows of a failure, beside its sentence.

use serde::{Deserialize, Serialize};

/// What a failure looks like. Every kind is small enough to print whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Evidence {
    /// Life boards to set side by side: the one before (if any), the expected one, the student's.
    Boards { boards: Vec<Grid> },
    /// Two drawings as SVG path data, laid over each other in the box `0 0 1000 1000`.
    Drawings { expected: String, actual: String },
    /// Pictures to set side by side.
    Pictures { pictures: Vec<Picture> },
    /// The lines round the first difference, with invisible characters already made visible.
    Diff { lines: Vec<DiffLine> },
    /// Anything else, such as the compiler's messages.
    Text { title: String, text: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub title: String,
    /// A `data:` address. The grader made the file that it holds.
    pub address: String,
    /// For a terminal: its lines, if it has any, as SVG path data in the box `0 0 1000 1000`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub outline: String,
}

impl Picture {
    pub fn new(title: &str, address: String) -> Self {
        Self {
            title: title.to_owned(),
            address,
            outline: String::new(),
        }
    }
}

/// A board, or the part of a large one that matters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub title: String,
    /// One character a cell: `.` or `:` dead, anything else alive. `:` and `O` are the home base.
    pub rows: Vec<String>,
    /// The numbers of the first row and column shown.
    pub top: i64,
    pub left: i64,
    /// The cells to point out, as indices into `rows`: row, then column.
    pub marked: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffLine {
    pub side: Side,
    /// The line's number in its own text; for `Both`, in the student's. 0 for the mark that the
    /// diff was cut.
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Both,
    Expected,
    Actual,
}
