//! A build that notes what memory a program keeps its data in, and what it notes.

use anyhow::Result;

use super::recipe::Recipe;
use super::runner::Runner;
use super::shortcuts::lay_out;
use crate::language::{DataFile, Language};
use crate::sandbox::{End, MB};

const WATCHER: &str = ".grader-watcher";

/// What a program did with one kind of memory, itself or by the usual ways to copy and print.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// The distinct bytes that it read, but for zeros.
    pub bytes: u64,
    /// Those of the bytes that are not just characters that a library had put there.
    pub values: u64,
    pub accesses: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryUse {
    pub heap: Traffic,
    /// Static memory and the stack.
    pub fixed: Traffic,
    /// The `fixed` bytes of the run that had the fewest.
    pub least_fixed_bytes: u64,
    /// Whether `malloc`, `calloc` or `strdup` ran.
    pub allocated: bool,
    /// At most so many bytes were put in blocks, even by a library. Zeros and a file's name do not
    /// count.
    pub filled: u64,
    /// Whether some case did not come to its end, so that its use of memory is not known.
    pub is_partial: bool,
}

impl MemoryUse {
    /// Each process leaves a line among the notes.
    pub fn parse(notes: &str) -> Option<Self> {
        let of_line = |line: &str| {
            let words = line.strip_prefix("memory-use ")?.split(' ');
            let numbers: Vec<u64> = words.map_while(|it| it.parse().ok()).collect();
            let numbers: [u64; 8] = numbers.try_into().ok()?;
            let traffic = |at: usize| Traffic {
                bytes: numbers[at],
                values: numbers[at + 1],
                accesses: numbers[at + 2],
            };
            let [.., allocated, filled] = numbers;
            Some(Self {
                heap: traffic(0),
                fixed: traffic(3),
                least_fixed_bytes: traffic(3).bytes,
                allocated: allocated > 0,
                filled,
                is_partial: false,
            })
        };
        notes.lines().filter_map(of_line).reduce(Self::with)
    }

    /// What two runs show together.
    pub fn with(self, other: Self) -> Self {
        let most = |one: Traffic, other: Traffic| Traffic {
            bytes: one.bytes.max(other.bytes),
            values: one.values.max(other.values),
            accesses: one.accesses.max(other.accesses),
        };
        Self {
            heap: most(self.heap, other.heap),
            fixed: most(self.fixed, other.fixed),
            least_fixed_bytes: self.least_fixed_bytes.min(other.least_fixed_bytes),
            allocated: self.allocated || other.allocated,
            filled: self.filled.max(other.filled),
            is_partial: self.is_partial || other.is_partial,
        }
    }
}

/// `None` if the language has no watcher, or it does not build on this machine.
pub fn watched(
    runner: &Runner,
    language: &'static Language,
    recipe: &Recipe,
) -> Result<Option<Recipe>> {
    let Some(template) = &language.watcher else {
        return Ok(None);
    };
    let compile = || {
        let folder = lay_out(runner, language)?;
        let command = Recipe::default().command_on(runner, language, template, ["", WATCHER])?;
        let is_built = runner.run_tool(language, command, &folder, &[])?.end == End::Exited(0);
        Ok(folder.read(WATCHER, MB).filter(|_| is_built))
    };
    let Some(object) = runner.tools(language).watcher.get(compile)? else {
        return Ok(None);
    };
    let object = DataFile {
        name: WATCHER.to_owned(),
        bytes: object.clone().into(),
    };
    let recipe = Recipe {
        support: recipe.support.iter().cloned().chain([object]).collect(),
        ..recipe.lenient(language)
    };
    let flags = language
        .watch
        .iter()
        .chain(&runner.toolchain(language)?.flags.watch);
    // As a flag, it does no harm in a command of a Makefile that only compiles.
    Ok(Some(
        recipe
            .with_flags(flags)
            .with_flags([format!("-Wl,{WATCHER}")]),
    ))
}
