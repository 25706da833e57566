//! The zip that Gradescope unpacks: two scripts, the grader and the assignment.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::language::Language;
use crate::model::{Assignment, Problem, Suite, TestRunner};
use crate::run::Toolchain;
use crate::style::Linter;
use crate::text::listed;

/// The memory and the time limit of Gradescope's default container.
const MEMORY_MB: u64 = 768;
const SECONDS: f64 = 600.0;

/// `shown` is how messages name the `grader` program.
pub fn pack(
    assignment: &Assignment,
    seed: Option<u64>,
    shown: &str,
    grader: &[u8],
) -> Result<Vec<u8>> {
    super::glibc::check(shown, grader)?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8], options| -> Result<()> {
        zip.start_file(name, options)?;
        Ok(zip.write_all(bytes)?)
    };
    let program = SimpleFileOptions::default()
        .unix_permissions(0o700)
        .compression_method(CompressionMethod::Stored);
    add("setup.sh", include_bytes!("gradescope/setup.sh"), program)?;
    add(
        "run_autograder",
        include_bytes!("gradescope/run_autograder"),
        program,
    )?;
    add("grader", grader, program)?;

    let data = SimpleFileOptions::default().unix_permissions(0o600);
    let seed = seed.map_or(String::new(), |it| format!("{it}\n"));
    add("seed", seed.as_bytes(), data)?;
    let versions = versions(assignment);
    add("packages", packages(assignment, &versions).as_bytes(), data)?;
    let line = |(tool, (major, package)): (_, &(_, _))| format!("{tool} {major} {package}\n");
    let lines: String = versions.iter().map(line).collect();
    add("versions", lines.as_bytes(), data)?;
    let required = || assignment.problems.iter().map(|it| &it.requirements);
    let apt = BTreeSet::from_iter(required().flat_map(|it| &it.apt).map(String::as_str));
    let mut pip = BTreeSet::from_iter(required().flat_map(|it| &it.pip).map(String::as_str));
    pip.extend(
        assignment
            .problems
            .iter()
            .flat_map(Linter::all_for)
            .filter_map(|it| it.pip()),
    );
    for (name, list) in [("apt-packages", apt), ("pip-packages", pip)] {
        if !list.is_empty() {
            let lines: String = list.iter().flat_map(|it| [*it, "\n"]).collect();
            add(name, lines.as_bytes(), data)?;
        }
    }
    let samples: Vec<String> = assignment
        .problems
        .iter()
        .map(|problem| format!("{}/submissions/", problem.name))
        .collect();
    for file in assignment.tree.under("") {
        if !samples.iter().any(|it| file.name.starts_with(it)) {
            add(&format!("assignment/{}", file.name), &file.bytes, data)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

/// By tool: the major version that this machine has, and the package that holds just that one.
type Versions = BTreeMap<&'static str, (u32, String)>;

fn versions(assignment: &Assignment) -> Versions {
    let version = |language: &'static Language| {
        let package = language.versioned_package.as_ref()?;
        let toolchain = Toolchain::find(language).ok()?;
        let numbers = toolchain.version.split(|c: char| !c.is_ascii_digit());
        // Java 8 calls itself 1.8.
        let major = numbers
            .filter_map(|it| it.parse::<u32>().ok())
            .find(|it| *it > 1)?;
        Some((
            &*language.tools[0],
            (major, package.replace("{major}", &major.to_string())),
        ))
    };
    assignment
        .problems
        .iter()
        .flat_map(Problem::all_languages)
        .filter_map(version)
        .collect()
}

/// A line for each other command that is needed: its name, and the packages that hold it.
fn packages(assignment: &Assignment, versions: &Versions) -> String {
    let mut lines = BTreeSet::new();
    for problem in &assignment.problems {
        // The first language's compiler is also the others' linker.
        let languages = problem
            .all_languages()
            .chain(assignment.languages.iter().take(1));
        let line = |language: &Language| {
            format!("{} {}\n", language.tools[0], language.packages.join(" "))
        };
        lines.extend(
            languages
                .filter(|it| !versions.contains_key(&*it.tools[0]))
                .map(line),
        );
        lines.extend(
            Linter::all_for(problem)
                .filter_map(|it| Some(format!("{} {}\n", it.name(), it.apt()?))),
        );
        if !problem.requirements.pip.is_empty()
            || Linter::all_for(problem).any(|it| it.pip().is_some())
        {
            lines.insert("pip3 python3-pip\n".to_owned());
        }
        let commands = problem
            .suites()
            .filter_map(|(_, suite)| match &suite.runner {
                TestRunner::Command(command) => Some(command),
                TestRunner::Framework(..) => None,
            });
        let commands = commands
            .chain(&problem.custom)
            .flat_map(|it| it.run.iter().chain([&it.build]));
        let words = commands.flat_map(|it| it.split(|c: char| !c.is_alphanumeric()));
        lines.extend(
            words
                .filter(|word| ["make", "cmake"].contains(word))
                .map(|tool| format!("{tool} {tool}\n")),
        );
    }
    lines.into_iter().collect()
}

/// What the instructor has to see to on the site.
pub fn notes(assignment: &Assignment) -> Vec<String> {
    let automatic = || assignment.automatic();
    let points: f64 = automatic().map(|problem| problem.points).sum();
    let slowest: f64 = automatic()
        .map(|problem: &Problem| problem.limits.seconds * problem.cases.len() as f64)
        .sum();
    let versions = versions(assignment);
    let packages = listed(versions.values().map(|(_, package)| package));
    let mut notes = Vec::new();
    if !versions.is_empty() {
        notes.push(format!(
            "The image gets {packages}, the version that you have here, or does not build."
        ));
    }
    let needs_node = |(_, suite): (usize, &Suite)| matches!(suite.runner, TestRunner::Framework(_, it) if it.name == "node:test");
    let image = match automatic().flat_map(Problem::suites).any(needs_node) {
        true => {
            "choose a base image with Node.js 18.19 or later. The default has 12, which lacks node:test"
        }
        false => "keep the default base image, Ubuntu 22.04",
    };
    notes.push(format!(
        "Set the autograder's points to {points}, and {image}."
    ));
    if automatic().count() < assignment.problems.len() {
        let note = "The problems that are marked by hand need Gradescope's manual grading.";
        notes.push(note.to_owned());
    }
    if assignment.late.is_some() {
        notes.push("[late] is not applied there: Gradescope keeps its own deadlines.".to_owned());
    }
    if automatic().any(|problem| problem.limits.memory_mb > MEMORY_MB) {
        notes.push(format!(
            "A problem allows more memory than the default container's {MEMORY_MB} MB. \
             Choose a larger one."
        ));
    }
    if 2.0 * slowest > SECONDS {
        let note = "On the default half CPU, a slow program could take more than the default 10 \
                    minutes. Raise the timeout.";
        notes.push(note.to_owned());
    }
    notes
}
