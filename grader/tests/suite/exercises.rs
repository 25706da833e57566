//! Ten ordinary exercises with prompts, and a hundred model-labelled answers to them in five
//! languages.

use crate::support::{Course, files_below, in_project};

#[test]
#[ignore = "needs the compilers of all five languages"]
fn every_correct_answer_loses_at_most_the_wording_share_and_no_wrong_one_does_as_well() {
    let (course, exercises) = (Course::new(), in_project("grader/tests/exercises"));
    let mut students = Vec::new();
    for (path, bytes) in files_below(&exercises) {
        let name = path.to_str().unwrap();
        let Some((problem, file)) = name.split_once("/answers/") else {
            continue;
        };
        let (label, extension) = file.rsplit_once('.').unwrap();
        let student = format!("{problem}--{label}-{extension}");
        course.write(
            &format!("class/{student}/{problem}/{problem}.{extension}"),
            bytes,
        );
        students.push(student);
    }
    assert_eq!(students.len(), 100);
    course
        .run(&format!(
            "grade {} class --out out --no-sanitize",
            exercises.display()
        ))
        .succeeds();
    let surprise = |student: &String| {
        let score = course.result(student)["score"].as_f64().unwrap();
        (student.contains("--correct--") != (score >= 9.0))
            .then(|| format!("{student} scores {score}"))
    };
    assert_eq!(
        Vec::from_iter(students.iter().filter_map(surprise)),
        [""; 0]
    );
    let is_undecided = |student: &&String| {
        let result = course.result(student);
        let mut problems = result["problems"].as_array().unwrap().iter();
        problems.any(|it| it["undecided"] == true)
    };
    let undecided = Vec::from_iter(students.iter().filter(is_undecided));
    assert!(undecided.len() <= 10, "{undecided:?}");
}
