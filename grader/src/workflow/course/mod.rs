//! A whole term: grading its assignments in turn, and exporting them all.

mod export;
mod grade;
mod plan;

pub use self::export::export_course;
pub use self::grade::{CourseRequest, grade_course};
pub use self::plan::ensure_in_step_with_course;
