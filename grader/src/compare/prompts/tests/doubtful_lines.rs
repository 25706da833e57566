//! Lines that are added or missing, and may be prompts or results.

use super::*;

#[test]
fn a_result_too_many_is_wrong_and_a_complaint_is_undecided() {
    let model = [
        ("2 3 4", "Count: |N: |Fizz\nN: |Done\n"),
        ("2 -1 8 7", "Count: |N: |N: |N: |Done\n"),
    ];
    for checker in ["lines", "tokens"] {
        let cases = cases(checker, &model);
        for (printed, expected) in [
            (["||Fizz\n|Done\n", "||||Done\n"], "right"),
            (
                [
                    "Hi\n? |Now the numbers.\n1st: |Fizz\n\n2nd: |Done\nPress Enter|",
                    "Hi\n? |Now the numbers.\n1st: |1st: |2nd: |Done\nPress Enter|",
                ],
                "right",
            ),
            (["? |> |> |Fizz\nDone\n", "? |> |> |> |Done\n"], "undecided"),
            (
                [
                    "? |> |Fizz\n> |Done\n",
                    "? |> |-1 is negative\n> |> |Done\n",
                ],
                "undecided",
            ),
            (
                ["? |> |Fizz\n> |Done\n", "? |> |> |Buzz\n> |Done\n"],
                "wrong",
            ),
            (
                ["? |> |Fizz\n> |Done\n", "? |> |Fizz\n> |> |Done\n"],
                "wrong",
            ),
            (["? |> |> |Done\n", "? |> |> |> |Done\n"], "wrong"),
            (
                [
                    "? |Sum 0: |Fizz\nSum 6: |Done\n",
                    "? |Sum 0: |Sum 0: |Sum 16: |Done\n",
                ],
                "wrong",
            ),
        ] {
            assert_eq!(verdict(&cases, &printed), expected, "{printed:?}");
        }
    }
}

#[test]
fn a_farewell_is_undecided_and_another_last_line_is_wrong() {
    let cases = cases("lines", &[("9", "A: |10\n"), ("4", "A: |5\n")]);
    assert_eq!(
        verdict(&cases, &["? |10\n\nThat is all\n", "? |5\n\nThat is all\n"]),
        "undecided"
    );
    assert_eq!(verdict(&cases, &["? |10\nLarge\n", "? |5\n"]), "wrong");
    assert_eq!(verdict(&cases, &["? |11\nBye\n", "? |5\nBye\n"]), "wrong");
}

#[test]
fn a_complaint_about_the_choice_to_quit_is_no_farewell() {
    let model = [("0", "? |"), ("5 0", "? |Invalid\n? |")];
    let printed = ["? |Invalid\n", "? |Invalid\n? |Invalid\n"]
        .map(|it| it.replace("Invalid", "Wrong choice"));
    assert_eq!(verdict(&cases("values", &model), &printed), "wrong");
}

#[test]
fn a_plain_farewell_is_right_and_prompts_alone_are_no_result() {
    for checker in ["lines", "values"] {
        let cases = cases(checker, &[("9", "A: |10\n"), ("4", "A: |5\n")]);
        let review = reviews(&cases, &["? |10\nGoodbye!\n", "? |5\nGoodbye!\n"]).remove(0);
        assert_eq!(
            review.rewordings[0].wording.decision,
            WordingDecision::Right
        );
        let review = reviews(&cases, &["? |"]).remove(0);
        assert!(
            matches!(review.comparison, Comparison::Different(it) if !it.message.contains("nothing"))
        );
    }
}

#[test]
fn text_that_is_only_added_before_a_read_or_to_every_run_is_left_to_staff() {
    let model = [("1 4", "Op: |N: |Up 5\n"), ("2 9", "Op: |N: |Stay\n")];
    for checker in ["lines", "values"] {
        let cases = cases(checker, &model);
        for printed in [
            [
                "? |Enter one to add\n> |Up 5\n",
                "? |Enter one to keep\n> |Stay\n",
            ],
            ["? |Adding\nN: |Up 5\n", "? |Keeping\nN: |Stay\n"],
            ["Stay\n? |N: |Up 5\n", "Stay\n? |N: |Stay\n"],
            ["? |1 + |Up 5\n", "? |2 * |Stay\n"],
            ["? |N: |Working\nUp 5\n", "? |N: |Working\nStay\n"],
        ] {
            for review in reviews(&cases, &printed).iter().filter(|it| it.is_wrong()) {
                let is_asked = review.rewordings.iter().any(|it| it.wording.undecided);
                assert!(is_asked, "{checker} {printed:?}");
            }
        }
    }
    let printed = ["? |Stay\nN: |Up 5\n", "? |N: |Stay\n"];
    let wrong = reviews(&cases("lines", &model), &printed).remove(0);
    assert!(wrong.is_wrong() && wrong.rewordings.is_empty());
}

#[test]
fn a_models_line_that_may_be_either_is_undecided_where_it_is_missing() {
    let cases = cases(
        "lines",
        &[
            ("Ann 5", "Name: |Hello Ann\nAge: |6\n"),
            ("Bo 1", "Name: |Hello Bo\nAge: |2\n"),
        ],
    );
    assert_eq!(
        verdict(&cases, &["? |Hello Ann\n? |6\n", "? |Hello Bo\n? |2\n"]),
        "right"
    );
    assert_eq!(
        verdict(
            &cases,
            &[
                "Who? |Hello Ann\nYears? |6\n",
                "Who? |Hello Bo\nYears? |2\n"
            ]
        ),
        "right"
    );
    assert_eq!(
        verdict(&cases, &["Who? |Years? |6\n", "Who? |Years? |2\n"]),
        "undecided"
    );
}

#[test]
fn a_fixed_statement_or_drawing_before_a_read_is_undecided_where_it_is_missing_and_a_menu_is_not() {
    for (fixed, expected) in [
        ("Access granted", "undecided"),
        (" # \n###", "undecided"),
        ("Sizes\n1) Small\n2) Large", "right"),
    ] {
        let model = ["5", "7"].map(|it| {
            (
                format!("x {it}"),
                format!("Word: |{fixed}\nAmount: |{it}0\n"),
            )
        });
        assert_eq!(
            verdict(&cases("lines", &model), &["? |> |50\n", "? |> |70\n"]),
            expected,
            "{fixed}"
        );
    }
}

#[test]
fn a_doubtful_line_of_the_models_is_right_without_any_prompts() {
    let model = [
        ("7 40", "PIN: |Welcome\nAmount: |2 notes\n"),
        ("1 7 60", "PIN: |Wrong\nPIN: |Welcome\nAmount: |3 notes\n"),
    ];
    let printed = ["|Welcome\n|2 notes\n", "|Wrong\n|Welcome\n|3 notes\n"];
    assert_eq!(verdict(&cases("lines", &model), &printed), "right");
}
