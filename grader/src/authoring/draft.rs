//! An assignment's folder that is still to be written, and parts of its manifest.

use toml::{Table, Value};

use crate::language::Languages;
use crate::model::{CheckerChoice, FileTree, TokenOptions};

/// A folder that is still to be written.
#[derive(Default)]
pub struct Draft {
    pub tree: FileTree,
    /// For the instructor: what was chosen or left out.
    pub notes: Vec<String>,
}

/// A table of the keys that have a value.
pub fn table_of<const N: usize>(keys: [(&str, Option<Value>); N]) -> Table {
    let entry = |(key, value): (&str, Option<Value>)| Some((key.to_owned(), value?));
    keys.into_iter().filter_map(entry).collect()
}

/// A checker as `assignment.toml` spells it.
pub fn checker_value(checker: &CheckerChoice) -> Value {
    let TokenOptions {
        ignore_case,
        exact_spacing,
        absolute_tolerance,
        relative_tolerance,
    } = checker.options;
    let mut table = table_of([
        ("ignore_case", ignore_case.then_some(true.into())),
        ("exact_spacing", exact_spacing.then_some(true.into())),
        ("place", checker.aspects.place.map(Value::from)),
        ("turn", checker.aspects.turn.map(Value::from)),
        ("size", checker.aspects.size.map(Value::from)),
        ("colour", checker.aspects.colour.map(Value::from)),
        ("absolute_tolerance", absolute_tolerance.map(Value::from)),
        ("relative_tolerance", relative_tolerance.map(Value::from)),
        (
            "args",
            (!checker.arguments.is_empty()).then(|| checker.arguments.clone().into()),
        ),
    ]);
    if table.is_empty() {
        return checker.name.into();
    }
    table.insert("kind".to_owned(), checker.name.into());
    table.into()
}

/// The key that accepts every language.
pub fn any_language() -> String {
    format!("language = {}", Value::from(Languages::shipped().names()))
}
