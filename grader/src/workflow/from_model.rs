//! Makes a whole assignment from one model solution: its cases, its stub and `verify`'s report.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::event::{Ask, Event, Listener};
use super::record::record_outputs;
use super::suggest::{SuggestRequest, suggest_cases};
use super::verify::{VerifyRequest, verify_assignment};
use crate::authoring::{ModelFile, folder_name};
use crate::inputs::{Reading, clean_run};
use crate::judge::{Judge, Options};
use crate::load;
use crate::model::{Case, DEFAULT_SEED, MANIFEST};
use crate::suggest::quoted;

/// The ways that first programs read, the simplest first.
const GUESSES: [&str; 16] = [
    "7",
    "7 3",
    "7\n3",
    "7 3 5",
    "7\n3\n5",
    "3\n7 3 5",
    "3\n7\n3\n5",
    "7\n3\n5\n0",
    "7\n3\n5\n-1",
    "7 3 5 2",
    "7\n3\n5\n2",
    "hello",
    "hello\n3",
    "hello\nworld",
    "7 + 3",
    "2 3\n7 3 5\n2 8 6",
];

pub fn assignment_from_model(
    folder: &Path,
    model: &ModelFile,
    examples: &[String],
    ask: Ask,
    listener: Listener,
) -> Result<()> {
    let examples = match examples {
        [] => vec![asked_example(model, ask)?],
        given => given.to_vec(),
    };
    let (draft, is_new) = (
        model.draft(&folder_name(folder), &examples),
        !folder.exists(),
    );
    draft.write_to_new(folder)?;
    if let Err(error) = record_outputs(folder, || Ok(false), &|_| Ok(())) {
        std::fs::remove_dir_all(folder.join(model.problem_name()))?;
        std::fs::remove_file(folder.join(MANIFEST))?;
        is_new.then(|| std::fs::remove_dir(folder)).transpose()?;
        return Err(error.context("nothing was written, since the model fails on an example"));
    }
    let request = SuggestRequest {
        assignment: folder.to_owned(),
        yes: true,
        hides_half: true,
        ..SuggestRequest::default()
    };
    suggest_cases(&request, ask, listener)?;
    listener(Event::Progress(&format!(
        "\nWrote {}. This is what `grader verify` says of it:\n",
        folder.display()
    )))?;
    let request = VerifyRequest {
        assignment: folder.to_owned(),
        problem: None,
        seed: DEFAULT_SEED,
        is_strict: false,
    };
    verify_assignment(&request, listener).map(drop)
}

fn asked_example(model: &ModelFile, ask: Ask) -> Result<String> {
    let call = model
        .guessed_call()
        .filter(|_| !model.reads_input() && !model.reads_arguments());
    let guess = match call {
        Some(call) => Some((
            format!(
                "The model reads no input. It could be called as {}.",
                quoted(&call)
            ),
            call,
        )),
        None => guessed_input(model)?,
    };
    let (found, question) = match &guess {
        Some((found, _)) => (
            &**found,
            "Press Enter to take that as an example, or type your own",
        ),
        None => (
            "No usual input fits the model.",
            "Type an example of its input",
        ),
    };
    let answer = ask(&format!("{found}\n{question}, with \\n between lines: "))?;
    match (answer, guess) {
        (Some(own), _) if !matches!(own.trim(), "" | "y" | "yes") => {
            Ok(own.trim_end_matches(['\r', '\n']).to_owned())
        }
        (Some(_), Some((_, example))) => Ok(example),
        (_, Some((_, example))) => bail!(
            "nothing was written without an answer. Give an example, such as --example {}",
            shlex::try_quote(&example.replace('\n', "\\n"))?
        ),
        (_, None) => bail!("nothing was written without an example. Give one with --example TEXT"),
    }
}

/// What was found, in words, and the first guess that the model reads to its end and no further.
fn guessed_input(model: &ModelFile) -> Result<Option<(String, String)>> {
    let mut draft = model.draft("", &[String::new()]);
    draft.insert(
        &format!("{}/cases/example-1.out", model.problem_name()),
        Vec::new(),
    );
    let assignment = load::in_memory(draft)?;
    let (judge, problem) = (
        Judge::new(&assignment, Options::FOR_AUTHORING)?,
        &assignment.problems[0],
    );
    let setup = judge.of(problem).setup();
    let built = setup.model()?.context("there is no model")?;
    let mut until_the_end = None;
    for guess in GUESSES {
        let mut case = Case::new("guess", problem.checker.clone());
        match model.reads_arguments() {
            true => case.arguments = guess.split_whitespace().map(str::to_owned).collect(),
            false => case.stdin = format!("{guess}\n").into_bytes().into(),
        }
        let Some(run) =
            clean_run(setup, built, &case)?.filter(|it| it.status == 0 && !it.stdout.is_empty())
        else {
            continue;
        };
        let found = format!(
            "Given {}, the model prints {}.",
            quoted(guess),
            quoted(&String::from_utf8_lossy(&run.stdout))
        );
        match run.reading {
            Reading::Whole => return Ok(Some((found, guess.to_owned()))),
            Reading::ToTheEnd if guess.len() >= 5 && until_the_end.is_none() => {
                until_the_end = Some((found, guess.to_owned()));
            }
            _ => {}
        }
    }
    Ok(until_the_end)
}
