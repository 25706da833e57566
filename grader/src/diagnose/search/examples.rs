//! Makes new cases from a problem's own, by changing or shrinking their input or their call.

use std::sync::Arc;

use fastrand::Rng;

use super::arguments::Arguments;
use super::inputs::Format;
use crate::language::Language;
use crate::model::{Call, Case, Entry};
use crate::text::as_text;

pub struct Examples<'a> {
    /// None is hidden, unless all are.
    pub cases: Vec<&'a Case>,
    format: Format,
    arguments: Arguments,
    /// A driver that is compiled makes only the problem's own calls.
    takes_new_calls: bool,
}

pub fn varying_text(case: &Case) -> String {
    match case.call() {
        Some(call) => call.expression.clone(),
        None if case.is_plain() => as_text(&case.stdin),
        None => String::new(),
    }
}

impl<'a> Examples<'a> {
    pub fn of(cases: &'a [Case], language: &'static Language) -> Self {
        let are_all_hidden = cases.iter().all(|case| case.hidden);
        let is_example = |case: &&Case| {
            case.hidden == are_all_hidden
                && case.stdin.len() < 2000
                && str::from_utf8(&case.stdin).is_ok()
        };
        let cases = Vec::from_iter(cases.iter().filter(is_example));
        let plain = cases.iter().filter(|it| it.is_plain());
        let inputs = plain.filter_map(|it| str::from_utf8(&it.stdin).ok());
        let calls = cases.iter().filter_map(|it| Some(&*it.call()?.expression));
        let mut this = Self {
            format: Format::of(inputs),
            arguments: Arguments::of(language, calls),
            takes_new_calls: language.call_driver().is_some_and(|it| !it.is_compiled),
            cases: Vec::new(),
        };
        this.cases = cases.into_iter().filter(|it| this.can_vary(it)).collect();
        this
    }

    fn can_vary(&self, case: &Case) -> bool {
        case.is_plain() || (self.takes_new_calls && case.call().is_some_and(|it| !it.catches))
    }

    pub fn mutated(&self, case: &Case, random: &mut Rng) -> Case {
        let text = varying_text(case);
        let mutated = match case.call() {
            Some(_) => self.arguments.mutated(&text, random),
            None => self.format.mutated(&text, random),
        };
        with_text(case, &mutated)
    }

    pub fn smaller(&self, case: &Case, most: usize) -> Vec<Case> {
        let texts = match (case.call(), str::from_utf8(&case.stdin)) {
            (Some(call), _) if self.can_vary(case) => self.arguments.smaller(&call.expression),
            (None, Ok(input)) if self.can_vary(case) => self.format.smaller(input),
            _ => Vec::new(),
        };
        let texts = texts.iter().take(most);
        texts.map(|text| with_text(case, text)).collect()
    }
}

/// A case like this one, for which nothing is expected yet.
fn with_text(case: &Case, text: &str) -> Case {
    let (entry, stdin) = match &case.entry {
        Entry::Call(harness, call) => {
            let call = Call {
                expression: text.to_owned(),
                ..Call::clone(call)
            };
            let request = call.request(false);
            (Entry::Call(*harness, Arc::new(call)), request)
        }
        other => (other.clone(), text.as_bytes().into()),
    };
    let name = case.name.trim_start_matches("like ");
    let original = name.split(", with ").next().unwrap_or_default();
    Case {
        name: format!("like {original}, with {text}"),
        entry,
        stdin,
        // The length of this sets how much output is kept.
        expected: vec![0; 2 * case.expected.len() + 500].into(),
        dialogue: Vec::new(),
        ..case.clone()
    }
}
