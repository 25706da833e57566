//! Which function of a correct program stands for which of the student's.

use crate::edits::code::Code;
use crate::edits::tokens::{fingerprints, unlikeness};
use crate::edits::variables::Variable;
use crate::language::Node;

/// Functions with different names are twins only if they are more alike than this.
const MOST_UNLIKE: f32 = 0.7;

/// Two functions, or two whole files, which hold what is in no function.
#[derive(Clone, Copy)]
pub struct Twins<'o, 'c> {
    pub own: Node<'o>,
    pub correct: Node<'c>,
    /// Among the correct program's [`functions`]. `None` for the file.
    place: Option<usize>,
}

impl<'o> Twins<'o, '_> {
    /// The same pairs, in a copy of the correct program that has other names.
    pub fn in_renamed<'r>(all: &[Self], renamed: &Code<'r>) -> Option<Vec<Twins<'o, 'r>>> {
        let functions = functions(renamed);
        let moved = |&Self { own, place, .. }: &Self| {
            let correct = match place {
                Some(place) => *functions.get(place)?,
                None => renamed.tree.node(0),
            };
            Some(Twins {
                own,
                correct,
                place,
            })
        };
        all.iter().map(moved).collect()
    }
}

/// Those that have a name and a block, and are inside no other.
pub fn functions<'t>(code: &Code<'t>) -> Vec<Node<'t>> {
    let is_whole = |it: &Node| {
        code.is_function(*it)
            && it.function_name().is_some()
            && it.child("body").is_some_and(|body| code.is_block(body))
            && !it.ancestors().any(|outer| code.is_function(outer))
    };
    code.tree.nodes().filter(is_whole).collect()
}

pub fn name_of<'t>(function: Node<'t>) -> &'t str {
    function.function_name().map_or("", Node::text)
}

pub fn parameters<'c, 't>(code: &'c Code<'t>, function: Node<'t>) -> Vec<&'c Variable<'t>> {
    let body = function.child("body").map_or(0, |it| it.index);
    let is_in_head = |it: &&Variable| function.holds(it.name) && it.name.index < body;
    code.variables.iter().filter(is_in_head).collect()
}

/// The two files come first.
pub fn pair_functions<'o, 'c>(own: &Code<'o>, correct: &Code<'c>) -> Vec<Twins<'o, 'c>> {
    let shape = |function: Node| {
        let leaves = function
            .descendants()
            .filter(|it| it.is_leaf() && !it.is_comment());
        fingerprints(&Vec::from_iter(leaves.map(Node::kind)).join(" "))
    };
    let (own_functions, correct_functions) = (functions(own), functions(correct));
    let mut pairs = Vec::new();
    for (place, &theirs) in correct_functions.iter().enumerate() {
        for &ours in &own_functions {
            let is_namesake = name_of(ours) == name_of(theirs);
            let (a, b) = (parameters(own, ours), parameters(correct, theirs));
            let result = |it: Node| {
                let written = it.child("type").or(it.child("return_type"));
                written.map(|it| it.text().to_owned())
            };
            let is_called_alike = own.tree.grammar.script
                || (result(ours) == result(theirs)
                    && a.iter().zip(&b).all(|(a, b)| a.holds == b.holds));
            let fits = a.len() == b.len() && is_called_alike;
            let is_entry = [ours, theirs].iter().any(|it| name_of(*it) == "main");
            let apart = match is_namesake {
                true if fits || is_entry || own.tree.grammar.script => 0.0,
                false if fits && !is_entry => 0.01 + unlikeness(&shape(ours), &shape(theirs)),
                _ => continue,
            };
            let twins = Twins {
                own: ours,
                correct: theirs,
                place: Some(place),
            };
            pairs.push((apart, twins));
        }
    }
    pairs.retain(|(apart, _)| *apart < MOST_UNLIKE);
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut kept = vec![Twins {
        own: own.tree.node(0),
        correct: correct.tree.node(0),
        place: None,
    }];
    for (_, twins) in pairs {
        let shares = |it: &Twins| it.place == twins.place || it.own.index == twins.own.index;
        if !kept.iter().any(shares) {
            kept.push(twins);
        }
    }
    kept.sort_by_key(|it| it.own.index);
    kept
}
