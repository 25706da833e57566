//! Runs a program with a probe at each of its points.

use std::collections::HashSet;

use anyhow::Result;

use super::points::{Point, probed};
use crate::diagnose::probed::probed_spec;
use crate::edits::code::Code;
use crate::judge::GradedProgram;
use crate::language::probe::{MOST_POINTS, Sample, Trace, VALUES_FILE, ValueProbes};
use crate::model::Case;
use crate::run::{BuildKind, Built, Failure};
use crate::sandbox::MB;
use crate::text::{as_text, printable, shortened};

/// What a library reports for a variable that was never given a value.
pub const UNSET: &str = "?";

pub struct Recorder<'a> {
    graded: &'a GradedProgram<'a>,
    pub code: &'a Code<'a>,
    pub points: Vec<Point<'a>>,
    built: Built,
    /// The variables that are compared with a character, which an `int` may hold.
    characters: HashSet<&'a str>,
}

/// One point as a run passes it.
pub struct Visit<'a> {
    pub site: usize,
    pub point: Point<'a>,
    pub sample: Sample,
}

pub struct Recording<'a> {
    pub visits: Vec<Visit<'a>>,
    /// Whether the run ended in good order, with all of it recorded.
    pub is_whole: bool,
}

impl<'a> Recorder<'a> {
    /// With `code` in the place of that file of the program. `None` if the probes break it.
    pub fn new(
        graded: &'a GradedProgram<'a>,
        file: usize,
        code: &'a Code<'a>,
    ) -> Result<Option<Self>> {
        let mut program = graded.program().clone();
        let Some(probes) = ValueProbes::of(program.language) else {
            return Ok(None);
        };
        let points = Point::all(code);
        program.files[file].text = probed(code, &points, &probes);
        let kind = match program.language.fill_unset {
            Some(_) => BuildKind::PatternFilled,
            None => BuildKind::Plain,
        };
        let built = probed_spec(graded, program).into_built(&graded.setup().runner, kind)?;
        let literals = code
            .tree
            .nodes()
            .filter(|it| it.is_quoted() && it.kind().starts_with("char"));
        let compared = literals.filter_map(|it| {
            it.parent()
                .filter(|it| it.has_token(&["==", "!=", "<=", ">="]))?
                .parts()
                .next()
        });
        let characters = compared.filter_map(|it| {
            it.descendants()
                .find(|it| it.is_name())
                .filter(|it| !it.is_called())
        });
        let characters = characters.map(|it| it.text()).collect();
        Ok(built.map(|built| Self {
            characters,
            graded,
            code,
            points,
            built,
        }))
    }

    pub fn record(&self, case: &Case) -> Result<Recording<'a>> {
        let run = self.graded.setup().run_briefly(&self.built, case, 1.0)?;
        let text = as_text(&run.folder.read(VALUES_FILE, 4 * MB).unwrap_or_default());
        let visit = |(site, mut sample): (usize, Sample)| {
            for (name, value) in &mut sample.values {
                let is_character = self
                    .characters
                    .contains(name.split('[').next().unwrap_or_default());
                *value = shown(value, is_character);
            }
            Some(Visit {
                site,
                point: *self.points.get(site)?,
                sample,
            })
        };
        let visits = Vec::from_iter(Trace::parse(&text).samples.into_iter().filter_map(visit));
        Ok(Recording {
            is_whole: visits.len() < MOST_POINTS
                && Failure::of(&run, case, self.built.language).is_none(),
            visits,
        })
    }
}

/// A fraction has six digits, since the rest is mostly rounding.
fn shown(value: &str, is_character: bool) -> String {
    match value.parse::<u8>() {
        Ok(code @ (b'\t' | b'\n' | b' '..=b'~')) if is_character && code != b'`' => {
            return format!("{:?}", char::from(code));
        }
        _ => {}
    }
    let fraction = value
        .parse::<f64>()
        .ok()
        .filter(|it| it.is_finite() && it.fract() != 0.0);
    let rounded = fraction.and_then(|it| format!("{it:.5e}").parse::<f64>().ok());
    match rounded {
        Some(rounded) if (1e-6..1e5).contains(&rounded.abs()) => format!("{rounded:?}"),
        _ => printable(&shortened(value, 48)).replace('`', "'"),
    }
}
