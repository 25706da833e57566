//! Koch's snowflake, drawn by recursion alone.

use course_turtle::{Drawing, Turtle};

/// A snowflake is a triangle of three Koch lines, drawn clockwise from its top corner.
pub fn draw(length: f64, degree: u32) -> Drawing {
    let mut turtle = Turtle::new();
    turtle.walk(length * 2.0 / 3.0);
    turtle.turn_right(150.0);

    draw_koch_line(&mut turtle, length, degree);
    turtle.turn_right(120.0);
    draw_koch_line(&mut turtle, length, degree);
    turtle.turn_right(120.0);
    draw_koch_line(&mut turtle, length, degree);

    turtle.into_drawing()
}

/// A Koch line of degree 0 is straight. Any other is four Koch lines of the next
/// degree down, each a third as long, with a bump on the turtle's left: `_/\_`.
///
/// Either way the turtle ends up `length` further on, facing as it did at first.
/// That is what lets each call treat the smaller ones as plain lines.
fn draw_koch_line(turtle: &mut Turtle, length: f64, degree: u32) {
    if degree == 0 {
        turtle.draw(length);
    } else {
        draw_koch_line(turtle, length / 3.0, degree - 1);
        turtle.turn_left(60.0);
        draw_koch_line(turtle, length / 3.0, degree - 1);
        turtle.turn_right(120.0);
        draw_koch_line(turtle, length / 3.0, degree - 1);
        turtle.turn_left(60.0);
        draw_koch_line(turtle, length / 3.0, degree - 1);
    }
}
