//! Tells of the cells of a notebook that failed, though the rest of it ran.

use std::collections::BTreeMap;

use super::case_result::CaseResult;
use crate::language::{Program, RuntimeError, crash_location, explain_exception, runtime_error};
use crate::model::{Finding, Note, ProblemResult};
use crate::text::{listed, printable, shortened};

/// Only from public cases, since an error may quote its input.
pub fn report(cases: &[CaseResult], program: &Program, result: &mut ProblemResult) {
    let failed = cases.iter().filter(|it| !it.passed());
    let lacks_library = failed
        .flat_map(|it| &it.run.failed_cells)
        .any(|(_, trace)| {
            matches!(
                runtime_error(trace, program.language),
                Some(RuntimeError::MissingLibrary(_))
            )
        });
    if lacks_library && !result.lacks_a_library() {
        result
            .flags
            .push(ProblemResult::CELL_LACKS_LIBRARY.to_owned());
    }
    let mut public = Vec::from_iter(cases.iter().filter(|it| !it.case.hidden));
    public.sort_by_key(|it| (it.passed(), it.case.size()));
    let mut traces = BTreeMap::new();
    for (cell, trace) in public.iter().flat_map(|it| &it.run.failed_cells) {
        traces.entry(*cell).or_insert(trace);
    }
    let finding = |(cell, trace): (&usize, &&String)| {
        let error = trace
            .lines()
            .rfind(|it| regex::regex!(r"^[\w.]+(:|$)").is_match(it));
        let error = printable(&shortened(error.unwrap_or("an error"), 160));
        let error = regex::regex!(r" \(detected at line \d+\)| on line \d+$").replace(&error, "");
        let explanation = explain_exception(trace, program);
        let said = explanation.as_ref().map_or("", |it| &it.text);
        let text =
            format!("Cell {cell} fails with `{error}`. The cells after it still ran. {said}");
        Finding {
            text: text.trim_end().to_owned(),
            id: explanation.map_or("failed-cell".to_owned(), |it| it.id),
            location: crash_location(trace, program),
            ..Finding::default()
        }
    };
    let room = Finding::MOST.saturating_sub(result.findings.len());
    result
        .findings
        .extend(traces.iter().take(room).map(finding));
    if traces.len() > 1 {
        let numbers = listed(traces.keys().map(usize::to_string));
        result.notes.push(Note::Text(format!(
            "Cells {numbers} fail when the notebook is run from the top."
        )));
    }
}
