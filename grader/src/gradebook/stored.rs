//! Keeps a team's results in the results folder, and finds each answer's among them.

use anyhow::Result;

use super::answer::digest_of;
use super::class::Class;
use super::scorer::Judged;
use crate::language::{Program, SourceFile};
use crate::model::ProblemResult;
use crate::store::{StoredFix, StoredResult, StoredResults};
use crate::text::digest;

/// The files that a fix changes, and the fixed program's result.
pub type GradedFix<'a> = (&'a [SourceFile], &'a ProblemResult);

impl Class<'_> {
    pub fn stored(&self, team: usize) -> Result<StoredResults> {
        StoredResults::read(self.folder, &self.ids(team))
    }

    /// `graded` is asked for each problem in turn. `grade` is for a repaired program as it was
    /// handed in.
    pub fn store<'f>(
        &self,
        team: usize,
        graded: impl Fn(usize) -> (Judged, Option<GradedFix<'f>>),
        grade: impl Fn(usize, &Program) -> Result<ProblemResult>,
    ) -> Result<StoredResults> {
        let mut new = StoredResults::default();
        for (problem, spec) in self.assignment.problems.iter().enumerate() {
            let options = format!("{} {}", self.options.seed, self.options.sanitize);
            let basis = digest([spec.fingerprint.as_bytes(), options.as_bytes()]);
            let entry = |result: Result<ProblemResult, String>, fix| StoredResult {
                basis: basis.clone(),
                lists_wordings: true,
                fix_is_for_staff: result.as_ref().is_ok_and(|it| it.fix_is_for_staff),
                wrong_output: result.as_ref().ok().and_then(|it| it.wrong_output.clone()),
                result,
                fix,
            };
            // The program as it was handed in bounds a repair's cost, and counts again if that is taken back.
            if let Some(original) = self.answers[team][problem]
                .repair
                .iter()
                .find_map(|it| it.original.as_ref())
            {
                let key = self.key_as_handed_in(team, problem);
                let own = match self.stored(team).unwrap_or_default().results.remove(&key) {
                    Some(old) if old.basis == basis && old.result.is_ok() => old,
                    old => {
                        let was = old.as_ref().and_then(|it| it.result.as_ref().ok());
                        let result = grade(problem, original).map(|it| ProblemResult {
                            suggested_fix: was.and_then(|it| it.suggested_fix.clone()),
                            fix_is_for_staff: old.as_ref().is_some_and(|it| it.fix_is_for_staff),
                            ..it
                        });
                        entry(
                            result.map_err(|it| format!("{it:#}")),
                            old.and_then(|it| it.fix),
                        )
                    }
                };
                new.results.insert(key, own);
            }
            let (Some(program), (judged, fix)) = (self.program(team, problem), graded(problem))
            else {
                continue;
            };
            let fix = fix
                .filter(|(files, _)| !self.serves_another(team, problem, files))
                .map(|(files, result)| {
                    let fixed = program.files.iter().map(|old| {
                        let new = files.iter().find(|it| it.name == old.name);
                        new.unwrap_or(old).clone()
                    });
                    let key = self.key(problem, &digest_of(&Vec::from_iter(fixed)));
                    new.results
                        .insert(key.clone(), entry(Ok(result.clone()), None));
                    let named = |it: &SourceFile| SourceFile {
                        name: self.name_in_fixes(team, problem, &it.name),
                        text: it.text.clone(),
                    };
                    StoredFix {
                        files: files.iter().map(named).collect(),
                        key,
                    }
                });
            let result = match judged {
                Judged::Graded(result) => Ok(*result),
                Judged::Failed(why) => Err(why),
                Judged::NoProgram => continue,
            };
            let key = self.key(problem, &digest_of(&program.files));
            new.results.insert(key, entry(result, fix));
        }
        new.save(self.folder, &self.ids(team))?;
        Ok(new)
    }

    /// Whether one of these files is also part of another problem's program, whose result with the
    /// fix is not known.
    fn serves_another(&self, team: usize, problem: usize, files: &[SourceFile]) -> bool {
        let files_of = |problem| {
            self.program(team, problem)
                .into_iter()
                .flat_map(|it| &it.files)
        };
        let mut changed =
            files_of(problem).filter(|old| files.iter().any(|it| it.name == old.name));
        let others = || {
            (0..self.answers[team].len())
                .filter(|it| *it != problem)
                .flat_map(files_of)
        };
        changed.any(|file| others().any(|it| it == file))
    }

    /// The result of the program that is graded now.
    pub fn judged(&self, stored: &StoredResults, team: usize, problem: usize) -> Judged {
        match self.program(team, problem) {
            Some(program) => judged_under(stored, &self.key(problem, &digest_of(&program.files))),
            None => Judged::NoProgram,
        }
    }

    /// Whether that result is from a grader that listed no wordings.
    pub(super) fn lacks_wordings(
        &self,
        stored: &StoredResults,
        team: usize,
        problem: usize,
    ) -> bool {
        let key = self
            .program(team, problem)
            .map(|it| self.key(problem, &digest_of(&it.files)));
        key.and_then(|it| stored.results.get(&it))
            .is_some_and(|it| !it.lists_wordings)
    }

    /// The judge's result, with the decisions on its wordings applied.
    pub fn decided(&self, problem: usize, judged: Judged) -> Option<ProblemResult> {
        let Judged::Graded(mut result) = judged else {
            return None;
        };
        result.decide_wordings(&self.wordings.all[problem]);
        Some(*result)
    }

    /// The result of the program without its repair, with its wordings decided.
    pub(super) fn as_handed_in(
        &self,
        stored: &StoredResults,
        team: usize,
        problem: usize,
    ) -> Option<ProblemResult> {
        self.decided(
            problem,
            judged_under(stored, &self.key_as_handed_in(team, problem)),
        )
    }

    pub(super) fn key_as_handed_in(&self, team: usize, problem: usize) -> String {
        self.key(problem, &self.answers[team][problem].source)
    }

    pub(super) fn key(&self, problem: usize, source: &str) -> String {
        format!("{} {source}", self.assignment.problems[problem].name)
    }
}

pub fn judged_under(stored: &StoredResults, key: &str) -> Judged {
    let Some(entry) = stored.results.get(key) else {
        return Judged::Failed(
            "This version of the program has not been graded. Run `grader grade` again.".to_owned(),
        );
    };
    match &entry.result {
        Ok(result) => Judged::Graded(Box::new(ProblemResult {
            fix_is_for_staff: entry.fix_is_for_staff,
            wrong_output: entry.wrong_output.clone(),
            ..result.clone()
        })),
        Err(why) => Judged::Failed(why.clone()),
    }
}
