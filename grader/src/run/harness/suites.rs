//! Builds a program with a course's test files, and with the driver of their framework.

use anyhow::Result;

use super::linked_suites::LinkedSuite;
use crate::language::{DataFile, Framework, Program, SourceFile, TestBuild};
use crate::model::{Suite, TestRunner};
use crate::run::built::{Build, Built, Unbuilt};
use crate::run::compile::compile;
use crate::run::recipe::Recipe;
use crate::run::runner::Runner;
use crate::text::paths;

/// How often a build is tried again without the tests that it failed on.
const MOST_BUILDS: usize = 16;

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
        &TestRunner::Framework(
            language,
            framework @ &Framework {
                linking: Some(linking),
                ..
            },
        ) => {
            let linked = LinkedSuite {
                runner,
                recipe,
                suite,
                language,
                framework,
                linking,
            };
            return linked.build(&without_settings(program, framework, &is_replaced));
        }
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
            // The first on PATH may be a version manager's script, which cannot run confined.
            let mut command = command.clone();
            if program.language.tools.first() == command.run.first() {
                command.run[0] = runner
                    .toolchain(program.language)?
                    .tool
                    .display()
                    .to_string();
            }
            let recipe = Recipe {
                support: support.into(),
                custom: Some(command),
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
    let tests = Vec::from_iter(code.into_iter().filter_map(DataFile::as_source));
    let mut own = without_settings(program, framework, &is_replaced);
    let given = support
        .iter()
        .chain(&suite.files)
        .map(|it| it.name.as_str());
    let mut asked = Vec::from_iter(given.chain(suite.answers.iter().map(String::as_str)));
    asked.extend(
        own.sources()
            .map(|it| it.name.as_str())
            .filter(|_| suite.answers.is_empty()),
    );
    let asked = DataFile::new("grader_harness/asked.txt", asked.join("\n").as_bytes());
    support.extend(data.into_iter().cloned().chain([asked]));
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
    let mut build = TestBuild {
        own,
        tests,
        answers: suite.answers.clone(),
        support,
        notes: Vec::new(),
    };
    compile_what_builds(runner, &mut build, recipe, framework).map(outcome)
}

/// A test that does not build, as for want of one of the student's classes, is taken out.
fn compile_what_builds(
    runner: &Runner,
    build: &mut TestBuild,
    recipe: &Recipe,
    framework: &Framework,
) -> Result<Build> {
    let adapter = framework.adapter.as_ref();
    if let Some(adapter) = adapter {
        (adapter.prepare)(build);
    }
    let mut builds = 0;
    loop {
        let whole = Program {
            files: [&build.own.files[..], &build.tests].concat(),
            ..build.own.clone()
        };
        let notes: String = build.notes.iter().map(|it| it.join("\t") + "\n").collect();
        let notes = DataFile::new("grader_harness/notes.txt", notes.as_bytes());
        let recipe = Recipe {
            support: build.support.iter().cloned().chain([notes]).collect(),
            start: Some(framework.files[0].0.to_owned()),
            ..recipe.clone()
        };
        builds += 1;
        match (compile(runner, &whole, &recipe)?, adapter) {
            (Build::Failed(failure), Some(adapter))
                if builds < MOST_BUILDS
                    && (adapter.take_out_unbuilt)(build, &failure.whole_log) => {}
            (done, _) => return Ok(done),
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
        // One at the top would make a package of the folder that the tests run in.
        let is_in_package = paths::stem(name) == "__init__" && name.contains('/');
        let is_setting = framework.settings.contains(&paths::base(name)) && !is_in_package;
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
