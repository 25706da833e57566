//! One try at a build.

use std::path::Path;

use anyhow::Result;

use super::built::{Build, Built, Start};
use super::harness::compile_with_drivers;
use super::recipe::Recipe;
use super::runner::Runner;
use crate::language::{Program, Template};
use crate::sandbox::Server;

/// One run of the compiler, and one more for each harness.
pub struct Attempt {
    pub program: Program,
    pub recipe: Recipe,
    pub launch: Launch,
}

/// What starts the program, once it is built.
pub enum Launch {
    Usual,
    /// A host, which has loaded the sanitizer already.
    Host(Server),
    /// The driver for trials, with these words in place of the command's last, and the class and
    /// the file that the program itself starts in.
    Driver(&'static Template, [String; 2]),
}

impl Attempt {
    pub fn new(program: Program, recipe: Recipe) -> Self {
        Self {
            program,
            recipe,
            launch: Launch::Usual,
        }
    }

    /// A screen that is quicker to link and to start. Its runs also note a read of an unset array,
    /// or of an unset variable whose address is taken.
    pub fn hosted(
        runner: &Runner,
        host: &Path,
        program: &Program,
        recipe: &Recipe,
    ) -> Result<Self> {
        let language = program.language;
        let mut recipe = recipe.screening(runner, language)?;
        let by_call = &runner.toolchain(language)?.flags.checks_by_call;
        let loadable = language.shortcuts.loadable.iter().chain(by_call);
        recipe.flags.extend(loadable.cloned());
        let server = Server {
            command: vec![host.join("host").display().to_string()],
            folder: host.to_owned(),
            own_words: 0,
        };
        Ok(Self {
            launch: Launch::Host(server),
            ..Self::new(program.clone(), recipe)
        })
    }

    pub fn build(&self, runner: &Runner) -> Result<Build> {
        let mut build = compile_with_drivers(runner, &self.program, &self.recipe)?;
        match (&mut build, &self.launch) {
            (Build::Built(built), Launch::Host(server)) => {
                built.start = Start::Loaded(server.clone());
            }
            (Build::Built(built), Launch::Driver(template, entry)) => {
                built.entry = entry.clone();
                start_in_driver(built, template);
                for part in built.parts.iter_mut().flat_map(|it| &mut it.outcome) {
                    start_in_driver(part, template);
                }
            }
            _ => {}
        }
        Ok(build)
    }
}

fn start_in_driver(built: &mut Built, template: &Template) {
    let [class, main] = built.entry.clone();
    let words = template.fill(&[("{class}", vec![class]), ("{main}", vec![main])]);
    built.command.0.pop();
    built.start = Start::Driver(words.len().saturating_sub(1));
    built.command.0.extend(words);
}
