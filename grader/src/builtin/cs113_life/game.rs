//! A case's game file, and the boards that follow from it.

use std::cell::OnceCell;

use course_life::Board;

use crate::builtin::board::Picture;
use crate::model::Case;

const MAX_ROUNDS: i64 = 500;
const MAX_SIDE: i64 = 200;

/// The handout's board has edges. For extra credit it has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum World {
    Bounded,
    Growing,
}

pub struct Game {
    pub start: Picture,
    /// The last value of t.
    pub rounds: i64,
    pub displayed: i64,
}

impl Game {
    pub fn of(case: &Case) -> Result<Self, String> {
        let mut files = case.files.iter();
        let file = files.find(|file| case.arguments.first() == Some(&file.name));
        let file =
            file.ok_or("the case's first argument must name a game file in its .files folder")?;
        let text = course_textio::decode(&file.bytes);
        let words: Vec<&str> = text.split_whitespace().collect();
        let numbers = words.iter().take(4).map_while(|word| word.parse().ok());
        let numbers: Vec<i64> = numbers.collect();
        let name = &file.name;
        let [rows, columns, rounds, displayed] = numbers[..] else {
            return Err(format!(
                "{name} must start with its rows, columns, rounds and boards to display"
            ));
        };
        let start = Picture::from_rows(&words[4..]);
        let symbols = words[4..]
            .iter()
            .all(|row| row.bytes().all(|symbol| b".oO:".contains(&symbol)));
        if start.size() != (rows, columns) || start.ragged || !symbols || start.homes.len() > 1 {
            Err(format!(
                "{name} must have {rows} rows of {columns} cells, each `.` or `o`, and at most \
                 one home base"
            ))
        } else if !(1..=MAX_SIDE).contains(&rows)
            || columns > MAX_SIDE
            || !(0..=MAX_ROUNDS).contains(&rounds)
        {
            Err(format!(
                "{name} may have 1 to {MAX_SIDE} rows and columns, and at most {MAX_ROUNDS} rounds"
            ))
        } else if !(2..=2 * MAX_ROUNDS).contains(&displayed) {
            Err(format!(
                "{name} must display 2 to {} boards: half of 1 may be rounded down to nothing",
                2 * MAX_ROUNDS
            ))
        } else {
            Ok(Self {
                start,
                rounds,
                displayed,
            })
        }
    }

    /// Plays one round more than asked, so that a program that does the same can be told so.
    pub fn play(&self, world: World) -> Result<History<'_>, String> {
        // Life spreads by at most one cell a round, so with this margin it never meets an edge.
        let margin = if world == World::Growing {
            self.rounds + 1
        } else {
            0
        };
        let padded = |length: i64| (length + 2 * margin) as usize;
        let mut board = Board::new(padded(self.start.rows), padded(self.start.columns))
            .map_err(|error| error.to_string())?;
        for (row, column) in &self.start.live {
            board.set((row + margin) as usize, (column + margin) as usize, true);
        }
        let mut boards = Vec::new();
        for _ in 0..=self.rounds + 1 {
            boards.push((board.clone(), OnceCell::new()));
            board.step();
        }
        Ok(History {
            start: &self.start,
            margin,
            boards,
        })
    }
}

pub struct History<'a> {
    start: &'a Picture,
    margin: i64,
    boards: Vec<(Board, OnceCell<Picture>)>,
}

impl History<'_> {
    pub fn is_bounded(&self) -> bool {
        self.margin == 0
    }

    /// The board at a round, in the game file's coordinates.
    pub fn at(&self, round: i64) -> Option<&Picture> {
        let (board, picture) = self.boards.get(usize::try_from(round).ok()?)?;
        Some(picture.get_or_init(|| {
            let reach = round.min(self.margin);
            let cells = (-reach..self.start.rows + reach).flat_map(|row| {
                (-reach..self.start.columns + reach).map(move |column| (row, column))
            });
            let padded = |at: i64| (at + self.margin) as usize;
            let live = cells.filter(|&(row, column)| board.get(padded(row), padded(column)));
            Picture {
                live: live.collect(),
                homes: self.start.homes.clone(),
                ..*self.start
            }
        }))
    }
}
