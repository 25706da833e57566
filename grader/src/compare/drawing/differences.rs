//! How two views of drawings differ, once one has been laid on the other.

use std::collections::HashSet;

use kurbo::Vec2;

use super::canvas::{Canvas, Colour, Mark, Shape};
use super::strokes::{Drawing, Stroke, StrokeGrid, distance_to, samples};
use super::view::{View, half_width, normal, paints};

/// Bounds the work on a large drawing.
const MOST_SAMPLES: f64 = 20_000.0;

#[derive(Default)]
pub struct Differences<'a> {
    pub missing: Vec<Stroke>,
    /// Each with the student's mark.
    pub extra: Vec<(Stroke, &'a Mark)>,
    /// Points that should be filled and are not.
    pub unfilled: Vec<Vec2>,
    /// Points that should not be filled, each with the student's fill.
    pub overfilled: Vec<(Vec2, &'a Mark)>,
    /// The first colour that is wrong, the right one, and the student's mark if it is no background.
    pub colour: Option<(Colour, Colour, Option<&'a Mark>)>,
}

/// A view, ready to be asked what lies near a point.
struct Indexed<'v, 'a> {
    view: &'v View<'a>,
    grid: StrokeGrid<'v>,
    /// It reaches as far as the widest pen.
    wide: StrokeGrid<'v>,
    tolerance: f64,
}

impl<'v, 'a> Indexed<'v, 'a> {
    fn new(view: &'v View<'a>, tolerance: f64) -> Self {
        let widest = view
            .canvas
            .marks
            .iter()
            .map(half_width)
            .fold(tolerance, f64::max);
        Self {
            view,
            grid: StrokeGrid::new(&view.lines, tolerance),
            wide: StrokeGrid::new(&view.lines, widest),
            tolerance,
        }
    }

    /// Points along its lines, each with its line's index and a step to one side.
    fn samples(&self) -> impl Iterator<Item = (usize, Vec2, Vec2)> {
        let spacing = (4.0 * self.tolerance).max(self.view.lines.length() / MOST_SAMPLES);
        let lines = self.view.lines.strokes.iter().enumerate();
        lines.flat_map(move |(index, line)| {
            let side = normal(line) * 2.5 * self.tolerance;
            samples(line, spacing).map(move |point| (index, point, side))
        })
    }

    /// Those of its lines, but for any that later strokes have painted over everywhere.
    fn colours_seen(&self) -> HashSet<Colour> {
        let mut seen = HashSet::new();
        for (line, point, _) in self.samples() {
            let mark = self.view.mark_of(line);
            let covers = |later: usize| {
                let reach = distance_to(&self.view.lines.strokes[later], point) + half_width(mark);
                later > line
                    && reach <= half_width(self.view.mark_of(later)) + self.tolerance / 10.0
            };
            let is_fill = matches!(mark.shape, Shape::Fill(_));
            if !seen.contains(&mark.colour) && (is_fill || !self.wide.near(point).any(covers)) {
                seen.insert(mark.colour);
            }
        }
        seen
    }

    /// The first point at which one of its strokes is on top in a colour that the other lacks there.
    fn stray_colour(&self, other: &Self) -> Option<(&'a Mark, Option<&'a Mark>)> {
        let seen = other.colours_seen();
        self.samples().find_map(|(line, point, side)| {
            let mark = self.view.mark_of(line);
            let on_top = self.wide.near(point).map(|it| self.view.mark_of(it));
            let on_top = on_top.filter(|it| paints(it, point)).last()?;
            let near = other.grid.near(point).map(|it| other.view.mark_of(it));
            let near = Vec::from_iter(near.filter(|it| seen.contains(&it.colour)));
            let grounds = [point + side, point - side].map(|it| other.view.ground(it));
            let mut colours = near.iter().map(|it| it.colour).chain(grounds);
            let is_stray =
                std::ptr::eq(on_top, mark) && !colours.any(|it| is_same(it, mark.colour));
            is_stray.then(|| (mark, near.last().copied()))
        })
    }
}

/// A colour that was worked out in fractions may be rounded either way.
fn is_same(one: Colour, other: Colour) -> bool {
    one.iter().zip(other).all(|(a, b)| a.abs_diff(b) <= 2)
}

/// The parts of a drawing that lie on none of the other's lines, each with the index of its stroke.
fn uncovered(drawing: &Drawing, other: &StrokeGrid, tolerance: f64) -> Vec<(Stroke, usize)> {
    let spacing = (tolerance / 2.0).max(drawing.length() / (100.0 * MOST_SAMPLES));
    let mut parts = Vec::new();
    for (index, stroke) in drawing
        .strokes
        .iter()
        .enumerate()
        .filter(|it| !other.holds(it.1))
    {
        let points = Vec::from_iter(samples(stroke, spacing).map(|it| (it, other.touches(it))));
        let runs = points.chunk_by(|a, b| a.1 == b.1).filter(|run| !run[0].1);
        parts.extend(runs.map(|run| ([run[0].0, run[run.len() - 1].0], index)));
    }
    parts
}

impl<'a> Differences<'a> {
    pub fn between(expected: &View<'a>, actual: &View<'a>, tolerance: f64) -> Self {
        let (theirs, ours) = (
            Indexed::new(expected, tolerance),
            Indexed::new(actual, tolerance),
        );
        let missing = uncovered(&expected.lines, &ours.grid, tolerance).into_iter();
        let extra = uncovered(&actual.lines, &theirs.grid, tolerance).into_iter();
        let mut found = Self {
            missing: missing.map(|it| it.0).collect(),
            extra: extra
                .map(|(part, line)| (part, actual.mark_of(line)))
                .collect(),
            ..Self::default()
        };
        if found.is_same_shape() {
            found.compare_grounds(&theirs, &ours);
            found.compare_pens(&theirs, &ours);
        }
        found
    }

    /// Each text is held against the nearest that has its words.
    pub fn compare_inks(&mut self, expected: &Canvas, actual: &'a Canvas) {
        let other = |(at, text, wanted): (Vec2, &str, &Mark)| {
            let alike = actual.texts().filter(|it| it.1 == text);
            let own = alike
                .min_by_key(|it| {
                    (
                        (it.0 - at).length() as u64,
                        !is_same(it.2.colour, wanted.colour),
                    )
                })?
                .2;
            (!is_same(own.colour, wanted.colour)).then_some((own.colour, wanted.colour, Some(own)))
        };
        self.colour = self.colour.or_else(|| expected.texts().find_map(other));
    }

    pub fn is_same_shape(&self) -> bool {
        self.missing.len() + self.extra.len() + self.unfilled.len() + self.overfilled.len() == 0
    }

    /// Every patch of one colour has a line round it, so it is enough to look beside the lines.
    fn compare_grounds(&mut self, theirs: &Indexed<'_, 'a>, ours: &Indexed<'_, 'a>) {
        let (expected, actual) = (theirs.view, ours.view);
        let (wanted, own) = (expected.canvas.background, actual.canvas.background);
        self.colour = (!is_same(own, wanted)).then_some((own, wanted, None));
        let is_fill = |mark: &Mark| matches!(mark.shape, Shape::Fill(_));
        if !expected
            .canvas
            .marks
            .iter()
            .chain(&actual.canvas.marks)
            .any(is_fill)
        {
            return;
        }
        let beside = theirs
            .samples()
            .flat_map(|(_, point, side)| [point + side, point - side]);
        for point in beside.filter(|&it| !theirs.grid.touches(it) && !ours.grid.touches(it)) {
            let (own_colour, colour) = (actual.ground(point), expected.ground(point));
            let fill = actual.fill_at(point).map(|it| &actual.canvas.marks[it]);
            match fill {
                _ if is_same(own_colour, colour) => {}
                None if colour != wanted => self.unfilled.push(point),
                Some(fill) if expected.fill_at(point).is_none() && own_colour != own => {
                    self.overfilled.push((point, fill));
                }
                _ => drop(self.colour.get_or_insert((own_colour, colour, fill))),
            }
        }
    }

    fn compare_pens(&mut self, theirs: &Indexed<'_, 'a>, ours: &Indexed<'_, 'a>) {
        let mut marks = theirs
            .view
            .canvas
            .marks
            .iter()
            .chain(&ours.view.canvas.marks);
        let first = marks.next().map(|it| it.colour);
        if self.colour.is_some() || marks.all(|it| Some(it.colour) == first) {
            return;
        }
        self.colour = match ours.stray_colour(theirs) {
            Some((own, wanted)) => wanted.map(|it| (own.colour, it.colour, Some(own))),
            None => (theirs.stray_colour(ours))
                .and_then(|(wanted, own)| Some((own?.colour, wanted.colour, own))),
        };
    }
}
