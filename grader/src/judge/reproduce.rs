//! The shell commands with which a student can see a failure again.

use std::borrow::Cow;

use crate::assignment::{Case, Problem};
use crate::program::Program;

/// Input up to this size is typed into the command. More is taken from the starter kit's cases.
const MAX_TYPED: usize = 1200;

fn quoted(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap_or(Cow::Borrowed("''"))
}

/// A command that prints these bytes, if they are short and plain.
fn typed(bytes: &[u8], max_bytes: usize) -> Option<String> {
    let text = str::from_utf8(bytes)
        .ok()
        .filter(|text| text.len() <= max_bytes && !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'))?;
    let format =
        text.replace('\\', r"\\").replace('%', "%%").replace('\n', r"\n").replace('\t', r"\t").replace('\'', r"'\''");
    Some(format!("printf {}'{format}'", if format.starts_with('-') { "-- " } else { "" }))
}

/// How a program is built and started by hand.
pub struct ByHand {
    build: String,
    run: String,
}

impl ByHand {
    pub fn binary(path: &std::path::Path) -> Self {
        Self { build: String::new(), run: quoted(&path.to_string_lossy()).into_owned() }
    }

    pub fn source(problem: &Problem, program: &Program) -> Self {
        if let Some(custom) = &problem.custom {
            return Self {
                build: custom.build.clone(),
                run: custom.run.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" "),
            };
        }
        let main = program.sources().next().map_or("", |file| file.name.as_str());
        let name = main.rsplit_once('.').map_or(main, |(stem, _)| stem);
        let sources = program.sources().map(|file| quoted(&file.name)).collect::<Vec<_>>().join(" ");
        let (build, run) = program.language.by_hand;
        // The starter kit's Makefile knows where the support files are.
        let supported = problem
            .support
            .iter()
            .any(|file| program.language.is_source(&file.name) || program.language.is_header(&file.name));
        let build = if supported && !build.is_empty() { "make {name}" } else { build };
        let fill = |template: &str| {
            let word = |word| match word {
                "{sources}" => sources.clone(),
                "{main}" => quoted(main).into_owned(),
                word if word.contains("{name}") => quoted(&word.replace("{name}", name)).into_owned(),
                word => word.to_owned(),
            };
            template.split_whitespace().map(word).collect::<Vec<_>>().join(" ")
        };
        Self { build: fill(build), run: fill(run) }
    }

    pub fn build(&self) -> Option<String> {
        Some(self.build.clone()).filter(|build| !build.is_empty())
    }

    /// The same, built so that a memory error stops the program.
    pub fn sanitized(&self) -> Self {
        const FLAGS: &str = "-g -fsanitize=address,bounds";
        let build = match self.build.strip_prefix("make ") {
            Some(target) => format!("make -B {target} CFLAGS='{FLAGS}' CXXFLAGS='{FLAGS}'"),
            None => format!("{} {FLAGS}", self.build),
        };
        Self { build: format!("{build}\nexport ASAN_OPTIONS=detect_leaks=0"), run: self.run.clone() }
    }

    pub fn on(&self, problem: &Problem, case: &Case) -> String {
        // A fresh case is stored nowhere, so it is typed out at almost any length.
        let max_bytes = if case.fresh { 100 * MAX_TYPED } else { MAX_TYPED };
        let stored = |suffix: &str| quoted(&format!("{}/cases/{}{suffix}", problem.name, case.name)).into_owned();
        let mut lines = vec![self.build.clone()];
        for file in &case.files {
            let name = quoted(&file.name);
            lines.extend(file.name.rsplit_once('/').map(|(folder, _)| format!("mkdir -p {}", quoted(folder))));
            lines.push(match typed(&file.bytes, max_bytes) {
                Some(print) => format!("{print} > {name}"),
                None => format!("cp {} {name}", stored(&format!(".files/{}", file.name))),
            });
        }
        let run = case.arguments.iter().fold(self.run.clone(), |run, argument| format!("{run} {}", quoted(argument)));
        lines.push(match typed(&case.stdin, max_bytes) {
            _ if case.stdin.is_empty() => run,
            Some(print) => format!("{print} | {run}"),
            None => format!("{run} < {}", stored(".in")),
        });
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_input_comes_out_of_the_shell_unchanged() {
        let input = "-it's 100% \\n $HOME `id` \"é\"\t!\nno newline";
        let output =
            std::process::Command::new("sh").args(["-c", &typed(input.as_bytes(), 100).unwrap()]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), input);
    }
}
