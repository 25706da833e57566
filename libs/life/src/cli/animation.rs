//! A run as an animated GIF.

use anyhow::Result;
use gif::{Encoder, Frame, Repeat};

use crate::{Area, Game};

const MOST_STEPS: u64 = 500;
const MAX_PIXELS: usize = 640;
const MAX_CELL_PIXELS: usize = 24;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 10;
const LAST_FRAME_DELAY: u16 = 150;

/// The palette runs from a dead cell's colour to a live one's.
const DEAD: [i32; 3] = [255, 255, 255];
const LIVE: [i32; 3] = [29, 78, 137];
const DARKEST: u8 = 15;
const GRID: u8 = 2;
/// Where a pixel stands for many cells, even one live cell must show.
const FAINTEST_LIFE: u8 = 6;

/// Replays `game` up to round `last`, showing `area`, which holds all its life.
pub fn to_gif(mut game: Game, last: u64, area: Area) -> Result<Vec<u8>> {
    let view = View::of(area);
    let (width, height) = view.size_in_pixels();
    let palette: Vec<u8> = (0..=DARKEST).flat_map(colour).collect();
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    for round in super::sample_rounds(last, MOST_STEPS) {
        game.advance_to(round)?;
        let mut frame = Frame::from_indexed_pixels(width, height, view.pixels(&game), None);
        frame.delay = if round == last {
            LAST_FRAME_DELAY
        } else {
            FRAME_DELAY
        };
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}

fn colour(shade: u8) -> [u8; 3] {
    std::array::from_fn(|i| {
        (DEAD[i] + (LIVE[i] - DEAD[i]) * i32::from(shade) / i32::from(DARKEST)) as u8
    })
}

/// The picture is a grid of square tiles: one cell of many pixels, or one pixel of many cells.
struct View {
    area: Area,
    tiles_across: usize,
    tiles_down: usize,
    tile_cells: usize,
    tile_pixels: usize,
}

impl View {
    fn of(area: Area) -> Self {
        let side = area.width().max(area.height()).max(1);
        let tile_cells = side.div_ceil(MAX_PIXELS);
        Self {
            area,
            tiles_across: area.width().div_ceil(tile_cells),
            tiles_down: area.height().div_ceil(tile_cells),
            tile_cells,
            tile_pixels: (MAX_PIXELS / side).clamp(1, MAX_CELL_PIXELS),
        }
    }

    fn size_in_pixels(&self) -> (u16, u16) {
        (
            (self.tiles_across * self.tile_pixels) as u16,
            (self.tiles_down * self.tile_pixels) as u16,
        )
    }

    fn pixels(&self, game: &Game) -> Vec<u8> {
        let mut live = vec![0; self.tiles_across * self.tiles_down];
        game.live_cells().for_each(|(row, column)| {
            let down = (row - self.area.top) as usize / self.tile_cells;
            let across = (column - self.area.left) as usize / self.tile_cells;
            live[down * self.tiles_across + across] += 1;
        });
        let side = self.tile_pixels;
        let mut pixels = Vec::with_capacity(live.len() * side * side);
        for tiles in live.chunks(self.tiles_across.max(1)) {
            for y in 1..=side {
                for &live in tiles {
                    let on_grid = |x| side >= 6 && (x == side || y == side);
                    pixels.extend(
                        (1..=side).map(|x| if on_grid(x) { GRID } else { self.shade(live) }),
                    );
                }
            }
        }
        pixels
    }

    /// A tile that is half alive is already as dark as it gets: Life is seldom denser.
    fn shade(&self, live: usize) -> u8 {
        if live == 0 {
            return 0;
        }
        let range = usize::from(DARKEST - FAINTEST_LIFE);
        FAINTEST_LIFE + (2 * range * live / self.tile_cells.pow(2)).min(range) as u8
    }
}
