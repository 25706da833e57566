//! Drawings as a report shows them.

use std::fmt::Write;

use kurbo::{Rect, Vec2};
use minijinja::HtmlEscape;

use super::canvas::{Canvas, Colour, Shape};
use super::differences::Differences;
use super::strokes::Stroke;
use super::view::View;
use crate::model::{Evidence, Picture};
use crate::picture::data_address;
use crate::text::printable;

const MOST_SHOWN: usize = 13_000;

/// Puts some points in the box `0 0 1000 1000`.
pub struct Frame {
    centre: Vec2,
    scale: f64,
}

impl Frame {
    pub fn around(points: impl Iterator<Item = Vec2>) -> Self {
        let boxes = points.map(|it| Rect::new(it.x, it.y, it.x, it.y));
        let whole = boxes.reduce(|a, b| a.union(b)).unwrap_or_default();
        Self {
            centre: whole.center().to_vec2(),
            scale: 960.0 / whole.width().max(whole.height()).max(1e-9),
        }
    }

    fn place(&self, point: Vec2) -> Vec2 {
        ((point - self.centre) * self.scale + Vec2::new(500.0, 500.0)).round()
    }

    /// As SVG path data.
    pub fn path<'s>(&self, strokes: impl IntoIterator<Item = &'s Stroke>) -> String {
        let (mut data, mut at) = (String::new(), None);
        for stroke in strokes.into_iter().take(MOST_SHOWN) {
            let [from, to] = stroke.map(|it| self.place(it));
            // Writing to a string cannot fail.
            if at != Some(from) {
                let _ = write!(data, "M{} {}", from.x, from.y);
            }
            let _ = write!(data, "L{} {}", to.x, to.y);
            at = Some(to);
        }
        data
    }

    fn painted(&self, canvas: &Canvas) -> String {
        let width = |shape: &Shape| match shape {
            Shape::Stroke(_, width) => Some(*width),
            _ => None,
        };
        let marks = &canvas.marks[..canvas.marks.len().min(MOST_SHOWN)];
        let runs = marks.chunk_by(|a, b| {
            a.colour == b.colour && width(&a.shape).is_some() && width(&a.shape) == width(&b.shape)
        });
        let mut body = String::new();
        for run in runs {
            let colour = hex(run[0].colour);
            body += &match &run[0].shape {
                Shape::Stroke(_, width) => {
                    let strokes = run.iter().filter_map(|it| match &it.shape {
                        Shape::Stroke(stroke, _) => Some(stroke),
                        _ => None,
                    });
                    line(&self.path(strokes), &colour, (width * self.scale).max(3.0))
                }
                Shape::Fill(corners) => {
                    let edges = Vec::from_iter(corners.windows(2).map(|it| [it[0], it[1]]));
                    let data = self.path(&edges);
                    format!(r#"<path fill="{colour}" fill-rule="evenodd" d="{data}"/>"#)
                }
                Shape::Text(at, text, size, anchor) => {
                    let (Vec2 { x, y }, size) =
                        (self.place(*at), (size * self.scale).clamp(24.0, 200.0));
                    let text = printable(text);
                    format!(
                        r#"<text x="{x}" y="{y}" fill="{colour}" font-size="{size:.0}" text-anchor="{anchor}">{}</text>"#,
                        HtmlEscape(&text)
                    )
                }
            };
        }
        svg(canvas.background, &body)
    }
}

pub fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn line(data: &str, colour: &str, width: f64) -> String {
    format!(r#"<path fill="none" stroke="{colour}" stroke-width="{width:.0}" d="{data}"/>"#)
}

fn svg(background: Colour, body: &str) -> String {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-40 -40 1080 1080" width="270" height="270" font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round"><rect x="-40" y="-40" width="1080" height="1080" fill="{}"/>{body}</svg>"#,
        hex(background)
    );
    data_address("image/svg+xml", svg.as_bytes())
}

/// Both drawings to one scale, and where their shapes differ, a third picture of that.
pub fn side_by_side(expected: &View, actual: &View, differences: &Differences) -> Evidence {
    let texts = expected.canvas.texts().chain(actual.canvas.texts());
    let room = |(at, text, _): (Vec2, &str, _)| {
        let reach = Vec2::new(8.0 * text.chars().count().min(40) as f64, 16.0);
        [at - reach, at + reach]
    };
    let points = expected.lines.points().chain(actual.lines.points());
    let frame = Frame::around(points.chain(texts.flat_map(room)));
    let picture = |title, view: &View| Picture {
        outline: frame.path(&view.lines.strokes),
        ..Picture::new(title, frame.painted(view.canvas))
    };
    let mut pictures = vec![picture("Expected", expected), picture("Yours", actual)];
    if !differences.is_same_shape() {
        let dots =
            |points: &mut dyn Iterator<Item = Vec2>| Vec::from_iter(points.map(|it| [it, it]));
        let mut missing = dots(&mut differences.unfilled.iter().copied());
        missing.extend(&differences.missing);
        let mut extra = dots(&mut differences.overfilled.iter().map(|it| it.0));
        extra.extend(differences.extra.iter().map(|it| it.0));
        let body = line(&frame.path(&expected.lines.strokes), "#ccc", 4.0)
            + &line(&frame.path(&missing), "#1565c0", 12.0)
            + &line(&frame.path(&extra), "#d32f2f", 7.0);
        pictures.push(Picture::new(
            "Missing in thick blue, extra in red",
            svg([255; 3], &body),
        ));
    }
    Evidence::Pictures { pictures }
}
