//! Lines up two loops or branches: their heads, their bodies, and the branches that only one has.

use super::aligner::Aligner;

use super::difference::Kind;
use super::items::tokens_of;
use crate::edits::code::Code;
use crate::edits::tokens::{distance, in_the_layout_of, tokens};
use crate::language::{Edit, Node};
use crate::mutation::schema::Form;

impl<'a> Aligner<'a> {
    /// Whether both are loops or branches, and the body of either could follow the head of the other.
    pub fn nests(&self, ours: Node<'a>, theirs: Node<'a>) -> bool {
        let (own, correct) = (self.own, self.correct);
        let (ours, theirs) = (own.unwrapped(ours), correct.unwrapped(theirs));
        let (a, b) = (own.bodies_of(ours), correct.bodies_of(theirs));
        let declared = |code: &Code<'a>, whole: Node, bodies: &[Node]| {
            let head = whole.index..bodies[0].index;
            let variables = code
                .variables
                .iter()
                .filter(|it| head.contains(&it.name.index) && !code.tree.grammar.script);
            Vec::from_iter(variables.map(|it| (it.text(), it.holds.clone())))
        };
        let tests_last = |it: Node| it.kind() == "do_statement";
        let leaves_loop = |it: Node| {
            it.descendants()
                .any(|it| matches!(it.text(), "break" | "continue"))
        };
        (own.is_loop(ours) == correct.is_loop(theirs)
            || !(leaves_loop(ours) || leaves_loop(theirs)))
            && !a.is_empty()
            && !b.is_empty()
            && (ours.kind() == theirs.kind()
                || (a.len() == 1 && b.len() == 1 && !tests_last(ours) && !tests_last(theirs)))
            && declared(own, ours, &a) == declared(correct, theirs, &b)
    }

    pub fn align_compounds(&mut self, statement: Node<'a>, other: Node<'a>) {
        let (own, correct, first_inner) = (self.own, self.correct, self.differences.len());
        let (ours, theirs) = (own.unwrapped(statement), correct.unwrapped(other));
        let mut outer = Vec::new();
        let (own_bodies, correct_bodies) = (own.bodies_of(ours), correct.bodies_of(theirs));
        let mut ends = (ours.bytes().start, theirs.bytes().start);
        for (number, (&a, &b)) in own_bodies.iter().zip(&correct_bodies).enumerate() {
            let (Some(clause_a), Some(clause_b)) = (a.parent(), b.parent()) else {
                break;
            };
            if number > 0 && clause_a.kind() != clause_b.kind() {
                break;
            }
            let has_head = number == 0 || clause_a.index != ours.index;
            let head = |code: &Code<'a>, clause: Node<'a>, body: Node<'a>| {
                let parts = Vec::from_iter(
                    clause
                        .children()
                        .filter(|it| it.index < body.index && !it.is_comment() && has_head),
                );
                let condition = code.conditions.iter().find(|it| {
                    has_head
                        && clause
                            .child("condition")
                            .is_some_and(|outer| outer.holds(**it))
                });
                let rest = parts
                    .iter()
                    .filter(|it| condition.is_none() || it.field() != "condition");
                (tokens_of(code, rest.copied()), condition.copied(), parts)
            };
            let ((rest_a, condition_a, head_a), (rest_b, condition_b, head_b)) =
                (head(own, clause_a, a), head(correct, clause_b, b));
            if rest_a != rest_b || condition_a.is_some() != condition_b.is_some() {
                let range =
                    |head: &[Node]| Some(head.first()?.bytes().start..head.last()?.bytes().end);
                if let Some((old, new)) = range(&head_a).zip(range(&head_b)) {
                    let used = head_b
                        .iter()
                        .flat_map(|it| it.descendants())
                        .filter(|it| it.is_name() && !it.is_binding());
                    used.for_each(|it| self.check_names(it, a.bytes().start));
                    let size = distance(&tokens_of(own, head_a), &tokens_of(correct, head_b));
                    let text = in_the_layout_of(&own.text()[old.clone()], &correct.text()[new]);
                    outer.push((Edit::new(old, text), size));
                }
            } else if let Some((a, b)) = condition_a.zip(condition_b) {
                self.replace(a, b, Form::Condition);
            }
            self.align_bodies(a, b);
            ends = (a.bytes().end, b.bytes().end);
        }
        // The branches that only one of them has.
        let (old, new) = (
            ends.0..ours.bytes().end,
            &correct.text()[ends.1..theirs.bytes().end],
        );
        if ours.kind() != "do_statement" && !(old.is_empty() && new.is_empty()) {
            let rest = theirs.children().filter(|it| it.bytes().start >= ends.1);
            rest.for_each(|it| self.check_names(it, ours.bytes().start));
            let margin =
                |code: &Code, node| format!("\n{}", code.indentation(node).unwrap_or_default());
            let size = tokens(&own.text()[old.clone()])
                .len()
                .max(tokens(new).len());
            outer.push((
                Edit::new(
                    old,
                    new.replace(&margin(correct, other), &margin(own, statement)),
                ),
                size,
            ));
        }
        for (edit, size) in outer {
            self.push(
                Kind::Switched(statement.bytes(), Form::Statement),
                vec![edit],
                Some(first_inner),
                size,
            );
        }
    }
}
