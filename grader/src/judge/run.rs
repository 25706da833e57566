//! Runs a built program on one case.

use anyhow::Result;

use super::build::Built;
use super::workshop::Workshop;
use crate::assignment::{Case, Checker, DataFile, Limits};
use crate::checker::{self, Output};
use crate::sandbox::{self, End, Folder, Job, MB, Profile};
use crate::visible::as_text;

/// Where `companion.c` leaves its notes.
const NOTES: &str = ".grader-notes";
const MIN_FILE_SIZE: u64 = 16 * MB;
/// How many files are read back after a run.
const MAX_FILES: usize = 32;

const SANITIZER_OPTIONS: &str = "detect_leaks=0:allocator_may_return_null=1:detect_stack_use_after_return=1:\
                                 handle_sigfpe=1:verify_asan_link_order=0:print_legend=0:quarantine_size_mb=32";

pub struct Run {
    pub end: End,
    pub output: Output,
    /// Bytes written to stdout and stderr.
    pub printed: [u64; 2],
    pub seconds: f64,
    pub limits: Limits,
    pub left_processes: bool,
    notes: String,
    /// Kept so that the files that a generator or checker program wrote can be read.
    pub folder: Folder,
}

impl Run {
    /// Whether `companion.c` noted this.
    pub fn noted(&self, word: &str) -> bool {
        self.notes.lines().any(|line| line == word)
    }

    pub fn stderr(&self) -> String {
        as_text(&self.output.stderr)
    }
}

impl Workshop {
    pub fn run(&self, built: &Built, case: &Case, limits: Limits) -> Result<Run> {
        let folder = self.sandbox.folder()?;
        case.files.iter().try_for_each(|file| folder.write(&file.name, &file.bytes))?;

        let language = built.language;
        let mut readable = built.readable.clone();
        let mut environment: Vec<(String, String)> =
            language.environment.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        if let Some(companion) = self.companion(language)? {
            // LD_PRELOAD has no way to quote a space or a colon, which TMPDIR may have.
            let whole = companion.display().to_string();
            let near = folder
                .path()
                .parent()
                .and_then(|root| companion.strip_prefix(root).ok())
                .filter(|_| whole.contains([' ', ':']));
            environment.push(("LD_PRELOAD".into(), near.map_or(whole, |near| format!("../{}", near.display()))));
            readable.push(companion);
        }
        if built.sanitized {
            let options = format!("{SANITIZER_OPTIONS}:symbolize={}", u8::from(!cfg!(target_os = "linux")));
            environment.extend(["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name.into(), options.clone())));
        } else if language.c_family {
            environment.push(("GRADER_NOTES".into(), folder.path().join(NOTES).display().to_string()));
        }

        // A limit never stands in the way of the right answer, however long that is.
        let expected_files: usize = case.expected_files.iter().map(|file| file.bytes.len()).sum();
        let file_size = MIN_FILE_SIZE.max(limits.output_mb * MB) + 2 * expected_files as u64;
        let memory = limits.memory_mb.to_string();
        let outcome = self.sandbox.run(Job {
            command: built
                .command
                .iter()
                .map(|word| word.replace("{memory}", &memory))
                .chain(case.arguments.iter().cloned())
                .collect(),
            folder: &folder,
            stdin: &case.stdin,
            environment,
            readable,
            profile: if built.sanitized { Profile::Sanitize } else { Profile::Run },
            limits: sandbox::Limits {
                seconds: limits.seconds,
                // A virtual machine holds its heap to the limit itself, and needs room beside it.
                memory: (limits.memory_mb + if language.limits_address_space { 0 } else { 256 }) * MB,
                limit_address_space: language.limits_address_space && !built.sanitized,
                stack: limits.stack_mb * MB,
                output: limits.output_mb * MB + 2 * case.expected.len() as u64,
                file_size,
                processes: limits.processes,
            },
        })?;

        let wanted =
            if case.expected_files.is_empty() && case.checker != Checker::Koch { Vec::new() } else { folder.files() };
        let wanted =
            wanted.into_iter().filter(|name| checker::reads(case, name)).take(MAX_FILES.max(case.expected_files.len()));
        let files =
            wanted.filter_map(|name| Some(DataFile { bytes: folder.read(&name, file_size)?.into(), name })).collect();
        Ok(Run {
            end: outcome.end,
            output: Output { stdout: outcome.stdout, stderr: outcome.stderr, files },
            printed: outcome.printed,
            seconds: outcome.seconds,
            limits,
            left_processes: outcome.left_processes,
            notes: as_text(&folder.read(NOTES, 4096).unwrap_or_default()),
            folder,
        })
    }
}
