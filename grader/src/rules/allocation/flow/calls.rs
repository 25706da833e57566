//! How pointers pass through a call, of the student's own function or of the library's.

use super::{Flow, Origin};
use crate::language::Node;
use crate::rules::allocation::declarations::Shape;
use crate::rules::allocation::value::{Outcome, PRODUCT, VARIES, Value, WIDE};
use crate::rules::library::Effect;

impl<'t> Flow<'_, 't> {
    pub(super) fn call(&mut self, node: Node<'t>) -> Outcome {
        let arguments = node.child("arguments").into_iter().flat_map(Node::parts);
        let arguments: Vec<Value> = arguments
            .map(|argument| self.of(Some(argument)).value)
            .collect();
        let callee = node
            .child("function")
            .filter(|it| it.is_name() && !self.declared.meaning.contains_key(&it.index));
        let name = callee.map_or("", Node::text);
        let (functions, mut value) = match self.code.named.get(name) {
            Some(functions) => (functions.clone(), Value::default()),
            None if callee.is_some() => (Vec::new(), self.library_call(node, name, &arguments)),
            None => (
                self.pointed_to.iter().copied().collect(),
                Value::at(self.block(node, Origin::Unknown)),
            ),
        };
        for function in functions {
            for (parameter, argument) in self
                .declared
                .parameters
                .get(&function)
                .into_iter()
                .flatten()
                .zip(&arguments)
            {
                self.store([parameter], argument);
            }
            self.steps += 1;
            value.absorb(&self.results[function]);
        }
        value.marks |= VARIES;
        let returned = Shape::default().wrapped(false);
        let shape = self.declared.returns.get(name).copied();
        let is_pointer = value
            .blocks
            .iter()
            .any(|&block| self.storage[block].origin != Origin::Unknown);
        Outcome {
            shape: shape.unwrap_or(if is_pointer {
                returned
            } else {
                Shape::default()
            }),
            value,
            ..Outcome::default()
        }
    }

    fn library_call(&mut self, node: Node<'t>, name: &str, arguments: &[Value]) -> Value {
        let effect = self.code.effect(name);
        let first = arguments.first().cloned().unwrap_or_default();
        for (position, argument) in arguments.iter().enumerate() {
            let (reads, writes) = match effect {
                Effect::FillsFirst => (position > 0, position == 0),
                Effect::FillsRest => (position == 0, position > 0),
                Effect::Reads | Effect::Searches | Effect::MakesText => (true, false),
                Effect::Unknown => (true, true),
                _ => (false, false),
            };
            if reads {
                self.read(argument, true);
            }
            if writes {
                self.write(argument);
            }
        }
        let fresh = match effect {
            Effect::Allocates | Effect::AllocatesThrough => self.allocate(node, arguments),
            Effect::AllocatesOnStack => self.block(node, Origin::Fixed { lasting: false }),
            Effect::MakesText | Effect::MakesTextThrough => self.block(node, Origin::Text),
            Effect::Unknown => self.block(node, Origin::Unknown),
            Effect::Reads | Effect::FillsRest => return Value::default(),
            Effect::Searches | Effect::Nothing => return first,
            Effect::FillsFirst => {
                let copied = arguments
                    .get(1)
                    .map(|source| self.load(&source.blocks))
                    .unwrap_or_default();
                self.store(&first.blocks, &copied);
                return first;
            }
        };
        let mut value = Value::at(fresh);
        if matches!(effect, Effect::AllocatesThrough | Effect::MakesTextThrough) {
            self.store(&first.blocks, &std::mem::take(&mut value));
        } else if name.starts_with("realloc") {
            value.blocks.extend(first.blocks);
        }
        value
    }

    fn allocate(&mut self, node: Node<'t>, arguments: &[Value]) -> usize {
        let block = self.block(node, Origin::Heap);
        let sizes = || {
            arguments
                .iter()
                .filter(|argument| argument.blocks.is_empty())
                .map(|size| size.marks)
        };
        let is_calloc = node.text().starts_with("calloc");
        self.storage[block].sized_as_grid |= sizes().any(|marks| marks & PRODUCT != 0)
            || (is_calloc && sizes().all(|marks| marks & VARIES != 0));
        self.storage[block].is_text &= sizes().all(|marks| marks & WIDE == 0);
        block
    }
}
