//! Judges a program's output as a dialogue, in which what it prints to ask for input may be free.

use anyhow::Result;

use super::checker::{Checker, Review, Setting};
use super::diff;
use super::diff::tidy;
use super::difference::{Comparison, Difference, Output};
use super::prompts::{
    Dialogues, Transcript, find_prompts, own_output, results_in, without_last_request,
};
use super::rewording::Rewording;
use super::shown_dialogue::show_as_dialogue;
use super::values::{Input, Values, blanked};
use super::words::{complains, shape};
use crate::model::{Case, NOTHING, Turn, WordingDecision};
use crate::text::{as_text, revealed, shortened};

/// How the assignment would have to be set for an answer to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leniency {
    FreePrompts,
    Values,
}

/// What a dialogue is judged by, besides its case.
#[derive(Clone, Copy)]
pub struct DialogueJudge<'a> {
    pub checker: &'a (dyn Checker + 'static),
    pub values: &'a Values,
    pub setting: Setting<'a>,
    /// Whether the model has ignored what was typed before this turn of a case, and asks again.
    pub asks_again: &'a dyn Fn(&Case, usize) -> Result<bool>,
}

/// What the model printed, without its prompts.
pub fn results_of(case: &Case) -> String {
    match case.dialogue.is_empty() {
        true => course_textio::decode(&case.expected[own_output(case, &case.expected)]),
        false => results_in(&case.dialogue),
    }
}

/// `stdout` with this text in place of what the student's code printed.
pub fn with_own_output(case: &Case, stdout: &[u8], text: &str) -> Vec<u8> {
    let own = own_output(case, stdout);
    [&stdout[..own.start], text.as_bytes(), &stdout[own.end..]].concat()
}

impl DialogueJudge<'_> {
    /// Divides the outputs of one program.
    pub fn turns_of(&self, outputs: &[(&Case, &Output)]) -> Result<Dialogues> {
        let asks_again = |run: &Transcript, turn| (self.asks_again)(run.case, turn);
        let runs = outputs.iter().map(|it| Transcript::of(it.0, it.1));
        let runs = runs.map(Transcript::without_last_request).collect();
        find_prompts(runs, self.setting.source, Some(&self.values.0), &asks_again)
    }

    /// Judges stdout and the files. `output` is left as it was judged, which may be without its
    /// prompts. Without `turns`, the prompts are found from this output alone.
    pub fn review(
        &self,
        case: &Case,
        output: &mut Output,
        turns: Option<&[Turn]>,
    ) -> Result<Review> {
        let (checker, traits) = (self.checker, self.checker.traits());
        let is_apart = case.sets_prompts_apart() && !case.any_output;
        let is_expected = || diff::by_lines(&case.expected, &output.stdout).is_ok();
        if !(traits.reads_dialogue || (is_apart && case.call().is_some())) {
            return checker.review(case, output, self.setting);
        } else if !is_apart {
            return self.review_with_prompts(case, output);
        } else if is_expected() {
            let review = checker.review(case, output, self.setting)?;
            if matches!(
                review.comparison,
                Comparison::Same | Comparison::ExtraCredit
            ) {
                return Ok(review);
            }
        }
        let found;
        let turns = match turns {
            Some(turns) => turns,
            None => {
                found = self.turns_of(&[(case, output)])?.turns.remove(0);
                &found
            }
        };
        self.review_results(case, output, turns)
    }

    fn review_with_prompts(&self, case: &Case, output: &mut Output) -> Result<Review> {
        let mut review = self.checker.review(case, output, self.setting)?;
        let run = Transcript::of(case, output);
        if review.is_wrong()
            && let Some(text) = without_last_request(&run.parts.concat())
        {
            let shorter = Output {
                stdout: text.into_bytes(),
                ..output.clone()
            };
            let again = self.checker.review(case, &shorter, self.setting)?;
            if !again.is_wrong() {
                (review, *output) = (again, shorter);
            }
        }
        let whole = |part: &String| Turn {
            result: part.clone(),
            ..Turn::default()
        };
        show_as_dialogue(
            case,
            &run,
            &Vec::from_iter(run.parts.iter().map(whole)),
            &mut review,
        );
        Ok(review)
    }

    fn review_results(&self, case: &Case, output: &mut Output, turns: &[Turn]) -> Result<Review> {
        let (run, traits) = (Transcript::of(case, output), self.checker.traits());
        let expected = match results_of(case) {
            _ if case.dialogue.is_empty() => case.expected.clone(),
            text if traits.expects_pattern => regex::escape(&text).into_bytes().into(),
            text => with_own_output(case, &case.expected, &text).into(),
        };
        let bare = Case {
            expected,
            ..case.clone()
        };
        let printed = output.stdout.clone();
        let judge = |turns: &[Turn], output: &mut Output| {
            output.stdout = with_own_output(case, &printed, &results_in(turns));
            self.checker.review(&bare, output, self.setting)
        };
        let (mut turns, mut review) = (turns.to_vec(), judge(turns, output)?);
        let input = std::cell::LazyCell::new(|| Input::of(case));
        let wording = |line: &str| Rewording::outside_results(blanked(line, &input), line, None);
        let mut found = Vec::new();
        if !matches!(
            review.comparison,
            Comparison::Same | Comparison::ExtraCredit
        ) {
            for line in self.take_complaints(case, &mut turns)? {
                let reason = "The model only asks again here, without a word.".to_owned();
                found.push(
                    wording(&line)
                        .costing(WordingDecision::Right)
                        .undecided(reason),
                );
            }
            if !found.is_empty() {
                review = judge(&turns, output)?;
            }
        }
        if review.is_wrong() && review.rewordings.is_empty() && !traits.runs_program {
            // Staff may accept lines that are only added.
            let mut fewer = turns.clone();
            let extra = self.take_extra_lines(case, &mut fewer);
            if !extra.is_empty()
                && let rest = judge(&fewer, &mut output.clone())?
                && !rest.is_wrong()
            {
                let reason = |line: &String| {
                    format!(
                        "`{}` is no prompt, and no such result is expected.",
                        revealed(&shortened(line.trim(), 60))
                    )
                };
                review.rewordings = rest.rewordings;
                review
                    .rewordings
                    .extend(extra.iter().map(|it| wording(it).wrong(reason(it))));
            }
        }
        show_as_dialogue(case, &run, &turns, &mut review);
        if review.is_wrong() && review.rewordings.is_empty() {
            return Ok(review);
        }
        let ours = |turn: usize| turns.get(turn).map(Turn::printed).unwrap_or_default();
        for (index, turn) in case.dialogue.iter().enumerate() {
            for line in turn.doubtful.iter().filter(|it| !ours(index).contains(*it)) {
                let (whole, theirs) = (ours(index), blanked(line, &input));
                if let Some(own) = whole.lines().find(|it| {
                    shape(it) == shape(line) && it.trim().to_lowercase() != line.to_lowercase()
                }) {
                    let difference = diff::between(&tidy(line), &tidy(own.trim()));
                    let message = format!(
                        "The output has `{}` where `{}` was expected.",
                        revealed(own.trim()),
                        revealed(line)
                    );
                    return Ok(Comparison::Different(Difference {
                        message,
                        ..difference
                    })
                    .into());
                }
                let reason = "The model's line may be a prompt, or a result.".to_owned();
                let own = Rewording::outside_results(NOTHING.to_owned(), "", Some(theirs));
                found.push(
                    own.for_that_line()
                        .costing(WordingDecision::Right)
                        .undecided(reason),
                );
            }
            // Prompts that are not free are wording.
            let own = turns.get(index).map_or("", |it| it.prompt.trim());
            if !case.free_prompts && own != turn.prompt.trim() {
                let [own_form, theirs] =
                    [own, &turn.prompt].map(|it| blanked(&it.replace('\n', " "), &input));
                let own_form = if own.is_empty() {
                    NOTHING.to_owned()
                } else {
                    own_form
                };
                found.push(Rewording::outside_results(own_form, own, Some(theirs)));
            }
        }
        if !found.is_empty() && matches!(review.comparison, Comparison::Same) && !case.free_prompts
        {
            let whole =
                [course_textio::decode(&case.expected), as_text(&printed)].map(|it| tidy(&it));
            review.comparison = Comparison::Wording(diff::between(&whole[0], &whole[1]));
        }
        Ok(review.with(found))
    }

    fn is_new(&self, line: &str) -> bool {
        !self.values.0.result_shapes.contains(&shape(line))
    }

    /// Takes out what the student prints where the model only asks again for the same value.
    fn take_complaints(&self, case: &Case, turns: &mut [Turn]) -> Result<Vec<String>> {
        let (model, mut taken) = (&case.dialogue, Vec::new());
        let reads = model.len().min(turns.len()).saturating_sub(1);
        for index in (1..reads).filter(|&it| model[it].is_silent()) {
            let lines = turns[index]
                .result
                .lines()
                .filter(|it| !it.trim().is_empty());
            let lines = Vec::from_iter(lines.map(str::to_owned));
            // Where the model has a result for other values, its silence is one too.
            let is_telling = || {
                let asked = shape(&model[index - 1].prompt);
                self.values.0.answered_prompts.contains(&asked)
                    && !lines
                        .iter()
                        .any(|it| complains(it) || it.split_whitespace().count() > 2)
            };
            let is_new = !lines.is_empty() && lines.iter().all(|it| self.is_new(it));
            if is_new && !is_telling() && (self.asks_again)(case, index)? {
                let turn = &mut turns[index];
                turn.prompt.insert_str(0, &std::mem::take(&mut turn.result));
                taken.extend(lines);
            }
        }
        Ok(taken)
    }

    /// Takes out the lines that are like none of the model's. Where results may be in other words,
    /// that is known only in a turn in which the model has none.
    fn take_extra_lines(&self, case: &Case, turns: &mut [Turn]) -> Vec<String> {
        let mut taken = Vec::new();
        for (index, turn) in turns.iter_mut().enumerate() {
            if !case.judges_values() || case.dialogue.get(index).is_some_and(Turn::is_silent) {
                let lines = turn.result.split_inclusive('\n').map(str::to_owned);
                let is_extra = |it: &String| it.contains(char::is_alphabetic) && self.is_new(it);
                let (extra, kept): (Vec<_>, Vec<_>) = lines.partition(is_extra);
                if !extra.is_empty() {
                    turn.result = kept.concat();
                    turn.result
                        .truncate(if turn.is_silent() { 0 } else { usize::MAX });
                }
                taken.extend(extra);
            }
        }
        taken
    }

    /// The least change of settings under which a failed answer would pass, if there is one.
    pub fn leniency_needed(
        &self,
        case: &Case,
        output: &Output,
        turns: Option<&[Turn]>,
    ) -> Result<Option<Leniency>> {
        let traits = self.checker.traits();
        if !traits.reads_dialogue
            || traits.reads_values
            || traits.expects_own_work
            || traits.runs_program
        {
            return Ok(None);
        }
        let free = Case {
            free_prompts: true,
            ..case.clone()
        };
        let passes = |judge: Self| {
            let review = judge.review(&free, &mut output.clone(), turns)?;
            // A line that is only added is no other wording, and may be a result.
            let wordings = || review.rewordings.iter().map(|it| &it.wording);
            let only_adds = wordings().count() > 0 && wordings().all(|it| it.model.is_empty());
            anyhow::Ok(!review.is_wrong() && !only_adds && !wordings().any(|it| it.undecided))
        };
        let has_prompts = output.reads.last().is_some_and(|&it| it > 0)
            || case
                .dialogue
                .iter()
                .any(|turn| !turn.prompt.trim().is_empty());
        if !case.free_prompts && has_prompts && passes(*self)? {
            return Ok(Some(Leniency::FreePrompts));
        }
        // Other spacing, capitals or decimals are better told as what they are.
        let letters = |text: &str| {
            text.to_lowercase()
                .replace(|c: char| !c.is_alphabetic(), "")
        };
        let has_other_words = letters(&results_of(case)) != letters(&output.plain_text());
        let by_values = Self {
            checker: self.values,
            ..*self
        };
        let passes = self.values.0.is_informed && has_other_words && passes(by_values)?;
        Ok(passes.then_some(Leniency::Values))
    }
}
