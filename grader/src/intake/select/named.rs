//! Finds a file that a manual problem asks for.

use crate::intake::{HandedFile, Site, Submission, names};
use crate::model::Assignment;
use crate::text::{paths, squeezed};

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

/// Those that may be part of the answer too: another version under another name, or a picture that it names.
pub fn related_files<'s>(
    assignment: &Assignment,
    submission: &'s Submission,
    asked: &str,
) -> Vec<&'s HandedFile> {
    let Some(own) = files_named(assignment, submission, asked).pop() else {
        return Vec::new();
    };
    let all_asked = assignment.problems.iter().flat_map(|it| &it.files);
    let named = Vec::from_iter(
        all_asked
            .clone()
            .flat_map(|it| files_named(assignment, submission, it)),
    );
    let is_later = |it: &&HandedFile| {
        it.latest
            .order(&own.latest)
            .then(it.download.cmp(&own.download))
            .is_gt()
    };
    let is_alike = |it: &&HandedFile| {
        let is_document =
            ["pdf", "doc", "docx", "odt", "rtf", "pages"].contains(&&*paths::extension(&it.path));
        let has_stem =
            |name: &str| squeezed(paths::base(&it.path)).contains(&squeezed(paths::stem(name)));
        let is_mentioned = own
            .text
            .as_ref()
            .is_some_and(|text| text.contains(paths::base(&it.path)));
        has_stem(asked)
            || is_mentioned
            || is_document && is_later(it) && !all_asked.clone().any(|it| has_stem(it))
    };
    let is_other = |it: &&HandedFile| {
        !assignment.languages.is_code(&it.path)
            && named
                .iter()
                .all(|own| own.path != it.path && !own.is_same_as(it))
    };
    submission
        .files
        .iter()
        .filter(is_alike)
        .filter(is_other)
        .collect()
}
