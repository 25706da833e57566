//! The pages' templates, and the filters that they use.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, HtmlEscape, Value, escape_formatter};
use regex::regex;

use crate::model::round_score;
use crate::text::{count, printable};

const TEMPLATES: &[(&str, &str)] = &[
    ("practice.html", include_str!("practice/page.html")),
    ("practice.css", include_str!("practice/page.css")),
    ("practice_index.html", include_str!("practice/index.html")),
    ("practice_report.html", include_str!("practice/report.html")),
    ("report.html", include_str!("report.html")),
    ("term.html", include_str!("term.html")),
    ("term.css", include_str!("term.css")),
    ("student_term.html", include_str!("student_term.html")),
    ("problem.html", include_str!("problem.html")),
    ("marking.html", include_str!("marking/page.html")),
    ("marking.css", include_str!("marking/page.css")),
    ("answer.html", include_str!("marking/answer.html")),
    ("page.html", include_str!("page.html")),
    ("page.css", include_str!("page.css")),
    ("class.html", include_str!("class.html")),
    ("class.css", include_str!("class.css")),
    ("class.js", include_str!("class.js")),
    ("similarity.html", include_str!("similarity.html")),
    ("similarity.css", include_str!("similarity.css")),
    ("similarity.js", include_str!("similarity.js")),
    ("student.html", include_str!("student.html")),
    ("student.css", include_str!("student.css")),
    ("evidence.html", include_str!("evidence.html")),
];

static PAGES: LazyLock<Environment> = LazyLock::new(|| {
    let mut pages = Environment::new();
    let syntax = SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true)
        .build();
    pages.set_syntax(syntax.expect("the delimiters are the default ones"));
    for (name, text) in TEMPLATES {
        pages
            .add_template(name, text)
            .expect("the templates are valid");
    }
    // Escaping alone would let through the characters that reorder the text round them.
    pages.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => {
            escape_formatter(out, state, &Value::from(printable(text)))
        }
        _ => escape_formatter(out, state, value),
    });
    pages.add_filter("weight", |it: f64| ((it * 1e6).round() / 1e6).to_string());
    pages.add_filter("points", points);
    pages.add_filter("signed", |score: f64| {
        format!("{}{}", if score < 0.0 { "−" } else { "+" }, score.abs())
    });
    pages.add_filter("counted", |number: usize, noun: &str| count(number, noun));
    pages.add_filter("link", link);
    pages.add_filter("path_part", in_address);
    pages.add_filter("prose", prose);
    pages.add_function("percent", percent);
    pages.add_function("tone", tone);
    pages
});

pub fn render(template: &str, context: Value) -> Result<String> {
    PAGES
        .get_template(template)
        .and_then(|page| page.render(context))
        .with_context(|| format!("cannot make {template}"))
}

fn points(score: Option<f64>) -> String {
    score.map_or("–".to_owned(), |score| round_score(score).to_string())
}

/// A message, a hint or a finding, with what is between backticks set as code.
pub fn prose(text: &str) -> Value {
    let escaped = HtmlEscape(&printable(text)).to_string();
    let html = regex!("`([^`]+)`").replace_all(&escaped, "<code>$1</code>");
    Value::from_safe_string(html.into_owned())
}

/// The length of a bar, from 0 to 100.
fn percent(score: Option<f64>, most: f64) -> u8 {
    (score.unwrap_or(0.0) / most * 100.0)
        .clamp(0.0, 100.0)
        .round() as u8
}

/// The class that colours a score.
fn tone(score: Option<f64>, most: f64) -> &'static str {
    match score {
        Some(score) if score >= most => "good",
        Some(score) if score >= most / 2.0 => "fair",
        Some(score) if score >= 0.0 => "poor",
        _ => "unknown",
    }
}

/// The address of a student's page, from the class's.
fn link(id: &str) -> String {
    format!("students/{}/report.html", in_address(id))
}

pub fn in_address(name: &str) -> String {
    let encoded = name.bytes().map(|byte| match byte {
        b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'_' | b'.' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    });
    encoded.collect()
}
