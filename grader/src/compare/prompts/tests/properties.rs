//! What holds for any prompts.

use proptest::prelude::*;

use super::*;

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
