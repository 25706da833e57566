//! Source text, coloured.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use minijinja::HtmlEscape;
use tree_sitter_highlight::{HighlightConfiguration, HighlightEvent, Highlighter};

use crate::language::{Language, Languages};

/// What is coloured, and the element that shows it.
const STYLES: [(&str, &str); 4] = [
    ("comment", "i"),
    ("string", "q"),
    ("keyword", "b"),
    ("type.builtin", "b"),
];

/// HTML in which no element runs past the end of a line. Colour is only a help, so text that cannot
/// be coloured is shown plain.
pub fn coloured(text: &str, file: &str) -> String {
    let styled = || {
        let configuration = configuration(Languages::all().of_code(file)?)?;
        let mut highlighter = Highlighter::new();
        let (mut html, mut open) = (String::with_capacity(text.len() * 2), Vec::new());
        for event in highlighter
            .highlight(&configuration, text.as_bytes(), None, None, |_| None)
            .ok()?
        {
            match event.ok()? {
                HighlightEvent::HighlightStart(style) => open.push(STYLES[style.0].1),
                HighlightEvent::HighlightEnd => drop(open.pop()),
                HighlightEvent::Source { start, end } => {
                    let plain = HtmlEscape(text.get(start..end)?).to_string();
                    let inside = |tag| {
                        format!(
                            "<{tag}>{}</{tag}>",
                            plain.replace('\n', &format!("</{tag}>\n<{tag}>"))
                        )
                    };
                    html += &open.last().map_or(plain.clone(), inside);
                }
            }
        }
        Some(html)
    };
    styled().unwrap_or_else(|| HtmlEscape(text).to_string())
}

fn configuration(language: &'static Language) -> Option<Arc<HighlightConfiguration>> {
    static KNOWN: Mutex<BTreeMap<&str, Option<Arc<HighlightConfiguration>>>> =
        Mutex::new(BTreeMap::new());
    let compile = || {
        let frontend = language.frontend?;
        let query = frontend.highlights.concat();
        let mut configuration =
            HighlightConfiguration::new((frontend.parser)(), &language.name, &query, "", "")
                .ok()?;
        configuration.configure(&STYLES.map(|(name, _)| name));
        Some(Arc::new(configuration))
    };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry(&language.name).or_insert_with(compile).clone()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_is_coloured_a_line_at_a_time_and_text_stays_text() {
        assert_eq!(
            coloured("/* <a>\nb */ return", "a.c").lines().next(),
            Some("<i>&#x2f;* &lt;a&gt;</i>")
        );
        for (file, text) in [
            ("a.cpp", "class A {};"),
            ("a.rs", "fn a() {}"),
            ("a.py", "def a(): 1"),
            ("A.java", "class A {}"),
        ] {
            assert!(coloured(text, file).starts_with("<b>"), "{file}");
        }
        assert_eq!(coloured("if <b>", "notes.txt"), "if &lt;b&gt;");
    }
}
