use proptest::prelude::*;

use super::shapes;

fn ids(expected: &str, actual: &str) -> String {
    Vec::from_iter(shapes(expected, actual).iter().map(|it| it.id)).join(" ")
}

#[test]
fn each_difference_has_its_shape() {
    let table = [
        ("7\n", "7\n", ""),
        ("7\n", "12\n", ""),
        ("7\n", "\n", "no-output"),
        ("7\n", "7", "missing-final-newline"),
        ("7", "7\n", "extra-final-newline"),
        ("1\n2\n", "1 2\n", "missing-newline"),
        ("1 2\n", "1\n2\n", "extra-newline"),
        ("1\n\n2\n", "1\n2\n", "missing-blank-line"),
        ("1\n", "\n1\n", "extra-blank-line"),
        ("1 2\n", "1 2 \n", "trailing-space"),
        (" *\n***\n", "  *\n ***\n", "wrong-indentation"),
        ("Sum: 3\n", "Sum:3\n", "missing-space"),
        ("Sum: 3\n", "Sum : 3\n", "extra-space"),
        ("1\t2\n", "1 2\n", "wrong-spacing"),
        ("Sum: 3\n", "sum: 3\n", "wrong-capitals"),
        ("Sum: 3\n", "Sum= 3\n", "wrong-punctuation"),
        ("Done.\n", "Done\n", "missing-punctuation"),
        ("1 2\n", "[1, 2]\n", "extra-punctuation"),
        ("Sum: 3\n", "Total: 3\n", "wrong-words"),
        ("Sum: 3\n", "3\n", "missing-text"),
        ("3\n", "Number? 3\n", "extra-text"),
        ("3\n", "Give 2 numbers: 3\n", "extra-text"),
        ("3\n", "Numbers?\n3\n", "extra-line"),
        ("a\nb\n", "a\na\nb\n", "repeated-line"),
        ("a\nb\nc\n", "a\nc\n", "missing-line"),
        ("a\nb\n", "a\n", "missing-last-line"),
        ("a\nb\nc\n", "a\n", "stops-early"),
        ("a\nb\n", "b\na\n", "wrong-order"),
        ("1 2 3\n", "3 2 1\n", "wrong-order"),
        ("1 2 3\n", "1 2\n", "missing-number"),
        ("1 2\n", "0 1 2\n", "extra-number"),
        ("5.43\n", "5.433333\n", "wrong-decimals"),
        ("5.00\n", "5\n", "wrong-decimals"),
        ("5.40\n", "5\n", "fraction-lost"),
        ("5.40\n", "5.00\n", "fraction-lost"),
        ("01:05\n", "1:5\n", "missing-zeros"),
        ("321\n", "0321\n", "extra-zeros"),
        ("4 9 2\n", "5 10 2\n", "one-too-high"),
        ("4 9\n", "3 8\n", "one-too-low"),
        ("4 9\n", "5 8\n", ""),
        ("-4\n", "4\n", "wrong-sign"),
        ("0.67\n", "0.66\n", "wrong-rounding"),
        ("4 9\n", "8 18\n", "twice-too-high"),
        ("8 18\n", "4 9\n", "half-too-low"),
        ("8 18\n", "0 0\n", "always-zero"),
        ("0.00\n", "-nan\n", "not-a-number"),
        ("1000000\n", "1e+06\n", "exponent-notation"),
        (
            "Sum: 3\n",
            "sum: 4",
            "wrong-capitals missing-final-newline one-too-high",
        ),
    ];
    for (expected, actual, id) in table {
        assert_eq!(ids(expected, actual), id, "{expected:?} {actual:?}");
    }
}

#[test]
fn a_sentence_says_where_and_what() {
    let told = |expected, actual| shapes(expected, actual)[0].sentence("Line 7");
    assert_eq!(
        told("Sum: 3\n", "Sum:3\n"),
        "Line 7 leaves out a space after `Sum:`."
    );
    assert_eq!(
        told("Row 1: 6\nColumn 1: 5\n", "Row 1: 6\nCol 1: 5\n"),
        "Line 7 prints `Col` where `Column` is expected."
    );
    assert_eq!(
        told("ok\n", "ok \x1b`\n"),
        "Line 7 prints `\\x1b'`, which is not expected."
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_shape_is_a_real_difference(
        expected in "[aAé01 \u{a0}\n.-]{0,7}",
        actual in "[aAé01 \u{a0}\n.-]{0,7}",
    ) {
        for found in shapes(&expected, &actual) {
            let is_same = |edit: &super::Edit| {
                expected[edit.expected.clone()] == actual[edit.actual.clone()]
            };
            prop_assert!(!found.edits.iter().any(is_same), "{found:?}");
            prop_assert_ne!(&found.applied(&expected, &actual), &expected);
        }
    }
}
