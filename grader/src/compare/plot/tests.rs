//! Pairs of charts, and their verdicts.

use serde_json::{Value, json};

use super::checker::review;
use crate::compare::Comparison;
use crate::language::DataFile;
use crate::model::TokenOptions;

/// What is wrong, or else what is worded otherwise.
fn verdict(expected: Value, actual: Value) -> Result<Vec<String>, String> {
    let files = |charts: Value| {
        [DataFile::new(
            "charts.plot.json",
            charts.to_string().as_bytes(),
        )]
    };
    let review = review(&files(expected), &files(actual), TokenOptions::default());
    match review.comparison {
        Comparison::Different(difference) => Err(difference.message),
        _ => Ok(review
            .rewordings
            .into_iter()
            .map(|it| it.wording.text)
            .collect()),
    }
}

fn series(kind: &str, label: &str, y: &[f64]) -> Value {
    json!({"kind": kind, "label": label, "x": Vec::from_iter(0..y.len()), "y": y})
}

fn named(kind: &str, names: &[&str], y: &[f64]) -> Value {
    let mut series = series(kind, "", y);
    series["names"] = json!(names);
    series
}

fn chart(series: &[Value]) -> Value {
    json!([{"series": series}])
}

#[test]
fn the_first_wrong_item_is_named() {
    let (low, high) = (
        series("line", "Low", &[1., 2.]),
        series("line", "High", &[5., 6.]),
    );
    let both = [low.clone(), high.clone()];
    for (expected, actual, told) in [
        (
            &[series("bars", "", &[3., 5., 9.])][..],
            vec![series("bars", "", &[3., 5., 7.])],
            "The third bar is 7, and should be 9.",
        ),
        (
            &[series("bars", "", &[1000., 5.])],
            vec![series("bars", "", &[1001., 5.])],
            "The first bar is 1001, and should be 1000.",
        ),
        (
            &[named("pie", &["a", "b"], &[25., 75.])],
            vec![named("pie", &["b", "a"], &[25., 75.])],
            "The slice `a` is 75.0%, and should be 25.0%.",
        ),
        (
            &both,
            vec![series("line", "High", &[5., 7.]), low.clone()],
            "The second point of the line `High` is (1, 7), and should be (1, 6).",
        ),
        (
            &both,
            vec![
                series("line", "High", &[1., 2.]),
                series("line", "Low", &[5., 6.]),
            ],
            "The chart says `High` for the line that is `Low`.",
        ),
        (
            &both,
            vec![high.clone()],
            "The chart has 1 line, and should have 2.",
        ),
        (
            &both[..1],
            vec![series("points", "", &[1., 2.])],
            "The chart has a set of points, where it should have a line.",
        ),
    ] {
        assert_eq!(
            verdict(chart(expected), chart(&actual)),
            Err(told.to_owned())
        );
    }
}

#[test]
fn how_the_same_picture_was_plotted_does_not_count() {
    let one = |kind, x: u32, y: f64| json!({"kind": kind, "x": [x], "y": [y]});
    let curve = |points: u32| {
        let x = Vec::from_iter((0..=points).map(|it| 6.3 * f64::from(it) / f64::from(points)));
        json!({"x": x, "y": Vec::from_iter(x.iter().map(|it| it.sin()))})
    };
    for (expected, actual) in [
        (
            vec![series("points", "", &[4., 2.])],
            vec![one("points", 1, 2.), one("points", 0, 4.)],
        ),
        (
            vec![series("histogram", "", &[4., 2.])],
            vec![one("bars", 0, 4.), one("bars", 1, 2.)],
        ),
        (
            vec![series("bars", "", &[33.333333, 50.])],
            vec![series("bars", "", &[33.33, 50.])],
        ),
        (
            vec![named("pie", &["a", "b"], &[25., 75.])],
            vec![named("pie", &["B", "A"], &[75., 25.])],
        ),
        (vec![curve(100)], vec![curve(37)]),
    ] {
        assert_eq!(
            verdict(chart(&expected), chart(&actual)),
            Ok(vec![]),
            "{actual:?}"
        );
    }
}

#[test]
fn labels_are_wording_unless_they_are_swapped() {
    let labelled = |title: &str, x: &str, y: &str| json!([{"title": title, "x_label": x, "y_label": y, "series": [series("line", "", &[1., 2.])]}]);
    let verdict = |title, x, y| verdict(labelled("Rain", "Day", "mm"), labelled(title, x, y));
    assert_eq!(verdict("rain", "Day:", "(mm)"), Ok(vec![]));
    assert_eq!(
        verdict("Rainfall", "", "mm").unwrap(),
        [
            "The title is `Rainfall`, and the model's is `Rain`",
            "The label of the x axis, `Day`, is missing"
        ]
    );
    assert_eq!(
        verdict("Rain", "mm", "Day").unwrap_err(),
        "The labels of the two axes are swapped."
    );
}

#[test]
fn numbers_under_bars_are_their_places_and_slices_pair_by_size() {
    let years = chart(&[json!({"kind": "bars", "x": [2020, 2021], "y": [5, 9]})]);
    let bars = |names, y| verdict(years.clone(), chart(&[named("bars", names, y)]));
    assert_eq!(bars(&["2020", "2021"], &[5., 9.]), Ok(vec![]));
    assert_eq!(
        bars(&["2021", "2020"], &[9., 5.]).unwrap(),
        ["The bars are in another order"]
    );
    assert_eq!(
        bars(&["2021", "2020"], &[5., 9.]).unwrap_err(),
        "The bar `2020` is 9, and should be 5."
    );
    assert_eq!(bars(&["0", "1"], &[5., 9.]).unwrap().len(), 1);
    let pie = |y| chart(&[series("pie", "", y)]);
    assert_eq!(verdict(pie(&[25., 75.]), pie(&[75., 25.])), Ok(vec![]));
    assert!(verdict(pie(&[25., 75.]), pie(&[70., 30.])).is_err());
}

#[test]
fn a_line_may_be_in_pieces_or_flat_or_over_periods() {
    let line = |x: &[u32], y: &[u32]| json!({"x": x, "y": y});
    let months = json!({"x": [1, 32], "x_ends": [31.9, 59.9], "y": [4, 2]});
    for (expected, actual, is_right) in [
        (
            line(&[0, 1, 2], &[1, 4, 2]),
            vec![line(&[0, 1], &[1, 4]), line(&[1, 2], &[4, 2])],
            true,
        ),
        (
            series("level", "", &[2.]),
            vec![line(&[0, 9], &[2, 2])],
            true,
        ),
        (
            series("level", "", &[2.]),
            vec![line(&[0, 9], &[3, 3])],
            false,
        ),
        (line(&[31, 59], &[4, 2]), vec![months.clone()], true),
        (line(&[32, 60], &[4, 2]), vec![months], false),
    ] {
        let found = verdict(chart(&[expected]), chart(&actual));
        assert_eq!(found.ok(), is_right.then(Vec::new), "{actual:?}");
    }
}
