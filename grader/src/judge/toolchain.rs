//! Finds a language's compiler or interpreter, and the folders that it needs to read.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::language::Language;

pub struct Toolchain {
    pub tool: PathBuf,
    /// The folder that the tool is really in, past any links.
    pub bin: PathBuf,
    pub version: String,
    pub readable: Vec<PathBuf>,
}

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self> {
        let Language { title, tool_variable: variable, .. } = language;
        let mut tool = match std::env::var(variable).ok().filter(|name| !name.is_empty()) {
            Some(name) => on_path(&name)
                .with_context(|| format!("{variable} is set to `{name}`, and there is no such program"))?,
            None => language.tool_names.iter().find_map(|name| on_path(name)).with_context(|| {
                format!(
                    "{title} needs `{}`, which is not on PATH. Install it, or set {variable} to where it is",
                    language.tool_names[0]
                )
            })?,
        };
        if let Some((arguments, suffix)) = language.locate {
            let real = PathBuf::from(ask(&tool, arguments)?);
            tool = if suffix.is_empty() { real } else { real.join(suffix) };
        }
        let real = tool.canonicalize().with_context(|| format!("cannot find {}", tool.display()))?;
        let mut readable = vec![tool.clone(), real.clone()];
        readable
            .extend([&tool, &real].into_iter().filter_map(|path| path.ancestors().nth(2)).flat_map(installed_under));
        readable
            .extend(entries(Path::new("/etc"), |name| language.settings.iter().any(|prefix| name.starts_with(prefix))));
        readable.sort();
        readable.dedup();
        Ok(Self {
            version: ask(&tool, &["--version"])?,
            bin: real.parent().unwrap_or(&real).to_owned(),
            tool,
            readable,
        })
    }

    pub fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    let executable =
        |path: &PathBuf| path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0);
    let found = if name.contains('/') {
        Some(PathBuf::from(name)).filter(executable)
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(name)).find(executable)
    };
    std::path::absolute(found?).ok()
}

/// The first line that the tool prints.
fn ask(tool: &Path, arguments: &[&str]) -> Result<String> {
    let command = format!("{} {}", tool.display(), arguments.join(" "));
    let output = Command::new(tool).args(arguments).env("LC_ALL", "C").stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot run `{command}`"))?;
    ensure!(output.status.success(), "`{command}` failed. {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).lines().next().unwrap_or_default().to_owned())
}

/// A toolchain's own folders. Not the whole prefix, which may be someone's home.
fn installed_under(prefix: &Path) -> Vec<PathBuf> {
    if prefix == Path::new("/usr") || prefix == Path::new("/") {
        return Vec::new();
    }
    let own = ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];
    entries(prefix, |name| own.contains(&name) || name.ends_with("-linux-gnu"))
}

fn entries(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let all = folder.read_dir().into_iter().flatten().flatten();
    all.filter(|entry| wanted(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect()
}
