//! Builds a suite whose tests are compiled apart from the program, and linked with it.
//!
//! The framework is compiled once for the class. So is a test file, for all the students whose
//! files that it includes are the same.

use anyhow::{Result, bail};

use super::unit::Unit;
use crate::language::{
    Bytes, DataFile, Framework, Language, LinkedSources, Linking, Program, RunnerSource, stubs_for,
};
use crate::model::Suite;
use crate::run::built::{Build, Built, Unbuilt};
use crate::run::compile::compile;
use crate::run::recipe::Recipe;
use crate::run::runner::Runner;
use crate::text::{excerpt, paths};

/// How often a test file is compiled again without the tests that it failed on.
const MOST_BUILDS: usize = 4;

const CPP_LIBRARY: &str = if cfg!(target_os = "macos") {
    "-lc++"
} else {
    "-lstdc++"
};

pub struct LinkedSuite<'a> {
    pub runner: &'a Runner,
    pub recipe: &'a Recipe,
    pub suite: &'a Suite,
    /// That of the tests, which may not be the program's.
    pub language: &'static Language,
    pub framework: &'static Framework,
    pub linking: &'static Linking,
}

impl LinkedSuite<'_> {
    pub fn build(&self, program: &Program) -> Result<Result<Built, Unbuilt>> {
        let (support, files) = (&self.recipe.support, &self.suite.files);
        let mut sources =
            LinkedSources::new((self.language, self.framework), program, support, files);
        let runner_source = (self.linking.runner_source)(&sources.suite);
        let mut objects = vec![self.framework_object(&sources, &runner_source)?];
        let mut languages = vec![self.language, program.language];
        languages.dedup();
        for language in languages {
            for name in sources.units(language) {
                match self.test_object(&mut sources, language, &name, program)? {
                    Ok(object) => objects.push(object),
                    Err(unbuilt) => return Ok(Err(unbuilt)),
                }
            }
        }

        let link = |objects: &[Bytes], more: &[&str]| {
            let flags = [runner_source.link_flags, &[CPP_LIBRARY], more].concat();
            self.link(&sources, program, objects, &flags)
        };
        let failure = match link(&objects, &[])? {
            Build::Built(built) => return Ok(Ok(built)),
            Build::Failed(failure) => failure,
        };
        if failure.id() == crate::language::UNDEFINED
            && let raw = link(&objects, &["-Wl,--no-demangle"])?
            && let Some(stubs) = stubs_for(&sources, [&failure.whole_log.0, &raw.log().0])
            && let Ok(object) = self
                .generated(&sources, &stubs, false)
                .compiled(self.runner)?
            && let Build::Built(built) = link(&[objects, vec![object]].concat(), &[])?
        {
            return Ok(Ok(built));
        }
        Ok(Err(failure.into()))
    }

    /// A source of the grader's. It takes only those flags that the tests must share with it, so
    /// that every kind of build can use one object.
    fn generated<'s>(
        &self,
        sources: &'s LinkedSources,
        text: &'s str,
        is_framework: bool,
    ) -> Unit<'s> {
        const MAIN: &str = "grader_harness/main.cpp";
        let is_shared = |flag: &&String| {
            let starts = [
                "-D_GLIBCXX",
                "-DCATCH_",
                "-DGTEST_",
                "-I/",
                "-stdlib=",
                "-m32",
            ];
            starts.iter().any(|it| flag.starts_with(it))
        };
        let mut files = sources.library();
        files.extend(self.framework.files.iter().copied().chain([(MAIN, text)]));
        Unit {
            language: self.language,
            main: MAIN,
            files,
            flags: self
                .recipe
                .flags
                .iter()
                .filter(is_shared)
                .cloned()
                .collect(),
            is_framework,
        }
    }

    fn framework_object(&self, sources: &LinkedSources, source: &RunnerSource) -> Result<Bytes> {
        let (end, log) = match self
            .generated(sources, &source.text, true)
            .compiled(self.runner)?
        {
            Ok(object) => return Ok(object),
            Err(failure) => failure,
        };
        let remedy = match source.packages.join(" ") {
            packages if log.lacks_a_header() && !packages.is_empty() => {
                format!("Run `apt install {packages}`")
            }
            _ => format!("The compiler {end}"),
        };
        bail!(
            "{} does not build here, so nobody was graded on {}. {remedy}.\n{}",
            self.framework.name,
            self.suite.name,
            excerpt(&log.0, 12)
        )
    }

    fn test_object(
        &self,
        sources: &mut LinkedSources,
        language: &'static Language,
        name: &str,
        program: &Program,
    ) -> Result<Result<Bytes, Unbuilt>> {
        let is_for_linker = |flag: &str| ["o", "a", "so"].contains(&&*paths::extension(flag));
        let is_for_other = |flag: &str| {
            language != program.language && (flag.starts_with("-std") || flag == "-ansi")
        };
        let mut flags = self.recipe.flags.clone();
        flags.retain(|it| !is_for_linker(it) && !is_for_other(it));
        let mut builds = 0;
        loop {
            // A flag may name a header, as `-include` does.
            let mut files = sources.reached_from(flags.iter().map(String::as_str).chain([name]));
            files.extend(self.framework.files.iter().copied());
            let unit = Unit {
                language,
                main: name,
                files,
                flags: flags.clone(),
                is_framework: false,
            };
            let (end, log) = match unit.compiled(self.runner)? {
                Ok(object) => return Ok(Ok(object)),
                Err(failure) => failure,
            };
            builds += 1;
            if builds == MOST_BUILDS
                || language != self.language
                || !sources.fail_unbuilt_bodies(&log.0)
            {
                let first = log.errors(program).into_iter().next();
                return Ok(Err(Unbuilt::Refused {
                    error: first.map_or_else(|| format!("the compiler {end}"), |it| it.message),
                    log: excerpt(&log.0, 30),
                }));
            }
        }
    }

    fn link(
        &self,
        sources: &LinkedSources,
        program: &Program,
        objects: &[Bytes],
        flags: &[&str],
    ) -> Result<Build> {
        let language = program.language;
        let mut edited = program.clone();
        edited
            .files
            .retain(|it| !sources.is_in_tests(&it.name, language));
        for file in &mut edited.files {
            file.text = sources
                .program
                .get(&file.name)
                .unwrap_or(&file.text)
                .clone();
        }
        let mut recipe = self.recipe.clone();
        let mut support = Vec::new();
        for file in self.recipe.support.iter() {
            match sources.program.get(&file.name) {
                _ if !language.is_code(&file.name) => support.push(file.clone()),
                Some(text) if !sources.is_in_tests(&file.name, language) => {
                    support.push(DataFile::new(&file.name, text.as_bytes()));
                }
                _ => {}
            }
        }
        let is_data =
            |it: &&DataFile| !language.is_source(&it.name) && !self.language.is_source(&it.name);
        support.extend(self.suite.files.iter().filter(is_data).cloned());
        let noticed = sources.tampering(self.linking, program).into_iter();
        let noticed: String = noticed.map(|it| it + "\n").collect();
        support.push(DataFile::new(
            "grader_harness/tampering.txt",
            noticed.as_bytes(),
        ));
        for (index, bytes) in objects.iter().cloned().enumerate() {
            let name = format!("program-tests-{index}.o");
            recipe.flags.push(format!("-Wl,{name}"));
            support.push(DataFile { name, bytes });
        }
        recipe.support = support.into();
        recipe.flags.extend(flags.iter().map(|it| it.to_string()));
        compile(self.runner, &edited, &recipe)
    }
}
