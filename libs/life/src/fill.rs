//! Fills a board from glibc's generator, eight cells at a time.
//!
//! Each number depends on the one three places back, so one generator cannot be run
//! in parallel. Instead eight copies jump ahead to eight parts of the board, and run
//! side by side in the lanes of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use crate::glibc::{GlibcRand, Jump, LONG_LAG, RAND_MAX, SHORT_LAG};
use crate::layout::{self, Block, LANES};
use crate::threads;

/// Fills `blocks`, as up to `bands` bands of rows, with one number a cell in reading order.
pub fn fill(
    level: Level,
    bands: usize,
    blocks: &mut [Block],
    columns: usize,
    seed: i64,
    fraction: f64,
) {
    let stride = layout::stride(columns);
    let band_rows = (blocks.len() / stride).div_ceil(bands).max(1);
    let start = GlibcRand::new(seed);
    let limit = live_limit(fraction);

    let mut bands: Vec<_> = blocks.chunks_mut(band_rows * stride).enumerate().collect();
    threads::for_each(&mut bands, |(index, band)| {
        let generator = start.after(&Jump::over((*index * band_rows) as u64 * columns as u64));
        dispatch!(level, simd => fill_band(simd, band, columns, generator, limit));
    });
}

/// A cell is alive exactly when its 32-bit word is below this limit.
/// Searching with C's own test leaves no room for a rounding difference.
fn live_limit(fraction: f64) -> u32 {
    let is_live = |number: u32| f64::from(number) / f64::from(RAND_MAX) < fraction;
    let (mut low, mut high) = (0, RAND_MAX);
    while low < high {
        let middle = low.midpoint(high);
        if is_live(middle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low << 1
}

#[inline(always)]
fn fill_band<S: Simd>(
    simd: S,
    band: &mut [Block],
    columns: usize,
    mut generator: GlibcRand,
    limit: u32,
) {
    let stride = layout::stride(columns);
    let part_rows = (band.len() / stride).div_ceil(LANES);
    let zero = u32x8::splat(simd, 0);
    let limit = u32x8::splat(simd, limit);

    // A run is the columns that share a bit number: one for each word of the row.
    let run = LANES * stride;
    let mut words = vec![zero; run];
    let mut sequence = [zero; LONG_LAG];

    let jump = Jump::over(part_rows as u64 * columns as u64);
    for part in 0..LANES {
        for (lanes, word) in sequence.iter_mut().zip(generator.words) {
            lanes[part] = word;
        }
        generator = generator.after(&jump);
    }

    for row in 0..part_rows {
        words.fill(zero);
        for (bit, first) in (0..columns).step_by(run).enumerate() {
            let bit = u32x8::splat(simd, 1 << bit);
            let (laps, rest) = words[..run.min(columns - first)].as_chunks_mut::<LONG_LAG>();
            for lap in laps {
                mark(lap, &mut sequence, limit, bit);
            }
            mark(rest, &mut sequence, limit, bit);
            sequence.rotate_left(rest.len());
        }
        let rows = band.chunks_exact_mut(stride).skip(row).step_by(part_rows);
        for (part, blocks) in rows.enumerate().take(LANES) {
            for (lane, words) in words.chunks_exact(stride).enumerate() {
                for (block, word) in blocks.iter_mut().zip(words) {
                    block.0[lane] = word[part];
                }
            }
        }
    }
}

/// Draws a number for each of up to 31 `words`, and sets `bit` in it if the number is below
/// `limit`. Each new word of the sequence overwrites the one 31 places back.
#[inline(always)]
fn mark<S: Simd>(
    words: &mut [u32x8<S>],
    sequence: &mut [u32x8<S>; LONG_LAG],
    limit: u32x8<S>,
    bit: u32x8<S>,
) {
    let mut recent: [_; SHORT_LAG] = std::array::from_fn(|i| sequence[LONG_LAG - SHORT_LAG + i]);
    for (word, number) in words.iter_mut().zip(sequence) {
        *number += recent[0];
        recent = [recent[1], recent[2], *number];
        *word |= bit & number.simd_lt(limit).to_vector().cast_unsigned();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::Rng;

    use super::*;
    use crate::kernel::tests::{levels, seeded, widths};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_cell_is_as_c_would_fill_it(
            rows in 0..40_usize,
            columns in widths(),
            bands in 1..4_usize,
            seed: i64,
            fraction in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0],
        ) {
            let stride = layout::stride(columns);
            let mut expected = vec![Block::default(); rows * stride];
            let mut generator = GlibcRand::new(seed);
            for row in expected.chunks_mut(stride) {
                for column in 0..columns {
                    let alive = f64::from(generator.next_u32()) / f64::from(RAND_MAX) < fraction;
                    layout::set(row, column, alive);
                }
            }
            for level in levels() {
                let mut blocks = vec![Block::default(); rows * stride];
                fill(level, bands, &mut blocks, columns, seed, fraction);
                prop_assert!(blocks == expected, "{level:?}");
            }
        }

        #[test]
        fn a_number_exactly_at_the_fraction_is_dead(number in prop_oneof![Just(0), Just(RAND_MAX - 1), 0..RAND_MAX]) {
            let fraction = f64::from(number) / f64::from(RAND_MAX);
            prop_assert_eq!(live_limit(fraction), 2 * number);
            prop_assert_eq!(live_limit(fraction.next_up()), 2 * (number + 1));
        }
    }
}
