//! The pages of a results folder, each one file that loads nothing, and the marking page. In all of
//! them, others' text stays text.

mod board;
mod class;
mod highlight;
mod markdown;
mod marking;
mod notebook;
mod practice;
mod similarity;
mod source;
mod student;
mod templates;
mod term;

pub use self::class::class_page;
pub use self::marking::{marking_answer, marking_page, marking_script};
pub use self::practice::{
    PRACTICE_SCRIPT, PracticeForm, PracticeTask, passed_checks, practice_index, practice_page,
    practice_report,
};
pub use self::similarity::{SimilaritySummary, similarity_page};
pub use self::student::{check_page, student_page};
pub use self::templates::in_address;
pub use self::term::{student_term_page, term_page};
