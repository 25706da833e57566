//! Gives a drawing its verdict, and says what is wrong with it.

use anyhow::Result;
use kurbo::Vec2;

use super::canvas::{BLACK, Canvas, Mark, Shape, WHITE};
use super::differences::Differences;
use super::pictures::{hex, side_by_side};
use super::placement::Placement;
use super::strokes::StrokeGrid;
use super::view::View;
use crate::compare::checker::{Checker, Review, Setting, Traits};
use crate::compare::difference::{Checked, Comparison, Difference, Output};
use crate::compare::rewording::Rewording;
use crate::language::DataFile;
use crate::model::{Aspects, Case, WordingDecision};
use crate::text::{printable, shortened, squeezed};

/// How far apart two lines may be, in the turtle's steps. `circle` itself is off by two thirds of one.
const TOLERANCE: f64 = 1.0;
/// Fonts differ, so a text may be this far from its place.
const TEXT_TOLERANCE: f64 = 40.0;
/// How many of the placements that look right are compared in full.
const MOST_COMPARED: usize = 6;

pub struct DrawingChecker;

impl Checker for DrawingChecker {
    fn name(&self) -> &'static str {
        "drawing"
    }

    fn traits(&self) -> Traits {
        Traits {
            reads_extensions: &[".svg"],
            takes_aspects: true,
            gives_wording: true,
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, _: Setting) -> Result<Review> {
        let expected = read(&case.expected_files).map_err(anyhow::Error::msg)?;
        Ok(match read(&output.files) {
            Ok(actual) => review(&expected, &actual, case.checker.aspects),
            Err(why) => Err(Difference::new(why)).into(),
        })
    }

    fn validate(&self, case: &Case) -> Result<(), String> {
        let canvas = read(&case.expected_files)
            .ok()
            .filter(|it| !it.marks.is_empty());
        let why = "the case needs one turtle drawing, as an SVG file in its .outfiles folder";
        canvas.map(drop).ok_or(why.to_owned())
    }

    fn same(&self, _: &Case, student: Checked, edited: Checked) -> Option<bool> {
        let drawn = |it: Checked| {
            read(&it.output.files)
                .ok()
                .filter(|it| !it.marks.is_empty())
        };
        let found = review(&drawn(edited)?, &drawn(student)?, Aspects::default());
        Some(!found.is_wrong())
    }

    fn to_store(&self, file: DataFile) -> DataFile {
        let text = String::from_utf8_lossy(&file.bytes);
        let text = regex::regex!(r#" data-origin="[^"]*""#).replace_all(&text, "");
        DataFile::new(&file.name, text.as_bytes())
    }
}

fn read(files: &[DataFile]) -> Result<Canvas, String> {
    Canvas::among(files, ": it never used the turtle.")
}

pub fn review(expected: &Canvas, actual: &Canvas, aspects: Aspects) -> Review {
    let stretched = actual.in_window_of(expected);
    let both = [expected, stretched.as_ref().unwrap_or(actual)];
    let seen = both.map(|it| {
        let view = it.texts().next().map(|_| View::of(it, TOLERANCE));
        view?.without_unseen_texts()
    });
    let [expected, actual] = [0, 1].map(|at| seen[at].as_ref().unwrap_or(both[at]));
    let reach = View::of(expected, TOLERANCE).lines.centred().radius();
    let tolerance = Some(reach / 25.0)
        .filter(|it| *it > 0.0)
        .map_or(TOLERANCE, |it| it.min(TOLERANCE));
    let (wanted, own) = (View::of(expected, tolerance), View::of(actual, tolerance));
    let grid = StrokeGrid::new(&wanted.lines, tolerance);
    let placements = Placement::all(&own.lines, &wanted.lines, tolerance).into_iter();
    let placements = Vec::from_iter(placements.map(|it| (it, it.share_on(&own.lines, &grid))));
    let judged = |placement: &Placement| {
        let laid = actual.mapped(|it| placement.apply(it));
        let view = View::of(&laid, tolerance);
        // Resizing must explain most of a difference, or it would make a square of a rectangle.
        let gain = placement.size.map(|size| reach * (size - 1.0).abs());
        let tolerance = gain.map_or(tolerance, |gain| tolerance.min(gain / 2.0));
        let mut differences = Differences::between(&wanted, &view, tolerance);
        differences.compare_inks(expected, &laid);
        let shown = |message: String| {
            // Where the shape is right, its place or its size may be what there is to see.
            let view = if differences.is_same_shape() {
                &own
            } else {
                &view
            };
            Difference::new(message).showing(side_by_side(&wanted, view, &differences))
        };
        if !differences.is_same_shape() {
            let is_empty = own.lines.strokes.is_empty();
            return Err(shown(wrong_shape(&differences, placement, is_empty)));
        }
        let mut doubts = match compare_texts(expected, &laid, reach) {
            Ok(doubts) => doubts,
            Err(why) => return Ok(Err(shown(why)).into()),
        };
        for (counts, usual, what, why) in other_aspects(expected, placement, &differences, aspects)
        {
            match counts {
                Some(true) => return Ok(Err(shown(why)).into()),
                Some(false) => {}
                None => doubts.push(Rewording::remark(what).costing(usual).undecided(why)),
            }
        }
        Ok(match doubts.is_empty() {
            true => Review::from(Comparison::Same),
            false => Review::from(Comparison::Wording(shown(String::new()))).with(doubts),
        })
    };
    // A symmetrical shape fits in several ways, and may have its colours right in only one of them.
    let likely = placements
        .iter()
        .filter(|it| it.1 == 1.0 || own.lines.strokes.is_empty());
    let mut fitting = likely
        .take(MOST_COMPARED)
        .filter_map(|it| judged(&it.0).ok());
    if let Some(first) = fitting.next() {
        let may_turn = aspects.turn == Some(false) && first.is_wrong();
        let better = may_turn
            .then(|| fitting.find(|it| !it.is_wrong()))
            .flatten();
        return better.unwrap_or(first);
    }
    // A drawing is shown moved or turned only where that clearly explains more of it.
    let merit = |(it, share): &&(Placement, f64)| {
        share - 0.05 * f64::from(it.is_moved) - 0.3 * f64::from(it.is_turned || it.size.is_some())
    };
    let best = placements
        .iter()
        .rev()
        .max_by(|a, b| merit(a).total_cmp(&merit(b)));
    let best = best.unwrap_or(&placements[0]);
    judged(&best.0).unwrap_or_else(|difference| Err(difference).into())
}

/// Each way in which a drawing of the right shape differs: whether that counts, what it costs if the
/// assignment does not say, and it in short and in full.
fn other_aspects(
    expected: &Canvas,
    placement: &Placement,
    differences: &Differences,
    aspects: Aspects,
) -> Vec<(Option<bool>, WordingDecision, &'static str, String)> {
    use WordingDecision::{Right, Wrong};
    let mut all = Vec::new();
    if let Some(size) = placement.size {
        let size: f64 = format!("{size:.2e}").parse().unwrap_or(size);
        let why = format!("The shape is right, and it is {size} times as large as it should be.");
        all.push((aspects.size, Wrong, "The drawing has another size", why));
    }
    if let Some((own, wanted, mark)) = differences.colour {
        let is_plain =
            expected.background == WHITE && expected.marks.iter().all(|it| it.colour == BLACK);
        let what = match mark.map(|it| &it.shape) {
            None => "the background",
            Some(Shape::Fill(_)) => "a filled part",
            Some(Shape::Text(..)) => "a text",
            Some(_) => "a line",
        };
        let (own, wanted, origin) = (hex(own), hex(wanted), drawn_by(mark, "It"));
        let why =
            format!("The shape is right, but {what} is {own}, and should be {wanted}.{origin}");
        let usual = if is_plain { Right } else { Wrong };
        all.push((aspects.colour, usual, "The drawing has other colours", why));
    }
    if placement.is_turned {
        let why = "The shape is right, but it does not face the same way.".to_owned();
        all.push((
            aspects.turn,
            Right,
            "The drawing is turned or mirrored",
            why,
        ));
    }
    if placement.is_moved {
        let why = "The shape is right, but it is not where it should be.".to_owned();
        all.push((aspects.place, Right, "The drawing is in another place", why));
    }
    all
}

fn drawn_by(mark: Option<&Mark>, what: &str) -> String {
    let origin = mark.and_then(|it| it.origin.as_ref()?.1.rsplit_once(':'));
    origin.map_or(String::new(), |(file, line)| {
        format!(
            " {what} is drawn at {}, line {}.",
            printable(file),
            printable(line)
        )
    })
}

fn wrong_shape(differences: &Differences, placement: &Placement, is_empty: bool) -> String {
    let earliest = |marks: &mut dyn Iterator<Item = &Mark>, what| {
        drawn_by(
            marks.min_by_key(|it| it.origin.as_ref().map(|it| it.0)),
            what,
        )
    };
    let stroke = earliest(
        &mut differences.extra.iter().map(|it| it.1),
        "The first extra line",
    );
    let fill = earliest(
        &mut differences.overfilled.iter().map(|it| it.1),
        "That fill",
    );
    let mut message = match (differences.missing.is_empty(), differences.extra.is_empty()) {
        _ if is_empty => return "The drawing is empty: no line can be seen.".to_owned(),
        (false, true) => "Part of the drawing is missing.".to_owned(),
        (true, false) => format!("The drawing has lines that should not be there.{stroke}"),
        (false, false) => format!("Some lines are missing, and some should not be there.{stroke}"),
        _ if fill.is_empty() && differences.overfilled.is_empty() => {
            "The lines are right, but a part that should be filled is not.".to_owned()
        }
        _ => format!("The lines are right, but a part is filled that should not be.{fill}"),
    };
    if placement.is_moved || placement.is_turned || placement.size.is_some() {
        message += " Yours is shown as it fits best.";
    }
    message
}

/// Other words round the same numbers are left to staff.
fn compare_texts(expected: &Canvas, actual: &Canvas, reach: f64) -> Result<Vec<Rewording>, String> {
    let quoted = |text: &str| format!("`{}`", printable(&shortened(text, 60)));
    let digits = |text: &str| {
        Vec::from_iter(
            regex::regex!(r"-?\d+(\.\d+)?")
                .find_iter(text)
                .map(|it| it.as_str().parse::<f64>().ok()),
        )
    };
    let is_near =
        |a: Vec2, b: Vec2| reach == 0.0 || (a - b).length() <= TEXT_TOLERANCE.max(reach / 2.0);
    let (mut own, mut doubts) = (Vec::from_iter(actual.texts()), Vec::new());
    for (at, text, _) in expected.texts() {
        let rank = |it: &(Vec2, &str, _)| {
            (
                !is_near(it.0, at),
                it.1 != text,
                (it.0 - at).length() as u64,
            )
        };
        let nearest = (0..own.len()).min_by_key(|&it| rank(&own[it]));
        let Some((place, found, mark)) = nearest.map(|it| own.remove(it)) else {
            return Err(format!("The drawing lacks the text {}.", quoted(text)));
        };
        let is_anothers = expected.texts().any(|it| it.1 == found);
        let told = format!("The drawing says {} for {}", quoted(found), quoted(text));
        if !is_near(place, at) {
            return Err(format!(
                "The text {} is not where it should be.",
                quoted(text)
            ));
        } else if found != text && (is_anothers || digits(found) != digits(text)) {
            return Err(format!("{told}.{}", drawn_by(Some(mark), "That")));
        } else if (place - at).length() > TEXT_TOLERANCE / 4.0
            && expected
                .texts()
                .any(|it| it.1 != text && 4.0 * (place - it.0).length() < (place - at).length())
        {
            let moved = Rewording::remark("A text stands in the place of another");
            doubts.push(moved.failing_until_decided(&format!(
                "{} is where another text should be.",
                quoted(text)
            )));
        } else if squeezed(found) != squeezed(text) {
            doubts.push(Rewording::remark(&told).undecided(String::new()));
        }
    }
    let added =
        |(_, text, _)| Rewording::remark(&format!("The drawing also says {}", quoted(text)));
    doubts.extend(
        own.into_iter()
            .take(5)
            .map(|it| added(it).free_until_decided("")),
    );
    Ok(doubts)
}
