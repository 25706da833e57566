//! Whether the packages and jars that a problem needs are installed.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::versions::{allows, split_requirement};
use crate::language::{Program, SourceFile};
use crate::model::Problem;
use crate::run::{Input, Runner, TOOL_LIMITS, build_tool, execute_tool, on_path};
use crate::text::as_text;

/// Prints a line for each of its arguments: that package's version, or nothing.
const LIST_VERSIONS: &str = "import importlib.metadata as m, sys\nfor name in sys.argv[1:]:\n    try:\n        print(m.version(name))\n    except m.PackageNotFoundError:\n        print()\n";

pub struct Requirement {
    pub name: String,
    /// What to do, if it is missing.
    pub remedy: Option<String>,
    /// Whether a grade may be wrong without it. A machine may have a library by other means than
    /// Debian's package.
    pub is_vital: bool,
}

pub fn requirements(runner: &Runner, problem: &Problem) -> Result<Vec<Requirement>> {
    let (wanted, mut found) = (&problem.requirements, Vec::new());
    let mut add = |name: String, remedy, is_vital| {
        found.push(Requirement {
            name,
            remedy,
            is_vital,
        })
    };
    if !wanted.pip.is_empty() {
        let name = "versions.py".to_owned();
        let python = problem
            .known_languages
            .of_file(&name)
            .context("no language runs Python")?;
        let lister = build_tool(
            runner,
            &Program::new(
                python,
                vec![SourceFile {
                    name,
                    text: LIST_VERSIONS.to_owned(),
                }],
            ),
        )?;
        let names = wanted
            .pip
            .iter()
            .map(|it| split_requirement(it).0.to_owned());
        let input = Input::from_arguments(names.collect());
        let versions = as_text(&execute_tool(runner, &lister, &input, TOOL_LIMITS)?.stdout);
        let tool = runner.toolchain(python)?.tool.display();
        for (package, version) in wanted
            .pip
            .iter()
            .zip(versions.lines().chain(std::iter::repeat("")))
        {
            let (name, conditions) = split_requirement(package);
            let is_met = !version.is_empty() && conditions.iter().all(|it| allows(*it, version));
            let found = match version {
                "" => String::new(),
                _ => format!("This machine has {name} {version}. "),
            };
            let remedy = format!(
                "{found}Run `{tool} -m pip install {}`, without --user, or set PYTHON to a virtual environment's python",
                shlex::try_quote(package)?
            );
            add(
                format!("the Python package {package}"),
                (!is_met).then_some(remedy),
                true,
            );
        }
    }
    for jar in &wanted.jars {
        let remedy = match &wanted.apt[..] {
            [] => {
                "Install it, or put a copy in the assignment and name that in `requires`".to_owned()
            }
            packages => format!(
                "Run `apt install {}`, or put the jars in the assignment and name them in `requires`",
                packages.join(" ")
            ),
        };
        add(
            jar.clone(),
            (!Path::new(jar).is_file()).then_some(remedy),
            true,
        );
    }
    for package in wanted
        .apt
        .iter()
        .filter(|_| on_path("dpkg-query").is_some())
    {
        let mut query = Command::new("dpkg-query");
        let state = query
            .args(["-W", "-f", "${db:Status-Status}", "--", package])
            .stdin(Stdio::null())
            .output()?;
        let remedy = format!("Run `apt install {package}`");
        add(
            format!("the package {package}"),
            (!state.stdout.starts_with(b"installed")).then_some(remedy),
            false,
        );
    }
    Ok(found)
}
