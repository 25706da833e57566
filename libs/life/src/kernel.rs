//! Plays one round, 256 cells at a time.
//!
//! Counts are kept a bit at a time: one vector holds the ones of 256 counts and another
//! the twos, and they are added by the logic of a hardware adder. That takes 19 operations
//! a vector, the count that Tomas Rokicki's lifealg reaches. The code is written once;
//! `dispatch!` compiles it for each instruction set and picks one at run time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8, u64x4};

use crate::layout::{self, Block};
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
    let borders: Vec<_> =
        starts.map(|start| (copy_row(start.checked_sub(stride)), copy_row(Some(start + band_blocks)))).collect();
    let mut bands: Vec<_> = (blocks.chunks_mut(band_blocks).zip(borders))
        .map(|(rows, (above, below))| Band { above, rows, below, population: 0 })
        .collect();

    threads::for_each(&mut bands, |band| dispatch!(level, simd => band.step(simd, &on_board)));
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
        let above = &mut self.above[..stride];
        let mut counts = u64x4::splat(simd, 0);
        let mut rest = &mut *self.rows;
        while let Some(row) = rest.split_off_mut(..stride) {
            let below = rest.get(..stride).unwrap_or(&self.below[..stride]);
            let first = Column::new(simd, &above[0], &row[0], &below[0]);
            let end = stride - 1;
            let mut left = Column::new(simd, &above[end], &row[end], &below[end]).all.map(shift_right);
            let mut middle = first;
            for i in 1..stride {
                let right = Column::new(simd, &above[i], &row[i], &below[i]);
                let next = next_round(left, middle, right.all) & load(simd, &on_board[i - 1]);
                above[i - 1].0 = middle.cell.into();
                row[i - 1].0 = next.into();
                counts += count_ones(next);
                (left, middle) = (middle.all, right);
            }
            let next = next_round(left, middle, first.all.map(shift_left)) & load(simd, &on_board[end]);
            above[end].0 = middle.cell.into();
            row[end].0 = next.into();
            counts += count_ones(next);
        }
        self.population = counts.reduce_sum();
    }
}

/// 256 counts from 0 to 3: their ones, and their twos.
type Count<S> = [u32x8<S>; 2];

#[derive(Clone, Copy)]
struct Column<S: Simd> {
    cell: u32x8<S>,
    others: Count<S>,
    all: Count<S>,
}

impl<S: Simd> Column<S> {
    #[inline(always)]
    fn new(simd: S, above: &Block, cell: &Block, below: &Block) -> Self {
        let (above, cell, below) = (load(simd, above), load(simd, cell), load(simd, below));
        let others = [above ^ below, above & below];
        Self { cell, others, all: [others[0] ^ cell, others[1] | (others[0] & cell)] }
    }
}

#[inline(always)]
fn next_round<S: Simd>(left: Count<S>, middle: Column<S>, right: Count<S>) -> u32x8<S> {
    let odd = left[0] ^ right[0];
    let ones = odd ^ middle.others[0];
    let carry = (left[0] & right[0]) | (odd & middle.others[0]);
    let [a, b, c, d] = [left[1], right[1], middle.others[1], carry];
    let one_two = ((a ^ b) ^ (c ^ d)) & ((a | b) ^ (c | d));
    one_two & (ones | middle.cell)
}

#[inline(always)]
fn shift_right<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    cells.rotate_elements_right::<1>() << u32x8::simd_from(cells.simd, [1, 0, 0, 0, 0, 0, 0, 0])
}

#[inline(always)]
fn shift_left<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    cells.rotate_elements_left::<1>() >> u32x8::simd_from(cells.simd, [0, 0, 0, 0, 0, 0, 0, 1])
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
            [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
                .into_iter()
                .flatten(),
        );
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels
    }

    /// Small widths, and those around each multiple of a word and of a block.
    pub fn widths() -> impl Strategy<Value = usize> {
        let around = |unit: usize, most: usize| (1..=most, 0..5_usize).prop_map(move |(n, near)| n * unit + near - 2);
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
                    .flat_map(|r| (column.saturating_sub(1)..columns.min(column + 2)).map(move |c| (r, c)))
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
