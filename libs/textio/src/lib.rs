//! Text files as people save them, and prompts.

#[cfg(feature = "cli")]
pub mod cli;
mod decode;
mod dialogue;
mod file;

pub use decode::decode;
pub use dialogue::Dialogue;
pub use file::read;
