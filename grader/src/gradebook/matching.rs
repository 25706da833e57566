//! Finds each student's row on the roster.

use std::collections::{HashMap, HashSet};

use super::roster::Entry;
use super::student::{Student, plain};
use crate::intake::Site;
use crate::text::{names_clash, squeezed};

/// What the names of cloned repositories have before the user's name, such as `hw1-`.
fn repository_prefix(students: &[Student], roster: &[Entry]) -> Option<String> {
    let users: HashSet<String> = roster
        .iter()
        .flat_map(|it| &it.ids)
        .map(|id| plain(id))
        .collect();
    let mut uses = HashMap::<String, usize>::new();
    for id in students
        .iter()
        .filter(|it| it.site == Site::Folder)
        .map(|it| plain(&it.id))
    {
        let splits = id.match_indices('-').map(|(at, _)| id.split_at(at + 1));
        splits
            .filter(|(_, user)| users.contains(*user))
            .for_each(|(start, _)| *uses.entry(start.to_owned()).or_default() += 1);
    }
    let prefix = uses
        .into_iter()
        .max_by_key(|(start, uses)| (*uses, std::cmp::Reverse(start.clone())))?
        .0;
    let has_prefix = |it: &&Student| plain(&it.id).starts_with(&prefix);
    (2 * students.iter().filter(has_prefix).count() > students.len()).then_some(prefix)
}

/// Tries each kind of key in turn, from the surest to the weakest.
pub fn match_up(students: &[Student], roster: &[Entry]) -> Matches {
    let mut matches = Matches {
        entry_of: vec![None; students.len()],
        used: vec![false; roster.len()],
    };
    let mut by = |of_student: &dyn Fn(&Student) -> Vec<String>,
                  of_entry: &dyn Fn(&Entry) -> Vec<String>,
                  may_match| {
        matches.by(students, of_student, roster, of_entry, may_match);
    };
    type Test = fn(&Student, &Entry) -> bool;
    let any: Test = |_, _| true;
    // A group's number, or one from another assignment's worksheet, may be some participant's.
    let no_clash: Test = |s, e| !names_clash(s.given_name(), &e.person.name);
    let same_name: Test = |s, e| {
        let has_names = !s.given_name().is_empty() && !e.person.name.is_empty();
        (has_names || s.site == Site::Canvas) && !names_clash(s.given_name(), &e.person.name)
    };
    let ids = |e: &Entry| Vec::from_iter(e.ids.iter().map(|id| plain(id)));
    let user = |id: String| id.split('@').next().unwrap_or_default().to_owned();
    let number_on = |site| {
        move |s: &Student| Vec::from_iter(s.person.site_id.clone().filter(|_| s.site == site))
    };
    let name = |e: &Entry| spellings(&e.person.name);
    let participant = |e: &Entry| Vec::from_iter(e.participant.clone());
    by(&number_on(Site::Moodle), &participant, no_clash);
    let canvas_id =
        |e: &Entry| Vec::from_iter(e.person.site_id.clone().filter(|_| e.participant.is_none()));
    by(&number_on(Site::Canvas), &canvas_id, any);
    let own_id = |s: &Student| Vec::from_iter((!s.site.invents_ids()).then(|| plain(&s.id)));
    by(&own_id, &|e| ids(e).into_iter().take(1).collect(), any);
    by(&|s| s.ids().collect(), &ids, any);
    let moodle_name = |s: &Student| match s.site {
        Site::Moodle => spellings(&s.name),
        _ => Vec::new(),
    };
    by(&moodle_name, &name, any);
    // A list of one's own may have been made from the site's.
    let sites_number = |s: &Student| {
        let number = s.person.site_id.as_deref().filter(|_| s.site.invents_ids());
        Vec::from_iter(number.map(plain))
    };
    let unlabelled = |e: &Entry| e.unlabelled_ids.iter().map(|id| plain(id)).collect();
    by(&sites_number, &unlabelled, same_name);
    let users = |e: &Entry| ids(e).into_iter().map(user).collect();
    by(&|s| s.ids().map(user).collect(), &users, any);
    if let Some(prefix) = repository_prefix(students, roster) {
        by(
            &|s| Vec::from_iter(plain(&s.id).strip_prefix(&prefix).map(str::to_owned)),
            &ids,
            any,
        );
    }
    by(&|s| spellings(&s.name), &name, any);
    matches
}

pub struct Matches {
    pub entry_of: Vec<Option<usize>>,
    pub used: Vec<bool>,
}

impl Matches {
    /// Pairs off those still unmatched who share a key with each other and with nobody else.
    fn by(
        &mut self,
        students: &[Student],
        student_keys: impl Fn(&Student) -> Vec<String>,
        roster: &[Entry],
        entry_keys: impl Fn(&Entry) -> Vec<String>,
        may_match: fn(&Student, &Entry) -> bool,
    ) {
        let mut entries: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, entry) in roster.iter().enumerate() {
            if !self.used[index] {
                for key in entry_keys(entry) {
                    entries.entry(key).or_default().push(index);
                }
            }
        }
        let mut claims: HashMap<usize, Vec<usize>> = HashMap::new();
        for (index, student) in students.iter().enumerate() {
            if self.entry_of[index].is_some() || student.is_group {
                continue;
            }
            let found: HashSet<&usize> = student_keys(student)
                .iter()
                .filter_map(|key| entries.get(key))
                .flatten()
                .collect();
            // A namesake is still somebody else if Canvas numbers them differently. Moodle
            // renumbers each assignment.
            let is_renumbered = |entry: &Entry| {
                let (own, listed) = (&student.person.site_id, &entry.person.site_id);
                student.site == Site::Canvas && own.is_some() && listed.is_some() && own != listed
            };
            if let [&entry] = Vec::from_iter(found)[..]
                && may_match(student, &roster[entry])
                && !is_renumbered(&roster[entry])
            {
                claims.entry(entry).or_default().push(index);
            }
        }
        for (entry, students) in claims {
            if let [student] = students[..] {
                self.entry_of[student] = Some(entry);
                self.used[entry] = true;
            }
        }
    }
}

/// A name's letters, starting from each of its words: `Jane Doe` is also Canvas's `doejane`.
fn spellings(name: &str) -> Vec<String> {
    let name = name.to_lowercase();
    let words: Vec<&str> = name.split([' ', ',', '_', '.']).collect();
    let from = |start| squeezed(&[&words[start..], &words[..start]].concat().concat());
    let spellings = (0..words.len()).map(from);
    spellings.filter(|it| !it.is_empty()).collect()
}
