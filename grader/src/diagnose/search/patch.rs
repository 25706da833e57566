//! The changes that have been made to a source, as edits to the student's own text.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::edits::change::{Change, MOST_TOKENS, line_end, line_number, line_start};
use crate::edits::tokens::{placed_tokens, tokens};
use crate::language::{Edit, Slip, apply_edits, apply_edits_in};
use crate::model::Case;
use crate::mutation::score::Score;

#[derive(Clone, Debug, Default)]
pub struct Patch {
    /// In order. None touches another.
    pieces: Vec<Piece>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub edit: Edit,
    /// The steps that have a part in it.
    steps: Vec<usize>,
    /// Whether the cases pass without it, so that only further inputs need it.
    pub is_beyond_cases: bool,
    /// A public input that fails without it, and how it fails.
    pub witness: Option<(Case, Score)>,
}

impl Piece {
    pub fn is_merged(&self) -> bool {
        self.steps.iter().any(|it| *it != self.steps[0])
    }
}

/// One change, placed in the student's text.
#[derive(Clone, Debug)]
pub struct Step {
    number: usize,
    pub slip: Slip,
    /// Counted from 1. A new statement has the line that it would get.
    pub line: usize,
    pub about: Range<usize>,
    pub rank: f32,
    pub is_secret: bool,
}

impl Patch {
    pub fn apply(&self, original: &str) -> String {
        apply_edits(original, self.pieces.iter().map(|it| &it.edit))
    }

    /// With more changes, which are to the text that this patch gives.
    pub fn then(&self, original: &str, changes: &[&Change]) -> Self {
        let (mut patch, text) = (self.clone(), self.apply(original));
        let mut edits = Vec::new();
        for change in changes {
            let first = &change.edits[0];
            let mut new = tokens(&first.text).into_iter();
            let differing =
                placed_tokens(&text[first.range.clone()]).find(|(_, old)| new.next() != Some(old));
            let at = differing.map_or(first.range.end, |(at, _)| first.range.start + at);
            let is_below = first.range.is_empty() && first.text.starts_with('\n');
            edits.extend(change.edits.iter().map(|edit| (edit, patch.steps.len())));
            patch.steps.push(Step {
                number: patch.steps.len(),
                slip: change.slip,
                line: line_number(original, self.origin(at)) + usize::from(is_below),
                about: self.origin(change.about.start)..self.origin(change.about.end),
                rank: change.rank,
                is_secret: change.is_secret,
            });
        }
        edits.sort_by_key(|(edit, _)| (edit.range.start, edit.range.end));
        for (edit, step) in edits.into_iter().rev() {
            patch.add(original, edit, step);
        }
        let changes_text = |it: &Piece| original[it.edit.range.clone()] != it.edit.text;
        patch.pieces.retain(changes_text);
        patch
    }

    /// Where each piece lies in the patched text.
    fn placed(&self) -> impl Iterator<Item = (Range<usize>, &Piece)> {
        let (mut added, mut removed) = (0, 0);
        self.pieces.iter().map(move |piece| {
            let start = piece.edit.range.start + added - removed;
            added += piece.edit.text.len();
            removed += piece.edit.range.len();
            (start..start + piece.edit.text.len(), piece)
        })
    }

    /// Where an offset in the patched text comes from.
    pub fn origin(&self, at: usize) -> usize {
        match self.placed().take_while(|(now, _)| now.start <= at).last() {
            Some((now, piece)) if at < now.end => piece.edit.range.start,
            Some((now, piece)) => piece.edit.range.end + at - now.end,
            None => at,
        }
    }

    fn add(&mut self, original: &str, edit: &Edit, step: usize) {
        let text = self.apply(original);
        let touches =
            |now: &Range<usize>| now.start <= edit.range.end && edit.range.start <= now.end;
        let is_before = |(now, _): &(Range<usize>, _)| now.end < edit.range.start;
        let first = self.placed().take_while(is_before).count();
        let touched = Vec::from_iter(self.placed().filter(|(now, _)| touches(now)));
        let mut now = edit.range.clone();
        let mut range = self.origin(now.start)..self.origin(now.end);
        let mut steps = vec![step];
        for (place, piece) in &touched {
            now = now.start.min(place.start)..now.end.max(place.end);
            range = range.start.min(piece.edit.range.start)..range.end.max(piece.edit.range.end);
            steps.extend(&piece.steps);
        }
        let edit = Edit::new(range, apply_edits_in(&text, now, [edit]));
        let piece = Piece {
            edit,
            steps,
            is_beyond_cases: false,
            witness: None,
        };
        self.pieces.splice(first..first + touched.len(), [piece]);
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    pub fn piece_mut(&mut self, index: usize) -> &mut Piece {
        &mut self.pieces[index]
    }

    pub fn without_piece(&self, original: &str, index: usize) -> Self {
        let mut patch = self.clone();
        for number in patch.pieces.remove(index).steps {
            // A step that changed several places is now about the first that is left.
            let has_step = |it: &Piece| it.steps.contains(&number);
            if patch.pieces.iter().position(has_step) == Some(index) {
                let step = &mut patch.steps[number];
                step.about = patch.pieces[index].edit.range.clone();
                step.line = line_number(original, step.about.start);
            }
        }
        patch
    }

    fn pieces_of(&self, step: usize) -> impl Iterator<Item = &Piece> {
        self.pieces
            .iter()
            .filter(move |it| it.steps.contains(&step))
    }

    /// The steps of which something is left, each with the piece where its mistake is.
    pub fn steps(&self) -> impl Iterator<Item = (&Step, &Piece)> {
        self.steps.iter().filter_map(|step| {
            let distance = |it: &&Piece| {
                it.edit.range.start.saturating_sub(step.about.end)
                    + step.about.start.saturating_sub(it.edit.range.end)
            };
            Some((step, self.pieces_of(step.number).min_by_key(distance)?))
        })
    }

    /// The other lines that a step changes.
    pub fn lines_of(&self, original: &str, step: &Step) -> Vec<usize> {
        let replacing = self
            .pieces_of(step.number)
            .filter(|it| !it.edit.range.is_empty());
        let lines = replacing.map(|it| line_number(original, it.edit.range.start));
        let mut lines = Vec::from_iter(lines.filter(|line| *line != step.line));
        lines.dedup();
        lines
    }

    /// The lower, the likelier it is that this is what the student got wrong.
    pub fn rank(&self) -> f32 {
        self.steps().map(|(step, _)| 1.0 + step.rank).sum()
    }

    /// The patched text, without the blank lines that removed statements leave.
    pub fn apply_tidily(&self, original: &str) -> String {
        let mut edits: Vec<Edit> = Vec::new();
        for Piece { edit, .. } in &self.pieces {
            let Range { start, end } = edit.range;
            let lines =
                line_start(original, start)..(line_end(original, end) + 1).min(original.len());
            let follows = |it: &Piece| (end + 1..lines.end).contains(&it.edit.range.start);
            let is_free = edits.last().is_none_or(|it| it.range.end <= lines.start)
                && !self.pieces.iter().any(follows);
            let left = apply_edits_in(original, lines.clone(), [edit]);
            edits.push(match is_free && left.trim().is_empty() {
                true => Edit::new(lines, ""),
                false => edit.clone(),
            });
        }
        apply_edits(original, &edits)
    }

    /// How many tokens it changes.
    pub fn size(&self, original: &str) -> usize {
        let size = |Piece { edit, .. }: &Piece| {
            let (old, new) = (tokens(&original[edit.range.clone()]), tokens(&edit.text));
            let operations = capture_diff_slices(Algorithm::Myers, &old, &new).into_iter();
            let changed = operations.filter(|it| it.tag() != DiffTag::Equal);
            changed
                .map(|it| it.old_range().len().max(it.new_range().len()))
                .sum::<usize>()
        };
        self.pieces.iter().map(size).sum()
    }

    /// A change to the printed words alone cannot be fitted to the cases' values.
    pub fn is_about_text(&self) -> bool {
        self.steps().all(|(step, _)| step.slip.is_about_text())
    }

    /// A larger change is a new program, and no longer the student's. It may be a quarter of the
    /// program as it was, which has `length` tokens, or as it becomes.
    pub fn is_small(&self, original: &str, length: usize) -> bool {
        let count = |text: &str| tokens(text).len();
        let edits = self.pieces.iter().map(|it| &it.edit);
        let (removed, added) = edits.fold((0, 0), |sums, it| {
            (
                sums.0 + count(&original[it.range.clone()]),
                sums.1 + count(&it.text),
            )
        });
        self.size(original) <= MOST_TOKENS.max((length + added.saturating_sub(removed)) / 4)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn change(range: Range<usize>, text: &str) -> Change {
        Change {
            about: range.clone(),
            edits: vec![Edit::new(range, text)],
            slip: Slip::WrongText,
            rank: 1.0,
            is_secret: false,
        }
    }

    #[test]
    fn a_later_change_is_placed_in_the_students_own_lines() {
        let original = "a;\nb;\nc;\n";
        let patch = Patch::default().then(original, &[&change(0..0, "x;\ny;\n")]);
        let patch = patch.then(original, &[&change(12..14, "")]);
        assert_eq!(patch.apply_tidily(original), "x;\ny;\na;\nb;\n");
        let lines = Vec::from_iter(patch.steps().map(|(step, _)| step.line));
        assert_eq!(lines, [1, 3]);
        let smaller = patch.without_piece(original, 0);
        assert_eq!(smaller.apply_tidily(original), "a;\nb;\n");
        assert_eq!(patch.size(original), 6);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
        #[test]
        fn a_patch_gives_what_its_changes_give_one_by_one(
            edits in prop::collection::vec((0..20_usize, 0..5_usize, "[xy\n]{0,4}"), 1..6),
        ) {
            let original = "abc\ndef\nghi\njkl\n";
            let (mut patch, mut text) = (Patch::default(), original.to_owned());
            for (start, length, new) in edits {
                let range = start.min(text.len())..(start + length).min(text.len());
                patch = patch.then(original, &[&change(range.clone(), &new)]);
                text.replace_range(range, &new);
                prop_assert_eq!(&patch.apply(original), &text);
            }
        }
    }
}
