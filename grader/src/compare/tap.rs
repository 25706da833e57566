//! Reads TAP 13 and 14, from a stream in which the program under test prints too.

use std::collections::HashMap;

use regex::regex;

use super::read_test::ReadTest;
use crate::model::{TestOutcome, TestReport};

const MOST_DEPTH: usize = 32;

/// How a result stands on its line.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// After a `#`, which the program may have printed.
    InComment,
    /// As in `took 2` or `status ok 1`.
    #[default]
    InProse,
    /// After output that ended in no newline.
    AfterOutput,
    Alone,
}

/// A line that starts with `ok` or `not ok`, and all that belongs to it.
#[derive(Default)]
struct Point {
    standing: Standing,
    number: Option<usize>,
    description: String,
    outcome: TestOutcome,
    comments: Vec<String>,
    yaml: Vec<String>,
    /// Its subtests follow it, in braces.
    is_buffered: bool,
    subtests: Level,
}

/// The results at one depth.
#[derive(Default)]
struct Level {
    /// From its `# Subtest:` line.
    name: String,
    plan: Option<usize>,
    points: Vec<Point>,
}

/// `is_listing` is for the run that finds the tests, which must keep to its plan.
pub fn read_tap(text: &str, is_listing: bool) -> Vec<ReadTest> {
    let (mut top, bail_out) = parse(text, is_listing);
    top.drop_the_programs_lines(is_listing);
    let unfinished = top.plan.filter(|it| is_listing && *it > top.points.len());
    let unfinished = unfinished.map(|plan| {
        let ran = top.points.len();
        format!("the plan is for {plan} tests, and {ran} gave a result")
    });
    let mut tests = top.into_tests(&[], is_listing);
    tests.extend(bail_out.or(unfinished).map(ReadTest::outside_tests));
    tests
}

/// With the reason for a `Bail out!` that no result follows.
fn parse(text: &str, is_listing: bool) -> (Level, Option<String>) {
    // Without a sign of subtests, any indentation is the program's.
    let has_subtests =
        is_listing || regex!(r"(?m)^ *# Subtest|^ {4,}1\.\.\d|ok .* \{$").is_match(text);
    let (mut open, mut bail_out) = (vec![Level::default()], None);
    let mut announced = Vec::<String>::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let line = if has_subtests {
            line
        } else {
            line.trim_start_matches(' ')
        };
        let content = line.trim_start_matches(' ');
        let depth = ((line.len() - content.len()) / 4).min(MOST_DEPTH);
        if let Some(name) = content.strip_prefix("# Subtest: ") {
            announced.resize(depth, String::new());
            announced.push(split_directive(name).0);
        } else if let Some(comment) = content.strip_prefix('#') {
            let last = open.get_mut(depth).and_then(|it| it.points.last_mut());
            last.into_iter()
                .for_each(|it| it.comments.push(comment.trim().to_owned()));
            let hidden = read_point(line).filter(|it| {
                !has_subtests && it.1.number.is_some() && it.1.standing != Standing::InProse
            });
            open[0].points.extend(hidden.map(|it| Point {
                standing: Standing::InComment,
                ..it.1
            }));
        } else if let Some(plan) = regex!(r"^1\.\.(\d+)\s*(?:#.*)?$").captures(content) {
            descend(&mut open, depth, &announced);
            open[depth].plan = open[depth].plan.max(plan[1].parse().ok());
        } else if regex!(r"(?i)^Bail out!").is_match(content) {
            bail_out = Some(content.to_owned());
        } else if content == "}" && open.len() > depth + 1 {
            if open[depth].points.last().is_some_and(|it| it.is_buffered) {
                let subtests = close_below(&mut open, depth);
                open[depth]
                    .points
                    .last_mut()
                    .into_iter()
                    .zip(subtests)
                    .for_each(|(it, level)| it.subtests = level);
            }
        } else if let Some((depth, mut point)) = read_point(line) {
            let depth = if has_subtests { depth } else { 0 };
            let margin = " ".repeat(4 * depth + 2);
            if lines
                .next_if(|it| it.strip_prefix(&margin) == Some("---"))
                .is_some()
            {
                let inside = || lines.next_if(|it| it.starts_with(&margin) || it.is_empty());
                let block =
                    std::iter::from_fn(inside).map(|it| it.get(margin.len()..).unwrap_or_default());
                point.yaml = block
                    .take_while(|it| *it != "...")
                    .map(str::to_owned)
                    .collect();
            }
            descend(&mut open, depth, &announced);
            // What is not alone on its line ends the subtests only if it names them.
            let is_theirs = open
                .get(depth + 1)
                .is_some_and(|it| it.name == point.description);
            if point.standing == Standing::Alone && point.number.is_some() || is_theirs {
                point.subtests = close_below(&mut open, depth).unwrap_or_default();
            }
            bail_out = bail_out.filter(|_| point.standing == Standing::InProse);
            open[depth].points.push(point);
        }
    }
    // The run ended among these subtests, so their parent has no result.
    let orphans = close_below(&mut open, 0);
    let mut top = open.remove(0);
    top.points.extend(orphans.map(Point::around));
    (top, bail_out)
}

fn descend(open: &mut Vec<Level>, depth: usize, announced: &[String]) {
    while open.len() <= depth {
        // TAP 14 puts that line at the parent's depth.
        let name = announced.get(open.len() - 1).cloned().unwrap_or_default();
        open.push(Level {
            name,
            ..Level::default()
        });
    }
}

/// The level just below this depth, with any deeper ones inside it.
fn close_below(open: &mut Vec<Level>, depth: usize) -> Option<Level> {
    open.drain(depth + 1..).rev().reduce(|inner, mut outer| {
        outer.points.push(Point::around(inner));
        outer
    })
}

/// With its depth.
fn read_point(line: &str) -> Option<(usize, Point)> {
    let alone = regex!(
        r"^(?<before>)(?<indent>(?: {4})*)(?<not>not )?ok(?: +(?<number>\d+))?(?<rest>(?: .*)?)$"
    );
    let after = regex!(
        r"^(?<before>.*?)(?<indent> *)(?<not>not )?ok (?:(?<number>\d+)|-)(?<rest>(?: .*)?)$"
    );
    let found = alone.captures(line).or_else(|| after.captures(line))?;
    let (before, indent, rest) = (
        &found["before"],
        found["indent"].len(),
        found["rest"].trim(),
    );
    let is_word =
        regex!(r"(?i)(?:bo|\b(?:t|l|c|h|n|r|sh|br|cr)o)$").is_match(before) && indent == 0;
    let is_after_word = before.ends_with(char::is_alphabetic) && indent % 4 != 0;
    let standing = match found.name("not") {
        _ if before.is_empty() && indent % 4 == 0 => Standing::Alone,
        None if (is_word || is_after_word)
            && !(found.name("number").is_some() && rest.starts_with("- ")) =>
        {
            Standing::InProse
        }
        _ => Standing::AfterOutput,
    };
    let opened = rest
        .strip_suffix('{')
        .filter(|it| it.is_empty() || it.ends_with(' '));
    let rest = opened.unwrap_or(rest);
    let rest = rest
        .strip_prefix("- ")
        .unwrap_or(if rest == "-" { "" } else { rest });
    let (description, is_excused) = split_directive(rest);
    let point = Point {
        standing,
        number: found.name("number").and_then(|it| it.as_str().parse().ok()),
        description,
        outcome: match found.name("not") {
            _ if is_excused => TestOutcome::Skipped,
            Some(_) => TestOutcome::Failed,
            None => TestOutcome::Passed,
        },
        is_buffered: opened.is_some(),
        ..Point::default()
    };
    Some(((indent / 4).min(MOST_DEPTH), point))
}

/// The description without its escapes, and whether SKIP or TODO follows it.
fn split_directive(text: &str) -> (String, bool) {
    let parts =
        regex!(r"(?i)^(?<name>(?:\\.|[^\\])*?)(?:^|\s|\\\\)#\s*(?:(?<excuse>skip|todo)|time=)");
    let found = parts.captures(text);
    let name = found.as_ref().map_or(text, |it| &it["name"]);
    let name = regex!(r"\\([\\#])").replace_all(name.trim(), "$1");
    (
        name.into_owned(),
        found.is_some_and(|it| it.name("excuse").is_some()),
    )
}

impl Point {
    /// Stands for a parent that has no result, and is no test.
    fn around(subtests: Level) -> Self {
        Self {
            standing: Standing::Alone,
            description: subtests.name.clone(),
            outcome: TestOutcome::Passed,
            is_buffered: true,
            subtests,
            ..Self::default()
        }
    }

    fn is_suite(&self) -> bool {
        let is_declared = self
            .yaml
            .iter()
            .any(|it| regex!(r#"^type: ['"]?suite"#).is_match(it));
        is_declared || (self.is_buffered && !self.subtests.points.is_empty())
    }

    /// The value of a key of its YAML block, or else the whole block or its comments.
    fn message(&self) -> String {
        let key = regex!(r"^( *)(?:message|error): *(?:[|>][-+]?)?(.*)");
        let keyed = self.yaml.iter().enumerate().rev().find_map(|(at, line)| {
            let found = key.captures(line)?;
            let deeper = format!("{} ", &found[1]);
            let more = self.yaml[at + 1..]
                .iter()
                .take_while(|it| it.starts_with(&deeper) || it.is_empty());
            let lines = [&found[2]].into_iter().chain(more.map(|it| it.trim()));
            Some(Vec::from_iter(lines).join("\n"))
        });
        let said = keyed.unwrap_or_else(|| [&self.yaml[..], &self.comments].concat().join("\n"));
        said.trim().to_owned()
    }
}

impl Level {
    /// Keeps, of the lines that claim one number, those that may be the runner's. A listing keeps
    /// only the likeliest, since each becomes a case.
    fn drop_the_programs_lines(&mut self, is_listing: bool) {
        let plan = self.plan;
        self.points.retain(|it| {
            it.number
                .zip(plan)
                .is_none_or(|(number, plan)| number <= plan)
        });
        let alone = self
            .points
            .iter()
            .filter(|it| it.standing == Standing::Alone);
        let numbers = Vec::from_iter(alone.map(|it| it.number));
        // Lines without a number count if the others' numbers leave room for them.
        let fits =
            |(index, number): (usize, &Option<usize>)| number.is_none_or(|it| it == index + 1);
        let last_sure = numbers.iter().copied().max().flatten();
        let counts_bare = numbers.iter().enumerate().all(fits)
            && (last_sure.is_none() || plan == Some(numbers.len()));
        let rank = |point: &Point| (point.standing, !point.description.is_empty());
        let mut best = HashMap::new();
        for point in &self.points {
            let entry = best.entry(point.number).or_insert(rank(point));
            *entry = rank(point).max(*entry);
        }
        self.points.retain(|point| {
            let (best, is_described) = (best[&point.number], rank(point).1);
            match (point.number, point.standing) {
                _ if point.is_buffered => true,
                (None, Standing::Alone) if is_listing => counts_bare && rank(point) == best,
                (None, standing) => counts_bare && standing != Standing::InProse,
                (_, Standing::InComment) => best.0 == Standing::InComment,
                // A later result shows that the runner gave this one, and no other line can be it.
                (_, Standing::InProse) => best.0 == Standing::InProse && point.number < last_sure,
                _ if is_listing => rank(point) == best,
                (_, standing) => is_described || standing == best.0 || best.1,
            }
        });
    }

    fn into_tests(self, groups: &[String], is_listing: bool) -> Vec<ReadTest> {
        let mut tests = Vec::<ReadTest>::new();
        let mut places = HashMap::new();
        for (index, mut point) in self.points.into_iter().enumerate() {
            let name = match &*point.description {
                "" => format!("test {}", point.number.unwrap_or(index + 1)),
                description => description.to_owned(),
            };
            let (is_suite, mut message) = (point.is_suite(), point.message());
            let path = [groups, std::slice::from_ref(&name)].concat();
            point.subtests.drop_the_programs_lines(is_listing);
            let mut inner = point.subtests.into_tests(&path, is_listing);
            let number = point.number.unwrap_or(index + 1);
            let planned = self.plan.map(|plan| format!("{number}/{plan}"));
            for test in inner.iter_mut().filter(|it| !it.place.is_empty()) {
                test.place = planned
                    .iter()
                    .map(|it| format!("{it} {}", test.place))
                    .collect();
            }
            match (inner.iter().find(|it| it.has_failed()), point.outcome) {
                (Some(failed), _) => {
                    message = format!("In `{}`: {}", failed.name, failed.report.message)
                }
                // A suite is no test, so its last one bears a failure of its own.
                (None, TestOutcome::Failed) if is_suite => {
                    if let Some(last) = inner
                        .iter_mut()
                        .rfind(|it| it.report.outcome == TestOutcome::Passed)
                    {
                        last.report.outcome = TestOutcome::Failed;
                        last.report.message = format!("In `{name}`: {message}");
                    }
                }
                _ => {}
            }
            tests.extend(inner);
            if is_suite {
                continue;
            }
            let report = TestReport {
                outcome: point.outcome,
                message: if point.outcome == TestOutcome::Failed {
                    message
                } else {
                    String::new()
                },
                ..TestReport::default()
            };
            let test = ReadTest {
                groups: groups.to_vec(),
                full_name: path.join(" > "),
                name: name.clone(),
                filter: None,
                place: planned.unwrap_or_default(),
                report,
            };
            let place = point
                .number
                .map(|number| *places.entry((number, name)).or_insert(tests.len()));
            match place.and_then(|it| tests.get_mut(it)) {
                Some(earlier) => earlier.merge(test),
                None => tests.push(test),
            }
        }
        tests
    }
}
