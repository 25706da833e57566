//! Finds a problem's keys and folders that contradict each other, or can have no effect.

use toml::Spanned;

use super::checker::checkers_that;
use super::reader::Reader;
use super::spec::ProblemSpec;
use crate::builtin::checker_of;
use crate::compare::Traits;
use crate::model::{Case, PRIVATE_FOLDERS, PUBLIC_FOLDERS, Problem};
use crate::text::edit_distance;

impl Reader<'_> {
    /// The keys that are set and can have no effect, each with its place and why.
    pub fn idle_keys(&self, spec: &ProblemSpec, problem: &Problem) -> Vec<String> {
        let fresh = problem
            .generator
            .iter()
            .flat_map(|generator| &generator.cases);
        let cases: Vec<&Case> = problem.cases.iter().chain(fresh).collect();
        let any = |wanted: fn(Traits) -> bool| {
            cases
                .iter()
                .any(|case| !case.any_output && wanted(checker_of(&case.checker).traits()))
        };
        let is_sanitized = problem.memory_penalty.is_some()
            && problem.languages.iter().any(|it| it.can_sanitize());
        let is_free = cases.iter().any(|case| case.free_prompts);
        let wording = format!(
            "only the {} checker reports other wording",
            checkers_that(|it| it.gives_wording)
        );
        let keys = [
            (
                "wording_penalty",
                spec.wording_penalty.as_ref().map(Spanned::span),
                !any(|it| it.gives_wording),
                &*wording,
            ),
            (
                "memory_penalty",
                spec.memory_penalty.as_ref().map(Spanned::span),
                !is_sanitized,
                "this problem has no sanitizer pass",
            ),
            (
                "leak_penalty",
                spec.leak_penalty.as_ref().map(Spanned::span),
                !is_sanitized,
                "this problem has no sanitizer pass",
            ),
            (
                "warning_penalty",
                spec.warning_penalty.as_ref().map(Spanned::span),
                problem.languages.iter().all(|it| it.all_warnings.is_none()),
                "its language has no compiler that warns",
            ),
            (
                "prompts",
                spec.prompts.as_ref().map(Spanned::span),
                is_free
                    && !any(|it| it.reads_dialogue)
                    && !cases
                        .iter()
                        .any(|it| it.free_prompts && it.call().is_some()),
                "its checker has its own rules for prompts, or no output counts",
            ),
            (
                "flags",
                spec.flags.as_ref().map(Spanned::span),
                problem.custom.is_some()
                    && problem.rules.is_empty()
                    && problem.harnesses.is_empty(),
                "`build` is the whole command",
            ),
        ];
        let idle = keys.into_iter().filter(|(_, _, is_idle, _)| *is_idle);
        idle.filter_map(|(key, span, _, why)| {
            Some(format!(
                "{}: `{key}` has no effect, since {why}",
                self.manifest.place(&span?)
            ))
        })
        .collect()
    }

    /// Reports a key that contradicts another key, or what the folders hold.
    pub fn check_together(&mut self, spec: &ProblemSpec, problem: &Problem) {
        let name = &problem.name;
        if let Some(extra) = &spec.extra_credit
            && problem.extra_credit > 0.0
            && !checker_of(&problem.checker).traits().gives_extra_credit
        {
            let only = checkers_that(|traits| traits.gives_extra_credit);
            self.fault(
                extra,
                format!("this extra credit cannot be earned: only the {only} checker gives any"),
            );
        }
        if let Some(style) = spec.style.as_ref().filter(|_| problem.style)
            && (problem.manual || problem.languages.iter().all(|it| it.linter.is_none()))
        {
            let why = "no `linter` can check this problem. Set `style` in one that has cases, in C, C++, \
                Python or Java, or give its language a `linter`";
            self.fault(style, why);
        }
        if let Some(rule) = spec
            .rule
            .first()
            .filter(|_| problem.languages.iter().all(|it| it.syntax.is_none()))
            && let Some(language) = problem.languages.first()
        {
            self.fault(
                rule,
                format!("rules need a grammar, and {} has none", language.title),
            );
        }
        if let Some((call, language)) = spec.call.first().zip(
            problem
                .languages
                .iter()
                .find(|it| it.call_driver().is_none()),
        ) {
            self.fault(
                call,
                format!(
                    "functions in {} cannot be called. Use a suite with framework = \"command\"",
                    language.title
                ),
            );
        }
        if let Some(suite) = spec
            .suite
            .first()
            .filter(|_| problem.model.is_none() && problem.test_list.is_none())
        {
            self.fault(suite, format!("a suite's tests are found by running them on a model. Put one in {name}/solution/"));
        }
        if let Some(tests) = spec
            .student_tests
            .first()
            .filter(|_| problem.model.is_none() && !self.kit)
        {
            self.fault(
                tests,
                format!("students' tests are run on a model. Put one in {name}/solution/"),
            );
        }
        if problem.manual {
            if !problem.cases.is_empty() {
                self.fault(
                    &spec.name,
                    format!(
                        "`{name}` is marked by hand, so the cases in {name}/cases would never run"
                    ),
                );
            }
            return;
        }
        let judged = problem
            .cases
            .iter()
            .find(|case| checker_of(&case.checker).traits().runs_program);
        if let Some(case) = judged.filter(|_| problem.checker_program.is_none()) {
            self.fault(
                &spec.name,
                format!(
                    "the `{}` checker needs its source in {name}/checker/",
                    case.checker.name
                ),
            );
        }
        match &problem.model {
            Some(model)
                if !problem.languages.is_empty()
                    && !problem.languages.contains(&model.language) =>
            {
                let title = &model.language.title;
                self.fault(
                    &spec.name,
                    format!(
                        "the model in {name}/solution is in {title}, which `language` does not list"
                    ),
                );
            }
            None if problem.generator.is_some() => {
                self.fault(
                    &spec.name,
                    format!(
                        "fresh cases get their answers from a model. Put one in {name}/solution/"
                    ),
                );
            }
            _ => {}
        }
    }

    /// A misspelt folder would otherwise be passed over in silence.
    pub fn check_folders(&mut self, spec: &ProblemSpec) {
        if self.kit {
            return;
        }
        let known = || PUBLIC_FOLDERS.into_iter().chain(PRIVATE_FOLDERS);
        let entries = self.tree.entries(spec.name.get_ref());
        for folder in entries
            .keys()
            .filter(|name| self.tree.get(&format!("{}/{name}", spec.name)).is_none())
        {
            let is_meant = |name: &&str| {
                edit_distance(&folder.to_lowercase(), name) <= 1 && !entries.contains_key(*name)
            };
            if let Some(meant) = known().find(is_meant) {
                let shown = self.tree.shown(&format!("{}/{folder}", spec.name));
                self.faults.add(format!(
                    "{shown}: nothing reads this folder. Did you mean `{meant}`?"
                ));
            }
        }
    }
}
