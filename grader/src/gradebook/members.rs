//! Follows each person through a term, though a course site may number them anew for each assignment.

use std::collections::HashSet;

use anyhow::Result;

use super::matching::match_up;
use super::people::new_id;
use super::roster::{self, Entry};
use super::student::{Student, plain};
use crate::intake::{Person, Site};
use crate::sheet::Sheet;
use crate::store::{CourseSettings, Member};
use crate::text::words;

pub fn members_on_roster(sheet: &Sheet) -> Result<Vec<Member>> {
    let mut taken = HashSet::new();
    let member = |entry: Entry| Member {
        id: new_id(entry.ids.first().unwrap_or(&entry.person.name), &mut taken),
        person: Person {
            site_id: entry
                .person
                .site_id
                .clone()
                .filter(|_| entry.participant.is_none()),
            ..entry.person
        },
        ids: entry.ids,
        late_days_used: 0,
    };
    Ok(roster::read(sheet)?.into_iter().map(member).collect())
}

/// Who each of an assignment's students is. Those off the roster are matched with the others who have
/// been seen, as if those were a roster. A Moodle group is nobody.
pub(super) fn members_for(students: &[Student], course: &CourseSettings) -> Vec<Option<Member>> {
    let (listed, seen) = course
        .members
        .split_at(course.roster_rows.min(course.members.len()));
    let entries = Vec::from_iter(seen.iter().map(|it| Entry {
        person: it.person.clone(),
        ids: it.ids.clone(),
        unlabelled_ids: Vec::new(),
        participant: None,
    }));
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
            late_days_used: 0,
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
