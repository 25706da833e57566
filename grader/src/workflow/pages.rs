//! Writes the students' and the class's files in a results folder.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::diagnoses::DiagnosisQueue;
use super::event::{Event, Listener};
use super::similarity::{last_found, refresh};
use crate::gradebook::{Class, keep_typed_scores};
use crate::report::{class_text, csv, html};
use crate::sandbox::without_scratch_paths;
use crate::store::{Concern, GROUP, Ledger, ResultsFolder, StoredResults, StudentRecord, Summary};
use crate::text::count;

/// Stores these teams' results and suggested fixes, and writes their pages.
pub fn write_students(
    class: &Class,
    folder: &ResultsFolder,
    queue: &DiagnosisQueue,
    teams: &[usize],
    last: &Ledger,
) -> Result<Vec<StudentRecord>> {
    write_reports(class, folder, teams, last, |team| {
        for id in class.ids(team) {
            folder.suggest_fixes(id, &queue.fixes(team))?;
        }
        class.store(
            team,
            |problem| (queue.judged(team, problem), queue.graded_fix(team, problem)),
            |problem, program| queue.graded.grade_also(problem, program),
        )
    })
}

/// Returns the records in order of id.
pub fn write_reports(
    class: &Class,
    folder: &ResultsFolder,
    teams: &[usize],
    last: &Ledger,
    results: impl Fn(usize) -> Result<StoredResults> + Sync,
) -> Result<Vec<StudentRecord>> {
    class.save_repairs()?;
    let write = |&team: &usize| {
        class.keep_versions(team)?;
        let stored = results(team)?;
        let final_result =
            class.final_result(team, |problem| class.judged(&stored, team, problem), last);
        let own = final_result.records.iter().map(|it| {
            (
                format!("students/{}", it.id()),
                final_result.for_student(class, it),
            )
        });
        let mut reports = Vec::from_iter(own);
        // A site shows a group's feedback to all its members.
        for record in &final_result.records {
            let place = format!("students/{}/{GROUP}", record.id());
            match final_result.for_group(class) {
                Some(result) => reports.push((place, result)),
                None => ["report.html", "result.json"]
                    .iter()
                    .try_for_each(|it| folder.remove(&format!("{place}/{it}")))?,
            }
        }
        for (place, mut result) in reports {
            let mut json = serde_json::to_string_pretty(&result)? + "\n";
            if let Cow::Owned(tidy) = without_scratch_paths(&json) {
                (result, json) = (serde_json::from_str(&tidy)?, tidy);
            }
            folder.write(&format!("{place}/result.json"), &json)?;
            let notebooks = class.notebooks(team);
            result
                .problems
                .iter_mut()
                .for_each(|it| it.notebooks.clone_from(&notebooks));
            // A page is costly to render, so it is made again only if one of these has changed.
            let (names, repairs) = (final_result.names(), &final_result.repairs);
            let inputs = format!(
                "{json}{names:?}{repairs:?}{notebooks:?}{}",
                class.assignment.title
            );
            let render = || html::student_page(class.assignment, &final_result, &result);
            folder.write_page(&format!("{place}/report.html"), &inputs, render)?;
        }
        Ok(final_result.records)
    };
    let mut records = teams
        .par_iter()
        .map(write)
        .collect::<Result<Vec<_>>>()?
        .concat();
    records.sort_by(|a, b| a.id().cmp(b.id()));
    Ok(records)
}

/// Returns what staff have left to do.
pub fn write_class(
    class: &Class,
    folder: &ResultsFolder,
    ledger: &Ledger,
    before: &[StudentRecord],
) -> Result<Vec<String>> {
    let summary = Summary::new(class.assignment, &ledger.records);
    summary.save(folder)?;
    folder.write_grades(&csv::grades(class.assignment, &summary, &ledger.records))?;
    let alike = last_found(folder);
    folder.write("index.html", html::class_page(class, ledger, &alike)?)?;
    for gone in before
        .iter()
        .map(StudentRecord::id)
        .filter(|id| ledger.record(id).is_none())
    {
        folder.remove(&format!("students/{gone}/result.json"))?;
        folder.remove(&format!("students/{gone}/report.html"))?;
        folder.suggest_fixes(gone, &[])?;
        StoredResults::remove(folder, gone)?;
    }
    let mut advice = class.offer_sheets(&ledger.records)?;
    advice.extend(on_similarity(&alike));
    Ok(advice)
}

fn on_similarity(alike: &html::SimilaritySummary) -> Option<String> {
    let pairs = format!("{} of programs worth a look", count(alike.pairs, "pair"));
    let solutions = format!(
        "{} that much of the class shares",
        count(alike.solutions, "solution")
    );
    match (alike.pairs, alike.solutions) {
        (0, 0) => None,
        (_, 0) => Some(pairs),
        (0, _) => Some(solutions),
        _ => Some(format!("{pairs}, and {solutions}")),
    }
    .map(|found| format!("similarity.html has {found}."))
}

/// Writes the class's files again, with the programs that are probably wrong, and lists those.
pub fn write_flags(
    class: &Class,
    folder: &ResultsFolder,
    queue: &DiagnosisQueue,
    ledger: &mut Ledger,
    listener: Listener,
) -> Result<()> {
    let teams = Vec::from_iter(0..class.team_count());
    let records = write_students(class, folder, queue, &teams, ledger)?;
    let before = std::mem::replace(&mut ledger.records, records);
    if let Some(warning) = keep_typed_scores(folder, &before, &ledger.records)? {
        listener(Event::Trouble(&warning))?;
    }
    write_class(class, folder, ledger, &before)?;
    ledger.save(folder)?;
    let mut flagged = ledger.records.clone();
    for record in &mut flagged {
        record
            .review_items
            .retain(|it| matches!(it.concern, Concern::ProbablyWrong | Concern::WrongIfAllowed));
    }
    listener(Event::Report(&class_text::review_items(&flagged)))
}

/// Writes these teams' pages and the class's again, with their new findings. No grade changes.
pub fn write_findings(
    class: &Class,
    folder: &ResultsFolder,
    queue: &DiagnosisQueue,
    teams: &[usize],
    ledger: &mut Ledger,
    listener: Listener,
) -> Result<()> {
    if teams.is_empty() {
        return Ok(());
    }
    // Diagnosis can take long enough for staff to change a mark.
    ensure!(
        ledger.is_saved(folder)?,
        "another run has written to the folder meanwhile"
    );
    for record in write_students(class, folder, queue, teams, ledger)? {
        if let Ok(index) = ledger
            .records
            .binary_search_by(|it| it.id().cmp(record.id()))
        {
            ledger.records[index] = record;
        }
    }
    // Two programs may turn out to have the same unusual mistake.
    let pairs = last_found(folder).pairs;
    refresh(class, folder, &ledger.records, listener)?;
    let alike = last_found(folder);
    if let Some(advice) = on_similarity(&alike).filter(|_| alike.pairs != pairs) {
        listener(Event::Progress(&advice))?;
    }
    folder.write("index.html", html::class_page(class, ledger, &alike)?)?;
    ledger.save(folder)
}
