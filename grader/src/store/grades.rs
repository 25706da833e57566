//! Writes `grades.csv`, so that the next run can tell the grader's scores from typed ones.
//!
//! The ledger has the scores, but is saved later. Until then a copy of the sheet stands in for it.

use anyhow::Result;

use super::folder::{ResultsFolder, STATE};
use crate::sheet::Sheet;
use crate::text::digest;

pub const GRADES: &str = "grades.csv";
const UNFINISHED: &str = "unfinished-";

impl ResultsFolder {
    pub fn write_grades(&self, text: &str) -> Result<()> {
        if std::fs::read(self.path(GRADES)).is_ok_and(|old| old == text.as_bytes()) {
            return Ok(());
        }
        self.write(&format!("{STATE}/{UNFINISHED}{}.csv", digest([text])), text)?;
        self.write(GRADES, text)
    }

    /// The sheets of the runs that did not get as far as saving their ledger.
    pub fn unfinished_grades(&self) -> Result<Vec<Sheet>> {
        let names = self.unfinished_names()?;
        let read = |name: &String| Sheet::read(&self.path(name)).ok();
        Ok(names.iter().filter_map(read).collect())
    }

    pub(super) fn forget_unfinished_grades(&self) -> Result<()> {
        let names = self.unfinished_names()?;
        names.iter().try_for_each(|name| self.remove(name))
    }

    fn unfinished_names(&self) -> Result<Vec<String>> {
        let names = self.list(STATE)?.into_iter();
        let names = names.filter(|it| it.starts_with(UNFINISHED));
        Ok(names.map(|it| format!("{STATE}/{it}")).collect())
    }
}
