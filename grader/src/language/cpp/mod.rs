//! C++.

use super::c;
use super::frontend::Frontend;

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    explanations: &[
        include_str!("explanations.toml"),
        c::FRONTEND.explanations[0],
    ],
    repair: &[c::FRONTEND.repair[0], include_str!("repair.toml")],
    parser: || tree_sitter_cpp::LANGUAGE.into(),
    highlights: &[
        tree_sitter_c::HIGHLIGHT_QUERY,
        tree_sitter_cpp::HIGHLIGHT_QUERY,
    ],
    ..c::FRONTEND
};
