//! The results folder: what the grader remembers between runs, and how it is written safely.

mod archive;
mod basis;
mod cache;
mod class_checks;
mod course;
mod folder;
mod grades;
mod history;
mod ledger;
mod options;
mod outline;
mod results;
mod suggestions;
mod summary;
mod versions;

pub use self::archive::{Archive, origin};
pub use self::basis::{Basis, RecordedDecision};
pub use self::cache::build_id;
pub use self::class_checks::{ClassChecks, ProblemCheck};
pub use self::course::{CourseSettings, Member, TermRecord};
pub use self::folder::{
    CLASS_FILES, MARKING_FILES, ResultsFolder, STATE, STORE_FORMAT, is_one_of, read_json,
};
pub use self::grades::GRADES;
pub use self::ledger::{
    Concern, Earlier, GROUP, LEDGER, Ledger, ProblemRecord, ReviewItem, StudentRecord,
    StudentSummary, find_record,
};
pub use self::options::{Given, SavedOptions};
pub use self::results::{StoredFix, StoredResult, StoredResults};
pub use self::suggestions::SUGGESTED_FIXES;
pub use self::summary::Summary;
pub use self::versions::{RepairRecord, Upload};
