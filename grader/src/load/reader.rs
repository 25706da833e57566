//! What the readers of an assignment's parts share.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::fault::{Faults, TomlFile};
use super::spec::ProblemSpec;
use crate::language::notebook::as_script;
use crate::language::{DataFile, Languages, Program, SourceFile};
use crate::model::FileTree;

pub const PERCENT: RangeInclusive<f64> = 0.0..=100.0;

/// Each file of this module adds the methods for one part. They note faults and carry on, so that
/// one run reports them all.
pub struct Reader<'a> {
    pub tree: &'a FileTree,
    pub manifest: &'a TomlFile,
    pub faults: Faults,
    /// Whether a case may lack its expected output, because that is about to be recorded.
    pub recording: bool,
    /// Whether this is a starter kit, which need not have any case.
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

    pub fn optional_number(
        &mut self,
        value: &Option<Spanned<f64>>,
        key: &str,
        range: RangeInclusive<f64>,
    ) -> Option<f64> {
        Some(self.number(value.as_ref()?, key, range))
    }

    pub fn number_or(
        &mut self,
        value: &Option<Spanned<f64>>,
        key: &str,
        range: RangeInclusive<f64>,
        default: f64,
    ) -> f64 {
        self.optional_number(value, key, range).unwrap_or(default)
    }

    /// The assignment's file at `path`, under another name.
    pub fn file_as(&self, path: &str, name: &str) -> Option<DataFile> {
        Some(DataFile {
            name: name.to_owned(),
            bytes: self.tree.get(path)?.clone(),
        })
    }

    /// A JSON file that the grader wrote. `advice` says what to do if it is damaged.
    pub fn json<T: DeserializeOwned>(&self, path: &str, advice: &str) -> Result<Option<T>, String> {
        let text = self.tree.get(path).map(|it| course_textio::decode(it));
        let read = text.map(|text| serde_json::from_str(&text)).transpose();
        read.map_err(|error| {
            let (shown, line) = (self.tree.shown(path), error.line());
            format!("{shown}:{line}: this file is damaged. {advice}")
        })
    }

    /// A folder's files, with each notebook as its script.
    pub fn sources_under(&mut self, folder: &str) -> Vec<DataFile> {
        let (tree, faults) = (self.tree, &mut self.faults);
        let converted = |file: &DataFile| {
            let shown = || tree.shown(&format!("{folder}/{}", file.name));
            faults.note(as_script(file).map_err(|why| format!("{}:{why}", shown())))
        };
        tree.under(folder).iter().filter_map(converted).collect()
    }

    /// The program in one of a problem's folders, if there is one.
    pub fn program(&mut self, spec: &ProblemSpec, folder: &str) -> Option<Program> {
        let folder = format!("{}/{folder}", spec.name);
        let all = self.sources_under(&folder);
        let files: Vec<SourceFile> = all.iter().filter_map(DataFile::as_source).collect();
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
        let program = Program::new(language?, files);
        // A Makefile would take a built program among them for its own work.
        Some(match spec.build {
            Some(_) => program,
            None => program.with_data_from(&all, &self.languages),
        })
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
