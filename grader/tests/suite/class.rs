//! `grader grade`: the roster, the cache, grader errors, interruptions and shards.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Instant;

use crate::support::{Course, MANIFEST, Run, SMALL_SUMS_ONLY, first_failure, program};

fn class_of_three() -> Course {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.hand_in("in/bob", SMALL_SUMS_ONLY, "a + a");
    course.write("in/cy/sum.c", program("a +"));
    course
}

/// No two programs are alike, so each must be run.
fn class_of(size: usize) -> Course {
    let course = Course::new();
    for number in 0..size {
        let sum = ["a + b", SMALL_SUMS_ONLY, "a -"][number % 3];
        course.hand_in(
            &format!("in/s{number}"),
            &format!("{sum} /* {number} */"),
            &format!("a + {}", number + 3),
        );
    }
    course
}

fn start(course: &Course, arguments: &str) -> Child {
    course
        .command(arguments)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(child: Child) -> Run {
    Run::from(child.wait_with_output().unwrap()).succeeds()
}

#[test]
fn a_class_gets_its_grades_and_each_student_a_result() {
    let course = class_of_three();
    course.grade("").says("Read 3 submissions from a folder.");
    let grades = "student,name,sum,twice,total,max,days late,needs a look\n\
                  ann,ann,12,8,20,20,0,\nbob,bob,8,8,16,20,0,\ncy,cy,0,0,0,20,0,\n";
    assert_eq!(course.read("out/grades.csv"), grades);
    let result = course.result("bob");
    assert_eq!(
        (&result["format"], &result["assignment"], &result["score"]),
        (&1.into(), &"hw".into(), &16.0.into())
    );
    assert_eq!(
        first_failure(&course.result("cy")["problems"][1]).0,
        "missing"
    );
    let page = course.read("out/index.html");
    assert_contains!(page, "sum.c:5:", "expected expression");
}

#[test]
fn a_rerun_grades_only_what_changed() {
    let course = class_of_three();
    course.grade("").says("Graded 5 programs; 0 already known.");
    let times = || {
        let paths = course
            .files("out")
            .into_iter()
            .map(|it| course.path("out").join(it.0));
        Vec::from_iter(paths.map(|it| it.metadata().unwrap().modified().unwrap()))
    };
    let first = times();
    course
        .grade("")
        .says("Graded 0 programs; 5 already known.")
        .says("No grade changed.");
    assert_eq!(times(), first, "an unchanged rerun wrote a file");

    course.write("in/cy/sum.c", program("b + a"));
    course
        .grade("")
        .says("Graded 1 program;")
        .says("cy sum: 0 → 12 (new submission)");
    course.write("hw/twice/cases/five.out", "11\n");
    course
        .grade("")
        .says("Graded 2 programs;")
        .says("ann twice: 8 → 0 (problem changed)");

    for (name, _) in course.files("out/cache") {
        fs::write(course.path("out/cache").join(name), "{\"name\": \"cut sho").unwrap();
    }
    course
        .grade("")
        .says("Graded 5 programs;")
        .says("No grade changed.");
}

#[test]
fn a_folder_that_holds_other_things_is_left_alone() {
    let course = class_of_three();
    course.write("mine/grades.csv", "last year's");
    course
        .run("grade hw in --out mine")
        .fails_with("mine holds other things, such as grades.csv");
    assert_eq!(
        course.files("mine"),
        [("grades.csv".into(), b"last year's".to_vec())]
    );
    course
        .run("grade hw in --out in/results")
        .fails_with("is inside the submissions");
    assert!(!course.path("in/results").exists());

    course.grade("");
    course
        .run("grade cs113-hw4 in --out out")
        .fails_with("holds the results of `hw`");
    course
        .run("demo --out out")
        .fails_with("a class that is not the demo's");
    course.write("out/grader-state/options.json", r#"{"format": 2}"#);
    course
        .run("grade hw in --out out")
        .fails_with("options.json has format 2");
}

#[test]
fn the_roster_shows_who_is_missing_and_who_is_unknown() {
    let course = class_of_three();
    course.write(
        "roster.csv",
        "Class list\nLast name;First name;Email\nSample;Ann;ANN@example.edu\n\
         =1+1;;bob@example.edu\nSample;Dee;dee@example.edu\n",
    );
    course.grade("--roster roster.csv");
    let grades = [
        "ann 12 8 = 20",
        "bob 8 8 = 16",
        "cy 0 0 = 0, not on roster",
        "dee@example.edu 0 0 = 0, missing",
    ];
    assert_eq!(course.grades(), grades);
    assert_contains!(
        course.read("out/grades.csv"),
        "ann,Ann Sample,12,8,20,20,0,\nbob,'=1+1,"
    );

    course.write("roster.csv", "student\nann\nbob\nAnn\n");
    course
        .run("grade hw in --out out --roster roster.csv")
        .fails_with("roster.csv:4: `Ann` is already at roster.csv:2");
    course.grade("").says("Remembered: --roster roster.csv");
    assert_eq!(course.grades(), grades);
    course.grade("--roster none");
    assert_eq!(course.grades().len(), 3);
    assert!(!course.path("out/students/dee@example.edu").exists());
}

#[test]
fn a_canvas_gradebook_serves_as_the_roster() {
    let course = Course::new();
    course.write("in/sampleann_101_9001_sum.c", program("a + b"));
    course.write("in/samplebob_LATE_102_9002_sum.c", program("a + b"));
    let gradebook = "Student,ID,SIS User ID,Section,Sums (7)\n,,,,Manual Posting\n    Points \
        Possible,,,,20\n\"Sample, Ann\",101,102,A,\n\"Sample, Bob\",102,101,A,\n\
        \"Sample, Cy\",103,7,A,\n\"Student, Test\",104,,A,\n";
    course.write("canvas.csv", gradebook);
    course
        .grade("--roster canvas.csv")
        .says("Canvas marks this late");
    let class = course.json("out/class.json");
    let student = |s: &serde_json::Value| {
        format!(
            "{} {} {}",
            s["person"]["site_id"], s["name"], s["handed_in"]
        )
    };
    let mut students = Vec::from_iter(class["students"].as_array().unwrap().iter().map(student));
    students.sort();
    assert_eq!(
        students,
        [
            r#""101" "Sample, Ann" true"#,
            r#""102" "Sample, Bob" true"#,
            r#""103" "Sample, Cy" false"#
        ]
    );
}

#[test]
fn a_grader_error_is_no_zero_is_not_cached_and_spares_the_others() {
    let course = class_of_three();
    course.write(
        "hw/assignment.toml",
        format!("{MANIFEST}checker = \"program\"\n"),
    );
    let checker = "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", &n); return n == 13 \
        ? 1 : n == 10 ? 42 : 43; }\n";
    course.write("hw/twice/checker/check.c", checker);
    course.write("in/bob/twice.c", program("13"));
    course
        .run("grade hw in --out out")
        .fails_with("the grader failed on 1 student");
    assert_eq!(
        course.grades(),
        ["ann 12 8 = 20", "bob 8 _ = _, grader error", "cy 0 0 = 0"]
    );
    let result = course.result("bob");
    assert!(
        result["score"].is_null()
            && course.json("out/class.json")["students"][1]["score"].is_null()
    );
    assert_eq!(
        result["problems"][1]["checks"][0]["verdict"],
        "grader-error"
    );
    course
        .run("grade hw in --out out")
        .says("Graded 1 program;")
        .fails_with("bob twice");

    course.write(
        "out/overrides.csv",
        "student,problem,score,comment\nbob,twice,3,\n",
    );
    course.grade("");
    assert_eq!(course.grades()[1], "bob 8 3 = 11, grader error");
}

#[test]
fn a_broken_model_stops_the_run_before_anyone_is_graded() {
    let course = class_of_three();
    course.write("hw/sum/solution/sum.c", program("a - b"));
    course.run("grade hw in --out out").fails_with("model");
    assert!(!course.path("out").exists());
}

#[test]
fn killed_runs_and_any_number_of_jobs_give_the_same_grades() {
    let course = class_of(5);
    let started = Instant::now();
    course.run("grade hw in --out calm --jobs 1").succeeds();
    let whole_run = started.elapsed();
    let mut seed = 5_u32;
    for round in 0..12 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let mut child = start(
            &course,
            &format!("grade hw in --out out --jobs {}", 1 + round % 4),
        );
        std::thread::sleep(whole_run.mul_f64(f64::from(seed) / f64::from(u32::MAX) / 3.0));
        child.kill().unwrap();
        assert_ne!(
            child.wait().unwrap().code(),
            Some(2),
            "a killed run left the folder unusable"
        );
    }
    course.grade("--jobs 7");
    assert_eq!(
        course.read("out/grades.csv"),
        course.read("calm/grades.csv")
    );
    assert_eq!(
        course.grades()[..3],
        ["s0 12 0 = 12", "s1 8 0 = 8", "s2 0 8 = 8"]
    );
    assert!(
        course.files("out/students") == course.files("calm/students"),
        "the reports differ"
    );
}

#[test]
fn runs_at_the_same_time_share_one_folder() {
    let course = class_of(3);
    let children: Vec<Child> = (0..3)
        .map(|_| start(&course, "grade hw in --out out"))
        .collect();
    children.into_iter().for_each(|child| drop(finish(child)));
    assert_eq!(
        course.grades(),
        ["s0 12 0 = 12", "s1 8 0 = 8", "s2 0 8 = 8"]
    );
    course
        .grade("")
        .says("Graded 0 programs;")
        .says("No grade changed.");
}

#[test]
fn shards_fill_the_cache_and_a_plain_run_grades_what_a_lost_one_left() {
    let course = class_of(7);
    let [first, last] = [0, 2].map(|index| {
        start(
            &course,
            &format!("grade hw in --out out --seed 9 --shard {index}/3"),
        )
    });
    finish(first).says("Graded 6 programs;");
    finish(last).says("Graded 4 programs;");
    assert!(!course.path("out/grades.csv").exists() && !course.path("out/students").exists());
    course
        .grade("")
        .says("Remembered: --seed 9")
        .says("Graded 4 programs; 10 already known.");
    course.run("grade hw in --out single --seed 9").succeeds();
    assert_eq!(
        course.read("out/grades.csv"),
        course.read("single/grades.csv")
    );
    course
        .run("grade hw in --out out --shard 3/3")
        .fails_with("from 0 to N-1");
}

#[test]
#[ignore = "grades and diagnoses a whole class"]
fn the_demo_shows_each_kind_of_outcome() {
    let course = Course::new();
    let run = course
        .run("demo")
        .succeeds()
        .says("demo-results/index.html");
    for (student, outcome) in [
        ("sample-01", "110"),
        ("sample-03", "wraps-at-edges"),
        ("sample-04", "no-loops"),
        ("sample-07", "build failed"),
        ("sample-08", "crashed"),
        ("sample-09", "timed out"),
        ("sample-10", "missing"),
        ("sample-13", "nothing handed in"),
    ] {
        let line = run.stdout.lines().find(|line| line.starts_with(student));
        assert_contains!(line.unwrap(), outcome);
    }
    let pairs = course.read("demo-results/similarity.csv");
    let first = pairs.lines().nth(1).unwrap();
    assert!(first.starts_with("life,sample-11,sample-12,"), "{pairs}");
    // The repair that it suggests.
    let mended = course
        .read("demo-results/sample-class/sample-07/hw4-madlib.c")
        .replace("ftell(fp)", "ftell(fp);");
    course.write("demo-results/fixes/sample-07/hw4-madlib.c", mended);
    let again = course
        .run("grade cs113-hw4 demo-results/sample-class --out demo-results")
        .succeeds();
    again
        .says("Graded 1 program;")
        .says("sample-07 madlib: 0 → 2");
}
