//! CSCI 1312's two Life programs in one: a board from a file, or a random one.

mod args;
mod board_file;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use args::{Args, Form};
use course_life::{Board, Game};
use course_textio::cli;

fn main() -> ExitCode {
    cli::exit_code(run(&cli::parse()))
}

fn run(args: &Args) -> Result<()> {
    match args.form() {
        Form::File { path, steps } => {
            args.experiments.spare(&path)?;
            let text = course_textio::read(&path)?;
            let board = board_file::parse(&text).with_context(|| path.display().to_string())?;
            play(args, board, steps, &[print_board])
        }
        Form::Random {
            size,
            seed,
            fraction,
            steps,
            print,
        } => {
            let board = Board::random(size, size, seed, fraction)?;
            if print {
                play(args, board, steps, &[print_count, print_board])
            } else {
                play(args, board, steps, &[print_count])
            }
        }
    }
}

/// Something that is printed at the start and after every step.
type Report = fn(&Game, &mut dyn Write) -> io::Result<()>;

fn play(args: &Args, board: Board, steps: u64, reports: &[Report]) -> Result<()> {
    args.experiments.play(board, steps, |game, out| {
        for step in 0..=steps {
            game.advance_to(step)?;
            for report in reports {
                report(game, out)?;
            }
        }
        Ok(())
    })
}

fn print_count(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    let (live, area) = (game.population(), game.area());
    let fraction = live as f64 / (area.rows().count() as f64 * area.columns().count() as f64);
    match game.round() {
        0 => writeln!(out, "{live} live cells at start (fraction {fraction:.6})"),
        step => writeln!(
            out,
            "{live} live cells after step {step} (fraction {fraction:.6})"
        ),
    }
}

fn print_board(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    match game.round() {
        0 => writeln!(out, "Initial board:")?,
        step => writeln!(out, "Board after step {step}:")?,
    }
    let area = game.area();
    for row in area.rows() {
        let mut line = b". ".repeat(area.columns().count());
        for column in game.live_columns(row) {
            line[2 * (column - area.left) as usize] = b'1';
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    writeln!(out)
}
