//! Names a student's mistake by finding the edited model that goes wrong in just the same way.

use anyhow::{Result, bail};

use super::ProblemJudge;
use super::build::Built;
use super::cases::Tried;
use super::once::Once;
use crate::assignment::{Limits, Mistake, Way};
use crate::checker::{self, Agreement, Checked, Output};
use crate::result::Hint;

/// How many hints from cases are shown at once.
const MAX_CASE_HINTS: usize = 3;

/// The model with one mistake put in. It is built and run only as far as some student needs.
pub struct Edited<'a> {
    mistake: &'a Mistake,
    way: &'a Way,
    built: Once<Built>,
    /// For each case: the output, if it ended in good order, and whether that was right.
    runs: Vec<Once<Option<(Output, bool)>>>,
}

impl<'a> Edited<'a> {
    pub fn all(mistakes: &'a [Mistake], cases: usize) -> Vec<Self> {
        let edited = |mistake, way| Self {
            mistake,
            way,
            built: Once::default(),
            runs: (0..cases).map(|_| Once::default()).collect(),
        };
        mistakes.iter().flat_map(|mistake| mistake.ways.iter().map(move |way| edited(mistake, way))).collect()
    }
}

impl ProblemJudge<'_> {
    pub(super) fn hints(&self, tried: &[Tried]) -> Result<Vec<Hint>> {
        let mut hints = Vec::from_iter(
            self.mistake(tried)?.map(|mistake| Hint { id: mistake.id.clone(), text: mistake.hint.clone() }),
        );
        for case in tried.iter().filter(|tried| tried.check.verdict.is_failure()).map(|tried| tried.case) {
            if let Some(text) = case
                .hint
                .as_ref()
                .filter(|&text| hints.len() < MAX_CASE_HINTS && hints.iter().all(|hint| hint.text != *text))
            {
                hints.push(Hint { id: case.name.clone(), text: text.clone() });
            }
        }
        Ok(hints)
    }

    /// No hint is better than a wrong one, so a program that fits two mistakes gets neither.
    fn mistake(&self, tried: &[Tried]) -> Result<Option<&Mistake>> {
        if tried.iter().all(Tried::passed) {
            return Ok(None);
        }
        let mut fitting: Vec<&Mistake> = Vec::new();
        // Each thread starts at another edit, so that they share the building and do not wait for each other.
        let start = rayon::current_thread_index().unwrap_or(0) * self.edited.len() / rayon::current_num_threads();
        for edited in self.edited[start..].iter().chain(&self.edited[..start]) {
            if !fitting.iter().any(|found| found.id == edited.mistake.id) && self.fits(edited, tried)? {
                fitting.push(edited.mistake);
            }
        }
        let runs: Vec<_> = tried.iter().map(|tried| (tried.case, tried.checked())).collect();
        Ok(match fitting[..] {
            [] => checker::diagnose(&self.problem.checker, &runs)
                .and_then(|id| self.problem.mistakes.iter().find(|mistake| mistake.id == id)),
            [only] => Some(only),
            _ => None,
        })
    }

    fn fits(&self, edited: &Edited, tried: &[Tried]) -> Result<bool> {
        let observed =
            tried.iter().enumerate().filter_map(|(index, tried)| Some((index, tried.case, tried.checked()?)));
        // The failed cases first, since they rule most edits out at once.
        let (failed, passed): (Vec<_>, Vec<_>) = observed.partition(|(_, _, student)| !student.right);
        let mut same_mistake = false;
        for (position, &(index, case, student)) in failed.iter().chain(&passed).enumerate() {
            if position == failed.len() && !same_mistake {
                break;
            }
            let run = edited.runs[index].get(|| {
                let built = edited.built.get(|| self.build_edited(edited.way))?;
                // An edit may make the model hang, and that must not hold up a class.
                let limits = Limits { seconds: self.problem.limits.seconds / 2.0, ..self.problem.limits };
                let tried = self.judge_run(built, None, case, self.workshop.run(built, case, limits)?)?;
                let right = tried.passed();
                Ok(tried.output.map(|output| (output, right)))
            })?;
            match run
                .as_ref()
                .map(|(output, right)| checker::agreement(case, student, Checked { output, right: *right }))
            {
                Some(Agreement::Conflict) => return Ok(false),
                Some(Agreement::SameMistake) => same_mistake = true,
                Some(Agreement::NoEvidence) | None => {}
            }
        }
        Ok(same_mistake)
    }

    fn build_edited(&self, way: &Way) -> Result<Built> {
        match self.build_in_any_dialect(&way.program)? {
            Ok(accepted) => Ok(accepted.built),
            Err(failure) => bail!("{}: the model does not build with this edit.\n{}", way.place, failure.log),
        }
    }
}
