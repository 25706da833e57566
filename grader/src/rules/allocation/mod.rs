//! The rule that a program keeps its main data in memory that it allocates while it runs.

mod declarations;
mod flow;

mod value;

use self::flow::{Origin, Storage};
use super::code::Code;
use super::library::Effect;
use super::source::TOO_LARGE;
use super::verdict::{RuleVerdict, doubt};
use crate::language::Node;

pub fn dynamic(code: &Code) -> RuleVerdict {
    if code.tree.grammar.allocators.0.is_empty() {
        RuleVerdict::NotApplicable
    } else if code.tree.grammar.plain_pointers {
        flow::follow(code).map_or_else(|| doubt(TOO_LARGE, None), |storage| by_use(code, &storage))
    } else {
        by_names(code)
    }
}

/// Decides from what each block of memory is used for.
fn by_use(code: &Code, storage: &[Storage]) -> RuleVerdict {
    let find = |test: &dyn Fn(&Storage) -> bool| storage.iter().find(|block| test(block));
    let allocated = |block: &Storage| matches!(block.origin, Origin::Heap | Origin::Text);
    let fixed =
        |block: &Storage| matches!(block.origin, Origin::Fixed { .. }) && block.holds_data();
    let unsure = |sentence, block: &Storage| doubt(sentence, code.location(block.node));

    let fixed_grid = find(&|block| fixed(block) && block.indexed_as_grid);
    if find(&|block| allocated(block) && block.holds_data() && block.is_grid()).is_some() {
        // A working copy that lasts for one call is not where the data is kept.
        return match find(&|it| {
            fixed(it) && it.indexed_as_grid && it.origin == Origin::Fixed { lasting: true }
        }) {
            Some(block) => unsure(
                "The data is both in allocated memory and in an array that is not allocated.",
                block,
            ),
            None => RuleVerdict::Kept,
        };
    }
    if let Some(block) = find(&|block| block.origin == Origin::InsideHeap && block.holds_data())
        && (block.indexed_as_grid || fixed_grid.is_some())
    {
        return unsure(
            "The data is in an allocated struct, but in an array of fixed size there.",
            block,
        );
    }
    if let Some(block) =
        find(&|block| block.origin == Origin::Unknown && block.written && block.indexed)
    {
        return unsure(
            "The data is in memory from a function that the grader does not know.",
            block,
        );
    }
    // Without a `main`, the instructor's code is what uses the memory.
    let is_library = !code.named.contains_key("main");
    let heap =
        |test: fn(&Storage) -> bool| find(&|block| block.origin == Origin::Heap && test(block));
    let out_of_sight = heap(|block| block.lost).or(heap(|_| true).filter(|_| is_library));
    let beyond_text = heap(|block| block.holds_data() && !block.is_text);
    let fixed_list = find(&|block| fixed(block) && block.indexed);
    let in_use = heap(|block| block.written && block.read);
    match (fixed_grid, fixed_list) {
        (Some(grid), _) => match beyond_text.or(out_of_sight) {
            Some(block) => unsure(
                "Memory is allocated, but the main data seems to be in an array.",
                block,
            ),
            None => not_allocated(code, grid.node),
        },
        _ if beyond_text.is_some() => RuleVerdict::Kept,
        (None, Some(list)) => match in_use
            .or(out_of_sight)
            .or(find(&|block| allocated(block) && block.indexed))
        {
            Some(block) => unsure(
                "Memory is allocated, but the main data may be in an array.",
                block,
            ),
            None => not_allocated(code, list.node),
        },
        _ if in_use.is_some() || (is_library && out_of_sight.is_some()) => RuleVerdict::Kept,
        (None, None) => match out_of_sight.or(find(&|block| {
            allocated(block) && (block.written || block.read)
        })) {
            Some(block) => unsure(
                "Memory is allocated, but the source does not show that it holds the data.",
                block,
            ),
            None => {
                find(&fixed).map_or_else(nothing_allocated, |array| not_allocated(code, array.node))
            }
        },
    }
}

/// C++ and Rust allocate inside their libraries, where pointers cannot be followed.
fn by_names(code: &Code) -> RuleVerdict {
    let live = || code.tree.nodes().filter(|&node| code.can_run(node));
    let is_allocator = |node: Node| {
        let is_nested_vec = node.kind() == "generic_type" && node.text().starts_with("Vec<Vec<");
        let is_word = node.is_leaf() && (node.is_name() || node.kind() == "new");
        is_nested_vec || (is_word && code.effect(node.text()) == Effect::Allocates)
    };
    let may_allocate = |node: Node| {
        node.is_name() && matches!(node.text(), "Vec" | "String" | "collect" | "string")
    };
    match (
        live().any(is_allocator),
        live().find(|&node| is_fixed_grid(node)),
    ) {
        (true, None) => RuleVerdict::Kept,
        (true, Some(grid)) => doubt(
            "Memory is allocated, but the main data may be in an array.",
            code.location(grid),
        ),
        (false, Some(grid)) => not_allocated(code, grid),
        (false, None)
            if live().any(|node| node.is_name() && matches!(node.text(), "Vec" | "collect")) =>
        {
            RuleVerdict::Kept
        }
        (false, None) if live().any(may_allocate) => doubt("Only strings are allocated.", None),
        (false, None) => nothing_allocated(),
    }
}

/// `int cells[9][9]` with no table of values, `[[0; 9]; 9]` or `[0; 9 * 9]`.
fn is_fixed_grid(node: Node) -> bool {
    let is_product = |size: Node| {
        size.child("operator")
            .is_some_and(|operator| operator.text() == "*")
    };
    let is_repeat =
        |node: Node| node.kind() == "array_expression" && node.child("length").is_some();
    match node.kind() {
        "array_declarator" => {
            let values = node
                .next_sibling()
                .and_then(Node::next_sibling)
                .filter(|next| next.field() == "value");
            let is_table = values.is_some_and(|values| values.parts().nth(1).is_some());
            let is_nested = node
                .child("declarator")
                .is_some_and(|inner| inner.kind() == "array_declarator");
            let is_variable = matches!(
                node.parent_kind(),
                "declaration" | "init_declarator" | "field_declaration"
            );
            is_variable && !is_table && (is_nested || node.child("size").is_some_and(is_product))
        }
        _ => {
            is_repeat(node)
                && (node.parts().any(is_repeat) || node.child("length").is_some_and(is_product))
        }
    }
}

const ASKED: &str = "This problem asks for memory that is allocated while the program runs";

fn not_allocated(code: &Code, array: Node) -> RuleVerdict {
    let name = if array.is_name() {
        format!("`{}`", array.text())
    } else {
        "this array".to_owned()
    };
    let message =
        format!("{ASKED}, but your data is kept in {name}, which is not allocated dynamically.");
    RuleVerdict::Broken {
        message,
        location: code.location(array),
    }
}

fn nothing_allocated() -> RuleVerdict {
    RuleVerdict::Broken {
        message: format!("{ASKED}, but your program keeps no data in such memory."),
        location: None,
    }
}
