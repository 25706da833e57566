//! Lines a program up with a correct one, and lists the edits that would turn it into that one.
//!
//! With every difference made, the program does just what the correct one does. Each difference can
//! also be left out, which is how a search finds the few that matter.

mod aligner;
mod compounds;
mod difference;
mod functions;
mod items;
mod names;
mod pool;
mod programs;
mod statements;
#[cfg(test)]
mod tests;
mod whole;

pub use self::difference::Kind;
pub use self::pool::Pool;
pub use self::whole::Alignment;
