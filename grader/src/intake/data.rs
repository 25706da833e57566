//! Chooses the files of a submission that its programs may read as data.

use std::collections::HashSet;

use super::limits::DATA_MB;
use super::submission::HandedFile;
use crate::language::Bytes;
use crate::text::paths;

pub const MOST_BYTES: usize = DATA_MB << 20;

/// The files that may be data, until all the sources that could name one have been read.
#[derive(Default)]
pub struct DataFiles {
    /// A build tool's copy of a file takes no more room.
    contents: HashSet<Bytes>,
    /// Those whose names show them to be data are counted apart, at index 1, so that other files
    /// cannot crowd them out.
    bytes: [usize; 2],
}

impl DataFiles {
    /// `None` if there is no room, or it is a built program.
    pub fn keep(&mut self, path: &str, bytes: Vec<u8>) -> Option<Bytes> {
        const PROGRAMS: [&[u8]; 3] = [b"\x7FELF", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"];
        if let Some(same) = self.contents.get(&bytes[..]) {
            return Some(same.clone());
        }
        let used = &mut self.bytes[usize::from(is_data_by_name(path))];
        if *used + bytes.len() > MOST_BYTES || PROGRAMS.iter().any(|it| bytes.starts_with(it)) {
            return None;
        }
        *used += bytes.len();
        let bytes = Bytes::from(bytes);
        self.contents.insert(bytes.clone());
        Some(bytes)
    }
}

/// Whether a file is worth reading, in case a source names it.
pub fn may_be_data(path: &str) -> bool {
    const OTHERS: [&str; 16] = [
        "class", "jar", "pyc", "o", "obj", "a", "so", "dll", "dylib", "exe", "pdf", "doc", "docx",
        "odt", "mp4", "mov",
    ];
    !OTHERS.contains(&paths::extension(path).as_str())
}

/// Drops the bytes of the files that turn out not to be data, and returns their paths.
pub fn drop_unnamed(files: &mut [HandedFile]) -> Vec<String> {
    let is_doubtful = |file: &HandedFile| {
        file.text.is_none() && file.bytes.is_some() && !is_data_by_name(&file.path)
    };
    if !files.iter().any(is_doubtful) {
        return Vec::new();
    }
    let quoted = regex::regex!(r#"["'/\\]([^"'/\\\n]+)["']"#);
    let mut named = HashSet::new();
    for text in files.iter().filter_map(|file| file.text.as_deref()) {
        let mut from = 0;
        // A quote that ends one match may start the next.
        while let Some(name) = quoted.captures_at(text, from).and_then(|it| it.get(1)) {
            named.insert(name.as_str().to_owned());
            from = name.end();
        }
    }
    // A name that is put together as the program runs still has its ending in quotes.
    let is_named = |path: &str| {
        let ending = format!(".{}", paths::extension(path));
        named.contains(paths::base(path))
            || named.iter().any(|it| {
                it.strip_suffix(&ending)
                    .is_some_and(|it| it.is_empty() || it.contains(['%', '}']))
            })
    };
    let unnamed = files
        .iter_mut()
        .filter(|file| is_doubtful(file) && !is_named(&file.path));
    let drop = |file: &mut HandedFile| {
        file.bytes = None;
        file.path.clone()
    };
    unnamed.map(drop).collect()
}

pub fn is_data_by_name(path: &str) -> bool {
    const EXTENSIONS: [&str; 13] = [
        "txt",
        "csv",
        "tsv",
        "json",
        "dat",
        "data",
        "in",
        "ini",
        "cfg",
        "xml",
        "yaml",
        "yml",
        "properties",
    ];
    let is_prose =
        ["readme", "notes", "license"].contains(&paths::stem(path).to_lowercase().as_str());
    let mut folders = paths::folder(path).split('/');
    folders.any(|it| ["resources", "res", "data"].contains(&it))
        || (EXTENSIONS.contains(&paths::extension(path).as_str()) && !is_prose)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_any_kind_is_data_if_a_source_names_it() {
        let source = HandedFile {
            text: Some(r#"open("notes.txt"); f('a', "maps\\one.map"); /* me.png */"#.to_owned()),
            ..HandedFile::default()
        };
        let paths = ["notes.txt", "maps/one.map", "me.png", "res/2.png", "a.csv"];
        let others = paths.map(|path| HandedFile {
            path: path.to_owned(),
            bytes: Some(Bytes::default()),
            ..HandedFile::default()
        });
        let mut files = Vec::from_iter(others.into_iter().chain([source]));
        assert_eq!(drop_unnamed(&mut files), ["me.png"]);
    }

    #[test]
    fn neither_a_copy_nor_a_picture_takes_the_room_of_a_data_file() {
        let mut files = DataFiles::default();
        let mut fits = |path, byte| files.keep(path, vec![byte; MOST_BYTES]).is_some();
        assert!(fits("me.png", 0) && fits("bin/words.txt", 1) && fits("src/words.txt", 1));
        assert!(!fits("more.txt", 2));
    }
}
