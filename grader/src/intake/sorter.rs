//! Sorts a download's entries by student.

use std::collections::BTreeMap;

use super::gather::SubmissionBuilder;
use super::spool::Spool;
use super::submission::{Person, Site, Submission};
use crate::model::Assignment;

/// A class's work, as it was downloaded.
#[derive(Debug)]
pub struct Download {
    pub site: Site,
    /// In order of `id`, no two with the same.
    pub submissions: Vec<Submission>,
    pub left_out: Vec<LeftOut>,
}

/// Something in the download that is no student's work.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LeftOut {
    pub what: String,
    pub why: String,
}

pub struct Sorter<'a> {
    pub assignment: &'a Assignment,
    pub spool: &'a Spool,
    pub site: Site,
    pub students: BTreeMap<String, SubmissionBuilder<'a>>,
    pub left_out: Vec<LeftOut>,
}

impl<'a> Sorter<'a> {
    pub fn student(&mut self, id: &str, person: &Person) -> &mut SubmissionBuilder<'a> {
        let new = || {
            SubmissionBuilder::new(
                self.assignment,
                Some(self.spool),
                self.site,
                id,
                person.clone(),
            )
        };
        self.students.entry(id.to_owned()).or_insert_with(new)
    }

    pub fn knows(&self, id: &str) -> bool {
        self.students.contains_key(id)
    }

    pub fn leave_out(&mut self, what: &str, why: &str) {
        self.left_out.push(LeftOut {
            what: what.to_owned(),
            why: why.to_owned(),
        });
    }
}
