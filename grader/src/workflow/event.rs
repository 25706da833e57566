//! What a workflow reports as it goes.

use anyhow::Result;

/// The work in which a single program can take many seconds.
pub const DIAGNOSING: &str = "Diagnosing";

pub enum Event<'a> {
    /// A line or more about what has been done, in which others' text may stand.
    Progress(&'a str),
    /// A rendered report, which may hold colours.
    Report(&'a str),
    /// A file's content, to be passed on byte for byte.
    File(&'a [u8]),
    /// A warning, or an error that does not end the workflow.
    Trouble(&'a str),
    /// Work such as "Grading" begins on so many programs. `OneDone` follows each, and `AllDone` the
    /// last.
    Starting(&'static str, usize),
    OneDone,
    AllDone,
}

/// An error from it ends the workflow.
pub type Listener<'a> = &'a (dyn Fn(Event) -> Result<()> + Sync);

/// Puts a question to the user. `None` if nobody is there to answer.
pub type Ask<'a> = &'a dyn Fn(&str) -> Result<Option<String>>;

/// What a workflow that made something says at its end.
pub fn report_made(listener: Listener, lead: &str, notes: &[String], next: &str) -> Result<()> {
    let notes: String = notes.iter().map(|note| format!("  {note}\n")).collect();
    listener(Event::Progress(format!("{lead}\n{notes}{next}").trim_end()))
}
