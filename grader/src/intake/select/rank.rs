//! Finds the files that could be the main one of a problem's answer, and puts the likeliest first.

use std::cell::LazyCell;
use std::cmp::{Ordering, Reverse};

use super::parts::Parts;
use super::piece::{self, Piece};
use crate::assignment::{Assignment, Problem};
use crate::intake::code::Code;
use crate::intake::names;
use crate::language::{Language, PYTHON};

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
    pub piece: &'a Piece<'a>,
    pub language: &'static Language,
    pub naming: Naming,
    pub fit: Fit,
    /// The student wrote something in it, and it is the kind of file that is wanted: a whole
    /// program, or a part of one where the instructor gives the rest.
    pub serious: bool,
    filed_here: bool,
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
        let key = |it: &Self| (it.serious, it.fit, it.naming.min(Naming::Similar));
        key(self).cmp(&key(other)).then(self.piece.recency(other.piece)).then(self.label().cmp(&other.label()))
    }

    /// How plainly its name and folder mark it as the answer.
    pub fn label(&self) -> impl Ord + use<> {
        (self.naming, self.filed_here)
    }

    pub fn order(&self, other: &Self) -> Ordering {
        (self.merit(other))
            .then(self.piece.has_entry.cmp(&other.piece.has_entry))
            .then(other.preference.cmp(&self.preference))
            .then(self.piece.tidiness().cmp(&other.piece.tidiness()))
    }
}

/// The asked-for name of the file where a program in this language starts.
pub fn main_name<'a>(problem: &'a Problem, language: &Language) -> Option<&'a str> {
    let asked: Vec<&str> = problem.files.iter().map(String::as_str).filter(|name| language.is_source(name)).collect();
    if asked.len() < 2 {
        return asked.first().copied();
    }
    let starts = |name: &&str| {
        let mut model = problem.model.iter().flat_map(|model| &model.files);
        model.any(|file| file.name == *name && Code::new(&file.text, language).has_entry(language))
            || problem.starter.iter().any(|file| file.name == *name && piece::has_entry(file))
    };
    let is_called_main = |name: &&str| names::stem(name).eq_ignore_ascii_case("main");
    asked.iter().copied().find(starts).or(asked.iter().copied().find(is_called_main)).or(Some(asked[0]))
}

/// How many letters of the problem's names a file's name spells out.
fn likeness(piece: &Piece, problem: &Problem) -> usize {
    let asked = piece.language.and_then(|language| main_name(problem, language)).map(names::stem);
    let spelt =
        asked.into_iter().chain([problem.name.as_str()]).filter(|name| names::mentions(names::stem(&piece.name), name));
    spelt.map(|name| names::squeezed(name).len()).max().unwrap_or(0)
}

/// The problems that a file's name or folder points to, and how firmly.
fn named_problems<'a>(assignment: &'a Assignment, piece: &Piece) -> (Vec<&'a Problem>, Naming) {
    let problems = || assignment.problems.iter().filter(|problem| !problem.manual);
    let mut naming = Naming::AsAsked;
    let mut named: Vec<_> =
        problems().filter(|problem| problem.files.iter().any(|name| piece.is_named(name))).collect();
    if named.is_empty() {
        naming = Naming::Similar;
        let best = problems().map(|problem| likeness(piece, problem)).max().unwrap_or(0);
        named = problems().filter(|problem| best > 0 && likeness(piece, problem) == best).collect();
    }
    // Folders settle it where several problems ask for `main.c`, or where the name says nothing.
    let filed = |problem: &&Problem| piece.is_filed_under(problem);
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

pub fn naming(assignment: &Assignment, problem: &Problem, piece: &Piece) -> Naming {
    match named_problems(assignment, piece) {
        (named, _) if named.is_empty() => Naming::Silent,
        (named, naming) if named.iter().any(|named| named.name == problem.name) => naming,
        _ => Naming::ForAnother,
    }
}

/// Of more programs than this, the rest are judged by their main file alone.
const MOST_PROGRAMS: usize = 24;

/// Each whole program, and each other source that none of those needs, with all that it needs.
pub fn programs<'a>(pieces: &'a [Piece<'a>]) -> Vec<Parts<'a>> {
    let mut sources: Vec<_> = pieces.iter().filter_map(|piece| Some((piece, piece.language?))).collect();
    sources.sort_by_cached_key(|(piece, _)| Reverse((piece.has_entry, piece.tidiness())));
    let mut programs: Vec<Parts> = Vec::new();
    for (piece, language) in sources {
        if programs.len() < MOST_PROGRAMS && (piece.has_entry || !programs.iter().any(|program| program.has(piece))) {
            let mut parts = Parts::new(piece, piece.name.clone(), language, pieces);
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
    pieces: &'a [Piece<'a>],
    programs: &[Parts<'a>],
) -> Vec<Candidate<'a>> {
    let has_driver = LazyCell::new(|| problem.support.iter().any(piece::has_entry));
    let candidate = |piece: &'a Piece<'a>| {
        let preference = problem.languages.iter().position(|language| Some(*language) == piece.language)?;
        let language = problem.languages[preference];
        let naming = naming(assignment, problem, piece);
        if naming == Naming::ForAnother && problem.recognise.is_none() {
            return None;
        }
        if naming == Naming::AsAsked && !main_name(problem, language).is_some_and(|name| piece.is_named(name)) {
            return None;
        }
        let own = programs.iter().find(|program| program.parts[0].piece.is(piece));
        let is_needed = programs.iter().any(|program| {
            let user = program.parts[0].piece;
            !user.is(piece) && program.has(piece) && !own.is_some_and(|own| own.has(user))
        });
        let trusted = naming == Naming::AsAsked;
        if is_needed && !trusted && !piece.has_entry && !*has_driver {
            return None;
        }
        let right_kind = || {
            if *language == PYTHON || piece.has_entry && is_needed {
                !is_needed
            } else {
                piece.has_entry != *has_driver
            }
        };
        let serious = !piece.untouched && (trusted || right_kind());
        let fit = fit(problem, piece, own);
        Some(Candidate { piece, language, naming, fit, serious, filed_here: piece.is_filed_under(problem), preference })
    };
    pieces.iter().filter_map(candidate).collect()
}

fn fit(problem: &Problem, piece: &Piece, whole: Option<&Parts>) -> Fit {
    let Some(patterns) = &problem.recognise else { return Fit::No };
    let fits = |pieces: &[&Piece]| {
        let found =
            |pattern: &regex::Regex| pieces.iter().any(|piece| pattern.is_match(&piece.code().without_comments));
        patterns.has.as_ref().is_none_or(found) && !patterns.lacks.as_ref().is_some_and(found)
    };
    let all: Vec<&Piece> = whole.map_or(vec![piece], |whole| whole.parts.iter().map(|part| part.piece).collect());
    match (fits(&[piece]), fits(&all)) {
        (true, true) => Fit::Yes,
        (false, false) => Fit::No,
        _ => Fit::Partly,
    }
}
