//! What is a prompt, and what a report says of one.

use super::*;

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
    assert_eq!(needed("Size: |Sum 1\n"), Some(Leniency::PerhapsValues));
    assert_eq!(needed("Size: |Total 1\n"), Some(Leniency::Values));
    assert_eq!(needed("Size: |Sum  2\n"), None);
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
