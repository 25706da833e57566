//! Rewrites a correct program with the student's names.
//!
//! A variable takes the name of the student's that is used most like it. Whatever has no twin gets a
//! name that the student's program lacks. No two names become one, so the program stays correct.

use std::collections::{BTreeMap, HashMap, HashSet};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::functions::{Twins, functions, name_of, parameters};
use super::items::tokens_of;
use crate::edits::code::Code;
use crate::edits::variables::Variable;
use crate::language::{Edit, Node, apply_edits};

/// Variables that are less alike are not paired.
const LEAST_ALIKE: f32 = 0.15;

/// The student's function, by its node, and a name in it. The file's node is 0.
pub type OwnName = (usize, String);

pub struct Renaming<'a> {
    correct: &'a Code<'a>,
    /// By the correct program's function, or 0 for its file, and the name in it.
    paired: BTreeMap<(usize, &'a str), OwnName>,
    own_words: HashSet<&'a str>,
    suffix: &'a str,
}

impl<'a> Renaming<'a> {
    pub fn new(
        own: &'a Code<'a>,
        correct: &'a Code<'a>,
        twins: &[Twins<'a, 'a>],
        suffix: &'a str,
    ) -> Self {
        let mut paired = BTreeMap::new();
        for twins in twins {
            if twins.own.index > 0 {
                let name = (0, name_of(twins.own).to_owned());
                paired.insert((0, name_of(twins.correct)), name);
            }
            for (ours, theirs) in pair_variables(own, correct, twins) {
                paired.insert(
                    (twins.correct.index, theirs),
                    (twins.own.index, ours.to_owned()),
                );
            }
        }
        // A type that both define alike is the same type.
        let own_parts = Vec::from_iter(own.tree.node(0).parts().map(|it| tokens_of(own, [it])));
        for part in correct
            .tree
            .node(0)
            .parts()
            .filter(|it| own_parts.contains(&tokens_of(correct, [*it])))
        {
            let names = part
                .descendants()
                .filter(|it| defines_type(*it))
                .map(Node::text);
            paired.extend(names.map(|it| ((0, it), (0, it.to_owned()))));
        }
        let words = own.tree.nodes().filter(|it| it.is_name());
        Self {
            correct,
            paired,
            own_words: words.map(Node::text).collect(),
            suffix,
        }
    }

    pub fn unpair(&mut self, misfits: &HashSet<OwnName>) {
        self.paired.retain(|_, own| !misfits.contains(own));
    }

    /// Without its comments, and with values for its named constants.
    pub fn text(&self) -> String {
        let code = self.correct;
        let variables = code.variables.iter();
        let mut defined =
            HashSet::<_>::from_iter(variables.map(|it| (owner(code, it.name), it.text())));
        defined.extend(
            code.tree
                .nodes()
                .filter(|it| defines_type(*it))
                .map(|it| (0, it.text())),
        );
        defined.extend(functions(code).into_iter().map(|it| (0, name_of(it))));
        let words =
            HashSet::<&str>::from_iter(code.tree.nodes().filter(|it| it.is_name()).map(Node::text));
        let new_name = |node: Node<'a>, name: &'a str| {
            let is_local = code.tree.grammar.script || !node.is_called();
            let keys = [(owner(code, node), name), (0, name)];
            let key = keys
                .into_iter()
                .skip(usize::from(!is_local))
                .find(|it| defined.contains(it))?;
            if let Some((_, own)) = self.paired.get(&key) {
                return Some(own.clone());
            }
            let first = [name, if key.0 == 0 { self.suffix } else { "" }].concat();
            let numbered = (2..).map(|number| format!("{first}{number}"));
            let is_free = |it: &String| {
                !self.own_words.contains(&**it) && (it == name || !words.contains(&**it))
            };
            std::iter::once(first.clone()).chain(numbered).find(is_free)
        };
        let mut edits = Vec::new();
        for node in code.tree.nodes() {
            if node.is_comment() && !node.parent().is_some_and(Node::is_comment) {
                let before = code.text()[..node.bytes().start].trim_end();
                let is_line_alone = code.indentation(node).is_some();
                let start = if is_line_alone {
                    before.len()
                } else {
                    node.bytes().start
                };
                let start = start.max(edits.last().map_or(0, |it: &Edit| it.range.end));
                let end = node.bytes().start + node.text().trim_end().len();
                edits.push(Edit::new(start..end, ""));
            } else if matches!(node.kind(), "identifier" | "type_identifier") && !is_member(node) {
                let is_used = !node.parent_kind().starts_with("preproc");
                let constant = code
                    .constants
                    .iter()
                    .find(|it| it.0 == node.text() && is_used);
                let new = constant
                    .map(|it| it.1.to_owned())
                    .or_else(|| new_name(node, node.text()));
                edits.extend(new.map(|it| Edit::of(node, it)));
            } else if node.kind() == "string_content" && code.fixes.tail_values {
                // A format names its variables.
                for found in regex::regex!(r"\{(\w+)").captures_iter(node.text()) {
                    let (name, start) = (found.get(1).expect("it has a group"), node.bytes().start);
                    let range = start + name.start()..start + name.end();
                    edits.extend(new_name(node, name.as_str()).map(|it| Edit::new(range, it)));
                }
            }
        }
        apply_edits(code.text(), &edits)
    }
}

/// The outermost function around a node, or 0.
pub fn owner(code: &Code, node: Node) -> usize {
    let outermost = node.ancestors().filter(|it| code.is_function(*it)).last();
    let is_its_name = |it: &Node| {
        it.function_name()
            .is_some_and(|name| name.index == node.index)
    };
    outermost
        .filter(|it| !is_its_name(it))
        .map_or(0, |it| it.index)
}

/// Whether it is the name of a type, or of one of an enumeration's values, where that is defined.
fn defines_type(name: Node) -> bool {
    let has_body =
        name.field() == "name" && name.parent().is_some_and(|it| it.child("body").is_some());
    name.parent_kind() == "enumerator" && name.field() == "name"
        || name.kind() == "type_identifier" && (has_body || name.field() == "declarator")
}

fn is_member(name: Node) -> bool {
    let has_object = || name.parent().is_some_and(|it| it.child("object").is_some());
    match name.field() {
        "field" | "attribute" | "macro" => true,
        "name" => name.parent_kind() == "keyword_argument" || has_object(),
        _ => false,
    }
}

/// One function's tokens, with "" for each of its variables, whose names are beside them.
struct Usage<'c, 't> {
    variables: Vec<&'c Variable<'t>>,
    names: Vec<&'t str>,
    blanked: Vec<&'t str>,
}

impl<'c, 't> Usage<'c, 't> {
    fn of(code: &'c Code<'t>, function: Node<'t>) -> Self {
        let mut seen = HashSet::new();
        let variables = code.variables.iter();
        let variables = Vec::from_iter(
            variables.filter(|it| owner(code, it.name) == function.index && seen.insert(it.text())),
        );
        let leaves = function
            .descendants()
            .filter(|it| it.is_leaf() && !it.is_comment());
        let names = Vec::from_iter(
            leaves
                .map(Node::text)
                .filter(|it| !matches!(*it, "{" | "}")),
        );
        let blanked = names
            .iter()
            .map(|it| if seen.contains(it) { "" } else { *it });
        Self {
            blanked: blanked.collect(),
            variables,
            names,
        }
    }

    /// The tokens beside each use of a variable, by their position.
    fn surroundings(&self, name: &str) -> HashSet<(usize, &'t str)> {
        let uses = (0..self.names.len()).filter(|&at| self.names[at] == name);
        let around = |at: usize| {
            let beside =
                move |side: usize| Some((side, *self.blanked.get((at + side).checked_sub(3)?)?));
            (0..6).filter_map(beside)
        };
        uses.flat_map(around).collect()
    }

    fn count(&self, name: &str) -> usize {
        self.names.iter().filter(|it| **it == name).count()
    }
}

/// The student's name and the correct program's. Parameters go by their order.
fn pair_variables<'t>(
    own: &Code<'t>,
    correct: &Code<'t>,
    twins: &Twins<'t, 't>,
) -> Vec<(&'t str, &'t str)> {
    let (ours, theirs) = (Usage::of(own, twins.own), Usage::of(correct, twins.correct));
    let mut in_same_place = HashMap::<_, usize>::new();
    for operation in capture_diff_slices(Algorithm::Myers, &ours.blanked, &theirs.blanked) {
        if let (DiffTag::Equal, old, new) = operation.as_tag_tuple() {
            for (a, b) in old.zip(new).filter(|(a, _)| ours.blanked[*a].is_empty()) {
                *in_same_place
                    .entry((ours.names[a], theirs.names[b]))
                    .or_default() += 1;
            }
        }
    }
    let own_surroundings =
        Vec::from_iter(ours.variables.iter().map(|it| ours.surroundings(it.text())));
    let mut scored = Vec::new();
    for b in &theirs.variables {
        let around_b = theirs.surroundings(b.text());
        for (a, around_a) in ours.variables.iter().zip(&own_surroundings) {
            let pair = (a.text(), b.text());
            let shared = around_a.intersection(&around_b).count() as f32
                / around_a.union(&around_b).count().max(1) as f32;
            let together = *in_same_place.get(&pair).unwrap_or(&0) as f32
                / ours.count(pair.0).max(theirs.count(pair.1)).max(1) as f32;
            let likeness = shared + together + 0.2 * f32::from(pair.0.eq_ignore_ascii_case(pair.1));
            if likeness >= LEAST_ALIKE
                && !defines_type(a.name)
                && !defines_type(b.name)
                && can_stand_for(own, a, b)
            {
                scored.push((likeness, pair));
            }
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let given = parameters(own, twins.own)
        .into_iter()
        .zip(parameters(correct, twins.correct));
    let mut pairs = Vec::from_iter(given.map(|(a, b)| (a.text(), b.text())));
    for (_, (a, b)) in scored {
        if pairs.iter().all(|it| it.0 != a && it.1 != b) {
            pairs.push((a, b));
        }
    }
    pairs
}

fn can_stand_for(code: &Code, ours: &Variable, theirs: &Variable) -> bool {
    let written = |it: &Variable| it.type_name.map(|it| it.text().to_owned());
    let form = |it: &Variable| {
        it.name.ancestors().take(2).find_map(|it| {
            it.kind()
                .strip_suffix("_declarator")
                .filter(|it| !matches!(*it, "init" | "variable"))
        })
    };
    // A character and a whole number mix, unless the compiler is strict. Fractions need their own format.
    let mixes = !code.fixes.checks_flow && ours.may_be_integer();
    code.tree.grammar.script
        || (ours.is_like(theirs)
            && form(ours) == form(theirs)
            && (mixes || code.fixes.tail_values || written(ours) == written(theirs)))
}
