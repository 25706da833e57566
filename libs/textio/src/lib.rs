//! Text files as people save them, and prompts.

mod decode;

pub use decode::decode;
