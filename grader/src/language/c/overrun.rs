//! Which array or block a sanitized program stepped out of, and how large that is.

use std::sync::LazyLock;

use regex::Regex;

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
