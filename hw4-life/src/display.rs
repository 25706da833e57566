//! Prints boards in the handout's notation, one under another or side by side.

use std::io::{self, Write};

use course_life::{Area, Board, Game};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;

/// Lays out the boards of one game.
pub struct Display {
    home_base: Option<(i64, i64)>,
    crop: bool,
    side_by_side: bool,
    /// The lines of the row of boards that is being put together.
    row: Vec<String>,
    /// Where that row's next board would start.
    indent: usize,
    printed_any: bool,
}

impl Display {
    pub fn new(home_base: Option<(i64, i64)>, crop: bool, side_by_side: bool) -> Self {
        Self {
            home_base,
            crop,
            side_by_side,
            row: Vec::new(),
            indent: 0,
            printed_any: false,
        }
    }

    /// Shows the game's present board, now or when its row is full.
    pub fn show(&mut self, game: &Game, out: &mut dyn Write) -> io::Result<()> {
        let area = if self.crop {
            self.cropped(game)
        } else {
            game.area()
        };
        if let Err(error) = Board::check_size(area.rows().count(), area.columns().count()) {
            self.finish_row(out)?;
            return Err(io::Error::other(format!(
                "round {} is too large to print: {error}. Use --show 0 with --save, --gif or --plot",
                game.round()
            )));
        }
        let heading = format!("t={}", game.round());
        let width = heading.len().max(area.columns().count());
        let home_base = self.home_base;
        let rows = area.rows().map(|row| {
            let mut line = vec![b'.'; area.columns().count()];
            for column in game.live_columns(row) {
                line[(column - area.left) as usize] = b'o';
            }
            if let Some((_, column)) = home_base.filter(|home| home.0 == row) {
                let cell = &mut line[(column - area.left) as usize];
                *cell = if *cell == b'o' { b'O' } else { b':' };
            }
            String::from_utf8(line).expect("the symbols are ASCII")
        });
        let lines = std::iter::once(heading).chain(rows);

        if self.indent + width > PAGE_WIDTH {
            self.finish_row(out)?;
        }
        if self.side_by_side && width < PAGE_WIDTH {
            self.add_to_row(lines, width);
            Ok(())
        } else {
            self.print(lines, out)
        }
    }

    /// Prints the boards that are waiting for their row to fill.
    pub fn finish_row(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.indent = 0;
        let row = std::mem::take(&mut self.row);
        if row.is_empty() {
            Ok(())
        } else {
            self.print(row.into_iter(), out)
        }
    }

    /// With no life and no home base, what is left is one dead cell.
    fn cropped(&self, game: &Game) -> Area {
        let home_base = self.home_base.map(|(row, column)| Area::cell(row, column));
        let wanted = game.life().into_iter().chain(home_base).reduce(Area::union);
        wanted.map_or(Area::cell(0, 0), |area| area.with_margin(1))
    }

    fn add_to_row(&mut self, lines: impl Iterator<Item = String>, width: usize) {
        let indent = self.indent;
        for (index, line) in lines.enumerate() {
            if index == self.row.len() {
                self.row.push(String::new());
            }
            self.row[index] = format!("{:indent$}{line}", self.row[index]);
        }
        self.indent += width + GAP;
    }

    fn print(
        &mut self,
        mut lines: impl Iterator<Item = String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.printed_any {
            writeln!(out, "\n")?;
        }
        self.printed_any = true;
        lines.try_for_each(|line| writeln!(out, "{line}"))
    }
}
