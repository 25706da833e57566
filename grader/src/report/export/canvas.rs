//! Canvas's gradebook: one row for each student, one column for each assignment.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::column::column;
use super::site_sheet::{Gradebook, GradebookEntry, plain};
use crate::intake::Site;
use crate::sheet::{self, Row, Sheet};
use crate::store::{StudentSummary, Summary};

pub fn blank(summary: &Summary, students: &[&StudentSummary]) -> String {
    let ids = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"];
    let mut text = sheet::line(ids.into_iter().chain([&*summary.title]));
    let maximum = summary.max_score.to_string();
    text += &sheet::line(["    Points Possible", "", "", "", "", &maximum]);
    for student in students {
        let id = student.person.site_id.as_deref().unwrap_or_default();
        text += &sheet::line([&student.name, id, "", "", "", ""]);
    }
    text
}

/// Students are matched by Canvas's id.
pub fn read<'a>(summary: &Summary, sheet: &'a Sheet, asked: Option<&str>) -> Result<Gradebook<'a>> {
    let id_in = |(index, row): (usize, &Row)| Some((index, row.column_named("id")?));
    let Some((top, id)) = sheet.rows.iter().enumerate().find_map(id_in) else {
        bail!(sheet.error(
            &sheet.rows[0],
            "there is no column `ID`. Give the file from Export in Canvas's gradebook"
        ));
    };
    let (header, rows) = (&sheet.rows[top], &sheet.rows[top + 1..]);
    let column = column(summary, (sheet, header), asked, assignment_of)?;
    let names = header.columns_named(&["student", "lastname", "firstname"]);

    let (mut entries, mut maximum) = (Vec::new(), None);
    let mut by_id: HashMap<String, Vec<usize>> = HashMap::new();
    for row in rows.iter().filter(|row| row.cells != header.cells) {
        if row.cell(id).is_empty() {
            // `Points Possible` is translated, but is the first row without an id to hold a number.
            maximum = maximum.or(sheet::number(row.cell(column))
                .ok()
                .filter(|_| entries.is_empty()));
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
            .push(entries.len());
        entries.push(GradebookEntry {
            row,
            shown: format!("{} ({})", name.join(", "), row.cell(id)),
            name: name.join(" "),
            locked,
        });
    }
    let identifying = header.columns_named(&["sisuserid", "sisloginid", "integrationid", "email"]);
    let other_ids: HashSet<String> = rows
        .iter()
        .flat_map(|row| identifying.iter().map(|&at| plain(row.cell(at))))
        .collect();
    let entries_of = |student: &StudentSummary| {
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
    let site_matches = summary.students.iter().map(entries_of).collect();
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

/// `Homework 4 (1234)` is a title and a number.
fn assignment_of(heading: &str) -> Option<(&str, &str)> {
    let (title, number) = heading.strip_suffix(')')?.rsplit_once('(')?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some((title.trim(), number))
}
