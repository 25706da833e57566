//! A problem's `submissions` folder: sample answers, filed under what should become of them.

use super::reader::Reader;
use crate::model::{Expectation, Sample};
use crate::text::unknown;

impl Reader<'_> {
    pub fn samples(&mut self, problem: &str) -> Vec<Sample> {
        let mut samples = Vec::new();
        let top = format!("{problem}/submissions");
        let verdicts = self.tree.entries(&top).into_keys();
        for verdict in verdicts.filter(|name| !name.ends_with(".md")) {
            let folder = format!("{top}/{verdict}");
            let Some(expectation) = Expectation::of_folder(&verdict) else {
                let known = Expectation::ALL.map(Expectation::folder);
                let why = unknown("verdict", &verdict, known);
                self.faults
                    .add(format!("{}: {why}", self.tree.shown(&folder)));
                continue;
            };
            let entries = self
                .tree
                .entries(&folder)
                .into_iter()
                .filter(|(name, _)| !name.ends_with(".md"));
            samples.extend(entries.map(|(name, files)| Sample {
                name,
                expectation,
                files,
            }));
        }
        samples
    }
}
