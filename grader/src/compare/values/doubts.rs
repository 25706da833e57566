//! Changes to a line of the model's that may change what it says.

use std::collections::BTreeSet;

use super::context::{Context, may_not_mean, quoted};
use super::items::{Item, Kind, meanings_of, root};
use super::reading::{Line, Role};
use crate::compare::meanings::meanings;
use crate::compare::words::{denies, is_filler, is_vague, refuses};

/// So many items of a line are searched for a word.
const MOST_ITEMS: usize = 200;

/// A sentence on the first such change. `joined` are the model's other lines that ours stands for.
pub fn doubt(theirs: &Line, joined: &[&Line], ours: &Line) -> Option<String> {
    other_notation(theirs, ours)
        .or_else(|| other_word(theirs, joined, ours))
        .or_else(|| other_columns(theirs, ours))
}

/// The words of a heading name its columns, so their order counts, whatever is added to them.
fn other_columns(theirs: &Line, ours: &Line) -> Option<String> {
    let names = |line: &Line| -> Vec<String> {
        let all = line.items.iter().map(|it| &it.0).take(MOST_ITEMS);
        all.filter(|it| it.kind == Kind::Word && !is_filler(it.text))
            .map(|it| {
                meanings_of(it)
                    .next()
                    .map_or(root(it), |it| it.name.to_owned())
            })
            .collect()
    };
    let (wanted, own) = (names(theirs), names(ours));
    let shared = own.iter().filter(|it| wanted.contains(*it));
    let is_in_order = wanted.iter().filter(|it| own.contains(*it)).eq(shared);
    let is_heading = !theirs.is_message && theirs.items.iter().all(|it| it.1 == Role::Label);
    (is_heading && !is_in_order).then(|| "Its words are in another order.".to_owned())
}

/// Whether both lines name the same thing, and one only calls it a total, as with `Total interest`
/// and `Interest earned`. A word that the model prints for something else says more than that.
pub fn differs_by_total(context: &Context, theirs: &Line, ours: &Line) -> bool {
    let owns = unmatched(ours, &[Role::Label, Role::Choice], &[theirs]);
    let wants = unmatched(theirs, &[Role::Label, Role::Choice], &[ours]);
    let is_total = |all: &[&Item]| matches!(all, [it] if it.stem() == "total");
    let is_models = |it: &&Item| context.vocabulary.words.contains(&it.stem());
    (is_total(&owns) || is_total(&wants))
        && !theirs.words().is_disjoint(&ours.words())
        && !owns.iter().any(is_models)
        && other_notation(theirs, ours).is_none()
}

pub fn other_notation(theirs: &Line, ours: &Line) -> Option<String> {
    let checks = [
        other_scale,
        added_bound_or_rate,
        other_operator,
        moved_mark,
        other_fixed_numbers,
        other_brackets,
        other_modifier,
        other_preposition,
    ];
    checks.iter().find_map(|check| check(theirs, ours))
}

/// `5 million`, `5k`, `minus 5`, `m/s` and `cm^2` are not `5`, `m` and `cm`.
fn other_scale(theirs: &Line, ours: &Line) -> Option<String> {
    let scales = |line: &Line| {
        let pattern = regex::regex!(
            r"(?i)\d\s*(k\b|thousand|million|billion)|(minus|negative) \d|\d\s*\p{L}{1,3}(/)\p{L}|[\d\p{L}](\^\d|[²³])"
        );
        let found = pattern
            .captures_iter(line.text)
            .filter_map(|it| it.iter().skip(1).flatten().next());
        BTreeSet::from_iter(found.map(|it| {
            it.as_str()
                .to_lowercase()
                .replace('²', "^2")
                .replace('³', "^3")
        }))
    };
    let has_values = theirs.with(Role::Value).next().is_some();
    let is_spelt_out = ["sq", "cub", " per "]
        .iter()
        .any(|it| ours.text.contains(it) || theirs.text.contains(it));
    let mut differing = &scales(theirs) ^ &scales(ours);
    let first = differing
        .pop_first()
        .filter(|_| has_values && !is_spelt_out)?;
    Some(format!("Only one of the two lines has {}.", quoted(&first)))
}

/// `less than 5` and `5 km per hour` are not `5` and `5 km`.
fn added_bound_or_rate(theirs: &Line, ours: &Line) -> Option<String> {
    let (bound, rate) = (
        regex::regex!(r"[\w:] ([<>]=?|!=|[≠±]|\w+ than|at least|at most) ?\d"),
        regex::regex!(r"\d ?\p{L}+ (per \w+)"),
    );
    let their_rate = regex::regex!(r"(?i)/|\b(per|each|[mk]ph|\w+ly|speed|rate|pace)\b");
    let has_bound = regex::regex!("[<>≠±]|!=|than|least|most").is_match(theirs.text);
    let added = bound
        .captures(ours.text)
        .filter(|_| !has_bound && !theirs.is_message)
        .or(rate
            .captures(ours.text)
            .filter(|_| !their_rate.is_match(theirs.text)))?;
    Some(format!(
        "Only one of the two lines has {}.",
        quoted(&added[1])
    ))
}

/// Each line has an operator between numbers, or a compound unit, that the other lacks.
fn other_operator(theirs: &Line, ours: &Line) -> Option<String> {
    let pattern = regex::regex!(
        r"\d(?: ([-+*/x×÷%]|plus|minus|times|divided by) |([:/]))[-\d]|\d ?(\p{L}+/\p{L}+(?:\^?\d|[²³])?)"
    );
    let operators = |line: &Line| {
        let found = pattern
            .captures_iter(line.text)
            .filter_map(|it| it.iter().skip(1).flatten().next());
        BTreeSet::from_iter(found.map(|it| {
            match it.as_str() {
                "plus" => "+",
                "minus" => "-",
                "x" | "×" | "times" => "*",
                "÷" | "divided by" => "/",
                other => other,
            }
            .replace('²', "^2")
            .replace('³', "^3")
        }))
    };
    let (theirs, ours) = (operators(theirs), operators(ours));
    Some(may_not_mean(
        ours.difference(&theirs).next()?,
        theirs.difference(&ours).next()?,
    ))
}

/// A letter or a slash that touches a number belongs to that one: `6i + 9` is not `6 + 9i`.
fn moved_mark(theirs: &Line, ours: &Line) -> Option<String> {
    let [wanted, own] = [theirs, ours].map(|line| {
        let numbers = regex::regex!(r"\d[\d.]*([a-z]\b|/)?").captures_iter(line.text);
        Vec::from_iter(numbers.map(|it| it.get(1).map(|it| it.as_str())))
    });
    let moved = own
        .iter()
        .zip(&wanted)
        .find(|(a, b)| a.is_some() && a != b && wanted.contains(a));
    let mark = (*moved.filter(|_| own.len() == wanted.len())?.0)?;
    Some(format!("{} goes with another number.", quoted(mark)))
}

/// `out of 100` is not `out of 10`.
fn other_fixed_numbers(theirs: &Line, ours: &Line) -> Option<String> {
    let numbers = |line: &Line| {
        let fixed = line.with(Role::Label).filter(|it| it.kind == Kind::Number);
        BTreeSet::from_iter(fixed.map(Item::value))
    };
    let (theirs, ours) = (numbers(theirs), numbers(ours));
    (!ours.is_subset(&theirs) && !theirs.is_subset(&ours))
        .then(|| "Its fixed numbers are not the model's.".to_owned())
}

/// In an interval such as `(6, 8]`, the brackets are part of the answer.
fn other_brackets(theirs: &Line, ours: &Line) -> Option<String> {
    let brackets = |line: &Line| String::from_iter(line.text.matches(['(', ')', '[', ']']));
    let is_interval = |it: &String| it.contains("(]") || it.contains("[)");
    let both = [theirs, ours].map(brackets);
    // So they are where they put the values in groups.
    let groups = |line: &Line| {
        let group_of = |it: &Item| line.text[..it.bytes.start].matches([')', ']', '}']).count();
        let groups = Vec::from_iter(line.with(Role::Value).take(MOST_ITEMS).map(group_of));
        Vec::from_iter(groups.chunk_by(|a, b| a == b).map(<[_]>::len))
    };
    let is_regrouped =
        regex::regex!(r"\[[\[(]").is_match(theirs.text) && groups(theirs) != groups(ours);
    (both[0] != both[1] && both.iter().any(is_interval) || is_regrouped)
        .then(|| "Its brackets are not the model's.".to_owned())
}

pub fn is_denial(item: &Item) -> bool {
    denies(item.text) || item.text.eq_ignore_ascii_case("insufficient")
}

/// A denial, a root or a percentage changes what a line says just by being there.
fn other_modifier(theirs: &Line, ours: &Line) -> Option<String> {
    let find = |line: &Line, is_it: &dyn Fn(&Item) -> bool| {
        let mut all = line.items.iter().map(|it| &it.0);
        all.find(|it| is_it(it)).map(|it| quoted(it.text))
    };
    let added = |to: &Line, from: &Line, is_it: &dyn Fn(&Item) -> bool| {
        find(to, is_it).filter(|_| find(from, is_it).is_none())
    };
    // That of a further number, as in `10% off: $5`, belongs to the label.
    let is_percentage = |it: &Item| {
        let mut all = ours.items.iter().map(|it| &it.0);
        let before =
            all.find(|number| number.kind == Kind::Number && number.bytes.end == it.bytes.start);
        let is_further = |own: &Item| {
            let [more, fewer] = [ours, theirs].map(|line| {
                let numbers = line.items.iter().filter(|it| it.0.kind == Kind::Number);
                (
                    numbers.clone().count(),
                    numbers.filter(|it| it.0.value() == own.value()).count(),
                )
            });
            more.0 > fewer.0 && more.1 > fewer.1
        };
        meanings_of(it).any(|it| it.name == "%") && !before.is_some_and(is_further)
    };
    let word = added(ours, theirs, &is_denial)
        .filter(|_| !(refuses(theirs.text) && refuses(ours.text)))
        .or_else(|| {
            added(theirs, ours, &is_denial)
                .filter(|_| !ours.words().is_empty() && !refuses(ours.text))
        })
        .or_else(|| added(ours, theirs, &|it| it.stem() == "root"))
        .or_else(|| added(ours, theirs, &is_percentage))?;
    Some(format!("Only one of the two lines has {word}."))
}

/// `owed by you` is not `owed to you`.
fn other_preposition(theirs: &Line, ours: &Line) -> Option<String> {
    let pairs = theirs.items.iter().zip(&ours.items);
    let mut other = pairs.filter(|(a, b)| a.1 != Role::Value && a.0.stem() != b.0.stem());
    let ((want, _), (own, _)) = other.next().filter(|_| other.next().is_none())?;
    let is_one = |it: &Item| ["to", "by", "from", "for", "and", "or"].contains(&&*it.stem());
    (is_one(want) && is_one(own)).then(|| may_not_mean(own.text, want.text))
}

/// A word that says something has gone, and another has come. Either alone is only wording.
fn other_word(theirs: &Line, joined: &[&Line], ours: &Line) -> Option<String> {
    // A choice of the student's is judged as one, and may belong to the model's next line.
    let owns = unmatched(ours, &[Role::Label], &[&[theirs], joined].concat());
    let wants = unmatched(theirs, &[Role::Label, Role::Choice], &[ours]);
    let (own, want) = (owns.first()?, wants.first()?);
    // In `Category: obese`, the answer says what the label is.
    let after = theirs.text[want.bytes.end..]
        .strip_prefix(':')
        .map(str::trim);
    let is_answer = |it: &Item| it.kind == Kind::Word && Some(it.text) == after;
    // Of several words, nothing shows which stands for which.
    (!theirs.with(Role::Choice).any(is_answer)).then(|| match owns.len() + wants.len() {
        2 => may_not_mean(own.text, want.text),
        _ => may_not_mean(ours.text, theirs.text),
    })
}

/// The telling words of a line that the others have in no form, and by no known synonym.
pub fn unmatched<'a>(line: &'a Line, roles: &[Role], others: &[&Line]) -> Vec<&'a Item<'a>> {
    let is_telling = |item: &Item| match item.text {
        "<" | ">" | "<=" | ">=" => !line.text[..item.bytes.start].ends_with(['-', '=']),
        "x" => false,
        text if text.eq_ignore_ascii_case("too") => true,
        text => item.kind == Kind::Word && !is_filler(text) && !is_vague(text),
    };
    let known = |item: &Item| match item.text {
        "<" => meanings("less").to_vec(),
        ">" => meanings("greater").to_vec(),
        _ => meanings_of(item).collect(),
    };
    let is_alike = |a: &Item, b: &Item| {
        let [one, other] = [a, b].map(|it| root(it).to_lowercase());
        let is_short_for = |a: &str, b: &str| a.len() > 2 && !is_filler(a) && b.starts_with(a);
        one == other
            || [a, b].iter().all(|it| is_denial(it) || refuses(it.text))
            || is_short_for(&one, &other)
            || is_short_for(&other, &one)
            || known(a).iter().any(|it| known(b).contains(it))
    };
    let fixed = line.items.iter().filter(|it| roles.contains(&it.1));
    let others = others.iter().flat_map(|it| &it.items).take(MOST_ITEMS);
    let is_unmatched =
        |it: &&Item| is_telling(it) && !others.clone().any(|own| is_alike(it, &own.0));
    fixed
        .map(|it| &it.0)
        .filter(is_unmatched)
        .take(MOST_ITEMS)
        .collect()
}
