//! The sanitizer pass: a second build that stops at the first misuse of memory, and says where.
//!
//! Cases are never judged on this build: it cannot run under a limit on address space, and is slow.

use anyhow::Result;

use super::ProblemJudge;
use super::build::{Built, KEEP_PREPROCESSED, Recipe, locate};
use super::cases::Tried;
use super::run::Run;
use super::toolchain::on_path;
use super::workshop::{TOOL_LIMITS, Workshop, single_file};
use crate::assignment::{Case, Checker, Limits};
use crate::language::Language;
use crate::program::Program;
use crate::result::{Check, Kind, Location, Verdict};
use crate::sandbox::End;
use crate::visible::as_text;

/// Older copies of addr2line cannot read clang's DWARF 5.
const FLAGS: [&str; 5] =
    ["-fsanitize=address", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer", "-gdwarf-4", "-O0"];

const OVERFLOW: &str =
    "#include <stdlib.h>\nint main(int count, char **words) { return ((char *)malloc(1))[count]; }\n";

/// What a report says, and that in plain words. `{}` is "reads" or "writes".
const MEMORY_ERRORS: [(&str, &str); 12] = [
    (
        "heap-buffer-overflow",
        "{} outside a block from malloc. Check the index, and the size that was asked for (a string needs one more for its '\\0')",
    ),
    ("dynamic-stack-buffer-overflow", "{} outside a local array. Check the index against the array's size"),
    (
        "stack-buffer-",
        "{} outside a local variable or array. Check the index against the array's size, and that a string has room for its '\\0'",
    ),
    ("global-buffer-overflow", "{} outside a global array. Check the index against the array's size"),
    ("heap-use-after-free", "{} a block that has already been freed"),
    (
        "stack-use-after-",
        "{} a local variable that no longer exists. A pointer to one is no good once its function or block has ended",
    ),
    ("attempting double-free", "frees a block that has already been freed"),
    ("attempting free on address", "frees something that did not come from malloc"),
    (
        "alloc-dealloc-mismatch",
        "frees a block in the wrong way: new goes with delete, new[] with delete[], and malloc with free",
    ),
    ("-param-overlap", "copies between two places that overlap. memmove is the function that may do that"),
    ("negative-size-param", "copies a negative number of bytes"),
    ("SEGV on unknown address", "{} through a pointer that is null or was never set"),
];

impl Workshop {
    /// Why the sanitizers cannot be used for a language, if they cannot.
    pub fn sanitizer_fault(&self, language: &'static Language) -> Result<Option<&String>> {
        let probe = || {
            let Some(built) = self.build_sanitized(&single_file(language, OVERFLOW), Recipe::default())? else {
                return Ok(Some("the compiler's AddressSanitizer is not installed".to_owned()));
            };
            let caught = self
                .run(&built, &Case::new("overflow", Checker::Exact), Limits { seconds: 5.0, ..TOOL_LIMITS })?
                .stderr()
                .contains("heap-buffer-overflow");
            Ok((!caught).then(|| "AddressSanitizer does not start on this machine".to_owned()))
        };
        self.tools(language).sanitizer_fault.get(probe).map(Option::as_ref)
    }

    fn build_sanitized(&self, program: &Program, mut recipe: Recipe) -> Result<Option<Built>> {
        recipe.flags.retain(|flag| *flag != KEEP_PREPROCESSED);
        recipe.flags.extend(FLAGS);
        // clang's `bounds` also has a check that stops the program without a word, before AddressSanitizer can speak.
        let is_clang = self.toolchain(program.language)?.is_clang();
        recipe.flags.push(if is_clang { "-fsanitize=array-bounds" } else { "-fsanitize=bounds" });
        Ok(self.build(program, &recipe)?.ok().map(|built| Built { sanitized: true, ..built }))
    }

    /// The first line of the student's own in the report's stack.
    fn blame(&self, report: &str, built: &Built, program: &Program) -> Result<Option<Location>> {
        let stack: Vec<&str> = report.lines().take_while(|line| !line.trim().is_empty()).take(40).collect();
        if let Some(location) = stack.iter().find_map(|line| locate(line, program)) {
            return Ok(Some(location));
        }
        // A confined program cannot start a symbolizer of its own, so its frames are only offsets.
        let offsets = stack.iter().filter_map(|line| line.split_once("/program+0x")?.1.split(')').next());
        let offsets: Vec<String> =
            offsets.filter(|hex| u64::from_str_radix(hex, 16).is_ok()).map(|hex| format!("0x{hex}")).collect();
        let Some(tool) = on_path("addr2line").filter(|_| !offsets.is_empty()) else { return Ok(None) };
        let command = [tool.display().to_string(), "-i".to_owned(), "-e".to_owned(), "program".to_owned()]
            .into_iter()
            .chain(offsets)
            .collect();
        let outcome = self.compile(built.language, command, &built.folder, &[tool])?;
        Ok(as_text(&outcome.stdout).lines().find_map(|line| locate(line, program)))
    }
}

impl ProblemJudge<'_> {
    /// The memory check, and the case that showed an error. Crashed cases also learn their line.
    pub(super) fn check_memory<'c>(
        &self,
        program: &Program,
        recipe: Recipe,
        tried: &mut [Tried<'c>],
        wanted: bool,
    ) -> Result<(Check, Option<&'c Case>)> {
        let check = |verdict, message: &str| Check::new("memory", Kind::Memory, verdict, message);
        let skipped = |why: &str| {
            Ok((check(Verdict::Skipped, &format!("Memory was not checked, because {why}. This costs nothing.")), None))
        };
        if !wanted {
            return skipped("the sanitizer pass is off");
        } else if self.problem.custom.is_some() {
            return skipped("the problem has a build command of its own");
        } else if !tried.iter().any(|tried| tried.ended_by_itself) {
            return skipped("the program finished no case");
        } else if let Some(why) = self.workshop.sanitizer_fault(program.language)? {
            return skipped(why);
        }
        let Some(built) = self.workshop.build_sanitized(program, recipe)? else {
            return skipped("the program does not build with the sanitizer");
        };
        let usual = self.problem.limits;
        let limits = Limits { seconds: 3.0 * usual.seconds, memory_mb: 2 * usual.memory_mb + 256, ..usual };
        let mut located = false;
        for tried in tried.iter_mut().filter(|tried| tried.ended_by_itself) {
            let run = self.workshop.run(&built, tried.case, limits)?;
            if matches!(run.end, End::Stopped(_)) {
                return skipped("the program did not finish under the sanitizer");
            }
            let Some((report, error)) = finding(&run) else { continue };
            let crashed = tried.check.verdict == Verdict::Crashed;
            // The sanitizer moves local variables to where the code for a nested function's pointer cannot run.
            let its_own_fault = !crashed && report.contains("PC is at a non-executable region");
            if its_own_fault || error.is_none() && (located || !crashed) {
                continue;
            }
            let location = self.workshop.blame(&report, &built, program)?;
            if crashed {
                (tried.check.location, located) = (location.clone(), true);
            }
            if let Some(error) = error {
                let subject =
                    location.as_ref().map_or("The program".to_owned(), |at| format!("Line {} of {}", at.line, at.file));
                let found = check(Verdict::MemoryError, &format!("{subject} {error}."));
                return Ok((Check { location, hidden: tried.case.hidden, ..found }, Some(tried.case)));
            }
        }
        Ok((check(Verdict::Passed, ""), None))
    }
}

/// The sanitizer's report from its first line on, and what it means if it is a memory error.
/// Running out of stack and dividing by zero are not: they show in the cases.
fn finding(run: &Run) -> Option<(String, Option<String>)> {
    let stderr = run.stderr();
    if run.end == End::Exited(0) {
        return None;
    }
    if let Some(line) = stderr.lines().find(|line| line.contains(": runtime error: index ")) {
        let index = line.split_once("runtime error: index ")?.1.split(' ').next()?.parse::<i128>().ok();
        let error = if index.is_some_and(|index| index < 0) {
            "uses a negative index"
        } else {
            "uses an index past the end of its array"
        };
        return Some((line.to_owned(), Some(error.to_owned())));
    }
    let report = &stderr[stderr.find("ERROR: AddressSanitizer")?..];
    let verb = if report.lines().take(4).any(|line| line.contains("WRITE")) { "writes" } else { "reads" };
    let known = MEMORY_ERRORS.iter().find(|(kind, _)| report.lines().next().is_some_and(|line| line.contains(kind)));
    Some((report.to_owned(), known.map(|(_, words)| words.replace("{}", verb))))
}
