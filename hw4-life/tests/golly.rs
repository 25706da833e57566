//! Plays every B3/S23 pattern that Golly ships, and compares the result with Golly's.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;

/// Debian's place for them; `GOLLY_PATTERNS` names another.
const PATTERNS: &str = "/usr/share/golly/Patterns";

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries
            .flat_map(|entry| files_under(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

/// Golly's own RLE of a pattern after some rounds, which is the same text for the same cells.
fn golly(pattern: &Path, rounds: &str, folder: &Path) -> Option<String> {
    let out = folder.join("golly.rle");
    let run = Command::new("bgolly")
        .args(["-q", "-q", "-m", rounds, "-o"])
        .arg(&out)
        .arg(pattern)
        .output();
    run.expect("bgolly is installed")
        .status
        .success()
        .then(|| fs::read_to_string(&out).unwrap())
}

#[test]
#[ignore = "needs golly"]
fn golly_s_patterns_agree_after_100_rounds() {
    let folder = tempfile::tempdir().unwrap();
    let (start, end) = (
        folder.path().join("start.rle"),
        folder.path().join("end.rle"),
    );
    let (mut agreed, mut too_large) = (0, 0);
    for file in files_under(
        std::env::var_os("GOLLY_PATTERNS")
            .unwrap_or(PATTERNS.into())
            .into(),
    ) {
        let name = file.to_string_lossy();
        if !name.ends_with(".rle") && !name.ends_with(".rle.gz") {
            continue;
        }
        // With -f, a file that is not compressed passes through unchanged.
        fs::write(
            &start,
            Command::new("gzip").arg("-dcf").arg(&file).unwrap().stdout,
        )
        .unwrap();
        let mut life = cargo_bin_cmd!("hw4-life");
        life.arg(&start)
            .args(["--grow", "--rounds", "100", "--show", "0", "--save"])
            .arg(&end);
        let ours = life.output().unwrap();
        let complaint = String::from_utf8_lossy(&ours.stderr);

        // Golly decides which rule a file has, so that a wrong refusal cannot hide.
        let is_conway =
            golly(&start, "0", folder.path()).is_some_and(|rle| rle.contains("rule = B3/S23\n"));
        if !is_conway {
            assert!(complaint.contains("the rule is"), "{name}: {complaint}");
        } else if complaint.contains("is past the limit of 4294967296 cells") {
            too_large += 1;
        } else {
            assert!(ours.status.success(), "{name}: {complaint}");
            let theirs = golly(&start, "100", folder.path()).unwrap();
            assert!(
                golly(&end, "0", folder.path()) == Some(theirs),
                "{name} differs"
            );
            agreed += 1;
        }
    }
    println!("{agreed} agree; {too_large} past the size limit");
    assert!(agreed > 100 && too_large < 10);
}
