//! Several alignments of one program, in one build.
//!
//! Each function gets a copy of its body for each alignment, with that one's declarations in it and a
//! switch at each of its differences. Site 1 chooses among the copies.

use std::collections::BTreeMap;
use std::ops::Range;

use super::difference::Kind;
use super::whole::Alignment;
use crate::edits::change::Change;
use crate::edits::code::Code;
use crate::language::{Edit, Slip, Switch, apply_edits, apply_edits_in, fill};
use crate::mutation::schema::{CHANGE_MARK, Choice, Form, SITE_MARK, Schema, either, with_steps};
use crate::mutation::trial_build::Variant;

pub struct Pool {
    pub alignments: Vec<Alignment>,
    /// The differences of the first alignment, then those of the next.
    pub changes: Vec<Change>,
}

impl Pool {
    pub fn new(alignments: Vec<Alignment>) -> Self {
        let differences = alignments.iter().flat_map(|it| &it.differences);
        let changes = differences.map(|it| Change {
            edits: it.edits.clone(),
            slip: Slip::WrongStatement,
            about: 0..0,
            rank: 0.0,
            is_secret: true,
        });
        Self {
            changes: changes.collect(),
            alignments,
        }
    }

    fn first_change(&self, alignment: usize) -> usize {
        self.alignments[..alignment]
            .iter()
            .map(|it| it.differences.len())
            .sum()
    }

    /// Some of one alignment's differences, with the declarations that they need.
    pub fn variant(&self, alignment: usize, chosen: &[usize]) -> Variant {
        let (first, all) = (
            self.first_change(alignment),
            self.alignments[alignment].with_declarations(chosen),
        );
        all.into_iter().map(|it| first + it).collect()
    }

    /// With the alignments that have these numbers. An error is blamed on a whole alignment.
    pub fn schema(&self, code: &Code, switch: &Switch, held: &[usize]) -> Schema {
        let marked =
            |number: usize, text: &str| format!("\n{CHANGE_MARK}{number}*/{text}\n{SITE_MARK}0*/");
        let (mut edits, mut choices) = (Vec::new(), BTreeMap::new());
        let mut bodies = BTreeMap::<(usize, usize), String>::new();
        for &number in held {
            let (alignment, first) = (&self.alignments[number], self.first_change(number));
            for (at, difference) in alignment.differences.iter().enumerate() {
                let choice = |site, version| Choice {
                    site,
                    version,
                    range: 0..0,
                };
                choices.insert(
                    first + at,
                    vec![choice(1, number + 1), choice(site_of(at), 1)],
                );
                if !alignment
                    .bodies
                    .iter()
                    .any(|(_, inside)| inside.contains(&at))
                {
                    let outer = difference.edits.iter();
                    edits.extend(
                        outer.map(|it| Edit::new(it.range.clone(), marked(number, &it.text))),
                    );
                }
            }
            let writer = Writer {
                text: code.text(),
                switch,
                alignment,
            };
            for (body, inside) in alignment.bodies.iter().filter(|it| !it.1.is_empty()) {
                let copy = marked(number, &writer.write(body.clone(), inside.clone(), &[]));
                let rest = bodies.entry((body.start, body.end));
                let rest = rest.or_insert_with(|| code.text()[body.clone()].to_owned());
                let test = format!("{} == {}", pick(switch, 1), number + 1);
                *rest = format!(
                    "{{{}}}",
                    either(switch, Form::Statement, &test, &copy, rest)
                );
            }
        }
        edits.extend(
            bodies
                .into_iter()
                .map(|((start, end), text)| Edit::new(start..end, text)),
        );
        Schema {
            text: with_steps(code, switch, &apply_edits(code.text(), &edits)),
            choices,
            starts: Vec::new(),
        }
    }
}

/// Only one alignment's copies run at a time, so all can use the same numbers.
fn site_of(difference: usize) -> usize {
    difference + 2
}

fn pick(switch: &Switch, site: usize) -> String {
    fill(&switch.pick, &[("site", &site.to_string())])
}

struct Writer<'a> {
    text: &'a str,
    switch: &'a Switch,
    alignment: &'a Alignment,
}

impl Writer<'_> {
    /// That part of the text, with switches for the differences `inside`, and with `made` made.
    fn write(&self, part: Range<usize>, inside: Range<usize>, made: &[Edit]) -> String {
        let (mut edits, mut end) = (Vec::new(), inside.end);
        while end > inside.start {
            let (at, difference) = (end - 1, &self.alignment.differences[end - 1]);
            end = difference.first_inner;
            let Kind::Switched(site, form) = &difference.kind else {
                edits.extend(difference.edits.iter().cloned());
                continue;
            };
            // Both versions of the whole part have to hold what is made in it.
            let is_whole = *site == part && difference.edits[0].range != part;
            let made = if is_whole { made } else { &[] };
            let old = self.write(site.clone(), end..at, made);
            let new = self.write(site.clone(), end..at, &[&difference.edits, made].concat());
            let test = format!("{} == 0", pick(self.switch, site_of(at)));
            let switched = either(self.switch, *form, &test, &old, &new);
            if is_whole {
                return switched;
            }
            edits.push(Edit::new(site.clone(), switched));
        }
        apply_edits_in(self.text, part, edits.iter().rev().chain(made))
    }
}
