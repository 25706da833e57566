//! One run's output, cut at each read, with what was typed there.

use std::ops::Range;
use std::sync::LazyLock;

use regex::regex;

use crate::compare::difference::Output;
use crate::model::{Case, MARK};
use crate::text::as_text;

pub struct Transcript<'a> {
    pub case: &'a Case,
    /// The last part follows the last read.
    pub parts: Vec<String>,
    /// Where each piece of the case's input lies. Each was typed after the part of its index.
    pub pieces: Vec<Range<usize>>,
}

impl<'a> Transcript<'a> {
    pub fn of(case: &'a Case, output: &Output) -> Self {
        let own = own_output(case, &output.stdout);
        // A call's driver reads its request first.
        let skipped = usize::from(case.call().is_some());
        let cuts = output.reads.iter().skip(skipped).chain([&own.end]);
        let parts = ranges(own.start, cuts.map(|&at| at.clamp(own.start, own.end)));
        let pieces = ranges(0, case.keystrokes().into_iter().flatten());
        Self {
            case,
            parts: parts.map(|it| as_text(&output.stdout[it])).collect(),
            pieces: pieces.skip(skipped).collect(),
        }
    }

    /// Takes away a closing "Press Enter" and the read that follows it, unless the model has one.
    pub fn without_last_request(mut self) -> Self {
        let expected = as_text(&self.case.expected);
        let last = self
            .parts
            .iter()
            .rposition(|it| !it.trim().is_empty())
            .unwrap_or(0);
        // A request that gets a value is a prompt.
        let is_answered =
            last + 1 < self.parts.len() && !self.typed_before(last + 1).trim_ascii().is_empty();
        if let Some(text) = self.parts.get(last).and_then(|it| without_last_request(it))
            && !is_answered
            && without_last_request(&expected).is_none()
        {
            self.parts.truncate(last);
            self.parts.push(text);
        }
        self
    }

    /// What was typed just before this turn.
    pub fn typed_before(&self, turn: usize) -> &[u8] {
        let piece = turn.checked_sub(1).and_then(|it| self.pieces.get(it));
        piece.map_or(&[], |it| &self.case.stdin[it.clone()])
    }

    /// Whether several values were typed at once before this turn, so that reads in it went unseen.
    pub fn hides_reads(&self, turn: usize) -> bool {
        let typed = self.typed_before(turn).trim_ascii();
        self.case.sets_prompts_apart() && typed.iter().any(|it| b" \n".contains(it))
    }
}

fn ranges(start: usize, ends: impl Iterator<Item = usize>) -> impl Iterator<Item = Range<usize>> {
    ends.scan(start, |start, end| {
        Some(std::mem::replace(start, end).min(end)..end)
    })
}

/// The part of stdout that the student's code printed: all of it, or what lies within a call.
pub fn own_output(case: &Case, stdout: &[u8]) -> Range<usize> {
    static CALL: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        let pattern =
            format!(r"(?s-u){MARK}calling [^\n]*\n(.*?)(?:{MARK}(?:returned|raised) |\z)");
        regex::bytes::Regex::new(&pattern).expect("the pattern is valid")
    });
    match case.call() {
        None => 0..stdout.len(),
        Some(_) => (CALL.captures(stdout).and_then(|it| it.get(1))).map_or(0..0, |it| it.range()),
    }
}

/// The text without a closing "Press Enter to exit", if it has one.
pub fn without_last_request(text: &str) -> Option<String> {
    let requests = regex!(
        r"(?i)[^\n\w]*(?:please )?\b(?:press|hit)\b[^\n0-9]*\b(?:enter|return|key)\b[^\n0-9:]*:?\s*\z"
    );
    let tail = text.floor_char_boundary(text.len().saturating_sub(200));
    let found = requests.find_at(text, tail)?;
    // Marks that touch the text before them are its own, as in `Sum: 5. Press Enter`.
    let follows_text = !text[..found.start()].is_empty() && !text[..found.start()].ends_with('\n');
    let marks = found
        .as_str()
        .find(|c: char| c == ' ' || c.is_alphanumeric());
    let end = found.start() + marks.filter(|_| follows_text).unwrap_or(0);
    Some(text[..end].to_owned())
}
