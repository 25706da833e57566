//! The files that make up one program, and the names to build them under.

use super::file::SubmittedFile;
use crate::intake::names;
use crate::language::{Language, Program, SourceFile, Surroundings};
use crate::model::Problem;
use crate::text::paths::{self, below};

pub struct Part<'a> {
    pub submitted: &'a SubmittedFile<'a>,
    pub name: String,
    /// What some `#include` lines must say instead.
    pub redirected: Vec<(String, String)>,
}

pub struct Parts<'a> {
    /// The main file first.
    pub parts: Vec<Part<'a>>,
    pub language: &'static Language,
    /// All the submission's files.
    pub pool: &'a [SubmittedFile<'a>],
    /// Pairs of a file that was taken and another that could have been.
    pub rivals: Vec<(&'a SubmittedFile<'a>, &'a SubmittedFile<'a>)>,
}

impl<'a> Parts<'a> {
    pub fn new(
        main: &'a SubmittedFile<'a>,
        name: String,
        language: &'static Language,
        pool: &'a [SubmittedFile<'a>],
    ) -> Self {
        let mut parts = Self {
            parts: Vec::new(),
            language,
            pool,
            rivals: Vec::new(),
        };
        parts.push(main, name);
        parts
    }

    pub fn main(&self) -> &'a SubmittedFile<'a> {
        self.parts[0].submitted
    }

    pub fn has(&self, submitted: &SubmittedFile) -> bool {
        self.parts.iter().any(|part| part.submitted.is(submitted))
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.parts.iter().any(|part| part.name == name)
    }

    pub fn push(&mut self, submitted: &'a SubmittedFile<'a>, name: String) {
        self.parts.push(Part {
            submitted,
            name,
            redirected: Vec::new(),
        });
    }

    /// The best copy among those that `fits`: the latest, and then the one nearest to `near`.
    pub fn best(
        &mut self,
        near: &str,
        fits: impl Fn(&SubmittedFile) -> bool,
    ) -> Option<&'a SubmittedFile<'a>> {
        let nearness = |submitted: &SubmittedFile| {
            let shared = submitted
                .folder()
                .split('/')
                .zip(near.split('/'))
                .take_while(|(a, b)| a == b)
                .count();
            (submitted.folder() == near, shared)
        };
        let copies: Vec<&SubmittedFile> = self
            .pool
            .iter()
            .filter(|submitted| fits(submitted))
            .collect();
        let best = copies.iter().copied().max_by(|a, b| {
            (b.untouched.cmp(&a.untouched))
                .then(a.recency(b))
                .then(nearness(a).cmp(&nearness(b)))
                .then(a.tidiness().cmp(&b.tidiness()))
        })?;
        // A file of the same name in another program's folder is no rival.
        let rivals = copies
            .iter()
            .filter(|copy| copy.text != best.text && nearness(copy) >= nearness(best));
        self.rivals.extend(rivals.map(|rival| (best, *rival)));
        Some(best)
    }

    /// Adds the file that was asked for under this name, if it was handed in.
    pub fn add_asked(&mut self, name: &str, allowed: impl Fn(&SubmittedFile) -> bool) -> bool {
        let main = self.main();
        let near = paths::join(main.folder(), paths::folder(name));
        let found = self.best(&near, |submitted| {
            submitted.is_named(name) && !submitted.is(main) && allowed(submitted)
        });
        found
            .map(|submitted| self.push(submitted, name.to_owned()))
            .is_some()
    }

    /// For a custom build: every text file in the project's folder, in its own place.
    pub fn take_everything(&mut self, problem: &Problem) {
        let main = self.main();
        let encloses = |folder: &&str| below(main.folder(), folder).is_some();
        let makefiles = self
            .pool
            .iter()
            .filter(|submitted| names::is_makefile(&submitted.name))
            .map(SubmittedFile::folder);
        let asked_folder = paths::folder(&self.parts[0].name);
        let above = main
            .folder()
            .strip_suffix(asked_folder)
            .unwrap_or(main.folder())
            .trim_end_matches('/');
        let root = makefiles
            .filter(encloses)
            .max_by_key(|folder| folder.len())
            .filter(|folder| folder.len() < above.len())
            .unwrap_or(above);
        let place = |submitted: &SubmittedFile, name: &str| {
            safe(&paths::join(
                below(submitted.folder(), root).unwrap_or_default(),
                name,
            ))
        };
        let is_cited = |name: &str| {
            self.pool.iter().any(|submitted| {
                names::is_makefile(&submitted.name) && submitted.text.contains(name)
            })
        };
        for part in std::mem::take(&mut self.parts) {
            let (submitted, asked) = (part.submitted, problem.files.contains(&part.name));
            // The student's own Makefile knows the file by the student's name for it.
            let knows =
                |name: &str| is_cited(name) || is_cited(&format!("{}.o", paths::stem(name)));
            let own = [paths::base(submitted.path), &submitted.name]
                .into_iter()
                .find(|name| knows(name));
            let name = match own.filter(|_| !(asked && knows(&part.name))) {
                Some(own) => place(submitted, own),
                None if asked && part.name.contains('/') => part.name,
                None => place(submitted, if asked { &part.name } else { &submitted.name }),
            };
            if !self.has_name(&name) {
                self.push(submitted, name);
            }
        }
        // A file that was sent loose, beside an archive, belongs with it.
        let belongs = |submitted: &SubmittedFile| {
            below(submitted.folder(), root).is_some() || below(root, submitted.folder()).is_some()
        };
        for submitted in self.pool.iter().filter(|submitted| belongs(submitted)) {
            let name = place(submitted, &submitted.name);
            if !self.has(submitted) && !self.has_name(&name) {
                let best = self.best(root, |other| {
                    belongs(other) && place(other, &other.name) == name
                });
                self.push(best.unwrap_or(submitted), name);
            }
        }
    }

    /// Adds a note for each `#include` that had to change.
    pub fn into_program(self, surroundings: Surroundings, notes: &mut Vec<String>) -> Program {
        let file = |part: Part| {
            let mut text = part.submitted.text.to_owned();
            for (written, name) in &part.redirected {
                let redirect = |line: &str| match line.trim_start().starts_with('#') {
                    true => line
                        .replace(&format!("\"{written}\""), &format!("\"{name}\""))
                        .replace(&format!("<{written}>"), &format!("\"{name}\"")),
                    false => line.to_owned(),
                };
                text = text.split_inclusive('\n').map(redirect).collect();
                notes.push(format!(
                    "{} includes {written}, which was built as {name}.",
                    part.name
                ));
            }
            SourceFile {
                name: part.name,
                text,
            }
        };
        Program {
            surroundings,
            language: self.language,
            files: self.parts.into_iter().map(file).collect(),
        }
    }
}

/// A name that any file system takes, and that no compiler takes for an option.
pub fn safe(name: &str) -> String {
    let part = |part: &str| {
        let part: String = part
            .chars()
            .map(|c| {
                if c.is_control() || "\"\\".contains(c) {
                    '_'
                } else {
                    c
                }
            })
            .collect();
        let part = &part[part.ceil_char_boundary(part.len().saturating_sub(100))..];
        if part.starts_with(['-', '@']) || matches!(part, "" | "." | "..") {
            format!("_{part}")
        } else {
            part.to_owned()
        }
    };
    name.split('/').map(part).collect::<Vec<_>>().join("/")
}
