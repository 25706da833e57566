//! The strokes in a turtle's SVG, and whether two sets of strokes make the same picture.

use std::ops::{Add, Mul, Sub};

use svgtypes::{PathParser, PathSegment};

pub const MAX_STROKES: usize = 200_000;
/// Bounds the work of a comparison: the ink allowed, in units of the tolerance.
const MAX_INK: f64 = 2e6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f64, pub f64);

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Point {
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn turned(self, radians: f64) -> Self {
        let (sin, cos) = radians.sin_cos();
        Self(self.0 * cos - self.1 * sin, self.0 * sin + self.1 * cos)
    }

    fn angle(self) -> f64 {
        self.1.atan2(self.0)
    }
}

pub type Stroke = [Point; 2];

#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub strokes: Vec<Stroke>,
    /// How often the turtle moved without drawing.
    pub moves: usize,
}

impl Drawing {
    /// Reads the straight lines of every `<path>`. `None` if one is not made of such lines.
    pub fn read(svg: &str) -> Option<Self> {
        let mut drawing = Self::default();
        for element in svg.split("<path").skip(1) {
            let (_, data) = element.split_once(" d=\"")?;
            let (mut start, mut at) = (Point::default(), Point::default());
            for segment in PathParser::from(data.split_once('"')?.0) {
                let place = |absolute: bool, x, y| {
                    if absolute {
                        Point(x, y)
                    } else {
                        at + Point(x, y)
                    }
                };
                let (to, draws) = match segment.ok()? {
                    PathSegment::MoveTo { abs, x, y } => (place(abs, x, y), false),
                    PathSegment::LineTo { abs, x, y } => (place(abs, x, y), true),
                    PathSegment::ClosePath { .. } => (start, true),
                    _ => return None,
                };
                // Written so that a value that is not a number is refused too.
                (to.length() < 1e100).then_some(())?;
                if !draws {
                    (start, drawing.moves) = (to, drawing.moves + 1);
                } else if to != at && drawing.strokes.len() <= MAX_STROKES {
                    drawing.strokes.push([at, to]);
                }
                at = to;
            }
        }
        Some(drawing)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.strokes.iter().flatten().copied()
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        Self {
            strokes: self.strokes.iter().map(|stroke| stroke.map(&map)).collect(),
            moves: self.moves,
        }
    }

    pub fn ink(&self) -> f64 {
        self.strokes
            .iter()
            .map(|[from, to]| (*to - *from).length())
            .sum()
    }

    /// With its middle at the origin. That is the middle of its outline, which does not depend on
    /// how the strokes were split or how often they were drawn.
    pub fn centred(&self) -> Self {
        let hull = self.hull();
        let edges = hull
            .iter()
            .zip(hull.iter().cycle().skip(1))
            .map(|(&a, &b)| ((a + b) * 0.5, (b - a).length()));
        let (sum, length) = edges
            .fold((Point::default(), 0.0), |(sum, total), (middle, length)| {
                (sum + middle * length, total + length)
            });
        let centre = if length > 0.0 {
            sum * (1.0 / length)
        } else {
            hull.first().copied().unwrap_or_default()
        };
        self.mapped(|point| point - centre)
    }

    /// How far a centred drawing reaches.
    pub fn radius(&self) -> f64 {
        self.points()
            .map(|point| point.dot(point))
            .fold(0.0, f64::max)
            .sqrt()
    }

    /// The convex hull, by Andrew's monotone chain.
    fn hull(&self) -> Vec<Point> {
        let mut points: Vec<Point> = self.points().collect();
        points.dedup();
        // Adding zero makes -0 and 0 sort together.
        points.sort_unstable_by(|a, b| {
            (a.0 + 0.0)
                .total_cmp(&(b.0 + 0.0))
                .then(a.1.total_cmp(&b.1))
        });
        let half = |points: &mut dyn Iterator<Item = &Point>| {
            let mut chain: Vec<Point> = Vec::new();
            for &point in points {
                while let [.., a, b] = chain[..]
                    && (b.0 - a.0) * (point.1 - a.1) <= (b.1 - a.1) * (point.0 - a.0)
                {
                    chain.pop();
                }
                chain.push(point);
            }
            chain
        };
        [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
    }

    /// This centred drawing, turned and mirrored in each way that lays its tip on one of the
    /// other's.
    pub fn laid_on<'a>(
        &'a self,
        other: &Self,
        tolerance: f64,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let tip = self
            .points()
            .max_by(|a, b| a.length().total_cmp(&b.length()))
            .unwrap_or_default();
        let reach = other.radius() - 2.0 * tolerance;
        let mut tips: Vec<Point> = Vec::new();
        for point in other.points().filter(|point| point.length() >= reach) {
            if tips.len() < 24
                && tips
                    .iter()
                    .all(|&known| (known - point).length() > tolerance / 100.0)
            {
                tips.push(point);
            }
        }
        tips.sort_by(|a, b| b.length().total_cmp(&a.length()));
        [1.0, -1.0].into_iter().flat_map(move |mirror| {
            let flip = move |point: Point| Point(point.0, point.1 * mirror);
            tips.clone().into_iter().map(move |target| {
                let Point(cos, sin) = Point(1.0, 0.0).turned(target.angle() - flip(tip).angle());
                self.mapped(|point| {
                    Point(
                        flip(point).dot(Point(cos, -sin)),
                        flip(point).dot(Point(sin, cos)),
                    )
                })
            })
        })
    }

    /// Whether two centred drawings are one picture, to within `share` of the other's size.
    pub fn is_like(&self, other: &Self, share: f64) -> bool {
        let tolerance = share * side(other.radius());
        let same_size = (self.radius() - other.radius()).abs() <= share * other.radius();
        if !same_size || tolerance == 0.0 || self.ink().max(other.ink()) > MAX_INK * tolerance {
            return false;
        }
        let theirs = Ink::new(other, tolerance);
        // Once all of ours lies on theirs, another turn would only find the same part missing.
        self.laid_on(other, tolerance)
            .find(|ours| theirs.covers(ours))
            .is_some_and(|ours| Ink::new(&ours, tolerance).covers(other))
    }
}

/// The side of the triangle whose corners reach this far from its middle.
pub fn side(radius: f64) -> f64 {
    radius * 3_f64.sqrt()
}

/// A centred drawing's strokes, filed by the squares of a grid that they come near.
pub struct Ink<'a> {
    squares: Vec<Vec<&'a Stroke>>,
    /// How many squares there are in a row, and the side of one.
    across: usize,
    size: f64,
    tolerance: f64,
}

impl<'a> Ink<'a> {
    pub fn new(drawing: &'a Drawing, tolerance: f64) -> Self {
        let across = (drawing.strokes.len().isqrt() / 2).clamp(2, 64);
        let size = (2.0 * drawing.radius() / across as f64).max(tolerance);
        let mut ink = Self {
            squares: vec![Vec::new(); across * across],
            across,
            size,
            tolerance,
        };
        for stroke @ &[from, to] in &drawing.strokes {
            let spacing = (to - from).length().min(size);
            // Whatever is within the tolerance of a stroke is within this of one of its samples.
            let reach = Point(1.0, 1.0) * (tolerance + spacing / 2.0);
            for point in samples(stroke, spacing) {
                let (low, high) = (ink.square(point - reach), ink.square(point + reach));
                for (x, y) in (low.0..=high.0).flat_map(|x| (low.1..=high.1).map(move |y| (x, y))) {
                    let filed = &mut ink.squares[x * across + y];
                    if filed.last() != Some(&stroke) {
                        filed.push(stroke);
                    }
                }
            }
        }
        ink
    }

    /// A point outside the grid belongs to the nearest square on its edge.
    fn square(&self, point: Point) -> (usize, usize) {
        let index =
            |at: f64| ((at / self.size + self.across as f64 / 2.0) as usize).min(self.across - 1);
        (index(point.0), index(point.1))
    }

    fn strokes_near(&self, point: Point) -> impl Iterator<Item = &&Stroke> {
        let (x, y) = self.square(point);
        self.squares[x * self.across + y].iter()
    }

    fn is_near(&self, &[from, to]: &Stroke, point: Point) -> bool {
        let along = ((point - from).dot(to - from) / (to - from).dot(to - from)).clamp(0.0, 1.0);
        let gap = from + (to - from) * along - point;
        gap.dot(gap) <= self.tolerance * self.tolerance
    }

    pub fn touches(&self, point: Point) -> bool {
        self.strokes_near(point)
            .any(|stroke| self.is_near(stroke, point))
    }

    pub fn covers(&self, drawing: &Drawing) -> bool {
        drawing.strokes.iter().all(|stroke @ &[from, to]| {
            // A stroke with both ends near one of ours is near it all the way.
            self.strokes_near(from)
                .any(|ours| self.is_near(ours, from) && self.is_near(ours, to))
                || samples(stroke, self.tolerance / 2.0).all(|point| self.touches(point))
        })
    }
}

/// Points along a stroke, both ends included, at most `spacing` apart.
fn samples(&[from, to]: &Stroke, spacing: f64) -> impl Iterator<Item = Point> {
    let steps = ((to - from).length() / spacing).ceil().max(1.0);
    (0..=steps as u64).map(move |step| from + (to - from) * (step as f64 / steps))
}
