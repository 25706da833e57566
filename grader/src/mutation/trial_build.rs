//! A program, built so that many changes to one of its files can be tried quickly.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::budget::Budget;
use super::schema::Choice;
use crate::builtin::checker_of;
use crate::compare::Judgement;
use crate::edits::change::{Change, collide, line_number};
use crate::judge::Setup;
use crate::language::notebook::runnable;
use crate::language::{Costs, DataFile, FixRules, apply_edits};
use crate::model::Case;
use crate::run::{Built, Failure, Trial, TrialEnd, TrialOutcome, run_trials};
use crate::sandbox::End;

/// The changes that are made together, by their numbers.
pub type Variant = Vec<usize>;

pub struct TrialBuild {
    pub built: Built,
    /// The name and the text of the file that varies.
    pub file: String,
    pub text: String,
    pub versions: Versions,
    pub costs: Costs,
}

pub enum Versions {
    /// Only the text itself, with no driver.
    Plain,
    /// The driver is sent whole texts.
    Texts(&'static FixRules),
    Switched {
        choices: BTreeMap<usize, Vec<Choice>>,
        starts: Vec<usize>,
    },
}

/// What came of one trial, with the files that it wrote.
#[derive(Clone, Default)]
pub struct VariantRun {
    pub trial: TrialOutcome,
    pub files: Vec<DataFile>,
    pub judgement: Option<Judgement>,
}

impl From<TrialOutcome> for VariantRun {
    fn from(trial: TrialOutcome) -> Self {
        Self {
            trial,
            ..Self::default()
        }
    }
}

/// With the replacements that let the driver keep control.
pub fn prepared(fixes: &FixRules, text: String) -> String {
    let replacements = fixes.trial.prepare.iter();
    replacements.fold(text, |text, (from, to)| {
        from.replace_all(&text, to).into_owned()
    })
}

impl TrialBuild {
    pub fn holds(&self, change: usize) -> bool {
        match &self.versions {
            Versions::Plain => false,
            Versions::Texts(_) => true,
            Versions::Switched { choices, .. } => choices.contains_key(&change),
        }
    }

    /// Whether two changes that it holds can be made together.
    pub fn can_combine(&self, changes: &[Change], one: usize, other: usize) -> bool {
        let ranges = |change: usize| match &self.versions {
            Versions::Switched { choices, .. } => {
                Vec::from_iter(choices[&change].iter().map(|it| &it.range))
            }
            _ => Vec::from_iter(changes[change].edits.iter().map(|it| &it.range)),
        };
        let (ours, theirs) = (ranges(one), ranges(other));
        ours.iter().all(|a| theirs.iter().all(|b| !collide(a, b)))
    }

    /// The lines that a trial reached, counted from 0.
    pub fn rows_of(&self, trial: &TrialOutcome) -> BTreeSet<usize> {
        let row = |&mark: &usize| match &self.versions {
            Versions::Switched { starts, .. } => {
                Some(line_number(&self.text, *starts.get(mark.checked_sub(1)?)?) - 1)
            }
            _ => mark.checked_sub(1),
        };
        trial.marks.iter().filter_map(row).collect()
    }

    /// The text itself, with no change made, on each case.
    pub fn run_unchanged(
        &self,
        setup: &Setup,
        cases: &[(&Case, u64)],
        budget: &mut Budget,
    ) -> Result<Vec<VariantRun>> {
        self.run(setup, &[], cases, &[Vec::new()], budget)
    }

    /// Every variant on the first case, then on the next. Each case has its fuel.
    pub fn run(
        &self,
        setup: &Setup,
        changes: &[Change],
        cases: &[(&Case, u64)],
        variants: &[Variant],
        budget: &mut Budget,
    ) -> Result<Vec<VariantRun>> {
        let costs = self.costs;
        let version = |variant: &Variant| match &self.versions {
            Versions::Plain => None,
            Versions::Texts(fixes) => {
                let edits = variant.iter().flat_map(|&number| &changes[number].edits);
                Some(format!(
                    "{}\n",
                    runnable(&prepared(fixes, apply_edits(&self.text, edits)))
                ))
            }
            Versions::Switched { choices, .. } => {
                let chosen = variant.iter().flat_map(|number| &choices[number]);
                let pairs = chosen.map(|it| format!(" {} {}", it.site, it.version));
                Some(format!("0 0{}\n", pairs.collect::<String>()))
            }
        };
        let Some(versions) = variants.iter().map(version).collect::<Option<Vec<_>>>() else {
            let run = |(case, _): &(&Case, u64)| self.run_plainly(setup, case, budget);
            return cases.iter().map(run).collect();
        };
        let wants_marks = matches!(variants, [only] if only.is_empty());
        let trials = cases.iter().flat_map(|&(case, fuel)| {
            versions.iter().map(move |version| Trial {
                case,
                version,
                fuel,
                wants_marks,
            })
        });
        let (trials, limits) = (Vec::from_iter(trials), setup.problem.limits);
        let (outcomes, processes) =
            run_trials(&setup.runner, &self.built, &self.file, &trials, limits)?;
        // A case with files has the program copied beside them.
        let has_files = cases.iter().any(|(case, _)| !case.files.is_empty());
        let copying = if has_files { 3 } else { 1 };
        for seconds in processes {
            budget.spend(copying * costs.process);
            budget.note_run(seconds);
        }
        let outcome = |trial: TrialOutcome| {
            // Printing a byte takes about as long as a step.
            let steps = trial.steps + trial.stdout.len() as u64;
            budget.spend(costs.trial + trial.overhead + steps * costs.thousand_steps / 1000);
            trial.into()
        };
        Ok(outcomes.into_iter().map(outcome).collect())
    }

    fn run_plainly(&self, setup: &Setup, case: &Case, budget: &mut Budget) -> Result<VariantRun> {
        if budget.is_spent() {
            return Ok(VariantRun::default());
        }
        let run = setup.run_briefly(&self.built, case, 1.0)?;
        let end = match (Failure::of(&run, case, self.built.language), run.end) {
            (None, End::Exited(status)) => TrialEnd::Exited(status),
            (None, _) => TrialEnd::Exited(0),
            (_, End::Stopped(_)) => TrialEnd::Endless,
            _ => TrialEnd::Crashed,
        };
        let waited = 1_000_000 * u64::from(end == TrialEnd::Endless);
        let output = checker_of(&case.checker).output_of(case, &run);
        // What it wrote has to be read back and checked.
        let written: usize = output.files.iter().map(|file| file.bytes.len()).sum();
        let starting = case
            .tests()
            .map_or(0, |it| (it.start_seconds * 200_000.0) as u64);
        budget.spend(
            3 * self.costs.process + starting + waited + (written + output.stdout.len()) as u64,
        );
        budget.note_run(run.seconds);
        Ok(VariantRun {
            trial: TrialOutcome {
                end,
                stdout: output.stdout,
                ..TrialOutcome::default()
            },
            files: output.files,
            judgement: output.judgement,
        })
    }
}
