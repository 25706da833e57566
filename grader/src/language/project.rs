//! The folders of a project from which its program may look for a data file.
//!
//! An editor starts a program in the project's root, and a build tool puts the sources' root and
//! the resources on the class path. Here one folder stands for them all, so each data file is put
//! in it under every name that it had from one of them.

use std::collections::BTreeSet;

use wildmatch::WildMatch;

use super::definition::Language;
use super::registry::Languages;
use super::source::{DataFile, Program};
use crate::text::paths;

/// Where a program's files lay on its author's machine.
pub struct Project<'a> {
    pub language: &'static Language,
    /// The file that it starts in, and that file's package.
    pub main: &'a str,
    pub package: Option<&'a str>,
    /// The texts of its sources.
    pub texts: Vec<&'a str>,
    /// Of all its files.
    pub paths: Vec<&'a str>,
}

impl<'a> Project<'a> {
    /// Each of these files under each of its names. Where two have one name, the one that the
    /// program more likely means comes first.
    pub fn place(&self, data: &[DataFile]) -> Vec<DataFile> {
        let seen_from = |root: &'a str| {
            data.iter().filter_map(move |file| {
                let name = paths::below(&file.name, root)?.to_owned();
                let bytes = file.bytes.clone();
                Some(DataFile { name, bytes })
            })
        };
        self.roots().into_iter().flat_map(seen_from).collect()
    }

    fn roots(&self) -> Vec<&'a str> {
        let (layout, home) = (&self.language.project, paths::folder(self.main));
        let package = self.package.unwrap_or_default().replace('.', "/");
        let source_root = ancestors(home).find(|it| paths::join(it, &package) == home);
        let source_root = source_root.unwrap_or(home);
        let src = ancestors(home).find(|it| paths::base(it) == "src");
        let has_projects = !layout.build_files.is_empty();
        let root = src.or(has_projects.then_some(source_root));
        let root = root.map_or(home, paths::folder);

        let is_build_file = |path: &&&str| {
            let mut patterns = layout.build_files.iter();
            patterns.any(|it| WildMatch::new(it).matches(paths::base(path)))
        };
        let marked = Vec::from_iter(self.paths.iter().filter(is_build_file));
        let marked = ancestors(home).filter(|it| marked.iter().any(|at| paths::folder(at) == *it));

        let holds_resources = |folder: &&str| {
            let mut names = layout.resource_folders.iter();
            names.any(|it| it.eq_ignore_ascii_case(paths::base(folder)))
                && paths::below(folder, root).is_some()
        };
        let folders = self.paths.iter().map(|path| paths::folder(path));
        let mut resources = Vec::from_iter(folders.flat_map(ancestors).filter(holds_resources));
        // `src/main/resources` comes before `src/test/resources`.
        resources.sort_unstable();

        let working = src.map(paths::folder).filter(|_| has_projects);
        let class_path = [home, source_root].into_iter().chain(resources);
        let reads = layout.reads_resources.as_ref();
        let reads = reads.is_some_and(|it| self.texts.iter().any(|text| it.is_match(text)));
        let first = working.filter(|_| !reads);
        let mut roots = Vec::new();
        for folder in first
            .into_iter()
            .chain(class_path)
            .chain([root])
            .chain(marked)
        {
            if !roots.contains(&folder) {
                roots.push(folder);
            }
        }
        roots
    }
}

impl Program {
    /// With the data among all the files of its folder, wherever the program may look for it.
    pub fn with_data_from(mut self, files: &[DataFile], languages: &Languages) -> Self {
        let data = files.iter().filter(|file| !languages.is_code(&file.name));
        let data = Vec::from_iter(data.cloned());
        let main = self
            .sources()
            .min_by_key(|file| !self.language.may_start_in(&file.text));
        let Some(main) = main.filter(|_| !data.is_empty()) else {
            return self;
        };
        let package = self.language.outline(&main.text).package;
        let project = Project {
            language: self.language,
            main: &main.name,
            package: package.as_deref(),
            texts: Vec::from_iter(self.sources().map(|file| &*file.text)),
            paths: Vec::from_iter(files.iter().map(|file| &*file.name)),
        };
        let mut beside = [project.place(&data), data].concat();
        let mut taken = BTreeSet::from_iter(self.files.iter().map(|file| file.name.clone()));
        beside.retain(|file| taken.insert(file.name.clone()));
        self.surroundings.beside = beside;
        self
    }
}

/// A folder and those above it, up to the top.
fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |it| {
        (!it.is_empty()).then(|| paths::folder(it))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The path of the file that a Java program in `edu.x` finds under a name.
    fn found(main: &str, text: &str, others: &[&str], name: &str) -> Option<String> {
        let project = Project {
            language: Languages::shipped().named("java").unwrap(),
            main,
            package: main.contains("edu/x").then_some("edu.x"),
            texts: vec![text],
            paths: others.to_vec(),
        };
        let data = Vec::from_iter(others.iter().map(|it| DataFile::new(it, it.as_bytes())));
        let file = project
            .place(&data)
            .into_iter()
            .find(|it| it.name == name)?;
        String::from_utf8(file.bytes.to_vec()).ok()
    }

    #[test]
    fn data_is_found_from_the_root_and_on_the_class_path_of_each_usual_layout() {
        let (maven, gradle) = ("hw/src/main/java/edu/x/A.java", "app/src/main/java/A.java");
        for (main, path, name) in [
            (maven, "hw/src/main/resources/w", "w"),
            (maven, "hw/src/main/resources/edu/x/w", "edu/x/w"),
            (maven, "hw/src/main/resources/w", "src/main/resources/w"),
            (maven, "hw/data/w", "data/w"),
            (gradle, "app/w", "w"),
            (gradle, "w", "w"),
            (
                gradle,
                "app/src/main/resources/w",
                "app/src/main/resources/w",
            ),
            ("hw/src/edu/x/A.java", "hw/src/edu/x/w", "edu/x/w"),
            ("hw/src/edu/x/A.java", "hw/src/w", "w"),
            ("hw/src/A.java", "hw/src/w", "src/w"),
            ("hw/src/A.java", "hw/res/maps/w", "maps/w"),
            ("hw/edu/x/A.java", "hw/w", "w"),
        ] {
            let found = found(main, "", &[path, "settings.gradle.kts"], name);
            assert_eq!(found.as_deref(), Some(path), "{name} from {main}");
        }
    }

    #[test]
    fn of_two_files_with_one_name_a_program_gets_the_one_that_it_reads() {
        let files = ["src/test/resources/w", "src/main/resources/w", "w"];
        let found = |text| found("src/main/java/A.java", text, &files, "w").unwrap();
        assert_eq!(found("new File(\"w\")"), "w");
        assert_eq!(found("getResourceAsStream(\"/w\")"), "src/main/resources/w");
    }
}
