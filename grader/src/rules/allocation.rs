//! The rule that a program keeps its main data in memory that it allocates while it runs.

use std::collections::BTreeSet;
use std::iter::successors;

use super::code::Code;
use super::library::Effect;
use super::verdict::{RuleVerdict, doubt};
use crate::language::Node;
use crate::run::MemoryUse;

/// Fixed memory may hold working copies of allocated data, so the heap need have only one part in
/// so many of its bytes, and of its accesses.
const BYTES_SHARE: u64 = 4;
const ACCESSES_SHARE: u64 = 20;
/// Fewer bytes than this may be only a count or a size, and show nothing about the data.
const FEWEST_BYTES: u64 = 3;
/// With fewer bytes of values than this, a share of them may be only a stray number or two.
const FEWEST_FOR_SHARE: u64 = 64;
/// A grid whose data grows by less than this with the input may be only a table.
const GRID_GROWTH: u64 = 256;
/// Blocks that hold one part in so many of a grid's bytes cannot hold a copy of it.
const LINE_SHARE: u64 = 16;

const READERS: [&str; 7] = [
    "scanf", "fscanf", "fgets", "getchar", "getc", "fgetc", "fread",
];

/// Builds the program again and runs it, so it is called only where the source leaves a doubt.
pub type Watch<'a> = &'a dyn Fn() -> Option<MemoryUse>;

pub fn dynamic(code: &Code, has_support: bool, watch: Option<Watch>) -> RuleVerdict {
    if code.tree.grammar.allocators.0.is_empty() {
        RuleVerdict::NotApplicable
    } else if code.tree.grammar.plain_pointers {
        by_use(code, has_support, watch)
    } else {
        by_names(code)
    }
}

/// Decides from the source where that is enough, and otherwise from what a run does with memory.
fn by_use(code: &Code, has_support: bool, watch: Option<Watch>) -> RuleVerdict {
    let live = || code.tree.nodes().filter(|&node| code.can_run(node));
    let names = code.mentions.iter().map(|it| it.node);
    let outside =
        Vec::from_iter(names.filter(|&it| code.can_run(it) && !code.named.contains_key(it.text())));
    let uses = |effect| {
        outside
            .iter()
            .any(|it| code.effect(it.text()) == Some(effect))
    };
    let allocates = uses(Effect::Allocates);
    let hides_text = uses(Effect::MakesTextUnseen) || live().any(is_allocating_format);
    let makes_text = hides_text || uses(Effect::MakesText);
    let arrays = Vec::from_iter(live().filter(|&node| is_writable_array(node)));
    let grid = arrays
        .iter()
        .copied()
        .find(|&name| declarators(name).any(is_fixed_grid));
    let is_field = |name: Node| name.kind() == "field_identifier";
    let broken = || match (grid, &arrays[..]) {
        (Some(array), _) => not_allocated(code, array),
        (None, &[array]) if !is_field(array) => not_allocated(code, array),
        _ => nothing_allocated(),
    };
    let unsure = |sentence| {
        doubt(
            sentence,
            grid.or(arrays.iter().copied().min_by_key(|&it| is_field(it)))
                .and_then(|it| code.location(it)),
        )
    };

    let has_fixed = !arrays.is_empty() || outside.iter().any(|it| it.text().ends_with("alloca"));
    // Without a `main`, the instructor's code is what uses the memory.
    let uses_pointers = !code.named.contains_key("main") || live().any(follows_pointer);
    if allocates && !has_fixed && uses_pointers {
        return RuleVerdict::Kept;
    } else if uses(Effect::AllocatesUnseen) {
        return unsure("The data may be in memory from a function that the grader cannot watch.");
    } else if !allocates && !makes_text && !has_support {
        return broken();
    }
    let Some(seen) = watch.and_then(|watch| watch()) else {
        return unsure("The source does not show where the data is, and no run could be watched.");
    };
    // A program whose allocation never ran may need it for another input.
    let saw_every_block = !hides_text && (seen.allocated || !(allocates || makes_text));
    // Zeros that the program works with may be its data, unless a fixed grid is there to hold that.
    let is_heap_empty =
        saw_every_block && seen.filled == 0 && (seen.heap.accesses == 0 || grid.is_some());
    let holds_only_lines = if allocates {
        saw_every_block && seen.filled <= seen.fixed.bytes / LINE_SHARE
    } else {
        makes_text
    };
    let works_in_grid = grid.is_some()
        && seen.fixed.bytes - seen.least_fixed_bytes >= GRID_GROWTH
        && seen.heap.accesses < seen.fixed.accesses / ACCESSES_SHARE;
    let beyond_text = seen.heap.values > 0;
    let is_own_data = allocates || (makes_text && beyond_text);
    if !beyond_text && (is_heap_empty || (holds_only_lines && works_in_grid)) {
        if seen.is_partial {
            unsure(
                "No run shows data in allocated memory, but the program did not finish every case.",
            )
        } else if seen.fixed.bytes < FEWEST_BYTES {
            unsure("The runs handle too little data to show where it is kept.")
        } else {
            broken()
        }
    } else if !is_own_data || !is_mostly_heap(&seen, has_fixed) {
        unsure("Memory is allocated, but a run does not show that it holds the main data.")
    } else if arrays.iter().any(|&it| may_keep_the_data(it, &seen)) {
        unsure("Memory is allocated, but the data may as well be in an array that is not.")
    } else if grid.is_some_and(is_field) {
        unsure("Memory is allocated, but a struct has a grid of fixed size.")
    } else {
        RuleVerdict::Kept
    }
}

/// Whether this array is global, in `main` or in a function that reads the input, and is a grid
/// or rivals the heap in values. The heap may then hold only results, flags or indices.
fn may_keep_the_data(name: Node, seen: &MemoryUse) -> bool {
    let function = name
        .ancestors()
        .find(|it| it.kind() == "function_definition");
    let is_lasting = function.is_none_or(|it| {
        it.function_name().is_some_and(|it| it.text() == "main") || reads_input(it, 3)
    });
    let holds_values = !declarators(name).any(|it| it.kind() == "pointer_declarator");
    let rivals_heap = holds_values && 2 * seen.fixed.values >= seen.heap.values.max(FEWEST_BYTES);
    is_lasting
        && name.kind() != "field_identifier"
        && (rivals_heap || declarators(name).any(is_fixed_grid))
}

/// Whether a function reads input, itself or through calls that go at most so deep.
fn reads_input(function: Node, depth: usize) -> bool {
    let names = BTreeSet::from_iter(
        function
            .descendants()
            .filter(|it| it.is_name())
            .map(Node::text),
    );
    let is_called = |it: &Node| {
        it.kind() == "function_definition"
            && it.index != function.index
            && it
                .function_name()
                .is_some_and(|it| names.contains(it.text()))
    };
    let mut others = function
        .parent()
        .into_iter()
        .flat_map(Node::parts)
        .filter(is_called);
    READERS.iter().any(|it| names.contains(it))
        || (depth > 0 && others.any(|it| reads_input(it, depth - 1)))
}

fn is_mostly_heap(seen: &MemoryUse, has_fixed: bool) -> bool {
    let MemoryUse { heap, fixed, .. } = seen;
    let has_data = heap.bytes >= FEWEST_BYTES || (!has_fixed && seen.filled > 0);
    let values_share = if heap.values < FEWEST_FOR_SHARE {
        1
    } else {
        BYTES_SHARE
    };
    has_data
        && fixed.values < heap.values * values_share + FEWEST_BYTES
        && heap.bytes >= fixed.bytes.div_ceil(BYTES_SHARE)
        && heap.accesses >= fixed.accesses.div_ceil(ACCESSES_SHARE)
}

/// `%ms`, `%9mc` or `%m[a-z]`, for which `scanf` allocates.
fn is_allocating_format(node: Node) -> bool {
    let allocates = |conversion: &str| {
        let rest = conversion.trim_start_matches(|it: char| it.is_ascii_digit() || it == '$');
        rest.strip_prefix('m')
            .is_some_and(|it| it.is_empty() || it.starts_with(['s', 'c', '[', 'l', 'S', 'C']))
    };
    node.is_leaf() && node.text().split('%').skip(1).any(allocates)
}

/// `p->next`, `*p` or `p[i]`, but not `argv[1]`.
fn follows_pointer(node: Node) -> bool {
    node.kind() == "->"
        || (node.kind() == "*" && node.parent_kind() == "pointer_expression")
        || (node.field() == "index" && node.kind() != "number_literal")
}

/// The declarators around a name, from the inside out.
fn declarators(name: Node) -> impl Iterator<Item = Node> {
    successors(name.parent(), |it| it.parent()).take_while(|it| it.kind().ends_with("declarator"))
}

/// Whether this names an array with storage of its own, which is not a table of constants.
fn is_writable_array(name: Node) -> bool {
    let array = name.parent().filter(|it| it.kind() == "array_declarator");
    let Some(array) = array.filter(|_| name.is_leaf() && name.field() == "declarator") else {
        return false;
    };
    let whole = declarators(name).last().unwrap_or(array);
    let has_values = whole.kind() == "init_declarator";
    let is_constant = || {
        whole
            .parent()
            .is_some_and(|it| it.children().any(|word| word.text() == "const"))
    };
    whole.parent_kind() != "parameter_declaration"
        && if has_values {
            !is_constant()
        } else {
            array.child("size").is_some()
        }
}

/// C++ and Rust allocate inside their libraries, whose blocks cannot be told from the program's.
fn by_names(code: &Code) -> RuleVerdict {
    let live = || code.tree.nodes().filter(|&node| code.can_run(node));
    // The program's own `list` or `set` is not the library's.
    let own = BTreeSet::from_iter(
        code.tree
            .nodes()
            .filter(|&it| is_declared(it))
            .map(Node::text),
    );
    let is_library = |node: Node| {
        let uses = ["template_type", "template_function", "macro_invocation"];
        !own.contains(node.text()) || uses.contains(&node.parent_kind())
    };
    let is_allocator = |node: Node| {
        let is_nested_vec = node.kind() == "generic_type" && node.text().starts_with("Vec<Vec<");
        let is_word = node.is_leaf() && (node.is_name() || node.kind() == "new");
        is_nested_vec
            || (is_word && is_library(node) && code.effect(node.text()) == Some(Effect::Allocates))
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

/// Whether this is the name in the declaration of a variable, a function or a type.
fn is_declared(name: Node) -> bool {
    let has_body = || name.parent().is_some_and(|it| it.child("body").is_some());
    name.is_leaf()
        && (matches!(name.field(), "declarator" | "pattern")
            || name.parent_kind() == "reference_declarator"
            || (name.field() == "name" && has_body()))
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
