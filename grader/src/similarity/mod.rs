//! Finds the answers to one problem that are more alike than independent work is.

mod dead_code;
mod declared;
mod details;
mod evidence;
mod fingerprints;
mod handed;
mod index;
mod passages;
mod plain;
mod ranking;
mod reason;
mod same_code;
mod shared;
mod token;
mod tokens;

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use self::declared::{Directory, Statement};
use self::details::{Details, Kind};
use self::evidence::Rarity;
use self::fingerprints::Fingerprints;
use self::index::Index;
pub use self::passages::Span;
pub use self::same_code::same_code_digest;
use self::token::{hash, mix};
use self::tokens::Tokens;
use crate::language::{Comments, DataFile, Language, Location, Program, SourceFile, Tree};
use crate::model::Problem;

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
    /// The id and the place of its first finding.
    pub mistake: Option<(String, Location)>,
}

pub struct Comparison<'a> {
    pub problem: &'a Problem,
    pub entries: Vec<Entry<'a>>,
    /// Highest score first.
    pub pairs: Vec<Pair>,
    /// The entries that have each solution which much of the class has, a typical one first.
    pub solutions: Vec<Vec<usize>>,
    /// Where code is taken to be handed out though it is in no starter: an entry that has it, and in
    /// how many lines.
    pub handed_out: Option<(usize, usize)>,
    readings: Vec<Reading>,
    directory: Directory,
    rarity: Rarity,
    /// How many have too little code of their own to be listed for that alone, and are in none of
    /// the `solutions`.
    pub short_programs: usize,
    /// What is kept of the index, which is large: the fingerprints that tell nothing.
    usual: HashSet<u64>,
}

struct Reading {
    tokens: Tokens,
    statement: Statement,
    incomplete: bool,
    /// A hash of its files' texts.
    text: u64,
}

pub struct Pair {
    /// Indices of entries, the lower first.
    pub entries: [usize; 2],
    pub score: f32,
    pub declared: Declared,
    pub finding: Assessment,
}

/// How sure it is that a pair's likeness is not chance.
#[derive(Clone, Copy, PartialEq)]
pub enum Assessment {
    WorthALook,
    ShortButAlike,
    SharedSolution,
    TooShort,
    Ordinary,
}

impl Assessment {
    pub fn word(self) -> &'static str {
        match self {
            Self::WorthALook => "worth-a-look",
            Self::ShortButAlike => "short-but-alike",
            Self::SharedSolution => "shared-solution",
            Self::TooShort => "too-short",
            Self::Ordinary => "ordinary",
        }
    }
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
    pub fn is_listed(&self) -> bool {
        matches!(
            self.finding,
            Assessment::WorthALook | Assessment::ShortButAlike
        )
    }
}

impl Entry<'_> {
    /// The files that are compared, in the order that a [`Span`] counts them.
    pub fn files(&self) -> Vec<&SourceFile> {
        let language = self.program.language;
        let files = self.program.files.iter();
        files.filter(|it| language.is_code(&it.name)).collect()
    }

    fn read(&self) -> Reading {
        let files = self.files();
        let mut reading = Reading::of(self.program.language, files.iter().copied());
        if let Some((id, at)) = &self.mistake
            && let Some(file) = files.iter().position(|it| it.name == at.file)
            && let Some(row) = at.line.checked_sub(1)
            && let Some(line) = files[file].text.lines().nth(row)
        {
            let Tokens { code, details } = &mut reading.tokens;
            let on_line = code
                .iter()
                .filter(|it| (it.file as usize, it.row as usize) == (file, row));
            // Only its start, since what else is on a line is a matter of layout.
            let key = on_line.take(4).fold(hash(id), |key, it| mix(key, it.class));
            details.add(Kind::Mistake, key, line.trim());
            details.finish();
        }
        reading
    }
}

impl Reading {
    fn of<'a>(
        language: &'static Language,
        files: impl IntoIterator<Item = &'a SourceFile>,
    ) -> Self {
        let texts = Vec::from_iter(files.into_iter().map(|file| file.text.as_str()));
        let text = texts.iter().fold(0, |all, it| mix(all, hash(it)));
        let ((tokens, comments), incomplete) = match &language.syntax {
            Some(grammar) => {
                let tree = Tree::parse(grammar, texts);
                (
                    (Tokens::of(&tree, &language.lexicon), Comments::of(&tree)),
                    tree.incomplete,
                )
            }
            None => {
                let mut bytes = 0;
                let fitting = texts.iter().copied().take_while(|it| {
                    bytes += it.len();
                    bytes <= Tree::MAX_BYTES
                });
                (plain::read(language, fitting), bytes > Tree::MAX_BYTES)
            }
        };
        Self {
            tokens,
            statement: Statement::of(&comments),
            incomplete,
            text,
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
        let starter = handed_out(problem, &entries);
        let given = starter
            .iter()
            .flat_map(|it| [Fingerprints::of(&it.code).all, it.details.wording()]);
        let mut given = HashSet::from_iter(given.flatten());
        let handed = handed::find(&Vec::from_iter(entries.iter().map(Entry::files)), &tokens);
        let handed = handed.filter(|it| it.hashes.difference(&given).count() > it.hashes.len() / 4);
        given.extend(handed.iter().flat_map(|it| &it.hashes));
        let mut directory = Directory::default();
        for (index, (entry, reading)) in entries.iter().zip(&readings).enumerate() {
            let names = entry.known_as.iter().chain(&reading.statement.author);
            names.for_each(|name| directory.add(index, name));
        }
        let fingerprints: Vec<_> = tokens
            .par_iter()
            .map(|it| Fingerprints::of(&it.code))
            .collect();
        let index = Index::new(&tokens, &fingerprints, &given, model.as_ref());
        let mut solutions = shared::solutions(&tokens, &fingerprints, &given, index.fewest_runs);
        solutions.retain(|members| members.iter().any(|&it| !entries[it].earlier));
        let grouped: HashSet<usize> = solutions.iter().flatten().copied().collect();
        let is_short = |it: &usize| index.length(*it) < 1.0 && !grouped.contains(it);
        let unranked = Self {
            problem,
            short_programs: (0..entries.len()).filter(is_short).count(),
            entries,
            directory,
            handed_out: handed.map(|it| it.example),
            pairs: Vec::new(),
            solutions,
            rarity: Rarity::new(&tokens, &starter),
            readings,
            usual: HashSet::new(),
        };
        Self {
            pairs: unranked.rank(&index),
            usual: index.usual,
            ..unranked
        }
    }

    fn details(&self, pair: [usize; 2]) -> [&Details; 2] {
        pair.map(|entry| &self.readings[entry].tokens.details)
    }

    fn is_same_text(&self, [a, b]: [usize; 2]) -> bool {
        self.readings[a].text == self.readings[b].text
    }

    pub fn listed(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(|pair| pair.is_listed())
    }

    /// Those with a file that was too large or too tangled to read.
    pub fn incomplete(&self) -> impl Iterator<Item = &Entry<'a>> {
        let all = self.entries.iter().zip(&self.readings);
        all.filter_map(|(entry, reading)| reading.incomplete.then_some(entry))
    }

    /// What its comments say on collaboration.
    pub fn statement(&self, entry: usize) -> String {
        self.directory.quoted(&self.readings[entry].statement)
    }

    pub fn passages(&self, pair: &Pair) -> Vec<[Span; 2]> {
        let [a, b] = pair.entries.map(|entry| &self.readings[entry].tokens.code);
        passages::matching(a, b, &self.usual)
    }

    /// Each set of three or more entries that listed pairs join together.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut leaders: Vec<usize> = (0..self.entries.len()).collect();
        let leader = |leaders: &mut [usize], mut entry: usize| {
            while leaders[entry] != entry {
                leaders[entry] = leaders[leaders[entry]];
                entry = leaders[entry];
            }
            entry
        };
        for pair in self.listed() {
            let [a, b] = pair.entries.map(|entry| leader(&mut leaders, entry));
            leaders[a.max(b)] = a.min(b);
        }
        let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for entry in 0..leaders.len() {
            let root = leader(&mut leaders, entry);
            groups.entry(root).or_default().push(entry);
        }
        groups.into_values().filter(|it| it.len() > 2).collect()
    }
}

/// The starter and the support files, in the languages that were handed in.
fn handed_out(problem: &Problem, entries: &[Entry]) -> Vec<Tokens> {
    let is_used =
        |language: &&&Language| entries.iter().any(|it| it.program.language == **language);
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
