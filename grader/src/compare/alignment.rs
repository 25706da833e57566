//! Aligns two outputs: their lines, and the numbers, words and spaces within them.
//!
//! The result is plain data. A failed case's message and diff are read from it, and so is the
//! diagnosis of how an output differs.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::words::{line_ranges, numbers, pieces};

#[derive(Clone, Copy)]
pub struct Outputs<'a> {
    pub expected: &'a str,
    pub actual: &'a str,
}

/// Bytes of the expected output, and those that the actual one has in their place.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub expected: Range<usize>,
    pub actual: Range<usize>,
}

/// All that sets the two sides of an edit apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChangeKind {
    Spacing,
    Capitals,
    Punctuation,
    Words,
    Number,
}

/// One place where the outputs differ. A change of spacing covers a whole run of white space, and a
/// change of a number the whole number.
pub struct Change {
    pub kind: ChangeKind,
    pub edit: Edit,
}

/// Neighbouring lines or words that have no match on the other side, by their indexes.
pub struct Hunk {
    pub expected: Range<usize>,
    pub actual: Range<usize>,
}

/// Matches up two lists of lines or words, and gives what is left over, in order.
pub fn hunks(expected: &[&str], actual: &[&str]) -> Vec<Hunk> {
    let (mut hunks, mut passed) = (Vec::new(), (0, 0));
    for operation in capture_diff_slices(Algorithm::Myers, expected, actual) {
        let (tag, old, new) = operation.as_tag_tuple();
        let expected = passed.0..passed.0 + old.len();
        let actual = passed.1..passed.1 + new.len();
        passed = (expected.end, actual.end);
        if tag != DiffTag::Equal {
            hunks.push(Hunk { expected, actual });
        }
    }
    hunks
}

/// How many items two sequences start with alike.
pub fn common_prefix<T: PartialEq>(
    one: impl IntoIterator<Item = T>,
    other: impl IntoIterator<Item = T>,
) -> usize {
    let pairs = one.into_iter().zip(other);
    pairs.take_while(|(a, b)| a == b).count()
}

impl<'a> Outputs<'a> {
    pub fn whole(self) -> Edit {
        Edit {
            expected: 0..self.expected.len(),
            actual: 0..self.actual.len(),
        }
    }

    /// The expected side and the actual one.
    pub fn sides(self, edit: &Edit) -> (&'a str, &'a str) {
        (
            &self.expected[edit.expected.clone()],
            &self.actual[edit.actual.clone()],
        )
    }

    /// The offset of the first character that differs.
    pub fn first_difference(self) -> usize {
        let same = common_prefix(self.expected.bytes(), self.actual.bytes());
        self.expected.floor_char_boundary(same)
    }

    /// How the outputs differ as text, in which a number is a word like any other.
    pub fn kind(self) -> ChangeKind {
        let agree_in = |counts: fn(&char) -> bool| {
            let expected = self.expected.chars().filter(counts);
            expected.eq(self.actual.chars().filter(counts))
        };
        if agree_in(|c| !c.is_whitespace()) {
            ChangeKind::Spacing
        } else if agree_in(|c| c.is_alphanumeric()) {
            ChangeKind::Punctuation
        } else if self.expected.to_lowercase() == self.actual.to_lowercase() {
            ChangeKind::Capitals
        } else {
            ChangeKind::Words
        }
    }

    /// Every place that differs, in order. The numbers are paired first, and then the text between
    /// them. `None` if they cannot be paired, because one output has more.
    pub fn changes(self) -> Option<Vec<Change>> {
        let (mut changes, mut rest) = (Vec::new(), self.whole());
        if self.kind() == ChangeKind::Spacing {
            return Some(self.spacing_changes(rest));
        }
        for number in paired(numbers(self.expected), numbers(self.actual))? {
            changes.extend(self.text_changes(rest.before(&number)));
            rest = rest.after(&number);
            changes.extend(self.change(ChangeKind::Number, number));
        }
        changes.extend(self.text_changes(rest));
        Some(changes)
    }

    /// The edit without what its sides start and end with alike, when `cut` into pieces.
    pub fn trimmed(self, edit: &Edit, cut: impl Fn(&'a str) -> Vec<&'a str>) -> Edit {
        let (expected, actual) = self.sides(edit);
        let (expected, actual) = (cut(expected), cut(actual));
        let first = common_prefix(&expected, &actual);
        let last = common_prefix(expected[first..].iter().rev(), actual[first..].iter().rev());
        let start = expected[..first].concat().len();
        let end = expected[expected.len() - last..].concat().len();
        Edit {
            expected: edit.expected.start + start..edit.expected.end - end,
            actual: edit.actual.start + start..edit.actual.end - end,
        }
    }

    fn kind_of(self, edit: &Edit) -> ChangeKind {
        let (expected, actual) = self.sides(edit);
        Outputs { expected, actual }.kind()
    }

    fn change(self, kind: ChangeKind, edit: Edit) -> Option<Change> {
        let (expected, actual) = self.sides(&edit);
        (expected != actual).then_some(Change { kind, edit })
    }

    /// In text that has no numbers: line by line, if both sides have as many lines.
    fn text_changes(self, part: Edit) -> Vec<Change> {
        let expected = line_ranges(self.expected, part.expected.clone());
        let actual = line_ranges(self.actual, part.actual.clone());
        match paired(expected, actual) {
            Some(lines) if self.kind_of(&part) != ChangeKind::Spacing => lines
                .into_iter()
                .flat_map(|line| self.word_changes(line))
                .collect(),
            _ => self.word_changes(part),
        }
    }

    /// One change from the first word that differs to the last, and those of the space around it.
    fn word_changes(self, part: Edit) -> Vec<Change> {
        if self.kind_of(&part) == ChangeKind::Spacing {
            return self.spacing_changes(part);
        }
        let (expected, actual) = self.sides(&part);
        let inside = |text: &str, range: &Range<usize>| {
            range.end - text.trim_start().len()..range.start + text.trim_end().len()
        };
        let words = match expected.trim().is_empty() || actual.trim().is_empty() {
            true => part.clone(),
            false => Edit {
                expected: inside(expected, &part.expected),
                actual: inside(actual, &part.actual),
            },
        };
        let edit = self.trimmed(&words, pieces);
        let changes = [
            self.change(ChangeKind::Spacing, part.before(&words)),
            self.change(self.kind_of(&edit), edit),
            self.change(ChangeKind::Spacing, part.after(&words)),
        ];
        changes.into_iter().flatten().collect()
    }

    /// In a part that differs in white space alone.
    fn spacing_changes(self, mut rest: Edit) -> Vec<Change> {
        let mut changes = Vec::new();
        loop {
            let (expected, actual) = self.sides(&rest);
            let run = Edit {
                expected: rest.expected.start..rest.expected.end - expected.trim_start().len(),
                actual: rest.actual.start..rest.actual.end - actual.trim_start().len(),
            };
            rest = rest.after(&run);
            changes.extend(self.change(ChangeKind::Spacing, run));
            let Some(next) = expected.trim_start().chars().next() else {
                return changes;
            };
            rest.expected.start += next.len_utf8();
            rest.actual.start += next.len_utf8();
        }
    }
}

impl Edit {
    fn before(&self, inner: &Self) -> Self {
        Self {
            expected: self.expected.start..inner.expected.start,
            actual: self.actual.start..inner.actual.start,
        }
    }

    fn after(&self, inner: &Self) -> Self {
        Self {
            expected: inner.expected.end..self.expected.end,
            actual: inner.actual.end..self.actual.end,
        }
    }
}

/// The first with the first and so on, if there are as many of each.
fn paired(expected: Vec<Range<usize>>, actual: Vec<Range<usize>>) -> Option<Vec<Edit>> {
    let is_even = expected.len() == actual.len();
    let pairs = expected.into_iter().zip(actual);
    let edits = pairs.map(|(expected, actual)| Edit { expected, actual });
    is_even.then(|| edits.collect())
}
