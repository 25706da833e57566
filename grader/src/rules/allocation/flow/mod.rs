//! Follows pointers through a C program, to learn how each block of memory is used.
//!
//! This is a points-to analysis that ignores the order of statements. It evaluates every expression
//! to the set of blocks that it may point into, and repeats until no set grows.

mod calls;

use std::collections::{BTreeSet, HashMap};

use super::declarations::{Declarations, Shape};
use super::value::{CELL, LARGE, MOVED, Outcome, PLACEMENT, ROW, VARIES, Value, combined, size};
use crate::language::Node;
use crate::rules::code::Code;

/// About a hundred times what a homework program takes.
const MAX_STEPS: usize = 3_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A variable that is not an array, or a field.
    Variable,
    /// A declared array, of constant size or not, or a block from `alloca`.
    Fixed {
        lasting: bool,
    },
    Heap,
    /// A string that a library function allocated.
    Text,
    /// An array of fixed size in an allocated struct.
    InsideHeap,
    Unknown,
}

pub struct Storage<'t> {
    pub node: Node<'t>,
    pub origin: Origin,
    pub written: bool,
    pub read: bool,
    /// Read at a place that varies, by the program's own code or by the library.
    walked: bool,
    pub indexed: bool,
    /// Read by row and column.
    pub indexed_as_grid: bool,
    /// One of many like it, or of a size that is a product.
    sized_as_grid: bool,
    /// Sized in characters.
    pub is_text: bool,
    /// A pointer to it went where it could not be followed.
    pub lost: bool,
    contents: Value,
}

impl Storage<'_> {
    pub fn holds_data(&self) -> bool {
        self.written && self.walked
    }

    pub fn is_grid(&self) -> bool {
        self.indexed_as_grid || self.sized_as_grid
    }
}

struct Flow<'c, 't> {
    code: &'c Code<'t>,
    declared: &'c Declarations<'t>,
    /// The variables, in order, and then every other block.
    storage: Vec<Storage<'t>>,
    made_at: HashMap<(usize, Origin), usize>,
    outcomes: Vec<Outcome>,
    results: Vec<Value>,
    /// The functions that are used as values.
    pointed_to: BTreeSet<usize>,
    changed: bool,
    steps: usize,
}

/// `None` if the program is too tangled to follow.
pub fn follow<'t>(code: &Code<'t>) -> Option<Vec<Storage<'t>>> {
    let declared = Declarations::of(code);
    let mut flow = Flow {
        code,
        declared: &declared,
        storage: Vec::new(),
        made_at: HashMap::new(),
        outcomes: vec![Outcome::default(); code.tree.nodes().len()],
        results: vec![Value::default(); code.functions.len()],
        pointed_to: BTreeSet::new(),
        changed: true,
        steps: 0,
    };
    for variable in &declared.variables {
        let is_array = variable.shape.is_array();
        flow.block(
            variable.name,
            if is_array {
                Origin::Fixed {
                    lasting: variable.lasting,
                }
            } else {
                Origin::Variable
            },
        );
    }
    let mut unevaluated_until = 0;
    let mut order: Vec<Node> = (code.tree.nodes())
        .filter(|&node| {
            let evaluated = node.index >= unevaluated_until;
            if evaluated && node.kind() == "sizeof_expression" {
                unevaluated_until = node.end();
            }
            evaluated
                && (node.is_name() || !node.is_leaf() || node.kind() == "number_literal")
                && code.can_run(node)
        })
        .collect();
    order.sort_by_key(|node| (node.end(), std::cmp::Reverse(node.index)));
    while std::mem::take(&mut flow.changed) {
        for &node in &order {
            let outcome = flow.evaluate(node);
            flow.steps += 1 + outcome.value.blocks.len() + outcome.within.blocks.len();
            flow.outcomes[node.index] = outcome;
            if flow.steps > MAX_STEPS {
                return None;
            }
        }
    }
    order.iter().for_each(|&node| flow.note_loss(node));
    Some(flow.storage)
}

impl<'t> Flow<'_, 't> {
    fn block(&mut self, node: Node<'t>, origin: Origin) -> usize {
        *self.made_at.entry((node.index, origin)).or_insert_with(|| {
            self.storage.push(Storage {
                node,
                origin,
                written: origin == Origin::Text,
                read: false,
                walked: false,
                indexed: false,
                indexed_as_grid: false,
                sized_as_grid: false,
                is_text: true,
                lost: false,
                // Memory of unknown origin may lead to more of it.
                contents: if origin == Origin::Unknown {
                    Value::at(self.storage.len())
                } else {
                    Value::default()
                },
            });
            self.storage.len() - 1
        })
    }

    fn of(&self, node: Option<Node>) -> Outcome {
        node.map(|node| self.outcomes[node.index].clone())
            .unwrap_or_default()
    }

    fn load(&mut self, slots: &BTreeSet<usize>) -> Value {
        let mut value = Value::default();
        for &slot in slots {
            self.steps += 1 + self.storage[slot].contents.blocks.len();
            value.absorb(&self.storage[slot].contents);
        }
        value
    }

    fn store<'a>(&mut self, slots: impl IntoIterator<Item = &'a usize>, value: &Value) {
        for &slot in slots {
            self.steps += 1 + value.blocks.len();
            self.changed |= self.storage[slot].contents.absorb(value);
        }
    }

    fn write(&mut self, place: &Value) {
        place
            .blocks
            .iter()
            .for_each(|&block| self.storage[block].written = true);
    }

    fn read(&mut self, place: &Value, by_library: bool) {
        for &block in &place.blocks {
            let block = &mut self.storage[block];
            let indexed = place.marks & PLACEMENT != 0;
            block.read = true;
            block.walked |= indexed || by_library;
            block.indexed |= indexed && !by_library;
            block.indexed_as_grid |= place.marks & CELL != 0;
            block.sized_as_grid |= place.marks & ROW != 0;
        }
    }

    fn evaluate(&mut self, node: Node<'t>) -> Outcome {
        let operator = node.child("operator").map_or("", Node::text);
        let plain = |value, shape| Outcome {
            value,
            shape,
            ..Outcome::default()
        };
        match node.kind() {
            "identifier" => self.name(node),
            "number_literal" if node.text().len() > 1 => {
                plain(Value::number(LARGE), Shape::default())
            }
            "parenthesized_expression" | "expression_statement" => self.of(node.parts().next()),
            "compound_statement" if node.parent_kind() == "parenthesized_expression" => {
                self.of(node.parts().last())
            }
            "comma_expression" => self.of(node.child("right")),
            "subscript_expression" => {
                let (base, index) = (
                    self.of(node.child("argument")),
                    self.of(node.child("index")),
                );
                let (base, index) = if index.shape.depth > base.shape.depth {
                    (index, base)
                } else {
                    (base, index)
                };
                self.element(node, base.value.moved_by(index.value.marks), base.shape)
            }
            "pointer_expression" => match self.of(node.child("argument")) {
                inner if operator == "*" => self.element(node, inner.value, inner.shape),
                inner if inner.shape.is_array() => plain(inner.value, inner.shape.wrapped(false)),
                mut inner => {
                    if inner.shape.depth > 0 {
                        inner.within.blocks.clear();
                    }
                    inner.within.blocks.extend(inner.slots);
                    plain(inner.within, inner.shape.wrapped(false))
                }
            },
            "field_expression" => self.field(node, operator),
            "cast_expression" => {
                let shape = node
                    .child("type")
                    .map(|it| self.declared.shape_of(it))
                    .unwrap_or_default();
                plain(self.of(node.child("value")).value, shape)
            }
            "binary_expression" => {
                let (value, shape) = combined(
                    self.of(node.child("left")),
                    operator,
                    self.of(node.child("right")),
                );
                plain(value, shape)
            }
            "unary_expression" => plain(
                Value::number(self.of(node.child("argument")).value.marks),
                Shape::default(),
            ),
            "conditional_expression" => {
                let (mut one, other) = (
                    self.of(node.child("consequence")),
                    self.of(node.child("alternative")),
                );
                one.value.absorb(&other.value);
                plain(
                    one.value,
                    if one.shape.depth >= other.shape.depth {
                        one.shape
                    } else {
                        other.shape
                    },
                )
            }
            "sizeof_expression" => plain(size(node), Shape::default()),
            "assignment_expression" | "update_expression" => {
                let target = self.of(node.child("left").or(node.child("argument")));
                let mut source = self.of(node.child("right"));
                let value = if operator == "=" {
                    source.value
                } else {
                    source.value.marks |= VARIES;
                    combined(target.clone(), &operator[..operator.len().min(1)], source).0
                };
                self.store(&target.slots, &value);
                if target.shape.depth == 0 {
                    self.write(&target.within);
                }
                plain(value, target.shape)
            }
            "call_expression" => self.call(node),
            "compound_literal_expression" => self.of(node.child("value")),
            "initializer_list" => plain(self.initialise(node), Shape::default()),
            "init_declarator" => {
                self.store(
                    self.declared.meaning.get(&node.index),
                    &self.of(node.child("value")).value,
                );
                Outcome::default()
            }
            "return_statement" => {
                let value = self.of(node.parts().next()).value;
                self.changed |= self
                    .code
                    .function_of(node)
                    .is_some_and(|it| self.results[it].absorb(&value));
                Outcome::default()
            }
            _ => Outcome::default(),
        }
    }

    /// Once nothing changes any more, notes the blocks that this expression may use unseen.
    fn note_loss(&mut self, node: Node) {
        let (target, outcome) = (self.of(node.child("left")), self.of(Some(node)));
        let is_in_union = |&slot: &usize| {
            let outwards =
                std::iter::successors(Some(self.storage[slot].node), |node| node.parent());
            outwards
                .take(8)
                .any(|node| node.kind() == "union_specifier")
        };
        let lost = match node.kind() {
            "cast_expression" if outcome.shape.depth == 0 && !node.text().starts_with("(void") => {
                outcome.value
            }
            "assignment_expression"
                if target.slots.is_empty() || target.slots.iter().any(is_in_union) =>
            {
                outcome.value
            }
            // Its elements are string literals, which are data though they are pointers.
            "assignment_expression" if target.shape.depth > 0 && node.text().ends_with('"') => {
                target.within
            }
            _ => return,
        };
        lost.blocks
            .iter()
            .for_each(|&block| self.storage[block].lost = true);
    }

    fn name(&mut self, node: Node<'t>) -> Outcome {
        let Some(&variable) = self.declared.meaning.get(&node.index) else {
            if !matches!(node.field(), "function" | "declarator") {
                for &function in self.code.named.get(node.text()).into_iter().flatten() {
                    self.changed |= self.pointed_to.insert(function);
                }
            }
            return Outcome {
                value: Value::number(LARGE),
                ..Outcome::default()
            };
        };
        let (shape, within) = (self.declared.variables[variable].shape, Value::at(variable));
        let mut value = if shape.is_array() {
            within.clone()
        } else {
            self.load(&within.blocks)
        };
        value.marks |= VARIES;
        Outcome {
            value,
            shape,
            slots: within.blocks.clone(),
            within,
        }
    }

    /// What a pointer points at.
    fn element(&mut self, node: Node<'t>, pointer: Value, shape: Shape) -> Outcome {
        let shape = shape.element();
        let mut value = if shape.is_array() {
            pointer.clone()
        } else {
            self.load(&pointer.blocks)
        };
        if shape.depth > 0 && pointer.marks & MOVED != 0 {
            value.marks |= ROW;
        }
        self.accessed(
            node,
            Outcome {
                value,
                shape,
                slots: pointer.blocks.clone(),
                within: pointer,
            },
        )
    }

    fn field(&mut self, node: Node<'t>, operator: &str) -> Outcome {
        let holder = self.of(node.child("argument"));
        let mut outcome = Outcome {
            within: if operator == "->" {
                holder.value
            } else {
                holder.within
            },
            ..Outcome::default()
        };
        let is_heap = |block: &&usize| {
            !matches!(
                self.storage[**block].origin,
                Origin::Variable | Origin::Fixed { .. }
            )
        };
        let heap: BTreeSet<usize> = outcome
            .within
            .blocks
            .iter()
            .filter(is_heap)
            .copied()
            .collect();
        let declared = self.declared;
        for &index in node
            .child("field")
            .and_then(|name| declared.fields.get(name.text()))
            .into_iter()
            .flatten()
        {
            let field = &declared.variables[index];
            if field.shape.depth >= outcome.shape.depth {
                outcome.shape = field.shape;
            }
            let value = match (field.shape.is_array(), heap.is_empty()) {
                (true, _) if field.flexible => Value {
                    blocks: heap.clone(),
                    marks: 0,
                },
                (true, true) if outcome.within.blocks.is_empty() && operator == "->" => {
                    Value::default()
                }
                (true, true) => Value::at(index),
                (true, false) => Value::at(self.block(field.name, Origin::InsideHeap)),
                (false, _) => self.load(&BTreeSet::from([index])),
            };
            // A row may be a struct, and the nodes of a list are as good as rows.
            let is_link = !field.flexible && !value.blocks.is_disjoint(&heap);
            if field.shape.depth > 0 && (is_link || outcome.within.marks & MOVED != 0) {
                outcome.value.marks |= ROW;
            }
            outcome.value.absorb(&value);
            outcome.slots.insert(index);
        }
        self.accessed(node, outcome)
    }

    /// Notes a read, unless the expression is only assigned to, or only leads to another.
    fn accessed(&mut self, node: Node, mut outcome: Outcome) -> Outcome {
        outcome.value.marks |= VARIES;
        let mut outwards = std::iter::successors(Some(node), |node| node.parent());
        let whole = outwards
            .find(|node| node.parent_kind() != "parenthesized_expression")
            .unwrap_or(node);
        let operator = whole
            .parent()
            .and_then(|parent| parent.child("operator"))
            .map_or("", Node::text);
        let is_read = !matches!(
            (whole.field(), operator),
            ("left", "=") | ("argument", "&" | ".")
        );
        if outcome.shape.depth == 0 && is_read {
            self.read(&outcome.within, false);
        }
        outcome
    }

    /// The type is not known here, so each value goes to every field that it could be for.
    fn initialise(&mut self, list: Node) -> Value {
        let declared = self.declared;
        let mut all = Value::default();
        for (position, item) in list.parts().enumerate() {
            let named = item
                .child("designator")
                .and_then(|designator| designator.parts().next());
            let value = self
                .of(if named.is_some() {
                    item.child("value")
                } else {
                    Some(item)
                })
                .value;
            let fields = named.map_or(declared.fields_at.get(position), |name| {
                declared.fields.get(name.text())
            });
            let fits = |&&field: &&usize| {
                value.blocks.is_empty() == (declared.variables[field].shape.depth == 0)
            };
            self.store(fields.into_iter().flatten().filter(fits), &value);
            all.absorb(&value);
        }
        all
    }
}
