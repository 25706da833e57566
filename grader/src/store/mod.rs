//! The results folder: what the grader remembers between runs, and how it is written safely.

mod archive;
mod cache;
mod folder;
mod ledger;
mod options;
mod outline;
mod results;
mod suggestions;
mod summary;

pub use self::archive::{Archive, origin};
pub use self::cache::build_id;
pub use self::folder::{ResultsFolder, STATE, STORE_FORMAT, read_json};
pub use self::ledger::{
    Basis, Concern, Decision, LEDGER, Ledger, ProblemRecord, ReviewItem, StudentRecord,
    StudentSummary, find_record,
};
pub use self::options::{Given, SavedOptions};
pub use self::results::{StoredFix, StoredResult, StoredResults};
pub use self::suggestions::SUGGESTED_FIXES;
pub use self::summary::Summary;
