//! Run-length encoding: `3o` is three live cells, `2b` two dead ones, `$` ends a row and `!` the
//! pattern.

use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::excerpt;
use crate::{Area, Board};

const LINE_LENGTH: usize = 70;

/// Whether a file whose first line after the comments is this one is in this format.
pub fn starts_with(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    let only_runs = runs
        .chars()
        .all(|c| c.is_ascii_digit() || c.is_whitespace() || "bo$".contains(c));
    // `1o 10` is more likely a mistyped size than a pattern.
    let one_word = !line.contains(char::is_whitespace);
    is_header(line)
        || only_runs && (line.contains(['$', '!']) || one_word && line.contains(['b', 'o']))
}

fn is_header(line: &str) -> bool {
    line.strip_prefix(['x', 'X'])
        .is_some_and(|rest| rest.trim_start().starts_with('='))
}

pub fn parse(text: &str) -> Result<Board> {
    // Reading twice finds the size, and every fault, before any memory is taken.
    let (rows, columns) = read(text, |_, _| ())?;
    let mut board = Board::new(rows.max(1), columns.max(1))?;
    read(text, |row, columns| {
        columns.for_each(|column| board.set(row, column, true))
    })?;
    Ok(board)
}

/// Reports each run of live cells, and returns the size: the header's, or more if the cells need
/// it.
fn read(text: &str, mut on_live: impl FnMut(usize, Range<usize>)) -> Result<(usize, usize)> {
    let mut reader = Reader::default();
    for (number, line) in (1..).zip(text.lines()) {
        reader
            .read_line(line.trim(), &mut on_live)
            .with_context(|| format!("line {number}"))?;
        if reader.finished {
            break;
        }
    }
    ensure!(
        reader.count.is_none(),
        "line {}: the file ends in the middle of a run",
        text.lines().count()
    );
    Ok((reader.rows, reader.columns))
}

#[derive(Default)]
struct Reader {
    rows: usize,
    columns: usize,
    row: usize,
    column: usize,
    /// The digits of a run so far. A line may end among them.
    count: Option<usize>,
    finished: bool,
}

impl Reader {
    fn read_line(
        &mut self,
        line: &str,
        on_live: &mut impl FnMut(usize, Range<usize>),
    ) -> Result<()> {
        if let Some(rule) = line.strip_prefix("#r ") {
            return check_rule(rule);
        } else if line.starts_with('#') {
            return Ok(());
        } else if is_header(line) {
            return self.read_header(line);
        }
        for symbol in line.chars().filter(|c| !c.is_whitespace()) {
            if let Some(digit) = symbol.to_digit(10) {
                self.count = Some(
                    self.count
                        .unwrap_or(0)
                        .saturating_mul(10)
                        .saturating_add(digit as usize),
                );
                continue;
            }
            let count = self.count.take().unwrap_or(1);
            let run = self.column..self.column.saturating_add(count);
            match symbol {
                'b' | 'B' => self.column = run.end,
                // Some editors write x, y and z for live cells that are of special interest.
                'o' | 'O' | 'x' | 'y' | 'z' => {
                    self.enlarge(self.row.saturating_add(1), run.end)?;
                    self.column = run.end;
                    on_live(self.row, run);
                }
                '$' => (self.row, self.column) = (self.row.saturating_add(count), 0),
                '!' => {
                    self.finished = true;
                    break;
                }
                _ => bail!("{symbol:?} is not RLE; use o for live, b for dead and $ to end a row"),
            }
        }
        Ok(())
    }

    /// Reads `x = 3, y = 3, rule = B3/S23`.
    fn read_header(&mut self, line: &str) -> Result<()> {
        ensure!(
            (self.row, self.column) == (0, 0),
            "a second pattern starts here; keep one to a file"
        );
        let malformed = || anyhow!("the header should read like `x = 3, y = 3, rule = B3/S23`");
        // A rule may itself hold commas.
        let (sizes, rule) =
            line.split_at(line.to_ascii_lowercase().find("rule").unwrap_or(line.len()));
        if !rule.is_empty() {
            check_rule(rule.split_once('=').ok_or_else(malformed)?.1)?;
        }
        for field in sizes.split(',').filter(|field| !field.trim().is_empty()) {
            let (name, size) = field.split_once('=').ok_or_else(malformed)?;
            let size = size.trim().parse().map_err(|_| malformed())?;
            match name.trim() {
                "x" | "X" => self.columns = size,
                "y" | "Y" => self.rows = size,
                _ => return Err(malformed()),
            }
        }
        Ok(Board::check_size(self.rows, self.columns)?)
    }

    fn enlarge(&mut self, rows: usize, columns: usize) -> Result<()> {
        (self.rows, self.columns) = (self.rows.max(rows), self.columns.max(columns));
        Ok(Board::check_size(self.rows, self.columns)?)
    }
}

fn check_rule(rule: &str) -> Result<()> {
    let plain = rule.replace(char::is_whitespace, "").to_ascii_uppercase();
    ensure!(
        ["B3/S23", "B3S23", "S23/B3", "23/3", "LIFE"].contains(&plain.as_str()),
        "the rule is {:?}, but only Conway's B3/S23 is played here",
        excerpt(rule)
    );
    Ok(())
}

/// A board as RLE. The header keeps its full size, dead margins included.
pub fn to_rle(board: &Board) -> String {
    area_to_rle(board.area(), |row| {
        let columns = board.live_columns(row as usize);
        columns.map(|column| column as i64).collect()
    })
}

/// The same for an area, given the columns of each row's live cells.
pub(crate) fn area_to_rle(area: Area, live_columns: impl Fn(i64) -> Vec<i64>) -> String {
    let (width, height) = (area.width(), area.height());
    let mut text = format!("x = {width}, y = {height}, rule = B3/S23\n");
    let mut line_start = text.len();
    let mut write_run = |count: i64, symbol: char| {
        if count == 0 {
            return;
        }
        let run_start = text.len();
        if count > 1 {
            text += &count.to_string();
        }
        text.push(symbol);
        if text.len() - line_start > LINE_LENGTH {
            text.insert(run_start, '\n');
            line_start = run_start + 1;
        }
    };
    let mut last_row = area.top;
    for row in area.rows() {
        let mut live = live_columns(row);
        live.sort_unstable();
        let mut column = area.left;
        for run in live.chunk_by(|a, b| a + 1 == *b) {
            write_run(row - last_row, '$');
            write_run(run[0] - column, 'b');
            write_run(run.len() as i64, 'o');
            (last_row, column) = (row, run[0] + run.len() as i64);
        }
    }
    write_run(1, '!');
    text + "\n"
}
