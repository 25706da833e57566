//! Pairs of drawings, and their verdicts.

use super::canvas::Canvas;
use super::checker::review;
use crate::compare::Comparison;
use crate::model::Aspects;

const SQUARE: &str = "M0 0L100 0L100 100L0 100L0 0";
const FLAG: &str = "M0 0L0 -120L60 -100L0 -80";

fn pen(colour: &str, path: &str) -> String {
    format!(r#"<path fill="none" stroke="{colour}" d="{path}" data-origin="7 a.py:3"/>"#)
}

fn fill(colour: &str, path: &str) -> String {
    format!(r#"<path fill="{colour}" d="{path}"/>"#)
}

/// What is wrong, or else what waits for staff.
fn verdict(
    expected: &[String],
    actual: &[String],
    aspects: Aspects,
) -> Result<Vec<String>, String> {
    let canvas =
        |parts: &[String]| Canvas::read(&format!("<svg>{}</svg>", parts.concat())).unwrap();
    let review = review(&canvas(expected), &canvas(actual), aspects);
    match review.comparison {
        Comparison::Different(difference) if review.rewordings.is_empty() => {
            Err(difference.message)
        }
        _ => Ok(review
            .rewordings
            .into_iter()
            .map(|it| it.wording.text)
            .collect()),
    }
}

#[test]
fn how_a_picture_was_built_up_does_not_count() {
    let (left, right) = (
        "M0 0L50 0L50 100L0 100L0 0",
        "M50 0L100 0L100 100L50 100L50 0",
    );
    let square = [pen("black", SQUARE)];
    let filled = [fill("red", SQUARE), pen("red", SQUARE)];
    let cross = [pen("red", "M0 50L100 50"), pen("blue", "M50 0L50 100")];
    for (expected, actual) in [
        (
            &square[..],
            vec![pen(
                "black",
                "M0 100L100 100L100 40M0 100L0 0L100 0L100 40L100 10",
            )],
        ),
        (
            &square,
            vec![
                pen("black", SQUARE),
                pen("black", "M9 9L80 80"),
                pen("white", "M9 9L80 80"),
            ],
        ),
        (&square, vec![fill("white", SQUARE), pen("black", SQUARE)]),
        (&filled, vec![fill("red", SQUARE)]),
        (
            &filled,
            vec![
                fill("red", left),
                pen("red", left),
                fill("red", right),
                pen("red", right),
            ],
        ),
        (
            &filled,
            vec![pen("black", "M9 9L80 80"), fill("red", SQUARE)],
        ),
        (&cross, vec![cross[1].clone(), cross[0].clone()]),
    ] {
        assert_eq!(
            verdict(expected, &actual, Aspects::default()),
            Ok(vec![]),
            "{actual:?}"
        );
    }
}

#[test]
fn a_wrong_shape_is_told_with_the_line_that_drew_it() {
    let square = [pen("black", SQUARE)];
    let door = [
        fill("red", SQUARE),
        fill("blue", "M40 60L60 60L60 90L40 90"),
    ];
    for (expected, actual, told) in [
        (
            &square[..],
            vec![pen("black", "M0 0L100 0L100 100L0 100")],
            "is missing.",
        ),
        (
            &square,
            vec![pen("black", SQUARE), pen("black", "M0 0L-4 0")],
            "drawn at a.py, line 3",
        ),
        (
            &square,
            vec![pen("black", "M0 0L100 0L100 104L0 104L0 0")],
            "Some lines are missing",
        ),
        (
            &square,
            vec![fill("black", SQUARE)],
            "is filled that should not be",
        ),
        (
            &door[..1],
            vec![pen("red", SQUARE)],
            "should be filled is not",
        ),
        (&door, vec![door[1].clone(), door[0].clone()], "is missing."),
        (&square, vec![pen("white", SQUARE)], "is empty"),
    ] {
        let message = verdict(expected, &actual, Aspects::default()).unwrap_err();
        assert!(message.contains(told), "{message}");
    }
}

#[test]
fn place_turn_size_and_colour_count_as_the_assignment_says_or_wait_for_staff() {
    type Setting = fn(&mut Aspects) -> &mut Option<bool>;
    let pairs: [(String, &str, Setting); 4] = [
        (pen("black", "M30 5L30 -115L90 -95L30 -75"), "place", |it| {
            &mut it.place
        }),
        (pen("black", "M0 0L96 -72L116 -12L64 -48"), "turned", |it| {
            &mut it.turn
        }),
        (pen("black", "M0 0L0 -240L120 -200L0 -160"), "size", |it| {
            &mut it.size
        }),
        (pen("red", FLAG), "colours", |it| &mut it.colour),
    ];
    for (actual, word, setting) in pairs {
        let under = |counts| {
            let mut aspects = Aspects::default();
            *setting(&mut aspects) = counts;
            verdict(
                &[pen("black", FLAG)],
                std::slice::from_ref(&actual),
                aspects,
            )
        };
        assert!(
            matches!(&under(None).unwrap()[..], [only] if only.contains(word)),
            "{word}"
        );
        assert_eq!(under(Some(false)), Ok(vec![]), "{word}");
        assert!(
            under(Some(true))
                .unwrap_err()
                .starts_with("The shape is right"),
            "{word}"
        );
    }
}

#[test]
fn a_text_may_be_reworded_but_keeps_its_numbers() {
    let with = |text: &str| {
        [
            pen("black", SQUARE),
            format!(r#"<text x="5" y="5" font-size="9">{text}</text>"#),
        ]
    };
    let verdict = |text| verdict(&with("Side: 100"), &with(text), Aspects::default());
    assert_eq!(verdict("side 100"), Ok(vec![]));
    assert_eq!(verdict("Length 100").unwrap().len(), 1);
    assert!(
        verdict("Side: 10")
            .unwrap_err()
            .contains("`Side: 10` for `Side: 100`")
    );
}

#[test]
fn a_colour_or_a_text_that_cannot_be_seen_is_not_there() {
    let (red, blue) = (pen("red", SQUARE), pen("blue", SQUARE));
    let text =
        |colour: &str| format!(r#"<text x="20" y="50" font-size="9" fill="{colour}">7</text>"#);
    let aspects = Aspects {
        colour: Some(true),
        ..Aspects::default()
    };
    let (over, under) = ([red.clone(), blue.clone()], [blue.clone(), red.clone()]);
    assert!(verdict(&over, &under, aspects).is_err());
    assert_eq!(verdict(&over, &[blue], aspects), Ok(vec![]));
    let hidden = verdict(
        &[red.clone(), text("black")],
        &[red, text("white")],
        aspects,
    );
    assert_eq!(hidden.unwrap_err(), "The drawing lacks the text `7`.");
}
