//! A notebook's cells as the rows of a listing, with the outputs that were saved in it.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::HtmlEscape;
use serde_json::Value;

use super::highlight::coloured;
use super::markdown::markdown_to_html;
use crate::language::SourceFile;
use crate::language::notebook::{Cell, Notebook, Script, ScriptCell, without_skip_mark};
use crate::model::{ProblemResult, usable_name};
use crate::picture::{Pixels, thumbnail_address};
use crate::text::{both_ends, printable, shortened, without_escapes};

/// Of the pictures on one page, as they are written in it.
const MOST_PICTURE_BYTES: usize = 8 << 20;
const PICTURE_SIDE: u32 = 900;

/// One line of a listing, or a whole cell of text.
#[derive(Default)]
pub struct Row {
    /// The lines of the source that it stands for.
    pub first: usize,
    pub last: usize,
    pub html: String,
    /// More attributes of its element.
    pub attributes: String,
    /// What comes before it, and after any remarks on it.
    pub before: String,
    pub after: String,
}

/// For a problem that is named after one cell: that cell, and the text that leads up to it.
fn cells_to_show<'s, 'a>(script: &'s Script<'a>, result: &ProblemResult) -> &'s [ScriptCell<'a>] {
    let is_asked = |cell: &ScriptCell| {
        let name = usable_name(cell.name);
        !cell.name.is_empty() && (result.name == name || result.name.ends_with(&format!("-{name}")))
    };
    let cells = &script.cells;
    let Some(at) = cells
        .iter()
        .position(is_asked)
        .filter(|_| result.checks.is_empty())
    else {
        return cells;
    };
    let question = cells[..at].iter().rposition(|it| it.is_text).unwrap_or(at);
    // A student may have gone on in cells of their own.
    let own = cells[at + 1..]
        .iter()
        .take_while(|it| it.name.is_empty())
        .count();
    &cells[question..=at + own]
}

pub fn rows(
    file: &SourceFile,
    script: &Script,
    result: &ProblemResult,
    longest: usize,
) -> Vec<Row> {
    // After a repair, only the notebook's name is still the same.
    let named = result
        .notebooks
        .iter()
        .filter(|it| it.0.lines().next() == file.text.lines().next());
    let saved = named
        .max_by_key(|it| it.0 == file.text)
        .and_then(|it| std::fs::read(&it.1).ok());
    let saved = saved
        .and_then(|it| Notebook::read(&it).ok())
        .unwrap_or_default();
    let (mut rows, mut room) = (Vec::new(), MOST_PICTURE_BYTES);
    for cell in cells_to_show(script, result)
        .iter()
        .filter(|it| !it.lines.is_empty())
    {
        let row = |line: usize, html: &str| Row {
            first: cell.heading + line,
            last: cell.heading + line,
            html: html.to_owned(),
            attributes: format!(" data-label=\"{line}\""),
            ..Row::default()
        };
        let mut own = if cell.is_text {
            vec![Row {
                last: cell.heading + cell.lines.len(),
                attributes: " data-text".to_owned(),
                ..row(1, &markdown_to_html(&cell.lines.join("\n")))
            }]
        } else {
            let lines = cell
                .lines
                .iter()
                .map(|it| shortened(&without_skip_mark(it), longest));
            let html = coloured(&printable(&Vec::from_iter(lines).join("\n")), &file.name);
            html.split('\n')
                .zip(1..)
                .map(|(html, line)| row(line, html))
                .collect()
        };
        own[0].before = format!("<p class=\"cell\">Cell {}</p>\n", cell.number);
        if let Some((last, saved)) = own.last_mut().zip(saved.cells.get(cell.number - 1)) {
            last.after = outputs(saved, &mut room);
        }
        rows.extend(own);
    }
    rows
}

/// Only text and pixels. Each picture is decoded and written anew.
fn outputs(cell: &Cell, room: &mut usize) -> String {
    let attachments = cell.rest.get("attachments").and_then(Value::as_object);
    let attachments = attachments.into_iter().flat_map(|it| it.values());
    let printed = cell
        .rest
        .get("outputs")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    let mut shown = String::new();
    for output in attachments.chain(printed).take(50) {
        let data = output.get("data").unwrap_or(output);
        let encoded = ["image/png", "image/jpeg", "image/gif"]
            .iter()
            .find_map(|it| data.get(it));
        let text = [&data["text/plain"], &output["text"], &output["evalue"]]
            .map(Cell::text_in)
            .concat();
        shown += &match encoded.filter(|_| *room > 0).and_then(address_of) {
            Some(address) => {
                *room = room.saturating_sub(address.len());
                format!(
                    "<img class=\"picture\" src=\"{address}\" alt=\"A picture in the notebook\">"
                )
            }
            None if encoded.is_some() => {
                "<p class=\"soft\">A picture is not shown here.</p>".to_owned()
            }
            None if text.trim().is_empty() => continue,
            None => {
                let error = output["ename"]
                    .as_str()
                    .map_or(String::new(), |it| format!("{it}: "));
                let text = printable(&both_ends(&without_escapes(&(error + &text)), 30));
                format!("<pre tabindex=\"0\">{}</pre>", HtmlEscape(&text))
            }
        };
    }
    let caption = if cell.is_code() {
        "<figcaption>Saved output, which earns no points</figcaption>"
    } else {
        ""
    };
    match shown.is_empty() {
        true => shown,
        false => format!("<figure class=\"output\">{caption}{shown}</figure>\n"),
    }
}

fn address_of(encoded: &Value) -> Option<String> {
    let mut digits = Cell::text_in(encoded).into_bytes();
    digits.retain(|it| !it.is_ascii_whitespace());
    let pixels = Pixels::read(&BASE64_STANDARD.decode(digits).ok()?).ok()?;
    Some(thumbnail_address(&pixels.frames[0], PICTURE_SIDE))
}
