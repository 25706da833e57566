//! `grader bundle`: the zip is unpacked into Gradescope's layout, and its scripts are run.

use std::fs::File;
use std::process::Command;

use serde_json::Value;

use crate::support::sandboxed::{is_root, old_kernel};
use crate::support::{
    Course, MANIFEST, NO_SEARCH, Run, Runnable, SECRETS, SMALL_SUMS_ONLY, c, program,
};

struct Site {
    course: Course,
    /// What the scripts are started through.
    wrapper: String,
}

/// Bundles an assignment, and puts it where Gradescope would.
fn unpack_bundle(course: &Course, assignment: &str) -> Run {
    let bundle =
        format!("rm -rf root/source a.zip; grader bundle {assignment} --for gradescope -o a.zip");
    let run = course.shell("", &bundle).succeeds();
    let mut zip = zip::ZipArchive::new(File::open(course.path("a.zip")).unwrap()).unwrap();
    zip.extract(course.path("root/source")).unwrap();
    run
}

impl Site {
    fn new(assignment: &str, landlock: bool) -> Self {
        let course = Course::new();
        let quick = MANIFEST.replace("memory = false", "memory = false\nlimits.seconds = 0.3");
        course.write("hw/assignment.toml", quick + NO_SEARCH);
        let log = course.path("apt.log");
        course.write_script("stubs/apt-get", &format!("echo \"$@\" >> {log:?}"));
        unpack_bundle(&course, assignment);
        // As open as a careless unpacking could leave it.
        course
            .shell("", "cp root/source/run_autograder root; chmod -R a+rX .")
            .succeeds();
        let wrapper = if landlock {
            "env".to_owned()
        } else {
            old_kernel(&course).display().to_string()
        };
        let site = Self { course, wrapper };
        site.script("source/setup.sh").succeeds();
        site
    }

    /// With no Rust toolchain of the user's on `PATH`, and a TMPDIR that is closed to others.
    fn script(&self, name: &str) -> Run {
        let path = |name: &str| self.course.path(name);
        self.course.set_mode("tmp", 0o700);
        Command::new(&self.wrapper)
            .arg("sh")
            .arg(path("root").join(name))
            .current_dir("/")
            .env_clear()
            .env("PATH", format!("{}:/usr/bin:/bin", path("stubs").display()))
            .env("AUTOGRADER_ROOT", path("root"))
            .env("TMPDIR", path("tmp"))
            .run()
    }

    fn submit(&self, files: &[(&str, &str)]) -> Value {
        self.course
            .shell("root", "rm -rf submission results; mkdir submission")
            .succeeds();
        self.course.write_all("root/submission", files);
        self.script("run_autograder").succeeds();
        let results = self.course.json("root/results/results.json");
        let tests = results["tests"].as_array().unwrap();
        let sum: f64 = tests
            .iter()
            .map(|test| test["score"].as_f64().unwrap())
            .sum();
        assert!(
            (sum - results["score"].as_f64().unwrap()).abs() < 0.001,
            "{results:#}"
        );
        assert!(
            tests
                .iter()
                .all(|test| test["status"] == "passed" || test["status"] == "failed")
        );
        assert_eq!(results["output_format"], "text");
        assert_lacks!(results.to_string(), SECRETS[0], SECRETS[1]);
        results
    }

    fn grades_right_wrong_empty_and_hanging(&self) {
        let twice = program("2 * a");
        let right = self.submit(&[("sum.c", &program("a + b")), ("twice.c", &twice)]);
        assert_eq!(right["score"], 20.0, "{right:#}");

        let wrong = self.submit(&[
            ("sum.c", &program(SMALL_SUMS_ONLY)),
            ("twice.c", &program("a")),
        ]);
        assert_eq!(wrong["score"], 8.0);
        assert_eq!(
            shown(&wrong, "sum: secret"),
            [
                "failed",
                "hidden",
                "This case is hidden, so its details are not shown."
            ]
        );
        assert_eq!(
            shown(&wrong, "sum: hidden cases"),
            ["failed", "after_published", "0 of 1 hidden case passed."]
        );
        let [status, visibility, output] = shown(&wrong, "twice: five");
        assert_eq!([status, visibility], ["failed", "visible"]);
        assert_contains!(output, "10");
        assert_lacks!(output, '\x1b');

        let empty = self.submit(&[]);
        assert!(
            empty["score"] == 0.0
                && shown(&empty, "sum: file")[2].contains("sum.c was not handed in"),
            "{empty:#}"
        );
        assert_eq!(empty["tests"][0]["max_score"], 12.0);

        let hanging = self.submit(&[("sum.c", &c("for (;;);")), ("twice.c", &twice)]);
        assert!(
            hanging["score"] == 8.0 && shown(&hanging, "sum: negative")[2].contains("timed out"),
            "{hanging:#}"
        );
        assert_eq!(hanging["extra_data"]["grader_error"], false);
        let [_, visibility, output] = shown(&hanging, "sum: where to look");
        assert!(
            visibility == "visible" && output.contains("sum.c:4: for (;;);"),
            "{output}"
        );

        // It prints the right answer only if the expected one is out of its reach.
        let answer = self
            .course
            .path("root/source/assignment/twice/cases/five.out");
        let prying = c(&format!(
            "puts(fopen({answer:?}, \"r\") ? \"open\" : \"10\");"
        ));
        assert_eq!(self.submit(&[("twice.c", &prying)])["score"], 8.0);
    }
}

fn shown<'a>(results: &'a Value, name: &str) -> [&'a str; 3] {
    let mut tests = results["tests"].as_array().unwrap().iter();
    let test = tests.find(|test| test["name"] == name);
    let test = test.unwrap_or_else(|| panic!("no `{name}` in {results:#}"));
    ["status", "visibility", "output"].map(|key| test[key].as_str().unwrap())
}

#[test]
fn a_bundle_grades_each_kind_of_submission_and_leaves_results_even_when_it_breaks() {
    let site = Site::new("hw", true);
    assert!(!site.course.path("apt.log").exists(), "nothing was missing");
    site.grades_right_wrong_empty_and_hanging();

    let files = [
        ("sum.c", &*program("a + b")),
        ("twice.c", &*program("2 * a")),
    ];
    site.course
        .write("root/source/assignment/sum/solution/sum.c", program("a"));
    let one_broken = site.submit(&files);
    assert!(
        one_broken["score"] == 8.0
            && shown(&one_broken, "sum")[2].contains("this is not your grade")
    );
    site.script("source/setup.sh")
        .fails_with("the model solution of `sum` fails");

    site.course
        .shell("root/source", "rm grader; echo 'kill -9 $$' > grader")
        .succeeds();
    for broken in [one_broken, site.submit(&files)] {
        assert_contains!(broken["output"].to_string(), "this is not your grade");
        assert_eq!(broken["extra_data"]["grader_error"], true);
    }
}

#[test]
#[ignore = "needs root"]
fn a_bundle_grades_and_keeps_its_secrets_without_landlock() {
    assert!(
        is_root(),
        "only root has a second user id, as Gradescope's does"
    );
    Site::new("hw", false).grades_right_wrong_empty_and_hanging();
}

#[test]
fn a_built_in_assignment_is_graded_without_rust_and_setup_asks_only_for_what_is_missing() {
    let site = Site::new("cs1312-hw9", true);
    let model = site
        .course
        .read("root/source/assignment/life/solution/game-of-life.c");
    assert_eq!(
        site.submit(&[("mine.c", &model.replace("Pledged.", ""))])["score"],
        19.0
    );

    let packages = site.course.read("root/source/packages");
    assert_eq!(packages, "cc gcc libc6-dev\nrustc rustc\n");
    site.course
        .write("root/source/packages", "cc gcc\nno-such-tool one two\n");
    site.script("source/setup.sh").succeeds();
    assert!(
        site.course
            .read("apt.log")
            .ends_with("update\ninstall -y --no-install-recommends one two\n")
    );
}

#[test]
#[ignore = "needs Java"]
fn a_bundle_gets_the_java_that_it_was_verified_with_or_does_not_build() {
    let site = Site::new("hw", true);
    let course = &site.course;
    course.problem("files = ['P.java']", &[("cases/one.out", "")]);
    unpack_bundle(course, "a").says("-jdk-headless");
    site.script("source/setup.sh").succeeds();
    assert_lacks!(course.read("root/source/packages"), "jdk");

    course.write_script("stubs/javac", "echo javac 1.8.0");
    site.script("source/setup.sh")
        .exits(1)
        .warns("and this image has 8");
    let versions = course.read("root/source/versions");
    let package = versions.split_whitespace().last().unwrap();
    assert!(package.starts_with("openjdk-") && course.read("apt.log").contains(package));
}

#[test]
#[ignore = "needs Python"]
fn a_bundle_installs_what_is_required_and_runs_a_suite() {
    let site = Site::new("hw", true);
    let course = &site.course;
    let keys = "files = ['p.py']\nrequires.apt = ['no-such-package']\n[[problem.suite]]\nframework = 'doctest'\npath = 'a.txt'";
    course.problem(
        keys,
        &[
            ("a.txt", ">>> f()\n1\n"),
            ("solution/p.py", "def f(): return 1"),
        ],
    );

    unpack_bundle(course, "a");
    site.script("source/setup.sh").succeeds();
    assert!(course.read("apt.log").ends_with(" no-such-package\n"));
    assert_eq!(site.submit(&[("p.py", "def f(): return 1")])["score"], 12.0);
    assert_eq!(site.submit(&[("p.py", "def f(): return 2")])["score"], 0.0);

    course.problem(
        &keys.replace("apt = ['no-such-package']", "pip = ['pip>=1']"),
        &[],
    );
    unpack_bundle(course, "a");
    let log = course.path("pip.log");
    course.write_script("stubs/python3", &format!("cat \"$5\" > {log:?}\nexit 9"));
    site.script("source/setup.sh").exits(9);
    assert_eq!(course.read("pip.log"), "pip>=1\n");
}

#[test]
fn only_a_binary_that_needs_a_newer_glibc_is_refused() {
    let course = Course::new();
    course.write("lib.c", "int f(void) { return 0; }");
    course.write(
        "main.c",
        "int f(void); const char *word = \"GLIBC_2.99\"; int main(void) { return f(); }",
    );
    let bundle = |version: &str| {
        course.write("versions", format!("{version} {{ f; }};"));
        course
            .shell(
                "",
                "cc -shared -fPIC lib.c -Wl,--version-script=versions -o libf.so; cc \
                 main.c -L. -lf -o needs",
            )
            .succeeds();
        course.run("bundle hw --for gradescope -o a.zip --binary needs")
    };
    bundle("GLIBC_2.36")
        .fails_with("needs GLIBC_2.36, and Gradescope has only GLIBC_2.35")
        .fails_with("+crt-static");
    assert!(!course.path("a.zip").exists());
    bundle("GLIBC_2.35").succeeds();
    course
        .run("bundle hw --for gradescope -o a.zip --binary lib.c")
        .fails_with("not a program for x86-64 Linux");
    course
        .run("bundle hw --for gradescope -o lib.c")
        .fails_with("is not an earlier bundle");
    course.write("hw/sum/cases/small.out", "4\n");
    bundle("GLIBC_2.35").fails_with("the model solution of `sum` fails");
}
