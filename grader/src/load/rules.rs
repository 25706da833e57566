//! `[[problem.rule]]` tables.

use toml::Spanned;

use super::reader::{PERCENT, Reader};
use super::spec::RuleSpec;
use crate::model::{Rule, RuleSet};
use crate::text::unknown;

impl Reader<'_> {
    pub fn rules(&mut self, spanned: &Spanned<RuleSpec>) -> RuleSet {
        let spec = spanned.get_ref();
        let plain = [
            Rule::NoLoops,
            Rule::Recursion,
            Rule::DynamicAllocation,
            Rule::Pledge,
            Rule::Collaboration,
        ];
        let names = plain.each_ref().map(Rule::name);
        let mut rules = Vec::new();
        if let Some(required) = &spec.require {
            for name in &required.get_ref().0 {
                match names.iter().position(|known| known == name) {
                    Some(index) => rules.push(plain[index].clone()),
                    None => self.fault(
                        required,
                        unknown("rule", name, names.iter().map(String::as_str)),
                    ),
                }
            }
        }
        let mut add = |names: &[String], rule: fn(String) -> Rule| {
            rules.extend(names.iter().cloned().map(rule));
        };
        add(&spec.require_calls, Rule::RequireCall);
        add(&spec.forbid_calls, Rule::ForbidCall);
        add(&spec.require_includes, Rule::RequireInclude);
        add(&spec.forbid_includes, Rule::ForbidInclude);
        if rules.is_empty() && spec.require.is_none() {
            self.fault(
                spanned,
                "this rule asks for nothing. Give it `require`, `require_calls`, \
                 `forbid_calls`, `require_includes` or `forbid_includes`",
            );
        }
        let required = [
            (&spec.require_calls, &spec.forbid_calls),
            (&spec.require_includes, &spec.forbid_includes),
        ];
        for name in required.iter().flat_map(|(required, forbidden)| {
            required.iter().filter(|name| forbidden.contains(name))
        }) {
            self.fault(
                spanned,
                format!("this rule cannot be kept: it both requires and forbids `{name}`"),
            );
        }
        RuleSet {
            rules,
            penalty: self.number(&spec.penalty, "penalty", PERCENT),
        }
    }
}
