//! The languages that can be graded, one row of data each.
//!
//! Commands are lists of words. A word may hold `{tool}` (the compiler or interpreter), `{bin}`
//! (the folder that it is in), `{dir}` (the build folder), `{main}` (the source where the program
//! starts), `{class}` (that file's class) or `{memory}` (the limit in MB). The words `{sources}`,
//! `{objects}` and `{flags}` each stand for a list.

use std::sync::OnceLock;

use regex::Regex;

use crate::program::SourceFile;

type Words = &'static [&'static str];

#[derive(Debug)]
pub struct Language {
    /// As written in `assignment.toml`.
    pub name: &'static str,
    pub title: &'static str,
    /// Of the files that are compiled, the usual one first.
    pub extensions: Words,
    /// Of the files that those include.
    pub header_extensions: Words,
    /// A regular expression that finds where a program starts.
    pub entry: &'static str,
    /// Whether any source can be run as a program, with or without an `entry`.
    pub scripted: bool,
    /// Starts a comment that runs to the end of the line.
    pub comment: &'static str,

    /// The environment variable that names another tool, and the names tried on `PATH` without it.
    pub tool_variable: &'static str,
    pub tool_names: Words,
    /// For a tool that may be a shim: arguments that make it print where it really is, and what to
    /// append to that.
    pub locate: Option<(Words, &'static str)>,
    /// What the tool needs from `/etc`, as prefixes of names there.
    pub settings: Words,

    /// Flags of every build. The problem's own follow them.
    pub flags: Words,
    /// Flags that keep warnings from failing a build, unless the problem has one that starts like a `strict` one.
    pub lenient: Words,
    pub strict: Words,
    pub build: Words,
    /// How long a build may take.
    pub build_seconds: f64,
    pub run: Words,
    pub environment: &'static [(&'static str, &'static str)],
    /// Compiled like C: it has a preprocessor, object files and sanitizers.
    pub c_family: bool,
    /// Whether it can start under a limit on address space. Resident memory is limited either way.
    pub limits_address_space: bool,
    /// What its runtime prints on stderr when an error ends the program.
    pub crash_marks: Words,
    /// What it prints when memory or stack ran out.
    pub out_of_memory_marks: Words,
    pub stack_overflow_marks: Words,
    /// What a student would type to build and to run it. `{name}` is the built program.
    pub by_hand: (Words, Words),
    /// A program that does nothing, for a problem with no starter. `{name}` is its file's stem.
    pub shell: &'static str,
    /// What Debian and Ubuntu call the packages that hold its tools.
    pub packages: Words,
    /// A program that prints `hello`, to prove that the tool works before any student is blamed.
    pub hello: &'static str,
}

pub static LANGUAGES: [&Language; 5] = [&C, &CPP, &RUST, &PYTHON, &JAVA];

pub static C: Language = Language {
    name: "c",
    title: "C",
    extensions: &["c"],
    header_extensions: &["h"],
    entry: r"\bmain\s*\(",
    scripted: false,
    comment: "//",
    tool_variable: "CC",
    tool_names: &["cc", "gcc", "clang"],
    locate: None,
    settings: &[],
    flags: &["-std=gnu17", "-fcommon", "-fsigned-char"],
    // Old C, such as an untyped main(), is a warning in gcc 12 and an error in later compilers.
    // These make every compiler accept it, so that the verdict does not depend on the machine.
    lenient: &[
        "-w",
        "-fpermissive",
        "-Wno-implicit-int",
        "-Wno-implicit-function-declaration",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-incompatible-function-pointer-types",
        "-Wno-return-type",
        "-Wno-return-mismatch",
    ],
    strict: &["-Werror", "-pedantic-errors"],
    build: &["{tool}", "-I.", "{sources}", "{objects}", "{flags}", "-o", "program", "-lm", "-pthread"],
    build_seconds: 10.0,
    run: &["{dir}/program"],
    environment: &[],
    c_family: true,
    limits_address_space: true,
    crash_marks: &[],
    out_of_memory_marks: &[],
    stack_overflow_marks: &[],
    by_hand: (&["cc", "-std=gnu17", "{sources}", "{flags}", "-lm", "-o", "{name}"], &["./{name}"]),
    shell: "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n",
    packages: &["gcc", "libc6-dev"],
    hello: "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n",
};

pub static CPP: Language = Language {
    name: "c++",
    title: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    header_extensions: &["h", "hpp", "hh"],
    tool_variable: "CXX",
    tool_names: &["c++", "g++", "clang++"],
    flags: &["-std=gnu++20", "-fsigned-char"],
    lenient: &["-w"],
    build_seconds: 30.0,
    out_of_memory_marks: &["std::bad_alloc"],
    by_hand: (&["c++", "-std=gnu++20", "{sources}", "{flags}", "-o", "{name}"], &["./{name}"]),
    shell: "#include <iostream>\n\nint main() {\n}\n",
    packages: &["g++"],
    hello: "#include <iostream>\nint main() { std::cout << \"hello\\n\"; }\n",
    ..C
};

pub static RUST: Language = Language {
    name: "rust",
    title: "Rust",
    extensions: &["rs"],
    header_extensions: &[],
    entry: r"\bfn\s+main\s*\(",
    scripted: false,
    comment: "//",
    tool_variable: "RUSTC",
    tool_names: &["rustc"],
    locate: Some((&["--print", "sysroot"], "bin/rustc")),
    settings: &[],
    flags: &["--edition=2021", "-Copt-level=1", "-Cdebug-assertions=on", "-Ccodegen-units=1"],
    lenient: &["--cap-lints=allow"],
    strict: &["-D", "--deny", "-F", "--forbid"],
    build: &["{tool}", "{flags}", "--crate-name=program", "{main}", "-o", "program"],
    build_seconds: 30.0,
    run: &["{dir}/program"],
    environment: &[],
    c_family: false,
    limits_address_space: true,
    crash_marks: &["panicked at"],
    out_of_memory_marks: &["memory allocation of"],
    stack_overflow_marks: &["has overflowed its stack"],
    by_hand: (&["rustc", "--edition=2021", "--crate-name=program", "{flags}", "{main}", "-o", "{name}"], &["./{name}"]),
    shell: "fn main() {\n}\n",
    packages: &["rustc"],
    hello: "fn main() { println!(\"hello\"); }\n",
};

pub static PYTHON: Language = Language {
    name: "python",
    title: "Python",
    extensions: &["py"],
    header_extensions: &[],
    entry: r"__name__\s*==",
    scripted: true,
    comment: "#",
    tool_variable: "PYTHON",
    tool_names: &["python3"],
    locate: Some((&["-c", "import sys; print(sys.executable)"], "")),
    settings: &["python3"],
    flags: &[],
    lenient: &[],
    strict: &[],
    build: &["{tool}", "-I", "-m", "py_compile", "{sources}"],
    build_seconds: 10.0,
    run: &["{tool}", "-s", "-B", "{flags}", "{dir}/{main}"],
    environment: &[("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1")],
    c_family: false,
    limits_address_space: true,
    crash_marks: &["Traceback (most recent call last)"],
    out_of_memory_marks: &["MemoryError"],
    stack_overflow_marks: &["RecursionError"],
    by_hand: (&[], &["python3", "{flags}", "{main}"]),
    shell: "",
    packages: &["python3"],
    hello: "print('hello')\n",
};

pub static JAVA: Language = Language {
    name: "java",
    title: "Java",
    extensions: &["java"],
    header_extensions: &[],
    entry: r"\bvoid\s+main\s*\(",
    scripted: false,
    comment: "//",
    tool_variable: "JAVAC",
    tool_names: &["javac"],
    locate: None,
    settings: &["java"],
    flags: &["-encoding", "UTF-8", "-proc:none"],
    lenient: &["-nowarn"],
    strict: &["-Werror"],
    build: &[
        "{tool}",
        "-J-Xmx512m",
        "-J-XX:+UseSerialGC",
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:-UsePerfData",
        "{flags}",
        "-d",
        ".",
        "{sources}",
    ],
    build_seconds: 30.0,
    run: &[
        "{bin}/java",
        "-Xmx{memory}m",
        "-Xss64m",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:-UsePerfData",
        "-Dfile.encoding=UTF-8",
        "-Djava.io.tmpdir=.",
        "-cp",
        "{dir}",
        "{class}",
    ],
    environment: &[],
    c_family: false,
    limits_address_space: false,
    crash_marks: &["Exception in thread \"main\""],
    out_of_memory_marks: &["OutOfMemoryError"],
    stack_overflow_marks: &["StackOverflowError"],
    by_hand: (&["javac", "{flags}", "-d", ".", "{sources}"], &["java", "{class}"]),
    shell: "public class {name} {\n    public static void main(String[] args) {\n    }\n}\n",
    packages: &["default-jdk-headless"],
    hello: "class Hello { public static void main(String[] a) { System.out.println(\"hello\"); } }\n",
};

impl Language {
    pub fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| language.name == name)
    }

    /// Whether a file of this name is a source or a header in any language.
    pub fn is_code_in_any(name: &str) -> bool {
        LANGUAGES.iter().any(|language| language.is_code(name))
    }

    /// The language that a file of this name is compiled as.
    pub fn of_file(name: &str) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| language.is_source(name))
    }

    /// The language of the file where these start, or else of the first source.
    pub fn of_program(files: &[SourceFile]) -> Option<&'static Self> {
        let sources = files.iter().filter_map(|file| Some((Self::of_file(&file.name)?, &file.text)));
        sources
            .min_by_key(|(language, text)| (!language.starts_in(text), language.scripted))
            .map(|(language, _)| language)
    }

    /// Its place in [`LANGUAGES`].
    pub fn index(&self) -> usize {
        LANGUAGES.iter().take_while(|other| **other != self).count()
    }

    pub fn is_source(&self, name: &str) -> bool {
        has_extension(name, self.extensions)
    }

    pub fn is_header(&self, name: &str) -> bool {
        has_extension(name, self.header_extensions)
    }

    pub fn is_code(&self, name: &str) -> bool {
        self.is_source(name) || self.is_header(name)
    }

    /// Whether a file may go with a program in this language: it is not another one's code.
    pub fn goes_with(&self, name: &str) -> bool {
        self.is_code(name) || !Self::is_code_in_any(name)
    }

    /// Whether a program starts in this text.
    pub fn starts_in(&self, text: &str) -> bool {
        static ENTRIES: [OnceLock<Regex>; LANGUAGES.len()] = [const { OnceLock::new() }; LANGUAGES.len()];
        ENTRIES[self.index()].get_or_init(|| Regex::new(self.entry).expect("it is valid")).is_match(text)
    }

    /// Whether one of a problem's own flags takes the place of this usual one.
    pub fn is_overridden(&self, usual: &str, own: &[&str]) -> bool {
        let any_starts = |start: &str| own.iter().any(|flag| flag.starts_with(start));
        usual.split_once('=').is_some_and(|(key, _)| any_starts(key))
            || (self.lenient.contains(&usual) && self.strict.iter().any(|strict| any_starts(strict)))
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

fn has_extension(name: &str, extensions: Words) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension))
}
