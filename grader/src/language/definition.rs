//! One language, as its TOML table describes it.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;

use super::fix_rules::FixRules;
use super::frontend::{DoubtfulVariable, Frontend};
use super::lexer::Lexicon;
use super::syntax::{Grammar, Names, Outline, Tree};
use super::template::{Pattern, Template};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    /// As written in `assignment.toml`.
    pub name: String,
    pub title: String,
    /// Of the files that are compiled, the usual one first.
    pub extensions: Vec<String>,
    /// Of the files that those include.
    pub headers: Vec<String>,
    /// Rarer extensions, which count only where no accepted language has the file.
    pub aliases: Vec<String>,
    /// Finds where a program starts.
    pub entry: Option<Pattern>,
    /// Lines by which a program is known when its file has lost its extension.
    pub signs: Vec<Pattern>,
    /// Whether any source can be run as a program, with or without an `entry`.
    pub scripted: bool,
    /// Starts a comment that runs to the end of the line.
    pub comment: String,
    /// With no grammar, similarity takes every other word for a name that a copier may change.
    pub keywords: Names,
    /// A program that does nothing, for a problem with no starter. `{name}` is its file's stem.
    pub stub: String,
    /// A program that prints `hello`, to prove that the tool works before any student is blamed.
    pub hello: Option<String>,

    /// The names under which the compiler or interpreter is looked for on `PATH`.
    pub tools: Vec<String>,
    /// The environment variable that names another one.
    pub tool_variable: Option<String>,
    /// For a tool that may be a shim: a command that prints where it really is, and what to append.
    pub locate: Option<(Template, String)>,
    /// Prints the tool's version, where `--version` does not.
    pub version: Option<Template>,
    /// Further paths that the tool reads. The last part of one may hold `*`, and `{home}` is the
    /// folder above the tool's own.
    pub reads: Vec<String>,
    /// Those that the assignment adds, which every program may read too.
    #[serde(skip)]
    pub own_reads: Vec<String>,
    /// What Debian and Ubuntu call the packages that hold its tools.
    pub packages: Vec<String>,
    /// The package that holds one `{major}` version of them, where there is one for each.
    pub versioned_package: Option<String>,

    /// Flags of every build. The problem's own follow them.
    pub flags: Vec<String>,
    /// Flags that keep warnings from failing a build, unless a problem's flag starts like a
    /// `strict` one.
    pub lenient: Vec<String>,
    pub strict: Vec<String>,
    /// Flags that turn on the warnings that mean a bug. They follow the `lenient` ones, and go
    /// with them.
    pub warnings: Vec<String>,
    /// Flags that turn on the warnings that `warning_penalty` charges for.
    pub all_warnings: Option<Vec<String>>,
    /// The `lenient` flag that would hide those.
    pub silent: Option<String>,
    /// Whether that flag hides some errors too, so that a build which fails without it may pass.
    pub silent_hides_errors: bool,
    /// Flags whose value is a list of paths that the running program needs too, as `{path_flags}`.
    pub path_flags: Vec<String>,
    pub build: Option<Template>,
    /// Takes the place of `build` for code that need have no `main`.
    pub library_build: Option<Template>,
    pub build_environment: BTreeMap<String, String>,
    pub build_seconds: f64,
    /// Compiles `{main}` to the object file `{name}`, so that support files are compiled only once.
    pub compile_only: Option<Template>,
    /// Prints `{main}` as it is after the preprocessor.
    pub preprocess: Option<Template>,
    /// Flags that choose a quicker linker, tried before the usual one.
    pub fast_linker: Vec<String>,
    /// By a word in the tool's version. `default` is for any other.
    pub compilers: BTreeMap<String, CompilerFlags>,
    /// Kinds of error, by their stable ids.
    pub errors: BTreeMap<String, Pattern>,
    /// Other ways to build, for a program that is right in another standard.
    pub fallbacks: Vec<Fallback>,

    /// Flags that fill the local variables that have no value yet: with a pattern, and with zeros.
    pub fill_unset: Option<[String; 2]>,
    /// Compiles the object file `{name}`, which notes what memory a program keeps its data in.
    pub watcher: Option<Template>,
    /// Flags that have a program report to that.
    pub watch: Vec<String>,
    /// What a build leaves that the program does not need, as patterns with `*`.
    pub by_products: Vec<String>,
    pub shortcuts: Shortcuts,
    pub run: Template,
    pub run_needs: RunNeeds,
    pub environment: BTreeMap<String, String>,
    /// A line that the runtime prints on stderr because of `environment`, and not for the program.
    pub startup_notice: Option<Pattern>,
    /// Whether its programs may start processes, as a shell script must.
    pub processes: bool,
    /// Whether it reserves too much address space to start under a limit on that. Resident memory
    /// is limited either way.
    pub virtual_machine: bool,
    /// Whether its helper file has a program write out its buffered output on SIGWINCH.
    pub flushes_on_signal: bool,
    /// What a student writes to flush the output.
    pub flush: Option<String>,
    pub crash: CrashMarks,

    /// Prints notes on the style of `{sources}`, each as `FILE:LINE: TEXT`.
    pub linter: Option<Template>,

    /// What a student would type, where that is shorter than `build` and `run`.
    pub by_hand: Option<ByHandCommands>,
    /// The variable that holds the compiler's flags in a Makefile.
    pub make_flags: Option<String>,
    pub kattis: Option<KattisNames>,
    pub project: ProjectLayout,
    pub lexicon: Lexicon,
    pub syntax: Option<Grammar>,
    #[serde(skip)]
    pub frontend: Option<&'static Frontend>,
    /// Read when it is first needed.
    #[serde(skip)]
    pub fixes: OnceLock<FixRules>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CompilerFlags {
    pub sanitize: Vec<String>,
    /// Has the sanitizer check each read by a call, which a host can watch.
    pub checks_by_call: Option<String>,
    /// Follows the language's `watch` flags.
    pub watch: Vec<String>,
    /// What older versions need before they fill unset variables with zeros.
    pub allows_zero_fill: Option<String>,
    /// Only saves time.
    pub quick: Option<String>,
    /// A flag that keeps the preprocessed source, and that file's name for the stem `{name}`.
    pub keep_preprocessed: Option<(String, String)>,
}

/// Quicker ways to the results of `build` and `run`. The commands start in the folder `{dir}`,
/// which holds the frontend's `shortcut_files`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shortcuts {
    /// Precompiles the header `{main}`, for `-include` to find.
    pub precompile: Option<Template>,
    /// The one that most programs include, as they write it.
    pub usual_header: Option<String>,
    /// A compiler that keeps running. It is sent the words of `build` after the first, and replies
    /// `0` if it has done that.
    pub resident_compiler: Option<Template>,
    /// A script that makes the interpreter a fork server, when it is run in place of `{main}`.
    pub serve: Option<String>,
    /// Ends well only if `build` would. It is a script, which the sources are added to.
    pub check: Option<Template>,
    /// Builds a sanitized fork server, which loads a program that was built with the `loadable`
    /// flags.
    pub host: Option<Template>,
    pub loadable: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fallback {
    /// The id of the error that makes it worth a try. Without one, any error does.
    pub after: Option<String>,
    #[serde(default)]
    pub flags: Vec<String>,
    /// What is taken out of the student's sources.
    pub remove: Option<Pattern>,
    /// For the student.
    pub note: String,
}

/// How much of the toolchain a running program reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunNeeds {
    Nothing,
    Libraries,
    #[default]
    Tool,
}

/// What the runtime prints on stderr as an error ends the program.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CrashMarks {
    pub starts: Vec<String>,
    /// Where no mark starts it: the first match says what went wrong, in its group `said` or else
    /// in its first line.
    pub summary: Option<Pattern>,
    /// The exit status after an uncaught error, where a caught one may print the same.
    pub status: Option<i32>,
    /// These are matched against all of stderr.
    pub out_of_memory: Option<Pattern>,
    pub stack_overflow: Option<Pattern>,
    pub no_display: Option<Pattern>,
    pub end_of_input: Option<Pattern>,
    /// Its first group is the library's name.
    pub missing_library: Option<Pattern>,
    /// Whether a trace ends at the error, and does not start there.
    pub innermost_last: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByHandCommands {
    pub build: Option<Template>,
    pub run: Template,
}

/// How build tools and editors lay out a project in the language.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProjectLayout {
    /// Files that mark a project's root, as patterns with `*`.
    pub build_files: Vec<String>,
    /// The names of the folders whose files a build tool puts on the class path.
    pub resource_folders: Vec<String>,
    /// Finds where a source reads a file from the class path.
    pub reads_resources: Option<Pattern>,
}

/// How Kattis packages treat the language.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KattisNames {
    /// Its folder in `include/`.
    pub folder: String,
    /// The flags that judges build with.
    pub flags: Vec<String>,
    /// An older version that shares its extension: its title, its signs, and a sign of the new one.
    pub older: Option<(String, Pattern, Pattern)>,
}

impl Language {
    pub fn is_source(&self, name: &str) -> bool {
        has_extension(name, &self.extensions)
    }

    pub fn is_code(&self, name: &str) -> bool {
        self.is_source(name) || has_extension(name, &self.headers)
    }

    /// Whether a program may start in this text. [`Self::outline`] is sure, and slower.
    pub fn may_start_in(&self, text: &str) -> bool {
        self.entry
            .as_ref()
            .is_some_and(|entry| entry.is_match(text))
    }

    /// `None` for a language in which no fix is searched for.
    pub fn fixes(&self) -> Option<&FixRules> {
        let texts = Some(self.frontend?.fixes).filter(|it| !it.is_empty())?;
        Some(self.fixes.get_or_init(|| FixRules::read(texts)))
    }

    pub fn can_sanitize(&self) -> bool {
        self.compilers
            .values()
            .any(|flags| !flags.sanitize.is_empty())
    }

    /// Whether one of a problem's own flags takes the place of this usual one.
    pub fn is_overridden(&self, usual: &str, own: &[&str]) -> bool {
        let any_starts = |start: &str| own.iter().any(|flag| flag.starts_with(start));
        let is_lenient = self.lenient.iter().any(|flag| flag == usual);
        usual
            .split_once('=')
            .is_some_and(|(key, _)| any_starts(key))
            || (is_lenient && self.is_strict(own))
    }

    /// Whether a problem's own flags make errors of warnings.
    pub fn is_strict(&self, own: &[&str]) -> bool {
        let is_given = |strict: &String| own.iter().any(|flag| flag.starts_with(strict));
        self.strict.iter().any(is_given)
    }

    /// One of `path_flags` with the paths that a problem's flags give it, after `.`. Empty if they
    /// give none.
    pub fn search_path(&self, flags: &[&str]) -> Vec<String> {
        let given = flags
            .windows(2)
            .rfind(|pair| self.path_flags.iter().any(|flag| flag == pair[0]));
        given.map_or(Vec::new(), |pair| {
            vec![pair[0].to_owned(), format!(".:{}", pair[1])]
        })
    }

    /// `None` for a language with no grammar.
    pub fn parse<'a>(&'static self, texts: impl IntoIterator<Item = &'a str>) -> Option<Tree> {
        Some(Tree::parse(self.syntax.as_ref()?, texts))
    }

    /// Whether there is proof that this whole program cannot read an unset variable unseen by the
    /// sanitizer. Only then can a sanitized build's verdicts stand for a plain build's.
    pub fn hides_no_unset_read(&'static self, text: &str) -> bool {
        let analysis = self.frontend.and_then(|it| it.unset_reads);
        analysis.is_some_and(|it| {
            self.parse([text])
                .is_some_and(|tree| (it.hides_none)(&tree))
        })
    }

    /// The local variables of one file that may be read before they are set.
    pub fn doubtful_variables(&'static self, text: &str) -> Vec<DoubtfulVariable> {
        let find = || {
            Some((self.frontend?.unset_reads?.doubtful_variables)(
                &self.parse([text])?,
            ))
        };
        find().unwrap_or_default()
    }

    pub fn outline(&'static self, text: &str) -> Outline {
        let mut outline = match self
            .parse([text])
            .filter(|tree| !tree.incomplete)
            .zip(self.frontend)
        {
            Some((tree, frontend)) => {
                let mut outline = Outline::of(&tree);
                (frontend.outline)(&tree, &mut outline);
                outline
            }
            None => Outline::unparsed(text),
        };
        outline.has_entry = self.may_start_in(&outline.bare);
        outline
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

fn has_extension(name: &str, extensions: &[String]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| extensions.iter().any(|known| known == own))
}
