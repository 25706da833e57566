//! Finds one person under two ids, where people chose the ids: `ada` and `Ada (1)`, or one name with
//! two mail addresses.

use std::collections::HashMap;

use regex::regex;

use super::student::Student;
use crate::intake::Site;

/// A name that more rows share is a label, such as `sample`.
const MOST_ROWS: usize = 5;

/// Fills in `doubles`. Two who are both on the roster are two people.
pub fn find(students: &mut [Student], has_roster: bool) {
    let mut by_name = HashMap::<Vec<String>, Vec<(usize, bool)>>::new();
    for (index, student) in students.iter().enumerate() {
        if student.submission.is_some() && matches!(student.site, Site::Folder | Site::Mail) {
            let (name, is_numbered) = bare_name(&student.person.name);
            by_name.entry(name).or_default().push((index, is_numbered));
        }
    }
    by_name.retain(|name, rows| !name.is_empty() && rows.len() <= MOST_ROWS);
    for rows in by_name.values() {
        for &(one, is_numbered) in rows {
            let is_listed = |index: usize| has_roster && !students[index].unlisted;
            // `team-1` and `team-2` are told apart by their numbers.
            let is_double = |&&(other, is_too): &&(usize, bool)| {
                other != one && !(is_numbered && is_too) && !(is_listed(one) && is_listed(other))
            };
            let doubles = rows.iter().filter(is_double);
            students[one].doubles = doubles.map(|it| students[it.0].id.clone()).collect();
        }
    }
}

/// A name's parts in order, without those that mark a version, and whether it had a number.
fn bare_name(name: &str) -> (Vec<String>, bool) {
    let version = regex!(r"^(?:v[0-9]+|attempt[0-9]*|final|late|fixed|updated|resubmi[a-z]+)$");
    let name = name.to_lowercase();
    let parts = name.split(['_', '-', ' ', ',', '(', ')']);
    let parts = parts.filter(|it| !it.is_empty() && !version.is_match(it));
    let is_number = |it: &String| it.bytes().all(|byte| byte.is_ascii_digit());
    let (numbers, mut words): (Vec<_>, Vec<_>) = parts.map(str::to_owned).partition(is_number);
    words.sort();
    (words, !numbers.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intake::{Person, Submission};

    fn doubled(names: &[&str], has_roster: bool) -> Vec<String> {
        let work = Submission::default();
        let mut students = Vec::from_iter(names.iter().map(|name| Student {
            submission: Some(&work),
            ..Student::new((*name).to_owned(), &Person::named(name), Site::Folder)
        }));
        find(&mut students, has_roster);
        students.retain(|it| !it.doubles.is_empty());
        students.into_iter().map(|it| it.id).collect()
    }

    #[test]
    fn a_name_that_differs_only_as_a_version_does_may_be_the_same_person() {
        for pair in [
            ["ada", "Ada (1)"],
            ["hw1-ada", "hw1-ada-1"],
            ["ada_v1", "ada_final"],
            ["Ada Sample", "Sample, Ada"],
        ] {
            assert_eq!(doubled(&[pair[0], "bo", pair[1]], false), pair);
            assert_eq!(doubled(&pair, true), [""; 0]);
        }
        let others = ["team-1", "team-2", "ada1", "ada2", "ada", "7", "8"];
        assert_eq!(doubled(&others, false), [""; 0]);
    }
}
