//! Pairs a program's charts and series with the model's, and gives the verdict.

use std::collections::BTreeSet;

use anyhow::Result;

use super::chart::{Chart, Series, SeriesKind};
use super::regrouping::{joined, merged, ruled_like};
use super::series::{Mismatch, compare, quoted};
use crate::compare::checker::{Checker, Review, Setting, Traits};
use crate::compare::difference::{Checked, Comparison, Difference, Output};
use crate::compare::rewording::Rewording;
use crate::language::DataFile;
use crate::model::{Case, Evidence, Picture, TokenOptions};
use crate::picture::{Pixels, thumbnail_address};
use crate::text::{capitalised, count, ordinal, squeezed};

pub struct PlotChecker;

impl Checker for PlotChecker {
    fn name(&self) -> &'static str {
        "plot"
    }

    fn traits(&self) -> Traits {
        Traits {
            reads_extensions: &[".plot.json", ".plot.png"],
            takes_options: true,
            gives_wording: true,
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, _: Setting) -> Result<Review> {
        Ok(review(
            &case.expected_files,
            &output.files,
            case.checker.options,
        ))
    }

    fn validate(&self, case: &Case) -> Result<(), String> {
        let why = "the case needs a figure of matplotlib's with lines, bars, points, a histogram or a \
                   pie. `grader record` stores the model's";
        let charts = Chart::all_in(&case.expected_files);
        if let Some(why) = charts.iter().find_map(|it| it.unread.as_ref()) {
            return Err(format!("the model's chart cannot be read: {why}"));
        }
        (!charts.is_empty()).then_some(()).ok_or(why.to_owned())
    }

    fn same(&self, case: &Case, student: Checked, edited: Checked) -> Option<bool> {
        let (ours, theirs) = (&student.output.files, &edited.output.files);
        let both_plot = [ours, theirs]
            .iter()
            .all(|it| !Chart::all_in(it).is_empty());
        both_plot.then(|| !review(theirs, ours, case.checker.options).is_wrong())
    }
}

pub fn review(expected: &[DataFile], actual: &[DataFile], options: TokenOptions) -> Review {
    let (wanted, mut own) = (Chart::all_in(expected), Chart::all_in(actual));
    if own.is_empty() {
        return Err(Difference::new(
            "The program plotted nothing that it showed, saved or left open.",
        ))
        .into();
    }
    let shown = |message: String, figures: [usize; 2]| {
        let picture = |(title, (files, figure)): (&str, (&[DataFile], usize))| {
            let file = files
                .iter()
                .find(|it| it.name == format!("figure-{figure}.plot.png"))?;
            let pixels = Pixels::read(&file.bytes).ok()?;
            Some(Picture::new(
                title,
                thumbnail_address(&pixels.frames[0], 640),
            ))
        };
        let sides = ["Expected", "Yours"]
            .into_iter()
            .zip([expected, actual].into_iter().zip(figures));
        let pictures = sides.filter_map(picture).collect();
        Difference::new(message).showing(Evidence::Pictures { pictures })
    };
    // The right charts are paired first, so that none is taken for a wrong one.
    let (mut doubts, mut reworded, mut unpaired) = (Vec::new(), None, Vec::new());
    for (at, chart) in wanted.iter().enumerate() {
        let right = own.iter().enumerate();
        let right =
            right.filter_map(|(at, it)| Some((at, compare_charts(chart, it, options).ok()?)));
        match right.min_by_key(|it| it.1.len()) {
            Some((index, found)) => {
                let figures = [chart.figure, own.remove(index).figure];
                reworded = reworded.or((!found.is_empty()).then_some(figures));
                doubts.extend(found);
            }
            None => unpaired.push((at, chart)),
        }
    }
    if let Some(why) = own
        .iter()
        .find_map(|it| it.unread.as_ref())
        .filter(|_| !unpaired.is_empty())
    {
        let why = format!("The grader cannot read one of the charts: {}.", quoted(why));
        doubts.push(Rewording::remark("A chart cannot be read").failing_until_decided(&why));
        own.clear();
    } else if let Some(&(at, chart)) = unpaired.first() {
        let wrong = own
            .iter()
            .rev()
            .filter_map(|it| Some((compare_charts(chart, it, options).err()?, it)));
        let which = format!("the {} chart", ordinal(at + 1));
        let (message, figure) = match wrong.max_by(|a, b| a.0.1.total_cmp(&b.0.1)) {
            None => (format!("{which} is missing."), 0),
            Some((Mismatch(why, _), it)) if wanted.len() == 1 => (why, it.figure),
            Some((Mismatch(why, _), it)) => (format!("in {which}, {why}"), it.figure),
        };
        return Err(shown(capitalised(&message), [chart.figure, figure])).into();
    }
    if !own.is_empty() {
        doubts.push(
            Rewording::remark("There are more charts than the model has").free_until_decided(""),
        );
    }
    if doubts.is_empty() {
        return Comparison::Same.into();
    }
    let told = doubts.iter().map(|it| format!("{}.", it.wording.text));
    let difference = shown(
        Vec::from_iter(told).join(" "),
        reworded.unwrap_or([wanted[0].figure; 2]),
    );
    Review::from(Comparison::Wording(difference)).with(doubts)
}

/// What is worded otherwise, if the data are right.
fn compare_charts(
    expected: &Chart,
    actual: &Chart,
    options: TokenOptions,
) -> Result<Vec<Rewording>, Mismatch> {
    let (expected, actual) = (&ruled_like(expected, actual), &ruled_like(actual, expected));
    let mut doubts = Vec::new();
    let families =
        |chart: &Chart| BTreeSet::from_iter(chart.series.iter().map(|it| it.kind.family()));
    let added = Vec::from_iter(families(actual).difference(&families(expected)).copied());
    for family in families(expected) {
        let [wanted, own] = [expected, actual].map(|chart| {
            Vec::from_iter(chart.series.iter().filter(|it| it.kind.family() == family))
        });
        let whole = wanted[0].kind.words()[0];
        if own.is_empty() {
            let message = match added.first() {
                Some(other) => format!(
                    "the chart has a {}, where it should have a {whole}.",
                    other.words()[0]
                ),
                None => format!("the chart lacks a {whole}."),
            };
            return Err(Mismatch(message, -1.0));
        }
        let may_merge =
            matches!(family, SeriesKind::Bars | SeriesKind::Points) && own.len() != wanted.len();
        doubts.extend(match may_merge {
            true => {
                let mut found = compare_all(&[&merged(&wanted)], &[&merged(&own)], options)?;
                let is_labelled = |all: &[&Series]| all.iter().any(|it| !it.label.is_empty());
                let regrouped = Rewording::remark(&format!(
                    "The {}s are grouped in another way",
                    family.words()[1]
                ));
                found.extend(is_labelled(&wanted).then(|| regrouped.undecided(String::new())));
                found
            }
            false if family == SeriesKind::Line && own.len() != wanted.len() => {
                let whole = [&wanted, &own].map(|it| joined(it));
                let [ours, theirs] = [1, 0].map(|at| Vec::from_iter(&whole[at]));
                match ours.len() == theirs.len() {
                    true => compare_all(&theirs, &ours, options)?,
                    false => compare_all(&wanted, &own, options)?,
                }
            }
            false => compare_all(&wanted, &own, options)?,
        });
    }
    doubts.extend(compare_piles(expected, actual, options)?);
    doubts.extend(what_is_not_seen(expected, actual));
    let remark = |text: &str| Rewording::remark(text).free_until_decided("");
    doubts.extend(
        added
            .iter()
            .map(|it| remark(&format!("The chart also has a {}", it.words()[0]))),
    );
    if actual.other_shapes != expected.other_shapes {
        doubts.push(remark(
            "The chart has another number of shaded areas or other shapes",
        ));
    }
    if actual.scales != expected.scales {
        doubts.push(
            Rewording::remark("An axis has another kind of scale, or points the other way")
                .undecided(String::new()),
        );
    }
    let is_same = |a: &str, b: &str| squeezed(a) == squeezed(b);
    let (wanted, own) = (
        [&expected.x_label, &expected.y_label],
        [&actual.x_label, &actual.y_label],
    );
    let is_across = |chart: &Chart| {
        chart
            .series
            .iter()
            .any(|it| it.kind == SeriesKind::BarsAcross)
    };
    let own = [0, 1].map(|at| {
        if own[at].is_empty() {
            &actual.shared_labels[at]
        } else {
            own[at]
        }
    });
    let mut labels = [
        ("The label of the x axis", own[0], wanted[0]),
        ("The label of the y axis", own[1], wanted[1]),
    ];
    if is_across(expected) != is_across(actual) {
        (labels[0].2, labels[1].2) = (wanted[1], wanted[0]);
        doubts.push(
            Rewording::remark("The bars point another way").failing_until_decided(
                "One chart has upright bars, and the other has horizontal ones.",
            ),
        );
    }
    let is_swapped = is_same(own[0], labels[1].2) && is_same(own[1], labels[0].2);
    if is_swapped && !is_same(own[0], own[1]) {
        return Err(Mismatch(
            "the labels of the two axes are swapped.".to_owned(),
            1.0,
        ));
    }
    let texts = [("The title", &actual.title, &expected.title)]
        .into_iter()
        .chain(labels);
    doubts.extend(texts.filter_map(|(what, own, wanted)| reworded(what, own, wanted)));
    Ok(doubts)
}

/// For bars that have the right lengths.
fn compare_piles(
    expected: &Chart,
    actual: &Chart,
    options: TokenOptions,
) -> Result<Option<Rewording>, Mismatch> {
    let [wanted, own] = [expected, actual].map(|chart| Series {
        kind: SeriesKind::Bars,
        x: (0..chart.piles.len()).map(|it| Some(it as f64)).collect(),
        y: chart.piles.clone(),
        ..Series::default()
    });
    let why = match (wanted.y.is_empty(), own.y.is_empty()) {
        (false, true) => "The bars all start from 0, and the model's are stacked.",
        (true, false) => "The bars are stacked, and the model's all start from 0.",
        (false, false) if compare(&wanted, &own, options, "").is_err() => {
            let why = "the bars have the right lengths, but do not all start where they should.";
            return Err(Mismatch(why.to_owned(), 1.0));
        }
        _ => return Ok(None),
    };
    Ok(Some(
        Rewording::remark("The bars are stacked in only one of the charts")
            .failing_until_decided(why),
    ))
}

/// Right data may be plotted where nobody sees them.
fn what_is_not_seen(expected: &Chart, actual: &Chart) -> Vec<Rewording> {
    let mut doubts = Vec::new();
    if actual.out_of_view == 1.0 && expected.out_of_view < 1.0 {
        let remark = Rewording::remark("The limits of the axes hide all the data");
        doubts.push(
            remark.failing_until_decided("The data are right, and none of them can be seen."),
        );
    } else if actual.out_of_view > expected.out_of_view + 0.1 {
        doubts.push(
            Rewording::remark("The limits of the axes hide some of the data")
                .undecided(String::new()),
        );
    }
    if expected.is_saved && !expected.is_saved_early && actual.is_saved_early {
        doubts.push(Rewording::remark(
            "The figure is saved before it has all its labels",
        ));
    }
    if expected.is_saved && !actual.is_saved && actual.saves_empty {
        let remark = Rewording::remark("The figure that is saved is empty, as it is after `show`");
        doubts.push(remark.undecided(String::new()));
    }
    doubts
}

/// Series of one family, in any order.
fn compare_all(
    wanted: &[&Series],
    own: &[&Series],
    options: TokenOptions,
) -> Result<Vec<Rewording>, Mismatch> {
    let [whole, noun] = wanted[0].kind.words();
    let (mut left, mut doubts, mut unpaired) = (own.to_vec(), Vec::new(), Vec::new());
    let whose = |at: usize| match wanted[at].label.as_str() {
        _ if wanted.len() == 1 => String::new(),
        "" => format!(" of the {} {whole}", ordinal(at + 1)),
        label => format!(" of the {whole} {}", quoted(label)),
    };
    let is_named_as =
        |a: &Series, b: &Series| !a.label.is_empty() && squeezed(&a.label) == squeezed(&b.label);
    for (at, series) in wanted.iter().enumerate() {
        let right = left.iter().enumerate();
        let right =
            right.filter_map(|(index, it)| Some((index, compare(series, it, options, "").ok()?)));
        let Some((index, found)) = right.min_by_key(|it| !is_named_as(left[it.0], series)) else {
            unpaired.push(at);
            continue;
        };
        let paired = left.remove(index);
        if !is_named_as(paired, series) && wanted.iter().any(|it| is_named_as(paired, it)) {
            let (own, right) = (quoted(&paired.label), quoted(&series.label));
            return Err(Mismatch(
                format!("the chart says {own} for the {whole} that is {right}."),
                1.0,
            ));
        }
        doubts.extend(reworded(
            "An entry of the legend",
            &paired.label,
            &series.label,
        ));
        let renamed = found.renamed.iter();
        doubts.extend(
            renamed
                .filter_map(|[own, right]| reworded(&format!("The name of a {noun}"), own, right)),
        );
        let reordered = Rewording::remark(&format!("The {noun}s are in another order"));
        doubts.extend(found.is_reordered.then(|| reordered.free_until_decided("")));
    }
    let miscounted = || {
        let own = match whole.strip_prefix("set") {
            Some(rest) => count(own.len(), "set") + rest,
            None => count(own.len(), whole),
        };
        Mismatch(
            format!("the chart has {own}, and should have {}.", wanted.len()),
            0.0,
        )
    };
    if let Some(&at) = unpaired.first() {
        let wrong = left.iter().rev().filter_map(|it| {
            let Mismatch(why, share) = compare(wanted[at], it, options, &whose(at)).err()?;
            Some(Mismatch(
                why,
                share + f64::from(is_named_as(it, wanted[at])),
            ))
        });
        let nearest = wrong
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|_| own.len() == wanted.len());
        return Err(nearest.unwrap_or_else(miscounted));
    }
    // What is plotted twice is seen once.
    let is_new = |series: &&Series| {
        wanted
            .iter()
            .all(|it| compare(it, series, options, "").is_err())
    };
    if left.iter().any(is_new) {
        let remark = Rewording::remark(&format!("The chart has a further {whole}"));
        doubts.push(remark.failing_until_decided(&capitalised(&miscounted().0)));
    }
    Ok(doubts)
}

/// A label that the model lacks is free. One that is left out costs the wording penalty, and one in
/// other words does until staff decide.
fn reworded(what: &str, own: &str, wanted: &str) -> Option<Rewording> {
    match own.trim() {
        _ if wanted.trim().is_empty() || squeezed(own) == squeezed(wanted) => None,
        "" => Some(Rewording::remark(&format!(
            "{what}, {}, is missing",
            quoted(wanted)
        ))),
        _ => {
            let text = format!(
                "{what} is {}, and the model's is {}",
                quoted(own),
                quoted(wanted)
            );
            Some(Rewording::remark(&text).undecided(String::new()))
        }
    }
}
