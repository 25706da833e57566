//! The sandbox and the toolchains: what every program is built and run with.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};

use super::objects::Objects;
use super::once::Once;
use super::prepared::Prepared;
use super::spare::SpareCores;
use super::toolchain::Toolchain;
use crate::language::{BuildLog, Language, Languages, Shortage};
use crate::model::Limits;
use crate::sandbox;
use crate::sandbox::{
    End, Folder, Job, JobResult, Limit, MB, Profile, Resident, Sandbox, inherited_limits,
};
use crate::text::{as_text, excerpt, listed};

/// For the grader's own small programs, and for an instructor's generators and checkers.
pub const TOOL_LIMITS: Limits = Limits {
    seconds: 30.0,
    usual_seconds: 30.0,
    memory_mb: 2048,
    stack_mb: 64,
    output_mb: 16,
    processes: false,
};

pub struct Runner {
    /// By the language's name.
    tools: HashMap<&'static str, Tools>,
    pub prepared: Prepared,
    pub(super) objects: Objects,
    pub sandbox: Sandbox,
    pub spare: SpareCores,
    linking: Option<&'static Language>,
}

/// What is found out about a language on this machine, each thing when it is first needed.
#[derive(Default)]
pub struct Tools {
    toolchain: Once<Toolchain>,
    companion: Once<Folder>,
    helper: Once<Folder>,
    lacks_fast_linker: AtomicBool,
    pub idle_compilers: Mutex<Vec<(Resident, Folder)>>,
    /// A compiled driver for trials, and whether the compiler has the language's `checks`.
    pub trial_driver: Once<Option<(Vec<u8>, bool)>>,
    /// The language's compiled `watcher`.
    pub watcher: Once<Option<Vec<u8>>>,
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
            prepared: Prepared::new()?,
            objects: Objects::default(),
            sandbox: Sandbox::new()?,
            spare: SpareCores::default(),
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
        let own =
            Some(language).filter(|it| it.compile_only.is_some() && self.toolchain(it).is_ok());
        let Some(language) = own.or_else(|| self.linking()) else {
            return Ok(None);
        };
        let folder = self.tools(language).companion.get(|| {
            let folder = self.sandbox.folder()?;
            folder.write("companion.c", source.as_bytes())?;
            self.build_shared_object(language, &folder, "companion")?;
            Ok(folder)
        })?;
        Ok(Some(folder.path().join("companion.so")))
    }

    /// The language whose compiler builds the grader's own C, if this machine has it.
    pub fn linking(&self) -> Option<&Language> {
        self.linking.filter(|it| self.toolchain(it).is_ok())
    }

    /// Builds `STEM.c` as `STEM.so`, and seals the folder.
    pub fn build_shared_object(
        &self,
        language: &Language,
        folder: &Folder,
        stem: &str,
    ) -> Result<()> {
        let tool = self.toolchain(language)?.tool.to_string_lossy();
        let words = format!("-x c -shared -fPIC -pthread {stem}.c -o {stem}.so");
        let command = [&*tool].into_iter().chain(words.split(' '));
        let outcome = self.link(language, command.map(str::to_owned).collect(), folder, &[])?;
        let log = excerpt(&as_text(&outcome.stderr), 10);
        ensure!(
            outcome.end == End::Exited(0),
            "{tool} cannot build a simple C file. Are the C library's headers installed?\n{log}"
        );
        folder.seal()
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
            let modules = language.frontend.iter().flat_map(|it| it.modules);
            for (name, text) in modules.chain([&(name, text)]) {
                folder.write(name, text.as_bytes())?;
            }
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
    ) -> Result<JobResult> {
        let lacks_it = &self.tools(language).lacks_fast_linker;
        if self.toolchain(language)?.tool == command[0]
            && !language.fast_linker.is_empty()
            && !lacks_it.load(Relaxed)
        {
            let before = folder.files();
            let quick = [&command[..], &language.fast_linker].concat();
            let outcome = self.run_tool(language, quick, folder, readable)?;
            let is_over = matches!(outcome.end, End::Exited(0) | End::Stopped(_));
            let log = BuildLog::new(&outcome.stderr);
            // Where it is missing, or does not know a flag, that is the whole complaint, if any.
            let is_missing = log.0.is_empty()
                || [
                    "cannot find 'ld'",
                    "-fuse-ld",
                    "-fno-use-linker",
                    "posix-fallocate",
                ]
                .iter()
                .any(|mark| log.0.contains(mark));
            if is_over || !(is_missing || log.blames_the_linker()) {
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
            let outcome = self.run_tool(language, command, folder, readable)?;
            lacks_it.fetch_or(outcome.end == End::Exited(0) && is_missing, Relaxed);
            return Ok(outcome);
        }
        self.run_tool(language, command, folder, readable)
    }

    /// How a compiler, or another tool of the build, is confined.
    pub fn tool_job<'a>(
        &self,
        language: &Language,
        command: Vec<String>,
        folder: &'a Folder,
        readable: &[PathBuf],
    ) -> Result<Job<'a>> {
        let toolchain = self.toolchain(language)?;
        let path = format!("{}:/usr/local/bin:/usr/bin:/bin", toolchain.bin.display());
        let mut environment = vec![("PATH".to_owned(), path)];
        environment.extend(toolchain.environment.clone());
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

        let readable = [&toolchain.readable, readable].concat();
        Ok(Job {
            command,
            server: None,
            folder,
            stdin: &[],
            typing: None,
            link: None,
            environment,
            readable,
            profile: Profile::Build,
            limits,
        })
    }

    pub fn run_tool(
        &self,
        language: &Language,
        command: Vec<String>,
        folder: &Folder,
        readable: &[PathBuf],
    ) -> Result<JobResult> {
        let is_students_command = command[0] == "/bin/sh";
        let job = self.tool_job(language, command, folder, readable)?;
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
