//! Which files go with the main one.

use super::*;

#[test]
fn copies_of_support_files_are_ignored() {
    let main = "#include \"turtle.h\"\nint main() { InitTurtle(); }";
    let all = selected(
        THREE,
        &[
            ("hw4-koch.c", main),
            ("turtle.c", "void InitTurtle(void) { edited(); }"),
            GIVEN[2],
        ],
    );
    assert_eq!(names(&all[0]), ["hw4-koch.c"]);
    assert_says(&all[0].notes, &["course's own", "turtle.c"]);
    assert_eq!(mains(&all)[1..], ["", ""]);
}

#[test]
fn a_program_brings_the_files_that_it_needs_and_no_others() {
    let all = selected(
        THREE,
        &[
            (
                "hw4-life.c",
                "#include \"Common.h\"\nint main() { step(); }",
            ),
            (
                "hw4-koch.c",
                "#include \"common.h\"\nint main() { int count; }",
            ),
            ("common.h", "#include \"sizes.h\"\nvoid step(void);"),
            ("sizes.h", "#define N 3"),
            (
                "life_rules.c",
                "#include \"common.h\"\nvoid step(void) { for (;;) count(); }",
            ),
            ("life_rules_old.c", "void step(void) { }"),
            ("count.c", "int count(void) { return 0; }"),
            ("scratch.c", "int unused(void) { oops }"),
        ],
    );
    assert_eq!(names(&all[0]), ["hw4-koch.c", "common.h", "sizes.h"]);
    assert_eq!(
        names(&all[2]),
        [
            "hw4-life.c",
            "Common.h",
            "sizes.h",
            "life_rules.c",
            "count.c"
        ]
    );
    assert_says(&all[2].flags, &["life_rules.c", "life_rules_old.c"]);
    assert_says(&all[0].notes, &["Not part", "scratch.c"]);
    assert_eq!(mains(&all)[1], "");
}

#[test]
fn an_included_source_is_not_compiled_twice_and_no_include_leads_outside() {
    let main = "#include \"add.c\"\n#include \"../include/n.h\"\nint main() { add(); }";
    let files = [
        ("src/sum.c", main),
        ("src/add.c", "int add() {}"),
        ("include/n.h", "#define N 1"),
    ];
    let all = selected(&one("files = ['sum.c']"), &files);
    assert_eq!(names(&all[0]), ["sum.c", "add.c.h", "n.h"]);
    assert_eq!(
        mains(&all),
        ["#include \"add.c.h\"\n#include \"n.h\"\nint main() { add(); }"]
    );
}

#[test]
fn several_files_and_several_languages() {
    let problem =
        one("language = ['c', 'python']\nfiles = ['list.c', 'main.c', 'list.h', 'sum.py']");
    let c = selected(
        &problem,
        &[
            ("LIST.C", "int f() {}"),
            ("list (1).h", "int f();"),
            ("main.c", &program(1)),
        ],
    );
    assert_eq!(names(&c[0]), ["main.c", "list.c", "list.h"]);
    let short = selected(&problem, &[("main.c", &program(1)), ("list.h", "int f();")]);
    assert_says(&short[0].flags, &["list.c", "not handed in"]);
    let files = [
        ("sum.py", "from util import f\nimport pkg.deep"),
        ("util.py", "f = 1"),
        ("pkg/deep.py", "x = 1"),
        ("x.py", "y = 2"),
    ];
    let python = selected(&problem, &files);
    assert_eq!(names(&python[0]), ["sum.py", "pkg/deep.py", "util.py"]);
    assert!(python[0].flags.is_empty());
    let wrong = selected(&problem, &[("sum.cpp", &program(1))]);
    assert!(
        wrong[0]
            .missing
            .contains("sum.cpp is in C++, but sum must be in C or Python"),
        "{wrong:?}"
    );
}

#[test]
fn a_custom_build_gets_every_text_file_in_its_place() {
    let custom = one("language = 'c'\nbuild = 'make'\nrun = './sum'");
    let files = [
        ("hw/Makefile", "sum: src/a.c"),
        ("hw/src/a.c", &program(1)),
        ("hw/data/t.csv", "1,2"),
        ("hw/sum", "\x7FELF"),
    ];
    assert_eq!(
        names(&selected(&custom, &files)[0]),
        ["src/a.c", "Makefile", "data/t.csv"]
    );

    let named = one("files = ['sum.c']\nbuild = 'make'\nrun = './sum'");
    for (makefile, built_as) in [
        ("sum: mine.c", "mine.c"),
        ("sum: mine.o", "mine.c"),
        ("sum: sum.c", "sum.c"),
    ] {
        let all = selected(&named, &[("Makefile", makefile), ("mine.c", &program(1))]);
        assert_eq!(names(&all[0]), [built_as, "Makefile"]);
    }
}

#[test]
fn a_starter_kit_s_own_folders_are_not_answers() {
    let assignment = samples::assignment_with(THREE, &GIVEN);
    let kit = samples::folder(&[
        ("hw4-koch.c", program(1).as_str()),
        ("hw4-koch", "\x7FELF"),
        ("life/solution/hw4-life.c", &program(2)),
        ("life/cases/big.files/life.c", &program(3)),
        ("madlib/hw4-madlib.c", &program(4)),
        ("library/extra.c", &program(5)),
    ]);
    fs::write(kit.path().join("assignment.toml"), "").unwrap();
    let submission = crate::intake::read_one(kit.path(), &assignment).unwrap();
    let all = select(&assignment, &submission);
    assert_eq!(mains(&all), [&program(1), &program(4), ""]);
    assert!(
        submission.notes.is_empty()
            && all
                .iter()
                .all(|it| it.notes.is_empty() && it.flags.is_empty()),
        "{all:?}"
    );
}
