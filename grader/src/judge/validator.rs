//! A checker that is a program of the instructor's, called as Kattis calls an output validator.

use anyhow::{Context, Result, bail};

use super::ProblemJudge;
use super::build::Built;
use super::workshop::TOOL_LIMITS;
use crate::assignment::{Case, Checker, DataFile};
use crate::checker::{Comparison, Difference};
use crate::result::Evidence;
use crate::sandbox::End;
use crate::visible::{as_text, excerpt};

const RIGHT: i32 = 42;
const WRONG: i32 = 43;

fn shown(judge: &ProblemJudge) -> String {
    format!("{}: the checker program of `{}`", judge.problem.place, judge.problem.name)
}

pub fn built<'a>(judge: &'a ProblemJudge) -> Result<&'a Built> {
    let program = judge.problem.checker_program.as_ref().with_context(|| format!("{} is missing", shown(judge)))?;
    judge.validator.get(|| judge.workshop.build_tool(program).with_context(|| shown(judge)))
}

/// The comparison, and what the program said for staff alone.
pub fn compare(
    judge: &ProblemJudge,
    case: &Case,
    arguments: &[String],
    stdout: &[u8],
) -> Result<(Comparison, Option<String>)> {
    let (shown, built) = (shown(judge), built(judge)?);

    let file = |name: &str, bytes: &[u8]| DataFile { name: name.to_owned(), bytes: bytes.into() };
    let answer = if str::from_utf8(&case.expected).is_ok() {
        course_textio::decode(&case.expected).into_bytes()
    } else {
        case.expected.to_vec()
    };
    let call = Case {
        arguments: ["case.in", "case.ans", "feedback/"]
            .map(str::to_owned)
            .into_iter()
            .chain(arguments.iter().cloned())
            .collect(),
        stdin: stdout.into(),
        files: vec![file("case.in", &case.stdin), file("case.ans", &answer), file("feedback/.keep", b"")],
        ..Case::new(&case.name, Checker::Exact)
    };
    let run = judge.workshop.run(built, &call, TOOL_LIMITS)?;
    let said = |name| {
        run.folder.read(name, 1 << 16).map(|bytes| excerpt(as_text(&bytes).trim(), 12)).filter(|text| !text.is_empty())
    };
    let comparison = match run.end {
        End::Exited(RIGHT) => Comparison::Same,
        End::Exited(WRONG) => {
            let message = said("feedback/teammessage.txt")
                .unwrap_or_else(|| "The checker did not accept this answer.".to_owned());
            let printed = Evidence::Text { title: "What it printed".to_owned(), text: excerpt(&as_text(stdout), 12) };
            Comparison::Different(Difference {
                message,
                evidence: if stdout.is_empty() { Vec::new() } else { vec![printed] },
            })
        }
        end => bail!(
            "{shown} failed on case `{}`: it must exit with {RIGHT} or {WRONG}, and it {end}. {}",
            case.name,
            excerpt(&run.stderr(), 10)
        ),
    };
    Ok((comparison, said("feedback/judgemessage.txt")))
}
