//! Hands an output to its case's checker, with all that the problem knows.

use anyhow::{Context, Result};

use super::asks_again::asks_again;
use super::setup::Setup;
use crate::compare::{DialogueJudge, Output, Review, Setting};
use crate::language::Program;
use crate::model::Case;

impl Setup<'_> {
    /// Has `work` done by the judge of a case, for a program with this source.
    pub fn with_judge<T>(
        &self,
        case: &Case,
        source: Option<&Program>,
        work: impl FnOnce(DialogueJudge) -> Result<T>,
    ) -> Result<T> {
        let program = self.checker_program(case)?;
        let judge = DialogueJudge {
            checker: self.checker(case),
            values: self.values(),
            setting: Setting {
                version: 0,
                program: program.map(|built| (&*self.runner, &**built)),
                source,
            },
            asks_again: &|case, turn| asks_again(self, case, turn),
        };
        let checker = || self.name_of("checker program");
        work(judge).with_context(|| format!("{} failed on case `{}`", checker(), case.name))
    }

    /// Judges one output by itself, and leaves it as it was judged.
    pub fn review(
        &self,
        case: &Case,
        source: Option<&Program>,
        output: &mut Output,
    ) -> Result<Review> {
        self.with_judge(case, source, |it| it.review(case, output, None))
    }
}
