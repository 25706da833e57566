//! A term's pages: the one for staff, and each student's own.

use anyhow::Result;
use minijinja::{Value, context};

use super::templates::render;
use crate::gradebook::{
    Standing, Term, TermCell, TermColumn, TermRow, before_and_lately, fallen_away, is_settled, mean,
};
use crate::model::round_score;

const MOST_MISTAKES: usize = 12;

fn in_percent(share: f64) -> f64 {
    round_score(100.0 * share)
}

fn name_of<'t>(row: &TermRow<'t>) -> &'t str {
    Some(&row.member.person.name)
        .filter(|it| !it.is_empty())
        .unwrap_or(&row.member.id)
}

fn cell((column, cell): (&TermColumn, &TermCell)) -> Value {
    context! {
        name => &column.assignment.name,
        folder => &column.assignment.results,
        student => cell.record.map(|it| it.id()),
        points => cell.standing.points(),
        max => column.results.as_ref().map(|it| it.max_score),
        words => cell.standing.words(),
        percent => cell.share.map(in_percent),
        weight => cell.weight,
        counts => cell.counts(),
        dropped => cell.is_dropped,
        late_days => cell.record.and_then(|it| it.term.as_ref()).map_or(0, |it| it.late_days_spent),
    }
}

fn student(term: &Term, row: &TermRow, is_for_student: bool) -> Value {
    let cells = || term.columns.iter().zip(&row.cells);

    let recurring = term.recurring(row, is_for_student).into_iter();
    context! {
        id => &row.member.id,
        name => name_of(row),
        cells => Value::from_iter(cells().map(cell)),
        percent => row.percent,
        late_days_left => row.late_days_left,
        missing => Value::from_iter(term.missing(row)),
        recurring => Value::from_iter(recurring.map(|(id, places)| context!(id, places => Value::from_iter(places)))),
        concerns => Value::from_iter(row.concerns.iter().filter(|_| !is_for_student).map(String::as_str)),
    }
}

pub fn student_term_page(term: &Term, row: &TermRow) -> Result<String> {
    let course = term.course;
    let page = context!(title => &course.title, late_days => course.late_days, drop_lowest => course.drop_lowest, student => student(term, row, true));
    render("student_term.html", page)
}

/// `alike` has pairs of members' ids, each with the places of the assignments in which they are.
pub fn term_page(
    term: &Term,
    rows: &[TermRow],
    alike: &[([&str; 2], Vec<usize>)],
) -> Result<String> {
    let column = |(at, it): (usize, &TermColumn)| {
        let with = |standing| {
            rows.iter()
                .filter(|it| it.cells[at].standing == standing)
                .count()
        };
        context! {
            name => &it.assignment.name,
            folder => &it.assignment.results,
            weight => it.assignment.weight,
            max => it.results.as_ref().map(|it| it.max_score),
            failure => it.failure.as_deref(),
            mean => mean(rows.iter().filter_map(|it| it.cells[at].share)).filter(|_| is_settled(rows, at)).map(|it| (100.0 * it).round()),
            unmarked => with(Standing::Unmarked),
            missing => with(Standing::Missing),
        }
    };
    let graded =
        Vec::from_iter((0..term.columns.len()).filter(|&at| term.columns[at].results.is_some()));
    let mistakes = term.mistake_counts(rows);
    let most = mistakes.iter().flat_map(|it| &it.1).max().copied();
    let mistake = |(id, counts): &(&str, Vec<usize>)| {
        let share = |&at: &usize| {
            let answers = rows
                .iter()
                .filter(|it| it.cells[at].record.is_some_and(|it| it.summary.handed_in))
                .count();
            (2 * answers > rows.len()).then(|| counts[at] as f64 / answers as f64)
        };
        let series = Vec::from_iter(graded.iter().filter_map(share));
        let trend = before_and_lately(&series).map(|(before, lately)| match lately / before {
            _ if before == 0.0 => "new",
            ..=0.5 => "fades",
            _ => "stays",
        });
        let bars = graded
            .iter()
            .map(|&at| context!(name => &term.columns[at].assignment.name, count => counts[at]));
        context!(id => *id, trend, total => counts.iter().sum::<usize>(), bars => Value::from_iter(bars))
    };
    let person = |id: &str| {
        rows.iter()
            .find(|it| it.member.id == id)
            .map(|it| context!(id, name => name_of(it)))
    };
    let pair = |(ids, places): &([&str; 2], Vec<usize>)| context!(people => Value::from_iter(ids.map(person)), columns => Value::from_iter(places.iter().map(|&at| column((at, &term.columns[at])))));
    let fallen = fallen_away(rows).into_iter().map(|(row, before, lately)| {
        context!(before => (100.0 * before).round(), lately => (100.0 * lately).round(), ..student(term, row, false))
    });
    let page = context! {
        title => &term.course.title,
        late_days => term.course.late_days,
        drop_lowest => term.course.drop_lowest,
        mean => mean(rows.iter().filter_map(|it| it.percent)).map(f64::round),
        columns => Value::from_iter(term.columns.iter().enumerate().map(column)),
        students => Value::from_iter(rows.iter().map(|it| student(term, it, false))),
        fallen => Value::from_iter(fallen),
        mistakes => Value::from_iter(mistakes.iter().take(MOST_MISTAKES).map(mistake)),
        more_mistakes => mistakes.len().saturating_sub(MOST_MISTAKES),
        most,
        pairs => Value::from_iter(alike.iter().map(pair)),
    };
    render("term.html", page)
}
