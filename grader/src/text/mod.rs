//! Text that is safe to show, and small helpers for names, paths and phrases.

mod digest;
pub mod paths;
mod phrases;
mod saved;
mod spelling;
mod visible;
mod words;

pub use self::digest::digest;
pub use self::phrases::{
    capitalised, count, listed, ordinal, points, shortened, shown_score, unknown,
};
pub use self::saved::saved_like;
pub use self::spelling::{closest, edit_distance};
pub use self::visible::{
    as_text, both_ends, excerpt, fully_revealed, is_binary, is_stray_byte, printable, revealed,
    without_escapes,
};
pub use self::words::{mentions, names_clash, squeezed, words};
