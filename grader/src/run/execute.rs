//! Runs a built program on one input.

use std::path::Path;

use anyhow::{Context, Result};

use super::built::{Built, Start, Unbuilt};
use super::input::Input;
use super::notes::{CompanionNotes, NOTES};
use super::runner::{Runner, TOOL_LIMITS};
use super::shortcuts::interpreter_server;
use super::working_folder;
use crate::language::DataFile;
use crate::model::{
    Case, Entry, Limits, TEST_PLACEHOLDER, TEST_RESULTS, TestChoice, filter_in, split_test_results,
};
use crate::sandbox;
use crate::sandbox::{End, Exchange, Folder, Job, Link, MB, Profile, Typing};
use crate::text::as_text;

/// A checker program's exit statuses, as on Kattis.
pub const APPROVED: i32 = 42;
pub const REJECTED: i32 = 43;

/// What a function prints does not count, so it may print this many times as much.
const CHATTER: u64 = 16;
const MIN_FILE_SIZE: u64 = 16 * MB;
/// How many files are read back after a run, unless more are expected.
const MAX_FILES: usize = 32;
const SANITIZER_OPTIONS: &str = "detect_leaks=0:allocator_may_return_null=1:\
    detect_stack_use_after_return=1:handle_sigfpe=1:verify_asan_link_order=0:print_legend=0:\
    quarantine_size_mb=32";

pub struct Run {
    pub input: Input,
    pub end: End,
    pub stdout: Vec<u8>,
    /// Without the path of the program's folder.
    pub stderr: String,
    /// Bytes written to stdout and stderr.
    pub printed: [u64; 2],
    /// The length of stdout each time that it waited for typed input.
    pub reads: Vec<usize>,
    pub seconds: f64,
    pub limits: Limits,
    pub left_processes: bool,
    /// Whether a fork server started it.
    pub was_forked: bool,
    pub notes: CompanionNotes,
    /// Why it was not run at all.
    pub unbuilt: Option<Unbuilt>,
    /// For a dialogue: how it went, and the checker program's own run.
    pub exchange: Exchange,
    pub judge: Option<Box<Run>>,
    /// Kept so that the files that it wrote can be read.
    pub folder: Folder,
    pub(super) file_size: u64,
    /// The program's own files, which were copied into that folder.
    copied: Vec<String>,
}

impl Run {
    fn never_started(
        runner: &Runner,
        input: &Input,
        limits: Limits,
        why: &Unbuilt,
    ) -> Result<Self> {
        Ok(Self {
            input: input.clone(),
            end: End::Exited(127),
            stdout: Vec::new(),
            stderr: String::new(),
            printed: [0; 2],
            reads: Vec::new(),
            seconds: 0.0,
            limits,
            left_processes: false,
            was_forked: false,
            notes: CompanionNotes::default(),
            unbuilt: Some(why.clone()),
            exchange: Exchange::default(),
            judge: None,
            folder: runner.sandbox.folder()?,
            file_size: 0,
            copied: Vec::new(),
        })
    }

    /// Whether the checker program found fault with it before it had ended. How it then ended is
    /// beside the point.
    pub fn was_rejected_first(&self) -> bool {
        let is_first =
            |judge: &Run| !judge.exchange.saw_the_end && judge.end != End::Exited(APPROVED);
        self.judge.as_deref().is_some_and(is_first)
    }

    /// Differs if what it printed does, or what it wrote to the files that it had to write.
    pub fn digest(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.stdout);
        for DataFile { name, .. } in &self.input.expected_files {
            hasher.update(&self.folder.read(name, self.file_size).unwrap_or_default());
        }
        hasher.finalize()
    }

    /// The lines that a framework's driver left, and those that something else put among them.
    pub fn test_results(&self) -> (String, String) {
        let results = self.folder.read(TEST_RESULTS, self.file_size);
        split_test_results(&self.input.stdin, &results.unwrap_or_default())
    }

    /// Each cell of a notebook that failed, by its number, with the trace.
    pub fn failed_cells(&self) -> Vec<(usize, String)> {
        let notes = self
            .folder
            .read(".grader-cells", 100_000)
            .unwrap_or_default();
        let notes = as_text(&notes).replace(&format!("{}/", self.folder.path().display()), "");
        let records = notes.split('\x1e').filter_map(|it| it.split_once('\n'));
        let cell = |(number, trace): (&str, &str)| Some((number.parse().ok()?, trace.to_owned()));
        records.filter_map(cell).collect()
    }

    /// The files that it left, of those that are `wanted`. So many are `expected`.
    pub fn files(&self, expected: usize, wanted: impl Fn(&str) -> bool) -> Vec<DataFile> {
        let names = self
            .folder
            .files()
            .into_iter()
            .filter(|name| wanted(name) && name != NOTES && !self.copied.contains(name));
        let read = |name: String| {
            Some(DataFile {
                bytes: self.folder.read(&name, self.file_size)?.into(),
                name,
            })
        };
        names
            .take(MAX_FILES.max(expected))
            .filter_map(read)
            .collect()
    }
}

pub fn execute(runner: &Runner, built: &Built, case: &Case, limits: Limits) -> Result<Run> {
    execute_with(runner, built, case, &Input::of(case), limits)
}

/// Runs a program that is not a student's answer to a case, such as a generator.
pub fn execute_tool(runner: &Runner, built: &Built, input: &Input, limits: Limits) -> Result<Run> {
    start(runner, built, input, limits, None)
}

/// Runs the part of the program that the case is for, on an input that may differ from the case's.
pub fn execute_with(
    runner: &Runner,
    built: &Built,
    case: &Case,
    input: &Input,
    mut limits: Limits,
) -> Result<Run> {
    limits.seconds *= input.seconds.map_or(1.0, |own| own / limits.usual_seconds);
    let part = match built.part_for(case) {
        Ok(part) => part,
        Err(why) => return Run::never_started(runner, input, limits, why),
    };
    match &case.entry {
        Entry::Main => {}
        Entry::Dialogue => {
            let judge = built
                .judge
                .as_deref()
                .context("a dialogue needs a checker program")?;
            return converse(runner, [part, judge], case, input, limits);
        }
        Entry::Call(..) => limits.output_mb *= CHATTER,
        Entry::Tests(_, tests) => {
            limits.output_mb *= CHATTER;
            limits.processes |= tests.forks;
        }
    }
    start(runner, part, input, limits, None)
}

/// Runs a program and its judge at once, each on what the other prints.
fn converse(
    runner: &Runner,
    [program, judge]: [&Built; 2],
    case: &Case,
    input: &Input,
    limits: Limits,
) -> Result<Run> {
    let (to_program, to_judge) = (runner.sandbox.pipe()?, runner.sandbox.pipe()?);
    let link = |is_judge: bool| {
        let [incoming, outgoing] = if is_judge {
            [&to_judge, &to_program]
        } else {
            [&to_program, &to_judge]
        };
        Some(Link {
            incoming: incoming.0.to_path_buf(),
            outgoing: outgoing.0.to_path_buf(),
            is_judge,
            approval: APPROVED,
            has_children: false,
            flushes_on_signal: false,
        })
    };
    // The input is the judge's secret.
    let own = Input {
        stdin: Default::default(),
        ..input.clone()
    };
    let judges = Input::for_checker(case, &[]);
    let (run, judged) = std::thread::scope(|scope| {
        let judged = scope.spawn(|| start(runner, judge, &judges, TOOL_LIMITS, link(true)));
        (
            start(runner, program, &own, limits, link(false)),
            judged.join(),
        )
    });
    let judged = judged.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok(Run {
        judge: Some(Box::new(judged)),
        ..run?
    })
}

fn start(
    runner: &Runner,
    built: &Built,
    input: &Input,
    limits: Limits,
    link: Option<Link>,
) -> Result<Run> {
    let folder = runner.sandbox.folder()?;
    let copied = working_folder::fill(&folder, built, input)?;
    let (language, home) = (
        built.language,
        if copied.is_empty() {
            built.folder.path()
        } else {
            folder.path()
        },
    );
    let (companion, helper) = (runner.companion(language)?, runner.helper(language)?);
    let mut environment = environment(built, &folder, companion.as_deref());
    for (_, value) in &mut environment {
        *value = value.replace("{helper}", &helper.unwrap_or(home).to_string_lossy());
    }
    environment.push(("GRADER_SALT".to_owned(), input.salt.to_string()));
    if helper.is_some() {
        environment.push(("GRADER_CHECKER".to_owned(), input.checker.to_owned()));
        environment.push(("GRADER_SECONDS".to_owned(), limits.seconds.to_string()));
    }
    environment.extend(
        input
            .heap_fill
            .map(|byte| ("MALLOC_PERTURB_".to_owned(), (!byte).to_string())),
    );
    let flushes_on_signal = (helper.is_some() && language.flushes_on_signal)
        || (companion.is_some() && language.can_sanitize());
    let processes = limits.processes || language.processes;
    let link = link.map(|link| Link {
        has_children: processes,
        flushes_on_signal,
        ..link
    });
    let tests = input.tests.as_deref();
    if tests.is_some_and(|it| it.choice != TestChoice::Any) {
        let tools = runner.toolchain(language)?;
        environment.extend(tools.environment.clone());
        environment.push((
            "PATH".to_owned(),
            format!("{}:/usr/local/bin:/usr/bin:/bin", tools.bin.display()),
        ));
    }
    let typing = input.keystrokes.clone().map(|ends| Typing {
        ends,
        flushes_on_signal,
    });
    let readable = built
        .readable
        .iter()
        .cloned()
        .chain([home.to_owned()])
        .chain(companion)
        .chain(helper.map(Path::to_owned));

    let expected_files: usize = input
        .expected_files
        .iter()
        .map(|file| file.bytes.len())
        .sum();
    let file_size = MIN_FILE_SIZE.max(limits.output_mb * MB) + 2 * expected_files as u64;
    let values = [
        ("{memory}", vec![limits.memory_mb.to_string()]),
        ("{dir}", vec![home.display().to_string()]),
    ];
    let mut command = built.command.fill(&values);
    match tests.map(|it| it.ids.first()) {
        Some(Some(id)) => {
            for word in &mut command {
                *word = word.replace(TEST_PLACEHOLDER, filter_in(id));
            }
        }
        Some(None) => command.retain(|word| !word.contains(TEST_PLACEHOLDER)),
        None => {}
    }
    let server = match &built.start {
        Start::Loaded(host) => Some(host.clone()),
        Start::Usual if input.may_fork => interpreter_server(runner, language, &command),
        Start::Driver(words) => {
            interpreter_server(runner, language, &command[..command.len() - words])
        }
        Start::Usual | Start::Other => None,
    };
    let outcome = runner.sandbox.run(Job {
        command: [command, input.arguments.clone()].concat(),
        server,
        folder: &folder,
        stdin: &input.stdin,
        typing,
        link,
        environment,
        readable: readable.collect(),
        profile: if built.sanitized {
            Profile::Sanitize
        } else {
            Profile::Run
        },
        limits: sandbox::Limits {
            seconds: limits.seconds + tests.map_or(0.0, |it| it.start_seconds),
            // A virtual machine holds its heap to the limit itself, and needs room beside it.
            memory: (limits.memory_mb + if language.virtual_machine { 256 } else { 0 }) * MB,
            limit_address_space: !language.virtual_machine && !built.sanitized,
            stack: limits.stack_mb * MB,
            output: limits.output_mb * MB + 2 * input.expected_bytes as u64,
            file_size,
            processes,
        },
    })?;
    let without_home = |bytes: &[u8]| as_text(bytes).replace(&format!("{}/", home.display()), "");
    let mut stderr = without_home(&outcome.stderr);
    if let Some(notice) = &language.startup_notice {
        stderr = notice.replace_all(&stderr, "").into_owned();
    }
    Ok(Run {
        input: input.clone(),
        end: outcome.end,
        stdout: outcome.stdout,
        stderr,
        printed: outcome.printed,
        reads: outcome.reads,
        copied,
        seconds: outcome.seconds,
        limits,
        left_processes: outcome.left_processes,
        was_forked: outcome.was_forked,
        unbuilt: None,
        exchange: outcome.exchange,
        judge: None,
        notes: CompanionNotes::parse(&without_home(&folder.read(NOTES, 4096).unwrap_or_default())),
        folder,
        file_size,
    })
}

fn environment(built: &Built, folder: &Folder, companion: Option<&Path>) -> Vec<(String, String)> {
    let mut environment = Vec::from_iter(built.language.environment.clone());
    if let Some(companion) = companion {
        // LD_PRELOAD has no way to quote a space or a colon, which TMPDIR may have.
        let whole = companion.display().to_string();
        let near = folder
            .path()
            .parent()
            .and_then(|root| companion.strip_prefix(root).ok());
        let near = near.filter(|_| whole.contains([' ', ':']));
        environment.push((
            "LD_PRELOAD".into(),
            near.map_or(whole, |near| format!("../{}", near.display())),
        ));
    }
    if built.sanitized {
        let options = format!(
            "{SANITIZER_OPTIONS}:symbolize={}",
            u8::from(!cfg!(target_os = "linux"))
        );
        environment
            .extend(["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name.into(), options.clone())));
    } else if companion.is_some() && built.language.can_sanitize() {
        environment.push((
            "GRADER_NOTES".into(),
            folder.path().join(NOTES).display().to_string(),
        ));
    }
    environment
}
