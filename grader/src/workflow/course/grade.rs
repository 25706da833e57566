//! Grades what has changed in a course, and writes the term's sheet and pages.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::Timestamp;
use rayon::prelude::*;

use super::plan::{Plan, column_results};
use crate::gradebook::{ColumnResults, Term, TermColumn, TermRow};
use crate::load;
use crate::model::{CourseAssignment, Show};
use crate::report::{csv, html};
use crate::sheet::Sheet;
use crate::store::{Given, LEDGER, ResultsFolder, STATE, build_id};
use crate::text::{count, digest, listed, printable, shown_score};
use crate::workflow::event::{Event, Listener};
use crate::workflow::grade::{GradeRequest, graded_class};
use crate::workflow::version::{FolderVersion, listing_digest};

pub struct CourseRequest {
    pub course: PathBuf,
    pub jobs: Option<NonZeroUsize>,
    pub dry_run: bool,
    pub no_diagnose: bool,
    pub unconfined: bool,
}

/// Returns whether all that could be graded was.
pub fn grade_course(args: &CourseRequest, listener: Listener) -> Result<bool> {
    let course = load::open_course(&args.course)?;
    let plan = Plan::of(&course)?;
    plan.warnings
        .iter()
        .try_for_each(|it| listener(Event::Trouble(&format!("warning: {it}"))))?;
    let results = ResultsFolder::at(&course.results());
    let _turn = (!args.dry_run)
        .then(|| results.wait_for_turn(|it| listener(Event::Progress(it))))
        .transpose()?;

    course
        .assignments
        .iter()
        .try_for_each(|it| plan.ensure_not_renamed(it))?;
    if !args.dry_run {
        plan.save_members()?;
    }
    let (mut term, mut is_whole) = (plan.empty_term(), true);
    for &(assignment, due) in &plan.assignments {
        let column = match grade_if_changed(args, &plan, &term, (assignment, due), listener) {
            Ok((results, all_graded)) => {
                is_whole &= all_graded;
                TermColumn {
                    assignment,
                    results,
                    failure: None,
                }
            }
            Err(error) => {
                let failure = format!("{error:#}");
                listener(Event::Trouble(&format!(
                    "error: {} was not graded: {failure}",
                    assignment.name
                )))?;
                is_whole = false;
                let results = plan
                    .stored_results(assignment, due, Show::None)
                    .unwrap_or(None);
                TermColumn {
                    assignment,
                    results,
                    failure: Some(failure),
                }
            }
        };
        term.add(column);
    }
    let rows = term.rows();
    let sheet = csv::term(&term, &rows);
    let last = std::fs::read_to_string(results.path(LAST_SHEET)).ok();
    if let Some(last) = &last {
        listener(Event::Report(&percentage_changes(
            last,
            &rows,
            args.dry_run,
        )?))?;
    }
    if !args.dry_run {
        keep_typed_sheet(
            &results,
            [last.as_deref().unwrap_or_default(), &sheet],
            listener,
        )?;
        let failed = term
            .columns
            .iter()
            .filter(|it| it.failure.is_some() && it.results.is_some());
        results.write(FAILED, listed(failed.map(|it| &it.assignment.name)))?;
        results.write(SHEET, &sheet)?;
        write_pages(&plan, &term, &rows, &results)?;
        results.write(LAST_SHEET, &sheet)?;
    }
    // Only now is everyone known who is not on a roster.
    plan.extensions
        .iter()
        .try_for_each(|it| it.ensure_known(&term.members))?;
    if args.dry_run {
        listener(Event::Progress(
            "This was a dry run. No grade and no page of the term was changed.",
        ))?;
        return Ok(is_whole);
    }
    let page = results.path("index.html");
    listener(Event::Progress(&format!(
        "The term has {}. Open {}",
        count(rows.len(), "student"),
        page.display()
    )))?;
    Ok(is_whole)
}

/// Its results if it has any, and whether everyone has a grade.
fn grade_if_changed(
    args: &CourseRequest,
    plan: &Plan,
    term: &Term,
    (entry, due): (&CourseAssignment, Option<Timestamp>),
    listener: Listener,
) -> Result<(Option<ColumnResults>, bool)> {
    let (out, name) = (plan.folder_of(entry), &entry.name);
    let is_filled =
        |path: &PathBuf| path.is_file() || path.read_dir().is_ok_and(|mut it| it.next().is_some());
    let submissions = entry.submissions.clone().filter(is_filled);
    if submissions.is_none() && !out.join(STATE).join("submissions").is_dir() {
        let awaited = entry
            .submissions
            .as_ref()
            .map_or("`submissions`".into(), |it| it.to_string_lossy());
        listener(Event::Progress(&format!("{name}: waits for {awaited}.")))?;
        return Ok((None, true));
    }

    if let Some(path) = entry.submissions.as_ref().filter(|_| submissions.is_none()) {
        let path = path.display();
        listener(Event::Trouble(&format!(
            "warning: {path} is not there, so {name} has only the work that it had before."
        )))?;
    }
    let assignment = load::open_whole(&entry.source)?;
    let settings = plan.settings(term, entry)?;
    let files = assignment.tree.under("");
    let inputs = digest([
        digest(files.iter().flat_map(|it| [it.name.as_bytes(), &it.bytes])),
        serde_json::to_string(&(&settings, build_id()))?,
        submissions
            .iter()
            .chain(&plan.course.roster)
            .map(|it| listing_digest(it))
            .collect(),
    ]);
    // A run with findings also stands for one without.
    let folder = ResultsFolder::at(&out);
    let stamp = |is_diagnosed: bool| {
        let FolderVersion { marks, class } = FolderVersion::of(&out);
        digest([&inputs, &marks, &class, &is_diagnosed.to_string()])
    };
    let last = std::fs::read_to_string(folder.path(STAMP)).unwrap_or_default();
    if out.join(LEDGER).exists()
        && (last == stamp(true) || (args.no_diagnose && last == stamp(false)))
    {
        listener(Event::Progress(&format!("{name}: unchanged.")))?;
        return Ok((plan.stored_results(entry, due, assignment.show)?, true));
    }

    listener(Event::Progress(&format!("{name}:")))?;
    let request = GradeRequest {
        assignment: entry.source.clone(),
        submissions,
        out: out.clone(),
        jobs: args.jobs,
        given: Given {
            due: entry.due.as_ref().map(|it| it.0.clone()),
            roster: plan.course.roster.clone(),
            course: Some(settings),
            ..Given::default()
        },
        unconfined: args.unconfined,
        no_diagnose: args.no_diagnose,
        dry_run: args.dry_run,
        ..GradeRequest::default()
    };
    if !args.dry_run {
        folder.remove(STAMP)?;
    }
    let started = std::time::SystemTime::now();
    let (records, all_graded) = graded_class(&request, listener)?;
    if all_graded && !args.dry_run && !folder.was_edited_since(started) {
        folder.write(STAMP, stamp(!args.no_diagnose))?;
    }
    Ok((
        Some(column_results(
            records,
            assignment.max_score(),
            due,
            assignment.show,
        )),
        all_graded,
    ))
}

/// Stands for all that the folder's grades rested on when a course last graded it.
const STAMP: &str = "cache/course";

/// Names the assignments that the last run left with an earlier run's results.
pub const FAILED: &str = "grader-state/not-graded";

const SHEET: &str = "term.csv";
/// As the grader last wrote it.
const LAST_SHEET: &str = "grader-state/term.csv";

fn percentage_changes(last: &str, rows: &[TermRow], is_dry_run: bool) -> Result<String> {
    let (sheet, mut changes) = (Sheet::parse(LAST_SHEET, last.as_bytes())?, Vec::new());
    let now = BTreeMap::from_iter(rows.iter().map(|it| (it.member.id.as_str(), it.percent)));
    for record in sheet.records(&[&["student"], &["percent"]])? {
        let (student, old) = (record.get(&["student"]), record.number(&["percent"])?);
        let new = now.get(student).copied().flatten();
        changes.extend(
            (old != new)
                .then(|| format!("  {student}: {} → {}\n", shown_score(old), shown_score(new))),
        );
    }
    let verb = if is_dry_run {
        "would change"
    } else {
        "changed"
    };
    Ok(match changes.len() {
        0 => String::new(),
        number => printable(&format!(
            "For the term, {} {verb}:\n{}",
            count(number, "percentage"),
            changes.concat()
        )),
    })
}

/// Keeps a copy of the term's sheet, unless it is one of the grader's `own`.
fn keep_typed_sheet(results: &ResultsFolder, own: [&str; 2], listener: Listener) -> Result<()> {
    let found = std::fs::read(results.path(SHEET)).ok();
    let Some(typed) = found.filter(|it| own.iter().all(|own| own.as_bytes() != it)) else {
        return Ok(());
    };
    let copy = format!("term-as-typed-{}.csv", &digest([&typed])[..8]);
    results.keep(&copy, typed)?;
    listener(Event::Trouble(&format!(
        "warning: {SHEET} was edited, which changes no grade. That copy is now {}. To set a score, use overrides.csv in the assignment's results.",
        results.path(&copy).display()
    )))
}

fn write_pages(plan: &Plan, term: &Term, rows: &[TermRow], results: &ResultsFolder) -> Result<()> {
    rows.par_iter().try_for_each(|row| {
        results.write(
            &format!("students/{}/term.html", row.member.id),
            html::student_term_page(term, row)?,
        )
    })?;
    for gone in results
        .list("students")?
        .iter()
        .filter(|id| rows.iter().all(|it| it.member.id != **id))
    {
        results.remove(&format!("students/{gone}/term.html"))?;
    }
    results.write(
        "index.html",
        html::term_page(term, rows, &alike_pairs(plan, term))?,
    )
}

/// The pairs of members whom similarity lists in several assignments, with the places of those.
fn alike_pairs<'t>(plan: &Plan, term: &'t Term) -> Vec<([&'t str; 2], Vec<usize>)> {
    let mut pairs = BTreeMap::<[&str; 2], Vec<usize>>::new();
    for (at, column) in term.columns.iter().enumerate() {
        let records = column.results.iter().flat_map(|it| &it.records);
        let members =
            BTreeMap::from_iter(records.map(|(member, record)| (record.id(), member.as_str())));
        for ids in listed_pairs(&plan.folder_of(column.assignment)).unwrap_or_default() {
            if let [Some(&one), Some(&other)] = ids.each_ref().map(|it| members.get(it.as_str())) {
                let places = pairs.entry([one.min(other), one.max(other)]).or_default();
                places.extend((places.last() != Some(&at)).then_some(at));
            }
        }
    }
    pairs.into_iter().filter(|it| it.1.len() > 1).collect()
}

fn listed_pairs(folder: &Path) -> Result<Vec<[String; 2]>> {
    let sheet = Sheet::read(&folder.join("similarity.csv"))?;
    let records = sheet.records(&[&["finding"]])?.into_iter();
    let alike =
        records.filter(|it| ["worth-a-look", "short-but-alike"].contains(&it.get(&["finding"])));
    Ok(alike
        .map(|it| [it.get(&["student_a"]), it.get(&["student_b"])].map(str::to_owned))
        .collect())
}
