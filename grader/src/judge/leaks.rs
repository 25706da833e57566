//! Finds the line that asked for a block which the program never frees.

use anyhow::Result;

use super::case_result::CaseResult;
use super::screen::{sanitizer_limits, shows_leak};
use super::setup::Setup;
use crate::language::Location;
use crate::model::{Case, Check, Finding, Kind, Verdict};
use crate::run::{BuildKind, BuildSpec, lines_at};
use crate::text::count;

/// The `cause` of the check, and the id of the finding.
pub const LEAK: &str = "memory-leak";

pub struct Leak<'c> {
    pub case: &'c Case,
    at: Location,
    blocks: usize,
}

/// In one of the cases that passed, and that the screen has not cleared. A public one comes
/// first.
pub fn find<'c>(
    setup: &Setup,
    spec: &BuildSpec,
    cases: &[CaseResult<'c>],
) -> Result<Option<Leak<'c>>> {
    let mut suspects = Vec::from_iter(
        cases
            .iter()
            .filter(|it| it.may_leak && it.passed() && it.run.ended_by_itself),
    );
    suspects.sort_by_key(|it| (it.case.hidden, it.case.size()));
    let built = (!suspects.is_empty()).then(|| spec.built(&setup.runner, BuildKind::Sanitized));
    let Some(built) = built.transpose()?.flatten() else {
        return Ok(None);
    };
    for result in suspects {
        let case = result.case;
        let Some(part) = built.part_for(case).ok().filter(|it| it.sanitized) else {
            continue;
        };
        let run = result.run_again(setup, built, sanitizer_limits(setup))?;
        if !shows_leak(case, &run) {
            continue;
        }
        let (offsets, counts): (Vec<_>, Vec<_>) = run.notes.leaks.into_iter().unzip();
        let lines = lines_at(part, &offsets, &spec.program).unwrap_or_default();
        let lines = lines.into_iter().zip(counts);
        let own = Vec::from_iter(lines.filter_map(|(at, blocks)| Some((at?, blocks))));
        if let Some((at, _)) = own.iter().min_by_key(|(at, _)| (&at.file, at.line)) {
            let blocks = own
                .iter()
                .filter(|(it, _)| it == at)
                .map(|(_, blocks)| blocks)
                .sum();
            return Ok(Some(Leak {
                case: result.case,
                at: at.clone(),
                blocks,
            }));
        }
    }
    Ok(None)
}

impl Leak<'_> {
    /// How many there are says something of the case.
    fn sentence(&self, line: &str) -> String {
        let what = if self.case.hidden {
            "memory".to_owned()
        } else {
            format!("{} of memory", count(self.blocks, "block"))
        };
        format!(
            "{line} asks for {what} that the program never frees. Each block needs its own free or delete, once it is no longer used."
        )
    }

    pub fn finding(&self) -> Finding {
        Finding {
            id: LEAK.to_owned(),
            text: self.sentence("This line"),
            location: Some(self.at.clone()),
            hidden: self.case.hidden,
            ..Finding::default()
        }
    }
}

pub fn check(leak: Option<&Leak>) -> Check {
    let Some(leak) = leak else {
        return Check::new("leaks", Kind::Memory, Verdict::Passed, "");
    };
    let message = leak.sentence(&format!("Line {} of {}", leak.at.line, leak.at.file));
    Check {
        cause: Some(LEAK.to_owned()),
        location: Some(leak.at.clone()),
        hidden: leak.case.hidden,
        ..Check::new("leaks", Kind::Memory, Verdict::MemoryError, message)
    }
}
