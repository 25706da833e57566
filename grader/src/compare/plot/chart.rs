//! One set of axes with what is plotted on it, as `grader_plots.py` saves it.

use serde::Deserialize;

use crate::language::DataFile;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Chart {
    /// The number of the figure that it is in.
    pub figure: usize,
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    /// For an axis with no label of its own: the whole figure's, or that of an axis that it shares.
    pub shared_labels: [String; 2],
    /// Where each pile of bars ends, from the lowest up. Empty unless some bar is raised.
    pub piles: Vec<Option<f64>>,
    /// The share of its points and bars that lie outside the limits of its axes.
    pub out_of_view: f64,
    /// Whether its figure was saved to a file, and whether the program saved an empty one.
    pub is_saved: bool,
    pub saves_empty: bool,
    /// Whether it gained a title, a label or a legend after it was last saved.
    pub is_saved_early: bool,
    /// Such as `linear` or `log reversed`, across and up.
    pub scales: [String; 2],
    /// How many things are on it that are no series, such as shaded areas.
    pub other_shapes: usize,
    pub series: Vec<Series>,
    /// Why its data could not be read, if so.
    pub unread: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Series {
    pub kind: SeriesKind,
    /// What the legend calls it, if anything.
    pub label: String,
    /// For bars, their middles and lengths. For a pie, `y` is in percent. A gap is `None`.
    pub x: Vec<Option<f64>>,
    pub y: Vec<Option<f64>>,
    /// What the axis or the pie calls each item, where it has names and not a scale.
    pub names: Vec<String>,
    /// Where each `x` is the start of a period, such as a month: its end.
    pub x_ends: Vec<Option<f64>>,
    /// An image's.
    pub columns: usize,
    /// Whether `y` is on a logarithmic scale.
    pub is_log: bool,
    /// Whether `x` counts days from 1970.
    pub has_dates: bool,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum SeriesKind {
    #[default]
    Line,
    Points,
    Bars,
    BarsAcross,
    Histogram,
    Pie,
    Image,
    Box,
    ErrorBars,
    /// A line across the whole chart, and one up it.
    Level,
    Upright,
}

impl SeriesKind {
    /// The series, and one of its items.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Line => ["line", "point"],
            Self::Points => ["set of points", "point"],
            Self::Bars | Self::BarsAcross => ["set of bars", "bar"],
            Self::Histogram => ["histogram", "bin"],
            Self::Pie => ["pie", "slice"],
            Self::Image => ["image", "value"],
            Self::Box => ["box plot", "value"],
            Self::ErrorBars => ["set of error bars", "error bar"],
            Self::Level => ["horizontal line", "line"],
            Self::Upright => ["vertical line", "line"],
        }
    }

    /// Kinds of one family can show the same thing.
    pub fn family(self) -> Self {
        match self {
            Self::BarsAcross | Self::Histogram => Self::Bars,
            other => other,
        }
    }
}

impl Chart {
    /// None, for a program that plotted nothing.
    pub fn all_in(files: &[DataFile]) -> Vec<Self> {
        let file = files.iter().find(|it| it.name == "charts.plot.json");
        let text = file.map(|it| course_textio::decode(&it.bytes));
        text.and_then(|it| serde_json::from_str(&it).ok())
            .unwrap_or_default()
    }
}
