//! `rubric.csv`: the items that markers apply. It starts as the assignment's rubric.

use anyhow::{Result, bail};

use super::staff::{ITEM, POINTS, PROBLEM, Staff};
use crate::model::{Assignment, RubricItem, round_score};
use crate::sheet::{self, Column, Columns, Sheet};

pub const TEXT: Column = &["text"];
pub const COLUMNS: Columns = Columns {
    required: &[PROBLEM, ITEM, POINTS],
    optional: &[TEXT],
};

/// By problem.
pub type Rubric = Vec<Vec<RubricItem>>;

pub fn read(staff: &Staff) -> Result<Rubric> {
    match staff.sheet("rubric")? {
        Some(sheet) => parse(staff, &sheet),
        None => Ok(Vec::from_iter(
            staff.assignment.problems.iter().map(|it| it.rubric.clone()),
        )),
    }
}

pub fn parse(staff: &Staff, sheet: &Sheet) -> Result<Rubric> {
    let mut rubric = vec![Vec::<RubricItem>::new(); staff.assignment.problems.len()];
    for record in sheet.records(COLUMNS.required)? {
        let (items, name) = (&mut rubric[staff.problem(&record)?], record.get(ITEM));
        let points = match record.number(POINTS)? {
            _ if name.is_empty() => {
                bail!(record.error("the item has no name. Give it a short one"))
            }
            Some(points) if points.abs() <= 1e6 => round_score(points),
            Some(_) => bail!(record.error("this is past the limit of a million points")),
            None => bail!(record.error(format!(
                "`{name}` has no points. Write 0 if it is only a remark"
            ))),
        };
        let item = RubricItem {
            item: name.to_owned(),
            points,
            text: Some(record.calculated(TEXT)?)
                .filter(|it| !it.is_empty())
                .unwrap_or(name)
                .to_owned(),
        };
        match find(items, name) {
            None => items.push(item),
            Some(first) if *first == item => {}
            Some(_) => {
                bail!(record.error(format!("there is another item `{name}` above. Keep one")))
            }
        }
    }
    Ok(rubric)
}

pub fn find<'a>(items: &'a [RubricItem], name: &str) -> Option<&'a RubricItem> {
    items.iter().find(|it| it.item.eq_ignore_ascii_case(name))
}

/// The assignment's own, as a sheet.
pub fn first_version(assignment: &Assignment) -> String {
    let mut text = COLUMNS.header();
    for problem in &assignment.problems {
        for it in &problem.rubric {
            text += &sheet::line([&problem.name, &it.item, &it.points.to_string(), &it.text]);
        }
    }
    text
}
