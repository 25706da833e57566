//! The rules that a header, module or package is brought in, or is not.

use super::code::Code;
use super::imports::segments;
use super::verdict::{RuleVerdict, Sighting, doubt};
use crate::language::Preprocessed;

/// The C headers that C++ also spells with a leading `c`.
const C_HEADERS: [&str; 15] = [
    "assert", "ctype", "errno", "float", "limits", "math", "setjmp", "signal", "stdarg", "stddef",
    "stdint", "stdio", "stdlib", "string", "time",
];

pub fn required(code: &Code, name: &str) -> RuleVerdict {
    let missing = |verb| RuleVerdict::Broken {
        message: format!("This problem asks you to {verb} `{name}`, but your program does not."),
        location: None,
    };
    match code.preprocessed {
        Some(preprocessed) => {
            header(preprocessed, name).map_or_else(|| missing("include"), |_| RuleVerdict::Kept)
        }
        None if is_header(name) => RuleVerdict::NotApplicable,
        None => code.of_presence(
            module(code, name).map_or_else(|| missing("import"), |_| RuleVerdict::Kept),
        ),
    }
}

pub fn forbidden(code: &Code, name: &str) -> RuleVerdict {
    let verdict = |sighting| match sighting {
        Some(Sighting::Certain(location)) => RuleVerdict::Broken {
            message: format!(
                "This problem must be solved without `{name}`, but this line brings it in."
            ),
            location,
        },
        Some(Sighting::Possible(at)) => {
            doubt(&format!("The program may be bringing in `{name}`."), at)
        }
        None => code.forged().unwrap_or(RuleVerdict::Kept),
    };
    match code.preprocessed {
        Some(preprocessed) => verdict(header(preprocessed, name)),
        None if is_header(name) => RuleVerdict::NotApplicable,
        None => code.of_absence(verdict(module(code, name))),
    }
}

fn is_header(name: &str) -> bool {
    name.starts_with('<') || name.ends_with(".h") || name.ends_with(".hpp")
}

/// One spelling for `<cmath>`, `"./math.h"`, `math.h` and `math`. But `string` and `limits` are
/// C++'s own.
fn plain(header: &str) -> String {
    let header = header.trim_matches(['<', '>', '"', ' ']);
    let header = header.trim_start_matches("./");
    let is_cpp = matches!(header, "string" | "limits");
    match header.strip_prefix('c') {
        Some(stem) if C_HEADERS.contains(&stem) => format!("{stem}.h"),
        _ if C_HEADERS.contains(&header) && !is_cpp => format!("{header}.h"),
        _ => header.to_owned(),
    }
}

/// Only the student's own directives count, not what one header takes from another.
fn header(preprocessed: &Preprocessed, name: &str) -> Option<Sighting> {
    let wanted = plain(name);
    let is_path = |path: &str| {
        path.ends_with(&format!("/{wanted}"))
            || path.rsplit('/').next().map(plain) == Some(plain(name))
    };
    preprocessed.headers.iter().find(|path| is_path(path))?;
    let files = preprocessed.files.iter();
    let directives =
        files.flat_map(|file| file.directives.includes.iter().map(move |it| (file, it)));
    Sighting::best(directives.filter_map(|(file, written)| {
        let location = Some(file.location(written.line));
        let compiled = file.directives.is_compiled(written, &file.live_lines);
        let is_roundabout =
            written.name.is_empty() || written.name.starts_with('/') || written.name.contains("..");
        if is_roundabout {
            let mut headers = file.headers.iter();
            let brought_in = headers.any(|(path, line)| *line == written.line && is_path(path));
            return brought_in.then_some(Sighting::Certain(location));
        }
        match (plain(&written.name) == wanted, compiled) {
            (true, Some(true)) => Some(Sighting::Certain(location)),
            (true, None) => Some(Sighting::Possible(location)),
            _ => (written.name == "bits/stdc++.h").then_some(Sighting::Possible(location)),
        }
    }))
}

/// An import of it or of a part of it, or a use of it by its full name or through a wildcard.
fn module(code: &Code, name: &str) -> Option<Sighting> {
    let wanted = segments(name);
    let is_class = name.starts_with(char::is_uppercase);
    let covers = |path: &[&str]| path.starts_with(&wanted) || (is_class && path.ends_with(&wanted));
    let imports = code.imports.all.iter().filter(|(_, path)| covers(path));
    let imported = imports.map(|(statement, _)| *statement);
    let used = code.mentions.iter().filter(|mention| {
        let name = mention.node.text();
        let may_be_it =
            wanted.len() > 1 && wanted.last() == Some(&name) && !code.named.contains_key(name);
        may_be_it
            && !code.is_variable(mention)
            && code.imports.meanings(&mention.path).contains(&wanted)
    });
    let mut mentions = code.mentions.iter();
    let by_string =
        mentions.find(|mention| matches!(mention.node.text(), "__import__" | "import_module"));
    match imported.chain(used.map(|mention| mention.node)).next() {
        Some(node) => Some(Sighting::Certain(code.location(node))),
        None => by_string.map(|mention| Sighting::Possible(code.location(mention.node))),
    }
}
