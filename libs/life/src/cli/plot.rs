//! A chart of the population over time, as SVG.

use anyhow::Result;
use svg::Document;
use svg::node::element::{Circle, Line, Polyline, Rectangle, Text, Title};

use crate::Game;

const MOST_STEPS: u64 = 10_000;
const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 450.0;
/// The edges of the area inside the axes.
const LEFT: f64 = 100.0;
const RIGHT: f64 = WIDTH - 50.0;
const TOP: f64 = 55.0;
const BOTTOM: f64 = HEIGHT - 60.0;
const INK: &str = "#1d4e89";

/// Replays `game` up to round `last`, and charts it.
pub fn to_svg(mut game: Game, last: u64) -> Result<String> {
    let mut history = Vec::new();
    for round in super::sample_rounds(last, MOST_STEPS) {
        game.advance_to(round)?;
        history.push((round, game.population()));
    }
    let peak = history
        .iter()
        .map(|&(_, population)| population)
        .max()
        .unwrap_or(0);
    let ceiling = peak.max(1).next_multiple_of(tick_spacing(peak));
    let x = |round: u64| tenths(LEFT + (RIGHT - LEFT) * round as f64 / last.max(1) as f64);
    let y = |population: u64| tenths(BOTTOM - (BOTTOM - TOP) * population as f64 / ceiling as f64);

    let title = format!(
        "Population: {} at the start, {} in round {last}",
        history[0].1,
        game.population()
    );
    let mut chart = Document::new()
        .set("width", WIDTH)
        .set("height", HEIGHT)
        .set("viewBox", (0, 0, WIDTH, HEIGHT))
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Title::new(title.as_str()))
        .add(
            Rectangle::new()
                .set("width", WIDTH)
                .set("height", HEIGHT)
                .set("fill", "white"),
        )
        .add(label(&title, LEFT, 30.0, "start").set("font-size", 16))
        .add(label(
            "Round",
            LEFT.midpoint(RIGHT),
            HEIGHT - 15.0,
            "middle",
        ))
        .add(
            label("Live cells", -TOP.midpoint(BOTTOM), 22.0, "middle")
                .set("transform", "rotate(-90)"),
        );
    for population in ticks(ceiling, tick_spacing(peak)) {
        let y = y(population);
        chart = chart
            .add(line(
                (LEFT, y),
                (RIGHT, y),
                if population == 0 { "#555" } else { "#ddd" },
            ))
            .add(label(&tick_text(population), LEFT - 8.0, y + 4.0, "end"));
    }
    for round in ticks(last, tick_spacing(last)) {
        let x = x(round);
        chart = chart
            .add(line((x, BOTTOM), (x, BOTTOM + 5.0), "#555"))
            .add(label(&tick_text(round), x, BOTTOM + 21.0, "middle"));
    }

    let points: Vec<String> = history
        .iter()
        .map(|&(round, live)| format!("{},{}", x(round), y(live)))
        .collect();
    let curve = Polyline::new()
        .set("points", points.join(" "))
        .set("fill", "none")
        .set("stroke", INK)
        .set("stroke-width", 1.5)
        .set("stroke-linejoin", "round");
    let end = Circle::new()
        .set("cx", x(last))
        .set("cy", y(game.population()))
        .set("r", 3)
        .set("fill", INK);
    Ok(format!("{}\n", chart.add(curve).add(end)))
}

/// The least of 1, 2, 5, 10, 20, ... that reaches `most` in six ticks.
fn tick_spacing(most: u64) -> u64 {
    let mut spacings = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    spacings
        .find(|&spacing| most.div_ceil(spacing) <= 6)
        .expect("six times 5e18 is past any u64")
}

fn ticks(most: u64, spacing: u64) -> impl Iterator<Item = u64> {
    (0..=most / spacing).map(move |index| index * spacing)
}

fn tick_text(value: u64) -> String {
    if value < 1_000_000_000 {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn label(text: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(text)
        .set("x", x)
        .set("y", y)
        .set("text-anchor", anchor)
        .set("fill", "#222")
}

fn line(from: (f64, f64), to: (f64, f64), colour: &str) -> Line {
    Line::new()
        .set("x1", from.0)
        .set("y1", from.1)
        .set("x2", to.0)
        .set("y2", to.1)
        .set("stroke", colour)
}
