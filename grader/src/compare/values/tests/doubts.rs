//! Changes of a word or two, which may change the meaning.

use super::*;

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
