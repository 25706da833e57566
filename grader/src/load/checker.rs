//! A `checker` key, read into a [`CheckerChoice`].

use toml::Spanned;

use super::reader::Reader;
use super::spec::{CheckerSpec, Shorthand};
use crate::builtin::checkers;
use crate::compare::Traits;
use crate::model::{Aspects, CheckerChoice, TokenOptions};
use crate::text::unknown;

impl Reader<'_> {
    pub fn checker(&mut self, spanned: &Spanned<Shorthand<CheckerSpec>>) -> CheckerChoice {
        let spec = &spanned.get_ref().0;
        let mut tolerance = |value, key| self.optional_number(value, key, 0.0..=1e9);
        let options = TokenOptions {
            ignore_case: spec.ignore_case.unwrap_or(false),
            exact_spacing: spec.exact_spacing.unwrap_or(false),
            absolute_tolerance: tolerance(&spec.absolute_tolerance, "absolute_tolerance"),
            relative_tolerance: tolerance(&spec.relative_tolerance, "relative_tolerance"),
        };
        let Some(checker) = checkers().find(|checker| checker.name() == spec.kind) else {
            let known = checkers().map(|checker| checker.name());
            self.fault(spanned, unknown("checker", &spec.kind, known));
            return CheckerChoice::named("lines");
        };
        if !checker.traits().takes_options && options != TokenOptions::default() {
            let only = checkers_that(|traits| traits.takes_options);
            self.fault(
                spanned,
                format!("only the {only} checker has options for case, spacing and tolerance"),
            );
        }
        if !checker.traits().runs_program && spec.args.is_some() {
            let only = checkers_that(|traits| traits.runs_program);
            self.fault(spanned, format!("only the {only} checker has `args`"));
        }
        let aspects = Aspects {
            place: spec.place,
            turn: spec.turn,
            size: spec.size,
            colour: spec.colour,
        };
        if !checker.traits().takes_aspects && aspects != Aspects::default() {
            let only = checkers_that(|traits| traits.takes_aspects);
            self.fault(
                spanned,
                format!("only the {only} checker has options for place, turn, size and colour"),
            );
        }
        CheckerChoice {
            name: checker.name(),
            aspects,
            options,
            arguments: spec.args.clone().unwrap_or_default(),
        }
    }
}

/// Their names, as in "`tokens` or `values`".
pub fn checkers_that(wanted: fn(Traits) -> bool) -> String {
    let names = checkers()
        .filter(|checker| wanted(checker.traits()))
        .map(|checker| format!("`{}`", checker.name()));
    names.collect::<Vec<_>>().join(" or ")
}
