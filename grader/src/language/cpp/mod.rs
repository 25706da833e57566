//! C++.

mod frameworks;

pub use self::frameworks::{CATCH2, GOOGLETEST, LinkedSources, stubs_for};
use super::c;
use super::frontend::Frontend;
use super::harness::{CallDriver, Callee};
use super::syntax::Node;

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
    ..c::FRONTEND
};

pub const DRIVER: CallDriver = CallDriver {
    start: "grader_calls.cpp",
    files: &[
        ("grader_calls.hpp", include_str!("calls.hpp")),
        (
            "grader_show.cpp",
            concat!(include_str!("../c/show.c"), include_str!("serve.hpp")),
        ),
    ],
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
    const PAIRS: [&str; 2] = ["pair", "make_pair"];
    const STREAMS: [&str; 3] = ["istringstream", "ostringstream", "stringstream"];
    const LIMITS: [&str; 1] = ["numeric_limits"];
    // Without a `<`, these may be the program's globals.
    let mut templates = vec!["optional", "queue", "stack"];
    templates.retain(|name| {
        callee
            .snippets
            .iter()
            .any(|it| it.contains(&format!("{name}<")))
    });
    let types = [&TYPES[..], &templates].concat();
    c::include_what_is_called(callee);
    let includes = c::usual_headers(callee)
        + &callee.needs(&[
            (&types, "#include <{word}>"),
            (&PAIRS, "#include <utility>"),
            (&STREAMS, "#include <sstream>"),
            (&LIMITS, "#include <limits>"),
            (&["fabs", "pow", "sqrt"], "#include <cmath>"),
            (&["strcmp", "strcpy", "strlen"], "#include <cstring>"),
        ]);
    let names = [&types[..], &PAIRS, &STREAMS, &LIMITS].concat();
    callee.imports = callee.needs(&[(&names, "using std::{word};")]);
    // With `using namespace std`, the library's `swap` or `max` might fit a call better than the program's.
    let called = callee.called_names();
    let code = callee
        .files
        .iter()
        .filter(|it| callee.language.is_code(&it.name));
    for tree in code.filter_map(|it| callee.language.parse([it.text.as_str()])) {
        let is_global = |it: &Node| {
            let mut around = it.ancestors().map(Node::kind);
            around.all(|it| ["template_declaration", "translation_unit"].contains(&it))
        };
        let names = tree
            .nodes()
            .filter(is_global)
            .filter_map(Node::function_name);
        for name in names
            .filter(|it| it.parent_kind() == "function_declarator" && called.contains(it.text()))
        {
            callee.imports += &format!("using ::{};\n", name.text());
        }
    }
    // The program's macros must not reach into those headers.
    let macros = c::macros(callee);
    let each = |lines: &str| String::from_iter(macros.iter().map(|it| lines.replace("{name}", it)));
    callee.head += &each("#pragma push_macro(\"{name}\")\n#undef {name}\n");
    callee.head +=
        "#if defined(_GLIBCXX_OSTREAM) || defined(_LIBCPP_OSTREAM)\n#include <iostream>\n#endif\n";
    callee.head += &(includes + &each("#pragma pop_macro(\"{name}\")\n"));
    if callee.wants_fields {
        callee.flags.push("-fno-access-control".to_owned());
    }
}
