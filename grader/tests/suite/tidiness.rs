//! Leaks, warnings and the rule on allocation, and the memory checks in a project with a Makefile.

use crate::support::{Course, c, check, failures, message};

const MAKE: &str = "build = 'make'\nrun = './prog'";
/// It names the compiler itself, and uses no variable.
const MAKEFILE: (&str, &str) = ("Makefile", "prog: p.c\n\tgcc -c p.c\n\tgcc p.o -o prog\n");

fn course(keys: &str) -> Course {
    Course::with_problem(&format!("files = ['p.c']\n{keys}"), &[("cases/1.out", "")])
}

#[test]
fn a_leak_is_told_at_its_line_and_costs_only_its_penalty() {
    let leaky = c("char *freed = malloc(1);\nstatic char *kept; kept = malloc(8);\nfree(freed);");
    let free = course("").result_of(&[("p.c", &leaky)]);
    assert_eq!(free["score"], 12.0);
    assert_eq!(free["findings"][0]["id"], "memory-leak");
    assert_eq!(free["findings"][0]["location"]["line"], 5);
    for keys in [
        "leak_penalty = 25".to_owned(),
        format!("leak_penalty = 25\n{MAKE}"),
    ] {
        let course = course(&keys);
        let result = course.result_of(&[("p.c", &leaky), MAKEFILE]);
        assert_eq!(result["score"], 9.0, "{keys}");
        assert_eq!(check(&result, "leaks")["location"]["line"], 5);
        // The C library's own buffers are no leak.
        let tidy = c(
            "char *s = malloc(1); s = realloc(s, 900); free(s); getchar(); printf(\" \"); fopen(\"x\", \"w\");",
        );
        assert_eq!(
            course.result_of(&[("p.c", &tidy), MAKEFILE])["score"],
            12.0,
            "{keys}"
        );
    }
}

#[test]
fn a_makefile_project_has_the_memory_checks() {
    let result = course(MAKE).result_of(&[
        ("p.c", &c("char *s = malloc(2);\ns[argc + 1] = 0;")),
        MAKEFILE,
    ]);
    assert_eq!(failures(&result), ["memory: memory-error"]);
    assert_eq!(check(&result, "memory")["location"]["line"], 5);
}

#[test]
fn warnings_cost_their_penalty_once() {
    let (untidy, tidy) = ("int main(void) {\nint a;\nint b;\n}", "int main(void) {}");
    assert_eq!(course("").result_of(&[("p.c", untidy)])["score"], 12.0);
    for keys in [
        "warning_penalty = 50".to_owned(),
        format!("warning_penalty = 50\n{MAKE}"),
    ] {
        let course = course(&keys);
        let result = course.result_of(&[("p.c", untidy), MAKEFILE]);
        assert_eq!(result["score"], 6.0, "{keys}");
        assert_contains!(message(&result, "warnings"), "2 warnings");
        assert_eq!(
            course.result_of(&[("p.c", tidy), MAKEFILE])["score"],
            12.0,
            "{keys}"
        );
    }
}

#[test]
fn a_kit_keeps_its_makefile_beside_a_problem_that_has_its_own() {
    let course = course(&format!(
        "{MAKE}\n[[problem]]\nname = 'q'\npoints = 1\nfiles = ['other.c']"
    ));
    course.write_all(
        "a",
        &[("p/support/Makefile", MAKEFILE.1), ("q/cases/1.out", "")],
    );
    course.run("starter a kit").succeeds();
    course.shell("kit", "make && p/prog && ./other").succeeds();
}

#[test]
fn the_rule_on_allocation_watches_a_run_also_through_a_makefile() {
    let keeping_data_in = |name: &str| {
        c(&format!(
            "int fixed[9], *block = malloc(sizeof fixed), *data = {name};\n\
             for (int i = 0; i < 9; i++) data[i] = i ? data[i - 1] : argc;\nfree(block);"
        ))
    };
    for build in ["", MAKE] {
        let rule = "[[problem.rule]]\nrequire = 'dynamic-allocation'\npenalty = 25";
        let course = course(&format!("{build}\n{rule}"));
        for (name, verdict, score) in [("block", "passed", 12.0), ("fixed", "rule-broken", 9.0)] {
            let result = course.result_of(&[("p.c", &keeping_data_in(name)), MAKEFILE]);
            assert_eq!(
                check(&result, "dynamic-allocation")["verdict"],
                verdict,
                "{build}"
            );
            assert_eq!(result["score"], score, "{build}");
        }
    }
}
