//! What the companion library, or a language's helper file, saw from inside a program.

use super::memory_use::MemoryUse;

/// The file that it leaves in the working folder.
pub const NOTES: &str = ".grader-notes";

#[derive(Clone, Debug, Default)]
pub struct CompanionNotes {
    /// Each place that asked for blocks which were never freed, as an offset, and how many.
    pub leaks: Vec<(u64, usize)>,
    pub out_of_memory: bool,
    pub end_of_input: bool,
    pub null_pointer: bool,
    pub stack_overflow: bool,
    pub forked: bool,
    /// Whether it chose its exit status, so that any trace on stderr is of an error that it caught.
    pub own_exit: bool,
    /// The line that names the error which ended it, whatever it printed.
    pub uncaught: Option<String>,
    /// Whether it read what may be unset memory. Only a host sees that.
    pub read_unset: bool,
    /// Only from a watched build, and only if it came to its end.
    pub memory_use: Option<MemoryUse>,
}

impl CompanionNotes {
    pub fn parse(text: &str) -> Self {
        let has = |word| text.lines().any(|line| line == word);
        let leak = |line: &str| {
            let (offset, blocks) = line.strip_prefix("leak 0x")?.split_once(' ')?;
            Some((u64::from_str_radix(offset, 16).ok()?, blocks.parse().ok()?))
        };
        Self {
            leaks: text.lines().filter_map(leak).collect(),
            out_of_memory: has("out-of-memory"),
            end_of_input: has("end-of-input"),
            null_pointer: has("null-pointer"),
            stack_overflow: has("stack-overflow"),
            forked: has("fork"),
            own_exit: has("own-exit"),
            uncaught: text
                .lines()
                .find_map(|it| Some(it.strip_prefix("uncaught ")?.to_owned())),
            read_unset: has("read-unset"),
            memory_use: MemoryUse::parse(text),
        }
    }
}
