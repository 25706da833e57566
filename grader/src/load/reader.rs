//! What the readers of an assignment's parts share.

use std::ops::RangeInclusive;

use toml::Spanned;

use super::fault::{Faults, TomlFile};
use super::spec::ProblemSpec;
use crate::language::{DataFile, Languages, Program, SourceFile};
use crate::model::FileTree;

pub const PERCENT: RangeInclusive<f64> = 0.0..=100.0;

/// What the readers of each part share.
pub struct Reader<'a> {
    pub tree: &'a FileTree,
    pub manifest: &'a TomlFile,
    pub faults: Faults,
    /// Whether a case may lack its expected output, because that is about to be recorded.
    pub recording: bool,
    /// A starter kit may be left with no case that it can check.
    pub kit: bool,
    pub languages: Languages,
}

impl Reader<'_> {
    pub fn fault<T>(&mut self, value: &Spanned<T>, message: impl AsRef<str>) {
        self.faults.at(self.manifest, value.span(), message);
    }

    pub fn number(&mut self, value: &Spanned<f64>, key: &str, range: RangeInclusive<f64>) -> f64 {
        if !range.contains(value.get_ref()) {
            self.fault(
                value,
                format!("`{key}` must be from {} to {}", range.start(), range.end()),
            );
        }
        *value.get_ref()
    }

    pub fn number_or(
        &mut self,
        value: &Option<Spanned<f64>>,
        key: &str,
        range: RangeInclusive<f64>,
        default: f64,
    ) -> f64 {
        value
            .as_ref()
            .map_or(default, |value| self.number(value, key, range))
    }

    /// The program in one of a problem's folders, if there is one.
    pub fn program(&mut self, spec: &ProblemSpec, folder: &str) -> Option<Program> {
        let folder = format!("{}/{folder}", spec.name);
        let files: Vec<SourceFile> = self
            .tree
            .under(&folder)
            .iter()
            .filter_map(DataFile::as_source)
            .collect();
        let language = self.languages.of_program(&files).or_else(|| {
            self.languages.add(Languages::further().of_program(&files)?);
            self.languages.of_program(&files)
        });
        if language.is_none() && !files.is_empty() && !spec.manual {
            self.fault(
                &spec.name,
                format!(
                    "{} holds no source file in a known language",
                    self.tree.shown(&folder)
                ),
            );
        }
        Some(Program::new(language?, files))
    }

    /// A name that is joined to a folder, and so must not lead out of it.
    pub fn inner_path(&mut self, path: &Spanned<String>) -> String {
        if !stays_inside(path.get_ref()) {
            self.fault(
                path,
                format!("`{path}` must be a relative path, without `.` or `..`"),
            );
        }
        path.get_ref().trim_end_matches('/').to_owned()
    }
}

pub fn stays_inside(path: &str) -> bool {
    path.trim_end_matches('/')
        .split('/')
        .all(|part| !matches!(part, "" | "." | ".."))
}
