//! Koch's snowflake: the right shape and size, in any position and drawn in any order.

use std::f64::consts::FRAC_PI_3;

use anyhow::Result;
use kurbo::Vec2;

use crate::compare::drawing::{Canvas, Drawing, Frame, Stroke, StrokeGrid};
use crate::compare::{Checked, Checker, Difference, Output, Review, Setting, Traits};
use crate::language::DataFile;
use crate::model::{Case, Evidence};
use crate::text::count;

/// How far off a drawing may be, as a share of the side.
const TOLERANCE: f64 = 0.001;
/// Beyond this degree the bumps are smaller than the tolerance.
const MAX_DEGREE: u32 = 6;

pub struct Koch;

impl Checker for Koch {
    fn name(&self) -> &'static str {
        "koch"
    }

    fn traits(&self) -> Traits {
        Traits {
            cases_in_order: true,
            reads_extensions: &[".svg"],
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, _: Setting) -> Result<Review> {
        Ok(compare(case, output).into())
    }

    fn validate(&self, case: &Case) -> Result<(), String> {
        let drawing = read(&case.expected_files)
            .ok()
            .filter(|drawing| !drawing.strokes.is_empty());
        drawing.map(drop).ok_or(
            "the case needs one turtle drawing, as an SVG file in its .outfiles folder".to_owned(),
        )
    }

    /// Whether two programs drew the same, if both drew, or else both walked the whole way.
    fn same(&self, case: &Case, student: Checked, edited: Checked) -> Option<bool> {
        let needed = read(&case.expected_files).ok()?.strokes.len();
        let observed = |output: &Output| {
            read(&output.files)
                .ok()
                .filter(|drawing| !drawing.strokes.is_empty() || drawing.moves >= needed)
        };
        let (ours, theirs) = (observed(student.output)?, observed(edited.output)?);
        let are_both_empty = ours.strokes.is_empty() && theirs.strokes.is_empty();
        Some(are_both_empty || is_like(&ours.centred(), &theirs.centred()))
    }
}

fn read(files: &[DataFile]) -> Result<Drawing, String> {
    let advice = ": it left no SVG file. Does it call InitTurtle, and end normally?";
    Canvas::among(files, advice).map(|it| it.strokes())
}

fn turned(point: Vec2, radians: f64) -> Vec2 {
    point.rotate_scale(Vec2::from_angle(radians))
}

/// The side of the triangle whose corners reach this far from its middle.
fn side(radius: f64) -> f64 {
    radius * 3_f64.sqrt()
}

fn is_like(centred: &Drawing, other: &Drawing) -> bool {
    centred.is_like(other, TOLERANCE * side(other.radius()))
}

fn compare(case: &Case, output: &Output) -> Result<(), Difference> {
    if output.files == case.expected_files {
        return Ok(());
    }
    let expected = read(&case.expected_files).map_err(Difference::new)?;
    let actual = read(&output.files).map_err(Difference::new)?;
    if actual.strokes.is_empty() {
        return Err(
            Difference::new("The drawing is empty: the turtle never drew a line.")
                .showing(overlay(&expected, &actual)),
        );
    }
    let (centred_expected, centred_actual) = (expected.centred(), actual.centred());
    if is_like(&centred_actual, &centred_expected) {
        return Ok(());
    }
    let (laid, on_expected) = best_fit(&centred_expected, &actual, &centred_actual);
    let message = what_differs(&centred_expected, &centred_actual, on_expected);
    Err(Difference::new(message).showing(overlay(&centred_expected, &laid)))
}

fn snowflake(degree: u32, radius: f64) -> Drawing {
    let corner = |index: u32| Vec2::from_angle(f64::from(index) * 2.0 * FRAC_PI_3) * radius;
    let bumped = |[from, to]: Stroke| {
        let third = (to - from) * (1.0 / 3.0);
        let (left, right) = (from + third, to - third);
        let peak = left + turned(third, -FRAC_PI_3);
        [[from, left], [left, peak], [peak, right], [right, to]]
    };
    let triangle = (0..3)
        .map(|index| [corner(index), corner(index + 1)])
        .collect();
    Drawing {
        strokes: (0..degree).fold(triangle, |strokes: Vec<Stroke>, _| {
            strokes.into_iter().flat_map(bumped).collect()
        }),
        moves: 0,
    }
}

/// The degree of a centred drawing, if it is a snowflake at all.
fn degree(drawing: &Drawing) -> Option<u32> {
    let possible = (0..=MAX_DEGREE)
        .rev()
        .filter(|degree| 3 << (2 * degree) <= drawing.strokes.len());
    possible
        .take(3)
        .find(|&degree| is_like(drawing, &snowflake(degree, drawing.radius())))
}

fn what_differs(expected: &Drawing, actual: &Drawing, on_expected: bool) -> String {
    let ratio = actual.radius() / expected.radius();
    let [got, want] = [actual, expected].map(|it| rounded(side(it.radius())));
    let sides = format!("its side is {got}, and should be {want}");
    match (degree(actual), degree(expected)) {
        (Some(ours), Some(theirs)) if ours == theirs => {
            format!("The snowflake has the right shape and the wrong size: {sides}.")
        }
        (Some(ours), Some(theirs)) => {
            let mut message = format!(
                "This is the snowflake of degree {ours}, and should be that of degree {theirs}."
            );
            if (ratio - 1.0).abs() > TOLERANCE {
                message += &format!(" Also, {sides}.");
            }
            message
        }
        _ if on_expected => "Part of the snowflake is missing.".to_owned(),
        _ => {
            let mut message =
                "The shape is not the snowflake's: some lines are where it has none.".to_owned();
            if (ratio - 1.0).abs() > 0.05 {
                message += &format!(" Yours is {} times as wide.", rounded(ratio));
            }
            if actual.strokes.len() != expected.strokes.len() {
                let strokes = count(actual.strokes.len(), "stroke");
                message += &format!(
                    " Yours has {strokes}, and the snowflake has {}.",
                    expected.strokes.len()
                );
            }
            message
        }
    }
}

/// To five significant digits.
fn rounded(value: f64) -> f64 {
    format!("{value:.4e}").parse().unwrap_or(value)
}

/// The student's drawing placed where it covers most of the expected one, and whether it lies
/// wholly on it.
fn best_fit(
    centred_expected: &Drawing,
    actual: &Drawing,
    centred_actual: &Drawing,
) -> (Drawing, bool) {
    let tolerance = TOLERANCE * side(centred_expected.radius());
    let grid = StrokeGrid::new(centred_expected, tolerance);
    // Most programs start where the model does, and face the same way.
    let start = centred_expected.points().next().unwrap_or_default();
    let from_start = actual.mapped(|point| point - actual.strokes[0][0] + start);
    let hits = |drawing: &Drawing| {
        let sample = drawing.points().step_by(1 + drawing.strokes.len() / 100);
        sample.filter(|&point| grid.touches(point)).count()
    };
    let turned = centred_actual
        .laid_on(centred_expected, tolerance)
        .take(2)
        .max_by_key(hits)
        .unwrap_or_default();
    let is_only_resized = (centred_actual.radius() / centred_expected.radius() - 1.0).abs()
        > TOLERANCE
        && hits(&from_start) < 4;
    let best = if is_only_resized || hits(&turned) > hits(&from_start) {
        turned
    } else {
        from_start
    };
    let on_expected = best.length() < 2.0 * centred_expected.length() && grid.covers(&best);
    (best, on_expected)
}

fn overlay(expected: &Drawing, actual: &Drawing) -> Evidence {
    let frame = Frame::around(expected.points().chain(actual.points()));
    Evidence::Drawings {
        expected: frame.path(&expected.strokes),
        actual: frame.path(&actual.strokes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::properties::case;

    fn svg(drawing: &Drawing) -> Vec<DataFile> {
        let data: String = drawing
            .strokes
            .iter()
            .map(|[a, b]| format!("M{} {}L{} {}", a.x, a.y, b.x, b.y))
            .collect();
        let svg = format!("<svg><path d=\"{data}\"/></svg>");
        vec![DataFile::new("turtle.svg", svg.as_bytes())]
    }

    fn verdict(degree: u32, drawing: &Drawing) -> Result<(), String> {
        let case = Case {
            expected_files: svg(&snowflake(degree, 100.0)),
            ..case("koch", &[], "", &[], "")
        };
        let output = Output {
            files: svg(drawing),
            ..Output::default()
        };
        compare(&case, &output).map_err(|difference| difference.message)
    }

    #[test]
    fn position_direction_order_and_splitting_do_not_count() {
        for degree in [0, 1, 3, 5] {
            let mut drawing = snowflake(degree, 100.05)
                .mapped(|point| turned(point, 0.7) + Vec2::new(-4e3, 17.0));
            let halves = |[a, b]: Stroke| [[b, (a + b) * 0.5], [(a + b) * 0.5, a]];
            let backwards = drawing.strokes.iter().rev().copied().flat_map(halves);
            drawing.strokes = backwards.chain(drawing.strokes[..2].to_vec()).collect();
            assert_eq!(verdict(degree, &drawing), Ok(()), "degree {degree}");
        }
    }

    #[test]
    fn one_stroke_too_few_or_too_many_fails_even_at_degree_5() {
        for missing in [0, 1, 2, 1000, 3071] {
            let mut drawing = snowflake(5, 100.0);
            drawing.strokes.remove(missing);
            assert!(verdict(5, &drawing).is_err(), "stroke {missing}");
        }
        let mut drawing = snowflake(5, 100.0);
        drawing.strokes.push([Vec2::ZERO, Vec2::new(0.1, 0.0)]);
        let message = verdict(5, &drawing).unwrap_err();
        assert!(message.contains("where it has none"), "{message}");
    }

    #[test]
    fn size_and_degree_are_named() {
        for (wanted, drawn, radius, why) in [
            (2, 2, 100.15, "its side is 173.46, and should be 173.21"),
            (5, 6, 100.0, "degree 6, and should be that of degree 5"),
            (5, 4, 100.0, "degree 4, and should be that of degree 5"),
        ] {
            let message = verdict(wanted, &snowflake(drawn, radius)).unwrap_err();
            assert!(message.contains(why), "{message}");
        }
        let mut one_side = snowflake(2, 100.0);
        one_side.strokes.truncate(16);
        assert_eq!(
            verdict(2, &one_side),
            Err("Part of the snowflake is missing.".to_owned())
        );
    }
}
