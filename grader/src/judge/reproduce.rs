//! The shell commands with which a student can see a failure again.

use std::borrow::Cow;

use crate::language::{Program, Template};
use crate::model::{Case, KIT_VARIABLE, Problem};
use crate::run::{Sources, argument};

/// Input up to this size is typed into the command. More is taken from the starter kit's cases.
const MAX_TYPED: usize = 1200;

fn quoted(word: &str) -> Cow<'_, str> {
    if let Some((before, after)) = word
        .split_once(&format!("{KIT_VARIABLE}/"))
        .filter(|(before, _)| ["", "-I"].contains(before))
    {
        return format!("{before}\"{KIT_VARIABLE}\"/{}", quoted(after)).into();
    }
    // shlex would quote -std=gnu17 and c++ too, which a student would not.
    if !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_./+=,:".contains(c))
    {
        return word.into();
    }
    shlex::try_quote(word).unwrap_or(Cow::Borrowed("''"))
}

/// A command that prints these bytes, if they are short and plain.
fn typed(bytes: &[u8], max_bytes: usize) -> Option<String> {
    let text = str::from_utf8(bytes).ok().filter(|text| {
        text.len() <= max_bytes
            && !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t')
    })?;
    let format = text
        .replace('\\', r"\\")
        .replace('%', "%%")
        .replace('\n', r"\n")
        .replace('\t', r"\t")
        .replace('\'', r"'\''");
    Some(format!(
        "printf {}'{format}'",
        if format.starts_with('-') { "-- " } else { "" }
    ))
}

/// How a program is built and started by hand, in the folder that its files are in.
#[derive(Clone, Default)]
pub struct ByHand {
    /// The command that leads to that folder from the top of a starter kit, if one is needed.
    enter: String,
    /// What makes [`KIT_VARIABLE`], for commands that use it.
    setup: Option<String>,
    /// The build, word by word, quoted for a shell.
    pub words: Vec<String>,
    /// The built program's name, and its target in the kit's Makefile.
    pub name: String,
    /// Whether that target stands for the build.
    by_make: bool,
    sanitized: bool,
    run: String,
}

impl ByHand {
    pub fn binary(path: &std::path::Path) -> Self {
        Self {
            run: quoted(&path.to_string_lossy()).into_owned(),
            ..Self::default()
        }
    }

    /// `more_flags` are those that the grader had to add.
    pub fn source(problem: &Problem, program: &Program, more_flags: &[String]) -> Self {
        let (language, kit_layout) = (program.language, &problem.kit_layout);
        let entered = kit_layout.folder.as_ref().filter(|_| kit_layout.in_kit);
        let enter = entered.map_or(String::new(), |folder| format!("cd {}", quoted(folder)));
        if let Some(custom) = &problem.custom {
            let run = custom
                .run
                .iter()
                .map(|word| quoted(word))
                .collect::<Vec<_>>()
                .join(" ");
            return Self {
                enter,
                words: vec![custom.build.clone()],
                run,
                ..Self::default()
            };
        }
        let sources = Sources::of(program, &problem.support_in(language));
        if sources.main.is_notebook() {
            return Self::default();
        }
        let name = kit_layout.program_name(&sources.main.name);
        // The commands are for the student's own folder, where a file may have another name.
        let own_path = |name: &String| {
            let path = program.surroundings.own_paths.get(name);
            let path = path.filter(|path| language.is_source(path)).unwrap_or(name);
            let inside = entered.and_then(|folder| path.strip_prefix(&format!("{folder}/")));
            inside.unwrap_or(path).to_owned()
        };
        let is_own = sources.own.contains(&sources.main);
        let main = if is_own || language.scripted {
            own_path(&sources.main.name)
        } else {
            problem.support_in_kit(&sources.main.name, language)
        };
        let files = sources.own.iter().map(|file| own_path(&file.name));
        let files = files.chain(
            sources
                .support
                .iter()
                .map(|file| problem.support_in_kit(&file.name, language)),
        );
        let files: Vec<String> = files.map(|name| argument(&name)).collect();
        let mut own_flags = problem.flags_in(language);
        own_flags.extend(more_flags.iter().map(String::as_str));
        let folders = problem.include_folders(language);
        let commands = language.by_hand.as_ref();
        let (build, run) =
            commands.map_or((&language.build, &language.run), |it| (&it.build, &it.run));
        let library = language
            .library_build
            .as_ref()
            .filter(|_| !problem.needs_main());
        let build = library.or(build.as_ref());
        let usual = language.flags.iter().filter(|flag| {
            (commands.is_none() || library.is_some()) && !language.is_overridden(flag, &own_flags)
        });
        let includes = folders.iter().map(|folder| format!("-I{folder}"));
        let flags = usual
            .cloned()
            .chain(includes)
            .chain(own_flags.iter().map(|&flag| flag.to_owned()));
        let one = |placeholder, value: &str| (placeholder, vec![value.to_owned()]);
        let values = [
            ("{sources}", files),
            ("{flags}", flags.collect()),
            ("{objects}", Vec::new()),
            one("{main}", &argument(&main)),
            ("{path_flags}", language.search_path(&own_flags)),
            one("{class}", &sources.main_class()),
            one("{name}", &name),
            one("{tool}", &language.tools[0]),
            one("{bin}/", ""),
            one("{dir}", "."),
            one("{memory}", &problem.limits.memory_mb.to_string()),
        ];
        let fill = |template: &Template| -> Vec<String> {
            let kept = template
                .0
                .iter()
                .filter(|word| !language.is_overridden(word, &own_flags));
            let words = Template(kept.cloned().collect()).fill(&values);
            words.iter().map(|word| quoted(word).into_owned()).collect()
        };
        // The Makefile saves typing the support files, but knows only the asked-for names.
        let mut asked: Vec<&str> = problem
            .files_in(language)
            .filter(|name| language.is_source(name))
            .collect();
        let mut given: Vec<&str> = program.sources().map(|file| file.name.as_str()).collect();
        asked.sort_unstable();
        given.sort_unstable();
        let is_as_asked = program.surroundings.own_paths.is_empty()
            && more_flags.is_empty()
            && kit_layout.elsewhere.is_none();
        let by_make = is_as_asked
            && !folders.is_empty()
            && kit_layout.has_makefile
            && kit_layout.folder.is_none()
            && asked == given;
        let (words, run) = (build.map(fill).unwrap_or_default(), fill(run).join(" "));
        // A script finds its modules beside it, so the course's are copied there, as a kit has
        // them.
        let copied = problem.support_beside(Some(language)).filter(|file| {
            (language.scripted || !language.is_code(&file.name)) && kit_layout.elsewhere.is_some()
        });
        let copies = copied.map(|file| {
            format!(
                "cp -n {} {}\n",
                quoted(&problem.support_in_kit(&file.name, language)),
                quoted(&file.name)
            )
        });
        let enter = copies.collect::<String>() + &enter;
        let setup = kit_layout
            .elsewhere
            .as_ref()
            .and_then(|it| it.setup.clone());
        Self {
            setup,
            enter,
            words,
            name,
            by_make,
            sanitized: false,
            run,
        }
    }

    pub fn build(&self) -> Option<String> {
        self.building().map(|commands| self.with_setup(commands))
    }

    fn with_setup(&self, commands: String) -> String {
        let setup = self
            .setup
            .as_ref()
            .filter(|_| commands.contains(KIT_VARIABLE));
        setup.map_or(commands.clone(), |setup| format!("{setup} && {commands}"))
    }

    fn building(&self) -> Option<String> {
        // `undefined` is the one name for the check on array bounds that does the same in gcc and
        // clang.
        const FLAGS: &str = "-g -fsanitize=address,undefined";
        const NO_LEAKS: &str = "export ASAN_OPTIONS=detect_leaks=0";
        let (name, command) = (&self.name, self.words.join(" "));
        let build = match (self.by_make, self.sanitized) {
            (true, false) => format!("make {name}"),
            (true, true) => {
                format!("make -B {name} CFLAGS='{FLAGS}' CXXFLAGS='{FLAGS}'\n{NO_LEAKS}")
            }
            (false, false) => command,
            // Nothing can be said of how to give flags to a build of the instructor's.
            (false, true) if self.words.len() == 1 => command,
            (false, true) => format!("{command} {FLAGS}\n{NO_LEAKS}"),
        };
        Some(
            format!("{}\n{build}", self.enter.trim_end())
                .trim()
                .to_owned(),
        )
        .filter(|lines| !lines.is_empty())
    }

    /// The same, built so that a memory error stops the program.
    pub fn sanitized(&self) -> Self {
        Self {
            sanitized: true,
            ..self.clone()
        }
    }

    /// `None` for a case that only the grader can run.
    pub fn on(&self, problem: &Problem, case: &Case) -> Option<String> {
        (case.is_plain() && !self.run.is_empty()).then(|| self.on_input(problem, case))
    }

    fn on_input(&self, problem: &Problem, case: &Case) -> String {
        // A fresh case is stored nowhere, so it is typed out at almost any length.
        let max_bytes = if case.fresh {
            100 * MAX_TYPED
        } else {
            MAX_TYPED
        };
        let stored = |suffix: &str| {
            quoted(
                &problem
                    .kit_layout
                    .relative_path(&format!("{}/cases/{}{suffix}", problem.name, case.name)),
            )
            .into_owned()
        };
        let mut lines = Vec::from_iter(self.building());
        for file in &case.files {
            let name = quoted(&file.name);
            lines.extend(
                file.name
                    .rsplit_once('/')
                    .map(|(folder, _)| format!("mkdir -p {}", quoted(folder))),
            );
            lines.push(match typed(&file.bytes, max_bytes) {
                Some(print) => format!("{print} > {name}"),
                None => format!("cp {} {name}", stored(&format!(".files/{}", file.name))),
            });
        }
        let run = case
            .arguments
            .iter()
            .fold(self.run.clone(), |run, argument| {
                format!("{run} {}", quoted(argument))
            });
        lines.push(match typed(&case.stdin, max_bytes) {
            // A program that reads would wait for the keyboard.
            _ if case.stdin.is_empty()
                && problem
                    .cases
                    .iter()
                    .any(|it| it.is_plain() && !it.stdin.is_empty()) =>
            {
                format!("{run} < /dev/null")
            }
            _ if case.stdin.is_empty() => run,
            Some(print) => format!("{print} | {run}"),
            None => format!("{run} < {}", stored(".in")),
        });
        self.with_setup(lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_input_comes_out_of_the_shell_unchanged() {
        let input = "-it's 100% \\n $HOME `id` \"é\"\t!\nno newline";
        let output = std::process::Command::new("sh")
            .args(["-c", &typed(input.as_bytes(), 100).unwrap()])
            .output()
            .unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), input);
    }
}
