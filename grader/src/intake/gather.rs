//! Collects one student's files from folders and archives into a submission.

use std::collections::VecDeque;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;

use super::container::{ArchiveFormat, Container, Kind, Node, TOO_DEEP, read_up_to};
use super::content::{ContentReader, Kept};
use super::data;
use super::limits::{ARCHIVE_DEPTH, ARCHIVES_MB, DATA_MB, ENTRIES, FOLDER_DEPTH};
use super::names::is_asked_for;
use super::select::{files_named, related_files};
use super::spool::Spool;
use super::{Attempt, HandedFile, Person, Site, Submission, names};
use crate::model::{Assignment, CHECK_RECIPE, MANIFEST, PRIVATE_FOLDERS, PUBLIC_FOLDERS};
use crate::text::{listed, paths, shortened};

pub struct SubmissionBuilder<'a> {
    assignment: &'a Assignment,
    pub submission: Submission,
    attempt: Attempt,
    entries: usize,
    archive_bytes: usize,
    archive_depth: usize,
    contents: ContentReader<'a>,
    unused: Vec<String>,
    /// Each a path and a reason.
    refusals: Vec<(String, String)>,
    /// Whether there were too many files to look at them all.
    pub overflowed: bool,
    /// Whether a folder held an `assignment.toml`.
    pub saw_kit: bool,
}

impl<'a> SubmissionBuilder<'a> {
    pub fn new(
        assignment: &'a Assignment,
        spool: Option<&'a Spool>,
        site: Site,
        id: &str,
        student: Person,
    ) -> Self {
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
            contents: ContentReader::new(assignment, spool),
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
            self.contents
                .read(path, &self.tidy_name(path), read)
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
            content = self.contents.only_for_markers(content);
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
            revision: digest.clone(),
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
        // A marker reads whatever there is, unless their problem has the files that it names.
        let is_there = |name: &String| {
            !files_named(self.assignment, submission, name).is_empty()
                && related_files(self.assignment, submission, name).is_empty()
        };
        let mut manual = self.assignment.problems.iter().filter(|it| it.manual);
        let is_read = manual.any(|it| it.files.is_empty() || !it.files.iter().all(is_there));
        if !self.unused.is_empty() && !self.saw_kit && !is_read {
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
