//! Languages that an assignment adds or changes.

use crate::support::{Course, c, message, verdicts};

const SHELL: &str = "files = ['p.sh']\n[language.shell]\nextensions = ['sh']\nrun = 'sh {main}'";
const CASES: [(&str, &str); 2] = [("cases/one.in", "2 3\n"), ("cases/one.out", "5\n")];

#[test]
fn a_language_is_two_keys_and_works_in_a_class_and_a_kit() {
    let course = Course::with_problem(SHELL, &CASES);
    course.write("class/ann/p.sh", "read a b\necho $((a + b))\n");
    course.write("class/bob/Other (1).SH", "read a b\necho $((a * b))\n");
    course.run("grade a class --out out").succeeds();
    assert_contains!(
        course.read("out/grades.csv"),
        "ann,ann,12,12,12,0,\nbob,bob,0,0,12,0,"
    );
    course.run("check a class/bob").says("| sh p.sh");
    course.run("starter a kit --language shell").succeeds();
    assert!(course.read("kit/p.sh").starts_with("# FIXME"));
    course
        .shell("kit", "cp ../class/ann/p.sh . && grader check")
        .succeeds();
}

#[test]
fn a_language_may_build_and_its_errors_have_a_line() {
    let keys = "language = 'own'\n[language.own]\nextensions = ['own']\n\
                build = 'cc -x c {sources} -o made'\nrun = './made'";
    let course = Course::with_problem(keys, &CASES);
    course.write("work/p.own", c("puts(\"5\");"));
    assert_eq!(verdicts(&course.checked("a work")[0]), ["one: passed"]);
    course.write("work/p.own", c("puts(five);"));
    let build = &course.checked("a work")[0]["checks"][0];
    assert_eq!(
        (&build["cause"], &build["errors"][0]["location"]["line"]),
        (&"other".into(), &4.into())
    );
}

#[test]
fn one_key_of_a_shipped_language_can_change_and_that_regrades() {
    let course = Course::new();
    course.write("class/ann/p.c", c("printf(\"%d\\n\", N);"));
    for (value, score) in [(5, 12), (6, 0)] {
        course.problem(
            &format!("language = 'c'\n[language.c]\nflags = ['-DN={value}']"),
            &CASES,
        );
        course.run("grade a class --out out").succeeds();
        assert_contains!(course.read("out/grades.csv"), &format!("ann,ann,{score},"));
    }
}

#[test]
fn a_fault_in_a_language_names_its_line() {
    let course = Course::new();
    for (keys, fault) in [
        (
            SHELL.replace("{main}", "{mian}"),
            "assignment.toml:8: unknown placeholder `mian`. Did you mean `main`?",
        ),
        (
            SHELL.replace("run =", "rnu ="),
            "assignment.toml:8: unknown key `rnu`",
        ),
        (
            SHELL
                .replace("run = 'sh {main}'", "")
                .replace("language.shell", "language.dash"),
            "assignment.toml:6: `dash` is not a shipped language",
        ),
        (
            format!("{SHELL}\nreads = ['lib']"),
            "assignment.toml:9: a path in `reads` must start with `/`",
        ),
        (
            format!("{SHELL}\n[[problem.rule]]\nrequire = 'recursion'\npenalty = 1"),
            "rules need a grammar",
        ),
        (
            SHELL.replace("'sh {", "'no-such-shell {"),
            "needs `no-such-shell`, which is not on PATH",
        ),
    ] {
        course.problem(&keys, &CASES);
        course.write("work/p.sh", "echo 5\n");
        course.run("check a work").fails_with(fault);
    }
}

#[test]
fn a_checker_program_can_report_other_wording_and_extra_credit() {
    let checker = c(
        "char word[40], name[60]; scanf(\"%39s\", word); sprintf(name, \"feedback/%s.txt\", \
         word);\nfputs(\"Say sum.\", fopen(name, \"w\")); return 42;",
    );
    let course = Course::with_problem(
        "language = 'c'\nchecker = 'program'\nextra_credit = 2",
        &CASES,
    );
    course.write("a/p/checker/check.c", checker);
    for (word, score) in [("sum", 12.0), ("wording", 10.8), ("extra_credit", 14.0)] {
        assert_eq!(
            course.answer(&format!("puts(\"{word}\");"))["score"],
            score,
            "{word}"
        );
    }
}

#[test]
fn any_change_to_the_binary_empties_the_cache() {
    let course = Course::with_problem(SHELL, &CASES);
    course.write("class/ann/p.sh", "echo 5\n");
    let grade = "./copy grade a class --out out";
    course
        .shell(
            "",
            &format!("cp \"$(command -v grader)\" copy; {grade}; {grade}"),
        )
        .says("Graded 0 programs");
    course
        .shell("", &format!("echo >> copy; {grade}"))
        .says("Graded 1 program;");
}

#[test]
#[cfg(target_os = "linux")]
fn a_refused_path_is_named_with_the_key_that_allows_it() {
    let course = Course::new();
    course.write("outside/words.txt", "5\n");
    course.shell("", "chmod -R a+rX .").succeeds();
    let path = course.path("outside/words.txt").display().to_string();
    let answer = format!("cat {path}");
    course.problem("files = ['p.sh']", &CASES);
    let refused = course.result_of(&[("p.sh", &answer)]);
    let told = message(&refused, "one");
    assert_contains!(
        told,
        &format!("It was refused {path},"),
        "`reads` under [language.shell]"
    );
    course.problem(
        &format!("files = ['p.sh']\n[language.shell]\nreads = ['{path}']"),
        &CASES,
    );
    assert_eq!(course.result_of(&[("p.sh", &answer)])["score"], 12.0);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_has_rules_and_repeats_its_random_numbers() {
    let course = Course::with_problem(
        "files = ['p.js']\n[[problem.rule]]\nrequire = 'no-loops'\npenalty = 50",
        &CASES,
    );
    assert_eq!(
        course.result_of(&[("p.js", "// for (;;)\nconsole.log(5)")])["score"],
        12.0
    );
    assert_eq!(
        course.result_of(&[("p.js", "for (const n of [5]) console.log(n)")])["score"],
        6.0
    );
    let [first, second] =
        [0; 2].map(|_| course.result_of(&[("p.js", "console.log(Math.random())")]));
    assert_eq!(first, second);
}

#[test]
#[ignore = "needs Node.js"]
fn a_javascript_prompt_is_placed_however_the_program_reads() {
    let course = Course::with_problem("files = ['p.js']\nprompts = 'free'", &CASES);
    for reading in [
        "require('readline').createInterface({ input: process.stdin }).once('line', done)",
        "require('fs').readFile(0, 'utf8', (_, text) => done(text))",
        "done(require('fs').readFileSync(0, 'utf8'))",
    ] {
        // While the timer runs, the program sleeps but does not wait for input.
        let answer = format!(
            "const done = (text) => console.log(text.split(' ').map(Number).reduce((a, b) => a + b));\n             setTimeout(() => {{ console.log('Numbers?'); {reading}; }}, 50);"
        );
        let result = course.result_of(&[("p.js", &answer)]);
        assert_eq!(result["score"], 12.0, "{result}");
    }
}
