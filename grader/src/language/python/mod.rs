//! Python.

mod doctests;

use super::framework::Framework;
use super::frontend::Frontend;
use super::harness::{CallDriver, Callee};

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    explanations: &[include_str!("explanations.toml")],
    probes: Some([include_str!("probes.toml"), include_str!("probe.py")]),
    fixes: &[include_str!("fixes.toml")],
    trial_driver: Some(("grader_trial.py", include_str!("grader_trial.py"))),
    parser: || tree_sitter_python::LANGUAGE.into(),
    highlights: &[tree_sitter_python::HIGHLIGHTS_QUERY],
    outline: |tree, outline| {
        outline.import_from(tree, |node| tree.grammar.imports.has(node.kind()))
    },
    unset_reads: None,
    preload: None,
    helper: Some(("sitecustomize.py", include_str!("sitecustomize.py"))),
    modules: &[
        (
            "grader_asyncio.py",
            include_str!("modules/grader_asyncio.py"),
        ),
        ("grader_canvas.py", include_str!("modules/grader_canvas.py")),
        (
            "grader_notebook.py",
            include_str!("modules/grader_notebook.py"),
        ),
        ("grader_plots.py", include_str!("modules/grader_plots.py")),
        ("grader_turtle.py", include_str!("modules/grader_turtle.py")),
    ],
    repeatable: None,
    shortcut_files: &[
        ("serve.py", include_str!("serve.py")),
        ("check.py", include_str!("check.py")),
    ],
};

pub const FRAMEWORKS: &[Framework] = &[
    UNITTEST,
    Framework {
        name: "pytest",
        mark: Some(r"(?m)^(import pytest|from pytest|def test|class Test\w*:)"),
        files: &[
            (
                "grader_harness/grader_pytest.py",
                include_str!("harness/grader_pytest.py"),
            ),
            REPORTS,
            IMPORTS,
            WATCH,
            GRADESCOPE,
            LOADER,
        ],
        start_seconds: 2.0,
        settings: &[
            "conftest.py",
            "__init__.py",
            "pytest.toml",
            "pytest.ini",
            "pyproject.toml",
            "tox.ini",
            "setup.cfg",
        ],
        pip: &["pytest"],
        ..UNITTEST
    },
    Framework {
        name: "doctest",
        mark: None,
        files: &[
            (
                "grader_harness/grader_doctest.py",
                include_str!("harness/grader_doctest.py"),
            ),
            REPORTS,
            IMPORTS,
            WATCH,
            GRADESCOPE,
            LOADER,
        ],
        settings: &[],
        only_tests: Some(doctests::examples_in_stubs),
        ..UNITTEST
    },
    Framework {
        name: "nbgrader",
        mark: None,
        files: &[
            (
                "grader_harness/grader_nbgrader.py",
                include_str!("harness/grader_nbgrader.py"),
            ),
            REPORTS,
            IMPORTS,
            WATCH,
            GRADESCOPE,
            LOADER,
        ],
        // The driver holds each cell to the limit, and this is for all the others together.
        start_seconds: 60.0,
        settings: &[],
        ..UNITTEST
    },
];

pub const DRIVER: CallDriver = CallDriver {
    start: CALLS.0,
    files: &[
        CALLS,
        LOADER,
        (
            "grader_harness/grader_values.py",
            include_str!("harness/grader_values.py"),
        ),
    ],
    generated: ("grader_harness/files.txt", "{{ head }}"),
    is_compiled: false,
    flags: &[],
    adapt: list_sources,
};

const CALLS: (&str, &str) = (
    "grader_harness/grader_calls.py",
    include_str!("harness/grader_calls.py"),
);
const LOADER: (&str, &str) = (
    "grader_harness/grader_loader.py",
    include_str!("harness/grader_loader.py"),
);
const REPORTS: (&str, &str) = (
    "grader_harness/grader_reports.py",
    include_str!("harness/grader_reports.py"),
);
const IMPORTS: (&str, &str) = (
    "grader_harness/grader_imports.py",
    include_str!("harness/grader_imports.py"),
);
const WATCH: (&str, &str) = (
    "grader_harness/grader_watch.py",
    include_str!("harness/grader_watch.py"),
);
const GRADESCOPE: (&str, &str) = (
    "grader_harness/grader_gradescope.py",
    include_str!("harness/grader_gradescope.py"),
);

const UNITTEST: Framework = Framework {
    name: "unittest",
    aliases: &[],
    forks_for: &[],
    linking: None,
    sign: "",
    mark: Some(r"(?m)^class \w+\(.*TestCase\b"),
    libraries: &[],
    files: &[
        (
            "grader_harness/grader_unittest.py",
            include_str!("harness/grader_unittest.py"),
        ),
        REPORTS,
        IMPORTS,
        WATCH,
        GRADESCOPE,
        LOADER,
    ],
    start_seconds: 0.2,
    settings: &["__init__.py"],
    pip: &[],
    jars: None,
    only_tests: None,
    adapter: None,
};

/// One on each line, with the main one first.
fn list_sources(callee: &mut Callee) {
    let names = callee.files.iter().map(|file| file.name.as_str());
    let mut names = Vec::from_iter(
        names.filter(|name| callee.language.is_source(name) && !name.starts_with("grader_")),
    );
    names.sort_by_key(|name| *name != callee.main);
    callee.head = names.join("\n");
}
