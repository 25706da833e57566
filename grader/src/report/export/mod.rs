//! Results, in the form that a course site takes back: its own sheet filled in, and a zip of
//! reports.

mod by_login;
mod canvas;
mod column;
mod feedback;
mod moodle;
mod site_sheet;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail, ensure};

pub use self::feedback::write_feedback;
pub use self::site_sheet::Target;
use self::site_sheet::{Gradebook, plain, shown, warning};
use crate::model::round_score;
use crate::sheet::Sheet;
use crate::store::{CLASS_FILES, MARKING_FILES, STATE, StudentSummary, Summary, is_one_of};
use crate::text::{count, listed, names_clash, words};

pub struct Filled {
    pub bytes: Vec<u8>,
    /// The heading of the column that was filled in.
    pub column: String,
    /// For the instructor: what was filled in, and everyone who was not.
    pub remarks: Vec<String>,
}

/// Refuses while any score is incomplete for want of a mark by hand.
pub fn ensure_marked(summary: &Summary) -> Result<()> {
    let mut unmarked: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for student in summary.students.iter().filter(|it| !it.excused) {
        for problem in &student.unmarked {
            unmarked.entry(problem).or_default().push(&student.student);
        }
    }
    let lines: String = unmarked
        .iter()
        .map(|(problem, students)| format!("  {problem}: {}\n", listed(students)))
        .collect();
    ensure!(
        unmarked.is_empty(),
        "some marks by hand are missing, so nothing was exported:\n\
         {lines}Give them with `grader mark`. Or enter them in marks/, then run `grader grade` again"
    );
    Ok(())
}

/// A warning that names each student whose grade still needs a look.
pub fn unreviewed(summary: &Summary) -> Option<String> {
    let line = |it: &StudentSummary| {
        let words = Vec::from_iter(it.needs_a_look.iter().map(|concern| concern.words()));
        (!words.is_empty()).then(|| format!("{}: {}", shown(it), words.join(", ")))
    };
    let lines = Vec::from_iter(summary.students.iter().filter_map(line));
    (!lines.is_empty()).then(|| {
        warning(
            "These still need a look, which the class page explains",
            &lines,
        )
    })
}

/// A warning if staff have edited their files since the scores were last worked out. It goes by
/// files' dates, which copying may disturb, so it is no reason to refuse.
pub fn edits_since_grading(results: &Path) -> Option<String> {
    let graded =
        last_change(&results.join("class.json"), 0).max(last_change(&results.join(STATE), 1))?;
    let is_edited = |name: &String| {
        // Who marks whom changes no score.
        (is_one_of(name, &MARKING_FILES) || is_one_of(name, &CLASS_FILES))
            && !is_one_of(name, &["shares"])
            && last_change(&results.join(name), 3)
                .is_some_and(|edited| edited > graded + Duration::from_secs(2))
    };
    let names = results
        .read_dir()
        .ok()?
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    let edited: BTreeSet<String> = names.filter(is_edited).collect();
    (!edited.is_empty()).then(|| {
        format!(
            "warning: {} changed after these scores were worked out. To count that, run `grader \
             grade` again first.",
            listed(&edited)
        )
    })
}

fn last_change(path: &Path, depth: usize) -> Option<SystemTime> {
    let inside = path
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|_| depth > 0);
    let own = path
        .metadata()
        .and_then(|metadata| metadata.modified())
        .ok();
    inside
        .filter_map(|entry| last_change(&entry.path(), depth - 1))
        .chain(own)
        .max()
}

/// A sheet with the fewest columns that the site imports, for when the instructor gives none.
pub fn new_sheet(summary: &Summary, target: Target) -> Result<Sheet> {
    let blank = match target {
        Target::Canvas => canvas::blank,
        Target::Moodle => moodle::blank,
        Target::Blackboard | Target::Brightspace => {
            bail!("this site's own gradebook is needed. Give it with --sheet")
        }
    };
    let known = |student: &&StudentSummary| {
        student.site == target.site() && student.person.site_id.is_some()
    };
    let students: Vec<_> = summary.students.iter().filter(known).collect();
    ensure!(
        !students.is_empty(),
        "these results did not come from {}, so they lack its ids. Give the site's own sheet \
         with --sheet",
        target.site().title()
    );
    Sheet::parse("the new sheet", blank(summary, &students).as_bytes())
}

/// `scale` is the instructor's choice, for a sheet whose maximum is not the assignment's.
pub fn fill(
    summary: &Summary,
    target: Target,
    sheet: &Sheet,
    column: Option<&str>,
    scale: Option<bool>,
) -> Result<Filled> {
    ensure!(
        !sheet.rows.is_empty(),
        "{} is empty. Download it again, and send the output to another file",
        sheet.name
    );
    let book = match target {
        Target::Canvas => canvas::read(summary, sheet, column)?,
        Target::Moodle => moodle::read(summary, sheet, column)?,
        Target::Blackboard | Target::Brightspace => by_login::read(summary, target, sheet, column)?,
    };
    let (owners, absent) = match_students(summary, &book);
    ensure!(
        owners.iter().any(|owners| !owners.is_empty()),
        "none of the students in the results is in {}. Is it this assignment's sheet? If the \
         work did not come from {}, grade again with the sheet as the --roster",
        sheet.name,
        target.site().title()
    );
    // A column that is worth nothing holds extra credit.
    let ours = summary.max_score;
    let other_maximum = book
        .maximum
        .filter(|&it| it > 0.0 && round_score(it) != round_score(ours));
    let scaled_to = match (other_maximum, scale) {
        (Some(maximum), None) => bail!(
            "\"{}\" is out of {maximum} in {}, but the assignment is out of {ours}. Add --scale to \
             scale the scores to {maximum}, or --no-scale to fill them in as they are",
            book.header.cell(book.column),
            sheet.name
        ),
        (maximum, scale) => maximum.filter(|_| scale == Some(true) && ours > 0.0),
    };

    let mut lists: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut list =
        |heading: &str, who: String| lists.entry(heading.to_owned()).or_default().push(who);
    let sorted_words = |name: &str| BTreeSet::from_iter(words(name));
    let mut unplaced = Vec::new();
    for student in absent {
        list("In the results, but not in the sheet", shown(student));
        unplaced.extend(student.handed_in.then(|| sorted_words(&student.name)));
    }
    let mut changes = Vec::new();
    for (entry, owners) in book.entries.iter().zip(owners) {
        // Blackboard writes a state, such as `Needs Grading`, where there is no grade yet.
        let (who, cell) = (entry.shown.clone(), entry.row.cell(book.column));
        let is_grade = target != Target::Blackboard || cell.starts_with(char::is_numeric);
        let old = if is_grade { cell } else { "" };
        let score = match (owners.as_slice(), entry.locked) {
            ([], _) => Err("In the sheet, but not in the results, so left as they were"),
            (_, Some(why)) => Err(why),
            ([student], _) if student.excused && target == Target::Canvas => {
                changes.push((entry.row, "EX".to_owned()));
                continue;
            }
            ([student], _) if student.excused => {
                Err("Excused in the course, so left as they were. Excuse them on the site too")
            }
            ([student], _) if !student.handed_in && !old.is_empty() => {
                Err("Handed nothing in, but already have a grade, which stays")
            }
            ([student], _)
                if !student.handed_in && unplaced.contains(&sorted_words(&student.name)) =>
            {
                Err("Work under their name could not be placed, so left as they were")
            }
            ([student], _) if student.is_waiting => {
                Err("Not yet due, marked or placed, so left as they were")
            }
            ([student], _) => student
                .score
                .ok_or("Could not be graded, so left as they were"),
            _ => Err("Matched by more than one student in the results, so left as they were"),
        };
        let mut score = match score {
            Ok(score) => scaled_to.map_or(score, |maximum| round_score(score * maximum / ours)),
            Err(why) => {
                list(why, who);
                continue;
            }
        };
        let is_a_groups = |name: &str| entry.row.cells.iter().any(|cell| cell == name);
        if let [own] = owners[..]
            && own.name != own.student
            && !is_a_groups(&own.name)
            && names_clash(&own.name, &entry.name)
        {
            list(
                "Filled in, though the names differ. Check these",
                format!("{who} has the work of {}", own.name),
            );
        }
        if !owners[0].handed_in {
            list("Handed nothing in, and were given 0", who.clone());
        }
        if let Some(maximum) = book
            .maximum
            .filter(|maximum| book.capped && !(0.0..=*maximum).contains(&score))
        {
            let capped = score.clamp(0.0, maximum);
            list(
                "Capped, since Moodle skips a grade outside its range",
                format!("{who}: {score} became {capped}"),
            );
            score = capped;
        }
        if !old.is_empty() && crate::sheet::number(old).ok() != Some(score) {
            list(
                "Had another grade, which was replaced",
                format!("{who}: {old} became {score}"),
            );
        }
        changes.push((entry.row, sheet.written(score)));
    }

    let mut remarks = vec![format!(
        "Filled in \"{}\" for {} of {}.",
        book.header.cell(book.column),
        changes.len(),
        count(book.entries.len(), "student")
    )];
    remarks.extend(scaled_to.map(|maximum| {
        format!(
            "The scores were scaled from {ours} to {maximum}. The reports are still out of {ours}."
        )
    }));
    if target == Target::Moodle {
        remarks.push(
            "When you upload it, tick \"Allow updating records that have been modified more recently in Moodle than \
             in the spreadsheet\". Otherwise Moodle skips everyone who has had feedback or a grade since the worksheet \
             was downloaded."
                .to_owned(),
        );
    }
    remarks.extend(sheet.warning.iter().map(|it| format!("warning: {it}")));
    remarks.extend(
        lists
            .into_iter()
            .map(|(heading, names)| warning(&heading, &names)),
    );
    Ok(Filled {
        bytes: sheet.rewritten(book.column, changes),
        column: book.header.cell(book.column).to_owned(),
        remarks,
    })
}

/// The students of each entry, and those who have none.
fn match_students<'a>(
    summary: &'a Summary,
    book: &Gradebook,
) -> (Vec<Vec<&'a StudentSummary>>, Vec<&'a StudentSummary>) {
    let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, entry) in book.entries.iter().enumerate() {
        let keys = book
            .identifying
            .iter()
            .map(|&column| plain(entry.row.cell(column)));
        keys.filter(|key| !key.is_empty())
            .for_each(|key| by_key.entry(key).or_default().push(index));
    }
    let mut owners = vec![Vec::<&StudentSummary>::new(); book.entries.len()];
    let mut absent = Vec::new();
    for (student, mut entries) in summary.students.iter().zip(book.site_matches.clone()) {
        if entries.is_empty() {
            // An id that one site made up means nothing on another.
            let id = Some(&student.student).filter(|_| !student.site.invents_ids());
            let keys = id
                .into_iter()
                .chain(&student.person.email)
                .chain(&student.person.number);
            entries.extend(keys.filter_map(|key| by_key.get(&plain(key))).flatten());
            entries.sort_unstable();
            entries.dedup();
            entries.truncate(usize::from(entries.len() == 1));
        }
        if entries.is_empty() {
            absent.push(student);
        }
        for entry in entries {
            owners[entry].push(student);
        }
    }
    // A group's work stands for a member whom the roster lists as having handed nothing in.
    for owners in owners
        .iter_mut()
        .filter(|owners| owners.iter().any(|student| student.handed_in))
    {
        owners.retain(|student| student.handed_in);
        owners.dedup_by_key(|student| student.score.map(f64::to_bits));
    }
    (owners, absent)
}
