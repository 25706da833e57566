//! The terminal viewer behind `--watch`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::cursor::MoveTo;
use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::{Print, Stylize};
use crossterm::{queue, terminal};

use super::terminal::FullScreen;
use crate::Game;

/// In rounds a second.
const SPEEDS: [u32; 12] = [1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000];
const FIRST_SPEED: usize = 3;
const MAX_FRAMES_A_SECOND: u32 = 25;
const KEYS: &str = "space pause   n step   + - speed   arrows scroll   c centre   q quit";
/// The status and the keys.
const TEXT_LINES: u16 = 2;

/// Shows `game` until the user leaves. It pauses at round `last`, and may be played on from there.
pub fn watch(game: &mut Game, last: u64) -> Result<()> {
    let screen = FullScreen::enter()?;
    let mut viewer = Viewer {
        paused: last == 0,
        game,
        last,
        speed: FIRST_SPEED,
        centre: (0, 0),
    };
    viewer.centre_on_life();
    let mut due = Instant::now() + viewer.frame_time();
    loop {
        viewer.draw()?;
        if viewer.paused || event::poll(due.saturating_duration_since(Instant::now()))? {
            // Any other event, such as a resize, only needs the screen drawn again.
            if let Some(key) = event::read()?.as_key_press_event() {
                let control = key.modifiers.contains(KeyModifiers::CONTROL);
                match (control, key.code) {
                    (_, KeyCode::Char('q' | 'Q') | KeyCode::Esc) | (true, KeyCode::Char('c')) => {
                        return Ok(());
                    }
                    (true, KeyCode::Char('z')) => screen.suspend()?,
                    _ => viewer.press(key)?,
                }
            }
        } else {
            due = Instant::now() + viewer.frame_time();
            viewer.play_frame(due)?;
        }
    }
}

struct Viewer<'a> {
    game: &'a mut Game,
    last: u64,
    paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// The row and column in the middle of the screen.
    centre: (i64, i64),
}

impl Viewer<'_> {
    fn frame_time(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed].min(MAX_FRAMES_A_SECOND)
    }

    /// Plays one frame's rounds, or as many as there is time for, so that keys stay quick.
    fn play_frame(&mut self, deadline: Instant) -> Result<()> {
        for _ in 0..SPEEDS[self.speed].div_ceil(MAX_FRAMES_A_SECOND) {
            self.game.advance_to(self.game.round() + 1)?;
            self.paused = self.game.round() == self.last;
            if self.paused || Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyEvent) -> Result<()> {
        let (rows, columns) = view_size()?;
        match key.code {
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('n') => {
                self.paused = true;
                self.game.advance_to(self.game.round() + 1)?;
            }
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char('c') => self.centre_on_life(),
            KeyCode::Up | KeyCode::Char('k') => self.scroll(-rows / 4, 0),
            KeyCode::Down | KeyCode::Char('j') => self.scroll(rows / 4, 0),
            KeyCode::Left | KeyCode::Char('h') => self.scroll(0, -columns / 4),
            KeyCode::Right | KeyCode::Char('l') => self.scroll(0, columns / 4),
            _ => {}
        }
        Ok(())
    }

    /// The middle of the screen stays on the board, so that the board cannot be lost.
    fn scroll(&mut self, down: i64, right: i64) {
        let area = self.game.area();
        self.centre.0 = (self.centre.0 + down).clamp(area.top, area.bottom);
        self.centre.1 = (self.centre.1 + right).clamp(area.left, area.right);
    }

    fn centre_on_life(&mut self) {
        let area = self.game.life().unwrap_or(self.game.area());
        self.centre = (
            area.top.midpoint(area.bottom),
            area.left.midpoint(area.right),
        );
    }

    fn draw(&self) -> io::Result<()> {
        let (rows, columns) = view_size()?;
        let (top, left) = (self.centre.0 - rows / 2, self.centre.1 - columns / 2);
        let width = columns as usize;
        let mut frame = Vec::new();
        let mut y = 0;
        for row in (top..top + rows).step_by(2) {
            let line: String = (left..left + columns)
                .map(|column| self.symbol(row, column))
                .collect();
            queue!(frame, MoveTo(0, y), Print(line))?;
            y += 1;
        }
        let status = format!("{:width$.width$}", self.status()).reverse();
        let keys = format!("{KEYS:width$.width$}");
        queue!(
            frame,
            MoveTo(0, y),
            Print(status),
            MoveTo(0, y + 1),
            Print(keys)
        )?;

        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush()
    }

    /// A character is about twice as tall as it is wide, so it shows a cell and the one below.
    fn symbol(&self, row: i64, column: i64) -> char {
        let area = self.game.area();
        let on_board =
            area.columns().contains(&column) && (area.top - 1..area.bottom).contains(&row);
        match (
            self.game.is_alive(row, column),
            self.game.is_alive(row + 1, column),
        ) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) if on_board => '·',
            (false, false) => ' ',
        }
    }

    fn status(&self) -> String {
        format!(
            " t={}   {} alive   {}   {}/s   row {}, column {}",
            self.game.round(),
            self.game.population(),
            if self.paused { "paused" } else { "playing" },
            SPEEDS[self.speed],
            self.centre.0,
            self.centre.1,
        )
    }
}

/// The rows and columns of cells that fit on the screen.
fn view_size() -> io::Result<(i64, i64)> {
    let (columns, lines) = terminal::size()?;
    Ok((
        2 * i64::from(lines.saturating_sub(TEXT_LINES)),
        columns.into(),
    ))
}
