//! Where a problem's files lie in a starter kit. The kit, its Makefile and the reports' commands all go by this.

use std::collections::BTreeSet;

use super::{DataFile, Problem};
use crate::language::{LANGUAGES, Language};

/// The Makefile's own targets, and the grader's copy.
const KIT_NAMES: [&str; 4] = ["all", "check", "clean", "grader"];

#[derive(Debug, Default)]
pub struct Workplace {
    /// The problem's own folder, where its files would clash with others at the top of the kit.
    pub folder: Option<String>,
    pub in_kit: bool,
    /// Whether the grader writes the kit's Makefile. It does not where the course has builds of its own.
    pub has_makefile: bool,
    /// In lower case, what a built program cannot be called.
    taken: BTreeSet<String>,
}

impl Workplace {
    /// `sum.c` builds `sum`, unless that is a folder of the kit.
    pub fn program_name(&self, main_file: &str) -> String {
        let file = main_file.rsplit('/').next().unwrap_or_default();
        let name = super::usable_name(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        if self.taken.contains(&name.to_lowercase()) { format!("{name}-program") } else { name }
    }

    /// A path in the kit, as it is written from here.
    pub fn way_to(&self, path: &str) -> String {
        let Some(folder) = &self.folder else { return path.to_owned() };
        path.strip_prefix(&format!("{folder}/")).map_or_else(|| format!("../{path}"), str::to_owned)
    }
}

impl Problem {
    /// The support files that a kit copies next to the student's own. A C compiler finds them where they are.
    pub fn support_beside(&self) -> impl Iterator<Item = &DataFile> {
        self.support.iter().filter(|file| self.custom.is_some() || !is_c_family(&file.name))
    }

    /// How a student's build names a support file.
    pub fn support_in_kit(&self, name: &str) -> String {
        let index = self.support.iter().position(|file| file.name == name && is_c_family(name));
        index.map_or_else(|| name.to_owned(), |index| self.workplace.way_to(&self.support_paths[index]))
    }

    /// Where a student's C or C++ build looks for headers. None, if it needs no support file.
    pub fn include_folders(&self, language: &Language) -> BTreeSet<String> {
        let needed = self.support.iter().filter(|file| language.c_family && language.is_code(&file.name));
        let folder = |file: &DataFile| {
            let path = self.support_in_kit(&file.name);
            let folder = path.strip_suffix(&format!("/{}", file.name)).unwrap_or(".");
            [".".to_owned(), folder.to_owned()]
        };
        needed.flat_map(folder).collect()
    }

    /// The names that the student writes under.
    fn own_names(&self) -> impl Iterator<Item = &String> {
        self.files.iter().chain(self.starter.iter().map(|file| &file.name))
    }

    /// Whether the two cannot share a folder.
    fn clashes_with(&self, other: &Self) -> bool {
        let is_used_by = |problem: &Self, name: &str| problem.own_names().any(|own| own.eq_ignore_ascii_case(name));
        let differs = |file: &DataFile| other.support_beside().any(|it| it.name == file.name && it != file);
        self.own_names().any(|name| is_used_by(other, name) || other.support_beside().any(|it| it.name == *name))
            || self.support_beside().any(|file| is_used_by(other, &file.name) || differs(file))
    }
}

fn is_c_family(name: &str) -> bool {
    LANGUAGES.iter().any(|language| language.c_family && language.is_code(name))
}

fn first_part(path: &str) -> String {
    path.split('/').next().unwrap_or_default().to_lowercase()
}

pub fn arrange(problems: &mut [Problem], in_kit: bool) {
    let paths = problems.iter().flat_map(|problem| problem.support_paths.iter().chain([&problem.name]));
    let taken: BTreeSet<String> = paths.map(|path| first_part(path)).chain(KIT_NAMES.map(str::to_owned)).collect();
    let has_makefile = problems.iter().all(|problem| {
        let mut names = problem.own_names().chain(problem.support_beside().map(|file| &file.name));
        problem.custom.is_none() && !names.any(|name| name.to_lowercase().ends_with("makefile"))
    });
    let needs_folder = |problem: &Problem| {
        let mut others = problems.iter().filter(|other| other.name != problem.name);
        let Some(custom) = &problem.custom else { return others.any(|other| problem.clashes_with(other)) };
        // A custom build is given every file in its folder, and names its program as it likes.
        let mut made = custom.run.iter().filter_map(|word| word.strip_prefix("./"));
        others.any(|other| !other.manual) || made.any(|path| taken.contains(&first_part(path)))
    };
    let folders: Vec<_> = problems.iter().map(|problem| needs_folder(problem).then(|| problem.name.clone())).collect();
    for (problem, folder) in problems.iter_mut().zip(folders) {
        problem.workplace = Workplace { folder, in_kit, has_makefile, taken: taken.clone() };
    }
}
