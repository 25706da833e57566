//! Names compared by their words, whatever their case, accents and punctuation.

/// Letters and digits alone, in lower case and in ASCII where the script is Latin.
pub fn squeezed(text: &str) -> String {
    unaccented(text)
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn unaccented(text: &str) -> impl Iterator<Item = char> {
    // Other scripts stay as they are: different names would come out alike.
    let is_latin = |c: char| c < '\u{370}' || ('\u{1E00}'..'\u{1F00}').contains(&c);
    text.chars().flat_map(move |c| {
        let ascii = deunicode::deunicode_char(c).filter(|_| is_latin(c));
        ascii
            .unwrap_or_default()
            .chars()
            .chain(ascii.is_none().then_some(c))
    })
}

/// `myHW4_life` is `my`, `hw`, `4` and `life`.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in unaccented(text) {
        if c.is_alphanumeric() {
            let goes_on = last.is_alphanumeric()
                && last.is_numeric() == c.is_numeric()
                && !(last.is_lowercase() && c.is_uppercase());
            match words.last_mut() {
                Some(word) if goes_on => word.extend(c.to_lowercase()),
                _ => words.push(c.to_lowercase().collect()),
            }
        }
        last = c;
    }
    words
}

/// Whether two names have nothing in common. One may be run together, as Canvas's `doejane` is. A
/// name that is empty, or in another script, contradicts nothing.
pub fn names_clash(one: &str, other: &str) -> bool {
    let shares = |parts: &str, whole: &str| {
        let whole = squeezed(whole);
        let is_telling = |word: &&String| word.len() > 1 && !word.starts_with(char::is_numeric);
        words(parts)
            .iter()
            .filter(is_telling)
            .any(|word| whole.contains(word))
    };
    let script = |name: &str| {
        squeezed(name)
            .chars()
            .find(|c| c.is_alphabetic())
            .map(|c| c.is_ascii())
    };
    script(one).is_some()
        && script(one) == script(other)
        && !shares(one, other)
        && !shares(other, one)
}

/// Whether some run of whole words in `text` spells `wanted`.
pub fn mentions(text: &str, wanted: &str) -> bool {
    let (words, wanted) = (words(text), squeezed(wanted));
    let spells = |start: usize| {
        let mut rest = wanted.as_str();
        words[start..]
            .iter()
            .map_while(|word| rest.strip_prefix(word.as_str()).inspect(|left| rest = left))
            .any(str::is_empty)
    };
    (0..words.len()).any(spells)
}
