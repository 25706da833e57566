//! GoogleTest and Catch2, for code in C or C++.

mod sources;

use std::collections::BTreeMap;

pub use self::sources::{LinkedSources, stubs_for};
use crate::language::framework::{Framework, Linking, RunnerSource};
use crate::text::paths;

const DECLARATIONS: (&str, &str) = (
    "grader_harness/grader_tests.hpp",
    include_str!("grader_tests.hpp"),
);
const REPORTS: (&str, &str) = (
    "grader_harness/grader_reports.hpp",
    include_str!("grader_reports.hpp"),
);

pub const GOOGLETEST: Framework = Framework {
    name: "googletest",
    aliases: &["gtest"],
    sign: "",
    mark: Some(
        r"(?m)^\s*(TEST|TEST_F|TEST_P|TYPED_TEST|TYPED_TEST_P)\s*\(\s*\w+\s*,|\bRUN_ALL_TESTS\s*\(",
    ),
    libraries: &[],
    files: &[
        (
            "grader_harness/grader_googletest.hpp",
            include_str!("grader_googletest.hpp"),
        ),
        DECLARATIONS,
        REPORTS,
    ],
    start_seconds: 0.2,
    forks_for: &["_DEATH", "_EXIT"],
    settings: &["gtest.h", "gmock.h"],
    pip: &[],
    jars: None,
    adapter: None,
    only_tests: None,
    linking: Some(&Linking {
        also_tests: "c",
        runner_source: googletest_source,
        macros: r"^((EXPECT|ASSERT)_\w+|TEST(_F|_P)?|TYPED_TEST|FAIL|ADD_FAILURE)$",
        internals: r"#\s*(define|undef)\s+(GTEST_|GOOGLETEST_)\w+|\bnamespace\s+testing\s*\{|\btesting::(internal|UnitTest)\b",
    }),
};

pub const CATCH2: Framework = Framework {
    name: "catch2",
    aliases: &[],
    mark: Some(
        r#"(?m)^\s*(\w*TEST_CASE\w*|SCENARIO\w*)\s*\([^"()]*"|^\s*#\s*define\s+CATCH_CONFIG_RUNNER"#,
    ),
    files: &[
        (
            "grader_harness/grader_catch2.hpp",
            include_str!("grader_catch2.hpp"),
        ),
        DECLARATIONS,
        REPORTS,
    ],
    forks_for: &[],
    settings: &[
        "catch.hpp",
        "catch_amalgamated.hpp",
        "catch_amalgamated.cpp",
    ],
    linking: Some(&Linking {
        also_tests: "c",
        runner_source: catch2_source,
        macros: r"^((REQUIRE|CHECK)\w*|\w*TEST_CASE\w*|SCENARIO|SECTION|GIVEN|WHEN|THEN|FAIL\w*)$",
        internals: r"#\s*(define|undef)\s+(CATCH_|INTERNAL_CATCH_|TWOBLUECUBES_)\w+|\bCatch::(get\w+|AssertionHandler)\b",
    }),
    ..GOOGLETEST
};

/// The texts of the course's files, but for the framework's own.
fn tests_text(files: &BTreeMap<String, String>, framework: &Framework) -> String {
    let own = files
        .iter()
        .filter(|(name, _)| !framework.settings.contains(&paths::base(name)));
    own.map(|(_, text)| text.as_str()).collect()
}

fn googletest_source(files: &BTreeMap<String, String>) -> RunnerSource {
    let uses_mocks = tests_text(files, &GOOGLETEST).contains("gmock/");
    let (packages, link_flags): (&[_], &[_]) = match uses_mocks {
        true => (&["libgmock-dev", "libgtest-dev"], &["-lgmock", "-lgtest"]),
        false => (&["libgtest-dev"], &["-lgtest"]),
    };
    RunnerSource {
        text: format!("#include \"{}\"\n", GOOGLETEST.files[0].0),
        packages,
        link_flags,
    }
}

/// The course's own copy comes before the machine's.
fn catch2_source(files: &BTreeMap<String, String>) -> RunnerSource {
    let own = |name: &str| files.keys().find(|it| paths::base(it) == name);
    let tests = tests_text(files, &CATCH2);
    let is_version_3 =
        regex::regex!(r#"#\s*include\s*[<"]catch2/catch_(all|\w+_macros)\.hpp"#).is_match(&tests);
    let (edition, packages, link_flags): (_, &[_], &[_]) =
        if let Some(file) = own("catch_amalgamated.cpp") {
            let include = format!("#include \"{file}\"");
            (
                format!("#define main grader_unused_main\n{include}\n#undef main"),
                &[],
                &[],
            )
        } else if let Some(file) = own("catch.hpp") {
            (
                format!("#define CATCH_CONFIG_RUNNER\n#include \"{file}\""),
                &[],
                &[],
            )
        } else if is_version_3 {
            let headers = ["catch_all", "reporters/catch_reporter_registrars"];
            let lines = headers.map(|it| format!("#include <catch2/{it}.hpp>\n"));
            (lines.concat(), &["libcatch2-dev"], &["-lCatch2"])
        } else {
            (String::new(), &["catch2"], &[])
        };
    // Both sides must agree on these. The grader explains a crash itself.
    let shared = ["ENABLE_BENCHMARKING", "FAST_COMPILE"].into_iter();
    let settings = shared
        .filter(|it| tests.contains(&format!("define CATCH_CONFIG_{it}")))
        .chain(["NO_POSIX_SIGNALS"]);
    let defines: String = settings
        .map(|it| format!("#define CATCH_CONFIG_{it}\n"))
        .collect();
    RunnerSource {
        text: format!("{defines}{edition}\n#include \"{}\"\n", CATCH2.files[0].0),
        packages,
        link_flags,
    }
}
