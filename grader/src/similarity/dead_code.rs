//! Drops what a copier can add or move at no risk: bare declarations, and statements that only set
//! a variable which nothing uses.

use std::collections::{HashMap, HashSet};

use super::token::{Token, hash, statements};

const DECLARING: [u64; 4] = [hash("<type>"), hash("let"), hash("var"), hash("const")];
const SETTING: [u64; 8] = [
    hash("="),
    hash("+="),
    hash("-="),
    hash("*="),
    hash("/="),
    hash("%="),
    hash(":="),
    hash("++"),
];

pub fn without_dead_code(code: &[Token]) -> Vec<Token> {
    let all = Vec::from_iter(statements(code).map(undeclared));
    let mut setters: HashMap<u64, Vec<&[Token]>> = HashMap::new();
    let mut needed = Vec::new();
    for &statement in &all {
        match only_sets(statement) {
            Some(name) => setters.entry(name).or_default().push(statement),
            None => needed.push(statement),
        }
    }
    let mut used = HashSet::new();
    while let Some(statement) = needed.pop() {
        for token in statement.iter().filter(|it| used.insert(it.name)) {
            needed.extend(setters.get(&token.name).into_iter().flatten());
        }
    }
    let is_live = |statement: &&[Token]| only_sets(statement).is_none_or(|it| used.contains(&it));
    let tokens = all
        .into_iter()
        .filter(is_live)
        .flat_map(|it| it.iter().enumerate());
    Vec::from_iter(tokens.map(|(at, token)| Token {
        starts_statement: at == 0,
        ..*token
    }))
}

/// `int a = 1` is `a = 1`, and `int a, b` is nothing.
fn undeclared(statement: &[Token]) -> &[Token] {
    let declaring = statement
        .iter()
        .take_while(|it| DECLARING.contains(&it.class));
    let (start, rest) = statement.split_at(declaring.count());
    match rest {
        [_, sets, ..] if SETTING.contains(&sets.class) => rest,
        _ if !start.is_empty() && rest.iter().all(|it| it.name != 0) => &[],
        _ => statement,
    }
}

/// The variable that a statement sets, if it can do nothing else.
fn only_sets(statement: &[Token]) -> Option<u64> {
    let [target, sets, value @ ..] = statement else {
        return None;
    };
    let acts = |it: &Token| it.class == hash("(") || SETTING.contains(&it.class);
    (target.name != 0 && SETTING.contains(&sets.class) && !value.iter().any(acts))
        .then_some(target.name)
}
