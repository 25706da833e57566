//! Says in a clause which value or decision is wrong where two runs part.

use super::points::{Point, head};
use super::recording::{UNSET, Visit};
use super::table::{is_in_recursion, names_in, quoted, values_in};
use crate::edits::code::Code;
use crate::edits::values::EXTREME;
use crate::language::Node;
use crate::text::count;

/// Where two runs part: the numbers of their next visits that have twins, and of the last that agreed.
pub struct Parting<'r, 'a> {
    pub code: &'r Code<'a>,
    pub own: &'r [Visit<'a>],
    pub agreed: usize,
    pub next: usize,
    /// The student's point that the corrected copy goes to next.
    pub wanted: Option<Point<'a>>,
    /// Whether the copy goes into the statement at which the two last agreed, or round it again.
    pub copy_enters: bool,
    /// The jump, such as `break`, by which the copy gets there.
    pub wanted_jump: Option<&'a str>,
}

/// The word with which the statement at a point leaves its loop or its function.
pub fn jump_at<'t>(code: &Code<'t>, point: Point<'t>) -> Option<&'t str> {
    let is_jump = point.after.is_none() && code.is_jump(point.node);
    head(code, point.node)
        .first()
        .map(|it| it.text())
        .filter(|_| is_jump)
}

/// A clause, its line, and the variables that it tells of.
pub type Told<'r> = (String, usize, Vec<&'r str>);

impl<'r, 'a> Parting<'r, 'a> {
    pub fn wrong_value(&self, wrong: &[[&'r str; 3]]) -> Option<Told<'r>> {
        let (code, now) = (self.code, &self.own[self.next]);
        let function = |visit: &Visit<'a>| code.function_around(visit.point.node).index;
        let is_entered = self.is_entry(now.point);
        let recurs = is_in_recursion(code, now);
        let before = self.own[..self.next]
            .iter()
            .rfind(|it| is_entered || function(it) == function(now))?;
        let used = names_in(code, before.point.node, now);
        let [name, value, wanted] = *wrong
            .iter()
            .find(|it| used.contains(&it[0]))
            .unwrap_or(&wrong[0]);
        let wanted = match wanted.trim_end_matches(".0").strip_suffix(EXTREME) {
            Some("-") => "lower".to_owned(),
            Some("") => "higher".to_owned(),
            _ => quoted(wanted),
        };
        let is_unchanged = !is_entered && !recurs && before.sample.value(name) == Some(value);
        let holds = match value {
            UNSET => "has no value".to_owned(),
            _ if is_unchanged => format!("is still {}", quoted(value)),
            _ => format!("is {}", quoted(value)),
        };
        let has_body = !code.bodies_of(code.unwrapped(before.point.node)).is_empty();
        let (line, is_inside) = (
            before.point.node.row() + 1,
            before.point.node.holds(now.point.node),
        );
        let (when, line) = match () {
            _ if is_entered => {
                let function = code.function_around(now.point.node).function_name()?.text();
                (format!("in `{function}`, when line {line} calls it"), line)
            }
            _ if recurs => (
                format!("when line {} is reached", now.point.line()),
                now.point.line(),
            ),
            _ if code.is_loop(code.unwrapped(before.point.node)) && is_inside && !is_unchanged => (
                format!(
                    "as turn {} of the loop on line {line} starts",
                    self.turns(before.point.node, self.next + 1)
                ),
                line,
            ),
            _ if has_body || before.point.after.is_some() => (
                format!("when line {} is reached", now.point.line()),
                now.point.line(),
            ),
            _ => (format!("after line {line}"), line),
        };
        let clause = format!("`{name}` {holds} {when}, where it should be {wanted}");
        let names = [name]
            .into_iter()
            .chain(used.into_iter().filter(|it| *it != name));
        Some((clause, line, names.collect()))
    }

    /// How many turns of a loop have begun among the first visits, since it was last entered.
    fn turns(&self, whole: Node, visits: usize) -> usize {
        let whole = self
            .code
            .statement_around(self.code.tree.node(whole.index))
            .unwrap_or(whole);
        let first = self
            .code
            .statements
            .iter()
            .find(|it| it.index > whole.index && whole.holds(**it));
        let starts = self.own[..visits]
            .iter()
            .rev()
            .filter(|it| it.point.after.is_none())
            .map(|it| it.point.node.index);
        let since = starts.take_while(|it| *it != whole.index);
        since
            .filter(|it| first.is_some_and(|first| first.index == *it))
            .count()
    }

    pub fn wrong_decision(&self) -> Option<Told<'r>> {
        let last = &self.own[self.next - 1];
        let line = last.point.line();
        let (does, should) = match (jump_at(self.code, last.point), self.wanted_jump) {
            (None, None) => return self.wrong_turns().or_else(|| self.wrong_branch()),
            // It may stop at once all the same, with another result.
            (None, Some(_))
                if self
                    .own
                    .get(self.next)
                    .is_none_or(|it| self.ends_function(it.point)) =>
            {
                return None;
            }
            (None, Some(_)) if self.is_entry(self.own[self.next].point) => {
                let next = &self.own[self.next];
                let does = format!("line {} is reached", next.point.line());
                return Some(self.told(
                    [&does, "the function should have returned"],
                    next.point.node,
                    next,
                    next.point.line(),
                ));
            }
            (None, Some(_)) => (
                format!("the program goes on past line {line}"),
                "it should stop there",
            ),
            (Some("continue"), Some(_)) => return None,
            (Some(word), None | Some("continue")) => (
                format!("the `{word}` on line {line} is reached"),
                "the program should go on",
            ),
            (Some(_), Some(_)) => return None,
        };
        Some(self.told([&does, should], self.asked(last), last, line))
    }

    /// Whether it is the first of its function.
    fn is_entry(&self, point: Point<'a>) -> bool {
        let mut inside = self.code.function_around(point.node).descendants();
        let first = inside.find(|it| self.code.is_statement(*it) && !it.is_docstring());
        point.after.is_none() && first.is_some_and(|it| it.index == point.node.index)
    }

    fn ends_function(&self, point: Point<'a>) -> bool {
        jump_at(self.code, point) == Some("return")
            || (point.after.is_some() && !self.code.is_loop(point.node))
    }

    /// The statement whose condition led to a visit.
    fn asked(&self, visit: &Visit<'a>) -> Node<'a> {
        let node = visit.point.node;
        self.code
            .outer_statement(node)
            .filter(|_| self.code.is_simple(node))
            .unwrap_or(node)
    }

    /// With what the variables of a statement hold at a visit.
    fn told(
        &self,
        [does, should]: [&str; 2],
        statement: Node<'a>,
        visit: &'r Visit<'a>,
        line: usize,
    ) -> Told<'r> {
        let when = values_in(self.code, statement, visit);
        (
            format!("{does}{when}, where {should}"),
            line,
            names_in(self.code, statement, visit),
        )
    }

    fn wrong_turns(&self) -> Option<Told<'r>> {
        let (code, decider) = (self.code, &self.own[self.agreed]);
        let whole = Some(decider.point.node).filter(|it| code.is_loop(code.unwrapped(*it)))?;
        let following = self.own.get(self.agreed + 1);
        let turns = count(self.turns(whole, self.agreed + 1), "turn");
        let goes_on = following.is_some_and(|it| it.point.is_inside(whole));
        let (does, should) = match (goes_on, self.copy_enters, decider.point.after) {
            (true, false, None) => ("starts".to_owned(), "it should not run at all"),
            (true, false, Some(_)) => (format!("goes on after {turns}"), "it should end"),
            (false, true, None) => ("does not start".to_owned(), "it should run"),
            (false, true, Some(_)) => {
                (format!("ends after {turns}"), "it should take another turn")
            }
            _ => return None,
        };
        let line = whole.row() + 1;
        let does = format!("the loop on line {line} {does}");
        // What the loop's head saw is known only if the next point can see its variables too.
        let sees_them = |it: &&Visit| {
            let is_beside =
                code.function_around(it.point.node).index == code.function_around(whole).index;
            is_beside && names_in(code, whole, it).len() >= names_in(code, whole, decider).len()
        };
        Some(match following.filter(sees_them) {
            Some(visit) => self.told([&does, should], whole, visit, line),
            None => (
                format!("{does}, where {should}"),
                line,
                names_in(code, whole, decider),
            ),
        })
    }

    fn wrong_branch(&self) -> Option<Told<'r>> {
        let (code, decider, next) = (self.code, &self.own[self.agreed], self.own.get(self.next));
        let function = |it: Point<'a>| code.function_around(it.node).index;
        // Another function that is called says nothing of which branch is right.
        if next
            .map(|it| it.point)
            .into_iter()
            .chain(self.wanted)
            .any(|it| function(it) != function(decider.point))
        {
            return None;
        }
        let position = |it: Point| (it.line(), it.after.is_some(), it.node.index);
        let is_extra = |it: &Point| {
            it.after.is_none()
                && self.wanted.is_none_or(|wanted| {
                    position(*it) < position(wanted) || position(wanted) <= position(decider.point)
                })
        };
        let (line, does, should) = match next.map(|it| it.point).filter(is_extra) {
            Some(extra) => (extra.line(), "runs", "it should not"),
            None => (
                self.wanted.filter(|it| it.after.is_none())?.line(),
                "is skipped",
                "it should run",
            ),
        };
        // A condition that reads or assigns has changed the values since.
        let is_changed = |it: &&Visit| {
            names_in(code, decider.point.node, it)
                .iter()
                .any(|name| it.sample.value(name) != decider.sample.value(name))
        };
        let (asked, visit) = match code.is_simple(decider.point.node) {
            true => next.map_or((decider.point.node, decider), |it| (it.point.node, it)),
            false => (
                decider.point.node,
                self.own
                    .get(self.agreed + 1)
                    .filter(is_changed)
                    .unwrap_or(decider),
            ),
        };
        Some(self.told([&format!("line {line} {does}"), should], asked, visit, line))
    }
}
