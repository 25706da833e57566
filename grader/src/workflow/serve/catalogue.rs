//! What is on offer at this moment. Edits are picked up, and a broken one changes nothing.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use jiff::Timestamp;

use super::offer::Offer;
use crate::gradebook::start_at;
use crate::load;
use crate::model::{COURSE_MANIFEST, CourseAssignment, MANIFEST, WORDINGS};
use crate::report::html::in_address;
use crate::text::{as_text, digest};
use crate::workflow::event::{Event, Listener};
use crate::workflow::version::listing_digest;

/// What failed may have been the machine's fault, so it is tried again after this long.
const RETRY_TIME: Duration = Duration::from_secs(60);
/// A judge remembers a little of each program, so it is made anew after so many uses.
const MOST_USES: usize = 1000;

pub struct Catalogue<'a> {
    source: PathBuf,
    pub is_course: bool,
    course: Mutex<LastGood<Schedule>>,
    offers: Mutex<HashMap<PathBuf, Arc<Mutex<LastGood<Offer>>>>>,
    listener: Listener<'a>,
}

struct Schedule {
    title: String,
    /// Each with the time at which it opens.
    assignments: Vec<(CourseAssignment, Option<Timestamp>)>,
}

/// Something that is loaded from files, as it last loaded without an error.
struct LastGood<T> {
    value: Option<Arc<T>>,
    /// Of the files, at the last try.
    version: String,
    failure: Option<(Instant, String)>,
    uses: usize,
}

impl<T> Default for LastGood<T> {
    fn default() -> Self {
        Self {
            value: None,
            version: String::new(),
            failure: None,
            uses: 0,
        }
    }
}

impl<T> LastGood<T> {
    /// `warn` is told of each new error.
    fn get(
        &mut self,
        version: String,
        load: impl FnOnce() -> Result<T>,
        warn: impl FnOnce(&str, bool),
    ) -> Result<Arc<T>> {
        self.uses += 1;
        let is_due = self
            .failure
            .as_ref()
            .is_some_and(|it| it.0.elapsed() > RETRY_TIME);
        if version != self.version || is_due || self.uses > MOST_USES {
            let earlier = self.failure.take().map(|it| it.1);
            (self.version, self.uses) = (version, 0);
            match load().map_err(|error| format!("{error:#}")) {
                Ok(value) => self.value = Some(Arc::new(value)),
                Err(error) => {
                    if earlier.as_ref() != Some(&error) {
                        warn(&error, self.value.is_some());
                    }
                    self.failure = Some((Instant::now(), error));
                }
            }
        }
        let why = || anyhow!(self.failure.clone().map(|it| it.1).unwrap_or_default());
        self.value.clone().ok_or_else(why)
    }
}

impl<'a> Catalogue<'a> {
    /// In a course, one broken assignment is only a warning.
    pub fn open(source: &Path, listener: Listener<'a>) -> Result<Self> {
        let is_manifest = source.ends_with(COURSE_MANIFEST) || source.ends_with(MANIFEST);
        let folder = if is_manifest {
            source.with_file_name(".")
        } else {
            source.to_owned()
        };
        let is_course = folder.join(COURSE_MANIFEST).is_file() && !source.ends_with(MANIFEST);
        let catalogue = Self {
            source: folder,
            is_course,
            course: Mutex::default(),
            offers: Mutex::default(),
            listener,
        };
        match is_course {
            true => catalogue.open_now().map(drop)?,
            false => catalogue.offer("").map(drop)?,
        }
        Ok(catalogue)
    }

    /// `name` is as an address has it. One that is not yet open is like one that does not exist.
    pub fn offer(&self, name: &str) -> Result<Option<Arc<Offer>>> {
        if !self.is_course {
            return self.load(&self.source).map(Some);
        }
        let course = self.course()?;
        let entry = course
            .open_now()
            .find(|it| it.results == name || in_address(&it.results).eq_ignore_ascii_case(name));
        entry.map(|it| self.load(&it.source)).transpose()
    }

    /// The course's title, and the address and title of each assignment that is open.
    pub fn open_now(&self) -> Result<(String, Vec<(String, String)>)> {
        let course = self.course()?;
        let listed = |it: &CourseAssignment| {
            Some((
                in_address(&it.results),
                self.load(&it.source).ok()?.assignment().title.clone(),
            ))
        };
        Ok((
            course.title.clone(),
            course.open_now().filter_map(listed).collect(),
        ))
    }

    /// A line for each of a course's assignments.
    pub fn schedule(&self) -> Result<String> {
        let course = self.is_course.then(|| self.course()).transpose()?;
        let line = |(entry, opens): &(CourseAssignment, Option<Timestamp>)| match &entry.opens {
            Some((time, _)) if *opens > Some(Timestamp::now()) => {
                format!("  {} opens {time}\n", entry.name)
            }
            _ if self.load(&entry.source).is_err() => format!("  {} is not offered\n", entry.name),
            _ => format!("  {} is open\n", entry.name),
        };
        Ok(course
            .iter()
            .flat_map(|it| &it.assignments)
            .map(line)
            .collect())
    }

    fn course(&self) -> Result<Arc<Schedule>> {
        let read = || {
            let course = load::open_course(&self.source)?;
            let with_time = |it: CourseAssignment| start_at(&it.opens).map(|opens| (it, opens));
            let assignments = course
                .assignments
                .into_iter()
                .map(with_time)
                .collect::<Result<_>>()?;
            Ok(Schedule {
                title: course.title,
                assignments,
            })
        };
        let version = digest(fs::read(self.source.join(COURSE_MANIFEST)));
        let mut course = self.course.lock().unwrap_or_else(PoisonError::into_inner);
        course.get(version, read, |error, has_earlier| {
            if has_earlier {
                self.warn(error, true)
            }
        })
    }

    fn load(&self, source: &Path) -> Result<Arc<Offer>> {
        let offer = self
            .offers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(source.to_owned())
            .or_default()
            .clone();
        let mut offer = offer.lock().unwrap_or_else(PoisonError::into_inner);
        let warn = |error: &str, has_earlier| {
            if has_earlier || self.is_course {
                self.warn(error, has_earlier)
            }
        };
        offer.get(version_of(source), || Offer::load(source), warn)
    }

    fn warn(&self, error: &str, has_earlier: bool) {
        let outcome = if has_earlier {
            "The last good version stays in service."
        } else {
            "It is not offered until that is mended."
        };
        let _ = (self.listener)(Event::Trouble(&format!("warning: {error}\n{outcome}")));
    }
}

impl Schedule {
    fn open_now(&self) -> impl Iterator<Item = &CourseAssignment> {
        let open = self
            .assignments
            .iter()
            .filter(|it| it.1 <= Some(Timestamp::now()));
        open.map(|it| &it.0)
    }
}

/// Of the files that the manifest may name. Submissions and results may lie beside them.
fn version_of(folder: &Path) -> String {
    let manifest = as_text(&fs::read(folder.join(MANIFEST)).unwrap_or_default());
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.filter(|it| {
        it.file_name()
            .to_str()
            .is_some_and(|name| name == WORDINGS || manifest.contains(name))
    });
    let mut parts = Vec::from_iter(named.map(|it| listing_digest(&it.path())));
    parts.sort();
    digest(parts.iter().chain([&manifest]))
}
