//! The reports of AddressSanitizer and of the check on array bounds, parsed once.

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MemoryError {
    NegativeIndex,
    IndexPastEnd,
    OutsideHeapBlock,
    OutsideVariableLengthArray,
    OutsideLocal,
    OutsideGlobal,
    UseAfterFree,
    UseAfterScope,
    DoubleFree,
    BadFree,
    MismatchedFree,
    OverlappingCopy,
    NegativeSize,
    WildPointer,
}

/// By the words on a report's first line.
const KINDS: [(&str, MemoryError); 12] = [
    ("heap-buffer-overflow", MemoryError::OutsideHeapBlock),
    (
        "dynamic-stack-buffer-overflow",
        MemoryError::OutsideVariableLengthArray,
    ),
    ("stack-buffer-", MemoryError::OutsideLocal),
    ("global-buffer-overflow", MemoryError::OutsideGlobal),
    ("heap-use-after-free", MemoryError::UseAfterFree),
    ("stack-use-after-", MemoryError::UseAfterScope),
    ("attempting double-free", MemoryError::DoubleFree),
    ("attempting free on address", MemoryError::BadFree),
    ("alloc-dealloc-mismatch", MemoryError::MismatchedFree),
    ("-param-overlap", MemoryError::OverlappingCopy),
    ("negative-size-param", MemoryError::NegativeSize),
    ("SEGV on unknown address", MemoryError::WildPointer),
];

/// A program that reads unset memory and then past a block, to prove that the sanitizer works.
pub const OVERFLOW: &str = "#include <stdlib.h>\nint main(int count, char **words) { int unset[2]; \
    unset[count] = 0; count += unset[0] == 7; return ((char *)malloc(1))[count]; }\n";

pub struct SanitizerReport {
    /// `None` for running out of stack and dividing by zero, which show in the cases.
    pub error: Option<MemoryError>,
    pub writes: bool,
    /// The sanitizer moves local variables to where the code for a nested function's pointer cannot
    /// run, so such a crash may be its own doing.
    pub ran_data: bool,
    /// The lines that say where, innermost first.
    pub stack: Vec<String>,
}

impl SanitizerReport {
    pub fn parse(stderr: &str) -> Option<Self> {
        const INDEX: &str = ": runtime error: index ";
        if let Some(line) = stderr.lines().find(|line| line.contains(INDEX)) {
            let is_negative = line.contains(&format!("{INDEX}-"));
            let error = if is_negative {
                MemoryError::NegativeIndex
            } else {
                MemoryError::IndexPastEnd
            };
            return Some(Self {
                error: Some(error),
                writes: false,
                ran_data: false,
                stack: vec![line.to_owned()],
            });
        }
        let report = &stderr[stderr.find("ERROR: AddressSanitizer")?..];
        let heading = report.lines().next()?;
        let stack = report
            .lines()
            .take_while(|line| !line.trim().is_empty())
            .take(40);
        Some(Self {
            error: KINDS
                .iter()
                .find(|(words, _)| heading.contains(words))
                .map(|(_, error)| *error),
            writes: report.lines().take(4).any(|line| line.contains("WRITE")),
            ran_data: report.contains("PC is at a non-executable region"),
            stack: stack.map(str::to_owned).collect(),
        })
    }

    /// A confined program cannot start a symbolizer of its own, so its frames are only offsets.
    pub fn offsets(&self) -> Vec<u64> {
        let offsets = self.stack.iter().filter_map(|line| {
            line.split_once("+0x")
                .filter(|(module, _)| !module.contains(".so"))?
                .1
                .split(')')
                .next()
        });
        offsets
            .filter_map(|hex| u64::from_str_radix(hex, 16).ok())
            .collect()
    }
}

/// Which array or block a program stepped out of, and how large that is.
#[derive(Debug, PartialEq)]
pub struct Overrun {
    /// `None` for a block from malloc or new.
    pub variable: Option<String>,
    pub bytes: u64,
    /// Whether it was before the start.
    pub is_before: bool,
    /// The size of the one value that was used, unless a library function went through many.
    pub value_bytes: Option<u64>,
}

impl Overrun {
    /// `None` if the place was too far from any array to tell.
    pub fn parse(stderr: &str) -> Option<Self> {
        static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
            [
                r"(?x-u) \[(?<start>\d+),\ (?<end>\d+)\)\ '(?<name>\w+)'[\ -~]*
                    <==\ Memory\ access\ at\ offset\ \d+\ (?:partially\ )?(?<side>over|under)flows",
                r"(?x-u) is\ located\ \d\ bytes\ (?<side>to\ the\ \w+\ of|after|before)\ (?:
                    (?<end>\d+)-byte\ region
                    | global\ variable\ '(?<name>\w+)'[\ -~]*\ of\ size\ (?<size>\d+))",
                r"(?-u)(?:READ|WRITE) of size ([1248]) [ -~]*\n *#0 [ -~]*program\+",
            ]
            .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
        });
        let [on_stack, elsewhere, access] = &*PATTERNS;
        let found = on_stack.captures(stderr).or(elsewhere.captures(stderr))?;
        let number = |name| found.name(name)?.as_str().parse::<u64>().ok();
        let end = number("end").or(number("size"))?;
        Some(Self {
            variable: found.name("name").map(|it| it.as_str().to_owned()),
            bytes: end.checked_sub(number("start").unwrap_or(0))?,
            is_before: matches!(&found["side"], "under" | "before" | "to the left of"),
            value_bytes: access.captures(stderr).and_then(|it| it[1].parse().ok()),
        })
    }
}

/// Whether a built program has AddressSanitizer in it.
pub fn has_sanitizer(binary: &[u8]) -> bool {
    static MARK: LazyLock<regex::bytes::Regex> =
        LazyLock::new(|| regex::bytes::Regex::new("__asan_init").expect("the pattern is valid"));
    MARK.is_match(binary)
}
