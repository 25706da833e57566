//! Builds assignments, folders and archives for the tests.

use std::fs;
use std::io::{Cursor, Write};

use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::load;
use crate::model::Assignment;

/// A different C program for each number.
pub fn program(number: u32) -> String {
    format!("#include <stdio.h>\nint main(void) {{ return {number}; }}\n")
}

pub fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::with_prefix("sample").unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// `problems` are the tables of `assignment.toml`. Each gets one case.
pub fn assignment_with(problems: &str, files: &[(&str, &str)]) -> Assignment {
    let manifest =
        format!("format = 1\nname = 'sample'\ntitle = 'CSCI 1312 Homework 9'\n{problems}");
    let names = problems
        .lines()
        .filter_map(|line| line.strip_prefix("name = '")?.strip_suffix('\''));
    let cases: Vec<String> = names
        .filter(|name| *name != "essay")
        .map(|name| format!("{name}/cases/a.out"))
        .collect();
    let mut all: Vec<(&str, &str)> = cases.iter().map(|case| (case.as_str(), "1\n")).collect();
    all.extend(
        files
            .iter()
            .copied()
            .chain([("assignment.toml", manifest.as_str())]),
    );
    load::open(folder(&all).path()).unwrap()
}

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        match name.split_once(" -> ") {
            Some((link, target)) => zip
                .add_symlink(link, target, SimpleFileOptions::default())
                .unwrap(),
            None => {
                zip.start_file(*name, SimpleFileOptions::default()).unwrap();
                zip.write_all(bytes.as_ref()).unwrap();
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

pub fn tar_gz(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.as_ref().len() as u64);
        match name.split_once(" -> ") {
            Some((link, target)) => {
                header.set_entry_type(tar::EntryType::Symlink);
                tar.append_link(&mut header, link, target).unwrap();
            }
            None => tar.append_data(&mut header, name, bytes.as_ref()).unwrap(),
        }
    }
    gzip(&tar.into_inner().unwrap())
}
