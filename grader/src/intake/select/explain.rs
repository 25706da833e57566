//! Says why a file was chosen for a problem, or why none was.

use super::chooser::Chooser;
use super::file::SubmittedFile;
use super::parts::Parts;
use super::rank::{self, Candidate, Fit, Naming};
use super::selection::Selection;
use crate::intake::{Site, names};
use crate::language::notebook::script_name;
use crate::text::{listed, mentions, paths};

impl<'a> Chooser<'a> {
    pub fn explain_choice(
        &self,
        index: usize,
        chosen: &Candidate<'a>,
        parts: &Parts,
        selection: &mut Selection,
    ) {
        let problem = &self.assignment.problems[index];
        let (path, name) = (chosen.submitted.path, &problem.name);
        let many = self.assignment.automatic().count() > 1;
        for part in parts
            .parts
            .iter()
            .filter(|part| problem.files.contains(&part.name))
        {
            let given = &script_name(paths::base(part.submitted.path));
            // Canvas's suffix is not the student's doing.
            let resubmitted = self.submission.site == Site::Canvas
                && part.submitted.copy == 0
                && part.submitted.name == part.name
                && given.ends_with(&paths::extension(&part.name));
            if given != paths::base(&part.name) && !resubmitted {
                let doubt = many && part.submitted.is(chosen.submitted) && !chosen.is_eligible();
                selection.say(
                    doubt,
                    format!(
                        "{} was graded as {}.",
                        part.submitted.path,
                        problem.asked_name(&part.name)
                    ),
                );
            }
        }
        if chosen.fit > Fit::No && chosen.naming == Naming::ForAnother {
            selection.say(
                true,
                format!(
                    "{path} is named for another problem, but was graded for {name} \
                     because of what is in it."
                ),
            );
        } else if problem.files.is_empty() && many && !chosen.is_eligible() {
            selection.say(
                true,
                format!("{path} was graded for {name}, the only problem left for it."),
            );
        }
        if let Some((other, _)) = self
            .sharers(index, chosen.submitted)
            .find(|(_, other)| other.naming.min(chosen.naming) < Naming::AsAsked)
        {
            selection.say(
                true,
                format!("{path} was graded for both {name} and {}.", other.name),
            );
        }
        selection.not_begun = parts.parts.iter().all(|part| part.submitted.untouched)
            && !chosen.submitted.outline.is_blank();
        let strays = if chosen.is_eligible() && chosen.plausible {
            Vec::new()
        } else {
            self.strays(index)
        };
        for rival in self.candidates[index]
            .iter()
            .filter(|it| it.is_eligible())
            .chain(strays)
        {
            let other = rival.submitted.path;
            if rival.submitted.text == chosen.submitted.text
                || parts.has(rival.submitted)
                || self.sharers(index, rival.submitted).next().is_some()
            {
                continue;
            }
            let is_newer = rival.submitted.recency(chosen.submitted).is_gt();
            let is_better_named = rival.label() > chosen.label();
            let is_close = rival.plausible && (is_newer || is_better_named || !chosen.plausible);
            let is_untouched = rival.submitted.untouched;
            let doubt = !is_untouched && (chosen.merit(rival).is_eq() || is_close);
            let message = if is_untouched {
                format!("{path} was graded, since {other} has no code of the student's own.")
            } else if doubt {
                format!("Both {path} and {other} could be the answer to {name}. {path} was graded.")
            } else if chosen.submitted.recency(rival.submitted).is_gt() {
                format!("{path} was graded, since it came later than {other}.")
            } else {
                format!("{path} was graded for {name}, and not {other}.")
            };
            selection.say_of(other, doubt, message);
        }
    }

    pub fn explain_missing(&self, index: usize, selection: &mut Selection) {
        let problem = &self.assignment.problems[index];
        let asked: Vec<&str> = problem
            .languages
            .iter()
            .filter_map(|language| rank::main_name(problem, language))
            .collect();
        let titles: Vec<&str> = problem
            .languages
            .iter()
            .map(|language| language.title.as_str())
            .collect();
        let (titles, name) = (titles.join(" or "), &problem.name);
        let shown = Vec::from_iter(asked.iter().map(|it| problem.asked_name(it))).join(" or ");
        let mut message = match (asked.is_empty(), &problem.recognise) {
            (false, None) => format!("{shown} was not handed in."),
            (false, Some(_)) => {
                format!("No program for {name} was handed in, as {shown} or under another name.")
            }
            (true, _) => format!("No {titles} program for {name} was handed in."),
        };
        let is_for_this = |submitted: &&SubmittedFile| {
            rank::naming(self.assignment, problem, submitted) >= Naming::Similar
                || self.chosen.len() == 1
        };
        let mut own = self.submitted_files.iter().filter(is_for_this);
        let foreign = own.find_map(|submitted| {
            let language = submitted.language?;
            (!problem.languages.contains(&language)).then_some((submitted.path, &language.title))
        });
        let strays: Vec<&str> = self
            .strays(index)
            .iter()
            .map(|it| it.submitted.path)
            .collect();
        let (mut unreadable, mut nameless) = (None, Vec::new());
        for file in self.submission.files.iter().filter(|it| it.text.is_none()) {
            let (languages, given) = (&self.assignment.languages, paths::base(&file.path));
            let tidy = names::tidy(languages, given, false).name;
            if asked
                .iter()
                .any(|it| names::same_name(languages, &tidy, it))
            {
                unreadable = unreadable.or(Some(file));
            }
            if asked.iter().any(|it| mentions(given, paths::stem(it))) {
                nameless.push(&file.path);
            }
        }
        let nameless = listed(nameless);
        let reason = if let Some(why) = &self.submission.refused {
            message = format!("{message} {why}");
            None
        } else if let Some(file) = unreadable {
            Some(format!("{} could not be used as a source file.", file.path))
        } else if let Some((path, title)) = foreign {
            selection.named.push(path.to_owned());
            Some(format!(
                "{path} is in {title}, but {name} must be in {titles}."
            ))
        } else if !strays.is_empty() {
            selection
                .named
                .extend(strays.iter().take(4).map(|&path| path.to_owned()));
            Some(format!(
                "There is no telling whether {} is meant for {name}.",
                strays[..strays.len().min(4)].join(" or ")
            ))
        } else {
            (!nameless.is_empty())
                .then(|| format!("Only a source file can be graded, not {nameless}."))
        };
        if let Some(reason) = reason {
            message = format!("{message} {reason}");
            selection.flags.push(message.clone());
        }
        selection.missing = message;
    }
}
