//! Source text as syntax trees, and what is read from them in every language.

mod comments;
mod grammar;
mod outline;
mod tree;

pub use self::comments::Comments;
pub use self::grammar::{Grammar, Names};
pub use self::outline::{Outline, disabled_part};
pub use self::tree::{Node, Tree};
