//! Finds the pairs of submissions that are worth a look.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::event::{Event, Listener};
use super::take_in::{keep_apart, take_in};
use crate::gradebook::Class;
use crate::intake::{self, Selection, Submission};
use crate::load;
use crate::model::{Assignment, Problem};
use crate::report::{csv, html};
use crate::similarity::{Comparison, Entry};
use crate::store::{
    Archive, Ledger, ResultsFolder, STATE, STORE_FORMAT, SavedOptions, StudentRecord, build_id,
    origin, read_json,
};
use crate::text::{count, digest, printable};

const LAST_RUN: &str = "grader-state/similarity.json";
const SHEET: &str = "similarity.csv";
const PAGE: &str = "similarity.html";
const PAIRS_PRINTED: usize = 10;

/// Lets `grade` skip a comparison that has not changed, and keep the earlier years in one that has.
#[derive(Default, Serialize, Deserialize)]
struct LastRun {
    format: u32,
    inputs: String,
    also: Vec<PathBuf>,
    #[serde(flatten)]
    found: html::SimilaritySummary,
}

/// A submission from another year, with its answer to each problem.
struct Earlier {
    year: String,
    submission: Submission,
    selections: Vec<Selection>,
}

/// `also` are earlier years' submissions.
pub fn find_pairs(
    assignment: &Path,
    submissions: &Path,
    out: &Path,
    also: &[PathBuf],
    listener: Listener,
) -> Result<()> {
    let assignment = load::open(assignment)?;
    for path in also.iter().map(PathBuf::as_path).chain([submissions]) {
        keep_apart(out, path)?;
    }
    let same = also.iter().find(|path| origin(path) == origin(submissions));
    ensure!(
        same.is_none(),
        "--also names the submissions themselves. Give it another year's"
    );
    let folder = ResultsFolder::open(out)?;
    let options = SavedOptions::remembered(&folder, &assignment)?;
    let (archive, _) = take_in(
        submissions,
        &folder,
        &assignment,
        &Default::default(),
        listener,
    )?;
    let class = Class::read(&assignment, &folder, &options, &archive, |it| {
        intake::select(&assignment, it)
    })?;
    ensure!(
        (0..assignment.problems.len()).any(|problem| !class.entries(problem, &[]).is_empty()),
        "no submission in {} answers a problem of `{}`. Check the assignment's languages and \
         file names",
        submissions.display(),
        assignment.name
    );
    let summary = compare(&class, &folder, &Ledger::read(&folder)?.records, also)?;
    listener(Event::Progress(&format!(
        "\n{summary}\nOpen {}",
        out.join(PAGE).display()
    )))
}

/// It only saves work, so a damaged one is as good as none.
fn last_run(folder: &ResultsFolder) -> LastRun {
    read_json(&folder.path(LAST_RUN))
        .ok()
        .flatten()
        .unwrap_or_default()
}

pub(super) fn last_found(folder: &ResultsFolder) -> html::SimilaritySummary {
    last_run(folder).found
}

/// Brings a results folder's similarity files up to date.
pub(super) fn refresh(
    class: &Class,
    folder: &ResultsFolder,
    records: &[StudentRecord],
    listener: Listener,
) -> Result<()> {
    let mut last = last_run(folder);
    if last.inputs == inputs(class, records)
        && [SHEET, PAGE].iter().all(|name| folder.path(name).is_file())
    {
        return Ok(());
    }
    for gone in last.also.extract_if(.., |path| !path.exists()) {
        listener(Event::Trouble(&format!(
            "warning: {} has gone, so similarity no longer compares with it",
            gone.display()
        )))?;
    }
    compare(class, folder, records, &last.also).map(drop)
}

/// Writes the files. Returns a summary for the terminal.
fn compare(
    class: &Class,
    folder: &ResultsFolder,
    records: &[StudentRecord],
    also: &[PathBuf],
) -> Result<String> {
    let mut also = also
        .iter()
        .map(|path| path.canonicalize())
        .collect::<Result<Vec<_>, _>>()?;
    also.sort();
    also.dedup();
    let earlier = earlier_years(class.assignment, &also)?;
    let problems = class.assignment.problems.iter().enumerate();
    let comparisons: Vec<Comparison> = problems
        .filter(|(_, problem)| !problem.manual)
        .map(|(index, problem)| {
            let entries = class
                .entries(index, records)
                .into_iter()
                .chain(earlier.iter().filter_map(|work| work.entry(index)));
            Comparison::new(problem, entries.collect())
        })
        .collect();
    let (sheet, page) = rayon::join(
        || csv::similarity(&comparisons),
        || html::similarity_page(class.assignment, &comparisons, records),
    );
    folder.write(SHEET, sheet)?;
    folder.write(PAGE, page?)?;
    // JSON cannot hold a path that is not Unicode.
    also.retain(|path| path.to_str().is_some());
    let last = LastRun {
        format: STORE_FORMAT,
        inputs: inputs(class, records),
        also,
        found: html::SimilaritySummary::of(&comparisons),
    };
    folder.write(LAST_RUN, serde_json::to_string(&last)? + "\n")?;
    summary(&comparisons)
}

/// A digest of all that the comparison takes from the class.
fn inputs(class: &Class, records: &[StudentRecord]) -> String {
    let of_problem = |(index, problem): (usize, &Problem)| {
        let entries = class.entries(index, records).into_iter().map(|entry| {
            let mistake = entry
                .mistake
                .iter()
                .map(|(id, at)| format!("{id} {at}"))
                .collect();
            let files = entry
                .program
                .files
                .iter()
                .flat_map(|file| [&file.name, &file.text]);
            digest(
                [&entry.id, &mistake]
                    .into_iter()
                    .chain(&entry.known_as)
                    .chain(files),
            )
        });
        digest(entries.chain([problem.fingerprint.to_string()]))
    };
    let problems = class.assignment.problems.iter().enumerate().map(of_problem);
    digest(problems.chain([
        class.assignment.title.clone(),
        build_id().to_owned(),
        records.len().to_string(),
    ]))
}

fn earlier_years(assignment: &Assignment, paths: &[PathBuf]) -> Result<Vec<Earlier>> {
    let mut all = Vec::new();
    for path in paths {
        let submissions =
            read_year(assignment, path).with_context(|| format!("--also {}", path.display()))?;
        let selections: Vec<_> = submissions
            .par_iter()
            .map(|submission| intake::select(assignment, submission))
            .collect();
        ensure!(
            selections
                .iter()
                .flatten()
                .any(|selection| selection.program.is_some()),
            "--also {} holds no answer to this assignment. Give a download, a folder with one \
             folder for each student, or a results folder",
            path.display()
        );
        let year = short_name(path, paths);
        let earlier = |(submission, selections)| Earlier {
            year: year.clone(),
            submission,
            selections,
        };
        all.extend(submissions.into_iter().zip(selections).map(earlier));
    }
    Ok(all)
}

fn read_year(assignment: &Assignment, path: &Path) -> Result<Vec<Submission>> {
    if path.join(STATE).is_dir() {
        Ok(Archive::read(&ResultsFolder::open(path)?)?
            .submissions()
            .cloned()
            .collect())
    } else {
        Ok(intake::read_class(path, assignment)?.submissions)
    }
}

/// As much of the end of a path as tells it from the others.
fn short_name(path: &Path, all: &[PathBuf]) -> String {
    let parts: Vec<_> = path.iter().collect();
    let mut endings = (0..parts.len())
        .rev()
        .map(|start| PathBuf::from_iter(&parts[start..]));
    let ending =
        endings.find(|ending| all.iter().filter(|other| other.ends_with(ending)).count() == 1);
    ending.as_deref().unwrap_or(path).display().to_string()
}

impl Earlier {
    fn entry(&self, problem: usize) -> Option<Entry<'_>> {
        let Submission { id, student, .. } = &self.submission;
        let name = if student.name.is_empty() {
            id
        } else {
            &student.name
        };
        Some(Entry {
            id: format!("{}/{id}", self.year),
            name: format!("{name} ({})", self.year),
            known_as: [id, &student.name]
                .into_iter()
                .chain(&student.email)
                .cloned()
                .collect(),
            earlier: true,
            mistake: None,
            program: self.selections[problem].program.as_ref()?,
        })
    }
}

fn summary(comparisons: &[Comparison]) -> Result<String> {
    let mut text = String::new();
    for comparison in comparisons {
        let (name, programs) = (
            &comparison.problem.name,
            count(comparison.entries.len(), "program"),
        );
        let pairs = comparison.listed().count();
        write!(
            text,
            "{name}: {programs}, {} worth a look",
            count(pairs, "pair")
        )?;
        match comparison.short_programs {
            0 => writeln!(text)?,
            short => writeln!(text, ", {}", count(short, "short program"))?,
        }
        for members in &comparison.solutions {
            let typical = &comparison.entries[members[0]].id;
            writeln!(
                text,
                "  {} programs are nearly the same as that of {typical}",
                members.len()
            )?;
        }
        for pair in comparison.listed().take(PAIRS_PRINTED) {
            let [a, b] = pair.entries.map(|entry| &comparison.entries[entry].id);
            writeln!(
                text,
                "  {:.2}  {a} and {b} (declared: {})\n        {}",
                pair.score,
                pair.declared.word(),
                printable(&comparison.reason(pair))
            )?;
        }
        if pairs > PAIRS_PRINTED {
            writeln!(text, "  and {} more", pairs - PAIRS_PRINTED)?;
        }
        for entry in comparison.incomplete() {
            writeln!(
                text,
                "  {} has a file that is too large or too tangled to compare",
                entry.id
            )?;
        }
    }
    Ok(text)
}
