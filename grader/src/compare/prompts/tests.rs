//! Outputs here have `|` at each read.

use proptest::prelude::*;

use super::*;
use crate::compare::general::TextChecker;
use crate::compare::{
    Checker, Comparison, DialogueJudge, Output, Review, Setting, Values, results_of,
};
use crate::model::{Case, CheckerChoice, WordingDecision};

fn output(printed: &str) -> Output {
    let reads = printed.match_indices('|').enumerate();
    Output {
        stdout: printed.replace('|', "").into(),
        reads: reads.map(|(earlier, (at, _))| at - earlier).collect(),
        ..Output::default()
    }
}

/// Every model here asks again after a negative number.
fn asks_again(case: &Case, turn: usize) -> Result<bool> {
    let run = Transcript::of(case, &Output::default());
    Ok(run.typed_before(turn).starts_with(b"-"))
}

/// Each run of the model is its input, with spaces for newlines, and its output.
fn cases(checker: &'static str, model: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<Case> {
    let case = |(input, printed): &(_, _)| Case {
        stdin: format!("{}\n", AsRef::<str>::as_ref(input).replace(' ', "\n"))
            .as_bytes()
            .into(),
        expected: output(AsRef::<str>::as_ref(printed)).stdout.into(),
        free_prompts: true,
        ..Case::new("", CheckerChoice::named(checker))
    };
    let mut cases = Vec::from_iter(model.iter().map(case));
    let runs = cases.iter().zip(model);
    let runs = runs.map(|(case, run)| Transcript::of(case, &output(run.1.as_ref())));
    let found = find_prompts(runs.collect(), None, None, &|run, turn| {
        asks_again(run.case, turn)
    });
    for (case, turns) in cases.iter_mut().zip(found.unwrap().turns) {
        case.dialogue = turns;
    }
    cases
}

fn reviews(cases: &[Case], printed: &[impl AsRef<str>]) -> Vec<Review> {
    let results = Vec::from_iter(cases.iter().map(|it| (it, results_of(it))));
    let values = Values(Vocabulary::learn(&results, None, &Default::default()));
    let checker: &(dyn Checker + 'static) = match cases[0].checker.name {
        "values" => &values,
        "tokens" => &TextChecker::Tokens,
        _ => &TextChecker::Lines,
    };
    let judge = DialogueJudge {
        checker,
        values: &values,
        setting: Setting::default(),
        asks_again: &asks_again,
    };
    let outputs = Vec::from_iter(printed.iter().map(|it| output(it.as_ref())));
    let runs = Vec::from_iter(cases.iter().zip(&outputs));
    let turns = judge.turns_of(&runs).unwrap().turns;
    let review = |((case, output), turns): (&(&Case, &Output), &Vec<Turn>)| {
        judge
            .review(case, &mut (*output).clone(), Some(turns))
            .unwrap()
    };
    runs.iter().zip(&turns).map(review).collect()
}

fn verdict(cases: &[Case], printed: &[impl AsRef<str>]) -> &'static str {
    let reviews = reviews(cases, printed);
    let mut wordings = reviews.iter().flat_map(|it| &it.rewordings);
    if reviews.iter().any(Review::is_wrong) {
        "wrong"
    } else if wordings.any(|it| it.wording.undecided) {
        "undecided"
    } else if reviews
        .iter()
        .all(|it| matches!(it.comparison, Comparison::Same))
    {
        "right"
    } else {
        "wording"
    }
}

#[test]
fn a_prompt_is_what_comes_every_time_before_a_read() {
    let table: &[(&[(&str, &str)], &str)] = &[
        (&[("-1 1", "Hi\nHeight: |Height: |#\n")], "#\n"),
        (
            &[("2 7 9", "How many?\n|Score 1 of 2: |Score 2 of 2: |8\n")],
            "8\n",
        ),
        (
            &[
                ("1 2", "First\n|Second\n|3\n"),
                ("5 2", "First\n|Second\n|7\n"),
            ],
            "3\n",
        ),
        (
            &[(
                "50 1 42",
                "Guess: |Too high\nGuess: |Too low\nGuess: |Right\n",
            )],
            "Too high\nToo low\nRight\n",
        ),
        (
            &[(
                "50 1 42",
                "Guess: |Too high, again: |Too low, again: |Right\n",
            )],
            "Too high,\nToo low,\nRight\n",
        ),
        (
            &[("-1 9", "Age: |Too young\nTry again: |Welcome\n")],
            "Too young\nWelcome\n",
        ),
        (
            &[("1 5 0", "N: |Total: 1\nN: |Total: 6\nN: |")],
            "Total: 1\nTotal: 6\n",
        ),
        (
            &[("25 25", "Hi\nLeft: 50\nCoin: |Left: 25\nCoin: |Change: 0\n")],
            "Left: 50\nLeft: 25\nChange: 0\n",
        ),
        (
            &[
                ("2 n", "Size: |**\n*\nAgain? |"),
                ("3 n", "Size: |***\n**\n*\nAgain? |"),
            ],
            "**\n*\n",
        ),
        (
            &[("4 6", "|yes\n|yes\n|"), ("8 2", "|yes\n|yes\n|")],
            "yes\nyes\n",
        ),
        (&[("3 4", "|9 |16 |")], "9 16 "),
        (
            &[
                ("h l", "Is it 50? |Is it 75? |Done\n"),
                ("l l", "Is it 50? |Is it 25? |Done\n"),
            ],
            "Is it 50?\nIs it 75?\nDone\n",
        ),
        (
            &[(
                "1 Ann 2",
                "1. Add\n2. Quit\n> |Adding\nName: |Added Ann\n1. Add\n2. Quit\n> |",
            )],
            "Added Ann\n",
        ),
    ];
    for (model, results) in table {
        assert_eq!(results_of(&cases("lines", model)[0]), *results, "{model:?}");
    }
}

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
fn a_request_may_stand_above_a_bare_mark_and_have_an_aside() {
    let cases = cases(
        "lines",
        &[
            ("2 5", "M: |D: |5/2\n"),
            ("3 9", "M: |D: |9/3\n"),
            ("4 1", "M: |D: |1/4\n"),
        ],
    );
    let with = |asks: [&str; 3]| {
        [0, 1, 2].map(|it| {
            format!(
                "Your month\n> |{}|{}\n",
                asks[it],
                ["5/2", "9/3", "1/4"][it]
            )
        })
    };
    assert_eq!(verdict(&cases, &with(["Your day\n> "; 3])), "right");
    assert_eq!(
        verdict(
            &cases,
            &with(["Day (1-28)? ", "Day (1-31)? ", "Day (1-30)? "])
        ),
        "undecided"
    );
    assert_eq!(
        verdict(
            &cases,
            &with(["It has 28. Day? ", "It has 31. Day? ", "It has 30. Day? "])
        ),
        "wrong"
    );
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
fn other_spacing_after_other_prompts_is_not_told_as_other_words() {
    let cases = cases("lines", &[("1", "n? |Sum  1\n"), ("2", "n? |Sum  3\n")]);
    let results = Vec::from_iter(cases.iter().map(|it| (it, results_of(it))));
    let judge = DialogueJudge {
        checker: &TextChecker::Lines,
        values: &Values(Vocabulary::learn(&results, None, &Default::default())),
        setting: Setting::default(),
        asks_again: &asks_again,
    };
    let needed = |printed| {
        judge
            .leniency_needed(&cases[0], &output(printed), None)
            .unwrap()
    };
    assert_eq!(needed("Size: |Sum 1\n"), None);
    assert!(needed("Size: |Total 1\n").is_some());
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
fn a_line_that_only_some_cases_show_is_no_prompt() {
    let cases = cases("lines", &[("9 1", "A: |B: |10\n"), ("4 1", "A: |B: |5\n")]);
    let reviews = reviews(&cases, &["A: |Large\nB: |10\n", "A: |B: |5\n"]);
    let wording = &reviews[0].rewordings[0].wording;
    assert!(reviews[0].is_wrong() && !reviews[1].is_wrong());
    assert_eq!(
        (&*wording.text, wording.decision, wording.undecided),
        ("Large", WordingDecision::Wrong, true)
    );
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
fn whose_turn_it_is_may_be_a_prompt() {
    let game = |asks: [&str; 2]| {
        [3, 4].map(|turns| {
            (0..turns).map(|it| asks[it % 2]).collect::<String>() + &format!("{turns}\n")
        })
    };
    let told = game(["X to move\nN: |", "O to move\nN: |"]);
    let plain = game(["N: |"; 2]);
    let model =
        |outputs: &[String; 2]| cases("lines", &[("5 3 6", &outputs[0]), ("1 2 7 9", &outputs[1])]);
    assert_eq!(verdict(&model(&plain), &told), "right");
    assert_eq!(verdict(&model(&told), &game(["X? |", "O? |"])), "undecided");
}

#[test]
fn a_counter_after_a_first_read_may_start_one_lower() {
    let model = [("7 7 0", "N: |N: |N: |14\n"), ("-9 7 0", "N: |N: |N: |7\n")];
    let printed = ["First: |No 2: |No 3: |14\n", "First: |No 1: |No 2: |7\n"];
    assert_eq!(verdict(&cases("lines", &model), &printed), "right");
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
fn a_result_in_other_words_may_share_its_line_with_the_request() {
    let model = [
        ("9 1 5", "G: |Too high\nG: |Too low\nG: |Took 3\n"),
        (
            "1 9 9 5",
            "G: |Too low\nG: |Too high\nG: |Too high\nG: |Took 4\n",
        ),
    ];
    let cases = cases("values", &model);
    assert_eq!(
        verdict(
            &cases,
            &["Try 1: |That is high. Try 2: |That is low. Try 3: |3 tries\n"]
        ),
        "wording"
    );
    assert_eq!(
        verdict(
            &cases,
            &["Try 1: |That is low. Try 2: |That is high. Try 3: |3 tries\n"]
        ),
        "wrong"
    );
    assert_eq!(
        verdict(&cases, &["Try 1: |Try 2: |Try 3: |3 tries\n"]),
        "wrong"
    );
}

#[test]
fn a_request_does_not_stand_for_a_missing_message() {
    let model = [
        ("1 n", "A: |Won\nMore? |Sum 1\n"),
        ("0 n", "A: |Tie\nMore? |Sum 0\n"),
    ];
    let printed = ["? |Won\nGo on? |Total 1\n", "? |Go on? |Total 0\n"];
    assert_eq!(verdict(&cases("values", &model), &printed), "wrong");
}

#[test]
fn a_diff_shows_what_was_typed_where_it_was_typed() {
    let cases = cases("lines", &[("1 2", "A: |B: |3\n")]);
    let Comparison::Different(difference) = reviews(&cases, &["x? |y? |4\n"]).remove(0).comparison
    else {
        panic!("it passed")
    };
    let [crate::model::Evidence::Diff { lines }] = &difference.evidence[..] else {
        panic!("{difference:?}")
    };
    let lines = Vec::from_iter(lines.iter().map(|line| &*line.text));
    assert_eq!(lines, ["x? «1»", "y? «2»", "3", "4"]);
}

/// Asks for a count, and then for so many numbers, again after a negative one. `results` are a
/// complaint, a line for an even number, a row for each number, and a total. In a prompt, `#` is a
/// counter and `@` the count.
fn run_program(prompts: &[String; 2], results: &[String; 4], input: &[i32]) -> String {
    let (mut text, mut done, mut total) = (prompts[0].clone() + "|", 0, 0);
    for &number in &input[1..] {
        text += &prompts[1]
            .replace('#', &(done + 1).to_string())
            .replace('@', &input[0].to_string());
        text += "|";
        if number < 0 {
            text += &results[0];
            continue;
        }
        (done, total) = (done + 1, total + number);
        text += if number % 2 == 0 { &results[1] } else { "" };
        text += &results[2].repeat(number as usize % 3);
    }
    text + &results[3].replace('#', &total.to_string())
}

fn prompts() -> impl Strategy<Value = [String; 2]> {
    let first = "(Welcome\n|== Menu ==\n\n)?(How many\\? |Count: |Type the count\n|> )";
    let other = "\n?(Next please\n)?(Number: |Value # of @\\? |Enter item #\n|#> )";
    prop_oneof![9 => (first, other).prop_map(<[String; 2]>::from), 1 => Just(Default::default())]
}

const INPUTS: [&[i32]; 3] = [&[3, 4, -1, 7, 9], &[2, 3, 8], &[4, -2, -5, 11, 6, 5, 2]];

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        cases: 64,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn rewording_the_prompts_changes_no_score_and_changing_a_result_does(
        theirs in prompts(),
        ours in prompts(),
        checker in prop::sample::select(&["lines", "tokens", "values"][..]),
        changed in 0..4_usize,
        is_dropped: bool,
    ) {
        let mut results = ["Too small\n", "Even\n", "***\n", "Total #\n"].map(str::to_owned);
        let typed = |input: &[i32]| Vec::from_iter(input.iter().map(i32::to_string)).join(" ");
        let cases = cases(checker, &INPUTS.map(|it| (typed(it), run_program(&theirs, &results, it))));
        prop_assert_eq!(verdict(&cases, &INPUTS.map(|it| run_program(&ours, &results, it))), "right");
        let other = ["Too big\n", "Odd\n", "**\n", "Total -#\n"][changed];
        results[changed] = if is_dropped { "" } else { other }.to_owned();
        let now = verdict(&cases, &INPUTS.map(|it| run_program(&ours, &results, it)));
        prop_assert!(now == "wrong" || (now, checker, is_dropped) == ("undecided", "values", false), "{}", now);
    }
}
