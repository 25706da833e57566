//! Parts of sentences that many messages share.

use super::spelling::closest;

/// "1 line", "2 lines".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "first", "second", and after the tenth "11th".
pub fn ordinal(number: usize) -> String {
    const WORDS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";
    let ending = match (number % 100 / 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, last) => ["st", "nd", "rd"][last - 1],
    };
    let word = WORDS.split(' ').nth(number.wrapping_sub(1));
    word.map_or(format!("{number}{ending}"), str::to_owned)
}

pub fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

pub fn points(number: f64) -> String {
    format!(
        "{number} point{}",
        if number.abs() == 1.0 { "" } else { "s" }
    )
}

pub fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Says that `word` is not one of `known`, and what was probably meant.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match closest(&word.to_lowercase(), &known, 0.75) {
        Some(index) => format!("unknown {what} `{word}`. Did you mean `{}`?", known[index]),
        None if known.is_empty() => format!("unknown {what} `{word}`"),
        None => format!(
            "unknown {what} `{word}`. The choices are: {}",
            known.join(", ")
        ),
    }
}

/// `a`, `a and b`, `a, b and c`, and after eight of them how many more there are.
pub fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let mut names: Vec<String> = names
        .into_iter()
        .map(|name| shortened(name.as_ref(), 120))
        .collect();
    if names.len() > 9 {
        let more = names.split_off(8).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// A score, or that there is none.
pub fn shown_score(score: Option<f64>) -> String {
    score.map_or("none".to_owned(), |score| score.to_string())
}
