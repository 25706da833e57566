//! Judges a program's output as a dialogue, in which what it prints to ask for input may be free.

use anyhow::Result;

use super::checker::{Checker, Review, Setting};
use super::diff;
use super::diff::tidy;
use super::difference::{Comparison, Output};
use super::extra_lines::{
    doubt_fixed_endings, is_plain_request, lines_before_reads, take_complaints, take_extra_lines,
    takes_leave,
};
use super::prompt_wordings::prompt_wordings;
use super::prompts::{
    Dialogues, Transcript, find_prompts, own_output, results_in, without_last_request,
    without_leading_blank_lines,
};
use super::rewording::Rewording;
use super::shown_dialogue::show_as_dialogue;
use super::values::{Input, OTHER_DECIMALS, Values, blanked};
use crate::model::{Case, Turn, Wording, WordingDecision};
use crate::text::{as_text, revealed, shortened};

/// How the assignment would have to be set for an answer to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leniency {
    FreePrompts,
    Values,
    /// Staff would have to accept a value that is shown besides the results.
    ShownValues,
    /// `values` would pass it, but it has an undecided word, or differs only in layout.
    PerhapsValues,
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

/// `None` unless the pattern has each of the model's prompts in turn, escaped or not.
pub fn pattern_without_prompts(pattern: &[u8], dialogue: &[Turn]) -> Option<String> {
    let (pattern, mut kept) = (course_textio::decode(pattern), String::new());
    let mut rest = &*pattern;
    for prompt in dialogue
        .iter()
        .map(|it| &it.prompt)
        .filter(|it| !it.is_empty())
    {
        let (before, after) = rest
            .split_once(&regex::escape(prompt))
            .or(rest.split_once(prompt))?;
        (kept, rest) = (kept + without_leading_blank_lines(before), after);
    }
    (rest.len() < pattern.len()).then(|| kept + without_leading_blank_lines(rest))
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
        let mut found = find_prompts(runs, self.setting.source, Some(&self.values.0), &asks_again)?;
        doubt_fixed_endings(&mut found.turns);
        Ok(found)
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
        if !(traits.reads_dialogue || case.call().is_some()) {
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
                stdout: with_own_output(case, &output.stdout, &text),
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
            _ if traits.expects_pattern => pattern_without_prompts(&case.expected, &case.dialogue)
                .map_or(case.expected.clone(), |it| it.into_bytes().into()),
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
        let before_reads = lines_before_reads(&turns);
        let wording = |line: &str| Rewording {
            precedes_read: before_reads.contains(line.trim()),
            ..Rewording::outside_results(blanked(line, &input), line, None)
        };
        let (vocabulary, mut found) = (&self.values.0, Vec::new());
        if !matches!(
            review.comparison,
            Comparison::Same | Comparison::ExtraCredit
        ) {
            for line in take_complaints(vocabulary, case, &mut turns, self.asks_again)? {
                found.push(wording(&line).free_until_decided("The model only asks again here."));
            }
            if !found.is_empty() {
                review = judge(&turns, output)?;
            }
        }
        let endings = turns.last().map_or(&[][..], |it| &it.doubtful);
        let is_ending = |line: &str| endings.iter().any(|it| it == line.trim());
        for own in &mut review.rewordings {
            let (line, is_added) = (&own.wording.example, own.wording.model.is_empty());
            own.precedes_read = before_reads.contains(line);
            if is_added && is_ending(line) && takes_leave(line) && !own.wording.undecided {
                own.wording.decision = WordingDecision::Right;
            }
        }
        let mut fewer = turns.clone();
        if review.is_wrong()
            && review.rewordings.is_empty()
            && !traits.runs_program
            && let extra = take_extra_lines(vocabulary, case, &mut fewer)
            && !extra.is_empty()
            && let rest = judge(&fewer, &mut output.clone())?
            && !rest.is_wrong()
        {
            // The lines are only added, so staff may accept them.
            let last_lines = turns
                .last()
                .into_iter()
                .flat_map(|it| it.result.lines().rev());
            let last_lines = last_lines.map(str::trim).filter(|it| !it.is_empty());
            let is_extra = |line: &str| extra.iter().any(|it| it.trim() == line);
            let farewells =
                Vec::from_iter(last_lines.take_while(|it| is_ending(it) && is_extra(it)));
            found.extend(extra.iter().map(|line| match wording(line) {
                own if is_ending(line) && takes_leave(line) => own.costing(WordingDecision::Right),
                own if farewells.contains(&line.trim()) => {
                    own.free_until_decided("It may be only a farewell.")
                }
                own if is_ending(line) => own.failing_until_decided("It may be only a heading."),
                own if own.precedes_read && is_plain_request(line) => {
                    own.free_until_decided("It may be a prompt, though it varies with the input.")
                }
                own => own.added(format!(
                    "`{}` is no prompt, and no such result is expected.",
                    revealed(&shortened(line.trim(), 60))
                )),
            }));
            match found
                .iter()
                .all(|it| it.wording.decision == WordingDecision::Right)
            {
                true => review = rest,
                false => review.rewordings = rest.rewordings,
            }
        } else if review.is_wrong() && review.rewordings.is_empty() {
            show_as_dialogue(case, &run, &turns, &mut review);
            return Ok(review);
        }
        show_as_dialogue(case, &run, &turns, &mut review);
        match prompt_wordings(vocabulary, &run, &fewer) {
            Ok(more) => found.extend(more),
            Err(difference) => return Ok(Comparison::Different(difference).into()),
        }
        // A checker program's own remark on the wording must stand beside these.
        if let Comparison::Wording(own) = &review.comparison
            && review.rewordings.is_empty()
            && !found.is_empty()
        {
            found.push(Rewording::outside_results(own.message.clone(), "", None));
        }
        let costs = found
            .iter()
            .any(|it| it.wording.decision == WordingDecision::Wording);
        if costs && matches!(review.comparison, Comparison::Same) {
            let whole =
                [course_textio::decode(&case.expected), as_text(&printed)].map(|it| tidy(&it));
            review.comparison = Comparison::Wording(diff::between(&whole[0], &whole[1]));
        }
        Ok(review.with(found))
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
        // Whether it passes beyond doubt, if it passes.
        let passes = |judge: Self, output: &mut Output| {
            let review = judge.review(&free, output, turns)?;
            // A line that is only added is no other wording, and may be a result.
            let wordings = || review.rewordings.iter().map(|it| &it.wording);
            let is_added = |it: &Wording| it.model.is_empty() && !it.example.is_empty();
            let only_adds = wordings().count() > 0 && wordings().all(is_added);
            let is_sure = !wordings().any(|it| it.undecided && it.text != OTHER_DECIMALS);
            anyhow::Ok((!review.is_wrong() && !only_adds).then_some(is_sure))
        };
        let has_prompts = output.reads.last().is_some_and(|&it| it > 0)
            || case
                .dialogue
                .iter()
                .any(|turn| !turn.prompt.trim().is_empty());
        if !case.free_prompts && has_prompts && passes(*self, &mut output.clone())? == Some(true) {
            return Ok(Some(Leniency::FreePrompts));
        }
        // Other spacing, capitals or decimals are better told as what they are.
        let letters = |text: &str| {
            text.to_lowercase()
                .replace(|c: char| !c.is_alphabetic(), "")
        };
        let by_values = Self {
            checker: self.values,
            ..*self
        };
        let mut results = output.clone();
        if !self.values.0.is_informed {
            return Ok(None);
        }
        Ok(match passes(by_values, &mut results)? {
            Some(true) if letters(&results_of(case)) != letters(&results.plain_text()) => {
                Some(Leniency::Values)
            }
            Some(_) if case.free_prompts => Some(Leniency::PerhapsValues),
            _ => None,
        })
    }
}
