//! Writes many changes into one source, each behind a switch, so that one build holds them all.
//!
//! A site is a condition, a first value, a statement, the rest of a block or a place between
//! statements. The driver is asked at each site which of its versions to run.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use regex::regex;

use crate::edits::change::{Change, holds};
use crate::edits::code::Code;
use crate::edits::variables::Variable;
use crate::language::{Edit, Node, Switch, Tree, apply_edits, apply_edits_in, fill};

/// Each starts a line, before the number of what the lines from there on belong to.
pub const CHANGE_MARK: &str = "/*grader change ";
pub const SITE_MARK: &str = "/*grader site ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Statement,
    Condition,
    Value,
}

/// They sort so that a site follows those that hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    start: usize,
    is_filled: bool,
    end: Reverse<usize>,
    form: Form,
}

/// One version of one site.
#[derive(Clone, Debug)]
pub struct Choice {
    pub site: usize,
    pub version: usize,
    pub range: Range<usize>,
}

pub struct Schema {
    pub text: String,
    /// For each change that it holds, by its number.
    pub choices: BTreeMap<usize, Vec<Choice>>,
    /// Where each site starts. The first has the number 1.
    pub starts: Vec<usize>,
}

impl Site {
    fn new(range: Range<usize>, form: Form) -> Self {
        Self {
            start: range.start,
            is_filled: !range.is_empty(),
            end: Reverse(range.end),
            form,
        }
    }

    fn range(self) -> Range<usize> {
        self.start..self.end.0
    }

    /// The smallest that holds the edit. There is none outside a function.
    fn of(code: &Code, edit: &Edit) -> Option<Self> {
        if edit.range.is_empty() {
            return Some(Self::new(edit.range.clone(), Form::Statement));
        }
        // What a statement declares is seen by the rest of its block.
        let rest_of = |block: Node, from: usize| {
            let end = block.bytes().end - usize::from(block.text().starts_with('{'));
            Self::new(from..end, Form::Statement)
        };
        let site = |node: Node| {
            let is_else = node.parent_kind() == "else_clause" || node.field() == "alternative";
            if code.is_condition(node) {
                Some(Self::new(node.bytes(), Form::Condition))
            } else if is_first_value(code, node) {
                Some(Self::new(node.bytes(), Form::Value))
            } else if code.is_statement(node) && code.is_declaration(node) {
                Some(rest_of(node.parent()?, node.bytes().start))
            } else if code.is_statement(node) || (is_else && code.is_block(node)) {
                Some(Self::new(node.bytes(), Form::Statement))
            } else if code.is_block(node) && edit.range.start > node.bytes().start {
                let statements = code.statements_of(node).into_iter();
                let mut earlier = statements.filter(|it| it.bytes().start <= edit.range.start);
                Some(rest_of(node, earlier.next_back()?.bytes().start))
            } else {
                None
            }
        };
        let inner = code.node_around(&edit.range);
        inner.and_ancestors().find_map(site)
    }
}

fn is_first_value(code: &Code, node: Node) -> bool {
    let is_list = regex!("(list|initializer|string_literal)$").is_match(node.kind());
    let declaration = || node.ancestors().take(2).find(|it| code.is_declaration(*it));
    let is_local = |it: Node| {
        let is_constant = it.text().starts_with("static") || it.text().starts_with("const");
        !is_constant && it.ancestors().any(|outer| code.is_block(outer))
    };
    node.field() == "value" && !is_list && declaration().is_some_and(is_local)
}

/// An edit of several whole statements, as one edit for each. Their sites are then small.
fn by_statement(code: &Code, edit: &Edit) -> Vec<Edit> {
    let block = Some(code.node_around(&edit.range)).filter(|it| code.is_block(*it));
    let parts = block.into_iter().flat_map(Node::parts);
    let inside = Vec::from_iter(parts.filter(|it| holds(&edit.range, &it.bytes())));
    let is_plain = |it: &Node| code.is_statement(*it) && !code.is_declaration(*it);
    match &inside[..] {
        [earlier @ .., last]
            if !earlier.is_empty()
                && (earlier[0].bytes().start..last.bytes().end) == edit.range
                && inside.iter().all(is_plain) =>
        {
            // The text goes to the last one, which may be the block's value.
            let removals = earlier.iter().map(|it| Edit::of(*it, ""));
            removals.chain([Edit::of(*last, &edit.text)]).collect()
        }
        _ => vec![edit.clone()],
    }
}

/// Whether a build that is shared with other changes can hold this one.
pub fn can_switch(code: &Code, change: &Change) -> bool {
    let has_site = |edit| Site::of(code, edit).is_some() && !breaks_flow(code, edit);
    change.edits.iter().all(has_site)
}

/// Whether the compiler would then find a path with no `return`, or a variable with no value. It
/// would blame a line that is no part of the change.
fn breaks_flow(code: &Code, edit: &Edit) -> bool {
    let is_needed = |node: Node| {
        let sets = || node.field() == "left" && code.variable(node).is_some_and(|it| it.is_unset);
        matches!(node.kind(), "return" | "throw") || sets()
    };
    let mut nodes = code.node_around(&edit.range).descendants();
    let switch = code.fixes.trial.switch.as_ref();
    code.fixes.checks_flow
        && switch.is_none_or(|it| it.always_returns.is_none())
        && nodes.any(|it| holds(&edit.range, &it.bytes()) && is_needed(it))
}

type Versions = Vec<(usize, String)>;

impl Schema {
    /// `changes` have their numbers. `watched` are places that get a site even with no change.
    pub fn new(
        code: &Code,
        switch: &Switch,
        changes: &[(usize, &Change)],
        watched: &[usize],
    ) -> Self {
        let empty = |&at: &usize| (Site::new(at..at, Form::Statement), Vec::new());
        let mut sites: BTreeMap<Site, Versions> = watched.iter().map(empty).collect();
        for (number, change) in changes {
            let edits = Vec::from_iter(change.edits.iter().flat_map(|it| by_statement(code, it)));
            let edits = || edits.iter();
            let mut own: Vec<Site> = edits().filter_map(|edit| Site::of(code, edit)).collect();
            own.sort();
            own.dedup_by(|inner, outer| holds(&outer.range(), &inner.range()));
            for site in own {
                let inside = edits().filter(|edit| holds(&site.range(), &edit.range));
                let text = apply_edits_in(code.text(), site.range(), inside);
                sites.entry(site).or_default().push((*number, text));
            }
        }
        let sites = Vec::from_iter(sites);

        let mut choices = BTreeMap::<usize, Vec<Choice>>::new();
        for (index, (site, versions)) in sites.iter().enumerate() {
            for (version, (number, _)) in versions.iter().enumerate() {
                choices.entry(*number).or_default().push(Choice {
                    site: index + 1,
                    version: version + 1,
                    range: site.range(),
                });
            }
        }
        let mut writer = Writer {
            text: code.text(),
            switch,
            sites: &sites,
            next: 0,
        };
        let switched = writer.write(0, 0..code.text().len());
        Self {
            text: with_steps(code, switch, &switched),
            choices,
            starts: sites.iter().map(|(site, _)| site.start).collect(),
        }
    }

    /// The changes that errors on these lines, counted from 0, may be due to. An error in a switch
    /// or in the student's own code is put down to all the changes at its site.
    pub fn blame(&self, lines: &BTreeSet<usize>) -> BTreeSet<usize> {
        let (mut change, mut site) = (None, None);
        let (mut changes, mut sites) = (BTreeSet::new(), BTreeSet::new());
        for (row, line) in self.text.lines().enumerate() {
            let number = |mark| {
                let (digits, _) = line.strip_prefix(mark)?.split_once('*')?;
                digits.parse::<usize>().ok()
            };
            if let marked @ ((Some(_), _) | (_, Some(_))) = (number(CHANGE_MARK), number(SITE_MARK))
            {
                (change, site) = marked;
            }
            if lines.contains(&row) {
                changes.extend(change);
                sites.extend(site);
            }
        }
        let is_at_one = |choices: &[Choice]| choices.iter().any(|it| sites.contains(&it.site));
        let at_sites = self.choices.iter().filter(|(_, it)| is_at_one(it));
        changes.extend(at_sites.map(|(number, _)| number));
        changes
    }
}

struct Writer<'a> {
    text: &'a str,
    switch: &'a Switch,
    sites: &'a [(Site, Versions)],
    next: usize,
}

impl Writer<'_> {
    /// That part of the text, with a switch at each site in it. The part is the site `outer`.
    fn write(&mut self, outer: usize, part: Range<usize>) -> String {
        let (mut result, mut done) = (String::new(), part.start);
        while let Some((site, versions)) = self.sites.get(self.next)
            && holds(&part, &site.range())
        {
            self.next += 1;
            let number = self.next;
            let pick = fill(&self.switch.pick, &[("site", &number.to_string())]);
            let original = self.write(number, site.range());
            let others = self.among(site.form, versions, 1);
            result += &format!("{}\n{SITE_MARK}{number}*/", &self.text[done..site.start]);
            result += &either(
                self.switch,
                site.form,
                &format!("{pick} == 0"),
                &original,
                &others,
            );
            result += &format!("\n{SITE_MARK}{outer}*/");
            done = site.end.0;
        }
        result + &self.text[done..part.end]
    }

    /// Halves the versions with each test. The first has the number `first`.
    fn among(&self, form: Form, versions: &[(usize, String)], first: usize) -> String {
        match versions {
            [] => String::new(),
            [(number, text)] => format!("\n{CHANGE_MARK}{number}*/{text}\n"),
            _ => {
                let (low, high) = versions.split_at(versions.len() / 2);
                let middle = first + low.len();
                let test = format!("{} < {middle}", self.switch.picked);
                let (low, high) = (self.among(form, low, first), self.among(form, high, middle));
                either(self.switch, form, &test, &low, &high)
            }
        }
    }
}

/// Code that runs `yes` if the test holds, and otherwise `no`.
pub fn either(switch: &Switch, form: Form, test: &str, yes: &str, no: &str) -> String {
    let template = match form {
        Form::Statement => &switch.statement,
        Form::Condition => &switch.condition,
        Form::Value => &switch.value,
    };
    fill(template, &[("test", test), ("yes", yes), ("no", no)])
}

/// Has every loop and every function count its steps, so that an endless one is ended at once.
/// Lines keep their numbers.
pub fn with_steps(code: &Code, switch: &Switch, text: &str) -> String {
    let tree = Tree::parse(code.tree.grammar, [text]);
    let has_function = |node: &Node| node.descendants().any(|it| code.is_function(it));
    let root = tree.nodes().next();
    let top = root.and_then(|root| root.parts().find(has_function));
    let prologue = Edit::insert(top.map_or(0, |it| it.bytes().start), &switch.prologue);
    let mut edits = vec![prologue];
    let is_constant = |node: &Node| {
        let head = node.text().split('(').next().unwrap_or_default();
        code.is_function(*node) && (head.contains("constexpr") || head.contains("const fn"))
    };
    let repeats = |it: &Node| code.is_loop(*it) || code.is_function(*it);
    for node in tree.nodes().filter(repeats) {
        let Some(body) = node.child("body") else {
            continue;
        };
        let Range { start, end } = body.bytes();
        if node.and_ancestors().any(|it| is_constant(&it)) {
            continue;
        } else if code.is_block(body) {
            edits.push(Edit::insert(start + 1, &switch.step));
            // No switch can then be why a path has no `return`.
            let returns = node.child("type").is_some_and(|it| it.text() != "void");
            if let Some([open, close]) = switch
                .always_returns
                .as_ref()
                .filter(|_| returns && code.is_function(node))
            {
                edits.extend([Edit::insert(start + 1, open), Edit::insert(end - 1, close)]);
            }
        } else if code.is_loop(node) {
            edits.push(Edit::insert(start, format!("{{{}", switch.step)));
            edits.push(Edit::insert(end, "}"));
        }
    }
    // Nor why a variable has no value.
    if switch.always_returns.is_some() {
        for variable in Variable::all(&tree, code.fixes) {
            let value = code
                .default_value(&variable)
                .filter(|_| variable.is_unset && !variable.is_constant);
            let end = variable.name.parent().map_or(0, |it| it.bytes().end);
            edits.extend(value.map(|it| Edit::insert(end, format!(" = {it}"))));
        }
    }
    apply_edits(text, &edits)
}
