//! What a program's own runs show: crashes, loops that do not end, and the statement that printed
//! a difference. No small change makes any of these programs right, so no fix is found for them.

use serde_json::Value;

use crate::support::{Course, NO_SEARCH, c};

const MARK: &str = "<--";
const IN_C: &str = "language = 'c'\nlimits.seconds = 0.25";
const CASES: [(&str, &str); 4] = [
    ("cases/three.in", "3\n"),
    ("cases/three.out", "Sum: 7919\nRest: 2.50 104729\n"),
    ("cases/twelve.in", "12\n"),
    ("cases/twelve.out", "Sum: 6133\nRest: 7.25 611953\n"),
];

/// A program whose line to report has a comment with the mark, its first finding's id, and a part
/// of that finding's text.
type Example<'a> = (&'a str, &'a str, &'a str);

fn check_examples(keys: &str, file: &str, frame: fn(&str) -> String, examples: &[Example]) {
    let course = Course::with_problem(&format!("{keys}{NO_SEARCH}"), &CASES);
    course.write_class(file, examples.iter().map(|(body, ..)| frame(body)));
    course.diagnose_class();
    let fault = |(number, (body, id, words)): (usize, &Example)| {
        let result = course.result(&format!("s{number}"));
        let findings = &result["problems"][0]["findings"];
        let line = frame(body).lines().position(|it| it.contains(MARK));
        // Where a wrong result comes out is told of any program, and blames nothing.
        let first = &findings[usize::from(findings[0]["id"] == "wrong-result")];
        let line = Value::from(line.map(|index| index + 1));
        let is_right = first["id"].as_str().unwrap_or_default() == *id
            && first["location"]["line"] == line
            && first["text"].as_str().unwrap_or_default().contains(words);
        (!is_right).then(|| format!("{body}\nexpected {id} at {line}: {words}\ngot {findings:#}"))
    };
    let faults = Vec::from_iter(examples.iter().enumerate().filter_map(fault));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// What stands before `main:` goes above `main`.
fn split(example: &str) -> (&str, &str) {
    example.split_once("main:").unwrap_or(("", example))
}

fn in_c(example: &str) -> String {
    let (above, body) = split(example);
    let main = c(&format!(
        "int n, i = 0;\nscanf(\"%d\", &n);\n{body}\nreturn 0;"
    ));
    format!("{above}\n{main}")
}

#[test]
fn a_crash_in_c_is_told_with_its_line_and_values() {
    let examples = [
        (
            "int v[10];\nfor (i = 0; i <= 10; i++)\nv[i] = n; // <--\nprintf(\"%d\", v[n % 10]);",
            "array-index-out-of-range",
            "With the input `3`, this line uses the index 10 in an array of 10",
        ),
        (
            "int *v = malloc(n * sizeof *v);\nv[n] = 1; // <--",
            "index-out-of-range",
            "writes past the end of a block of memory, which has room for 3 values",
        ),
        (
            "void set(int *v, int n) {\nv[n] = 1; // <--\n} main: int all[3]; set(all, n);",
            "index-out-of-range",
            "writes past the end of `all`, which has room for 3 values",
        ),
        (
            "int *p = NULL;\n*p = n; // <--",
            "memory-error",
            "this line writes through a pointer that is null",
        ),
        (
            "int count = n - 3;\nprintf(\"%d\", 7 / count); // <--",
            "division-by-zero",
            "Here `count` is 0.",
        ),
        (
            "int big = n * 100000;\nbig = big * big; // <--\nprintf(\"%d\", big);",
            "overflow",
            "`300000 * 300000`, which does not fit in an `int`",
        ),
        (
            "int m;\nungetc(';', stdin);\nscanf(\",%d\", &m); // <--\nprintf(\"%d\", 7 / m);",
            "failed-read",
            "The input goes on with `;`",
        ),
        (
            "int sum; // <--\nwhile (i < n) sum += i++;\nprintf(\"%d\", sum);",
            "unset-variable",
            "`sum`",
        ),
    ];
    check_examples(IN_C, "p.c", in_c, &examples);
}

#[test]
fn the_loop_or_the_recursion_that_does_not_end_is_found() {
    let examples = [
        (
            "for (i = 0; i < 5000; i++) {}\nwhile (n < i) // <--\nfor (argc = 0; argc < 2000;) \
             argc++;",
            "loop-without-progress",
            "`n` stays 3 and `i` stays 5000",
        ),
        (
            "for (i = 0; i < 2; i++)\nwhile (n != 0) { // <--\nn -= 2; puts(\"again\"); }",
            "endless-loop",
            "After 1024 turns, `n` is -2043 and falling.",
        ),
        (
            "while (getchar() != '.') // <--\nputs(\"more\");",
            "loop-past-end-of-input",
            "after the input has run out",
        ),
        (
            "while (i < n) { // <--\nscanf(\"%d\\n\", &argc); putchar('.');\n}",
            "loop-without-progress",
            "`i` stays 0",
        ),
        (
            "while (n != 0) { // <--\nscanf(\"%d\", &n); putchar('.');\n}",
            "loop-past-end-of-input",
            "after the input has run out",
        ),
        (
            "int f(int k) {\nreturn k * f(k - 1); // <--\n} main: n = f(n);",
            "endless-recursion",
            "`f` keeps calling itself until the stack runs out. After 256 calls, `k` is -252",
        ),
        ("for (i = 0; i < 50; i++) {}\nhere: goto here;", "", ""),
    ];
    check_examples(IN_C, "p.c", in_c, &examples);
}

#[test]
fn a_statement_is_blamed_only_for_text_of_its_own() {
    let rest = |first: &str| format!("{first}\nprintf(\"Rest: %.2f %d\\n\", n * 1.1, n * 77);");
    let programs = [
        "printf(\"Sum:%d\\n\", n); // <--",
        "printf(\n\"Total: %d\\n\", // <--\nn);",
        "printf(\"Sum: \");\nprintf(\"%d\", n); // <--",
        "printf(\"Hello! \"); // <--\nprintf(\"Well: Sum: %d\\n\", n);",
        "char label[] = \"sum\";\nprintf(\"%s: %d\\n\", label, n);",
        "for (i = 0; i < 4; i++) putchar(\"Sum:\"[i]);\nprintf(\"%d\\n\", n);",
    ]
    .map(rest);
    let decimals = "printf(\"Sum: %d\\n\", n);\nprintf(\"Rest: %.1f 9\\n\", n - 0.5); // <--";
    let examples = [
        (
            &*programs[0],
            "missing-space",
            "This line leaves out a space after `Sum:`.",
        ),
        (
            &programs[1],
            "wrong-words",
            "prints `Total` where `Sum` is expected",
        ),
        (
            &programs[2],
            "missing-newline",
            "does not start a new line after `3`",
        ),
        (
            &programs[3],
            "extra-text",
            "This line prints `Hello!`, which is not expected.",
        ),
        (
            &programs[4],
            "wrong-capitals",
            "With the input `3`, the program prints `sum`",
        ),
        (
            &programs[5],
            "missing-space",
            "the program leaves out a space",
        ),
        (decimals, "wrong-decimals", "should have 2 decimals"),
    ];
    check_examples(IN_C, "p.c", in_c, &examples);
}

#[test]
fn probes_do_not_break_a_strict_build() {
    let example = (
        "while (i < n) {} /* <-- */",
        "loop-without-progress",
        "`i` stays 0",
    );
    let keys = &format!("{IN_C}\nflags = ['-ansi', '-pedantic', '-Wall', '-Werror']");
    check_examples(keys, "p.c", in_c, &[example]);
}

#[test]
#[ignore = "needs g++"]
fn cpp_programs_are_watched() {
    let frame = |body: &str| {
        format!(
            "#include <iostream>\n#include <vector>\nusing namespace std;\n\
             int main() {{\nint n; cin >> n;\n{body}\n}}\n"
        )
    };
    let examples = [
        (
            "vector<int> v(n); v.reserve(99);\ncout << v[n]; // <--",
            "vector-index-out-of-range",
            "the index 3 where the size is 3",
        ),
        (
            "vector<int> v(n);\ncout << v.at(n); // <--",
            "index-out-of-range",
            "the index 3, in a vector of size 3",
        ),
        (
            "cin.putback('x');\ncin >> n; // <--",
            "failed-read",
            "The input goes on with `x`",
        ),
        (
            "vector<int> v(1);\nwhile (n > 0 && !v.empty()) {} // <--",
            "loop-without-progress",
            "`n` stays 3",
        ),
        (
            "cout << \"Sum = \" << n << endl; // <--\ncout << \"Rest: 1.11 9\\n\";",
            "wrong-punctuation",
            "`=` where `:`",
        ),
    ];
    let keys = "language = 'c++'\nlimits.seconds = 1";
    check_examples(keys, "p.cpp", frame, &examples);
}

#[test]
#[ignore = "needs Python"]
fn python_programs_are_watched() {
    let frame = |body: &str| format!("len = list = n = int(input())\n{body}\n");
    let examples = [
        (
            "v = [1, 2, 3]\nfor i in range(n):\n    print(v[i], v[i + 1]) # <--",
            "index-out-of-range",
            "Here `i + 1` is 3, and `v` has the length 3.",
        ),
        (
            "word = str(n)\nprint(word + n) # <--",
            "string-plus-number",
            "Here `n` is `3` and `word` is `'3'`.",
        ),
        (
            "while True: # <--\n    if n == 0: break\n    n += 1",
            "endless-loop",
            "`n` is 1026 and rising",
        ),
        (
            "def f(k):\n    if k == 0: return 1\n    return f(k) # <--\nf(n)",
            "endless-recursion",
            "From call to call, `k` stays 3.",
        ),
        (
            "if n: print('Sum: ', n) # <--\nprint('Rest: 1.11 9')",
            "wrong-spacing",
            "prints 2 spaces after `Sum:`",
        ),
    ];
    let keys = "language = 'python'\nlimits.seconds = 1";
    check_examples(keys, "p.py", frame, &examples);
}

#[test]
#[ignore = "needs Java"]
fn java_programs_are_watched() {
    let frame = |example: &str| {
        let (above, body) = split(example);
        format!(
            "class P {{\n{above}\npublic static void main(String[] a) {{\n\
             int n = new java.util.Scanner(System.in).nextInt();\n{body}\n}} }}\n"
        )
    };
    let examples = [
        (
            "int[] v = new int[n];\nv[n] = 1; // <--",
            "index-out-of-range",
            "the index 3 in an array of length 3",
        ),
        (
            "String s = \"\" + n + 1; double d = n * 0.5 + n; long sum = n; int f = 1;\n\
             for (int i = 1; i < 20 + n; i++) { s += i; s = n + s; d *= i; sum += i * n;\n\
             f *= i; } // <--\nSystem.out.println(f);",
            "overflow",
            "`479001600 * 13`, which does not fit in an `int`",
        ),
        (
            "int k;\nouter: do { // <--\nk = n; continue outer;\n} while (k > 0);",
            "endless-loop",
            "was still going round",
        ),
        (
            "static int f(int k) {\nreturn 1 + f(k + 1); // <--\n} main: f(n);",
            "endless-recursion",
            "`k` is 258 and rising",
        ),
        (
            "System.out.println(\"sum: \" + n); // <--\nSystem.out.printf(\"Rest: 1.11 9%n\");",
            "wrong-capitals",
            "`sum` where `Sum`",
        ),
    ];
    let keys = "language = 'java'\nlimits.seconds = 1";
    check_examples(keys, "P.java", frame, &examples);
}

#[test]
#[ignore = "runs rustc a dozen times"]
fn rust_programs_are_watched() {
    let frame = |body: &str| {
        format!(
            "fn main() {{\nlet mut line = String::new();\n\
             std::io::stdin().read_line(&mut line).unwrap();\n\
             let n: usize = line.trim().parse().unwrap();\n{body}\n}}\n"
        )
    };
    let examples = [
        (
            "let v = vec![1; n];\nprintln!(\"{}\", v[n]); // <--",
            "index-out-of-range",
            "the index 3 where the length is 3",
        ),
        (
            "let i = 0;\nwhile i < n { // <--\nprintln!(\"{i}\") }",
            "loop-without-progress",
            "`i` stays 0 and `n` stays 3",
        ),
        (
            "println!(\"Sum:{n}\"); // <--\nprintln!(\"Rest: 1.11 9\")",
            "missing-space",
            "after `Sum:`",
        ),
    ];
    let keys = "language = 'rust'\nlimits.seconds = 1";
    check_examples(keys, "p.rs", frame, &examples);
}
