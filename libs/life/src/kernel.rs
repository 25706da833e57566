//! Plays one round, 256 cells at a time.
//!
//! Counts are kept a bit at a time: one vector holds the ones of 256 counts and another
//! the twos, and they are added by the logic of a hardware adder. That takes 19 operations
//! a vector, the count that Tomas Rokicki's lifealg reaches. The code is written once;
//! `dispatch!` compiles it for each instruction set and picks one at run time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8, u64x4};

use crate::layout::{self, Block, LANES};
use crate::threads;

/// Plays one round in place, as up to `bands` bands of rows, and returns the new population.
pub fn step(level: Level, bands: usize, blocks: &mut [Block], columns: usize) -> u64 {
    let on_board = layout::full_row(columns);
    let stride = on_board.len();
    let band_blocks = (blocks.len() / stride).div_ceil(bands).max(1) * stride;

    // The rows just outside each band are copied before another band overwrites them.
    let copy_row = |start: Option<usize>| {
        let row = start.and_then(|start| blocks.get(start..start + stride));
        row.map_or_else(|| vec![Block::default(); stride], <[Block]>::to_vec)
    };
    let starts = (0..blocks.len()).step_by(band_blocks);
    let borders: Vec<_> = starts
        .map(|start| {
            (
                copy_row(start.checked_sub(stride)),
                copy_row(Some(start + band_blocks)),
            )
        })
        .collect();
    let mut bands: Vec<_> = (blocks.chunks_mut(band_blocks).zip(borders))
        .map(|(rows, (above, below))| Band {
            above,
            rows,
            below,
            population: 0,
        })
        .collect();

    threads::for_each(
        &mut bands,
        |band| dispatch!(level, simd => band.step(simd, &on_board)),
    );
    bands.iter().map(|band| band.population).sum()
}

/// The number of live cells.
pub fn population(level: Level, blocks: &[Block]) -> u64 {
    dispatch!(level, simd => {
        let mut counts = u64x4::splat(simd, 0);
        for block in blocks {
            counts += count_ones(load(simd, block));
        }
        counts.reduce_sum()
    })
}

pub const TILE_SIDE: usize = layout::BITS;
/// A square of cells, with a word for each row. The lowest bit is the leftmost cell.
pub type TileRows = [u32; TILE_SIDE];

/// The next round of the middle one of three by three tiles, given by row and column.
#[inline(always)]
pub fn step_tile<'a, S: Simd>(simd: S, tile: impl Fn(usize, usize) -> &'a TileRows) -> TileRows {
    let mut columns = [[0; TILE_SIDE + 2]; 3];
    for (across, rows) in columns.iter_mut().enumerate() {
        rows[0] = tile(0, across)[TILE_SIDE - 1];
        rows[1..=TILE_SIDE].copy_from_slice(tile(1, across));
        rows[TILE_SIDE + 1] = tile(2, across)[0];
    }
    let mut next = *tile(1, 1);
    for (index, rows) in next.as_chunks_mut().0.iter_mut().enumerate() {
        let above = Stack::across(simd, &columns, index * LANES).all;
        let beside = Stack::across(simd, &columns, index * LANES + 1).outer;
        let below = Stack::across(simd, &columns, index * LANES + 2).all;
        let mut block = Block(*rows);
        update(
            &mut block,
            &Block([u32::MAX; LANES]),
            [above, beside, below],
        );
        *rows = block.0;
    }
    next
}

/// The number of live cells in a tile.
#[inline(always)]
pub fn tile_population<S: Simd>(simd: S, tile: &TileRows) -> u64 {
    let mut counts = u64x4::splat(simd, 0);
    for &rows in tile.as_chunks().0 {
        counts += count_ones(load(simd, &Block(rows)));
    }
    counts.reduce_sum()
}

/// Some rows of the board, and copies of the rows on either side of them.
struct Band<'a> {
    above: Vec<Block>,
    rows: &'a mut [Block],
    below: Vec<Block>,
    population: u64,
}

impl Band<'_> {
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, on_board: &[Block]) {
        let stride = on_board.len();
        let (above, last_below) = (&mut self.above[..stride], &self.below[..stride]);
        let mut counts = u64x4::splat(simd, 0);
        let mut rest = &mut *self.rows;
        while let Some(row) = rest.split_off_mut(..stride) {
            let below = rest.get(..stride).unwrap_or(last_below);
            counts += step_row(simd, above, row, below, on_board);
        }
        self.population = counts.reduce_sum();
    }
}

/// Replaces `row` with its next round, and counts that. The old row is left in `above`,
/// where the row after it needs it.
#[inline(always)]
fn step_row<S: Simd>(
    simd: S,
    above: &mut [Block],
    row: &mut [Block],
    below: &[Block],
    on_board: &[Block],
) -> u64x4<S> {
    let last = on_board.len() - 1;
    let first = Stack::of(simd, &above[0], &row[0], &below[0]);
    let mut left = Stack::of(simd, &above[last], &row[last], &below[last])
        .all
        .moved_right();
    let mut middle = first;
    let mut counts = u64x4::splat(simd, 0);
    for i in 0..last {
        let right = Stack::of(simd, &above[i + 1], &row[i + 1], &below[i + 1]);
        above[i] = row[i];
        counts += update(&mut row[i], &on_board[i], [left, middle.outer, right.all]);
        (left, middle) = (middle.all, right);
    }
    above[last] = row[last];
    counts
        + update(
            &mut row[last],
            &on_board[last],
            [left, middle.outer, first.all.moved_left()],
        )
}

/// Applies the rules to a block, given its live neighbours in three parts, and counts the result.
#[inline(always)]
fn update<S: Simd>(block: &mut Block, on_board: &Block, [a, b, c]: [Count<S>; 3]) -> u64x4<S> {
    let simd = a.ones.simd;
    let Count { ones, twos: carry } = Count::of_two(a.ones, b.ones).plus(c.ones);

    // There are 2 or 3 neighbours when exactly one of the four twos is set: an odd number
    // of them are, and all of those are in the same pair.
    let odd = (a.twos ^ b.twos) ^ (c.twos ^ carry);
    let two_or_three = odd & ((a.twos | b.twos) ^ (c.twos | carry));

    // Three neighbours always give life. Two only keep it.
    let alive = two_or_three & (ones | load(simd, block)) & load(simd, on_board);
    block.0 = alive.into();
    count_ones(alive)
}

/// The live cells among a block and the blocks above and below it.
#[derive(Clone, Copy)]
struct Stack<S: Simd> {
    /// Without the middle block: a cell is not its own neighbour.
    outer: Count<S>,
    all: Count<S>,
}

impl<S: Simd> Stack<S> {
    #[inline(always)]
    fn of(simd: S, above: &Block, middle: &Block, below: &Block) -> Self {
        let outer = Count::of_two(load(simd, above), load(simd, below));
        Self {
            outer,
            all: outer.plus(load(simd, middle)),
        }
    }

    /// The same from left to right, for eight rows of the middle one of three tiles.
    #[inline(always)]
    fn across(simd: S, tiles: &[[u32; TILE_SIDE + 2]; 3], first: usize) -> Self {
        let left = u32x8::from_slice(simd, &tiles[0][first..][..LANES]);
        let middle = u32x8::from_slice(simd, &tiles[1][first..][..LANES]);
        let right = u32x8::from_slice(simd, &tiles[2][first..][..LANES]);
        let last = u32::BITS - 1;
        let outer = Count::of_two(middle << 1 | left >> last, middle >> 1 | right << last);
        Self {
            outer,
            all: outer.plus(middle),
        }
    }
}

/// 256 numbers from 0 to 3, in binary.
#[derive(Clone, Copy)]
struct Count<S: Simd> {
    ones: u32x8<S>,
    twos: u32x8<S>,
}

impl<S: Simd> Count<S> {
    #[inline(always)]
    fn of_two(a: u32x8<S>, b: u32x8<S>) -> Self {
        Self {
            ones: a ^ b,
            twos: a & b,
        }
    }

    /// Adds a third cell to a count of two.
    #[inline(always)]
    fn plus(self, cells: u32x8<S>) -> Self {
        Self {
            ones: self.ones ^ cells,
            twos: self.twos | (self.ones & cells),
        }
    }

    /// A row's last block, lined up as the left neighbour of its first.
    #[inline(always)]
    fn moved_right(self) -> Self {
        let bits = u32x8::simd_from(self.ones.simd, [1, 0, 0, 0, 0, 0, 0, 0]);
        Self {
            ones: rotate(self.ones, LANES - 1) << bits,
            twos: rotate(self.twos, LANES - 1) << bits,
        }
    }

    /// A row's first block, lined up as the right neighbour of its last.
    #[inline(always)]
    fn moved_left(self) -> Self {
        let bits = u32x8::simd_from(self.ones.simd, [0, 0, 0, 0, 0, 0, 0, 1]);
        Self {
            ones: rotate(self.ones, 1) >> bits,
            twos: rotate(self.twos, 1) >> bits,
        }
    }
}

/// The library's own rotation is not inlined, which doubles the time of a narrow board.
#[inline(always)]
fn rotate<S: Simd>(cells: u32x8<S>, lanes: usize) -> u32x8<S> {
    u32x8::from_fn(cells.simd, |lane| cells[(lane + lanes) % LANES])
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> u32x8<S> {
    block.0.simd_into(simd)
}

#[inline(always)]
fn count_ones<S: Simd>(cells: u32x8<S>) -> u64x4<S> {
    cells.bitcast::<u64x4<S>>().count_ones()
}

#[cfg(test)]
pub mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The portable path, and every instruction set that this processor has.
    pub fn levels() -> Vec<Level> {
        let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [
                Level::new().as_sse4_2().map(Level::Sse4_2),
                Level::new().as_avx2().map(Level::Avx2),
            ]
            .into_iter()
            .flatten(),
        );
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels
    }

    /// Small widths, and those around each multiple of a word and of a block.
    pub fn widths() -> impl Strategy<Value = usize> {
        let around = |unit: usize, most: usize| {
            (1..=most, 0..5_usize).prop_map(move |(n, near)| n * unit + near - 2)
        };
        prop_oneof![0..20_usize, around(32, 24), around(256, 6)]
    }

    pub fn seeded() -> ProptestConfig {
        ProptestConfig {
            cases: 400,
            rng_seed: RngSeed::Fixed(1312),
            failure_persistence: None,
            ..ProptestConfig::default()
        }
    }

    /// The rules, as the handouts give them.
    fn naive_step(old: &[Block], columns: usize) -> Vec<Block> {
        let old: Vec<_> = old.chunks(layout::stride(columns)).collect();
        let mut new = Vec::new();
        for row in 0..old.len() {
            let mut blocks = vec![Block::default(); old[row].len()];
            for column in 0..columns {
                let neighbours = (row.saturating_sub(1)..old.len().min(row + 2))
                    .flat_map(|r| {
                        (column.saturating_sub(1)..columns.min(column + 2)).map(move |c| (r, c))
                    })
                    .filter(|&(r, c)| (r, c) != (row, column) && layout::get(old[r], c))
                    .count();
                let alive = neighbours == 3 || neighbours == 2 && layout::get(old[row], column);
                layout::set(&mut blocks, column, alive);
            }
            new.extend(blocks);
        }
        new
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_instruction_set_and_number_of_bands_follows_the_rules(
            rows in 0..14_usize,
            columns in widths(),
            bands in 1..5_usize,
            seed: i64,
            fraction in 0.1..1.0,
        ) {
            let mut start = vec![Block::default(); rows * layout::stride(columns)];
            crate::fill::fill(Level::new(), 1, &mut start, columns, seed, fraction);
            let expected = naive_step(&start, columns);
            let live: u32 = expected.iter().flat_map(|block| block.0).map(u32::count_ones).sum();
            for level in levels() {
                let mut blocks = start.clone();
                prop_assert_eq!(step(level, bands, &mut blocks, columns), u64::from(live));
                prop_assert!(blocks == expected, "{level:?}");
                prop_assert_eq!(population(level, &blocks), u64::from(live));
            }
        }
    }
}
