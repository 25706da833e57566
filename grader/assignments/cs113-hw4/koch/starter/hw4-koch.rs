//! Draws Koch's snowflake with the turtle. Open turtle.svg in a browser to see it.

mod turtle;

use std::io::{self, Write};

use turtle::Turtle;

const MAX_DEGREE: i64 = 5;

/// The turtle starts at the top corner, facing down the right-hand side.
fn draw_snowflake(turtle: &mut Turtle, length: f64, degree: i64) {
    // FIXME: draw the three sides, with turtle.draw, turtle.turn_left and turtle.turn_right.
    // Write a recursive function for one side. No loops are allowed.
}

fn ask(prompt: &str) -> String {
    print!("{prompt}");
    io::stdout().flush().expect("cannot write the prompt");
    let mut line = String::new();
    io::stdin().read_line(&mut line).expect("cannot read the answer");
    line.trim().to_string()
}

fn main() {
    let length: f64 = ask("Enter the length of one side: ").parse().expect("the length must be a number");
    let prompt = format!("Enter degree of snowflake (max = {MAX_DEGREE}): ");
    let asked: i64 = ask(&prompt).parse().expect("the degree must be a whole number");
    let degree = asked.clamp(0, MAX_DEGREE);
    if degree != asked {
        let too = if asked > degree { "large" } else { "small" };
        println!("Your degree is too {too}. Using {degree} instead.");
    }

    let mut turtle = Turtle::new();
    turtle.move_forward(length * 2.0 / 3.0);
    turtle.turn_right(150.0);
    draw_snowflake(&mut turtle, length, degree);
}
