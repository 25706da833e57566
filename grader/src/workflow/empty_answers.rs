//! For `verify`: answers with no work in them, which must earn next to nothing.

use crate::language::{Program, SourceFile};
use crate::model::{Kind, Problem, ProblemResult, round_score};
use crate::run::Sources;
use crate::text::{listed, paths, shown_score};

/// The share of a problem's points that an answer with no work in it may earn.
pub const STARTER_SHARE: f64 = 0.25;
/// Where a function must return something, zero is also "no". However the cases of a yes-or-no
/// question are chosen, one of its answers earns half.
const ZERO_SHARE: f64 = 0.5;

pub struct EmptyAnswer {
    pub name: &'static str,
    pub program: Program,
    allowed_share: f64,
}

impl EmptyAnswer {
    /// They are made from the model, or else from a starter.
    pub fn all(problem: &Problem) -> Vec<Self> {
        let starter = || {
            let mut languages = problem.languages.iter();
            languages.find_map(|it| problem.starter_in(it))
        };
        let pattern = problem.model.clone().or_else(starter);
        let does_nothing = without_code(problem, pattern.as_ref()).map(|program| Self {
            name: "a program that does nothing",
            program,
            allowed_share: STARTER_SHARE,
        });
        // Otherwise nothing but its own `main` calls a function.
        let is_called = !problem.harnesses.is_empty() || !problem.support.is_empty();
        let emptied = pattern
            .filter(|_| is_called)
            .and_then(|it| it.with_empty_bodies());
        let returns_nothing = emptied.map(|program| Self {
            name: "a program whose functions return nothing",
            allowed_share: match program.language.scripted {
                true => STARTER_SHARE,
                false => ZERO_SHARE,
            },
            program,
        });
        does_nothing.into_iter().chain(returns_nothing).collect()
    }

    /// What it earns, which is a fault if that is too much. So is a checker that fails on no output.
    pub fn conclusion(
        &self,
        problem: &Problem,
        graded: anyhow::Result<ProblemResult>,
    ) -> Result<String, String> {
        let name = self.name;
        let result = &graded.map_err(|why| format!("{name} would get no grade. {why:#}"))?;
        match excess(result, self.allowed_share) {
            Some(excess) => Err(format!("{}: {name} {excess}", problem.place)),
            None if result.failures().any(|check| check.kind == Kind::Build) => {
                Ok(format!("{name} does not build"))
            }
            None => Ok(format!("{name} scores {}", shown_score(result.score))),
        }
    }
}

fn without_code(problem: &Problem, pattern: Option<&Program>) -> Option<Program> {
    let language = pattern.map(|it| it.language);
    let language = language.or(problem.languages.first().copied())?;
    let mut program = pattern.cloned().unwrap_or_else(|| {
        let asked_for = problem.files_in(language).find(|it| language.is_source(it));
        let usual = format!("Main.{}", language.extensions[0]);
        let name = asked_for.map_or(usual, str::to_owned);
        let text = String::new();
        Program::new(language, vec![SourceFile { name, text }])
    });
    let main = Sources::of(&program, &[]).main.name;
    for file in &mut program.files {
        if file.name == main {
            file.text = language.stub.replace("{name}", paths::stem(&main));
        } else if language.is_source(&file.name) {
            file.text.clear();
        }
    }
    Some(program)
}

/// Ends a sentence about a program that earns more than this share of the points.
pub fn excess(result: &ProblemResult, allowed_share: f64) -> Option<String> {
    // What a rule takes off, a student gets back for a comment.
    let passed = || {
        let checks = result.checks.iter();
        checks.filter(|check| check.kind == Kind::Case && check.score > 0.0)
    };
    let earned = round_score(passed().map(|check| check.score).sum());
    (earned > round_score(allowed_share * result.max_score)).then(|| {
        format!(
            "earns {earned} of {} as it is, on {}. Add cases, or give those less weight",
            result.max_score,
            listed(passed().map(|check| &check.name))
        )
    })
}
