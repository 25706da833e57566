//! Compares one series with another, item by item.

use super::chart::{Series, SeriesKind};
use super::regrouping::numbered_like;
use crate::model::TokenOptions;
use crate::text::{count, ordinal, printable, shortened, squeezed};

/// Less than this share of a series' largest value cannot be seen. Whole numbers must be equal.
const UNSEEN: f64 = 0.002;
/// A line with so many points stands for a curve, which may be sampled at others.
const CURVE_POINTS: usize = 20;

#[derive(Clone)]
struct Item<'a> {
    x: f64,
    /// Beyond `x` if it stands for a period, such as a month.
    x_end: f64,
    y: f64,
    name: &'a str,
}

/// How a series that has the right data differs.
#[derive(Default)]
pub struct Match {
    /// The first item that has another name, with the right one. Its own may be empty.
    pub renamed: Option<[String; 2]>,
    pub is_reordered: bool,
}

/// What is wrong with a series, and the share of it that is right.
pub struct Mismatch(pub String, pub f64);

pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(&shortened(text, 60)))
}

fn shown(value: f64) -> String {
    match value.is_nan() {
        true => "empty".to_owned(),
        false => format!("{value:.5e}")
            .parse::<f64>()
            .unwrap_or(value)
            .to_string(),
    }
}

/// In the order in which they are seen. A line may be drawn from either end.
fn items(series: &Series) -> Vec<Item<'_>> {
    let item = |(at, (x, y)): (usize, (&Option<f64>, &Option<f64>))| {
        let name = series.names.get(at).map_or("", |it| it.trim());
        let [x, y] = [x, y].map(|it| it.unwrap_or(f64::NAN));
        let x_end = series.x_ends.get(at).copied().flatten().unwrap_or(x);
        // `2020` on the axis is the same, whether it is a name or a number.
        match name.replace('−', "-").parse::<f64>() {
            Ok(x)
                if x.is_finite()
                    && series.kind.family() != SeriesKind::Bars
                    && series.kind != SeriesKind::Pie =>
            {
                Item {
                    x,
                    x_end: x,
                    y,
                    name: "",
                }
            }
            _ => Item { x, x_end, y, name },
        }
    };
    let mut items = Vec::from_iter(series.x.iter().zip(&series.y).enumerate().map(item));
    match series.kind.family() {
        SeriesKind::Points | SeriesKind::Bars => {
            items.retain(|it| !it.y.is_nan());
            items.sort_by(|a, b| {
                (a.x as f32)
                    .total_cmp(&(b.x as f32))
                    .then(a.y.total_cmp(&b.y))
            });
        }
        SeriesKind::Line if items.first().map(|it| it.x) > items.last().map(|it| it.x) => {
            items.reverse()
        }
        _ => {}
    }
    items
}

struct Tolerance {
    options: TokenOptions,
    unseen: f64,
    is_log: bool,
}

impl Tolerance {
    /// Places are measured against how far apart they lie, since years are all large.
    fn of(values: impl Iterator<Item = f64> + Clone, options: TokenOptions) -> Self {
        let (low, high) = (
            values.clone().fold(f64::MAX, f64::min),
            values.fold(f64::MIN, f64::max),
        );
        let span = if high > low { high - low } else { high.abs() };
        Self {
            options,
            unseen: UNSEEN * span,
            is_log: false,
        }
    }

    fn accepts(&self, own: f64, wanted: f64) -> bool {
        let allowed = match (
            self.options.absolute_tolerance,
            self.options.relative_tolerance,
        ) {
            (None, None) if own.fract() == 0.0 && wanted.fract() == 0.0 => 0.0,
            (None, None) if self.is_log => self.unseen.min(wanted.abs() / 100.0),
            (None, None) => self.unseen,
            (absolute, relative) => absolute
                .unwrap_or(0.0)
                .max(relative.unwrap_or(0.0) * wanted.abs()),
        };
        (own - wanted).abs() <= allowed + 1e-9 * wanted.abs() || (own.is_nan() && wanted.is_nan())
    }
}

/// `whose` follows the name of an item, as in " of the second line".
pub fn compare(
    expected: &Series,
    actual: &Series,
    options: TokenOptions,
    whose: &str,
) -> Result<Match, Mismatch> {
    if expected.columns > 0 && actual.columns != expected.columns {
        let (own, wanted) = (count(actual.columns, "column"), expected.columns);
        return Err(Mismatch(
            format!("the image has {own}, and should have {wanted}."),
            0.0,
        ));
    }
    let numbered = [
        numbered_like(expected, actual),
        numbered_like(actual, expected),
    ];
    let wanted = items(numbered[0].as_ref().unwrap_or(expected));
    let mut own = items(numbered[1].as_ref().unwrap_or(actual));
    let (kind, [whole, noun]) = (expected.kind.family(), expected.kind.words());
    let as_seen = |y: f64| if expected.is_log { y.ln() } else { y };
    let [theirs, ours] = [&wanted, &own].map(|all| {
        Vec::from_iter(all.iter().map(|it| Item {
            y: as_seen(it.y),
            ..it.clone()
        }))
    });
    if kind == SeriesKind::Line && is_same_curve(&theirs, &ours) {
        return Ok(Match::default());
    } else if own.len() != wanted.len() {
        let subject = whose
            .strip_prefix(" of ")
            .map_or(format!("the {whole}"), str::to_owned);
        let message = format!(
            "{subject} has {}, and should have {}.",
            count(own.len(), noun),
            wanted.len()
        );
        return Err(Mismatch(message, 0.0));
    }
    let mut found = Match::default();
    let names = |items: &[Item]| Vec::from_iter(items.iter().map(|it| squeezed(it.name)));
    let (wanted_names, own_names) = (names(&wanted), names(&own));
    let sorted = |names: &[String]| std::collections::BTreeSet::from_iter(names.iter().cloned());
    let is_distinct = sorted(&wanted_names).len() == wanted.len();
    let has_same_names = is_distinct && sorted(&own_names) == sorted(&wanted_names);
    if has_same_names && own_names != wanted_names {
        own.sort_by_key(|it| {
            wanted_names
                .iter()
                .position(|name| *name == squeezed(it.name))
        });
        found.is_reordered = kind != SeriesKind::Pie;
    }

    let has_base = matches!(kind, SeriesKind::Bars | SeriesKind::Pie);
    let heights = wanted.iter().map(|it| it.y).chain(has_base.then_some(0.0));
    let (across, up) = (
        Tolerance::of(wanted.iter().map(|it| it.x), options),
        Tolerance {
            is_log: expected.is_log,
            ..Tolerance::of(heights, options)
        },
    );
    if kind == SeriesKind::Pie && !has_same_names {
        own = paired_by_size(&wanted, &own, &up).unwrap_or(own);
    }
    // A bar may stand on its place, or beside it.
    let gaps = wanted
        .windows(2)
        .map(|it| it[1].x - it[0].x)
        .filter(|it| *it > 0.0);
    let is_loose =
        kind == SeriesKind::Bars && [expected.kind, actual.kind] != [SeriesKind::Histogram; 2];
    let slack = gaps
        .reduce(f64::min)
        .filter(|_| is_loose)
        .map_or(0.0, |it| it * 0.501);
    let is_named = |names: &[String]| names.iter().any(|it| !it.is_empty());
    let has_places = kind != SeriesKind::Pie && !is_named(&wanted_names) && !is_named(&own_names);
    let is_in_place = |own: &Item, wanted: &Item| {
        let is_in_period = own.x <= wanted.x_end && wanted.x <= own.x_end;
        !has_places
            || is_in_period
            || across.accepts(own.x, wanted.x)
            || (own.x - wanted.x).abs() <= slack
    };
    let is_right =
        |(own, wanted): &(&Item, &Item)| is_in_place(own, wanted) && up.accepts(own.y, wanted.y);
    let pairs = || own.iter().zip(&wanted);
    if let Some(at) = pairs().position(|it| !is_right(&it)) {
        let (own, wanted) = (&own[at], &wanted[at]);
        let name = if wanted.name.is_empty() {
            String::new()
        } else {
            format!(", {},", quoted(wanted.name))
        };
        let subject = match (kind, found.is_reordered) {
            (SeriesKind::Level | SeriesKind::Upright, _) => format!("the {whole}"),
            (SeriesKind::Pie, _) | (_, true) if !name.is_empty() => {
                format!("the {noun} {}{whose}", quoted(wanted.name))
            }
            _ => format!("the {} {noun}{whose}{name}", ordinal(at + 1)),
        };
        let place = |x: f64| {
            let time = jiff::Timestamp::from_second((x * 86400.0).round() as i64)
                .ok()
                .filter(|_| expected.has_dates && actual.has_dates);
            time.map_or(shown(x), |it| {
                it.strftime("%F %R").to_string().replace(" 00:00", "")
            })
        };
        let told = |it: &Item| match kind {
            SeriesKind::Line | SeriesKind::Points if has_places => {
                format!("({}, {})", place(it.x), shown(it.y))
            }
            SeriesKind::Bars if !is_in_place(own, wanted) => format!("centred on {}", place(it.x)),
            SeriesKind::Pie => format!("{:.1}%", it.y),
            _ => shown(it.y),
        };
        let share = pairs().filter(is_right).count() as f64 / pairs().count() as f64;
        let message = format!(
            "{subject} is {}, and should be {}.",
            told(own),
            told(wanted)
        );
        return Err(Mismatch(message, share + 0.001));
    }
    // An axis may have room for only some of the names.
    let is_renamed = |(own, wanted): &(&Item, &Item)| {
        let is_number = |item: &Item, name: &str| name.parse() == Ok(item.x);
        let is_left_out = own.name.is_empty() && is_named(&own_names);
        let is_same = squeezed(own.name) == squeezed(wanted.name) || is_number(own, wanted.name);
        !wanted.name.is_empty() && !is_left_out && !is_same
    };
    found.renamed = pairs()
        .find(is_renamed)
        .map(|(own, wanted)| [own.name, wanted.name].map(str::to_owned));
    // Places that only count from 0 say nothing, and any others do.
    let is_counted = wanted.iter().zip(0..).all(|(it, at)| it.x == f64::from(at));
    if kind == SeriesKind::Bars && !is_named(&wanted_names) && !is_counted && !expected.has_dates {
        let named = pairs().find(|it| !it.0.name.is_empty());
        found.renamed = named.map(|(own, wanted)| [own.name.to_owned(), shown(wanted.x)]);
    }
    Ok(found)
}

/// The slices in the order of `wanted`, if they have its sizes.
fn paired_by_size<'a>(wanted: &[Item], own: &[Item<'a>], up: &Tolerance) -> Option<Vec<Item<'a>>> {
    let mut left = own.to_vec();
    let take = |slice: &Item| {
        let fitting = (0..left.len()).filter(|&at| up.accepts(left[at].y, slice.y));
        let at = fitting.min_by_key(|&at| squeezed(left[at].name) != squeezed(slice.name))?;
        Some(left.remove(at))
    };
    wanted.iter().map(take).collect()
}

/// Whether two graphs of functions lie on each other, to within a fiftieth of the chart.
fn is_same_curve(wanted: &[Item], own: &[Item]) -> bool {
    let is_graph =
        |items: &[Item]| items.len() >= CURVE_POINTS && items.is_sorted_by(|a, b| a.x < b.x);
    let span = |pick: fn(&Item) -> f64| {
        Tolerance::of(wanted.iter().map(pick), TokenOptions::default()).unseen / UNSEEN
    };
    let (width, height) = (span(|it| it.x), span(|it| it.y));
    let lies_on = |items: &[Item], curve: &[Item]| {
        items.iter().all(|item| {
            let at = curve
                .partition_point(|it| it.x < item.x)
                .clamp(1, curve.len() - 1);
            let (a, b) = (&curve[at - 1], &curve[at]);
            let along = (item.x - a.x) / (b.x - a.x);
            let is_beyond = (item.x - item.x.clamp(a.x, b.x)).abs() > width / 50.0;
            !is_beyond && (a.y + along * (b.y - a.y) - item.y).abs() <= height / 50.0
        })
    };
    // A value for each day or each year is data, and none may be left out.
    let is_counted = |items: &[Item]| items.iter().all(|it| it.x.fract() == 0.0);
    let has_same_places = wanted.len() == own.len()
        && wanted
            .iter()
            .zip(own)
            .all(|(a, b)| (a.x - b.x).abs() <= width * 1e-9);
    is_graph(wanted)
        && is_graph(own)
        && !has_same_places
        && !is_counted(wanted)
        && lies_on(own, wanted)
        && lies_on(wanted, own)
}
