//! Finds the answers to one problem that are more alike than independent work is.

mod declared;
mod index;
mod passages;
mod same_code;
mod tokens;

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use self::declared::{Directory, Statement};
use self::index::Index;
pub use self::index::THRESHOLD;
pub use self::passages::Span;
pub use self::same_code::same_code_digest;
use self::tokens::Tokens;
use crate::language::{Comments, DataFile, Language, Program, SourceFile, Tree};
use crate::model::Problem;

/// About how many pairs are ranked for one problem, beyond those that are worth a look.
const RANKED_PAIRS: usize = 10_000;
const FEWEST_NEIGHBOURS: usize = 5;

/// One student's answer, or one group's.
pub struct Entry<'a> {
    pub id: String,
    /// The name to show.
    pub name: String,
    /// All that a classmate may call its authors: ids, names and addresses.
    pub known_as: Vec<String>,
    /// From another year. Two such entries are not compared.
    pub earlier: bool,
    pub program: &'a Program,
}

pub struct Comparison<'a> {
    pub problem: &'a Problem,
    pub entries: Vec<Entry<'a>>,
    /// Highest score first.
    pub pairs: Vec<Pair>,
    readings: Vec<Reading>,
    /// What is kept of the index, which is large: the fingerprints that tell nothing, and who is
    /// too short.
    usual: HashSet<u64>,
    too_short: Vec<bool>,
}

struct Reading {
    tokens: Tokens,
    statement: Statement,
    incomplete: bool,
}

pub struct Pair {
    /// Indices of entries, the lower first.
    pub entries: [usize; 2],
    pub score: f32,
    pub declared: Declared,
    pub too_short: bool,
}

/// How many of a pair name the other in their statement on collaboration.
#[derive(Clone, Copy)]
pub enum Declared {
    No,
    One,
    Both,
}

impl Declared {
    pub fn word(self) -> &'static str {
        match self {
            Self::No => "no",
            Self::One => "one",
            Self::Both => "both",
        }
    }
}

impl Pair {
    pub fn is_worth_a_look(&self) -> bool {
        self.score >= THRESHOLD && !self.too_short
    }
}

impl Entry<'_> {
    /// The files that are compared, in the order that a [`Span`] counts them.
    pub fn files(&self) -> Vec<&SourceFile> {
        let language = self.program.language;
        self.program
            .files
            .iter()
            .filter(|file| language.is_code(&file.name))
            .collect()
    }

    fn read(&self) -> Reading {
        Reading::of(self.program.language, self.files())
    }
}

impl Reading {
    fn of<'a>(
        language: &'static Language,
        files: impl IntoIterator<Item = &'a SourceFile>,
    ) -> Self {
        let texts = files.into_iter().map(|file| file.text.as_str());
        let Some(grammar) = &language.syntax else {
            return Self {
                tokens: Tokens::plain(texts),
                statement: Statement::of(&Comments::default()),
                incomplete: false,
            };
        };
        let tree = Tree::parse(grammar, texts);
        Self {
            tokens: Tokens::of(&tree),
            statement: Statement::of(&Comments::of(&tree)),
            incomplete: tree.incomplete,
        }
    }
}

impl<'a> Comparison<'a> {
    pub fn new(problem: &'a Problem, entries: Vec<Entry<'a>>) -> Self {
        let readings: Vec<Reading> = entries.par_iter().map(Entry::read).collect();
        let tokens: Vec<&Tokens> = readings.iter().map(|reading| &reading.tokens).collect();
        let model = problem
            .model
            .as_ref()
            .map(|model| Reading::of(model.language, model.sources()).tokens);
        let index = Index::new(&tokens, &handed_out(problem, &entries), model.as_ref());
        let too_short = (0..entries.len())
            .map(|entry| index.is_too_short(entry))
            .collect();
        let unranked = Self {
            problem,
            entries,
            pairs: Vec::new(),
            readings,
            usual: HashSet::new(),
            too_short,
        };
        Self {
            pairs: unranked.rank(&index),
            usual: index.usual,
            ..unranked
        }
    }

    fn rank(&self, index: &Index) -> Vec<Pair> {
        let count = self.entries.len();
        let neighbours = (RANKED_PAIRS / count.max(1)).max(FEWEST_NEIGHBOURS);
        let closest = |entry: usize| {
            let mut scores = index.scores(entry);
            if scores.len() > neighbours {
                let least = scores
                    .select_nth_unstable_by(neighbours - 1, |a, b| b.1.total_cmp(&a.1))
                    .1
                    .1;
                scores.retain(|&(_, score)| score >= least.min(THRESHOLD));
            }
            scores
                .into_iter()
                .map(move |(other, score)| ([entry.min(other), entry.max(other)], score))
        };
        let mut scores: Vec<_> = (0..count)
            .into_par_iter()
            .filter(|&it| !self.entries[it].earlier)
            .flat_map_iter(closest)
            .collect();
        scores.sort_unstable_by_key(|&(entries, _)| entries);
        scores.dedup_by_key(|&mut (entries, _)| entries);
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));

        let named = self.named();
        let pair = |([a, b], score): ([usize; 2], f32)| Pair {
            entries: [a, b],
            score,
            declared: match (named[a].contains(&b), named[b].contains(&a)) {
                (true, true) => Declared::Both,
                (false, false) => Declared::No,
                _ => Declared::One,
            },
            too_short: self.too_short[a] || self.too_short[b],
        };
        scores.into_iter().map(pair).collect()
    }

    /// Whom each entry's statement names.
    fn named(&self) -> Vec<HashSet<usize>> {
        let mut directory = Directory::default();
        for (index, (entry, reading)) in self.entries.iter().zip(&self.readings).enumerate() {
            entry
                .known_as
                .iter()
                .chain(&reading.statement.author)
                .for_each(|name| directory.add(index, name));
        }
        self.readings
            .par_iter()
            .map(|reading| directory.named_in(&reading.statement))
            .collect()
    }

    pub fn worth_a_look(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(|pair| pair.is_worth_a_look())
    }

    /// Those with too little code of their own for a likeness to mean anything.
    pub fn too_short(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries
            .iter()
            .zip(&self.too_short)
            .filter(|(_, short)| **short)
            .map(|(entry, _)| entry)
    }

    /// Those with a file that was too large or too tangled to read.
    pub fn incomplete(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries
            .iter()
            .zip(&self.readings)
            .filter(|(_, reading)| reading.incomplete)
            .map(|(entry, _)| entry)
    }

    /// What its comments say on collaboration.
    pub fn statement(&self, entry: usize) -> &str {
        self.readings[entry].statement.text.trim()
    }

    pub fn passages(&self, pair: &Pair) -> Vec<[Span; 2]> {
        let [a, b] = pair.entries.map(|entry| &self.readings[entry].tokens.code);
        passages::matching(a, b, &self.usual)
    }

    /// Each set of three or more entries that pairs worth a look join together.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut leaders: Vec<usize> = (0..self.entries.len()).collect();
        let leader = |leaders: &mut [usize], mut entry: usize| {
            while leaders[entry] != entry {
                leaders[entry] = leaders[leaders[entry]];
                entry = leaders[entry];
            }
            entry
        };
        for pair in self.worth_a_look() {
            let [a, b] = pair.entries.map(|entry| leader(&mut leaders, entry));
            leaders[a.max(b)] = a.min(b);
        }
        let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for entry in 0..leaders.len() {
            groups
                .entry(leader(&mut leaders, entry))
                .or_default()
                .push(entry);
        }
        groups
            .into_values()
            .filter(|group| group.len() > 2)
            .collect()
    }
}

/// The starter and the support files, in the languages that were handed in.
fn handed_out(problem: &Problem, entries: &[Entry]) -> Vec<Tokens> {
    let is_used = |language: &&&Language| {
        entries
            .iter()
            .any(|entry| entry.program.language == **language)
    };
    let mut all = Vec::new();
    for language in problem.languages.iter().filter(is_used) {
        let files = problem.starter.iter().chain(&problem.support);
        let code = files
            .filter(|file| language.is_code(&file.name))
            .filter_map(DataFile::as_source);
        all.extend(code.map(|file| Reading::of(language, [&file]).tokens));
    }
    all
}
