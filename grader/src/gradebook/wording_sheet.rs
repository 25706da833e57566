//! The decisions on wordings that hold for a class: the results folder's, over the assignment's.

use anyhow::Result;

use super::staff::Staff;
use crate::load::wordings;
use crate::model::WordingDecisions;

pub const SHEET: &str = "wordings";

/// Each by problem.
#[derive(PartialEq)]
pub struct Wordings {
    /// The results folder's rows.
    pub own: Vec<WordingDecisions>,
    /// Those, and the assignment's.
    pub all: Vec<WordingDecisions>,
}

impl Wordings {
    pub fn read(staff: &Staff) -> Result<Self> {
        let problems = &staff.assignment.problems;
        let own = match staff.sheet(SHEET)? {
            Some(sheet) => wordings::parse(&sheet, problems)?,
            None => vec![WordingDecisions::default(); problems.len()],
        };
        let all = problems.iter().zip(&own);
        let all = all.map(|(it, own)| it.wordings.overruled_by(own)).collect();
        Ok(Self { own, all })
    }
}
