//! Source text as syntax trees, for the source rules and for similarity.

pub mod c_tokens;
mod comments;
pub mod directives;
mod grammar;
mod old_c;
pub mod preprocessed;
mod tree;

pub use self::comments::Comments;
pub use self::tree::{Node, Tree};
