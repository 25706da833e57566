//! How a program ends: by an error or by its own choice, for want of input, or within a call.

use crate::support::{Course, c, check, failures, first_failure, message};

const LACKS_INPUT: &str = "asked for input that this case does not give";

/// The verdict of each program on a case that expects this status and any output.
fn verdicts_on_status<const N: usize>(file: &str, status: u8, programs: [&str; N]) -> [String; N] {
    let keys = format!("files = ['{file}']\ncases.a = {{ status = {status}, output = 'any' }}");
    let course = Course::with_problem(&keys, &[("cases/a.args", "x")]);
    programs.map(|program| {
        course.write(&format!("work/{file}"), program);
        first_failure(&course.checked("a work")[0]).0.to_owned()
    })
}

#[test]
fn a_panic_does_not_pass_for_its_status() {
    let programs = [
        "fn main() { assert!(false) }",
        "fn main() { std::process::exit(101) }",
    ];
    assert_eq!(
        verdicts_on_status("p.rs", 101, programs),
        ["crashed", "passed"]
    );
}

#[test]
fn an_error_that_main_returns_does_not_pass_for_its_status() {
    let programs = [
        "fn main() -> std::io::Result<()> { std::fs::read(\"x\")?; Ok(()) }",
        "fn main() -> std::io::Result<()> { eprintln!(\"Error: no x\"); std::process::exit(1) }",
    ];
    assert_eq!(
        verdicts_on_status("p.rs", 1, programs),
        ["crashed", "passed"]
    );
}

#[test]
#[ignore = "needs Python and Node"]
fn an_uncaught_exception_does_not_pass_for_its_status_and_a_printed_trace_does() {
    let python = [
        "import traceback\nopen('x')",
        "import traceback\ntry: open('x')\nexcept OSError: traceback.print_exc(); exit(1)",
    ];
    assert_eq!(verdicts_on_status("p.py", 1, python), ["crashed", "passed"]);
    let javascript = [
        "throw { code: 1 }",
        "try { null.x } catch (error) { console.error(error); process.exit(1) }",
    ];
    assert_eq!(
        verdicts_on_status("p.js", 1, javascript),
        ["crashed", "passed"]
    );
}

#[test]
#[ignore = "needs Python and Java"]
fn an_uncaught_error_is_named_wherever_its_trace_goes_and_whatever_follows_it() {
    let python = |first| format!("import atexit, sys\n{first}\nint('x')");
    let java = |first| {
        format!(
            "class P {{ public static void main(String[] a) {{ {first}; Long.valueOf(\"x\"); }} }}"
        )
    };
    let python = [
        "sys.tracebacklimit = 0",
        "sys.stderr = sys.stdout",
        "sys.excepthook = lambda *_: None",
        "atexit.register(lambda: print('bye', file=sys.stderr))",
    ]
    .map(|it| ("p.py", python(it), "error: ValueError: invalid literal"));
    let java = [
        "System.setErr(System.out)",
        "System.err.close()",
        "new java.io.PrintWriter(System.err).close()",
        "Thread.setDefaultUncaughtExceptionHandler((t, e) -> {})",
        "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println(1)))",
    ]
    .map(|it| ("P.java", java(it), "NumberFormatException"));
    for (file, program, error) in python.into_iter().chain(java) {
        let keys = format!("files = ['{file}']\ncases.a = {{ status = 1, output = 'any' }}");
        let course = Course::with_problem(&keys, &[("cases/a.args", "x")]);
        course.write(&format!("work/{file}"), program);
        let problem = &course.checked("a work")[0];
        assert_contains!(message(problem, "a"), error);
    }
    let handled = "import sys\nsys.excepthook = lambda *_: sys.exit(1)\nint('x')";
    assert_eq!(verdicts_on_status("p.py", 1, [handled]), ["passed"]);
}

#[test]
fn a_read_of_input_that_is_not_there_is_told_and_costs_no_memory_penalty() {
    let program = |check: &str, read: &str| c(&format!("{check} {read} printf(\"%d\\n\", n);"));
    let (rejects, scans) = ("if (argc > 1) return 1;", "int n; scanf(\"%d\", &n);");
    let course = Course::with_problem(
        "files = ['p.c']\ncases.bad = { status = 1, output = 'any' }",
        &[
            ("cases/bad.args", "x"),
            ("cases/good.in", "7\n"),
            ("cases/good.out", "7\n"),
            ("solution/p.c", &program(rejects, scans)),
        ],
    );
    for read in [scans, "char s[9]; int n = fgets(s, 9, stdin)[0] - '0';"] {
        let problem = course.result_of(&[("p.c", &program("", read))]);
        assert_eq!(problem["score"], 6.0, "{read}");
        assert_contains!(message(&problem, "bad"), LACKS_INPUT);
    }
}

#[test]
fn a_loop_that_reads_to_the_end_is_not_said_to_lack_input_and_pays_for_its_memory_error() {
    let files = [("cases/a.in", "1\n2\n"), ("cases/a.out", "3\n")];
    let course = Course::with_problem("files = ['p.c']", &files);
    let body = "int n, *sum = calloc(1, 4); while (scanf(\"%d\", &n) == 1) *sum -= n; \
        printf(\"%d\\n\", *sum); sum[1] = 0;";
    let problem = course.result_of(&[("p.c", &c(body))]);
    assert_eq!(
        failures(&problem),
        ["a: wrong-output", "memory: memory-error"]
    );
    assert!(check(&problem, "a")["cause"].is_null());
}

#[test]
fn a_call_that_only_prints_may_end_the_program_with_status_0() {
    let keys = "files = ['p.c']\ncall = [\n\
        { call = 'bye(0)', prints = 'Bye' }, { call = 'bye(1)', prints = 'Bye' },\n\
        { call = 'bye(0)', prints = 'Hi' }, { call = 'bye(0)', prints = 'Bye', returns = 0 }]";
    let course = Course::with_problem(keys, &[]);
    let program = "#include <stdio.h>\n#include <stdlib.h>\n\
        int bye(int status) { puts(\"Bye\"); exit(status); }";
    course.write("work/p.c", program);
    let failed = [2, 3, 4].map(|number| format!("call-{number}: wrong-output"));
    assert_eq!(failures(&course.checked("a work")[0]), failed);
}

#[test]
#[cfg(target_os = "linux")]
fn a_stack_overflow_under_an_inherited_limit_gives_no_score() {
    let course = Course::with_problem("files = ['p.c']", &[("cases/a.out", "ok")]);
    let check = || {
        course.shell(
            "",
            "ulimit -s 8192; grader check a work --no-sanitize --no-diagnose",
        )
    };
    course.write(
        "work/p.c",
        c("volatile char big[20 << 20]; big[0] = 0; puts(\"ok\");"),
    );
    check().fails_with("ran out of stack under this machine's hard limit");
    course.write("work/p.c", c("*(volatile int *)0 = 0;"));
    check().exits(1).says("null pointer");
}

#[test]
#[ignore = "needs Python"]
fn only_a_request_that_gets_no_value_is_a_closing_pause() {
    let model = "for _ in range(int(input('n? '))): print('go')\n";
    let files = [
        ("solution/p.py", model),
        ("cases/none.in", "0\n"),
        ("cases/one.in", "1\n"),
    ];
    let course = Course::with_problem("files = ['p.py']\nprompts = 'free'", &files);
    course.run("record a").succeeds();
    for own in [
        model.replace("n? ", "Type n and press Enter. "),
        format!("{model}input('Press Enter to exit')"),
    ] {
        assert_eq!(course.result_of(&[("p.py", &own)])["score"], 12.0, "{own}");
    }
    assert_eq!(
        course.result_of(&[("p.py", &format!("print(None)\n{model}"))])["undecided"],
        true
    );
}
