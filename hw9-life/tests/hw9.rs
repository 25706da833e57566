//! Runs hw9-life as a user does. The files in `handout/` are the handout's sample runs.

use std::fs;
use std::process::Stdio;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::{cargo_bin, cargo_bin_cmd};
use predicates::str::{contains, ends_with, starts_with};

fn life(args: &str) -> Assert {
    cargo_bin_cmd!("hw9-life")
        .args(args.split_whitespace())
        .assert()
}

/// Runs the program on a file called `board.txt`.
fn life_on(board: impl AsRef<[u8]>, steps: &str) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("board.txt"), board).unwrap();
    cargo_bin_cmd!("hw9-life")
        .current_dir(&folder)
        .args(["board.txt", steps])
        .assert()
}

#[test]
fn it_prints_the_handout_s_seven_runs_byte_for_byte() {
    for (args, name) in [
        ("boards/game-of-life-in1.txt 4", "in1"),
        ("boards/game-of-life-in2.txt 4", "in2"),
        ("6 5 .5 1 print", "size-6-seed-5"),
        ("6 7 .5 1 print", "size-6-seed-7"),
        ("6 5 .25 1 print", "size-6-quarter"),
        ("100 5 .5 10", "size-100"),
        ("100 5 .25 10", "size-100-quarter"),
    ] {
        let expected = fs::read_to_string(format!("tests/handout/{name}.out")).unwrap();
        life(args).success().stdout(expected).stderr("");
    }
}

/// The counts are those of `bench/life-baseline.c`.
#[test]
fn large_boards_match_the_c_program_on_one_thread_and_on_several() {
    for (size, steps, first, last) in [
        (1024, 1000, 523_062, 45_966),
        (4096, 200, 8_391_050, 1_239_689),
        (16_384, 20, 134_231_829, 43_994_921),
    ] {
        for threads in ["1", "3"] {
            cargo_bin_cmd!("hw9-life")
                .env("RAYON_NUM_THREADS", threads)
                .args(format!("{size} 5 .5 {steps}").split(' '))
                .assert()
                .success()
                .stdout(starts_with(format!("{first} live")))
                .stdout(contains(format!("\n{last} live cells after step {steps} ")));
        }
    }
}

#[test]
fn a_seed_is_cut_to_32_bits_as_in_c() {
    let expected = fs::read_to_string("tests/handout/size-6-seed-5.out").unwrap();
    life("6 4294967301 .5 1 print").stdout(expected.clone());
    life("6 -4294967291 .5 1 print").stdout(expected);
}

#[test]
fn a_fraction_is_rounded_to_even_as_in_c() {
    // A full board keeps only its corners, and 4 / 256 = 0.015625; 2 / 256 = 0.0078125 is a tie.
    life("16 1 1 1").stdout(ends_with("4 live cells after step 1 (fraction 0.015625)\n"));
    life("16 1 0.008 0").stdout("2 live cells at start (fraction 0.007812)\n");
}

#[test]
fn a_board_reads_the_same_however_it_was_saved_or_typed() {
    let wide: Vec<u8> = "\u{FEFF}2\r\n1 .\r\n. 1\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for board in [
        &wide[..],
        b"\xEF\xBB\xBF2\n10\n01",
        b"\n 2 \r1\t.\r\r.\xA01  \r\r",
        b"2 1 0 0 1",
        b"x = 2, y = 2\no$bo!",
        b"O.\n.O\n",
    ] {
        life_on(board, "0")
            .success()
            .stdout("Initial board:\n1 . \n. 1 \n\n");
    }
}

#[test]
fn a_bad_file_is_explained_by_line() {
    for (board, cause) in [
        ("", "line 1: the file is empty"),
        ("\n-2\n", "line 2: expected the size"),
        ("0\n", "line 1: expected the size"),
        ("2\n1 .\nx 1\n", "line 3: 'x' is not a cell"),
        (
            "2\n1 .\n1\n",
            "line 3: the file ends after 3 of its 2 x 2 cells",
        ),
        ("2\n1 .\n1 1\n1\n", "line 4: there are more cells"),
        ("65536\n1\n", "line 2: the file ends after 1 of"),
        (
            "65537\n1\n",
            "line 1: a board of 65537 x 65537 is past the limit",
        ),
    ] {
        life_on(board, "1")
            .code(1)
            .stdout("")
            .stderr(starts_with(format!("error: board.txt: {cause}")));
    }
    life("missing.txt 1")
        .code(1)
        .stderr(contains("cannot read missing.txt"));
}

#[test]
fn bad_arguments_are_named() {
    for (args, cause) in [
        ("", "but got 0"),
        ("6 5 .5", "but got 3"),
        ("board.txt -1", "STEPS must"),
        ("0 5 .5 1", "SIZE must"),
        ("6 5.5 .5 1", "SEED must"),
        ("6 5 50 1", "FRACTION must"),
        ("6 5 nan 1", "FRACTION must"),
        ("6 5 .5 1 show", "only `print`"),
    ] {
        life(args).code(2).stdout("").stderr(contains(cause));
    }
    life("65537 5 .5 1")
        .code(1)
        .stderr(contains("past the limit of 4294967296 cells"));
    life("9999999999999 5 .5 1")
        .code(1)
        .stderr(contains("past the limit"));
}

#[test]
fn a_closed_pipe_is_quiet_and_loses_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for extra in [&[][..], &["--save", "end.rle"]] {
        let mut child = std::process::Command::new(cargo_bin!("hw9-life"))
            .args(["2", "1", "1", "1000000000000"])
            .args(extra)
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        Assert::new(child.wait_with_output().unwrap())
            .success()
            .stderr("");
    }
    let saved = fs::read_to_string(folder.path().join("end.rle")).unwrap();
    assert_eq!(saved, "x = 2, y = 2, rule = B3/S23\n2o$2o!\n");
}

#[test]
fn it_describes_itself() {
    let help = life("--help").success();
    insta::assert_snapshot!("help", String::from_utf8_lossy(&help.get_output().stdout));
    life("--man")
        .success()
        .stdout(contains(".TH hw9-life 1"))
        .stdout(contains(".nf\nExamples:"));
    life("--completions fish")
        .success()
        .stdout(contains("-l watch"));
}
