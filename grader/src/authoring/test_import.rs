//! A solution and its test files, as an assignment of one problem.

use anyhow::Result;
use regex::Captures;
use toml::Value;

use super::draft::Draft;
use super::runner_visibility::hiding_keys;
use super::test_sources::{TestSources, holds_tests, take_used, text_of};
use crate::judge::{Judge, Options};
use crate::language::DataFile;
use crate::load;
use crate::model::{ASSIGNMENT_FORMAT, FileTree, MANIFEST, TestOutcome, name_fits, usable_name};
use crate::text::{count, excerpt, listed, paths};

/// Without this macro, an Exercism exercise in C++ has only its first test.
const RUN_ALL: &str = "EXERCISM_RUN_ALL_TESTS";

/// Exercism turns each test but the first off, for the student to turn on. Outside an exercise,
/// only its words tell that from a test that is meant to be off.
fn turn_tests_on(sources: &mut TestSources) -> Vec<String> {
    let turned_off = regex::regex!(
        r#"@(?:[\w.]+\.)?(?:Disabled|Ignore)\b(?:\s*\([^"()]*(?:"(?<why>(?:[^"\\]|\\.)*)"\s*)?\))?"#
    );
    let mut notes = Vec::new();
    for file in &mut sources.tests {
        let (text, mut marks) = (text_of(file), 0);
        let turned_on = turned_off.replace_all(&text, |found: &Captures| {
            let why = found.name("why").map_or("", |it| it.as_str());
            if !sources.is_exercise && !why.starts_with("Remove to run") {
                return found[0].to_owned();
            }
            marks += 1;
            String::new()
        });
        if marks > 0 {
            file.bytes = turned_on.as_bytes().into();
            let tests = count(marks, "disabled test");
            notes.push(format!("Turned on in {}: {tests}.", file.name));
        }
    }
    notes
}

/// Python finds its tests by the names of their files, and an autograder by its `discover`.
fn leave_out_unfound(sources: &mut TestSources) -> Option<String> {
    let discover = regex::regex!(r#"\.discover\((?:[^)]*?["']([^"']*\.py)["'])?"#);
    let runners: String = sources.others.iter().map(text_of).collect();
    let found = discover.captures_iter(&runners);
    let patterns = Vec::from_iter(found.map(|it| it.get(1).map_or("test*.py", |it| it.as_str())));
    let is_found = |file: &DataFile| {
        let name = paths::base(&file.name);
        let fits = patterns.is_empty() || patterns.iter().any(|it| name_fits(it, name));
        fits && name.to_lowercase().contains("test")
    };
    let goes_by_name = ["unittest", "pytest"].contains(&sources.framework.name);
    if !goes_by_name || !sources.tests.iter().any(is_found) {
        return None;
    }
    let mut unfound = Vec::from_iter(sources.tests.extract_if(.., |it| !is_found(it)));
    let used = take_used(&mut unfound, &sources.tests, &|_| true);
    sources.tests.extend(used);
    let names = listed(unfound.iter().map(|it| &it.name));
    let note = format!(
        "The tests in {names} are left out, since the runner does not look in a file of such a name."
    );
    (!unfound.is_empty()).then_some(note)
}

pub fn import(mut sources: TestSources, name: &str) -> Result<Draft> {
    let (problem, mut notes) = (usable_name(name), turn_tests_on(&mut sources));
    notes.extend(leave_out_unfound(&mut sources));
    let mut trial = try_out(&sources, &sources.tests, &problem);
    if trial.is_err() && sources.tests.len() > 1 {
        let faults = faulty_files(&sources, &problem);
        if faults.len() < sources.tests.len() {
            sources
                .tests
                .retain(|file| faults.iter().all(|(name, _)| *name != file.name));
            notes.extend(faults.iter().map(|(name, why)| {
                format!("{name} is left out, since the solution does not pass it here: {why}")
            }));
            trial = try_out(&sources, &sources.tests, &problem);
        }
    }
    match trial {
        Ok((tests, skipped)) => {
            notes.push(format!("The solution passes {}.", count(tests, "test")));
            if !skipped.is_empty() {
                let names = listed(skipped);
                notes.push(format!(
                    "Skipped with the solution, and so not graded: {names}."
                ));
            }
        }
        Err(why) => notes.push(format!("The tests do not run here yet: {why}")),
    }
    let idle = Vec::from_iter(sources.tests.iter().filter(|it| has_idle_tests(it)));
    if !idle.is_empty() {
        notes.push(format!(
            "Some tests in {} are disabled, hidden or under an #if. One that does not run is no case.",
            listed(idle.iter().map(|it| &it.name))
        ));
    }
    let helpers = match sources.helpers.is_empty() {
        true => String::new(),
        false => format!(
            ", with {}",
            listed(sources.helpers.iter().map(|it| paths::base(&it.name)))
        ),
    };
    let hiding = hiding_keys(&sources)?;
    notes.push(match hiding.is_empty() {
        true => format!("Unless one is marked as hidden, the tests are public, so a starter kit holds them{helpers}. To keep them back, add hidden = true to the suite."),
        false => "The autograder's JSONTestRunner hides its tests, so they are hidden here too, unless marked as visible.".to_owned(),
    });
    let (dropped, rest): (Vec<_>, Vec<_>) = sources.others.iter().partition(|it| holds_tests(it));
    if !dropped.is_empty() {
        let rule = match sources.is_exercise {
            true => "An exercise's tests are those that its config.json lists.",
            false => {
                "A suite is in one language, and its files have `test` in their names or lie in a folder `tests`."
            }
        };
        notes.push(format!(
            "The tests in {} are left out. {rule}",
            listed(dropped.iter().map(|it| &it.name))
        ));
    }
    let mut unused = Vec::from_iter(rest.iter().map(|it| &it.name));
    unused.retain(|it| sources.language.is_code(it) && !is_setting(&sources, it));
    if !unused.is_empty() {
        notes.push(format!(
            "Left out, since no test uses them: {}.",
            listed(unused)
        ));
    }
    let mut tree = tree_of(&sources, &sources.tests, &problem);
    let manifest = tree.get(MANIFEST).map_or(&[][..], |it| it);
    tree.insert(MANIFEST, [manifest, hiding.as_bytes()].concat());
    Ok(Draft { tree, notes })
}

/// Those that GoogleTest and Catch2 pass over without a word.
fn has_idle_tests(file: &DataFile) -> bool {
    let marks = regex::regex!(
        r#"(?m)\bDISABLED_|"[^"\n]*\[(\.|!hide)|^#\s*if.*\n[^#]*\b(TEST\w*|SCENARIO)\s*\("#
    );
    let text = text_of(file);
    let mut found = marks.find_iter(&text);
    paths::extension(&file.name).starts_with('c') && found.any(|it| !it.as_str().contains(RUN_ALL))
}

/// Tries each test file with those that it names, such as the file of its base class.
fn faulty_files(sources: &TestSources, problem: &str) -> Vec<(String, String)> {
    let (mut faults, mut sound) = (Vec::new(), Vec::new());
    for file in &sources.tests {
        let mut rest = sources.tests.clone();
        let mut group = Vec::from_iter(rest.extract_if(.., |it| it.name == file.name));
        group.extend(take_used(&mut rest, &group, &|_| true));
        match try_out(sources, &group, problem) {
            Ok(_) => sound.extend(group),
            Err(why) => faults.push((file.name.clone(), why)),
        }
    }
    faults.retain(|(name, _)| sound.iter().all(|it| it.name != *name));
    faults
}

/// How many tests the solution passes and which it skips, or the start of what is wrong.
fn try_out(
    sources: &TestSources,
    tests: &[DataFile],
    problem: &str,
) -> Result<(usize, Vec<String>), String> {
    let run = || -> Result<_> {
        let assignment = load::in_memory(tree_of(sources, tests, problem))?;
        let options = Options {
            allow_unconfined: false,
            ..Options::FOR_AUTHORING
        };
        let judge = Judge::new(&assignment, options)?;
        let judge = judge.of(&assignment.problems[0]);
        let (passed, mut skipped) = (judge.prepare()?.len(), Vec::new());
        for (harness, suite) in assignment.problems[0].suites() {
            skipped.extend(judge.all_tests(harness, suite)?);
        }
        skipped.retain(|it| it.outcome == TestOutcome::Skipped);
        Ok((passed, skipped.into_iter().map(|it| it.name).collect()))
    };
    run().map_err(|error| {
        let said = format!("{error:#}");
        let cause = said
            .split_once("graded on it. ")
            .or(said.split_once(": "))
            .map_or(&*said, |it| it.1);
        excerpt(cause.lines().next().unwrap_or_default(), 1)
    })
}

fn is_setting(sources: &TestSources, name: &str) -> bool {
    let is_above = |test: &DataFile| test.name.starts_with(paths::folder(name));
    let is_placed = sources.tests.iter().any(is_above) || name.contains("test/resources/");
    sources.framework.settings.contains(&paths::base(name)) && is_placed
}

/// A file keeps as many of its folders as tell it from the others of its name.
fn name_in_suite<'a>(file: &'a DataFile, suite: &[&DataFile], model: &[DataFile]) -> &'a str {
    let others = || suite.iter().copied().chain(model);
    let is_free = |name: &&str| {
        let ending = format!("/{name}");
        others().all(|it| std::ptr::eq(it, file) || !format!("/{}", it.name).ends_with(&ending))
    };
    let mut endings = file
        .name
        .rmatch_indices('/')
        .map(|it| &file.name[it.0 + 1..]);
    endings.find(is_free).unwrap_or(&file.name)
}

fn tree_of(sources: &TestSources, tests: &[DataFile], problem: &str) -> FileTree {
    let mut tree = FileTree::default();
    let (code, data): (Vec<_>, Vec<_>) = sources
        .helpers
        .iter()
        .partition(|it| sources.language.is_code(&it.name));
    let settings = sources
        .others
        .iter()
        .filter(|it| is_setting(sources, &it.name));
    let mut jars = Vec::from_iter(&sources.others);
    jars.retain(|it| paths::extension(&it.name) == "jar" && !it.name.contains("wrapper"));
    let in_suite = Vec::from_iter(tests.iter().chain(code).chain(settings));
    for file in &in_suite {
        let name = name_in_suite(file, &in_suite, &sources.model);
        tree.insert(&format!("{problem}/tests/{name}"), file.bytes.clone());
    }
    let parts = [
        ("solution", Vec::from_iter(&sources.model)),
        ("starter", Vec::from_iter(&sources.starter)),
        ("support", Vec::from_iter(&sources.support)),
        ("lib", jars.clone()),
    ];
    for (folder, files) in parts {
        for file in files {
            let path = format!("{problem}/{folder}/{}", paths::base(&file.name));
            tree.insert(&path, file.bytes.clone());
        }
    }
    // A test may look for a file from the project's top, on the class path, or beside itself.
    let mut data = Vec::from_iter(data.into_iter().cloned());
    for file in data.clone() {
        let beside = |test: &DataFile| {
            file.name
                .strip_prefix(&format!("{}/", paths::folder(&test.name)))
        };
        if let Some((_, name)) = file.name.split_once("/resources/") {
            data.push(DataFile::new(name, &file.bytes));
        } else if let Some(name) = tests.iter().find_map(beside) {
            tree.insert(&format!("{problem}/tests/{name}"), file.bytes.clone());
        }
    }
    tree.extend(problem, data.iter().cloned());

    let mentions = |word: &str| in_suite.iter().any(|it| text_of(it).contains(word));
    let mut libraries = Vec::from_iter(sources.framework.libraries);
    libraries.retain(|[sign, ..]| jars.is_empty() && mentions(sign));
    let apt = libraries.iter().map(|[_, package, _]| package.to_string());
    let system_jars = libraries.iter().map(|[.., jar]| jar.to_string());
    let own_jars = jars
        .iter()
        .map(|it| format!("lib/{}", paths::base(&it.name)));
    let requires = [
        ("pip", pip_packages(sources)),
        ("apt", apt.collect()),
        ("jars", system_jars.chain(own_jars).collect()),
    ];
    let line = |key: &str, names: Vec<String>| match names.is_empty() {
        true => String::new(),
        false => format!("{key} = {}\n", Value::from(names)),
    };
    let asked = if sources.starter.is_empty() {
        &sources.model
    } else {
        &sources.starter
    };
    let asked = asked.iter().map(|it| paths::base(&it.name).to_owned());
    let manifest = format!(
        "# Imported from a solution and its tests.\nformat = {ASSIGNMENT_FORMAT}\n\n[[problem]]\nname = {}\n\
         points = 100\n{}{}{}{}\n[[problem.suite]]\nframework = \"{}\"\npath = \"tests\"\n{}",
        Value::from(problem),
        line("files", asked.collect()),
        line(
            "flags",
            Vec::from_iter(mentions(RUN_ALL).then(|| format!("-D{RUN_ALL}")))
        ),
        requires
            .map(|(key, names)| line(&format!("requires.{key}"), names))
            .concat(),
        if mentions("subprocess") || mentions("ProcessBuilder") {
            "limits.processes = true\n"
        } else {
            ""
        },
        sources.framework.name,
        line("files", data.iter().map(|it| it.name.clone()).collect()),
    );
    tree.insert(MANIFEST, manifest.into_bytes());
    tree
}

fn pip_packages(sources: &TestSources) -> Vec<String> {
    let lists = sources
        .others
        .iter()
        .filter(|it| paths::base(&it.name) == "requirements.txt");
    let text: String = lists.map(|it| text_of(it) + "\n").collect();
    let names = text
        .lines()
        .filter_map(|line| line.split(['#', ';']).next())
        .map(|it| it.replace(' ', ""));
    names
        .filter(|it| it.starts_with(char::is_alphanumeric) && !it.contains([':', '@']))
        .collect()
}
