//! Reads `wordings.csv`, which is the same in an assignment and in a results folder.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::model::{
    FileTree, Problem, WORDINGS, WordingDecision, WordingDecisions, WordingRow, wording_key,
};
use crate::sheet::{Column, Columns, Sheet};
use crate::text::{shortened, unknown};

const PROBLEM: Column = &["problem"];
pub const WORDING: Column = &["wording"];
pub const DECISION: Column = &["decision"];
pub const COLUMNS: Columns = Columns {
    required: &[PROBLEM, WORDING, DECISION],
    optional: &[],
};

/// By problem.
pub fn parse(sheet: &Sheet, problems: &[Problem]) -> Result<Vec<WordingDecisions>> {
    let mut all = vec![WordingDecisions::default(); problems.len()];
    let names = || problems.iter().map(|it| it.name.as_str());
    for record in sheet.records(COLUMNS.required)? {
        let (name, word) = (record.get(PROBLEM), record.get(DECISION));
        let problem = match names().position(|it| it.eq_ignore_ascii_case(name)) {
            Some(index) => index,
            None if name.is_empty() && problems.len() == 1 => 0,
            None if name.is_empty() => bail!(record.error(format!(
                "the problem is missing. Write one of: {}",
                Vec::from_iter(names()).join(", ")
            ))),
            None => bail!(record.error(unknown("problem", name, names()))),
        };
        let key = wording_key(record.get(WORDING));
        ensure!(
            !key.is_empty(),
            record.error("the wording is missing. Write the line with `_` for each value")
        );
        let is_it = |it: &WordingDecision| it.word().eq_ignore_ascii_case(word);
        let Some(decision) = WordingDecision::ALL.into_iter().find(is_it) else {
            let fault = match word {
                "" => "the decision is missing".to_owned(),
                _ => format!("`{}` is no decision", shortened(word, 40)),
            };
            bail!(record.error(format!("{fault}. Write right, wording or wrong")));
        };
        let (place, shown) = (record.place(), shortened(&key, 60));
        let rows = &mut all[problem].0;
        let first = rows.entry(key).or_insert(WordingRow { decision, place });
        ensure!(
            first.decision == decision,
            record.error(format!(
                "`{shown}` is `{}` here, and `{}` at {}. Keep one of the rows",
                decision.word(),
                first.decision.word(),
                first.place
            ))
        );
    }
    Ok(all)
}

/// Reads an assignment's sheet into its tree, and refuses one that would be overlooked.
pub(super) fn read_file(tree: &mut FileTree, folder: &Path) -> Result<()> {
    tree.read(folder, WORDINGS)?;
    let is_meant = |name: &String| {
        let name = name.to_lowercase();
        let ending = name.strip_prefix("wordings.").unwrap_or_default();
        ["csv", "csv.csv", "csv.txt", "tsv", "xlsx", "xls", "ods"].contains(&ending)
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names = entries.map(|it| it.file_name().to_string_lossy().into_owned());
    match names
        .find(is_meant)
        .filter(|_| tree.get(WORDINGS).is_none())
    {
        Some(name) => bail!("{} is not read. Save it as {WORDINGS}", tree.shown(&name)),
        None => Ok(()),
    }
}

/// Gives each problem its rows of the assignment's sheet.
pub(super) fn add_to(problems: &mut [Problem], tree: &FileTree) -> Result<()> {
    let Some(bytes) = tree.get(WORDINGS) else {
        return Ok(());
    };
    let sheet = Sheet::parse(&tree.shown(WORDINGS), bytes)?;
    ensure!(
        !sheet.is_workbook,
        "{} is a workbook. Save it as \"CSV UTF-8\"",
        sheet.name
    );
    let all = parse(&sheet, problems)?;
    for (problem, wordings) in problems.iter_mut().zip(all) {
        problem.wordings = wordings;
    }
    Ok(())
}
