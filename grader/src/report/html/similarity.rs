//! The similarity page: what its template is given.

use std::fmt::Write;

use anyhow::Result;
use minijinja::{HtmlEscape, Value, context};
use rayon::prelude::*;

use super::templates::render;
use crate::model::Assignment;
use crate::similarity::{Comparison, Entry, Pair, Span, THRESHOLD};
use crate::text::{printable, shortened};

/// For each problem. They keep the page to a size that a browser opens at once.
const MOST_LISTED: usize = 500;
const MOST_SHOWN: usize = 50;
const MAX_LINES: usize = 2000;
const MAX_LINE_CHARS: usize = 400;
const COLOURS: usize = 5;

pub fn similarity_page(assignment: &Assignment, comparisons: &[Comparison]) -> Result<String> {
    let problems = Value::from_iter(
        comparisons
            .iter()
            .enumerate()
            .map(|(number, it)| problem(number, it)),
    );
    render(
        "similarity.html",
        context!(title => &assignment.title, threshold => score(THRESHOLD), problems),
    )
}

fn score(score: f32) -> String {
    format!("{score:.2}")
}

fn problem(number: usize, comparison: &Comparison) -> Value {
    let names = |entries: &mut dyn Iterator<Item = &Entry>| {
        Value::from_iter(entries.map(|entry| entry.name.as_str()))
    };
    let listed: Vec<&Pair> = comparison.worth_a_look().take(MOST_LISTED).collect();
    let pairs = listed.par_iter().enumerate().map(|(rank, it)| {
        pair(
            comparison,
            it,
            format!("p{number}-{rank}"),
            rank < MOST_SHOWN,
        )
    });
    let groups = comparison
        .groups()
        .into_iter()
        .map(|group| names(&mut group.iter().map(|&it| &comparison.entries[it])));
    context! {
        name => &comparison.problem.name,
        programs => comparison.entries.len(),
        pairs => Value::from_iter(pairs.collect::<Vec<_>>()),
        total => comparison.worth_a_look().count(),
        groups => Value::from_iter(groups),
        next_score => comparison.pairs.iter().find(|it| !it.is_worth_a_look() && !it.too_short).map(|it| score(it.score)),
        too_short => names(&mut comparison.too_short()),
        incomplete => names(&mut comparison.incomplete()),
    }
}

fn pair(comparison: &Comparison, pair: &Pair, anchor: String, with_sources: bool) -> Value {
    let passages = if with_sources {
        comparison.passages(pair)
    } else {
        Vec::new()
    };
    let sides = [0, 1].map(|side| {
        let entry = &comparison.entries[pair.entries[side]];
        let files = entry.files().into_iter().enumerate().filter(|_| with_sources).map(|(index, file)| {
            let spans = passages.iter().map(|both| &both[side]).enumerate().filter(|(_, span)| span.file == index);
            let cut = file.text.lines().count().saturating_sub(MAX_LINES);
            context!(name => &file.name, cut, lines => Value::from_safe_string(listing(&file.text, spans, &anchor, side)))
        });
        let statement = shortened(comparison.statement(pair.entries[side]), 600);
        context!(id => &entry.id, name => &entry.name, statement, files => Value::from_iter(files))
    });
    let sides = Value::from_iter(sides);
    context!(score => score(pair.score), declared => pair.declared.word(), passages => passages.len(), with_sources, sides)
}

/// Numbered lines, with each passage coloured and headed by a link to its twin on the other side.
fn listing<'a>(
    text: &str,
    spans: impl Iterator<Item = (usize, &'a Span)>,
    anchor: &str,
    side: usize,
) -> String {
    let lines: Vec<&str> = text.lines().take(MAX_LINES).collect();
    let mut colours = vec![None; lines.len()];
    let mut starts = vec![Vec::new(); lines.len()];
    for (passage, span) in spans.filter(|(_, span)| *span.rows.start() < lines.len()) {
        starts[*span.rows.start()].push(passage + 1);
        colours[*span.rows.start()..lines.len().min(span.rows.end() + 1)]
            .fill(Some(passage % COLOURS));
    }
    let mut html = String::with_capacity(text.len() * 2);
    // Writing to a string cannot fail.
    for ((line, colour), starts) in lines.iter().zip(colours).zip(starts) {
        let _ = match colour {
            Some(colour) => write!(html, "<li class=\"m{colour}\">"),
            None => write!(html, "<li>"),
        };
        for passage in starts {
            let other = 1 - side;
            let _ = write!(
                html,
                "<a id=\"{anchor}-{side}-{passage}\" \
                 href=\"#{anchor}-{other}-{passage}\">{passage}</a>"
            );
        }
        let _ = writeln!(
            html,
            "{}</li>",
            HtmlEscape(&printable(&shortened(line, MAX_LINE_CHARS)))
        );
    }
    html
}
