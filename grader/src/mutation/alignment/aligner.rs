//! Collects the differences between two programs that have the same names, and the names that do not fit.

use std::collections::HashSet;

use super::difference::{Difference, Kind};
use super::items::tokens_of;
use super::names::{OwnName, owner};
use crate::edits::code::Code;
use crate::edits::tokens::{distance, in_the_layout_of, tokens};
use crate::edits::variables::Variable;
use crate::language::{Edit, Node};
use crate::mutation::schema::Form;

pub struct Aligner<'a> {
    pub own: &'a Code<'a>,
    pub correct: &'a Code<'a>,
    pub differences: Vec<Difference>,
    /// The student's variables that cannot stand for their namesakes, as where one is out of scope.
    pub misfits: HashSet<OwnName>,
    /// The student's function that is being walked.
    pub function: usize,
}

impl<'a> Aligner<'a> {
    pub fn new(own: &'a Code<'a>, correct: &'a Code<'a>) -> Self {
        Self {
            own,
            correct,
            differences: Vec::new(),
            misfits: HashSet::new(),
            function: 0,
        }
    }

    pub fn push(&mut self, kind: Kind, edits: Vec<Edit>, first_inner: Option<usize>, size: usize) {
        let first_inner = first_inner.unwrap_or(self.differences.len());
        self.differences.push(Difference {
            kind,
            edits,
            first_inner,
            size: size.max(1),
        });
    }

    /// A script needs no build, so its declarations can be left out like any other difference.
    pub fn declare(&mut self, edit: Edit, names: Vec<String>) {
        let kind = match self.own.tree.grammar.script {
            true => Kind::Switched(edit.range.clone(), Form::Statement),
            false => Kind::Declares(names),
        };
        let size = tokens(&edit.text).len();
        self.push(kind, vec![edit], None, size);
    }

    pub fn replace(&mut self, ours: Node<'a>, theirs: Node<'a>, form: Form) {
        let size = distance(
            &tokens_of(self.own, [ours]),
            &tokens_of(self.correct, [theirs]),
        );
        if size > 0 {
            self.check_names(theirs, ours.bytes().start);
            let edit = Edit::of(ours, in_the_layout_of(ours.text(), theirs.text()));
            self.push(Kind::Switched(ours.bytes(), form), vec![edit], None, size);
        }
    }

    pub fn is_paired(&self, name: &str) -> bool {
        let is_it = |it: &Variable| {
            it.text() == name && [0, self.function].contains(&owner(self.own, it.name))
        };
        self.own.variables.iter().any(is_it)
    }

    pub fn note_misfit(&mut self, name: &str) {
        self.misfits
            .extend([0, self.function].map(|it| (it, name.to_owned())));
    }

    /// Notes the variables of some correct code that could not be used at this place of the student's.
    pub fn check_names(&mut self, node: Node<'a>, at: usize) {
        let (own, correct) = (self.own, self.correct);
        for name in node
            .descendants()
            .filter(|it| it.is_name() && !own.tree.grammar.script)
        {
            let is_visible = Variable::named(&own.variables, name.text(), at).is_some();
            let is_misfit = match correct.variable(name) {
                _ if name.is_binding() => {
                    is_visible && own.fixes.checks_flow && !own.fixes.tail_values
                }
                Some(variable) => !node.holds(variable.name) && !is_visible,
                None => false,
            };
            if is_misfit && self.is_paired(name.text()) {
                self.note_misfit(name.text());
            }
        }
    }
}
