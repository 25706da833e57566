//! Where each cell of a row is stored.
//!
//! A row is `stride` blocks of 256 bits. Its columns are dealt out like cards: column 0
//! to the first block, column 1 to the second, and round again after the last. So the
//! cells to the left and right of a block's 256 cells are the same bits of the blocks
//! before and after it, and the kernel shifts nothing except at the ends of a row.
//! Within a block, cells are dealt to its eight lanes in the same way.

pub const LANES: usize = 8;
pub const BITS: usize = u32::BITS as usize;

/// 256 cells, which fill one AVX2 register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Block(pub [u32; LANES]);

/// The number of blocks in a row of this many columns.
pub fn stride(columns: usize) -> usize {
    columns.div_ceil(LANES * BITS).max(1)
}

/// The block, lane and bit that hold a column.
fn locate(row: &[Block], column: usize) -> (usize, usize, usize) {
    let deal = column / row.len();
    (column % row.len(), deal % LANES, deal / LANES)
}

pub fn get(row: &[Block], column: usize) -> bool {
    let (block, lane, bit) = locate(row, column);
    row[block].0[lane] >> bit & 1 == 1
}

pub fn set(row: &mut [Block], column: usize, alive: bool) {
    let (block, lane, bit) = locate(row, column);
    let word = &mut row[block].0[lane];
    *word = *word & !(1 << bit) | u32::from(alive) << bit;
}

/// The columns of a row's live cells, in no useful order.
pub fn live_columns(row: &[Block]) -> impl Iterator<Item = usize> {
    let words = row.iter().flat_map(|block| block.0).enumerate();
    words.flat_map(move |(index, word)| {
        let (block, lane) = (index / LANES, index % LANES);
        set_bits(word).map(move |bit| (bit * LANES + lane) * row.len() + block)
    })
}

/// The positions of a word's ones.
pub fn set_bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(bit)
    })
}

/// A row in which exactly the first `columns` cells are alive.
pub fn full_row(columns: usize) -> Vec<Block> {
    let stride = stride(columns);
    let word = |block, lane| {
        let cells = columns
            .saturating_sub(lane * stride + block)
            .div_ceil(LANES * stride);
        ((1_u64 << cells) - 1) as u32
    };
    (0..stride)
        .map(|block| Block(std::array::from_fn(|lane| word(block, lane))))
        .collect()
}
