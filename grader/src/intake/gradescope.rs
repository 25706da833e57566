//! Reads a Gradescope export: numbered folders, and one YAML file that says whose they are.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use regex::regex;
use serde::Deserialize;

use super::container::{Container, Kind, Node};
use super::limits::METADATA_MB;
use super::sorter::Sorter;
use super::{Attempt, Person, When};
use crate::text::listed;

const METADATA: &str = "submission_metadata.yml";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    #[serde(rename = ":submitters")]
    submitters: Option<Vec<Submitter>>,
    #[serde(rename = ":created_at")]
    created_at: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

pub fn is_export(nodes: &[Node]) -> bool {
    nodes
        .iter()
        .any(|node| node.name == METADATA && node.kind == Kind::File)
}

pub fn read(sorter: &mut Sorter, container: &mut Container, nodes: &[Node]) -> Result<()> {
    let (metadata, others): (Vec<_>, Vec<_>) = nodes.iter().partition(|node| node.name == METADATA);
    let bytes = container
        .read(metadata[0], METADATA_MB << 20)
        .with_context(|| format!("cannot read {METADATA}"))?;
    let bytes =
        bytes.with_context(|| format!("{METADATA} is past the limit of {METADATA_MB} MB"))?;
    let mut records = parse(&essentials(&course_textio::decode(&bytes)));
    drop(bytes);
    for node in others {
        let record = records.remove(&node.name);
        if record.is_none() && !(node.name.starts_with("submission_") && node.kind != Kind::File) {
            sorter.leave_out(&node.name, "it is not one of the export's submissions");
            continue;
        }
        let record = record.unwrap_or_default();
        let time = record.created_at.as_deref().and_then(parse_time);
        let mut people = Vec::from_iter(record.submitters.into_iter().flatten().map(person));
        people.retain(|person| !id_of(person).is_empty());
        // Either of a pair may hand in next time, and the id must stay the same.
        people.sort_by(|a, b| id_of(a).cmp(id_of(b)));
        let known = !people.is_empty();
        let student = if known {
            people.remove(0)
        } else {
            Person::named(&node.name)
        };
        let builder = sorter.student(id_of(&student), &student);
        if !known {
            builder.flag(format!(
                "{METADATA} does not say, in a form that can be read, who handed in {}.",
                node.name
            ));
        }
        builder.submission.partners = people;
        builder.begin(Attempt {
            time,
            ..Attempt::default()
        });
        let is_file = node.kind == Kind::File;
        builder.add(container, node, if is_file { &node.name } else { "" });
    }
    for (name, record) in records {
        let submitters = record.submitters.into_iter().flatten();
        let people = listed(submitters.filter_map(|it| it.name));
        let why = format!("{METADATA} lists it for {people}, but it is not in the export");
        sorter.leave_out(&name, &why);
    }
    Ok(())
}

/// The YAML without what autograders printed, which is nearly all of its size and of its faults.
/// Lines that define an anchor keep their part, since another record may refer to it.
fn essentials(yaml: &str) -> String {
    let (mut kept, mut part) = (String::new(), String::new());
    let mut wanted = true;
    let mut indent = None;
    let mut flush = |part: &mut String, wanted: bool| {
        if wanted || part.contains(": &") {
            kept.push_str(part);
        }
        part.clear();
    };
    for line in yaml.split_inclusive('\n') {
        let text = line.trim_start_matches(' ');
        let depth = line.len() - text.len();
        if depth == 0 && !text.trim().is_empty() {
            flush(&mut part, wanted);
            (wanted, indent) = (true, None);
        } else if text.starts_with(':') && *indent.get_or_insert(depth) == depth {
            flush(&mut part, wanted);
            wanted = text.starts_with(":submitters:") || text.starts_with(":created_at:");
        }
        part.push_str(line);
    }
    flush(&mut part, wanted);
    // Ruby writes `!binary` where the standard has `!!binary`.
    regex!(r"(:(?:name|sid|email): )!binary")
        .replace_all(&kept, "$1!!binary")
        .into_owned()
}

/// If the whole cannot be read, each record is tried alone, so that a bad one costs only its
/// student.
fn parse(yaml: &str) -> BTreeMap<String, Metadata> {
    let documents = |yaml: &str| {
        let budget = serde_saphyr::budget! {
            max_nodes: 50_000_000,
            max_events: 100_000_000,
            max_documents: 1_000_000,
            max_total_scalar_bytes: METADATA_MB << 20,
        };
        let options = serde_saphyr::options! { budget: budget };
        serde_saphyr::from_multiple_with_options::<BTreeMap<String, Metadata>>(yaml, options).ok()
    };
    let one_by_one = || {
        let starts: Vec<usize> = regex!(r"(?m)^\S")
            .find_iter(yaml)
            .map(|key| key.start())
            .chain([yaml.len()])
            .collect();
        starts
            .windows(2)
            .filter_map(|span| documents(&yaml[span[0]..span[1]]))
            .flatten()
            .collect()
    };
    documents(yaml)
        .unwrap_or_else(one_by_one)
        .into_iter()
        .flatten()
        .collect()
}

fn person(submitter: Submitter) -> Person {
    let filled = |text: Option<String>| {
        text.map(|text| text.trim().to_owned())
            .filter(|text| !text.is_empty())
    };
    Person {
        name: filled(submitter.name).unwrap_or_default(),
        site_id: None,
        number: filled(submitter.sid),
        email: filled(submitter.email).map(|email| email.to_lowercase()),
    }
}

/// A submission's own number will not do: it changes with every resubmission.
fn id_of(person: &Person) -> &str {
    person
        .email
        .as_ref()
        .or(person.number.as_ref())
        .unwrap_or(&person.name)
}

/// `2024-09-20 22:35:01.000000000 Z`, or with an offset.
fn parse_time(text: &str) -> Option<When> {
    let text = text
        .trim()
        .replacen(
            ' ',
            "T",
            usize::from(!text.contains('T') || text.ends_with("UTC")),
        )
        .replace(' ', "")
        .replace("UTC", "Z");
    text.parse().ok().map(When::Exact)
}
