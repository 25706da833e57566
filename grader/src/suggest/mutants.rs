//! The model with all its changes behind switches, ready to run on any input.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::edits::candidates::{Evidence, Mutation, usual_slips};
use crate::edits::change::{Change, line_end, line_number, line_start};
use crate::edits::code::Code;
use crate::judge::Setup;
use crate::language::{Location, Node, Program, Slip, apply_edits};
use crate::model::{Call, Case, Harness};
use crate::mutation::budget::Budget;
use crate::mutation::schema::can_switch;
use crate::mutation::score::Scorer;
use crate::mutation::target::Target;
use crate::mutation::trial_build::{TrialBuild, VariantRun};
use crate::run::{BuildSpec, TrialEnd, TrialOutcome};
use crate::text::shortened;

const MOST_FILES: usize = 3;
const MOST_MUTANTS: usize = 400;
/// In one process, which has only a few seconds.
const MOST_TRIALS: usize = 1500;

/// A file's place among those that are built, and a row in it.
pub type Line = (usize, usize);

pub struct Mutant {
    file: usize,
    number: usize,
    pub evidence: Evidence,
    pub is_slip: bool,
}

struct FileBuild {
    /// Among the model's.
    index: usize,
    build: TrialBuild,
    changes: Vec<Change>,
}

pub struct Mutants<'a> {
    setup: &'a Setup<'a>,
    files: Vec<FileBuild>,
    pub all: Vec<Mutant>,
    /// Those that a case could run, and whose running is seen.
    pub lines: BTreeSet<Line>,
    pub scorer: Scorer<'a>,
    pub budget: Budget,
    most_fuel: u64,
}

/// What the model does on one input.
pub struct Answer {
    pub trial: TrialOutcome,
    pub status: i32,
    pub lines: BTreeSet<Line>,
}

/// With one driver for the calls of these cases, and none for any suite.
pub fn with_calls<'c>(spec: &BuildSpec, cases: impl IntoIterator<Item = &'c Case>) -> BuildSpec {
    let mut numbers = BTreeSet::new();
    let calls = cases.into_iter().filter_map(Case::call);
    let calls: Vec<Call> = calls
        .filter(|it| numbers.insert(it.number))
        .cloned()
        .collect();
    let mut spec = spec.with_program(spec.program.clone());
    let harness = (!calls.is_empty()).then_some(Harness::Calls(calls));
    spec.recipe.harnesses = harness.into_iter().collect();
    spec
}

/// Whether a call could come to this place.
fn is_callable(code: &Code, node: Node) -> bool {
    let name = code.function_around(node).function_name();
    name.is_some_and(|it| it.text() != "main")
}

impl<'a> Mutants<'a> {
    /// `None` if the model cannot be built so. Without `runs_main`, the cases are all calls.
    pub fn build(
        (setup, spec): (&'a Setup<'a>, &BuildSpec),
        runs_main: bool,
        is_wanted: impl Fn(&Mutation) -> bool,
        scorer: Scorer<'a>,
    ) -> Result<Option<Self>> {
        let Program {
            language, files, ..
        } = &spec.program;
        let is_own = |&index: &usize| {
            let name = &files[index].name;
            language.is_source(name) && spec.recipe.support.iter().all(|it| it.name != *name)
        };
        let mut own = Vec::from_iter((0..files.len()).filter(is_own));
        own.sort_by_key(|&index| std::cmp::Reverse(files[index].text.len()));
        own.truncate(MOST_FILES);
        let mut this = Self {
            setup,
            files: Vec::new(),
            all: Vec::new(),
            lines: BTreeSet::new(),
            scorer,
            budget: Budget::seconds(60.0),
            most_fuel: 0,
        };
        for (file, &index) in own.iter().enumerate() {
            let tree = language.parse([&*files[index].text]);
            let Some((target, tree)) = Target::new(setup, spec, index).zip(tree) else {
                return Ok(None);
            };
            let code = Code::new(&tree, target.fixes);
            let can_build = |it: &Mutation| {
                target.fixes.trial.switch.is_none() || can_switch(&code, &it.change)
            };
            let mutations = usual_slips(&code)
                .into_iter()
                .filter(|it| is_wanted(it) && can_build(it));
            let mutations = Vec::from_iter(mutations.take(MOST_MUTANTS / own.len()));
            let changes = Vec::from_iter(mutations.iter().map(|it| it.change.clone()));
            let Some(build) = target.watched_build(&code, &changes, &mut this.budget)? else {
                return Ok(None);
            };
            let held = mutations
                .iter()
                .enumerate()
                .filter(|(number, _)| build.holds(*number));
            this.all.extend(held.map(|(number, it)| Mutant {
                file,
                number,
                evidence: it.evidence,
                is_slip: it.is_slip,
            }));
            let does_nothing = regex::regex!(r#"^(global |nonlocal |[rf]?["']|;$)"#);
            let watched = Target::watched(&code)
                .into_iter()
                .filter(|it| !does_nothing.is_match(it.text()));
            let runnable = watched.filter(|it| runs_main || is_callable(&code, *it));
            this.lines.extend(runnable.map(|it| (file, it.row())));
            this.files.push(FileBuild {
                index,
                build,
                changes,
            });
            this.most_fuel = target.most_fuel();
        }
        Ok((!own.is_empty()).then_some(this))
    }

    /// `None` where it fails, or takes too long to be run thousands of times.
    pub fn answers(&mut self, cases: &[Case]) -> Result<Vec<Option<Answer>>> {
        let fuelled = Vec::from_iter(cases.iter().map(|case| (case, self.most_fuel / 20)));
        let mut answers = Vec::from_iter(cases.iter().map(|_| None));
        for (file, FileBuild { build, .. }) in self.files.iter().enumerate() {
            let runs = build.run_unchanged(self.setup, &fuelled, &mut self.budget)?;
            for (answer, VariantRun { trial, .. }) in answers.iter_mut().zip(runs) {
                let lines =
                    BTreeSet::from_iter(build.rows_of(&trial).into_iter().map(|row| (file, row)));
                match (&mut *answer, &trial.end) {
                    (Some(Answer { lines: all, .. }), _) => all.extend(lines),
                    (None, &TrialEnd::Exited(status)) if file == 0 => {
                        *answer = Some(Answer {
                            trial,
                            status,
                            lines,
                        })
                    }
                    (None, _) => {}
                }
            }
        }
        Ok(answers)
    }

    /// For each case, with the model's steps on it, whether each mutant fails it. `None` where the
    /// mutant did not run.
    pub fn failures(
        &mut self,
        mutants: &[usize],
        cases: &[(&Case, u64)],
    ) -> Result<Vec<Vec<Option<bool>>>> {
        let mut all = vec![vec![None; mutants.len()]; cases.len()];
        // A slower way to the right answer is no failure.
        let fuel = |steps: u64| (3000 + 100 * steps).min(self.most_fuel);
        let cases = Vec::from_iter(cases.iter().map(|&(case, steps)| (case, fuel(steps))));
        for (file, FileBuild { build, changes, .. }) in self.files.iter().enumerate() {
            let columns =
                Vec::from_iter((0..mutants.len()).filter(|&it| self.all[mutants[it]].file == file));
            let variants =
                Vec::from_iter(columns.iter().map(|&it| vec![self.all[mutants[it]].number]));
            let together = (MOST_TRIALS / variants.len().max(1)).max(1);
            for (cases, rows) in cases.chunks(together).zip(all.chunks_mut(together)) {
                if self.budget.is_spent() || variants.is_empty() {
                    break;
                }
                let runs = build.run(self.setup, changes, cases, &variants, &mut self.budget)?;
                for (index, run) in runs.into_iter().enumerate() {
                    let (row, reviews) = (index / columns.len(), self.scorer.reviews);
                    let has_run = run.trial.steps > 0 || run.trial.end != TrialEnd::Crashed;
                    if has_run && !self.budget.is_spent() {
                        rows[row][columns[index % columns.len()]] =
                            Some(!self.scorer.passes(cases[row].0, run));
                    }
                    self.budget
                        .spend((self.scorer.reviews - reviews) * Scorer::cost(cases[row].0));
                }
            }
        }
        Ok(all)
    }

    pub fn location(&self, (file, row): Line) -> Location {
        Location::new(&self.files[file].build.file, row + 1)
    }

    fn changed_text(&self, mutant: usize) -> (&FileBuild, &Change, String) {
        let Mutant { file, number, .. } = self.all[mutant];
        let file = &self.files[file];
        let change = &file.changes[number];
        (file, change, apply_edits(&file.build.text, &change.edits))
    }

    pub fn changed_program(&self, model: &Program, mutant: usize) -> Program {
        let (file, _, text) = self.changed_text(mutant);
        let mut program = model.clone();
        program.files[file.index].text = text;
        program
    }

    /// Its line, and what it does there.
    pub fn described(&self, mutant: usize) -> (Location, String) {
        let (file, change, new) = self.changed_text(mutant);
        let old = &file.build.text;
        let is_removal = matches!(change.slip, Slip::ExtraStatement | Slip::ExtraOutput);
        let same = old
            .bytes()
            .zip(new.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        let at = if is_removal {
            change.about.start
        } else {
            old.floor_char_boundary(same)
        };
        // On a long line, only the code around the change.
        let (start, end) = (line_start(old, at), line_end(old, at));
        let is_long = old[start..end].trim().len() > 40
            && (change.about.start..=change.about.end).contains(&at);
        let part = match is_long || is_removal {
            true => change.about.start.max(start)..change.about.end,
            false => start..old.len(),
        };
        let quoted = |text: &str| {
            let end = (part.end + text.len())
                .saturating_sub(old.len())
                .clamp(at, line_end(text, at));
            format!(
                "`{}`",
                shortened(text[part.start..text.floor_char_boundary(end)].trim(), 100)
            )
        };
        let text = match is_removal {
            true => format!("{} is left out", quoted(old)),
            false => format!("{} becomes {}", quoted(old), quoted(&new)),
        };
        (
            self.location((self.all[mutant].file, line_number(old, at) - 1)),
            text,
        )
    }
}
