//! Blackboard's and Brightspace's gradebooks, which know a student by a user name or a student number.

use anyhow::{Result, bail};

use super::column::column;
use super::site_sheet::{Gradebook, GradebookEntry, Target};
use crate::intake::Site;
use crate::sheet::{self, Row, Sheet};
use crate::store::{StudentSummary, Summary};
use crate::text::{squeezed, words};

const IDENTIFYING: [&str; 4] = ["username", "orgdefinedid", "studentid", "email"];

/// `Homework 4 [Total Pts: 20 Score] |1234` is a title and a number.
fn on_blackboard(heading: &str) -> Option<(&str, &str)> {
    let (title, number) = heading.rsplit_once('|')?;
    let title = title.rsplit_once('[').map_or(title, |it| it.0).trim();
    (number.parse::<u64>().is_ok() && !["Total", "Weighted Total"].contains(&title))
        .then_some((title, number))
}

/// `Homework 4 Points Grade <Numeric MaxPoints:20>`
fn on_brightspace(heading: &str) -> Option<(&str, &str)> {
    Some((heading.split_once(" Points Grade")?.0, ""))
}

/// The only rule of these sites' own is to match by name a student who has no other id.
pub fn read<'a>(
    summary: &Summary,
    target: Target,
    sheet: &'a Sheet,
    asked: Option<&str>,
) -> Result<Gradebook<'a>> {
    let is_header = |row: &Row| !row.columns_named(&IDENTIFYING[..2]).is_empty();
    let Some(top) = sheet.rows.iter().position(is_header) else {
        bail!(sheet.error(
            &sheet.rows[0],
            "there is no column `Username`. Give the file that the site's gradebook exports"
        ));
    };
    let header = &sheet.rows[top];
    let assignment_of = if target == Target::Blackboard {
        on_blackboard
    } else {
        on_brightspace
    };
    let column = column(summary, (sheet, header), asked, assignment_of)?;
    let identifying = header.columns_named(&IDENTIFYING);
    let names = header.columns_named(&["firstname", "lastname"]);
    let entry = |row: &'a Row| {
        let name = Vec::from_iter(names.iter().map(|&at| row.cell(at))).join(" ");
        let id = row.cell(identifying[0]).trim_start_matches('#');
        GradebookEntry {
            row,
            shown: if name.is_empty() {
                id.to_owned()
            } else {
                format!("{name} ({id})")
            },
            name,
            locked: squeezed(row.cell(column))
                .starts_with("exempt")
                .then_some("Exempt, so left as they were"),
        }
    };
    let below = sheet.rows[top + 1..].iter();
    let entries = Vec::from_iter(below.filter(|row| row.cells != header.cells).map(entry));

    // Brightspace's download has a number that its gradebook lacks.
    let in_any_order = |name: &str| {
        let mut words = words(name);
        words.sort();
        words
    };
    let entry_names = Vec::from_iter(entries.iter().map(|it| in_any_order(&it.name)));
    let by_name = |student: &StudentSummary| {
        let has_only_a_name = student.site == Site::Brightspace
            && student.person.number.is_none()
            && student.person.email.is_none();
        let own = in_any_order(&student.name);
        // The roster may have told them from a namesake.
        let is_sole = || {
            summary
                .students
                .iter()
                .filter(|it| in_any_order(&it.name) == own)
                .count()
                == 1
        };
        let is_namesake =
            |&at: &usize| has_only_a_name && !own.is_empty() && entry_names[at] == own;
        let mut namesakes = Vec::from_iter((0..entries.len()).filter(is_namesake));
        if namesakes.len() > 1 || !namesakes.is_empty() && !is_sole() {
            namesakes.clear();
        }
        namesakes
    };
    let site_matches = summary.students.iter().map(by_name).collect();
    let stated = ["MaxPoints:", "Total Pts:"]
        .iter()
        .find_map(|it| header.cell(column).split_once(it));
    let maximum =
        stated.and_then(|(_, rest)| sheet::number(rest.trim().split([' ', '>', ']']).next()?).ok());
    Ok(Gradebook {
        header,
        column,
        entries,
        maximum,
        capped: false,
        identifying,
        site_matches,
    })
}
