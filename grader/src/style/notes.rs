//! What students are told, whichever linter found it.

use crate::language::Location;
use crate::model::StyleNote;

/// The weightiest first: an id, what is wrong with `{name}`, and advice. The advice is one sentence,
/// which markers can give as it is to all who have such a note.
const NOTES: [(&str, &str, &str); 11] = [
    (
        "unreachable-code",
        "This line can never run.",
        "Remove code that can never run.",
    ),
    (
        "repeated-branch",
        "Two branches here do the same thing.",
        "Join branches that do the same thing.",
    ),
    (
        "long-function",
        "This function is long.",
        "Split a long function into smaller ones that each do one job.",
    ),
    (
        "deep-nesting",
        "The blocks here are nested deeply.",
        "Move deeply nested code into a function of its own.",
    ),
    (
        "unused-variable",
        "The value of `{name}` is never used.",
        "Remove variables that nothing uses.",
    ),
    (
        "unused-function",
        "`{name}` is never called.",
        "Remove functions that nothing calls.",
    ),
    (
        "indentation",
        "This line's indentation is uneven or misleading.",
        "Indent each line to show the block that it is in.",
    ),
    (
        "poor-name",
        "`{name}` is a name that says nothing, and is easily misread.",
        "Choose names that say what they hold.",
    ),
    (
        "bare-number",
        "`{name}` is a bare number.",
        "Give such a number a name that says what it means.",
    ),
    (
        "unused-import",
        "`{name}` is imported, but never used.",
        "Remove imports that nothing uses.",
    ),
    (
        "name-case",
        "`{name}` is not written as such names usually are.",
        "Use capitals and underscores in names as the language's custom is.",
    ),
];

pub fn note(id: &str, name: &str, location: Location) -> StyleNote {
    let (_, fault, advice) = NOTES[rank(id)];
    StyleNote {
        id: id.to_owned(),
        text: format!("{} {advice}", fault.replace("{name}", name)),
        location,
    }
}

/// The name or number that it is about, or "".
pub fn subject(note: &StyleNote) -> &str {
    note.text.split('`').nth(1).unwrap_or_default()
}

/// The ids of an assignment's own linter come last.
pub fn rank(id: &str) -> usize {
    NOTES
        .iter()
        .position(|it| it.0 == id)
        .unwrap_or(NOTES.len())
}
