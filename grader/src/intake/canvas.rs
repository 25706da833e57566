//! Reads the names in a Canvas download: `NAME[_LATE]_USER_ATTACHMENT_FILE`. A group's name may end in
//! a number, and a file's may start with one, so a name can have several readings.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Attempt;
use super::label::{Content, Label, label};

struct ParsedName<'a> {
    name: String,
    is_late: bool,
    user: &'a str,
    /// The attachment's id and the file's name. Typed text has neither.
    upload: Option<(&'a str, String)>,
    /// How many runs of numbers come before this one.
    run: usize,
}

pub fn labels<'a>(entries: impl Iterator<Item = &'a str>) -> Vec<Option<Label>> {
    let all = Vec::from_iter(entries.map(readings));
    let sure = Vec::from_iter(all.iter().filter(|it| it.len() == 1).flatten());
    let people: HashSet<(&str, &str)> = sure.iter().map(|it| (&*it.name, it.user)).collect();
    let median = |length: fn(&ParsedName) -> Option<usize>| {
        let mut lengths = Vec::from_iter(sure.iter().filter_map(|it| length(it)));
        lengths.sort_unstable();
        lengths.get(lengths.len() / 2).copied()
    };
    let lengths: [fn(&ParsedName) -> Option<usize>; 2] = [
        |it| Some(it.user.len()),
        |it| Some(it.upload.as_ref()?.0.len()),
    ];
    let usual = lengths.map(median);
    // Canvas's ids are long, and of about one length throughout a course.
    let likelihood = |it: &&ParsedName| {
        let own = lengths.map(|length| length(it));
        let unusual: usize = own
            .iter()
            .zip(usual)
            .filter_map(|(own, usual)| Some((*own)?.abs_diff(usual?)))
            .sum();
        let shortest = own.into_iter().flatten().min();
        (
            it.is_late,
            people.contains(&(&*it.name, it.user)),
            Reverse(unusual),
            shortest,
            Reverse(it.run),
        )
    };
    all.iter()
        .map(|it| it.iter().max_by_key(likelihood).map(ParsedName::label))
        .collect()
}

fn readings(entry: &str) -> Vec<ParsedName<'_>> {
    let parts = Vec::from_iter(entry.split('_'));
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    let (mut found, mut run) = (Vec::new(), 0);
    for at in 1..parts.len() - 1 {
        let (before, user, after) = (&parts[..at], parts[at], &parts[at + 1..]);
        let is_anonymous = matches!(before, ["anon"] | ["LATE", "anon"]);
        if !is_anonymous && !is_number(user) {
            run += 1;
            continue;
        }
        let upload = match after {
            ["text.html" | "link.html"] => None,
            [id, file @ ..] if is_number(id) && !file.concat().is_empty() => {
                Some((*id, file.join("_")))
            }
            _ => continue,
        };
        let (name, is_late) = match before {
            ["LATE", "anon"] => ("anon".to_owned(), true),
            [name @ .., "LATE" | "late"] if !name.is_empty() => (name.join("_"), true),
            name => (name.join("_"), false),
        };
        found.push(ParsedName {
            name,
            is_late,
            user,
            upload,
            run,
        });
        if is_anonymous {
            break;
        }
    }
    found
}

impl ParsedName<'_> {
    fn label(&self) -> Label {
        let content = self
            .upload
            .as_ref()
            .map_or(Content::Typed, |(_, file)| Content::Work(file.clone()));
        // On an upload Canvas takes the first two numbers for the ids, so the name must hold none.
        let mut name = self.name.clone();
        if name
            .split('_')
            .any(|part| part.bytes().all(|it| it.is_ascii_digit()))
        {
            name = format!("group-{}", name.replace('_', "-"));
        }
        let start = match (self.is_late, self.name == "anon") {
            (true, true) => format!("LATE_{name}"),
            (true, false) => format!("{name}_LATE"),
            (false, _) => name,
        };
        Label {
            attempt: Attempt {
                time: None,
                late: Some(self.is_late),
                upload: self.upload.as_ref().and_then(|(id, _)| id.parse().ok()),
            },
            feedback_prefix: self
                .upload
                .as_ref()
                .map(|(id, _)| format!("{start}_{}_{id}_", self.user)),
            ..label(self.user, &self.name, content)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ids_are_found_among_other_numbers() {
        let read = |entries: &[&str]| {
            let label = labels(entries.iter().copied()).remove(0).unwrap();
            format!("{} {} {:?}", label.student.name, label.id, label.content)
        };
        for (entry, wanted) in [
            ("team_1_101_9001_sum.c", "team_1 101 Work(\"sum.c\")"),
            (
                "team_1_LATE_101_9001_2_sum.c",
                "team_1 101 Work(\"2_sum.c\")",
            ),
            (
                "lab_1_2_red_101_9001_sum.c",
                "lab_1_2_red 101 Work(\"sum.c\")",
            ),
            ("team_1_101_text.html", "team_1 101 Typed"),
            ("ada_101_9001_2_sum.c", "ada 101 Work(\"2_sum.c\")"),
            (
                "ada_101_9001_test_1_2_x.c",
                "ada 101 Work(\"test_1_2_x.c\")",
            ),
        ] {
            assert_eq!(read(&[entry]), wanted);
            assert_eq!(read(&[entry, "bo_102_9002_sum.c"]), wanted);
        }
        assert_eq!(
            read(&["ada_101_9001_2024_hw.c", "bo_102_9002_sum.c"]),
            "ada 101 Work(\"2024_hw.c\")"
        );
    }
}
