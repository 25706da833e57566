//! The changes that are worth trying on a program, the likeliest first.

mod atoms;
mod borrowed;
mod changes;
mod conditions;
mod constants;
mod declarations;
mod differences;
mod donors;
mod endings;
mod expressions;
mod literals;
mod operands;
mod operators;
mod prints;
mod rewrites;
mod separators;
mod slips;
mod statements;
mod text;

use self::borrowed::Fragment;
use self::changes::Changes;
pub use self::changes::Clue;
pub use self::slips::{Evidence, Mutation, usual_slips};
use super::change::Change;
use super::code::Code;

/// `donors` are correct programs, the nearest first.
pub fn candidates(code: &Code, clue: &Clue, donors: &[Code]) -> Vec<Change> {
    let fragments = Fragment::all(code, donors);
    let mut changes = Changes::new(code, clue, &fragments);
    for add in [
        text::add,
        rewrites::add,
        expressions::add,
        declarations::add,
        statements::add,
        separators::add,
        endings::add,
        conditions::add,
        donors::add,
    ] {
        add(&mut changes);
    }
    changes.finish()
}
