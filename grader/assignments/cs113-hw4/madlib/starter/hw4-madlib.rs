//! Asks for a word for each <label> in a file, and then prints the story with the words put in.

use std::fs;
use std::io::{self, Write};

fn play_madlib(text: &str) {
    // FIXME: ask for every blank, and only then print the story.
}

/// Shows the prompt, and returns the line that is typed, without its newline.
fn ask(prompt: &str) -> String {
    print!("{prompt}");
    io::stdout().flush().expect("cannot write the prompt");
    let mut line = String::new();
    io::stdin().read_line(&mut line).expect("cannot read the answer");
    line.trim_end_matches(['\r', '\n']).to_string()
}

fn main() {
    let name = ask("Input file: ");
    let text = fs::read_to_string(name).expect("cannot read that file");
    play_madlib(&text);
}
