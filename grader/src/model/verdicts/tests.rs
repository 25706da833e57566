use super::WordingDecision::{Right, Wording as Reworded, Wrong};
use super::*;
use crate::model::{CaseScoring, Finding, Hint, Scoring, Show, WordingRow, wording_key};

fn settled(text: &str, decision: WordingDecision) -> Wording {
    let (own, model) = text.split_once(" (for ").unwrap_or((text, ""));
    Wording {
        text: text.to_owned(),
        model: model.trim_end_matches(')').to_owned(),
        example: own.replace('_', "7"),
        decision,
        undecided: false,
        reason: "A reason.".to_owned(),
    }
}

fn undecided(text: &str, decision: WordingDecision) -> Wording {
    Wording {
        undecided: true,
        ..settled(text, decision)
    }
}

/// A public case and a hidden one, for 10 points and 2 of extra credit. A broken rule costs half.
fn judged(wordings: [Vec<Wording>; 2]) -> ProblemResult {
    let (mut result, mut cases) = (ProblemResult::new("p", 10.0), Vec::new());
    for (name, wordings) in ["public", "hidden"].into_iter().zip(wordings) {
        let passed = wordings.iter().all(|it| it.decision != Wrong);
        let (verdict, message) = match passed {
            true => (Verdict::Passed, ""),
            false => (Verdict::WrongOutput, "Line 1 differs."),
        };
        result.checks.push(Check {
            hidden: name == "hidden",
            wordings: wordings.clone(),
            ..Check::new(name, Kind::Case, verdict, message)
        });
        cases.push(CaseScoring {
            weight: 1.0,
            passed,
            wordings,
            extra_credit: true,
            ..CaseScoring::default()
        });
    }
    let rule = Check::new("rule", Kind::Rule, Verdict::RuleBroken, "");
    result.checks.push(rule);
    result.flags = vec!["on failures".to_owned(), "other".to_owned()];
    result.score_with(Rescoring {
        scoring: Scoring {
            points: 10.0,
            extra_credit: 2.0,
            wording_penalty: 10.0,
            cases,
            penalties: vec![50.0],
        },
        flags: vec!["on failures".to_owned()],
        ..Rescoring::default()
    });
    result
}

fn decided(result: &ProblemResult, rows: &[(&str, WordingDecision)]) -> ProblemResult {
    let row = |&(text, decision): &(&str, _)| {
        let place = String::new();
        (wording_key(text), WordingRow { decision, place })
    };
    let mut result = result.clone();
    result.decide_wordings(&WordingDecisions(rows.iter().map(row).collect()));
    result
}

#[test]
fn every_number_follows_a_decision_whatever_the_default_was() {
    for default in WordingDecision::ALL {
        let result = judged([vec![undecided("Bye _", default)], Vec::new()]);
        for (decision, score, extra_credit, checks) in [
            (Right, 6.0, 2.0, vec![5.0, 5.0, -6.0]),
            (Reworded, 4.8, 2.0, vec![5.0, 5.0, -1.2, -6.0]),
            (Wrong, 2.5, 0.0, vec![0.0, 5.0, -2.5]),
        ] {
            let result = decided(&result, &[(" Bye   _", decision)]);
            assert_eq!(
                (result.score, result.extra_credit),
                (Some(score), extra_credit)
            );
            assert_eq!(
                Vec::from_iter(result.checks.iter().map(|it| it.score)),
                checks
            );
            assert!(!result.undecided);
            let told = "The program prints `Bye 7`. Staff have decided that this is wrong.";
            assert_eq!(
                result.checks[0].message,
                if decision == Wrong { told } else { "" }
            );
        }
    }
}

#[test]
fn a_short_row_covers_the_longer_forms_that_have_no_row_but_not_lines_left_out() {
    let outcome = |text, rows| {
        let result = decided(&judged([vec![undecided(text, Reworded)], Vec::new()]), rows);
        result.checks[0].wordings[0].decision
    };
    let rows = [("Big", Right), ("Big (for Low)", Wrong), (NOTHING, Right)];
    assert_eq!(outcome("Big (for High)", &rows), Right);
    assert_eq!(outcome("Big (for Low)", &rows), Wrong);
    assert_eq!(outcome("(nothing) (for Low)", &rows), Reworded);
}

#[test]
fn a_line_waits_only_while_its_case_could_pass_and_is_not_called_right() {
    let wordings = vec![undecided("_ gallons", Reworded), settled("Bye", Wrong)];
    let result = judged([wordings, Vec::new()]);
    assert!(!result.undecided && result.undecided_notes().is_empty());
    let result = decided(&result, &[("Bye", Right)]);
    let line = "The program prints `7 gallons`. A reason.";
    assert_eq!(
        result.checks[2].message,
        format!("{line} Staff have yet to decide.")
    );
    let note = "This waits for staff to decide. Until then, it costs the wording penalty.";
    assert_eq!(result.undecided_notes(), [format!("{line} {note}")]);
}

#[test]
fn what_was_said_of_an_accepted_line_is_dropped() {
    let mut result = judged([vec![settled("Bye", Wrong)], Vec::new()]);
    result.findings.push(Finding::default());
    result.suggested_fix = Some("-Bye".to_owned());
    result.hints.push(Hint {
        id: "public".to_owned(),
        text: String::new(),
    });
    let said = |it: ProblemResult| {
        let fixes = it.suggested_fix.iter().count();
        [it.findings.len(), fixes, it.hints.len(), it.flags.len()]
    };
    assert_eq!(said(decided(&result, &[("Bye", Wrong)])), [1, 1, 1, 2]);
    assert_eq!(said(decided(&result, &[("Bye", Right)])), [0, 0, 0, 1]);
}

#[test]
fn nothing_of_a_hidden_case_reaches_a_student() {
    let result = judged([
        Vec::new(),
        vec![undecided("Secret (for Private)", Reworded)],
    ]);
    let all = WordingDecision::ALL.map(|it| decided(&result, &[("Secret", it)]));
    for mut result in all.into_iter().chain([result]) {
        result.conceal(Show::Fix);
        let shown = format!("{result:?} {:?}", result.undecided_notes());
        for word in ["Secret", "Private", "reason.", "values are right"] {
            assert!(!shown.contains(word), "{shown}");
        }
    }
}
