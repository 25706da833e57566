//! Folders and archives, untidy and broken.

use std::fs;

use super::*;
use crate::intake::limits::{ARCHIVES_MB, ENTRIES, FILE_MB};
use crate::intake::read_one;
use crate::intake::samples::{folder, gzip, tar_gz, zip};

#[test]
fn a_student_is_a_folder_an_archive_or_a_file() {
    let download = read(&[
        ("ada/hw/sum.c", source(1)),
        ("ada/__MACOSX/hw/._sum.c", source(9)),
        ("ada/.git/gcd.c", source(9)),
        ("ada/a.out", b"\x7FELF".into()),
        (
            "bo.tar.gz",
            tar_gz(&[
                ("./hw/sum.c", source(2)),
                ("hw/inner.zip", zip(&[("gcd.c", source(3))])),
            ]),
        ),
        (
            "O'Sample, Zoë_2024_09_x.zip",
            zip(&[("hw\\gcd.c", source(4))]),
        ),
        ("di_sum.c", source(5)),
        ("di_gcd.c.txt", source(6)),
        ("roster.csv", b"student\n".into()),
        ("sum.c", source(9)),
        (".DS_Store", Vec::new()),
    ]);
    assert_eq!(
        table(&download.submissions),
        ["O'Sample, Zoë_2024_09_x - 4", "ada 1 -", "bo 2 3", "di 5 6"]
    );
    assert_eq!(left_out(&download), ["roster.csv", "sum.c"]);
    assert_eq!(
        download.submissions[1].notes,
        ["Not used in grading: .git/ and a.out."]
    );
    assert_eq!(times(&download.submissions[1]), ["-", "-"]);
}

#[test]
fn a_class_of_one_is_not_taken_for_a_wrapper() {
    for files in [
        ["ada/sum.c", "ada/gcd.c"],
        ["ada/sum/main.c", "ada/gcd/main.c"],
        ["ada/hw/sum.c", "ada/hw/gcd.c"],
    ] {
        assert_eq!(
            table(&read(&[(files[0], source(1)), (files[1], source(2))]).submissions),
            ["ada 1 2"]
        );
    }
}

#[test]
fn names_with_numbers_are_not_taken_for_canvas() {
    let download = read(&[
        ("ada_2024_09_sum.c", source(1)),
        ("bo_2024_09_sum.c", source(2)),
    ]);
    assert_eq!(
        table(&download.submissions),
        ["ada_2024_09 1 -", "bo_2024_09 2 -"]
    );
}

#[test]
fn a_source_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{FEFF}{}", program(1).replace('\n', "\r\n"));
    let download = read(&[
        (
            "a/sum.c",
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("b/sum.c", windows.into_bytes()),
        ("c/sum.c", [source(1), b"\x1A".into()].concat()),
        ("d/sum.c.gz", gzip(&source(1))),
    ]);
    assert_eq!(
        table(&download.submissions),
        ["a 1 -", "b 1 -", "c 1 -", "d 1 -"]
    );
}

#[test]
fn a_zip_s_names_may_be_in_a_legacy_encoding() {
    let mut bytes = zip(&[("Zo#\\sum.c", source(1))]);
    for start in 0..bytes.len() - 3 {
        if bytes[start..].starts_with(b"Zo#") {
            bytes[start + 2] = 0x89;
        }
    }
    assert_eq!(table(&read_file(&bytes).submissions), ["Zoë 1 -"]);
}

#[test]
fn what_is_refused_affects_only_its_student() {
    let good = zip(&[("sum.c", source(1))]);
    let nested = (0..3).fold(good.clone(), |inner, _| zip(&[("in.zip", inner)]));
    let download = read_file(&zip(&[
        ("a-good/sum.c", source(1)),
        ("b-escapes/../a-good/sum.c", source(9)),
        (
            "c-escapes.zip",
            zip(&[("..\\..\\sum.c", source(9)), ("/tmp/gcd.c", source(9))]),
        ),
        ("d-link/sum.c -> ../a-good/sum.c", Vec::new()),
        ("e-link.tgz", tar_gz(&[("sum.c -> ../a-good/sum.c", b"")])),
        ("f-cut.zip", good[..good.len() / 2].into()),
        ("g-nested.zip", nested),
        (
            "h-bomb.tar.gz",
            gzip(&vec![0; 1 << 20]).repeat(ARCHIVES_MB + 1),
        ),
        ("i-large/sum.c", vec![b' '; (FILE_MB << 20) + 1]),
        ("j.rar", b"Rar!".into()),
        (&format!("k-deep/{}sum.c", "x/".repeat(100)), source(9)),
        ("l-partly/sum.c", source(2)),
        ("l-partly/gcd.zip", b"not a zip".into()),
        ("../outside.c", source(9)),
    ]));
    let all = &download.submissions;
    let reasons = [
        "leads out",
        "leads out",
        "link",
        "link",
        "damaged",
        "3 deep",
        "64 MB",
        "1 MB",
        "only .zip",
        "too deep",
    ];
    assert_eq!(all.len(), reasons.len() + 2);
    for (submission, reason) in all[1..].iter().zip(reasons) {
        assert!(
            submission
                .refused
                .as_ref()
                .is_some_and(|why| why.contains(reason)),
            "{submission:?}"
        );
        assert!(
            answers(submission)
                .iter()
                .all(|it| it.program.is_none() && it.missing.contains(reason))
        );
    }
    assert_eq!(
        [&table(all)[0], &table(all)[11]],
        ["a-good 1 -", "l-partly 2 -"]
    );
    assert!(
        all[0].flags.is_empty()
            && all[11].refused.is_none()
            && all[11].flags[0].contains("gcd.zip")
    );
    assert_eq!(left_out(&download), ["../outside.c"]);
}

#[test]
fn links_on_disk_are_not_followed() {
    let class = folder(&[("ada/sum.c", source(1)), ("bo/gcd.c", source(2))]);
    for (target, link) in [("ada/sum.c", "bo/sum.c"), ("ada", "bo/hw"), ("ada", "cy")] {
        std::os::unix::fs::symlink(class.path().join(target), class.path().join(link)).unwrap();
    }
    let all = read_class(class.path(), &assignment()).unwrap().submissions;
    assert_eq!(table(&all), ["ada 1 -", "bo - 2", "cy - -"]);
    assert!(
        all[1].flags[0].contains("hw and sum.c: it is a link") && all[2].refused.is_some(),
        "{all:?}"
    );
}

#[test]
fn a_huge_folder_is_refused_by_check_and_cut_short_in_a_class() {
    let class = folder(&[("ada/sum.c", source(1)), ("ada/data/0", Vec::new())]);
    (1..=ENTRIES)
        .for_each(|number| fs::write(class.path().join(format!("ada/data/{number}")), "").unwrap());
    let error = read_one(&class.path().join("ada"), &assignment())
        .unwrap_err()
        .to_string();
    assert!(error.contains("more than 5000 files"), "{error}");
    let all = read_class(class.path(), &assignment()).unwrap().submissions;
    assert_eq!(table(&all), ["ada 1 -"]);
    assert!(all[0].flags[0].contains("at most 5000"));
}

#[test]
fn one_student_s_folder_is_not_a_class() {
    let error = read_class(folder(&[("sum.c", source(1))]).path(), &assignment())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("found no submissions") && error.contains("grader check"),
        "{error}"
    );
}

#[test]
fn a_second_download_adds_to_the_first() {
    let of = |files: &[(&str, Vec<u8>)]| read(files).submissions.remove(0);
    let mut kept = of(&[("ada/old/sum.c", source(1)), ("ada/gcd.c", source(2))]);
    let second = of(&[("ada/new/hw/sum.c", source(3))]);
    kept.merge(second.clone());
    let once: Submission = serde_json::from_str(&serde_json::to_string(&kept).unwrap()).unwrap();
    kept.merge(second);
    assert_eq!(kept, once);
    assert!(answers(&kept)[0].flags.is_empty());
    kept.merge(of(&[("ada.zip", b"broken".into())]));
    assert!(kept.refused.is_none() && kept.flags[0].contains("earlier download"));
    assert_eq!(table(&[kept]), ["ada 3 2"]);
}

#[test]
fn a_damaged_archive_never_stops_the_class() {
    let files = [("hw/sum.c", source(1)), ("gcd.c", source(2))];
    let assignment = assignment();
    for (extension, whole) in [("zip", zip(&files)), ("tgz", tar_gz(&files))] {
        let damaged = |index: usize| {
            let mut bytes = whole.clone();
            bytes[index] ^= 0xA5;
            (format!("{index}.{extension}"), bytes)
        };
        let all: Vec<_> = (0..whole.len()).map(damaged).collect();
        let all: Vec<_> = all
            .iter()
            .map(|(name, bytes)| (name.as_str(), bytes))
            .collect();
        let submissions = read_class(folder(&all).path(), &assignment)
            .unwrap()
            .submissions;
        assert_eq!(submissions.len(), whole.len());
        for text in submissions
            .iter()
            .flat_map(|it| &it.files)
            .filter_map(|file| file.text.as_ref())
        {
            assert!(
                [program(1), program(2)].contains(text),
                "damage went unnoticed: {text:?}"
            );
        }
    }
}
