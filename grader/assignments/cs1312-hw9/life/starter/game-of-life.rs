// FIXME: your name, and the honesty statement that the handout asks for

//! Plays Conway's Game of Life on a board from a file, and prints it after every step.

use std::{env, fs};

/// Row by row. A cell is true if it is live.
type Board = Vec<Vec<bool>>;

/// Turns the board into the one that follows it.
fn update_board(board: &mut Board) {
    // FIXME: apply the rules of the game to every cell.
}

fn read_board(text: &str) -> Option<Board> {
    let (size, cells) = text.trim_start().split_once(char::is_whitespace)?;
    let size: usize = size.parse().ok()?;
    let mut cells = cells.chars().filter(|symbol| !symbol.is_whitespace()).map(|symbol| symbol == '1');
    (0..size).map(|_| (0..size).map(|_| cells.next()).collect()).collect()
}

fn print_board(board: &Board) {
    for row in board {
        let line: String = row.iter().map(|&live| if live { "1 " } else { ". " }).collect();
        println!("{line}");
    }
    println!();
}

fn main() {
    let arguments: Vec<String> = env::args().collect();
    assert!(arguments.len() == 3, "usage: game-of-life FILE STEPS");
    let text = fs::read_to_string(&arguments[1]).expect("cannot read that file");
    let mut board = read_board(&text).expect("the file must hold a size, and then that many rows of cells");
    let steps: u64 = arguments[2].parse().expect("STEPS must be a whole number");

    println!("Initial board:");
    print_board(&board);
    for step in 1..=steps {
        update_board(&mut board);
        println!("Board after step {step}:");
        print_board(&board);
    }
}
