//! What is known of a C expression: the blocks that it may point into, and how it was computed.

use std::collections::BTreeSet;

use super::declarations::Shape;
use crate::language::Node;

/// A number that is not a constant.
pub const VARIES: u8 = 1;
/// A number that comes from multiplying, as `row * columns` does.
pub const PRODUCT: u8 = 2;
/// A size in units larger than a character.
pub const WIDE: u8 = 4;
/// A pointer that has been moved by a varying amount.
pub const MOVED: u8 = 8;
/// A pointer to one of several rows.
pub const ROW: u8 = 16;
/// A pointer that has been moved by row and by column.
pub const CELL: u8 = 32;
/// A constant that could be the width of a row.
pub const LARGE: u8 = 64;
pub const PLACEMENT: u8 = MOVED | ROW | CELL;

#[derive(Clone, Default)]
pub struct Value {
    pub blocks: BTreeSet<usize>,
    pub marks: u8,
}

impl Value {
    pub fn at(block: usize) -> Self {
        Self {
            blocks: BTreeSet::from([block]),
            marks: 0,
        }
    }

    pub fn number(marks: u8) -> Self {
        Self {
            blocks: BTreeSet::new(),
            marks,
        }
    }

    /// Returns whether it grew.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let before = (self.blocks.len(), self.marks);
        self.blocks.extend(&other.blocks);
        self.marks |= other.marks;
        before != (self.blocks.len(), self.marks)
    }

    pub fn moved_by(mut self, offset: u8) -> Self {
        if offset & VARIES != 0 {
            self.marks |= if self.marks & ROW != 0 || offset & PRODUCT != 0 {
                MOVED | CELL
            } else {
                MOVED
            };
        }
        self
    }
}

/// What an expression comes to.
#[derive(Clone, Default)]
pub struct Outcome {
    pub value: Value,
    pub shape: Shape,
    /// The memory that it lies in, if it can be assigned to.
    pub within: Value,
    /// Where a pointer assigned to it is remembered: the same, but for a field.
    pub slots: BTreeSet<usize>,
}

pub fn combined(left: Outcome, operator: &str, right: Outcome) -> (Value, Shape) {
    let (left, right) = if right.shape.depth > left.shape.depth {
        (right, left)
    } else {
        (left, right)
    };
    let marks = (left.value.marks | right.value.marks) & !PLACEMENT;
    let is_factor = |side: &Outcome| side.value.marks & (VARIES | LARGE) != 0;
    let number = |marks| (Value::number(marks), Shape::default());
    match operator {
        "+" | "-" if left.shape.depth > 0 && right.shape.depth == 0 => (
            left.value.moved_by(right.value.marks),
            left.shape.element().wrapped(false),
        ),
        "*" if marks & VARIES != 0 && is_factor(&left) && is_factor(&right) => {
            number(marks | PRODUCT)
        }
        "+" | "-" | "*" | "<<" | ">>" | "/" => number(marks),
        _ => number(marks & VARIES),
    }
}

pub fn size(node: Node) -> Value {
    let is_char =
        node.descendants().take(8).any(|part| part.text() == "char") && !node.text().contains('*');
    Value::number(if is_char { 0 } else { WIDE })
}
