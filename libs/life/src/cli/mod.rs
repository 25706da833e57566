//! The flags that both Life programs share: growing, watching, pictures and saving.

mod animation;
mod plot;
mod terminal;
mod watch;

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{Board, Game, TooLarge, pattern};

/// What to do with a game, besides printing it.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Experiments")]
pub struct Experiments {
    /// Play on the endless plane, on a board that grows to hold all life
    #[arg(long)]
    grow: bool,

    /// Show the game in the terminal, in place of printing it
    #[arg(long)]
    watch: bool,

    /// Write the run as an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    /// Write a chart of the population over time, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Write the last board as RLE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Experiments {
    /// Refuses to write over the file that the board came from. Only RLE is saved without loss.
    pub fn spare(&self, input: &Path) -> Result<()> {
        let is_rle = input
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("rle"));
        let outputs = [
            self.gif.as_ref(),
            self.plot.as_ref(),
            self.save.as_ref().filter(|_| !is_rle),
        ];
        let is_input = |output: &PathBuf| {
            output
                .canonicalize()
                .is_ok_and(|path| input.canonicalize().ok() == Some(path))
        };
        let overwritten = input.is_file() && outputs.into_iter().flatten().any(is_input);
        ensure!(
            !overwritten,
            "{} is the input, and would be lost. Give the output another name",
            input.display()
        );
        Ok(())
    }

    /// Plays `rounds` rounds from `board`, then writes the files that were asked for.
    /// Unless the game is watched, `print` advances it and prints it to stdout.
    pub fn play(
        &self,
        board: Board,
        rounds: u64,
        print: impl FnOnce(&mut Game, &mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.check_files()?;
        let mut game = Game::new(board);
        if self.grow {
            game = game.growing();
        }
        // A picture's scale depends on how the run ends, so pictures are made from a replay.
        let start = (self.gif.is_some() || self.plot.is_some()).then(|| game.clone());

        let played = if self.watch {
            watch::watch(&mut game, rounds)
        } else {
            self.print_to_the_end(&mut game, rounds, print)
        };
        match played {
            Err(error) if error.is::<TooLarge>() => {
                Err(error.context(format!("life outgrew the board in round {}", game.round())))
            }
            played => played.and_then(|()| self.write_files(start, &game)),
        }
    }

    fn print_to_the_end(
        &self,
        game: &mut Game,
        rounds: u64,
        print: impl FnOnce(&mut Game, &mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let stdout = io::stdout().lock();
        // A person wants each line at once; a file or a pipe is faster in large pieces.
        let capacity = if stdout.is_terminal() { 0 } else { 1 << 16 };
        let mut out = BufWriter::with_capacity(capacity, stdout);
        let printed = print(game, &mut out).and_then(|()| Ok(out.flush()?));
        if self.files().next().is_none() {
            return printed;
        }
        // The files are still wanted when the reader of stdout has left, as `head` does.
        match printed {
            Err(error)
                if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) =>
            {
                Err(error)
            }
            _ => Ok(game.advance_to(rounds)?),
        }
    }

    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.gif, &self.plot, &self.save].into_iter().flatten()
    }

    /// Finds a bad path before a long run, not after it, and leaves every file as it was.
    fn check_files(&self) -> Result<()> {
        for (index, path) in self.files().enumerate() {
            let named_before = self.files().take(index).any(|other| other == path);
            ensure!(!named_before, "{} is named for two outputs", path.display());
            let checked = match fs::metadata(path) {
                Ok(found) if found.is_file() || found.is_dir() => {
                    OpenOptions::new().write(true).open(path).map(drop)
                }
                // Opening a pipe just to look would end its reader.
                Ok(_) => Ok(()),
                Err(_) => fs::File::create_new(path).and_then(|_| fs::remove_file(path)),
            };
            checked.with_context(|| cannot_write(path))?;
        }
        Ok(())
    }

    fn write_files(&self, start: Option<Game>, end: &Game) -> Result<()> {
        let write = |path: &Path, bytes: &[u8]| {
            course_textio::write(path, bytes).with_context(|| cannot_write(path))
        };
        if let Some(path) = &self.save {
            let rle = pattern::area_to_rle(end.area(), |row| end.live_columns(row));
            write(path, rle.as_bytes())?;
        }
        if let (Some(path), Some(start)) = (&self.plot, &start) {
            write(path, plot::to_svg(start.clone(), end.round())?.as_bytes())?;
        }
        if let (Some(path), Some(start)) = (&self.gif, start) {
            write(path, &animation::to_gif(start, end.round(), end.area())?)?;
        }
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Every round from 0 to `last`, or if that takes more than `most_steps`, evenly spaced ones.
fn sample_rounds(last: u64, most_steps: u64) -> impl Iterator<Item = u64> {
    // With an odd spacing, blinkers still blink.
    let spacing = last.div_ceil(most_steps) | 1;
    (0..last.div_ceil(spacing))
        .map(move |index| index * spacing)
        .chain([last])
}
