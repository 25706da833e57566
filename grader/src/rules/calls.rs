//! The rules that a function is called, or is not.

use std::collections::HashSet;

use super::code::Code;
use super::imports::segments;
use super::source::Mention;
use super::verdict::{RuleVerdict, Sighting, broken, doubt};
use crate::language::{Location, Node};

pub fn required(code: &Code, name: &str) -> RuleVerdict {
    let wanted = segments(name);
    let sightings = |must_run: bool| {
        let counts = |mention: &&Mention| !must_run || code.can_run(mention.node);
        let mentions = code.mentions.iter().filter(counts);
        let seen = mentions.filter_map(|mention| sighting(code, mention, &wanted));
        Sighting::best(seen.chain(as_macro(code, name)))
    };
    let unmet = |why| format!("This problem asks you to call `{name}`, but {why}.");
    match (sightings(true), sightings(false)) {
        (Some(Sighting::Certain(_)), _) => RuleVerdict::Kept,
        (Some(Sighting::Possible(location)), _) => unclear(name, location),
        (None, Some(Sighting::Certain(at))) => broken(unmet("this call of it can never run"), at),
        (None, _) => broken(unmet("your program never does"), None),
    }
}

pub fn forbidden(code: &Code, name: &str) -> RuleVerdict {
    let wanted = segments(name);
    let sightings = code.mentions.iter().filter_map(|mention| {
        let sighting = sighting(code, mention, &wanted)?;
        // A student may write a function of the same name: that is often the exercise.
        let own = code.functions_named(mention.node.text());
        match mention.path[..] {
            _ if own.is_empty() => Some(sighting).filter(|_| !code.is_variable(mention)),
            [_] | ["self" | "this" | "Self" | "crate", _] => None,
            [first, ..] if code.imports.is_imported(first) && is_own_module(code, first) => None,
            [first, ..]
                if first == "std" || code.imports.is_imported(first) || wanted.len() > 1 =>
            {
                Some(sighting)
            }
            _ if mention.is_member
                && !own.iter().take(50).any(|&it| code.functions[it].is_method) =>
            {
                Some(sighting)
            }
            _ => Some(Sighting::Possible(code.location(mention.node))),
        }
    });
    match Sighting::best(sightings.chain(as_macro(code, name))) {
        Some(Sighting::Certain(location)) => broken(
            format!("This problem must be solved without `{name}`, but this line calls it."),
            location,
        ),
        Some(Sighting::Possible(location)) => unclear(name, location),
        None => RuleVerdict::Kept,
    }
}

fn unclear(name: &str, location: Option<Location>) -> RuleVerdict {
    let sentence = format!("The source does not show whether `{name}` is called.");
    doubt(&sentence, location)
}

fn is_own_module(code: &Code, name: &str) -> bool {
    let mut files = code.files.iter();
    files.any(|file| file.name.rsplit(['/', '.']).nth(1) == Some(name))
}

fn sighting<'t>(code: &Code<'t>, mention: &Mention<'t>, wanted: &[&str]) -> Option<Sighting> {
    let name = mention.node.text();
    let is_renamed = mention.path.len() == 1 && code.imports.is_imported(name);
    if wanted.last() != Some(&name) && !is_renamed {
        return None;
    }
    let location = code.location(mention.node);
    let meanings = code.imports.meanings(&mention.path);
    let is_it = meanings.iter().any(|path| path.ends_with(wanted));
    if mention.call.is_none() {
        // Passed or stored, to be called later.
        let is_value = mention.node.kind() == "identifier" && !code.is_variable(mention);
        let is_field = mention.is_member && !code.imports.is_imported(mention.path[0]);
        return (is_it && is_value && !is_field).then_some(Sighting::Possible(location));
    }
    if is_it {
        return Some(Sighting::Certain(location));
    }
    // `words.sort()` may be `List.sort`: the source does not give the object's type.
    let first = mention.path[0];
    let on_object = mention.is_member
        && !code.imports.is_imported(first)
        && !first.starts_with(char::is_uppercase);
    on_object.then_some(Sighting::Possible(location))
}

/// A use of a header's macro, such as `assert` or `isdigit`, of which preprocessing leaves no
/// trace.
fn as_macro(code: &Code, name: &str) -> Option<Sighting> {
    let files = &code.preprocessed?.files;
    let name = *segments(name).last()?;
    let directives = || files.iter().map(|file| &file.directives);
    let is_it = |node: Node| node.is_name() && node.text() == name;
    if directives().any(|it| it.macros.contains_key(name)) || code.tree.nodes().any(is_it) {
        return None;
    }
    let direct = files.iter().find_map(|file| {
        let applied = file.directives.applied.iter();
        let mut uses = applied.filter(|written| written.name == name);
        let written = uses
            .find(|written| file.directives.is_compiled(written, &file.live_lines) == Some(true))?;
        Some(Sighting::Certain(Some(file.location(written.line))))
    });
    let used: HashSet<&String> = directives().flat_map(|it| &it.words).collect();
    let mut macros = directives().flat_map(|it| &it.macros);
    let wrapped =
        macros.any(|(own, words)| used.contains(own) && words.iter().any(|word| word == name));
    direct.or(wrapped.then_some(Sighting::Possible(None)))
}
