//! Tests a problem's cases against changes to its model and against the class, and finds new cases
//! that close the gaps. Nothing here changes a score or a file.

mod catching;
mod fairness;
mod gaps;
mod mutants;
mod offers;
mod poll;
mod pool;
mod shown;
mod validators;
mod vote;

pub use self::gaps::Gaps;
pub use self::offers::{Offer, offers};
pub use self::poll::Poll;
pub use self::pool::{Depth, Pool};
pub use self::shown::{quoted, shown_input};
pub use self::vote::{Ballot, Vote, reuses_judged_build};
