//! One handed-in text file, with what its name and its code say about it.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::intake::names::is_asked_for;
use crate::intake::{HandedFile, Site, Submission, names};
use crate::language::{Bytes, DataFile, Language, Languages, Outline};
use crate::model::{Assignment, Problem};
use crate::text::{mentions, paths, words};

/// How many of one file's includes, functions or classes are followed, so that no file can hold up
/// the class.
pub const MOST_NAMES: usize = 200;

pub struct SubmittedFile<'a> {
    pub file: &'a HandedFile,
    pub path: &'a str,
    pub text: &'a str,
    /// The name that its author meant it to have.
    pub name: String,
    /// The same for all copies of one file.
    pub key: String,
    pub copy: u32,
    /// `None` for a header, a Makefile or data.
    pub language: Option<&'static Language>,
    pub has_entry: bool,
    /// Starter code with nothing changed, or no code at all.
    pub untouched: bool,
    pub outline: Outline,
    languages: &'a Languages,
}

impl<'a> SubmittedFile<'a> {
    /// Every text file, but for copies of the instructor's support files. Those are listed second.
    pub fn all(assignment: &'a Assignment, submission: &'a Submission) -> (Vec<Self>, Vec<Self>) {
        let submitted_files = submission
            .files
            .iter()
            .filter_map(|file| Self::new(assignment, submission, file));
        submitted_files.partition(|submitted| !submitted.is_support(assignment))
    }

    fn new(
        assignment: &'a Assignment,
        submission: &Submission,
        file: &'a HandedFile,
    ) -> Option<Self> {
        let (text, given) = (file.text.as_deref()?, paths::base(&file.path));
        let (problems, languages) = (&assignment.problems, &assignment.languages);
        let accepted = |language: &Language| {
            problems
                .iter()
                .any(|problem| problem.languages.contains(&language))
        };

        // `part-1.c` may be just what was asked for, or what the student's other files call it.
        let plain = names::tidy(languages, given, false);
        let tidy = names::tidy(
            languages,
            given,
            submission.site == Site::Canvas && given == file.path,
        );
        let is_asked = |name: &str| is_asked_for(assignment, name);
        let is_cited = || {
            let others = submission
                .files
                .iter()
                .filter(|other| other.path != file.path);
            others
                .filter_map(|other| other.text.as_ref())
                .any(|text| text.contains(given))
        };
        let names::Tidy { mut name, copy } =
            if tidy != plain && (is_asked(&plain.name) || !is_asked(&tidy.name) && is_cited()) {
                plain
            } else {
                tidy
            };

        let is_alias = |language: &&Language| {
            language
                .aliases
                .iter()
                .any(|alias| given.ends_with(&format!(".{alias}")))
        };
        let meant = match languages.of_file(&name) {
            Some(language) if !accepted(language) => {
                languages.iter().filter(|it| accepted(it)).find(is_alias)
            }
            None if matches!(paths::extension(&name).as_str(), "" | "txt") && !is_asked(&name) => {
                languages.of_text(text, accepted)
            }
            _ => None,
        };
        if let Some(language) = meant {
            name = format!("{}.{}", paths::stem(&name), language.extensions[0]);
        }
        let language = languages.of_file(&name);
        let outline = outline_of(languages, &name, text);
        let is_copy_of = |starter: &DataFile| {
            languages.of_file(&starter.name) == language
                && outline.is_like(&given_outline(languages, starter))
        };
        let mut starters = problems.iter().flat_map(|problem| &problem.starter);
        Some(Self {
            file,
            path: &file.path,
            text,
            key: format!(
                "{}.{}",
                words(paths::stem(&name)).join(" "),
                paths::extension(&name)
            ),
            copy,
            language,
            has_entry: language.is_some() && outline.has_entry,
            untouched: languages.is_code(&name) && (outline.is_blank() || starters.any(is_copy_of)),
            name,
            outline,
            languages,
        })
    }

    /// A whole program that only shares a library file's name is the student's own.
    fn is_support(&self, assignment: &Assignment) -> bool {
        let is_copy_of = |file: &DataFile| {
            self.is_named(&file.name) && (!self.has_entry || has_entry(self.languages, file))
        };
        assignment
            .problems
            .iter()
            .flat_map(|problem| problem.course_files())
            .any(is_copy_of)
            && !is_asked_for(assignment, &self.name)
    }

    /// The functions or classes that it gives to other files.
    pub fn defines(&self) -> &[String] {
        &self.outline.defines[..self.outline.defines.len().min(MOST_NAMES)]
    }

    pub fn folder(&self) -> &'a str {
        paths::folder(self.path)
    }

    pub fn is(&self, other: &Self) -> bool {
        self.path == other.path
    }

    pub fn is_named(&self, name: &str) -> bool {
        names::same_name(self.languages, &self.name, paths::base(name))
    }

    /// Which was handed in later. Canvas numbers the files of one attempt in no useful order, so
    /// its numbers count only between copies of one file.
    pub fn recency(&self, other: &Self) -> Ordering {
        let (mine, theirs) = (self.file, other.file);
        let comparable = mine.latest.time.is_some() || self.key == other.key;
        let by_site = if comparable {
            mine.latest.order(&theirs.latest)
        } else {
            Ordering::Equal
        };
        by_site.then(mine.download.cmp(&theirs.download))
    }

    /// Between equals, the greater is in the outer folder, and has the plain name or else the
    /// highest copy's.
    pub fn tidiness(&self) -> impl Ord + use<'a> {
        let as_meant = paths::base(self.path) == self.name;
        let stale = words(self.path)
            .iter()
            .any(|word| STALE_WORDS.contains(&word.as_str()));
        (
            !stale,
            Reverse(self.path.split('/').count()),
            as_meant,
            self.copy == 0,
            self.copy,
            Reverse(self.path),
        )
    }

    /// Whether it lies in a folder that is named for this problem.
    pub fn is_filed_under(&self, problem: &Problem) -> bool {
        self.folder()
            .split('/')
            .any(|folder| mentions(folder, &problem.name))
    }
}

const STALE_WORDS: [&str; 8] = [
    "old", "backup", "bak", "copy", "draft", "test", "starter", "broken",
];

fn outline_of(languages: &Languages, name: &str, text: &str) -> Outline {
    languages.of_code(name).map_or_else(
        || Outline::unparsed(text),
        |language| language.outline(text),
    )
}

/// The instructor's files are the same for every student, so each is parsed once.
fn given_outline(languages: &Languages, file: &DataFile) -> Arc<Outline> {
    static KNOWN: Mutex<BTreeMap<(String, Bytes), Arc<Outline>>> = Mutex::new(BTreeMap::new());
    let parse = || {
        Arc::new(outline_of(
            languages,
            &file.name,
            &course_textio::decode(&file.bytes),
        ))
    };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known
        .entry((file.name.clone(), file.bytes.clone()))
        .or_insert_with(parse)
        .clone()
}

pub fn has_entry(languages: &Languages, file: &DataFile) -> bool {
    languages.of_file(&file.name).is_some() && given_outline(languages, file).has_entry
}
