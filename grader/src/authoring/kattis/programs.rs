//! The programs in a Kattis package: their languages, and the files that go with every one.

use std::collections::BTreeMap;

use crate::language::{DataFile, Language, Languages};
use crate::model::FileTree;

/// With the extensions that only Kattis uses turned into the usual ones.
pub fn renamed(mut files: Vec<DataFile>) -> Vec<DataFile> {
    for file in &mut files {
        for language in Languages::shipped().iter() {
            if let Some(stem) = language
                .aliases
                .iter()
                .find_map(|alias| file.name.strip_suffix(&format!(".{alias}")))
            {
                file.name = format!("{stem}.{}", language.extensions[0]);
            }
        }
    }
    files
}

/// The folders of `include/` that are for one language each, by that language's name.
pub fn include_folders(package: &FileTree) -> BTreeMap<&'static str, String> {
    let folder = |language: &'static Language| {
        let folder = format!("include/{}", language.kattis.as_ref()?.folder);
        (!package.under(&folder).is_empty()).then_some((&*language.name, folder))
    };
    Languages::shipped().iter().filter_map(folder).collect()
}

pub fn language_of(files: &[DataFile]) -> Option<&'static Language> {
    let sources = Vec::from_iter(files.iter().filter_map(DataFile::as_source));
    Languages::shipped().of_program(&sources)
}

/// The title of an older version of their language, if they show its signs.
pub fn older_version(files: &[DataFile]) -> Option<&'static str> {
    let language = language_of(files)?;
    let (title, older, newer) = language.kattis.as_ref()?.older.as_ref()?;
    let mut sources = files
        .iter()
        .filter(|file| language.is_source(&file.name))
        .filter_map(DataFile::as_source);
    sources
        .any(|source| older.is_match(&source.text) && !newer.is_match(&source.text))
        .then_some(title)
}
