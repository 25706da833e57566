//! One answer's final score: the judge's, with staff's decisions and the calendar applied.

use std::collections::{BTreeMap, BTreeSet};

use super::answer::Answer;
use super::brief::in_brief;
use super::class::Class;
use super::kept_scores::KeptScores;
use super::late::Lateness;
use super::marks::{self, Mark, MarkKind};
use super::score::{Decisions, Sum};
use super::versions::PlacedRow;
use crate::model::{
    Check, Kind, Note, Problem, ProblemResult, Step, Verdict, Wording, WordingDecision,
};
use crate::store::{
    Basis, Concern, Earlier, Ledger, ProblemRecord, RecordedDecision, ReviewItem, Upload,
};
use crate::text::{digest, listed};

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
        AnswerScorer {
            class: self,
            team,
            problem,
            spec,
            answer,
            is_repaired: answer.repair.is_some(),
            earlier: self.earlier((team, problem), last),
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
    earlier: Earlier<'a>,
    review_items: &'a mut Vec<ReviewItem>,
}

impl<'a> AnswerScorer<'a> {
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
        let placed = class.placed_rows(slot, self.earlier);
        let marks = self.marks_in_place(&placed, &mut result);
        let unrepaired = self.unrepaired_score();
        let decisions = Decisions {
            kept: None,
            unrepaired,
            repair: self.is_repaired.then_some(class.assignment.repairs.penalty),
            marks: &marks,
            lateness: lateness.as_ref(),
            overridden: class.marks.overrides.get(&slot),
        };
        // The final score, if the lines that wait for staff were decided in this way.
        let sum_with = |assumed: Option<WordingDecision>, lateness: Option<&Lateness>| {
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
            Sum::of_problem(
                now,
                &Decisions {
                    kept,
                    lateness,
                    ..decisions
                },
            )
        };
        let sum_if = |assumed| sum_with(assumed, lateness.as_ref());
        let bank = class.options.course.as_ref().map_or(0, |it| it.late_days);
        let costly = lateness.iter().filter(|it| it.percent > 0.0);
        let lessened =
            costly.flat_map(|it| (0..=it.days.min(bank)).map(|days| it.after_spending(days)));
        let scores_with_late_days = lessened
            .filter_map(|it| sum_with(None, Some(&it)).score)
            .collect();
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
        if answer.repair.is_some() && automatic.is_some() && unrepaired > automatic {
            self.flag(
                Concern::Flagged,
                "The program earns more without its repair. Take the repair back.",
            );
        }
        let by_hand = marks
            .iter()
            .any(|it| matches!(it.kind, MarkKind::Added | MarkKind::Whole))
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
        let whole = marks.iter().find(|it| it.kind == MarkKind::Whole);
        if whole.is_some_and(|whole| {
            marks
                .iter()
                .any(|it| it.points > 0.0 && it.origin.0 != whole.origin.0)
        }) {
            self.flag(Concern::Flagged, "One marker gave it a mark, and another's points are added to that. Check that nothing is counted twice.");
        }
        if by_hand && sum.score.is_some_and(|score| score > most) {
            self.flag(
                Concern::AboveMaximum,
                "A mark or an override gives more than the problem is worth.",
            );
        }
        let basis = Basis {
            source: answer.source.clone(),
            uploads: None,
            work: Some(answer.work.clone()),
            version: Some(answer.version()),
            marks: placed.into_iter().map(|it| (it.key, it.seen)).collect(),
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
            scores_with_late_days,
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
        self.earlier.both()
    }

    fn unrepaired_score(&self) -> Option<f64> {
        let stored = self
            .is_repaired
            .then(|| self.class.stored(self.team))?
            .ok()?;
        self.class
            .as_handed_in(&stored, self.team, self.problem)?
            .score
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

    /// The marks that count, each on the lines that it is about now. Notes those that are about other
    /// work, and shows the student each file that has a comment.
    fn marks_in_place(&mut self, placed: &[PlacedRow], result: &mut ProblemResult) -> Vec<Mark> {
        let (class, slot) = (self.class, (self.team, self.problem));
        let changed =
            BTreeSet::from_iter(placed.iter().filter(|it| it.changed).map(|it| it.marker));
        if !changed.is_empty() {
            let text = format!(
                "The submission has changed since the mark was given by {}. It still counts. Confirm \
                 it in `grader mark`, or edit its row.",
                listed(changed)
            );
            self.flag(Concern::Outdated, &text);
        }
        let is_commented = |file: &&Upload| {
            placed
                .iter()
                .flat_map(|it| &it.now)
                .any(|it| it.file == file.name)
        };
        let commented = self.answer.attached.iter().filter(is_commented);
        result
            .sources
            .extend(commented.filter_map(|it| class.folder.text_of(it)));
        // Marks that markers disagree on do not count yet.
        let marks = class
            .marks
            .added
            .get(&slot)
            .filter(|_| !class.marks.disputes.contains_key(&slot));
        let mut marks = marks.cloned().unwrap_or_default();
        for mark in marks.iter_mut().filter(|it| it.lines.is_some()) {
            mark.lines.clone_from(&placed[mark.row].now);
            mark.written_on.clear();
        }
        // Two markers may have said one thing of one line, in two versions.
        let mut distinct: Vec<Mark> = Vec::new();
        for mark in marks {
            if mark.lines.is_none() || !distinct.iter().any(|it| it.repeats(&mark)) {
                distinct.push(mark);
            }
        }
        distinct
    }

    /// Notes each decision, and flags a repair or an override that was made for other work.
    fn recorded(&mut self, decisions: &Decisions) -> BTreeMap<Step, RecordedDecision> {
        let answer = self.answer;
        if !answer.outdated_fixes.is_empty() {
            let text = format!(
                "The submission has changed since the repair was made, so the new work is graded as it \
                 is. Redo or remove {}.",
                listed(&answer.outdated_fixes)
            );
            self.flag(Concern::Outdated, &text);
        }
        let marks = Some(decisions.marks).filter(|it| !it.is_empty());
        let late = decisions.lateness.filter(|it| it.percent > 0.0);
        let overridden = decisions.overridden.map(std::slice::from_ref);
        let contents = [
            (
                Step::Repair,
                answer.repair.as_ref().map(|it| it.content.clone()),
            ),
            (Step::Mark, marks.map(marks::digest_of)),
            (Step::Late, late.map(|it| it.percent.to_string())),
            (Step::Override, overridden.map(marks::digest_of)),
        ];
        let mut recorded = BTreeMap::new();
        for (step, content) in contents {
            let Some(content) = content else { continue };
            let made_for = |basis: &'a Basis| match basis.decisions.get(&step) {
                Some(old) if old.content == content => {
                    answer.work_in(basis, &old.source, &old.uploads)
                }
                // A new one was made on the last run's report, even if a new download comes with it.
                _ => answer.last_work(basis),
            };
            let before = self.earlier.before.filter(|_| step == Step::Override);
            let source = before.map_or(&*answer.work, made_for).to_owned();
            if source != answer.work {
                let text = "The submission has changed since the override was made. Edit its row to \
                    confirm it. It still counts.";
                self.flag(Concern::Outdated, text);
            }
            recorded.insert(
                step,
                RecordedDecision {
                    content,
                    source,
                    uploads: None,
                },
            );
        }
        recorded
    }
}
