//! CS 113's Life program: plays the game in a file, and shows its first and last rounds.

mod display;
mod game_file;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use course_life::cli::Experiments;
use course_textio::cli;
use display::Display;

const EXAMPLES: &str = "\
A game file gives the rows and columns, the rounds to play and the boards to show,
and then the cells: o is live and . is dead, or O and : for the home base.
  3 5
  4 2
  .....
  .oOo.
  .....

Examples:
  hw4-life game.txt
  hw4-life game.txt --crop --side-by-side
  hw4-life game.txt --rounds 1000000000000 --show 4
  hw4-life glider.rle --grow --watch";

/// Conway's Game of Life, as set in BU CS 113
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, allow_negative_numbers = true)]
struct Args {
    /// A game file, or a pattern in RLE or .cells form
    file: PathBuf,

    /// Play up to round T [default: as the file says; 100 for a pattern]
    #[arg(long, value_name = "T")]
    rounds: Option<u64>,

    /// Show D boards, half from each end [default: as the file says; 2 for a pattern]
    #[arg(long, value_name = "D")]
    show: Option<u64>,

    /// Show only the live cells and the home base, with a margin of one
    #[arg(long)]
    crop: bool,

    /// Lay the boards out in rows
    #[arg(long)]
    side_by_side: bool,

    #[command(flatten)]
    experiments: Experiments,
}

fn main() -> ExitCode {
    cli::exit_code(run(&cli::parse()))
}

fn run(args: &Args) -> Result<()> {
    args.experiments.spare(&args.file)?;
    let text = course_textio::read(&args.file)?;
    let file = game_file::parse(&text).with_context(|| args.file.display().to_string())?;
    let rounds = args.rounds.unwrap_or(file.rounds);
    let boards = args.show.unwrap_or(file.boards_to_show);
    let mut display = Display::new(file.home_base, args.crop, args.side_by_side);

    args.experiments.play(file.board, rounds, |game, out| {
        for round in rounds_to_show(rounds, boards) {
            if let Err(error) = game.advance_to(round) {
                display.finish_row(out)?;
                return Err(error.into());
            }
            display.show(game, out)?;
        }
        Ok(display.finish_row(out)?)
    })
}

/// Half of the boards come from the start, and half from the end. An odd one goes to the start.
fn rounds_to_show(last: u64, boards: u64) -> impl Iterator<Item = u64> {
    // Rounds count from 0, so there is one more board than the last round's number.
    let boards = boards.min(last.saturating_add(1));
    let early = 0..boards.div_ceil(2);
    let late = (0..boards / 2).rev().map(move |to_go| last - to_go);
    early.chain(late)
}
