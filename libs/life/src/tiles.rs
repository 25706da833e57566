//! Sparse life, as square tiles of which only those that change are stepped.
//!
//! A tile keeps two rounds, the even and the odd one. If it and the cells around it are as they
//! were two rounds ago, its next round is the one that it already holds. So empty space, still
//! lifes and blinkers cost nothing.

use std::collections::BTreeMap;
use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::Area;
use crate::kernel::{self, TILE_SIDE, TileRows};

const SIDE: i64 = TILE_SIDE as i64;
const DEAD: TileRows = [0; TILE_SIDE];
/// The index of a tile that is always dead, and stands in for all that are missing.
const MISSING: u32 = 0;
/// Fewer tiles than this are not worth sweeping for dead ones.
const MIN_TILES_TO_SWEEP: usize = 256;

#[derive(Clone, Debug, Default)]
struct Tile {
    /// The even round and the odd one.
    rounds: [TileRows; 2],
    /// Its row and column among the tiles.
    place: (i64, i64),
    /// The indexes of the three by three tiles that it is the middle of.
    around: [[u32; 3]; 3],
    awake: bool,
}

impl Tile {
    fn area(&self) -> Area {
        let (top, left) = (self.place.0 * SIDE, self.place.1 * SIDE);
        Area {
            top,
            left,
            bottom: top + SIDE,
            right: left + SIDE,
        }
    }

    fn life(&self, parity: usize) -> Option<Area> {
        let (rows, tile) = (&self.rounds[parity], self.area());
        let columns = merged(rows);
        Some(Area {
            top: tile.top + rows.iter().position(|&row| row != 0)? as i64,
            left: tile.left + i64::from(columns.trailing_zeros()),
            bottom: tile.top + rows.iter().rposition(|&row| row != 0)? as i64 + 1,
            right: tile.right - i64::from(columns.leading_zeros()),
        })
    }

    fn live_columns(&self, parity: usize, row: usize) -> impl Iterator<Item = i64> {
        let left = self.area().left;
        crate::layout::set_bits(self.rounds[parity][row]).map(move |bit| left + bit as i64)
    }
}

/// The live cells of a plane.
#[derive(Clone, Debug)]
pub struct Tiles {
    tiles: Vec<Tile>,
    by_place: BTreeMap<(i64, i64), u32>,
    /// The tiles that the next round may change.
    awake: Vec<u32>,
    /// Which of each tile's rounds is the present one.
    parity: usize,
    populations: [u64; 2],
    /// Until a round is played, the other round that the tiles hold is not the one before.
    played: bool,
    /// How many tiles there may be before the dead ones are dropped.
    sweep_at: usize,
}

impl Tiles {
    pub fn new(cells: impl Iterator<Item = (i64, i64)>) -> Self {
        let mut new = Self {
            tiles: vec![Tile::default()],
            by_place: BTreeMap::new(),
            awake: Vec::new(),
            parity: 0,
            populations: [0; 2],
            played: false,
            sweep_at: MIN_TILES_TO_SWEEP,
        };
        for (row, column) in cells {
            let index = new.find_or_add((row.div_euclid(SIDE), column.div_euclid(SIDE)));
            new.tiles[index as usize].rounds[0][row.rem_euclid(SIDE) as usize] |=
                1 << column.rem_euclid(SIDE);
            new.populations[0] += 1;
        }
        for index in 1..new.tiles.len() {
            let cells = new.tiles[index].rounds[0];
            new.wake_around(index as u32, &cells);
        }
        new
    }

    /// How many cells, live or dead, are kept in memory.
    pub fn stored_cells(&self) -> u64 {
        (self.tiles.len() * TILE_SIDE * TILE_SIDE) as u64
    }

    /// The smallest area that holds every live cell.
    pub fn life(&self) -> Option<Area> {
        let areas = self.tiles.iter().filter_map(|tile| tile.life(self.parity));
        areas.reduce(Area::union)
    }

    pub fn get(&self, row: i64, column: i64) -> bool {
        let rows = self.rows_at((row.div_euclid(SIDE), column.div_euclid(SIDE)));
        rows[row.rem_euclid(SIDE) as usize] >> column.rem_euclid(SIDE) & 1 == 1
    }

    /// The columns of a row's live cells.
    pub fn live_columns(&self, row: i64) -> impl Iterator<Item = i64> {
        let (down, row) = (row.div_euclid(SIDE), row.rem_euclid(SIDE) as usize);
        let across = self.by_place.range((down, i64::MIN)..=(down, i64::MAX));
        across
            .flat_map(move |(_, &index)| self.tiles[index as usize].live_columns(self.parity, row))
    }

    /// The row and column of every live cell.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.tiles.iter().flat_map(move |tile| {
            (tile.area().rows().enumerate()).flat_map(move |(index, row)| {
                (tile.live_columns(self.parity, index)).map(move |column| (row, column))
            })
        })
    }

    /// Plays one round, and returns the new population. If life `grows`, `area` is widened to
    /// hold it. If not, the cells outside `area` stay dead.
    pub fn step(&mut self, level: Level, area: &mut Area, grows: bool) -> u64 {
        let stepped = mem::take(&mut self.awake);
        self.awake.reserve(2 * stepped.len());
        for &index in &stepped {
            self.tiles[index as usize].awake = false;
        }
        dispatch!(level, simd => for &index in &stepped {
            self.step_tile(simd, index, area, grows);
        });
        self.parity ^= 1;
        self.played = true;
        if self.tiles.len() > self.sweep_at {
            self.sweep();
        }
        self.populations[self.parity]
    }

    #[inline(always)]
    fn step_tile<S: Simd>(&mut self, simd: S, index: u32, area: &mut Area, grows: bool) {
        let (now, next) = (self.parity & 1, !self.parity & 1);
        let around = &self.tiles[index as usize].around;
        let mut rows = kernel::step_tile(simd, |down, across| {
            &self.tiles[around[down][across] as usize].rounds[now]
        });
        let tile = &mut self.tiles[index as usize];
        let at_edge = area.union(tile.area()) != *area;
        if at_edge && !grows {
            clip(&mut rows, tile.area(), *area);
        }
        let old = mem::replace(&mut tile.rounds[next], rows);
        self.populations[next] += kernel::tile_population(simd, &rows);
        self.populations[next] -= kernel::tile_population(simd, &old);
        if at_edge && let Some(life) = tile.life(next) {
            *area = area.union(life);
        }
        self.wake_around(index, &std::array::from_fn(|row| rows[row] ^ old[row]));
        if !self.played {
            self.wake(index);
        }
    }

    /// Wakes each tile that holds or touches one of a tile's `changed` cells.
    #[inline(always)]
    fn wake_around(&mut self, index: u32, changed: &TileRows) {
        let rows = [changed[0], merged(changed), changed[TILE_SIDE - 1]];
        for (down, row) in rows.into_iter().enumerate().filter(|&(_, row)| row != 0) {
            for (across, columns) in [1, u32::MAX, 1 << (SIDE - 1)].into_iter().enumerate() {
                if row & columns != 0 {
                    let tile = &self.tiles[index as usize];
                    let near = match tile.around[down][across] {
                        MISSING => self.find_or_add(beside(tile.place, down, across)),
                        near => near,
                    };
                    self.wake(near);
                }
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, index: u32) {
        if !mem::replace(&mut self.tiles[index as usize].awake, true) {
            self.awake.push(index);
        }
    }

    fn find_or_add(&mut self, place: (i64, i64)) -> u32 {
        if let Some(&index) = self.by_place.get(&place) {
            return index;
        }
        let index = self.tiles.len() as u32;
        self.by_place.insert(place, index);
        self.tiles.push(Tile {
            place,
            ..Tile::default()
        });
        for (down, across) in (0..9).map(|n| (n / 3, n % 3)) {
            if let Some(&near) = self.by_place.get(&beside(place, down, across)) {
                self.tiles[index as usize].around[down][across] = near;
                self.tiles[near as usize].around[2 - down][2 - across] = index;
            }
        }
        index
    }

    /// Drops the dead tiles, such as those that a glider leaves behind.
    fn sweep(&mut self) {
        let mut moved_to = Vec::with_capacity(self.tiles.len());
        let mut kept = 0;
        self.tiles.retain(|tile| {
            let keep = kept == MISSING || tile.awake || tile.rounds != [DEAD; 2];
            moved_to.push(if keep { kept } else { MISSING });
            kept += u32::from(keep);
            keep
        });
        let links = (self.tiles.iter_mut()).flat_map(|tile| tile.around.as_flattened_mut());
        for index in links
            .chain(&mut self.awake)
            .chain(self.by_place.values_mut())
        {
            *index = moved_to[*index as usize];
        }
        self.by_place.retain(|_, index| *index != MISSING);
        self.sweep_at = MIN_TILES_TO_SWEEP.max(2 * self.tiles.len());
    }

    fn rows_at(&self, place: (i64, i64)) -> &TileRows {
        let index = *self.by_place.get(&place).unwrap_or(&MISSING);
        &self.tiles[index as usize].rounds[self.parity]
    }
}

/// Whether the same cells are alive. A difference is likeliest in the tiles that are awake.
impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        let awake = self.awake.iter().map(|&index| &self.tiles[index as usize]);
        self.populations[self.parity] == other.populations[other.parity]
            && (awake.chain(&self.tiles[1..]))
                .all(|tile| tile.rounds[self.parity] == *other.rows_at(tile.place))
    }
}

/// The place of one of the three by three tiles around `place`.
fn beside(place: (i64, i64), down: usize, across: usize) -> (i64, i64) {
    (place.0 + down as i64 - 1, place.1 + across as i64 - 1)
}

/// The columns that are set in any row.
#[inline(always)]
fn merged(rows: &TileRows) -> u32 {
    rows.iter().fold(0, |merged, row| merged | row)
}

/// Kills the cells of a tile that are not on the board.
fn clip(rows: &mut TileRows, tile: Area, board: Area) {
    let before = |column: i64| ((1_u64 << (column - tile.left).clamp(0, SIDE)) - 1) as u32;
    let columns = before(board.right) & !before(board.left);
    for (row, cells) in tile.rows().zip(rows) {
        *cells &= if board.rows().contains(&row) {
            columns
        } else {
            0
        };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Board;
    use crate::kernel::tests::{levels, seeded};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

        #[test]
        fn every_instruction_set_plays_tiles_as_a_board_is_played(
            rows in 1..100_usize,
            columns in 1..100_usize,
            seed: i64,
            fraction in 0.02..0.7,
        ) {
            for level in levels() {
                let mut board = Board::random(rows, columns, seed, fraction).unwrap();
                let mut area = board.area();
                let mut tiles = Tiles::new(board.live_cells());
                for round in 1..=120 {
                    prop_assert_eq!(tiles.step(level, &mut area, false), board.step());
                    if round % 7 == 1 {
                        tiles.sweep();
                        prop_assert!(tiles == Tiles::new(board.live_cells()), "{level:?}");
                        prop_assert_eq!((area, tiles.life()), (board.area(), board.life()));
                    }
                }
            }
        }
    }
}
