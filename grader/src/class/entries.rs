//! The class's answers as similarity compares them: one for each team, so that partners are never a pair.

use super::Class;
use crate::similarity::Entry;

impl Class<'_> {
    pub fn entries(&self, problem: usize) -> Vec<Entry<'_>> {
        let entries = self.teams.members.iter().zip(&self.answers).filter_map(|(members, answers)| {
            let answer = &answers[problem];
            let students = || members.iter().map(|&member| &self.people.students[member]);
            let known_as =
                students().flat_map(|it| [&it.id, &it.name, &it.person.name].into_iter().chain(&it.person.email));
            Some(Entry {
                id: self.people.students[answer.handed_by?].id.clone(),
                name: students().map(|student| student.name.as_str()).collect::<Vec<_>>().join(" & "),
                known_as: known_as.cloned().collect(),
                earlier: false,
                program: answer.selection.program.as_ref()?,
            })
        });
        entries.collect()
    }
}
