//! Turtle graphics. Keep this file beside your program, which starts with `mod turtle;`.
//!
//! Angles are in degrees, and directions are counted anticlockwise from east. The picture is in
//! turtle.svg, which is brought up to date after every step, so it is whole however the program ends.

// A program need not use every method.
#![allow(unused)]

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

/// The header holds the bounding box, and is padded so that it can be rewritten in place.
const HEADER_BYTES: usize = 512;
const FOOTER: &str = "\"/>\n</svg>\n";

type Point = (f64, f64);

pub struct Turtle {
    position: Point,
    direction: f64,
    /// Where the last line ended, once there is one.
    pen: Option<Point>,
    low: Point,
    high: Point,
    file: File,
    path_bytes: usize,
}

impl Turtle {
    /// Clears the picture, and puts the turtle at (0, 0), facing up.
    pub fn new() -> Self {
        let file = File::create("turtle.svg").expect("cannot write turtle.svg");
        let origin = (0.0, 0.0);
        let mut turtle =
            Self { position: origin, direction: 90.0, pen: None, low: origin, high: origin, file, path_bytes: 0 };
        turtle.add("");
        turtle
    }

    /// Jumps to a point without drawing.
    pub fn place(&mut self, x: f64, y: f64) {
        self.position = (x, y);
    }

    /// Goes forward without drawing.
    pub fn move_forward(&mut self, length: f64) {
        self.position = self.ahead(length);
        // An empty picture still shows how often the turtle moved, which tells why it is empty.
        if self.pen.is_none() {
            self.add("M0 0\n");
        }
    }

    /// Goes forward, leaving a line.
    pub fn draw(&mut self, length: f64) {
        let (from, to) = (self.position, self.ahead(length));
        if self.pen.is_none() {
            (self.low, self.high, self.path_bytes) = (from, from, 0);
        }
        self.low = (self.low.0.min(from.0).min(to.0), self.low.1.min(from.1).min(to.1));
        self.high = (self.high.0.max(from.0).max(to.0), self.high.1.max(from.1).max(to.1));
        // SVG's y axis points down, so every y is negated on the way out.
        let jump = if self.pen == Some(from) { String::new() } else { format!("M{:?} {:?}\n", from.0, -from.1) };
        (self.position, self.pen) = (to, Some(to));
        self.add(&format!("{jump}L{:?} {:?}\n", to.0, -to.1));
    }

    pub fn turn_left(&mut self, angle: f64) {
        self.direction = (self.direction + angle).rem_euclid(360.0);
    }

    pub fn turn_right(&mut self, angle: f64) {
        self.turn_left(-angle);
    }

    pub fn position(&self) -> (f64, f64) {
        self.position
    }

    /// From 0 up to 360.
    pub fn direction(&self) -> f64 {
        self.direction
    }

    fn ahead(&self, length: f64) -> Point {
        let (sine, cosine) = self.direction.to_radians().sin_cos();
        (self.position.0 + length * cosine, self.position.1 + length * sine)
    }

    fn add(&mut self, steps: &str) {
        self.write(steps).expect("cannot write turtle.svg");
    }

    fn write(&mut self, steps: &str) -> io::Result<()> {
        let (width, height) = (self.high.0 - self.low.0, self.high.1 - self.low.1);
        let size = if width.max(height) > 0.0 { width.max(height) } else { 1.0 };
        let margin = size / 20.0;
        let header = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{:?} {:?} {:?} {:?}\">\n\
             <path fill=\"none\" stroke=\"black\" stroke-linejoin=\"round\" stroke-width=\"{:?}\"",
            self.low.0 - margin,
            -self.high.1 - margin,
            width + 2.0 * margin,
            height + 2.0 * margin,
            size / 500.0
        );
        self.file.rewind()?;
        self.file.write_all(format!("{header:0$} d=\"", HEADER_BYTES - 4).as_bytes())?;
        self.file.seek(SeekFrom::Start((HEADER_BYTES + self.path_bytes) as u64))?;
        self.file.write_all(format!("{steps}{FOOTER}").as_bytes())?;
        self.path_bytes += steps.len();
        self.file.set_len((HEADER_BYTES + self.path_bytes + FOOTER.len()) as u64)
    }
}
