//! The keys that say how a problem's answers are built: `support`, `flags`, `build` and `run`.

use super::reader::Reader;
use super::spec::{FlagsSpec, ProblemSpec};
use crate::language::{DataFile, Language};
use crate::model::CustomBuild;
use crate::text::paths;

impl Reader<'_> {
    /// The support files, each with its path in the assignment.
    pub fn support(&mut self, spec: &ProblemSpec) -> Vec<(String, DataFile)> {
        let tree = self.tree;
        let under = |folder: &str| -> Vec<_> {
            tree.under(folder)
                .into_iter()
                .map(|file| (format!("{folder}/{}", file.name), file))
                .collect()
        };
        let mut support = under(&format!("{}/support", spec.name));
        for entry in &spec.support {
            let path = self.inner_path(entry);
            let files = match self.file_as(&path, paths::base(&path)) {
                Some(file) => vec![(path.clone(), file)],
                None => under(&path),
            };
            if files.is_empty() {
                self.fault(
                    entry,
                    format!("there is no file or folder {}", self.tree.shown(&path)),
                );
            }
            for (path, file) in files {
                match support.iter().find(|(_, other)| other.name == file.name) {
                    Some((other, _)) if *other == path => {}
                    Some((other, _)) => self.fault(
                        entry,
                        format!("{path} and {other} would have the same name in the build"),
                    ),
                    None => support.push((path, file)),
                }
            }
        }
        for file in &spec.files {
            if support
                .iter()
                .any(|(_, support)| support.name == *file.get_ref())
            {
                self.fault(
                    file,
                    format!("`{file}` is also a support file, which would replace the student's"),
                );
            }
        }
        support
    }

    pub fn flags(&mut self, spec: &ProblemSpec) -> Vec<(Option<&'static Language>, String)> {
        let Some(flags) = &spec.flags else {
            return Vec::new();
        };
        match flags.get_ref() {
            FlagsSpec::All(all) => all.iter().map(|flag| (None, flag.clone())).collect(),
            FlagsSpec::ByLanguage(table) => (table.iter())
                .flat_map(|(name, list)| {
                    let language = self.language(flags, name);
                    list.iter().map(move |flag| (language, flag.clone()))
                })
                .collect(),
        }
    }

    pub fn custom_build(&mut self, spec: &ProblemSpec) -> Option<CustomBuild> {
        match (&spec.build, &spec.run) {
            (Some(build), Some(run)) => {
                let words = shlex::split(run.get_ref()).filter(|words| !words.is_empty());
                if words.is_none() {
                    self.fault(run, "`run` must be a command, with its quotes closed");
                }
                return Some(CustomBuild {
                    build: build.get_ref().clone(),
                    run: words?,
                });
            }
            // Calls and suites run no program of the student's own.
            (Some(build), None) if !spec.suite.is_empty() || !spec.call.is_empty() => self.fault(
                build,
                "`build` and `run` are for cases that run the whole program. A suite's own `build` goes in its table",
            ),
            (Some(build), None) => self.fault(
                build,
                "`build` needs `run`, the program that it makes: run = \"./sum\"",
            ),
            (None, Some(run)) => self.fault(
                run,
                "`run` needs `build`, the command that makes it: build = \"make\"",
            ),
            (None, None) => {}
        }
        None
    }
}

/// The flags, with these jars added to the search path of each language that has one.
pub fn with_class_path(
    mut flags: Vec<(Option<&'static Language>, String)>,
    languages: &[&'static Language],
    jars: &[&str],
) -> Vec<(Option<&'static Language>, String)> {
    for &language in languages.iter().filter(|_| !jars.is_empty()) {
        let Some(flag) = language.path_flags.first() else {
            continue;
        };
        let own = language
            .search_path(&Vec::from_iter(flags.iter().map(|(_, it)| it.as_str())))
            .pop();
        let path = Vec::from_iter(own.as_deref().into_iter().chain(jars.iter().copied())).join(":");
        flags.extend([flag.clone(), path].map(|word| (Some(language), word)));
    }
    flags
}
