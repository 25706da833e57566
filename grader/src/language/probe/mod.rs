//! Puts probes into a copy of a program, so that a run tells what its statements did.
//!
//! What is put in is data: each language's `probes.toml`, and a small library beside it.

mod definition;
mod editor;
mod prints;
mod repeats;
mod silent;
mod texts;
mod trace;
mod values;

pub use self::prints::{Print, Printed, attribute, watch_prints};
pub use self::repeats::{Repeat, Site, watch_repeats};
pub use self::silent::{watch_arithmetic, watch_scans};
pub use self::texts::{PrintPlace, PrintedTexts};
pub use self::trace::{Sample, Trace};
pub use self::values::{MOST_POINTS, VALUES_FILE, ValueProbes};

use self::definition::Probes;
use super::source::{Location, Program};

/// A copy of the program that prints the values of these expressions if an error ends it. `None`
/// for a language that cannot.
pub fn watch_error(program: &Program, at: &Location, expressions: &[&str]) -> Option<Program> {
    let (probes, library) = Probes::of(program.language)?;
    let list = serde_json::to_string(expressions).ok()?;
    let call = probes.on_error?.replace("{expressions}", &list);
    let mut watched = program.clone();
    let file = watched.files.iter_mut().find(|it| it.name == at.file)?;
    file.text = format!("{library}\n{call}\n{}", file.text);
    Some(watched)
}

/// What a sanitized build checks besides memory.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub overflow: bool,
    /// Changes the library's types, so everything that is linked must be built with it.
    pub containers: bool,
}

/// The program and the flags for a sanitized build that says more. No line moves.
pub fn watch_operations(program: &Program, wanted: Wanted) -> Option<(Program, Vec<String>)> {
    let checks = Probes::of(program.language)?.0.checks?;
    let mut watched = program.clone();
    let mut files = watched.files.iter_mut();
    let file = files.find(|it| program.language.is_source(&it.name))?;
    file.text = format!("{}\n{}", file.text, checks.code);
    let mut flags = checks.flags;
    flags.extend(wanted.overflow.then_some(checks.overflow));
    flags.extend(wanted.containers.then_some(checks.containers));
    Some((watched, flags))
}
