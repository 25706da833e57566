//! Compiles one source to an object, unless just the same has been compiled before.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::language::{BuildLog, Language};
use crate::run::objects::Compiled;
use crate::run::recipe::Recipe;
use crate::run::runner::Runner;
use crate::run::sources::argument;
use crate::sandbox::{End, MB};

const OBJECT: &str = "grader.o";

/// One source, with all that it includes.
pub struct Unit<'a> {
    pub language: &'static Language,
    pub main: &'a str,
    pub files: BTreeMap<&'a str, &'a str>,
    pub flags: Vec<String>,
    /// A framework's own code gets more time and memory, and is kept for the whole class.
    pub is_framework: bool,
}

impl Unit<'_> {
    pub fn compiled(&self, runner: &Runner) -> Result<Compiled> {
        let recipe = Recipe {
            flags: self.flags.clone(),
            ..Recipe::default()
        };
        let mut values = recipe.placeholders(runner, self.language)?;
        values.push(("{sources}", vec![argument(self.main)]));
        let template = self.language.library_build.as_ref();
        let mut command = template
            .context("the language makes no objects")?
            .fill(&values);
        command.extend(["-o", OBJECT].map(str::to_owned));

        let digest = blake3::hash(serde_json::to_string(&(&command, &self.files))?.as_bytes());
        let entry = runner.objects.entry(digest, self.is_framework);
        entry.get(|| self.compile(runner, command)).cloned()
    }

    fn compile(&self, runner: &Runner, command: Vec<String>) -> Result<Compiled> {
        let folder = runner.sandbox.folder()?;
        for (name, text) in &self.files {
            folder.write(name, text.as_bytes())?;
        }
        let outcome = if self.is_framework {
            let mut job = runner.tool_job(self.language, command, &folder, &[])?;
            job.limits.seconds *= 10.0;
            job.limits.memory *= 3;
            runner.sandbox.run(job)?
        } else {
            runner.run_tool(self.language, command, &folder, &[])?
        };
        Ok(
            match folder
                .read(OBJECT, 128 * MB)
                .filter(|_| outcome.end == End::Exited(0))
            {
                Some(bytes) => Ok(bytes.into()),
                None => Err((outcome.end, Arc::new(BuildLog::new(&outcome.stderr)))),
            },
        )
    }
}
