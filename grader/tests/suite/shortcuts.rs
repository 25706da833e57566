//! The quicker ways to build and to start programs give the plain way's results, and carry nothing
//! from one run or student to the next.

use std::fmt::Display;

use crate::support::sandboxed::IS_FORKED;
use crate::support::{Course, files_below, first_verdicts, in_project};

const CASES: [(&str, &str); 2] = [("cases/one.out", "ok\n"), ("cases/two.out", "ok\n")];
const HEADERS: &str =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n";

/// One student for each program, in this order.
fn class_of(keys: &str, file: &str, programs: &[impl Display]) -> Course {
    let course = Course::with_problem(keys, &CASES);
    for (number, program) in programs.iter().enumerate() {
        // No two are the same, or they would share a result.
        course.write(
            &format!("class/s{number}/{file}"),
            format!("{program}{}", "\n".repeat(number)),
        );
    }
    course
}

/// The right and wrong answers to some of the exercises in `tests/slips`, in these languages.
fn assert_slips_agree(problems: &[&str], extensions: &[&str]) {
    let course = Course::new();
    let (mut manifest, mut right) = ("format = 1\n".to_owned(), 0);
    for problem in problems {
        manifest += &format!(
            "[[problem]]\nname = '{problem}'\npoints = 1\nlanguage = ['c', 'c++', 'python', 'java']\n"
        );
        for (path, bytes) in files_below(&in_project(&format!("grader/tests/slips/{problem}"))) {
            let name = path.file_stem().unwrap().display();
            let extension = path.extension().unwrap().to_str().unwrap();
            if path.starts_with("cases") {
                course.write(&format!("a/{problem}/{}", path.display()), bytes);
            } else if path.starts_with("answers") && extensions.contains(&extension) {
                right += usize::from(name.to_string().starts_with("correct"));
                course.write(
                    &format!("class/{problem}-{name}-{extension}/{problem}/Main.{extension}"),
                    bytes,
                );
            }
        }
    }
    course.write("a/assignment.toml", manifest);
    let results = course.graded_both_ways();
    let outcomes = first_verdicts(&results);
    let count = |verdict| outcomes.iter().filter(|it| **it == verdict).count();
    assert!(
        count("passed") == right && count("wrong-output") > 0,
        "{outcomes:?}"
    );
}

#[test]
fn c_programs_get_the_same_results_either_way() {
    assert_slips_agree(&["stats"], &["c"]);
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn more_programs_and_other_languages_get_the_same_results_either_way() {
    assert_slips_agree(&["median", "words"], &["c"]);
    assert_slips_agree(&["digits"], &["cpp", "py", "java"]);
}

#[test]
fn a_forked_c_program_starts_clean() {
    let program = format!(
        r#"{HEADERS}{IS_FORKED}
        int runs;
        int main(void) {{
            int is_first = runs++ == 0 && !getenv("MARK") && !fopen("mark", "r") && rand() == 1804289383;
            setenv("MARK", "1", 1);
            fopen("mark", "w");
            if (is_first && is_forked()) puts("ok");
        }}"#
    );
    let course = class_of("language = 'c'", "p.c", &[&program, &program]);
    assert_eq!(
        first_verdicts(&course.graded_with_shortcuts("always")),
        ["passed"; 2]
    );
}

/// Each program prints `ok` only from the fork server, so it fails where the plain build decides.
#[test]
fn the_plain_build_decides_wherever_unset_memory_is_read() {
    let program = |body: &str| {
        format!(
            "{HEADERS}{IS_FORKED}\nint main(void) {{ int i, n = 0; {body} if (is_forked()) puts(\"ok\"); }}"
        )
    };
    let programs = [
        "int a[3]; for (i = 0; i < 3; i++) a[i] = i; n = a[2];",
        "int a[3]; for (i = 0; i < 2; i++) a[i] = i; n = a[2];",
        "int x; scanf(\"%d\", &x); n = x;",
        "int x; if (n) x = 1; n = x;",
    ]
    .map(program);
    let course = class_of("language = 'c'", "p.c", &programs);
    assert_eq!(
        first_verdicts(&course.graded_with_shortcuts("always")),
        ["passed", "wrong-output", "wrong-output", "wrong-output"]
    );
}

#[test]
#[ignore = "needs Python"]
fn a_forked_python_program_starts_clean_and_confined() {
    let program = "import builtins, math, os, sys
is_first = not hasattr(builtins, 'mark') and math.pi > 3 and 'json' not in sys.modules
is_first = is_first and 'MARK' not in os.environ and not os.path.exists('mark')
import json
builtins.mark = math.pi = 1
os.environ['MARK'] = '1'
open('mark', 'w').close()
try:
    os.listdir('..')
except PermissionError:
    if is_first and sys._getframe().f_back is not None:
        print('ok')
";
    let course = class_of("language = 'python'", "p.py", &[program, program]);
    assert_eq!(
        first_verdicts(&course.graded_with_shortcuts("always")),
        ["passed"; 2]
    );
}

#[test]
#[ignore = "needs Python"]
fn what_a_forked_python_program_leaves_for_its_end_is_done() {
    // A failure would be tried again the plain way, so each is right until its very end.
    let programs = [
        "",
        "import atexit\natexit.register(print, 'more')",
        "class Last:\n    def __del__(self): print('more')\nlast = Last()",
        "kept = open(1, 'w', closefd=False)\nkept.write('more')",
        "import threading\nthreading.Timer(0.05, print, ['more']).start()",
        "def steps():\n    try: yield\n    finally: print('more')\nleft = steps()\nnext(left)",
        "import sys\nsys.stdout.close()",
    ]
    .map(|end| format!("print('ok', flush=True)\n{end}\n"));
    let course = class_of("language = 'python'", "p.py", &programs);
    let mut expected = ["wrong-output"; 7];
    (expected[0], expected[6]) = ("passed", "passed");
    assert_eq!(first_verdicts(&course.graded_both_ways()), expected);
}

#[test]
#[ignore = "needs Java"]
fn a_java_program_cannot_use_the_class_of_the_student_before() {
    let main = "class P { public static void main(String[] a) { System.out.println(Word.OK); } }";
    let whole = format!("{main} class Word {{ static String OK = \"ok\"; }}");
    let course = class_of("language = 'java'", "P.java", &[&whole, main]);
    assert_eq!(
        first_verdicts(&course.graded_both_ways()),
        ["passed", "build-failed"]
    );
}

#[test]
#[ignore = "needs g++"]
fn a_precompiled_header_makes_up_for_no_missing_include() {
    let main =
        format!("{IS_FORKED} int main() {{ std::stack<int> s; if (is_forked()) puts(\"ok\"); }}");
    let programs = ["#include <stack>\n", ""].map(|more| format!("{HEADERS}{more}{main}"));
    let course = class_of("language = 'c++'", "p.cpp", &programs);
    assert_eq!(
        first_verdicts(&course.graded_with_shortcuts("always")),
        ["passed", "build-failed"]
    );
}
