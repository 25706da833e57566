//! Makes new inputs from a problem's own, by changing or shrinking them.
//!
//! Nothing says what a valid input is. So these keep what all the examples share, such as a count
//! at the start or a mark at the end, and their numbers stay within those of the examples.

use fastrand::Rng;
use regex::regex;

/// An input, as each word with the white space after it.
#[derive(Clone, Debug, PartialEq)]
struct Words(Vec<(String, String)>);

impl Words {
    fn of(text: &str) -> Self {
        let words = regex!(r"(\s*\S+)(\s*)").captures_iter(text);
        let words = words.map(|it| (it[1].to_owned(), it[2].to_owned()));
        Self(words.collect())
    }

    fn text(&self) -> String {
        let words = self.0.iter();
        words
            .flat_map(|(word, space)| [word.as_str(), space])
            .collect()
    }

    fn first_line(&self) -> usize {
        let end = self.0.iter().position(|(_, space)| space.contains('\n'));
        end.map_or(self.0.len(), |at| at + 1)
    }

    fn starts_with_its_count(&self) -> bool {
        self.0
            .first()
            .is_some_and(|(word, _)| word.parse() == Ok(self.0.len() - 1))
    }
}

/// A number as people write it. `007` and long strings of digits are words.
fn number(word: &str) -> Option<f64> {
    let digits = word.trim_start_matches('-');
    let is_plain = digits.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    let is_padded = digits.len() > 1 && digits.starts_with('0') && !digits.starts_with("0.");
    word.parse()
        .ok()
        .filter(|_| is_plain && !is_padded && digits.len() <= 9)
}

fn written_like(word: &str, value: f64) -> String {
    let decimals = word.split_once('.').map_or(0, |(_, digits)| digits.len());
    let scale = 10_f64.powi(decimals as i32);
    format!("{:.decimals$}", (value * scale).round() / scale + 0.0)
}

/// What a problem's inputs have in common.
pub struct Format {
    examples: Vec<Words>,
    /// Whether all have as many words, so that each place has a meaning of its own.
    is_fixed: bool,
    /// Whether the first number says how many words follow.
    is_counted: bool,
    /// Whether the first numbers may say how much follows, in some other way.
    has_head: bool,
    has_end_mark: bool,
}

impl Format {
    pub fn of<'a>(examples: impl IntoIterator<Item = &'a str>) -> Self {
        let mut examples = Vec::from_iter(examples.into_iter().map(Words::of));
        examples.retain(|it| !it.0.is_empty());
        let all = |test: &dyn Fn(&Words) -> bool| examples.iter().all(test);
        let last = |it: &Words| it.0[it.0.len() - 1].0.clone();
        let is_counted = all(&Words::starts_with_its_count);
        let is_fixed = !is_counted && all(&|it| it.0.len() == examples[0].0.len());
        let has_lines = examples.iter().any(|it| it.first_line() < it.0.len());
        Self {
            is_fixed,
            is_counted,
            has_head: !is_fixed && has_lines && all(&|it| it.0[0].0.parse::<u16>().is_ok()),
            has_end_mark: examples.len() > 1 && all(&|it| last(it) == last(&examples[0])),
            examples,
        }
    }

    /// The places whose words may change.
    fn free(&self, words: &Words) -> std::ops::Range<usize> {
        let start = match (self.is_counted, self.has_head) {
            (true, _) => 1,
            (false, true) => words.first_line(),
            (false, false) => 0,
        };
        let end = words.0.len().saturating_sub(self.has_end_mark.into());
        start..end.max(start)
    }

    /// The examples' words that could stand at a place.
    fn seen_at(&self, place: usize) -> Vec<&str> {
        let mut seen = Vec::new();
        for words in &self.examples {
            let places = self.free(words).filter(|&at| !self.is_fixed || at == place);
            seen.extend(places.map(|at| words.0[at].0.as_str()));
        }
        seen
    }

    fn range_at(&self, place: usize) -> Option<(f64, f64)> {
        let numbers = Vec::from_iter(self.seen_at(place).into_iter().filter_map(number));
        let fold = |pick: fn(f64, f64) -> f64| numbers.iter().copied().reduce(pick);
        fold(f64::min).zip(fold(f64::max))
    }

    /// Without some of its words, where the length may vary.
    fn without(&self, words: &Words, gone: std::ops::Range<usize>) -> Option<Words> {
        let can_shorten = !self.is_fixed && (self.is_counted || !self.has_head);
        if !can_shorten || gone.is_empty() || gone.len() >= self.free(words).len() {
            return None;
        }
        let mut shorter = words.clone();
        let (_, space) = shorter.0.drain(gone.clone()).next_back()?;
        if let Some(before) = gone.start.checked_sub(1).filter(|_| space != " ") {
            shorter.0[before].1 = space;
        }
        if self.is_counted {
            shorter.0[0].0 = (shorter.0.len() - 1).to_string();
        }
        Some(shorter)
    }

    pub fn mutated(&self, text: &str, random: &mut Rng) -> String {
        let mut words = Words::of(text);
        let free = self.free(&words);
        if free.is_empty() {
            return text.to_owned();
        }
        let shuffles = random.u8(..3) > 0;
        for _ in 0..random.usize(usize::from(!shuffles)..=free.len().min(4)) {
            let (place, other) = (random.usize(free.clone()), random.usize(free.clone()));
            let (word, neighbour) = (words.0[place].0.clone(), words.0[other].0.clone());
            let range = self.range_at(place).filter(|_| number(&word).is_some());
            let is_within =
                |(low, high)| number(&neighbour).is_some_and(|it| (low..=high).contains(&it));
            words.0[place].0 = match (range, random.u8(..4)) {
                // Ties are where comparisons go wrong.
                (Some(range), 0) if is_within(range) => neighbour,
                (Some((low, high)), 1 | 2) => {
                    written_like(&word, low + (high - low) * random.f64().powi(2))
                }
                (None, 0 | 1) => self.respelled(&word, place, random),
                _ => {
                    let is_alike = |it: &&str| kind(it) == kind(&word);
                    let seen = Vec::from_iter(self.seen_at(place).into_iter().filter(is_alike));
                    random.choice(seen).map_or(word, str::to_owned)
                }
            };
        }
        // Numbers of one kind, on one line, may well come in any order.
        let shape = |(word, _): &(String, String)| number(word).map(|_| word.contains('.'));
        for place in free.clone().skip(1).filter(|_| shuffles) {
            let other = random.usize(free.start..=place);
            let is_one_line = words.0[other..place]
                .iter()
                .all(|(_, space)| !space.contains('\n'));
            let (own, others) = (shape(&words.0[place]), shape(&words.0[other]));
            if is_one_line && own.is_some() && own == others {
                let moved = words.0[place].0.clone();
                words.0[place].0 = std::mem::replace(&mut words.0[other].0, moved);
            }
        }
        let gone = random.usize(free);
        let shorter = self
            .without(&words, gone..gone + 1)
            .filter(|_| random.u8(..4) == 0);
        shorter.unwrap_or(words).text()
    }

    /// With one letter or digit changed, doubled or left out. Marks stay as they are.
    fn respelled(&self, word: &str, place: usize, random: &mut Rng) -> String {
        let mut letters = Vec::from_iter(word.chars());
        let at = random.usize(..letters.len());
        let (old, seen) = (letters[at], self.seen_at(place).concat());
        let is_alike = |it: &char| it.is_numeric() == old.is_numeric() && it.is_alphanumeric();
        let alike = Vec::from_iter(seen.chars().filter(is_alike));
        match random.u8(..4) {
            _ if !old.is_alphanumeric() || letters.len() == 1 => {}
            0 => letters.insert(at, old),
            1 => drop(letters.remove(at)),
            _ => letters[at] = random.choice(alike).unwrap_or(old),
        }
        letters.into_iter().collect()
    }

    /// Inputs that are one step smaller, the smallest first.
    pub fn smaller(&self, text: &str) -> Vec<String> {
        let words = Words::of(text);
        let free = self.free(&words);
        let mut all = Vec::new();
        let count = free.len();
        for length in [count.saturating_sub(1), count / 2, count / 4, 1] {
            let starts = free.start..=free.end.saturating_sub(length);
            let starts = starts.step_by(length.max(1)).take(8);
            all.extend(starts.filter_map(|start| self.without(&words, start..start + length)));
        }
        for place in free.take(12) {
            let word = &words.0[place].0;
            let simpler = match number(word).zip(self.range_at(place)) {
                Some((value, (low, high))) => {
                    let least = 1_f64.clamp(low, high);
                    let steps = [0.0, 1.0, 2.0, (value - least).abs() / 2.0];
                    let towards =
                        |step: f64| written_like(word, least + step.copysign(value - least));
                    let is_closer = |it: &f64| *it < (value - least).abs();
                    steps.into_iter().filter(is_closer).map(towards).collect()
                }
                None if word.len() > 2 && word.bytes().all(|it| it.is_ascii_alphabetic()) => {
                    vec![word[..word.len() / 2 + 1].to_owned(), word[1..].to_owned()]
                }
                None => Vec::new(),
            };
            all.extend(simpler.into_iter().map(|new| {
                let mut changed = words.clone();
                changed.0[place].0 = new;
                changed
            }));
        }
        let mut texts = Vec::from_iter(all.iter().map(Words::text));
        texts.retain(|it| size(it) < size(text));
        texts.sort_by(|a, b| (size(a), a).cmp(&(size(b), b)));
        texts.dedup();
        texts
    }
}

/// Whether a word has digits, letters and marks.
fn kind(word: &str) -> [bool; 3] {
    let is_mark = |c: char| !c.is_alphanumeric() && number(word).is_none();
    [
        word.contains(char::is_numeric),
        word.contains(char::is_alphabetic),
        word.contains(is_mark),
    ]
}

/// Its length, and then how large its numbers are.
pub fn size(text: &str) -> (usize, u64) {
    let numbers = text.split_whitespace().filter_map(number);
    (text.len(), numbers.map(f64::abs).sum::<f64>() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_stays_true_and_numbers_stay_in_range() {
        let examples = ["3\n5 9 2\n", "5\n10 20 30 7 7\n"];
        let (format, mut random) = (Format::of(examples), Rng::with_seed(1));
        let mut inputs = Vec::from_iter((0..200).map(|_| format.mutated(examples[1], &mut random)));
        inputs.extend(format.smaller(examples[1]));
        assert!(inputs.contains(&"1\n7\n".to_owned()));
        for input in inputs {
            let words = input.split_whitespace();
            let numbers: Vec<usize> = words.map(|it| it.parse().unwrap()).collect();
            assert_eq!(numbers[0], numbers.len() - 1, "{input:?}");
            let is_in_range = |it| (2..=30).contains(it);
            assert!(numbers[1..].iter().all(is_in_range), "{input:?}");
            assert_eq!(input.matches('\n').count(), 2, "{input:?}");
        }
    }

    #[test]
    fn an_end_mark_and_a_size_of_a_grid_are_kept() {
        let ended = Format::of(["4 8 -1\n", "15 16 23 -1\n"]);
        let smaller = ended.smaller("15 16 23 -1\n");
        assert!(smaller.iter().all(|it| it.ends_with(" -1\n")));
        let grids = Format::of(["1 2\n5 6\n", "2 2\n7 8\n9 3\n"]);
        let smaller = grids.smaller("2 2\n7 8\n9 3\n");
        assert!(!smaller.is_empty());
        for input in smaller {
            assert!(input.starts_with("2 2\n") && input.split_whitespace().count() == 6);
        }
    }
}
