//! Writes new cases, and refused inputs, into an assignment's folder.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value, value};

use super::record::record_outputs;
use super::record_calls::write_results;
use crate::judge::{Judge, Options};
use crate::load;
use crate::model::{Call, Case, FileTree, MANIFEST, Problem, REFUSALS, Refusal, Refusals, Reply};
use crate::text::saved_like;

/// Nothing is written unless the model then passes every case. The folder is read anew, since it may
/// have been edited while the questions waited.
pub fn add_cases(folder: &Path, problem: &str, cases: &[Case]) -> Result<()> {
    if cases.is_empty() {
        return Ok(());
    }
    let assignment = load::open(folder)?;
    let old = assignment
        .tree
        .get(MANIFEST)
        .context("there is no manifest")?;
    let mut manifest: DocumentMut = course_textio::decode(old).parse()?;
    let index = assignment.problems.iter().position(|it| it.name == problem);
    let table = index.and_then(|it| manifest["problem"][it].as_table_like_mut());
    let table =
        table.with_context(|| format!("{MANIFEST} no longer has the problem `{problem}`"))?;
    let mut files = FileTree::default();
    for case in cases {
        let known = assignment.problem(problem)?.cases.iter();
        ensure!(
            known.map(|it| &it.name).all(|it| *it != case.name),
            "there is a case `{}` by now, so nothing was added",
            case.name
        );
        match case.call() {
            Some(call) => add_call(table, case, call)?,
            None => add_run(
                table,
                &mut files,
                &format!("{problem}/cases/{}", case.name),
                case,
            )?,
        }
    }
    let mut changed = FileTree::default();
    changed.insert(MANIFEST, saved_like(old, &manifest.to_string()));
    let mut whole = assignment.tree.clone();
    whole.extend("", files.under("").into_iter().chain(changed.under("")));
    let new = load::in_memory(whole).context("nothing was added")?;
    let judge = Judge::new(&new, Options::FOR_AUTHORING)?;
    judge
        .of(new.problem(problem)?)
        .prepare()
        .context("nothing was added")?;
    // The manifest goes first: a hidden case must not be there without its setting.
    changed.write_to(folder)?;
    files.write_to(folder)?;
    if new.problem(problem)?.recording.is_some() {
        record_outputs(folder, || Ok(false), &|_| Ok(()))?;
    }
    Ok(())
}

fn add_run(
    problem: &mut dyn TableLike,
    files: &mut FileTree,
    stem: &str,
    case: &Case,
) -> Result<()> {
    files.insert(&format!("{stem}.out"), case.expected.clone());
    files.extend(&format!("{stem}.files"), case.files.clone());
    if !case.arguments.is_empty() {
        let line = shlex::try_join(case.arguments.iter().map(String::as_str))?;
        files.insert(&format!("{stem}.args"), (line + "\n").into_bytes());
    }
    if case.arguments.is_empty() || !case.stdin.is_empty() {
        files.insert(&format!("{stem}.in"), case.stdin.clone());
    }
    let mut settings = Table::new();
    settings.extend(case.hidden.then(|| ("hidden", value(true))));
    settings.extend(case.status.map(|it| ("status", value(i64::from(it)))));
    if !settings.is_empty() {
        let mut empty = Table::new();
        empty.set_implicit(true);
        let all = problem.entry("cases").or_insert(empty.into());
        all.as_table_like_mut()
            .context("`cases` is no table")?
            .insert(&case.name, settings.into());
    }
    Ok(())
}

fn add_call(problem: &mut dyn TableLike, case: &Case, call: &Call) -> Result<()> {
    let mut table = Table::new();
    let texts = [
        ("name", &case.name),
        ("setup", &call.setup),
        ("call", &call.expression),
        ("input", &call.input),
    ];
    table.extend(
        texts
            .into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(key, text)| (key, value(text))),
    );
    // It checks what the call that it was made from checks.
    table.extend(call.minds_result.then(|| ("returns", value(""))));
    table.extend(call.minds_printing.then(|| ("prints", value(""))));
    table.extend(
        (!call.leaves.is_empty()).then(|| ("leaves", value(toml_edit::InlineTable::new()))),
    );
    write_results(&mut table, call, &Reply::parse(&case.expected))?;
    table.extend(call.cleanup.as_ref().map(|it| ("cleanup", value(it))));
    table.extend(call.tolerance.map(|it| ("tolerance", value(it))));
    table.extend(case.hidden.then(|| ("hidden", value(true))));
    match problem.get_mut("call").context("there is no call")? {
        Item::ArrayOfTables(calls) => calls.push(table),
        other => push_on_own_line(other.as_array_mut().context("`call` is no list")?, table),
    }
    Ok(())
}

/// A comment after the list's last item stays beside that item.
fn push_on_own_line(list: &mut Array, table: Table) {
    let after = list
        .trailing()
        .as_str()
        .unwrap_or_default()
        .trim_end()
        .to_owned();
    list.push_formatted(Value::from(table.into_inline_table()).decorated(after + "\n  ", ""));
    list.set_trailing("\n");
    list.set_trailing_comma(true);
}

pub fn add_refusals<'c>(
    folder: &Path,
    problem: &Problem,
    cases: impl Iterator<Item = &'c Case>,
) -> Result<()> {
    const HEADING: &str =
        "# Inputs that `grader suggest` will not offer again, nor others of their kind.\n";
    let refused = Vec::from_iter(cases.map(Refusal::of));
    if refused.is_empty() {
        return Ok(());
    }
    let (name, mut tree) = (format!("{}/{REFUSALS}", problem.name), FileTree::default());
    tree.read(folder, &name)?;
    let old = tree.get(&name).map_or(HEADING.as_bytes(), |it| it);
    let text = format!(
        "{}\n{}",
        course_textio::decode(old),
        toml::to_string(&Refusals { refused })?
    );
    tree.insert(&name, saved_like(old, &text));
    tree.write_to(folder)
}
