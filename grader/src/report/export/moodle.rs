//! Moodle's offline grading worksheet. It is in the teacher's language, so columns are found by
//! what they hold.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::site_sheet::{Gradebook, GradebookEntry, plain};
use crate::gradebook::worksheet::{
    EMAIL, FULL_NAME, GRADE, GROUP, MAXIMUM, Worksheet, participant,
};
use crate::intake::Site;
use crate::sheet::{self, Row, Sheet};
use crate::store::{StudentSummary, Summary};
use crate::text::{squeezed, words};

pub fn blank(summary: &Summary, students: &[&StudentSummary]) -> String {
    let mut text = sheet::line([
        "Identifier",
        "Full name",
        "Grade",
        "Maximum Grade",
        "Last modified (grade)",
    ]);
    for student in students {
        let (person, maximum) = (&student.person, summary.max_score.to_string());
        let number = person.site_id.as_deref().unwrap_or_default();
        let identifier = format!("Participant {number}");
        text += &sheet::line([&identifier, &person.name, "", &maximum, ""]);
    }
    text
}

/// Students are matched by participant number, or by group.
pub fn read<'a>(summary: &Summary, sheet: &'a Sheet, asked: Option<&str>) -> Result<Gradebook<'a>> {
    let Some(worksheet) = Worksheet::of(sheet) else {
        let advice = "Give the file from \"Download grading worksheet\", with its header";
        bail!(sheet.error(
            &sheet.rows[0],
            format!("no header here has rows like `Participant 12` below it. {advice}")
        ));
    };
    let (header, identifier, rows) = (worksheet.header, worksheet.identifier, &worksheet.rows);

    // In a language that is not known, the grade is found by its place: the maximum is the same
    // number in every row, and the grade comes just before it.
    let number = |row: &Row, column: usize| sheet::number(row.cell(column)).ok();
    let maximum_at = |column: usize| {
        number(rows[0], column).filter(|first| {
            *first > 0.0 && rows.iter().all(|row| number(row, column) == Some(*first))
        })
    };
    let holds_grades = |column: usize| {
        rows.iter()
            .all(|row| row.cell(column).is_empty() || number(row, column).is_some())
    };
    let by_shape = (1..header.cells.len())
        .rfind(|&column| maximum_at(column + 1).is_some() && holds_grades(column));
    let Some(column) = asked.map_or(worksheet.column(GRADE).or(by_shape), |asked| {
        header.column_named(asked)
    }) else {
        let problem = asked.map_or("the grade's column was not found".to_owned(), |asked| {
            format!("there is no column \"{asked}\"")
        });
        bail!(sheet.error(
            header,
            format!(
                "{problem}. Give --column one of: {}",
                header.cells.join(", ")
            )
        ));
    };
    if header.column_named("Scale").is_some() {
        bail!(sheet.error(
            header,
            "this assignment is graded on a scale. Set its grade type to Point in Moodle"
        ));
    }
    let maximum =
        maximum_at(worksheet.column(MAXIMUM).unwrap_or(column + 1)).or(Some(summary.max_score));

    // Blind marking leaves out the names, and then the status comes second.
    let has_names = column > 3 || column == 3 && rows.iter().any(|row| row.cell(2).contains('@'));
    let name = worksheet
        .column(FULL_NAME)
        .or(Some(1).filter(|_| has_names && identifier == 0));
    let changeable = header.column_named("Grade can be changed");
    let entry = |&row: &&'a Row| GradebookEntry {
        row,
        shown: name.map_or(row.cell(identifier).to_owned(), |name| {
            format!("{} ({})", row.cell(name), row.cell(identifier))
        }),
        name: worksheet.cell(row, FULL_NAME).to_owned(),
        locked: changeable
            .filter(|&at| row.cell(at) == "No")
            .map(|_| "Locked in Moodle, so left as they were"),
    };
    let entries: Vec<GradebookEntry> = rows.iter().map(entry).collect();

    let mut by_number: HashMap<String, Vec<usize>> = HashMap::new();
    let mut by_group: HashMap<String, Vec<usize>> = HashMap::new();
    let groups = worksheet.column(GROUP).map_or(2..column, |at| at..at + 1);
    for (index, row) in rows.iter().enumerate() {
        let number = plain(worksheet.number(row));
        by_number.entry(number).or_default().push(index);
        for at in groups
            .clone()
            .filter(|&at| Some(at) != name && !squeezed(row.cell(at)).is_empty())
        {
            by_group
                .entry(squeezed(row.cell(at)))
                .or_default()
                .push(index);
        }
    }
    let entries_of = |student: &StudentSummary| {
        let (Site::Moodle, Some(id)) = (student.site, &student.person.site_id) else {
            return Vec::new();
        };
        let given = &student.person.name;
        if let Some(members) = by_group.get(&squeezed(given)) {
            return members.clone();
        }
        // A group's number may also be some participant's, so the name must agree too.
        let agrees = |&index: &usize| {
            let (row, own) = (rows[index], words(given));
            let is_blind = participant(row.cell(identifier))
                .is_some_and(|(word, _)| squeezed(word) == squeezed(given));
            is_blind
                || name
                    .filter(|&name| !row.cell(name).is_empty())
                    .is_none_or(|name| {
                        squeezed(row.cell(name)) == squeezed(given)
                            || words(row.cell(name)).iter().any(|word| own.contains(word))
                    })
        };
        by_number
            .get(&plain(id))
            .into_iter()
            .flatten()
            .copied()
            .filter(agrees)
            .collect()
    };
    let site_matches = summary.students.iter().map(entries_of).collect();
    let identifying = (0..column)
        .filter(|&at| at != identifier)
        .chain(worksheet.column(EMAIL))
        .collect();
    Ok(Gradebook {
        header,
        column,
        entries,
        maximum,
        capped: true,
        identifying,
        site_matches,
    })
}
