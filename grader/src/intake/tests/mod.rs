//! Downloads rebuilt from each site's documented shape. Every student is invented.

mod folders;
mod mail;
mod owners;
mod sites;

use super::samples::{self, program};
use super::sorter::Download;
use super::{Selection, Submission, When, read_class, select};
use crate::model::Assignment;

fn assignment() -> Assignment {
    let problems = "[[problem]]\nname = 'sum'\npoints = 1\nfiles = ['sum.c']\n\
                    [[problem]]\nname = 'gcd'\npoints = 1\nfiles = ['gcd.c']\n";
    samples::assignment_with(problems, &[])
}

fn read_file(bytes: &[u8]) -> Download {
    let folder = samples::folder(&[("download", bytes)]);
    read_class(&folder.path().join("download"), &assignment()).unwrap()
}

/// Reads the files as a zip, as the folder that it unpacks to, and as that folder zipped again.
fn read(files: &[(&str, impl AsRef<[u8]>)]) -> Download {
    let download = read_file(&samples::zip(files));
    let unpacked = read_class(samples::folder(files).path(), &assignment()).unwrap();
    assert_eq!(unpacked.submissions, download.submissions, "unpacked");
    if download.site != super::Site::Folder || download.submissions.len() > 1 {
        let names: Vec<String> = files
            .iter()
            .map(|(name, _)| format!("wrapper/{name}"))
            .collect();
        let wrapped: Vec<_> = names
            .iter()
            .zip(files)
            .map(|(name, (_, bytes))| (name.as_str(), bytes))
            .collect();
        assert_eq!(
            read_file(&samples::tar_gz(&wrapped)).submissions,
            download.submissions,
            "wrapped"
        );
    }
    download
}

fn answers(submission: &Submission) -> Vec<Selection> {
    select(&assignment(), submission)
}

/// For each student, the numbers of the programs that answer `sum` and `gcd`: `ada 1 -`.
fn table(submissions: &[Submission]) -> Vec<String> {
    let number = |selection: Selection| match selection.program {
        Some(found) => (0..100)
            .find(|&number| program(number) == found.files[0].text)
            .map_or("?".into(), |n| n.to_string()),
        None => "-".to_owned(),
    };
    let row = |submission: &Submission| {
        format!(
            "{} {}",
            submission.id,
            answers(submission)
                .into_iter()
                .map(number)
                .collect::<Vec<_>>()
                .join(" ")
        )
    };
    submissions.iter().map(row).collect()
}

fn times(submission: &Submission) -> Vec<String> {
    let shown = |selection: Selection| match selection.time {
        Some(When::Exact(time)) => time.to_string(),
        Some(When::Civil(time)) => time.to_string(),
        None => "-".to_owned(),
    };
    answers(submission).into_iter().map(shown).collect()
}

fn left_out(download: &Download) -> Vec<&str> {
    download
        .left_out
        .iter()
        .map(|left| left.what.as_str())
        .collect()
}

fn source(number: u32) -> Vec<u8> {
    program(number).into_bytes()
}
