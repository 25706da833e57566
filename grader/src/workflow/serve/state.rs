//! All that the practice page keeps: its secret, and counts of what went wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, DirBuilder, File};
use std::io::Write;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::load::folder_name;
use crate::model::{Kind, Note, ProblemResult, SubmissionResult};
use crate::sheet::{self, Column, Sheet};
use crate::text::digest;
use crate::workflow::http::new_secret;

const COLUMNS: [Column; 5] = [
    &["assignment"],
    &["problem"],
    &["kind"],
    &["name"],
    &["count"],
];

/// By all the other columns.
type Counts = BTreeMap<[String; 4], (u64, Vec<String>)>;

pub struct State(PathBuf);

impl State {
    /// The usual folder is not the assignment's, which may be published.
    pub fn open(given: Option<PathBuf>, source: &Path) -> Result<Self> {
        let usual = || {
            let all = std::env::var_os("XDG_STATE_HOME")
                .map(PathBuf::from)
                .filter(|it| it.is_absolute());
            let all = all.or_else(|| Some(std::env::home_dir()?.join(".local/state")))?;
            let mut place = source.canonicalize().unwrap_or_else(|_| source.to_owned());
            if place.is_file() {
                place.pop();
            }
            let digest = digest([place.as_os_str().as_encoded_bytes()]);
            Some(all.join(format!("grader/{}-{}", folder_name(&place), &digest[..8])))
        };
        let folder = given
            .or_else(usual)
            .context("there is no home folder. Give --state")?;
        let made = DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&folder);
        made.with_context(|| format!("cannot make {}. Give another --state", folder.display()))?;
        let state = Self(folder);
        state.add(Vec::new())?;
        Ok(state)
    }

    pub fn secret(&self, renew: bool) -> Result<String> {
        let path = self.0.join("secret");
        if renew || !path.exists() {
            // Only its owner can read a temporary file.
            let write = || -> Result<()> {
                let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
                writeln!(file, "{}", new_secret()?)?;
                Ok(file.persist(&path)?.sync_all()?)
            };
            write().with_context(|| format!("cannot write {}", path.display()))?;
        }
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let secret = course_textio::decode(&bytes).trim().to_owned();
        ensure!(
            secret.len() >= 16 && secret.bytes().all(|it| it.is_ascii_alphanumeric()),
            "{}:1: a secret is 16 or more letters and digits. --renew makes one",
            path.display()
        );
        Ok(secret)
    }

    pub fn counts_path(&self) -> PathBuf {
        self.0.join("counts.csv")
    }

    pub fn count(&self, result: &SubmissionResult) -> Result<()> {
        let rows = result.problems.iter().flat_map(|problem| {
            seen_in(problem).into_iter().map(|(kind, name)| {
                [&result.assignment, &problem.name, kind, name].map(str::to_owned)
            })
        });
        self.add(rows.collect())
    }

    /// The file is read each time, so that staff can delete it to start afresh.
    fn add(&self, rows: Vec<[String; 4]>) -> Result<()> {
        let (path, folder) = (self.counts_path(), File::open(&self.0)?);
        // Not every file system has locks, and a lost count does no harm.
        let _ = folder.lock();
        let (mut counts, added) = if path.exists() {
            read_counts(&path)?
        } else {
            Default::default()
        };
        rows.into_iter()
            .for_each(|row| counts.entry(row).or_default().0 += 1);
        let mut rows = Vec::from_iter(counts);
        rows.sort_by(|(a, m), (b, n)| a[..3].cmp(&b[..3]).then(n.0.cmp(&m.0)));
        let lines = rows.iter().map(|(cells, (count, notes))| {
            sheet::line(cells.iter().chain([&count.to_string()]).chain(notes))
        });
        let titles = COLUMNS
            .iter()
            .map(|it| it[0])
            .chain(added.iter().map(String::as_str));
        let text = sheet::line(titles) + &String::from_iter(lines);
        course_textio::write(&path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

/// With the titles of the columns that staff have added.
fn read_counts(path: &Path) -> Result<(Counts, Vec<String>)> {
    let (sheet, mut counts, mut added) = (Sheet::read(path)?, Counts::new(), Vec::new());
    for record in sheet.records(&COLUMNS)? {
        let mut cells: [String; 4] = std::array::from_fn(|at| record.get(COLUMNS[at]).to_owned());
        // A row of staff's own stays apart from any other.
        while record.get(COLUMNS[4]).is_empty() && counts.contains_key(&cells) {
            cells[3].push(' ');
        }
        let (count, notes) = counts.entry(cells).or_default();
        *count += record.number(COLUMNS[4])?.unwrap_or(0.0) as u64;
        let all = record.titles().iter().cloned().zip(
            record
                .cells()
                .iter()
                .cloned()
                .chain(std::iter::repeat(String::new())),
        );
        (added, *notes) = all
            .filter(|(title, _)| COLUMNS.iter().all(|it| !title.eq_ignore_ascii_case(it[0])))
            .unzip();
    }
    Ok((counts, added))
}

/// Each a kind and a name. The names are the instructor's or the grader's, never a student's.
fn seen_in(problem: &ProblemResult) -> BTreeSet<(&str, &str)> {
    if problem.sources.is_empty() || problem.notes.contains(&Note::NotBegun) {
        return BTreeSet::new();
    }
    let passed = (problem.passes_cases() && problem.failures().next().is_none())
        .then_some(("checks", "passed"));
    let failed = problem.failures().map(|check| match check.kind {
        Kind::Case => ("failed case", check.name.as_str()),
        _ => ("failed check", check.name.as_str()),
    });
    let mistakes = problem
        .hints
        .iter()
        .map(|it| &it.id)
        .chain(problem.findings.iter().map(|it| &it.id));
    let mistakes = mistakes.map(|id| ("mistake", id.as_str()));
    failed
        .chain(mistakes)
        .chain(passed)
        .chain([("checks", "all")])
        .collect()
}
