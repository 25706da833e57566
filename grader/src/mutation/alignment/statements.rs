//! Walks two programs that have the same names side by side, and notes where they differ.

use std::collections::HashSet;
use std::ops::Range;

use super::difference::{Difference, Kind};
use super::functions::{Twins, functions, name_of, parameters};
use super::items::{Declared, Item, Pairing, pair_items, tokens_of};
use super::names::{OwnName, owner};
use crate::language::{Edit, Node};
use crate::mutation::code::Code;
use crate::mutation::schema::Form;
use crate::mutation::tokens::{distance, in_the_layout_of, tokens};
use crate::mutation::variables::Variable;

pub struct Aligner<'a> {
    own: &'a Code<'a>,
    correct: &'a Code<'a>,
    pub differences: Vec<Difference>,
    /// The student's variables that cannot stand for their namesakes, as where one is out of scope.
    pub misfits: HashSet<OwnName>,
    /// The student's function that is being walked.
    function: usize,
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

    fn push(&mut self, kind: Kind, edits: Vec<Edit>, first_inner: Option<usize>, size: usize) {
        let first_inner = first_inner.unwrap_or(self.differences.len());
        self.differences.push(Difference {
            kind,
            edits,
            first_inner,
            size: size.max(1),
        });
    }

    /// A script needs no build, so its declarations can be left out like any other difference.
    fn declare(&mut self, edit: Edit, names: Vec<String>) {
        let kind = match self.own.tree.grammar.script {
            true => Kind::Switched(edit.range.clone(), Form::Statement),
            false => Kind::Declares(names),
        };
        let size = tokens(&edit.text).len();
        self.push(kind, vec![edit], None, size);
    }

    fn replace(&mut self, ours: Node<'a>, theirs: Node<'a>, form: Form) {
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

    fn is_paired(&self, name: &str) -> bool {
        let is_it = |it: &Variable| {
            it.text() == name && [0, self.function].contains(&owner(self.own, it.name))
        };
        self.own.variables.iter().any(is_it)
    }

    fn note_misfit(&mut self, name: &str) {
        self.misfits
            .extend([0, self.function].map(|it| (it, name.to_owned())));
    }

    /// Notes the variables of some correct code that could not be used at this place of the student's.
    fn check_names(&mut self, node: Node<'a>, at: usize) {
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

    fn text_of(&mut self, item: &Item<'a, 'a>, at: usize) -> String {
        let Some(declared) = item.declared else {
            self.check_names(item.statement, at);
            return self.correct.unindented(item.statement);
        };
        let (name, value) = (
            declared.variable.text(),
            declared.value.unwrap_or(item.statement),
        );
        let own = Variable::named(&self.own.variables, name, at);
        if self.is_paired(name)
            && (own.is_none_or(|it| it.is_constant) || !declared.is_assignable())
        {
            self.note_misfit(name);
        }
        self.check_names(value, at);
        self.correct.assignment(name, "=", value.text())
    }

    /// Each is a block, or one statement without braces.
    fn align_bodies(&mut self, ours: Node<'a>, theirs: Node<'a>) {
        let (own, correct) = (self.own, self.correct);
        let (own_list, correct_list) = (statements(own, ours), statements(correct, theirs));
        let is_block = own.is_block(ours);
        if !is_block && correct_list.iter().any(|it| correct.is_declaration(*it)) {
            self.check_names(theirs, ours.bytes().start);
            let text = own.laid_out(ours, &[&correct.unindented(theirs)]);
            let size = distance(&tokens_of(own, [ours]), &tokens_of(correct, [theirs]));
            return self.push(
                Kind::Switched(ours.bytes(), Form::Statement),
                vec![Edit::of(ours, text)],
                None,
                size,
            );
        }
        let (own_items, own_fixed) = self.own_items(&own_list);
        let (correct_items, mut declarations) = self.correct_items(&correct_list, &own_fixed);
        let nests = |a: &Item<'a, 'a>, b: &Item<'a, 'a>| {
            b.declared.is_none() && self.nests(a.statement, b.statement)
        };
        let pairings = pair_items(&own_items, &correct_items, nests);

        let (first_inner, mut passed, mut wraps) =
            (self.differences.len(), 0, [Vec::new(), Vec::new()]);
        for pairing in pairings {
            let insertion = |at: usize, text: &str| {
                insertion(
                    own,
                    ours,
                    &own_list,
                    own_items.get(at).map(|it| it.statement),
                    text,
                )
            };
            if let Pairing::Both(_, b) | Pairing::OnlyCorrect(b) = pairing {
                for (_, declared, text) in declarations
                    .extract_if(.., |it| it.0 <= b)
                    .collect::<Vec<_>>()
                {
                    self.add_declaration(declared, insertion(passed, &text), &own_list, &text);
                }
            }
            match pairing {
                Pairing::Both(a, b) => self.align_items(&own_items[a], &correct_items[b]),
                Pairing::OnlyOwn(a) => self.remove(&own_items[a]),
                Pairing::OnlyCorrect(b) => {
                    let item = &correct_items[b];
                    let text = self.text_of(item, insertion(passed, "").range.start);
                    let edit = insertion(passed, &text);
                    match is_block {
                        true => self.push(
                            Kind::Switched(edit.range.clone(), Form::Statement),
                            vec![edit],
                            None,
                            item.tokens.len(),
                        ),
                        false => wraps[passed].push(text),
                    }
                }
            }
            if let Pairing::Both(a, _) | Pairing::OnlyOwn(a) = pairing {
                passed = a + 1;
            }
        }
        // A body without braces gets them, round the statements that go before it or after it.
        for (is_after, added) in [false, true]
            .into_iter()
            .zip(wraps)
            .filter(|it| !it.1.is_empty())
        {
            let added = added.join(" ");
            let (open, close) = match is_after {
                true => ("{ ".to_owned(), format!(" {added} }}")),
                false => (format!("{{ {added} "), " }".to_owned()),
            };
            let mut edits = vec![
                Edit::insert(ours.bytes().start, open),
                Edit::insert(ours.bytes().end, close),
            ];
            edits.rotate_left(is_after.into());
            self.push(
                Kind::Switched(ours.bytes(), Form::Statement),
                edits,
                Some(first_inner),
                tokens(&added).len() + 2,
            );
        }
    }

    fn add_declaration(
        &mut self,
        declared: Declared<'a, 'a>,
        mut edit: Edit,
        own_list: &[Node<'a>],
        text: &str,
    ) {
        let uses = declared
            .statement
            .descendants()
            .filter(|it| !it.is_binding());
        let is_free = uses
            .into_iter()
            .all(|it| self.correct.variable(it).is_none() || !tokens(text).contains(&it.text()));
        // Old C wants a block's declarations first.
        if let Some(&first) = own_list
            .first()
            .filter(|_| is_free && self.own.tree.grammar.implicit_int)
        {
            edit = Edit::insert(first.bytes().start, self.own.laid_out(first, &[text, ""]));
        } else if !is_free {
            let used = declared
                .statement
                .descendants()
                .filter(|it| it.is_name() && !it.is_binding() && tokens(text).contains(&it.text()));
            used.for_each(|it| self.check_names(it, edit.range.start));
        }
        self.declare(edit, vec![declared.variable.text().to_owned()]);
    }

    /// With the variables whose first value does not depend on where it is given.
    fn own_items(&self, list: &[Node<'a>]) -> (Vec<Item<'a, 'a>>, Vec<Declared<'a, 'a>>) {
        let (mut items, mut fixed) = (Vec::new(), Vec::new());
        for &statement in list {
            if !self.own.is_declaration(statement) {
                items.push(Item::of_statement(self.own, statement));
                continue;
            }
            for declared in Declared::all(self.own, statement) {
                match declared.is_fixed(self.own) {
                    true => fixed.push(declared),
                    false => items.push(Item::of_value(self.own, declared)),
                }
            }
        }
        (items, fixed)
    }

    /// With the declarations that the student lacks, each with the number of the item after it.
    fn correct_items(
        &mut self,
        list: &[Node<'a>],
        own_fixed: &[Declared<'a, 'a>],
    ) -> (Vec<Item<'a, 'a>>, Vec<(usize, Declared<'a, 'a>, String)>) {
        let (correct, mut items, mut declarations) = (self.correct, Vec::new(), Vec::new());
        for &statement in list {
            if !correct.is_declaration(statement) {
                items.push(Item::of_statement(correct, statement));
                continue;
            }
            for declared in Declared::all(correct, statement) {
                let (name, is_fixed) = (declared.variable.text(), declared.is_fixed(correct));
                let twin = own_fixed
                    .iter()
                    .find(|it| it.variable.text() == name && is_fixed);
                if !self.is_paired(name) {
                    let is_typed =
                        declared.variable.holds != crate::mutation::values::ValueKind::Unknown;
                    let is_split = !is_fixed
                        && declared.is_assignable()
                        && is_typed
                        && !correct.fixes.tail_values;
                    declarations.push((items.len(), declared, declared.alone(correct, !is_split)));
                    items.extend(is_split.then(|| Item::of_value(correct, declared)));
                } else if let Some((twin, (ours, theirs))) =
                    twin.and_then(|it| Some((it, it.value.zip(declared.value)?)))
                {
                    if correct.fixes.tail_values
                        || (twin.is_assignable() && declared.is_assignable())
                    {
                        self.replace(ours, theirs, Form::Value);
                    } else if tokens_of(self.own, [ours]) != tokens_of(correct, [theirs]) {
                        self.note_misfit(name);
                    }
                } else if declared.value.is_some() {
                    items.push(Item::of_value(correct, declared));
                }
            }
        }
        (items, declarations)
    }

    fn remove(&mut self, item: &Item<'a, 'a>) {
        let own = self.own;
        let (edit, form) = match item.declared.and_then(|it| Some((it.variable, it.value?))) {
            None => (own.replaced(item.statement, &[]), Form::Statement),
            // A variable that nothing uses does no harm, unless it takes some of the input.
            Some((variable, value)) if own.reads(value) && !own.fixes.tail_values => (
                Edit::of(value, own.default_value(variable).unwrap_or("0")),
                Form::Value,
            ),
            Some(_) => return,
        };
        self.push(
            Kind::Switched(edit.range.clone(), form),
            vec![edit],
            None,
            item.tokens.len(),
        );
    }

    fn align_items(&mut self, ours: &Item<'a, 'a>, theirs: &Item<'a, 'a>) {
        let (own, statement) = (self.own, ours.statement);
        if let Some((a, b)) = ours.declared.and_then(|it| it.value).zip(theirs.value()) {
            self.replace(a, b, Form::Value);
        } else if theirs.declared.is_none() && self.nests(statement, theirs.statement) {
            self.align_compounds(statement, theirs.statement);
        } else if ours.tokens != theirs.tokens {
            let text = self.text_of(theirs, statement.bytes().start);
            let mut edit = own.replaced(statement, &[&text]);
            if !text.contains('\n') && !own.fixes.indented {
                edit.text = in_the_layout_of(statement.text(), &edit.text);
            }
            let size = distance(&ours.tokens, &theirs.tokens);
            self.push(
                Kind::Switched(statement.bytes(), Form::Statement),
                vec![edit],
                None,
                size,
            );
        }
    }

    /// Whether both are loops or branches, and the body of either could follow the head of the other.
    fn nests(&self, ours: Node<'a>, theirs: Node<'a>) -> bool {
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

    fn align_compounds(&mut self, statement: Node<'a>, other: Node<'a>) {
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

fn statements<'t>(code: &Code<'t>, body: Node<'t>) -> Vec<Node<'t>> {
    let mut all = if code.is_block(body) {
        code.statements_of(body)
    } else {
        vec![body]
    };
    all.retain(|it| !code.is_block(body) || !it.parts().next().is_some_and(Node::is_prose));
    all
}

/// Adds a statement to a block, before `next` or else at its end.
fn insertion<'t>(
    code: &Code<'t>,
    block: Node<'t>,
    list: &[Node<'t>],
    next: Option<Node<'t>>,
    text: &str,
) -> Edit {
    let last = || {
        list.last()
            .copied()
            .filter(|_| block.parent().is_some())
            .or(block.parts().last())
    };
    match (next, last()) {
        (Some(next), _) => Edit::insert(next.bytes().start, code.laid_out(next, &[text, ""])),
        (None, Some(last)) => Edit::insert(last.bytes().end, code.laid_out(last, &["", text])),
        (None, None) => Edit::insert(
            block.bytes().end - usize::from(!code.fixes.indented),
            format!(" {text} "),
        ),
    }
}
