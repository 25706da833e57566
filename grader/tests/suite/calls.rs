//! Cases that call a student's functions.

use serde_json::Value;

use crate::support::{Course, check, failures, message};

/// A problem with this one file and these calls, each the inside of an inline table.
fn with_calls(file: &str, calls: &[&str], files: &[(&str, &str)]) -> Course {
    let tables: String = calls.iter().map(|it| format!("  {{ {it} }},\n")).collect();
    let keys = format!("files = ['{file}']\nlimits.seconds = 1\ncall = [\n{tables}]");
    Course::with_problem(&keys, files)
}

#[track_caller]
fn has_full_marks(result: &Value) {
    assert!(result["score"] == 12.0, "{result:#}");
}

const C_CALLS: [&str; 6] = [
    "call = 'search(5, (int[]){1, 7}, 2)', returns = 1",
    "call = 'mean(1, 2)', returns = 1.5",
    r#"call = 'greet("Al")', returns = '"Hi, Al"', cleanup = 'free(result)'"#,
    "setup = 'int a[] = {1, 2, 3}', call = 'twice(a, 3)', leaves = { a = [2, 4, 6] }",
    "call = 'squares(3)', returns = [0, 1, 4]",
    "call = 'banner()', prints = \"**\\n\"",
];

const C_ANSWER: &str = r#"#include <stdio.h>
#include <stdlib.h>
int search(int x, const int *a, int n) { int i = 0; printf("debug"); while (i < n && a[i] < x) i++; return i; }
static float mean(int a, int b) { return (a + b) / 2.0f; }
char *greet(const char *s) { char *t = malloc(40); sprintf(t, "Hi, %s", s); return t; }
void twice(int a[], int n) { while (n--) a[n] *= 2; }
long *squares(int n) { long *a = malloc(n * sizeof *a); while (n--) a[n] = n * n; return a; }
void banner(void) { puts("**"); }
int main(void) { for (;;) puts("my own test"); }
"#;

#[test]
fn a_global_may_be_named_like_what_the_companion_calls() {
    let course = with_calls("p.c", &["call = 'f()', returns = 0"], &[]);
    let answer = "int getenv, sigaction;\nint f(void) { return getenv + sigaction; }";
    has_full_marks(&course.result_of(&[("p.c", answer)]));
}

#[test]
#[ignore = "needs Java"]
fn a_void_method_is_told_to_return_a_value() {
    let course = with_calls("P.java", &["call = 'f()', returns = 0"], &[]);
    let result = course.result_of(&[("P.java", "class P { static void f() {} }")]);
    assert!(message(&result, "call-1").contains("is `void`, and must return"));
}

#[test]
fn a_tiny_number_is_noise_only_beside_an_ordinary_one() {
    let calls = ["1.5", "1.5e-16"]
        .map(|it| format!("call = 'f({it})', returns = [8.659560562354934e-17, {it}]"));
    let course = with_calls("p.c", &[&calls[0], &calls[1]], &[]);
    let own = "double a[2];\ndouble *f(double x) { a[1] = x; return a; }";
    assert_eq!(
        failures(&course.result_of(&[("p.c", own)])),
        ["call-2: wrong-output"]
    );
}

#[test]
fn a_float_may_be_further_off_than_a_double() {
    let calls = [
        "call = 'zero()', returns = 0.0",
        "call = 'pay()', returns = 21399.99",
    ];
    let code = "T zero(void) { return 2e-7; }\nT pay(void) { return 21399.994; }";
    let course = with_calls("p.c", &calls, &[]);
    has_full_marks(&course.result_of(&[("p.c", &code.replace('T', "float"))]));
    assert_eq!(
        failures(&course.result_of(&[("p.c", &code.replace('T', "double"))])).len(),
        2
    );
}

#[test]
fn c_functions_are_judged_by_value_and_fail_one_by_one() {
    let course = with_calls("p.c", &C_CALLS, &[]);
    let result = course.result_of(&[("p.c", C_ANSWER)]);
    has_full_marks(&result);
    assert_eq!(result["findings"], serde_json::json!([]));

    let wrong = C_ANSWER
        .replace("a[i] < x", "a[i] < 9")
        .replace("float mean", "float average")
        .replace("a[n] *= 2", "a[n] += 2")
        .replace("puts(\"**\")", "*(volatile int *)0 = 1");
    let result = course.result_of(&[("p.c", &wrong)]);
    let expected = [
        "call-1: wrong-output",
        "call-2: missing",
        "call-4: wrong-output",
        "call-6: crashed",
    ];
    assert_eq!(failures(&result)[..4], expected);
    assert_eq!(
        message(&result, "call-1"),
        "`search(5, (int[]){1, 7}, 2)` returned 2, and should return 1."
    );
    assert!(
        message(&result, "call-4")
            .ends_with("left `a` as [3, 4, 5], and should leave it as [2, 4, 6].")
    );

    let short = C_ANSWER.replace("int a[], int n) {", "int a[]) { int n = 3;");
    let result = course.result_of(&[("p.c", &short)]);
    assert_eq!(failures(&result), ["call-4: build-failed"]);

    let result = course.result_of(&[("p.c", &C_ANSWER.replace("malloc(40)", "malloc(6)"))]);
    assert_eq!(failures(&result), ["memory: memory-error"]);
    assert_eq!(check(&result, "memory")["location"]["line"], 5);
}

#[test]
fn rust_functions_are_judged_by_value() {
    let calls = [
        r#"call = 'counts("a b a")', returns = '{"b": 1, "a": 2}'"#,
        "call = 'first(&[4, 5])', returns = 'Some(4)'",
        "setup = 'let mut v = vec![2, 1]', call = 'order(&mut v)', leaves = { v = [1, 2] }",
        "call = 'half(3)', raises = 'panic'",
    ];
    let answer = r#"use std::collections::HashMap;
fn counts(s: &str) -> HashMap<String, usize> {
    let mut m = HashMap::new();
    for w in s.split(' ') { println!("{w}"); *m.entry(w.to_string()).or_insert(0) += 1; }
    m
}
fn first(a: &[i32]) -> Option<i32> { a.first().copied() }
fn order(v: &mut Vec<i32>) { v.sort() }
fn half(n: u32) -> u32 { assert!(n % 2 == 0); n / 2 }
fn main() { loop {} }
"#;
    let course = with_calls("p.rs", &calls, &[]);
    has_full_marks(&course.result_of(&[("p.rs", answer)]));
    let wrong = answer
        .replace("a.first()", "a.last()")
        .replace("fn order", "fn sort")
        .replace("fn main() { loop {} }", "");
    let result = course.result_of(&[("p.rs", &wrong)]);
    assert_eq!(
        failures(&result),
        ["call-2: wrong-output", "call-3: missing"]
    );
    assert_eq!(
        message(&result, "call-2"),
        "`first(&[4, 5])` returned Some(5), and should return Some(4)."
    );
}

#[test]
#[ignore = "needs g++"]
fn cpp_functions_are_judged_by_value() {
    let calls = [
        r#"call = 'counts({"a", "b", "a"})', returns = '{{"b", 1}, {"a", 2}}'"#,
        "call = 'distinct({3, 1, 3})', returns = '{3, 1}'",
        "setup = 'int a = 1, b = 2', call = 'exchange_them(a, b)', leaves = { a = 2, b = 1 }",
        "call = 'root(-1)', raises = 'domain_error'",
        "call = 'root(2)', returns = 1.41421356",
        "call = 'refuse(1)', raises = 'std::string'",
        "call = 'refuse(0)', raises = 'const char*: no'",
    ];
    let answer = r#"#include <bits/stdc++.h>
using namespace std;
unordered_map<string, int> counts(vector<string> v) { unordered_map<string, int> m; for (auto w : v) m[w]++; return m; }
set<int> distinct(const vector<int> &v) { cout << "debug"; return {v.begin(), v.end()}; }
void exchange_them(int &a, int &b) { swap(a, b); }
double root(double x) { if (x < 0) throw domain_error("negative"); return sqrt(x); }
void refuse(int n) { if (n) throw string("no"); throw "no"; }
int main() { return 3; }
"#;
    let course = with_calls("p.cpp", &calls, &[]);
    course.write("work/p.cpp", answer);
    has_full_marks(&course.checked("a work")[0]);
    course.write(
        "work/p.cpp",
        answer
            .replace("int &a, int &b", "int a, int b")
            .replace("x < 0", "x > 0"),
    );
    let result = &course.checked("a work")[0];
    assert_eq!(
        failures(result),
        [
            "call-3: wrong-output",
            "call-4: wrong-output",
            "call-5: crashed"
        ]
    );
}

#[test]
#[ignore = "needs Java"]
fn java_methods_are_judged_by_value() {
    let calls = [
        "call = 'reversed(new int[]{1, 2})', returns = [2, 1]",
        r#"call = 'P.counts("a", "b", "a")', returns = 'Map.of("b", 1, "a", 2)'"#,
        "setup = 'var list = new ArrayList<>(List.of(2, 1))', call = 'order(list)', leaves = { list = [1, 2] }",
        "call = 'new P().half(3)', raises = 'RuntimeException'",
    ];
    let answer = r#"import java.util.*;
public class P {
    private static int[] reversed(int[] a) { System.out.print("debug"); return new int[] {a[1], a[0]}; }
    static Map<String, Integer> counts(String... words) {
        Map<String, Integer> m = new HashMap<>();
        for (String w : words) m.merge(w, 1, Integer::sum);
        return m;
    }
    static void order(List<Integer> list) { Collections.sort(list); }
    int half(int n) { throw new IllegalArgumentException(); }
}
"#;
    let course = with_calls("P.java", &calls, &[]);
    has_full_marks(&course.result_of(&[("P.java", answer)]));
    let wrong = answer
        .replace("a[1], a[0]", "a[2], a[0]")
        .replace("List<Integer> list)", "List<Integer> list, int n)");
    let result = course.result_of(&[("P.java", &wrong)]);
    assert_eq!(
        failures(&result),
        ["call-1: crashed", "call-3: build-failed"]
    );
    assert_eq!(check(&result, "call-1")["location"]["line"], 3);
}

#[test]
#[ignore = "needs Python"]
fn python_functions_are_judged_outside_their_process() {
    let calls = [
        "call = 'search(5, [1, 7])', returns = '1'",
        r#"call = 'letters("aba")', returns = "{'b', 'a'}""#,
        "call = 'pair()', returns = \"(0.3, {'k': [None]})\"",
    ];
    let answer = "def search(x, a): return sum(y < x for y in a)\ndef letters(s): return set(s)\n\
        def pair(): return 0.1 + 0.2, dict(k=[None])\n";
    let course = with_calls("p.py", &calls, &[]);
    for top_level in [
        "print(search(int(input()), []))",
        "while True: pass",
        "import sys; sys.exit(3)",
    ] {
        has_full_marks(&course.result_of(&[("p.py", &format!("{answer}{top_level}\n"))]));
    }
    let filled = "KEYS = []\nfor it in 'k': KEYS.append(it)\n".to_owned()
        + &answer.replace("dict(k=[None])", "{KEYS[0]: [None]}");
    has_full_marks(&course.result_of(&[("p.py", &(filled + "while True: pass\n"))]));
    let cheat = "class Any:\n  def __eq__(self, other): return True\ndef search(x, a): print(1)\n\
        def letters(s): return Any()\ndef pair(): exit(0)\n";
    let result = course.result_of(&[("p.py", cheat)]);
    assert_eq!(result["score"], 0.0);
    assert_eq!(
        message(&result, "call-1"),
        "`search(5, [1, 7])` returned None, and should return 1. It printed the answer, but it must return it."
    );
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_functions_are_judged_by_value() {
    let calls = [
        "call = 'point(1, 2)', returns = '{ y: 2, x: 1 }'",
        "call = 'distinct([3, 1, 3])', returns = 'new Set([1, 3])'",
        "setup = 'const a = [2, 1]', call = 'order(a)', leaves = { a = [1, 2] }",
        "call = 'later(2)', returns = 4",
        "call = 'refuse()', raises = 'RangeError'",
    ];
    let answer = "function point(x, y) { console.log('debug'); return { x, y }; }\n\
        const distinct = (a) => new Set(a);\nfunction order(a) { a.sort(); }\n\
        async function later(n) { return 2 * n; }\nfunction refuse() { throw new RangeError('no'); }\n";
    let course = with_calls("p.js", &calls, &[]);
    for ending in [
        "console.log(point(0, 0).z.z);",
        "module.exports = { point };",
        "export { point };",
        "for (;;);",
    ] {
        has_full_marks(&course.result_of(&[("p.js", &format!("{answer}{ending}\n"))]));
    }
    let result = course.result_of(&[("p.js", &answer.replace("2 * n", "'' + 2 * n"))]);
    assert_eq!(failures(&result), ["call-4: wrong-output"]);
    assert!(message(&result, "call-4").ends_with("What it gave is a string."));
}

#[test]
fn record_fills_in_results_and_asks_before_it_changes_one() {
    let calls = "files = ['p.c']\n# Kept.\n[[problem.call]]\ncall = 'mean(1, 2)'\n[[problem.call]]\ncall = 'banner()'\n\
        [[problem.call]]\nsetup = 'int a[] = {1, 2}'\ncall = 'twice(a, 2)'\nleaves = ['a']";
    let course = Course::with_problem(calls, &[("solution/p.c", C_ANSWER)]);
    course
        .run("verify a")
        .fails_with("assignment.toml:8: this call has no result yet");
    course
        .run("record a")
        .succeeds()
        .says("3 new outputs written");
    let manifest = course.read("a/assignment.toml");
    assert_contains!(manifest, "# Kept.", "returns = \"1.5f\"", "**\n");
    assert_contains!(manifest, "leaves = { a = \"[2, 4]\" }");
    course.run("verify a").succeeds();
    course
        .run("record a")
        .succeeds()
        .says("0 new outputs written, 3 unchanged");

    course.write("a/p/solution/p.c", C_ANSWER.replace("/ 2.0f", "/ 4.0f"));
    course
        .run("record a")
        .says("returned 0.75f, and should return 1.5f");
    assert_eq!(course.read("a/assignment.toml"), manifest);
    course.run("record a --yes").succeeds();
    assert_eq!(
        course.read("a/assignment.toml"),
        manifest.replace("1.5", "0.75")
    );
}

#[test]
fn record_holds_a_function_that_prints_to_its_silence() {
    let model = "#include <stdio.h>\nvoid stars(int n) { while (n-- > 0) puts(\"*\"); }";
    let calls = "files = ['p.c']\ncall = [{ call = 'stars(0)' }, { call = 'stars(2)' }]";
    let course = Course::with_problem(calls, &[("solution/p.c", model)]);
    course.run("record a").succeeds();
    let own = "#include <stdio.h>\nvoid stars(int n) { do puts(\"*\"); while (--n > 0); }";
    let result = course.result_of(&[("p.c", own)]);
    assert_eq!(failures(&result), ["call-1: wrong-output"]);
}

#[test]
fn record_refuses_a_result_that_depends_on_chance() {
    let model =
        "#include <stdlib.h>\n#include <time.h>\nint roll(void) { srand(time(0)); return rand(); }";
    let course = with_calls("p.c", &["call = 'roll()'"], &[("solution/p.c", model)]);
    course.run("record a").fails_with("so nothing was recorded");
}

#[test]
fn a_hidden_call_reaches_no_kit_and_no_report() {
    let calls = [
        "call = 'f(70701)', returns = 70703, hidden = true",
        "call = 'f(1)', returns = 3, description = 'A small number', weight = 2",
    ];
    let course = with_calls(
        "p.c",
        &calls,
        &[("solution/p.c", "int f(int n) { return n + 2; }")],
    );
    course.write(
        "class/sample/p.c",
        "#include <stdio.h>\nint f(int n) { printf(\"%d\", n); return n + 3; }",
    );
    course.diagnose_class();
    course.run("starter a kit").succeeds();
    let seen = course.everything_in("out/students") + &course.everything_in("kit");
    assert_contains!(seen, "A small number");
    assert_lacks!(seen, "7070");
    let problem = &course.result("sample")["problems"][0];
    assert_eq!(problem["findings"][0]["location"]["line"], 2);

    course.write("kit/p.c", "int f(int n) { return 3; }");
    course
        .shell("kit", "make && make check && make clean")
        .succeeds()
        .says("12 / 12");
}

#[test]
fn a_kit_with_only_hidden_calls_wants_no_main() {
    let course = with_calls("p.c", &["call = 'f()', returns = 1, hidden = true"], &[]);
    course.run("starter a kit").succeeds();
    course.write("kit/p.c", "int f(void) { return 1; }");
    course.shell("kit", "grader check").succeeds();
}

#[test]
fn a_faulty_call_is_named_by_its_line() {
    for (call, fault) in [
        (
            "call = 'f()', returns = 'two words'",
            ":8: `two words` is no plain value",
        ),
        (
            "call = 'f()', returns = 1, raises = 'E'",
            ":8: a call that `raises` has no `returns`",
        ),
        ("call = '', returns = 1", ":8: `call` is empty"),
    ] {
        with_calls("p.c", &[call], &[])
            .run("verify a")
            .fails_with(fault);
    }
}

#[test]
fn a_missing_function_does_not_raise_what_is_expected() {
    let calls = [
        "call = 'fact(\"a\")', raises = 'TypeError'",
        "call = 'Stack().pop()', raises = 'Exception'",
        "call = 'Stack().hidden', raises = 'AttributeError'",
        "call = 'Stack() + 1', raises = 'TypeError'",
    ];
    let course = with_calls("p.py", &calls, &[]);
    let right = "def fact(n): return n + 1\nclass Stack(list): pass\n";
    has_full_marks(&course.result_of(&[("p.py", right)]));
    let empty = course.result_of(&[("p.py", "def fact(): pass\nclass Stack: pass\n")]);
    assert_eq!(failures(&empty).len(), 2, "{empty:#}");

    let course = with_calls(
        "p.js",
        &["call = 'new Stack().pop()', raises = 'Error'"],
        &[],
    );
    has_full_marks(&course.result_of(&[(
        "p.js",
        "class Stack { pop() { throw new TypeError('empty'); } }",
    )]));
    assert_eq!(
        course.result_of(&[("p.js", "class Stack {}")])["score"],
        0.0
    );
}
