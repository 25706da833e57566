//! Cases made from a seed, and answers from the model: for fresh cases, and for recording stored ones.

use anyhow::{Context, Result, bail, ensure};

use super::ProblemJudge;
use super::build::Built;
use super::ending::mishap;
use super::workshop::TOOL_LIMITS;
use crate::assignment::{Case, Checker, DataFile, split_arguments};
use crate::checker;
use crate::sandbox::{End, MB};
use crate::visible::excerpt;

impl ProblemJudge<'_> {
    /// The generator is run as `generator SEED NUMBER`. What it prints is the case's input. A file
    /// named `args` holds its arguments, and any other file that it writes is one of the case's.
    pub(super) fn fresh_cases(&self) -> Result<Vec<Case>> {
        let Some(generator) = &self.problem.generator else { return Ok(Vec::new()) };
        let shown = || format!("{}: the generator of `{}`", self.problem.place, self.problem.name);
        let built = self.workshop.build_tool(&generator.program).with_context(shown)?;
        let make = |(number, blank): (u32, &Case)| -> Result<Case> {
            let call = Case {
                arguments: vec![self.options.seed.to_string(), number.to_string()],
                ..Case::new(&blank.name, Checker::Exact)
            };
            let run = self.workshop.run(&built, &call, TOOL_LIMITS)?;
            ensure!(run.end == End::Exited(0), "{} {}. {}", shown(), run.end, excerpt(&run.stderr(), 10));
            let mut case = Case { stdin: run.output.stdout.into(), ..blank.clone() };
            for name in run.folder.files() {
                let bytes = run
                    .folder
                    .read(&name, 16 * MB)
                    .with_context(|| format!("{} wrote {name}, which cannot be read", shown()))?;
                match name.as_str() {
                    "args" => {
                        case.arguments = split_arguments(&bytes)
                            .with_context(|| format!("{} left a quote open in `args`", shown()))?
                    }
                    _ => case.files.push(DataFile { name, bytes: bytes.into() }),
                }
            }
            self.answered(case)
        };
        (1..).zip(&generator.cases).map(make).collect()
    }

    /// The case with what the model prints and writes as its expected output.
    pub fn answered(&self, mut case: Case) -> Result<Case> {
        let shown =
            format!("{}: the model solution of `{}`, on case `{}`", self.problem.place, self.problem.name, case.name);
        let model = self
            .model()?
            .with_context(|| format!("{}: there is no model in {}/solution/", self.problem.place, self.problem.name))?;
        let run = self.workshop.run(model, &case, self.problem.limits)?;
        if let Some((_, message)) = mishap(&run, &case, model.language) {
            bail!("{shown}: {message}");
        }
        if let Some(file) =
            case.expected_files.iter().find(|wanted| run.output.files.iter().all(|file| file.name != wanted.name))
        {
            bail!("{shown}: it did not write {}", file.name);
        }
        if case.checker == Checker::Regex {
            // What one run prints is a pattern for itself alone.
            case.expected = regex::escape(&crate::visible::as_text(&run.output.stdout)).into_bytes().into();
        } else {
            case.expected = run.output.stdout.into();
        }
        case.expected_files = run.output.files;
        checker::validate(&case).map_err(|why| anyhow::anyhow!("{shown}: {why}"))?;
        Ok(case)
    }

    pub(super) fn model(&self) -> Result<Option<&Built>> {
        let Some(model) = &self.problem.model else { return Ok(None) };
        let build = || match self.build_in_any_dialect(model)? {
            Ok(accepted) => Ok(accepted.built),
            Err(failure) => {
                self.workshop.prove(model.language)?;
                let at = failure
                    .location
                    .map_or(String::new(), |at| format!(" ({}/solution/{}:{})", self.problem.name, at.file, at.line));
                bail!(
                    "{}: the model solution of `{}` does not build{at}. {}\n{}",
                    self.problem.place,
                    self.problem.name,
                    failure.message,
                    failure.log
                )
            }
        };
        self.model.get(build).map(Some)
    }
}
