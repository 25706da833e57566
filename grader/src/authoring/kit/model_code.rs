//! Refuses a kit that holds a model solution's code, however it came to be there.
//!
//! What the starter gives of a file is no secret. Code is compared by its tokens, so other names for
//! the file or a function's variables, line ends, spacing and comments hide nothing.

use std::collections::HashSet;
use std::io::{Cursor, Read};

use anyhow::{Result, bail};

use crate::language::notebook::as_script;
use crate::language::{DataFile, Language, Program, Scopes, SourceFile, TokenKind};
use crate::model::{Assignment, FileTree, Problem};
use crate::text::{as_text, paths};

/// A file is a copy if it has this share of the runs of so many tokens that are secret.
const RUN: usize = 8;
const COPIED_SHARE: f64 = 0.8;
/// A function's body of so many tokens is not written twice by chance. For others, see [`works_out`].
const LONG_BODY: usize = 25;
const MOST_UNPACKED_BYTES: u64 = 64 << 20;

/// One of the model's files, without what the starter gives.
struct Secret<'a> {
    file: &'a SourceFile,
    runs: HashSet<Vec<&'a str>>,
    /// Each with those of its names that a copy may have changed.
    bodies: Vec<(Vec<&'a str>, Vec<String>)>,
    functions: Vec<String>,
}

pub fn ensure_absent(assignment: &Assignment, kit: &FileTree) -> Result<()> {
    let files = kit.under("").into_iter().flat_map(unpacked);
    let files = Vec::from_iter(files.map(|it| as_script(&it).unwrap_or(it)));
    let starters = assignment.problems.iter().flat_map(|it| &it.starter);
    let starters = Vec::from_iter(starters.filter_map(DataFile::as_source));
    for problem in &assignment.problems {
        let Some(model) = &problem.model else {
            continue;
        };
        let (language, secrets) = (model.language, secrets_of(problem, model, &starters)?);
        for file in &files {
            let texts = readings(language, file);
            let tokens = Vec::from_iter(texts.iter().map(|it| tokens_of(language, it)));
            let is_held = |secret: &&Secret| {
                secret.is_compiled_in(language, file) || tokens.iter().any(|it| secret.is_in(it))
            };
            if let Some(secret) = secrets.iter().find(is_held) {
                bail!(
                    "{}: {} would go in the kit, and holds code of the model solution, {}/solution/{}. \
                     Take that code out, or hide what uses it. If students are meant to have it, put \
                     it in {2}/starter/{3}",
                    problem.place,
                    file.name,
                    problem.name,
                    secret.file.name
                );
            }
        }
    }
    Ok(())
}

/// Fails if the starter leaves none.
fn secrets_of<'a>(
    problem: &Problem,
    model: &'a Program,
    all_starters: &[SourceFile],
) -> Result<Vec<Secret<'a>>> {
    let language = model.language;
    let starter = Vec::from_iter(problem.starter.iter().filter_map(DataFile::as_source));
    let all_given = Vec::from_iter(all_starters.iter().map(|it| tokens_of(language, &it.text)));
    // A support file replaces the student's, so students do not write it.
    let is_support = |name: &str| problem.support.iter().any(|it| it.name == name);
    let own = model.files.iter();
    // What students write may be no code, as with a Makefile.
    let is_to_write = |it: &SourceFile| !language.is_code(&it.name) && !starter.contains(it);
    let (mut secrets, mut has_work) = (Vec::new(), model.files.iter().any(is_to_write));
    for file in own.filter(|it| language.is_code(&it.name) && !is_support(&it.name)) {
        let namesake = starter.iter().find(|it| it.name == file.name);
        let given = namesake.map_or(&starter[..], std::slice::from_ref);
        let tokens = tokens_of(language, &file.text);
        let runs = tokens.windows(RUN.min(tokens.len()).max(1));
        let mut runs = HashSet::<Vec<&str>>::from_iter(runs.map(<[_]>::to_vec));
        for other in given.iter().map(|it| tokens_of(language, &it.text)) {
            runs.retain(|run| !holds(&other, run));
        }
        if runs.is_empty() {
            // The whole exercise may be to mend the indentation.
            let is_reindented = |other: &SourceFile| {
                let [ours, theirs] = [file, other].map(|it| indentation(language, &it.text));
                language.scripted && ours.len() == theirs.len() && ours != theirs
            };
            has_work |= tokens.is_empty() && starter.is_empty() || given.iter().any(is_reindented);
            continue;
        }
        let (mut bodies, mut functions) = (Vec::new(), Vec::new());
        let tree = language.parse([file.text.as_str()]);
        let variables = Vec::from_iter(tree.iter().flat_map(|it| Scopes::of(it).declarations));
        for function in tree.iter().flat_map(|it| it.nodes()) {
            let Some((name, body)) = function.function_name().zip(function.child("body")) else {
                continue;
            };
            let header = file.text.get(name.bytes().end..body.bytes().start);
            let header = tokens_of(language, header.unwrap_or_default());
            let body = tokens_of(language, file.text.get(body.bytes()).unwrap_or_default());
            functions.push(name.text().to_owned());
            let is_telling = body.len() >= LONG_BODY || works_out(&body, &header);
            let own = variables.iter().map(|it| it.name);
            let own = own.filter(|it| function.bytes().contains(&it.bytes().start));
            let mut free = Vec::from_iter(own.chain([name]).map(|it| it.text().to_owned()));
            let is_given = |free: &[_]| all_given.iter().any(|it| holds_body(it, &body, free));
            // `return a * b` with other names may as well work out something else.
            let is_slight = body.iter().filter(|it| !"{;}".contains(**it)).count() <= 4;
            if is_slight || is_given(&free) {
                free.clear();
            }
            if is_telling && !is_given(&free) {
                bodies.push((body, free));
            }
        }
        secrets.push(Secret {
            file,
            runs,
            bodies,
            functions,
        });
    }
    if secrets.is_empty() && !has_work {
        bail!(
            "{}: {}/{}/ holds the model solution. Take out the part that students are to write",
            problem.place,
            problem.name,
            if starter.is_empty() {
                "support"
            } else {
                "starter"
            }
        );
    }
    Ok(secrets)
}

impl Secret<'_> {
    fn is_in(&self, tokens: &[&str]) -> bool {
        let length = self.runs.iter().next().map_or(RUN, Vec::len);
        let runs: &HashSet<Vec<&str>> = &self.runs;
        let found = tokens.windows(length).filter(|it| runs.contains(*it));
        let share = HashSet::<&[&str]>::from_iter(found).len() as f64 / runs.len() as f64;
        // A word or two is no program.
        (share >= COPIED_SHARE && length > 3)
            || self
                .bodies
                .iter()
                .any(|(body, free)| holds_body(tokens, body, free))
    }

    /// Compiled code keeps the name of its source. A script's keeps those of all its functions.
    fn is_compiled_in(&self, language: &Language, file: &DataFile) -> bool {
        let starts: [&[u8]; 4] = [
            b"\x7fELF",
            b"!<arch>",
            b"\xca\xfe\xba\xbe",
            b"\xcf\xfa\xed\xfe",
        ];
        let is_native = starts.iter().any(|it| file.bytes.starts_with(it));
        let is_pyc = file.bytes.get(2..4) == Some(b"\r\n") && file.bytes.contains(&0);
        if !is_native && !is_pyc {
            return false;
        }
        let text = as_text(&file.bytes);
        let source = paths::base(&self.file.name);
        let is_whole =
            |(at, _)| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        let has_functions = self.functions.iter().all(|it| text.contains(it));
        text.match_indices(source).any(is_whole) && has_functions
            || paths::base(&file.name).split('.').next() == Some(paths::stem(source))
            || is_pyc && language.scripted && has_functions && !self.functions.is_empty()
    }
}

/// Whether a short body has a loop, or makes something of its parameters. Two classes may well have
/// the same getter, setter or `add`, which is no answer to anything.
fn works_out(body: &[&str], header: &[&str]) -> bool {
    let has = |words: &[&str]| body.iter().any(|it| words.contains(it));
    let is_word = |it: &str| it.starts_with(|c: char| c.is_alphabetic() || c == '_');
    let uses_parameter = body
        .iter()
        .any(|it| is_word(it) && header.contains(it) && !["self", "void"].contains(it));
    let marks = String::from_iter(body.iter().copied().filter(|it| !it.contains(['"', '\''])));
    let computes = regex::regex!(r"[-+*/%<>!?]|==").is_match(&marks.replace("->", "."));
    let gives = has(&["return", "print", "printf", "println", "cout", "log"])
        && has(&["(", "[", "if", "in", "and", "or"]);
    has(&["for", "while"]) && body.len() > RUN || uses_parameter && (gives || computes)
}

/// `return a + b` is not in `return a + b + c`. Each `free` name may have become one other name.
fn holds_body(tokens: &[&str], body: &[&str], free: &[String]) -> bool {
    let is_copy = |part: &[&str]| {
        let pairs = || body.iter().zip(part);
        let may_be = |ours: &str, theirs: &str| {
            free.iter().any(|it| it == ours)
                && theirs.starts_with(|c: char| c.is_alphabetic() || c == '_')
        };
        pairs().all(|(a, b)| a == b || may_be(a, b))
            && pairs().all(|(a, b)| pairs().all(|(c, d)| (a == c) == (b == d)))
    };
    let is_closed = body.len() >= LONG_BODY || body.last() == Some(&"}");
    let goes_on = |it: &&str| {
        it.starts_with([
            '+', '-', '*', '/', '%', '<', '>', '=', '!', '.', ',', '(', '[',
        ])
    };
    let mut places = tokens.windows(body.len()).enumerate();
    places.any(|(at, it)| {
        is_copy(it) && (is_closed || !tokens.get(at + body.len()).is_some_and(goes_on))
    })
}

fn holds(tokens: &[&str], part: &[&str]) -> bool {
    tokens.windows(part.len()).any(|it| it == part)
}

/// Without comments and docstrings.
fn tokens_of<'a>(language: &Language, text: &'a str) -> Vec<&'a str> {
    let tokens = language.lexicon.tokens(text);
    let code = tokens.filter(|it| match it.kind {
        TokenKind::Quoted => {
            !(it.starts_line && ["\"\"\"", "'''"].contains(&it.text.get(..3).unwrap_or("")))
        }
        kind => kind != TokenKind::Comment,
    });
    code.map(|it| it.text).collect()
}

/// How each line of code stands to the one before.
fn indentation(language: &Language, text: &str) -> Vec<std::cmp::Ordering> {
    let tokens = language.lexicon.tokens(text);
    let firsts = tokens.filter(|it| it.starts_line && it.is_word());
    let width = |start: usize| start - text[..start].rfind('\n').map_or(0, |at| at + 1);
    let widths = Vec::from_iter(firsts.map(|it| width(it.start)));
    widths.windows(2).map(|it| it[0].cmp(&it[1])).collect()
}

/// A file's text, and that text with the code that is commented out or quoted brought back.
fn readings(language: &Language, file: &DataFile) -> Vec<String> {
    let text = course_textio::decode(&file.bytes);
    // That spares the large inputs.
    if !text.contains(['(', '=']) {
        return Vec::new();
    }
    let uncommented = |line| str::trim_start(line).trim_start_matches(language.comment.as_str());
    let mut opened = Vec::from_iter(text.lines().map(uncommented)).join("\n");
    for mark in ["/*", "*/", "\"\"\"", "'''"] {
        opened = opened.replace(mark, " ");
    }
    vec![text, opened]
}

/// With what is inside it, if it is a zip, a jar or compressed.
fn unpacked(file: DataFile) -> Vec<DataFile> {
    let inner = |name: &str, reader: &mut dyn Read| {
        let mut bytes = Vec::new();
        reader
            .take(MOST_UNPACKED_BYTES)
            .read_to_end(&mut bytes)
            .ok()?;
        Some(DataFile::new(&format!("{}/{name}", file.name), &bytes))
    };
    let mut files = Vec::new();
    if file.bytes.starts_with(b"\x1f\x8b") {
        let mut reader = flate2::read::GzDecoder::new(&file.bytes[..]);
        files.extend(inner(paths::stem(&file.name), &mut reader));
    } else if file.bytes.starts_with(b"PK")
        && let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(&file.bytes[..]))
    {
        files.extend((0..archive.len()).filter_map(|index| {
            let mut entry = archive.by_index(index).ok()?;
            let name = as_text(entry.name_raw());
            inner(&name, &mut entry)
        }));
    }
    files.push(file);
    files
}
