//! What one student handed in, as data that can be stored and added to.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::language::Bytes;
use crate::text::{digest, squeezed};

/// Where a download came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    #[default]
    Folder,
    Canvas,
    Moodle,
    Gradescope,
    Blackboard,
    Brightspace,
    Autolab,
    Mail,
}

impl Site {
    /// Whether its ids are its own, and not ones that the instructor or the student chose.
    pub fn numbers_students(self) -> bool {
        !matches!(self, Self::Folder | Self::Autolab | Self::Mail)
    }

    /// Whether a student's id is a number of the site's own, which means nothing in another list.
    pub fn invents_ids(self) -> bool {
        matches!(self, Self::Canvas | Self::Moodle | Self::Brightspace)
    }

    /// As in "read 30 submissions from …".
    pub fn title(self) -> &'static str {
        match self {
            Self::Folder => "a folder",
            Self::Canvas => "a Canvas download",
            Self::Moodle => "a Moodle download",
            Self::Gradescope => "a Gradescope export",
            Self::Blackboard => "a Blackboard download",
            Self::Brightspace => "a Brightspace download",
            Self::Autolab => "an Autolab download",
            Self::Mail => "mail",
        }
    }
}

/// A student, as far as the download tells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    /// As the site spells it. Canvas gives `lastfirst`, and a folder its own name.
    pub name: String,
    /// Canvas's or Brightspace's user id, Moodle's participant number, Blackboard's user name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site_id: Option<String>,
    /// The institution's number for the student.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
}

impl Person {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }
}

/// When something was handed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    /// A clock's reading, in a zone that the download does not name.
    Civil(jiff::civil::DateTime),
    Exact(jiff::Timestamp),
}

/// What the site says about the attempt that a file came in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<When>,
    /// Whether Canvas marked it `LATE`. No other site says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<bool>,
    /// Canvas's attachment id or Autolab's version, which grow with time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandedFile {
    /// Relative, with `/` between the parts. An archive counts as a folder.
    pub path: String,
    /// `None` for a file that no problem can use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The bytes of a data file, or of a source that was not saved as UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<Bytes>,
    /// Of a notebook, or of a file that has no `text`. The results folder keeps its bytes under this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// That digest too, unless an earlier grader took the file in and it has not changed since. So
    /// the first digest of such a file is not taken for a change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    /// The last attempt that held this content.
    pub latest: Attempt,
    /// The first one, which decides lateness: sending a file again unchanged does not make it late.
    pub first: Attempt,
    /// Higher for a file from a later download.
    pub download: u32,
}

impl Attempt {
    /// Which came first. `Equal` also where the download does not say.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        match (self.time, other.time, self.upload, other.upload) {
            (Some(When::Exact(a)), Some(When::Exact(b)), ..) => a.cmp(&b),
            (Some(When::Civil(a)), Some(When::Civil(b)), ..) => a.cmp(&b),
            (.., Some(a), Some(b)) => a.cmp(&b),
            _ => Ordering::Equal,
        }
    }
}

impl HandedFile {
    /// Whether the two are known to have the same content.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let content = |it: &Self| {
            it.digest
                .clone()
                .or_else(|| it.text.as_ref().map(|text| digest([text])))
        };
        (self.text.is_some() && self.text == other.text)
            || content(self).is_some_and(|it| Some(it) == content(other))
    }

    fn is_read(&self) -> bool {
        self.text.is_some() || self.bytes.is_some()
    }

    /// The later of two copies, or `new` if there is no telling. One that could not be read never
    /// takes the place of one that could.
    fn or_later(self, new: Self) -> Self {
        let (old, mut new) = if self.latest.order(&new.latest).is_gt() {
            (new, self)
        } else {
            (self, new)
        };
        new.revision = match (&old.digest, &new.digest) {
            (Some(before), Some(now)) if before != now => Some(now.clone()),
            (Some(_), Some(_)) => old.revision.clone(),
            _ if old.bytes.is_some() && old.bytes != new.bytes => new.revision,
            _ => old.revision.clone(),
        };
        if old.is_read() && !new.is_read() {
            return Self {
                download: new.download,
                digest: new.digest,
                revision: new.revision,
                ..old
            };
        }
        if new.is_same_as(&old) && old.first.order(&new.first).is_lt() {
            new.first = old.first;
        }
        new
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Submission {
    /// Safe as a folder's name, and the same in every download.
    pub id: String,
    pub site: Site,
    pub student: Person,
    /// Gradescope's other submitters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<Person>,
    /// How a file's name must start for the site's bulk upload to return it to this student.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback_prefix: Option<String>,
    /// The name of the upload that the prefix is from, under which Canvas shows the returned file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback_name: Option<String>,
    pub files: Vec<HandedFile>,
    /// For the student: what was chosen or left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For the instructor: why this needs a human look.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// Why the submission, or a part of it, could not be read or was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<String>,
}

impl Submission {
    /// Whether the site has put a word of its own in place of the name.
    pub fn is_anonymous(&self) -> bool {
        const BLIND: [&str; 6] = [
            "participant",
            "teilnehmerin",
            "teilnehmer",
            "participante",
            "partecipante",
            "deelnemer",
        ];
        let name = squeezed(&self.student.name);
        (self.site == Site::Canvas && name == "anon")
            || (self.site == Site::Moodle && BLIND.contains(&&*name))
    }

    /// Adds a file from the same download.
    pub(super) fn add(&mut self, file: HandedFile) {
        let Some(index) = self.files.iter().position(|old| old.path == file.path) else {
            return self.files.push(file);
        };
        let old = self.files.swap_remove(index);
        if old.text != file.text {
            let (list, message) = match old.latest.order(&file.latest) {
                Ordering::Equal => (
                    &mut self.flags,
                    "came twice in one attempt. The second copy was used",
                ),
                _ => (
                    &mut self.notes,
                    "was handed in more than once. The latest copy was used",
                ),
            };
            let message = format!("{} {message}.", file.path);
            if !list.contains(&message) {
                list.push(message);
            }
        }
        self.files.push(old.or_later(file));
    }

    /// Adds what a later download holds for the same student. The latest copy of each file wins,
    /// no file is dropped, and adding the same download twice changes nothing.
    pub fn merge(&mut self, later: Self) {
        let earlier = std::mem::replace(self, later);
        let (again, kept): (Vec<_>, Vec<_>) = earlier
            .files
            .into_iter()
            .partition(|old| self.files.iter().any(|new| new.path == old.path));
        let download = kept.iter().map(|file| file.download + 1).max().unwrap_or(0);
        for new in &mut self.files {
            new.download = download;
            let Some(old) = again.iter().find(|old| old.path == new.path) else {
                continue;
            };
            *new = old.clone().or_later(std::mem::take(new));
        }
        self.files.extend(kept);
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        if self.feedback_prefix.is_none() {
            (self.feedback_prefix, self.feedback_name) =
                (earlier.feedback_prefix, earlier.feedback_name);
        }
        if self.files.iter().any(|file| file.text.is_some())
            && let Some(why) = self.refused.take()
        {
            let message = format!("{why} The files from an earlier download were graded.");
            self.notes.push(message.clone());
            self.flags.push(message);
        }
    }
}
