//! Whose an entry is, in a download that has no site's shape. Nobody may end up with two rows.

use std::collections::{BTreeMap, BTreeSet};

use regex::regex;

use super::Submission;
use super::container::{Kind, Node};
use super::names::{self, is_asked_for, same_name};
use crate::model::{Assignment, Problem};
use crate::text::{paths, words};

const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];
/// A name that more rows share is a section's or a degree's, and no person's.
const MOST_UPLOADS: usize = 8;

/// An entry at the top of the download.
pub struct Owned<'n> {
    pub node: &'n Node,
    pub owner: String,
    /// Its path in the owner's submission.
    pub path: String,
    /// What tells it from the owner's other entries, where they were merged by their address.
    pub tag: String,
}

impl Owned<'_> {
    /// The tag's digits, which are likely to grow with time.
    pub fn upload(&self) -> Option<u64> {
        let digits = self.tag.replace(|c: char| !c.is_ascii_digit(), "");
        digits.parse().ok()
    }
}

/// The one mail address in a name, in lower case.
pub fn address_in(name: &str) -> Option<String> {
    let address = regex!(r"[a-z0-9._%+'-]+@(?:[a-z0-9-]+\.)+[a-z]{2,}");
    let name = name.to_lowercase();
    let found = BTreeSet::from_iter(address.find_iter(&name).map(|it| it.as_str()));
    let only = found.first().filter(|_| found.len() == 1);
    only.map(|it| (*it).to_owned())
}

fn programs<'a>(assignment: &'a Assignment, problem: &'a Problem) -> impl Iterator<Item = &'a str> {
    let names = problem.files.iter().map(|it| paths::base(it));
    names.filter(|it| assignment.languages.is_code(it))
}

/// One letter or a bare number may as well be a part of the student's name.
fn is_named_for(problem: &Problem, file: &str) -> bool {
    let name = &problem.name;
    name.len() > 1 && name.contains(char::is_alphabetic) && words(name) == words(paths::stem(file))
}

fn asks_for_several(assignment: &Assignment) -> bool {
    let all = assignment.problems.iter();
    let names = all.flat_map(|it| programs(assignment, it));
    BTreeSet::from_iter(names.map(paths::stem)).len() > 1
}

/// The owner and the file's own name. `ada.c` and `ada.tar.gz` are Ada's, and so is `ada_sum.c` where
/// `sum.c` is asked for. Where other files are asked for too, so are `sum_ada.c` and `AdaSum.c`, and
/// `AdaP1.c` if a problem is named `p1`.
pub fn owner_of_file(assignment: &Assignment, name: &str) -> (String, String) {
    let tidied = |name: &str| names::tidy(&assignment.languages, name, false).name;
    let tidy = tidied(name);
    let mut splits = tidy
        .match_indices(['_', '-', ' '])
        .map(|(index, _)| (&tidy[..index], &tidy[index + 1..]));
    let named = |(owner, file): &(&str, &str)| !owner.is_empty() && is_asked_for(assignment, file);
    if let Some((owner, _)) = splits.find(named) {
        let file = name.get(owner.len() + 1..).unwrap_or(name);
        return (
            owner.trim_end_matches(['_', '-', ' ']).to_owned(),
            file.trim_start_matches(['_', '-', ' ']).to_owned(),
        );
    }
    if asks_for_several(assignment) {
        let (stem, extension) = (paths::stem(&tidy), paths::extension(&tidy));
        let cuts = word_boundaries(stem);
        let spans = cuts.iter().flat_map(|&start| {
            let ends = cuts.iter().filter(move |end| **end > start);
            ends.map(move |&end| (start, end))
        });
        let parts = spans.map(|(start, end)| {
            let around = [&stem[..start], &stem[end..]].map(|it| it.trim_matches(SEPARATORS));
            let file = stem[start..end].trim_matches(SEPARATORS);
            let owner = around.join("_").trim_matches('_').to_owned();
            (owner, format!("{file}.{extension}"))
        });
        let is_a_file = |file: &str| is_asked_for(assignment, &tidied(file));
        let is_a_problem = |file: &str| assignment.problems.iter().any(|it| is_named_for(it, file));
        let named = parts
            .filter(|(owner, file)| !owner.is_empty() && (is_a_file(file) || is_a_problem(file)));
        if let Some(longest) = named.max_by_key(|(_, file)| (is_a_file(file), file.len())) {
            return longest;
        }
    }
    // `ada (1).zip` may be a second Ada, so the number stays.
    let mut owner = paths::stem(name);
    if paths::extension(owner) == "tar"
        || names::is_work(&assignment.languages, owner) && paths::extension(name) == "txt"
    {
        owner = paths::stem(owner);
    }
    (owner.to_owned(), name.to_owned())
}

/// Both ends, each separator, and where a word starts without one, as in `AdaSum` and `1001sum`.
fn word_boundaries(name: &str) -> Vec<usize> {
    let is_boundary = |last: char, next: char| {
        SEPARATORS.contains(&next) || words(&format!("{last}{next}")).len() > 1
    };
    let pairs = name.chars().zip(name.char_indices().skip(1));
    let inner = pairs.filter_map(|(last, (at, next))| is_boundary(last, next).then_some(at));
    [0].into_iter().chain(inner).chain([name.len()]).collect()
}

/// If one address is in several owners' names, the addresses are the owners.
pub fn merge_by_address(entries: &mut [Owned]) {
    let owners = BTreeSet::from_iter(entries.iter().map(|it| &it.owner));
    let addresses = Vec::from_iter(owners.iter().filter_map(|it| address_in(it)));
    if BTreeSet::from_iter(&addresses).len() == addresses.len() {
        return;
    }
    let (mut seen, mut repeaters) = (BTreeSet::new(), BTreeSet::new());
    for entry in entries.iter_mut() {
        let Some(address) = address_in(&entry.owner) else {
            continue;
        };
        let rest = entry.owner.to_lowercase().replace(&address, "");
        (entry.owner, entry.tag) = (address, rest.trim_matches(SEPARATORS).to_owned());
        if !seen.insert((entry.owner.clone(), entry.path.clone())) {
            repeaters.insert(entry.owner.clone());
        }
    }
    // Two questions may each have a `main.py`, so neither copy may replace the other.
    for entry in entries
        .iter_mut()
        .filter(|it| repeaters.contains(&it.owner))
    {
        let path = paths::join(&entry.tag, &entry.path);
        entry.path = path.trim_end_matches('/').to_owned();
    }
}

/// A submission, as far as its names tell.
pub struct Row<'a> {
    pub owner: &'a str,
    /// Its first entry in the download.
    pub entry: &'a str,
    pub is_folder: bool,
    /// The problems that its files are named for.
    problems: Vec<usize>,
    /// Whether the entry's name is more than its owner's.
    names_a_file: bool,
}

impl<'a> Row<'a> {
    pub fn of(assignment: &Assignment, entry: &'a Owned, work: &Submission) -> Self {
        let languages = &assignment.languages;
        let tidy = |path: &str| names::tidy(languages, paths::base(path), false).name;
        let files = Vec::from_iter(work.files.iter().map(|it| tidy(&it.path)));
        let is_answered = |&index: &usize| {
            let problem = &assignment.problems[index];
            let is_answer =
                |asked, it| same_name(languages, asked, it) || is_named_for(problem, it);
            programs(assignment, problem).any(|asked| files.iter().any(|it| is_answer(asked, it)))
        };
        Self {
            is_folder: entry.node.kind == Kind::Folder,
            owner: &entry.owner,
            entry: &entry.node.name,
            problems: (0..assignment.problems.len()).filter(is_answered).collect(),
            names_a_file: entry.path != entry.node.name,
        }
    }

    fn fields(&self) -> Vec<String> {
        let owner = self.owner.to_lowercase();
        let fields = owner.split(['_', '-', ' ']).filter(|it| !it.is_empty());
        fields.map(str::to_owned).collect()
    }
}

/// The sets of rows that each seem to be one person's, the smallest first.
pub fn split_people<'r>(assignment: &Assignment, rows: &'r [Row]) -> Vec<Vec<&'r Row<'r>>> {
    let mut sets = split_by_problem(assignment, rows);
    sets.extend(split_by_number(rows));
    if sets.is_empty() {
        sets = split_by_spelling(rows);
    }
    let addresses = |set: &Vec<&Row>| {
        BTreeSet::from_iter(
            set.iter()
                .flat_map(|it| it.fields())
                .filter(|it| it.contains('@')),
        )
        .len()
    };
    sets.retain(|it| addresses(it) < 2);
    sets.sort_by_key(Vec::len);
    sets
}

/// No row answers two problems, and rows for different problems share a part of their names.
fn split_by_problem<'r>(assignment: &Assignment, rows: &'r [Row]) -> Vec<Vec<&'r Row<'r>>> {
    let problems = assignment.problems.iter();
    let with_programs = problems.filter(|it| programs(assignment, it).next().is_some());
    let with_programs = with_programs.count();
    if with_programs < 2
        || !asks_for_several(assignment)
        || rows.iter().any(|it| it.problems.len() > 1)
    {
        return Vec::new();
    }
    let mut by_field = BTreeMap::<String, Vec<&Row>>::new();
    // A folder or an archive with other names inside may hold every answer.
    let is_partial =
        |it: &&Row| !it.problems.is_empty() || !(it.is_folder || names::is_archive(it.entry));
    for row in rows.iter().filter(is_partial) {
        let mut fields = BTreeSet::from_iter(row.fields());
        if row.problems.is_empty() && address_in(row.owner).is_none() {
            fields.extend(words(row.owner));
        }
        // Nothing shows where the words of `adasum` part, so `ada` is only a suspicion.
        for file in assignment
            .problems
            .iter()
            .flat_map(|it| programs(assignment, it))
        {
            let (owner, stem) = (row.owner.to_lowercase(), paths::stem(file).to_lowercase());
            let rest = owner.strip_suffix(&stem).or(owner.strip_prefix(&stem));
            fields.extend(rest.filter(|it| !it.is_empty()).map(str::to_owned));
        }
        for field in fields {
            by_field.entry(field).or_default().push(row);
        }
    }
    let is_a_person = |set: &Vec<&Row>| {
        let kinds = BTreeSet::from_iter(set.iter().map(|it| &it.problems)).len();
        let are_unnamed = set.iter().all(|it| it.problems.is_empty());
        let most = if are_unnamed { with_programs } else { kinds };
        let is_everyones = set.len() == rows.len() && most < set.len();
        set.len() > 1 && (kinds > 1 || are_unnamed) && !is_everyones
    };
    by_field.into_values().filter(is_a_person).collect()
}

/// Two files answer different problems, and one's name has all the words of the other's: `ada` and `ada_hw1`.
fn split_by_spelling<'r>(rows: &'r [Row]) -> Vec<Vec<&'r Row<'r>>> {
    let partial = rows
        .iter()
        .filter(|it| !it.is_folder && !it.problems.is_empty());
    let partial = Vec::from_iter(partial.map(|it| (it, BTreeSet::from_iter(words(it.owner)))));
    let mut sets = Vec::new();
    for (at, (one, own)) in partial.iter().enumerate() {
        for (other, others) in &partial[..at] {
            if one.problems.iter().all(|it| !other.problems.contains(it))
                && (own.is_subset(others) || others.is_subset(own))
            {
                sets.push(vec![*other, *one]);
            }
        }
    }
    sets
}

/// Every row's name has a number, and a few differ in nothing else: `ada_501` and `ada_509`.
fn split_by_number<'r>(rows: &'r [Row]) -> Vec<Vec<&'r Row<'r>>> {
    let mut by_name = BTreeMap::<Vec<String>, Vec<&Row>>::new();
    for row in rows {
        let is_number = |it: &String| regex!(r"^v?[0-9][0-9.t:]*$").is_match(it);
        let (numbers, name): (Vec<_>, Vec<_>) = row.fields().into_iter().partition(is_number);
        // People number their own samples `right-1.c` and `sample-001.c`.
        let is_given_by_a_site =
            |it: &String| row.names_a_file || it.len() > 2 && !it.starts_with('0');
        if row.is_folder || !numbers.iter().any(is_given_by_a_site) {
            return Vec::new();
        }
        by_name.entry(name).or_default().push(row);
    }
    by_name.remove(&Vec::new());
    if by_name.len() < 2 {
        return Vec::new();
    }
    let sets = by_name.into_values();
    sets.filter(|it| (2..=MOST_UPLOADS).contains(&it.len()))
        .collect()
}
