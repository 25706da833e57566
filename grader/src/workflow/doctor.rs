//! Finds out what this machine can compile and confine.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::event::{Event, Listener};
use super::parallel::in_parallel;
use crate::judge::{requirements, sentences};
use crate::language::{Language, Languages};
use crate::load;
use crate::model::Problem;
use crate::run::{Runner, TOOL_LIMITS, check_inherited_limits, prove, sanitizer_state};
use crate::sandbox::Layers;
use crate::style::Linter;
use crate::text::{excerpt, printable};

/// Returns whether the machine has all that the assignment needs, if one is given.
pub fn examine_machine(source: Option<&Path>, listener: Listener) -> Result<bool> {
    let assignment = source.map(load::open_to_record).transpose()?;
    let languages = assignment
        .as_ref()
        .map_or_else(Languages::all, |it| it.languages.clone());
    let is_needed = |language: &&Language| {
        assignment.as_ref().is_none_or(|it| {
            it.problems
                .iter()
                .flat_map(Problem::all_languages)
                .any(|it| it == *language)
        })
    };
    let runner = Runner::new(&languages)?;
    let layers = runner.sandbox.layers;
    let row = |(name, state): (&str, String)| format!("  {name:<16} {}\n", printable(&state));
    let mut text = format!(
        "Confinement\n{}\nLanguages\n",
        confinement(layers).map(row).concat()
    );
    let states = in_parallel(languages.iter().filter(is_needed).collect(), |language| {
        Ok((language.title.as_str(), state(&runner, language)))
    })?;
    let mut is_complete = states.iter().all(|(_, state)| state.is_ok());
    let told = |state: Result<String>| {
        state.unwrap_or_else(|error| format!("no: {}", excerpt(&format!("{error:#}"), 4)))
    };
    text.extend(
        states
            .into_iter()
            .map(|(title, state)| row((title, told(state)))),
    );
    let linters = match &assignment {
        Some(it) => Vec::from_iter(it.problems.iter().flat_map(Linter::all_for)),
        None => languages.iter().filter_map(Linter::of).collect(),
    };
    let linters = BTreeMap::from_iter(linters.iter().map(|it| (it.name(), it)));
    if !linters.is_empty() {
        text += "\nLinters, for `style = true`\n";
    }
    for (name, linter) in linters {
        let state = linter
            .prove(&runner)
            .map(|it| format!("yes: {}", it.display()));
        is_complete &= state.is_ok();
        text += &row((name, told(state)));
    }
    let mut needed = BTreeMap::new();
    for problem in assignment.iter().flat_map(|it| &it.problems) {
        needed.extend(
            requirements(&runner, problem)?
                .into_iter()
                .map(|it| (it.name, it.remedy)),
        );
    }
    if !needed.is_empty() {
        text += "\nPackages\n";
    }
    for (name, remedy) in needed {
        is_complete &= remedy.is_none();
        text += &format!(
            "  {}: {}\n",
            printable(&name),
            remedy.map_or("yes".to_owned(), |it| format!("no. {it}"))
        );
    }
    let limits = check_inherited_limits(TOOL_LIMITS);
    text += match (
        layers.landlock.is_some() && layers.seccomp,
        layers.protect_files(),
    ) {
        (true, _) if limits.is_err() => "\nThis machine can confine unread code.\n",
        (true, _) => "\nThis machine can grade unread code safely.\n",
        (false, true) => "\nThis machine can grade, but with less protection, as listed above.\n",
        (false, false) => {
            "\nNothing here keeps a program away from your files. `check` will warn, and `grade` \
             needs --unconfined.\n"
        }
    };
    if let Err(why) = limits {
        text += &format!("But `grade` will refuse: {why}.\n");
    }
    listener(Event::Report(&text))?;
    Ok(is_complete || assignment.is_none())
}

fn confinement(layers: Layers) -> [(&'static str, String); 4] {
    let landlock = match layers.landlock {
        Some(version) => {
            format!(
                "yes, version {version}: a program sees only its own folder and the \
                 system's libraries"
            )
        }
        None if layers.second_uid.is_some() => {
            "no: a program can read what every user can, so close the course's folders (chmod \
             o-rwx)"
                .to_owned()
        }
        None => "no: a program can read and change all of your files".to_owned(),
    };
    let seccomp = if layers.seccomp {
        "yes: no network, no new processes, no signals to others"
    } else {
        "no: a program can use the network and start processes"
    };
    let second_uid = if layers.second_uid.is_some() {
        "yes: every run has a user id of its own"
    } else {
        "no: only root can have one"
    };
    let limits = if cfg!(target_os = "linux") {
        "time, memory, output, files and processes"
    } else {
        "time, output and files, but not memory"
    };
    [
        ("Landlock", landlock),
        ("seccomp", seccomp.to_owned()),
        ("second user", second_uid.to_owned()),
        ("limits", limits.to_owned()),
    ]
}

/// What came of building and running a small program.
fn state(runner: &Runner, language: &'static Language) -> Result<String> {
    prove(runner, language)?;
    let version = &runner.toolchain(language)?.version;
    let sanitizer = language
        .can_sanitize()
        .then(|| sanitizer_state(runner, language))
        .transpose()?;
    Ok(match sanitizer.map(sentences::sanitizer_fault) {
        None => format!("yes: {version}"),
        Some(None) => format!("yes, with the sanitizer pass: {version}"),
        Some(Some(why)) => format!("yes, but {why}, so `grade` needs --no-sanitize: {version}"),
    })
}
