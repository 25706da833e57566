//! The pages of a results folder. Each is one file that loads nothing, and in which others' text
//! stays text.

mod board;
mod class;
mod highlight;
mod similarity;
mod source;
mod student;
mod templates;

pub use self::class::class_page;
pub use self::similarity::similarity_page;
pub use self::student::student_page;
