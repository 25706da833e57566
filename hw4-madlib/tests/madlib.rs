//! Runs hw4-madlib as a user does.

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::str::contains;

/// Runs the program in a folder that holds `story.txt`.
fn madlib(story: impl AsRef<[u8]>, args: &[&str], typed: &str) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("story.txt"), story).unwrap();
    cargo_bin_cmd!("hw4-madlib")
        .current_dir(&folder)
        .args(args)
        .write_stdin(typed)
        .assert()
}

#[test]
fn it_asks_for_the_file_and_every_placeholder_before_the_story() {
    madlib(
        "A <noun>, a <noun>!\n\n(<plural noun>)<x>\n",
        &[],
        "story.txt\ncat\nhot dog\nmice\n\n",
    )
    .success()
    .stdout("Input file:   noun:   noun:   plural noun:   x: \nA cat, a hot dog!\n\n(mice)\n");
}

#[test]
fn an_answer_is_inserted_as_typed() {
    madlib("[<a>][<b>]", &["story.txt"], " <b> \\< \né\n")
        .success()
        .stdout("  a:   b: \n[ <b> \\< ][é]\n");
}

#[test]
fn brackets_that_make_no_placeholder_are_text() {
    for (story, told) in [
        ("1 < 2\n3 > 2 <n>", "1 < 2\n3 > 2 X\n"),
        ("<> < > <n>", "<> < > X\n"),
        ("\\<stdio.h> a\\b <n>", "<stdio.h> a\\b X\n"),
        ("i < <n>> <", "i < X> <\n"),
    ] {
        madlib(story, &["story.txt", "-i", "X"], "")
            .success()
            .stdout(told)
            .stderr("");
    }
}

#[test]
fn prompts_resume_when_the_inputs_run_out() {
    madlib(
        "<a> <b> <c>\n",
        &["story.txt", "--inputs", "-1", "2"],
        "3\n",
    )
    .success()
    .stdout("  c: \n-1 2 3\n");
}

#[test]
fn a_spare_input_gets_a_warning() {
    madlib("<a>\n", &["story.txt", "-i", "hot", "dog"], "")
        .success()
        .stdout("hot\n")
        .stderr(contains("no place for \"dog\""));
}

#[test]
fn a_story_reads_the_same_however_it_was_saved() {
    let wide: Vec<u8> = "\u{FEFF}Café\r\n<a>\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [&wide[..], b"Caf\xE9\r<a>", "\u{FEFF}Café\n<a>\n".as_bytes()] {
        madlib(saved, &["story.txt", "-i", "X"], "")
            .success()
            .stdout("Café\nX\n");
    }
}

#[test]
fn bad_input_is_explained_and_tells_no_story() {
    madlib("Secret <a> <b>", &["story.txt"], "one\n")
        .code(1)
        .stdout("  a:   b: ")
        .stderr("error: standard input, line 2: the input ended with no answer to \"b:\"\n");
    madlib("", &["other.txt"], "")
        .code(1)
        .stderr(contains("cannot read other.txt"));
    madlib("", &["\x1b[2J"], "")
        .code(1)
        .stderr(contains("cannot read \u{FFFD}[2J"));
    madlib("", &[], "\n")
        .code(1)
        .stderr(contains("no file was named"));
    madlib("", &["a", "b"], "").code(2);
}

#[test]
fn the_sample_stories_have_every_blank_filled() {
    for (name, blanks) in [("glider", 6), ("lab-safety", 7), ("office-hours", 5)] {
        let story = std::fs::read(format!("stories/{name}.txt")).unwrap();
        madlib(story, &["story.txt"], &"WORD\n".repeat(blanks))
            .success()
            .stdout(contains("WORD").count(blanks));
    }
}

#[test]
fn it_describes_itself() {
    let help = madlib("", &["--help"], "").success();
    insta::assert_snapshot!("help", String::from_utf8_lossy(&help.get_output().stdout));
    madlib("", &["--man"], "")
        .success()
        .stdout(contains(".TH hw4-madlib 1"));
    madlib("", &["--completions", "zsh"], "")
        .success()
        .stdout(contains("--inputs"));
}
