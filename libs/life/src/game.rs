//! A board played round after round, within its edges or on the endless plane.

use fearless_simd::Level;

use crate::board::MAX_CELLS;
use crate::tiles::Tiles;
use crate::{Area, Board, TooLarge};

/// With more cells than this for each live one, tiles are quicker than a board.
const SPARSE: u64 = 1024;
/// The same for life that has outgrown its board. Most of that has settled, or is flying away.
const SPARSE_WHEN_GROWN: u64 = 128;
/// The dead cells kept on each side of growing life, so that it seldom needs a new board.
const ROOM_TO_GROW: i64 = 64;
/// Watching for a repeat costs a copy of the board, which a short run would not repay.
const MIN_ROUNDS_TO_SKIP: u64 = 16;

#[derive(Clone, Debug, PartialEq)]
enum Cells {
    /// A board, and where it lies. In a growing game it follows the life around.
    Dense(Area, Board),
    Sparse(Tiles),
}

/// A game in progress. Rows and columns keep their numbers when the board grows,
/// so those above and to the left of the first board are negative.
#[derive(Clone, Debug)]
pub struct Game {
    cells: Cells,
    area: Area,
    grows: bool,
    round: u64,
    population: u64,
    /// How often the board repeats, once it has been seen to.
    period: Option<u64>,
}

impl Game {
    /// A game at round 0, in which cells past the board's edges stay dead.
    pub fn new(board: Board) -> Self {
        let (area, population) = (board.area(), board.population());
        let cells = if area.cells() / SPARSE > population {
            Cells::Sparse(Tiles::new(board.live_cells()))
        } else {
            Cells::Dense(area, board)
        };
        Self {
            cells,
            area,
            grows: false,
            round: 0,
            population,
            period: None,
        }
    }

    /// Lets life spread, up to 2^20 cells a side. Empty space takes no memory.
    pub fn growing(mut self) -> Self {
        self.grows = true;
        self.period = None;
        self.make_room();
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
        let (life, Area { top, left, .. }) = match &self.cells {
            Cells::Dense(stored, board) => (board.life()?, *stored),
            Cells::Sparse(tiles) => return tiles.life(),
        };
        Some(Area {
            top: top + life.top,
            left: left + life.left,
            bottom: top + life.bottom,
            right: left + life.right,
        })
    }

    /// Whether a cell, anywhere on the plane, is alive.
    pub fn is_alive(&self, row: i64, column: i64) -> bool {
        match &self.cells {
            Cells::Dense(stored, board) => {
                stored.rows().contains(&row)
                    && stored.columns().contains(&column)
                    && board.get((row - stored.top) as usize, (column - stored.left) as usize)
            }
            Cells::Sparse(tiles) => tiles.get(row, column),
        }
    }

    /// The columns of a row's live cells, in no useful order.
    pub fn live_columns(&self, row: i64) -> Vec<i64> {
        match &self.cells {
            Cells::Dense(stored, board) if stored.rows().contains(&row) => {
                let columns = board.live_columns((row - stored.top) as usize);
                columns.map(|column| stored.left + column as i64).collect()
            }
            Cells::Dense(..) => Vec::new(),
            Cells::Sparse(tiles) => tiles.live_columns(row).collect(),
        }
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
        let (mut dense, mut sparse) = (None, None);
        match &self.cells {
            Cells::Dense(Area { top, left, .. }, board) => {
                dense =
                    Some((board.live_cells()).map(move |(row, column)| (top + row, left + column)));
            }
            Cells::Sparse(tiles) => sparse = Some(tiles.live_cells()),
        }
        (dense.into_iter().flatten()).chain(sparse.into_iter().flatten())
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
                    && self.area == earlier.area
                    && self.cells == earlier.cells
                {
                    return Ok(Some(self.round - earlier.round));
                }
            }
            interval = interval.saturating_mul(2);
        }
        Ok(None)
    }

    fn step(&mut self) -> Result<(), TooLarge> {
        self.round += 1;
        let stored_cells;
        (self.population, stored_cells) = match &mut self.cells {
            Cells::Dense(stored, board) => (board.step(), stored.cells()),
            Cells::Sparse(tiles) => (
                tiles.step(Level::new(), &mut self.area, self.grows),
                tiles.stored_cells(),
            ),
        };
        if !self.grows {
            return Ok(());
        }
        self.make_room();
        TooLarge::check(self.area.height(), self.area.width(), stored_cells)
    }

    /// Life spreads one cell a round, so a bounded board with a dead border
    /// plays the next round exactly as the endless plane would. Tiles make their own room.
    fn make_room(&mut self) {
        let Cells::Dense(stored, _) = self.cells else {
            return;
        };
        let Some(life) = self.life() else { return };
        self.area = self.area.union(life);
        if stored.union(life.with_margin(1)) == stored {
            return;
        }
        let roomy = life.with_margin(ROOM_TO_GROW);
        self.cells = if roomy.cells() > MAX_CELLS.min(SPARSE_WHEN_GROWN * self.population) {
            Cells::Sparse(Tiles::new(self.live_cells()))
        } else {
            let mut board = Board::of_any_size(roomy.height(), roomy.width());
            self.live_cells().for_each(|(row, column)| {
                board.set(
                    (row - roomy.top) as usize,
                    (column - roomy.left) as usize,
                    true,
                );
            });
            Cells::Dense(roomy, board)
        };
    }
}
