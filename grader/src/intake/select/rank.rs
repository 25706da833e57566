//! Finds the files that could be the main one of a problem's answer, and puts the likeliest first.

use std::cmp::{Ordering, Reverse};

use super::file::{SubmittedFile, has_entry};
use super::parts::Parts;
use crate::language::Language;
use crate::language::notebook::is_notebook;
use crate::model::{Assignment, Problem};
use crate::text::{mentions, paths, squeezed};

/// What a file's name says about whether it answers a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    ForAnother,
    Silent,
    /// The name, or its folder's, mentions the problem or the asked-for name.
    Similar,
    AsAsked,
}

/// What a problem's `recognise` patterns say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// The file alone fits but not with the files that it needs, or the other way round.
    Partly,
    Yes,
}

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub submitted: &'a SubmittedFile<'a>,
    pub language: &'static Language,
    pub naming: Naming,
    pub fit: Fit,
    /// The student wrote something in it, and it is the kind of file that is wanted: a whole
    /// program, or a part of one where the instructor gives the rest.
    pub plausible: bool,
    filed_here: bool,
    /// Whether it is a notebook just if one is asked for.
    has_form: bool,
    preference: usize,
}

impl Candidate<'_> {
    /// Whether anything ties it to the problem.
    pub fn is_eligible(&self) -> bool {
        self.naming >= Naming::Similar || self.fit > Fit::No
    }

    /// `Equal` where there is no good reason to prefer either.
    pub fn merit(&self, other: &Self) -> Ordering {
        // `life-fixed.c` in a later attempt replaces `life.c`.
        let key = |it: &Self| (it.plausible, it.fit, it.naming.min(Naming::Similar));
        key(self)
            .cmp(&key(other))
            .then(self.submitted.recency(other.submitted))
            .then(self.label().cmp(&other.label()))
    }

    /// How plainly its name and folder mark it as the answer.
    pub fn label(&self) -> impl Ord + use<> {
        (self.naming, self.filed_here, self.has_form)
    }

    pub fn order(&self, other: &Self) -> Ordering {
        (self.merit(other))
            .then(self.submitted.has_entry.cmp(&other.submitted.has_entry))
            .then(other.preference.cmp(&self.preference))
            .then(self.submitted.tidiness().cmp(&other.submitted.tidiness()))
    }
}

/// The asked-for name of the file where a program in this language starts.
pub fn main_name<'a>(problem: &'a Problem, language: &'static Language) -> Option<&'a str> {
    let asked: Vec<&str> = problem
        .files
        .iter()
        .map(String::as_str)
        .filter(|name| language.is_source(name))
        .collect();
    if asked.len() < 2 {
        return asked.first().copied();
    }
    let starts = |name: &&str| {
        let mut model = problem.model.iter().flat_map(|model| &model.files);
        model.any(|file| file.name == *name && language.outline(&file.text).has_entry)
            || problem
                .starter
                .iter()
                .any(|file| file.name == *name && has_entry(&problem.known_languages, file))
    };
    let is_called_main = |name: &&str| paths::stem(name).eq_ignore_ascii_case("main");
    asked
        .iter()
        .copied()
        .find(starts)
        .or(asked.iter().copied().find(is_called_main))
        .or(Some(asked[0]))
}

/// How many letters of the problem's names a file's name spells out.
fn likeness(submitted: &SubmittedFile, problem: &Problem) -> usize {
    let asked = submitted
        .language
        .and_then(|language| main_name(problem, language))
        .map(paths::stem);
    let spelt = asked
        .into_iter()
        .chain([problem.name.as_str()])
        .filter(|name| mentions(paths::stem(&submitted.name), name));
    spelt.map(|name| squeezed(name).len()).max().unwrap_or(0)
}

/// The problems that a file's name or folder points to, and how firmly.
fn named_problems<'a>(
    assignment: &'a Assignment,
    submitted: &SubmittedFile,
) -> (Vec<&'a Problem>, Naming) {
    let problems = || assignment.automatic();
    let mut naming = Naming::AsAsked;
    let mut named: Vec<_> = problems()
        .filter(|problem| problem.files.iter().any(|name| submitted.is_named(name)))
        .collect();
    if named.is_empty() {
        naming = Naming::Similar;
        let best = problems()
            .map(|problem| likeness(submitted, problem))
            .max()
            .unwrap_or(0);
        named = problems()
            .filter(|problem| best > 0 && likeness(submitted, problem) == best)
            .collect();
    }
    // Folders settle it where several problems ask for `main.c`, or where the name says nothing.
    let filed = |problem: &&Problem| submitted.is_filed_under(problem);
    if named.is_empty() {
        named = problems().filter(filed).collect();
    } else if named.iter().any(filed) {
        named.retain(filed);
    }
    if naming == Naming::Similar && named.len() > 1 {
        named.clear();
    }
    (named, naming)
}

pub fn naming(assignment: &Assignment, problem: &Problem, submitted: &SubmittedFile) -> Naming {
    match named_problems(assignment, submitted) {
        (named, _) if named.is_empty() => Naming::Silent,
        (named, naming) if named.iter().any(|named| named.name == problem.name) => naming,
        _ => Naming::ForAnother,
    }
}

/// Of more programs than this, the rest are judged by their main file alone.
const MOST_PROGRAMS: usize = 24;

/// Each whole program, and each other source that none of those needs, with all that it needs.
pub fn programs<'a>(submitted_files: &'a [SubmittedFile<'a>]) -> Vec<Parts<'a>> {
    let mut sources: Vec<_> = submitted_files
        .iter()
        .filter_map(|submitted| Some((submitted, submitted.language?)))
        .collect();
    sources
        .sort_by_cached_key(|(submitted, _)| Reverse((submitted.has_entry, submitted.tidiness())));
    let mut programs: Vec<Parts> = Vec::new();
    for (submitted, language) in sources {
        if programs.len() < MOST_PROGRAMS
            && (submitted.has_entry || !programs.iter().any(|program| program.has(submitted)))
        {
            let mut parts =
                Parts::new(submitted, submitted.name.clone(), language, submitted_files);
            parts.complete();
            programs.push(parts);
        }
    }
    programs
}

/// Every source that the problem could start from, eligible or not.
pub fn candidates<'a>(
    assignment: &Assignment,
    problem: &Problem,
    submitted_files: &'a [SubmittedFile<'a>],
    programs: &[Parts<'a>],
) -> Vec<Candidate<'a>> {
    let has_driver = |language: &Language| {
        let mut support = problem.support_and_paths(Some(language));
        support.any(|(file, _)| has_entry(&assignment.languages, file))
    };
    let candidate = |submitted: &'a SubmittedFile<'a>| {
        let preference = problem
            .languages
            .iter()
            .position(|language| Some(*language) == submitted.language)?;
        let language = problem.languages[preference];
        let naming = naming(assignment, problem, submitted);
        if naming == Naming::ForAnother && problem.recognise.is_none() {
            return None;
        }
        if naming == Naming::AsAsked
            && !main_name(problem, language).is_some_and(|name| submitted.is_named(name))
        {
            return None;
        }
        let own = programs
            .iter()
            .find(|program| program.parts[0].submitted.is(submitted));
        let is_needed = programs.iter().any(|program| {
            let user = program.parts[0].submitted;
            !user.is(submitted) && program.has(submitted) && !own.is_some_and(|own| own.has(user))
        });
        let trusted = naming == Naming::AsAsked;
        if is_needed
            && !trusted
            && !submitted.has_entry
            && !has_driver(language)
            && problem.needs_main()
        {
            return None;
        }
        let right_kind = || {
            if language.scripted || submitted.has_entry && is_needed {
                !is_needed
            } else if !problem.needs_main() {
                !is_needed || !submitted.has_entry
            } else {
                submitted.has_entry != has_driver(language)
            }
        };
        let plausible = !submitted.untouched && (trusted || right_kind());
        let fit = fit(problem, submitted, own);
        Some(Candidate {
            submitted,
            language,
            naming,
            fit,
            plausible,
            filed_here: submitted.is_filed_under(problem),
            has_form: is_notebook(submitted.path) != problem.notebooks.is_empty(),
            preference,
        })
    };
    submitted_files.iter().filter_map(candidate).collect()
}

/// Tests and calls need no main file, so any other file that was asked for can take its place.
pub fn asked_part<'a>(
    problem: &Problem,
    submitted_files: &'a [SubmittedFile<'a>],
) -> Option<Candidate<'a>> {
    let candidate = |submitted: &'a SubmittedFile<'a>| {
        let is_asked = problem.files.iter().any(|name| submitted.is_named(name));
        (is_asked && !submitted.untouched && !problem.needs_main()).then_some(Candidate {
            submitted,
            language: submitted
                .language
                .filter(|it| problem.languages.contains(it))?,
            naming: Naming::AsAsked,
            fit: Fit::No,
            plausible: true,
            filed_here: submitted.is_filed_under(problem),
            has_form: is_notebook(submitted.path) != problem.notebooks.is_empty(),
            preference: 0,
        })
    };
    submitted_files
        .iter()
        .filter_map(candidate)
        .max_by(Candidate::order)
}

fn fit(problem: &Problem, submitted: &SubmittedFile, whole: Option<&Parts>) -> Fit {
    let Some(patterns) = &problem.recognise else {
        return Fit::No;
    };
    let fits = |submitted_files: &[&SubmittedFile]| {
        let found = |pattern: &regex::Regex| {
            submitted_files
                .iter()
                .any(|submitted| pattern.is_match(&submitted.outline.without_comments))
        };
        patterns.has.as_ref().is_none_or(found) && !patterns.lacks.as_ref().is_some_and(found)
    };
    let all: Vec<&SubmittedFile> = whole.map_or(vec![submitted], |whole| {
        whole.parts.iter().map(|part| part.submitted).collect()
    });
    match (fits(&[submitted]), fits(&all)) {
        (true, true) => Fit::Yes,
        (false, false) => Fit::No,
        _ => Fit::Partly,
    }
}
