//! The strokes in a turtle's SVG, and whether two sets of strokes make the same picture.

use kurbo::Vec2;
use svgtypes::{PathParser, PathSegment};

pub const MAX_STROKES: usize = 200_000;
/// Bounds the work of a comparison: the total length of the strokes, in units of the tolerance.
const MAX_LENGTH: f64 = 2e6;

pub type Stroke = [Vec2; 2];

pub fn turned(point: Vec2, radians: f64) -> Vec2 {
    point.rotate_scale(Vec2::from_angle(radians))
}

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
            let (mut start, mut at) = (Vec2::ZERO, Vec2::ZERO);
            for segment in PathParser::from(data.split_once('"')?.0) {
                let place = |absolute: bool, x, y| {
                    if absolute {
                        Vec2::new(x, y)
                    } else {
                        at + Vec2::new(x, y)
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

    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.strokes.iter().flatten().copied()
    }

    pub fn mapped(&self, map: impl Fn(Vec2) -> Vec2) -> Self {
        Self {
            strokes: self.strokes.iter().map(|stroke| stroke.map(&map)).collect(),
            moves: self.moves,
        }
    }

    pub fn length(&self) -> f64 {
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
        let (sum, length) = edges.fold((Vec2::ZERO, 0.0), |(sum, total), (middle, length)| {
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
    fn hull(&self) -> Vec<Vec2> {
        let mut points: Vec<Vec2> = self.points().collect();
        points.dedup();
        // Adding zero makes -0 and 0 sort together.
        points.sort_unstable_by(|a, b| {
            (a.x + 0.0)
                .total_cmp(&(b.x + 0.0))
                .then(a.y.total_cmp(&b.y))
        });
        let half = |points: &mut dyn Iterator<Item = &Vec2>| {
            let mut chain: Vec<Vec2> = Vec::new();
            for &point in points {
                while let [.., a, b] = chain[..]
                    && (b.x - a.x) * (point.y - a.y) <= (b.y - a.y) * (point.x - a.x)
                {
                    chain.pop();
                }
                chain.push(point);
            }
            chain
        };
        [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
    }

    /// This centred drawing, turned and mirrored in each way that lays its outermost point on one of
    /// the other's.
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
        let mut tips: Vec<Vec2> = Vec::new();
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
            let flip = move |point: Vec2| Vec2::new(point.x, point.y * mirror);
            tips.clone().into_iter().map(move |target| {
                let turn = Vec2::from_angle(target.atan2() - flip(tip).atan2());
                self.mapped(|point| flip(point).rotate_scale(turn))
            })
        })
    }

    /// Whether two centred drawings are one picture, to within `share` of the other's size.
    pub fn is_like(&self, other: &Self, share: f64) -> bool {
        let tolerance = share * side(other.radius());
        let same_size = (self.radius() - other.radius()).abs() <= share * other.radius();
        if !same_size
            || tolerance == 0.0
            || self.length().max(other.length()) > MAX_LENGTH * tolerance
        {
            return false;
        }
        let theirs = StrokeGrid::new(other, tolerance);
        // Once all of ours lies on theirs, another turn would only find the same part missing.
        self.laid_on(other, tolerance)
            .find(|ours| theirs.covers(ours))
            .is_some_and(|ours| StrokeGrid::new(&ours, tolerance).covers(other))
    }
}

/// The side of the triangle whose corners reach this far from its middle.
pub fn side(radius: f64) -> f64 {
    radius * 3_f64.sqrt()
}

/// A spatial index: a centred drawing's strokes, by the squares of a grid that they come near.
pub struct StrokeGrid<'a> {
    squares: Vec<Vec<&'a Stroke>>,
    /// How many squares there are in a row, and the side of one.
    across: usize,
    size: f64,
    tolerance: f64,
}

impl<'a> StrokeGrid<'a> {
    pub fn new(drawing: &'a Drawing, tolerance: f64) -> Self {
        let across = (drawing.strokes.len().isqrt() / 2).clamp(2, 64);
        let size = (2.0 * drawing.radius() / across as f64).max(tolerance);
        let mut grid = Self {
            squares: vec![Vec::new(); across * across],
            across,
            size,
            tolerance,
        };
        for stroke @ &[from, to] in &drawing.strokes {
            let spacing = (to - from).length().min(size);
            // Whatever is within the tolerance of a stroke is within this of one of its samples.
            let reach = Vec2::new(1.0, 1.0) * (tolerance + spacing / 2.0);
            for point in samples(stroke, spacing) {
                let (low, high) = (grid.square(point - reach), grid.square(point + reach));
                for (x, y) in (low.0..=high.0).flat_map(|x| (low.1..=high.1).map(move |y| (x, y))) {
                    let filed = &mut grid.squares[x * across + y];
                    if filed.last() != Some(&stroke) {
                        filed.push(stroke);
                    }
                }
            }
        }
        grid
    }

    /// A point outside the grid belongs to the nearest square on its edge.
    fn square(&self, point: Vec2) -> (usize, usize) {
        let index =
            |at: f64| ((at / self.size + self.across as f64 / 2.0) as usize).min(self.across - 1);
        (index(point.x), index(point.y))
    }

    fn strokes_near(&self, point: Vec2) -> impl Iterator<Item = &&Stroke> {
        let (x, y) = self.square(point);
        self.squares[x * self.across + y].iter()
    }

    fn is_near(&self, &[from, to]: &Stroke, point: Vec2) -> bool {
        let along = ((point - from).dot(to - from) / (to - from).dot(to - from)).clamp(0.0, 1.0);
        let gap = from + (to - from) * along - point;
        gap.dot(gap) <= self.tolerance * self.tolerance
    }

    pub fn touches(&self, point: Vec2) -> bool {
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
fn samples(&[from, to]: &Stroke, spacing: f64) -> impl Iterator<Item = Vec2> {
    let steps = ((to - from).length() / spacing).ceil().max(1.0);
    (0..=steps as u64).map(move |step| from + (to - from) * (step as f64 / steps))
}
