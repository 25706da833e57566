//! `groups.csv`: who worked together. A student who worked alone is a team of one.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::people::People;
use super::staff::Staff;
use crate::sheet::{self, Column};

/// Canvas's own list of groups will do.
const MEMBER: Column = &["student", "canvas user id"];
const GROUP: Column = &["group", "team", "pair", "group name"];

pub struct Teams {
    /// Each team's students, as they were listed. The teams are in order of their first id.
    pub members: Vec<Vec<usize>>,
    /// Each student's team.
    pub of: Vec<usize>,
    pub from_file: bool,
}

impl Teams {
    pub fn read(staff: &Staff, warnings: &mut Vec<String>) -> Result<Self> {
        let students = &staff.people.students;
        let mut listed: HashMap<usize, (String, String)> = HashMap::new();
        let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
        let file = staff.sheet("groups")?;
        if let Some(sheet) = &file {
            for record in sheet.records(&[GROUP, MEMBER])? {
                let student = staff
                    .people
                    .find(record.get(MEMBER))
                    .map_err(|error| record.error(error))?;
                let group = record.get(GROUP).to_lowercase();
                match listed.get(&student) {
                    Some((same, _)) if *same == group => continue,
                    Some((_, place)) => {
                        let id = &students[student].id;
                        bail!(record.error(format!(
                            "`{id}` is already in another group, at {place}. Keep one"
                        )))
                    }
                    None if group.is_empty() => {}
                    None => groups.entry(group.clone()).or_default().push(student),
                }
                listed.insert(student, (group, record.place()));
            }
        }
        let mut members: Vec<Vec<usize>> = groups.into_values().collect();
        members.sort();
        for (group, place) in members
            .iter()
            .filter(|team| team.len() == 1)
            .map(|team| &listed[&team[0]])
        {
            warnings.push(format!(
                "{place}: nobody else is in the group `{group}`. Check its spelling."
            ));
        }
        let mut of = vec![None; students.len()];
        for (team, members) in members.iter().enumerate() {
            members.iter().for_each(|&student| of[student] = Some(team));
        }
        // A Moodle group's work goes with its members, if the file lists them.
        for (owner, member) in
            partnerships(staff.people).filter(|(owner, _)| students[*owner].is_group)
        {
            if let (None, Some(team)) = (of[owner], of[member]) {
                of[owner] = Some(team);
                members[team].push(owner);
            }
        }
        // Partners whom the file does not mention came with a later download, and must not get a
        // zero.
        for (owner, partner) in partnerships(staff.people) {
            if partner != owner && of[partner].is_none() && !listed.contains_key(&partner) {
                let team = *of[owner].get_or_insert_with(|| {
                    members.push(vec![owner]);
                    members.len() - 1
                });
                of[partner] = Some(team);
                members[team].push(partner);
            }
        }
        members.extend(
            (0..students.len())
                .filter(|&student| of[student].is_none())
                .map(|student| vec![student]),
        );
        members.sort_by_key(|team| team.iter().min().copied());
        let mut of = vec![0; students.len()];
        for (team, members) in members.iter().enumerate() {
            members.iter().for_each(|&student| of[student] = team);
        }
        Ok(Self {
            members,
            of,
            from_file: file.is_some(),
        })
    }

    /// A groups file that lists these teams, if there are any.
    pub fn as_sheet(&self, people: &People) -> Option<String> {
        let mut rows = String::new();
        for (members, number) in self
            .members
            .iter()
            .filter(|members| members.len() > 1)
            .zip(1..)
        {
            for student in members.iter().map(|&student| &people.students[student]) {
                rows += &sheet::line([&format!("group-{number}"), &student.id, &student.name]);
            }
        }
        (!rows.is_empty()).then(|| sheet::line(["group", "student", "name"]) + &rows)
    }
}

/// Who handed in, and a partner whom the site names with them.
fn partnerships<'a>(people: &'a People) -> impl Iterator<Item = (usize, usize)> + 'a {
    people
        .students
        .iter()
        .enumerate()
        .flat_map(move |(partner, student)| {
            student
                .partner_in
                .iter()
                .filter_map(move |id| Some((people.with_id(id)?, partner)))
        })
}
