//! Turns a program's source into something that runs, or into the reason that it does not build.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::sources::{Sources, argument};
use super::toolchain::on_path;
use super::workshop::Workshop;
use crate::assignment::{CustomBuild, DataFile};
use crate::language::{Language, RUST};
use crate::program::{Program, SourceFile};
use crate::result::Location;
use crate::sandbox::{End, Folder, Limit, Outcome};
use crate::visible::{as_text, excerpt, harmless, shortened};

/// What a problem adds to a program's own files.
#[derive(Clone, Default)]
pub struct Recipe<'a> {
    pub support: &'a [DataFile],
    /// The support files, already compiled.
    pub library: Option<&'a Library>,
    pub flags: Vec<&'a str>,
    pub custom: Option<&'a CustomBuild>,
}

pub struct Library {
    folder: Folder,
    objects: Vec<String>,
}

pub struct Built {
    pub language: &'static Language,
    pub folder: Folder,
    /// `{memory}` is still to be filled in.
    pub command: Vec<String>,
    pub readable: Vec<PathBuf>,
    pub sanitized: bool,
}

#[derive(Default)]
pub struct BuildFailure {
    pub message: String,
    pub log: String,
    pub location: Option<Location>,
    /// Whether the build ran into a limit.
    pub stopped: bool,
}

impl Workshop {
    /// Compiles C or C++ support files once for a whole class. `None` if they need the student's files.
    pub fn library(&self, language: &'static Language, recipe: &Recipe) -> Result<Option<Library>> {
        if !language.c_family || recipe.custom.is_some() || recipe.support.is_empty() {
            return Ok(None);
        }
        let folder = self.sandbox.folder()?;
        recipe.support.iter().try_for_each(|file| folder.write(&file.name, &file.bytes))?;
        let mut objects = Vec::new();
        for (index, source) in
            Sources::of(&Program { language, files: Vec::new() }, recipe.support).support.iter().enumerate()
        {
            let object = format!("support-{index}.o");
            let command = self.compiler(language, recipe, &["-g", "-c", &argument(&source.name), "-o", &object])?;
            let outcome = self.compile(language, command, &folder, &[])?;
            if outcome.end != End::Exited(0) {
                // Any fault but a missing #include would fail every student's build.
                let log = as_text(&outcome.stderr);
                ensure!(
                    log.contains("No such file") || log.contains("file not found"),
                    "the support file {} does not build, so nobody was graded with it.\n{}",
                    source.name,
                    excerpt(&log, 30)
                );
                return Ok(None);
            }
            objects.push(folder.path().join(object).display().to_string());
        }
        folder.seal()?;
        Ok(Some(Library { folder, objects }))
    }

    pub fn build(&self, program: &Program, recipe: &Recipe) -> Result<Result<Built, BuildFailure>> {
        let language = program.language;
        let toolchain = self.toolchain(language)?;
        let folder = match self.lay_out(program, recipe) {
            Ok(folder) => folder,
            Err(error) if is_a_bad_name(&error) => {
                let message =
                    "The files cannot be put in one folder: a name is too long, or is both a file's and a folder's.";
                return Ok(Err(BuildFailure {
                    message: message.to_owned(),
                    log: format!("{}", error.root_cause()),
                    ..BuildFailure::default()
                }));
            }
            Err(error) => return Err(error),
        };
        let sources = Sources::of(program, recipe.support);
        let support = if recipe.library.is_some() { &[] } else { &sources.support[..] };

        let fill = |template: &[&str]| -> Vec<String> {
            let words = template.iter().flat_map(|&word| match word {
                "{sources}" => sources.own.iter().chain(support).map(|file| argument(&file.name)).collect(),
                "{objects}" => recipe.library.map(|library| library.objects.clone()).unwrap_or_default(),
                "{flags}" => recipe.all_flags(language),
                "{main}" => vec![argument(&sources.main.name)],
                "{class}" => vec![sources.main_class()],
                word => vec![
                    (word
                        .replace("{tool}", &toolchain.tool.to_string_lossy())
                        .replace("{bin}", &toolchain.bin.to_string_lossy()))
                    .replace("{dir}", &folder.path().to_string_lossy())
                    .replace("{main}", &sources.main.name),
                ],
            });
            words.collect()
        };
        let command = recipe
            .custom
            .map_or_else(|| fill(language.build), |custom| ["/bin/sh", "-c", &custom.build].map(str::to_owned).into());
        let outcome = self.compile(language, command, &folder, &recipe.readable())?;
        if outcome.end != End::Exited(0) {
            return Ok(Err(failure(&outcome, program, &folder, recipe)));
        }
        folder.seal()?;

        let mut readable = vec![folder.path().to_owned()];
        // A Rust program stands alone. A C program may need its compiler's run-time libraries.
        if *language != RUST {
            readable.extend(toolchain.readable.iter().filter(|path| !language.c_family || path.is_dir()).cloned());
        }
        let command = match recipe.custom {
            None => fill(language.run),
            Some(custom) => match custom_command(custom, program, &folder)? {
                Ok(command) => {
                    readable.push(PathBuf::from(&command[0]));
                    command
                }
                Err(failure) => return Ok(Err(failure)),
            },
        };
        Ok(Ok(Built { language, folder, command, readable, sanitized: false }))
    }

    /// A program that was built elsewhere.
    pub fn adopt(&self, binary: &Path) -> Result<Built> {
        let folder = self.sandbox.folder()?;
        let cannot_read =
            || format!("cannot read {}. Has it been built? Try `cargo build --release`", binary.display());
        folder.write("program", &std::fs::read(binary).with_context(cannot_read)?)?;
        folder.seal()?;
        let command = vec![folder.path().join("program").display().to_string()];
        Ok(Built { language: &RUST, command, readable: vec![folder.path().to_owned()], folder, sanitized: false })
    }

    /// Each of a built C or C++ program's sources after the preprocessor, or `None` if that fails.
    pub fn preprocess(&self, program: &Program, recipe: &Recipe, built: &Built) -> Result<Option<Vec<String>>> {
        // A custom build ran the student's own commands in its folder, and may have changed the sources.
        let fresh = recipe.custom.map(|_| self.lay_out(program, recipe)).transpose()?;
        let mut texts = Vec::new();
        for source in program.sources() {
            if let Some(text) = kept_by_the_build(source, program, recipe, built) {
                texts.push(String::from_utf8_lossy(&text).into_owned());
                continue;
            }
            let command = self.compiler(program.language, recipe, &["-E", &argument(&source.name)])?;
            let outcome =
                self.compile(program.language, command, fresh.as_ref().unwrap_or(&built.folder), &recipe.readable())?;
            if outcome.end != End::Exited(0) {
                return Ok(None);
            }
            texts.push(String::from_utf8_lossy(&outcome.stdout).into_owned());
        }
        Ok(Some(texts))
    }

    fn compiler(&self, language: &Language, recipe: &Recipe, arguments: &[&str]) -> Result<Vec<String>> {
        let mut command = vec![self.toolchain(language)?.tool.display().to_string(), "-I.".to_owned()];
        command.extend(recipe.all_flags(language).into_iter().chain(arguments.iter().map(|&word| word.to_owned())));
        Ok(command)
    }

    fn lay_out(&self, program: &Program, recipe: &Recipe) -> Result<Folder> {
        let folder = self.sandbox.folder()?;
        for file in program.files.iter().filter(|file| !recipe.replaces(&file.name)) {
            folder.write(&file.name, file.text.as_bytes())?;
        }
        if recipe.library.is_none() {
            recipe.support.iter().try_for_each(|file| folder.write(&file.name, &file.bytes))?;
        }
        Ok(folder)
    }
}

impl Recipe<'_> {
    fn replaces(&self, name: &str) -> bool {
        self.support.iter().any(|file| file.name == name)
    }

    fn all_flags(&self, language: &Language) -> Vec<String> {
        let headers = self.library.map(|library| format!("-I{}", library.folder.path().display()));
        let usual =
            language.flags.iter().chain(language.lenient).filter(|flag| !language.is_overridden(flag, &self.flags));
        usual.chain(&self.flags).map(|&flag| flag.to_owned()).chain(headers).collect()
    }

    fn readable(&self) -> Vec<PathBuf> {
        self.library.iter().map(|library| library.folder.path().to_owned()).collect()
    }
}

/// Has gcc keep the preprocessed source, which is quicker than asking for it afterwards.
pub const KEEP_PREPROCESSED: &str = "-save-temps";

/// What [`KEEP_PREPROCESSED`] left, where its name leaves no doubt whose it is.
fn kept_by_the_build(source: &SourceFile, program: &Program, recipe: &Recipe, built: &Built) -> Option<Vec<u8>> {
    let name = format!("program-{}.i", source.name.strip_suffix(".c")?);
    let sure = recipe.flags.contains(&KEEP_PREPROCESSED) && recipe.custom.is_none() && program.files.len() == 1;
    built.folder.read(&name, 64 << 20).filter(|_| sure)
}

fn is_a_bad_name(error: &anyhow::Error) -> bool {
    use std::io::ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    let kind = error.downcast_ref::<std::io::Error>().map(std::io::Error::kind);
    matches!(kind, Some(AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory))
}

/// Programs run in a folder of their own, so `./` is made to lead to the build's.
fn custom_command(
    custom: &CustomBuild,
    program: &Program,
    folder: &Folder,
) -> Result<Result<Vec<String>, BuildFailure>> {
    let located = |word: &String| {
        word.strip_prefix("./").map_or(word.clone(), |name| format!("{}/{name}", folder.path().display()))
    };
    let mut command: Vec<String> = custom.run.iter().map(located).collect();
    let first = &custom.run[0];
    let is_handed_in = program.files.iter().any(|file| file.name == *first);
    match first.strip_prefix("./") {
        Some(name) if folder.read(name, 1).is_none() => {
            let message = format!("`{}` ran, but did not make {name}.", custom.build);
            return Ok(Err(BuildFailure { message, ..BuildFailure::default() }));
        }
        Some(_) => {}
        // `run = "sum"` means what was built, and not the system's program of that name.
        None if !first.starts_with('/') && !is_handed_in && folder.read(first, 1).is_some() => {
            command[0] = located(&format!("./{first}"))
        }
        None => {
            command[0] = on_path(first)
                .with_context(|| format!("`run` names `{first}`, which is not on PATH"))?
                .display()
                .to_string()
        }
    }
    Ok(Ok(command))
}

fn failure(outcome: &Outcome, program: &Program, folder: &Folder, recipe: &Recipe) -> BuildFailure {
    let mut log = as_text(&outcome.stderr);
    if log.trim().is_empty() {
        log = as_text(&outcome.stdout);
    }
    for path in recipe.readable().iter().map(PathBuf::as_path).chain([folder.path()]) {
        log = log.replace(&format!("{}/", path.display()), "");
    }
    let telling = ["error", "Error", "undefined reference", "multiple definition"];
    let first_error = log.lines().position(|line| telling.iter().any(|word| line.contains(word)));
    let message = match (outcome.end, first_error.and_then(|index| log.lines().nth(index))) {
        (End::Stopped(Limit::Computing | Limit::Sleeping), _) => {
            let seconds = program.language.build_seconds;
            format!("The compiler was stopped after {seconds} seconds. Does a macro or an #include expand without end?")
        }
        (End::Stopped(Limit::Memory), _) => {
            "The compiler was stopped for using too much memory. Does a macro or an #include expand without end?"
                .to_owned()
        }
        (End::Stopped(Limit::Files), _) => {
            "The compiler was stopped for writing too much. Does a huge array have an initial value?".to_owned()
        }
        (End::Stopped(Limit::Processes), _) => "The build was stopped for starting too many processes.".to_owned(),
        (_, Some(line)) if line.contains("undefined reference to `main'") => {
            "The program does not build: it has no `main` function.".to_owned()
        }
        (_, Some(line)) => {
            // The linker's line starts with its own name and that of a temporary file.
            let from = telling[2..].iter().find_map(|words| line.find(words)).unwrap_or(0);
            format!("The program does not build: {}", harmless(&shortened(line[from..].trim(), 200)))
        }
        (_, None) => "The program does not build.".to_owned(),
    };
    // Python says where before it says what, and the others say it with or after.
    let from_the_error = log.lines().skip(first_error.unwrap_or(0)).chain(log.lines());
    let location = from_the_error.take(200).find_map(|line| locate(line, program));
    BuildFailure { message, log: excerpt(&log, 30), location, stopped: matches!(outcome.end, End::Stopped(_)) }
}

/// The place in the student's files that a line of a tool's output names, as `f.c:3` or `"f.py", line 3`.
pub fn locate(line: &str, program: &Program) -> Option<Location> {
    program.files.iter().find_map(|file| {
        let (at, _) = line
            .rmatch_indices(&file.name)
            .find(|(at, _)| !line[..*at].ends_with(|c: char| c.is_alphanumeric() || "_-".contains(c)))?;
        let rest = &line[at + file.name.len()..];
        let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
        let line = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok().filter(|line| *line > 0)?;
        Some(Location { file: file.name.clone(), line })
    })
}
