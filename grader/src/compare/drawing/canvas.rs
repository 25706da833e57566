//! What a turtle left on its canvas, read from the SVG file that it saved.

use kurbo::Vec2;
use roxmltree::{Document, Node};
use svgtypes::{Color, PathParser, PathSegment};

use super::strokes::{Drawing, MAX_STROKES, Stroke};
use crate::language::DataFile;

pub type Colour = [u8; 3];
pub const BLACK: Colour = [0; 3];
pub const WHITE: Colour = [255; 3];

#[derive(Clone, Debug)]
pub enum Shape {
    /// With the pen's width.
    Stroke(Stroke, f64),
    /// A polygon's corners.
    Fill(Vec<Vec2>),
    /// With the height of its letters, and which part of it is at that point.
    Text(Vec2, String, f64, &'static str),
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub shape: Shape,
    pub colour: Colour,
    /// A dot's.
    centre: Option<Vec2>,
    /// How much was drawn before it, and the line that drew it, as in `house.py:12`.
    pub origin: Option<(u64, String)>,
}

#[derive(Clone, Debug)]
pub struct Canvas {
    /// A later one is painted over an earlier one.
    pub marks: Vec<Mark>,
    pub background: Colour,
    /// How often the turtle moved without drawing.
    pub moves: usize,
    /// The size of the window that the program's own coordinates were stretched over, if it set any.
    world: Option<Vec2>,
}

impl Canvas {
    /// From the files that a program wrote. `advice` follows the news that there is none.
    pub fn among(files: &[DataFile], advice: &str) -> Result<Self, String> {
        let usual = files.iter().find(|it| it.name == "turtle.svg");
        let file = match (usual, files) {
            (Some(file), _) | (_, [file]) => file,
            (_, []) => return Err(format!("The program drew nothing{advice}")),
            _ => {
                let count = files.len();
                return Err(format!(
                    "The program wrote {count} SVG files, and should write one."
                ));
            }
        };
        let unreadable =
            "The drawing cannot be read. Is a length or an angle infinite, or not a number?";
        let canvas = Self::read(&String::from_utf8_lossy(&file.bytes)).ok_or(unreadable)?;
        match canvas.marks.len() > MAX_STROKES {
            true => Err(format!(
                "The drawing has more than {MAX_STROKES} strokes. Does a loop or a recursion go too far?"
            )),
            false => Ok(canvas),
        }
    }

    /// `None` if a path is not made of straight lines.
    pub fn read(svg: &str) -> Option<Self> {
        let mut canvas = Self {
            marks: Vec::new(),
            background: WHITE,
            moves: 0,
            world: None,
        };
        for node in Document::parse(svg).ok()?.descendants() {
            let point = |x, y| Some(Vec2::new(number(node, x)?, number(node, y)?));
            let fill = colour(node, "fill");
            let shapes = match node.tag_name().name() {
                "svg" => {
                    let size = node
                        .attribute("data-world")
                        .and_then(|it| it.split_once(' '));
                    let size =
                        size.and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
                    canvas.world = size.filter(|it| it.is_finite() && it.x.min(it.y) >= 1.0);
                    continue;
                }
                "rect" => {
                    canvas.background = fill.unwrap_or(WHITE);
                    continue;
                }
                "circle" => {
                    let (centre, radius) = (point("cx", "cy")?, number(node, "r")?);
                    let corner = |at: u32| Vec2::from_angle(f64::from(at * 6).to_radians());
                    vec![Shape::Fill(
                        (0..60).map(|at| centre + corner(at) * radius).collect(),
                    )]
                }
                "text" => {
                    let anchor = ["middle", "end"].into_iter();
                    let mut anchor = anchor.filter(|it| node.attribute("text-anchor") == Some(it));
                    let (text, size) =
                        (node.text().unwrap_or_default(), number(node, "font-size")?);
                    let anchor = anchor.next().unwrap_or("start");
                    vec![Shape::Text(point("x", "y")?, text.to_owned(), size, anchor)]
                }
                "path" => {
                    let strokes = canvas.strokes_in(node.attribute("d").unwrap_or_default())?;
                    let width = number(node, "stroke-width").unwrap_or(1.0);
                    let ends = strokes.iter().map(|it| it[1]);
                    match (fill, strokes.first()) {
                        (Some(_), Some(first)) => {
                            vec![Shape::Fill([first[0]].into_iter().chain(ends).collect())]
                        }
                        _ => strokes
                            .into_iter()
                            .map(|it| Shape::Stroke(it, width))
                            .collect(),
                    }
                }
                _ => continue,
            };
            let origin = node
                .attribute("data-origin")
                .and_then(|it| it.split_once(' '));
            let origin =
                origin.and_then(|(order, line)| Some((order.parse().ok()?, line.to_owned())));
            canvas.marks.extend(shapes.into_iter().map(|shape| Mark {
                shape,
                colour: fill.or(colour(node, "stroke")).unwrap_or(BLACK),
                centre: point("cx", "cy"),
                origin: origin.clone(),
            }));
        }
        Some(canvas)
    }

    fn strokes_in(&mut self, path: &str) -> Option<Vec<Stroke>> {
        let (mut strokes, mut start, mut at) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
        for segment in PathParser::from(path) {
            let place = |absolute, x, y| Vec2::new(x, y) + if absolute { Vec2::ZERO } else { at };
            let (to, draws) = match segment.ok()? {
                PathSegment::MoveTo { abs, x, y } => (place(abs, x, y), false),
                PathSegment::LineTo { abs, x, y } => (place(abs, x, y), true),
                PathSegment::ClosePath { .. } => (start, true),
                _ => return None,
            };
            // Written so that a value that is not a number is refused too.
            (to.length() < 1e100).then_some(())?;
            if !draws {
                (start, self.moves) = (to, self.moves + 1);
            } else if to != at && self.marks.len() + strokes.len() <= MAX_STROKES {
                strokes.push([at, to]);
            }
            at = to;
        }
        Some(strokes)
    }

    /// Every stroke, seen or not.
    pub fn strokes(&self) -> Drawing {
        let stroke = |mark: &Mark| match mark.shape {
            Shape::Stroke(stroke, _) => Some(stroke),
            _ => None,
        };
        Drawing {
            strokes: self.marks.iter().filter_map(stroke).collect(),
            moves: self.moves,
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = (Vec2, &str, &Mark)> {
        self.marks.iter().filter_map(|mark| match &mark.shape {
            Shape::Text(at, text, ..) => Some((*at, text.trim(), mark)),
            _ => None,
        })
    }

    /// As it would be in the other's window, if both have world coordinates. Dots keep their size.
    pub fn in_window_of(&self, other: &Self) -> Option<Self> {
        let (own, wanted) = self.world.zip(other.world).filter(|(a, b)| a != b)?;
        let stretched = |it: Vec2| Vec2::new(it.x * wanted.x / own.x, it.y * wanted.y / own.y);
        let mut copy = self.mapped(stretched);
        for (mark, old) in copy.marks.iter_mut().zip(&self.marks) {
            if let (Some(centre), Shape::Fill(corners)) = (old.centre, &old.shape) {
                mark.shape = Shape::Fill(
                    corners
                        .iter()
                        .map(|&it| it - centre + stretched(centre))
                        .collect(),
                );
            }
        }
        Some(copy)
    }

    /// Pens and letters keep their size.
    pub fn mapped(&self, map: impl Fn(Vec2) -> Vec2) -> Self {
        let mut copy = self.clone();
        for mark in &mut copy.marks {
            let points = match &mut mark.shape {
                Shape::Stroke(ends, _) => &mut ends[..],
                Shape::Fill(corners) => corners,
                Shape::Text(at, ..) => std::slice::from_mut(at),
            };
            points.iter_mut().for_each(|it| *it = map(*it));
        }
        copy
    }
}

fn number(node: Node, name: &str) -> Option<f64> {
    node.attribute(name)?
        .parse()
        .ok()
        .filter(|it: &f64| it.abs() < 1e100)
}

fn colour(node: Node, name: &str) -> Option<Colour> {
    let colour: Color = node.attribute(name)?.parse().ok()?;
    Some([colour.red, colour.green, colour.blue])
}
