//! Lines up two whole programs: their functions, and what lies outside those.

use super::aligner::Aligner;
use std::ops::Range;

use super::functions::{Twins, functions, name_of, parameters};
use super::items::{Declared, tokens_of};
use super::names::owner;
use crate::language::{Edit, Node};
use crate::mutation::schema::Form;

impl<'a> Aligner<'a> {
    /// Returns each function's body with its differences.
    pub fn align_program(&mut self, twins: &[Twins<'a, 'a>]) -> Vec<(Range<usize>, Range<usize>)> {
        self.add_outer_parts(twins);
        let mut bodies = Vec::new();
        for twins in twins {
            let body = |it: Node<'a>| it.child("body").unwrap_or(it);
            let (ours, theirs, first) =
                (body(twins.own), body(twins.correct), self.differences.len());
            if !self.own.is_block(ours) {
                continue;
            }
            self.function = twins.own.index;
            let counts = [(self.own, twins.own), (self.correct, twins.correct)]
                .map(|it| parameters(it.0, it.1).len());
            if let Some((a, b)) = twins
                .own
                .child("parameters")
                .zip(twins.correct.child("parameters"))
                && counts[0] != counts[1]
                && self.own.tree.grammar.script
            {
                self.replace(a, b, Form::Value);
            }
            self.align_bodies(ours, theirs);
            bodies.push((ours.bytes(), first..self.differences.len()));
        }
        bodies
    }

    /// The imports, global variables, types and functions that only the correct program has.
    fn add_outer_parts(&mut self, twins: &[Twins<'a, 'a>]) {
        let (own, correct) = (self.own, self.correct);
        let has_twin = |node: Node| twins[1..].iter().any(|it| node.holds(it.correct));
        let holders = twins[1..]
            .iter()
            .filter_map(|it| it.own.parent().zip(it.correct.parent()));
        let mut holders = Vec::from_iter(
            [(twins[0].own, twins[0].correct)]
                .into_iter()
                .chain(holders),
        );
        holders.dedup_by_key(|it| it.1.index);
        holders.truncate(2);
        let own_functions = Vec::from_iter(functions(own).into_iter().map(name_of));
        for (ours, theirs) in holders {
            let known = Vec::from_iter(ours.parts().map(|it| tokens_of(own, [it])));
            for part in theirs.parts().filter(|it| {
                !has_twin(*it) && !correct.is_statement(*it) && !it.kind().starts_with("package")
            }) {
                let is_import = correct.tree.grammar.imports.has(part.kind())
                    || part.kind() == "preproc_include";
                let is_defined = |it: &Node| {
                    it.is_name()
                        && (it.is_binding() || it.field() == "name" || it.field() == "declarator")
                };
                let names = match part.function_name() {
                    _ if is_import => Vec::new(),
                    Some(name) => vec![name.text()],
                    None => part
                        .descendants()
                        .filter(is_defined)
                        .map(Node::text)
                        .collect(),
                };
                let declared = Declared::all(correct, part);
                let is_there = |it: &&str| {
                    own_functions.contains(it)
                        || own
                            .variables
                            .iter()
                            .any(|own| own.text() == *it && owner(self.own, own.name) == 0)
                };
                if known.contains(&tokens_of(correct, [part])) || (!is_import && names.is_empty()) {
                    continue;
                }
                if !correct.is_function(part) && names.iter().any(is_there) {
                    // The student's own declaration serves, if it gives the same value.
                    for it in declared
                        .iter()
                        .filter(|it| it.value.is_some() || !names.iter().all(is_there))
                    {
                        self.misfits.extend(
                            is_there(&it.variable.text())
                                .then(|| (0, it.variable.text().to_owned())),
                        );
                    }
                    continue;
                }
                // A function may use the student's global variables, which come before theirs.
                let is_after = |it: &Node| match is_import {
                    true => !it.kind().starts_with("package"),
                    false => {
                        it.descendants().any(|it| own.is_function(it)) || own.is_statement(*it)
                    }
                };
                if let Some(next) = ours.parts().find(is_after) {
                    let end = part.next_sibling().map(Node::text).filter(|it| *it == ";");
                    let text = correct.unindented(part) + end.unwrap_or_default();
                    let edit = Edit::insert(
                        next.bytes().start,
                        own.laid_out(next, &[text.trim_end(), ""]),
                    );
                    self.declare(edit, names.into_iter().map(str::to_owned).collect());
                }
            }
        }
    }
}
