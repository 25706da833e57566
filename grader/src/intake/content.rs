//! Reads as much of a student's file as could be graded, within the limits of a submission.

use anyhow::{Context, Result, anyhow, ensure};

use super::data::{self, DataFiles};
use super::limits::{ARCHIVES_MB, FILE_MB, NOTEBOOK_MB, TEXT_FILES, TEXT_MB};
use super::names::{self, is_asked_for};
use super::spool::Spool;
use crate::language::Bytes;
use crate::language::notebook::{is_notebook, script_in};
use crate::model::Assignment;
use crate::text::paths;

pub struct ContentReader<'a> {
    assignment: &'a Assignment,
    /// `None` where nobody will mark the work.
    spool: Option<&'a Spool>,
    spooled_bytes: usize,
    /// These two are counted apart for the files whose names a problem asks for, at index 1, so that
    /// other files cannot crowd those out.
    text_bytes: [usize; 2],
    text_files: [usize; 2],
    data: DataFiles,
}

/// How much a file is worth reading, by its name.
#[derive(PartialEq)]
enum Need {
    Code,
    /// Any text may matter to a custom build.
    Text,
    /// It may be a program that lost its extension.
    IfProgram,
    /// A program may read it.
    Data,
    No,
}

impl<'a> ContentReader<'a> {
    pub fn new(assignment: &'a Assignment, spool: Option<&'a Spool>) -> Self {
        Self {
            assignment,
            spool,
            spooled_bytes: 0,
            text_bytes: [0; 2],
            text_files: [0; 2],
            data: DataFiles::default(),
        }
    }

    fn need(&self, path: &str, name: &str) -> Need {
        let problems = &self.assignment.problems;
        let mut asked = self.assignment.automatic().flat_map(|it| &it.files);
        if asked.any(|file| paths::base(file) == paths::base(path)) {
            Need::Code
        } else if names::is_backup(name) {
            Need::No
        } else if self.assignment.languages.is_code(name) {
            Need::Code
        } else if problems.iter().any(|problem| problem.custom.is_some())
            || is_asked_for(self.assignment, name)
        {
            Need::Text
        } else if matches!(paths::extension(name).as_str(), "" | "txt") && !names::is_makefile(name)
        {
            Need::IfProgram
        } else if data::may_be_data(name) && !names::is_makefile(name) {
            Need::Data
        } else {
            Need::No
        }
    }

    /// `name` is the file's tidy name.
    ///
    /// A marker may open a file that is not text, so that goes to the spool. So does a notebook, for its outputs.
    pub fn read(
        &mut self,
        path: &str,
        name: &str,
        read: impl FnOnce(usize) -> Result<Option<Vec<u8>>>,
    ) -> Result<Kept> {
        let most = ARCHIVES_MB << 20;
        let has_room = self.spooled_bytes < most || is_asked_for(self.assignment, name);
        let spool = self
            .spool
            .filter(|_| has_room && (self.need(path, name) != Need::Code || is_notebook(path)));
        let Some(spool) = spool else {
            return self.text_of(path, name, read);
        };
        let (whole, failure) = match read(most) {
            Ok(whole) => (whole, Ok(())),
            Err(error) => (None, Err(error)),
        };
        // One that is too large is charged too, so that many cost little more time than one.
        self.spooled_bytes += whole.as_ref().map_or(most / 4, Vec::len);
        let within = |limit| whole.as_ref().filter(|it| it.len() <= limit).cloned();
        let kept = self.text_of(path, name, |limit| failure.map(|()| within(limit)))?;
        Ok(Kept {
            digest: whole
                .filter(|_| kept.text.is_none() || is_notebook(path))
                .map(|it| spool.add(&it)),
            ..kept
        })
    }

    /// Takes a file's text out of grading.
    pub fn only_for_markers(&self, kept: Kept) -> Kept {
        Kept {
            digest: self
                .spool
                .zip(kept.text)
                .map(|(spool, it)| spool.add(it.as_bytes())),
            ..Kept::default()
        }
    }

    fn text_of(
        &mut self,
        path: &str,
        name: &str,
        read: impl FnOnce(usize) -> Result<Option<Vec<u8>>>,
    ) -> Result<Kept> {
        let need = self.need(path, name);
        let bytes = match need {
            Need::No => None,
            Need::Code if is_notebook(path) => Some(
                read(NOTEBOOK_MB << 20)?
                    .with_context(|| format!("a notebook may be at most {NOTEBOOK_MB} MB"))?,
            ),
            Need::Code => Some(
                read(FILE_MB << 20)?
                    .with_context(|| format!("a file may be at most {FILE_MB} MB"))?,
            ),
            // That a picture cannot be read is no reason to flag anyone.
            Need::Data if !data::is_data_by_name(path) => read(data::MOST_BYTES).unwrap_or(None),
            Need::Text | Need::IfProgram | Need::Data => read(data::MOST_BYTES)?,
        };
        let Some(bytes) = bytes else {
            return Ok(Kept::default());
        };
        let script = (need == Need::Code)
            .then(|| script_in(path, name, &bytes))
            .flatten();
        let bytes = script
            .transpose()
            .map_err(|why| anyhow!("line {why}"))?
            .map_or(bytes, String::into_bytes);
        ensure!(
            need != Need::Code || bytes.len() <= FILE_MB << 20,
            "its cells may hold at most {FILE_MB} MB"
        );
        let is_program = |text: &String| {
            bytes.len() <= FILE_MB << 17
                && self.assignment.languages.of_text(text, |_| true).is_some()
        };
        let text = match need {
            Need::Code => Some(plain_text(&bytes).context("it is not plain text")?),
            _ if bytes.len() > FILE_MB << 20 => None,
            Need::Text => plain_text(&bytes),
            Need::IfProgram => plain_text(&bytes).filter(is_program),
            Need::Data | Need::No => None,
        };
        let Some(text) = text else {
            let bytes = data::may_be_data(path).then(|| self.data.keep(path, bytes));
            return Ok(Kept {
                bytes: bytes.flatten(),
                ..Kept::default()
            });
        };
        let pool = usize::from(is_asked_for(self.assignment, name));
        ensure!(
            self.text_files[pool] < TEXT_FILES
                && self.text_bytes[pool] + text.len() <= TEXT_MB << 20,
            "a submission may have at most {TEXT_FILES} source files, of {TEXT_MB} MB in all"
        );
        self.text_files[pool] += 1;
        self.text_bytes[pool] += text.len();
        // No compiler reads UTF-16, which has zeros.
        let is_legacy = str::from_utf8(&bytes).is_err() && !bytes.contains(&0);
        Ok(Kept {
            text: Some(text),
            bytes: is_legacy.then(|| bytes.into()),
            digest: None,
        })
    }
}

/// What is kept of a file.
#[derive(Default)]
pub struct Kept {
    pub text: Option<String>,
    pub bytes: Option<Bytes>,
    pub digest: Option<String>,
}

/// `None` for a built program, a word processor's file and the like.
pub fn plain_text(bytes: &[u8]) -> Option<String> {
    if [&b"\x7FELF"[..], b"{\\rtf", b"%PDF-", b"PK\x03\x04"]
        .iter()
        .any(|mark| bytes.starts_with(mark))
    {
        return None;
    }
    let mut text = course_textio::decode(bytes);
    // Old editors pad a file, or end it with Ctrl-Z. Compilers put up with a stray zero elsewhere.
    text.truncate(text.trim_end_matches(['\0', '\u{1A}']).len());
    text.shrink_to_fit();
    (text.matches('\0').count() <= 2).then_some(text)
}
