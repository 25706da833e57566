//! The sandbox and the toolchains: what every program is built and run with.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::once::Once;
use super::toolchain::Toolchain;
use crate::language::{BuildLog, Language, Languages, Shortage};
use crate::model::Limits;
use crate::sandbox;
use crate::sandbox::{End, Folder, Job, Limit, MB, Outcome, Profile, Sandbox, inherited_limits};
use crate::text::{as_text, excerpt, listed};

/// For the grader's own small programs, and for an instructor's generators and checkers.
pub const TOOL_LIMITS: Limits = Limits {
    seconds: 30.0,
    memory_mb: 2048,
    stack_mb: 64,
    output_mb: 16,
    processes: false,
};

pub struct Runner {
    /// By the language's name.
    tools: HashMap<&'static str, Tools>,
    pub sandbox: Sandbox,
    /// The language whose compiler links, and builds the companion for a language that has none.
    linking: Option<&'static Language>,
}

/// What is found out about a language on this machine, each thing when it is first needed.
#[derive(Default)]
pub struct Tools {
    toolchain: Once<Toolchain>,
    companion: Once<Folder>,
    helper: Once<Folder>,
    has_fast_linker: Once<bool>,
    pub proven: Once<()>,
    pub sanitizer: Once<SanitizerState>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SanitizerState {
    Works,
    NotInstalled,
    DoesNotStart,
}

impl Runner {
    pub fn new(languages: &Languages) -> Result<Self> {
        let tools = languages
            .names()
            .into_iter()
            .map(|name| (name, Tools::default()));
        Ok(Self {
            tools: tools.collect(),
            sandbox: Sandbox::new()?,
            linking: languages
                .iter()
                .find(|language| language.compile_only.is_some()),
        })
    }

    pub fn tools(&self, language: &Language) -> &Tools {
        &self.tools[language.name.as_str()]
    }

    pub fn toolchain(&self, language: &Language) -> Result<&Toolchain> {
        self.tools(language)
            .toolchain
            .get(|| Toolchain::find(language))
    }

    /// The library that is loaded into a language's programs, if it has one.
    pub fn companion(&self, language: &Language) -> Result<Option<PathBuf>> {
        let source = language.frontend.and_then(|frontend| frontend.preload);
        let Some(source) = source.filter(|_| cfg!(target_os = "linux")) else {
            return Ok(None);
        };
        let builder = if language.compile_only.is_some() {
            Some(language)
        } else {
            self.linking
        };
        let Some(language) = builder.filter(|it| self.toolchain(it).is_ok()) else {
            return Ok(None);
        };
        let folder = self.tools(language).companion.get(|| {
            let folder = self.sandbox.folder()?;
            folder.write("companion.c", source.as_bytes())?;
            let tool = self.toolchain(language)?.tool.to_string_lossy();
            let words = "-x c -shared -fPIC -pthread companion.c -o companion.so".split(' ');
            let command = [&*tool].into_iter().chain(words);
            let outcome =
                self.link(language, command.map(str::to_owned).collect(), &folder, &[])?;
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

    /// The folder with the language's helper file, if its programs load one as they run.
    pub fn helper(&self, language: &Language) -> Result<Option<&Path>> {
        let helper = language
            .frontend
            .filter(|it| it.repeatable.is_none())
            .and_then(|it| it.helper);
        let Some((name, text)) = helper else {
            return Ok(None);
        };
        let folder = self.tools(language).helper.get(|| {
            let folder = self.sandbox.folder()?;
            folder.write(name, text.as_bytes())?;
            folder.seal().map(|()| folder)
        })?;
        Ok(Some(folder.path()))
    }

    /// Runs a build with the fast linker. Whatever that cannot link goes to the usual one, so that
    /// verdicts and messages do not depend on whether it is installed.
    pub fn link(
        &self,
        language: &Language,
        command: Vec<String>,
        folder: &Folder,
        readable: &[PathBuf],
    ) -> Result<Outcome> {
        if self.toolchain(language)?.tool == command[0] && self.has_fast_linker(language)? {
            let before = folder.files();
            let quick = [&command[..], &language.fast_linker].concat();
            let outcome = self.run_tool(language, quick, folder, readable)?;
            let is_over = matches!(outcome.end, End::Exited(0) | End::Stopped(_));
            if is_over || !BuildLog::new(&outcome.stderr).blames_the_linker() {
                return Ok(outcome);
            }
            // The second try may have another user id, which could not overwrite what the first
            // left.
            for left in folder
                .files()
                .iter()
                .filter(|name| before.binary_search(name).is_err())
            {
                std::fs::remove_file(folder.path().join(left))?;
            }
        }
        self.run_tool(language, command, folder, readable)
    }

    fn has_fast_linker(&self, language: &Language) -> Result<bool> {
        let probe = || {
            if language.fast_linker.is_empty() {
                return Ok(false);
            }
            let (folder, name) = (
                self.sandbox.folder()?,
                format!("empty.{}", language.extensions[0]),
            );
            folder.write(&name, b"int main(void) { return 0; }\n")?;
            let tool = self.toolchain(language)?.tool.display().to_string();
            let command = [&[tool, name][..], &language.fast_linker].concat();
            Ok(self.run_tool(language, command, &folder, &[])?.end == End::Exited(0))
        };
        self.tools(language).has_fast_linker.get(probe).copied()
    }

    /// Runs a compiler, or another tool of the build, confined.
    pub fn run_tool(
        &self,
        language: &Language,
        command: Vec<String>,
        folder: &Folder,
        readable: &[PathBuf],
    ) -> Result<Outcome> {
        let toolchain = self.toolchain(language)?;
        let path = format!("{}:/usr/local/bin:/usr/bin:/bin", toolchain.bin.display());
        let mut environment = vec![("PATH".to_owned(), path)];
        environment.extend(
            language
                .tool_variable
                .clone()
                .zip(Some(toolchain.tool.display().to_string())),
        );
        // In a UTF-8 locale gcc writes curly quotes, and a line would read differently from machine
        // to machine.
        environment.extend(
            language
                .preprocess
                .as_ref()
                .map(|_| ("LC_ALL".to_owned(), "C".to_owned())),
        );
        let limits = sandbox::Limits {
            seconds: language.build_seconds,
            memory: 1024 * MB,
            // A macro can expand without end. Other compilers reserve far more than they use.
            limit_address_space: language.preprocess.is_some(),
            stack: TOOL_LIMITS.stack_mb * MB,
            output: 8 * MB,
            file_size: 128 * MB,
            processes: true,
        };
        let is_students_command = command[0] == "/bin/sh";
        let readable = [&toolchain.readable, readable].concat();
        let job = Job {
            command,
            folder,
            stdin: &[],
            typing: None,
            environment,
            readable,
            profile: Profile::Build,
            limits,
        };
        let mut outcome = self.sandbox.run(job)?;
        let log = BuildLog::new(&outcome.stderr);
        match log.shortage().filter(|_| outcome.end != End::Exited(0)) {
            Some(Shortage::Disk) => self.sandbox.check_quota()?,
            // The compiler may meet its limit on address space before it is seen to be too large.
            Some(Shortage::Memory) => outcome.end = End::Stopped(Limit::Memory),
            shortage => ensure!(
                is_students_command || (shortage.is_none() && outcome.end != End::Signalled(9)),
                "the machine ran out of processes or memory during a build. Try again with fewer \
                 jobs.\n{}",
                excerpt(&log.0, 5)
            ),
        }
        Ok(outcome)
    }
}

/// Fails if the grader was started under limits that are lower than these, or than a build's.
pub fn check_inherited_limits(limits: Limits) -> Result<()> {
    let flags = inherited_limits(
        limits.stack_mb * MB,
        128 * MB,
        (3.0 * limits.seconds).max(TOOL_LIMITS.seconds),
    );
    let shown = listed(flags.iter().map(|flag| format!("`ulimit {flag}`")));
    ensure!(
        flags.is_empty(),
        "the grader was started under a hard limit from {shown}, which could fail a right \
         program or turn the sanitizer off. Start it from a shell without that limit"
    );
    Ok(())
}
