//! One handed-in text file, with what its name and its code say about it.

use std::cell::OnceCell;
use std::cmp::{Ordering, Reverse};

use crate::assignment::{Assignment, DataFile, Problem};
use crate::intake::code::{self, Code};
use crate::intake::{HandedFile, Site, Submission, names};
use crate::language::{C, CPP, JAVA, Language};

/// How many of one file's includes, functions or classes are followed, so that no file can hold up the class.
pub const MOST_NAMES: usize = 200;

pub struct Piece<'a> {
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
    code: OnceCell<Code>,
    functions: OnceCell<Vec<String>>,
    classes: OnceCell<Vec<(String, bool)>>,
}

impl<'a> Piece<'a> {
    /// Every text file, but for copies of the instructor's support files. Those are listed second.
    pub fn all(assignment: &Assignment, submission: &'a Submission) -> (Vec<Self>, Vec<Self>) {
        let pieces = submission.files.iter().filter_map(|file| Self::new(assignment, submission, file));
        pieces.partition(|piece| !piece.is_support(assignment))
    }

    fn new(assignment: &Assignment, submission: &Submission, file: &'a HandedFile) -> Option<Self> {
        let (text, given) = (file.text.as_deref()?, names::base(&file.path));
        let problems = &assignment.problems;
        let accepted = |language: &Language| problems.iter().any(|problem| problem.languages.contains(&language));

        // `part-1.c` may be just what was asked for, or what the student's other files call it.
        let plain = names::tidy(given, false);
        let tidy = names::tidy(given, submission.site == Site::Canvas && given == file.path);
        let is_asked = |name: &str| crate::intake::gather::is_asked_for(assignment, name);
        let is_cited = || {
            let others = submission.files.iter().filter(|other| other.path != file.path);
            others.filter_map(|other| other.text.as_ref()).any(|text| text.contains(given))
        };
        let names::Tidy { mut name, copy } =
            if tidy != plain && (is_asked(&plain.name) || !is_asked(&tidy.name) && is_cited()) { plain } else { tidy };

        if given.ends_with(".C") && !accepted(&C) && accepted(&CPP) {
            name = format!("{}.cpp", names::stem(&name));
        } else if matches!(names::extension(&name).as_str(), "" | "txt")
            && !is_asked(&name)
            && let Some(language) = code::language_of_text(text)
        {
            let language = if *language == C && !accepted(&C) { &CPP } else { language };
            name = format!("{}.{}", names::stem(&name), language.extensions[0]);
        }
        let language = Language::of_file(&name);
        let mut piece = Self {
            file,
            path: &file.path,
            text,
            key: format!("{}.{}", names::words(names::stem(&name)).join(" "), names::extension(&name)),
            name,
            copy,
            language,
            has_entry: false,
            untouched: false,
            code: OnceCell::new(),
            functions: OnceCell::new(),
            classes: OnceCell::new(),
        };
        if let Some(language) = language {
            piece.has_entry = piece.code().has_entry(language);
        }
        if names::is_code(&piece.name) {
            let is_copy_of = |starter: &DataFile| {
                Language::of_file(&starter.name) == language && piece.code().is_like(&code_of(starter))
            };
            piece.untouched = piece.code().bare.trim().is_empty()
                || problems.iter().flat_map(|problem| &problem.starter).any(is_copy_of);
        }
        Some(piece)
    }

    /// A whole program that only shares a library file's name is the student's own.
    fn is_support(&self, assignment: &Assignment) -> bool {
        let is_copy_of = |file: &DataFile| {
            names::same_name(names::base(&file.name), &self.name) && (!self.has_entry || has_entry(file))
        };
        assignment.problems.iter().flat_map(|problem| &problem.support).any(is_copy_of)
            && !crate::intake::gather::is_asked_for(assignment, &self.name)
    }

    pub fn code(&self) -> &Code {
        self.code.get_or_init(|| Code::new(self.text, self.language.unwrap_or(&C)))
    }

    pub fn functions(&self) -> &[String] {
        self.functions.get_or_init(|| self.code().functions().into_iter().take(MOST_NAMES).collect())
    }

    pub fn classes(&self) -> &[(String, bool)] {
        let owned = |(class, public): (&str, bool)| (class.to_owned(), public);
        self.classes.get_or_init(|| self.code().classes().into_iter().take(MOST_NAMES).map(owned).collect())
    }

    pub fn folder(&self) -> &'a str {
        names::folder(self.path)
    }

    pub fn is(&self, other: &Self) -> bool {
        self.path == other.path
    }

    pub fn is_named(&self, name: &str) -> bool {
        names::same_name(&self.name, names::base(name))
    }

    /// The name that Java insists on, if it does.
    pub fn java_name(&self) -> Option<String> {
        self.language.filter(|language| **language == JAVA)?;
        let classes = self.classes();
        let public = classes.iter().find(|(_, public)| *public);
        let only = classes.first().filter(|_| classes.len() == 1 && self.has_entry);
        public.or(only).map(|(class, _)| format!("{class}.java"))
    }

    /// Which was handed in later. Canvas numbers the files of one attempt in no useful order, so
    /// its numbers count only between copies of one file.
    pub fn recency(&self, other: &Self) -> Ordering {
        let (mine, theirs) = (self.file, other.file);
        let comparable = mine.latest.time.is_some() || self.key == other.key;
        let by_site = if comparable { mine.latest.order(&theirs.latest) } else { Ordering::Equal };
        by_site.then(mine.download.cmp(&theirs.download))
    }

    /// Between equals, the greater is in the outer folder, and has the plain name or else the highest copy's.
    pub fn tidiness(&self) -> impl Ord + use<'a> {
        let as_meant = names::base(self.path) == self.name;
        let stale = names::words(self.path).iter().any(|word| STALE_WORDS.contains(&word.as_str()));
        (!stale, Reverse(self.path.split('/').count()), as_meant, self.copy == 0, self.copy, Reverse(self.path))
    }

    /// Whether it lies in a folder that is named for this problem.
    pub fn is_filed_under(&self, problem: &Problem) -> bool {
        self.folder().split('/').any(|folder| names::mentions(folder, &problem.name))
    }
}

const STALE_WORDS: [&str; 8] = ["old", "backup", "bak", "copy", "draft", "test", "starter", "broken"];

fn code_of(file: &DataFile) -> Code {
    Code::new(&course_textio::decode(&file.bytes), Language::of_file(&file.name).unwrap_or(&C))
}

pub fn has_entry(file: &DataFile) -> bool {
    Language::of_file(&file.name).is_some_and(|language| code_of(file).has_entry(language))
}
