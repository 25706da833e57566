//! A Life board as it was printed, and the explanation of one that is wrong.

use crate::compare::Difference;
use crate::model::{Evidence, Grid};
use crate::text::count;

/// Row, then column.
pub type Cell = (i64, i64);

const SHOWN_ROWS: i64 = 16;
const SHOWN_COLUMNS: i64 = 14;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub rows: i64,
    pub columns: i64,
    /// In reading order. On a plane without edges they may lie outside the rows and columns.
    pub live: Vec<Cell>,
    pub homes: Vec<Cell>,
    /// Whether its rows are not all of one length.
    pub ragged: bool,
}

impl Picture {
    /// From one byte a cell: `.` and `:` are dead, and `:` and `O` are the home base.
    pub fn from_rows<Row: AsRef<[u8]>>(rows: &[Row]) -> Self {
        let widths = || rows.iter().map(|row| row.as_ref().len() as i64);
        let columns = widths().max().unwrap_or(0);
        let ragged = widths().any(|width| width != columns);
        let mut picture = Self {
            rows: rows.len() as i64,
            columns,
            ragged,
            ..Self::default()
        };
        for (row, cells) in (0..).zip(rows) {
            for (column, symbol) in (0..).zip(cells.as_ref()) {
                if !matches!(symbol, b'.' | b':') {
                    picture.live.push((row, column));
                }
                if matches!(symbol, b'O' | b':') {
                    picture.homes.push((row, column));
                }
            }
        }
        picture
    }

    pub fn size(&self) -> Cell {
        (self.rows, self.columns)
    }

    pub fn holds(&self, (row, column): Cell) -> bool {
        (0..self.rows).contains(&row) && (0..self.columns).contains(&column)
    }

    pub fn is_alive(&self, cell: Cell) -> bool {
        self.live.binary_search(&cell).is_ok()
    }

    pub fn is_blank(&self) -> bool {
        self.live.is_empty() && self.homes.is_empty()
    }

    /// The live cells and the home base.
    pub fn marks(&self) -> impl Iterator<Item = Cell> + Clone {
        self.live.iter().chain(&self.homes).copied()
    }

    pub fn shifted(&self, (down, right): Cell) -> Self {
        let moved = |(row, column): &Cell| (row + down, column + right);
        Self {
            live: self.live.iter().map(moved).collect(),
            homes: self.homes.iter().map(moved).collect(),
            ..*self
        }
    }

    fn symbol(&self, cell: Cell, alive: char) -> char {
        match (self.is_alive(cell), self.homes.binary_search(&cell).is_ok()) {
            (true, true) => 'O',
            (false, true) => ':',
            (true, false) => alive,
            (false, false) => '.',
        }
    }

    /// The part of the board between two corners, cut down to what can be read round `focus`.
    fn grid(
        &self,
        title: String,
        (low, high): (Cell, Cell),
        focus: Cell,
        alive: char,
        marked: &[Cell],
    ) -> Grid {
        let span = |low: i64, high: i64, focus: i64, most: i64| {
            let first = (focus - most / 2).min(high + 1 - most).max(low);
            first..(first + most).min(high + 1)
        };
        let rows = span(low.0, high.0, focus.0, SHOWN_ROWS);
        let columns = span(low.1, high.1, focus.1, SHOWN_COLUMNS);
        let (top, left) = (rows.start, columns.start);
        let whole = (top, left) == low && (rows.end - 1, columns.end - 1) == high;
        let is_in_view = |(row, column): &&Cell| rows.contains(row) && columns.contains(column);
        let place = |(row, column): &Cell| ((row - top) as usize, (column - left) as usize);
        let line = |row| String::from_iter(columns.clone().map(|it| self.symbol((row, it), alive)));
        Grid {
            title: title + if whole { "" } else { " (part)" },
            marked: marked.iter().filter(is_in_view).map(place).collect(),
            top,
            left,
            rows: rows.map(line).collect(),
        }
    }

    fn corners(&self) -> (Cell, Cell) {
        ((0, 0), (self.rows - 1, self.columns - 1))
    }
}

/// The corners of the smallest box that holds the cells.
pub fn bounds(cells: impl Iterator<Item = Cell>) -> Option<(Cell, Cell)> {
    let boxes = cells.map(|cell| (cell, cell));
    boxes.reduce(|((top, left), (bottom, right)), ((row, column), _)| {
        let low = (top.min(row), left.min(column));
        (low, (bottom.max(row), right.max(column)))
    })
}

/// A board that is not the expected one.
pub struct WrongBoard<'a> {
    /// Such as "t=3" or "step 3", and the same for the board before it.
    pub name: String,
    pub before: Option<(String, &'a Picture)>,
    pub expected: &'a Picture,
    /// In the expected board's coordinates.
    pub actual: &'a Picture,
    /// How this course prints a live cell.
    pub alive: char,
}

impl WrongBoard<'_> {
    /// Marks the wrong cells, and works the first of them out from the board before.
    pub fn by_cell(&self) -> Difference {
        let (expected, actual) = (self.expected, self.actual);
        let differs = |cell: &Cell| expected.symbol(*cell, 'o') != actual.symbol(*cell, 'o');
        let marks = || expected.marks().chain(actual.marks());
        let mut wrong: Vec<Cell> = marks().filter(differs).collect();
        wrong.sort_unstable();
        wrong.dedup();
        let has_wrong_state = |cell: &&Cell| expected.is_alive(**cell) != actual.is_alive(**cell);
        let Some(&first) = wrong.iter().find(has_wrong_state).or(wrong.first()) else {
            return self.by_size();
        };

        let (low, high) = expected.corners();
        let corners = bounds(marks().chain([low, high])).unwrap_or((low, high));
        let grid = |title, picture: &Picture, marked| {
            picture.grid(title, corners, first, self.alive, marked)
        };
        let mut boards = Vec::new();
        let only_first = [first];
        if let Some((name, before)) = &self.before {
            boards.push(grid(format!("Before: {name}"), before, &only_first));
        }
        boards.push(grid(format!("Expected: {}", self.name), expected, &wrong));
        boards.push(grid("Yours".to_owned(), actual, &wrong));
        let (cells, reason) = (count(wrong.len(), "cell"), self.reason(first));
        let are = if wrong.len() == 1 { "is" } else { "are" };
        let message = format!("At {}, {cells} {are} wrong: {reason}.", self.name);
        Difference::new(message).showing(Evidence::Boards { boards })
    }

    /// For boards that cannot be laid over each other.
    pub fn by_size(&self) -> Difference {
        let size = |picture: &Picture| {
            let rows = count(picture.rows as usize, "row");
            format!("{rows} of {}", count(picture.columns as usize, "cell"))
        };
        let (name, want, got) = (&self.name, size(self.expected), size(self.actual));
        let message = if self.actual.ragged {
            format!(
                "At {name}, the board's rows are not all the same length. It should have {want}."
            )
        } else {
            format!("At {name}, the board has {got}, and should have {want}.")
        };
        let grid = |title, picture: &Picture| {
            picture.grid(title, picture.corners(), (0, 0), self.alive, &[])
        };
        let boards = vec![
            grid(format!("Expected: {}", self.name), self.expected),
            grid("Yours".to_owned(), self.actual),
        ];
        // Padded or cut to fit, they might look the same.
        if boards[0].rows == boards[1].rows {
            return Difference::new(message);
        }
        Difference::new(message).showing(Evidence::Boards { boards })
    }

    fn reason(&self, cell: Cell) -> String {
        let place = format!("row {}, column {}", cell.0, cell.1);
        let state = |alive| if alive { "alive" } else { "dead" };
        let (should_live, lives) = (self.expected.is_alive(cell), self.actual.is_alive(cell));
        if should_live == lives {
            let [want, got] = [self.expected, self.actual].map(|it| it.symbol(cell, self.alive));
            let is_home = self.expected.homes.contains(&cell);
            let is = if is_home { "is" } else { "is not" };
            return format!(
                "{place} {is} the home base, so it is shown as `{want}`, and yours has `{got}`"
            );
        }
        let Some((_, before)) = self.before else {
            let (want, got) = (state(should_live), state(lives));
            return format!("{place} starts {want}, and yours has it {got}");
        };
        let around =
            (-1..=1).flat_map(|down| (-1..=1).map(move |right| (cell.0 + down, cell.1 + right)));
        let neighbours = around
            .filter(|&other| other != cell && before.is_alive(other))
            .count();
        let has_edges = || self.expected.marks().all(|it| self.expected.holds(it));
        let fate = match (before.is_alive(cell), should_live) {
            (false, false) if neighbours == 3 || (!self.expected.holds(cell) && has_edges()) => {
                return format!(
                    "{place} is past the edge of the board, where nothing lives, and yours has \
                     it alive"
                );
            }
            (true, true) => "survives",
            (true, false) => "dies",
            (false, true) => "comes to life",
            (false, false) => "stays dead",
        };
        let had = count(neighbours, "live neighbour");
        let (was, got) = (state(before.is_alive(cell)), state(lives));
        format!("{place} had {had} and was {was}, so it {fate}, and yours has it {got}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_cell_is_worked_out_from_the_board_before() {
        let before = Picture::from_rows(&["..ooo", "....."]);
        let expected = Picture::from_rows(&["...o.", "...o."]);
        let actual = Picture::from_rows(&[".....", "...o."]);
        let before = Some(("t=0".to_owned(), &before));
        let difference = WrongBoard {
            name: "t=1".into(),
            before,
            expected: &expected,
            actual: &actual,
            alive: 'o',
        }
        .by_cell();
        assert_eq!(
            difference.message,
            "At t=1, 1 cell is wrong: row 0, column 3 had 2 live neighbours and was alive, so it \
             survives, and yours has it dead."
        );
        let Evidence::Boards { boards } = &difference.evidence[0] else {
            panic!("no boards")
        };
        assert_eq!(boards[2].rows, [".....", "...o."]);
        assert_eq!(boards[2].marked, [(0, 3)]);
    }
}
