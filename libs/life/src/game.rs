//! A board played round after round, within its edges or on the endless plane.

use crate::board::MAX_CELLS;
use crate::{Area, Board, TooLarge};

/// How far a board may grow, unless it starts at more than half of this. A pattern that
/// spreads for ever gets here in seconds; it would take hours to reach [`MAX_CELLS`].
const MAX_GROWN_CELLS: u64 = 1 << 26;
/// The dead cells kept on each side of growing life, so that it seldom needs a new board.
const ROOM_TO_GROW: i64 = 64;
/// Watching for a repeat costs a copy of the board, which a short run would not repay.
const MIN_ROUNDS_TO_SKIP: u64 = 16;

/// A game in progress. Rows and columns keep their numbers when the board grows,
/// so those above and to the left of the first board are negative.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    /// Where `board` lies. In a growing game it follows the life around.
    stored: Area,
    area: Area,
    /// The most cells that `area` may grow to, or `None` if it is bounded.
    growth_limit: Option<u64>,
    round: u64,
    population: u64,
    /// How often the board repeats, once it has been seen to.
    period: Option<u64>,
}

impl Game {
    /// A game at round 0, in which cells past the board's edges stay dead.
    pub fn new(board: Board) -> Self {
        let area = Area {
            top: 0,
            left: 0,
            bottom: board.rows() as i64,
            right: board.columns() as i64,
        };
        let population = board.population();
        Self {
            board,
            stored: area,
            area,
            growth_limit: None,
            round: 0,
            population,
            period: None,
        }
    }

    /// Lets life spread: up to 2^26 cells of board, or twice the present size if that is more.
    pub fn growing(mut self) -> Self {
        let cells = self.area.height() as u64 * self.area.width() as u64;
        self.growth_limit = Some((2 * cells).clamp(MAX_GROWN_CELLS, MAX_CELLS));
        self.period = None;
        if let Some(life) = self.life() {
            self.make_room(life);
        }
        self
    }

    /// The number of rounds played.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// The board: the first one, grown to hold all the life that there has been.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The smallest area that holds every live cell, if there are any.
    pub fn life(&self) -> Option<Area> {
        let (life, Area { top, left, .. }) = (self.board.life()?, self.stored);
        Some(Area {
            top: top + life.top,
            left: left + life.left,
            bottom: top + life.bottom,
            right: left + life.right,
        })
    }

    /// Whether a cell, anywhere on the plane, is alive.
    pub fn is_alive(&self, row: i64, column: i64) -> bool {
        let Area { top, left, .. } = self.stored;
        self.stored.rows().contains(&row)
            && self.stored.columns().contains(&column)
            && self
                .board
                .get((row - top) as usize, (column - left) as usize)
    }

    /// Plays on to `round`, if it is still ahead. Once a board repeats, whole periods are skipped.
    /// Only a growing game can fail, and it then stays at the round that passed the limit.
    pub fn advance_to(&mut self, round: u64) -> Result<(), TooLarge> {
        if self.period.is_none() && round.saturating_sub(self.round) >= MIN_ROUNDS_TO_SKIP {
            self.period = self.play_until_repeat(round)?;
        }
        if let Some(period) = self.period {
            self.round += round.saturating_sub(self.round) / period * period;
        }
        while self.round < round {
            self.step()?;
        }
        Ok(())
    }

    /// The row and column of every live cell, in no useful order.
    pub(crate) fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let Area { top, left, .. } = self.stored;
        (0..self.board.rows()).flat_map(move |row| {
            let columns = self.board.live_columns(row);
            columns.map(move |column| (top + row as i64, left + column as i64))
        })
    }

    /// A copy of an area that holds all the life.
    pub(crate) fn to_board(&self, area: Area) -> Board {
        if area == self.stored {
            return self.board.clone();
        }
        let mut board = Board::of_any_size(area.height(), area.width());
        self.live_cells().for_each(|(row, column)| {
            board.set(
                (row - area.top) as usize,
                (column - area.left) as usize,
                true,
            );
        });
        board
    }

    /// Brent's method: compare every board with one earlier board, which is replaced
    /// at ever longer intervals. Returns the period, unless round `last` comes first.
    fn play_until_repeat(&mut self, last: u64) -> Result<Option<u64>, TooLarge> {
        let mut interval = MIN_ROUNDS_TO_SKIP;
        while self.round < last {
            let earlier = self.clone();
            while self.round < last && self.round - earlier.round < interval {
                self.step()?;
                if self.population == earlier.population
                    && self.stored == earlier.stored
                    && self.board == earlier.board
                {
                    return Ok(Some(self.round - earlier.round));
                }
            }
            interval = interval.saturating_mul(2);
        }
        Ok(None)
    }

    fn step(&mut self) -> Result<(), TooLarge> {
        self.population = self.board.step();
        self.round += 1;
        if let Some(limit) = self.growth_limit
            && let Some(life) = self.life()
        {
            self.area = self.area.union(life);
            self.make_room(life);
            TooLarge::check(self.area.height(), self.area.width(), limit)?;
        }
        Ok(())
    }

    /// Life spreads one cell a round, so a bounded board with a dead border
    /// plays the next round exactly as the endless plane would.
    fn make_room(&mut self, life: Area) {
        if self.stored.union(life.with_margin(1)) != self.stored {
            let roomy = life.with_margin(ROOM_TO_GROW);
            self.board = self.to_board(roomy);
            self.stored = roomy;
        }
    }
}
