//! The checkers that are a program of the instructor's, called as Kattis calls an output validator:
//! on what was printed, or in a dialogue.

use anyhow::{Context, Result, bail};

use super::checker::{Checker, Review, Setting, Traits};
use super::difference::{Checked, Comparison, Difference, Judgement, Output};
use crate::model::{Case, Evidence};
use crate::run::{APPROVED, Input, REJECTED, TOOL_LIMITS, execute_tool};
use crate::sandbox::End;
use crate::text::{as_text, excerpt};

pub struct ProgramChecker;

impl Checker for ProgramChecker {
    fn name(&self) -> &'static str {
        "program"
    }

    fn traits(&self) -> Traits {
        Traits {
            reads_dialogue: true,
            is_interactive: false,
            ..Interactive.traits()
        }
    }

    fn compare(&self, case: &Case, output: &Output, setting: Setting) -> Result<Review> {
        let (runner, built) = setting.program.context("it is missing")?;
        let input = Input::for_checker(case, &output.stdout);
        let run = execute_tool(runner, built, &input, TOOL_LIMITS)?;
        let printed = (!output.stdout.is_empty()).then(|| Evidence::Text {
            title: "What it printed".to_owned(),
            text: excerpt(&as_text(&output.stdout), 12),
        });
        review(&Judgement::of(&run, printed))
    }
}

pub struct Interactive;

impl Checker for Interactive {
    fn name(&self) -> &'static str {
        "interactive"
    }

    fn traits(&self) -> Traits {
        Traits {
            runs_program: true,
            gives_extra_credit: true,
            gives_wording: true,
            is_interactive: true,
            ..Traits::default()
        }
    }

    fn compare(&self, _: &Case, output: &Output, _: Setting) -> Result<Review> {
        let judgement = output.judgement.as_ref().context("there was no dialogue")?;
        // A checker program that was not written for an early end may crash on it.
        if judgement.saw_the_end
            && ![APPROVED, REJECTED]
                .map(End::Exited)
                .contains(&judgement.end)
        {
            let message = "The program ended before the dialogue was over.";
            let evidence = Vec::from_iter(judgement.shown.clone());
            return Ok(Err(Difference {
                evidence,
                ..Difference::new(message)
            })
            .into());
        }
        review(judgement)
    }

    fn same(&self, _: &Case, student: Checked, edited: Checked) -> Option<bool> {
        (!student.output.stdout.is_empty()).then(|| student.output.stdout == edited.output.stdout)
    }
}

fn review(judgement: &Judgement) -> Result<Review> {
    let feedback = |name: &str| judgement.feedback.get(name).cloned();
    let said = |name| feedback(name).filter(|text| !text.is_empty());
    let difference = |message: String| Difference {
        evidence: Vec::from_iter(judgement.shown.clone()),
        ..Difference::new(message)
    };
    let comparison = match (judgement.end, feedback("wording"), feedback("extra_credit")) {
        (End::Exited(APPROVED), Some(message), _) => Comparison::Wording(difference(message)),
        (End::Exited(APPROVED), None, Some(_)) => Comparison::ExtraCredit,
        (End::Exited(APPROVED), None, None) => Comparison::Same,
        (End::Exited(REJECTED), ..) => {
            let message =
                said("teammessage").unwrap_or("The checker did not accept this answer.".to_owned());
            Comparison::Different(difference(message))
        }
        (end, ..) => bail!(
            "it must exit with {APPROVED} or {REJECTED}, and it {end}. {}",
            excerpt(&judgement.stderr, 10)
        ),
    };
    Ok(Review {
        staff_message: said("judgemessage"),
        ..comparison.into()
    })
}
