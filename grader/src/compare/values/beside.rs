//! Weighs one of the student's lines against the model's line that it stands for.

use std::collections::BTreeSet;

use super::context::{Context, in_place_of, quoted};
use super::doubts::{doubt, unmatched};
use super::items::{Item, Kind, meanings_of};
use super::notation::has_other_decimals;
use super::reading::{Line, Role};
use super::refusals::refuses_alike;
use crate::compare::general::tokens_match;
use crate::compare::meanings::Meaning;
use crate::compare::rewording::Rewording;
use crate::compare::words::{denies, refuses, shape};

pub struct Beside<'a> {
    pub context: &'a Context<'a>,
    pub ours: &'a Line<'a>,
    pub theirs: Option<&'a Line<'a>>,
    /// The choices that it lacks, and those that it adds.
    pub lacked: Vec<&'a Item<'a>>,
    pub added: Vec<&'a Item<'a>>,
}

pub fn lacks(text: &str) -> String {
    format!(
        "The output lacks {}, or has it in another place.",
        quoted(text.trim())
    )
}

fn choices(line: &Line) -> BTreeSet<String> {
    line.with(Role::Choice).map(Item::stem).collect()
}

/// A message that has no alternative says only that it is there.
pub fn meaning_of(line: &Line) -> BTreeSet<String> {
    let mut meaning = choices(line);
    meaning.extend(line.is_message.then(String::new));
    meaning
}

pub fn is_computed(context: &Context, stem: &String) -> bool {
    context.literals.is_some_and(|it| !it.contains(stem))
}

pub fn substitute(mut own: Rewording, theirs: &Line) -> Rewording {
    own.is_substitute = true;
    let reason = format!("It may not mean {}.", quoted(theirs.text.trim()));
    own.for_that_line().undecided(reason)
}

impl Beside<'_> {
    pub fn rewording(&self) -> Rewording {
        let mut own = Rewording::new(
            self.ours.blanked(),
            self.ours.text,
            self.theirs.map(Line::blanked),
        );
        own.new_words = self.new_words();
        own.stands_for = self.theirs.map(meaning_of).unwrap_or_default();
        if !self.added.is_empty() && self.qualifiers().is_empty() && !self.has_other_subject() {
            own.other_choices = self.added.iter().map(|it| it.stem()).collect();
        }
        own
    }

    fn new_words(&self) -> BTreeSet<String> {
        let theirs = self.theirs.map(Line::words).unwrap_or_default();
        // A sentence that is repeated whole may have words that the source has too.
        let is_in_sentence = |item: &Item| {
            let typed = self.context.input.lines_in(self.ours.text);
            typed
                .iter()
                .any(|it| it.contains(' ') && it.contains(item.text))
        };
        let is_echo = |it: &&Item| {
            self.context.input.has_word(it)
                && (it.is_letter() || is_computed(self.context, &it.stem()) || is_in_sentence(it))
        };
        let echoes =
            BTreeSet::from_iter(self.ours.with(Role::Label).filter(is_echo).map(Item::stem));
        &(&self.ours.words() - &theirs) - &(&choices(self.ours) | &echoes)
    }

    /// Whether only spaces differ, and numbers within the tolerance.
    pub fn is_same(&self) -> bool {
        let options = self.context.case.checker.options;
        let is_equal = |(a, b): (&Item, &Item)| match a.kind {
            Kind::Number => {
                a.text.contains(',') == b.text.contains(',')
                    && (tokens_match(options, &a.digits(), &b.digits())
                        || has_other_decimals(self.context, a, b))
            }
            _ => tokens_match(options, a.text, b.text),
        };
        self.theirs.is_some_and(|theirs| {
            let (want, own) = (theirs.with(Role::Value), self.ours.with(Role::Value));
            self.lacked.is_empty()
                && tokens_match(options, &theirs.blanked(), &self.ours.blanked())
                && want.clone().count() == own.clone().count()
                && want.zip(own).all(is_equal)
        })
    }

    /// Whether the model's line has values and no alternative, so that all its words are labels.
    pub fn is_fixed(&self) -> bool {
        let fixed = &self.context.vocabulary.fixed_lines;
        self.theirs.is_some_and(|it| {
            it.with(Role::Value).next().is_some() && fixed.contains(&it.blanked())
        })
    }

    /// Whether its only words of its own are known synonyms of this one, as `Draw` is of `Tie`.
    fn has_synonym(&self, item: &Item) -> bool {
        let new_words = self.new_words();
        let own = self
            .ours
            .with(Role::Label)
            .filter(|it| new_words.contains(&it.stem()));
        let mut own = own
            .filter(|it| !meanings_of(it).any(|it| it.family == "angle"))
            .peekable();
        let is_meant =
            |it: Meaning| it.family != "direction" && meanings_of(item).any(|want| want == it);
        own.peek().is_some() && own.all(|it| meanings_of(it).any(is_meant))
    }

    /// The choices that it lacks and may not leave out.
    fn needed(&self) -> impl Iterator<Item = &Item<'_>> {
        let commanded = &self.context.vocabulary.commanded;
        self.lacked
            .iter()
            .copied()
            .filter(|it| !commanded.contains(&it.stem()) && !self.has_synonym(it))
    }

    /// A sentence, if the line says what the model says for other inputs.
    pub fn other_answer(&self) -> Option<String> {
        let vocabulary = self.context.vocabulary;
        let (said, wanted) = (
            choices(self.ours),
            self.theirs.map(choices).unwrap_or_default(),
        );
        let is_not = |it: &Item| it.stem() == "not";
        let is_shorter = self
            .needed()
            .any(|it| is_not(it) || self.new_words().is_empty());
        let adds = |answer: &BTreeSet<String>| {
            self.added
                .iter()
                .any(|it| answer.contains(&it.stem()) && (!is_not(it) || answer.len() > 1))
        };
        let is_plain = |it: &BTreeSet<String>| {
            self.lacked.is_empty() || (self.qualifiers().is_subset(it) && !self.has_other_subject())
        };
        let mut given = vocabulary
            .answers
            .iter()
            .filter(|it| it.is_subset(&said) && **it != wanted && is_plain(it));
        // `not` in a message that is reworded says nothing by itself.
        let is_denied =
            self.added.iter().any(|it| is_not(it)) && self.lacked.is_empty() && !wanted.is_empty();
        let is_misplaced = self
            .theirs
            .is_none_or(|it| it.is_message && shape(it.text) != shape(self.ours.text))
            && (!said.is_empty() || vocabulary.messages.contains(&self.ours.blanked()))
            && vocabulary.result_shapes.contains(&shape(self.ours.text));
        let is_other = (!self.is_fixed() && given.any(|it| is_shorter || adds(it)))
            || is_denied
            || is_misplaced;
        let too_many = |what, text| format!("The output has a {what} too many: {}.", quoted(text));
        is_other.then(|| match (&self.added[..], &self.lacked[..], self.theirs) {
            ([own], [want], _) => in_place_of(own.text, want.text),
            ([own, ..], [], _) => too_many("value", own.text),
            ([], [want, ..], _) => lacks(want.text),
            (_, _, Some(theirs)) => in_place_of(self.ours.text.trim(), theirs.text.trim()),
            (_, _, None) => too_many("line", self.ours.text),
        })
    }

    /// `Dealer wins` may mean `Player loses`.
    fn has_other_subject(&self) -> bool {
        let is_contest = |it: &&Item| meanings_of(it).any(|it| it.family == "contest");
        let subject = |line: &Line| {
            let verb = line.items.iter().position(|it| is_contest(&&it.0))?;
            let (item, role) = line.items[..verb].last()?;
            (*role == Role::Label && line.words().contains(&item.stem())).then(|| item.stem())
        };
        let both = self.theirs.and_then(subject).zip(subject(self.ours));
        both.is_some_and(|(a, b)| a != b)
    }

    /// Whether it is a message with the model's words or their synonyms, or a refusal like the model's.
    fn is_same_message(&self, message: &Line) -> bool {
        let (roles, ours) = ([Role::Label, Role::Choice], self.ours);
        let has_same_words = || {
            let must_stay = |it: &(Item, Role)| {
                (it.0.is_letter() && it.0.text != "a")
                    || meanings_of(&it.0).any(|it| it.family == "direction")
            };
            unmatched(message, &roles, &[ours]).is_empty()
                && unmatched(ours, &roles, &[message]).is_empty()
                && !message.items.iter().any(must_stay)
        };
        let is_reworded = || {
            ((refuses(message.text) && refuses(ours.text)) || has_same_words())
                && doubt(message, &[], ours).is_none()
        };
        message.is_message
            && !message.words().is_empty()
            && self.added.iter().all(|it| it.stem() == "not")
            && ((self.added.is_empty() && is_reworded())
                || refuses_alike(self.context.vocabulary, message, ours))
    }

    /// Whether it has the right answer, and another's word in a sentence of its own, as in `Too high,
    /// go low` or `odd, not even`.
    pub fn may_explain_its_answer(&self) -> bool {
        let is_other = |it: &&Item| it.stem() != "not";
        self.lacked.is_empty()
            && self.theirs.is_some_and(|it| !choices(it).is_empty())
            && self.added.iter().any(is_other)
            && !(self.new_words().is_empty() && self.qualifiers().is_empty())
    }

    /// `None` if it lacks no choice that it needs.
    pub fn as_substitute(&self, own: Rewording) -> Result<Option<Rewording>, String> {
        let Some((theirs, first)) = self.theirs.zip(self.needed().next()) else {
            if let Some(message) = self.lone_message().filter(|_| self.computes_a_word(&own)) {
                return Err(lacks(message.text));
            }
            let is_kept = |it: &Line| self.echoes_message(it) || self.is_same_message(it);
            let message = self.lone_message().filter(|it| !is_kept(it));
            return Ok(message.map(|it| substitute(own, it)));
        };
        if self.is_same_message(theirs) {
            return Ok(Some(Rewording {
                is_substitute: true,
                ..own
            }));
        }
        let (wanted, kept) = (choices(theirs), choices(self.ours));
        let numbers = |line: &Line| {
            line.items
                .iter()
                .filter(|it| it.0.kind == Kind::Number)
                .count()
        };
        let is_spelt_out = |letter: &Item| {
            own.new_words
                .iter()
                .any(|it| it.len() > 2 && it.starts_with(&letter.text.to_lowercase()))
        };
        let has_some = !wanted.is_disjoint(&kept)
            || !self.qualifiers().is_empty()
            || numbers(self.ours) > numbers(theirs)
            || (theirs.is_message && (&theirs.words() & &self.ours.words()).len() > 1);
        if own.new_words.iter().any(|it| is_computed(self.context, it))
            || self.needed().any(|it| it.is_letter() && !is_spelt_out(it))
            || (own.new_words.is_empty() && !has_some)
        {
            return Err(lacks(first.text));
        }
        Ok(Some(substitute(own, theirs)))
    }

    /// The model's line, if it is a message that has no alternative.
    pub fn lone_message(&self) -> Option<&Line<'_>> {
        self.theirs
            .filter(|it| it.is_message && choices(it).is_empty())
    }

    /// Whether it has that message as a clause, or a word of it and nothing that may turn it round.
    /// Where the message refuses the input, so may any other words.
    fn echoes_message(&self, message: &Line) -> bool {
        let (theirs, ours) = (message.words(), self.ours.words());
        let mut clauses = self.ours.text.split([',', ':', '.', '!']);
        let (said, text) = (
            message.text.trim().trim_end_matches(['.', '!']),
            self.ours.text,
        );
        if clauses.any(|it| it.trim().eq_ignore_ascii_case(said)) {
            true
        } else if theirs.intersection(&ours).any(|it| it != "not") {
            doubt(message, &[], self.ours).is_none()
        } else {
            ((refuses(said) || said.to_lowercase().contains("must")) && refuses(text))
                || (denies(said) && text.eq_ignore_ascii_case("none"))
        }
    }

    /// Its denials and comparisons that the model's line lacks. With one, as in `not even` or
    /// `above zero`, a word for another answer may be part of the right one.
    fn qualifiers(&self) -> BTreeSet<String> {
        let compares = ["than", "above", "below", "over", "under", "<", ">"];
        let of = |line: &Line| {
            let all = line.items.iter().map(|it| it.0.stem());
            BTreeSet::from_iter(all.filter(|it| denies(it) || compares.contains(&&**it)))
        };
        &of(self.ours) - &self.theirs.map(of).unwrap_or_default()
    }

    /// Whether it has a word that is neither in the program's own text nor typed, such as `Infinity`.
    pub fn computes_a_word(&self, own: &Rewording) -> bool {
        own.new_words
            .iter()
            .any(|it| is_computed(self.context, it) && !self.context.input.has_in_any_case(it))
    }

    pub fn lacks_a_plus(&self) -> bool {
        let mut values = self.theirs.iter().flat_map(|it| it.with(Role::Value));
        values.any(|it| it.text.starts_with('+')) && !self.ours.text.contains('+')
    }

    /// Whether the model's line says nothing but what was typed. An added line may be taken for any
    /// such line, unless it is a title.
    pub fn answer_was_typed(&self, model: &[Line]) -> bool {
        let input = self.context.input;
        let is_typed = |it: &Item| input.has_word(it) || input.has_value(it);
        let is_answer = |it: &Line| {
            let mut values = it.with(Role::Value).peekable();
            values.peek().is_some() && values.all(is_typed) && meaning_of(it).is_empty()
        };
        match self.theirs {
            Some(theirs) => is_answer(theirs),
            None if self.ours.words().is_empty() => true,
            None => !self.ours.text.ends_with(':') && model.iter().take(100).any(is_answer),
        }
    }
}
