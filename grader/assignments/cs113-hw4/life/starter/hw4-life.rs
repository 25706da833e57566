//! Plays Conway's Game of Life from a game file, and displays the first and the last rounds.

use std::{env, fs};

/// The text has the rows and columns, then the rounds to play and to display, and then a line for each row.
/// A cell is o (alive) or . (dead). The home base is O (alive) or : (dead).
fn play(text: &str) {
    // FIXME: read the board into a Vec. Then play the rounds, and print those that are to be
    // displayed, each under its number.
}

fn main() {
    let name = env::args().nth(1).expect("usage: hw4-life FILE");
    let text = fs::read_to_string(name).expect("cannot read that file");
    play(&text);
}
