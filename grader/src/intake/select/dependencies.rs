//! Follows a program's includes, imports and calls to the other files that it needs.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::file::{MOST_NAMES, SubmittedFile};
use super::parts::{Part, Parts, safe};
use crate::text::paths::{self, below};

/// How long a chain of sources calling one another is followed.
const LINK_ROUNDS: usize = 16;

/// What the parts of a C or C++ program define and use so far.
#[derive(Default)]
struct Linker<'a> {
    absorbed: usize,
    defined: HashMap<&'a str, &'a SubmittedFile<'a>>,
    callable: HashSet<&'a str>,
    used: HashSet<&'a str>,
}

impl<'a> Linker<'a> {
    fn absorb(&mut self, parts: &[Part<'a>]) {
        for submitted in parts[self.absorbed..].iter().map(|part| part.submitted) {
            self.defined.extend(
                submitted
                    .defines()
                    .iter()
                    .map(|name| (name.as_str(), submitted)),
            );
            self.callable
                .extend(submitted.outline.imports.iter().map(String::as_str));

            // A shared header declares every program's functions, so only a source's use of one
            // counts.
            if submitted.language.is_some() {
                self.used.extend(submitted.outline.words());
            }
        }
        self.absorbed = parts.len();
    }

    fn wants(&self, name: &str) -> bool {
        self.used.contains(name) && self.callable.contains(name)
    }
}

impl<'a> Parts<'a> {
    /// Adds whatever the parts need, and what that needs in turn.
    pub fn complete(&mut self) {
        let is_linked = self.language.compile_only.is_some();
        let (mut next, mut linker) = (0, Linker::default());
        for _ in 0..LINK_ROUNDS {
            while next < self.parts.len() {
                if is_linked {
                    self.add_included(next)
                } else {
                    self.add_imported(next)
                }
                next += 1;
            }
            if !is_linked || !self.add_linked(&mut linker) {
                return;
            }
        }
    }

    fn add_included(&mut self, index: usize) {
        let includer = self.parts[index].submitted;
        for (written, quoted) in includer.outline.includes.iter().take(MOST_NAMES) {
            let (written, quoted) = (written.as_str(), *quoted);
            let path = written.replace('\\', "/");
            let wanted = paths::base(&path);
            let name =
                resolve(paths::folder(&self.parts[index].name), &path).filter(|_| path == written);
            let at_top = self.has_name(&path) && path == written;
            if at_top || name.as_ref().is_some_and(|name| self.has_name(name)) {
                continue;
            }
            // Windows and macOS find a header whatever the case of its name.
            let fits = |submitted: &SubmittedFile| {
                submitted.name.eq_ignore_ascii_case(wanted) || paths::base(submitted.path) == wanted
            };
            // A student's `string.h` is not what `<string.h>` means.
            let is_own = |submitted: &SubmittedFile| {
                quoted || !SYSTEM_HEADERS.contains(&paths::stem(&submitted.name))
            };
            let near = resolve(includer.folder(), paths::folder(&path)).unwrap_or_default();
            let known = self
                .parts
                .iter()
                .find(|part| fits(part.submitted) && is_own(part.submitted))
                .map(|part| part.name.clone());
            let name = if let Some(known) = known {
                known
            } else {
                let Some(submitted) =
                    self.best(&near, |submitted| fits(submitted) && is_own(submitted))
                else {
                    continue;
                };
                // Every source is compiled, so one that is included must not look like a source.
                let plain = name
                    .clone()
                    .filter(|name| safe(name) == *name)
                    .unwrap_or_else(|| safe(&submitted.name));
                let placed = if submitted.language.is_some() {
                    format!("{plain}.h")
                } else {
                    plain
                };
                self.push(submitted, placed.clone());
                if Some(&placed) == name.as_ref() {
                    continue;
                }
                placed
            };
            self.parts[index]
                .redirected
                .push((written.to_owned(), name));
        }
    }

    /// Adds the sources that define something that the parts use, as a linker would from a library.
    fn add_linked(&mut self, linker: &mut Linker<'a>) -> bool {
        let (language, near, before) = (self.language, self.main().folder(), self.parts.len());
        let is_library = |submitted: &SubmittedFile| {
            submitted.language == Some(language) && !submitted.has_entry
        };
        let mut free: Vec<&SubmittedFile> = self
            .pool
            .iter()
            .filter(|submitted| is_library(submitted) && !self.has(submitted))
            .collect();
        let has_header = |submitted: &SubmittedFile| {
            let mut headers = self
                .parts
                .iter()
                .filter(|part| part.submitted.language.is_none());
            headers.any(|part| {
                paths::stem(&part.submitted.name).eq_ignore_ascii_case(paths::stem(&submitted.name))
            })
        };
        let with_header: Vec<&str> = free
            .iter()
            .filter(|submitted| has_header(submitted))
            .map(|submitted| submitted.path)
            .collect();
        // Of two that define the same function, the first in this order is taken.
        free.sort_by_cached_key(|submitted| {
            let recency = (submitted.file.download, submitted.file.latest.time);
            Reverse((
                with_header.contains(&submitted.path),
                recency,
                submitted.folder() == near,
                submitted.tidiness(),
            ))
        });
        for submitted in free {
            linker.absorb(&self.parts);
            let functions = submitted.defines();
            let clashes: Vec<&SubmittedFile> = functions
                .iter()
                .filter_map(|name| linker.defined.get(name.as_str()))
                .copied()
                .collect();
            let overloads = language
                .syntax
                .as_ref()
                .is_some_and(|grammar| grammar.overloads);
            if !clashes.is_empty() && (!overloads || 2 * clashes.len() > functions.len()) {
                let is_news = !self.has(submitted)
                    && !self.rivals.iter().any(|(_, rival)| rival.is(submitted));
                if is_news && !clashes[0].has_entry && clashes[0].text != submitted.text {
                    self.rivals.push((clashes[0], submitted));
                }
                continue;
            }
            let is_called = functions
                .iter()
                .flat_map(|name| name.split("::"))
                .any(|word| linker.wants(word));

            if (is_called || with_header.contains(&submitted.path))
                && !self
                    .parts
                    .iter()
                    .any(|part| part.submitted.key == submitted.key)
            {
                let best = self
                    .best(near, |other| {
                        other.key == submitted.key && is_library(other)
                    })
                    .unwrap_or(submitted);
                let mut name = safe(&best.name);
                while self.has_name(&name) {
                    name.insert(0, '_');
                }
                self.push(best, name);
            }
        }
        self.parts.len() > before
    }

    fn add_imported(&mut self, index: usize) {
        let (importer, language, main) = (self.parts[index].submitted, self.language, self.main());
        if importer.language != Some(language) || self.pool.len() == self.parts.len() {
            return;
        }
        let imports = &importer.outline.imports;
        let package_file = language
            .syntax
            .as_ref()
            .and_then(|grammar| grammar.package_file.as_deref());
        let home = paths::folder(&self.parts[0].name).to_owned();
        let place = |submitted: &SubmittedFile| match submitted.outline.file_name.clone() {
            Some(name) => name,
            None => paths::join(
                &home,
                &paths::join(
                    below(submitted.folder(), main.folder()).unwrap_or_default(),
                    &submitted.name,
                ),
            ),
        };
        for submitted in self
            .pool
            .iter()
            .filter(|submitted| submitted.language == Some(language))
        {
            let is_wanted = match paths::stem(&submitted.name) {
                _ if !submitted.defines().is_empty() => submitted.defines().iter().any(|class| {
                    imports.contains(class)
                        && !self
                            .parts
                            .iter()
                            .any(|part| part.submitted.defines().contains(class))
                }),
                stem if Some(stem) == package_file => {
                    imports.contains(paths::base(submitted.folder()))
                }
                stem => imports.contains(stem),
            };
            let name = place(submitted);
            if is_wanted && !self.has(submitted) && !self.has_name(&safe(&name)) {
                let same = |other: &SubmittedFile| {
                    other.language == Some(language) && place(other) == name
                };
                let best = self
                    .best(submitted.folder().max(main.folder()), same)
                    .unwrap_or(submitted);
                self.push(best, safe(&name));
            }
        }
    }
}

pub const SYSTEM_HEADERS: [&str; 10] = [
    "stdio", "stdlib", "string", "strings", "math", "time", "ctype", "limits", "assert", "stdbool",
];

/// `path` as seen from `folder`, unless it leads out of the top one.
fn resolve(folder: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    (!path.starts_with('/') && !path.contains(':')).then(|| parts.join("/"))
}
