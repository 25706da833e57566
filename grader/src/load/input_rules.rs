//! What says which inputs a problem allows: its input validators, and the inputs that were refused.

use super::fault::TomlFile;
use super::reader::Reader;
use crate::language::{DataFile, Program};
use crate::model::{INPUT_VALIDATORS, REFUSALS, Refusal, Refusals};

impl Reader<'_> {
    pub fn refusals(&mut self, problem: &str) -> Vec<Refusal> {
        let path = format!("{problem}/{REFUSALS}");
        let file = self
            .tree
            .get(&path)
            .map(|it| TomlFile::new(self.tree.shown(&path), it));
        let read = file.map(|it| it.parse::<Refusals>().map_err(|error| format!("{error:#}")));
        read.and_then(|it| self.faults.note(it))
            .unwrap_or_default()
            .refused
    }

    /// Each is a file or a folder. `None` stands for one in a language that the grader does not know.
    pub fn input_validators(&self, problem: &str) -> Vec<Option<Program>> {
        let entries = self.tree.entries(&format!("{problem}/{INPUT_VALIDATORS}"));
        let sources = entries
            .into_values()
            .map(|it| Vec::from_iter(it.iter().filter_map(DataFile::as_source)));
        let (headers, programs): (Vec<_>, Vec<_>) = sources.partition(|files| {
            let is_header = |name: &str| {
                [".h", ".hpp", ".md", ".txt"]
                    .iter()
                    .any(|it| name.ends_with(it))
            };
            files.iter().all(|it| is_header(&it.name))
        });
        let program = |files: Vec<_>| {
            Some(Program::new(
                self.languages.of_program(&files)?,
                [files, headers.concat()].concat(),
            ))
        };
        programs.into_iter().map(program).collect()
    }
}
