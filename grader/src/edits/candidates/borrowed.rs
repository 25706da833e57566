//! Pieces of correct programs, rewritten with the student's own variables.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::operands::comparison;
use crate::edits::code::Code;
use crate::edits::tokens::{fingerprints, is_word, placed_tokens, tokens};
use crate::edits::variables::Variable;
use crate::language::Node;

const MOST_TOKENS: usize = 90;
/// How many statements in a row are taken, or replaced, as one.
pub const LONGEST_RUN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Statement,
    Condition,
    /// What is assigned or returned.
    Value,
    /// A loop up to its body.
    LoopHead,
}

pub struct Fragment {
    pub role: Role,
    pub text: String,
    pub tokens: Vec<u32>,
    /// The start of what comes before it in its own program, and of what follows it.
    pub neighbours: [Vec<u32>; 2],
    /// From 0 for the nearest program's.
    pub rank: f32,
    /// Whether it reads or assigns.
    pub has_effect: bool,
    pub prints: bool,
    /// Where its variables can all be used.
    scope: Range<usize>,
}

impl Fragment {
    pub fn fits_at(&self, at: usize) -> bool {
        (self.scope.start..=self.scope.end).contains(&at)
    }

    pub fn leaves_loop(&self) -> bool {
        self.text.contains("break") || self.text.contains("continue")
    }

    pub fn all(code: &Code, donors: &[Code]) -> Vec<Self> {
        let mut functions =
            Vec::from_iter(code.statements.iter().map(|it| code.function_around(*it)));
        functions.sort_by_key(|it| it.index);
        functions.dedup_by_key(|it| it.index);
        let mut own_words: HashSet<&str> = tokens(code.text()).into_iter().collect();
        own_words.retain(|word| code.variables.iter().all(|it| it.text() != *word));
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for function in functions.into_iter().take(8) {
            for (index, donor) in donors.iter().enumerate() {
                let definitions = donor.tree.nodes().filter(|it| is_definition(*it));
                let translator = Translator {
                    names: match_variables(code, function, donor),
                    function: function.bytes(),
                    own_words: &own_words,
                    defined: definitions.map(Node::text).collect(),
                    donor,
                };
                for mut fragment in translator.fragments() {
                    fragment.rank = 0.08 * index as f32;
                    if seen.insert((fragment.role, fragment.tokens.clone(), function.index)) {
                        all.push(fragment);
                    }
                }
            }
        }
        all
    }
}

/// The first line of the statement or the head before a statement, and that of the one after it.
pub fn neighbours<'t>(
    code: &Code<'t>,
    previous: Option<Node<'t>>,
    next: Option<Node<'t>>,
    beside: Node<'t>,
) -> [&'t str; 2] {
    let first_line = |node: Node<'t>| node.text().lines().next();
    let before = previous.or(code.outer_statement(beside));
    [before, next].map(|it| it.and_then(first_line).unwrap_or_default())
}

/// The tokens beside each use of a variable, by their position. Every variable among them is "".
fn uses<'t>(text: &'t str, variables: &[Variable]) -> HashMap<&'t str, HashSet<(u8, &'t str)>> {
    let all = tokens(text);
    let is_variable = |token: &str| variables.iter().any(|it| it.text() == token);
    let plain = Vec::from_iter(all.iter().map(|it| if is_variable(it) { "" } else { *it }));
    let mut uses = HashMap::<_, HashSet<_>>::new();
    for at in (3..all.len().saturating_sub(2)).filter(|&at| plain[at].is_empty()) {
        let around = (0..).zip([at - 3, at - 2, at - 1, at + 1, at + 2]);
        let beside = around.map(|(side, at)| (side, plain[at]));
        uses.entry(all[at]).or_default().extend(beside);
    }
    uses
}

/// Pairs the donor's variables with those of one function that are used most like them.
fn match_variables<'c, 't>(
    code: &'c Code<'t>,
    function: Node,
    donor: &Code,
) -> HashMap<usize, &'c Variable<'t>> {
    let overlaps = |it: &&Variable| {
        it.scope.start < function.bytes().end && function.bytes().start < it.scope.end
    };
    let own = Vec::from_iter(code.variables.iter().filter(overlaps));
    let own_uses = uses(function.text(), &code.variables);
    let their_uses = uses(donor.text(), &donor.variables);
    let mut pairs = Vec::new();
    for (their_place, theirs) in donor.variables.iter().enumerate() {
        for (own_place, ours) in own.iter().enumerate() {
            let (Some(a), Some(b)) = (their_uses.get(theirs.text()), own_uses.get(ours.text()))
            else {
                continue;
            };
            let shared = a.intersection(b).count() as f32 / a.union(b).count() as f32;
            let same_name = f32::from(theirs.text().eq_ignore_ascii_case(ours.text()));
            let apart = their_place.abs_diff(own_place) as f32;
            if theirs.is_like(ours)
                || (theirs.may_be_number() && ours.may_be_number() && !code.fixes.checks_flow)
            {
                pairs.push((shared + 0.15 * same_name - 0.01 * apart, theirs, *ours));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut names, mut taken) = (HashMap::new(), HashSet::new());
    for (_, theirs, ours) in pairs {
        // Each of the donor's functions may use all of the student's variables.
        let claim = (donor.function_around(theirs.name).index, ours.name.index);
        if !names.contains_key(&theirs.name.index) && taken.insert(claim) {
            names.insert(theirs.name.index, ours);
        }
    }
    names
}

struct Translator<'a, 't> {
    donor: &'a Code<'a>,
    /// By the node that declares the donor's variable.
    names: HashMap<usize, &'a Variable<'t>>,
    function: Range<usize>,
    own_words: &'a HashSet<&'a str>,
    defined: HashSet<&'a str>,
}

impl Translator<'_, '_> {
    fn fragments(&self) -> Vec<Fragment> {
        let donor = self.donor;
        let mut found = Vec::new();
        let mut add = |role, node: Node, text: &str, around: [&str; 2]| {
            let at = node.bytes().end;
            let Some((text, scope)) = self.translate(text, at, true) else {
                return;
            };
            let tokens = fingerprints(&text);
            let neighbour = |it| {
                self.translate(it, at, false)
                    .map(|(text, _)| fingerprints(&text))
            };
            // Its type would have to be that of the function that it lands in.
            let gives_value =
                text.contains("return") || (role == Role::Statement && !text.ends_with([';', '}']));
            let assigns = |it: Node| matches!(it.kind(), "=" | "++" | "--");
            if tokens.len() <= MOST_TOKENS && !(donor.fixes.checks_flow && gives_value) {
                found.push(Fragment {
                    role,
                    tokens,
                    neighbours: around.map(|it| neighbour(it).unwrap_or_default()),
                    rank: 0.0,
                    has_effect: donor.reads(node) || node.descendants().any(assigns),
                    prints: donor.prints(node),
                    text,
                    scope,
                });
            }
        };
        for holder in donor.tree.nodes().filter(|it| !it.is_leaf()) {
            let statements = donor.statements_of(holder);
            let all = statements.iter().enumerate();
            for (at, &statement) in all.filter(|it| !donor.is_declaration(*it.1)) {
                let previous = at.checked_sub(1).map(|at| statements[at]);
                let is_in_run = |it: &&Node| !donor.is_declaration(**it) && donor.is_block(holder);
                let following = statements[at + 1..].iter().take(LONGEST_RUN - 1);
                let more = following.take_while(is_in_run).count();
                for end in at + 1..=at + 1 + more {
                    let around =
                        neighbours(donor, previous, statements.get(end).copied(), statement);
                    let run =
                        Vec::from_iter(statements[at..end].iter().map(|it| donor.unindented(*it)));
                    add(Role::Statement, statement, &run.join("\n"), around);
                }
            }
            if let Some(head) = loop_head(donor, holder) {
                add(Role::LoopHead, holder, &donor.text()[head], [""; 2]);
            } else if donor.is_condition(holder) || comparison(holder).is_some() {
                add(Role::Condition, holder, holder.text(), [""; 2]);
            } else if is_result(donor, holder) {
                add(Role::Value, holder, holder.text(), [""; 2]);
            }
        }
        found
    }

    /// If `is_whole`, it is `None` where the student's program lacks something that it names.
    fn translate(&self, text: &str, at: usize, is_whole: bool) -> Option<(String, Range<usize>)> {
        let donor = self.donor;
        let (mut result, mut done, mut scope) = (String::new(), 0, self.function.clone());
        for (start, word) in names_in(text) {
            let is_member = text[..start].ends_with('.');
            let variable = Variable::named(&donor.variables, word, at).filter(|_| !is_member);
            let constant = donor.constants.iter().find(|(name, _)| *name == word);
            let new = match (variable.map(|it| self.names.get(&it.name.index)), constant) {
                (Some(Some(ours)), _) => {
                    scope = scope.start.max(ours.scope.start)..scope.end.min(ours.scope.end);
                    ours.text()
                }
                (None, Some((_, value))) => value,
                (Some(None), _) if is_whole => return None,
                (None, None)
                    if is_whole && !self.own_words.contains(word) && self.may_be_unknown(word) =>
                {
                    return None;
                }
                _ => word,
            };
            result = result + &text[done..start] + new;
            done = start + word.len();
        }
        Some((result + &text[done..], scope))
    }

    /// Whether the donor defines it, or may have it from a header.
    fn may_be_unknown(&self, word: &str) -> bool {
        let is_constant = !word.contains(char::is_lowercase) && !matches!(word, "EOF" | "NULL");
        is_constant
            || self.defined.contains(word)
            || matches!(word, "true" | "false" | "bool") && self.donor.tree.grammar.plain_pointers
    }
}

/// The words of some code, with those that a format names between braces.
fn names_in(text: &str) -> Vec<(usize, &str)> {
    let mut names = Vec::new();
    for (start, token) in placed_tokens(text) {
        names.push((start, token));
        for at in token.match_indices('{').map(|(at, _)| at + 1) {
            if let Some((0, name)) = placed_tokens(&token[at..]).next() {
                names.push((start + at, name));
            }
        }
    }
    names.retain(|(_, name)| is_word(name));
    names
}

fn is_definition(node: Node) -> bool {
    let is_named =
        matches!(node.field(), "name" | "declarator") && !node.parent_kind().contains("invocation");
    let is_imported = || {
        node.ancestors()
            .any(|it| it.kind().contains("import") || it.kind().starts_with("use_"))
    };
    node.is_name() && (node.is_binding() || is_named || is_imported())
}

/// A counting loop, up to its body.
pub fn loop_head(code: &Code, node: Node) -> Option<Range<usize>> {
    let body = node
        .child("body")
        .filter(|_| code.is_loop(node) && node.text().starts_with("for"))?;
    let head = code.text()[node.bytes().start..body.bytes().start].trim_end();
    Some(node.bytes().start..node.bytes().start + head.len())
}

/// Whether it is what a statement assigns or returns.
pub fn is_result(code: &Code, node: Node) -> bool {
    let kind = node.parent_kind();
    let is_assigned = kind.contains("assignment") || kind.contains("declarat");
    let is_set = is_assigned && matches!(node.field(), "right" | "value");
    let is_returned = kind.starts_with("return") && !matches!(node.text(), "return" | ";");
    (is_set || is_returned)
        && !node.kind().contains("list")
        && code.statement_around(node).is_some()
}
