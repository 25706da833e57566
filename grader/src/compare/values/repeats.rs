//! Shortens two long outputs, so that each way of wording a line is weighed a few times only.

use std::collections::HashMap;

use crate::compare::general::tokens_match;
use crate::model::TokenOptions;

/// So many lines of each pair of forms are kept.
const MOST_KEPT: usize = 100;

fn is_numeric(byte: &u8) -> bool {
    byte.is_ascii_digit() || b"-.".contains(byte)
}

/// The numbers of a line. The rest of it is added to `form`.
fn numbers_of<'a>(line: &'a str, form: &mut Vec<u8>) -> Vec<&'a str> {
    let (mut numbers, mut at) = (Vec::new(), 0);
    for run in line
        .as_bytes()
        .chunk_by(|a, b| is_numeric(a) == is_numeric(b))
    {
        if run.iter().any(u8::is_ascii_digit) {
            let number = line[at..at + run.len()].trim_end_matches(['.', '-']);
            numbers.push(number);
            form.push(0);
            form.extend_from_slice(&run[number.len()..]);
        } else {
            form.extend_from_slice(run);
        }
        at += run.len();
    }
    form.push(b'\n');
    numbers
}

/// Whether two lines differ in their numbers at most.
pub fn have_one_form(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|line| {
        let mut form = Vec::with_capacity(line.len() + 1);
        numbers_of(line, &mut form);
        form
    });
    one == other
}

/// The outputs without those pairs of lines that have the same numbers, in forms that were often
/// paired before. A pair that follows any other line is kept, so that line cannot move unseen.
pub fn without_repeats(options: TokenOptions, expected: &str, actual: &str) -> [String; 2] {
    let mut rest = [expected, actual].map(|it| it.split_inclusive('\n').peekable());
    let (mut kept, mut seen) = ([String::new(), String::new()], HashMap::new());
    let mut follows_pair = false;
    while let [Some(&want), Some(&own)] = rest.each_mut().map(|it| it.peek()) {
        let mut forms = Vec::with_capacity(want.len() + own.len());
        let [theirs, ours] = [want, own].map(|it| numbers_of(it, &mut forms));
        let is_equal = |(a, b): (&&str, &&str)| tokens_match(options, a, b);
        let is_pair = theirs.len() == ours.len() && theirs.iter().zip(&ours).all(is_equal);
        let is_repeat = is_pair && {
            let times = seen.entry(forms).or_insert(0);
            *times += 1;
            *times > MOST_KEPT && follows_pair
        };
        // A line without numbers, such as a title, may be in one output only.
        for (side, waits) in [ours.is_empty(), theirs.is_empty()].into_iter().enumerate() {
            if is_pair || !waits {
                kept[side].extend(rest[side].next().filter(|_| !is_repeat));
            }
        }
        follows_pair = is_pair;
    }
    for (kept, rest) in kept.iter_mut().zip(rest) {
        kept.extend(rest);
    }
    kept
}
