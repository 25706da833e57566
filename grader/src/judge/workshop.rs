//! The sandbox and the toolchains: what every problem builds and runs its programs with.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::build::{Built, Recipe};
use super::once::Once;
use super::toolchain::Toolchain;
use crate::assignment::{Case, Checker, Limits};
use crate::language::{LANGUAGES, Language};
use crate::program::{Program, SourceFile};
use crate::sandbox::{self, End, Folder, Job, Limit, MB, Outcome, Profile, Sandbox};
use crate::visible::{as_text, excerpt};

/// For the grader's own small programs, and for an instructor's generators and checkers.
pub const TOOL_LIMITS: Limits =
    Limits { seconds: 30.0, memory_mb: 2048, stack_mb: 64, output_mb: 16, processes: false };

const GOLD: [&str; 2] = ["-fuse-ld=gold", "-Wl,--no-posix-fallocate"];

pub struct Workshop {
    tools: [Tools; LANGUAGES.len()],
    pub sandbox: Sandbox,
}

#[derive(Default)]
pub struct Tools {
    toolchain: Once<Toolchain>,
    proven: Once<()>,
    companion: Once<Folder>,
    has_gold: Once<bool>,
    /// Why the sanitizers cannot be used, if they cannot.
    pub sanitizer_fault: Once<Option<String>>,
}

impl Workshop {
    pub fn new() -> Result<Self> {
        Ok(Self { tools: Default::default(), sandbox: Sandbox::new()? })
    }

    pub fn tools(&self, language: &Language) -> &Tools {
        &self.tools[language.index()]
    }

    pub fn toolchain(&self, language: &Language) -> Result<&Toolchain> {
        self.tools(language).toolchain.get(|| Toolchain::find(language))
    }

    /// Builds and runs a trivial program, so that a broken toolchain is never taken for a broken submission.
    pub fn prove(&self, language: &'static Language) -> Result<()> {
        let hello = || {
            let built = self.build_tool(&single_file(language, language.hello))?;
            let run = self.run(&built, &Case::new("hello", Checker::Exact), TOOL_LIMITS)?;
            ensure!(run.output.stdout == b"hello\n", "it {}. {}", run.end, excerpt(&as_text(&run.output.stderr), 10));
            Ok(())
        };
        self.toolchain(language)?;
        let why = || format!("a trivial {} program does not work here, so nobody was graded on it", language.title);
        self.tools(language).proven.get(|| hello().with_context(why)).copied()
    }

    /// Builds a program that is not a student's, and so must build.
    pub fn build_tool(&self, program: &Program) -> Result<Built> {
        match self.build(program, &Recipe::default())? {
            Ok(built) => Ok(built),
            Err(failure) => bail!("it does not build.\n{}", failure.log),
        }
    }

    /// The library of `companion.c`, for a language that can load it.
    pub fn companion(&self, language: &Language) -> Result<Option<PathBuf>> {
        if !language.c_family || !cfg!(target_os = "linux") {
            return Ok(None);
        }
        let folder = self.tools(language).companion.get(|| {
            let folder = self.sandbox.folder()?;
            folder.write("companion.c", include_bytes!("companion.c"))?;
            let toolchain = self.toolchain(language)?;
            let tool = toolchain.tool.to_string_lossy();
            let command = [&tool, "-x", "c", "-shared", "-fPIC", "-pthread", "companion.c", "-o", "companion.so"];
            let outcome = self.compile(language, command.map(str::to_owned).into(), &folder, &[])?;
            let log = excerpt(&as_text(&outcome.stderr), 10);
            ensure!(
                outcome.end == End::Exited(0),
                "{tool} cannot build a simple C file. Are the C library's headers installed?\n{log}"
            );
            folder.seal()?;
            Ok(folder)
        })?;
        Ok(Some(folder.path().join("companion.so")))
    }

    /// Runs a compiler, or another tool of the build, confined.
    pub fn compile(
        &self,
        language: &Language,
        command: Vec<String>,
        folder: &Folder,
        readable: &[PathBuf],
    ) -> Result<Outcome> {
        // The gold linker takes a fifth off a small build. Whatever it cannot link goes to the usual
        // one, so that verdicts and messages do not depend on whether it is installed.
        let links = language.c_family
            && self.toolchain(language)?.tool == command[0]
            && !command.iter().any(|word| word == "-c" || word == "-E");
        if links && self.has_gold(language)? {
            let before = folder.files();
            let with_gold = command.iter().cloned().chain(GOLD.map(str::to_owned)).collect();
            let outcome = self.run_tool(language, with_gold, folder, readable)?;
            let log = as_text(&outcome.stderr);
            if matches!(outcome.end, End::Exited(0) | End::Stopped(_))
                || !["gold", "collect2", "linker"].iter().any(|word| log.contains(word))
            {
                return Ok(outcome);
            }
            // The second try may have another user id, which could not overwrite what the first left.
            for left in folder.files().iter().filter(|name| before.binary_search(name).is_err()) {
                std::fs::remove_file(folder.path().join(left))?;
            }
        }
        self.run_tool(language, command, folder, readable)
    }

    fn has_gold(&self, language: &Language) -> Result<bool> {
        let probe = || {
            let tool = self.toolchain(language)?.tool.to_string_lossy();
            let folder = self.sandbox.folder()?;
            folder.write("empty.c", b"int main(void) { return 0; }\n")?;
            let command = [&tool, "empty.c"].into_iter().chain(GOLD).map(str::to_owned).collect();
            Ok(self.run_tool(language, command, &folder, &[])?.end == End::Exited(0))
        };
        self.tools(language).has_gold.get(probe).copied()
    }

    fn run_tool(
        &self,
        language: &Language,
        command: Vec<String>,
        folder: &Folder,
        readable: &[PathBuf],
    ) -> Result<Outcome> {
        let toolchain = self.toolchain(language)?;
        let path = format!("{}:/usr/local/bin:/usr/bin:/bin", toolchain.bin.display());
        let limits = sandbox::Limits {
            seconds: language.build_seconds,
            memory: 1024 * MB,
            // Compilers reserve far more than they use.
            limit_address_space: language.c_family,
            stack: TOOL_LIMITS.stack_mb * MB,
            output: 8 * MB,
            file_size: 128 * MB,
            processes: true,
        };
        let own_command = command[0] == "/bin/sh";
        let mut outcome = self.sandbox.run(Job {
            command,
            folder,
            stdin: &[],
            environment: vec![
                ("PATH".to_owned(), path),
                (language.tool_variable.to_owned(), toolchain.tool.display().to_string()),
            ],
            readable: [&toolchain.readable, readable].concat(),
            profile: Profile::Build,
            limits,
        })?;
        // gcc 12 ends its messages with a note on each flag that only later compilers know.
        let lines = outcome.stderr.split_inclusive(|&byte| byte == b'\n');
        outcome.stderr = lines
            .filter(|line| !line.starts_with(b"cc1: note: unrecognized command-line option"))
            .flatten()
            .copied()
            .collect();
        // A student's #error can say this too, so it is only a reason to look.
        let log = as_text(&outcome.stderr);
        if log.contains("No space left on device") || log.contains("Disk quota exceeded") {
            self.sandbox.check_quota()?;
        }
        // A line of the student's is quoted after a bar, and may say anything.
        let says = |marks: &[&str]| {
            outcome.end != End::Exited(0) && !log.contains(" | ") && marks.iter().any(|mark| log.contains(mark))
        };
        if !own_command
            && (says(&["Resource temporarily unavailable", "Killed signal"]) || outcome.end == End::Signalled(9))
        {
            bail!(
                "the machine ran out of processes or memory during a build. Try again with fewer jobs.\n{}",
                excerpt(&log, 5)
            );
        }
        // The compiler may meet its limit on address space before it is seen to be too large.
        if says(&["out of memory", "memory exhausted"]) {
            outcome.end = End::Stopped(Limit::Memory);
        }
        Ok(outcome)
    }
}

pub fn single_file(language: &'static Language, text: &str) -> Program {
    Program {
        language,
        files: vec![SourceFile { name: format!("Hello.{}", language.extensions[0]), text: text.to_owned() }],
    }
}
