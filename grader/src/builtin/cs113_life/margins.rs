//! Headings that stand beside a board's rows, as in `t=3  ..o..`.

use super::layout::{is_cell, is_frame, says_initial};

/// The ways to move those headings onto lines of their own. Each may start a board, or belong to
/// all the rows that touch its own. There are no ways if the text has no such heading.
pub fn lifted(text: &str) -> Vec<String> {
    let lines: Vec<Line> = text.lines().map(Line::of).collect();
    if lines.iter().all(|line| line.heading.is_empty()) {
        return Vec::new();
    }
    let lift = |block: &[Line]| {
        let headings = block.iter().map(|line| &line.heading);
        let headings = headings.filter(|heading| !heading.is_empty());
        let texts = headings.chain(block.iter().map(|line| &line.rest));
        texts.flat_map(|text| [text, "\n"]).collect::<String>()
    };
    let blocks = lines.chunk_by(|a, b| a.is_row && b.is_row);
    let by_block = blocks.map(lift).collect();
    vec![lines.chunks(1).map(lift).collect(), by_block]
}

struct Line {
    heading: String,
    /// With the cells in the columns that they had.
    rest: String,
    is_row: bool,
}

impl Line {
    fn of(line: &str) -> Self {
        let whole = |is_row| Self {
            heading: String::new(),
            rest: line.to_owned(),
            is_row,
        };
        let drawn = |word: &str| word.chars().all(|c| is_cell(c) || is_frame(c));
        if drawn(line) {
            return whole(line.contains(is_cell));
        }
        let words: Vec<&str> = line
            .split_inclusive(|c: char| c.is_whitespace() || c == '|')
            .collect();
        let stretches: Vec<String> = words
            .chunk_by(|a, b| drawn(a) == drawn(b))
            .map(<[&str]>::concat)
            .collect();
        let cells = |&at: &usize| match drawn(&stretches[at]) {
            true => stretches[at].matches(is_cell).count(),
            false => 0,
        };
        let fullest = (0..stretches.len()).max_by_key(cells);
        let Some(at) = fullest.filter(|at| cells(at) > 0) else {
            return whole(false);
        };
        let (before, after) = (stretches[..at].concat(), stretches[at + 1..].concat());
        let heading = format!("{before} {after}");
        if !heading.contains(|c: char| c.is_ascii_digit()) && !says_initial(&heading.to_lowercase())
        {
            return whole(false);
        }
        let indent = before.chars().map(|c| if c == '\t' { c } else { ' ' });
        Self {
            heading,
            rest: indent.chain(stretches[at].chars()).collect(),
            is_row: true,
        }
    }
}
