//! Reads a download that has a folder, an archive or some files for each student.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::container::{Container, Kind, Node};
use super::limits::ENTRIES;
use super::names::{self, is_asked_for};
use super::owners::{self, Owned, Row};
use super::sorter::Sorter;
use super::{Attempt, Person};
use crate::model::{Assignment, MANIFEST};
use crate::text::{listed, paths};

const ADVICE: &str = "Put each student's files in a folder of their own";

pub fn read(sorter: &mut Sorter, container: &mut Container, nodes: &[Node]) -> Result<()> {
    let mut entries = Vec::new();
    let is_work = |it: &Node| {
        it.kind == Kind::Folder || names::is_work(&sorter.assignment.languages, &it.name)
    };
    let only_documents = !nodes
        .iter()
        .any(|it| is_work(it) && !it.name.starts_with('.'));
    for node in nodes {
        match owned(sorter.assignment, container, node, only_documents) {
            Ok(entry) => entries.push(entry),
            Err(why) => sorter.leave_out(&node.name, why),
        }
    }
    owners::merge_by_address(&mut entries);
    entries.iter().for_each(|it| add(sorter, container, it));
    check_for_split_people(sorter, &entries)
}

/// Or why it is nobody's.
fn owned<'n>(
    assignment: &Assignment,
    container: &Container,
    node: &'n Node,
    only_documents: bool,
) -> Result<Owned<'n>, &'static str> {
    let (name, languages) = (node.name.as_str(), &assignment.languages);
    let is_work =
        names::is_work(languages, name) || is_for_a_marker(assignment, name, only_documents);
    let (owner, path) = match node.kind {
        Kind::Refused(why) if name.contains('/') || name == ".." => return Err(why),
        _ if name.starts_with('.') => return Err("it is hidden"),
        Kind::Folder if is_results_folder(container, node) => {
            return Err("it holds the grader's results");
        }
        Kind::Folder => (name.to_owned(), String::new()),
        Kind::File if !is_work || names::is_backup(name) => {
            return Err("it is not a folder, an archive or a source file");
        }
        Kind::Refused(_) if !is_work => (name.to_owned(), name.to_owned()),
        _ if is_asked_for(assignment, &names::tidy(languages, name, false).name) => {
            return Err("its name does not say whose it is");
        }
        _ => owners::owner_of_file(assignment, name),
    };
    Ok(Owned {
        node,
        owner,
        path,
        tag: String::new(),
    })
}

/// `ann_essay.pdf` for `essay.pdf`. Beside other work, `ann.pdf` is as likely to be the handout.
fn is_for_a_marker(assignment: &Assignment, name: &str, only_documents: bool) -> bool {
    let manual = assignment.problems.iter().filter(|it| it.manual);
    manual.flat_map(|it| &it.files).any(|asked| {
        paths::extension(asked) == paths::extension(name)
            && (only_documents
                || name
                    .to_lowercase()
                    .ends_with(&paths::base(asked).to_lowercase()))
    })
}

fn add(sorter: &mut Sorter, container: &mut Container, entry: &Owned) {
    let (id, assignment) = (&entry.owner, sorter.assignment);
    let is_new = !sorter.knows(id);
    let person = Person {
        email: owners::address_in(id),
        ..Person::named(id)
    };
    let builder = sorter.student(id, &person);
    builder.begin(Attempt {
        upload: entry.upload(),
        ..Attempt::default()
    });
    builder.add(container, entry.node, &entry.path);
    let files = builder.submission.files.iter();
    let sources = Vec::from_iter(files.filter(|it| it.text.is_some()).map(|it| &it.path));
    let file_names = BTreeSet::from_iter(sources.iter().map(|it| paths::base(it)));
    if !entry.tag.is_empty() && file_names.len() < sources.len() {
        let flag = "A file came more than once, and the download does not say when. The highest \
            number in its name was taken for the latest.";
        builder.flag(flag.to_owned());
    } else if is_new
        && builder.saw_kit
        && sources.is_empty()
        && is_the_assignment(assignment, container, entry.node)
    {
        sorter.students.remove(id);
        sorter.leave_out(&entry.node.name, "it is the assignment's own folder");
    }
}

fn check_for_split_people(sorter: &mut Sorter, entries: &[Owned]) -> Result<()> {
    let problems = &sorter.assignment.problems;
    let is_a_problem = |id: &String| problems.iter().any(|it| it.name.eq_ignore_ascii_case(id));
    ensure!(
        sorter.students.len() < 2 || !sorter.students.keys().all(is_a_problem),
        "{} are named for problems, and not for students. {ADVICE}. For one student's work, use \
         `grader check`",
        listed(sorter.students.keys())
    );
    let firsts = BTreeMap::from_iter(entries.iter().rev().map(|it| (&it.owner, it)));
    let rows = firsts.into_iter().filter_map(|(id, entry)| {
        Some(Row::of(
            sorter.assignment,
            entry,
            &sorter.students.get(id)?.submission,
        ))
    });
    let (folders, files): (Vec<_>, Vec<_>) = rows.partition(|it| it.is_folder);
    refuse_or_flag(sorter, &files)?;
    refuse_or_flag(sorter, &folders)
}

/// Refuses if half of the rows seem to be parts of people. Folders are only flagged, since they are
/// how staff say who is who.
fn refuse_or_flag(sorter: &mut Sorter, rows: &[Row]) -> Result<()> {
    let sets = owners::split_people(sorter.assignment, rows);
    let suspects = BTreeSet::from_iter(sets.iter().flatten().map(|it| it.owner));
    for set in &sets {
        let shown = listed(set.iter().map(|it| it.entry));
        ensure!(
            set[0].is_folder || 2 * suspects.len() < rows.len(),
            "{shown} seem to be one student's, who would get a part of the marks in each of \
             several rows. The names do not show which part is the student. {ADVICE}"
        );
        for row in set {
            sorter.student(row.owner, &Person::default()).flag(format!(
                "{shown} may be one student's. If they are, put them in a group in groups.csv."
            ));
        }
    }
    Ok(())
}

fn is_the_assignment(assignment: &Assignment, container: &mut Container, folder: &Node) -> bool {
    let children = container.children(folder, ENTRIES).unwrap_or_default();
    let manifest = children.iter().find(|node| node.name == MANIFEST);
    let bytes = manifest.and_then(|node| container.read(node, 1 << 20).ok()?);
    bytes.as_deref() == assignment.tree.get(MANIFEST).map(|bytes| &bytes[..])
}

fn is_results_folder(container: &Container, folder: &Node) -> bool {
    let children = container.children(folder, 50).unwrap_or_default();
    children.iter().any(|child| child.name == "grader-state")
}
