//! What lay round a program on the student's machine. It all goes into the build's folder, so that
//! a helper is found by the compiler or the interpreter, and not only by a reading of the source.

use std::collections::HashSet;

use super::dependencies::SYSTEM_HEADERS;
use super::parts::{Part, Parts, safe};
use crate::intake::submission::{Site, Submission};
use crate::language::{DataFile, Project, Surroundings};
use crate::model::Problem;
use crate::text::paths::{self, below};

/// `is_foreign` says that a path is another problem's answer.
pub fn of(
    parts: &Parts,
    problem: &Problem,
    submission: &Submission,
    is_foreign: impl Fn(&str) -> bool,
) -> Surroundings {
    let mut surroundings = Surroundings::default();
    for Part {
        submitted, name, ..
    } in &parts.parts
    {
        surroundings
            .originals
            .extend(submitted.file.bytes.clone().map(|bytes| DataFile {
                name: name.clone(),
                bytes,
            }));
        // A course site's name for a file, or a path through an archive, is not one that the
        // student has.
        let own = submitted
            .path
            .rsplit_once(".zip/")
            .map_or(submitted.path, |(_, inside)| inside);
        if own != name && submission.site == Site::Folder {
            surroundings.own_paths.insert(name.clone(), own.to_owned());
        }
    }
    let main = &parts.parts[0];
    let (language, home) = (main.submitted.language, paths::folder(&main.name));
    // A case may test what happens when its file is not there, and none may be passed by a stored
    // output.
    let of_cases = problem
        .cases
        .iter()
        .flat_map(|case| case.files.iter().chain(&case.expected_files));
    let of_cases: HashSet<&str> = of_cases.map(|file| file.name.as_str()).collect();
    let handed = submission.files.iter().filter(|it| !is_foreign(&it.path));
    let handed = handed.filter_map(|file| {
        let text = || Some(file.text.as_ref()?.as_bytes().into());
        let (name, bytes) = (file.path.clone(), file.bytes.clone().or_else(text)?);
        Some(DataFile { name, bytes })
    });
    let (code, data): (Vec<_>, Vec<_>) =
        handed.partition(|file| problem.known_languages.is_code(&file.name));
    let project = Project {
        language: parts.language,
        main: main.submitted.path,
        package: main.submitted.outline.package.as_deref(),
        texts: Vec::from_iter(parts.parts.iter().map(|part| part.submitted.text)),
        paths: Vec::from_iter(submission.files.iter().map(|file| &*file.path)),
    };
    let beside_main = code.iter().chain(&data).filter_map(|file| {
        let name = paths::join(home, &seen_from(main.submitted.folder(), &file.name)?);
        let bytes = file.bytes.clone();
        Some(DataFile { name, bytes })
    });
    // A build of the problem's own is given the whole project as it lay.
    let in_project = problem.custom.is_none().then(|| project.place(&data));
    let in_project = in_project.into_iter().flatten();
    let mut taken = HashSet::<String>::from_iter(parts.parts.iter().map(|it| it.name.clone()));
    for DataFile { name, bytes } in in_project.chain(beside_main) {
        let name = safe(&name);
        let goes_with =
            language.is_some_and(|language| problem.known_languages.goes_with(language, &name));
        // The build looks for `<string.h>` in the program's folder first, as the student's did not.
        let hides_a_header =
            paths::extension(&name) == "h" && SYSTEM_HEADERS.contains(&paths::stem(&name));
        let is_of_a_case = of_cases.contains(name.as_str());
        if goes_with && !hides_a_header && !is_of_a_case && taken.insert(name.clone()) {
            surroundings.beside.push(DataFile { name, bytes });
        }
    }
    surroundings
}

/// A path as it is placed beside a main file in `folder`: whole if it is below that folder, and
/// with its own folder if that is a neighbour of it.
fn seen_from(folder: &str, path: &str) -> Option<String> {
    let neighbour = || {
        below(path, paths::folder(folder)).filter(|rest| rest.contains('/') && !folder.is_empty())
    };
    below(path, folder).or_else(neighbour).map(str::to_owned)
}
