//! Puts what goes wrong on one input into a sentence.

use super::seen::on_case;
use crate::model::{Case, Evidence};
use crate::text::{as_text, excerpt, fully_revealed, printable, revealed};

/// What a finding shows of one input.
#[derive(Clone)]
pub struct Example {
    pub sentence: String,
    /// The line that the sentence names.
    pub line: Option<usize>,
    pub evidence: Vec<Evidence>,
}

impl Example {
    /// `clause` reads on from "With the input `3`, ".
    pub fn new(case: &Case, clause: &str) -> Self {
        let input = if case.is_plain() {
            as_text(&case.stdin)
        } else {
            String::new()
        };
        let lines = Vec::from_iter(input.lines().filter(|it| !it.trim().is_empty()));
        let is_all = case.arguments.is_empty() && case.files.is_empty();
        let is_short = lines.len() <= 3
            && input.len() <= 48
            && !input.contains('`')
            && lines.len() == input.lines().count();
        let opening = match () {
            _ if !case.arguments.is_empty() && case.files.is_empty() && input.is_empty() => {
                format!(
                    "With the arguments `{}`",
                    printable(&case.arguments.join(" ").replace('`', "'"))
                )
            }
            _ if case.call().is_some_and(|it| it.expression.len() > 60) => {
                "In the call below".to_owned()
            }
            _ if !case.is_plain() || !is_all => on_case(case),
            _ if input.is_empty() => "With no input".to_owned(),
            _ if is_short => {
                let lines = lines.iter().map(|it| format!("`{}`", printable(it)));
                format!("With the input {}", Vec::from_iter(lines).join(" then "))
            }
            _ => "With the input below".to_owned(),
        };
        let call = case
            .call()
            .map(|it| it.expression.as_str())
            .filter(|it| !opening.contains(it));
        let (title, text) = match call {
            Some(call) => ("The call", call),
            None if is_short && is_all => ("", ""),
            None => ("The input", input.as_str()),
        };
        let evidence = (!text.is_empty()).then(|| Evidence::Text {
            title: title.to_owned(),
            text: excerpt(text, 12),
        });
        let setup = case
            .call()
            .map(|it| it.setup.trim())
            .filter(|it| !it.is_empty());
        let setup = setup.map(|it| Evidence::Text {
            title: "Before the call".to_owned(),
            text: excerpt(it, 12),
        });
        Self {
            sentence: format!("{opening}, {clause}."),
            line: None,
            evidence: setup.into_iter().chain(evidence).collect(),
        }
    }
}

/// Reads on from "the program" or "it would", where the difference can be seen in a line. `ending` is
/// that of the verb: "s" or "".
pub fn wrong_line(printed: &str, wanted: &str, ending: &str) -> Option<String> {
    if wanted.strip_suffix('\n') == Some(printed) && !printed.is_empty() {
        return Some(format!("leave{ending} out the newline at the end"));
    }
    let [printed, wanted] = [printed, wanted].map(|it| Vec::from_iter(it.lines()));
    let mut pairs = (0..printed.len().max(wanted.len()))
        .map(|at| (printed.get(at).copied(), wanted.get(at).copied()));
    // Spaces at the end of a line matter to few checkers, so any other difference comes first.
    let plainly = pairs
        .clone()
        .find(|(a, b)| a.unwrap_or_default().trim_end() != b.unwrap_or_default().trim_end());
    let shown = |line: &str| match line {
        "" => Some("an empty line".to_owned()),
        _ if line.len() > 72 || line.contains('`') => None,
        _ if plainly.is_some() && !line.trim().is_empty() => {
            Some(format!("`{}`", printable(line.trim_end())))
        }
        _ => Some(format!("`{}`", revealed(line))),
    };
    Some(match plainly.or_else(|| pairs.find(|(a, b)| a != b))? {
        (None, wanted) => format!("never print{ending} {}", shown(wanted?)?),
        (printed, None) => format!("also print{ending} {}", shown(printed?)?),
        (Some(a), Some(b))
            if plainly.is_some() && a.split_whitespace().eq(b.split_whitespace()) =>
        {
            let [a, b] = [a, b].map(|it| shown(it).map(|_| fully_revealed(it)));
            format!("print{ending} `{}` where it should print `{}`", a?, b?)
        }
        (Some(a), Some(b)) => format!(
            "print{ending} {} where it should print {}",
            shown(a)?,
            shown(b)?
        ),
    })
}
