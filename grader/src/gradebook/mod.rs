//! People, marks, lateness and the arithmetic: all that turns the judge's results into grades.

mod answer;
mod brief;
mod by_mistake;
mod changes;
mod class;
mod decide;
mod doubles;
mod final_result;
mod fixes;
mod groups;
mod late;
mod marking;
mod marks;
mod matching;
mod people;
mod roster;
mod rubric;
mod score;
mod scorer;
mod staff;
mod stored;
pub mod student;
mod time;
mod to_mark;
mod typed_scores;
pub mod worksheet;

pub use self::by_mistake::{Cause, MistakeGroup, by_mistake};
pub use self::changes::{Change, changes_between};
pub use self::class::{Class, deadline_of};
pub use self::decide::Decision;
pub use self::final_result::FinalResult;
pub use self::marking::{AnswerSummary, AnswerView};
pub use self::scorer::Judged;
pub use self::stored::GradedFix;
pub use self::typed_scores::{GRADES_COLUMNS, keep_typed_scores};
