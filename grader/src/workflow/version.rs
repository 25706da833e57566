//! Notices that a results folder has changed: by this page, an editor, git or `grader grade`.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use crate::store::{CLASS_FILES, MARKING_FILES, STATE, is_one_of};
use crate::text::digest;

/// What `grader grade` writes in the state folder.
const GRADED: [&str; 5] = [
    "assignment.json",
    "options.json",
    "results",
    "submissions",
    "repairs",
];
const DEEPEST: usize = 10;

/// Digests that change whenever the files do.
#[derive(Clone, PartialEq)]
pub struct FolderVersion {
    /// Of the files that are quick to read again.
    pub marks: String,
    /// Of all else that grades rest on.
    pub class: String,
}

impl FolderVersion {
    pub fn of(dir: &Path) -> Self {
        let (mut marks, mut class) = (Vec::new(), Vec::new());
        for path in sorted(dir) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if is_one_of(&name, &MARKING_FILES) {
                // By content, since two saves may come within one tick of the clock.
                let content = |it: &Path| fs::read(it).unwrap_or_default();
                collect(&path, DEEPEST, &content, &mut marks);
            } else if is_one_of(&name, &CLASS_FILES) {
                collect(&path, DEEPEST, &time_and_size, &mut class);
            }
        }
        class.extend(GRADED.map(|name| time_and_size(&dir.join(STATE).join(name))));
        Self {
            marks: digest(marks),
            class: digest(class),
        }
    }
}

/// Changes whenever a file does, or any file in a folder.
pub fn listing_digest(path: &Path) -> String {
    let mut parts = Vec::new();
    // A copy can keep a file's time, but not the time at which its inode changed.
    let state = |it: &Path| {
        let changed = it.metadata().ok().map(|it| (it.ctime(), it.ctime_nsec()));
        [time_and_size(it), format!("{changed:?}").into_bytes()].concat()
    };
    collect(path, 2 * DEEPEST, &state, &mut parts);
    digest(parts)
}

/// When a file was last written, and its size.
pub fn time_and_size(path: &Path) -> Vec<u8> {
    let facts = path
        .metadata()
        .ok()
        .map(|it| (it.modified().ok(), it.len()));
    format!("{facts:?}").into_bytes()
}

fn collect(path: &Path, depth: usize, state: &dyn Fn(&Path) -> Vec<u8>, parts: &mut Vec<Vec<u8>>) {
    if depth > 0 && path.is_dir() {
        sorted(path)
            .iter()
            .for_each(|it| collect(it, depth - 1, state, parts));
    } else {
        // By its name alone, since a folder may be reached by several paths.
        parts.extend([
            path.file_name()
                .unwrap_or_default()
                .as_encoded_bytes()
                .to_vec(),
            state(path),
        ]);
    }
}

fn sorted(folder: &Path) -> Vec<std::path::PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|it| it.path()));
    paths.sort();
    paths
}
