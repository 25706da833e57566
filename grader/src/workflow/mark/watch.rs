//! Notices that a results folder has changed: by this page, an editor, git or `grader grade`.

use std::fs;
use std::path::Path;

use crate::store::STATE;
use crate::text::digest;

const MARKING: [&str; 4] = ["marks", "rubric", "shares", "overrides"];
const CLASS: [&str; 5] = ["fixes", "groups", "extensions", "times", "worksheet"];
const GRADED: [&str; 3] = ["assignment.json", "options.json", "results"];
const DEEPEST: usize = 10;

#[derive(Clone, PartialEq)]
pub struct Stamp {
    /// Of the files that are quick to read again.
    pub marks: String,
    /// Of all else that grades rest on.
    pub class: String,
}

impl Stamp {
    pub fn of(dir: &Path) -> Self {
        let (mut marks, mut class) = (Vec::new(), Vec::new());
        for path in sorted(dir) {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            let stem = name.split('.').next().unwrap_or_default();
            if MARKING.contains(&stem) {
                // Two saves may come within one tick of the clock.
                collect(
                    &path,
                    DEEPEST,
                    &|it| fs::read(it).unwrap_or_default(),
                    &mut marks,
                );
            } else if CLASS.contains(&stem) {
                collect(&path, DEEPEST, &changed, &mut class);
            }
        }
        class.extend(GRADED.map(|name| changed(&dir.join(STATE).join(name))));
        Self {
            marks: digest(marks),
            class: digest(class),
        }
    }
}

/// When a file was last written, and its size.
pub fn changed(path: &Path) -> Vec<u8> {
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
        parts.extend([path.as_os_str().as_encoded_bytes().to_vec(), state(path)]);
    }
}

fn sorted(folder: &Path) -> Vec<std::path::PathBuf> {
    let mut paths = Vec::from_iter(
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path()),
    );
    paths.sort();
    paths
}
