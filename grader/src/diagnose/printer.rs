//! Finds the statement that is to blame for a difference in an output.
//!
//! That a statement printed the wrong text is not enough, since it may have been given it. The text
//! must be its own, and it must be wrong in that way each time that it runs.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;

use super::probed::{build_probed, run_probed};
use super::shape::{Aspect, Edit, Shape};
use crate::judge::{GradedProgram, WrongOutput};
use crate::language::Location;
use crate::language::probe::{Print, Printed, attribute, watch_prints};
use crate::model::Case;
use crate::run::Built;
use crate::text::as_text;

/// How many passed cases are run to clear statements.
const MOST_PASSED: usize = 4;

/// A copy of the program in which each print statement marks its output.
pub struct Printers {
    built: Built,
    prints: Vec<Print>,
    /// Those that print in a case that passes.
    cleared: BTreeSet<usize>,
}

/// One output, with who printed each part.
pub struct Traced<'a> {
    printers: &'a Printers,
    text: String,
    printed: Vec<Printed>,
    /// For each line that was judged, where it starts there and where in `text`.
    line_starts: Vec<(usize, usize)>,
}

impl Printers {
    pub fn watch(graded: &GradedProgram) -> Result<Option<Self>> {
        let Some((copy, prints)) = watch_prints(&graded.spec.as_compiled()) else {
            return Ok(None);
        };
        let Some(built) = build_probed(graded, copy)? else {
            return Ok(None);
        };
        let mut cleared = BTreeSet::new();
        for case in graded.passed().take(MOST_PASSED) {
            let (_, printed) = attribute(&as_text(&run_probed(graded, &built, case)?.stdout));
            cleared.extend(printed.iter().map(|it| it.site));
        }
        Ok(Some(Self {
            built,
            prints,
            cleared,
        }))
    }

    /// `None` if the copy does not print just what the program did.
    pub fn trace(
        &self,
        graded: &GradedProgram,
        case: &Case,
        output: &WrongOutput,
    ) -> Result<Option<Traced<'_>>> {
        let (text, printed) = attribute(&as_text(&run_probed(graded, &self.built, case)?.stdout));
        let is_known = printed.iter().all(|it| it.site < self.prints.len());
        let is_true = is_known && text == as_text(&output.printed);
        let line_starts = line_starts(&as_text(&output.judged), &text).filter(|_| is_true);
        Ok(line_starts.map(|line_starts| Traced {
            printers: self,
            text,
            printed,
            line_starts,
        }))
    }
}

/// Prompts come before results, so the lines are looked for from the end.
fn line_starts(judged: &str, mut printed: &str) -> Option<Vec<(usize, usize)>> {
    let (mut starts, mut start) = (Vec::new(), judged.len());
    for line in judged.split_inclusive('\n').rev() {
        start -= line.len();
        printed = &printed[..printed.rfind(line)?];
        starts.push((start, printed.len()));
    }
    starts.reverse();
    Some(starts)
}

impl Traced<'_> {
    /// Extra text, such as a prompt and then a label, is cut where another statement takes over.
    pub fn by_statement(&self, shape: &Shape, actual: &str) -> Vec<Shape> {
        let is_extra = |edit: &&Edit| shape.id == "extra-text" && edit.expected.is_empty();
        let cut = |edit: &Edit| {
            let place = self.in_text(&edit.actual)?;
            let judged =
                |at: usize| at.clamp(place.start, place.end) - place.start + edit.actual.start;
            let pieces = self.overlapping(&place).map(|part| Edit {
                actual: judged(part.bytes.start)..judged(part.bytes.end),
                ..edit.clone()
            });
            let text = |it: &Edit| actual.get(it.actual.clone()).unwrap_or_default();
            let pieces = pieces.filter(|it| !text(it).trim().is_empty());
            Some(pieces.map(|it| Shape::extra_text(actual, it)).collect())
        };
        let pieces = shape.edits.first().filter(is_extra).and_then(cut);
        pieces.unwrap_or_else(|| vec![shape.clone()])
    }

    /// The statement whose own text has the first difference of this shape, and where that is.
    pub fn blame(&self, shape: &Shape, expected: &str) -> Option<(usize, Location)> {
        let edit = shape.edits.first()?;
        let place = &self.in_text(&edit.actual)?;
        let part = self.part_at(place)?;
        let print = &self.printers.prints[part.site];
        let own = self.own_text(part);
        let touches = |(bytes, _): &&(Range<usize>, usize)| {
            bytes.start <= place.end && place.start <= bytes.end
        };
        let line = own.iter().find(touches).map(|(_, line)| *line);

        let is_own = |at: usize| own.iter().any(|(bytes, _)| bytes.contains(&at));
        let is_fixed_or_number = |at: usize| {
            !part.bytes.contains(&at) || is_own(at) || self.text.as_bytes()[at].is_ascii_digit()
        };
        let is_its_doing = match (shape.id, shape.aspect) {
            // How many there are is mostly up to a loop.
            ("wrong-indentation" | "missing-blank-line" | "repeated-line" | "extra-zeros", _) => {
                false
            }
            ("missing-final-newline", _) | (_, Aspect::Notation) => true,
            _ if place.is_empty() => {
                let wanted = expected[edit.expected.clone()].trim();
                let before = place.start.wrapping_sub(1);
                is_fixed_or_number(before) && is_fixed_or_number(place.start) && !self.has(wanted)
            }
            (_, Aspect::Spacing) => line.is_some(),
            // A line of numbers alone is more often a result too many than a stray statement.
            ("extra-line", _) if !self.text[place.clone()].contains(char::is_alphabetic) => false,
            _ => line.is_some() && place.clone().all(is_fixed_or_number),
        };

        let location = Location::new(&print.location.file, line.unwrap_or(print.location.line));
        is_its_doing.then_some((part.site, location))
    }

    /// The statement that printed this byte of what was judged.
    pub fn printer_of(&self, at: usize) -> Option<Location> {
        let part = self.part_at(&self.in_text(&(at..at + 1))?)?;
        Some(self.printers.prints[part.site].location.clone())
    }

    /// Whether a statement makes a difference of this shape each time that it runs.
    pub fn is_always_wrong(&self, site: usize, shape: &Shape) -> bool {
        // A space after each value is wrong only after the last, and `%d` for `%02d` only below 10.
        if shape.id == "trailing-space" || shape.aspect == Aspect::Notation {
            return true;
        }
        let places = shape.edits.iter().filter_map(|it| self.in_text(&it.actual));
        let parts = places.flat_map(|place| self.overlapping(&place).chain(self.part_at(&place)));
        let wrong = BTreeSet::from_iter(parts.map(|it| it.bytes.start));
        let mut own = self.printed.iter().filter(|it| it.site == site);
        !self.printers.cleared.contains(&site) && own.all(|it| wrong.contains(&it.bytes.start))
    }

    fn in_text(&self, judged: &Range<usize>) -> Option<Range<usize>> {
        let starts = &self.line_starts;
        let line = starts.partition_point(|(start, _)| *start <= judged.start);
        let (there, here) = starts.get(line.checked_sub(1)?)?;
        let start = judged.start - there + here;
        Some(start..start + judged.len())
    }

    fn overlapping(&self, place: &Range<usize>) -> impl Iterator<Item = &Printed> + use<'_> {
        let parts = &self.printed;
        let first = parts.partition_point(|it| it.bytes.end <= place.start);
        let end = if place.is_empty() { 0 } else { place.end };
        let later = parts[first..].iter();
        later.take_while(move |it| it.bytes.start < end)
    }

    /// The part that holds a place. What is missing belongs to the text before it on its line.
    fn part_at(&self, place: &Range<usize>) -> Option<&Printed> {
        let starts_line = place.start == 0 || self.text.as_bytes()[place.start - 1] == b'\n';
        let start = place.start - usize::from(place.is_empty() && !starts_line);
        let index = self.printed.partition_point(|it| it.bytes.end <= start);
        let part = self.printed.get(index)?;
        (part.bytes.start <= start && place.end <= part.bytes.end).then_some(part)
    }

    /// Where a part has the text of its statement's literals, and the line of each.
    fn own_text(&self, part: &Printed) -> Vec<(Range<usize>, usize)> {
        let print = &self.printers.prints[part.site];
        let (mut own, mut done, end) = (Vec::new(), part.bytes.start, part.bytes.end);
        for (text, line) in &print.texts {
            if let Some(at) = self.text[done..end].find(text) {
                own.push((done + at..done + at + text.len(), *line));
                done += at + text.len();
            }
        }
        if print.ends_line && self.text[..end].ends_with('\n') {
            own.push((end - 1..end, print.location.line));
        }
        own
    }

    /// Whether some statement could print these words, and was just not reached.
    fn has(&self, words: &str) -> bool {
        let mut texts = self.printers.prints.iter().flat_map(|it| &it.texts);
        words.contains(char::is_alphabetic) && texts.any(|(text, _)| text.contains(words))
    }
}
