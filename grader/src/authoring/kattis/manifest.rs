//! The `assignment.toml` of an imported Kattis package.

use std::collections::BTreeMap;

use toml::Value;

use super::package::Package;
use crate::authoring::draft::{any_language, checker_value};
use crate::language::Languages;
use crate::model::{ASSIGNMENT_FORMAT, CheckerChoice};

/// Judges let the stack take all of the memory. This is the most that an assignment may ask for.
const MAX_STACK_MB: f64 = 512.0;

pub struct ImportedCase {
    pub name: String,
    pub checker: CheckerChoice,
    pub hint: Option<String>,
}

/// `included` has a folder of support files for some languages.
pub fn manifest(
    package: &Package,
    name: &str,
    cases: &[ImportedCase],
    included: BTreeMap<&str, String>,
    seconds: f64,
) -> String {
    let names = &package.name;
    let first = names.as_object().and_then(|names| names.values().next());
    let title = [Some(names), names.get("en"), first]
        .into_iter()
        .find_map(|name| name?.as_str());
    let limits = package.limits.unwrap_or_default();
    let (usual, memory) = (
        &cases[0].checker,
        limits.memory.unwrap_or(2048.0).clamp(16.0, 65536.0),
    );
    let flags = Languages::shipped()
        .iter()
        .filter_map(|it| Some((it.name.clone(), it.kattis.as_ref()?.flags.clone())));
    let flags = Value::from(
        flags
            .filter(|(_, flags)| !flags.is_empty())
            .collect::<BTreeMap<_, _>>(),
    );
    let support = BTreeMap::from_iter(included.into_iter().map(|(name, it)| (name, vec![it])));
    let support = match support.is_empty() {
        true => String::new(),
        false => format!("support = {}\n", Value::from(support)),
    };
    format!(
        "# Imported from a Kattis problem package.\nformat = {}\ntitle = {}\n\n[[problem]]\n\
         name = {}\npoints = 100\n{}\nflags = {flags}\n{support}\
         limits = {{ seconds = {}, memory_mb = {memory}, stack_mb = {}, output_mb = {} }}\n\
         checker = {}\nmemory = false\n\n# Any other exit status is a run-time error.\n\
         [problem.cases.\"*\"]\nstatus = 0\n{}",
        ASSIGNMENT_FORMAT,
        Value::from(title.unwrap_or(name)),
        Value::from(name),
        any_language(),
        seconds.clamp(0.1, 600.0),
        memory.min(MAX_STACK_MB),
        limits.output.unwrap_or(8.0).clamp(1.0, 1024.0),
        checker_value(usual),
        case_tables(cases, usual),
    )
}

/// One table for the largest group whose cases all have the same checker, and else one for the
/// case.
fn case_tables(cases: &[ImportedCase], usual: &CheckerChoice) -> String {
    let mut tables = BTreeMap::<String, BTreeMap<&str, Value>>::new();
    let mut set = |pattern: &str, key, value| {
        tables
            .entry(pattern.to_owned())
            .or_default()
            .insert(key, value)
    };
    for ImportedCase {
        name,
        checker,
        hint,
    } in cases
    {
        if name.starts_with("secret/") {
            set("secret/*", "hidden", true.into());
        }
        if checker != usual {
            let agrees = |group: &&str| {
                cases
                    .iter()
                    .all(|it| !it.name.starts_with(group) || it.checker == *checker)
            };
            let group = name
                .match_indices('/')
                .map(|(end, _)| &name[..=end])
                .find(agrees);
            set(
                &group.map_or(name.clone(), |group| format!("{group}*")),
                "checker",
                checker_value(checker),
            );
        }
        if let Some(hint) = hint {
            set(name, "hint", hint.trim().into());
        }
    }
    let table = |(pattern, keys): (String, BTreeMap<&str, Value>)| {
        let lines: String = keys
            .iter()
            .map(|(key, value)| format!("{key} = {value}\n"))
            .collect();
        format!("\n[problem.cases.{}]\n{lines}", Value::from(pattern))
    };
    tables.into_iter().map(table).collect()
}
