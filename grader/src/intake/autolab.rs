//! Reads the names in an Autolab download. Autolab puts the address before the last two parts of
//! `VERSION_FILE`, which gives `ada@example.edu_2_sum.c`, but `2_ada@example.edu_sum_two.c`.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use regex::regex;

use super::label::{Content, Label, label};
use super::names::{self, is_asked_for};
use crate::model::Assignment;

/// One way to read a name. There may be several, since an address may have underscores too.
struct Reading {
    address: String,
    version: u64,
    file: String,
}

/// `None` if the numbers are no versions: half of the students would lose a file, where
/// Autolab gives every version the same name.
pub fn labels<'a>(
    assignment: &Assignment,
    entries: impl Iterator<Item = &'a str>,
) -> Option<Vec<Option<Label>>> {
    let is_asked = |file: &str| {
        let tidy = names::tidy(&assignment.languages, file, false);
        is_asked_for(assignment, &tidy.name)
    };
    let all = Vec::from_iter(entries.map(readings));
    let mut senders = BTreeMap::<&str, HashSet<&str>>::new();
    for it in all.iter().flatten() {
        senders.entry(&it.file).or_default().insert(&it.address);
    }
    // Autolab gives everyone's file the same name.
    let likelihood = |it: &&Reading| {
        let senders = senders[&*it.file].len();
        let length_if_shared = if senders > 1 { it.file.len() } else { 0 };
        (is_asked(&it.file), senders, length_if_shared)
    };
    let chosen = Vec::from_iter(all.iter().map(|it| it.iter().rev().max_by_key(likelihood)));

    let found = || chosen.iter().flatten();
    let versions = BTreeSet::from_iter(found().map(|it| (&it.address, it.version)));
    let highest = BTreeMap::from_iter(versions);
    let is_latest = |it: &Reading| it.version == highest[&it.address];
    let latest = found().filter(|it| is_latest(it));
    let latest: HashSet<_> = latest.map(|it| (&it.address, &it.file)).collect();
    let is_lost = |it: &Reading| !latest.contains(&(&it.address, &it.file));
    let losers = BTreeSet::from_iter(found().filter(|it| is_lost(it)).map(|it| &it.address));
    let to_label = |it: &Reading| {
        let content = if is_latest(it) {
            Content::Work(it.file.clone())
        } else if is_lost(it) {
            Content::Withdrawn(it.file.clone())
        } else {
            Content::Receipt
        };
        let mut label = label(&it.address, &it.address, content);
        (label.student.site_id, label.student.email) = (None, Some(it.address.clone()));
        label.attempt.upload = Some(it.version);
        label
    };
    (2 * losers.len() < highest.len()).then(|| chosen.iter().map(|it| it.map(to_label)).collect())
}

/// The likelier come first.
fn readings(entry: &str) -> Vec<Reading> {
    let version_first = regex!(
        r"^(?<version>[1-9][0-9]{0,2})_(?<start>[^@]+)(?<host>@[A-Za-z0-9.-]+)_(?<end>[^_]*_[^_]+)$"
    );
    let address_first =
        regex!(r"^(?<address>[^@\s]+@[A-Za-z0-9.-]+)_(?<version>[0-9]{1,4})_(?<file>.+)$");
    let reading = |address: &str, version: &str, file: &str| Reading {
        address: address.to_lowercase(),
        version: version.parse().unwrap_or_default(),
        file: file.to_owned(),
    };
    let mut all = Vec::new();
    if let Some(found) = version_first.captures(entry) {
        let start = &found["start"];
        let cuts = start.match_indices('_').map(|(at, _)| at + 1);
        for (before, user) in [0].into_iter().chain(cuts).map(|at| start.split_at(at)) {
            all.push(reading(
                &format!("{user}{}", &found["host"]),
                &found["version"],
                &format!("{before}{}", &found["end"]),
            ));
        }
    }
    let found = address_first.captures(entry);
    all.extend(found.map(|it| reading(&it["address"], &it["version"], &it["file"])));
    all
}
