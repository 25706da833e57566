//! Builds an answer, a student's or the model, with a second try for C that is right in another standard than the usual one.

use anyhow::Result;

use super::ProblemJudge;
use super::build::{BuildFailure, Built, KEEP_PREPROCESSED, Recipe};
use crate::language::{C, Language};
use crate::program::Program;
use crate::rules::needs_preprocessing;

struct Dialect {
    language: &'static Language,
    /// Words of the compiler's that make it worth a try.
    marks: &'static [&'static str],
    flags: &'static [&'static str],
    note: &'static str,
}

static DIALECTS: [Dialect; 2] = [
    Dialect {
        language: &C,
        marks: &["conflicting types for", "different kind of symbol", "follows non-static declaration"],
        flags: &["-std=c17"],
        note: "It was built with -std=c17, because it uses a name, such as getline, that Linux's headers otherwise take.",
    },
    Dialect {
        language: &C,
        marks: &["'bool'", "'true'", "'false'"],
        flags: &["-include", "stdbool.h"],
        note: "It uses bool, true or false as only C23 allows. It was accepted, but older compilers need #include <stdbool.h>.",
    },
];

pub struct Accepted<'a> {
    pub built: Built,
    /// What it was built with, for the builds that follow.
    pub recipe: Recipe<'a>,
    pub note: Option<&'static str>,
}

impl ProblemJudge<'_> {
    /// A failure is always that of the first try. An instructor who names a standard gets that one alone.
    pub(super) fn build_in_any_dialect(&self, program: &Program) -> Result<Result<Accepted<'_>, BuildFailure>> {
        let mut recipe = self.recipe(program.language)?;
        let hurried = *program.language == C && recipe.custom.is_none() && !self.workshop.toolchain(&C)?.is_clang();
        if hurried {
            let mut rules = self.problem.rules.iter().flat_map(|set| &set.rules);
            recipe.flags.push(if rules.any(needs_preprocessing) { KEEP_PREPROCESSED } else { "-pipe" });
        }
        let mut outcome = self.workshop.build(program, &recipe)?;
        // A flag that only saves time must not be why a build fails, and messages on a preprocessed
        // source have lost its macros and columns.
        if hurried && outcome.as_ref().is_err_and(|failure| !failure.stopped) {
            recipe.flags.pop();
            outcome = self.workshop.build(program, &recipe)?;
        }
        let failure = match outcome {
            Ok(built) => return Ok(Ok(Accepted { built, recipe, note: None })),
            Err(failure) => failure,
        };
        let fixed =
            recipe.custom.is_some() || recipe.flags.iter().any(|flag| flag.starts_with("-std") || *flag == "-ansi");
        let likely = |dialect: &&Dialect| {
            dialect.language == program.language && dialect.marks.iter().any(|mark| failure.log.contains(mark))
        };
        for dialect in DIALECTS.iter().filter(|_| !fixed).filter(likely) {
            let recipe = Recipe { flags: [&recipe.flags, dialect.flags].concat(), ..recipe };
            if let Ok(built) = self.workshop.build(program, &recipe)? {
                return Ok(Ok(Accepted { built, recipe, note: Some(dialect.note) }));
            }
        }
        Ok(Err(failure))
    }
}
