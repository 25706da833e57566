//! Builds a program with a course's test files, and with the driver of their framework.

use anyhow::Result;

use crate::language::{DataFile, Edit, Framework, Program, SourceFile, apply_edits};
use crate::model::{Suite, TestRunner};
use crate::run::built::{Build, BuildFailure, Built, Unbuilt};
use crate::run::compile::compile;
use crate::run::recipe::Recipe;
use crate::run::runner::Runner;
use crate::text::paths;

/// How often a build is tried again without the tests that it failed on.
const MOST_BUILDS: usize = 5;

pub fn build(
    runner: &Runner,
    program: &Program,
    recipe: &Recipe,
    suite: &Suite,
) -> Result<Result<Built, Unbuilt>> {
    let is_replaced = |name: &str| suite.files.iter().any(|file| file.name == name);
    let mut support = Vec::from_iter(
        recipe
            .support
            .iter()
            .filter(|it| !is_replaced(&it.name))
            .cloned(),
    );
    let framework = match &suite.runner {
        TestRunner::Framework(_, framework) => framework,
        TestRunner::Command(command) => {
            support.extend(suite.files.clone());
            // The results of the student's own run of the tests are not these.
            let is_result =
                |name: &str, text: &str| name.ends_with(".xml") && text.contains("<testsuite");
            let mut program = program.clone();
            program.files.retain(|it| !is_result(&it.name, &it.text));
            program
                .surroundings
                .beside
                .retain(|it| !is_result(&it.name, &String::from_utf8_lossy(&it.bytes)));
            let recipe = Recipe {
                support: support.into(),
                custom: Some(command.clone()),
                start: Some(String::new()),
                ..recipe.clone()
            };
            return Ok(outcome(compile(runner, &program, &recipe)?));
        }
    };
    let language = program.language;
    let (code, data): (Vec<_>, Vec<_>) = suite
        .files
        .iter()
        .partition(|it| language.is_source(&it.name));
    let mut tests = Vec::from_iter(code.into_iter().filter_map(DataFile::as_source));
    let mut own = without_settings(program, framework, &is_replaced);
    support.extend(data.into_iter().cloned());
    support.extend(
        framework
            .files
            .iter()
            .map(|(name, text)| DataFile::new(name, text.as_bytes())),
    );
    support.push(DataFile::new(
        "grader_harness/tests.txt",
        listed(&own, suite, &tests).as_bytes(),
    ));
    let sources = own
        .sources()
        .map(|it| it.name.as_str())
        .filter(|it| !it.starts_with("grader_"));
    support.push(DataFile::new(
        "grader_harness/files.txt",
        Vec::from_iter(sources).join("\n").as_bytes(),
    ));
    let first = Recipe {
        support: support.into(),
        start: Some(framework.files[0].0.to_owned()),
        ..recipe.clone()
    };
    // The tests may be in no package, though the student's classes are.
    for pattern in language
        .fallbacks
        .iter()
        .filter_map(|it| it.remove.as_ref())
    {
        let mentions = |package: String| {
            tests
                .iter()
                .any(|it| it.text.contains(&format!(" {package}")))
        };
        if !own
            .files
            .iter()
            .filter_map(|it| language.outline(&it.text).package)
            .any(mentions)
        {
            own.files
                .iter_mut()
                .for_each(|it| it.text = pattern.replace(&it.text, "").into_owned());
        }
    }
    let mut builds = 0;
    loop {
        let whole = Program {
            files: [&own.files[..], &tests].concat(),
            ..own.clone()
        };
        builds += 1;
        match compile(runner, &whole, &first)? {
            Build::Failed(failure)
                if builds < MOST_BUILDS && fail_unbuilt_tests(&mut tests, &whole, &failure) => {}
            build => return Ok(outcome(build)),
        }
    }
}

fn outcome(build: Build) -> Result<Built, Unbuilt> {
    match build {
        Build::Built(built) => Ok(built),
        Build::Failed(failure) => Err(failure.into()),
    }
}

/// A student has no say in how the tests are run.
fn without_settings(
    program: &Program,
    framework: &Framework,
    is_replaced: &dyn Fn(&str) -> bool,
) -> Program {
    let is_kept = |name: &str| {
        let is_setting =
            framework.settings.contains(&paths::base(name)) && paths::stem(name) != "__init__";
        !is_setting && !is_replaced(name)
    };
    let mut own = program.clone();
    own.files.retain(|file| is_kept(&file.name));
    own.surroundings.beside.retain(|file| is_kept(&file.name));
    own
}

/// The test files, or their classes in a language that starts a program by its class.
fn listed(program: &Program, suite: &Suite, tests: &[SourceFile]) -> String {
    let language = program.language;
    if !language.syntax.as_ref().is_some_and(|it| it.class_files) {
        return suite.test_files.join("\n");
    }
    let classes = tests
        .iter()
        .filter(|it| suite.test_files.contains(&it.name))
        .flat_map(|file| {
            let outline = language.outline(&file.text);
            let package = outline.package.map_or(String::new(), |it| it + ".");
            outline
                .defines
                .into_iter()
                .map(move |class| format!("{package}{class}"))
        });
    Vec::from_iter(classes).join("\n")
}

/// A method that does not build, as for want of one of the student's, is made to throw the
/// compiler's words. Returns whether there was any.
fn fail_unbuilt_tests(tests: &mut [SourceFile], whole: &Program, failure: &BuildFailure) -> bool {
    let mut is_changed = false;
    for file in tests.iter_mut().filter(|_| !whole.language.scripted) {
        let Some(tree) = whole.language.parse([file.text.as_str()]) else {
            continue;
        };
        let methods = tree.nodes().filter(|it| it.kind() == "method_declaration");
        let (mut edits, mut free_below) = (Vec::new(), usize::MAX);
        for body in methods.rev().filter_map(|it| it.child("body")) {
            let lines = body.row() + 1..=body.row() + body.text().lines().count();
            let is_inside =
                |at: &crate::language::Location| at.file == file.name && lines.contains(&at.line);
            let error = failure
                .errors
                .iter()
                .find(|it| it.location.as_ref().is_some_and(is_inside));
            if let Some(error) = error.filter(|_| body.bytes().end <= free_below) {
                let code = error
                    .location
                    .as_ref()
                    .and_then(|at| tree.text().lines().nth(at.line - 1));
                let said = format!(
                    "It does not build with your code: {}, in `{}`",
                    error.message,
                    code.unwrap_or_default().trim()
                );
                let newlines = "\n".repeat(body.text().matches('\n').count());
                let thrown = format!(
                    "{{ throw new AssertionError({}); {newlines}}}",
                    serde_json::Value::from(said)
                );
                edits.push(Edit::of(body, thrown));
                free_below = body.bytes().start;
            }
        }
        is_changed |= !edits.is_empty();
        file.text = apply_edits(&file.text, &edits);
    }
    is_changed
}
