//! The command line: each command is its arguments, and one call to `workflow`.

mod check;
mod commands;
mod console;
mod course;
mod grade;
mod serve;

use std::process::ExitCode;

use anyhow::Result;

use self::commands::{AutograderSite, Cli, Command};
use self::console::{
    COULD_NOT_GRADE, ask, confirmed, graded_status, passed_status, show, succeeded,
};
use crate::workflow::{
    Event, authoring, bundle, demo, doctor, export, mark, record, similarity, suggest, verify,
};

pub fn main() -> ExitCode {
    run(course_textio::cli::parse::<Cli>().command).unwrap_or_else(|error| {
        let _ = show(Event::Trouble(&format!("error: {error:#}")));
        ExitCode::from(COULD_NOT_GRADE)
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Demo { out } => demo::run_demo(&out, &show).map(graded_status),
        Command::List => authoring::list_built_in(&show).map(succeeded),
        Command::Doctor { assignment } => {
            doctor::examine_machine(assignment.as_deref(), &show).map(passed_status)
        }
        Command::Starter {
            assignment,
            dir,
            language,
            with_grader,
        } => authoring::write_kit(&assignment, &dir, language.as_deref(), with_grader, &show)
            .map(succeeded),
        Command::Check(args) => check::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Course(args) => course::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Mark {
            dir,
            marker,
            port,
            no_open,
        } => mark::serve_marking(&dir, &marker, port, !no_open, &show).map(succeeded),
        Command::Export {
            dir,
            to,
            sheet,
            column,
            scale,
            no_scale,
            feedback,
        } => {
            let scale = (scale || no_scale).then_some(scale);
            export::export_results(&dir, to, sheet, column, scale, feedback, &show).map(succeeded)
        }
        Command::Similarity {
            assignment,
            submissions,
            out,
            also,
        } => similarity::find_pairs(&assignment, &submissions, &out, &also, &show).map(succeeded),
        Command::New {
            dir, course: true, ..
        } => authoring::new_course(&dir, &show).map(succeeded),
        Command::New {
            dir, from, example, ..
        } => authoring::new_assignment(&dir, from.as_deref(), &example, &ask, &show).map(succeeded),
        Command::Suggest {
            assignment,
            problem,
            class,
            yes,
        } => {
            let request = suggest::SuggestRequest {
                assignment,
                problem,
                class,
                yes,
                hides_half: false,
            };
            suggest::suggest_cases(&request, &ask, &show).map(succeeded)
        }
        Command::Record { dir, yes } => {
            record::record_outputs(&dir, || Ok(yes || confirmed()?), &show).map(passed_status)
        }
        Command::Verify {
            assignment,
            problem,
            seed,
            strict,
        } => {
            let request = verify::VerifyRequest {
                assignment,
                problem,
                seed,
                is_strict: strict,
            };
            verify::verify_assignment(&request, &show).map(passed_status)
        }
        Command::Bundle {
            assignment,
            site: AutograderSite::Gradescope,
            out,
            seed,
            binary,
        } => bundle::write_bundle(&assignment, &out, seed, binary, &show).map(succeeded),
        Command::Autograde {
            assignment,
            submission,
            seed,
            no_diagnose,
        } => {
            bundle::grade_upload(&assignment, submission, seed, !no_diagnose, &show).map(succeeded)
        }
    }
}
