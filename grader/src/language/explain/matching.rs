//! Tries one kind of mistake on one message, and fills in its text.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;

use super::catalogue::{Catalogue, Kind, Scope};
use super::code::{Code, Spot};
use super::{brackets, names};
use crate::language::source::Location;
use crate::text::{printable, shortened};

/// One mistake, for the student who made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The same in every version, such as `missing-semicolon`.
    pub id: String,
    pub text: String,
    pub location: Option<Location>,
}

impl Explanation {
    pub fn needs_newer_version(&self) -> bool {
        self.id.starts_with("newer-")
    }
}

/// A message, and the code that it is about.
pub struct Subject<'a> {
    pub catalogue: &'a Catalogue,
    pub message: String,
    pub files: &'a [Code<'a>],
    pub spot: Option<Spot<'a>>,
}

/// What a named group matched.
struct Group {
    text: String,
    /// If it matched in a source.
    location: Option<Location>,
}

type Groups = BTreeMap<String, Group>;

/// `{name}`, or `{name|filter}`.
pub static PLACEHOLDER: LazyLock<regex::Regex> = LazyLock::new(|| {
    regex::Regex::new(r"\{([a-z]+)(?:\|([a-z-]+))?\}").expect("the pattern is valid")
});

impl Subject<'_> {
    pub fn explain_as(&self, kind: &Kind) -> Option<Explanation> {
        let none = Groups::new();
        let from_start = |it| self.search(Scope::Message, &format!(r"\A(?:{it})"), &none);
        let mut groups = kind.patterns.iter().find_map(from_start)?;
        for (scope, pattern) in &kind.when {
            groups.extend(self.search(*scope, pattern, &groups)?);
        }
        for (scope, pattern) in &kind.unless {
            if self.search(*scope, pattern, &groups).is_some() {
                return None;
            }
        }
        if let Some(wanted) = kind.brackets {
            let spot = self.spot.as_ref()?;
            let fault = brackets::find(wanted, &spot.code.bare, spot.line)?;
            let group = |line: usize| Group {
                text: fault.bracket.to_string(),
                location: Some(spot.code.location(line)),
            };
            groups.insert("here".to_owned(), group(fault.line));
            groups.insert("bracket".to_owned(), group(fault.bracket_line));
        }
        let shown = |value: &str| printable(&shortened(&value.replace('\n', " "), 60));
        Some(Explanation {
            id: kind.id.clone(),
            text: self.fill(&kind.text, &groups, shown)?,
            location: self.location(&groups).filter(|_| !kind.unplaced),
        })
    }

    fn location(&self, groups: &Groups) -> Option<Location> {
        if let Some(here) = groups.get("here") {
            return here.location.clone();
        }
        let spot = self.spot.as_ref()?;
        let line = groups.get("at").and_then(|at| at.text.parse().ok());
        Some(spot.code.location(line.unwrap_or(spot.line)))
    }

    /// The named groups of the first match.
    fn search(&self, scope: Scope, pattern: &str, known: &Groups) -> Option<Groups> {
        let regex = if PLACEHOLDER.is_match(pattern) {
            let escaped = |value: &str| regex::escape(&shortened(value, 200));
            Arc::new(self.catalogue.compile(&self.fill(pattern, known, escaped)?))
        } else {
            self.catalogue.regex(pattern)
        };
        let in_code = |code: &Code, (start, part): (usize, &[u8])| {
            groups_of(&regex, part, |found| Group {
                text: code.text(start + found.start()..start + found.end()),
                location: Some(code.location(code.line_of(start + found.start()))),
            })
        };
        match (scope, &self.spot) {
            (Scope::Message, _) => groups_of(&regex, self.message.as_bytes(), |found| Group {
                text: String::from_utf8_lossy(found.as_bytes()).into_owned(),
                location: None,
            }),
            (_, Some(spot)) => in_code(spot.code, spot.part(scope)?),
            (Scope::File, None) => self.files.iter().find_map(|it| in_code(it, (0, &it.bare))),
            (_, None) => None,
        }
    }

    /// `None` if a placeholder has no value, and then the kind does not fit.
    fn fill(&self, template: &str, groups: &Groups, show: fn(&str) -> String) -> Option<String> {
        let (mut filled, mut done) = (String::new(), 0);
        for found in PLACEHOLDER.captures_iter(template) {
            let filter = found.get(2).map(|it| it.as_str());
            let value = self.value(groups.get(&found[1])?, filter)?;
            filled += &template[done..found.get_match().start()];
            filled += &show(&value);
            done = found.get_match().end();
        }
        Some(filled + &template[done..])
    }

    fn value(&self, group: &Group, filter: Option<&str>) -> Option<String> {
        let text = group.text.as_str();
        Some(match filter {
            None => text.to_owned(),
            Some("line") => group.location.as_ref()?.line.to_string(),
            Some("minus-one") => text.parse::<u64>().ok()?.checked_sub(1)?.to_string(),
            Some("meant") => {
                let own = self.files.iter().flat_map(|code| names::words(&code.bare));
                names::meant(text, own.chain(self.catalogue.library_names()))?.to_owned()
            }
            Some(table) => self.catalogue.look_up(table, text)?.to_owned(),
        })
    }
}

fn groups_of(
    regex: &Regex,
    text: &[u8],
    group: impl Fn(regex::bytes::Match) -> Group,
) -> Option<Groups> {
    let found = regex.captures(text)?;
    let named = |name: &str| Some((name.to_owned(), group(found.name(name)?)));
    Some(regex.capture_names().flatten().filter_map(named).collect())
}
