//! The files that were chosen for one problem, and what is said about the choice.

use serde::{Deserialize, Serialize};

use crate::intake::submission::{Attempt, When};
use crate::language::Program;
use crate::model::{Note, ProblemResult};

/// The answer to one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Selection {
    /// `None` when nothing answers the problem, and for a problem that is marked by hand.
    #[serde(skip)]
    pub program: Option<Program>,
    /// For the student: what was chosen or left out.
    pub notes: Vec<String>,
    /// For the instructor: why the choice needs a human look.
    pub flags: Vec<String>,
    /// What to tell the student when there is no program. Empty otherwise.
    pub missing: String,
    /// When the last of the program's files was handed in, if the download says.
    pub time: Option<When>,
    /// Whether Canvas marked any of them `LATE`. `None` for every other site.
    pub late: Option<bool>,
    /// Whether the program is the starter, unchanged.
    pub not_begun: bool,
    /// The files that are not part of the program, and that a note or `missing` names.
    #[serde(skip)]
    pub named: Vec<String>,
}

/// Past this, the files that were passed over are only listed.
const MOST_NOTES: usize = 10;

impl Selection {
    /// Puts what it has to say at the head of a result.
    pub fn annotate(&self, result: &mut ProblemResult) {
        let notes = self.notes.iter().cloned().map(Note::Text);
        result
            .notes
            .splice(0..0, notes.chain(self.not_begun.then_some(Note::NotBegun)));
        result.flags.splice(0..0, self.flags.iter().cloned());
    }

    /// Like `say`, about a file that was passed over.
    pub(super) fn say_of(&mut self, path: &str, doubt: bool, message: String) {
        let before = self.notes.len();
        self.say(doubt, message);
        self.named
            .extend((self.notes.len() > before).then(|| path.to_owned()));
    }

    /// Tells the student, and the instructor too if there is doubt.
    pub(super) fn say(&mut self, doubt: bool, message: String) {
        let has_room = self.notes.len() < MOST_NOTES || doubt && self.flags.is_empty();
        if has_room && !self.notes.contains(&message) {
            self.flags.extend(doubt.then(|| message.clone()));
            self.notes.push(message);
        }
    }

    pub(super) fn date(&mut self, attempts: &[Attempt]) {
        self.time = attempts
            .iter()
            .map(|attempt| attempt.time)
            .collect::<Option<Vec<_>>>()
            .and_then(|times| times.into_iter().max());
        self.late = attempts.iter().filter_map(|attempt| attempt.late).max();
    }
}
