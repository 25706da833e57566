//! What a problem adds to a program's own files, and the commands that follow from both.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::built::Built;
use super::runner::Runner;
use super::sources::{Sources, argument};
use crate::language::notebook::{as_script, is_notebook, runnable};
use crate::language::{BuildLog, DataFile, Language, Program, Template};
use crate::model::{CustomBuild, Harness};
use crate::sandbox::{End, Folder};
use crate::text::excerpt;

/// These mean the same to gcc and to clang.
const SANITIZER_FLAGS: [&str; 2] = ["-fno-sanitize-recover=all", "-O0"];

#[derive(Clone, Default)]
pub struct Recipe {
    pub support: Arc<[DataFile]>,
    /// The support files, already compiled.
    pub library: Option<Arc<Library>>,
    pub flags: Vec<String>,
    pub custom: Option<CustomBuild>,
    /// Whether the preprocessed source will be asked for.
    pub keep_preprocessed: bool,
    /// Whether the warnings that mean a bug are wanted in the build's log.
    pub warns: bool,
    /// Whether the warnings that may cost points are, too.
    pub warns_of_all: bool,
    pub sanitizes: bool,
    /// Flags that are added to each compiler command of a custom build.
    pub injected_flags: Vec<String>,
    pub harnesses: Arc<[Harness]>,
    /// Whether the program is only checked, and need have no `main`.
    pub is_library: bool,
    /// For a harness: the file that its driver starts in, or nothing if that is a command.
    pub start: Option<String>,
    /// The checker program, if some case is a dialogue with it.
    pub judge: Option<Arc<Built>>,
}

pub struct Library {
    folder: Folder,
    objects: Vec<String>,
}

impl Recipe {
    /// With more flags, which reach the compiler also through a custom build.
    pub fn with_flags(mut self, flags: impl IntoIterator<Item = impl ToString>) -> Self {
        for flag in flags {
            self.flags.push(flag.to_string());
            self.injected_flags.push(flag.to_string());
        }
        self
    }

    pub fn sanitized(&self, runner: &Runner, language: &Language) -> Result<Self> {
        let (mut recipe, own) = (self.clone(), &runner.toolchain(language)?.flags);
        recipe
            .flags
            .extend(own.sanitize.iter().chain(&own.quick).cloned());
        // A Makefile may choose either compiler.
        recipe
            .injected_flags
            .extend(["-fsanitize=address", "-w"].map(str::to_owned));
        recipe.sanitizes = true;
        Ok(recipe.with_flags(SANITIZER_FLAGS))
    }

    /// Sanitized, and with a pattern in the variables that have no value yet.
    pub fn screening(&self, runner: &Runner, language: &Language) -> Result<Self> {
        let filling = language.fill_unset.iter().map(|[pattern, _]| pattern);
        Ok(self.sanitized(runner, language)?.with_flags(filling))
    }

    pub fn flag_words(&self) -> Vec<&str> {
        self.flags.iter().map(String::as_str).collect()
    }

    /// The same, with warnings.
    pub fn warning(&self) -> Self {
        Self {
            warns: true,
            ..self.clone()
        }
    }

    /// The same, for code of the grader's, whose warnings are not the student's.
    pub fn lenient(&self, language: &Language) -> Self {
        let mut recipe = self.clone();
        recipe
            .flags
            .retain(|flag| !language.is_strict(&[flag.as_str()]));
        recipe
    }

    /// The values of a command's placeholders, but for those that name the program's files.
    pub fn placeholders(
        &self,
        runner: &Runner,
        language: &Language,
    ) -> Result<Vec<(&'static str, Vec<String>)>> {
        let own = self.flag_words();
        let usual = language
            .flags
            .iter()
            .chain(&language.lenient)
            .map(String::as_str);
        let is_muting =
            |flag: &str| self.warns_of_all && language.lenient.iter().any(|it| it == flag);
        let usual = usual.filter(|flag| !language.is_overridden(flag, &own) && !is_muting(flag));
        let all = language
            .all_warnings
            .iter()
            .flatten()
            .filter(|_| self.warns_of_all);
        let warns = self.warns && !language.is_strict(&own);
        let warnings = language.warnings.iter().filter(|_| warns);
        let mut flags: Vec<String> = usual
            .filter(|flag| !warns || language.silent.as_deref() != Some(flag))
            .chain(warnings.chain(all).map(String::as_str))
            .chain(own.iter().copied())
            .map(str::to_owned)
            .collect();
        flags.extend(
            self.readable()
                .iter()
                .map(|folder| format!("-I{}", folder.display())),
        );
        let objects = self.library.as_ref().map(|library| library.objects.clone());
        let mut values = runner.toolchain(language)?.placeholders();
        values.extend([
            ("{flags}", flags),
            ("{objects}", objects.unwrap_or_default()),
            ("{path_flags}", language.search_path(&own)),
        ]);
        Ok(values)
    }

    /// A command that works on the one source `main`, and may write the file `name`.
    pub fn command_on(
        &self,
        runner: &Runner,
        language: &Language,
        template: &Template,
        [main, name]: [&str; 2],
    ) -> Result<Vec<String>> {
        let mut values = self.placeholders(runner, language)?;
        values.extend([
            ("{main}", vec![argument(main)]),
            ("{name}", vec![name.to_owned()]),
        ]);
        Ok(template.fill(&values))
    }

    pub fn readable(&self) -> Vec<PathBuf> {
        self.library
            .iter()
            .map(|library| library.folder.path().to_owned())
            .collect()
    }

    /// A new folder with the program's files and the support files, which replace any of their
    /// names.
    pub fn lay_out(&self, runner: &Runner, program: &Program) -> Result<Folder> {
        let folder = runner.sandbox.folder()?;
        let is_replaced = |name: &str| self.support.iter().any(|file| file.name == name);
        for file in program.files.iter().filter(|file| !is_replaced(&file.name)) {
            match file.is_notebook() {
                true => folder.write(&file.name, runnable(&file.text).as_bytes())?,
                false => folder.write(&file.name, program.bytes_of(file))?,
            }
        }
        let is_compiled =
            |file: &&DataFile| self.library.is_some() && program.language.is_code(&file.name);
        for file in self.support.iter().filter(|file| !is_compiled(file)) {
            folder.write(&file.name, &file.bytes)?;
            if is_notebook(&file.name)
                && let Some(script) = as_script(file).ok().and_then(|it| it.as_source())
            {
                folder.write(&script.name, runnable(&script.text).as_bytes())?;
            }
        }
        let is_free =
            |name: &str| !is_replaced(name) && program.files.iter().all(|file| file.name != name);
        for file in program
            .surroundings
            .beside
            .iter()
            .filter(|file| is_free(&file.name))
        {
            // A file that nothing is known to need must not fail the build by its name.
            if folder.write(&file.name, &file.bytes).is_err() {
                runner.sandbox.check_quota()?;
            }
        }
        Ok(folder)
    }

    /// Compiles the support files once for a whole class. `None` if they need the student's files.
    pub fn compile_support(
        &self,
        runner: &Runner,
        language: &'static Language,
    ) -> Result<Option<Library>> {
        let is_worthwhile =
            self.custom.is_none() && self.harnesses.is_empty() && !self.support.is_empty();
        let Some(template) = language.compile_only.as_ref().filter(|_| is_worthwhile) else {
            return Ok(None);
        };
        let nothing = Program::new(language, Vec::new());
        let folder = self.lay_out(runner, &nothing)?;
        let mut objects = Vec::new();
        for (index, source) in Sources::of(&nothing, &self.support)
            .support
            .iter()
            .enumerate()
        {
            let object = format!("support-{index}.o");
            let command = self.command_on(runner, language, template, [&source.name, &object])?;
            let outcome = runner.run_tool(language, command, &folder, &[])?;
            if outcome.end != End::Exited(0) {
                // Any fault but a missing #include would fail every student's build.
                let log = BuildLog::new(&outcome.stderr);
                ensure!(
                    log.lacks_a_header(),
                    "the support file {} does not build, so nobody was graded with it.\n{}",
                    source.name,
                    excerpt(&log.0, 30)
                );
                return Ok(None);
            }
            objects.push(folder.path().join(object).display().to_string());
        }
        folder.seal()?;
        Ok(Some(Library { folder, objects }))
    }
}
