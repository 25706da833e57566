//! C++.

mod frameworks;

pub use self::frameworks::{LinkedSources, stubs_for};
use super::c;
use super::frontend::Frontend;
use super::harness::{CallDriver, Callee};

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    explanations: &[
        include_str!("explanations.toml"),
        c::FRONTEND.explanations[0],
    ],
    fixes: &[c::FRONTEND.fixes[0], include_str!("fixes.toml")],
    parser: || tree_sitter_cpp::LANGUAGE.into(),
    highlights: &[
        tree_sitter_c::HIGHLIGHT_QUERY,
        tree_sitter_cpp::HIGHLIGHT_QUERY,
    ],
    frameworks: &[frameworks::GOOGLETEST, frameworks::CATCH2],
    ..c::FRONTEND
};

pub const DRIVER: CallDriver = CallDriver {
    start: "grader_calls.cpp",
    files: &[("grader_calls.hpp", include_str!("calls.hpp"))],
    generated: ("grader_calls.cpp", include_str!("calls.jinja")),
    adapt,
    ..c::DRIVER
};

/// A call may name the usual types without `std::`, whatever the program includes.
fn adapt(callee: &mut Callee) {
    const TYPES: [&str; 10] = [
        "array",
        "deque",
        "list",
        "map",
        "set",
        "string",
        "tuple",
        "unordered_map",
        "unordered_set",
        "vector",
    ];
    c::include_what_is_called(callee);
    callee.provide(&[
        (&TYPES, "#include <{word}>\nusing std::{word};"),
        (
            &["pair", "make_pair"],
            "#include <utility>\nusing std::{word};",
        ),
        (&["INT_MAX", "INT_MIN"], "#include <climits>"),
    ]);
}
