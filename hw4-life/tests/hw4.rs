//! Runs hw4-life as a user does.

use std::fs;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::str::{contains, starts_with};

const SAMPLE: &str = include_str!("../boards/handout.txt");
const BLINKER: &str = "3 3\n1 2\n...\noOo\n...\n";
const GLIDER_GOING_UP_AND_LEFT: &str = "3 3\n4 2\nooo\no..\n.o:\n";

/// The handout's pictures of t=0 to t=8, with a space between rows.
const PICTURES: [&str; 9] = [
    "....... .ooOoo. .......",
    "....... ..ooo.. ..oOo.. ..ooo.. .......",
    "....... ...o... ..o.o.. .o.:.o. ..o.o.. ...o... .......",
    "....... ...o... ..ooo.. .oo:oo. ..ooo.. ...o... .......",
    "....... ..ooo.. .o...o. .o.:.o. .o...o. ..ooo.. .......",
    "......... ....o.... ...ooo... ..o.o.o.. .ooo:ooo. ..o.o.o.. ...ooo... ....o.... .........",
    "......... ...ooo... ......... .o.....o. .o..:..o. .o.....o. ......... ...ooo... .........",
    "........... .....o..... .....o..... .....o..... ........... .ooo.:.ooo. \
     ........... .....o..... .....o..... .....o..... ...........",
    "......... ...ooo... ......... .o.....o. .o..:..o. .o.....o. ......... ...ooo... .........",
];

/// Runs the program on a file called `game.txt`.
fn life(game: impl AsRef<[u8]>, flags: &str) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.txt"), game).unwrap();
    cargo_bin_cmd!("hw4-life")
        .current_dir(&folder)
        .arg("game.txt")
        .args(flags.split_whitespace())
        .assert()
}

fn printed(game: &str, flags: &str) -> String {
    String::from_utf8(life(game, flags).success().get_output().stdout.clone()).unwrap()
}

fn rounds_shown(flags: &str) -> Vec<u64> {
    printed(SAMPLE, flags)
        .lines()
        .filter_map(|line| line.strip_prefix("t=")?.parse().ok())
        .collect()
}

#[test]
fn it_prints_the_handout_s_rounds_on_the_whole_board() {
    // Every picture is centred on the home base, which is in row 6 and column 5 of 12 x 11.
    let boards = PICTURES.iter().enumerate().map(|(round, picture)| {
        let rows: Vec<_> = picture.split(' ').collect();
        let row = |row: usize| {
            (row + rows.len() / 2)
                .checked_sub(6)
                .and_then(|index| rows.get(index))
        };
        let board: String = (0..12)
            .map(|r| format!("{:.^11}\n", row(r).unwrap_or(&"")))
            .collect();
        format!("t={round}\n{board}")
    });
    assert_eq!(
        printed(SAMPLE, "--rounds 8"),
        boards.collect::<Vec<_>>().join("\n\n")
    );
}

#[test]
fn cropping_gives_the_handout_s_pictures() {
    let output = printed(SAMPLE, "--rounds 8 --crop");
    let boards: Vec<_> = output
        .split("\n\n\n")
        .map(|board| board.lines().skip(1).collect::<Vec<_>>().join(" "))
        .collect();
    let mut expected = PICTURES;
    // The handout leaves a margin of two beside this one.
    expected[1] = "..... .ooo. .oOo. .ooo. .....";
    assert_eq!(boards, expected);
}

#[test]
fn cropping_keeps_the_home_base_and_survives_an_empty_board() {
    life("1 5\n1 2\no..:.\n", "--crop")
        .stdout("t=0\n......\n.o..:.\n......\n\n\nt=1\n...\n.:.\n...\n");
    life("2 2\n0 1\n..\n..\n", "--crop").stdout("t=0\n.\n");
}

#[test]
fn half_the_boards_come_from_each_end() {
    assert_eq!(rounds_shown(""), [0, 1, 2, 3, 4, 6, 7, 8, 9]);
    assert_eq!(rounds_shown("--show 4"), [0, 1, 8, 9]);
    assert_eq!(rounds_shown("--show 1"), [0]);
    assert_eq!(rounds_shown("--show 0"), [0_u64; 0]);
    assert_eq!(rounds_shown("--rounds 0"), [0]);
    assert_eq!(
        rounds_shown("--rounds 3 --show 18446744073709551615"),
        [0, 1, 2, 3]
    );
    assert_eq!(
        rounds_shown("--rounds 18446744073709551615 --show 3"),
        [0, 1, u64::MAX]
    );
}

#[test]
fn a_trillion_rounds_of_a_blinker_are_skipped() {
    for flags in ["", "--grow"] {
        life(
            BLINKER,
            &format!("--rounds 1000000000000 --show 4 --side-by-side {flags}"),
        )
        .success()
        .stdout(
            "t=0   t=1   t=999999999999   t=1000000000000\n\
             ...   .o.   .o.              ...\n\
             oOo   .O.   .O.              oOo\n\
             ...   .o.   .o.              ...\n",
        );
    }
}

#[test]
fn cells_past_the_edge_are_dead_unless_the_board_grows() {
    life("1 3\n2 3\nooo\n", "").stdout("t=0\nooo\n\n\nt=1\n.o.\n\n\nt=2\n...\n");
    life("1 3\n2 3\nooo\n", "--grow")
        .stdout("t=0\nooo\n\n\nt=1\n.o.\n.o.\n.o.\n\n\nt=2\n...\nooo\n...\n");
}

#[test]
fn famous_patterns_reach_their_published_sizes() {
    for (file, round, live, width, height) in [
        ("r-pentomino.rle", 1103, 116, 501, 525),
        ("acorn.cells", 5206, 633, 2325, 2497),
        ("glider-gun.rle", 10_000, 1713, 2518, 2505),
    ] {
        let pattern = fs::read_to_string(format!("boards/{file}")).unwrap();
        let output = printed(&pattern, &format!("--grow --crop --rounds {round}"));
        let (_, board) = output.split_once(&format!("t={round}\n")).unwrap();
        let without_margin = (board.find('\n').unwrap() - 2, board.lines().count() - 2);
        assert_eq!(
            (board.matches('o').count(), without_margin),
            (live, (width, height)),
            "{file}"
        );
    }
}

#[test]
fn the_home_base_stays_put_when_the_board_grows() {
    life(GLIDER_GOING_UP_AND_LEFT, "--grow")
        .stdout("t=0\nooo\no..\n.o:\n\n\nt=4\nooo.\no...\n.o..\n...:\n");
}

#[test]
fn growth_stops_at_the_limit_and_keeps_what_was_shown() {
    life(
        GLIDER_GOING_UP_AND_LEFT,
        "--grow --rounds 1000000000000 --side-by-side",
    )
    .code(1)
    .stdout("t=0\nooo\no..\n.o:\n")
    .stderr(contains("life outgrew the board in round 4194293"))
    .stderr(contains("past the limit of 1048576 cells a side"));
}

#[test]
fn a_board_too_large_to_print_is_still_played_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let end = folder.path().join("end.rle");
    let (glider, far) = ("bo$2bo$3o!", "--grow --rounds 400000");
    life(glider, far)
        .code(1)
        .stderr(contains("round 400000 is too large to print"));
    life(glider, &format!("{far} --crop"))
        .success()
        .stdout(contains("t=400000\n.....\n..o..\n...o.\n.ooo.\n.....\n"));
    life(glider, &format!("{far} --show 0 --save {}", end.display())).success();
    assert_eq!(
        fs::read_to_string(end).unwrap(),
        "x = 100003, y = 100003, rule = B3/S23\n100000$100001bo$100002bo$100000b3o!\n"
    );
}

#[test]
fn boards_side_by_side_wrap_at_80_columns() {
    let output = printed(SAMPLE, "--side-by-side");
    let headings: Vec<_> = output
        .split("\n\n\n")
        .map(|row| row.matches("t=").count())
        .collect();
    assert_eq!(headings, [5, 4]);
    assert!(
        output
            .lines()
            .all(|line| line.len() <= 80 && !line.ends_with(' '))
    );

    let wide = format!("1 90\n1 2\n{}\n", "o".repeat(90));
    assert_eq!(printed(&wide, "--side-by-side"), printed(&wide, ""));
}

#[test]
fn a_game_reads_the_same_however_it_was_saved_or_typed() {
    let wide: Vec<u8> = BLINKER
        .replace('\n', "\r\n")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    for game in [
        &wide[..],
        b"\xEF\xBB\xBF3 3\r1 2\r...\roOo\r...",
        b"\n 3\t3 \n\n1\xA02\n\n. . .\n\to O o \n\n...\n\n\n",
    ] {
        life(game, "").success().stdout(printed(BLINKER, ""));
    }
}

#[test]
fn a_pattern_plays_a_hundred_rounds() {
    life("x = 3, y = 3\n$3o!", "")
        .success()
        .stdout("t=0\n...\nooo\n...\n\n\nt=100\n...\nooo\n...\n");
}

#[test]
fn a_bad_file_is_explained_by_line() {
    for row in [
        " => line 1: the file is empty",
        "1o 10\n1 1\nooo\n => line 1: expected the numbers of rows and columns",
        "0 3\n1 1\n => line 1: a board needs at least one row",
        "70000 70000\n1 1\n => line 1: a board of 70000 x 70000 is past the limit",
        "1 2\n => line 2: expected the numbers of rounds",
        "1 2\n\n-1 1\noo\n => line 3: expected the numbers of rounds",
        "1 2\n1 1\nox\n => line 3: 'x' is not a cell",
        "2 2\n1 1\noo\no\n => line 4: this row's length is 1, but the size says 2",
        "2 2\n1 1\noo\n => line 4: the file ends after 1 of its 2 rows",
        "1 2\n1 1\noo\noo\n => line 4: this is row 2, but the size says 1",
        "2 2\n1 1\nO.\n.:\n => line 4: ':' is a second home base",
        "#C HighLife\nx = 1, y = 1, rule = B36/S23\no! => line 2: the rule is \"B36/S23\"",
    ] {
        let (game, cause) = row.split_once(" => ").unwrap();
        life(game, "")
            .code(1)
            .stdout("")
            .stderr(starts_with(format!("error: game.txt: {cause}")));
    }
    life(BLINKER, "--rounds -1").code(2);
}

#[test]
fn it_describes_itself() {
    insta::assert_snapshot!("help", printed("", "--help"));
    let run = |flag| cargo_bin_cmd!("hw4-life").arg(flag).assert().success();
    run("--man").stdout(contains(".TH hw4-life 1"));
    run("--completions=bash").stdout(contains("--crop"));
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (path, glider) = (folder.path().join("run.rle"), "x = 3, y = 3\nbo$2bo$3o!\n");
    std::fs::write(&path, glider).unwrap();
    // No file may grow, as on a full disk.
    let output = std::process::Command::new("sh")
        .args([
            "-c",
            "trap '' XFSZ; ulimit -f 0; exec \"$0\" run.rle --save run.rle",
        ])
        .arg(env!("CARGO_BIN_EXE_hw4-life"))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("cannot write run.rle"),
        "{output:?}"
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), glider);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}
