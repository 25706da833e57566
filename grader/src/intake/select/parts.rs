//! Finds the files that a program needs beside its main one, and the names to build them under.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::Selection;
use super::piece::{MOST_NAMES, Piece};
use crate::assignment::Problem;
use crate::intake::names;
use crate::language::{C, JAVA, Language, RUST};
use crate::program::{Program, SourceFile};

pub struct Part<'a> {
    pub piece: &'a Piece<'a>,
    pub name: String,
    /// What some `#include` lines must say instead.
    redirected: Vec<(String, String)>,
}

pub struct Parts<'a> {
    /// The main file first.
    pub parts: Vec<Part<'a>>,
    language: &'static Language,
    pool: &'a [Piece<'a>],
    /// Pairs of a file that was taken and another that could have been.
    pub rivals: Vec<(&'a Piece<'a>, &'a Piece<'a>)>,
}

/// How long a chain of sources calling one another is followed.
const LINK_ROUNDS: usize = 16;

/// What the parts of a C or C++ program define and use so far.
#[derive(Default)]
struct Linker<'a> {
    absorbed: usize,
    defined: HashMap<&'a str, &'a Piece<'a>>,
    callable: HashSet<&'a str>,
    used: HashSet<&'a str>,
    has_extern: bool,
}

impl<'a> Linker<'a> {
    fn absorb(&mut self, parts: &[Part<'a>]) {
        for piece in parts[self.absorbed..].iter().map(|part| part.piece) {
            self.defined.extend(piece.functions().iter().map(|name| (name.as_str(), piece)));
            self.callable.extend(piece.code().calls());
            self.has_extern |= piece.code().words().any(|word| word == "extern");
            // A shared header declares every program's functions, so only a source's use of one counts.
            if piece.language.is_some() {
                self.used.extend(piece.code().words());
            }
        }
        self.absorbed = parts.len();
    }

    fn wants(&self, name: &str) -> bool {
        self.used.contains(name) && self.callable.contains(name)
    }
}

impl<'a> Parts<'a> {
    pub fn new(main: &'a Piece<'a>, name: String, language: &'static Language, pool: &'a [Piece<'a>]) -> Self {
        Self { parts: vec![Part { piece: main, name, redirected: Vec::new() }], language, pool, rivals: Vec::new() }
    }

    fn main(&self) -> &'a Piece<'a> {
        self.parts[0].piece
    }

    pub fn has(&self, piece: &Piece) -> bool {
        self.parts.iter().any(|part| part.piece.is(piece))
    }

    fn has_name(&self, name: &str) -> bool {
        self.parts.iter().any(|part| part.name == name)
    }

    fn push(&mut self, piece: &'a Piece<'a>, name: String) {
        self.parts.push(Part { piece, name, redirected: Vec::new() });
    }

    /// The best copy among those that `fits`: the latest, and then the one nearest to `near`.
    fn best(&mut self, near: &str, fits: impl Fn(&Piece) -> bool) -> Option<&'a Piece<'a>> {
        let nearness = |piece: &Piece| {
            let shared = piece.folder().split('/').zip(near.split('/')).take_while(|(a, b)| a == b).count();
            (piece.folder() == near, shared)
        };
        let copies: Vec<&Piece> = self.pool.iter().filter(|piece| fits(piece)).collect();
        let best = copies.iter().copied().max_by(|a, b| {
            (b.untouched.cmp(&a.untouched))
                .then(a.recency(b))
                .then(nearness(a).cmp(&nearness(b)))
                .then(a.tidiness().cmp(&b.tidiness()))
        })?;
        // A file of the same name in another program's folder is no rival.
        let rivals = copies.iter().filter(|copy| copy.text != best.text && nearness(copy) >= nearness(best));
        self.rivals.extend(rivals.map(|rival| (best, *rival)));
        Some(best)
    }

    /// Adds the file that was asked for under this name, if it was handed in.
    pub fn add_asked(&mut self, name: &str, allowed: impl Fn(&Piece) -> bool) -> bool {
        let main = self.main();
        let near = names::join(main.folder(), names::folder(name));
        let found = self.best(&near, |piece| piece.is_named(name) && !piece.is(main) && allowed(piece));
        found.map(|piece| self.push(piece, name.to_owned())).is_some()
    }

    /// Adds whatever the parts need, and what that needs in turn.
    pub fn complete(&mut self) {
        let (mut next, mut linker) = (0, Linker::default());
        for _ in 0..LINK_ROUNDS {
            while next < self.parts.len() {
                if self.language.c_family {
                    self.add_included(next)
                } else {
                    self.add_imported(next)
                }
                next += 1;
            }
            if !self.language.c_family || !self.add_linked(&mut linker) {
                return;
            }
        }
    }

    fn add_included(&mut self, index: usize) {
        let includer = self.parts[index].piece;
        for (written, quoted) in includer.code().includes().take(MOST_NAMES) {
            let path = written.replace('\\', "/");
            let wanted = names::base(&path);
            let name = resolve(names::folder(&self.parts[index].name), &path).filter(|_| path == written);
            let at_top = self.has_name(&path) && path == written;
            if at_top || name.as_ref().is_some_and(|name| self.has_name(name)) {
                continue;
            }
            // Windows and macOS find a header whatever the case of its name.
            let fits = |piece: &Piece| piece.name.eq_ignore_ascii_case(wanted) || names::base(piece.path) == wanted;
            // A student's `string.h` is not what `<string.h>` means.
            let is_own = |piece: &Piece| quoted || !SYSTEM_HEADERS.contains(&names::stem(&piece.name));
            let near = resolve(includer.folder(), names::folder(&path)).unwrap_or_default();
            let known =
                self.parts.iter().find(|part| fits(part.piece) && is_own(part.piece)).map(|part| part.name.clone());
            let name = if let Some(known) = known {
                known
            } else {
                let Some(piece) = self.best(&near, |piece| fits(piece) && is_own(piece)) else { continue };
                // Every source is compiled, so one that is included must not look like a source.
                let plain = name.clone().filter(|name| is_safe(name)).unwrap_or_else(|| safe(&piece.name));
                let placed = if piece.language.is_some() { format!("{plain}.h") } else { plain };
                self.push(piece, placed.clone());
                if Some(&placed) == name.as_ref() {
                    continue;
                }
                placed
            };
            self.parts[index].redirected.push((written.to_owned(), name));
        }
    }

    /// Adds the sources that define something that the parts use, as a linker would from a library.
    fn add_linked(&mut self, linker: &mut Linker<'a>) -> bool {
        let (language, near, before) = (self.language, self.main().folder(), self.parts.len());
        let is_library = |piece: &Piece| piece.language == Some(language) && !piece.has_entry;
        let mut free: Vec<&Piece> = self.pool.iter().filter(|piece| is_library(piece) && !self.has(piece)).collect();
        let has_header = |piece: &Piece| {
            let mut headers = self.parts.iter().filter(|part| part.piece.language.is_none());
            headers.any(|part| names::stem(&part.piece.name).eq_ignore_ascii_case(names::stem(&piece.name)))
        };
        let with_header: Vec<&str> = free.iter().filter(|piece| has_header(piece)).map(|piece| piece.path).collect();
        // Of two that define the same function, the first in this order is taken.
        free.sort_by_cached_key(|piece| {
            let recency = (piece.file.download, piece.file.latest.time);
            Reverse((with_header.contains(&piece.path), recency, piece.folder() == near, piece.tidiness()))
        });
        for piece in free {
            linker.absorb(&self.parts);
            let functions = piece.functions();
            let clashes: Vec<&Piece> =
                functions.iter().filter_map(|name| linker.defined.get(name.as_str())).copied().collect();
            // C++ may overload a name.
            if !clashes.is_empty() && (*language == C || 2 * clashes.len() > functions.len()) {
                let is_news = !self.has(piece) && !self.rivals.iter().any(|(_, rival)| rival.is(piece));
                if is_news && !clashes[0].has_entry && clashes[0].text != piece.text {
                    self.rivals.push((clashes[0], piece));
                }
                continue;
            }
            let is_called = functions.iter().flat_map(|name| name.split("::")).any(|word| linker.wants(word));
            let holds_variables = functions.is_empty() && !piece.untouched && linker.has_extern;
            if (is_called || holds_variables || with_header.contains(&piece.path))
                && !self.parts.iter().any(|part| part.piece.key == piece.key)
            {
                let best = self.best(near, |other| other.key == piece.key && is_library(other)).unwrap_or(piece);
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
        let (importer, language, main) = (self.parts[index].piece, self.language, self.main());
        if importer.language != Some(language) || self.pool.len() == self.parts.len() {
            return;
        }
        let imports: HashSet<&str> = importer.code().imports(language).into_iter().collect();
        let home = names::folder(&self.parts[0].name).to_owned();
        let place = |piece: &Piece| match piece.java_name() {
            Some(name) => name,
            None => {
                names::join(&home, &names::join(below(piece.folder(), main.folder()).unwrap_or_default(), &piece.name))
            }
        };
        for piece in self.pool.iter().filter(|piece| piece.language == Some(language)) {
            let is_wanted = match names::stem(&piece.name) {
                _ if *language == JAVA => piece.classes().iter().any(|(class, _)| {
                    imports.contains(class.as_str())
                        && !self.parts.iter().any(|part| part.piece.classes().iter().any(|(known, _)| known == class))
                }),
                "__init__" | "mod" => imports.contains(names::base(piece.folder())),
                stem => imports.contains(stem) && !(*language == RUST && piece.has_entry && stem == "main"),
            };
            let name = place(piece);
            if is_wanted && !self.has(piece) && !self.has_name(&safe(&name)) {
                let same = |other: &Piece| other.language == Some(language) && place(other) == name;
                let best = self.best(piece.folder().max(main.folder()), same).unwrap_or(piece);
                self.push(best, safe(&name));
            }
        }
    }

    /// For a custom build: every text file in the project's folder, in its own place.
    pub fn take_everything(&mut self, problem: &Problem) {
        let main = self.main();
        let encloses = |folder: &&str| below(main.folder(), folder).is_some();
        let makefiles = self.pool.iter().filter(|piece| names::is_makefile(&piece.name)).map(Piece::folder);
        let asked_folder = names::folder(&self.parts[0].name);
        let above = main.folder().strip_suffix(asked_folder).unwrap_or(main.folder()).trim_end_matches('/');
        let root = makefiles
            .filter(encloses)
            .max_by_key(|folder| folder.len())
            .filter(|folder| folder.len() < above.len())
            .unwrap_or(above);
        let place =
            |piece: &Piece, name: &str| safe(&names::join(below(piece.folder(), root).unwrap_or_default(), name));
        let is_cited =
            |name: &str| self.pool.iter().any(|piece| names::is_makefile(&piece.name) && piece.text.contains(name));
        for part in std::mem::take(&mut self.parts) {
            let (piece, asked) = (part.piece, problem.files.contains(&part.name));
            // The student's own Makefile knows the file by the student's name for it.
            let knows = |name: &str| is_cited(name) || is_cited(&format!("{}.o", names::stem(name)));
            let own = [names::base(piece.path), &piece.name].into_iter().find(|name| knows(name));
            let name = match own.filter(|_| !(asked && knows(&part.name))) {
                Some(own) => place(piece, own),
                None if asked && part.name.contains('/') => part.name,
                None => place(piece, if asked { &part.name } else { &piece.name }),
            };
            if !self.has_name(&name) {
                self.push(piece, name);
            }
        }
        // A file that was sent loose, beside an archive, belongs with it.
        let belongs = |piece: &Piece| below(piece.folder(), root).is_some() || below(root, piece.folder()).is_some();
        for piece in self.pool.iter().filter(|piece| belongs(piece)) {
            let name = place(piece, &piece.name);
            if !self.has(piece) && !self.has_name(&name) {
                let best = self.best(root, |other| belongs(other) && place(other, &other.name) == name);
                self.push(best.unwrap_or(piece), name);
            }
        }
    }

    pub fn into_program(self, selection: &mut Selection) -> Program {
        let file = |part: Part| {
            let mut text = part.piece.text.to_owned();
            for (written, name) in &part.redirected {
                let redirect = |line: &str| match line.trim_start().starts_with('#') {
                    true => line
                        .replace(&format!("\"{written}\""), &format!("\"{name}\""))
                        .replace(&format!("<{written}>"), &format!("\"{name}\"")),
                    false => line.to_owned(),
                };
                text = text.split_inclusive('\n').map(redirect).collect();
                selection.notes.push(format!("{} includes {written}, which was built as {name}.", part.name));
            }
            SourceFile { name: part.name, text }
        };
        Program { language: self.language, files: self.parts.into_iter().map(file).collect() }
    }
}

const SYSTEM_HEADERS: [&str; 10] =
    ["stdio", "stdlib", "string", "strings", "math", "time", "ctype", "limits", "assert", "stdbool"];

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

/// The rest of `folder`, if it is `root` or lies in it.
fn below<'a>(folder: &'a str, root: &str) -> Option<&'a str> {
    let rest = folder.strip_prefix(root)?;
    if root.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

fn is_safe(name: &str) -> bool {
    safe(name) == name
}

/// A name that any file system takes, and that no compiler takes for an option.
pub fn safe(name: &str) -> String {
    let part = |part: &str| {
        let part: String = part.chars().map(|c| if c.is_control() || "\"\\".contains(c) { '_' } else { c }).collect();
        let part = &part[part.ceil_char_boundary(part.len().saturating_sub(100))..];
        if part.starts_with(['-', '@']) || matches!(part, "" | "." | "..") {
            format!("_{part}")
        } else {
            part.to_owned()
        }
    };
    name.split('/').map(part).collect::<Vec<_>>().join("/")
}
