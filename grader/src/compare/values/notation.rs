//! What belongs to a value besides its size: its zeros, its column, the sign before it, and the
//! spelling of a text.

use super::context::{Context, in_place_of, quoted};
use super::items::{Item, Kind};
use super::pairing::{Paired, Place, at};
use super::reading::{Line, Role};

/// A sentence on the first value that is written in a way that changes its meaning.
pub fn fault(context: &Context, paired: &Paired) -> Option<String> {
    let number = |&(want, own): &(Place, Place)| {
        let (model, student) = (&paired.model[want.0], &paired.student[own.0]);
        lost_zeros((model, want.1), (student, own.1))
            .or_else(|| other_sign((model, want.1), (student, own.1)))
            .or_else(|| other_ordinal((model, want.1), (student, own.1)))
    };
    let mut by_line = paired.values.chunk_by(|a, b| a.0.0 == b.0.0);
    let text = || by_line.find_map(|values| other_text(context, paired, values));
    paired.values.iter().find_map(number).or_else(text)
}

type Placed<'a> = (&'a Line<'a>, usize);

/// `9:5` is not `9:05`, though `9 hours 5 minutes` is.
fn lost_zeros((model, want): Placed, (student, own): Placed) -> Option<String> {
    let (want, item) = (&model.items[want].0, &student.items[own].0);
    let width = |it: &Item| {
        it.digits()
            .trim_start_matches(['-', '+'])
            .split('.')
            .next()
            .map_or(0, str::len)
    };
    let is_padded = want
        .digits()
        .trim_start_matches(['-', '+'])
        .starts_with('0')
        && width(want) > 1;
    let (before, after) = (
        &student.text[..item.bytes.start],
        &student.text[item.bytes.end..],
    );
    let has_unit = after.trim_start().starts_with(char::is_alphabetic)
        && !before
            .trim_end_matches([':', '.', '-', '/', ' '])
            .ends_with(|c: char| c.is_ascii_digit());
    (want.kind == Kind::Number && is_padded && width(item) < width(want) && !has_unit).then(|| {
        let (own, want) = (quoted(item.text), quoted(want.text));
        format!("The output has {own} where {want} was expected, with its zero.")
    })
}

/// Whether the model has chosen a format, as in `2.50`, and an equal number is not in it. With a
/// tolerance, any number of decimals will do.
pub fn has_other_decimals(context: &Context, want: &Item, own: &Item) -> bool {
    let decimals = |it: &Item| it.text.split_once('.').map_or(0, |it| it.1.len());
    let options = context.case.checker.options;
    want.kind == Kind::Number
        && decimals(want) > 1
        && decimals(want) != decimals(own)
        && (options.absolute_tolerance.or(options.relative_tolerance)).is_none()
}

pub fn other_decimals(context: &Context, paired: &Paired) -> Option<String> {
    let items = |it: &(Place, Place)| (at(&paired.model, it.0), at(&paired.student, it.1));
    let mut values = paired.values.iter().map(items);
    let (want, own) = values.find(|it| has_other_decimals(context, it.0, it.1))?;
    let (want, own) = (quoted(want.text), quoted(own.text));
    Some(format!(
        "{own} is the right value, but the task may want it as {want}."
    ))
}

/// Whether the rows of a table are run together or broken, or one starts under another column of
/// the row beside it than the model's does, as the first week of a calendar may.
pub fn has_other_layout(paired: &Paired) -> bool {
    let (model, student) = (&paired.model, &paired.student);
    let is_bare = |it: &Line| it.items.iter().all(|it| it.0.kind == Kind::Number);
    let is_rebroken = |pair: &[(Place, Place)]| {
        let [(above, first), (below, second)] = [pair[0], pair[1]].map(|it| (it.0.0, it.1.0));
        let row = &model[below];
        if above == below {
            let near = [below.wrapping_sub(1), below + 1].map(|it| model.get(it));
            first != second
                && [row, &student[first], &student[second]]
                    .into_iter()
                    .all(is_bare)
                && near.into_iter().flatten().any(is_bare)
        } else {
            first == second
                && row.with(Role::Value).count() > 1
                && (row.words().is_empty() || row.blanked() == model[above].blanked())
        }
    };
    let place = |line: &Line, at: usize| {
        let step = |place: usize, c| {
            if c == '\t' {
                place / 8 * 8 + 8
            } else {
                place + 1
            }
        };
        line.text[..at].chars().fold(0, step)
    };
    let skipped = |row: &Line, other: &Line| {
        let start = place(
            row,
            row.with(Role::Value).next().map_or(0, |it| it.bytes.start),
        );
        let ends = other.with(Role::Value).map(|it| place(other, it.bytes.end));
        ends.take_while(|&end| end <= start).count()
    };
    let columns = |lines: &[Line], a: Place, b: Place| {
        let (above, below) = (&lines[a.0], &lines[b.0]);
        (a.0 + 1 == b.0 && a.1 + b.1 == 0 && is_bare(above) && is_bare(below))
            .then(|| (skipped(above, below), skipped(below, above)))
    };
    let starts = Vec::from_iter(paired.values.iter().filter(|it| it.0.1 == 0));
    paired.values.windows(2).any(is_rebroken)
        || starts.windows(2).any(|it| {
            let theirs = columns(model, it[0].0, it[1].0);
            theirs
                .zip(columns(student, it[0].1, it[1].1))
                .is_some_and(|(a, b)| a != b)
        })
}

/// `11st` is not `11th`, and nor is `11` where the model prints nothing else.
fn other_ordinal(model: Placed, student: Placed) -> Option<String> {
    let whole = |(line, at): Placed<'_>| {
        let (number, next) = (&line.items[at].0, line.items.get(at + 1).map(|it| &it.0));
        let ending = next.filter(|it| it.stem() == "th" && it.bytes.start == number.bytes.end);
        (
            number.text.to_owned(),
            ending.map_or(String::new(), |it| it.text.to_lowercase()),
        )
    };
    let (want, own) = (whole(model), whole(student));
    (!want.1.is_empty() && want.1 != own.1 && (!own.1.is_empty() || model.0.items.len() == 2))
        .then(|| in_place_of(&(own.0 + &own.1), &(want.0 + &want.1)))
}

/// `1 + 2i` is not `1 - 2i`.
fn other_sign(model: Placed, student: Placed) -> Option<String> {
    let sign = |(line, at): Placed<'_>| {
        let is_between = at > 1 && line.items[at - 2].0.kind == Kind::Number;
        let before = line.items[..at].last().map(|it| it.0.text);
        let before = before.map(|it| {
            if is_between && ["x", "×"].contains(&it) {
                "*"
            } else {
                it
            }
        });
        before.and_then(|text| {
            ["+", "-", "*", "/", "<", ">", "<=", ">="]
                .into_iter()
                .find(|it| *it == text)
        })
    };
    let pair = sign(model).zip(sign(student));
    pair.filter(|(a, b)| {
        ["+-", "<= >=", "*/", "*+", "/+"]
            .iter()
            .any(|it| a != b && it.contains(a) && it.contains(b))
    })?;
    let [want, own] = [model, student].map(|(line, at)| line.items[at - 1].0.text);
    let number = quoted(student.0.items[student.1].0.text);
    Some(format!(
        "The output has `{own}` before {number}, where `{want}` was expected."
    ))
}

/// Where a line has computed words, what stands between them is part of the answer, and so is any
/// typed punctuation that touches them.
fn other_text(context: &Context, paired: &Paired, values: &[(Place, Place)]) -> Option<String> {
    let is_word = |it: &&(Place, Place)| at(&paired.model, it.0).kind == Kind::Word;
    let (first, last) = (values.iter().find(is_word)?, values.iter().rfind(is_word)?);
    let (model, student) = (&paired.model[first.0.0], &paired.student[first.1.0]);
    let is_all_text = |line: &Line| {
        let mut words = line.items.iter().filter(|it| it.0.kind == Kind::Word);
        words.all(|it| it.1 == Role::Value)
    };
    let (input, typed) = (context.input, &context.input.text);
    let span = |line: &Line<'_>, first: usize, last: usize| {
        let (first, last) = (&line.items[first].0, &line.items[last].0);
        let touches = |c: char, word: &str, both: String| {
            let between = &line.text[first.bytes.end..last.bytes.start.max(first.bytes.end)];
            (c == '.' && between.starts_with(c))
                || (input.has_mark(c) && (typed.contains(&both) || !typed.contains(word)))
        };
        let before = line.text[..first.bytes.start]
            .trim_end_matches(|c| touches(c, first.text, format!("{c}{}", first.text)));
        let after = line.text[last.bytes.end..]
            .trim_start_matches(|c| touches(c, last.text, format!("{}{c}", last.text)));
        line.text[before.len()..line.text.len() - after.len()].to_owned()
    };
    let want = span(model, first.0.1, last.0.1);
    // A list that was typed item by item may be laid out in any way.
    let is_list = |it: &Line| it.with(Role::Value).any(|it| it.kind != Kind::Word);
    if !input.is_one_text() || is_list(model) && !is_all_text(model) || first.1.0 != last.1.0 {
        return None;
    }
    let own = span(student, first.1.1, last.1.1);
    let marks = |text: &str| String::from_iter(text.chars().filter(|&c| input.has_mark(c)));
    let (want, own) = match is_all_text(model) && !is_list(model) {
        true if is_all_text(student) => (model.text.to_owned(), student.text.to_owned()),
        true => (want, own),
        false
            if marks(&want) != marks(&own)
                || is_glued(&want)
                // The task is then to change what is between the letters.
                || input.has_line_spelt_as(&want) =>
        {
            (want, own)
        }
        false => return None,
    };
    let is_same = want == own
        || (context.case.checker.options.ignore_case && want.to_lowercase() == own.to_lowercase());
    (!is_same).then(|| {
        format!(
            "The output has the text {} where {} was expected.",
            quoted(&own),
            quoted(&want)
        )
    })
}

/// Whether its words are joined by something other than a space or a comma, as in `A.L`.
fn is_glued(text: &str) -> bool {
    !text.contains([' ', ',']) && !text.chars().all(char::is_alphanumeric)
}
