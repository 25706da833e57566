//! A checker that is a program of the instructor's, called as Kattis calls an output validator.

use anyhow::{Context, Result, bail};

use super::checker::{Checker, Review, Setting, Traits};
use super::difference::{Comparison, Difference, Output};
use crate::language::DataFile;
use crate::model::{Case, Evidence};
use crate::run::{Manner, TOOL_LIMITS, execute_so};
use crate::sandbox::End;
use crate::text::{as_text, excerpt};

const RIGHT: i32 = 42;
const WRONG: i32 = 43;

pub struct ProgramChecker;

impl Checker for ProgramChecker {
    fn name(&self) -> &'static str {
        "program"
    }

    fn traits(&self) -> Traits {
        Traits {
            runs_program: true,
            gives_extra_credit: true,
            gives_wording: true,
            reads_dialogue: true,
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, setting: Setting) -> Result<Review> {
        let (runner, built) = setting.program.context("it is missing")?;
        let answer = match str::from_utf8(&case.expected) {
            Ok(_) => course_textio::decode(&case.expected).into_bytes(),
            Err(_) => case.expected.to_vec(),
        };
        let paths = ["case.in", "case.ans", "feedback/"].map(str::to_owned);
        let given = case.files.iter().map(|file| DataFile {
            name: format!("case.files/{}", file.name),
            ..file.clone()
        });
        let arguments: String = case
            .arguments
            .iter()
            .map(|argument| format!("{argument}\n"))
            .collect();
        let mut call = Case {
            arguments: [&paths[..], &case.checker.arguments].concat(),
            stdin: output.stdout[..].into(),
            files: vec![
                DataFile::new("case.in", &case.stdin),
                DataFile::new("case.ans", &answer),
                DataFile::new("case.args", arguments.as_bytes()),
                DataFile::new("feedback/.keep", b""),
            ],
            ..Case::default()
        };
        call.files.extend(given);
        let run = execute_so(
            runner,
            built,
            &call,
            TOOL_LIMITS,
            Manner {
                from_file: true,
                ..Manner::default()
            },
        )?;
        let feedback = |name: &str| {
            let bytes = run.folder.read(&format!("feedback/{name}.txt"), 1 << 16)?;
            Some(excerpt(as_text(&bytes).trim(), 12))
        };
        let said = |name| feedback(name).filter(|text| !text.is_empty());
        let difference = |message: String| {
            let printed = Evidence::Text {
                title: "What it printed".to_owned(),
                text: excerpt(&as_text(&output.stdout), 12),
            };
            Difference {
                evidence: Vec::from_iter((!output.stdout.is_empty()).then_some(printed)),
                ..Difference::new(message)
            }
        };
        let comparison = match (run.end, feedback("wording"), feedback("extra_credit")) {
            (End::Exited(RIGHT), Some(message), _) => Comparison::Wording(difference(message)),
            (End::Exited(RIGHT), None, Some(_)) => Comparison::ExtraCredit,
            (End::Exited(RIGHT), None, None) => Comparison::Same,
            (End::Exited(WRONG), ..) => {
                let message = said("teammessage")
                    .unwrap_or("The checker did not accept this answer.".to_owned());
                Comparison::Different(difference(message))
            }
            (end, ..) => bail!(
                "it must exit with {RIGHT} or {WRONG}, and it {end}. {}",
                excerpt(&run.stderr, 10)
            ),
        };
        Ok(Review {
            comparison,
            staff_message: said("judgemessage"),
        })
    }
}
