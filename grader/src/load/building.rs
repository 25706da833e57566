//! The keys that say how a problem's answers are built: `support`, `flags`, `build` and `run`.

use toml::Spanned;

use super::reader::Reader;
use super::spec::{ListSpec, ProblemSpec};
use crate::language::{DataFile, Language};
use crate::model::{CustomBuild, SupportOrigin};
use crate::text::paths;

impl Reader<'_> {
    /// The support files, each with where it comes from.
    pub fn support(&mut self, spec: &ProblemSpec) -> Vec<(SupportOrigin, DataFile)> {
        let tree = self.tree;
        let under = |folder: &str, language| {
            let with_origin = |file: DataFile| {
                let path = format!("{folder}/{}", file.name);
                (SupportOrigin { path, language }, file)
            };
            Vec::from_iter(tree.under(folder).into_iter().map(with_origin))
        };
        let mut support = under(&format!("{}/support", spec.name), None);
        for (language, entry) in self.by_language(&spec.support) {
            let path = self.inner_path(&entry);
            let files = match self.file_as(&path, paths::base(&path)) {
                Some(file) => {
                    let path = path.clone();
                    vec![(SupportOrigin { path, language }, file)]
                }
                None => under(&path, language),
            };
            if files.is_empty() {
                self.fault(
                    &entry,
                    format!("there is no file or folder {}", self.tree.shown(&path)),
                );
            }
            for (origin, file) in files {
                let mut rivals = support.iter().filter(|(it, _)| it.language == language);
                match rivals.find(|(_, other)| other.name == file.name) {
                    Some((other, _)) if other.path == origin.path => {}
                    Some((other, _)) => self.fault(
                        &entry,
                        format!(
                            "{} and {} would have the same name in the build",
                            origin.path, other.path
                        ),
                    ),
                    None => support.push((origin, file)),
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
        let flags = self.by_language(&spec.flags).into_iter();
        flags.map(|(only, it)| (only, it.into_inner())).collect()
    }

    /// The items of a list, each with its language unless it is for all.
    fn by_language(
        &mut self,
        list: &Option<Spanned<ListSpec>>,
    ) -> Vec<(Option<&'static Language>, Spanned<String>)> {
        let Some(list) = list else {
            return Vec::new();
        };
        let mut items = Vec::new();
        for (name, own) in list.get_ref().lists() {
            let language = name.and_then(|name| self.language(list, name));
            let placed = |item: &String| (language, Spanned::new(list.span(), item.clone()));
            items.extend(own.iter().map(placed));
        }
        items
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
