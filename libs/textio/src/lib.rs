//! Text files as people save them, and prompts.

#[cfg(feature = "cli")]
pub mod cli;
mod decode;
mod dialogue;
mod file;
mod replace;

pub use decode::{decode, splice};
pub use dialogue::Dialogue;
pub use file::read;
pub use replace::write;
