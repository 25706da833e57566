//! Reads who handed in what, and when, from the names that course sites give to files.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::DateTime;
use regex::{Captures, regex};

use super::container::{Container, Kind, Node};
use super::label::{Content, Label, label};
use super::{Person, Site, When, autolab, canvas};
use crate::model::Assignment;

/// The site whose names at least half of the entries have, and a label for each entry that has one.
pub fn recognise(
    assignment: &Assignment,
    container: &mut Container,
    nodes: &[Node],
) -> Option<(Site, Vec<Option<Label>>)> {
    let each = |read: fn(&str) -> Option<Label>| {
        nodes
            .iter()
            .map(|node| read(&node.name))
            .collect::<Vec<_>>()
    };
    let counted = nodes
        .iter()
        .filter(|node| node.name != "index.html")
        .count();
    let enough = |found: usize| found > 0 && 2 * found >= counted;
    let fits = |labels: &Vec<Option<Label>>| enough(labels.iter().flatten().count());
    if let Some(labels) = Some(each(moodle)).filter(fits) {
        return Some((Site::Moodle, labels));
    }
    if let Some(mut labels) = Some(each(brightspace)).filter(fits) {
        // One of the two numbers is the student's, and the other the assignment's.
        let user_is_second = ids_are_shared(&labels);
        for (label, node) in labels.iter_mut().zip(nodes).filter(|_| user_is_second) {
            if let Some(label) = label {
                label.id = node
                    .name
                    .split(['-', ' '])
                    .nth(1)
                    .unwrap_or_default()
                    .to_owned();
                label.student.site_id = Some(label.id.clone());
            }
        }
        return Some((Site::Brightspace, labels));
    }
    if let Some(mut labels) = Some(each(blackboard)).filter(fits) {
        find_blackboard_users(container, nodes, &mut labels);
        return Some((Site::Blackboard, labels));
    }
    let names = || nodes.iter().map(|node| node.name.as_str());
    if let Some(labels) = autolab::labels(assignment, names()).filter(fits) {
        return Some((Site::Autolab, labels));
    }
    // People name folders and files `ada_2024_09_hw` too. Canvas makes no folders and shares no
    // ids.
    let labels = canvas::labels(names());
    let files = labels
        .iter()
        .zip(nodes)
        .filter(|(label, node)| label.is_some() && node.kind != Kind::Folder)
        .count();
    (files > 0 && fits(&labels) && !ids_are_shared(&labels) && !names_have_several_ids(&labels))
        .then_some((Site::Canvas, labels))
}

/// Whether that is so for most names, and not just for a pair of namesakes. The numbers are then
/// those of questions or uploads.
fn names_have_several_ids(labels: &[Option<Label>]) -> bool {
    let mut ids = BTreeMap::<&str, BTreeSet<&str>>::new();
    for label in labels.iter().flatten() {
        ids.entry(&label.student.name)
            .or_default()
            .insert(&label.id);
    }
    let several = ids.values().filter(|it| it.len() > 1).count();
    several > 1 && 2 * several > ids.len()
}

/// Whether one id stands for most of several names.
fn ids_are_shared(labels: &[Option<Label>]) -> bool {
    let ids: BTreeSet<_> = labels.iter().flatten().map(|label| &label.id).collect();
    let people: BTreeSet<_> = labels
        .iter()
        .flatten()
        .map(|label| (&label.id, &label.student.name))
        .collect();
    ids.len() == 1 && people.len() > 1
}

fn text<'a>(found: &Captures<'a>, group: &str) -> &'a str {
    found.name(group).map_or("", |part| part.as_str())
}

/// A student's file, under the name that the group `file` holds.
fn work(found: &Captures) -> Content {
    Content::Work(text(found, "file").to_owned())
}

/// The default group, of those who are in no other, has no number.
fn moodle(entry: &str) -> Option<Label> {
    let form = regex!(
        r"^(?<name>.*?)_(?:(?<id>[0-9]*)_)?(?<kind>assignsubmission_(?<plugin>[a-z]+))(?:_(?<file>.*))?$"
    );
    let found = form.captures(entry)?;
    let (name, id, plugin) = (
        text(&found, "name"),
        text(&found, "id"),
        text(&found, "plugin"),
    );
    let content = if plugin == "onlinetext" {
        Content::Typed
    } else {
        work(&found)
    };
    Some(Label {
        feedback_prefix: Some(format!("{}_", &entry[..found.name("kind")?.end()])),
        ..label(if id.is_empty() { "0" } else { id }, name, content)
    })
}

fn brightspace(entry: &str) -> Option<Label> {
    let form = regex!(
        r"^(?<id>[0-9]+)-[0-9]+ - (?<who>.+?) ?- (?<date>[^-]*[0-9]{4},? [0-9]{1,2}[:_]?[0-9]{2}(?:\s?[AaPp][Mm])?)(?: - (?<file>.+))?$"
    );
    let found = form.captures(entry)?;
    let who = text(&found, "who");
    let (before, name) = who.rsplit_once(" - ").unwrap_or(("", who));
    let is_number = |word: &str| word.contains(|c: char| c.is_ascii_digit()) && !word.contains(' ');
    let (number, name) = name
        .split_once(' ')
        .filter(|(first, _)| is_number(first))
        .unwrap_or((before, name));
    let mut label = label(text(&found, "id"), name, work(&found));
    label.student.number = is_number(number).then(|| number.to_owned());
    label.attempt.time = brightspace_time(text(&found, "date")).map(When::Civil);
    Some(label)
}

/// `Sep 20, 2024 926 PM`. A date in another language is an unknown time.
fn brightspace_time(date: &str) -> Option<DateTime> {
    let date = date
        .replace([',', '.', ':', '_'], "")
        .to_uppercase()
        .replace("AM", " AM")
        .replace("PM", " PM");
    let words: Vec<&str> = date.split_whitespace().collect();
    let [first, second, year, clock, half @ ..] = words.as_slice() else {
        return None;
    };
    let (month, day) = if first.starts_with(char::is_alphabetic) {
        (first, second)
    } else {
        (second, first)
    };
    let format = if half.is_empty() {
        "%b %d %Y %H%M"
    } else {
        "%b %d %Y %I%M%p"
    };
    let (month, half) = (month.get(..3)?, half.concat());
    DateTime::strptime(format, format!("{month} {day} {year} {clock:0>4}{half}")).ok()
}

/// The id is `ASSIGNMENT_USER` for now, since either may hold underscores.
fn blackboard(entry: &str) -> Option<Label> {
    let form =
        regex!(r"^(?<head>.+?_.+?)_[^_]+_(?<time>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?<file>.+)|\.txt)$");
    let found = form.captures(entry)?;
    let content = found.name("file").map_or(Content::Receipt, |file| {
        Content::Work(file.as_str().to_owned())
    });
    let mut label = label(text(&found, "head"), "", content);
    label.attempt.time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", text(&found, "time"))
        .ok()
        .map(When::Civil);
    Some(label)
}

/// A receipt starts with `Name: Full Name (user)`, which shows where the assignment's title ends.
/// Without any receipt, the title is what all the names start with.
fn find_blackboard_users(container: &mut Container, nodes: &[Node], labels: &mut [Option<Label>]) {
    let mut people: BTreeMap<String, (String, String)> = BTreeMap::new();
    for (label, node) in labels.iter().zip(nodes) {
        if let Some(label) = label
            .as_ref()
            .filter(|label| label.content == Content::Receipt)
            && let Ok(Some(bytes)) = container.read(node, 1 << 20)
            && let Some((_, line)) = course_textio::decode(&bytes)
                .lines()
                .next()
                .and_then(|line| line.split_once([':', '：']))
            && let Some((name, user)) = line
                .trim()
                .strip_suffix(')')
                .and_then(|line| line.rsplit_once('('))
            && label.id.ends_with(&format!("_{user}"))
        {
            people.insert(label.id.clone(), (name.trim().to_owned(), user.to_owned()));
        }
    }
    let heads: Vec<String> = labels
        .iter()
        .flatten()
        .map(|label| label.id.clone())
        .collect();
    let title = match people.first_key_value() {
        Some((head, (_, user))) => &head[..head.len() - user.len()],
        None => (heads[0]
            .rmatch_indices('_')
            .map(|(index, _)| &heads[0][..=index]))
        .find(|title| heads.iter().all(|head| head.starts_with(title)))
        .unwrap_or_default(),
    };
    for label in labels.iter_mut().flatten() {
        let user = label.id.strip_prefix(title).unwrap_or(&label.id).to_owned();
        let (name, user) = people
            .get(&label.id)
            .cloned()
            .unwrap_or((user.clone(), user));
        let email = user.contains('@').then(|| user.clone());
        label.student = Person {
            name,
            site_id: Some(user.clone()),
            number: None,
            email,
        };
        label.id = user;
    }
}
