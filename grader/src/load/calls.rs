//! `[[problem.call]]` tables, read into cases and the harnesses that make the calls.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml::Spanned;

use super::reader::Reader;
use super::spec::{CallSpec, ProblemSpec};
use crate::compare::{CallChecker, Checker};
use crate::language::Program;
use crate::language::harness::words_of;
use crate::model::{Call, Case, CheckerChoice, Entry, Harness, Reply, Value, table_fits};
use crate::text::{paths, shortened};

/// Only in Python can a student's function take the place of a built-in that the call uses.
fn not_defined_by(model: &Program, call: &Call) -> Vec<String> {
    let texts = model.files.iter().map(|it| it.text.as_str());
    if !model.language.scripted || texts.clone().any(|it| it.contains("import *")) {
        return Vec::new();
    }
    let parts = [&call.setup, &call.expression]
        .into_iter()
        .chain(&call.leaves);
    let mut words = BTreeSet::from_iter(parts.flat_map(|it| words_of(it)));
    let definition =
        regex::regex!(r"(?m)\b(?:def|class) +\w+|\b(?:global|import) .*|^\w[\w, ]*[:=]");
    let defined = texts.flat_map(|it| definition.find_iter(it));
    for name in defined.flat_map(|it| words_of(it.as_str())) {
        words.remove(name);
    }
    words.into_iter().map(str::to_owned).collect()
}

/// The lines by which a Python model gets what the call passes to it, such as `np` or `date`. A
/// student may import those another way, or not at all.
fn borrowed_imports(model: &Program, support: &[&str], call: &Call) -> String {
    let mut files = Vec::from_iter(&model.files);
    files.retain(|it| it.name.ends_with(".py"));
    let model = String::from_iter(files.iter().flat_map(|it| [&*it.text, "\n"]));
    let code = format!(
        "{}\n{}\n{}",
        call.setup,
        call.expression,
        call.leaves.join("\n")
    );
    let names = regex::regex!(r#""[^"]*"|'[^']*'|\.?\w+(=\b)?"#).find_iter(&code);
    let names = Vec::from_iter(names.map(|it| it.as_str()));
    // Otherwise the import is itself the model's answer, as `from math import gcd` may be.
    let mut defined = regex::regex!(r"(?m)^(?:def|class) +(\w+)").captures_iter(&model);
    if !defined.any(|it| names.contains(&&it[1])) {
        return String::new();
    }
    let own = files
        .iter()
        .map(|it| &*it.name)
        .chain(support.iter().copied());
    let own = Vec::from_iter(own.flat_map(|it| it.split(['/', '.'])));
    let import = regex::regex!(r"(?m)^(from +(\w+)[\w.]* +)?import +(?:\(([^)]*)|([^#;\n]*))");
    let mut lines = String::new();
    for found in import.captures_iter(&model) {
        let part = |at| found.get(at).map_or("", |it| it.as_str());
        for item in [part(3), part(4)].concat().split(',').map(str::trim) {
            let name = item.rsplit(' ').next().and_then(|it| it.split('.').next());
            let is_own = own.contains(&part(2)) || words_of(item).any(|it| own.contains(&it));
            let is_imported =
                |line: &str| line.contains("import ") && words_of(line).any(|it| Some(it) == name);
            let is_there = call.setup.lines().chain(lines.lines()).any(is_imported);
            if name.is_some_and(|it| names.contains(&it)) && !is_own && !is_there {
                lines += &format!("{}import {item}\n", part(1));
            }
        }
    }
    lines
}

impl Reader<'_> {
    /// Public and hidden calls get a harness each.
    pub fn calls(
        &mut self,
        spec: &ProblemSpec,
        model: Option<&Program>,
        support: &[&str],
    ) -> (Vec<Case>, Vec<Harness>) {
        let mut cases = Vec::new();
        let mut harnesses: Vec<(bool, Vec<Call>)> = Vec::new();
        for (number, table) in (1..).zip(&spec.call) {
            let own = table.get_ref();
            let name = own.name.clone().unwrap_or(format!("call-{number}"));
            let mut case = Case::new(&name, CheckerChoice::named(CallChecker.name()));
            for (_, settings) in self
                .case_settings(spec)
                .iter()
                .filter(|(pattern, it)| table_fits(pattern, it.hidden, &name))
            {
                settings.apply(&mut case);
            }
            self.settings(
                &own.weight,
                own.hidden,
                &own.hint,
                &own.description,
                &own.seconds,
            )
            .apply(&mut case);
            let (mut call, expected) = self.call(number, table);
            if let Some(model) = model {
                call.setup = (borrowed_imports(model, support, &call) + &call.setup)
                    .trim_end()
                    .to_owned();
            }
            let code = format!("{} {}", call.setup, call.expression);
            let is_made = |class: &&str| {
                ['(', '<']
                    .iter()
                    .any(|it| code.contains(&format!("new {class}{it}")))
            };
            let classes = spec
                .files
                .iter()
                .filter_map(|it| paths::base(it.get_ref()).strip_suffix(".java"));
            call.classes = classes.filter(is_made).map(str::to_owned).collect();
            call.not_the_models = model.map_or(Vec::new(), |it| not_defined_by(it, &call));
            if !case.hidden && own.name.is_none() && case.description.is_none() {
                case.description = Some(shortened(&call.expression.replace('\n', " "), 60));
            }
            let harness = harnesses
                .iter()
                .position(|(hidden, _)| *hidden == case.hidden)
                .unwrap_or_else(|| {
                    harnesses.push((case.hidden, Vec::new()));
                    harnesses.len() - 1
                });
            harnesses[harness].1.push(call.clone());
            (case.stdin, case.expected) = (call.request(false), expected.to_bytes());
            case.status = call.only_prints().then_some(0);
            let is_printing = call.minds_printing || self.recording;
            case.free_prompts = spec.has_free_prompts() && is_printing && !call.input.is_empty();
            case.entry = Entry::Call(harness, Arc::new(call));
            cases.push(case);
        }
        (
            cases,
            harnesses
                .into_iter()
                .map(|(_, calls)| Harness::Calls(calls))
                .collect(),
        )
    }

    fn call(&mut self, number: usize, table: &Spanned<CallSpec>) -> (Call, Reply) {
        let spec = table.get_ref();
        let expression = spec.call.get_ref().trim().trim_end_matches(';').to_owned();
        if expression.is_empty() {
            self.fault(
                &spec.call,
                "`call` is empty. Write an expression, such as \"add(1, 2)\"",
            );
        }
        if let (Some(raises), Some(_)) =
            (&spec.raises, spec.returns.as_ref().or(spec.leaves.as_ref()))
        {
            self.fault(
                raises,
                "a call that `raises` has no `returns` and no `leaves`",
            );
        }
        let returned = spec
            .returns
            .as_ref()
            .map(|it| self.literal(it, it.get_ref()));
        let (mut leaves, mut left) = (Vec::new(), Vec::new());
        match spec.leaves.as_ref().map(|it| (it, it.get_ref())) {
            None => {}
            Some((at, toml::Value::Table(values))) => {
                leaves.extend(values.keys().cloned());
                left.extend(values.values().map(|value| self.literal(at, value)));
            }
            Some((_, toml::Value::Array(names))) if names.iter().all(toml::Value::is_str) => {
                leaves.extend(names.iter().filter_map(toml::Value::as_str).map(str::to_owned));
            }
            Some((at, _)) => self.fault(at, "`leaves` is a table of expressions and their values, such as { items = \"[1, 2]\" }"),
        }
        let has_nothing = returned.is_none()
            && spec.raises.is_none()
            && spec.prints.is_none()
            && leaves.is_empty();
        let is_open = has_nothing || left.len() < leaves.len();
        if is_open && !self.recording {
            self.fault(&spec.call, "this call has no result yet. Give it `returns`, `raises`, `prints` or `leaves`, or run `grader record`");
        }
        let shape = |text: &String| Value::parse(text).map(|it| it.shape()).unwrap_or_default();
        let shapes = [returned.as_ref().map(shape).unwrap_or_default()]
            .into_iter()
            .chain(left.iter().map(shape));
        let only_prints = spec.prints.is_some() && returned.is_none() && leaves.is_empty();
        let has_fields = |text: &String| Value::parse(text).is_some_and(|it| it.may_have_fields());
        let wants_fields = [returned.as_ref().map_or(is_open, has_fields)]
            .into_iter()
            .chain((0..leaves.len()).map(|at| left.get(at).is_none_or(has_fields)));
        let field = regex::regex!(r"[(,] *([A-Za-z]\w*) *=");
        let fields = returned
            .iter()
            .chain(&left)
            .flat_map(|it| field.captures_iter(it));
        let fields = BTreeSet::from_iter(fields.map(|it| it[1].to_owned()));
        let call = Call {
            fields: fields.into_iter().collect(),
            not_the_models: Vec::new(),
            number,
            line: self.manifest.place(&spec.call.span()).line,
            wants_fields: wants_fields.collect(),
            expression,
            setup: spec.setup.clone(),
            cleanup: spec.cleanup.clone(),
            input: spec.input.clone(),
            classes: Vec::new(),
            leaves,
            shapes: shapes.filter(|_| !is_open || returned.is_some()).collect(),
            minds_result: returned.is_some(),
            minds_printing: spec.prints.is_some(),
            catches: spec.raises.is_some() || (self.recording && !only_prints),
            tolerance: self.optional_number(&spec.tolerance, "tolerance", 0.0..=1e9),
        };
        let raised = spec
            .raises
            .as_ref()
            .map(|it| it.get_ref().trim().to_owned());
        let expected = Reply {
            printed: spec.prints.clone().unwrap_or_default(),
            returned: returned.or(raised.is_none().then(String::new)),
            raised,
            left,
            ..Reply::default()
        };
        (call, expected)
    }

    /// A value is written in quotes, as its language writes it. A number or a list may do without.
    fn literal<T>(&mut self, at: &Spanned<T>, value: &toml::Value) -> String {
        let text = value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned);
        if Value::parse(&text).is_none() {
            let message = format!(
                "`{}` is no plain value. Write a number, a list, a map or a set, and give a string its own quotes: '\"two words\"'",
                shortened(&text, 60)
            );
            self.fault(at, message);
        }
        text
    }
}
