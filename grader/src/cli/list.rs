//! `grader list`: the built-in assignments.

use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use crate::assignment::{Assignment, BUILT_IN};

pub fn run() -> Result<ExitCode> {
    let mut text = String::new();
    for name in BUILT_IN {
        let assignment = Assignment::open(Path::new(name))?;
        writeln!(text, "{name}: {}", assignment.title)?;
        for problem in &assignment.problems {
            let extra = if problem.extra_credit > 0.0 { format!(" + {}", problem.extra_credit) } else { String::new() };
            let points = format!("{}{extra} points", problem.points);
            writeln!(text, "  {:<8} {points:<15} {}", problem.name, problem.files.join(" or "))?;
        }
    }
    super::print(&text)?;
    Ok(ExitCode::SUCCESS)
}
