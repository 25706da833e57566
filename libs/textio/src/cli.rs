//! How a command-line program starts and ends: completions, its manual page and its exit code.

use std::io::{self, ErrorKind, Write};
use std::process::{self, ExitCode};

use clap::{Arg, ArgAction, ArgMatches, Command, Parser, value_parser};
use clap_complete::Shell;

/// Like [`Parser::parse`], but also answers `--completions SHELL` and `--man`, and then exits.
pub fn parse<T: Parser>() -> T {
    let mut command = T::command().args(setup_flags());

    // These two are parsed alone, so that nothing which the program requires is asked for.
    let first = std::env::args_os().nth(1).unwrap_or_default();
    if first == "--man" || first.to_string_lossy().starts_with("--completions") {
        let request = Command::new("").args(setup_flags()).get_matches();
        let failed = exit_code(print_setup_file(command, &request)) != ExitCode::SUCCESS;
        process::exit(failed.into());
    }
    T::from_arg_matches(
        &command
            .try_get_matches_from_mut(arguments())
            .unwrap_or_else(|error| error.exit()),
    )
    .unwrap_or_else(|error| error.format(&mut command).exit())
}

/// An option's value such as `-5 -2` is joined to it, or it would be taken for more options.
fn arguments() -> Vec<std::ffi::OsString> {
    let mut all = Vec::<std::ffi::OsString>::new();
    for argument in std::env::args_os() {
        let is_numbers = matches!(argument.as_encoded_bytes(), [b'-', b'0'..=b'9', rest @ ..] if rest.iter().any(|it| b" ,\\\n".contains(it)));
        let is_option = |it: &str| it.len() > 2 && it.starts_with("--") && !it.contains('=');
        match all
            .last_mut()
            .filter(|it| is_numbers && it.to_str().is_some_and(is_option))
        {
            Some(option) => option.extend(["=".as_ref(), argument.as_os_str()]),
            None => all.push(argument),
        }
    }
    all
}

/// Reports how a program ended: 0, or 1 with the error on stderr. A closed pipe is not an error.
pub fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|e| e.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    // A file's name may hold anything, and must not steer the terminal.
    let message = format!("{error:#}").replace(char::is_control, "\u{FFFD}");
    // If stderr is closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::FAILURE
}

fn setup_flags() -> [Arg; 2] {
    [
        Arg::new("completions")
            .long("completions")
            .value_name("SHELL")
            .value_parser(value_parser!(Shell))
            .help("Print a completion script"),
        Arg::new("man")
            .long("man")
            .action(ArgAction::SetTrue)
            .help("Print the manual page"),
    ]
    .map(|flag| flag.exclusive(true).help_heading("Setup"))
}

fn print_setup_file(mut command: Command, request: &ArgMatches) -> anyhow::Result<()> {
    let mut text = Vec::new();
    if let Some(&shell) = request.get_one::<Shell>("completions") {
        let name = command.get_name().to_owned();
        clap_complete::generate(shell, &mut command, name, &mut text);
    } else {
        text = manual_page(command)?.into_bytes();
    }
    Ok(io::stdout().write_all(&text)?)
}

/// `man` runs lines together unless told not to, which would ruin lists and examples.
fn manual_page(command: Command) -> anyhow::Result<String> {
    let command = command.mut_args(|arg| match arg.get_help().map(ToString::to_string) {
        Some(help) => arg.help(help.replace('\n', "\n\n")),
        None => arg,
    });
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    let mut page = String::from_utf8(page)?.replace(".SH EXTRA\n", ".SH NOTES\n.nf\n");

    // Subcommands go on the same page, so that there is only one to install.
    for subcommand in command.get_subcommands() {
        let name = subcommand.get_name();
        let (manual, mut section) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
        manual.render_synopsis_section(&mut section)?;
        manual.render_options_section(&mut section)?;
        page = page.replace(&format!("{}\\-{name}(1)", command.get_name()), name);
        page += &format!(
            ".SH \"{} {name}\"\n{}",
            command.get_name(),
            String::from_utf8(section)?.replace("\n.SH ", "\n.SS ")
        );
    }
    Ok(page)
}
