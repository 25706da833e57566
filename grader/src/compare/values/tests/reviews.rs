//! What a review holds besides its verdict, and how options and length bear on it.

use super::*;

#[test]
fn a_tolerance_holds_beside_punctuation() {
    let near = TokenOptions {
        absolute_tolerance: Some(0.5),
        ..TokenOptions::default()
    };
    for (model, printed) in [
        ("It is -5.5.", "It is -5.4."),
        ("[1.5, -2.5]", "[1.5, -2.4]"),
        ("$5.50", "$5.51"),
    ] {
        assert_eq!(
            verdict(&reviews("It is", &[("", model)], &[printed], near)),
            "right",
            "{printed}"
        );
    }
}

#[test]
fn rows_that_are_run_together_or_broken_fail_until_they_are_decided() {
    let model = [("", "1\n2 3\nSum 5"), ("", "1\nSum 1")];
    for printed in ["1 2 3\nTotal 5", "1 2 3 Sum 5", "1\n2\n3\nSum 5"] {
        let review = reviews("Sum", &model, &[printed], TokenOptions::default()).remove(0);
        let is_asked = review.rewordings.iter().any(|it| it.wording.undecided);
        assert!(review.is_wrong() && is_asked, "{printed}");
    }
    check("", &[("", "1 2 3"), ("", "1")], &[("1\n2\n3", "right")]);
}

#[test]
fn a_wording_has_its_values_blanked_and_names_what_it_may_stand_for() {
    let model = [
        ("", "Too high\nThe average is 1.50"),
        ("", "Too low\nThe average is 2.00"),
    ];
    let reviews = reviews(
        "Too high low The average is",
        &model,
        &["Too big\nAverage: 1.5"],
        TokenOptions::default(),
    );
    let wordings = reviews[0]
        .rewordings
        .iter()
        .map(|it| (&*it.wording.text, &*it.wording.model));
    assert_eq!(
        Vec::from_iter(wordings),
        [
            ("Too big (for Too high)", "Too high"),
            ("Average: _", "The average is _"),
            ("(another number of decimals)", ""),
        ]
    );
}

#[test]
fn an_explanation_names_the_value_that_is_at_fault() {
    let model = [
        ("125", "2 min\n5 s\n7 beats"),
        ("60", "1 min\n0 s\n4 beats"),
    ];
    for (printed, message) in [
        (
            "125 s is 2 min\n6 s\n7 beats",
            "The output has `6` where the value `5` was expected.",
        ),
        ("2 min\n7 beats", "The output lacks the value `5`."),
    ] {
        let review = reviews("min s beats", &model, &[printed], TokenOptions::default()).remove(0);
        assert!(
            matches!(&review.comparison, Comparison::Different(it) if it.message == message),
            "{printed}"
        );
    }
}

#[test]
fn an_explanation_does_not_blame_a_number_that_is_allowed() {
    let model = [("-1 6", "Too low\nParts 1 2 3"), ("5", "Parts 1")];
    for (printed, message) in [
        (
            "-1 is not valid\nParts 1 4 3",
            "The output has `4` where the value `2` was expected.",
        ),
        (
            "Too low\nParts of 6 are 1 2",
            "The output lacks the value `3`.",
        ),
    ] {
        let review =
            reviews("Too low Parts", &model, &[printed], TokenOptions::default()).remove(0);
        let Comparison::Different(found) = review.comparison else {
            panic!("{printed} passes");
        };
        assert_eq!(found.message, message);
    }
}

#[test]
fn an_explanation_tells_a_missing_value_from_a_wrong_one_or_names_none() {
    let model = [
        ("7", "Primes: 2 3 5 7\nCount: 4"),
        ("2", "Primes: 2\nCount: 1"),
    ];
    for (printed, message) in [
        ("2 3 5\nCount: 3", "The output lacks the value `7`."),
        (
            "Up to 7:\n2 3 5\nCount: 3",
            "The value `7` is missing from its place.",
        ),
        (
            "1 2 3 5 7\nCount: 5",
            "The output has a value too many: `1`.",
        ),
        (
            "2 3 5 7\nCount: 4\n9\n4",
            "The output does not have just the expected values, in their order.",
        ),
    ] {
        let review = reviews("Primes Count", &model, &[printed], TokenOptions::default()).remove(0);
        let Comparison::Different(found) = review.comparison else {
            panic!("{printed} passes");
        };
        assert_eq!(found.message, message);
    }
}

#[test]
fn the_right_answer_with_a_word_of_another_fails_until_staff_decide() {
    let model = [("7", "odd"), ("4", "even")];
    for (printed, is_undecided) in [("odd, not even", true), ("odd even", false)] {
        let review = reviews("odd even", &model, &[printed], TokenOptions::default()).remove(0);
        let is_asked = review.rewordings.iter().any(|it| it.wording.undecided);
        assert!(review.is_wrong() && is_asked == is_undecided, "{printed}");
    }
}

#[test]
fn a_last_decimal_that_is_off_by_one_fails_until_staff_decide() {
    let model = [("1", "Sum 1157.62"), ("2", "Sum 3.00")];
    for (printed, is_undecided) in [
        ("Sum 1157.63", true),
        ("Sum 1157.64", false),
        ("Sum 1157.625", false),
    ] {
        let review = reviews("Sum", &model, &[printed], TokenOptions::default()).remove(0);
        assert!(review.is_wrong());
        assert_eq!(
            review.rewordings.iter().any(|it| it.wording.undecided),
            is_undecided,
            "{printed}"
        );
    }
}

#[test]
fn a_doubt_pairs_two_words_only_if_no_others_differ() {
    let model = [("", "Monthly rent: 5"), ("", "Monthly rent: 6")];
    for (printed, reason) in [
        ("Monthly tax: 5", "`tax` may not mean `rent`."),
        (
            "Tax bill: 5",
            "`Tax bill: 5` may not mean `Monthly rent: 5`.",
        ),
    ] {
        let review = reviews("Monthly rent", &model, &[printed], TokenOptions::default()).remove(0);
        assert_eq!(review.rewordings[0].wording.reason, reason);
    }
}

#[test]
fn a_long_output_is_shortened_and_keeps_its_faults() {
    let rows = |label| String::from_iter((0..900).map(|it| format!("{label} {it}\n")));
    let model = rows("Row").replace("Row 700\n", "Row 700\nFull\n");
    let own = format!("Title\n{}", model.replace("Row", "The row"));
    let [_, short] = repeats::without_repeats(TokenOptions::default(), &model, &own);
    assert!(short.len() < own.len() / 5);
    let moved = own.replace("Full\n", "").replace("800\n", "800\nFull\n");
    for (printed, expected) in [
        (&own, "wording"),
        (&own.replace("row 500", "column 500"), "undecided"),
        (&own.replace("500", "501"), "wrong"),
        (&own.replace("The row 500\n", ""), "wrong"),
        (&moved, "wrong"),
    ] {
        let runs = [("", &*model), ("", "Row 0")];
        let reviews = reviews("Row Full", &runs, &[printed], TokenOptions::default());
        assert_eq!(verdict(&reviews), expected);
    }
}
