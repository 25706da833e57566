//! Finds the boards in a program's output, and the numbers written above each, whatever the layout.

use crate::builtin::board::Picture;

/// More than this on one line is not a layout that anyone means.
const MAX_SIDE_BY_SIDE: usize = 64;
/// How many of the numbers above a board are kept: the nearest.
const MAX_HEADING: usize = 256;

#[derive(Clone, Debug)]
pub struct Number {
    pub value: i64,
    /// The word before it, or else the word after it, in lower case, such as `generation` or `of`.
    pub word: String,
    /// The same for the numbers that one `%d` prints: the word, the punctuation, and its place on
    /// its line.
    pub slot: String,
    column: usize,
}

impl Number {
    pub fn is_at(&self, word_or_slot: &str) -> bool {
        self.word == word_or_slot || self.slot == word_or_slot
    }
}

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub numbers: Vec<Number>,
    /// Whether it says "initial" or the like, which stands for round 0.
    pub initial: bool,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub boards: Vec<(Heading, Picture)>,
    /// What follows the last board.
    pub rest: Heading,
}

/// A run of cell symbols, and where it starts on the screen.
struct Run {
    column: usize,
    cells: Vec<u8>,
}

/// The ways to read the text. `. o .` may be one row of three cells, or a row each of three boards.
pub fn readings(text: &str, expected_columns: usize) -> Vec<Layout> {
    let lines: Vec<(&str, Option<Vec<Run>>)> =
        text.lines().map(|line| (line, runs(line))).collect();
    let rows = || lines.iter().filter_map(|(_, runs)| runs.as_deref());
    let touching = rows()
        .flatten()
        .any(|run| run.cells.len() > 1 && !is_uniform(&run.cells));
    let spaced = rows().filter(|runs| runs.iter().all(|run| run.cells.len() == 1));
    let stride = spaced
        .flat_map(|runs| runs.windows(2).map(|pair| pair[1].column - pair[0].column))
        .min();
    let strides = stride.filter(|_| !touching).map(Some).into_iter();
    let layout = |stride| read(&lines, stride, expected_columns);
    strides.chain([None]).map(layout).collect()
}

fn read(
    lines: &[(&str, Option<Vec<Run>>)],
    stride: Option<usize>,
    expected_columns: usize,
) -> Layout {
    let mut layout = Layout::default();
    let (mut above, mut band): (Vec<&str>, Vec<Vec<Run>>) = (Vec::new(), Vec::new());
    for (line, runs) in lines {
        match runs {
            Some(runs) => band.extend(board_rows(runs, stride)),
            // Blank lines and rules do not end a board: some programs put them between its rows.
            None if !line.contains(char::is_alphanumeric) => {}
            None => {
                if !band.is_empty() {
                    let (above, band) = (std::mem::take(&mut above), std::mem::take(&mut band));
                    layout.boards.extend(boards(&above, band, expected_columns));
                }
                above.push(line);
            }
        }
    }
    if band.is_empty() {
        layout.rest = headings(&above, &[0]).remove(0);
    } else {
        layout.boards.extend(boards(&above, band, expected_columns));
    }
    layout
}

pub fn is_cell(c: char) -> bool {
    matches!(c, '.' | 'o' | 'O' | ':')
}

/// What may be drawn round a board or between its cells.
pub fn is_frame(c: char) -> bool {
    c.is_whitespace() || "|[]#*│║┃".contains(c)
}

pub fn says_initial(lower: &str) -> bool {
    let words = ["initial", "start", "original", "beginning"];
    words.iter().any(|word| lower.contains(word))
}

/// Each character with its column on the screen.
fn on_screen(line: &str) -> impl Iterator<Item = (usize, char)> {
    line.chars().scan(0, |column, c| {
        let own = *column;
        *column = if c == '\t' { own / 8 * 8 + 8 } else { own + 1 };
        Some((own, c))
    })
}

/// The line's cells, if it holds nothing else but a frame and perhaps row numbers.
fn runs(line: &str) -> Option<Vec<Run>> {
    let unnumbered = line
        .trim_end()
        .trim_end_matches(|c: char| c.is_ascii_digit());
    let line = if unnumbered.ends_with([' ', '|']) && unnumbered.trim().len() > 1 {
        unnumbered
    } else {
        line
    };
    let unindented = line.trim_start();
    let after_number = unindented.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut skipped = 0;
    if after_number.len() < unindented.len() {
        let cells = after_number
            .strip_prefix([':', ')'])
            .unwrap_or(after_number);
        // "3 :" is a heading, and "3 |:|" a row.
        if !cells.starts_with([' ', '\t', '|']) || cells.trim() == ":" {
            return None;
        }
        skipped = line[..line.len() - cells.len()].chars().count();
    }
    let mut runs: Vec<Run> = Vec::new();
    for (column, c) in on_screen(line).skip(skipped) {
        match runs.last_mut() {
            _ if is_frame(c) => {}
            _ if !is_cell(c) => return None,
            Some(run) if run.column + run.cells.len() == column => run.cells.push(c as u8),
            _ => runs.push(Run {
                column,
                cells: vec![c as u8],
            }),
        }
    }
    // A board has one home base, so a line of colons is a rule.
    let rule = |run: &Run| run.cells.iter().filter(|&&cell| cell == b':').count() > 1;
    (!runs.is_empty() && !runs.iter().all(rule)).then_some(runs)
}

/// One row for each board on the line. With a stride, cells that far apart belong together.
fn board_rows(runs: &[Run], stride: Option<usize>) -> Option<Vec<Run>> {
    let mut spaced = Vec::from_iter(runs);
    spaced.retain(|run| stride.is_none() || run.cells.len() == 1);
    let rows = spaced.chunk_by(|a, b| Some(b.column - a.column) == stride);
    let join = |runs: &[&Run]| Run {
        column: runs[0].column,
        cells: runs.iter().flat_map(|run| &run.cells).copied().collect(),
    };
    Some(rows.take(MAX_SIDE_BY_SIDE).map(join).collect::<Vec<_>>()).filter(|rows| !rows.is_empty())
}

/// The boards that stand side by side in one band of lines.
fn boards(above: &[&str], band: Vec<Vec<Run>>, expected_columns: usize) -> Vec<(Heading, Picture)> {
    let fullest = band.iter().rev().max_by_key(|rows| rows.len());
    let starts = Vec::from_iter(fullest.into_iter().flatten().map(|row| row.column));
    let mut boards = vec![Vec::new(); starts.len()];
    for rows in band {
        let full = rows.len() == starts.len();
        for (index, row) in rows.into_iter().enumerate() {
            let nearest = (0..starts.len()).min_by_key(|&board| starts[board].abs_diff(row.column));
            boards[if full { index } else { nearest.unwrap_or(0) }].push(row.cells);
        }
    }
    let pictures = boards
        .iter()
        .map(|rows| Picture::from_rows(without_dotted_rules(rows, expected_columns)));
    headings(above, &starts).into_iter().zip(pictures).collect()
}

/// A line such as `...` above or below a board is not one of its rows, unless it is as wide.
fn without_dotted_rules(rows: &[Vec<u8>], expected_columns: usize) -> &[Vec<u8>] {
    let likeliest = rows.iter().rev().max_by_key(|row| {
        let is_as_wide = row.len() == expected_columns;
        (!is_uniform(row), is_as_wide, row[0] != b'.')
    });
    let width = likeliest.map_or(0, Vec::len);
    let is_row = |row: &Vec<u8>| row.len() == width || !is_uniform(row);
    let first = rows.iter().position(is_row).unwrap_or(0);
    &rows[first..rows.iter().rposition(is_row).map_or(first, |last| last + 1)]
}

fn is_uniform(cells: &[u8]) -> bool {
    cells.iter().all(|cell| *cell == cells[0])
}

/// Shares the numbers in some lines out among the boards that start at these columns.
fn headings(lines: &[&str], starts: &[usize]) -> Vec<Heading> {
    let mut headings = vec![Heading::default(); starts.len()];
    for line in &lines[lines.len().saturating_sub(MAX_HEADING)..] {
        let lower = line.to_lowercase();
        headings[0].initial |= says_initial(&lower);
        let numbers = numbers(&lower);
        let is_even = numbers.len().is_multiple_of(starts.len());
        let each = is_even.then_some(numbers.len() / starts.len());
        let mut placed = vec![0; starts.len()];
        for (index, mut number) in numbers.into_iter().enumerate() {
            let below = starts.iter().rposition(|&start| start <= number.column + 1);
            let board = each.map_or(below.unwrap_or(0), |each| index / each);
            number.slot += &placed[board].to_string();
            placed[board] += 1;
            headings[board].numbers.push(number);
        }
    }
    for Heading { numbers, .. } in &mut headings {
        numbers.drain(..numbers.len().saturating_sub(MAX_HEADING));
    }
    headings
}

fn numbers(line: &str) -> Vec<Number> {
    let characters: Vec<(usize, char)> = on_screen(line).collect();
    let kind = |c: char| (c.is_ascii_digit(), c.is_alphabetic());
    let pieces: Vec<(usize, String)> = characters
        .chunk_by(|a, b| kind(a.1) == kind(b.1))
        .map(|piece| (piece[0].0, piece.iter().take(40).map(|(_, c)| c).collect()))
        .collect();
    let piece = |index: Option<usize>| {
        let piece = index.and_then(|index| pieces.get(index));
        piece.map_or("", |(_, text)| text.as_str())
    };
    let is_word = |text: &&str| text.starts_with(char::is_alphabetic);
    let placed = pieces.iter().enumerate();
    let numbers = placed.filter_map(|(index, (column, text))| {
        let value: i64 = text.parse::<u32>().ok()?.into();
        let (gap, earlier) = (piece(index.checked_sub(1)), piece(index.checked_sub(2)));
        let word = [gap, earlier, piece(Some(index + 1)), piece(Some(index + 2))]
            .into_iter()
            .find(is_word);
        // The 9 of "round 3/9" is not a round.
        let word = if gap.trim() == "/" {
            "of"
        } else {
            word.unwrap_or_default()
        };
        let negative = [" -", "=-"].iter().any(|sign| gap.ends_with(sign))
            && !piece(Some(index + 1)).starts_with('-');
        let slot = format!("{word}{}", gap.trim_matches([' ', '\t', '-']));
        Some(Number {
            value: if negative { -value } else { value },
            word: word.to_owned(),
            slot,
            column: *column,
        })
    });
    numbers.collect()
}
