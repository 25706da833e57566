//! Turtle graphics: moves go in, and a [`Drawing`] comes out.
//!
//! ```
//! let mut turtle = course_turtle::Turtle::new();
//! turtle.draw(3.0);
//! turtle.turn_right(90.0);
//! turtle.draw(4.0);
//! assert!(turtle.into_drawing().to_svg().contains("M0 0 L0 -3 L4 -3"));
//! ```

mod drawing;

pub use drawing::Drawing;
use drawing::Point;

/// A pen that knows where it is and which way it faces. Angles are in degrees.
#[derive(Clone, Debug)]
pub struct Turtle {
    position: Point,
    /// Anticlockwise from east.
    direction: f64,
    drawing: Drawing,
}

impl Turtle {
    /// A turtle at the origin, facing up.
    pub fn new() -> Self {
        Self {
            position: Point { x: 0.0, y: 0.0 },
            direction: 90.0,
            drawing: Drawing::default(),
        }
    }

    /// Goes forward without leaving a mark.
    pub fn walk(&mut self, length: f64) {
        let (sin, cos) = self.direction.to_radians().sin_cos();
        self.position.x += length * cos;
        self.position.y += length * sin;
    }

    /// Goes forward, drawing a line.
    pub fn draw(&mut self, length: f64) {
        let start = self.position;
        self.walk(length);
        self.drawing.add_line(start, self.position);
    }

    /// Turns anticlockwise on the spot.
    pub fn turn_left(&mut self, angle: f64) {
        self.direction = (self.direction + angle).rem_euclid(360.0);
    }

    /// Turns clockwise on the spot.
    pub fn turn_right(&mut self, angle: f64) {
        self.turn_left(-angle);
    }

    /// Everything that the turtle drew.
    pub fn into_drawing(self) -> Drawing {
        self.drawing
    }
}

impl Default for Turtle {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::Turtle;

    #[test]
    fn walking_leaves_a_gap() {
        let mut turtle = Turtle::new();
        turtle.draw(1.0);
        turtle.turn_left(90.0);
        turtle.walk(2.0);
        turtle.draw(0.5);
        let svg = turtle.into_drawing().to_svg();
        assert!(
            svg.contains(r#"d="M0 0 L0 -1""#) && svg.contains(r#"d="M-2 -1 L-2.5 -1""#),
            "{svg}"
        );
    }

    #[test]
    fn an_empty_drawing_still_has_a_page() {
        let svg = Turtle::new().into_drawing().to_svg();
        assert!(
            svg.contains(r#"viewBox="-0.55 -0.55 1.1 1.1""#) && !svg.contains("<path"),
            "{svg}"
        );
    }

    #[test]
    fn a_long_stroke_is_cut_into_paths_that_join() {
        let mut turtle = Turtle::new();
        (0..10_001).for_each(|_| turtle.draw(1.0));
        let svg = turtle.into_drawing().to_svg();
        assert_eq!(svg.matches(" L").count(), 10_001);
        assert!(svg.contains(r#"d="M0 -10000 L0 -10001""#));
    }
}
