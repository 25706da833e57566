//! One answer's final score: the judge's, with staff's decisions and the calendar applied.

use std::collections::BTreeMap;

use super::answer::Answer;
use super::brief::in_brief;
use super::class::Class;
use super::kept_scores::KeptScores;
use super::marks::{Mark, MarkKind};
use super::score::{Decisions, Sum};
use crate::model::{
    Check, Kind, Note, Problem, ProblemResult, Step, Verdict, Wording, WordingDecision, round_score,
};
use crate::store::{Basis, Concern, Ledger, ProblemRecord, RecordedDecision, ReviewItem};
use crate::text::digest;

/// What the judge made of one answer.
pub enum Judged {
    NoProgram,
    Graded(Box<ProblemResult>),
    /// Why the grader failed.
    Failed(String),
}

impl Class<'_> {
    /// The final score that an answer would have, if a repair of it had this result.
    pub(super) fn score_if_repaired(
        &self,
        slot: (usize, usize),
        repaired: Judged,
        last: &Ledger,
    ) -> Option<f64> {
        let review_items = &mut Vec::new();
        let scorer = AnswerScorer {
            is_repaired: true,
            ..self.scorer(slot, last, review_items)
        };
        scorer.score(repaired).0.score
    }

    pub(super) fn scorer<'s>(
        &'s self,
        (team, problem): (usize, usize),
        last: &'s Ledger,
        review_items: &'s mut Vec<ReviewItem>,
    ) -> AnswerScorer<'s> {
        let answer = &self.answers[team][problem];
        let spec = &self.assignment.problems[problem];
        let owners = answer.handed_by.iter().chain(&self.teams.members[team]);
        let mut ids = owners.map(|&member| &self.people.students[member].id);
        let before = ids.clone().find_map(|id| last.record(id));
        let before = before.and_then(|record| record.cell(&spec.name));
        let history = ids.find_map(|id| last.history.basis(id, &spec.name));
        AnswerScorer {
            class: self,
            team,
            problem,
            spec,
            answer,
            is_repaired: answer.repair.is_some(),
            before: before.map(|cell| &cell.basis).or(history),
            history,
            review_items,
        }
    }
}

/// One answer, on its way to a score.
pub struct AnswerScorer<'a> {
    pub(super) class: &'a Class<'a>,
    pub(super) team: usize,
    pub(super) problem: usize,
    pub(super) spec: &'a Problem,
    pub(super) answer: &'a Answer,
    is_repaired: bool,
    /// What the score rested on in the last run.
    before: Option<&'a Basis>,
    /// The same for the last `grader grade`, which may have been run in another copy of the folder.
    history: Option<&'a Basis>,
    review_items: &'a mut Vec<ReviewItem>,
}

impl AnswerScorer<'_> {
    pub fn score(mut self, judged: Judged) -> (ProblemResult, ProblemRecord) {
        let (class, answer, slot) = (self.class, self.answer, (self.team, self.problem));
        let problem = self.spec;
        let most = problem.points + problem.extra_credit;
        let scoring = match &judged {
            Judged::Graded(result) => result.rescoring.as_ref().map(|it| it.scoring.compacted()),
            _ => None,
        };
        let mut result = self.automatic(judged);
        let automatic = result.score;
        let (worksheet_time, worksheet) = self.worksheet_time();
        let stated = self.stated_time();
        let lateness = self.lateness(stated.as_ref().map(|(_, time)| *time), worksheet_time);
        let programs = [self.program_digest(), &answer.source];
        let mut kept = KeptScores::of(self.earlier(), programs);
        kept.add(programs[0], automatic, scoring.as_ref());
        let program = programs[0].to_owned();
        let rows = &class.wordings.all[self.problem];
        let decisions = Decisions {
            kept: None,
            repair: self.is_repaired.then_some(class.assignment.repairs.penalty),
            // Marks that markers disagree on do not count yet.
            marks: (class.marks.added.get(&slot))
                .filter(|_| !class.marks.disputes.contains_key(&slot))
                .map_or(&[], Vec::as_slice),
            lateness: lateness.as_ref(),
            overridden: class.marks.overrides.get(&slot),
        };
        // The final score, if the lines that wait for staff were decided in this way.
        let sum_if = |assumed: Option<WordingDecision>| {
            let decide = |wording: &Wording| {
                let mut waiting = result.checks.iter().flat_map(Check::waiting);
                let assumed = assumed.filter(|_| waiting.any(|it| it.text == wording.text));
                rows.on(wording).or(assumed)
            };
            let highest = kept.highest(&program, decide);
            let kept = highest
                .filter(|_| class.options.keep_higher)
                .map(|it| it.min(most));
            let now = scoring
                .as_ref()
                .map(|it| it.score_under(decide))
                .or(automatic);
            Sum::of_problem(now, &Decisions { kept, ..decisions })
        };
        let sum = sum_if(None);
        let is_undecided = result.undecided
            && sum_if(Some(WordingDecision::Right)).score
                != sum_if(Some(WordingDecision::Wrong)).score;
        result.undecided = is_undecided;
        if is_undecided {
            let text = "The score rests on a line that may be right or wrong. Run `grader mark`, \
                and press `w` to decide each such line once for the class.";
            self.flag(Concern::Undecided, text);
        }
        if result.passes_cases() && decisions.overridden.is_none() {
            for (concern, text) in class.made_input_failures(self.team, self.problem) {
                self.flag(concern, &text);
            }
        }
        self.flag_needless_repair(automatic);
        let by_hand = decisions.marks.iter().any(|it| it.kind != MarkKind::Remark)
            || decisions.overridden.is_some();
        let unmarked = problem.manual && !by_hand && answer.handed_by.is_some();
        if unmarked {
            let absent = answer
                .lacks
                .as_ref()
                .map_or(String::new(), |names| format!(" No file is named {names}."));
            self.flag(
                Concern::Unmarked,
                &format!(
                    "Has no mark yet. Run `grader mark`, or fill in the sheet in to-mark/.{absent}"
                ),
            );
            let note = "Staff mark this problem by hand, and it is not marked yet.";
            result.notes.push(Note::Text(note.to_owned()));
            result.unmarked = true;
        }
        if by_hand && sum.score.is_some_and(|score| score > most) {
            self.flag(
                Concern::AboveMaximum,
                "A mark or an override gives more than the problem is worth.",
            );
        }
        let basis = Basis {
            source: answer.source.clone(),
            uploads: answer.uploads.clone(),
            problem: digest([problem.fingerprint.as_bytes()]),
            seed: class.options.seed,
            sanitize: class.options.sanitize,
            automatic,
            best: kept.best,
            best_before_wordings: kept.before_wordings,
            wordings: (kept.scorings.iter().flat_map(|(_, it)| it.wordings()))
                .map(|it| (it.text.clone(), rows.on(it)))
                .collect(),
            scorings: kept.scorings,
            decisions: self.recorded(&decisions),
            worksheet,
            stated,
        };
        let days_late = lateness.as_ref().map_or(0, |lateness| lateness.days);
        let cell = ProblemRecord {
            score: sum.score.filter(|_| !unmarked),
            days_late,
            basis,
            ..in_brief(&result)
        };
        (result.score, result.adjustments) = (sum.score, sum.steps);
        (result, cell)
    }

    /// Empty if the student handed in no program, and for a repair that is only being tried.
    fn program_digest(&self) -> &str {
        match &self.answer.repair {
            Some(repair) if !self.answer.source.is_empty() => &repair.content,
            _ if self.is_repaired => "",
            _ => &self.answer.source,
        }
    }

    pub(super) fn earlier(&self) -> impl Iterator<Item = &Basis> {
        self.history.into_iter().chain(self.before)
    }

    /// Staff may have accepted the very line that a repair took out.
    fn flag_needless_repair(&mut self, repaired: Option<f64>) {
        let class = self.class;
        if self.answer.repair.is_none() || class.wordings.all[self.problem].0.is_empty() {
            return;
        }
        let stored = class.stored(self.team).unwrap_or_default();
        let key = class.key_as_handed_in(self.team, self.problem);
        let Some(Ok(mut own)) = stored.results.get(&key).map(|it| it.result.clone()) else {
            return;
        };
        let by_default = own.score;
        own.decide_wordings(&class.wordings.all[self.problem]);
        let share = 1.0 - class.assignment.repairs.penalty / 100.0;
        if own.score > by_default && own.score > repaired.map(|it| round_score(it * share)) {
            let text = "Since a wording was decided, the program earns more without its repair. \
                Take the repair back.";
            self.flag(Concern::Flagged, text);
        }
    }

    pub(super) fn flag(&mut self, concern: Concern, text: &str) {
        self.review_items.push(ReviewItem {
            concern,
            problem: Some(self.spec.name.clone()),
            text: text.to_owned(),
        });
    }

    /// The result with its wordings decided, and before staff's other decisions.
    fn automatic(&mut self, judged: Judged) -> ProblemResult {
        let (problem, selection) = (self.spec, &self.answer.selection);
        let empty = ProblemResult::new(&problem.name, problem.points);
        let mut result = match judged {
            Judged::Graded(result) => *result,
            // The error itself may quote a hidden case, so it is for staff alone.
            Judged::Failed(error) => {
                self.flag(Concern::GraderError, &error);
                let message = "The grader failed on this problem. That is not a mark against you: \
                    staff will grade it.";
                let check = Check::new("grader", Kind::Case, Verdict::GraderError, message);
                let sources = selection.program.as_ref().map(|it| it.files.clone());
                ProblemResult {
                    score: None,
                    checks: vec![check],
                    sources: sources.unwrap_or_default(),
                    ..empty
                }
            }
            Judged::NoProgram if problem.manual && self.answer.handed_by.is_some() => {
                ProblemResult {
                    sources: self.answer.to_read.clone(),
                    ..empty
                }
            }
            Judged::NoProgram => {
                ProblemResult::missing(&problem.name, problem.points, selection.missing.clone())
            }
        };
        result.decide_wordings(&self.class.wordings.all[self.problem]);
        selection.annotate(&mut result);
        result.locate_in_cells();
        result
            .flags
            .iter()
            .for_each(|flag| self.flag(Concern::Flagged, flag));
        result
    }

    /// Ties each decision to the source that it was made about, and notes those whose source has
    /// changed since.
    fn recorded(&mut self, decisions: &Decisions) -> BTreeMap<Step, RecordedDecision> {
        let rows = |marks: &[Mark]| {
            // A new price for an item does not confirm that the item still applies.
            let row = |it: &Mark| {
                it.item
                    .clone()
                    .unwrap_or(format!("{} {}", it.points, it.comment))
            };
            digest(marks.iter().map(row))
        };
        let repair = self.answer.repair.as_ref().map(|it| it.content.clone());
        let marks = (!decisions.marks.is_empty()).then(|| rows(decisions.marks));
        let late = decisions.lateness.filter(|it| it.percent > 0.0);
        let contents = [
            (Step::Repair, repair, "repair was made. Redo or remove it"),
            (
                Step::Mark,
                marks,
                "mark was given. Edit its row to confirm it",
            ),
            (Step::Late, late.map(|it| it.percent.to_string()), ""),
            (
                Step::Override,
                decisions.overridden.map(std::slice::from_ref).map(rows),
                "override was made. Edit its row to confirm it",
            ),
        ];
        let mut recorded = BTreeMap::new();
        for (step, content, since) in contents {
            let Some(content) = content else { continue };
            let same = self
                .before
                .and_then(|basis| basis.decisions.get(&step))
                .filter(|old| old.content == content);
            // A new decision was made on the last run's report, even if a new download comes with
            // it.
            let (source, uploads) = match (same, self.before) {
                (Some(old), _) => (&old.source, &old.uploads),
                (None, Some(basis)) => (&basis.source, &basis.uploads),
                (None, None) => (&self.answer.source, &None),
            };
            let uploads = uploads.clone().or(self.answer.uploads.clone());
            if (*source != self.answer.source || uploads != self.answer.uploads)
                && step != Step::Late
            {
                self.flag(
                    Concern::Outdated,
                    &format!("The submission has changed since the {since}. It still counts."),
                );
            }
            let decision = RecordedDecision {
                content,
                source: source.clone(),
                uploads,
            };
            recorded.insert(step, decision);
        }
        recorded
    }
}
