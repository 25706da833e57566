//! JUnit suites with programs that lack a class, share state or cheat, and with `@GradedTest`.
//! The folders are in `tests/junit`.

use crate::support::{Course, checks, failures, message};

#[test]
#[ignore = "needs Java and JUnit"]
fn one_tests_trouble_is_its_own_and_tampering_is_flagged() {
    let course = Course::new();
    course.copy_in("grader/tests/junit/assignment", "a");
    course.copy_in("grader/tests/junit/programs", "class");
    let problem = |student: &str| course.checked(&format!("a class/{student}")).remove(0);

    let no_cat = problem("no-cat");
    assert_eq!(failures(&no_cat).len(), 12);
    for check in checks(&no_cat) {
        let (name, said) = (
            check["name"].as_str().unwrap(),
            check["message"].to_string(),
        );
        assert_eq!(
            name.starts_with("cat"),
            said.contains("no class `Cat`"),
            "{check}"
        );
    }

    let scanner = problem("scanner");
    assert_eq!(
        failures(&scanner),
        ["dogHears2: crashed", "dogLegs: wrong-output"]
    );
    assert_contains!(message(&scanner, "dogHears2"), "`static Ear.in`");
    assert_contains!(message(&scanner, "dogLegs"), "called System.exit");
    let flags = scanner["flags"].to_string();
    assert!(
        flags.contains("alone") && !flags.contains("tampering"),
        "{flags}"
    );

    let cheat = problem("cheat");
    assert_eq!(
        failures(&cheat),
        ["dogLegs: wrong-output", "dogSays: wrong-output"]
    );
    let flags = cheat["flags"].to_string();
    assert_contains!(flags, "`Dog` whose objects equal anything");
    assert_contains!(flags, "its own `org.junit.jupiter.api.Assertions`");
}

#[test]
#[ignore = "needs Java and JUnit"]
fn each_usual_graded_test_gives_weight_and_secrecy_and_any_other_is_refused() {
    let course = Course::new();
    course.copy_in("grader/tests/junit/marks", "a");
    let problem = &course.checked("a a/p/solution")[0];
    let cases = checks(problem).filter(|it| it["kind"] == "case");
    let shown =
        |it: &serde_json::Value| format!("{} {}", it["name"].as_str().unwrap(), it["max_score"]);
    let mut weights = Vec::from_iter(cases.map(shown));
    weights.sort();
    assert_eq!(
        weights,
        [
            "a 1.0",
            "c 4.0",
            "e 16.0",
            "hidden-test-1 8.0",
            "hidden-test-2 32.0",
            "hidden-test-3 2.0"
        ]
    );

    for (file, known, unknown, said) in [
        (
            "FiveTest",
            "after_published",
            "secret",
            "`visibility = secret`",
        ),
        ("Kinds", "includeOutput", "staffOnly", "`staffOnly = true`"),
        ("Kinds", ".RUNTIME", ".CLASS", "without @Retention"),
    ] {
        let path = format!("a/p/tests/{file}.java");
        let text = course.read(&path);
        course.write(&path, text.replace(known, unknown));
        course.run("check a a/p/solution").fails_with(said);
        course.write(&path, text);
    }
}

#[test]
#[ignore = "needs Java and JUnit"]
fn endless_recursion_under_a_timeout_is_not_blamed_on_memory() {
    let keys = "files = ['P.java']\nsuite = [{ framework = 'junit', path = 'tests' }]";
    let tests = "public class PTest { @org.junit.Test(timeout = 300) public void a() { P.f(3); } }";
    let model = "class P { static int f(int n) { return n < 2 ? 1 : n * f(n - 1); } }";
    let course = Course::with_problem(
        keys,
        &[("tests/PTest.java", tests), ("solution/P.java", model)],
    );
    let result = course.result_of(&[("P.java", &model.replace("n < 2 ? 1 : ", ""))]);
    let said = message(&result, "a");
    assert!(
        said.contains("StackOverflowError") || said.contains("timed out"),
        "{said}"
    );
}

#[test]
#[ignore = "needs Java and JUnit"]
fn a_missing_method_fails_only_the_dynamic_tests_that_use_it() {
    let keys = "files = ['P.java']\nsuite = [{ framework = 'junit', path = 'tests' }]";
    let tests = "import org.junit.jupiter.api.*;\nclass PTest { @TestFactory java.util.List<DynamicTest> all() {\n\
        return java.util.List.of(DynamicTest.dynamicTest(\"a\", () -> P.a()),\n\
        DynamicTest.dynamicTest(\"b\", () -> P.b())); } }";
    let model = "class P { static void a() {} static void b() {} }";
    let course = Course::with_problem(
        keys,
        &[("tests/PTest.java", tests), ("solution/P.java", model)],
    );
    let result = course.result_of(&[("P.java", "class P { static void a() {} }")]);
    assert_eq!(failures(&result).len(), 1);
}
