//! The ways to lay one drawing on another.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Vec2};

use super::strokes::{Drawing, StrokeGrid};

#[derive(Clone, Copy)]
pub struct Placement {
    map: Affine,
    pub is_moved: bool,
    pub is_turned: bool,
    /// How many times as large as the other the drawing was, if it is resized.
    pub size: Option<f64>,
}

impl Placement {
    pub fn apply(&self, point: Vec2) -> Vec2 {
        (self.map * point.to_point()).to_vec2()
    }

    /// The plainest first. The first leaves the drawing as it is.
    pub fn all(ours: &Drawing, theirs: &Drawing, tolerance: f64) -> Vec<Self> {
        let (centre, target) = (ours.centre(), theirs.centre());
        let placed = |map: Affine, is_turned, size| {
            let stays = |at: Vec2| ((map * at.to_point()).to_vec2() - at).length() <= tolerance;
            Self {
                map,
                // A drawing that is turned or resized where the turtle starts has not moved.
                is_moved: !stays(centre) && !stays(Vec2::ZERO),
                is_turned,
                size,
            }
        };
        let mut all = vec![placed(Affine::IDENTITY, false, None)];
        let Some((&[start, next], &[goal, after])) =
            ours.strokes.first().zip(theirs.strokes.first())
        else {
            return all;
        };
        let (own, other) = (ours.centred(), theirs.centred());
        let ratio = own.radius() / other.radius();
        let is_resized = (own.radius() - other.radius()).abs() > tolerance / 2.0;
        for size in [None].into_iter().chain(is_resized.then_some(Some(ratio))) {
            let scale = Affine::scale(1.0 / size.unwrap_or(1.0));
            let around = |turn: Affine, from: Vec2, to: Vec2| {
                Affine::translate(to) * turn * scale * Affine::translate(-from)
            };
            let quarters = (1..8).map(|it| {
                let turn = Affine::rotate(f64::from(it % 4) * FRAC_PI_2);
                if it < 4 { turn } else { turn * Affine::FLIP_Y }
            });
            let heading = Affine::rotate((after - goal).atan2() - (next - start).atan2());
            let turns = quarters
                .chain([heading])
                .chain(own.turns_onto(&other, tolerance));
            // Where part of a drawing is wrong, its middle is not where it should be, but its start may be.
            let anchors = [(centre, target), (start, goal)];
            all.extend(
                anchors.map(|(from, to)| placed(around(Affine::IDENTITY, from, to), false, size)),
            );
            all.extend(turns.map(|turn| placed(around(turn, centre, target), true, size)));
        }
        all
    }

    /// The share of some of the drawing's points that then lie on the other.
    pub fn share_on(&self, ours: &Drawing, theirs: &StrokeGrid) -> f64 {
        let sample = ours.strokes.iter().step_by(1 + ours.strokes.len() / 100);
        let points = sample.flat_map(|&[from, to]| [0.1, 0.5, 0.9].map(|it| from.lerp(to, it)));
        let hits = Vec::from_iter(points.map(|it| theirs.touches(self.apply(it))));
        hits.iter().filter(|it| **it).count() as f64 / hits.len().max(1) as f64
    }
}
