//! Homework by mail.

use super::*;
use crate::intake::Site;

fn letter(from: &str, day: u32, subject: &str, files: &[(&str, Vec<u8>)]) -> String {
    let mut text = format!(
        "Received: by mail.example.edu; {day} Sep 2024 10:00:00 -0500\nFrom: {from}\n\
         Subject: {subject}\nDate: 1 Jan 2020 00:00:00 +0000\n\
         Content-Type: multipart/mixed; boundary=cut\n\n--cut\n\nHere it is.\n"
    );
    for (name, bytes) in files {
        let encoded: String = bytes.iter().map(|byte| format!("={byte:02X}")).collect();
        text += &format!(
            "--cut\nContent-Type: text/plain\nContent-Disposition: inline; filename=\"{name}\"\n\
             Content-Transfer-Encoding: quoted-printable\n\n{encoded}\n"
        );
    }
    text + "--cut--\n"
}

fn letters() -> Vec<String> {
    let utf16: Vec<u8> = format!("\u{FEFF}{}", program(4))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    vec![
        letter(
            "Ada Sample <ada@example.edu>",
            22,
            "Re: CS1 HW#9, fixed",
            &[("gcd.c", source(3))],
        ),
        letter(
            "Ada <ADA@example.edu>",
            20,
            "csci 1312 hw 9",
            &[("sum.c", source(1)), ("gcd.c", source(2))],
        ),
        letter("ada@example.edu", 23, "a question", &[("sum.c", source(9))]),
        letter(
            "ada@example.edu",
            24,
            "csci 1312 hw 10",
            &[("sum.c", source(9))],
        ),
        letter(
            "=?utf-8?q?Zo=C3=AB?= <zoe@example.edu>",
            20,
            "Homework 09 (Fall 2024)",
            &[("../sum.c", utf16)],
        ),
        letter(
            "bo@example.edu",
            20,
            "csci 1320 hw 9",
            &[("sum.c", source(9))],
        ),
        letter("cy@example.edu", 20, "my programs", &[("sum.c", source(5))]),
        letter("di@example.edu", 20, "csci 1312 hw 9", &[]),
        letter("ed@example.edu", 20, "lunch", &[("menu.txt", Vec::new())]),
    ]
}

#[test]
fn a_mailbox_and_a_folder_of_messages_read_alike() {
    let mbox: String = letters()
        .iter()
        .map(|text| format!("From x Fri Sep 20 10:00:00 2024\n{text}\n"))
        .collect();
    let names: Vec<String> = (0..letters().len())
        .map(|number| format!("{number}.eml"))
        .collect();
    let files: Vec<_> = names.iter().map(String::as_str).zip(letters()).collect();
    for download in [
        read_file(mbox.as_bytes()),
        read_file(mbox.replace('\n', "\r\n").as_bytes()),
        read(&files),
    ] {
        let all = &download.submissions;
        assert_eq!(download.site, Site::Mail);
        assert_eq!(
            table(all),
            [
                "ada@example.edu 1 3",
                "cy@example.edu 5 -",
                "zoe@example.edu 4 -"
            ]
        );
        assert_eq!(
            times(&all[0]),
            ["2024-09-20T15:00:00Z", "2024-09-22T15:00:00Z"]
        );
        assert_eq!(
            (all[1].flags.len(), all[2].student.name.as_str()),
            (1, "Zoë")
        );
        let subjects: Vec<_> = left_out(&download)
            .iter()
            .filter_map(|what| what.split('"').nth(1))
            .collect();
        assert_eq!(
            subjects,
            [
                "csci 1312 hw 10",
                "csci 1320 hw 9",
                "csci 1312 hw 9",
                "lunch",
                "a question"
            ]
        );
    }
}
