//! Canvas's gradebook: one row for each student, one column for each assignment.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::column::column;
use super::site_sheet::{Gradebook, Seat, plain};
use crate::intake::Site;
use crate::sheet::{self, Row, Sheet};
use crate::store::{StudentSummary, Summary};
use crate::text::squeezed;

pub fn blank(summary: &Summary, students: &[&StudentSummary]) -> String {
    let mut text = sheet::line([
        "Student",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Section",
        &summary.title,
    ]);
    text += &sheet::line([
        "    Points Possible",
        "",
        "",
        "",
        "",
        &summary.max_score.to_string(),
    ]);
    for student in students {
        text += &sheet::line([
            &student.name,
            student.person.site_id.as_deref().unwrap_or_default(),
            "",
            "",
            "",
            "",
        ]);
    }
    text
}

/// The gradebook, and each student's seats in it by Canvas's id.
pub fn read<'a>(
    summary: &Summary,
    sheet: &'a Sheet,
    asked: Option<&str>,
) -> Result<(Gradebook<'a>, Vec<Vec<usize>>)> {
    let position = |row: &Row, name: &str| row.cells.iter().position(|cell| squeezed(cell) == name);
    let Some((top, id)) = sheet
        .rows
        .iter()
        .enumerate()
        .find_map(|(index, row)| Some((index, position(row, "id")?)))
    else {
        bail!(sheet.error(
            &sheet.rows[0],
            "there is no column `ID`. Give the file from Export in Canvas's gradebook"
        ));
    };
    let (header, rows) = (&sheet.rows[top], &sheet.rows[top + 1..]);
    let column = column(summary, (sheet, header), asked, assignment_of)?;
    let names: Vec<usize> = ["student", "lastname", "firstname"]
        .iter()
        .filter_map(|name| position(header, name))
        .collect();

    let (mut seats, mut maximum) = (Vec::new(), None);
    let mut by_id: HashMap<String, Vec<usize>> = HashMap::new();
    for row in rows.iter().filter(|row| row.cells != header.cells) {
        if row.cell(id).is_empty() {
            // `Points Possible` is translated, but is the first row without an id to hold a number.
            maximum = maximum.or(sheet::number(row.cell(column))
                .ok()
                .filter(|_| seats.is_empty()));
            continue;
        }
        let name: Vec<&str> = names.iter().map(|&column| row.cell(column)).collect();
        let locked = match row.cell(column).to_uppercase().as_str() {
            "EX" | "EXCUSED" => Some("Excused, so left as they were"),
            "N/A" => Some("Not given this assignment in Canvas, so left as they were"),
            _ => None,
        };
        by_id
            .entry(plain(row.cell(id)))
            .or_default()
            .push(seats.len());
        seats.push(Seat {
            row,
            shown: format!("{} ({})", name.join(", "), row.cell(id)),
            name: name.join(" "),
            locked,
        });
    }
    let identifying: Vec<usize> = ["sisuserid", "sisloginid", "integrationid", "email"]
        .iter()
        .filter_map(|name| position(header, name))
        .collect();
    let other_ids: HashSet<String> = rows
        .iter()
        .flat_map(|row| identifying.iter().map(|&at| plain(row.cell(at))))
        .collect();
    let seats_of = |student: &StudentSummary| {
        // For work from a folder or by mail, the id came from a roster or is the folder's name.
        let own = Some(&student.student)
            .filter(|id| student.site == Site::Folder && !other_ids.contains(&plain(id)));
        let is_ours = !matches!(
            student.site,
            Site::Moodle | Site::Blackboard | Site::Brightspace
        );
        let id = student.person.site_id.as_ref().filter(|_| is_ours).or(own);
        id.and_then(|id| by_id.get(&plain(id)))
            .cloned()
            .unwrap_or_default()
    };
    let by_site = summary.students.iter().map(seats_of).collect();
    Ok((
        Gradebook {
            header,
            column,
            seats,
            maximum,
            capped: false,
            identifying,
        },
        by_site,
    ))
}

/// `Homework 4 (1234)` is a title and a number.
fn assignment_of(heading: &str) -> Option<(&str, &str)> {
    let (title, number) = heading.strip_suffix(')')?.rsplit_once('(')?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some((title.trim(), number))
}
