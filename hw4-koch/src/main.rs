//! CS 113's Koch program: asks for a length and a degree, and saves the snowflake.

mod snowflake;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use course_textio::{Dialogue, cli};

const EXAMPLES: &str = "\
Examples:
  hw4-koch                                     Ask, then write koch.svg
  hw4-koch --length 300 --degree 4 -o -        Print the SVG
  hw4-koch --length 1 --degree 7 --max-degree 7 -o fine.svg";

/// Draws Koch's snowflake, recursively, as an SVG picture
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, allow_negative_numbers = true)]
struct Args {
    /// The length of one side, from 1e-12 to 1e12 [default: ask]
    #[arg(long, value_parser = |text: &str| check_length(text.parse()?))]
    length: Option<f64>,

    /// How many times each line is bent [default: ask]
    #[arg(long)]
    degree: Option<i64>,

    /// The highest degree to draw, up to 10
    #[arg(long, value_name = "DEGREE", default_value_t = 5, value_parser = value_parser!(u32).range(..=10))]
    max_degree: u32,

    /// Where to write the picture; - is stdout
    #[arg(short, long, value_name = "FILE", default_value = "koch.svg")]
    output: PathBuf,
}

fn main() -> ExitCode {
    cli::exit_code(run(&cli::parse()))
}

fn run(args: &Args) -> Result<()> {
    let answers = io::stdin().lock();
    if args.output == Path::new("-") {
        // The questions must stay out of the picture.
        let svg = ask_and_draw(args, Dialogue::new(answers, io::stderr()))?;
        Ok(io::stdout().write_all(svg.as_bytes())?)
    } else {
        let svg = ask_and_draw(args, Dialogue::new(answers, io::stdout()))?;
        course_textio::write(&args.output, svg.as_bytes())
            .with_context(|| format!("cannot write {}", args.output.display()))
    }
}

/// Asks for whatever the command line left out, and returns the snowflake as SVG.
fn ask_and_draw(args: &Args, mut dialogue: Dialogue) -> Result<String> {
    let max = args.max_degree;
    let length = match args.length {
        Some(length) => length,
        None => check_length(dialogue.ask_real("Enter the length of one side: ")?)?,
    };
    let wanted = match args.degree {
        Some(degree) => degree,
        None => dialogue.ask_integer(&format!("Enter degree of snowflake (max = {max}): "))?,
    };

    let degree = wanted.clamp(0, max.into());
    if degree != wanted {
        let fault = if wanted < 0 { "small" } else { "large" };
        dialogue.say(&format!(
            "Your degree is too {fault}. Using {degree} instead."
        ))?;
    }
    Ok(snowflake::draw(length, degree.try_into()?).to_svg())
}

fn check_length(length: f64) -> Result<f64> {
    ensure!(
        (1e-12..=1e12).contains(&length),
        "the length must be positive, from 1e-12 to 1e12, but it is {length:?}"
    );
    Ok(length)
}
