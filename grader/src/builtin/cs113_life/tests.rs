//! Layouts that the handout allows, and near misses that it does not.

use super::*;
use crate::builtin::properties::{case, printing};

fn verdict(game: &str, printed: &str, world: World) -> Result<(), String> {
    let case = case("cs113-life", &["game"], "", &[("game", game)], "");
    compare(&case, &printing(printed), world).map_err(|difference| difference.message)
}

#[track_caller]
fn assert_passes(game: &str, printed: &str) {
    assert_eq!(verdict(game, printed, World::Bounded), Ok(()), "{printed}");
}

const BLINKER: &str = "3 4\n5 2\n....\noOo.\n....\n";

#[test]
fn any_layout_of_the_right_boards_passes() {
    for printed in [
        "t=0\n....\noOo.\n....\n\n\nt=5\n.o..\n.O..\n.o..\n",
        "Life 3 x 4, 5 rounds\n=====\nGeneration 0 of 5:\n. . . .\no O o .\n. . . .\n3 alive\n\
         ...\nGeneration 5 of 5:\n. o . .\n. O . .\n. o . .\n3 alive\nDone after 5 generations.\n",
        "Picture 1: round 0/5\n+----+\n|....|\n|oOo.|\n|....|\n+----+\nPicture 2: round 5/5\n\
         +----+\n|.o..|\n|.O..|\n|.o..|\n+----+\n",
        "Initial board:\n....\noOo.\n....\n  .\n  .\nAfter 5 rounds\n.o..\n.O..\n.o..\n",
        "t=0\tt=5\noOo\to\n\tO\n\to\n",
        "t=0        t=5\n. . . .    . o . .\no O o .    . O . .\n. . . .    . o . .\n",
        "0:\n....\n\noOo.\n\n....\n\n5:\n.o..\n\n.O..\n\n.o..\n",
        "Round 0\n   0123\n0: ....\n1: oOo.\n2: ....\nSkipping to round 5\n...\nRound 5\n   \
         0123\n0: .o..\n1: .O..\n2: .o..\n",
        "= 0/5 = corner at (-2,-2)\n  1 2 3 4 5 6 7 8\n.... 1\noOo. 2\n.... 3\n:.:.:.:\n\
         = 5/5 = corner at (-3,0)\n  1 2 3 4 5 6 7 8\n.o.. 1\n.O.. 2\n.o.. 3\n",
        "....\noOo.\n....\n(t=0)\n.o..\n.O..\n.o..\n(t=5)\n",
        "\x1b[2J\x1b[Ht=0\r\n.....\r\n.oOo.\r\n.....\r\nt=5\r\n...\r\n.o.\r\n.O.\r\n.o.\r\n...\r\n",
    ] {
        assert_passes(BLINKER, printed);
    }
}

#[test]
fn a_heading_may_stand_beside_the_rows() {
    for printed in [
        "t=0  ....\n     oOo.\n     ....\nt=5  .o..\n     .O..\n     .o..\n",
        "Round\tBoard\n0\t. . . .\n\to O o .\n\t. . . .\n\n5\t. o . .\n\t. O . .\n\t. o . .\n",
        "       |....|\nInitial|oOo.|\n       |....|\n\n       |.o..|\nGen 5  |.O..|\n       \
         |.o..|\n",
        "....   round: 0\noOo.   alive: 3\n....\n\n.o..   round: 5\n.O..   alive: 3\n.o..\n",
        "t=0\nrow 0: ....\nrow 1: oOo.\nrow 2: ....\nt=5\nrow 0: .o..\nrow 1: .O..\nrow 2: .o..\n",
    ] {
        assert_passes(BLINKER, printed);
        let cell = printed.rfind('o').unwrap();
        let wrong = format!("{}.{}", &printed[..cell], &printed[cell + 1..]);
        let message = verdict(BLINKER, &wrong, World::Bounded).expect_err(&wrong);
        assert!(
            message.contains("At t=5") && message.contains("row 2, column 1"),
            "{wrong}{message}"
        );
    }
}

#[test]
fn near_misses_fail_and_say_why() {
    for row in [
        "....\noOo.\n....\n\n.o..\n.O..\n.o..\n => no heading",
        "t=0\n....\noOo.\n....\nt=4\n....\noOo.\n....\n => means t = 0, 5, and yours shows t = 0, 4",
        "t=0\noOo\nt=0\noOo\nt=5\no\nO\no\n => yours shows t = 0, 0, 5",
        "t=0\n....\noOo.\n....\nt=5\n.o..\n.o..\n.o..\n => row 1, column 1 is the home base",
        "t=0\n....\n.oOo\n....\nt=5\n..o.\n..O.\n..o.\n => At t=0",
        "t=0\n....\noOo.\n....\nt=5\n.o..\n.O.\n.o..\n => not all the same length",
        "t=0\n....\n***.\n....\n => No board was found",
        "t=0\n----\n***-\n----\n => No board was found",
    ] {
        let (printed, why) = row.split_once(" => ").unwrap();
        let message = verdict(BLINKER, printed, World::Bounded).expect_err(printed);
        assert!(message.contains(why), "{message}");
    }
}

#[test]
fn a_board_cropped_to_nothing_may_be_left_out() {
    let game = "1 2\n2 3\no:\n";
    for printed in [
        "t=0\no:\nt=1\n:\nt=2\n:\n",
        "t=0\no\nt=1\n(no life)\nt=2\n(no life)\n",
        "t=0\no:\nt=1\n.\nt=2\n.\n",
    ] {
        assert_passes(game, printed);
    }
    assert!(verdict(game, "t=0\no:\nt=1\n..\nt=2\n..\n", World::Bounded).is_err());
}

#[test]
fn bounded_and_growing_boards_are_told_apart() {
    let game = "1 3\n1 2\nooo\n";
    let (bounded, growing) = ("t=0\nooo\nt=1\n.o.\n", "t=0\nooo\nt=1\n.o.\n.o.\n.o.\n");
    let passes = |world| [bounded, growing].map(|it| verdict(game, it, world).is_ok());
    assert_eq!(passes(World::Bounded), [true, false]);
    assert_eq!(passes(World::Growing), [false, true]);
}

#[test]
fn every_rounding_that_the_handout_allows_passes() {
    let passes = |rounds, displayed, shown: &[i64]| {
        let game = Game {
            start: Picture::default(),
            rounds,
            displayed,
        };
        schedule::check(&game, shown).is_ok()
    };
    assert!(passes(9, 3, &[0, 1, 9]) && passes(9, 3, &[0, 8, 9]) && passes(9, 3, &[0, 9]));
    assert!(passes(9, 3, &[0, 1, 8, 9]) && passes(9, 3, &[0, 8, 1, 9]));
    assert!(passes(4, 4, &[0, 1, 2, 3]) && passes(4, 4, &[0, 1, 3, 4]));
    assert!(passes(4, 4, &[0, 1, 2, 3, 4]));
    assert!(passes(2, 4, &[0, 1, 1, 2]) && passes(0, 2, &[0, 0]));
    assert!(!passes(9, 4, &[0, 1, 7, 8, 9]) && !passes(9, 4, &[0, 1, 2, 3]));
    assert!(!passes(2, 6, &[0, 1, 2, 3]));
}
