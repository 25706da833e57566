//! Programs that go through the C preprocessor: their directives, and their own code in its output.

mod directives;
mod old_c;
mod output;

pub use self::output::Preprocessed;
