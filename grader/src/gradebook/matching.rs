//! Finds each student's row on the roster.

use std::collections::{BTreeSet, HashMap, HashSet};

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

/// Tries each kind of key in turn, from the surest to the weakest. With `is_from_site`, the rows were
/// made from the site's earlier downloads.
pub fn match_up(students: &[Student], roster: &[Entry], is_from_site: bool) -> Matches {
    let mut matches = Matches {
        entry_of: vec![None; students.len()],
        used: vec![false; roster.len()],
    };
    // Where the site and the roster have the same kind of id, another id is another person.
    let listed =
        HashSet::<String>::from_iter(roster.iter().flat_map(|it| &it.ids).map(|it| plain(it)));
    let share_ids = is_from_site
        || students
            .iter()
            .flat_map(Student::ids)
            .any(|it| listed.contains(&it));
    let mut by = |of_student: &dyn Fn(&Student) -> Vec<String>,
                  of_entry: &dyn Fn(&Entry) -> Vec<String>,
                  may_match: &dyn Fn(&Student, &Entry) -> bool| {
        let may_match = |s: &Student, e: &Entry| {
            let is_numbered = s.site == Site::Canvas || is_from_site && s.site == Site::Brightspace;
            may_match(s, e) && !(is_numbered && differ(&s.person.site_id, &e.person.site_id))
        };
        matches.by(students, of_student, roster, of_entry, &may_match);
    };
    let no_other_address = |s: &Student, e: &Entry| {
        let has_accounts = !matches!(s.site, Site::Folder | Site::Mail);
        let has_other = share_ids && has_accounts && differ(&s.person.email, &e.person.email);
        !has_other && !differ(&s.person.number, &e.person.number)
    };
    let no_other_id = |s: &Student, e: &Entry| {
        let has_login = matches!(s.site, Site::Blackboard | Site::Autolab);
        no_other_address(s, e)
            && !(share_ids
                && has_login
                && e.ids
                    .iter()
                    .any(|it| !it.contains('@') && Some(it) != e.person.number.as_ref()))
    };
    let any = &|_: &Student, _: &Entry| true;
    // A group's number, or one from another assignment's worksheet, may be some participant's.
    let no_clash = &|s: &Student, e: &Entry| {
        !names_clash(s.given_name(), &e.person.name) && no_other_address(s, e)
    };
    let same_name = &|s: &Student, e: &Entry| {
        let has_names = !s.given_name().is_empty() && !e.person.name.is_empty();
        (has_names || s.site == Site::Canvas) && !names_clash(s.given_name(), &e.person.name)
    };
    let ids = |e: &Entry| Vec::from_iter(e.ids.iter().map(|id| plain(id)));
    let user = |id: String| id.split('@').next().unwrap_or_default().to_owned();
    let number_on = |site| {
        move |s: &Student| Vec::from_iter(s.person.site_id.clone().filter(|_| s.site == site))
    };
    let name = |e: &Entry| {
        let names = e.other_names.iter().chain([&e.person.name]);
        Vec::from_iter(BTreeSet::from_iter(names.flat_map(|it| spellings(it))))
    };
    let participant = |e: &Entry| Vec::from_iter(e.participant.clone());
    by(&number_on(Site::Moodle), &participant, no_clash);
    let site_id =
        |e: &Entry| Vec::from_iter(e.person.site_id.clone().filter(|_| e.participant.is_none()));
    by(&number_on(Site::Canvas), &site_id, any);
    if is_from_site {
        by(&number_on(Site::Brightspace), &site_id, any);
    }
    let own_id = |s: &Student| Vec::from_iter((!s.site.invents_ids()).then(|| plain(&s.id)));
    by(&own_id, &|e| ids(e).into_iter().take(1).collect(), any);
    by(&|s| s.ids().collect(), &ids, any);
    let moodle_name = |s: &Student| match s.site {
        Site::Moodle => spellings(&s.name),
        _ => Vec::new(),
    };
    by(&moodle_name, &name, &no_other_id);
    // A list of one's own may have been made from the site's.
    let sites_number = |s: &Student| {
        let number = s.person.site_id.as_deref().filter(|_| s.site.invents_ids());
        Vec::from_iter(number.map(plain))
    };
    let unlabelled = |e: &Entry| e.unlabelled_ids.iter().map(|id| plain(id)).collect();
    by(&sites_number, &unlabelled, same_name);
    let users = |e: &Entry| ids(e).into_iter().map(user).collect();
    by(&|s| s.ids().map(user).collect(), &users, &no_other_address);
    if let Some(prefix) = repository_prefix(students, roster) {
        by(
            &|s| Vec::from_iter(plain(&s.id).strip_prefix(&prefix).map(str::to_owned)),
            &ids,
            any,
        );
    }
    by(&|s| spellings(&s.name), &name, &no_other_id);
    matches
}

/// Whether both are known, and are not the same.
fn differ(own: &Option<String>, listed: &Option<String>) -> bool {
    own.as_ref()
        .zip(listed.as_ref())
        .is_some_and(|(a, b)| plain(a) != plain(b))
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
        may_match: &dyn Fn(&Student, &Entry) -> bool,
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
            if let [&entry] = Vec::from_iter(found)[..]
                && may_match(student, &roster[entry])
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
