use super::*;
use crate::language::{Languages, Program, SourceFile};
use crate::model::TokenOptions;

/// A program whose literals hold this text.
fn source(text: &str) -> Program {
    let text = format!("{text:?}");
    Program {
        language: Languages::shipped().named("python").unwrap(),
        files: vec![SourceFile {
            name: "p.py".to_owned(),
            text,
        }],
        surroundings: Default::default(),
    }
}

/// The model's runs are inputs and outputs, and its fixed text is `literals`. The student's outputs
/// are for the first few, and every word in them is fixed text, and so is a number after `of`.
fn reviews(
    literals: &str,
    model: &[(&str, &str)],
    printed: &[&str],
    options: TokenOptions,
) -> Vec<Review> {
    let case = |(input, output): &(&str, &str)| {
        let mut case = Case::default();
        (case.stdin, case.expected) = (input.as_bytes().into(), output.as_bytes().into());
        case.checker.options = options;
        case
    };
    let cases = Vec::from_iter(model.iter().map(case));
    let results = Vec::from_iter(cases.iter().map(|it| (it, as_text(&it.expected))));
    let literals = Some(literals_of(&source(literals)));
    let values = Values(Vocabulary::learn(&results, literals, &BTreeSet::new()));
    let own = printed
        .join("\n")
        .replace(|c: char| c.is_ascii_digit(), "{}")
        + "\nof 10";
    let own = || Some(literals_of(&source(&own)));
    let review = |((case, expected), printed): (&(&Case, String), &&str)| {
        values.judge(case, expected, printed, &own)
    };
    let mut reviews = Vec::from_iter(results.iter().zip(printed).map(review));
    let all = results
        .iter()
        .zip(&mut reviews)
        .map(|(it, review)| (it.0, it.1.clone(), review));
    reconcile(&values.0, &mut Vec::from_iter(all));
    reviews
}

fn verdict(reviews: &[Review]) -> &'static str {
    let mut wordings = reviews.iter().flat_map(|it| &it.rewordings);
    match wordings.clone().next() {
        _ if reviews.iter().any(Review::is_wrong) => "wrong",
        _ if wordings.any(|it| it.wording.undecided) => "undecided",
        Some(_) => "wording",
        None => "right",
    }
}

/// Each of `printed` is the student's outputs, divided by ` // `, and the verdict on them.
#[track_caller]
fn check(literals: &str, model: &[(&str, &str)], printed: &[(&str, &str)]) {
    let judged = |printed: &str| {
        let outputs = Vec::from_iter(printed.split(" // "));
        verdict(&reviews(literals, model, &outputs, TokenOptions::default()))
    };
    let found = Vec::from_iter(printed.iter().map(|it| (it.0, judged(it.0))));
    assert_eq!(found, printed);
    assert_eq!(judged(model[0].1), "right");
}

#[test]
fn numbers_count_by_value_and_in_order() {
    check(
        "The average is",
        &[
            ("1 2", "The average is 1.50"),
            ("2 2", "The average is 2.00"),
        ],
        &[
            ("Average: 1.50", "wording"),
            ("1.5", "wording"),
            ("mean=1.50.", "wording"),
            ("The average of 1 and 2 is 1.50", "wording"),
            ("Average: 1.50 out of 10", "wording"),
            ("Sum: 1.50", "undecided"),
            ("Average: 1.51", "wrong"),
            ("Average: 1.50 or 3", "wrong"),
            ("Average: -1.50", "wrong"),
            ("Average: 1.50\u{1}", "wrong"),
            ("", "wrong"),
        ],
    );
    check(
        "",
        &[("", "12345678901234567891")],
        &[
            ("n = 12345678901234567891", "wording"),
            ("12345678901234567890", "wrong"),
        ],
    );
    check(
        "Max",
        &[("3 9 4", "Max 9"), ("1 2", "Max 2")],
        &[
            ("Max of 3 9 4 is 9", "undecided"),
            ("Max of 3 9 4 is 4", "wrong"),
            ("Max 3\nMax 9", "wrong"),
        ],
    );
}

#[test]
fn a_sign_a_currency_and_a_unit_belong_to_their_number() {
    check(
        "",
        &[("", "+5"), ("", "-2")],
        &[("Up +5", "wording"), ("5", "undecided")],
    );
    check(
        "i",
        &[("1 2", "1 - 2i"), ("4 4", "4 - 4i")],
        &[
            ("1-2i", "wording"),
            ("1 - 2", "undecided"),
            ("1 + 2i", "wrong"),
        ],
    );
    check(
        "Change: $, coins",
        &[
            ("", "Change: -$0.30, 1200 coins"),
            ("", "Change: $1.00, 4 coins"),
        ],
        &[
            ("-0.30 dollars (1,200)", "wording"),
            ("$-0.30, 1200", "wording"),
            ("-0.30, 1200", "undecided"),
            ("-0.30%, 1200", "wrong"),
            ("-€0.30, 1200", "wrong"),
            ("$0.30, 1200", "wrong"),
        ],
    );
    check(
        "Volume litres",
        &[("", "Volume: 5 litres"), ("", "Volume: 1 litre")],
        &[
            ("5 liters", "wording"),
            ("Volume: 5 gallons", "undecided"),
            ("Gallons: 5", "undecided"),
        ],
    );
    check(
        "km is miles",
        &[("", "5 km is 3.1 miles\n8 km is 5.0 miles")],
        &[
            ("5 kilometres = 3.1 mi\n8 kilometres = 5.0 mi", "wording"),
            ("5 miles is 3.1 km\n8 miles is 5.0 km", "wrong"),
        ],
    );
    check(
        "Time",
        &[("", "Time 9:05"), ("", "Time 10:30")],
        &[
            ("At 09:05", "wording"),
            ("Time 9:5", "wrong"),
            ("9:5 am", "wrong"),
            ("9: 5 am", "wrong"),
        ],
    );
}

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
fn labels_and_headings_must_not_be_swapped() {
    check(
        "Min Max",
        &[("", "Min: 1\nMax: 9"), ("", "Min: 0\nMax: 0")],
        &[
            ("1 is the smallest, 9 the largest", "wording"),
            ("Min: 1\nMin: 9", "undecided"),
            ("Max: 1\nMin: 9", "wrong"),
            ("Min: 1\nMax: 9 // Max: 0\nMin: 0", "wrong"),
            ("1 is the max, 9 the min", "wrong"),
        ],
    );
    check(
        "Apples Pears",
        &[("", "Apples Pears\n1 2\n3 4"), ("", "Apples Pears\n5 6")],
        &[
            ("apples | pears\n1 | 2\n3 | 4", "wording"),
            ("Pears Apples\n1 2\n3 4", "wrong"),
        ],
    );
}

#[test]
fn a_word_that_varies_is_a_value() {
    check(
        "is not prime",
        &[("9", "9 is not prime"), ("7", "7 is prime")],
        &[
            ("9 isn't a prime // 7: Prime!", "wording"),
            ("9 is composite // 7 is prime", "undecided"),
            ("Not prime // Prime", "undecided"),
            ("9 is prime", "wrong"),
            ("9 is not prime // 7 is non-prime", "wrong"),
            ("9 is not prime // 7 is not prime", "wrong"),
            ("9 is checked // 7 is checked", "wrong"),
        ],
    );
    check(
        "yes no",
        &[("", "yes"), ("", "no")],
        &[
            ("The answer is yes.", "wording"),
            ("yes no", "wrong"),
            ("yes\nNO", "wrong"),
            ("no", "wrong"),
            ("maybe // maybe", "wrong"),
        ],
    );
    check(
        "Grade A B",
        &[("", "Grade: A"), ("", "Grade: B")],
        &[
            ("You got an A", "wording"),
            ("You got a B", "wrong"),
            ("A or B", "wrong"),
            ("A-", "wrong"),
        ],
    );
    check(
        "Fizz",
        &[("", "1\n2\nFizz\n4"), ("", "1\n2")],
        &[
            ("Go\n1\n2\nFizz\n4 // Go\n1\n2", "wording"),
            ("1\nFizz\n2\n4", "wrong"),
            ("1\n2\nFizz\n4 // 1\n2\nBuzz // ", "wrong"),
        ],
    );
}

#[test]
fn a_word_that_only_repeats_a_command_may_be_left_out() {
    let model = [
        ("a 2 3", "Sum: 5"),
        ("s 9 2", "Difference: 7"),
        ("a 4 4", "Sum: 8"),
    ];
    check(
        "Sum Difference",
        &model,
        &[
            ("Result: 5 // Result: 7", "wording"),
            ("Difference: 5", "wrong"),
        ],
    );
    let model = [
        ("9 5", "Profit: 4"),
        ("2 8", "Loss: 6"),
        ("7 1", "Profit: 6"),
    ];
    check(
        "Profit Loss",
        &model,
        &[("Result: 4 // Result: 6", "wrong")],
    );
}

#[test]
fn a_number_in_a_label_is_undecided() {
    let model = [
        ("11", "Dimes: 1\nPennies: 1"),
        ("23", "Dimes: 2\nPennies: 3"),
    ];
    check(
        "Dimes Pennies",
        &model,
        &[
            ("1 dime (10c)\n1 penny (1c)", "undecided"),
            ("10c: 1\n1c: 1", "undecided"),
            ("10c: 2\n1c: 1", "wrong"),
        ],
    );
}

#[test]
fn a_message_is_known_by_the_word_that_makes_its_point() {
    let model = [
        ("", "The range is empty"),
        ("", "Result: pass\nMark: 5"),
        ("", "Result: fail\nMark: 1"),
    ];
    check(
        "The range is empty Result pass fail Mark",
        &model,
        &[
            ("Empty // pass, 5 // fail, 1", "wording"),
            ("Nothing to show", "undecided"),
            ("Empty // Passed with 5 // Failed with 1", "undecided"),
            ("Empty // Mark 5 // Mark 1", "wrong"),
        ],
    );
}

#[test]
fn a_choice_in_a_fixed_label_does_not_excuse_a_line_too_many() {
    let model = [
        ("2 3 0", "2 even\n3 odd\nSum of even: 2"),
        ("5 4 6 0", "5 odd\n4 even\n6 even\nSum of even: 10"),
    ];
    check(
        "even odd Sum of",
        &model,
        &[
            ("2 even\n3 odd\nTotal 2", "wording"),
            ("2 even\n3 odd\n0 even\nSum of even: 2", "wrong"),
        ],
    );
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
fn a_fixed_number_may_equal_the_value_beside_it() {
    let model = [("", "Score: 10"), ("", "Score: 4")];
    check(
        "Score",
        &model,
        &[
            ("10 out of 10 // 4 out of 10", "wording"),
            ("9 out of 10", "wrong"),
        ],
    );
}

#[test]
fn a_product_keeps_its_signs() {
    let model = [("6", "6 = 2 x 3"), ("4", "4 = 2 x 2")];
    check(
        "x",
        &model,
        &[("6 = 2 * 3", "wording"), ("6 = 2 + 3", "wrong")],
    );
}

#[test]
fn a_title_may_repeat_the_input() {
    let model = [("2", "1 2\n2 4"), ("3", "1 2 3\n2 4 6\n3 6 9")];
    check("", &model, &[("The 2 x 2 table\n1 2\n2 4", "wording")]);
}

#[test]
fn a_typed_number_that_goes_on_with_a_list_is_a_value_too_many() {
    check(
        "",
        &[("3", "0 1 2"), ("2", "0 1")],
        &[("Below 3: 0 1 2", "wording"), ("0 1 2 3", "wrong")],
    );
}

#[test]
fn labels_and_headings_are_no_values_for_being_left_out_after_an_error() {
    let model = [
        (
            "",
            "Speed Stop\n1 2\n3 4 danger\nRows: 2\nSum: 6\nA long way!",
        ),
        ("", "Speed Stop\n1 2\nRows: 1\nSum: 2"),
        ("", "Nothing to show"),
    ];
    check(
        "Speed Stop danger Rows Sum A long way Nothing to show",
        &model,
        &[
            (
                "1: 2\n3: 4 (danger)\n2\n6\nlong // 1: 2\n1\n2 // Nothing",
                "wording",
            ),
            ("1: 2\n3: 4\n2\n6\nlong", "wrong"),
            ("1: 2\n3: 4 (danger)\n2\n6", "wrong"),
        ],
    );
}

#[test]
fn a_small_change_that_may_change_the_meaning_is_undecided() {
    for (literals, input, model, printed) in [
        (
            "beats by",
            "Ann Bo",
            ["Bo beats Ann by 4", "Cy beats Di by 2"],
            "Bo loses to Ann by 4",
        ),
        (
            "owed to you",
            "",
            ["$5 owed to you", "$6 owed to you"],
            "$5 owed by you",
        ),
        ("m", "", ["35 m", "3 m"], "35 m/s"),
        ("m", "", ["35 m", "3 m"], "minus 35 m"),
        ("Area cm^2", "", ["Area 3cm^2", "Area 4cm^2"], "Area 3cm"),
        ("", "", ["(6, 8]", "(1, 2]"], "(6, 8)"),
        (
            "Deposit accepted",
            "",
            ["Deposit accepted\n5", "Deposit accepted\n6"],
            "Deposit rejected\n5",
        ),
    ] {
        check(
            literals,
            &model.map(|it| (input, it)),
            &[(printed, "undecided")],
        );
    }
    check(
        "x",
        &[("", "y < 10"), ("", "y < 3")],
        &[("y <= 10", "wrong")],
    );
}

#[test]
fn a_telling_word_in_place_of_another_is_undecided() {
    for (model, printed, verdict) in [
        ("Player # wins", "Player # loses", "undecided"),
        ("Player # wins", "The winner is player #", "wording"),
        ("Vowels: #", "Consonants: #", "undecided"),
        ("Vowels: #", "The vowel count is #", "wording"),
        ("Vowels: #", "Result: #", "wording"),
        ("Each pays: #", "Each should pay #", "wording"),
        ("Square: #", "Square root: #", "undecided"),
        ("Mean: #", "Mean: #%", "undecided"),
        ("# is larger than 1#", "# < 1#", "undecided"),
        ("# is larger than 1#", "# > 1#", "wording"),
        ("Correct!\n#", "Incorrect!\n#", "undecided"),
        ("Tax applies\n#", "No tax applies\n#", "undecided"),
        ("Too low: #", "Go low: #", "undecided"),
        ("# - -# = 9#", "#--#=9#", "wording"),
    ] {
        let outputs = ["2", "3"].map(|it| model.replace('#', it));
        check(
            &model.replace('#', "{}"),
            &[("", &outputs[0]), ("", &outputs[1])],
            &[(&printed.replace('#', "2"), verdict)],
        );
    }
}

#[test]
fn another_answer_that_is_denied_or_compared_with_is_undecided() {
    check(
        "It is positive negative zero",
        &[
            ("5", "It is positive"),
            ("-3", "It is negative"),
            ("0", "It is zero"),
        ],
        &[
            ("It is greater than zero // It is below zero", "undecided"),
            ("It is positive // It is not positive", "undecided"),
            (
                "It is positive // It is negative // The number is 0",
                "undecided",
            ),
            ("It is not zero // It is not zero", "wrong"),
            ("It is not positive", "wrong"),
            ("That one is zero", "wrong"),
        ],
    );
}

#[test]
fn a_complaint_that_says_the_opposite_is_undecided() {
    let model = [("", "Must be positive\n5"), ("", "6")];
    check(
        "Must be positive",
        &model,
        &[
            ("Must be negative\n5", "undecided"),
            ("Must not be positive\n5", "undecided"),
            ("It must be a positive number\n5", "wording"),
        ],
    );
}

#[test]
fn a_bar_and_a_drawing_are_values() {
    check(
        "#",
        &[("", " #\n##"), ("", "  #\n ##\n###")],
        &[("Here:\n #\n##", "wording"), ("#\n##", "wrong")],
    );
    check(
        "*",
        &[("3", "3 ***"), ("1", "1 *")],
        &[("3 | ***", "wording"), ("3 **", "wrong")],
    );
}

#[test]
fn a_text_that_is_the_answer_must_be_the_same() {
    check(
        "",
        &[("hello, world!", "hello world"), ("Cat.", "Cat")],
        &[
            ("Result: hello world", "wording"),
            ("hello, world!", "wrong"),
            ("hello  world", "wrong"),
            ("hello world // Cat.", "wrong"),
        ],
    );
    check(
        "Slow",
        &[("to be", "Slow: to...be"), ("go on", "Slow: go...on")],
        &[("to...be", "wording"), ("Slow: to be", "wrong")],
    );
    check(
        "Longest",
        &[
            ("it is quick", "Longest: quick"),
            ("a word", "Longest: word"),
        ],
        &[
            ("The longest word is quick.", "wording"),
            ("Longest: it", "wrong"),
            ("QUICK", "wrong"),
        ],
    );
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
            ("Average: _", "The average is _")
        ]
    );
}

#[test]
fn a_row_that_starts_in_another_column_fails_until_it_is_decided() {
    let model = [("", "       1\n 2  3  4"), ("", " 1  2  3\n 4")];
    check(
        "",
        &model,
        &[
            ("\t\t1\n2\t3\t4 // 1\t2\t3\n4", "right"),
            (" 1\n 2  3  4", "wrong"),
            ("    1\n 2  3  4", "wrong"),
        ],
    );
}

#[test]
fn a_word_for_another_answer_may_be_a_label() {
    let model = [("c 100", "212 F"), ("f 32", "0 C"), ("c 0", "32 F")];
    check(
        "F C",
        &model,
        &[
            ("100 C is 212 F // 32°F = 0°C", "wording"),
            ("100 F is 212 C", "wrong"),
        ],
    );
    let model = [("", "even\nCount: 1"), ("", "odd\nCount: 0")];
    check(
        "even odd Count",
        &model,
        &[
            ("even\nEven count: 1 // odd\nEven count: 0", "undecided"),
            ("odd\nEven count: 1", "wrong"),
        ],
    );
}

#[test]
fn a_typed_number_in_a_list_of_results_may_not_be_left_out() {
    check("", &[("4", "4 2 1"), ("2", "2 1")], &[("2 1", "wrong")]);
}

#[test]
fn a_message_may_be_in_words_that_surely_mean_the_same() {
    for (model, printed, verdict) in [
        ("Out of range", "Invalid amount", "wording"),
        ("Out of range", "Well done", "undecided"),
        (
            "The stack is empty",
            "Cannot pop, the stack is empty",
            "wording",
        ),
        ("The stack is empty", "The stack is not empty", "undecided"),
        ("No primes", "None", "wording"),
        ("Invalid date", "The date is not valid", "wording"),
        ("Invalid date", "The date is valid", "undecided"),
        ("No such task", "Invalid task number", "wording"),
        (
            "No primes",
            "Primes up to 1:\nThere are no primes",
            "wording",
        ),
    ] {
        let output = format!("{model}\nSum 0");
        let title = if printed.contains(':') {
            "Primes up to 3:\n"
        } else {
            ""
        };
        check(
            &format!("{model} Sum"),
            &[("1", &output), ("3", "Sum 5")],
            &[(&format!("{printed}\nSum 0 // {title}Sum 5"), verdict)],
        );
    }
    check(
        "Tie Won",
        &[("", "Tie"), ("", "Won")],
        &[("Draw // Won", "wording"), ("Draw // Draw", "wrong")],
    );
}

#[test]
fn one_line_may_stand_for_several() {
    check(
        "Change Dimes",
        &[("", "Change: 30\nDimes: 3"), ("", "Change: 10\nDimes: 1")],
        &[("You get 30: 3 dimes", "wording")],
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
fn a_refusal_may_give_its_reason_in_numbers() {
    check(
        "Insufficient funds Balance",
        &[
            ("500", "Insufficient funds\nBalance 100"),
            ("30", "Balance 70"),
        ],
        &[
            (
                "Cannot take 500, you have 100\nBalance 100 // Balance 70",
                "undecided",
            ),
            ("Cannot take 500, you have 100\nBalance -400", "wrong"),
            ("No, 0 tries left\nInsufficient funds\nBalance 100", "wrong"),
            (
                "Insufficient funds\nBalance 100 // Cannot take 30, you have 100\nBalance 70",
                "wrong",
            ),
        ],
    );
}

#[test]
fn a_repeated_sentence_may_have_words_of_the_source() {
    check(
        "Vowels",
        &[("red cat", "Vowels 2"), ("big old dog", "Vowels 3")],
        &[(
            "red cat contains:\n2 vowels // big old dog contains:\n3 vowels",
            "wording",
        )],
    );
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
