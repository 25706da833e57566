//! Flat downloads, in which nobody may get two rows.

use super::*;

/// The rows, with `!` after one that is flagged, or the error. Each file holds the program of its
/// place in the list.
fn rows_for(assignment: &Assignment, names: &str) -> String {
    let files = Vec::from_iter(names.split(',').zip((1..).map(source)));
    let download = match read_class(samples::folder(&files).path(), assignment) {
        Ok(download) => download,
        Err(error) => return format!("{error:#}"),
    };
    let row = |it: &Submission| {
        let number = |selection: Selection| {
            let text = selection.program.map(|it| it.files[0].text.clone());
            let number = (1..=files.len() as u32).find(|&it| Some(program(it)) == text);
            number.map_or("-".to_owned(), |it| it.to_string())
        };
        let numbers = Vec::from_iter(select(assignment, it).into_iter().map(number));
        let flag = if it.flags.is_empty() { "" } else { "!" };
        format!("{} {}{flag}", it.id, numbers.join(" "))
    };
    Vec::from_iter(download.submissions.iter().map(row)).join(", ")
}

#[test]
fn autolab_puts_the_address_inside_a_name_that_has_underscores() {
    for (file, names, rows) in [
        (
            "sum_two.c",
            "1_a@x.edu_sum_two.c,2_a@x.edu_sum_two.c,1_b_c@x.edu_sum_two.c",
            "a@x.edu 2, b_c@x.edu 3",
        ),
        (
            "my_sum_two.c",
            "10_my_a_b@x.edu_sum_two.c,9_my_a_b@x.edu_sum_two.c",
            "a_b@x.edu 1",
        ),
        (
            "01_sum.c",
            "1_a@x.edu_01_sum.c,2_a@x.edu_01_sum.c",
            "a@x.edu 2",
        ),
        (
            "sum.c",
            "21_a@x.edu_1_sum.c,21_a@x.edu_2_sum.c",
            "21_a@x.edu 2",
        ),
        (
            "sum_two.c",
            "a@x.edu_1_sum_two.c,a@x.edu_2_sum_two.c",
            "a@x.edu 2",
        ),
        (
            "sum.c",
            "1_hw_a@x.edu_hand_in.c,2_hw_b@x.edu_hand_in.c",
            "a@x.edu 1, b@x.edu 2",
        ),
    ] {
        let problem = format!("[[problem]]\nname = 'p'\npoints = 1\nfiles = ['{file}']\n");
        assert_eq!(
            rows_for(&samples::assignment_with(&problem, &[]), names),
            rows
        );
    }
}

#[test]
fn one_persons_files_are_merged_where_the_names_show_whose_they_are() {
    for (names, rows) in [
        (
            "a@x.edu_q1_501_sum.c,A@x.edu_q2_507_gcd.c,b@x.edu_q1_502_sum.c",
            "a@x.edu 1 2, b@x.edu 3 -",
        ),
        (
            "a@x.edu_501_sum.c,a@x.edu_507_gcd.c,b@x.edu_502_sum.c",
            "a@x.edu 1 2, b@x.edu 3 -",
        ),
        (
            "a@x.edu_q1_100_sum.c,a@x.edu_q1_99_sum.c,a@x.edu_q2_7_gcd.c",
            "a@x.edu 1 3!",
        ),
        (
            "a@x.edu_q1/sum.c,a@x.edu_q2/gcd.c,b@x.edu_q1/sum.c",
            "a@x.edu 1 2, b@x.edu 3 -",
        ),
        (
            "sum - Ada Sample.c,gcd (1) - Ada Sample.c,sum_bo.c",
            "Ada Sample 1 2, bo 3 -",
        ),
        (
            "AdaLeeSum.c,AdaLeeGcd.c,SumBo.c,GcdBo.c,1001sum.c,1001gcd.c",
            "1001 5 6, AdaLee 1 2, Bo 3 4",
        ),
    ] {
        assert_eq!(rows_for(&assignment(), names), rows);
    }
    let problems = "[[problem]]\nname = 'p1'\npoints = 1\nfiles = ['sum.c']\n\
        [[problem]]\nname = 'p2'\npoints = 1\nfiles = ['gcd.c']\n";
    let names = "AdaLeeP1.c,AdaLeeP2.c,ada_li_p2.c";
    let rows = rows_for(&samples::assignment_with(problems, &[]), names);
    assert_eq!(rows, "AdaLee 1 2, ada_li - 3");
}

#[test]
fn a_download_that_would_split_people_is_refused() {
    for names in [
        "ada_q1_501_sum.c,ada_q2_507_gcd.c,bo_q1_502_sum.c,bo_q2_511_gcd.c",
        "1001_first_sum.c,1001_second_gcd.c,1002_first_sum.c",
        "ada_501_9001_sum.c,ada_507_9002_gcd.c,bo_502_9003_sum.c,bo_511_9004_gcd.c",
        "ada_q1_sum.c,ada_q2_gcd.c",
        "adasum.c,adagcd.c,bosum.c,bogcd.c",
        "501_a@x.edu_q_sum.c,507_a@x.edu_r_gcd.c",
        "ada_p1.c,ada_p2.c,bo_p1.c",
        "ada_1_sum.c,ada_2_sum.c,bo_1_sum.c",
        "AdaLeeP1.c,AdaLeeP2.c",
        "ada1.c,ada2.c,bo1.c,bo2.c",
        "Ada.Lee.part1.c,Ada.Lee.part2.c,Bo.Li.part1.c",
    ] {
        let said = rows_for(&assignment(), names);
        assert!(said.contains("seem to be one student's"), "{names}: {said}");
    }
    let by_problem = rows_for(&assignment(), "sum/ada/sum.c,sum/bo/sum.c,gcd/ada/gcd.c");
    assert!(by_problem.contains("named for problems"), "{by_problem}");
}

#[test]
fn people_with_similar_names_stay_apart_and_a_rare_doubt_is_flagged() {
    for (names, rows) in [
        (
            "Cy_Dunn_sum.c,CyDunn_gcd.c,a_sum.c,a_gcd.c,b_sum.c,c_sum.c",
            "CyDunn - 2!, Cy_Dunn 1 -!, a 3 4, b 5 -, c 6 -",
        ),
        ("s_1_sum.c,s_2_gcd.c,s_3_sum.c", "s_1 1 -, s_2 - 2, s_3 3 -"),
        (
            "ada_a_sum.c,ada_b_gcd.c,bo_sum.c,bo_gcd.c",
            "ada_a 1 -, ada_b - 2, bo 3 4",
        ),
        (
            "a_5/sum.c,a_7/gcd.c,b_6/sum.c",
            "a_5 1 -!, a_7 - 2!, b_6 3 -",
        ),
        (
            "a_1_sum.c,a_2_sum.c,b_1_sum.c,c_1_sum.c,d_1_sum.c",
            "a_1 1 -!, a_2 2 -!, b_1 3 -, c_1 4 -, d_1 5 -",
        ),
    ] {
        assert_eq!(rows_for(&assignment(), names), rows);
    }
}

#[test]
fn a_data_file_that_is_too_large_is_flagged_if_the_program_names_it() {
    let large = vec![b'1'; 9 << 20];
    let download = read(&[
        ("ada/sum.c", b"char *name = \"table.csv\";".to_vec()),
        ("ada/table.csv", large.clone()),
        ("bo/sum.c", source(1)),
        ("bo/table.csv", large),
    ]);
    let flags = Vec::from_iter(download.submissions.iter().map(|it| it.flags.join("")));
    assert_eq!(
        flags,
        [
            "Could not use table.csv: a submission may have 8 MB of data files.",
            ""
        ]
    );
}
