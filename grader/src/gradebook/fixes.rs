//! `fixes/STUDENT/FILE`: staff's corrected copies, graded in place of the student's files.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use similar::TextDiff;

use super::answer::{Answer, Repair, digest_of, same_name};
use super::follow::PATIENCE;
use super::groups::Teams;
use super::staff::Staff;
use crate::intake::{self, HandedFile, Submission};
use crate::language::{Program, SourceFile};
use crate::model::{Assignment, Step};
use crate::store::{Basis, Earlier, Ledger, RepairRecord, Upload, read_json};

const MAX_DEPTH: usize = 8;

struct Fix {
    path: PathBuf,
    /// The same, from the results folder.
    inner_path: String,
    file: SourceFile,
}

/// Puts each repair into the answers that it was made for. Returns the records of those that no run
/// has met, each with its place.
pub fn apply(
    staff: &Staff,
    teams: &Teams,
    answers: &mut [Vec<Answer>],
) -> Result<Vec<(String, RepairRecord)>> {
    let (mut new_records, last) = (Vec::new(), LazyCell::new(|| Ledger::read(staff.folder)));
    let mut by_team: BTreeMap<usize, Vec<Fix>> = BTreeMap::new();
    for name in staff.folder.list("fixes")? {
        let folder = format!("fixes/{name}");
        let path = staff.folder.path(&folder);
        ensure!(
            path.is_dir(),
            "{} is in no student's folder. Move it to fixes/STUDENT/",
            path.display()
        );
        let student = staff
            .people
            .find(&name)
            .with_context(|| path.display().to_string())?;
        let fixes = by_team.entry(teams.of[student]).or_default();
        collect(staff, &folder, "", fixes)?;
    }
    for (team, fixes) in by_team {
        let submissions = teams.members[team]
            .iter()
            .filter_map(|&member| staff.people.students[member].submission);
        let handed: Vec<&HandedFile> = submissions
            .flat_map(|submission| &submission.files)
            .collect();
        let mut programs: Vec<_> = answers[team]
            .iter()
            .map(|answer| answer.selection.program.clone())
            .collect();
        let mut changed = BTreeSet::new();
        for fix in &fixes {
            let mut repaired = programs.clone();
            let problems = place(fix, staff.assignment, &handed, &fixes, &mut repaired)?;
            let name_of = |problem: usize| &staff.assignment.problems[problem].name;
            let at = RepairRecord::place(&fix.inner_path, &fix.file.text);
            let mut sources = match read_json::<RepairRecord>(&staff.folder.path(&at))? {
                Some(record) => record.sources,
                None => BTreeMap::new(),
            };
            let known = sources.len();
            for problem in BTreeSet::from_iter(problems) {
                let (answer, name) = (&mut answers[team][problem], name_of(problem));
                if !sources.contains_key(name) {
                    let last = last.as_ref().map_err(|error| anyhow!("{error:#}"))?;
                    let members = answer.handed_by.iter().chain(&teams.members[team]);
                    let ids = Vec::from_iter(members.map(|&it| &*staff.people.students[it].id));
                    let before = Earlier::of(last, &ids, name).before;
                    let source =
                        before.map_or(&answer.source, |it| made_for(it, &repaired[problem]));
                    let earlier = (!staff.folder.has_repair_record(&fix.inner_path)?)
                        .then(|| likest_version(staff, &ids, fix, source))
                        .flatten();
                    sources.insert(name.clone(), earlier.unwrap_or(source.clone()));
                }
                if sources[name] == answer.source {
                    programs[problem] = repaired[problem].take();
                    changed.insert(problem);
                    answer.fixes.push(fix.inner_path.clone());
                } else {
                    answer.outdated_fixes.push(fix.inner_path.clone());
                }
            }
            if sources.len() > known {
                new_records.push((at, RepairRecord::new(&fix.inner_path, sources)));
            }
        }
        for problem in changed {
            if let Some(program) = programs[problem].take() {
                answers[team][problem].repair_with(program);
            }
        }
    }
    Ok(new_records)
}

/// A new repair was made on the last run's report, even if a new download comes with it. A grader
/// that kept no versions noted it in the ledger.
fn made_for<'a>(last: &'a Basis, repaired: &Option<Program>) -> &'a String {
    let content = repaired.as_ref().map(|it| digest_of(&it.files));
    match last.decisions.get(&Step::Repair) {
        Some(old) if last.work.is_none() && Some(&old.content) == content.as_ref() => &old.source,
        _ => &last.source,
    }
}

/// A repair that comes from another copy of the folder may be older than the last run. Returns the
/// digest of the version that it is most like, if that is not `shown`. One that only puts back an
/// earlier version mends the later one.
fn likest_version(staff: &Staff, students: &[&str], fix: &Fix, shown: &str) -> Option<String> {
    let scored = |files: Vec<Upload>| {
        let files = staff.folder.texts_of(&files);
        let own = files
            .iter()
            .find(|it| same_name(&it.name, &fix.file.name))?;
        let likeness = TextDiff::configure()
            .timeout(PATIENCE)
            .diff_words(&own.text, &fix.file.text)
            .ratio();
        Some((likeness, digest_of(&files)))
    };
    let versions = students
        .iter()
        .flat_map(|it| staff.folder.versions_as_handed_in(it));
    let versions = Vec::from_iter(versions.filter_map(scored));
    let own = versions.iter().find(|it| it.1 == shown)?.0;
    let likest = versions.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (own < likest.0 && likest.0 < 1.0).then_some(likest.1)
}

fn collect(staff: &Staff, root: &str, below: &str, fixes: &mut Vec<Fix>) -> Result<()> {
    for name in staff.folder.list(&format!("{root}/{below}"))? {
        let name = format!("{below}{name}");
        let path = staff.folder.path(root).join(&name);
        if path.is_dir() {
            ensure!(
                name.split('/').count() < MAX_DEPTH,
                "{}: folders may be nested at most {MAX_DEPTH} deep",
                path.display()
            );
            collect(staff, root, &format!("{name}/"), fixes)?;
            continue;
        }
        let text = course_textio::read(&path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        match fixes.iter().find(|other| other.file.name == name) {
            Some(other) if other.file.text != text => {
                bail!(
                    "{} and {} repair one group's file differently. Keep one",
                    other.path.display(),
                    path.display()
                )
            }
            Some(_) => {}
            None => fixes.push(Fix {
                path,
                inner_path: format!("{root}/{name}"),
                file: SourceFile { name, text },
            }),
        }
    }
    Ok(())
}

/// Changes the programs that `fix` belongs to, and returns their problems. It may have the name
/// that the report shows, the one that the student used, or the one that the assignment asks for.
fn place(
    fix: &Fix,
    assignment: &Assignment,
    handed: &[&HandedFile],
    all: &[Fix],
    programs: &mut [Option<Program>],
) -> Result<Vec<usize>> {
    let name = &fix.file.name;
    let named = |alike: fn(&str, &str) -> bool| -> Vec<&str> {
        let graded = files_of(programs).filter(|file| alike(&file.name, name));
        let graded = graded.map(|file| file.text.as_str());
        let is_graded = |text: &&str| files_of(programs).any(|file| file.text == *text);
        let own = handed
            .iter()
            .filter(|file| alike(&file.path, name))
            .filter_map(|file| file.text.as_deref());
        graded.chain(own.filter(is_graded)).collect()
    };
    let originals = Some(named(|a, b| a == b))
        .filter(|texts| !texts.is_empty())
        .unwrap_or_else(|| named(same_name));
    if let Some(original) = originals
        .first()
        .filter(|first| originals.iter().all(|text| text == *first))
    {
        let original = (*original).to_owned();
        let holds = |file: &SourceFile, by_name: bool| {
            file.text == original && (!by_name || same_name(&file.name, name))
        };
        // Two files may be alike, and then only the one of this name is meant.
        let by_name = files_of(programs).any(|file| holds(file, true));
        let mut problems = Vec::new();
        for (problem, program) in programs.iter_mut().enumerate() {
            for file in program
                .iter_mut()
                .flat_map(|program| &mut program.files)
                .filter(|file| holds(file, by_name))
            {
                file.text.clone_from(&fix.file.text);
                problems.push(problem);
            }
        }
        return Ok(problems);
    }
    // Its name matches no one file. So choose the answers again with the fixes handed in: first
    // beside the student's other files, and then alone.
    let as_handed = |fix: &Fix| HandedFile {
        path: fix.file.name.clone(),
        text: Some(fix.file.text.clone()),
        ..HandedFile::default()
    };
    let kept = handed
        .iter()
        .filter(|file| all.iter().all(|fix| !same_name(&fix.file.name, &file.path)));
    for others in [Vec::from_iter(kept.copied().cloned()), Vec::new()] {
        let submission = Submission {
            files: all.iter().map(as_handed).chain(others).collect(),
            ..Submission::default()
        };
        let selections = intake::select(assignment, &submission);
        let mut problems = Vec::new();
        for (problem, selection) in selections.into_iter().enumerate() {
            let mut files = selection.program.iter().flat_map(|it| &it.files);
            if files.any(|file| file.text == fix.file.text) {
                programs[problem] = selection.program;
                problems.push(problem);
            }
        }
        if !problems.is_empty() {
            return Ok(problems);
        }
    }
    bail!(
        "{} is not a file of any problem. Give it the name that the student's report shows, or \
         remove it",
        fix.path.display()
    )
}

fn files_of(programs: &[Option<Program>]) -> impl Iterator<Item = &SourceFile> {
    programs.iter().flatten().flat_map(|program| &program.files)
}

impl Answer {
    fn repair_with(&mut self, repaired: Program) {
        let before = self
            .selection
            .program
            .as_ref()
            .map_or(&[][..], |program| &program.files);
        let mut diff = String::new();
        for file in &repaired.files {
            let renamed = before
                .first()
                .filter(|_| before.len() == 1 && repaired.files.len() == 1);
            let old = before
                .iter()
                .find(|old| old.name == file.name)
                .or(renamed)
                .map_or("", |old| &old.text);
            // An editor adds a final newline unasked, which is no repair.
            let [old, new] = [old, &file.text].map(|text| {
                if text.is_empty() {
                    String::new()
                } else {
                    format!("{}\n", text.trim_end())
                }
            });
            let changes = TextDiff::from_lines(&old, &new);
            diff += &changes
                .unified_diff()
                .context_radius(2)
                .header(&file.name, &file.name)
                .to_string();
        }
        if diff.is_empty() {
            self.selection.flags.push(
                "The copy in fixes/ is the same as the student's file, so it costs nothing."
                    .to_owned(),
            );
        } else {
            self.repair = Some(Repair {
                diff,
                content: digest_of(&repaired.files),
                original: self.selection.program.replace(repaired),
            });
        }
    }
}
