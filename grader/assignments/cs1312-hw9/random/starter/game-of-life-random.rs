// FIXME: your name, and the honesty statement that the handout asks for

//! Plays Conway's Game of Life on a random board, and counts the live cells after every step.

use std::collections::VecDeque;
use std::env;

fn play(random: &mut Random, size: usize, fraction: f64, steps: u64, print: bool) {
    // FIXME: fill the board with random.rand(), and report on it at the start and after every step.
    // Copy the functions that update and print a board from the first program. {:.6} prints a fraction as C does.
}

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let print = arguments.len() == 6 && arguments[5] == "print";
    assert!(arguments.len() == 5 || print, "usage: game-of-life-random SIZE SEED FRACTION STEPS [print]");
    let size = arguments[1].parse().expect("SIZE must be a whole number");
    let seed = arguments[2].parse().expect("SEED must be a whole number");
    let fraction = arguments[3].parse().expect("FRACTION must be a number");
    let steps = arguments[4].parse().expect("STEPS must be a whole number");
    play(&mut Random::srand(seed), size, fraction, steps, print);
}

// What follows is complete. It gives the same numbers as C's srand and rand do on Linux.

const RAND_MAX: i32 = 2147483647;

/// The last 31 sums, the oldest first.
struct Random(VecDeque<u32>);

impl Random {
    fn srand(seed: i64) -> Self {
        // Only the low 32 bits of the seed count, and 0 is taken as 1.
        let mut value = if seed as i32 == 0 { 1 } else { i64::from(seed as i32) };
        let mut random = Self(VecDeque::new());
        for _ in 0..31 {
            random.0.push_back(value as u32);
            value = (value * 16807).rem_euclid(i64::from(RAND_MAX));
        }
        random.0.rotate_left(3);
        for _ in 0..310 {
            random.rand();
        }
        random
    }

    /// The next number, from 0 to RAND_MAX.
    fn rand(&mut self) -> i32 {
        let sum = self.0[0].wrapping_add(self.0[28]);
        self.0.pop_front();
        self.0.push_back(sum);
        (sum >> 1) as i32
    }
}
