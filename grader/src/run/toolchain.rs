//! Finds a language's compiler or interpreter, and the folders that it needs to read.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::language::{CompilerFlags, Language, Template};

pub struct Toolchain {
    pub tool: PathBuf,
    /// The folder that the tool is really in, past any links.
    pub bin: PathBuf,
    pub version: String,
    pub readable: Vec<PathBuf>,
    /// The part of that which the assignment asks for.
    pub asked_for: Vec<PathBuf>,
    /// For a build.
    pub environment: Vec<(String, String)>,
    pub flags: CompilerFlags,
}

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self> {
        let tool = locate_tool(language)?;
        let real = tool
            .canonicalize()
            .with_context(|| format!("cannot find {}", tool.display()))?;
        let mut programs = vec![tool.clone()];
        for name in language
            .build
            .iter()
            .chain([&language.run])
            .filter_map(Template::program)
        {
            programs.push(on_path(name).with_context(|| needs(language, name))?);
        }
        let mut readable: Vec<PathBuf> = programs
            .iter()
            .flat_map(|program| installation_of(program))
            .collect();
        let home = real.ancestors().nth(2).unwrap_or(&real).to_string_lossy();
        let at_home = |text: &String| text.replace("{home}", &home);
        let paths = |patterns: &[String]| {
            Vec::from_iter(
                patterns
                    .iter()
                    .flat_map(|it| matching_paths(Path::new(&at_home(it)))),
            )
        };
        let asked_for = paths(&language.own_reads);
        readable.extend(paths(&language.reads).into_iter().chain(asked_for.clone()));
        let environment = language.build_environment.iter();
        let environment = environment
            .map(|(name, value)| (name.clone(), at_home(value)))
            .collect();
        readable.sort();
        readable.dedup();
        let name = tool.display().to_string();
        let asking = language
            .version
            .as_ref()
            .map(|it| it.fill(&[("{tool}", vec![name.clone()])]));
        let version = match ask(&asking.unwrap_or(vec![name, "--version".to_owned()])) {
            // An assignment's own tool need not know the flag.
            Err(_) if language.hello.is_none() => real.display().to_string(),
            answer => answer?,
        };
        let by_version = language
            .compilers
            .iter()
            .find(|(word, _)| version.contains(*word));
        let flags = by_version
            .map(|(_, flags)| flags)
            .or(language.compilers.get("default"));
        let bin = real.parent().unwrap_or(&real).to_owned();
        Ok(Self {
            flags: flags.cloned().unwrap_or_default(),
            version,
            bin,
            tool,
            readable,
            asked_for,
            environment,
        })
    }

    pub fn placeholders(&self) -> Vec<(&'static str, Vec<String>)> {
        vec![
            ("{tool}", vec![self.tool.display().to_string()]),
            ("{bin}", vec![self.bin.display().to_string()]),
        ]
    }
}

fn needs(language: &Language, program: &str) -> String {
    let variable = language
        .tool_variable
        .as_ref()
        .filter(|_| program == language.tools[0]);
    let otherwise = variable.map_or(String::new(), |name| {
        format!(", or set {name} to where it is")
    });
    format!(
        "{} needs `{program}`, which is not on PATH. Install it{otherwise}",
        language.title
    )
}

fn locate_tool(language: &Language) -> Result<PathBuf> {
    let variable = language.tool_variable.as_ref();
    let chosen = variable.and_then(|variable| Some((variable, std::env::var(variable).ok()?)));
    let tool = match chosen.filter(|(_, name)| !name.is_empty()) {
        Some((variable, name)) => on_path(&name).with_context(|| {
            format!("{variable} is set to `{name}`, and there is no such program")
        })?,
        None => {
            let found = language.tools.iter().find_map(|name| on_path(name));
            found.with_context(|| needs(language, &language.tools[0]))?
        }
    };
    let Some((command, suffix)) = &language.locate else {
        return Ok(tool);
    };
    let real = PathBuf::from(ask(
        &command.fill(&[("{tool}", vec![tool.display().to_string()])])
    )?);
    Ok(if suffix.is_empty() {
        real
    } else {
        real.join(suffix)
    })
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    let executable = |path: &PathBuf| {
        path.metadata()
            .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    let found = if name.contains('/') {
        Some(PathBuf::from(name)).filter(executable)
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?)
            .map(|folder| folder.join(name))
            .find(executable)
    };
    std::path::absolute(found?).ok()
}

/// The first line that the tool prints.
fn ask(words: &[String]) -> Result<String> {
    let command = words.join(" ");
    let output = Command::new(&words[0])
        .args(&words[1..])
        .env("LC_ALL", "C")
        .stdin(Stdio::null())
        .output();
    let output = output.with_context(|| format!("cannot run `{command}`"))?;
    ensure!(
        output.status.success(),
        "`{command}` failed. {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout)
        .lines()
        .next()
        .unwrap_or_default()
        .to_owned())
}

/// A program and its own folders. Not the whole prefix, which may be someone's home.
pub fn installation_of(program: &Path) -> Vec<PathBuf> {
    const OWN: [&str; 8] = [
        "bin",
        "lib",
        "lib64",
        "libexec",
        "include",
        "conf",
        "pyvenv.cfg",
        "*-linux-gnu",
    ];
    let paths: Vec<PathBuf> = program
        .canonicalize()
        .into_iter()
        .chain([program.to_owned()])
        .collect();
    let prefixes = paths.iter().filter_map(|path| path.ancestors().nth(2));
    let private =
        prefixes.filter(|prefix| *prefix != Path::new("/usr") && *prefix != Path::new("/"));
    let folders = private.flat_map(|prefix| OWN.map(|name| matching_paths(&prefix.join(name))));
    folders.flatten().chain(paths.clone()).collect()
}

/// The paths that exist and fit a pattern, whose last part may hold `*`.
fn matching_paths(pattern: &Path) -> Vec<PathBuf> {
    let name =
        wildmatch::WildMatch::new(&pattern.file_name().unwrap_or_default().to_string_lossy());
    let entries = pattern
        .parent()
        .unwrap_or(pattern)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let fitting = entries.filter(|entry| name.matches(&entry.file_name().to_string_lossy()));
    fitting.map(|entry| entry.path()).collect()
}
