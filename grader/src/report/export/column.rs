//! Finds the assignment's column in a gradebook that has one for each assignment.

use anyhow::Result;

use crate::sheet::{Row, Sheet};
use crate::store::Summary;
use crate::text::{mentions, words};

/// `assignment_of` finds an assignment's title, and the site's number for it, in a heading.
pub fn column(
    summary: &Summary,
    (sheet, header): (&Sheet, &Row),
    asked: Option<&str>,
    assignment_of: fn(&str) -> Option<(&str, &str)>,
) -> Result<usize> {
    let mut all: Vec<(usize, &str, &str)> = (header.cells.iter().enumerate())
        .filter_map(|(index, cell)| {
            assignment_of(cell).map(|(title, number)| (index, title, number))
        })
        .collect();
    if all.is_empty() {
        // An assignment that Canvas does not know yet has no number.
        let is_ours =
            |cell: &String| cell.trim_start_matches('\'') == asked.unwrap_or(summary.title.trim());
        all.extend(
            header
                .cells
                .iter()
                .rposition(is_ours)
                .map(|index| (index, header.cell(index), "")),
        );
    }
    let short = |text: &str| {
        text.to_lowercase()
            .replace("homework", "hw")
            .replace("assignment", "hw")
    };
    let ours = [short(&summary.title), short(&summary.assignment)];
    let could_be_meant = |&(index, title, number): &(usize, &str, &str)| match asked.map(str::trim)
    {
        Some(asked) => {
            asked == number
                || [header.cell(index), title]
                    .iter()
                    .any(|it| it.to_lowercase() == asked.to_lowercase())
        }
        None => {
            // What comes before a title's last number is enough: `Homework 4` of `Homework 4
            // style`.
            let numbered = title
                .rfind(|c: char| c.is_ascii_digit())
                .map(|end| short(&title[..=end]));
            let numbered = numbered.filter(|start| start.contains(char::is_alphabetic));
            !summary.is_one_of_many
                && (all.len() == 1
                    || ours.iter().any(|ours| {
                        mentions(&short(title), ours)
                            || numbered.as_ref().is_some_and(|start| mentions(ours, start))
                    }))
        }
    };
    // `Lab 01: Loops` is `lab1`, and `Pre-lab 1` only may be.
    let parts = |text: &str| {
        let mut parts = regex::regex!(r":| [-–(]").splitn(text, 2).map(short);
        [(); 2].map(|()| {
            words(
                &regex::regex!(r"(^|\D)0+(\d)")
                    .replace_all(&parts.next().unwrap_or_default(), "$1$2"),
            )
        })
    };
    let is_named = |it: &(usize, &str, &str)| {
        let ([name, subject], own) = (parts(it.1), ours.each_ref().map(|it| parts(it)));
        let is_another = own[0][0] == name
            && !own[0][1].is_empty()
            && !subject.is_empty()
            && own[0][1] != subject;
        asked.is_none() && !is_another && own.iter().any(|it| it[0] == name)
    };
    let meant = Vec::from_iter(
        all.iter()
            .copied()
            .filter(|it| is_named(it) || could_be_meant(it)),
    );
    let choices = |columns: &[(usize, &str, &str)]| -> String {
        columns
            .iter()
            .map(|(index, ..)| format!("\n  --column \"{}\"", header.cell(*index)))
            .collect()
    };
    let message = match (meant.as_slice(), asked) {
        ([(index, ..)], _) => return Ok(*index),
        _ if all.is_empty() => {
            "no column is an assignment's. Publish the assignment on the site, then download the sheet again"
                .to_owned()
        }
        ([], Some(asked)) => format!(
            "no assignment's column is called \"{asked}\". Choose one:{}",
            choices(&all)
        ),
        ([], None) => format!(
            "no column is plainly that of \"{}\". Choose one:{}",
            summary.title,
            choices(&all)
        ),
        _ => format!(
            "several columns could be meant. Choose one:{}",
            choices(&meant)
        ),
    };
    Err(sheet.error(header, message))
}
