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

    /// `graded` is asked for each problem in turn. `grade` is for a program whose suggested fix was
    /// accepted before its problem changed.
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
            // A repair may be taken back, and the program as it was handed in then counts again.
            if let Some(repair) = &self.answers[team][problem].repair {
                let key = self.key_as_handed_in(team, problem);
                let old = self.stored(team).unwrap_or_default().results.remove(&key);
                let brought_up_to_date = |old: StoredResult| {
                    if old.basis == basis {
                        return Some(old);
                    }
                    let (fix, was) = (old.fix?, old.result.ok()?);
                    let result =
                        grade(problem, repair.original.as_ref()?).map(|it| ProblemResult {
                            suggested_fix: was.suggested_fix,
                            fix_is_for_staff: old.fix_is_for_staff,
                            ..it
                        });
                    Some(entry(result.map_err(|it| format!("{it:#}")), Some(fix)))
                };
                new.results
                    .extend(old.and_then(brought_up_to_date).map(|it| (key, it)));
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
