//! Which file answers which problem.

use super::*;

#[test]
fn a_clean_submission_has_no_notes() {
    let [a, b, c] = [program(1), program(2), program(3)];
    let all = selected(
        THREE,
        &[
            ("hw4-koch.c", &a),
            ("hw4-madlib.c", &b),
            ("hw4/hw4-life.c", &c),
        ],
    );
    assert_eq!(mains(&all), [&a, &b, &c]);
    assert!(
        all.iter()
            .all(|it| it.notes.is_empty() && it.flags.is_empty() && it.missing.is_empty()),
        "{all:?}"
    );
}

#[test]
fn an_untidy_name_is_graded_as_the_one_asked_for() {
    for name in [
        "HW4-Life.C",
        "hw4-life (1).c",
        "hw4-life.c.txt",
        "hw4_life.c",
        "hw4life.c",
        "Life.c",
        "ada_hw4-life_final.c",
        "life/main.c",
        "hw4-life.txt",
        "hw4-life",
    ] {
        let all = selected(THREE, &[(name, &program(1))]);
        assert_eq!(mains(&all), ["", "", &program(1)], "{name}");
        assert_eq!(names(&all[2]), ["hw4-life.c"]);
        assert_says(&all[2].notes, &[name, "graded as hw4-life.c"]);
        assert!(all.iter().all(|it| it.flags.is_empty()), "{name}: {all:?}");
    }
}

#[test]
fn two_files_that_could_be_the_one_are_both_named() {
    for other in ["hw4-life (1).c", "old/hw4-life.c", "HW4-LIFE.c.txt"] {
        let all = selected(THREE, &[("hw4-life.c", &program(1)), (other, &program(2))]);
        assert_eq!(mains(&all)[2], program(1));
        assert_says(&all[2].flags, &["Both hw4-life.c and", other]);
        let same = selected(THREE, &[("hw4-life.c", &program(1)), (other, &program(1))]);
        assert!(same[2].flags.is_empty());
    }
}

#[test]
fn a_lone_program_under_another_name_is_taken_only_without_doubt() {
    let [a, b, c] = [program(1), program(2), program(3)];
    let sum = one("files = ['sum.c']");
    let lone = selected(&sum, &[("ada.c", &a), ("a.out", "\x7FELF"), ("ada.c~", &b)]);
    assert_eq!(
        (mains(&lone), names(&lone[0])),
        (vec![a.as_str()], vec!["sum.c"])
    );
    assert_eq!(
        mains(&selected(&sum, &[("ada.c", "int mian() {}")])),
        ["int mian() {}"]
    );

    let two = selected(&sum, &[("a.c", &a), ("b.c", &b)]);
    assert_eq!(mains(&two), [""]);
    assert_says(&two[0].flags, &["a.c or b.c"]);
    assert_eq!(
        mains(&selected(THREE, &[("snowflake.c", &a)])),
        ["", "", ""]
    );
    let last = selected(
        THREE,
        &[
            ("snowflake.c", &a),
            ("hw4-madlib.c", &b),
            ("hw4-life.c", &c),
        ],
    );
    assert_eq!(mains(&last), [&a, &b, &c]);
    assert_says(&last[0].flags, &["snowflake.c"]);
    let draft = selected(
        THREE,
        &[("life-old.c", &a), ("hw4-madlib.c", &b), ("hw4-life.c", &c)],
    );
    assert_eq!(mains(&draft), ["", &b, &c]);
}

#[test]
fn content_tells_programs_apart_whatever_their_names() {
    for (life, random) in [
        ("game-of-life.c", "game-of-life-random.c"),
        ("b.c", "a.c"),
        ("1/main.c", "2/main.c"),
        ("game-of-life-starter.c", "game-of-life-2.c"),
        ("game-of-life-random.c", "game-of-life.c"),
    ] {
        let all = selected(BY_CONTENT, &[(life, LIFE), (random, RANDOM)]);
        assert_eq!(mains(&all), [LIFE, RANDOM], "{life}");
        assert_eq!(names(&all[1]), ["game-of-life-random.c"]);
        assert_eq!(all[0].flags.is_empty(), !life.contains("random"), "{all:?}");
    }
    assert_eq!(
        mains(&selected(BY_CONTENT, &[("hw9.c", RANDOM)])),
        ["", RANDOM]
    );
}

#[test]
fn names_decide_where_content_cannot() {
    let (life_with_rand, own_generator) = (
        "int main(void) { life(); } int unused() { rand(); }",
        program(5),
    );
    let both = selected(
        BY_CONTENT,
        &[("life.c", life_with_rand), ("part2.c", RANDOM)],
    );
    assert_eq!(mains(&both), [life_with_rand, RANDOM]);
    let neither = selected(
        BY_CONTENT,
        &[("part1.c", LIFE), ("game-of-life-random.c", &own_generator)],
    );
    assert_eq!(mains(&neither), [LIFE, &own_generator]);
    let alone = selected(BY_CONTENT, &[("game-of-life.c", life_with_rand)]);
    assert_eq!(mains(&alone), [life_with_rand; 2]);
    assert_says(&alone[0].flags, &["both life and random"]);
}

#[test]
fn a_shared_library_that_calls_rand_does_not_confuse_the_two() {
    let (life, random) = ("int main() { step(); }", "int main() { fill(); step(); }");
    let library = "void step() {}\nvoid fill() { rand(); }";
    let all = selected(
        BY_CONTENT,
        &[("life.c", life), ("random.c", random), ("board.c", library)],
    );
    assert_eq!(mains(&all), [life, random]);
    assert_eq!(names(&all[0]), ["game-of-life.c", "board.c"]);
}

#[test]
fn unchanged_starter_code_gives_way_to_the_real_answer() {
    let signed = format!("// Pledged.\r\n{STARTER}");
    for starter in ["game-of-life-starter.c", "game-of-life.c"] {
        let all = selected(
            BY_CONTENT,
            &[(starter, &signed), ("z.c", LIFE), ("r.c", RANDOM)],
        );
        assert_eq!(mains(&all), [LIFE, RANDOM]);
        assert!(all[0].flags.is_empty(), "{all:?}");
    }
    assert_eq!(
        mains(&selected(
            BY_CONTENT,
            &[("game-of-life-starter.c", STARTER)]
        )),
        [STARTER, ""]
    );
    assert_eq!(
        mains(&selected(
            THREE,
            &[("hw4-life.c", STARTER), ("my-life.c", LIFE)]
        ))[2],
        LIFE
    );
    assert_eq!(
        mains(&selected(
            THREE,
            &[("hw4-life.c", ""), ("hw4-life (1).c", LIFE)]
        ))[2],
        LIFE
    );
}

#[test]
fn calls_are_made_though_the_first_file_is_missing() {
    let manifest = "format = 1\n[[problem]]\nname = 'sum'\npoints = 1\nfiles = ['a.c', 'b.c']\n\
        call = [{ call = 'b()', returns = 1 }]";
    let assignment =
        crate::load::open(samples::folder(&[("assignment.toml", manifest)]).path()).unwrap();
    let folder = samples::folder(&[("b.c", "int b(void) { return 1; }")]);
    let submission = crate::intake::read_one(folder.path(), &assignment).unwrap();
    let all = select(&assignment, &submission);
    assert_eq!(names(&all[0]), ["b.c"]);
    assert_says(&all[0].flags, &["a.c", "not handed in"]);
}

#[test]
fn any_name_is_kept_and_java_gets_the_name_of_its_class() {
    let any = one("language = ['c', 'java', 'python', 'rust']");
    let java = "public class Adder { public static void main(String[] a) { new Pair(); } }";
    let all = selected(
        &any,
        &[
            ("adder (1).java", java),
            ("Pair.java", "class Pair {}"),
            ("Other.java", "class Other {}"),
        ],
    );
    assert_eq!(names(&all[0]), ["Adder.java", "Pair.java"]);
    assert_eq!(
        names(&selected(&one("files = ['Sum.java']"), &[("Adder.java", java)])[0]),
        ["Adder.java"]
    );
    assert_eq!(
        names(&selected(&any, &[("a.py", "x = 1"), ("z.py", "import a")])[0]),
        ["z.py", "a.py"]
    );
    let rust = [
        ("src/main.rs", "mod add;\nfn main() {}"),
        ("src/add/mod.rs", "fn f() {}"),
    ];
    assert_eq!(names(&selected(&any, &rust)[0]), ["main.rs", "add/mod.rs"]);
    assert_eq!(
        names(&selected(&any, &[("-o.c", &program(1))])[0]),
        ["_-o.c"]
    );
}

#[test]
fn folders_settle_it_where_two_problems_ask_for_one_name() {
    let problems = one("files = ['main.c']") + &one("files = ['main.c']").replace("sum", "gcd");
    let (a, b) = (program(1), program(2));
    assert_eq!(
        mains(&selected(
            &problems,
            &[("sum/main.c", &a), ("gcd/main.c", &b)]
        )),
        [&a, &b]
    );
    assert_eq!(mains(&selected(&problems, &[("gcd/main.c", &b)])), ["", &b]);
    let shared = selected(&problems, &[("main.c", &a)]);
    assert_eq!(
        (mains(&shared), shared[0].flags.len()),
        (vec![a.as_str(); 2], 0)
    );
}

#[test]
fn a_file_that_cannot_be_graded_is_named_in_the_message() {
    let all = selected(
        THREE,
        &[
            ("hw4-life.c", "{\\rtf1 int main"),
            ("hw4-koch.c~", &program(1)),
            ("hw4-madlib.c", &program(2)),
        ],
    );
    assert!(all[0].missing.contains("not hw4-koch.c~"), "{all:?}");
    assert!(
        all[2].missing.contains("hw4-life.c could not be used"),
        "{all:?}"
    );
}

#[test]
fn every_sample_program_for_csci_1312_is_recognised_under_a_meaningless_name() {
    let assignment = crate::load::open(Path::new("cs1312-hw9")).unwrap();
    for (index, problem) in assignment.problems.iter().enumerate() {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/corpus/cs1312-hw9")
            .join(&problem.name);
        let paths: Vec<_> = corpus
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        assert!(paths.len() > 10);
        for path in paths {
            let folder = samples::folder(&[("p.c", fs::read(&path).unwrap())]);
            let all = select(
                &assignment,
                &crate::intake::read_one(folder.path(), &assignment).unwrap(),
            );
            let answered: Vec<bool> = all.iter().map(|it| it.program.is_some()).collect();
            assert_eq!(answered, [index == 0, index == 1], "{}", path.display());
        }
    }
}
