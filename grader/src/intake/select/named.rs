//! Finds a file that a manual problem asks for.

use crate::intake::{HandedFile, Site, Submission, names};
use crate::model::Assignment;
use crate::text::paths;

/// The latest copy, whatever a site or a browser has added to its name. There are several only if
/// nothing tells which is later.
pub fn files_named<'s>(
    assignment: &Assignment,
    submission: &'s Submission,
    asked: &str,
) -> Vec<&'s HandedFile> {
    let languages = &assignment.languages;
    let is_named = |file: &&HandedFile| {
        let given = paths::base(&file.path);
        [false, submission.site == Site::Canvas]
            .into_iter()
            .any(|from_canvas| {
                let name = names::tidy(languages, given, from_canvas).name;
                names::same_name(languages, paths::base(asked), &name)
            })
    };
    let order = |a: &&HandedFile, b: &&HandedFile| {
        let by_time = a.latest.order(&b.latest).then(a.download.cmp(&b.download));
        a.text.is_some().cmp(&b.text.is_some()).then(by_time)
    };
    let mut files = Vec::from_iter(submission.files.iter().filter(is_named));
    let latest = files.iter().copied().max_by(order);
    files.retain(|file| latest.is_some_and(|latest| order(file, &latest).is_eq()));
    files
}
