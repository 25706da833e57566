//! Tells what kind of download this is, and sorts its entries by student.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::container::{Container, Kind, Node};
use super::gather::SubmissionBuilder;
use super::label::{Content, Label};
use super::limits::DOWNLOAD_ENTRIES;
use super::names::{ReportForm, is_asked_for};
use super::sites;
use super::sorter::{Download, Sorter};
use super::spool::Spool;
use super::{Site, gradescope, mail, names, plain};
use crate::language::Languages;
use crate::model::Assignment;
use crate::text::{mentions, paths, words};

/// How many folders may wrap a download.
const WRAPPERS: usize = 4;

/// What is wrong with one student's work is recorded in their submission, and is no error.
pub fn read_class(path: &Path, assignment: &Assignment) -> Result<Download> {
    read_class_into(path, assignment, &Spool::default())
}

/// The same, with the files that are not kept as text put in `spool`.
pub fn read_class_into(path: &Path, assignment: &Assignment, spool: &Spool) -> Result<Download> {
    let mut sorter = Sorter {
        assignment,
        spool,
        site: Site::Folder,
        students: BTreeMap::new(),
        left_out: Vec::new(),
    };
    let given = Node::given(path)?;
    sorter
        .read(given)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let mut submissions =
        Vec::from_iter(sorter.students.into_values().map(SubmissionBuilder::finish));
    submissions.sort_by(|a, b| a.id.cmp(&b.id));
    if submissions.is_empty() {
        let reasons = sorter
            .left_out
            .iter()
            .take(5)
            .map(|left| format!("\n  left out {}: {}", left.what, left.why));
        bail!(
            "found no submissions in {}. Give a course site's download, a mailbox, or a folder \
             with one folder, archive or file for each student. For one student's work, use \
             `grader check`{}",
            path.display(),
            reasons.collect::<String>()
        );
    }
    Ok(Download {
        site: sorter.site,
        submissions,
        left_out: sorter.left_out,
    })
}

fn entries(container: &Container, folder: &Node) -> Result<Vec<Node>> {
    let mut nodes = container.children(folder, DOWNLOAD_ENTRIES)?;
    ensure!(
        nodes.len() <= DOWNLOAD_ENTRIES,
        "it has more than {DOWNLOAD_ENTRIES} entries"
    );
    nodes.retain(|node| !names::is_litter(&node.name));
    Ok(nodes)
}

/// The archive on disk that this node is, if it is one.
fn unpack(node: &Node) -> Result<Option<(Container, Vec<Node>)>> {
    let Some(path) = node.on_disk().filter(|_| node.kind == Kind::File) else {
        return Ok(None);
    };
    let Some(container) = Container::of_download(path)? else {
        return Ok(None);
    };
    let nodes = entries(&container, &container.root())?;
    Ok(Some((container, nodes)))
}

/// The one folder or archive among loose files that are nobody's work.
fn only_wrapper<'n>(languages: &Languages, nodes: &'n [Node]) -> Option<&'n Node> {
    let is_loose = |node: &Node| {
        node.name.starts_with('.')
            || node.kind == Kind::File && !names::is_work(languages, &node.name)
    };
    let mut others = nodes.iter().filter(|node| !is_loose(node));
    others.next().filter(|_| others.next().is_none())
}

impl Sorter<'_> {
    fn is_work(&self, name: &str) -> bool {
        names::is_work(&self.assignment.languages, name)
    }

    fn tidy(&self, name: &str) -> String {
        names::tidy(&self.assignment.languages, name, false).name
    }

    fn read(&mut self, given: Node) -> Result<()> {
        let mut disk = Container::default();
        let (mut container, mut nodes) = if given.kind == Kind::Folder {
            let nodes = entries(&disk, &given)?;
            (disk, nodes)
        } else if let Some(archive) = unpack(&given)? {
            archive
        } else if mail::is_mail(&self.assignment.languages, &mut disk, &given) {
            (disk, vec![given])
        } else {
            bail!(
                "it is not a folder, a zip, a tar archive or a mailbox. For one student's file, \
                 use `grader check`"
            );
        };
        if self.read_site(&mut container, &nodes, WRAPPERS)? {
            return Ok(());
        }
        if let Some(inner) = self.wrapped_class(&container, &nodes, WRAPPERS) {
            self.leave_out_loose(&nodes);
            nodes = inner;
        }
        plain::read(self, &mut container, &nodes)
    }

    fn leave_out_loose(&mut self, nodes: &[Node]) {
        let container = only_wrapper(&self.assignment.languages, nodes).map(|node| &node.name);
        for node in nodes.iter().filter(|node| Some(&node.name) != container) {
            self.leave_out(&node.name, "it lies outside the download");
        }
    }

    /// Reads the entries if they are a course site's or mail, or wrap such a download.
    fn read_site(
        &mut self,
        container: &mut Container,
        nodes: &[Node],
        wrappers: usize,
    ) -> Result<bool> {
        if gradescope::is_export(nodes) {
            self.site = Site::Gradescope;
            gradescope::read(self, container, nodes)?;
            return Ok(true);
        }
        if let Some((site, labels)) = sites::recognise(self.assignment, container, nodes) {
            self.site = site;
            self.read_labelled(container, nodes, labels);
            return Ok(true);
        }
        let is_mail = |node: &&Node| mail::is_mail(&self.assignment.languages, container, node);
        let is_work = |node: &&Node| node.kind == Kind::Folder || self.is_work(&node.name);
        if nodes.iter().filter(is_mail).count() > nodes.iter().filter(is_work).count() {
            self.site = Site::Mail;
            mail::read(self, container, nodes)?;
            return Ok(true);
        }
        let Some(wrapper) =
            only_wrapper(&self.assignment.languages, nodes).filter(|_| wrappers > 0)
        else {
            return Ok(false);
        };
        // What cannot be opened here may be one student's, and is then refused as theirs.
        let found = if wrapper.kind == Kind::Folder {
            let Ok(inner) = entries(container, wrapper) else {
                return Ok(false);
            };
            self.read_site(container, &inner, wrappers - 1)?
        } else if paths::extension(&wrapper.name) == "zip"
            && let Ok(Some((mut container, inner))) = unpack(wrapper)
        {
            self.read_site(&mut container, &inner, wrappers - 1)?
        } else {
            false
        };
        if found {
            self.leave_out_loose(nodes);
        }
        Ok(found)
    }

    /// The students inside a lone folder, unless that folder looks like one student's own.
    fn wrapped_class(
        &self,
        container: &Container,
        nodes: &[Node],
        wrappers: usize,
    ) -> Option<Vec<Node>> {
        let folder = only_wrapper(&self.assignment.languages, nodes)
            .filter(|node| node.kind == Kind::Folder && wrappers > 0)?;
        let inner = entries(container, folder).ok()?;
        let is_part_of_one = |node: &Node| {
            is_asked_for(self.assignment, &self.tidy(&node.name))
                || ["src", "include", "lib", "test", "tests", "old", "backup"]
                    .contains(&node.name.as_str())
                || self.assignment.problems.iter().any(|problem| {
                    let is_filler = |word: &String| {
                        word.starts_with(char::is_numeric)
                            || ["hw", "p", "q", "problem", "part"].contains(&word.as_str())
                    };
                    let own = words(&problem.name);
                    mentions(&node.name, &problem.name)
                        && words(&node.name)
                            .iter()
                            .all(|word| own.contains(word) || is_filler(word))
                })
        };
        let (own, others): (Vec<&Node>, Vec<&Node>) =
            inner.iter().partition(|node| is_part_of_one(node));
        // Zipping a class's folder always wraps it. On disk, a lone folder of sources is one
        // student's.
        let is_student = |node: &&Node| match node.kind {
            Kind::Folder => !names::is_tool_folder(&node.name),
            _ => {
                names::is_archive(&node.name)
                    || folder.on_disk().is_none() && self.is_work(&node.name)
            }
        };
        if others.into_iter().filter(is_student).count() >= 2 + 2 * own.len() {
            return Some(inner);
        }
        self.wrapped_class(container, &inner, wrappers - 1)
            .filter(|_| own.is_empty())
    }

    fn read_labelled(
        &mut self,
        container: &mut Container,
        nodes: &[Node],
        labels: Vec<Option<Label>>,
    ) {
        let mut labelled = Vec::new();
        for (node, label) in nodes.iter().zip(labels) {
            match label {
                Some(label) => labelled.push((node, label)),
                None if node.name == "index.html" => {}
                None => self.leave_out(
                    &node.name,
                    &format!("it is not named like the rest of {}", self.site.title()),
                ),
            }
        }
        labelled.sort_by_key(|(_, label)| (label.attempt.time, label.attempt.upload));
        for (node, label) in labelled {
            let builder = self.student(&label.id, &label.student);
            if builder.submission.student.name != label.student.name {
                let first = &builder.submission.student.name;
                builder.flag(format!(
                    "Files under one id came from both {first} and {}.",
                    label.student.name
                ));
            }
            builder.begin(label.attempt);
            let submission = &mut builder.submission;
            let upload = match &label.content {
                Content::Work(name) if submission.site == Site::Canvas => Some(name.clone()),
                _ => None,
            };
            let can_carry_a_report = label.content != Content::Typed
                && upload
                    .as_deref()
                    .is_none_or(|it| ReportForm::under(it).is_some());
            if label.feedback_prefix.is_some()
                && (submission.feedback_prefix.is_none() || can_carry_a_report)
            {
                (submission.feedback_prefix, submission.feedback_name) =
                    (label.feedback_prefix, upload);
            }
            match label.content {
                Content::Work(name) if names::is_litter(&name) => {}
                Content::Work(name) if name.is_empty() && node.kind == Kind::File => {
                    builder.add(container, node, &node.name)
                }
                Content::Work(name) if matches!(name.as_str(), "." | "..") => {
                    builder.refuse(&node.name, "its path leads out of its folder")
                }
                Content::Work(name) => builder.add(container, node, &name),
                Content::Typed => builder.flag(
                    "Text or a link was typed into the site. Only files are graded.".to_owned(),
                ),
                Content::Withdrawn(name) => builder.flag(format!(
                    "{name} is only in an earlier version, and only the last version is graded."
                )),
                Content::Receipt => {}
            }
        }
    }
}
