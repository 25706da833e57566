//! Probes that report what variables hold at a point of a program.

use super::definition::Probes;
use crate::language::definition::Language;

/// The file in a run's folder that they write to. [`super::Trace`] reads it.
pub const VALUES_FILE: &str = ".grader-values";
/// Every library ends the program when it has reported this many points.
pub const MOST_POINTS: usize = 800;

pub struct ValueProbes {
    probes: Probes,
    library: &'static str,
}

impl ValueProbes {
    pub fn of(language: &Language) -> Option<Self> {
        Probes::of(language).map(|(probes, library)| Self { probes, library })
    }

    /// A statement that reports these variables. Each says whether it is an array of known size.
    pub fn statement(&self, site: usize, variables: &[(&str, bool)]) -> String {
        let value = |&(name, is_array): &(&str, bool)| {
            let items = self.probes.items.as_ref().filter(|_| is_array);
            items.unwrap_or(&self.probes.held).replace("{name}", name)
        };
        let point = self.probes.point.replace("{site}", &site.to_string());
        point.replace("{values}", &String::from_iter(variables.iter().map(value)))
    }

    pub fn with_library(&self, text: &str) -> String {
        self.probes.with_library(text, self.library)
    }
}
