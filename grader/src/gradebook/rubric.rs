//! `rubric.csv`: the items that markers apply. It starts as the assignment's rubric, and follows
//! later edits to that.

use anyhow::{Result, bail, ensure};

use super::staff::{ITEM, POINTS, PROBLEM, Staff};
use crate::model::{Assignment, RubricItem, round_score};
use crate::sheet::{self, Cells, Column, Columns, Edit, Record, Sheet};
use crate::text::shortened;

pub const TEXT: Column = &["text"];
pub const COLUMNS: Columns = Columns {
    required: &[PROBLEM, ITEM, POINTS],
    optional: &[TEXT],
};

/// By problem.
pub type Rubric = Vec<Vec<RubricItem>>;

pub fn read(staff: &Staff) -> Result<Rubric> {
    match staff.sheet("rubric")? {
        Some(sheet) => match updated(staff, &sheet)? {
            Some(text) => parse(staff, &Sheet::parse(&sheet.name, text.as_bytes())?),
            None => parse(staff, &sheet),
        },
        None => Ok(Vec::from_iter(
            staff.assignment.problems.iter().map(|it| it.rubric.clone()),
        )),
    }
}

/// Writes what [`read`] has taken over from the assignment. This must come before the folder's copy of
/// the assignment is replaced.
pub fn save_updates(staff: &Staff) -> Result<()> {
    if let Some(sheet) = staff.sheet("rubric")?
        && let Some(text) = updated(staff, &sheet)?
    {
        staff.folder.keep(&staff.to_edit("", "rubric")?.0, text)?;
    }
    Ok(())
}

/// The sheet's text with the edits that the assignment's rubric has had since the last run, if it lacks
/// any.
fn updated(staff: &Staff, sheet: &Sheet) -> Result<Option<String>> {
    let Ok(last) = staff.folder.outline() else {
        return Ok(None);
    };
    let (problems, listed) = (&staff.assignment.problems, parse(staff, sheet)?);
    let (mut edits, mut added) = (Vec::new(), Vec::new());
    for (index, problem) in problems.iter().enumerate() {
        let before = last.problem(&problem.name).map_or(&[][..], |it| &it.rubric);
        let dropped = before
            .iter()
            .filter(|it| find(&problem.rubric, &it.item).is_none());
        for name in problem.rubric.iter().chain(dropped).map(|it| &it.item) {
            let [old, new, own] =
                [before, &problem.rubric, &listed[index]].map(|it| find(it, name).map(as_in_sheet));
            let Some(item) = merged_item(&old, &new, &own) else {
                bail!(
                    "{}: the rubric item `{name}` of `{}` is now {}, but {} has changed it too, \
                     to {}. Make the two agree",
                    problem.place,
                    problem.name,
                    in_words(&new),
                    row_of(staff, sheet, index, name),
                    in_words(&own)
                );
            };
            let cells = item.as_ref().map(|it| cells_of(&problem.name, it, sheet));
            match own {
                None => added.extend(cells),
                own if own != item => edits.push((index, name, cells)),
                _ => {}
            }
        }
    }
    if edits.is_empty() && added.is_empty() {
        return Ok(None);
    }
    ensure!(
        !sheet.is_workbook,
        "the assignment's rubric has changed, and the grader cannot change the workbook {}. Make \
         the same change there, or save it as CSV",
        sheet.name
    );
    let edit = |record: &Record| {
        let found = edits
            .iter()
            .find(|(problem, name, _)| is_item(staff, record, *problem, name));
        found.map_or(Edit::Keep, |(.., cells)| {
            cells.clone().map_or(Edit::Remove, Edit::Set)
        })
    };
    sheet.edited(&COLUMNS, edit, &added).map(Some)
}

/// `FILE:LINE`, or the file if it lacks the item.
fn row_of(staff: &Staff, sheet: &Sheet, problem: usize, name: &str) -> String {
    let mut records = sheet.records(COLUMNS.required).into_iter().flatten();
    let row = records.find(|it| is_item(staff, it, problem, name));
    row.map_or(sheet.name.clone(), |it| it.place())
}

pub fn is_item(staff: &Staff, record: &Record, problem: usize, name: &str) -> bool {
    staff.problem(record).is_ok_and(|it| it == problem)
        && record.get(ITEM).eq_ignore_ascii_case(name)
}

pub fn in_words(item: &Option<RubricItem>) -> String {
    let words = |it: &RubricItem| format!("{} for \"{}\"", it.points, shortened(&it.text, 80));
    item.as_ref().map_or("deleted".to_owned(), words)
}

pub fn cells_of(problem: &str, item: &RubricItem, sheet: &Sheet) -> Cells {
    vec![
        (PROBLEM, problem.to_owned()),
        (ITEM, item.item.clone()),
        (POINTS, sheet.written(item.points)),
        (TEXT, item.text.clone()),
    ]
}

/// The item as it would be read back from a sheet.
pub fn as_in_sheet(item: &RubricItem) -> RubricItem {
    let text = Some(item.text.trim()).filter(|it| !it.is_empty());
    RubricItem {
        item: item.item.clone(),
        points: round_score(item.points),
        text: text.unwrap_or(&item.item).to_owned(),
    }
}

/// Whichever of two versions differs from the `old` one. `None` if both do, in different ways.
fn merged<T: PartialEq + Clone>(old: &T, new: &T, own: &T) -> Option<T> {
    match (new == old, own == old || own == new) {
        (true, _) => Some(own.clone()),
        (false, true) => Some(new.clone()),
        (false, false) => None,
    }
}

/// The same for an item that may be absent. Its points and its text are merged separately.
pub fn merged_item(
    old: &Option<RubricItem>,
    new: &Option<RubricItem>,
    own: &Option<RubricItem>,
) -> Option<Option<RubricItem>> {
    match (old, new, own) {
        (Some(old), Some(new), Some(own)) => Some(Some(RubricItem {
            item: own.item.clone(),
            points: merged(&old.points, &new.points, &own.points)?,
            text: merged(&old.text, &new.text, &own.text)?,
        })),
        _ => merged(old, new, own),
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
