//! File names as students and their computers write them.

use regex::regex;
use unicode_normalization::UnicodeNormalization;

use crate::language::Languages;
use crate::language::notebook::script_name;
use crate::model::Assignment;
use crate::text::paths::{base, extension, stem};
use crate::text::{printable, words};

/// One part of a path. Accents are composed, since macOS splits them.
pub fn decode_name(bytes: &[u8]) -> String {
    course_textio::decode(bytes).nfc().collect()
}

/// A name that can be a folder's. One that had to change gets a suffix that keeps it apart from
/// others.
pub fn safe_id(name: &str) -> String {
    let shown = printable(name).replace(['/', '\\', '\n', '\t'], "_");
    let safe = shown
        .trim_matches(char::is_whitespace)
        .trim_start_matches('.');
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
        || ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"]
            .iter()
            .any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Folders that tools fill, often with sources of their own.
pub fn is_tool_folder(name: &str) -> bool {
    const NAMES: [&str; 5] = [
        "__pycache__",
        "node_modules",
        "venv",
        "site-packages",
        "CMakeFiles",
    ];
    name.starts_with('.')
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
        || NAMES.contains(&name)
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

/// What a report must be, to open under the name of a student's upload.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReportForm {
    Text,
    Page,
    Zip,
    Tar,
    GzippedTar,
}

impl ReportForm {
    /// `None` for a document, a picture or an archive that the grader cannot make.
    pub fn under(name: &str) -> Option<Self> {
        const OTHERS: [&str; 12] = [
            "pdf", "doc", "docx", "odt", "rtf", "pages", "xlsx", "ipynb", "png", "jpg", "jpeg",
            "gif",
        ];
        match extension(name).as_str() {
            "html" | "htm" => Some(Self::Page),
            "zip" | "jar" => Some(Self::Zip),
            "tar" => Some(Self::Tar),
            "tgz" | "gz" => Some(Self::GzippedTar),
            other => (!OTHERS.contains(&other) && !is_foreign_archive(name)).then_some(Self::Text),
        }
    }
}

pub fn is_makefile(name: &str) -> bool {
    ["makefile", "gnumakefile", "cmakelists.txt"].contains(&name.to_lowercase().as_str())
}

/// Whether a file is, or may hold, a student's program.
pub fn is_work(languages: &Languages, name: &str) -> bool {
    languages.is_code(&tidy(languages, name, false).name)
        || is_archive(name)
        || is_foreign_archive(name)
}

/// Whether a problem asks for a file of this tidy name.
pub fn is_asked_for(assignment: &Assignment, name: &str) -> bool {
    let mut asked = assignment
        .problems
        .iter()
        .flat_map(|problem| &problem.files);
    asked.any(|file| same_name(&assignment.languages, base(file), name))
}

/// A file's name without what browsers, editors and Canvas add to it.
#[derive(Debug, PartialEq)]
pub struct Tidy {
    pub name: String,
    /// The number in `life (2).c`, or 0.
    pub copy: u32,
}

/// `from_canvas` also removes the suffix of a resubmission.
pub fn tidy(languages: &Languages, name: &str, from_canvas: bool) -> Tidy {
    let resubmitted = regex!(r"-(?:[0-9]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.|$)");
    let mut name = if from_canvas {
        resubmitted.replace(name, "$1").into_owned()
    } else {
        name.to_owned()
    };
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
    name = script_name(&name);
    let lowered = |name: &str| format!("{}.{}", stem(name).trim_end(), extension(name));
    // Notepad adds `.txt`, and an editor that hides extensions doubles them.
    let inner = stem(&name);
    if languages.is_code(&lowered(inner))
        && (extension(&name) == "txt" || extension(&name) == extension(inner))
        || extension(&name) == "txt" && is_makefile(inner)
    {
        name = inner.to_owned();
    }
    if languages.is_code(&lowered(&name)) {
        name = lowered(&name);
    }
    Tidy { name, copy }
}

/// Whether two tidy names differ only in case, in punctuation, or as `.cc` does from `.cpp`.
pub fn same_name(languages: &Languages, a: &str, b: &str) -> bool {
    let same_language = || {
        languages
            .of_file(a)
            .is_some_and(|language| language.is_source(b))
    };
    let (one, other) = (stem(a), stem(b));
    (extension(a) == extension(b) || same_language())
        && (one.to_lowercase() == other.to_lowercase()
            || words(one) == words(other)
            || (!one.contains(char::is_numeric) && words(one).concat() == words(other).concat()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::mentions;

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
            (
                "Main-0a1b2c3d-0000-4000-8000-0123456789ab.java",
                true,
                "Main.java",
            ),
            ("Makefile-1.txt", true, "Makefile"),
            ("notes.txt", false, "notes.txt"),
            ("(1).c", false, "(1).c"),
        ] {
            assert_eq!(
                tidy(Languages::shipped(), name, from_canvas).name,
                expected,
                "{name}"
            );
        }
    }

    #[test]
    fn names_in_legacy_encodings_are_read() {
        assert_eq!(decode_name(b"Zo\xEB Mu\xF1oz"), "Zoë Muñoz");
        assert_eq!(decode_name("Zoe\u{308}".as_bytes()), "Zoë");
    }

    #[test]
    fn an_id_is_one_safe_part_of_a_path() {
        assert_eq!(safe_id("O'Sample, Zoë"), "O'Sample, Zoë");
        let ids = [
            "",
            ".",
            "..",
            "../x",
            "a/b",
            "a\\b",
            "a\nb",
            "a\0",
            " a",
            &"é".repeat(300),
        ]
        .map(safe_id);
        for (index, id) in ids.iter().enumerate() {
            assert!(
                !id.contains(['/', '\\', '\n', '\0']) && !id.starts_with('.') && id.len() < 200,
                "{id}"
            );
            assert!(!ids[..index].contains(id), "{id}");
        }
    }

    #[test]
    fn a_name_is_mentioned_in_whole_words_only() {
        assert!(mentions("ada_HW4Life_final", "hw4-life") && mentions("MadLib2", "madlib"));
        assert!(!mentions("summary", "sum") && !mentions("part10", "part1") && !mentions("a", ""));
    }
}
