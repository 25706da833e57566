//! What can be seen of a canvas: the lines that nothing hides, and the colour of the ground between
//! them. It is the same however the picture was built up.

use std::collections::BTreeSet;

use kurbo::{Rect, Vec2};

use super::canvas::{Canvas, Colour, Mark, Shape};
use super::strokes::{Drawing, Stroke, StrokeGrid, distance_to};

/// Bounds the work on a large drawing: lines are then looked at in longer steps.
const MOST_SAMPLES: f64 = 60_000.0;
/// Any more texts count as seen.
const MOST_TEXTS: usize = 500;

pub struct View<'a> {
    pub canvas: &'a Canvas,
    /// The strokes and the edges of fills, as far as they are seen.
    pub lines: Drawing,
    /// For each of those, the index of its mark.
    pub owners: Vec<usize>,
    /// The topmost first, each with the index of its mark.
    fills: Vec<(usize, Rect, &'a [Vec2])>,
}

/// Of length 1, at a right angle to it.
pub fn normal(&[from, to]: &Stroke) -> Vec2 {
    (to - from).normalize().turn_90()
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = Stroke> {
    let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
    pairs.filter(|(a, b)| a != b).map(|(&a, &b)| [a, b])
}

/// By the even-odd rule, as Tk fills.
fn encloses(corners: &[Vec2], at: Vec2) -> bool {
    let crosses = |[a, b]: &Stroke| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
    };
    edges(corners).filter(crosses).count() % 2 == 1
}

impl<'a> View<'a> {
    pub fn of(canvas: &'a Canvas, tolerance: f64) -> Self {
        let marks = || canvas.marks.iter().enumerate();
        let fill = |(index, mark): (usize, &'a Mark)| match &mark.shape {
            Shape::Fill(corners) => {
                let boxes = corners.iter().map(|it| Rect::new(it.x, it.y, it.x, it.y));
                Some((index, boxes.reduce(|a, b| a.union(b))?, &corners[..]))
            }
            _ => None,
        };
        let mut view = Self {
            canvas,
            lines: Drawing::default(),
            owners: Vec::new(),
            fills: marks().rev().filter_map(fill).collect(),
        };
        let lines = marks().flat_map(|(index, mark)| {
            let strokes = match &mark.shape {
                Shape::Stroke(stroke, _) => vec![*stroke],
                Shape::Fill(corners) => edges(corners).collect(),
                Shape::Text(..) => Vec::new(),
            };
            strokes.into_iter().map(move |it| (it, index))
        });
        let (strokes, owners): (Vec<_>, Vec<_>) = lines.unzip();
        let all = Drawing { strokes, moves: 0 };
        let may_erase = |mark: &Mark| mark.colour == canvas.background;
        if view.fills.is_empty() && !canvas.marks.iter().any(may_erase) {
            (view.lines, view.owners) = (all, owners);
            return view;
        }
        let spacing = (tolerance / 2.0).max(all.length() / MOST_SAMPLES);
        let widest = canvas.marks.iter().map(half_width).fold(spacing, f64::max);
        let grid = StrokeGrid::new(&all, widest);
        for (stroke @ &[from, to], &owner) in all.strokes.iter().zip(&owners) {
            let steps = ((to - from).length() / spacing).ceil().max(1.0) as usize;
            let at = |step: f64| from.lerp(to, step / steps as f64);
            let is_seen = |step: usize| {
                let (point, side) = (at(step as f64 + 0.5), normal(stroke) * tolerance / 4.0);
                let over = grid.near(point).filter(|&it| owners[it] > owner);
                let over = over
                    .map(|it| &canvas.marks[owners[it]])
                    .filter(|it| paints(it, point));
                view.shows(owner, point, side, over.last())
            };
            let seen = Vec::from_iter((0..steps).map(is_seen));
            let mut start = 0;
            for run in seen.chunk_by(|a, b| a == b) {
                if run[0] {
                    view.lines
                        .strokes
                        .push([start, start + run.len()].map(|it| at(it as f64)));
                    view.owners.push(owner);
                }
                start += run.len();
            }
        }
        view
    }

    /// Whether a mark's line is seen at a point. `side` is a little way across it, and `over` is the
    /// last stroke on top of it. That hides it only by painting it in the ground's colour.
    fn shows(&self, owner: usize, point: Vec2, side: Vec2, over: Option<&Mark>) -> bool {
        let mark = &self.canvas.marks[owner];
        let beside = |side: Vec2| [point + side, point - side];
        let [left, right] = beside(side).map(|it| self.fill_at(it));
        let grounds = [left, right].map(|it| self.colour_of(it));
        if matches!(mark.shape, Shape::Fill(_)) {
            return grounds[0] != grounds[1] && [left, right].contains(&Some(owner));
        }
        let is_covered = left.min(right) > Some(owner);
        let is_erased = over.is_some_and(|it| grounds == [it.colour; 2]);
        let outside = side + side.normalize() * half_width(mark);
        !is_covered
            && !is_erased
            && beside(outside)
                .iter()
                .any(|&it| self.ground(it) != mark.colour)
    }

    /// Its canvas without the texts that have the ground's colour, or that are painted over. `None` if
    /// there is no such text.
    pub fn without_unseen_texts(&self) -> Option<Canvas> {
        let (marks, mut unseen) = (&self.canvas.marks, BTreeSet::new());
        let is_text = |it: &(usize, &Mark)| matches!(it.1.shape, Shape::Text(..));
        for (index, mark) in marks.iter().enumerate().filter(is_text).take(MOST_TEXTS) {
            let Shape::Text(at, text, size, anchor) = &mark.shape else {
                continue;
            };
            let width = 0.55 * size * text.chars().count() as f64;
            let start = ["start", "middle", "end"]
                .iter()
                .position(|it| it == anchor);
            let start = start.unwrap_or(0) as f64 / 2.0;
            let points =
                [0.1, 0.5, 0.9].map(|it| *at + Vec2::new((it - start) * width, -size / 2.0));
            let is_on_ground = |point: &Vec2| {
                self.ground(*point) == mark.colour
                    && !marks
                        .iter()
                        .any(|it| half_width(it) > size / 4.0 && paints(it, *point))
            };
            if points.iter().all(is_on_ground) {
                // It also rubs out the same text beneath it.
                let is_beneath = |&other: &usize| matches!(&marks[other].shape, Shape::Text(place, said, ..) if place == at && said == text);
                unseen.extend((0..=index).filter(is_beneath));
            } else if points.iter().all(|it| self.fill_at(*it) > Some(index)) {
                unseen.insert(index);
            }
        }
        unseen.first()?;
        let mut canvas = self.canvas.clone();
        let seen = marks
            .iter()
            .enumerate()
            .filter(|it| !unseen.contains(&it.0));
        canvas.marks = seen.map(|it| it.1.clone()).collect();
        Some(canvas)
    }

    /// The index of the topmost fill there.
    pub fn fill_at(&self, at: Vec2) -> Option<usize> {
        let mut fills = self.fills.iter();
        let found = fills.find(|it| it.1.contains(at.to_point()) && encloses(it.2, at));
        found.map(|it| it.0)
    }

    fn colour_of(&self, fill: Option<usize>) -> Colour {
        fill.map_or(self.canvas.background, |it| self.canvas.marks[it].colour)
    }

    /// The colour there, were there no strokes.
    pub fn ground(&self, at: Vec2) -> Colour {
        self.colour_of(self.fill_at(at))
    }

    pub fn mark_of(&self, line: usize) -> &'a Mark {
        &self.canvas.marks[self.owners[line]]
    }
}

pub fn half_width(mark: &Mark) -> f64 {
    match mark.shape {
        Shape::Stroke(_, width) => width / 2.0,
        _ => 0.0,
    }
}

/// Whether it is a stroke that covers the point.
pub fn paints(mark: &Mark, point: Vec2) -> bool {
    matches!(&mark.shape, Shape::Stroke(it, width) if distance_to(it, point) <= width / 2.0)
}
