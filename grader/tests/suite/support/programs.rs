//! Small C programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::run::Runnable;

/// For [`program`]: passes two of `sum`'s three cases.
pub const SMALL_SUMS_ONLY: &str = "(a + b) % 1000";

/// A C program with this body, which starts on line 4.
pub fn c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {{\n{body}\n}}\n"
    )
}

/// A program that reads `a` and `b`, and prints an expression of them on line 5. `a + b` solves
/// `sum`, and `2 * a` solves `twice`.
pub fn program(expression: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n    int a = 0, b = 0;\n    scanf(\"%d %d\", &a, \
         &b);\n    printf(\"%d\\n\", {expression});\n    return 0;\n}}\n"
    )
}

/// The same, for a zip.
pub fn source(expression: &str) -> Vec<u8> {
    program(expression).into_bytes()
}

/// Builds a C file without the grader.
pub fn compile(source: &Path) -> PathBuf {
    let program = source.with_extension("exe");
    let mut cc = Command::new("cc");
    cc.args(["-w", "-pthread", "-o"]).args([&program, source]);
    cc.arg("-lm").run().succeeds();
    program
}
