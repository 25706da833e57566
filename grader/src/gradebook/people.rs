//! Who is in the class: those who handed in, their partners and the roster, matched up.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};

use super::doubles;
use super::matching::match_up;
use super::roster::Entry;
use super::student::{Student, plain};
use crate::intake::{Person, Site, Submission};
use crate::text::{closest, names_clash, printable, squeezed};

pub struct People<'a> {
    /// In order of id.
    pub students: Vec<Student<'a>>,
    /// Everything that a sheet may call a student by, in its plain form.
    aliases: HashMap<String, Vec<usize>>,
}

impl<'a> People<'a> {
    /// `groups` are those of Moodle's worksheet, by their squeezed names. Its `participants` have the
    /// addresses that its download lacks.
    pub fn new(
        submissions: impl Iterator<Item = &'a Submission>,
        roster: Option<Vec<Entry>>,
        groups: &HashMap<String, Vec<Person>>,
        participants: &[Person],
    ) -> Self {
        let mut students: Vec<Student> = submissions
            .map(|work| Student {
                submission: Some(work),
                ..Student::new(work.id.clone(), &work.student, work.site)
            })
            .collect();
        let participants =
            HashMap::<_, _>::from_iter(participants.iter().map(|it| (&it.site_id, it)));
        for student in students.iter_mut().filter(|it| it.site == Site::Moodle) {
            let listed = participants.get(&student.person.site_id);
            if let Some(listed) = listed.filter(|it| !names_clash(student.given_name(), &it.name)) {
                student.person.email.clone_from(&listed.email);
            }
        }
        let mut taken = students
            .iter()
            .map(|student| student.id.to_lowercase())
            .collect();
        add_partners(&mut students, &mut taken);
        add_members(&mut students, groups, &mut taken);
        if let Some(roster) = &roster {
            add_roster(&mut students, roster, &mut taken);
        }
        doubles::find(&mut students, roster.is_some());
        for student in &mut students {
            student.name = printable(&student.name).replace(['\n', '\t'], " ");
        }
        students.sort_by(|a, b| a.id.cmp(&b.id));
        let mut aliases: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, student) in students.iter().enumerate() {
            let others = [&student.id, &student.name]
                .into_iter()
                .chain(&student.person.site_id);
            let all: HashSet<String> = student
                .ids()
                .chain(others.chain(&student.roster_ids).map(|id| plain(id)))
                .collect();
            all.into_iter()
                .for_each(|alias| aliases.entry(alias).or_default().push(index));
        }
        Self { students, aliases }
    }

    pub fn with_id(&self, id: &str) -> Option<usize> {
        self.students
            .binary_search_by(|student| student.id.as_str().cmp(id))
            .ok()
    }

    /// The student whom staff mean: by id, or by any name, number or address that only one has.
    pub fn find(&self, text: &str) -> Result<usize> {
        if let Some(index) = self.with_id(text) {
            let (own, participant) = (&self.students[index], participant_id(text));
            ensure!(
                !own.is_group || self.with_id(&participant).is_none(),
                "`{text}` is the number of both a group and a participant. Write `{}` or `{participant}`",
                own.name
            );
            return Ok(index);
        }
        match self.aliases.get(&plain(text)).map(Vec::as_slice) {
            _ if text.is_empty() => bail!("the student is missing. Write the id from grades.csv"),
            Some(&[index]) => Ok(index),
            Some(several) => {
                let ids: Vec<&str> = several
                    .iter()
                    .take(5)
                    .map(|&index| self.students[index].id.as_str())
                    .collect();
                bail!(
                    "`{text}` could be {}. Write the id from grades.csv",
                    ids.join(" or ")
                )
            }
            None => {
                let ids = self.students.iter().map(|student| plain(&student.id));
                match closest(&plain(text), ids, 0.8).map(|index| &self.students[index].id) {
                    Some(id) => bail!("unknown student `{text}`. Did you mean `{id}`?"),
                    None => bail!(
                        "unknown student `{text}`. Write the id from grades.csv. One who handed \
                         nothing in must be on the --roster"
                    ),
                }
            }
        }
    }
}

fn add_partners<'a>(students: &mut Vec<Student<'a>>, taken: &mut HashSet<String>) {
    let key = |person: &Person| {
        plain(
            person
                .email
                .as_ref()
                .or(person.number.as_ref())
                .unwrap_or(&person.name),
        )
    };
    let mut known: HashMap<String, usize> = students
        .iter()
        .map(|student| key(&student.person))
        .zip(0..)
        .collect();
    let submissions: Vec<&'a Submission> = students
        .iter()
        .filter_map(|student| student.submission)
        .collect();
    for work in submissions {
        for partner in &work.partners {
            let index = *known.entry(key(partner)).or_insert_with(|| {
                students.push(Student::new(
                    new_id(&key(partner), taken),
                    partner,
                    work.site,
                ));
                students.len() - 1
            });
            students[index].partner_in.push(&work.id);
        }
    }
}

/// Adds the members of each Moodle group. A group is found by its name, since the number on its
/// submission is not in the worksheet.
fn add_members(
    students: &mut Vec<Student>,
    groups: &HashMap<String, Vec<Person>>,
    taken: &mut HashSet<String>,
) {
    let mut added = Vec::new();
    for group in students.iter_mut().filter(|it| it.site == Site::Moodle) {
        let Some((work, members)) = group.submission.zip(groups.get(&squeezed(&group.name))) else {
            continue;
        };
        group.is_group = true;
        for member in members {
            let id = new_id(
                &participant_id(member.site_id.as_deref().unwrap_or_default()),
                taken,
            );
            added.push(Student {
                partner_in: vec![&work.id],
                ..Student::new(id, member, Site::Moodle)
            });
        }
    }
    students.extend(added);
}

/// In a group assignment a bare number could be a group's, now or in a later download.
fn participant_id(number: &str) -> String {
    format!("participant-{number}")
}

fn add_roster(students: &mut Vec<Student>, roster: &[Entry], taken: &mut HashSet<String>) {
    let (matches, has_groups) = (
        match_up(students, roster, false),
        students.iter().any(|it| it.is_group),
    );
    let site = students
        .first()
        .map_or(Site::Folder, |student| student.site);
    for (student, entry) in students.iter_mut().zip(matches.entry_of) {
        student.roster_row = entry;
        let Some(entry) = entry.map(|index| &roster[index]) else {
            student.unlisted = !student.is_group;
            continue;
        };
        student.unlisted = entry.former.is_some();
        let mut names = entry.other_names.iter().chain([&entry.person.name]);
        if names.all(|it| names_clash(student.given_name(), it)) {
            student.clashing_name = Some(student.name.clone());
        }
        if !entry.person.name.is_empty() {
            student.name.clone_from(&entry.person.name);
        }
        let (own, listed) = (&mut student.person, entry.person.clone());
        own.site_id = own.site_id.take().or(listed.site_id);
        own.number = own.number.take().or(listed.number);
        own.email = own.email.take().or(listed.email);
        student.roster_ids.clone_from(&entry.ids);
    }
    for (row, entry) in roster
        .iter()
        .enumerate()
        .filter(|it| !matches.used[it.0] && it.1.former != Some(false))
    {
        // The id that a later submission would have, where the roster is the site's own sheet.
        let own_sheet = site
            == if entry.participant.is_some() {
                Site::Moodle
            } else {
                Site::Canvas
            };
        let site_id = entry.person.site_id.as_ref().filter(|_| own_sheet);
        let site_id = site_id.map(|it| {
            if has_groups {
                participant_id(it)
            } else {
                it.clone()
            }
        });
        let id = new_id(
            site_id
                .as_ref()
                .or(entry.ids.first())
                .unwrap_or(&entry.person.name),
            taken,
        );
        students.push(Student {
            roster_ids: entry.ids.clone(),
            roster_row: Some(row),
            ..Student::new(id, &entry.person, site)
        });
    }
}

/// An id that is safe as a folder's name and that nobody has.
pub(super) fn new_id(text: &str, taken: &mut HashSet<String>) -> String {
    let words = text
        .split(|c: char| !c.is_alphanumeric() && !"._@".contains(c))
        .filter(|word| !word.is_empty());
    let safe: String = words
        .collect::<Vec<_>>()
        .join("-")
        .chars()
        .take(60)
        .collect();
    let safe = Some(safe.trim_matches(['.', '@', '-']))
        .filter(|safe| !safe.is_empty())
        .unwrap_or("student");
    let mut ids = (1..).map(|number| {
        if number == 1 {
            safe.to_owned()
        } else {
            format!("{safe}-{number}")
        }
    });
    ids.find(|id| taken.insert(id.to_lowercase()))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gradebook::roster;
    use crate::sheet::Sheet;

    /// Each student as `id=name`, with `?` for one who is not on the roster and `!` for one who
    /// handed nothing in.
    fn matched(site: Site, handed_in: &[(&str, &str)], roster: &str) -> Vec<String> {
        let submission = |&(id, name): &(&str, &str)| {
            let site_id = (site != Site::Folder).then(|| id.to_owned());
            let student = Person {
                name: name.to_owned(),
                site_id,
                ..Person::default()
            };
            Submission {
                id: id.to_owned(),
                site,
                student,
                ..Submission::default()
            }
        };
        let submissions: Vec<Submission> = handed_in.iter().map(submission).collect();
        let roster = roster::read(&Sheet::parse("roster.csv", roster.as_bytes()).unwrap()).unwrap();
        let shown = |student: &Student| {
            let mark = if student.unlisted {
                "?"
            } else if student.submission.is_none() {
                "!"
            } else {
                ""
            };
            format!("{}={}{mark}", student.id, student.name)
        };
        People::new(submissions.iter(), Some(roster), &HashMap::new(), &[])
            .students
            .iter()
            .map(shown)
            .collect()
    }

    #[test]
    fn names_match_in_either_order_and_without_accents() {
        let found = matched(Site::Canvas, &[("7", "osamplezoe")], "name\nZoë O'Sample\n");
        assert_eq!(found, ["7=Zoë O'Sample"]);
    }

    #[test]
    fn an_id_matches_after_a_spreadsheet_has_dropped_its_zeros() {
        assert_eq!(
            matched(Site::Folder, &[("007", "007")], "id,name\n7,Ann Sample\n"),
            ["007=Ann Sample"]
        );
    }

    #[test]
    fn an_id_matches_however_its_accents_are_stored() {
        let found = matched(
            Site::Folder,
            &[("zoë1", "")],
            "id,name\nzoe\u{308}1,Z Sample\n",
        );
        assert_eq!(found, ["zoë1=Z Sample"]);
    }

    #[test]
    fn namesakes_are_never_guessed_between() {
        let found = matched(
            Site::Folder,
            &[("ann sample", "ann sample")],
            "id,name\na1,Ann Sample\na2,Ann Sample\n",
        );
        assert_eq!(
            found,
            ["a1=Ann Sample!", "a2=Ann Sample!", "ann sample=ann sample?"]
        );
        let found = matched(
            Site::Canvas,
            &[("7", "sampleann")],
            "Student,ID,Section\n\"Sample, Ann\",8,A\n",
        );
        assert_eq!(found, ["7=sampleann?", "8=Sample, Ann!"]);
    }

    #[test]
    fn a_missing_student_has_the_id_that_their_submission_would_have() {
        let canvas = "Student,ID,SIS Login ID,Section\nAnn,7,ann,A\nBob,8,bob,A\n";
        assert_eq!(
            matched(Site::Canvas, &[("7", "ann")], canvas),
            ["7=Ann", "8=Bob!"]
        );
        let moodle = "Identifier,Full name,Email address\nParticipant 7,Ann,a@example.edu\n\
            Participant 8,Bob,b@example.edu\n";
        assert_eq!(
            matched(Site::Moodle, &[("7", "Ann")], moodle),
            ["7=Ann", "8=Bob!"]
        );
    }

    #[test]
    fn moodles_number_is_not_taken_for_a_student_number() {
        let found = matched(
            Site::Moodle,
            &[("2", "Ann Sample")],
            "id,name\n1,Ann Sample\n2,Bob Sample\n",
        );
        assert_eq!(found, ["2=Ann Sample", "2-2=Bob Sample!"]);
    }

    #[test]
    fn a_sites_number_is_never_taken_for_another_kind_of_id() {
        let roster = "sid,name\n7,Bob Other\n";
        for site in [Site::Canvas, Site::Moodle, Site::Brightspace] {
            assert_eq!(
                matched(site, &[("7", "Ann Sample")], roster),
                ["7=Ann Sample?", "7-2=Bob Other!"]
            );
            assert_eq!(
                matched(site, &[("7", "Ann Sample")], &roster.replace("sid", "id"))[0],
                "7=Ann Sample?"
            );
        }
        let worksheet = "Identifier,Full name,Grade\nParticipant 7,Bob Other,\n";
        assert_eq!(
            matched(Site::Moodle, &[("7", "Team A")], worksheet),
            ["7=Team A?", "7-2=Bob Other!"]
        );
    }

    #[test]
    fn a_roster_may_be_in_another_language() {
        for roster in [
            "Vorname,Nachname,Matrikelnummer,E-Mail-Adresse\nAnn,Sample,1,ann@example.edu",
            "Name;Vorname;Anmeldename\nSample;Ann;ann",
            "Prénom,Nom,Adresse de courriel\nAnn,Sample,ann@example.edu",
            "Nombre,Apellido(s),Dirección de correo\nAnn,Sample,ann@example.edu",
            "Nome,Cognome,Indirizzo email\nAnn,Sample,ann@example.edu",
            "Voornaam,Achternaam,E-mailadres\nAnn,Sample,ann@example.edu",
            "OrgDefinedId,Username,Last Name,First Name\n#1,#ann,Sample,Ann",
            "identifier,github_username,github_id,name\nAnn Sample,ann,5001,",
        ] {
            assert_eq!(
                matched(Site::Folder, &[("ann", "ann")], roster),
                ["ann=Ann Sample"],
                "{roster}"
            );
        }
    }

    #[test]
    fn an_id_from_the_roster_cannot_leave_its_folder() {
        assert_eq!(
            matched(Site::Folder, &[], "student\n../../x\n```\n"),
            ["x=x!"]
        );
    }
}
