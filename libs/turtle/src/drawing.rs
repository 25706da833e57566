//! A drawing as data, and as SVG.

use svg::Document;
use svg::node::element::{Group, Path, Rectangle};

/// The width and height of the picture on a screen.
const PIXELS: f64 = 800.0;
/// librsvg, which many picture viewers use, draws nothing in a `viewBox` under 1/256 wide.
const MIN_VIEW_BOX: f64 = 0.004;
/// XML readers refuse very long attributes, so a long stroke becomes several paths.
const LINES_PER_PATH: usize = 10_000;

/// A place in turtle units, with y pointing up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

/// The lines that a turtle drew.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// Each stroke is the points that the pen passed through without lifting.
    strokes: Vec<Vec<Point>>,
}

impl Drawing {
    pub(crate) fn add_line(&mut self, from: Point, to: Point) {
        match self.strokes.last_mut() {
            Some(stroke) if stroke.last() == Some(&from) && stroke.len() <= LINES_PER_PATH => {
                stroke.push(to);
            }
            _ => self.strokes.push(vec![from, to]),
        }
    }

    /// An SVG document in turtle units (y negated), which its `viewBox` fits to a square page.
    pub fn to_svg(&self) -> String {
        let (left, right) = self.extent(|point| point.x);
        let (top, bottom) = self.extent(|point| -point.y);
        let size = (right - left).max(bottom - top);
        let side = 1.1 * if size > 0.0 { size } else { 1.0 };
        let number = |value| round_for_page(value, side);
        let x = number((left + right - side) / 2.0);
        let y = number((top + bottom - side) / 2.0);

        let paper = Rectangle::new()
            .set("x", x)
            .set("y", y)
            .set("width", number(side))
            .set("height", number(side))
            .set("fill", "white");
        let mut ink = Group::new()
            .set("fill", "none")
            .set("stroke", "#1d4e89")
            .set("stroke-width", number(1.25 * side / PIXELS))
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round");
        for stroke in &self.strokes {
            // The svg crate's own path data is `f32`, which is too coarse for deep fractals.
            let points = stroke
                .iter()
                .map(|p| format!("{} {}", number(p.x), number(-p.y)));
            let data = format!("M{}", points.collect::<Vec<_>>().join(" L"));
            ink = ink.add(Path::new().set("d", data));
        }
        let square = |pixels| Document::new().set("width", pixels).set("height", pixels);
        let spread = (MIN_VIEW_BOX / side).max(1.0);
        let view = number(side * spread);
        let sheet = square(PIXELS * spread).set("viewBox", (x, y, view, view));
        let sheet = sheet.add(paper).add(ink);
        // A tiny drawing lies in the corner of a larger sheet, and the page shows that corner.
        let page = if spread > 1.0 {
            square(PIXELS).add(sheet)
        } else {
            sheet
        };
        format!("{page}\n")
    }

    /// The least and greatest value of one coordinate.
    fn extent(&self, coordinate: fn(&Point) -> f64) -> (f64, f64) {
        let values = || self.strokes.iter().flatten().map(coordinate);
        let least = values().reduce(f64::min).unwrap_or(0.0);
        (least, values().reduce(f64::max).unwrap_or(0.0))
    }
}

/// Rounds to about a billionth of the page, so that every scale is equally exact.
fn round_for_page(value: f64, side: f64) -> f64 {
    let scale = 10_f64.powf((9.0 - side.log10().floor()).max(0.0));
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}
