//! Course sites' downloads.

use super::*;
use crate::intake::Site;
use crate::intake::samples::{tar_gz, zip};

#[test]
fn canvas() {
    let download = read(&[
        ("sampleada_101_9001_sum-2.c", source(1)),
        (
            "sampleada_101_9002_gcd-0a1b2c3d-0000-4000-8000-0123456789ab.c",
            source(2),
        ),
        (
            "o'sample_bo_LATE_102_9003_work-1.tar.gz",
            tar_gz(&[("sum.c", source(3))]),
        ),
        ("samplecy_103_text.html", b"<p>sorry</p>".into()),
        ("LATE_anon_aB3x9_9004_gcd.c", source(4)),
        ("sampledi_104_9005_sum.c", source(5)),
        ("sampledi_104_10006_sum-1.c", source(6)),
        ("notes.txt", Vec::new()),
    ]);
    let all = &download.submissions;
    assert_eq!(
        (download.site, left_out(&download)),
        (Site::Canvas, vec!["notes.txt"])
    );
    assert_eq!(
        table(all),
        ["101 1 2", "102 3 -", "103 - -", "104 6 -", "aB3x9 - 4"]
    );
    assert!(
        answers(&all[0])
            .iter()
            .all(|it| it.notes.is_empty() && it.late == Some(false) && it.time.is_none())
    );
    assert_eq!(
        (all[1].student.name.as_str(), answers(&all[1])[0].late),
        ("o'sample_bo", Some(true))
    );
    assert_eq!(
        all[1].feedback_prefix.as_deref(),
        Some("o'sample_bo_LATE_102_9003_")
    );
    assert!(all[2].flags[0].contains("typed"));
    assert!(answers(&all[3])[0].flags.is_empty());
}

#[test]
fn sending_a_file_again_unchanged_does_not_make_it_late() {
    let mut kept = read(&[("ada_1_10_sum.c", source(1)), ("ada_1_11_gcd.c", source(2))])
        .submissions
        .remove(0);
    let second = [
        ("ada_LATE_1_20_sum-1.c", source(1)),
        ("ada_LATE_1_21_gcd-1.c", source(3)),
    ];
    kept.merge(read(&second).submissions.remove(0));
    assert_eq!(
        answers(&kept).iter().map(|it| it.late).collect::<Vec<_>>(),
        [Some(false), Some(true)]
    );
    assert!(answers(&kept)[0].notes.is_empty(), "{:?}", answers(&kept));
    // The instructor moves the deadline, and Canvas drops the mark.
    kept.merge(
        read(&[("ada_1_21_gcd-1.c", source(3))])
            .submissions
            .remove(0),
    );
    assert_eq!(answers(&kept)[1].late, Some(false));
    assert_eq!(table(&[kept]), ["1 1 3"]);
}

#[test]
fn moodle() {
    let download = read(&[
        ("Ada Sample_11_assignsubmission_file/sum.c", source(1)),
        (
            "Ada Sample_11_assignsubmission_onlinetext/onlinetext.html",
            Vec::new(),
        ),
        (
            "Zoë O'Sample_12_assignsubmission_file_/hw.zip",
            zip(&[("sum.c", source(2))]),
        ),
        ("Participant_13_assignsubmission_file_sum.c", source(3)),
        ("Participant_14_assignsubmission_file_my_gcd.c", source(4)),
    ]);
    let all = &download.submissions;
    assert_eq!(download.site, Site::Moodle);
    assert_eq!(table(all), ["11 1 -", "12 2 -", "13 3 -", "14 - 4"]);
    assert_eq!(
        all[0].feedback_prefix.as_deref(),
        Some("Ada Sample_11_assignsubmission_file_")
    );
    assert_eq!(all[1].student.name, "Zoë O'Sample");
}

const METADATA: &str = "---
submission_1:
  :submitters:
  - :name: !binary |-
      Wm/DqyBTYW1wbGU=
    :sid: '007'
    :email: Zoe@example.edu
  - :name: Ada Sample
    :sid: 12345
    :email: ada@example.edu
  :created_at: &1 2024-09-20 22:35:01.000000000 -07:00
  :score: 0.0
  :results:
    output: !binary |-
      /w==
  :history:
  - :created_at: 2024-09-01 10:00:00.000000000 Z
    :submitters: []
...
---
submission_2:
  :submitters:
  - :name: Bo Sample
    :sid:
    :email: bo@example.edu
  :created_at: 2024-09-21 01:00:00.000000000 Z
...
submission_4:
  :submitters:
  - :name: Di Sample
";

#[test]
fn gradescope() {
    for broken in ["", "submission_3:\n  :submitters: [oops\n"] {
        let download = read(&[
            (
                "assignment_7_export/submission_metadata.yml",
                format!("{METADATA}{broken}").into_bytes(),
            ),
            ("assignment_7_export/submission_1/sum.c", source(1)),
            ("assignment_7_export/submission_2/gcd.c", source(2)),
            ("assignment_7_export/submission_3/gcd.c", source(3)),
        ]);
        let all = &download.submissions;
        assert_eq!(
            (download.site, left_out(&download)),
            (Site::Gradescope, vec!["submission_4"])
        );
        assert_eq!(
            table(all),
            [
                "ada@example.edu 1 -",
                "bo@example.edu - 2",
                "submission_3 - 3"
            ]
        );
        let partner = &all[0].partners[0];
        assert_eq!(
            (partner.name.as_str(), partner.number.as_deref()),
            ("Zoë Sample", Some("007"))
        );
        assert_eq!(all[0].student.number.as_deref(), Some("12345"));
        assert_eq!(
            [&times(&all[0])[0], &times(&all[1])[1]],
            ["2024-09-21T05:35:01Z", "2024-09-21T01:00:00Z"]
        );
        assert!(all[2].flags[0].contains("who handed in"));
    }
}

#[test]
fn blackboard() {
    let files = [
        (
            "HW_9_a_sample_Versuch_2024-09-20-10-00-00.txt",
            "Name: Ada Sample (a_sample)\r\n".into(),
        ),
        ("HW_9_a_sample_Versuch_2024-09-20-10-00-00_sum.c", source(1)),
        ("HW_9_a_sample_Versuch_2024-09-20-10-00-00_gcd.c", source(2)),
        ("HW_9_a_sample_Versuch_2024-09-22-10-00-00_sum.c", source(1)),
        ("HW_9_a_sample_Versuch_2024-09-22-10-00-00_gcd.c", source(3)),
        (
            "HW_9_bo@example.edu_Versuch_2024-09-21-23-59-59_my_sum.c",
            source(4),
        ),
    ];
    assert_eq!(read(&files).submissions[0].student.name, "Ada Sample");
    for with_receipt in [&files[..], &files[1..]] {
        let download = read(with_receipt);
        assert_eq!(download.site, Site::Blackboard);
        assert_eq!(
            table(&download.submissions),
            ["a_sample 1 3", "bo@example.edu 4 -"]
        );
        assert_eq!(
            times(&download.submissions[0]),
            ["2024-09-20T10:00:00", "2024-09-22T10:00:00"]
        );
    }
}

#[test]
fn brightspace() {
    let download = read(&[
        ("index.html", Vec::new()),
        (
            "21-500 - Ada Sample-Jones - Sep 20, 2024 926 PM/sum.c",
            source(1),
        ),
        (
            "21-500 - Ada Sample-Jones - Sep 20, 2024 1035 PM/sum.c",
            source(2),
        ),
        (
            "22-500 - 0012345 Bo Sample - Oct 1, 2024 1205 AM - gcd - final.c",
            source(3),
        ),
        (
            "23-500 - Group 3 - Cy Sample - Sep 9, 2024 1200 PM/sum.c",
            source(4),
        ),
        ("24-500 - Di Sample - 9 août 2024 1300/sum.c", source(5)),
    ]);
    let all = &download.submissions;
    assert_eq!(
        (download.site, download.left_out.len()),
        (Site::Brightspace, 0)
    );
    assert_eq!(table(all), ["21 2 -", "22 - 3", "23 4 -", "24 5 -"]);
    let names: Vec<&str> = all.iter().map(|it| it.student.name.as_str()).collect();
    assert_eq!(
        names,
        ["Ada Sample-Jones", "Bo Sample", "Cy Sample", "Di Sample"]
    );
    assert_eq!(all[1].student.number.as_deref(), Some("0012345"));
    let times: Vec<String> = all
        .iter()
        .filter_map(|it| times(it).into_iter().max())
        .collect();
    assert_eq!(
        times,
        [
            "2024-09-20T22:35:00",
            "2024-10-01T00:05:00",
            "2024-09-09T12:00:00",
            "-"
        ]
    );
}

#[test]
fn a_later_attempt_under_a_similar_name_replaces_the_first() {
    let download = read(&[
        ("21-500 - Ada Sample - Sep 20, 2024 926 PM/sum.c", source(1)),
        (
            "21-500 - Ada Sample - Sep 21, 2024 926 AM/sum-fixed.c",
            source(2),
        ),
    ]);
    assert_eq!(table(&download.submissions), ["21 2 -"]);
    assert!(answers(&download.submissions[0])[0].flags[0].contains("Both sum-fixed.c and sum.c"));
}
