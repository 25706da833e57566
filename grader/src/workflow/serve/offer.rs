//! One assignment as the practice page offers it: its public part, a judge for that, and its starters.

use std::collections::HashMap;
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::authoring::kit;
use crate::judge::{Judge, Options};
use crate::language::Language;
use crate::load;
use crate::model::{Assignment, DEFAULT_SEED, Problem};
use crate::report::html::PracticeTask;
use crate::text::paths;

self_cell::self_cell!(
    struct Judged {
        owner: Assignment,
        #[not_covariant]
        dependent: Judge,
    }
);

pub struct Offer {
    /// It runs no hidden case, so no report can tell of one.
    public: Judged,
    /// Only for making starters.
    whole: Assignment,
    /// By the zip's name.
    starters: Mutex<HashMap<String, Vec<u8>>>,
}

impl Offer {
    /// Fails unless the model passes the public cases, and a starter can be made.
    pub fn load(source: &Path) -> Result<Self> {
        let options = Options {
            seed: DEFAULT_SEED,
            sanitize: true,
            allow_unconfined: false,
        };
        let whole = load::open_whole(source)?;
        let mut public = load::in_memory(kit::with_model(load::unchecked(
            &whole.name,
            whole.tree.clone(),
        )?)?)?;
        let judge = Judge::new(&whole, options)?;
        for (public, whole) in public
            .problems
            .iter_mut()
            .zip(&whole.problems)
            .filter(|it| !it.1.manual)
        {
            let others = judge
                .of(whole)
                .prepare()?
                .iter()
                .filter(|it| it.hidden || it.fresh);
            public.withheld.extend(others.cloned());
        }
        drop(judge);
        let offer = Self {
            public: Judged::try_new(public, |it| Judge::new(it, options))?,
            whole,
            starters: Mutex::default(),
        };
        offer.with_judge(|assignment, judge| {
            judge.check_inherited_limits()?;
            judge.prepare_all(assignment)
        })?;
        offer.starter(STARTER)?;
        Ok(offer)
    }

    pub fn with_judge<T>(&self, work: impl for<'a> FnOnce(&'a Assignment, &Judge<'a>) -> T) -> T {
        self.public.with_dependent(work)
    }

    pub fn assignment(&self) -> &Assignment {
        self.public.borrow_owner()
    }

    /// The files that pasted code may stand for, the usual one first.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for name in self.assignment().automatic().flat_map(names_to_paste_as) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    pub fn task(&self, most_mb: usize) -> PracticeTask<'_> {
        let assignment = self.assignment();
        let problems = assignment.problems.iter().zip(&self.whole.problems);
        PracticeTask {
            assignment,
            problems: problems
                .map(|(public, whole)| (public, whole.points, kit::further_instructions(public)))
                .collect(),
            starters: self
                .starters()
                .into_iter()
                .map(|(zip, language)| (zip, language.map(|it| it.title.as_str())))
                .collect(),
            names: self.names(),
            most_mb,
        }
    }

    /// The usual one, and then one for each other language that is accepted.
    fn starters(&self) -> Vec<(String, Option<&'static Language>)> {
        let mut starters = vec![(STARTER.to_owned(), None)];
        for &language in self
            .whole
            .problems
            .iter()
            .flat_map(|it| it.languages.iter().skip(1))
        {
            let name = format!("starter-{}.zip", language.extensions[0]);
            if starters.iter().all(|it| it.0 != name) {
                starters.push((name, Some(language)));
            }
        }
        starters
    }

    /// The kit that `grader starter` writes, if there is one of this name.
    pub fn starter(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some((name, language)) = self.starters().into_iter().find(|it| it.0 == name) else {
            return Ok(None);
        };
        let mut made = self.starters.lock().unwrap_or_else(PoisonError::into_inner);
        if !made.contains_key(&name) {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for file in kit::draft(&self.whole, language)?.tree.under("") {
                zip.start_file(
                    format!("{}/{}", self.whole.name, file.name),
                    SimpleFileOptions::default(),
                )?;
                zip.write_all(&file.bytes)?;
            }
            made.insert(name.clone(), zip.finish()?.into_inner());
        }
        Ok(made.get(&name).cloned())
    }
}

const STARTER: &str = "starter.zip";

fn names_to_paste_as(problem: &Problem) -> Vec<String> {
    let mut names = problem.files.clone();
    for language in &problem.languages {
        if !problem.files_in(language).any(|it| language.is_source(it)) {
            names.push(kit::usual_name(problem, language));
        }
    }
    names.retain(|name| problem.asked_name(name) == name);
    names.extend(problem.student_tests.iter().map(|it| it.file.clone()));
    let folder = problem.kit_layout.folder.as_deref().unwrap_or_default();
    names.iter().map(|name| paths::join(folder, name)).collect()
}
