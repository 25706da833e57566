//! Runs a linter, confined, on a copy of a program's code alone, and reads what it prints.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Error, Result};
use regex::regex;
use serde::Deserialize;

use super::notes::note;
use crate::language::{Language, Location, Pattern, Program, SourceFile, Template};
use crate::model::{Problem, StyleNote};
use crate::run::{Runner, argument, installation_of, on_path};
use crate::sandbox::End;
use crate::text::{as_text, paths, shortened};

const SECONDS: f64 = 60.0;

/// What the grader knows of one linter. Of an assignment's own, it knows nothing.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KnownLinter {
    program: String,
    apt: Option<String>,
    pip: Option<String>,
    /// Further folders that it reads.
    reads: Vec<PathBuf>,
    environment: BTreeMap<String, String>,
    /// The name under which `settings` are put beside the sources.
    settings_file: Option<String>,
    settings: String,
    /// Words by which a student's comment would turn it off.
    switches: Vec<String>,
    /// By the id of a note. The group `name` is what the note is about.
    messages: BTreeMap<String, Pattern>,
    /// Of the other messages, those that are not shown as they are.
    ignore: Option<Pattern>,
    /// A message after which none can be trusted.
    gives_up: Option<Pattern>,
    /// The ids of the checks that it lacks, for `tree.rs`.
    pub from_tree: Vec<String>,
}

static KNOWN: LazyLock<[KnownLinter; 4]> = LazyLock::new(|| {
    let all = [
        include_str!("ruff.toml"),
        include_str!("clang-tidy.toml"),
        include_str!("checkstyle.toml"),
        "",
    ];
    all.map(|it| toml::from_str(it).expect("it is a linter"))
});

pub struct Linter {
    language: &'static Language,
    command: &'static Template,
    pub(super) known: &'static KnownLinter,
}

impl Linter {
    pub fn of(language: &'static Language) -> Option<Self> {
        let command = language.linter.as_ref()?;
        let is_it =
            |it: &&KnownLinter| it.program.is_empty() || it.program == paths::base(&command.0[0]);
        let known = KNOWN.iter().find(is_it)?;
        Some(Self {
            language,
            command,
            known,
        })
    }

    /// Those that check a problem's answers.
    pub fn all_for(problem: &Problem) -> impl Iterator<Item = Self> {
        problem
            .languages
            .iter()
            .filter(|_| problem.style)
            .filter_map(|it| Self::of(it))
    }

    pub fn name(&self) -> &'static str {
        &self.command.0[0]
    }

    /// The Debian package that holds it.
    pub fn apt(&self) -> Option<&'static str> {
        self.known.apt.as_deref()
    }

    pub fn pip(&self) -> Option<&'static str> {
        self.known.pip.as_deref()
    }

    /// Where it is, or how to get it. One beside the language's own tool comes first, since that on
    /// `PATH` may be a version manager's script, which does not work confined.
    pub fn find(&self, runner: &Runner) -> Result<PathBuf, String> {
        let tool = runner
            .toolchain(self.language)
            .map(|it| it.tool.clone())
            .map_err(|it| it.to_string())?;
        if self.name() == "{tool}" {
            return Ok(tool);
        }
        let beside = self
            .known
            .pip
            .as_ref()
            .and_then(|_| on_path(tool.with_file_name(self.name()).to_str()?));
        beside.or_else(|| on_path(self.name())).ok_or_else(|| {
            let remedy = match (self.apt(), self.pip()) {
                (Some(package), _) => format!("Run `apt install {package}`"),
                (_, Some(package)) => format!("Run `pip install {package}`"),
                _ => "Put it on PATH".to_owned(),
            };
            format!("`{}` is not installed. {remedy}", self.name())
        })
    }

    /// It changes when the linter is installed or replaced.
    pub fn stamp(&self, runner: &Runner) -> String {
        let file = self.find(runner).ok().and_then(|it| it.metadata().ok());
        format!("{:?}", file.map(|it| it.len()))
    }

    /// Where it is, if it works confined. An assignment's own may need that assignment's files.
    pub fn prove(&self, runner: &Runner) -> Result<PathBuf> {
        let path = self.find(runner).map_err(Error::msg)?;
        if let Some(text) = self
            .language
            .hello
            .clone()
            .filter(|_| self.known.settings_file.is_some())
        {
            let name = format!("Hello.{}", self.language.extensions[0]);
            let program = Program::new(self.language, vec![SourceFile { name, text }]);
            self.run(runner, None, &program)?.map_err(Error::msg)?;
        }
        Ok(path)
    }

    pub(super) fn run(
        &self,
        runner: &Runner,
        problem: Option<&Problem>,
        program: &Program,
    ) -> Result<Result<Vec<StyleNote>, String>> {
        let path = match self.find(runner) {
            Ok(path) => path,
            Err(why) => return Ok(Err(why)),
        };
        let (language, known, folder) = (self.language, self.known, runner.sandbox.folder()?);
        let beside = program
            .surroundings
            .beside
            .iter()
            .filter(|it| language.is_code(&it.name) && !language.is_source(&it.name));
        let mut files = BTreeMap::from_iter(beside.map(|it| (&it.name, it.bytes.to_vec())));
        for file in program.files.iter().filter(|it| language.is_code(&it.name)) {
            let text = known.switches.iter().fold(file.text.clone(), |text, it| {
                text.replace(it, &it.to_lowercase())
            });
            files.insert(&file.name, text.into_bytes());
        }
        files.extend(
            problem
                .iter()
                .flat_map(|it| &it.support)
                .map(|it| (&it.name, it.bytes.to_vec())),
        );
        files.extend(
            known
                .settings_file
                .iter()
                .map(|it| (it, known.settings.clone().into_bytes())),
        );
        files
            .iter()
            .try_for_each(|(name, bytes)| folder.write(name, bytes))?;

        let flags = language
            .flags
            .iter()
            .map(String::as_str)
            .chain(problem.iter().flat_map(|it| it.flags_in(language)));
        let flags = flags.filter(|it| {
            it.len() > 2
                && ["-std", "-D", "-I"]
                    .iter()
                    .any(|start| it.starts_with(start))
        });
        let mut values = runner.toolchain(language)?.placeholders();
        values.push((
            "{sources}",
            program.sources().map(|it| argument(&it.name)).collect(),
        ));
        values.push(("{flags}", flags.map(str::to_owned).collect()));
        values.push(("{dir}", vec![folder.path().display().to_string()]));
        let mut command = self.command.fill(&values);
        command[0] = path.display().to_string();
        let readable = [installation_of(&path), known.reads.clone()].concat();
        let mut job = runner.tool_job(language, command, &folder, &readable)?;
        (job.limits.seconds, job.limits.limit_address_space) = (SECONDS, false);
        job.environment.extend(known.environment.clone());
        let outcome = runner.sandbox.run(job)?;

        let printed = format!("{}\n{}", as_text(&outcome.stdout), as_text(&outcome.stderr));
        let printed = printed.replace(&format!("{}/", folder.path().display()), "");
        let failure = |why: &str| {
            format!(
                "`{}` could not read it: {}",
                self.name(),
                shortened(why.trim(), 200)
            )
        };
        Ok(match self.read(&printed, program) {
            Err(message) => Err(failure(message)),
            // Many linters end with a status of their own when they have found something.
            Ok(notes) if outcome.end == End::Exited(0) || !notes.is_empty() => Ok(notes),
            Ok(_) if matches!(outcome.end, End::Stopped(_)) => {
                Err(failure("it needed too much time or memory"))
            }
            Ok(_) => Err(failure(
                printed
                    .lines()
                    .rfind(|it| !it.trim().is_empty())
                    .unwrap_or("it failed"),
            )),
        })
    }

    /// Each message is a line, `FILE:LINE: TEXT`, perhaps with a level before it and a column.
    fn read<'p>(&self, printed: &'p str, program: &Program) -> Result<Vec<StyleNote>, &'p str> {
        let (known, mut notes) = (self.known, Vec::new());
        let fits =
            |pattern: &Option<Pattern>, text| pattern.as_ref().is_some_and(|it| it.is_match(text));
        for found in regex!(r"(?m)^(?:\[\w+\] )?(?:\./)*(.+?):([1-9]\d{0,6})(?::\d+)?: (.+)$")
            .captures_iter(printed)
        {
            let (_, [file, line, message]) = found.extract();
            if fits(&known.gives_up, message) {
                return Err(message);
            }
            let is_students = program.files.iter().any(|it| it.name == file);
            let Some(line) = line.parse().ok().filter(|_| is_students) else {
                continue;
            };
            let location = Location::new(file, line);
            match known
                .messages
                .iter()
                .find_map(|(id, it)| Some((id, it.captures(message)?)))
            {
                Some((id, parts)) => notes.push(note(
                    id,
                    parts.name("name").map_or("", |it| it.as_str()),
                    location,
                )),
                None if fits(&known.ignore, message) => {}
                None => notes.push(as_printed(message, location)),
            }
        }
        Ok(notes)
    }
}

/// Linters put the name of a check before its message, or after it in brackets.
fn as_printed(message: &str, location: Location) -> StyleNote {
    let message = message.trim().trim_start_matches("warning: ");
    let named = regex!(r"^([A-Z]+\d+|[a-z]+(?:-[a-z]+)+):? (?:\[\*\] )?| \[([\w.,-]+)\]$");
    let id = named
        .captures(message)
        .and_then(|it| it.get(1).or(it.get(2)));
    StyleNote {
        id: id.map_or(message, |it| it.as_str()).to_owned(),
        text: shortened(&named.replace(message, ""), 300),
        location,
    }
}
