//! A made input and its doubts, in words.

use crate::inputs::Doubts;
use crate::model::Case;
use crate::text::{listed, printable, shortened};

/// On one line, with `⏎` between the lines of the text.
pub fn quoted(text: &str) -> String {
    let line = text
        .strip_suffix('\n')
        .unwrap_or(text)
        .replace('\n', "⏎")
        .replace('`', "'");
    format!("`{}`", printable(&shortened(&line, 200)))
}

pub fn shown_input(case: &Case) -> String {
    let typed = String::from_utf8_lossy(&case.stdin);
    let arguments =
        || quoted(&shlex::try_join(case.arguments.iter().map(String::as_str)).unwrap_or_default());
    match case.call() {
        Some(call) => {
            let parts = [(" after", &call.setup), (" with the input", &call.input)].into_iter();
            let parts = parts
                .filter(|it| !it.1.is_empty())
                .map(|(lead, text)| format!("{lead} {}", quoted(text)));
            quoted(&call.expression) + &parts.collect::<String>()
        }
        None if case.arguments.is_empty() && typed.is_empty() => "an empty input".to_owned(),
        None if case.arguments.is_empty() && typed == "\n" => "an empty line".to_owned(),
        None if case.arguments.is_empty() => quoted(&typed),
        None if typed.is_empty() => format!("the arguments {}", arguments()),
        None => format!(
            "the arguments {} with the input {}",
            arguments(),
            quoted(&typed)
        ),
    }
}

/// `None` if there is none.
pub fn doubts_in_words(doubts: &Doubts) -> Option<String> {
    let mut reasons = Vec::from_iter(doubts.iter().map(|it| it.kind.reason()));
    reasons.dedup();
    (!reasons.is_empty()).then(|| listed(reasons))
}
