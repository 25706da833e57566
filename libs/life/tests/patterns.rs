//! Pattern files, as they are found in the wild.

use course_life::Board;
use course_life::pattern::{parse, to_rle};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn tidied(text: &str) -> String {
    to_rle(
        &parse(text)
            .unwrap()
            .unwrap_or_else(|| panic!("{text:?} was not taken for a pattern")),
    )
}

#[test]
fn every_spelling_of_a_glider_is_the_same_board() {
    for text in [
        GLIDER,
        "#N Glider\n#C x = 9\n\nx=3,y=3,rule=b3/s23\nbob$2bo$3o!",
        "X = 3,\tY = 3, Rule = 23/3 \nbo$2\nbo$ 3o",
        "#r 23/3\nx = 3, y = 3\nbo$2bo$3o$! Found in 1969.\nx = 1",
        "x = 0, y = 0\nbo$2bo$3o!",
        "bo$2bo$3o",
        "bo\n$bbo$ooo!",
        "!Name: Glider\n!\n.O.\n..O\nOOO\n",
        "\n.O\n. . O \n!comment\nOOO\n\n\n",
        ".*.\n..*\n***",
    ] {
        assert_eq!(tidied(text), GLIDER, "{text:?}");
    }
}

#[test]
fn dead_rows_and_margins_are_kept() {
    assert_eq!(
        tidied("O..\n\n\nO\n.\n"),
        "x = 3, y = 5, rule = B3/S23\no3$o!\n"
    );
    assert_eq!(
        tidied("x = 20, y = 9\n2$1\n2bo!"),
        "x = 20, y = 9, rule = B3/S23\n2$12bo!\n"
    );
}

#[test]
fn the_handouts_files_are_not_patterns() {
    for text in ["", "12 11\n9 9\n.oO.", "6\n. . 1", "2 1..1", "1o 10\n"] {
        assert_eq!(parse(text).unwrap(), None, "{text:?}");
    }
}

#[test]
fn a_bad_pattern_is_explained_by_line() {
    for row in [
        "x = 3, y = 3, rule = B36/S23\no! => line 1: the rule is \"B36/S23\"",
        "x = 3, y = 3, rule = WireWorld\no! => line 1: the rule is \"WireWorld\"",
        "x = 3, y = 3, rule = B3/S23:T9,9\no! => line 1: the rule is \"B3/S23:T9,9\"",
        "#r 23/36\no! => line 1: the rule is \"23/36\"",
        "#C\nx = three, y = 3\no! => line 2: the header should read",
        "x = 3, y = 3\nbo$\n2q! => line 3: 'q' is not RLE",
        "x = 3, y = 3\nbo$2 => line 2: the file ends in the middle of a run",
        "x = 3, y = 3\nbo$\nx = 1, y = 1\n => line 3: a second pattern",
        "x = 99999, y = 99999\no! => line 1: a board of 99999 x 99999 is past the limit",
        "o$\n99999999999999999999999o! => line 2: a board of 2 x",
        "99999999999999999999999$9$o! => line 1: a board of",
        "!Name\n.O\n.X\n => line 3: 'X' is not a cell",
        "!Name\n => line 1: the file ends before any row",
        "#Life 1.05\n#P 0 0\n.*\n => line 1: the format \"#Life 1.05\" is not supported",
    ] {
        let (text, cause) = row.split_once(" => ").unwrap();
        let message = format!("{:#}", parse(text).unwrap_err());
        assert!(message.starts_with(cause), "{text:?} gave {message:?}");
    }
}

#[test]
fn a_saved_board_loads_unchanged() {
    for (seed, columns) in (1..).zip([1, 31, 255, 256, 257, 700]) {
        for fraction in [0.0, 0.002, 0.5, 1.0] {
            let board = Board::random(17, columns, seed, fraction).unwrap();
            let saved = to_rle(&board);
            assert!(saved.lines().all(|line| line.len() <= 70));
            assert_eq!(parse(&saved).unwrap(), Some(board));
        }
    }
}
