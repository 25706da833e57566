//! Lays out the problems in a starter kit. The kit, its Makefile and the reports' commands all go
//! by this.

use std::collections::BTreeSet;

use super::assignment::Problem;
use super::kit_layout::KitLayout;
use crate::language::{DataFile, Language};

/// The Makefile's own targets, and the grader's copy.
const KIT_NAMES: [&str; 4] = ["all", "check", "clean", "grader"];

impl Problem {
    /// The support files that a kit copies next to the student's own. A C compiler finds them where
    /// they are.
    pub fn support_beside(&self, language: Option<&Language>) -> impl Iterator<Item = &DataFile> {
        let files = self.support_and_paths(language).map(|(file, _)| file);
        files.filter(|file| self.custom.is_some() || !self.is_found_by_compiler(&file.name))
    }

    /// How a student's build names a support file.
    pub fn support_in_kit(&self, name: &str, language: &Language) -> String {
        let stays = self.is_found_by_compiler(name) || self.kit_layout.elsewhere.is_some();
        let mut files = self.support_and_paths(Some(language));
        match files.find(|(file, _)| stays && file.name == name) {
            Some((_, path)) => self.kit_layout.relative_path(path),
            None => name.to_owned(),
        }
    }

    /// Where a student's C or C++ build looks for headers. None, if it needs no support file.
    pub fn include_folders(&self, language: &Language) -> BTreeSet<String> {
        let support = self.support_in(language);
        let needed = support
            .iter()
            .filter(|file| language.preprocess.is_some() && language.is_code(&file.name));
        let folder = |file: &DataFile| {
            let path = self.support_in_kit(&file.name, language);
            let folder = path.strip_suffix(&format!("/{}", file.name)).unwrap_or(".");
            [".".to_owned(), folder.to_owned()]
        };
        needed.flat_map(folder).collect()
    }

    fn is_found_by_compiler(&self, name: &str) -> bool {
        self.known_languages
            .of_code(name)
            .is_some_and(|language| language.preprocess.is_some())
    }

    /// The names that the student writes under.
    fn own_names(&self) -> impl Iterator<Item = &String> {
        // A question that is marked by hand may be a part of another problem's file.
        let files = self.files.iter().filter(|_| !self.manual);
        files.chain(self.starter.iter().map(|file| &file.name))
    }

    /// Whether the two cannot share a folder.
    fn clashes_with(&self, other: &Self) -> bool {
        let is_used_by = |problem: &Self, name: &str| {
            problem
                .own_names()
                .any(|own| own.eq_ignore_ascii_case(name))
        };
        let differs = |file: &DataFile| {
            other
                .support_beside(None)
                .any(|it| it.name == file.name && it != file)
        };
        self.own_names().any(|name| {
            is_used_by(other, name) || other.support_beside(None).any(|it| it.name == *name)
        }) || self
            .support_beside(None)
            .any(|file| is_used_by(other, &file.name) || differs(file))
    }
}

fn first_part(path: &str) -> String {
    path.split('/').next().unwrap_or_default().to_lowercase()
}

pub fn arrange_kit(problems: &mut [Problem], in_kit: bool) {
    let paths = problems.iter().flat_map(|problem| {
        let support = problem.support_origins.iter().map(|it| &it.path);
        support.chain([&problem.name])
    });
    let taken: BTreeSet<String> = paths
        .map(|path| first_part(path))
        .chain(KIT_NAMES.map(str::to_owned))
        .collect();
    let builds_itself = |problem: &Problem| {
        let mut names = problem
            .own_names()
            .chain(problem.support_beside(None).map(|file| &file.name));
        problem.custom.is_some() || names.any(|name| name.to_lowercase().ends_with("makefile"))
    };
    let needs_folder = |problem: &Problem| {
        let mut others = problems.iter().filter(|other| other.name != problem.name);
        let Some(custom) = &problem.custom else {
            return others.any(|other| problem.clashes_with(other));
        };
        // A custom build is given every file in its folder, and names its program as it likes.
        let mut made = custom.run.iter().filter_map(|word| word.strip_prefix("./"));
        others.any(|other| !other.manual) || made.any(|path| taken.contains(&first_part(path)))
    };
    let folders: Vec<_> = problems
        .iter()
        .map(|problem| needs_folder(problem).then(|| problem.name.clone()))
        .collect();
    let has_makefile = problems
        .iter()
        .zip(&folders)
        .all(|(it, folder)| folder.is_some() || !builds_itself(it));
    for (problem, folder) in problems.iter_mut().zip(folders) {
        problem.kit_layout = KitLayout {
            folder,
            in_kit,
            elsewhere: None,
            has_makefile,
            taken: taken.clone(),
        };
    }
}
