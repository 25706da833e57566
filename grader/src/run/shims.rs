//! Gives flags to the compiler in a build command of the instructor's, such as `make`.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::Result;

use super::runner::Runner;
use super::toolchain::on_path;
use crate::language::{Language, Languages};
use crate::sandbox::{Folder, MB};
use crate::text::paths;

pub struct Shims {
    pub folder: Folder,
    /// A shell's commands that have what follows find them first.
    pub prefix: String,
}

impl Shims {
    /// A script for each name of each compiler that has a sanitizer, which calls that with more
    /// flags.
    pub fn new(runner: &Runner, language: &Language, flags: &[String]) -> Result<Self> {
        let (folder, flags) = (
            runner.sandbox.folder()?,
            shlex::try_join(flags.iter().map(String::as_str))?,
        );
        let quoted =
            |path: PathBuf| anyhow::Ok(shlex::try_quote(&path.to_string_lossy())?.into_owned());
        let mut prefix = format!(
            "export PATH={}:\"$PATH\"; ",
            quoted(folder.path().to_owned())?
        );
        let family = Languages::shipped()
            .iter()
            .filter(|it| it.can_sanitize() && language.can_sanitize());
        for name in family.flat_map(|it| &it.tools).chain(&language.tools) {
            let is_usual = *name == language.tools[0];
            let tool = if is_usual {
                Some(runner.toolchain(language)?.tool.clone())
            } else {
                on_path(name)
            };
            if let Some(tool) = tool.filter(|_| folder.read(name, 1).is_none()) {
                folder.write(
                    name,
                    format!("#!/bin/sh\nexec {} \"$@\" {flags}\n", quoted(tool)?).as_bytes(),
                )?;
            }
        }
        if let Some(variable) = &language.tool_variable {
            prefix += &format!("export {variable}={}; ", language.tools[0]);
        }
        folder.seal()?;
        Ok(Self { folder, prefix })
    }
}

/// A command or a Makefile with `gcc` for `/usr/bin/gcc` or `gcc-12`, which would miss the shims.
pub fn with_plain_compiler_names(text: &str) -> Cow<'_, str> {
    let compiler = regex::regex!(
        r#"(?m)(^|[\s=@;&|("'])(?:/[\w.+-]+)*?(?:/|\b)(gcc|g\+\+|clang\+\+|clang|cc|c\+\+)(?:-\d+)?([\s;)"']|$)"#
    );
    compiler.replace_all(text, "$1$2$3")
}

/// Does that to the files of a build that are not code, where they may be scripts or Makefiles.
pub fn redirect_compilers(folder: &Folder) -> Result<()> {
    for name in folder.files() {
        let is_script = ["", "mk", "make", "sh", "cmake"].contains(&&*paths::extension(&name))
            || paths::base(&name) == "CMakeLists.txt";
        let bytes = is_script.then(|| folder.read(&name, MB)).flatten();
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        let Some(text) = text.filter(|text| (text.len() as u64) < MB) else {
            continue;
        };
        let plain = with_plain_compiler_names(&text);
        if plain != text {
            folder.write(&name, plain.as_bytes())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_is_called_by_its_plain_name_and_nothing_else_changes() {
        for (written, plain) in [
            (
                "CC=/usr/bin/gcc\nLD = /opt/x-1/bin/g++-12",
                "CC=gcc\nLD = g++",
            ),
            ("\t@/usr/bin/clang++ a.cc", "\t@clang++ a.cc"),
            ("cd src && gcc-12 -o p p.c", "cd src && gcc -o p p.c"),
        ] {
            assert_eq!(with_plain_compiler_names(written), plain);
        }
        let other = "g++ -std=c++17 -I/usr/lib/gcc -L /usr/lib/gcc/12 ./cc src/cc a.cc";
        assert_eq!(with_plain_compiler_names(other), other);
    }
}
