//! A build that notes what memory a program keeps its data in, and what it notes.

use anyhow::Result;

use super::recipe::Recipe;
use super::runner::Runner;
use super::shortcuts::lay_out;
use crate::language::{DataFile, Language};
use crate::sandbox::{End, MB};

const WATCHER: &str = ".grader-watcher";

/// What a program's own code did with one kind of memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// The distinct bytes that it read, but for zeros.
    pub bytes: u64,
    pub accesses: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryUse {
    pub heap: Traffic,
    /// Static memory and the stack.
    pub fixed: Traffic,
    /// The `fixed` bytes of the run that had the fewest.
    pub least_fixed_bytes: u64,
    /// Whether `malloc` or `calloc` ran.
    pub allocated: bool,
    /// At most so many bytes were left in blocks, even by a library. Zeros and a file's name do not
    /// count.
    pub filled: u64,
    /// Whether it read more in the heap than characters that a library had put there.
    pub beyond_text: bool,
}

impl MemoryUse {
    /// Each process leaves a line among the notes.
    pub fn parse(notes: &str) -> Option<Self> {
        let of_line = |line: &str| {
            let words = line.strip_prefix("memory-use ")?.split(' ');
            let numbers: Vec<u64> = words.map_while(|it| it.parse().ok()).collect();
            let numbers: [u64; 7] = numbers.try_into().ok()?;
            let traffic = |at: usize| Traffic {
                bytes: numbers[at],
                accesses: numbers[at + 1],
            };
            let [.., allocated, filled, beyond_text] = numbers;
            Some(Self {
                heap: traffic(0),
                fixed: traffic(2),
                least_fixed_bytes: traffic(2).bytes,
                allocated: allocated > 0,
                filled,
                beyond_text: beyond_text > 0,
            })
        };
        notes.lines().filter_map(of_line).reduce(Self::with)
    }

    /// What two runs show together.
    pub fn with(self, other: Self) -> Self {
        let most = |one: Traffic, other: Traffic| Traffic {
            bytes: one.bytes.max(other.bytes),
            accesses: one.accesses.max(other.accesses),
        };
        Self {
            heap: most(self.heap, other.heap),
            fixed: most(self.fixed, other.fixed),
            least_fixed_bytes: self.least_fixed_bytes.min(other.least_fixed_bytes),
            allocated: self.allocated || other.allocated,
            filled: self.filled.max(other.filled),
            beyond_text: self.beyond_text || other.beyond_text,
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
