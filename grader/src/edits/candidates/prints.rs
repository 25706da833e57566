//! Statements that print, added or taken out.

use regex::regex;

use super::changes::Changes;
use super::differences::{Difference, wanted_lines};
use super::literals::{Literal, trim_end, trim_start};
use crate::language::{Slip, fill};

pub fn add_prints(changes: &mut Changes, differences: &[Difference]) {
    let (code, clue) = (changes.code, changes.clue);
    let print = |escaped: &str| fill(&code.fixes.write.print, &[("text", escaped)]);
    let missing = differences.iter().filter(|it| it.printed.is_empty());
    let mut prints = vec![(1.6, Slip::MissingNewline, code.print("\n"))];
    for difference in missing.take(3) {
        prints.push((2.6, Slip::MissingOutput, print(&difference.wanted)));
    }
    let lines = wanted_lines(clue).into_iter();
    let lines = lines.filter(|it| !it.trim().is_empty()).take(3);
    prints.extend(lines.map(|it| (4.0, Slip::MissingOutput, code.print(&format!("{it}\n")))));
    // Of two places that do as well, the later is the likelier.
    for gap in changes.gaps.clone().into_iter().rev() {
        for (rank, slip, statement) in &prints {
            changes.insert(*slip, *rank, gap, statement);
        }
    }
}

/// Takes out a statement that prints an empty line. The line before could do without its own end
/// instead, but that is not the mistake.
pub fn remove_empty_lines(changes: &mut Changes) {
    let code = changes.code;
    let only_ends_line =
        regex!(r#"^[\w.:!]+\s*(\((["'](\\n)?["'])?\)|<<\s*((std::)?endl|["']\\n["']))\s*;?$"#);
    for statement in code.simple_statements() {
        if code.prints(statement) && only_ends_line.is_match(statement.text()) {
            changes.add_one(
                Slip::ExtraNewline,
                0.1,
                statement,
                code.replaced(statement, &[]),
            );
        }
    }
}

/// Takes out, all at once, the statements that print only words that are never wanted.
pub fn remove_prompts(changes: &mut Changes, literals: &[Literal]) {
    let (code, clue) = (changes.code, changes.clue);
    let is_prompt = |it: &&Literal| {
        let text = trim_start(trim_end(it.body));
        let mut outputs = clue.also_wanted.iter().chain([&clue.wanted]);
        let is_wanted = outputs.any(|it| it.contains(text));
        let was_printed = clue.printed.contains(text) && it.values().is_empty();
        was_printed && !is_wanted && code.prints(it.statement) && code.is_simple(it.statement)
    };
    let prompts = Vec::from_iter(literals.iter().filter(is_prompt));
    let remove = |it: &&Literal| match code.reads(it.statement) {
        true => it.with_body(""),
        false => code.replaced(it.statement, &[]),
    };
    for prompt in &prompts {
        changes.add_one(Slip::ExtraOutput, 0.2, prompt.statement, remove(prompt));
    }
    if let Some(first) = prompts.first() {
        let edits = prompts.iter().map(remove).collect();
        changes.add(Slip::ExtraOutput, 0.4, first.statement, edits);
    }
}
