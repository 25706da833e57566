//! File names as students and their computers write them.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::language::Language;
use crate::visible;

/// Bytes 0x80 to 0xA5 in the code pages that Windows uses for a zip's names in the West.
const DOS_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑ";

/// One part of a path, in UTF-8 or a legacy encoding. Accents are composed, since macOS splits them.
pub fn decode_name(bytes: &[u8]) -> String {
    if let Ok(name) = str::from_utf8(bytes) {
        return if name.is_ascii() { name.to_owned() } else { name.nfc().collect() };
    }
    // Three such bytes in a row are a word in another script, not accents.
    if !bytes.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii())) {
        let letter = |&byte: &u8| match byte.checked_sub(0x80) {
            Some(index) => DOS_LETTERS.chars().nth(index.into()),
            None => Some(byte.into()),
        };
        let western = || encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
        return bytes.iter().map(letter).collect::<Option<_>>().unwrap_or_else(western);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny).decode_without_bom_handling(bytes).0.into_owned()
}

/// A name that can be a folder's. One that had to change gets a suffix that keeps it apart from others.
pub fn safe_id(name: &str) -> String {
    let shown = visible::harmless(name).replace(['/', '\\', '\n', '\t'], "_");
    let safe = shown.trim_matches(char::is_whitespace).trim_start_matches('.');
    let safe = &safe[..safe.floor_char_boundary(120)];
    if safe == name && !name.is_empty() {
        return name.to_owned();
    }
    format!("{safe}_{}", &blake3::hash(name.as_bytes()).to_hex()[..8])
}

/// What a file manager leaves behind, which nobody meant to hand in.
pub fn is_litter(name: &str) -> bool {
    name.starts_with("._")
        || name.ends_with(":Zone.Identifier")
        || ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Folders that tools fill, often with sources of their own.
pub fn is_tool_folder(name: &str) -> bool {
    const NAMES: [&str; 5] = ["__pycache__", "node_modules", "venv", "site-packages", "CMakeFiles"];
    name.starts_with('.') || name.starts_with("cmake-build-") || name.ends_with(".dSYM") || NAMES.contains(&name)
}

pub fn is_backup(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || ["bak", "orig", "old", "save", "swp", "tmp"].contains(&extension(name).as_str())
}

pub fn is_archive(name: &str) -> bool {
    ["zip", "tar", "tgz", "gz"].contains(&extension(name).as_str())
}

/// Archives that are known for what they are, but not read.
pub fn is_foreign_archive(name: &str) -> bool {
    ["rar", "7z", "bz2", "xz", "zst", "tbz2", "txz"].contains(&extension(name).as_str())
}

pub fn is_makefile(name: &str) -> bool {
    ["makefile", "gnumakefile", "cmakelists.txt"].contains(&name.to_lowercase().as_str())
}

/// A source, a header, or something else that is only ever included.
pub fn is_code(name: &str) -> bool {
    Language::is_code_in_any(name) || ["inc", "inl", "def", "tpp", "ipp", "hxx"].contains(&extension(name).as_str())
}

/// In lower case, and empty if there is none.
pub fn extension(name: &str) -> String {
    base(name).rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_lowercase())
}

pub fn base(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn stem(path: &str) -> &str {
    base(path).rsplit_once('.').map_or(base(path), |(stem, _)| stem)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { format!("{folder}{name}") } else { format!("{folder}/{name}") }
}

/// A file's name without what browsers, editors and Canvas add to it.
#[derive(Debug, PartialEq)]
pub struct Tidy {
    pub name: String,
    /// The number in `life (2).c`, or 0.
    pub copy: u32,
}

/// `from_canvas` also removes the suffix of a resubmission.
pub fn tidy(name: &str, from_canvas: bool) -> Tidy {
    static RESUBMITTED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"-(?:[0-9]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.|$)"));
    let mut name = if from_canvas { RESUBMITTED.replace(name, "$1").into_owned() } else { name.to_owned() };
    let mut copy = 0;
    while let Some((before, rest)) = name.rsplit_once('(')
        && let Some((number, after)) = rest.split_once(')')
        && let Ok(number) = number.parse::<u32>()
        && !before.is_empty()
        && (after.is_empty() || after.starts_with('.'))
    {
        copy = copy.max(number);
        name = format!("{}{after}", before.trim_end_matches([' ', '+', '_']));
    }
    let lowered = |name: &str| format!("{}.{}", stem(name).trim_end(), extension(name));
    // Notepad adds `.txt`, and an editor that hides extensions doubles them.
    let inner = stem(&name);
    if is_code(&lowered(inner)) && (extension(&name) == "txt" || extension(&name) == extension(inner))
        || extension(&name) == "txt" && is_makefile(inner)
    {
        name = inner.to_owned();
    }
    if is_code(&lowered(&name)) {
        name = lowered(&name);
    }
    Tidy { name, copy }
}

/// Letters and digits alone, in lower case and without accents.
pub fn squeezed(text: &str) -> String {
    unaccented(text).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn unaccented(text: &str) -> impl Iterator<Item = char> {
    text.nfd().filter(|c| !('\u{300}'..='\u{36F}').contains(c))
}

/// Whether two tidy names differ only in case, in punctuation, or as `.cc` does from `.cpp`.
pub fn same_name(a: &str, b: &str) -> bool {
    let same_language = || Language::of_file(a).is_some_and(|language| language.is_source(b));
    let (one, other) = (stem(a), stem(b));
    (extension(a) == extension(b) || same_language())
        && (one.to_lowercase() == other.to_lowercase() || words(one) == words(other))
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

/// `a`, `a and b`, `a, b and c`, and after eight of them how many more there are.
pub fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| visible::shortened(name.as_ref(), 120)).collect();
    if names.len() > 9 {
        let more = names.split_off(8).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// For patterns that are written in this module's source.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a constant")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_computers_add_to_a_name_is_removed() {
        for (name, from_canvas, expected) in [
            ("hw4-life (1).c", false, "hw4-life.c"),
            ("hw4-life(2).C.TXT", false, "hw4-life.c"),
            ("hw4-life.c (1).txt", false, "hw4-life.c"),
            ("hw4-life.c.c", false, "hw4-life.c"),
            ("hw4-life-2.c", false, "hw4-life-2.c"),
            ("hw4-life-2.c", true, "hw4-life.c"),
            ("hw4-life (1)-2.c.txt", true, "hw4-life.c"),
            ("part-1-3.c", true, "part-1.c"),
            ("Main-0a1b2c3d-0000-4000-8000-0123456789ab.java", true, "Main.java"),
            ("Makefile-1.txt", true, "Makefile"),
            ("notes.txt", false, "notes.txt"),
            ("(1).c", false, "(1).c"),
        ] {
            assert_eq!(tidy(name, from_canvas).name, expected, "{name}");
        }
    }

    #[test]
    fn names_in_legacy_encodings_are_read() {
        assert_eq!(decode_name(b"Zo\x89 Mu\xA4oz"), "Zoë Muñoz");
        assert_eq!(decode_name(b"Zo\xEB Mu\xF1oz"), "Zoë Muñoz");
        assert_eq!(decode_name("Zoe\u{308}".as_bytes()), "Zoë");
        assert_eq!(decode_name(&encoding_rs::SHIFT_JIS.encode("みほん たろう").0), "みほん たろう");
    }

    #[test]
    fn an_id_is_one_safe_part_of_a_path() {
        assert_eq!(safe_id("O'Sample, Zoë"), "O'Sample, Zoë");
        let ids = ["", ".", "..", "../x", "a/b", "a\\b", "a\nb", "a\0", " a", &"é".repeat(300)].map(safe_id);
        for (index, id) in ids.iter().enumerate() {
            assert!(!id.contains(['/', '\\', '\n', '\0']) && !id.starts_with('.') && id.len() < 200, "{id}");
            assert!(!ids[..index].contains(id), "{id}");
        }
    }

    #[test]
    fn a_name_is_mentioned_in_whole_words_only() {
        assert!(mentions("ada_HW4Life_final", "hw4-life") && mentions("MadLib2", "madlib"));
        assert!(!mentions("summary", "sum") && !mentions("part10", "part1") && !mentions("a", ""));
    }
}
