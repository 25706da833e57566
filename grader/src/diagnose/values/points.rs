//! The points of a program at which its variables are recorded, and their twins in a changed copy.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::edits::code::Code;
use crate::edits::gaps::Gap;
use crate::edits::tokens::{fingerprints, token_nodes, unlikeness};
use crate::edits::values::ValueKind;
use crate::edits::variables::Variable;
use crate::language::probe::ValueProbes;
use crate::language::{Edit, Node, apply_edits};

/// At one point.
const MOST_VARIABLES: usize = 12;

#[derive(Clone, Copy)]
pub struct Point<'t> {
    /// The statement that it comes before. For an end, the loop or the function whose body it ends.
    pub node: Node<'t>,
    /// For an end, the last statement of that body.
    pub after: Option<Node<'t>>,
}

impl<'t> Point<'t> {
    /// The statements come first, in the order of `code.statements`.
    pub fn all(code: &Code<'t>) -> Vec<Self> {
        let mut all = Vec::from_iter(
            code.statements
                .iter()
                .map(|&node| Self { node, after: None }),
        );
        for last in Gap::all(code)
            .iter()
            .filter(|it| it.is_after)
            .map(|it| it.beside)
        {
            let body = last
                .parent()
                .filter(|it| code.is_block(*it))
                .unwrap_or(last);
            let node = body.parent().unwrap_or(body);
            let jumps = |it: Node| it.is_leaf() && code.is_jump(it);
            // The compiler refuses a statement that can never run.
            let is_endless =
                code.is_loop(last) && !last.text().starts_with("for") || last.text().contains(";;");
            let may_be_unreachable = code.fixes.checks_flow
                && (is_endless
                    || last.descendants().any(jumps) && last.child("alternative").is_some()
                    || !code.is_simple(last) && code.bodies_of(last).is_empty());
            if (code.is_loop(node) || code.is_function(node) || node.index == 0)
                && !may_be_unreachable
            {
                all.push(Self {
                    node,
                    after: Some(last),
                });
            }
        }
        all
    }

    pub fn is_inside(self, statement: Node) -> bool {
        statement.holds(self.node) && (self.node.index > statement.index || self.after.is_some())
    }

    fn offset(self) -> usize {
        self.after
            .map_or(self.node.bytes().start, |it| it.bytes().end)
    }

    /// Counted from 1. An end has the last line of its body.
    pub fn line(self) -> usize {
        self.after.map_or(self.node.row(), |it| {
            it.row() + it.text().matches('\n').count()
        }) + 1
    }
}

/// The tokens of a statement that are in no other statement.
pub fn head<'t>(code: &Code<'t>, statement: Node<'t>) -> Vec<Node<'t>> {
    token_nodes(statement, |it| {
        it.index > statement.index && (code.is_block(it) || code.is_statement(it))
    })
}

/// The source with a probe at each point.
pub fn probed(code: &Code, points: &[Point], probes: &ValueProbes) -> String {
    let (mut openings, mut closings) = (Vec::new(), Vec::new());
    for (site, point) in points.iter().enumerate() {
        let probe = probes.statement(site, &variables_at(code, *point));
        let beside = point.after.unwrap_or(point.node);
        if point.after.is_some() {
            closings.push((
                beside.index,
                0,
                Edit::insert(point.offset(), code.laid_out(beside, &["", &probe])),
            ));
        } else if !code.is_in_block(beside) {
            openings.push(Edit::insert(point.offset(), format!("{{ {probe} ")));
            closings.push((beside.index, 1, Edit::insert(beside.bytes().end, " }")));
        } else if !beside.is_docstring() {
            openings.push(Edit::insert(
                point.offset(),
                code.laid_out(beside, &[&probe, ""]),
            ));
        }
    }
    // Where several statements end, the innermost is closed first.
    closings.sort_by_key(|(index, order, _)| (std::cmp::Reverse(*index), *order));
    let edits = closings.iter().map(|it| &it.2).chain(&openings);
    probes.with_library(&apply_edits(code.text(), edits))
}

/// Those that its function uses, and that can be read there.
fn variables_at<'t>(code: &Code<'t>, point: Point<'t>) -> Vec<(&'t str, bool)> {
    let (at, beside) = (point.offset(), point.after.unwrap_or(point.node));
    let function = code.function_around(beside);
    let used = HashSet::<&str>::from_iter(
        function
            .descendants()
            .filter(|it| it.is_name())
            .map(Node::text),
    );
    let is_assigned = |variable: &Variable| {
        let assigns = |it: &&Node| {
            it.text()
                .split('=')
                .next()
                .is_some_and(|it| it.trim() == variable.text())
        };
        let is_passed = |it: &&Node| {
            it.bytes().end <= at
                && it
                    .parent()
                    .is_some_and(|block| code.is_block(block) && block.holds(beside))
        };
        code.statements
            .iter()
            .filter(assigns)
            .any(|it| is_passed(&it))
    };
    let can_read = |it: &&Variable| {
        let is_copied = matches!(it.holds, ValueKind::Integer | ValueKind::Fraction);
        let is_field = code.tree.grammar.class_files && !function.holds(it.name);
        let is_static = |node: Node| {
            node.text()
                .split(['(', '='])
                .next()
                .is_some_and(|it| it.contains("static "))
        };
        let is_of_no_object =
            is_field && is_static(function) && !it.name.ancestors().nth(1).is_some_and(is_static);
        used.contains(it.text())
            && !is_of_no_object
            && (at < it.scope.end || it.name.index < beside.index || code.tree.grammar.script)
            && (point.after.is_some() || at < it.scope.end)
            && it.name.parent_kind() != "enumerator"
            && (is_copied || !code.fixes.tail_values)
            && (!code.fixes.checks_flow
                || !it.is_unset
                || !function.holds(it.name)
                || is_assigned(it))
    };
    let mut seen = HashSet::new();
    let readable = code
        .visible_at(at)
        .rev()
        .filter(|it| seen.insert(it.text()))
        .filter(can_read);
    let is_array = |it: &Variable| {
        let mut around = it.name.ancestors().take(3);
        it.name.parent_kind() == "array_declarator"
            && !around.any(|it| it.kind().contains("parameter"))
    };
    let mut all = Vec::from_iter(
        readable
            .take(MOST_VARIABLES)
            .map(|it| (it.text(), is_array(it))),
    );
    all.reverse();
    all
}

/// What a point of the changed copy is in the student's program.
#[derive(Clone)]
pub enum Twin {
    Point(usize),
    /// It is new, and belongs somewhere on these lines.
    Between(RangeInclusive<usize>),
}

/// One for each of the changed copy's points.
pub fn twins(
    (own, own_points): (&Code, &[Point]),
    (changed, points): (&Code, &[Point]),
) -> Vec<Twin> {
    let heads = |code: &Code| {
        let text =
            |it: &Node| Vec::from_iter(head(code, *it).into_iter().map(Node::text)).join(" ");
        Vec::from_iter(code.statements.iter().map(text))
    };
    let (old, new) = (heads(own), heads(changed));
    let line = |at: usize| {
        own.statements
            .get(at)
            .map_or(own.text().lines().count(), |it| it.row() + 1)
    };
    let mut twins = vec![Twin::Between(0..=0); points.len()];
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, mut olds, news) = operation.as_tag_tuple();
        let is_one_for_one = tag == DiffTag::Equal || olds.len() == news.len();
        for at in news {
            let is_like = |&it: &usize| {
                let is_same_form = own.bodies_of(own.statements[it]).is_empty()
                    == changed.bodies_of(changed.statements[at]).is_empty();
                is_same_form
                    && (is_one_for_one
                        || unlikeness(&fingerprints(&old[it]), &fingerprints(&new[at])) < 0.5)
            };
            twins[at] = match olds.clone().find(is_like) {
                Some(twin) => {
                    olds.start = twin + 1;
                    Twin::Point(twin)
                }
                None => Twin::Between(line(olds.start.saturating_sub(1))..=line(olds.start)),
            };
        }
    }
    let statements = changed.statements.iter().zip(&twins);
    let statements = statements.filter_map(|(node, twin)| match twin {
        Twin::Point(at) => Some((node.index, own.statements[*at].index)),
        Twin::Between(_) => None,
    });
    let statements = HashMap::<usize, usize>::from_iter(statements);
    for (at, point) in points
        .iter()
        .enumerate()
        .filter(|(_, it)| it.after.is_some())
    {
        let is_twin = |it: &Point| match changed.is_loop(point.node) {
            true => {
                let whole = changed
                    .statement_around(point.node)
                    .and_then(|it| statements.get(&it.index));
                own.is_loop(it.node)
                    && whole.copied() == own.statement_around(it.node).map(|it| it.index)
            }
            false => {
                !own.is_loop(it.node)
                    && it.node.function_name().map(Node::text)
                        == point.node.function_name().map(Node::text)
            }
        };
        if let Some(twin) = own_points
            .iter()
            .position(|it| it.after.is_some() && is_twin(it))
        {
            twins[at] = Twin::Point(twin);
        }
    }
    twins
}
