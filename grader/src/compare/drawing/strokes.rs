//! Sets of strokes, and whether two of them make the same picture.

use kurbo::{Affine, Vec2};

pub const MAX_STROKES: usize = 200_000;
/// Bounds the work of a comparison: the total length of the strokes, in units of the tolerance.
const MAX_LENGTH: f64 = 2e6;

pub type Stroke = [Vec2; 2];

#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub strokes: Vec<Stroke>,
    /// How often the turtle moved without drawing.
    pub moves: usize,
}

impl Drawing {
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

    /// The middle of its outline, which does not depend on how the strokes were split or how often
    /// they were drawn.
    pub fn centre(&self) -> Vec2 {
        let hull = self.hull();
        let edges = hull
            .iter()
            .zip(hull.iter().cycle().skip(1))
            .map(|(&a, &b)| ((a + b) * 0.5, (b - a).length()));
        let (sum, length) = edges.fold((Vec2::ZERO, 0.0), |(sum, total), (middle, length)| {
            (sum + middle * length, total + length)
        });
        if length > 0.0 {
            sum * (1.0 / length)
        } else {
            hull.first().copied().unwrap_or_default()
        }
    }

    pub fn centred(&self) -> Self {
        let centre = self.centre();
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

    /// Each turn or mirroring that lays this centred drawing's outermost point on one of the
    /// other's.
    pub fn turns_onto(&self, other: &Self, tolerance: f64) -> impl Iterator<Item = Affine> + use<> {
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
        [Affine::IDENTITY, Affine::FLIP_Y]
            .into_iter()
            .flat_map(move |mirror| {
                let angle = (mirror * tip.to_point()).to_vec2().atan2();
                let turn = move |target: Vec2| Affine::rotate(target.atan2() - angle) * mirror;
                tips.clone().into_iter().map(turn)
            })
    }

    /// This centred drawing after each of those.
    pub fn laid_on<'a>(
        &'a self,
        other: &Self,
        tolerance: f64,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let turns = self.turns_onto(other, tolerance);
        turns.map(|turn| self.mapped(|point| (turn * point.to_point()).to_vec2()))
    }

    /// Whether two centred drawings are one picture, in whatever position.
    pub fn is_like(&self, other: &Self, tolerance: f64) -> bool {
        let same_size = (self.radius() - other.radius()).abs() <= tolerance / 3_f64.sqrt();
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

/// A spatial index: a drawing's strokes, by the squares of a grid that they come near.
pub struct StrokeGrid<'a> {
    strokes: &'a [Stroke],
    /// Each holds indices, in their order.
    squares: Vec<Vec<usize>>,
    centre: Vec2,
    /// How many squares there are in a row, and the side of one.
    across: usize,
    size: f64,
    tolerance: f64,
}

impl<'a> StrokeGrid<'a> {
    pub fn new(drawing: &'a Drawing, tolerance: f64) -> Self {
        let across = (drawing.strokes.len().isqrt() / 2).clamp(2, 64);
        let centre = drawing.points().fold(Vec2::ZERO, |sum, it| sum + it)
            / (2 * drawing.strokes.len()).max(1) as f64;
        let reach = drawing
            .points()
            .map(|it| (it - centre).length())
            .fold(0.0, f64::max);
        let size = (2.0 * reach / across as f64).max(tolerance);
        let mut grid = Self {
            strokes: &drawing.strokes,
            centre,
            squares: vec![Vec::new(); across * across],
            across,
            size,
            tolerance,
        };
        for (index, stroke @ &[from, to]) in drawing.strokes.iter().enumerate() {
            let spacing = (to - from).length().min(size);
            // Whatever is within the tolerance of a stroke is within this of one of its samples.
            let reach = Vec2::new(1.0, 1.0) * (tolerance + spacing / 2.0);
            for point in samples(stroke, spacing) {
                let (low, high) = (grid.square(point - reach), grid.square(point + reach));
                for (x, y) in (low.0..=high.0).flat_map(|x| (low.1..=high.1).map(move |y| (x, y))) {
                    let filed = &mut grid.squares[x * across + y];
                    if filed.last() != Some(&index) {
                        filed.push(index);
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
        (
            index(point.x - self.centre.x),
            index(point.y - self.centre.y),
        )
    }

    /// The indices of the strokes that are within the tolerance of a point.
    pub fn near(&self, point: Vec2) -> impl Iterator<Item = usize> {
        let (x, y) = self.square(point);
        let filed = self.squares[x * self.across + y].iter().copied();
        filed.filter(move |&it| distance_to(&self.strokes[it], point) <= self.tolerance)
    }

    pub fn touches(&self, point: Vec2) -> bool {
        self.near(point).next().is_some()
    }

    /// Whether one of ours is near both ends of a stroke, and so near it all the way.
    pub fn holds(&self, &[from, to]: &Stroke) -> bool {
        self.near(from)
            .any(|it| distance_to(&self.strokes[it], to) <= self.tolerance)
    }

    pub fn covers(&self, drawing: &Drawing) -> bool {
        drawing.strokes.iter().all(|stroke| {
            self.holds(stroke) || samples(stroke, self.tolerance / 2.0).all(|it| self.touches(it))
        })
    }
}

pub fn distance_to(&[from, to]: &Stroke, point: Vec2) -> f64 {
    let along = ((point - from).dot(to - from) / (to - from).hypot2()).clamp(0.0, 1.0);
    (from + (to - from) * along - point).hypot2().sqrt()
}

/// Points along a stroke, both ends included, at most `spacing` apart.
pub fn samples(&[from, to]: &Stroke, spacing: f64) -> impl Iterator<Item = Vec2> {
    let steps = ((to - from).length() / spacing).ceil().max(1.0);
    (0..=steps as u64).map(move |step| from + (to - from) * (step as f64 / steps))
}
