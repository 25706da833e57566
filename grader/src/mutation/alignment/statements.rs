//! Lines up the statements and declarations of two blocks.

use super::aligner::Aligner;

use super::difference::Kind;
use super::items::{Declared, Item, Pairing, pair_items, tokens_of};
use crate::edits::code::Code;
use crate::edits::tokens::{distance, in_the_layout_of, tokens};
use crate::edits::variables::Variable;
use crate::language::{Edit, Node};
use crate::mutation::schema::Form;

impl<'a> Aligner<'a> {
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
    pub fn align_bodies(&mut self, ours: Node<'a>, theirs: Node<'a>) {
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
                        declared.variable.holds != crate::edits::values::ValueKind::Unknown;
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
}

fn statements<'t>(code: &Code<'t>, body: Node<'t>) -> Vec<Node<'t>> {
    let mut all = if code.is_block(body) {
        code.statements_of(body)
    } else {
        vec![body]
    };
    all.retain(|it| !code.is_block(body) || !it.is_docstring());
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
