//! The files that a run can write: a GIF, a chart and the last board.

use std::fs;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::str::contains;
use tempfile::{TempDir, tempdir};

fn life(folder: &TempDir, args: &str) -> Assert {
    cargo_bin_cmd!("hw9-life")
        .current_dir(folder)
        .args(args.split(' '))
        .assert()
}

fn printed(folder: &TempDir, args: &str) -> String {
    String::from_utf8(life(folder, args).success().get_output().stdout.clone()).unwrap()
}

fn frames(folder: &TempDir) -> Vec<gif::Frame<'static>> {
    let file = fs::File::open(folder.path().join("run.gif")).unwrap();
    gif::Decoder::new(file)
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn each_frame_of_the_gif_is_a_printed_board() {
    let folder = tempdir().unwrap();
    let output = printed(&folder, "6 7 .5 3 print --gif run.gif");
    let mut pictured = Vec::new();
    for frame in frames(&folder) {
        let (width, cell) = (usize::from(frame.width), usize::from(frame.width) / 6);
        for row in 0..6 {
            let pixel = |column: usize| frame.buffer[row * cell * width + column * cell];
            pictured.push(
                (0..6)
                    .map(|column| if pixel(column) == 0 { ". " } else { "1 " })
                    .collect::<String>(),
            );
        }
    }
    let rows: Vec<_> = output.lines().filter(|line| line.ends_with(' ')).collect();
    assert_eq!(rows.len(), 24);
    assert_eq!(pictured, rows);
}

#[test]
fn a_long_run_on_a_large_board_is_sampled_and_a_lone_block_still_shows() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("block.rle"),
        "x = 1920, y = 2\n1918b2o$1918b2o!",
    )
    .unwrap();
    life(&folder, "block.rle 501 --gif run.gif").success();
    let frames = frames(&folder);
    // Every third round: 0, 3, ... 501.
    assert_eq!(
        (frames.len(), frames[0].width, frames[0].height),
        (168, 640, 1)
    );
    assert!(
        frames
            .iter()
            .all(|frame| frame.buffer.iter().position(|&shade| shade > 0) == Some(639))
    );
}

#[test]
fn the_chart_follows_the_printed_counts() {
    let folder = tempdir().unwrap();
    let output = printed(&folder, "100 5 .5 10 --plot count.svg");
    let chart = fs::read_to_string(folder.path().join("count.svg")).unwrap();
    assert!(chart.contains("5141 at the start, 1784 in round 10"));

    let points = chart
        .split("points=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let heights: Vec<f64> = points
        .split([' ', ','])
        .skip(1)
        .step_by(2)
        .map(|y| y.parse().unwrap())
        .collect();
    let counts: Vec<f64> = output
        .lines()
        .map(|line| line[..4].parse().unwrap())
        .collect();
    assert_eq!(heights.len(), counts.len());
    for (y, count) in heights.iter().zip(counts) {
        // The axis runs from 0 at y = 390 to 6000 at y = 55.
        assert!(
            (390.0 - 335.0 * count / 6000.0 - y).abs() < 0.06,
            "{count} is drawn at {y}"
        );
    }
}

#[test]
fn an_empty_board_and_no_steps_still_make_pictures() {
    let folder = tempdir().unwrap();
    life(&folder, "1 1 0 0 --gif run.gif --plot count.svg").success();
    assert_eq!(frames(&folder).len(), 1);
    assert!(
        fs::read_to_string(folder.path().join("count.svg"))
            .unwrap()
            .contains("points=\"100,390\"")
    );
}

#[test]
fn a_saved_run_can_be_continued() {
    let folder = tempdir().unwrap();
    life(&folder, "40 3 .4 20 --save whole.rle").success();
    life(&folder, "40 3 .4 12 --save parts.rle").success();
    life(&folder, "parts.rle 8 --save parts.rle").success();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("parts.rle"), read("whole.rle"));
}

#[test]
fn a_bad_path_is_found_before_the_run_and_nothing_is_touched() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("old.gif"), "kept").unwrap();
    for (flags, cause) in [
        ("--save missing/a.rle", "cannot write missing/a.rle"),
        ("--save .", "cannot write ."),
        ("--save old.gif", "old.gif is named for two outputs"),
        ("--watch", "--watch needs a terminal"),
    ] {
        let args = format!("6 5 .5 1 --gif old.gif --plot new.svg {flags}");
        life(&folder, &args)
            .code(1)
            .stdout("")
            .stderr(contains(cause));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read(folder.path().join("old.gif")).unwrap(), b"kept");
}

#[test]
fn the_input_is_written_over_only_if_it_is_rle() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("board.txt"), "1\n1\n").unwrap();
    for flag in ["--save", "--gif", "--plot"] {
        life(&folder, &format!("board.txt 0 {flag} ./board.txt"))
            .code(1)
            .stderr(contains("board.txt is the input"));
    }
    life(&folder, "board.txt 0 --save run.rle").success();
    life(&folder, "run.rle 1 --save run.rle").success();
    assert_eq!(printed(&folder, "run.rle 0"), "Initial board:\n. \n\n");
}
