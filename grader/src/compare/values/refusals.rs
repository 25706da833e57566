//! Tells when two messages refuse the same input, and the student's claims nothing else.

use regex::regex;

use super::doubts::{other_notation, unmatched};
use super::items::{Item, Kind, meanings_of};
use super::reading::{Line, Role};
use super::vocabulary::Vocabulary;
use crate::compare::words::{self, is_about_input};

fn refuses(line: &Line) -> bool {
    let is_bad = |it: &(Item, Role)| meanings_of(&it.0).any(|it| it.name == "invalid");
    words::refuses(line.text) || line.items.first().is_some_and(is_bad)
}

/// Whether it refuses the input, says what that must be, or asks for another.
fn objects(line: &Line) -> bool {
    refuses(line)
        || regex!(
            r"(?i)\b(must|has to|(don't|not) understand|not a command)\b|please (enter|type|choose|pick|select|use|stay|give|try)"
        )
        .is_match(line.text)
}

/// Where the model's message names nothing, as `Invalid choice` does, any objection will do that is
/// not about another of its results. Otherwise the student's may name only what the model's does.
pub fn refuses_alike(vocabulary: &Vocabulary, theirs: &Line, ours: &Line) -> bool {
    let names = |line: &Line, others: &[&Line]| {
        let all = unmatched(line, &[Role::Label, Role::Choice], others).into_iter();
        Vec::from_iter(all.filter(|it| !is_about_input(it.text)).map(Item::stem))
    };
    let has_side = |line: &Line| {
        let mut known = line.items.iter().flat_map(|it| meanings_of(&it.0));
        known.any(|it| ["sign", "direction"].contains(&it.family))
    };
    let has_number = |line: &Line| line.with(Role::Label).any(|it| it.kind == Kind::Number);
    let is_bare = |line: &Line| refuses(line) && !has_side(line) && !has_number(line);
    let own = names(ours, &[theirs]);
    let is_true = if is_bare(theirs) && names(theirs, &[]).is_empty() {
        !has_side(ours) && !own.iter().any(|it| vocabulary.words.contains(it))
    } else {
        // `Cannot be positive` and `Invalid: positive` are not `Must be positive`.
        let is_same_demand = !has_number(ours)
            && refuses(ours) == refuses(theirs)
            && other_notation(theirs, ours).is_none();
        own.is_empty() && (is_bare(theirs) || is_bare(ours) || is_same_demand)
    };
    objects(theirs) && objects(ours) && is_true
}
