//! A problem's `cases` folder and `[problem.cases.NAME]` tables, read into [`Case`]s.

use std::collections::BTreeSet;

use toml::Spanned;

use super::reader::Reader;
use super::spec::{CaseSpec, OutputSpec, ProblemSpec};
use crate::builtin::checker_of;
use crate::language::{Bytes, DataFile};
use crate::model::{Case, CaseSettings, CheckerChoice, Entry, Generator, table_fits};
use crate::text::unknown;

const MAX_FRESH_CASES: u32 = 100;

impl Reader<'_> {
    pub fn cases(
        &mut self,
        spec: &ProblemSpec,
        checker: &CheckerChoice,
        calls: Vec<Case>,
    ) -> (Vec<Case>, Option<Generator>) {
        let folder = format!("{}/cases", spec.name);
        let mut names = self.case_names(&folder);
        // A case that has no input and whose output is free has no file, only its table.
        let is_fileless = |(name, table): &(&Spanned<String>, &CaseSpec)| {
            table.output == Some(OutputSpec::Any)
                && !name.get_ref().contains('*')
                && !name.get_ref().starts_with("fresh-")
        };
        for (name, _) in spec.cases.iter().filter(is_fileless) {
            let name = self.inner_path(name);
            names.extend((!names.contains(&name)).then_some(name));
        }
        let mut cases: Vec<Case> = names
            .iter()
            .map(|name| self.case(spec, name, checker))
            .collect();
        for case in &mut cases {
            self.read_case_files(spec, &format!("{folder}/{}", case.name), case);
        }
        for (call, table) in calls.into_iter().zip(&spec.call) {
            if cases.iter().any(|it| it.name == call.name) {
                self.fault(table, format!("there are two cases named `{}`", call.name));
            }
            cases.push(call);
        }
        let generator = self.generator(spec, checker);

        let all = || {
            cases
                .iter()
                .chain(generator.iter().flat_map(|generator| &generator.cases))
        };
        // A suite's tests are not known yet.
        for (pattern, table) in spec.cases.iter().filter(|_| spec.suite.is_empty()) {
            if !all().any(|case| table_fits(pattern.get_ref(), table.hidden, &case.name)) {
                self.fault(
                    pattern,
                    unknown(
                        "case",
                        pattern.get_ref(),
                        all().map(|case| case.name.as_str()),
                    ),
                );
            }
        }
        if !spec.manual
            && !self.kit
            && spec.suite.is_empty()
            && spec.student_tests.is_empty()
            && !all().any(|case| case.weight > 0.0)
        {
            let why = if all().next().is_none() {
                format!(
                    "there are no cases. Add {}, a [[problem.call]] or a [[problem.suite]]",
                    self.tree.shown(&format!("{folder}/NAME.out"))
                )
            } else {
                "every case has weight 0".to_owned()
            };
            self.fault(
                &spec.points,
                format!("these points cannot be earned: {why}"),
            );
        }
        if self.kit && !spec.public_checker {
            cases.retain(|case| !checker_of(&case.checker).traits().runs_program);
        }
        (cases, generator)
    }

    /// In natural order, so that `2` comes before `10`.
    fn case_names(&mut self, folder: &str) -> Vec<String> {
        let mut names = BTreeSet::new();
        for file in self.tree.under(folder) {
            let in_folder = [".files/", ".outfiles/"]
                .iter()
                .filter_map(|mark| file.name.find(mark))
                .min();
            let plain = || {
                [".in", ".out", ".args"]
                    .iter()
                    .find_map(|extension| file.name.strip_suffix(extension))
            };
            match in_folder.map(|end| &file.name[..end]).or_else(plain) {
                Some(name) => drop(names.insert(name.to_owned())),
                None if file.name.ends_with(".md") => {}
                None => self.faults.add(format!(
                    "{}: this belongs to no case. A case is NAME.out, with NAME.in, NAME.args, \
                     NAME.files/ and NAME.outfiles/",
                    self.tree.shown(&format!("{folder}/{}", file.name))
                )),
            }
        }
        let mut names: Vec<String> = names.into_iter().collect();
        names.sort_by(|a, b| natord::compare(a, b));
        names
    }

    /// A case with its settings and no data. Tables apply from the vaguest pattern to the exact
    /// name.
    fn case(&mut self, spec: &ProblemSpec, name: &str, checker: &CheckerChoice) -> Case {
        let mut case = Case::new(name, checker.clone());
        case.free_prompts = spec.has_free_prompts();
        case.pixel_tolerance =
            self.number_or(&spec.pixel_tolerance, "pixel_tolerance", 0.0..=255.0, 0.0) as u8;
        let mut tables: Vec<_> = spec
            .cases
            .iter()
            .filter(|(pattern, table)| table_fits(pattern.get_ref(), table.hidden, name))
            .collect();
        tables.sort_by_key(|(pattern, _)| (pattern.get_ref() == name, pattern.get_ref().len()));
        for (_, table) in tables {
            self.apply(table, &mut case);
        }
        if checker_of(&case.checker).traits().is_interactive {
            case.entry = Entry::Dialogue;
        }
        case
    }

    /// The keys that every kind of case has.
    pub fn settings(
        &mut self,
        weight: &Option<Spanned<f64>>,
        hidden: Option<bool>,
        hint: &Option<String>,
        description: &Option<String>,
        seconds: &Option<Spanned<f64>>,
    ) -> CaseSettings {
        CaseSettings {
            weight: weight
                .as_ref()
                .map(|it| self.number(it, "weight", 0.0..=1e6)),
            hidden,
            hint: hint.clone(),
            description: description.clone().filter(|it| !it.trim().is_empty()),
            seconds: seconds
                .as_ref()
                .map(|it| self.number(it, "seconds", 0.1..=600.0)),
        }
    }

    fn settings_in(&mut self, table: &CaseSpec) -> CaseSettings {
        self.settings(
            &table.weight,
            table.hidden,
            &table.hint,
            &table.description,
            &table.seconds,
        )
    }

    /// Each table's pattern with those keys, the vaguest first.
    pub fn case_settings(&mut self, spec: &ProblemSpec) -> Vec<(String, CaseSettings)> {
        let tables = spec.cases.iter();
        let mut all = Vec::from_iter(
            tables.map(|(pattern, table)| (pattern.get_ref().clone(), self.settings_in(table))),
        );
        all.sort_by_key(|(pattern, _)| (!pattern.contains('*'), pattern.len()));
        all
    }

    fn apply(&mut self, table: &CaseSpec, case: &mut Case) {
        self.settings_in(table).apply(case);
        case.any_output = table
            .output
            .map_or(case.any_output, |output| output == OutputSpec::Any);

        if let Some(status) = &table.status {
            case.status = Some(self.number(status, "status", 0.0..=255.0) as i32);
            if status.get_ref().fract() != 0.0 {
                self.fault(status, "`status` must be a whole number");
            }
        }
        if let Some(checker) = &table.checker {
            case.checker = self.checker(checker);
        }
        if let Some(names) = &table.output_files {
            let unread = |name| DataFile {
                name: self.inner_path(name),
                bytes: Bytes::default(),
            };
            case.expected_files = names.iter().map(unread).collect();
        }
    }

    fn read_case_files(&mut self, spec: &ProblemSpec, stem: &str, case: &mut Case) {
        let tree = self.tree;
        case.stdin = tree
            .get(&format!("{stem}.in"))
            .map(as_clean_input)
            .unwrap_or_default();
        case.files = tree.under(&format!("{stem}.files"));
        if let Some(bytes) = tree.get(&format!("{stem}.args")) {
            match split_arguments(bytes) {
                Some(arguments) => case.arguments = arguments,
                None => self.faults.add(format!(
                    "{}:1: a quote is not closed",
                    tree.shown(&format!("{stem}.args"))
                )),
            }
        }

        let stored = tree.under(&format!("{stem}.outfiles"));
        case.expected_files
            .retain(|named| stored.iter().all(|file| file.name != named.name));
        let mut missing: Vec<String> = case
            .expected_files
            .iter()
            .map(|file| format!("{stem}.outfiles/{}", file.name))
            .collect();
        case.expected_files.extend(stored);
        match tree.get(&format!("{stem}.out")) {
            Some(bytes) => case.expected = bytes.clone(),
            None if case.any_output || !case.is_plain() => {}
            None => missing.push(format!("{stem}.out")),
        }
        if self.recording {
            return;
        }
        for file in &missing {
            let (name, file) = (&case.name, tree.shown(file));
            self.fault(
                &spec.name,
                format!(
                    "case `{name}` has no expected output. Write {file}, or run `grader record`"
                ),
            );
        }
        if missing.is_empty()
            && !case.any_output
            && let Err(why) = checker_of(&case.checker).validate(case)
        {
            self.faults
                .add(format!("{}:1: {why}", tree.shown(&format!("{stem}.out"))));
        }
    }

    fn generator(&mut self, spec: &ProblemSpec, checker: &CheckerChoice) -> Option<Generator> {
        let program = self.program(spec, "generator");
        if let Some(count) = &spec.fresh_cases {
            if *count.get_ref() > MAX_FRESH_CASES {
                self.fault(
                    count,
                    format!("`fresh_cases` must be from 0 to {MAX_FRESH_CASES}"),
                );
            } else if program.is_none() && *count.get_ref() > 0 {
                self.fault(
                    count,
                    format!("fresh cases need a program in {}/generator/", spec.name),
                );
            }
        }
        let program = program?;
        let count = spec
            .fresh_cases
            .as_ref()
            .map_or(3, |count| *count.get_ref())
            .min(MAX_FRESH_CASES);
        let fresh = |number| Case {
            fresh: true,
            ..self.case(spec, &format!("fresh-{number}"), checker)
        };
        (count > 0).then(|| Generator {
            program,
            cases: (1..=count).map(fresh).collect(),
        })
    }
}

/// The words of a `.args` file, quoted as in a shell. Nothing in them is expanded.
pub fn split_arguments(bytes: &[u8]) -> Option<Vec<String>> {
    shlex::split(&course_textio::decode(bytes))
        .filter(|words| words.iter().all(|word| !word.contains('\0')))
}

/// Takes out what a Windows editor adds to typed input: a byte order mark, and CR before each LF.
/// Binary input stays as it is.
fn as_clean_input(bytes: &Bytes) -> Bytes {
    let marked = [&b"\xEF\xBB\xBF"[..], b"\xFF\xFE", b"\xFE\xFF"]
        .iter()
        .any(|mark| bytes.starts_with(mark));
    let text_with_cr =
        bytes.contains(&b'\r') && !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
    if marked || text_with_cr {
        course_textio::decode(bytes).into_bytes().into()
    } else {
        bytes.clone()
    }
}
