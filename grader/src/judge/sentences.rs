//! Says, in a first-year student's words, what went wrong in a build or a run. This is the one
//! place where those facts become English.

use crate::language::sanitizer::MemoryError;
use crate::language::{Language, Location, refused_path};
use crate::model::{Case, Problem, round_score};
use crate::run::{BuildCause, BuildFailure, Failure, Run, SanitizerState, Unbuilt};
use crate::sandbox::Limit;
use crate::text::{printable, shortened};

pub fn build_failure(failure: &BuildFailure, problem: &Problem, language: &Language) -> String {
    const ENDLESS: &str = "Does a macro or an #include expand without end?";
    let message = match (&failure.cause, failure.errors.first()) {
        (BuildCause::Errors, None) => "The program does not build.".to_owned(),
        (BuildCause::Errors, Some(error)) if error.id == "no-main" => {
            "The program does not build: it has no `main` function.".to_owned()
        }
        (BuildCause::Errors, Some(error)) => {
            format!("The program does not build: {}", printable(&error.line))
        }
        (BuildCause::BadFileName, _) => {
            "The files cannot be put in one folder: a name is too long, or is both a file's and \
             a folder's."
                .to_owned()
        }
        (BuildCause::NothingMade(name), _) => match &problem.custom {
            Some(custom) => format!("`{}` ran, but did not make {name}.", custom.build),
            None => format!("The build ran, but did not make {name}."),
        },
        (BuildCause::Stopped(Limit::Memory), _) => {
            format!("The compiler was stopped for using too much memory. {ENDLESS}")
        }
        (BuildCause::Stopped(Limit::Files), _) => {
            "The compiler was stopped for writing too much. Does a huge array have an initial \
             value?"
                .to_owned()
        }
        (BuildCause::Stopped(Limit::Processes), _) => {
            "The build was stopped for starting too many processes.".to_owned()
        }
        (BuildCause::Stopped(_), _) => format!(
            "The compiler was stopped after {} seconds. {ENDLESS}",
            language.build_seconds
        ),
    };
    with_refusal(&message, &failure.log, language)
}

/// Adds the path that confinement kept from a build or a run, if its `log` names one.
pub fn with_refusal(message: &str, log: &str, language: &Language) -> String {
    match refused_path(log) {
        Some(path) => format!(
            "{message} It was refused {}, since a program may use only its own folder. To let programs read that, \
             the assignment can add it to `reads` under [language.{}].",
            printable(path),
            toml_edit::Key::new(&language.name)
        ),
        None => message.to_owned(),
    }
}

pub fn how_to_flush(language: &Language) -> String {
    let means = language
        .flush
        .as_ref()
        .map_or(String::new(), |it| format!(", with `{it}`"));
    format!(" Flush each line that needs an answer{means}.")
}

const AFTER_INPUT: &str = "It had read all of its input and asked for more. A loop that reads must stop at the \
    end of the input (EOF).";

pub const READ_PAST_END: &str = "The program asked for input that this case does not give. Does it \
    read once too often, or go on where it should have stopped?";

pub fn run_failure(failure: &Failure, run: &Run) -> String {
    let seconds = round_score(run.limits.seconds);
    let stopped = |what: &str, advice: &str| {
        let is_after_input = run.notes.end_of_input
            && matches!(
                failure,
                Failure::Endless | Failure::Stuck | Failure::TooMuchOutput | Failure::TooMuchStderr
            );
        format!(
            "The program {what}, and was stopped. {}",
            if is_after_input { AFTER_INPUT } else { advice }
        )
    };
    let message = match failure {
        Failure::Endless => &stopped(
            &format!("was still running after {seconds} s"),
            "Look for a loop whose condition never becomes false.",
        ),
        Failure::Stuck => &stopped(
            "went round a loop in which nothing changes",
            "Look for a loop whose condition never becomes false.",
        ),
        Failure::ReadsForever => &stopped("kept on reading", AFTER_INPUT),
        Failure::ReadPastEnd => READ_PAST_END,
        Failure::NoDisplay => {
            "The program tried to open a window, and there is no display where it is graded. It \
             must only read and print text."
        }
        Failure::MissingLibrary(name) => &format!(
            "The program imports `{}`, which was not handed in and is not installed where it was \
             graded.",
            printable(name)
        ),
        Failure::Asleep => &stopped(
            &format!("was asleep or waiting for most of {seconds} s"),
            "Take out any sleep or pause: nobody is there to wait for.",
        ),
        Failure::Unflushed => {
            "The program waits for input, but has not flushed its output. So the checker never saw it, and cannot \
             answer."
        }
        Failure::Deadlock => {
            "The program waits for input, while the checker waits for its output. Either it has not flushed its \
             output, or it reads when it is its turn to print."
        }
        Failure::Unbuilt(Unbuilt::Missing {
            name,
            similar: None,
        }) => &format!("The program has no function `{name}`."),
        Failure::Unbuilt(Unbuilt::Missing {
            name,
            similar: Some(similar),
        }) => &format!(
            "The program has no function `{name}`. It has `{similar}`, but the name must be exactly the same."
        ),
        Failure::Unbuilt(Unbuilt::Refused { error, .. }) if error.is_empty() => {
            "It does not build with the program."
        }
        // javac says this of the driver's own variable, which the student never sees.
        Failure::Unbuilt(Unbuilt::Refused { error, .. })
            if error.starts_with("cannot infer type for local variable") =>
        {
            "The method is `void`, and must return a value."
        }
        Failure::Unbuilt(Unbuilt::Refused { error, .. }) => &format!(
            "It does not build with the program: {}. Check that names, parameters and types are as the assignment gives them.",
            printable(error)
        ),
        Failure::TooMuchOutput => &stopped(
            "printed far more than the answer needs",
            "Look for a loop that prints and never ends.",
        ),
        Failure::TooMuchStderr => &stopped(
            "printed far too much on stderr",
            "Look for a loop that prints an error or a debugging line and never ends.",
        ),
        Failure::TooMuchInFiles => &stopped(
            "wrote far too much to files",
            "Look for a loop that writes to a file and never ends.",
        ),
        Failure::TooManyProcesses => &stopped(
            "started too many processes or threads",
            "Look for a fork in a loop.",
        ),
        Failure::OutOfMemory => &format!(
            "The program asked for more than its {} MB of memory. Look for an allocation in an \
             endless loop, or one of the wrong size.",
            run.limits.memory_mb
        ),
        Failure::StackOverflow => {
            "The program ran out of stack. Usually a function calls itself without ever reaching \
             its base case; a huge local array does it too."
        }
        Failure::NullPointer => {
            "The program used a null pointer (a segmentation fault). Check that every pointer is \
             set, and that fopen and malloc succeeded."
        }
        Failure::BadAddress => {
            "The program used memory that is not its own (a segmentation fault). Look for an \
             index out of range, a pointer that was never set, or a missing & in scanf."
        }
        Failure::DivisionByZero => "The program divided a whole number by zero, with / or %.",
        Failure::HeapDamaged => {
            "The C library stopped the program because its memory was damaged. Look for a write \
             past the end of an array, or a block freed twice."
        }
        Failure::Aborted => {
            "The program aborted: it called abort, an assert failed, or an exception was not \
             caught."
        }
        Failure::IllegalInstruction => {
            "The program reached code that cannot run. Does a function end without returning its \
             value?"
        }
        Failure::Killed(signal) => &format!("The program was killed by signal {signal}."),
        Failure::Uncaught(line) => &format!(
            "The program stopped with an error: {}",
            printable(&shortened(line, 200))
        ),
    };
    with_causes(message, run)
}

/// Adds what the program ran into, which it may not have noticed.
pub fn with_causes(message: &str, run: &Run) -> String {
    const NO_PROCESSES: &str = "It tried to start another process with fork, which is not allowed here, so fork \
        returned -1.";
    if run.notes.forked && !run.limits.processes {
        format!("{message} {NO_PROCESSES}")
    } else {
        message.to_owned()
    }
}

pub fn memory_error(error: MemoryError, writes: bool, location: Option<&Location>) -> String {
    let uses = if writes { "writes" } else { "reads" };
    let what = match error {
        MemoryError::NegativeIndex => "uses a negative index",
        MemoryError::IndexPastEnd => "uses an index past the end of its array",
        MemoryError::OutsideHeapBlock => &format!(
            "{uses} outside a block from malloc. Check the index, and the size that was asked \
             for (a string needs one more for its '\\0')"
        ),
        MemoryError::OutsideVariableLengthArray => {
            &format!("{uses} outside a local array. Check the index against the array's size")
        }
        MemoryError::OutsideLocal => &format!(
            "{uses} outside a local variable or array. Check the index against the array's size, \
             and that a string has room for its '\\0'"
        ),
        MemoryError::OutsideGlobal => {
            &format!("{uses} outside a global array. Check the index against the array's size")
        }
        MemoryError::UseAfterFree => &format!("{uses} a block that has already been freed"),
        MemoryError::UseAfterScope => &format!(
            "{uses} a local variable that no longer exists. A pointer to one is no good once its \
             function or block has ended"
        ),
        MemoryError::DoubleFree => "frees a block that has already been freed",
        MemoryError::BadFree => "frees something that did not come from malloc",
        MemoryError::MismatchedFree => {
            "frees a block in the wrong way: new goes with delete, new[] with delete[], and \
             malloc with free"
        }
        MemoryError::OverlappingCopy => {
            "copies between two places that overlap. memmove is the function that may do that"
        }
        MemoryError::NegativeSize => "copies a negative number of bytes",
        MemoryError::WildPointer => {
            &format!("{uses} through a pointer that is null or was never set")
        }
    };
    let subject = location.map_or("The program".to_owned(), |at| {
        format!("Line {} of {}", at.line, at.file)
    });
    format!("{subject} {what}.")
}

pub fn unset_memory(variable: Option<(&str, &Location)>, is_heap: bool) -> String {
    let what = match variable {
        Some((name, at)) => &format!(
            "`{name}`, from line {} of {}, is read before it has been given a value",
            at.line, at.file
        ),
        None if is_heap => {
            "The program reads part of a block from malloc or new before it has put a value there"
        }
        None => {
            "The program reads a variable, or part of an array, before it has been given a value"
        }
    };
    format!(
        "{what}. It does not start at 0: it holds whatever was in that memory, and the program's answer changes with that."
    )
}

/// Why the sanitizer cannot be used, if it cannot.
pub fn sanitizer_fault(state: SanitizerState) -> Option<&'static str> {
    match state {
        SanitizerState::Works => None,
        SanitizerState::NotInstalled => Some("the compiler's AddressSanitizer is not installed"),
        SanitizerState::DoesNotStart => Some("AddressSanitizer does not start on this machine"),
    }
}

pub fn inherited_limit(flag: &str) -> String {
    let resource = match flag {
        "-s" => "stack",
        "-f" => "room for files",
        "-t" => "time",
        _ => "memory",
    };
    format!(
        "a program ran out of {resource} under this machine's hard limit from `ulimit {flag}`, \
         which is lower than the assignment allows. That may be the machine's fault, so there is \
         no score. Start the grader from a shell without that limit"
    )
}

pub fn unrepeatable(problem: &Problem, case: &Case) -> String {
    format!(
        "{}: the model's answer to case `{}` depends on chance or on the clock. Give it its seed \
         in the input, or use a checker that accepts every right answer",
        problem.place, case.name
    )
}
