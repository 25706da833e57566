//! Defaults under which a wrong grade could pass unnoticed: the seed, `contains`, the memory check and
//! an edited rubric.

use crate::support::{Course, c, program};

/// The program must print its input, which in the one fresh case is the seed.
fn with_a_generator(course: &Course) {
    let files = [
        ("solution/p.c", &*program("a")),
        ("generator/g.c", &c("puts(argv[1]);")),
    ];
    course.problem("files = ['p.c']\nmemory = false\nfresh_cases = 1", &files);
}

#[test]
fn a_class_gets_a_seed_of_its_own_once_it_has_fresh_cases_and_keeps_it() {
    let files = [("cases/one.in", "1"), ("cases/one.out", "1")];
    let course = Course::with_problem("files = ['p.c']\nmemory = false", &files);
    course.write_class("p.c", [program("1")]);
    let seed_in = |out: &str| {
        course.run(&format!("grade a class --out {out}")).succeeds();
        course.json(&format!("{out}/students/s0/result.json"))["seed"].clone()
    };
    seed_in("out");
    with_a_generator(&course);
    let seed = seed_in("out");
    assert_eq!(course.grades(), ["s0 6 = 6, flagged"]);
    assert_eq!(seed_in("same-work"), seed);
    course.write_class("p.c", [program("a")]);
    assert_eq!(seed_in("out"), seed);
    assert_ne!(seed_in("other-work"), seed);
}

#[test]
fn an_autograder_gives_a_changed_submission_new_fresh_cases() {
    let course = Course::new();
    with_a_generator(&course);
    let expected_of = |answer: &str, flags: &str| {
        course.write("work/p.c", program(answer));
        let run = course.run(&format!("autograde a work --no-diagnose {flags}"));
        let tests = run.json()["tests"].as_array().unwrap().clone();
        let fresh = tests.iter().find(|it| it["name"] == "p: fresh-1").unwrap();
        fresh["output"].to_string()
    };
    assert_ne!(expected_of("-1", ""), expected_of("0 - 1", ""));
    assert_eq!(
        expected_of("-1", "--seed 5"),
        expected_of("0 - 1", "--seed 5")
    );
}

#[test]
fn contains_does_not_pass_a_program_that_gives_every_answer_unnoticed() {
    let answer = |odd: &str, even: &str| {
        c(&format!(
            r#"int n; scanf("%d", &n); printf("%d is %s\n", n, n % 2 ? "{odd}" : "{even}");"#
        ))
    };
    let right = answer("not even", "even");
    let files = [
        ("solution/p.c", &*right),
        ("cases/3.in", "3"),
        ("cases/3.out", "not even"),
        ("cases/4.in", "4"),
        ("cases/4.out", "even"),
    ];
    let course = Course::with_problem(
        "files = ['p.c']\nmemory = false\nchecker = 'contains'",
        &files,
    );
    let both = "even or not even";
    let class = [
        answer("not even!", "even!"),
        answer("not even", "not even"),
        answer(both, both),
    ];
    course.write_class("p.c", class);
    course.run("grade a class --out out").succeeds();
    assert_eq!(
        course.grades(),
        ["s0 12 = 12", "s1 6 = 6", "s2 12 = 12, flagged"]
    );
}

#[test]
fn a_program_that_escapes_the_memory_check_is_flagged() {
    let course = Course::with_problem("files = ['p.c']", &[("cases/one.out", "")]);
    let escape = "#if defined __has_feature\n#if __has_feature(address_sanitizer)\n#error\n#endif\n\
        #elif defined __SANITIZE_ADDRESS__\n#error\n#endif\n";
    course.write_class("p.c", [format!("{escape}{}", c(""))]);
    course.run("grade a class --out out").succeeds();
    assert_eq!(course.grades(), ["s0 12 = 12, flagged"]);
}

#[test]
fn an_edit_to_the_assignment_s_rubric_counts_beside_those_of_markers() {
    let course = Course::new();
    let set_rubric = |items: &str| {
        course.problem(
            &format!("manual = true\nfiles = ['e.txt']\nrubric = [{items}]"),
            &[],
        );
    };
    let grade = |flags: &str| course.run(&format!("grade a class --out out {flags}"));
    set_rubric("{ item = 'good', points = 8 }, { item = 'old', points = 1 }");
    course.write_class("e.txt", ["An essay"]);
    course.write("out/marks/ta.csv", "student,problem,item\ns0,p,good\n");
    grade("").succeeds();
    let markers = course
        .read("out/rubric.csv")
        .replace("8,good", "8,Well argued")
        + "p,own,2,Own\n";
    course.write("out/rubric.csv", &markers);

    set_rubric("{ item = 'good', points = 6 }, { item = 'new', points = 3 }");
    grade("--dry-run").says("s0 p: 8 → 6");
    assert_eq!(course.read("out/rubric.csv"), markers);
    grade("").says("s0 p: 8 → 6");
    let merged = "problem,item,points,text\np,good,6,Well argued\np,own,2,Own\np,new,3,new\n";
    assert_eq!(course.read("out/rubric.csv"), merged);

    course.write("out/rubric.csv", merged.replace("6", "7"));
    grade("").says("s0 p: 6 → 7");
    set_rubric("{ item = 'good', points = 5 }, { item = 'new', points = 3 }");
    grade("").fails_with(
        "`good` of `p` is now 5 for \"good\", but out/rubric.csv:2 has changed it too, to 7",
    );
}
