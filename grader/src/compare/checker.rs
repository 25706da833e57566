//! The `Checker` trait, which every checker implements.

use std::collections::HashMap;

use anyhow::Result;

use super::diff;
use super::difference::{
    Agreement, Checked, Comparison, Difference, Judgement, Output, transcript,
};
use super::pixels::compare_unless_text;
use super::rewording::Rewording;
use crate::language::{DataFile, Program};
use crate::model::{Case, TestChoice, Wording, WordingDecision};
use crate::run::{Built, Run, Runner};

/// What a comparison has to go on, besides the case and the output.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    /// Which version of the problem the program is held to: 0, or up to [`Traits::other_versions`].
    pub version: usize,
    /// The problem's checker program.
    pub program: Option<(&'a Runner, &'a Built)>,
    /// The source of the program that is judged, if it is known.
    pub source: Option<&'a Program>,
}

pub struct Review {
    pub comparison: Comparison,
    /// For staff alone.
    pub staff_message: Option<String>,
    /// If there are any, the comparison rests on these alone.
    pub rewordings: Vec<Rewording>,
}

impl Review {
    pub fn is_wrong(&self) -> bool {
        matches!(self.comparison, Comparison::Different(_))
    }

    /// Each wording is kept once, in its most costly form.
    pub fn with(mut self, more: Vec<Rewording>) -> Self {
        let mut all = std::mem::take(&mut self.rewordings);
        all.extend(more);
        let mut places = HashMap::new();
        for new in all {
            let key = (new.wording.text.clone(), new.wording.model.clone());
            let place = *places.entry(key).or_insert(self.rewordings.len());
            let Some(old) = self.rewordings.get_mut(place) else {
                self.rewordings.push(new);
                continue;
            };
            old.count += new.count;
            if let Some(worst) = Wording::worst([&old.wording, &new.wording]) {
                old.wording = worst.clone();
            }
        }
        self.settle();
        self
    }

    /// A wording that is wrong makes the output wrong.
    pub fn settle(&mut self) {
        let worst = Wording::worst(self.rewordings.iter().map(|it| &it.wording));
        if let Some(worst) = worst.filter(|it| it.decision == WordingDecision::Wrong)
            && let Comparison::Wording(difference) = &self.comparison
        {
            self.comparison = Comparison::Different(Difference {
                message: worst.reason.clone(),
                ..difference.clone()
            });
        }
    }
}

impl<T: Into<Comparison>> From<T> for Review {
    fn from(comparison: T) -> Self {
        Self {
            comparison: comparison.into(),
            staff_message: None,
            rewordings: Vec::new(),
        }
    }
}

/// What a checker offers and needs, for the assignment's reader and the judge.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub takes_options: bool,
    /// Whether it has options for place, turn, size and colour.
    pub takes_aspects: bool,
    pub runs_program: bool,
    /// Whether that program talks with the student's as both run.
    pub is_interactive: bool,
    pub gives_extra_credit: bool,
    pub gives_wording: bool,
    /// Whether prompts can be taken out of the output before it is judged.
    pub reads_dialogue: bool,
    /// Whether it needs to know which words vary with the input.
    pub reads_values: bool,
    /// How many harder versions of the problem there are. A program keeps to one throughout.
    pub other_versions: usize,
    /// Whether the instructor writes the expected output by hand, so that `record` leaves it alone.
    pub expects_own_work: bool,
    pub expects_pattern: bool,
    /// Whether the cases are already listed smallest first, so that their length must not sort them.
    pub cases_in_order: bool,
    /// Those of the files that it reads in place of the expected ones, whatever their names.
    pub reads_extensions: &'static [&'static str],
}

pub trait Checker: Sync {
    /// As written in `assignment.toml`.
    fn name(&self) -> &'static str;

    fn traits(&self) -> Traits {
        Traits::default()
    }

    /// Judges stdout. An `Err` is the checker's own failure.
    fn compare(&self, case: &Case, output: &Output, setting: Setting) -> Result<Review>;

    /// Judges one text against another: a file that was written, or another program's output.
    fn compare_text(&self, _: &Case, expected: &[u8], actual: &[u8]) -> Result<(), Difference> {
        diff::by_lines(expected, actual)
    }

    /// A file that the model wrote, as it is kept with the case.
    fn to_store(&self, file: DataFile) -> DataFile {
        file
    }

    /// Why a case cannot be checked, if it cannot.
    fn validate(&self, _: &Case) -> Result<(), String> {
        Ok(())
    }

    /// Whether two programs gave the same answer, if both gave any.
    fn same(&self, case: &Case, student: Checked, edited: Checked) -> Option<bool> {
        let (student, edited) = (student.output, edited.output);
        let is_silent =
            |output: &Output| output.stdout.trim_ascii().is_empty() && output.files.is_empty();
        let stdout = self.compare_text(case, &edited.stdout, &student.stdout);
        let is_same = stdout
            .and(self.compare_files(case, &edited.files, student))
            .is_ok();
        (!is_silent(student) && !is_silent(edited)).then_some(is_same)
    }

    fn agreement(&self, case: &Case, student: Checked, edited: Checked) -> Agreement {
        Agreement::of(
            self.same(case, student, edited),
            student.right,
            edited.right,
        )
    }

    /// The id of a mistake that shows only across cases, so that no edit to the model can stand for
    /// it. A case that the program did not finish has no output.
    fn mistake_across(&self, _: &[(&Case, Option<Checked>)]) -> Option<&'static str> {
        None
    }

    fn compare_files(
        &self,
        case: &Case,
        expected: &[DataFile],
        output: &Output,
    ) -> Result<(), Difference> {
        expected.iter().try_for_each(|file| {
            let name = &file.name;
            let Some(written) = output.files.iter().find(|written| written.name == *name) else {
                return Err(Difference::new(format!(
                    "The program did not write {name} as an ordinary file in its own folder."
                )));
            };
            let named = |it: Difference| Difference {
                message: format!("In {name}: {}", it.message),
                file: Some(name.clone()),
                ..it
            };
            compare_unless_text(&file.bytes, &written.bytes, case.pixel_tolerance)
                .unwrap_or_else(|| self.compare_text(case, &file.bytes, &written.bytes))
                .map_err(named)
        })
    }
}

impl dyn Checker {
    /// What a run printed, and the files of it that this checker reads.
    pub fn output_of(&self, case: &Case, run: &Run) -> Output {
        let files = match self.traits().reads_extensions {
            [] if case.expected_files.is_empty() => Vec::new(),
            [] => run.files(case.expected_files.len(), |name| {
                case.expected_files.iter().any(|file| file.name == name)
            }),
            extensions => run.files(0, |name| extensions.iter().any(|it| name.ends_with(it))),
        };
        let has_driver = case.tests().is_some_and(|it| it.choice == TestChoice::Any);
        Output {
            stdout: match has_driver {
                true => run.test_results().0.into_bytes(),
                false => run.stdout.clone(),
            },
            stderr: run.stderr.clone(),
            reads: run.reads.clone(),
            files,
            judgement: run
                .judge
                .as_ref()
                .map(|it| Judgement::of(it, transcript(&run.exchange))),
        }
    }

    /// Judges stdout and the files together.
    pub fn review(&self, case: &Case, output: &Output, setting: Setting) -> Result<Review> {
        let traits = self.traits();
        let may_be_picture = case.is_plain()
            && traits.reads_dialogue
            && !traits.runs_program
            && !traits.expects_own_work
            && self.name() != "exact";
        let mut review = if case.any_output {
            Comparison::Same.into()
        } else if may_be_picture
            && let Some(verdict) =
                compare_unless_text(&case.expected, &output.stdout, case.pixel_tolerance)
        {
            verdict.into()
        } else {
            self.compare(case, output, setting)?
        };
        if (!review.is_wrong() || !review.rewordings.is_empty())
            && self.traits().reads_extensions.is_empty()
            && let Err(difference) = self.compare_files(case, &case.expected_files, output)
        {
            review.comparison = Comparison::Different(difference);
            review.rewordings.clear();
        }
        Ok(review)
    }

    /// For a checker that works the answer out from the input: what is stored must agree with it.
    pub fn validate_stored(&self, case: &Case) -> Result<(), String> {
        let stored = Output {
            stdout: course_textio::decode(&case.expected).into_bytes(),
            ..Output::default()
        };
        match self
            .compare(case, &stored, Setting::default())
            .map_err(|error| error.to_string())?
            .comparison
        {
            Comparison::Different(difference) => Err(format!(
                "this is not a right answer to its case. {}",
                difference.message
            )),
            _ => Ok(()),
        }
    }
}
