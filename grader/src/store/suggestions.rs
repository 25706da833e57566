//! `suggested-fixes/STUDENT/FILE`: for staff, laid out as `fixes/` is.

use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result};

use super::folder::ResultsFolder;
use crate::language::SourceFile;
use crate::text::paths;

pub const SUGGESTED_FIXES: &str = "suggested-fixes";

impl ResultsFolder {
    /// Makes these the only files that are suggested for a student.
    pub fn suggest_fixes(&self, student: &str, files: &[SourceFile]) -> Result<()> {
        let folder = paths::join(SUGGESTED_FIXES, student);
        let stays_inside = |file: &&SourceFile| {
            let mut parts = Path::new(&file.name).components();
            parts.all(|part| matches!(part, Component::Normal(_)))
        };
        let named = |file: &SourceFile| paths::join(&folder, &file.name);
        let wanted: Vec<String> = files.iter().map(named).collect();
        self.remove_all_but(&folder, &wanted)?;
        let mut inside = files.iter().filter(stays_inside);
        inside.try_for_each(|file| self.write(&named(file), &file.text))
    }

    fn remove_all_but(&self, name: &str, wanted: &[String]) -> Result<()> {
        let path = self.path(name);
        match path.symlink_metadata() {
            Ok(found) if found.is_dir() => {
                for child in self.list(name)? {
                    self.remove_all_but(&paths::join(name, &child), wanted)?;
                }
                // This fails, as it should, on a folder that still holds anything.
                let _ = fs::remove_dir(path);
                Ok(())
            }
            Ok(_) if wanted.iter().all(|other| other != name) => {
                fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(names: &[&str]) -> Vec<SourceFile> {
        let file = |name: &&str| SourceFile {
            name: (*name).to_owned(),
            text: "fixed".to_owned(),
        };
        names.iter().map(file).collect()
    }

    #[test]
    fn suggestions_that_are_no_longer_made_are_removed() {
        let root = tempfile::tempdir().unwrap();
        let folder = ResultsFolder::open(root.path()).unwrap();
        folder
            .suggest_fixes("ann", &files(&["a.c", "lib/b.c"]))
            .unwrap();
        folder
            .suggest_fixes("bob", &files(&["a.c", "../ann/c.c"]))
            .unwrap();
        assert_eq!(folder.list("suggested-fixes/ann").unwrap(), ["a.c", "lib"]);
        folder.suggest_fixes("ann", &files(&["a.c"])).unwrap();
        assert_eq!(folder.list("suggested-fixes/ann").unwrap(), ["a.c"]);
        folder.suggest_fixes("ann", &[]).unwrap();
        assert_eq!(folder.list(SUGGESTED_FIXES).unwrap(), ["bob"]);
    }
}
