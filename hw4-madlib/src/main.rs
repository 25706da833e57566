//! CS 113's madlib program: asks for a word for each placeholder in a story, then tells it.

mod story;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use course_textio::{Dialogue, cli};
use story::Piece;

const EXAMPLES: &str = "\
A story is a text file with placeholders, such as: The <animal> ate my <noun>.

Examples:
  hw4-madlib                                   Ask for the file, then for each word
  hw4-madlib story.txt                         Ask for each word
  hw4-madlib story.txt -i dog 'lab report'     Print only the story";

/// Fills in the blanks of a story
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(override_usage = "hw4-madlib [FILE] [-i <WORD>...]")]
struct Args {
    /// The story [default: ask]
    file: Option<PathBuf>,

    /// Answers, in order; any that are missing are asked for
    #[arg(short, long, value_name = "WORD", num_args = 1..)]
    inputs: Vec<String>,
}

fn main() -> ExitCode {
    cli::exit_code(run(cli::parse()))
}

fn run(args: Args) -> Result<()> {
    let mut dialogue = Dialogue::new(io::stdin().lock(), io::stdout());
    let mut asked = args.file.is_none();
    let file = match args.file {
        Some(file) => file,
        None => ask_for_file(&mut dialogue)?,
    };
    let template = course_textio::read(&file)?;

    // The story is kept back until the end, so that it does not spoil the questions.
    let mut told = String::new();
    let mut inputs = args.inputs.into_iter();
    for piece in story::parse(&template) {
        match piece {
            Piece::Text(text) => told += text,
            Piece::Placeholder(label) => match inputs.next() {
                Some(answer) => told += &answer,
                None => {
                    told += &dialogue.ask_line(&format!("  {label}: "))?;
                    asked = true;
                }
            },
        }
    }
    if !template.is_empty() && !template.ends_with('\n') {
        told.push('\n');
    }

    if let Some(spare) = inputs.next() {
        let advice = "put quotes around an answer of several words";
        writeln!(
            io::stderr(),
            "warning: the story has no place for {spare:?}; {advice}"
        )?;
    }
    if asked {
        dialogue.say("")?;
    }
    Ok(io::stdout().write_all(told.as_bytes())?)
}

fn ask_for_file(dialogue: &mut Dialogue) -> Result<PathBuf> {
    let answer = dialogue.ask_line("Input file: ")?;
    ensure!(
        !answer.trim().is_empty(),
        "no file was named; type the name of a story"
    );
    Ok(answer.trim().into())
}
