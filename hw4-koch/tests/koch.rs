//! Runs hw4-koch as a user does, and measures what it draws.

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::str::contains;
use svg::parser::Event;

const PROMPTS: &str = "Enter the length of one side: Enter degree of snowflake (max = 5): ";

fn koch(args: &str) -> Command {
    let mut command = cargo_bin_cmd!("hw4-koch");
    command.args(args.split_whitespace());
    command
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// The numbers in the first attribute of this name.
fn numbers(picture: &str, attribute: &str) -> Vec<f64> {
    let value = svg::read(picture).unwrap().find_map(|event| match event {
        Event::Tag(_, _, attributes) => attributes.get(attribute).cloned(),
        _ => None,
    });
    value
        .unwrap()
        .split(' ')
        .map(|n| n.trim_start_matches(['M', 'L']).parse().unwrap())
        .collect()
}

fn corners(picture: &str) -> Vec<[f64; 2]> {
    numbers(picture, "d").as_chunks().0.to_vec()
}

/// What the program prints, and how many lines it draws, given these answers.
fn converse(answers: &str) -> (String, usize) {
    let folder = tempfile::tempdir().unwrap();
    let printed = stdout(koch("").current_dir(&folder).write_stdin(answers));
    let picture = std::fs::read_to_string(folder.path().join("koch.svg")).unwrap();
    (printed, corners(&picture).len() - 1)
}

#[test]
fn it_holds_the_handout_s_dialogue() {
    assert_eq!(converse("2.5\n2\n"), (PROMPTS.into(), 48));
    let too_large = format!("{PROMPTS}Your degree is too large. Using 5 instead.\n");
    assert_eq!(converse("1\n6\n"), (too_large, 3072));
    let too_small = format!("{PROMPTS}Your degree is too small. Using 0 instead.\n");
    assert_eq!(converse("1\n-1\n"), (too_small, 3));
}

#[test]
fn it_asks_again_after_a_non_number() {
    let printed = "Enter the length of one side: Please enter a real number\nRetry: \
                   Enter degree of snowflake (max = 5): Unexpected character: '.'\nRetry: ";
    assert_eq!(converse("long\n3\n1.5\n1"), (printed.into(), 12));
}

#[test]
fn the_snowflake_is_right_at_every_scale() {
    for (length, degree) in [0.001_f64, 1.0, 37.5, 1e6]
        .into_iter()
        .flat_map(|l| (0..=5).map(move |d| (l, d)))
    {
        let picture = stdout(&mut koch(&format!(
            "--length {length} --degree {degree} -o -"
        )));
        let corners = corners(&picture);
        let near =
            |a: f64, b: f64| assert!((a - b).abs() < 1e-7, "{a} is not {b}: {length}, {degree}");

        assert_eq!(corners.len(), 3 * 4_usize.pow(degree) + 1);
        for [x, y] in [corners[0], corners[corners.len() - 1]] {
            near(x / length, 0.0);
            near(y / length, -2.0 / 3.0);
        }
        let mut area = 0.0;
        for [[x0, y0], [x1, y1]] in corners.array_windows() {
            near(
                (x1 - x0).hypot(y1 - y0) / length,
                1.0 / 3_f64.powf(degree.into()),
            );
            area += (x0 * y1 - x1 * y0) / 2.0;
        }
        // The area is positive only if drawn clockwise, and this large only with every bump
        // outward.
        let triangles = (8.0 - 3.0 * (4.0_f64 / 9.0).powf(degree.into())) / 5.0;
        near(area / (length * length), triangles * 3_f64.sqrt() / 4.0);

        let [left, top, width, height] = numbers(&picture, "viewBox")[..] else {
            panic!("a viewBox has four numbers");
        };
        assert!(width > 1.0 / 256.0, "librsvg would draw nothing");
        // Only the first 800 pixels each way are on the page.
        let sheet = picture.rfind("<svg").unwrap();
        let shown = 800.0 / numbers(&picture[sheet..], "width")[0];
        let (width, height) = (width * shown, height * shown);
        assert!(width < 1.5 * length && height < 1.5 * length);
        let on_page =
            |[x, y]: &[f64; 2]| (left..left + width).contains(x) && (top..top + height).contains(y);
        assert!(corners.iter().all(on_page));
    }
}

#[test]
fn questions_stay_out_of_a_picture_on_stdout() {
    let mut command = koch("-o -");
    command
        .write_stdin("1\n9\n")
        .assert()
        .stderr(contains(PROMPTS));
    assert!(stdout(&mut command).starts_with("<svg"));
}

#[test]
fn max_degree_lifts_the_clamp_up_to_a_limit() {
    let picture = stdout(&mut koch("--length 1 --degree 6 --max-degree 6 -o -"));
    assert_eq!(picture.matches(" L").count(), 12_288);
    koch("--max-degree 11")
        .assert()
        .code(2)
        .stderr(contains("10"));
}

#[test]
fn bad_input_is_explained() {
    for (answers, cause) in [
        ("", "line 1: the input ended"),
        ("1\nx\n", "line 3: the input ended"),
        ("0\n1\n", "must be positive"),
        ("-4\n1\n", "must be positive"),
        ("1e300\n1\n", "to 1e12"),
    ] {
        koch("-o -")
            .write_stdin(answers)
            .assert()
            .code(1)
            .stdout("")
            .stderr(contains(cause));
    }
    for length in ["0", "-1", "nan", "inf", "wide"] {
        koch("--length")
            .arg(length)
            .assert()
            .code(2)
            .stderr(contains("--length"));
    }
    koch("--length 1 --degree 1 -o missing/a.svg")
        .assert()
        .code(1)
        .stderr(contains("cannot write missing/a.svg"));
}

#[test]
fn it_describes_itself() {
    insta::assert_snapshot!("help", stdout(&mut koch("--help")));
    assert!(stdout(&mut koch("--version")).starts_with("hw4-koch "));
    assert!(stdout(&mut koch("--man")).contains(".TH hw4-koch 1"));
    assert!(stdout(&mut koch("--completions bash")).contains("--max-degree"));
    koch("--completions cobol").assert().code(2);
    koch("--degree 1 --man").assert().code(2);
}
