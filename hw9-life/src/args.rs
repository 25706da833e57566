//! The command line. The handout's two forms are told apart by how many arguments they have.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::str::FromStr;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueHint};
use course_life::cli::Experiments;

const USAGE: &str = "\
hw9-life [OPTIONS] FILE STEPS
       hw9-life [OPTIONS] SIZE SEED FRACTION STEPS [print]";

const ARGUMENTS: &str = "\
FILE      N, then N x N cells (1 is live, . or 0 is dead); or an RLE or .cells pattern
STEPS     How many rounds to play
SIZE      The side of a random board, up to 65536
SEED      The seed for C's srand
FRACTION  Each cell's chance of starting live, from 0 to 1
print     Print each random board as well as its count";

const EXAMPLES: &str = "\
Examples:
  hw9-life board.txt 4                         Print a board and its next four steps
  hw9-life 6 5 .5 1 print                      Print a random board and its next step
  hw9-life 100 5 .25 500 --plot count.svg      Count live cells, and chart them
  hw9-life 60 7 .3 1000 --watch                Watch a random board settle";

/// Conway's Game of Life, as set in Trinity CSCI 1312
#[derive(Parser)]
#[command(version, override_usage = USAGE, after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "ARGUMENT", help = ARGUMENTS, allow_negative_numbers = true, value_hint = ValueHint::FilePath)]
    words: Vec<OsString>,

    #[command(flatten)]
    pub experiments: Experiments,
}

/// Which of the handout's two programs was asked for.
pub enum Form {
    File {
        path: PathBuf,
        steps: u64,
    },
    Random {
        size: usize,
        seed: i64,
        fraction: f64,
        steps: u64,
        print: bool,
    },
}

impl Args {
    /// Makes sense of the arguments, or exits with a usage message.
    pub fn form(&self) -> Form {
        parse_form(&self.words)
            .unwrap_or_else(|cause| Self::command().error(ErrorKind::InvalidValue, cause).exit())
    }
}

fn parse_form(words: &[OsString]) -> Result<Form, String> {
    let parse_steps = |word| parse(word, "STEPS must be a whole number, 0 or more", |_| true);
    match words {
        [path, steps] => Ok(Form::File {
            path: path.into(),
            steps: parse_steps(steps)?,
        }),
        [size, seed, fraction, steps, last @ ..] if last.len() <= 1 => Ok(Form::Random {
            size: parse(
                size,
                "SIZE must be a whole number from 1 to 65536",
                |&size| size > 0,
            )?,
            seed: parse(
                seed,
                "SEED must be a whole number that fits in 64 bits",
                |_| true,
            )?,
            fraction: parse(
                fraction,
                "FRACTION must be a number from 0 to 1, such as .5",
                |f| (0.0..=1.0).contains(f),
            )?,
            steps: parse_steps(steps)?,
            print: match last.first() {
                Some(word) if word != "print" => {
                    return Err(format!("only `print` may follow STEPS, not {word:?}"));
                }
                word => word.is_some(),
            },
        }),
        _ => Err(format!(
            "expected 2, 4 or 5 arguments, but got {}",
            words.len()
        )),
    }
}

fn parse<T: FromStr>(word: &OsStr, rule: &str, is_allowed: fn(&T) -> bool) -> Result<T, String> {
    let value = word.to_str().and_then(|text| text.trim().parse().ok());
    value
        .filter(is_allowed)
        .ok_or_else(|| format!("{rule}, not {word:?}"))
}
