//! Follows each person through a term, though a course site may number them anew for each assignment.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::matching::match_up;
use super::people::new_id;
use super::roster::{self, Entry};
use super::staff::Staff;
use super::student::{Student, plain};
use crate::intake::{Person, Site};
use crate::sheet::Sheet;
use crate::store::{CourseSettings, Member};
use crate::text::{names_clash, squeezed, words};

/// All that a roster may know a member by.
fn keys(member: &Member) -> HashSet<String> {
    let site_id = member.person.site_id.iter().map(|id| format!("site {id}"));
    let name = member.ids.is_empty().then(|| squeezed(&member.person.name));
    site_id
        .chain(member.ids.iter().map(|id| plain(id)))
        .chain(name)
        .collect()
}

/// The places of a member now and before, for each who was on an earlier roster. The surest pairs are taken first.
fn same_people(now: &[Member], earlier: &[Member]) -> HashMap<usize, usize> {
    let mut places = HashMap::<String, Vec<usize>>::new();
    for (at, member) in earlier.iter().enumerate() {
        keys(member)
            .into_iter()
            .for_each(|key| places.entry(key).or_default().push(at));
    }
    let mut pairs = Vec::new();
    for (at, member) in now.iter().enumerate() {
        let own = keys(member);
        for &old in own.iter().filter_map(|key| places.get(key)).flatten() {
            let (shared, names) = (
                keys(&earlier[old]).intersection(&own).count(),
                [&earlier[old], member].map(|it| &it.person.name),
            );
            // A list may number its rows anew, so an id alone does not make two names one person.
            if shared > 1 || !names_clash(names[0], names[1]) {
                pairs.push((Reverse((shared, names[0] == names[1])), at, old));
            }
        }
    }
    pairs.sort();
    let (mut found, mut used) = (HashMap::new(), HashSet::new());
    for (_, at, old) in pairs {
        if !found.contains_key(&at) && used.insert(old) {
            found.insert(at, old);
        }
    }
    found
}

/// The roster's students, and then those of the `earlier` who have left it, with the number of the
/// first. Someone who was on it before keeps their id, and all that they were known by and nobody else now is.
pub fn members_on_roster(sheet: &Sheet, mut earlier: Vec<Member>) -> Result<(Vec<Member>, usize)> {
    let member = |entry: Entry| {
        let site_id = entry
            .person
            .site_id
            .clone()
            .filter(|_| entry.participant.is_none());
        Member {
            person: Person {
                site_id,
                ..entry.person
            },
            ids: entry.ids,
            ..Member::default()
        }
    };
    let mut members = Vec::from_iter(roster::read(sheet)?.into_iter().map(member));
    let same = same_people(&members, &earlier);
    let in_use = HashSet::<String>::from_iter(members.iter().flat_map(keys));
    let names = HashSet::<String>::from_iter(members.iter().map(|it| it.person.name.clone()));
    let mut has_left = Vec::from_iter(
        earlier
            .iter()
            .map(|it| !keys(it).is_subset(&in_use) || !names.contains(&it.person.name)),
    );
    for old in &mut earlier {
        old.ids.retain(|it| !in_use.contains(&plain(it)));
        old.person.email.take_if(|it| in_use.contains(&plain(it)));
        old.person.number.take_if(|it| in_use.contains(&plain(it)));
    }
    for (&at, &old) in &same {
        let (member, own) = (&mut members[at], earlier[old].clone());
        let other_names = own.other_names.into_iter().chain([own.person.name]);
        member.other_names = other_names.filter(|it| !names.contains(it)).collect();
        member.ids.extend(own.ids);
        (member.id, has_left[old]) = (own.id, false);
    }
    let roster_rows = members.len();
    members.extend(
        earlier
            .into_iter()
            .zip(has_left)
            .filter(|it| it.1)
            .map(|it| it.0),
    );
    let mut taken = HashSet::from_iter(members.iter().map(|it| it.id.to_lowercase()));
    for member in members.iter_mut().filter(|it| it.id.is_empty()) {
        member.id = new_id(
            member.ids.first().unwrap_or(&member.person.name),
            &mut taken,
        );
    }
    Ok((members, roster_rows))
}

fn as_entry(member: &Member) -> Entry {
    Entry {
        person: member.person.clone(),
        ids: member.ids.clone(),
        other_names: member.other_names.clone(),
        ..Entry::default()
    }
}

/// Adds to the roster what the course knows from its earlier ones. Someone who has left gets a row if
/// they have work, or if the folder's sheets name them.
pub(super) fn add_earlier_rosters(
    roster: &mut Vec<Entry>,
    course: &CourseSettings,
    staff: &Staff,
) -> Result<()> {
    if roster.len() != course.roster_rows {
        return Ok(());
    }
    let mut members = course.members.iter();
    for (entry, member) in roster.iter_mut().zip(&mut members) {
        entry.ids.clone_from(&member.ids);
        entry.other_names.clone_from(&member.other_names);
    }
    let mut cells = HashSet::new();
    for name in ["groups", "overrides", "extensions", "times"]
        .into_iter()
        .filter(|_| course.former_rows > 0)
    {
        cells.extend(
            staff
                .sheet(name)?
                .iter()
                .flat_map(|it| &it.rows)
                .flat_map(|it| &it.cells)
                .map(|it| plain(it)),
        );
    }
    roster.extend(members.take(course.former_rows).map(|it| {
        let mut names = it
            .ids
            .iter()
            .chain([&it.person.name])
            .chain(&it.person.site_id);
        let is_named = names.any(|name| !name.is_empty() && cells.contains(&plain(name)));
        Entry {
            former: Some(is_named),
            ..as_entry(it)
        }
    }));
    Ok(())
}

/// Who each of an assignment's students is. Those off the roster are matched with the others who have
/// been seen, as if those were a roster. A Moodle group is nobody.
pub(super) fn members_for(
    students: &[Student],
    course: &CourseSettings,
    assignment: &str,
) -> Vec<Option<Member>> {
    let (listed, seen) = course
        .members
        .split_at((course.roster_rows + course.former_rows).min(course.members.len()));
    let entries = Vec::from_iter(seen.iter().map(as_entry));
    let mut students = students.to_vec();
    // A cloned repository is named `ASSIGNMENT-USER`.
    for student in students.iter_mut().filter(|it| it.site == Site::Folder) {
        if let Some(user) = student
            .id
            .strip_prefix(&format!("{assignment}-"))
            .map(str::to_owned)
        {
            (student.name, student.id, student.submission) = (user.clone(), user, None);
        }
    }
    let on_roster = |student: &Student| listed.get(student.roster_row?);
    let others = Vec::from_iter(
        students
            .iter()
            .filter(|it| on_roster(it).is_none())
            .cloned(),
    );
    let mut matches = match_up(&others, &entries, true).entry_of.into_iter();
    let mut taken = HashSet::from_iter(course.members.iter().map(|it| it.id.to_lowercase()));
    let mut new = |student: &Student| {
        let is_renumbered = student.site == Site::Moodle;
        let own_id = (!student.site.invents_ids()).then(|| student.id.clone());
        let ids = own_id
            .into_iter()
            .chain(student.roster_ids.clone())
            .chain(student.ids());
        let ids = Vec::from_iter(ids);
        Member {
            id: new_id(
                ids.first().unwrap_or(if is_renumbered {
                    &student.name
                } else {
                    &student.id
                }),
                &mut taken,
            ),
            person: Person {
                name: student.name.clone(),
                site_id: student.person.site_id.clone().filter(|_| !is_renumbered),
                ..student.person.clone()
            },
            ids,
            ..Member::default()
        }
    };
    let member = |student: &Student| {
        let known = on_roster(student).or_else(|| Some(&seen[matches.next()??]));
        (!student.is_group).then(|| known.cloned().unwrap_or_else(|| new(student)))
    };
    students.iter().map(member).collect()
}

/// The places of those whom staff could mean. An id comes before a name.
pub fn members_called<'m>(
    members: impl Iterator<Item = (usize, &'m Member)>,
    text: &str,
) -> Vec<usize> {
    let sorted_words = |name: &str| std::collections::BTreeSet::from_iter(words(name));
    let (wanted, name) = (plain(text), sorted_words(text));
    let rank = |member: &Member| match () {
        _ if plain(&member.id) == wanted => Some(0),
        _ if member
            .ids
            .iter()
            .chain(&member.person.site_id)
            .any(|it| plain(it) == wanted) =>
        {
            Some(1)
        }
        _ => (!name.is_empty() && sorted_words(&member.person.name) == name).then_some(2),
    };
    let ranked = Vec::from_iter(members.filter_map(|(at, it)| Some((rank(it)?, at))));
    let best = ranked.iter().map(|it| it.0).min();
    ranked
        .into_iter()
        .filter(|it| Some(it.0) == best)
        .map(|it| it.1)
        .collect()
}
