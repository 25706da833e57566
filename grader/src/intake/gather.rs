//! Collects one student's files from folders and archives, keeping only the text that could be
//! graded.

use std::collections::VecDeque;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;

use super::container::{ArchiveFormat, Container, Kind, Node, TOO_DEEP, read_up_to};
use super::data::{self, DataFiles};
use super::limits::{
    ARCHIVE_DEPTH, ARCHIVES_MB, DATA_MB, ENTRIES, FILE_MB, FOLDER_DEPTH, TEXT_FILES, TEXT_MB,
};
use super::names::is_asked_for;
use super::{Attempt, HandedFile, Person, Site, Submission, names};
use crate::language::Bytes;
use crate::model::{Assignment, CHECK_RECIPE, MANIFEST, PRIVATE_FOLDERS, PUBLIC_FOLDERS};
use crate::text::{digest, listed, paths, shortened};

pub struct SubmissionBuilder<'a> {
    assignment: &'a Assignment,
    pub submission: Submission,
    attempt: Attempt,
    entries: usize,
    archive_bytes: usize,
    archive_depth: usize,
    /// Of the files that were read for their digests.
    digested_bytes: usize,
    /// These two are counted apart for the files whose names a problem asks for, at index 1, so that
    /// other files cannot crowd those out.
    text_bytes: [usize; 2],
    text_files: [usize; 2],
    data: DataFiles,
    unused: Vec<String>,
    /// Each a path and a reason.
    refusals: Vec<(String, String)>,
    /// Whether there were too many files to look at them all.
    pub overflowed: bool,
    /// Whether a folder held an `assignment.toml`.
    pub saw_kit: bool,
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

impl<'a> SubmissionBuilder<'a> {
    pub fn new(assignment: &'a Assignment, site: Site, id: &str, student: Person) -> Self {
        Self {
            assignment,
            submission: Submission {
                id: names::safe_id(id),
                site,
                student,
                ..Submission::default()
            },
            attempt: Attempt::default(),
            entries: 0,
            archive_bytes: 0,
            archive_depth: 0,
            digested_bytes: 0,
            text_bytes: [0; 2],
            text_files: [0; 2],
            data: DataFiles::default(),
            unused: Vec::new(),
            refusals: Vec::new(),
            overflowed: false,
            saw_kit: false,
        }
    }

    /// What is added from now on came in this attempt.
    pub fn begin(&mut self, attempt: Attempt) {
        (self.attempt, self.archive_bytes) = (attempt, 0);
    }

    /// Adds a file or a whole folder under `path`. Shallow files come first, so that they are
    /// the ones that are kept if there are too many.
    pub fn add(&mut self, container: &mut Container, node: &Node, path: &str) {
        let mut pending = VecDeque::from([(node.clone(), path.to_owned())]);
        while let Some((node, path)) = pending.pop_front() {
            let shown = if path.is_empty() { &node.name } else { &path };
            match node.kind {
                Kind::Refused(why) => self.refuse(shown, why),
                Kind::File => self.add_file(&path, |limit| container.read(&node, limit)),
                Kind::Folder if path.split('/').count() > FOLDER_DEPTH => {
                    self.refuse(&path, TOO_DEEP)
                }
                Kind::Folder => match self.look_inside(container, &node, &path) {
                    Ok(nodes) => pending.extend(nodes),
                    Err(error) => self.refuse(shown, &error.to_string()),
                },
            }
        }
    }

    fn look_inside(
        &mut self,
        container: &Container,
        folder: &Node,
        path: &str,
    ) -> Result<Vec<(Node, String)>> {
        let room = ENTRIES.saturating_sub(self.entries);
        let children = container.children(folder, room)?;
        if children.len() > room {
            self.overflowed = true;
            bail!("a submission may have at most {ENTRIES} files and folders");
        }
        self.entries += children.len();
        let holds = |name: &str| children.iter().any(|child| child.name == name);
        // Cargo's `target` and Python's virtual environments mark themselves.
        if !path.is_empty() && (holds("CACHEDIR.TAG") || holds("pyvenv.cfg")) {
            self.unused.push(format!("{path}/"));
            return Ok(Vec::new());
        }
        let is_kit = holds(MANIFEST);
        self.saw_kit |= is_kit;
        let mut nodes = Vec::new();
        let is_problem = |name: &str| self.assignment.problems.iter().any(|it| it.name == name);
        for child in children
            .into_iter()
            .filter(|child| !names::is_litter(&child.name))
        {
            let inner = paths::join(path, &child.name);
            let is_folder = child.kind == Kind::Folder;
            if is_folder && names::is_tool_folder(&child.name) {
                self.unused.push(format!("{inner}/"));
            } else if is_kit && is_folder && is_problem(&child.name) {
                // A student may work in a problem's folder, beside the kit's own folders there.
                for node in container.children(&child, ENTRIES)? {
                    let name = node.name.as_str();
                    let is_kits = PUBLIC_FOLDERS.contains(&name) || PRIVATE_FOLDERS.contains(&name);
                    if node.kind != Kind::Folder || !is_kits {
                        let path = paths::join(&inner, name);
                        nodes.push((node, path));
                    }
                }
            } else if !(is_kit
                && (child.name == MANIFEST || !self.assignment.tree.under(&child.name).is_empty()))
            {
                nodes.push((child, inner));
            }
        }
        Ok(nodes)
    }

    /// `read` gives the file's bytes, or `None` if there are more than its argument. It is called
    /// only for a file that may matter.
    pub fn add_file(&mut self, path: &str, read: impl FnOnce(usize) -> Result<Option<Vec<u8>>>) {
        let outcome = if names::is_archive(path) {
            self.add_archive(path, read)
        } else if names::is_foreign_archive(path) {
            Err(anyhow::anyhow!(
                "only .zip, .tar and .tar.gz archives are read"
            ))
        } else {
            // A refused file is still listed, so that a missing answer can be explained.
            self.content_of(path, read)
                .inspect_err(|_| self.list(path, Kept::default()))
                .map(|text| self.keep(path, text))
        };
        if let Err(error) = outcome {
            self.refuse(path, &error.to_string());
        }
    }

    fn add_archive(
        &mut self,
        path: &str,
        read: impl FnOnce(usize) -> Result<Option<Vec<u8>>>,
    ) -> Result<()> {
        ensure!(
            self.archive_depth < ARCHIVE_DEPTH,
            "archives may be nested at most {ARCHIVE_DEPTH} deep"
        );
        let room = (ARCHIVES_MB << 20).saturating_sub(self.archive_bytes);
        let too_large = || format!("a submission's archives may come to at most {ARCHIVES_MB} MB");
        // An archive that fails is charged too, so that many bombs cost little more time than one.
        let before = self.archive_bytes;
        self.archive_bytes += (ARCHIVES_MB << 20) / 4;
        let mut bytes = read(room)?.with_context(too_large)?;
        let gzipped = ArchiveFormat::of(&bytes) == Some(ArchiveFormat::Gzip);
        if gzipped {
            let plain = read_up_to(MultiGzDecoder::new(bytes.as_slice()), room);
            bytes = plain
                .context("the archive is damaged or cut short")?
                .with_context(too_large)?;
        }
        self.archive_bytes = before + bytes.len();
        self.archive_depth += 1;
        let outcome =
            if gzipped && ArchiveFormat::of(&bytes).is_none() && paths::extension(path) == "gz" {
                self.add_bytes(&path[..path.len() - ".gz".len()], &bytes);
                Ok(())
            } else {
                Container::of_bytes(bytes).map(|mut container| {
                    let root = container.root();
                    self.add(&mut container, &root, path);
                })
            };
        self.archive_depth -= 1;
        outcome
    }

    pub fn add_bytes(&mut self, path: &str, bytes: &[u8]) {
        // A function object, since archives make this recursive.
        let read: &dyn Fn(usize) -> Result<Option<Vec<u8>>> =
            &|limit| Ok(read_up_to(bytes, limit)?);
        self.add_file(path, read);
    }

    fn tidy_name(&self, path: &str) -> String {
        let from_canvas = self.submission.site == Site::Canvas;
        names::tidy(&self.assignment.languages, paths::base(path), from_canvas).name
    }

    fn need(&self, path: &str) -> Need {
        let (problems, name) = (&self.assignment.problems, self.tidy_name(path));
        let mut asked = self.assignment.automatic().flat_map(|it| &it.files);
        if asked.any(|file| paths::base(file) == paths::base(path)) {
            Need::Code
        } else if names::is_backup(&name) {
            Need::No
        } else if self.assignment.languages.is_code(&name) {
            Need::Code
        } else if problems.iter().any(|problem| problem.custom.is_some())
            || is_asked_for(self.assignment, &name)
        {
            Need::Text
        } else if matches!(paths::extension(&name).as_str(), "" | "txt")
            && !names::is_makefile(&name)
        {
            Need::IfProgram
        } else if data::may_be_data(&name) && !names::is_makefile(&name) {
            Need::Data
        } else {
            Need::No
        }
    }

    /// A marker may open a file that is not text, so its digest is kept, to tell when it changes.
    fn content_of(
        &mut self,
        path: &str,
        read: impl FnOnce(usize) -> Result<Option<Vec<u8>>>,
    ) -> Result<Kept> {
        let mut manual = self.assignment.problems.iter().filter(|it| it.manual);
        let may_be_marked = manual
            .any(|it| it.files.is_empty() || is_asked_for(self.assignment, &self.tidy_name(path)));
        let most = ARCHIVES_MB << 20;
        if !may_be_marked || self.digested_bytes >= most || self.need(path) == Need::Code {
            return self.text_of(path, read);
        }
        let bytes = read(most);
        let whole = bytes.as_ref().ok().and_then(Option::as_ref);
        self.digested_bytes += whole.map_or(most, Vec::len);
        let digest = whole.map(|it| digest([it]));
        let kept = self.text_of(path, |limit| Ok(bytes?.filter(|it| it.len() <= limit)))?;
        Ok(Kept {
            digest: digest.filter(|_| kept.text.is_none()),
            ..kept
        })
    }

    fn text_of(
        &mut self,
        path: &str,
        read: impl FnOnce(usize) -> Result<Option<Vec<u8>>>,
    ) -> Result<Kept> {
        let need = self.need(path);
        let bytes = match need {
            Need::No => None,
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
        let name = self.tidy_name(path);
        let pool = usize::from(is_asked_for(self.assignment, &name));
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

    fn keep(&mut self, path: &str, mut content: Kept) {
        // Copies of the course's library would otherwise be most of what is held for a class.
        let mut support = self
            .assignment
            .problems
            .iter()
            .flat_map(|problem| problem.course_files());
        let is_copy = |text: &str| {
            support.any(|file| {
                paths::base(&file.name) == paths::base(path) && *file.bytes == *text.as_bytes()
            })
        };
        // The kit's own Makefile would be taken for that of a project in one of the kit's folders.
        let is_kits =
            |text: &str| names::is_makefile(paths::base(path)) && text.contains(CHECK_RECIPE);
        if (content.text.as_deref().is_some_and(is_copy)
            || content.text.as_deref().is_some_and(is_kits))
            && !is_asked_for(self.assignment, paths::base(path))
        {
            content = Kept::default();
        }
        let name = self.tidy_name(path);
        if content.text.is_none()
            && content.bytes.is_none()
            && !is_asked_for(self.assignment, &name)
        {
            self.unused.push(path.to_owned());
        }
        self.list(path, content);
    }

    fn list(
        &mut self,
        path: &str,
        Kept {
            text,
            bytes,
            digest,
        }: Kept,
    ) {
        self.submission.add(HandedFile {
            path: path.into(),
            text,
            bytes,
            digest,
            latest: self.attempt,
            first: self.attempt,
            ..HandedFile::default()
        });
    }

    pub fn refuse(&mut self, path: &str, why: &str) {
        self.refusals.push((path.to_owned(), why.to_owned()));
    }

    /// For the instructor, once.
    pub fn flag(&mut self, flag: String) {
        if !self.submission.flags.contains(&flag) {
            self.submission.flags.push(flag);
        }
    }

    pub fn finish(mut self) -> Submission {
        for path in data::drop_unnamed(&mut self.submission.files) {
            if !is_asked_for(self.assignment, &self.tidy_name(&path)) {
                self.unused.push(path);
            }
        }
        let submission = &mut self.submission;
        submission.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.unused.sort();
        self.unused.dedup();
        let is_named = |path: &&String| {
            let mut sources = submission.files.iter().filter_map(|it| it.text.as_ref());
            data::is_data_by_name(path)
                && data::may_be_data(path)
                && sources.any(|it| it.contains(paths::base(path)))
        };
        let is_supplied = |path: &String| {
            let supplied = self.assignment.tree.under("");
            supplied
                .iter()
                .any(|it| paths::base(&it.name) == paths::base(path))
        };
        let too_large = format!("a submission may have {DATA_MB} MB of data files");
        let needed = self
            .unused
            .iter()
            .filter(is_named)
            .filter(|it| !is_supplied(it));
        self.refusals
            .extend(needed.map(|it| (it.clone(), too_large.clone())));
        // A starter kit is full of files that the student did not put there.
        if !self.unused.is_empty() && !self.saw_kit {
            submission
                .notes
                .push(format!("Not used in grading: {}.", listed(&self.unused)));
        }
        self.refusals
            .sort_by(|a, b| (&a.1, &a.0).cmp(&(&b.1, &b.0)));
        let sentence = |same: &[(String, String)]| {
            format!(
                "Could not use {}: {}.",
                listed(same.iter().map(|(path, _)| path)),
                shortened(&same[0].1, 200)
            )
        };
        let refusals: Vec<String> = self
            .refusals
            .chunk_by(|a, b| a.1 == b.1)
            .take(10)
            .map(sentence)
            .collect();
        if submission.files.iter().any(|file| file.text.is_some()) {
            submission.notes.extend(refusals.clone());
            submission.flags.extend(refusals);
        } else if !refusals.is_empty() {
            submission.refused = Some(refusals.join(" "));
        }
        self.submission
    }
}

/// What is kept of a file.
#[derive(Default)]
struct Kept {
    text: Option<String>,
    bytes: Option<Bytes>,
    digest: Option<String>,
}

/// `None` for a built program, a word processor's file and the like.
fn plain_text(bytes: &[u8]) -> Option<String> {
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
