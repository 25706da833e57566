//! Changes to the text that a program prints, drawn from the output that is wanted.

use std::ops::Range;

use rapidfuzz::distance::jaro;

use super::changes::{Changes, Clue};
use super::differences::{Difference, differences, number_pattern, start_of, wanted_lines};
use super::literals::{Literal, around, trim_end, trim_start};
use super::prints::{add_prints, remove_empty_lines, remove_prompts};
use crate::edits::code::escaped;
use crate::language::{Edit, Slip};

/// A way to change a string, which may suit several in a program.
type Rewording<'a> = (f32, Box<dyn Fn(&Literal) -> Option<String> + 'a>);

pub fn add(changes: &mut Changes) {
    let (code, clue) = (changes.code, changes.clue);
    let literals = Literal::all(code);
    let differences = differences(clue);
    changes.are_secret = clue.is_hidden;
    for (rank, reword) in spacings().into_iter().chain(wordings(clue, &differences)) {
        let mut together = Vec::new();
        for literal in &literals {
            let Some(body) = reword(literal).filter(|it| it != literal.body) else {
                continue;
            };
            let (slip, edit) = add_body(changes, rank, literal, &body);
            if code.prints(literal.statement) {
                together.push((slip, literal, edit));
            }
        }
        // The same mistake is often in every branch, though not in the prompts.
        for has_values in [None, Some(true), Some(false)] {
            let is_in = |it: &Literal| has_values.is_none_or(|has| has != it.values().is_empty());
            let group = Vec::from_iter(together.iter().filter(|(_, literal, _)| is_in(literal)));
            if let [(slip, first, _), _, ..] = group[..] {
                let edits = group.iter().map(|(.., edit)| edit.clone()).collect();
                let rank = rank + 1.5 + 0.1 * group.len() as f32;
                changes.add(*slip, rank, first.quoted(), edits);
            }
        }
    }
    for literal in &literals {
        for (rank, body) in local_changes(literal, clue, &differences) {
            add_body(changes, rank, literal, &body);
        }
    }
    add_prints(changes, &differences);
    changes.are_secret = false;
    remove_empty_lines(changes);
    remove_prompts(changes, &literals);
}

/// Adds the change that gives a string this body.
fn add_body(changes: &mut Changes, mut rank: f32, literal: &Literal, body: &str) -> (Slip, Edit) {
    if !changes.code.prints(literal.statement) {
        rank += 1.5;
    }
    // Removing a statement is a plainer fix than emptying its only string.
    if body.is_empty() && literal.is_sole_argument() {
        rank += 2.0;
    }
    let (slip, edit) = (slip_between(literal.body, body), literal.with_body(body));
    changes.add(slip, rank, literal.quoted(), vec![edit.clone()]);
    (slip, edit)
}

fn slip_between(old: &str, new: &str) -> Slip {
    let newlines = |text: &str| text.matches("\\n").count() + text.matches("%n").count();
    let visible = |text: &str| {
        ["\\n", "%n", "\\t", " "]
            .iter()
            .fold(text.to_owned(), |text, it| text.replace(it, ""))
    };
    match newlines(new).cmp(&newlines(old)) {
        _ if visible(old) != visible(new) => Slip::WrongText,
        std::cmp::Ordering::Greater => Slip::MissingNewline,
        std::cmp::Ordering::Less => Slip::ExtraNewline,
        std::cmp::Ordering::Equal => Slip::WrongSpacing,
    }
}

fn spacings<'a>() -> Vec<Rewording<'a>> {
    let mut all: Vec<Rewording> = Vec::new();
    let mut add = |rank, how: fn(&str) -> String| {
        all.push((rank, Box::new(move |it| Some(how(it.body)))));
    };
    add(0.0, |body| format!("{}\\n", trim_end(body)));
    add(0.2, |body| body.trim_start_matches("\\n").to_owned());
    add(0.3, |body| trim_end(body).to_owned());
    add(0.6, |body| trim_start(body).to_owned());
    add(0.6, |body| format!("{}\\n", trim_start(trim_end(body))));
    add(0.8, |body| format!("{} ", trim_end(body)));
    add(0.8, |body| {
        body.replace(" \\n", "\\n").replace("\\n ", "\\n")
    });
    add(1.0, |body| format!("{body}\\n"));
    add(1.0, |body| format!("{body} "));
    add(1.2, |body| format!(" {body}"));
    add(1.5, |body| format!("\\n{body}"));
    add(1.2, |body| {
        [&body[trim_end(body).len()..], trim_end(body)].concat()
    });
    add(1.2, |body| {
        let (blanks, rest) = body.split_at(body.len() - trim_start(body).len());
        [rest, blanks].concat()
    });
    all
}

fn wordings<'a>(clue: &'a Clue, differences: &'a [Difference]) -> Vec<Rewording<'a>> {
    let mut all: Vec<Rewording> = Vec::new();
    for difference in differences.iter().filter(|it| !it.printed.is_empty()) {
        let reword = move |it: &Literal| {
            let mut texts = it.texts().into_iter().rev();
            let replace = |body: String, range: Range<usize>| {
                let new = body[range.clone()].replace(&difference.printed, &difference.wanted);
                Some([&body[..range.start], &new, &body[range.end..]].concat())
            };
            texts.try_fold(it.body.to_owned(), replace)
        };
        all.push((0.7, Box::new(reword)));
    }
    // Keeps a string's placeholders, and takes the text around them from the wanted output.
    let wanted = start_of(&clue.wanted);
    let numbers = Vec::from_iter(number_pattern().find_iter(wanted).map(|it| it.range()));
    let between = around(&numbers, wanted.len()).into_iter();
    let between = Vec::from_iter(between.map(|range| &wanted[range]));
    for first in 0..numbers.len().min(6) {
        for (rank, leads, trails) in [(0.5, true, true), (0.9, false, true), (0.9, true, false)] {
            let between = between[first..].to_vec();
            let reword = move |it: &Literal| {
                let values = it.values();
                let last = between.get(values.len()).filter(|_| !values.is_empty())?;
                let lead = between[0].rsplit('\n').next().filter(|_| leads);
                let trail = last.split_inclusive('\n').next().filter(|_| trails);
                let mut texts = between[1..values.len()].iter().copied().chain(trail);
                let mut body = escaped(lead.unwrap_or_default());
                for value in values {
                    body = body + value + &escaped(texts.next().unwrap_or_default());
                }
                Some(body)
            };
            all.push((rank + 0.1 * first as f32, Box::new(reword)));
        }
    }
    for (separator, ending) in [
        (" ", "\\n"),
        ("\\n", "\\n"),
        (" ", ""),
        ("", ""),
        (" ", " "),
    ] {
        let reword = move |it: &Literal| {
            let values = it.values();
            (!values.is_empty()).then(|| values.join(separator) + ending)
        };
        all.push((1.1, Box::new(reword)));
    }
    // The wanted line that is most like a string with no values.
    for ending in ["\\n", ""] {
        let reword = move |it: &Literal| {
            let likeness = |line: &&str| {
                jaro::similarity(line.to_lowercase().chars(), it.body.to_lowercase().chars())
            };
            let lines = wanted_lines(clue)
                .into_iter()
                .filter(|line| likeness(line) > 0.6);
            let nearest = lines.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
            it.values().is_empty().then(|| escaped(nearest) + ending)
        };
        all.push((0.8, Box::new(reword)));
    }
    all
}

/// New bodies that suit this string alone.
fn local_changes(literal: &Literal, clue: &Clue, differences: &[Difference]) -> Vec<(f32, String)> {
    let mut bodies = Vec::new();
    for range in literal.texts() {
        let text = &literal.body[range.clone()];
        let at = |offset: usize, length: usize| range.start + offset..range.start + offset + length;
        bodies.push((1.5, literal.spliced(range.clone(), "")));
        for difference in differences {
            let (before, printed) = (&difference.before, &difference.printed);
            let mut places = vec![at(0, 0), at(text.len(), 0)];
            if !printed.is_empty() {
                let found = text.match_indices(printed);
                places = found.map(|(start, _)| at(start, printed.len())).collect();
            } else if !before.is_empty() {
                let found = text.match_indices(before);
                places.extend(found.map(|(start, _)| at(start + before.len(), 0)));
            }
            let splits_escape = |it: &Range<usize>| literal.body[..it.start].ends_with('\\');
            let places = places.into_iter().filter(|it| !splits_escape(it)).take(6);
            bodies.extend(places.map(|place| (1.2, literal.spliced(place, &difference.wanted))));
        }
    }
    if literal.values().is_empty() {
        for line in wanted_lines(clue) {
            bodies.extend([(1.8, escaped(line) + "\\n"), (2.0, escaped(line))]);
        }
        bodies.extend(["\\n", " ", "  "].map(|it| (2.0, it.to_owned())));
    }
    bodies.retain(|(_, body)| !body.ends_with('\\'));
    bodies
}
