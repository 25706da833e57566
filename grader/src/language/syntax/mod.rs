//! Source text as syntax trees, and what is read from them in every language.

mod comments;
mod grammar;
mod outline;
mod scopes;
mod tree;

pub use self::comments::Comments;
pub use self::grammar::{Grammar, Names};
pub use self::outline::{Outline, disabled_part, words_of};
pub use self::scopes::{Declaration, Scopes};
pub use self::tree::{Node, Tree};
