//! The same picture, as other series.

use super::chart::{Chart, Series, SeriesKind};

/// All of a kind as one, which is how they look when they are plotted one by one.
pub fn merged(all: &[&Series]) -> Series {
    let names = |it: &&Series| {
        (0..it.x.len())
            .map(|at| it.names.get(at).cloned().unwrap_or_default())
            .collect::<Vec<_>>()
    };
    Series {
        kind: all[0].kind,
        is_log: all[0].is_log,
        has_dates: all[0].has_dates,
        x: all.iter().flat_map(|it| it.x.clone()).collect(),
        y: all.iter().flat_map(|it| it.y.clone()).collect(),
        names: all.iter().flat_map(names).collect(),
        ..Series::default()
    }
}

/// With each line that goes on from the end of another as part of that.
pub fn joined(lines: &[&Series]) -> Vec<Series> {
    let mut all: Vec<Series> = Vec::new();
    for &line in lines {
        let leads_to_it = |it: &&mut Series| {
            (it.x.last(), it.y.last()) == (line.x.first(), line.y.first())
                && (line.label.is_empty() || line.label == it.label)
        };
        match all.iter_mut().rfind(leads_to_it) {
            Some(start) => {
                start.x.extend(line.x.iter().skip(1));
                start.y.extend(line.y.iter().skip(1));
                start.names.extend(line.names.iter().skip(1).cloned());
            }
            None => all.push(line.clone()),
        }
    }
    all
}

/// With its flat or upright lines as lines across the whole chart, where the other has only those.
pub fn ruled_like(chart: &Chart, other: &Chart) -> Chart {
    let as_rule = |series: &Series| {
        let sides = [
            (SeriesKind::Level, &series.y),
            (SeriesKind::Upright, &series.x),
        ];
        let is_constant =
            |values: &[Option<f64>]| values.len() > 1 && values.iter().all(|it| *it == values[0]);
        let (kind, values) = sides
            .into_iter()
            .find(|it| series.kind == SeriesKind::Line && is_constant(it.1))?;
        Some(Series {
            kind,
            label: series.label.clone(),
            x: vec![Some(0.0)],
            y: vec![values[0]],
            ..Series::default()
        })
    };
    let mut chart = chart.clone();
    for series in &mut chart.series {
        let is_usual = |rule: &Series| {
            let mut flat = other.series.iter().filter_map(as_rule);
            other.series.iter().any(|it| it.kind == rule.kind)
                && !flat.any(|it| it.kind == rule.kind)
        };
        if let Some(rule) = as_rule(series).filter(is_usual) {
            *series = rule;
        }
    }
    chart
}

/// Bars on a scale, named by their places where the other's names are all numbers.
pub fn numbered_like(series: &Series, other: &Series) -> Option<Series> {
    let is_unnamed = |it: &Series| it.names.iter().all(String::is_empty);
    let is_bars = matches!(series.kind, SeriesKind::Bars | SeriesKind::BarsAcross);
    if !is_bars || !is_unnamed(series) || is_unnamed(other) {
        return None;
    }
    let numbers = other
        .names
        .iter()
        .map(|it| it.trim().replace('−', "-").parse().ok());
    let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
    // One of a group stands beside its place.
    let is_whole = numbers.iter().all(|it| it.fract() == 0.0);
    let name = |x: &Option<f64>| {
        let x = x.map_or(f64::NAN, |it| if is_whole { it.round() + 0.0 } else { it });
        let same = numbers
            .iter()
            .position(|it| (it - x).abs() <= 1e-9 * x.abs());
        same.map_or(x.to_string(), |at| other.names[at].clone())
    };
    Some(Series {
        names: series.x.iter().map(name).collect(),
        ..series.clone()
    })
}
