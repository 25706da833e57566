//! Finds some lines of one version of an answer in another.

use std::time::Duration;

use similar::{DiffOp, TextDiff};

use crate::language::SourceFile;
use crate::model::Lines;

/// The share of its words that an edited line must keep, to be the same line.
const LEAST_ALIKE: f32 = 0.7;
/// How many of the lines above it may tell a line from its twins.
const MOST_ABOVE: usize = 20;
/// A shorter passage, such as `Yes`, may turn up anywhere.
const FEWEST_LETTERS: usize = 4;
pub const PATIENCE: Duration = Duration::from_secs(2);

/// Where the lines are now, and whether they read as they did. `None` if all of them are gone.
pub fn follow(lines: &Lines, old: &[SourceFile], new: &[SourceFile]) -> Option<(Lines, bool)> {
    let before = bare_lines(old.iter().find(|it| it.name == lines.file)?);
    let marked = lines.first.checked_sub(1)?..lines.last.min(before.len());
    let passage = before.get(marked.clone()).filter(|it| !it.is_empty())?;
    let at = |file: &SourceFile, first: usize, last: usize| Lines {
        file: file.name.clone(),
        first: first + 1,
        last: last + 1,
    };
    let is_new = |file: &&SourceFile| old.iter().all(|it| it.name != file.name);
    let same_name = new.iter().find(|it| it.name == lines.file);
    let renamed = Vec::from_iter(new.iter().filter(is_new));
    let file = same_name.or(renamed.first().copied().filter(|_| renamed.len() == 1));
    // A diff does not see that code has moved.
    let files = file.into_iter().chain(renamed.iter().copied());
    let files = Vec::from_iter(files.map(|it| (it, bare_lines(it))));
    for above in 0..=marked.start.min(MOST_ABOVE) {
        let longer = &before[marked.start - above..marked.end];
        if starts(&before, longer).len() > 1
            || longer.concat().matches(char::is_alphanumeric).count() < FEWEST_LETTERS
        {
            continue;
        }
        for (file, lines) in &files {
            if let [start] = starts(lines, longer)[..] {
                return Some((at(file, start + above, start + longer.len() - 1), true));
            }
        }
    }
    let (file, after) = (file?, bare_lines(file?));
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_slices(&before, &after);
    let place = |line: usize| match *diff
        .ops()
        .iter()
        .find(|it| it.old_range().contains(&line))?
    {
        DiffOp::Equal {
            old_index,
            new_index,
            ..
        } => Some(new_index + line - old_index),
        edit => {
            let likeness = |it: &usize| (likeness(before[line], after[*it]), *it);
            let likest = edit
                .new_range()
                .map(|it| likeness(&it))
                .max_by(|a, b| a.0.total_cmp(&b.0))?;
            (likest.0 >= LEAST_ALIKE).then_some(likest.1)
        }
    };
    let places = Vec::from_iter(marked.filter_map(place));
    let (first, last) = (*places.iter().min()?, *places.iter().max()?);
    Some((at(file, first, last), after[first..=last] == *passage))
}

/// A line that is only indented anew is the same line.
fn bare_lines(file: &SourceFile) -> Vec<&str> {
    file.text.lines().map(str::trim).collect()
}

fn starts(lines: &[&str], passage: &[&str]) -> Vec<usize> {
    let windows = lines.windows(passage.len()).enumerate();
    windows
        .filter(|it| it.1 == passage)
        .map(|it| it.0)
        .collect()
}

fn likeness(one: &str, other: &str) -> f32 {
    let [one, other] = [one, other].map(|line| {
        let words = regex::regex!(r"\w+|\S").find_iter(line);
        Vec::from_iter(words.map(|it| it.as_str()))
    });
    TextDiff::configure()
        .timeout(PATIENCE)
        .diff_slices(&one, &other)
        .ratio()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_follows_its_line_and_lands_on_no_other() {
        let file = |name: &str, text: &str| SourceFile {
            name: name.to_owned(),
            text: text.replace('|', "\n"),
        };
        let old = [file("a.c", "f() {|n = n + a;|}|g() {|put(n);|}")];
        for ((first, last), name, text, found) in [
            (
                (2, 2),
                "a.c",
                "// new|f() {|  n = n + a;|}",
                Some((3, 3, true)),
            ),
            (
                (1, 3),
                "a.c",
                "g() {|put(n);|}|f() {|n = n + a;|}",
                Some((4, 6, true)),
            ),
            (
                (6, 6),
                "a.c",
                "|f() {|n = n + a;|}|g() {|put(n);|}",
                Some((7, 7, true)),
            ),
            (
                (2, 2),
                "a.c",
                "f() {|go();|n = n * a;|}",
                Some((3, 3, false)),
            ),
            (
                (1, 3),
                "a.c",
                "f() {|}|g() {|put(n);|}",
                Some((1, 2, false)),
            ),
            (
                (3, 3),
                "a.c",
                "g() {|put(n);|}|f() {|n = n + a;|}",
                Some((6, 6, true)),
            ),
            (
                (6, 6),
                "a.c",
                "g() {|put(n);|}|f() {|n = n + a;|}",
                Some((3, 3, true)),
            ),
            ((5, 5), "a-1.c", "put(n);", Some((1, 1, true))),
            ((2, 2), "a.c", "f() {|return 0;|}|g() {|put(n);|}", None),
            ((9, 9), "a.c", "f() {", None),
        ] {
            let lines = Lines {
                file: "a.c".to_owned(),
                first,
                last,
            };
            let now = follow(&lines, &old, &[file(name, text)]);
            assert_eq!(
                now.map(|(it, is_same)| (it.first, it.last, is_same)),
                found,
                "{text}"
            );
        }
    }
}
