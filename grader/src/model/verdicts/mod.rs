//! Makes a result's verdicts, numbers and messages follow from the decisions on its wordings.

use std::collections::BTreeSet;

use super::result::{Check, Kind, ProblemResult, Rescoring, Verdict};
use super::scoring::round_score;
use super::wording::{NOTHING, Wording, WordingDecision};
use super::wording_decisions::WordingDecisions;

/// How many undecided lines a report names.
const MOST_TOLD: usize = 5;

impl ProblemResult {
    /// Scores the checks, with each wording at its default. They must end with one for each of the
    /// cases, and then one for each of the penalties.
    pub fn score_with(&mut self, rescoring: Rescoring) {
        self.follow(&rescoring, &WordingDecisions::default());
        let has_wordings = rescoring.scoring.wordings().next().is_some();
        self.rescoring = has_wordings.then(|| Box::new(rescoring));
    }

    /// Applies staff's decisions to the judge's result, with its diagnosis. It can be done once.
    pub fn decide_wordings(&mut self, decisions: &WordingDecisions) {
        if let Some(rescoring) = self.rescoring.take() {
            self.follow(&rescoring, decisions);
        }
    }

    fn follow(&mut self, rescoring: &Rescoring, decisions: &WordingDecisions) {
        let scoring = &rescoring.scoring;
        let points = scoring.add_up(|it| decisions.on(it).unwrap_or(it.decision));
        self.checks.retain(|it| it.kind != Kind::Wording);
        let end = self.checks.len().saturating_sub(points.costs.len());
        let (cases, deductions) = self.checks.split_at_mut(end);
        for (check, cost) in deductions.iter_mut().zip(&points.costs) {
            check.score = round_score(-cost);
        }
        let cases = &mut cases[end.saturating_sub(points.cases.len())..];
        let (mut reworded, mut is_accepted, mut is_turned) = (Vec::new(), false, false);
        for (index, (check, points)) in cases.iter_mut().zip(&points.cases).enumerate() {
            (check.score, check.max_score) = (points.score, points.max_score);
            let has_failed = check.verdict != Verdict::Passed;
            let fails = points.outcome == WordingDecision::Wrong;
            let mut shown = rescoring.differences.get(&index).unwrap_or(check).clone();
            is_accepted |= check.wordings.iter().any(|it| {
                let wrong = WordingDecision::Wrong;
                it.decision == wrong && decisions.on(it).is_some_and(|it| it != wrong)
            });
            let decided = decide(check, decisions);
            if decided.contains(&WordingDecision::Right) {
                // The diff may point at the very line that was accepted.
                shown.evidence.clear();
            }
            if let Some(worst) = Wording::worst(&check.wordings)
                && (!decided.is_empty() || fails != has_failed || shown.message.is_empty())
            {
                shown.message = explained(worst, decisions.on(worst).is_some());
                restate(check, fails.then_some(&shown));
            }
            is_turned |= fails != has_failed;
            if points.outcome == WordingDecision::Wording {
                let doubt = Wording::worst(&check.wordings).filter(|it| it.undecided);
                reworded.push((check.hidden, doubt.cloned(), shown));
            }
        }
        self.undecided = self.checks.iter().any(|it| it.waiting().next().is_some());
        let first =
            (reworded.into_iter()).min_by_key(|(hidden, doubt, _)| (*hidden, doubt.is_none()));
        if let Some((cost, (hidden, doubt, shown))) = points.wording.zip(first) {
            let message = match doubt {
                Some(doubt) => format!("{} Staff have yet to decide.", explained(&doubt, false)),
                None if self.undecided => {
                    format!("The wording is not the handout's. {}", shown.message)
                }
                None => format!(
                    "The values are right, but the wording is not the handout's. {}",
                    shown.message
                ),
            };
            let check = Check {
                hidden,
                score: round_score(-cost),
                evidence: shown.evidence,
                command: shown.command,
                ..Check::new(
                    "wording",
                    Kind::Wording,
                    Verdict::WrongOutput,
                    message.trim_end(),
                )
            };
            self.checks.insert(end, check);
        }
        (self.score, self.extra_credit) = (Some(points.score), points.extra_credit);
        if is_turned || is_accepted {
            self.flags.retain(|it| !rescoring.flags.contains(it));
        }
        if is_accepted {
            self.drop_explanations(rescoring);
        }
    }

    /// Diagnosis took an accepted line for a mistake, and any of its conclusions may rest on that.
    /// What the compiler found stays, and so does a finding on the line of a crash.
    fn drop_explanations(&mut self, rescoring: &Rescoring) {
        let failures = Vec::from_iter(self.failures().cloned());
        let has_failed = |id: &str| {
            failures
                .iter()
                .any(|it| it.kind == Kind::Case && it.name == id)
        };
        self.hints.retain(|hint| has_failed(&hint.id));
        self.findings.retain(|finding| {
            let is_there = |it: &Check| it.location.is_some() && it.location == finding.location;
            rescoring.findings.contains(finding) || failures.iter().any(is_there)
        });
        (self.suggested_fix, self.wrong_output) = (None, None);
        for check in &mut self.checks {
            check.larger &= check.verdict != Verdict::WrongOutput;
        }
    }

    /// For the student: each line of a public case that waits for staff, and what it costs so far.
    pub fn undecided_lines(&self) -> Vec<String> {
        let is_charged = self.checks.iter().any(|it| it.kind == Kind::Wording);
        let sentence = |wording: &Wording| {
            let cost = match wording.decision {
                WordingDecision::Wrong => "it fails the case",
                WordingDecision::Wording if is_charged => "it costs the wording penalty",
                _ => "it costs nothing",
            };
            let line = explained(wording, false);
            format!("{line} This waits for staff to decide. Until then, {cost}.")
        };
        let public = self.checks.iter().filter(|it| self.undecided && !it.hidden);
        let mut seen = BTreeSet::new();
        let distinct = public
            .flat_map(Check::waiting)
            .filter(|it| seen.insert(&it.text));
        distinct.take(MOST_TOLD).map(sentence).collect()
    }

    /// The same, or a word on the hidden cases if only those have such a line.
    pub fn undecided_notes(&self) -> Vec<String> {
        let mut notes = self.undecided_lines();
        if self.undecided && notes.is_empty() {
            let note = "On a hidden case, a line waits for staff to decide whether it is right. \
                This is the score until then.";
            notes.push(note.to_owned());
        }
        notes
    }
}

impl Check {
    /// Its undecided wordings, unless the case fails whatever is decided.
    pub fn waiting(&self) -> impl Iterator<Item = &Wording> {
        let is_wrong = |it: &Wording| it.decision == WordingDecision::Wrong && !it.undecided;
        let is_open = !self.wordings.iter().any(is_wrong);
        self.wordings
            .iter()
            .filter(move |it| is_open && it.undecided)
    }
}

/// Returns the decisions that apply to the case.
fn decide(check: &mut Check, decisions: &WordingDecisions) -> Vec<WordingDecision> {
    let decide = |wording: &mut Wording| {
        (wording.decision, wording.undecided) = (decisions.on(wording)?, false);
        wording.reason.clear();
        Some(wording.decision)
    };
    check.wordings.iter_mut().filter_map(decide).collect()
}

/// Makes a case pass, or fail with what `failure` shows.
fn restate(check: &mut Check, failure: Option<&Check>) {
    (check.verdict, check.message, check.evidence, check.command) = match failure.cloned() {
        Some(it) => (Verdict::WrongOutput, it.message, it.evidence, it.command),
        None => (Verdict::Passed, String::new(), Vec::new(), None),
    };
    (check.cause, check.larger) = (None, false);
}

/// Names the line, and says why it costs anything.
fn explained(wording: &Wording, is_by_staff: bool) -> String {
    let (own, model) = (&wording.example, &wording.model);
    let line = match (wording.text.starts_with(NOTHING), model.is_empty()) {
        (true, _) => format!("The program leaves out `{model}`."),
        (false, true) if own.is_empty() => format!("{}.", wording.text),
        (false, true) => format!("The program prints `{own}`."),
        (false, false) => format!("The program prints `{own}` in place of `{model}`."),
    };
    let why = match wording.decision {
        WordingDecision::Wrong if is_by_staff => "Staff have decided that this is wrong.",
        _ => &wording.reason,
    };
    format!("{line} {why}").trim_end().to_owned()
}

#[cfg(test)]
mod tests;
