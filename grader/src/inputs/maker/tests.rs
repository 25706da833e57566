use super::*;
use crate::inputs::Reading;
use crate::language::{Languages, SourceFile};
use crate::model::{Call, CheckerChoice, Entry};

fn typed_case(input: &str) -> Case {
    Case {
        stdin: input.as_bytes().into(),
        ..Case::new("example", CheckerChoice::named("lines"))
    }
}

fn call_case(call: &str) -> Case {
    let (setup, expression) = call.rsplit_once("; ").unwrap_or(("", call));
    let call = Call {
        setup: setup.to_owned(),
        expression: expression.to_owned(),
        ..Call::default()
    };
    Case {
        entry: Entry::Call(0, Arc::new(call)),
        ..typed_case("")
    }
}

/// `is_valid` stands for the model, which reads only such an input to its end.
fn maker_for(file: &str, source: &str, cases: &[Case], is_valid: fn(&str) -> bool) -> Maker {
    let language = Languages::shipped().of_file(file).unwrap();
    let (name, text) = (file.to_owned(), source.to_owned());
    let model = Literals::of(&Program::new(language, vec![SourceFile { name, text }]));
    let cases = Vec::from_iter(cases);
    let mut maker = Maker::untaught(
        language,
        model,
        &Vec::from_iter(cases.iter().filter_map(|it| typed(it))),
    );
    let reading = |case: &Case| Ok(is_valid(typed(case).unwrap()).then_some(Reading::Whole));
    maker.choose_layout(&cases, &reading).unwrap();
    maker.learn(&cases);
    maker
}

fn text_of(input: &MadeInput) -> String {
    let case = input.case();
    match case.call() {
        Some(call) if call.setup.is_empty() => call.expression.clone(),
        Some(call) => format!("{}; {}", call.setup, call.expression),
        None => typed(&case).unwrap().to_owned(),
    }
}

fn fair_inputs(maker: &Maker) -> Vec<String> {
    let made = maker.make(&[], 300, &mut BTreeSet::new());
    made.iter()
        .filter(|it| maker.doubts(it).is_empty())
        .map(text_of)
        .collect()
}

fn numbers(text: &str) -> Vec<i64> {
    regex::regex!(r"-?\d+")
        .find_iter(text)
        .map(|it| it.as_str().parse().unwrap())
        .collect()
}

#[test]
fn made_inputs_keep_the_layout_that_the_model_reads() {
    type Layout = (&'static [&'static str], fn(&str) -> bool, &'static str);
    let layouts: [Layout; 8] = [
        (
            &["2\n4 7\n0\n", "6\n5 2 8 1 9 4\n5\n"],
            |it| numbers(it)[0] as usize == numbers(it).len() - 2,
            "2\n1 2\n1\n",
        ),
        (
            &["3\n5 9 2\n"],
            |it| numbers(it)[0] as usize == numbers(it).len() - 1,
            "1\n1\n",
        ),
        (&["2 6 8\n"], |it| numbers(it).len() == 3, "2 2 2\n"),
        (
            &["4\n8\n3\n0\n"],
            |it| numbers(it).iter().position(|it| *it == 0) == Some(it.lines().count() - 1),
            "1\n0\n",
        ),
        (
            &["2 3\n7 8 1\n9 3 4\n"],
            |it| {
                it.lines()
                    .skip(1)
                    .map(|row| numbers(row).len() as i64)
                    .eq(vec![numbers(it)[1]; numbers(it)[0] as usize])
            },
            "1 1\n1\n",
        ),
        (
            &["2\n3 9 1 4\n1 5\n"],
            |it| {
                it.lines().count() as i64 == 1 + numbers(it)[0]
                    && it
                        .lines()
                        .skip(1)
                        .all(|row| numbers(row)[0] as usize == numbers(row).len() - 1)
            },
            "1\n1 1\n",
        ),
        (
            &["12:30\n", "09:45\n"],
            |it| it.len() == 6 && numbers(it)[1] < 60,
            "01:01\n",
        ),
        (
            &["add 5\nshow\nadd 2\nquit\n"],
            |it| regex::regex!(r"^(add \d+\n|show\n)*quit\n$").is_match(it),
            "show\nquit\n",
        ),
    ];
    let source = "if word in ('add', 'show', 'quit'): pass\n";
    for (examples, is_valid, smallest) in layouts {
        let cases = Vec::from_iter(examples.iter().map(|it| typed_case(it)));
        let made = fair_inputs(&maker_for("p.py", source, &cases, is_valid));
        assert!(
            made.iter().any(|it| it == smallest),
            "{examples:?}: {made:?}"
        );
        assert_eq!(made.iter().find(|it| !is_valid(it)), None, "{examples:?}");
    }
}

#[test]
fn a_call_keeps_its_types_and_an_array_its_length() {
    for (file, example, smallest) in [
        (
            "p.py",
            "top((4, 1, 5), 'ab', -2.5)",
            "top((1, 2, 3), 'a', -1.0)",
        ),
        ("p.py", "total({'a': 2, 'b': 1})", "total({'a': 1})"),
        (
            "p.c",
            "int a[3] = {4, 1, 5}; sum(a, 3)",
            "int a[1] = {1}; sum(a, 1)",
        ),
        (
            "p.cpp",
            "sum(std::vector<int>{4, 1, 5})",
            "sum(std::vector<int>{1})",
        ),
        (
            "P.java",
            "sum(new int[]{4, 1, 5}, 7L)",
            "sum(new int[]{1}, 1L)",
        ),
        ("P.java", "sum(List.of(4, 1, 5))", "sum(List.of(1))"),
        ("p.rs", "sum(&vec![4, 1, 5])", "sum(&vec![1])"),
    ] {
        let maker = maker_for(file, "", &[call_case(example)], |_| true);
        assert_eq!(text_of(&maker.examples[0]), example);
        let outline = |text: &str| {
            regex::regex!(r"[0-9]|'[a-z]+'")
                .replace_all(text, "_")
                .into_owned()
        };
        let made = fair_inputs(&maker);
        assert!(
            made.iter().any(|it| outline(it) == outline(smallest)),
            "{example}: {made:?}"
        );
    }
}

#[test]
fn an_input_that_is_unlike_every_example_is_doubted() {
    let examples = [
        "find(42, [1, 5, 10], 'May')",
        "count([('Ada', 3), ('Bo', 5)])",
        "dot([1, 4, 2], [5, 1, 3])",
        "missing(4, [4, 1, 3])",
        "missing(3, [1, 2])",
        "area(3, 4, 5)",
        "initials('ada king')",
        "pair('ACGT')",
        "distance('cart', 'word')",
        "distance('dog', 'fig')",
        "find(3, [2, 4], 'May')",
        "find(7, [6], 'May')",
    ];
    let maker = maker_for(
        "p.py",
        "bases = 'A', 'C', 'G'",
        &examples.map(call_case),
        |_| true,
    );
    for (call, expected) in [
        ("find(5, [5, 6, 9], 'May')", None),
        ("find(5, [5, 5, 9], 'May')", Some(DoubtKind::Repeat)),
        ("dot([1], [3])", None),
        ("dot([1], [3, 1])", Some(DoubtKind::UnequalLengths)),
        ("distance('ab', 'cd')", None),
        ("distance('ab', 'c')", Some(DoubtKind::UnequalLengths)),
        ("distance('a-', 'cd')", Some(DoubtKind::UnknownCharacter)),
        ("initials('bo lin')", None),
        ("initials('bo')", Some(DoubtKind::Length)),
        ("pair('TTC')", None),
        ("pair('B')", Some(DoubtKind::UnknownCharacter)),
        ("missing(2, [1])", None),
        ("missing(4, [1])", Some(DoubtKind::NotTheLength)),
        ("area(2, 2, 3)", None),
        ("area(1, 2, 3)", Some(DoubtKind::NoTriangle)),
        ("find(0, [1], 'May')", Some(DoubtKind::Zero)),
        ("find(1, [-1], 'May')", Some(DoubtKind::Negative)),
        ("find(900, [1], 'May')", Some(DoubtKind::Larger)),
        ("find(1, [], 'May')", Some(DoubtKind::Empty)),
        ("find(1, [2, 1], 'May')", Some(DoubtKind::Order)),
        ("find(1, [1], 'June')", None),
        ("find(01, [1], 'May')", Some(DoubtKind::NewCharacter)),
        ("count([('Ada', 3), ('Bo', 3)])", None),
        ("count([('Ada', 3), ('Ada', 5)])", Some(DoubtKind::Repeat)),
        ("find(1, [1], 'Mab')", Some(DoubtKind::UnknownWord)),
    ] {
        let doubts = maker.doubts(&maker.read(&call_case(call)).unwrap());
        assert_eq!(
            Vec::from_iter(doubts.iter().map(|it| it.kind)),
            Vec::from_iter(expected),
            "{call}"
        );
    }
}

#[test]
fn an_input_is_beyond_doubt_only_between_the_examples() {
    use DoubtKind::*;
    type Row = (&'static str, &'static str, DoubtKind);
    let rows: [(Row, [&str; 2]); 31] = [
        (
            ("f([4, 2, 7], 2)", "f([], 2)", Absent),
            ["f([4, 1, 7], 7)", "f([2, 9, 5, 3], 2)"],
        ),
        (
            ("f([2, 4, 6])", "f([1, 2, 4])", Pattern),
            ["f([1, 3, 5])", "f([2, 7, 12, 17])"],
        ),
        (
            ("f([4, 2, 3])", "f([3, 2, 1])", Pattern),
            ["f([3, 1, 2])", "f([5, 7, 1, 2])"],
        ),
        (
            ("f([45, 55])", "f([25, 35])", Pattern),
            ["f([40, 60])", "f([25, 30, 45])"],
        ),
        (
            ("f([(1, 2), (4, 9)])", "f([(0, 2), (1, 3)])", Pattern),
            ["f([(1, 3), (5, 9)])", "f([(0, 2), (4, 7)])"],
        ),
        (
            ("f('10.0.0.9')", "f('10.500.0.1')", Larger),
            ["f('10.0.0.1')", "f('192.168.1.254')"],
        ),
        (
            ("f([4, 2, 7], 2)", "f([4, 1, 7], 3)", Absent),
            ["f([4, 1, 7], 7)", "f([2, 9, 5, 3], 2)"],
        ),
        (
            ("f('shell', 'e')", "f('shell', 'm')", Absent),
            ["f('hello', 'e')", "f('sort', 's')"],
        ),
        (
            ("f({'b': 2}, ['b'])", "f({'b': 2}, ['a'])", Absent),
            ["f({'a': 2}, ['a'])", "f({'b': 3, 'a': 1}, ['b'])"],
        ),
        (
            ("f([2, 2, 1])", "f([2, 3, 1])", Pattern),
            ["f([3, 1, 3])", "f([2, 9, 9, 9, 5, 9])"],
        ),
        (
            ("f('lelle')", "f('heleh')", Pattern),
            ["f('hello')", "f('abracadabra')"],
        ),
        (
            ("f([3, 4, '+', 2, '+'])", "f([3, 4, 2, 5, '+'])", Pattern),
            ["f([3, 4, '+'])", "f([2, 5, 1, '+', '*', 7, '+'])"],
        ),
        (("f(64)", "f(40)", NoPower), ["f(8)", "f(1024)"]),
        (("f(49)", "f(10)", NoPower), ["f(9)", "f(400)"]),
        (
            ("f(20, 5)", "f(20, 7)", Remainder),
            ["f(12, 3)", "f(100, 10)"],
        ),
        (("f(30, 4)", "f(31, 4)", NoDate), ["f(6, 1)", "f(31, 12)"]),
        (("f(27)", "f(19)", Digit), ["f(16)", "f(755)"]),
        (
            ("f('ab.py')", "f('abba')", NewNeighbours),
            ["f('a.py')", "f('report.docx')"],
        ),
        (
            ("f('bob@uni.com')", "f('bob.k@mail')", NewNeighbours),
            ["f('ada@uni.edu')", "f('bob.k@mail.com')"],
        ),
        (
            ("f('KH')", "f('KK')", NewNeighbours),
            ["f('KH')", "f('7S')"],
        ),
        (("f(200)", "f(99)", Below), ["f(123)", "f(472)"]),
        (
            ("f([6, 1, 2])", "f([7, 1, 2])", Above),
            ["f([1, 6, 3])", "f([2, 5, 4])"],
        ),
        (("f(5)", "f(4)", OffStep), ["f(3)", "f(7)"]),
        (("f(90)", "f(95)", OffStep), ["f(70)", "f(180)"]),
        (
            ("f([4, 9, 2])", "f([9])", Shorter),
            ["f([3, 1, 2])", "f([9, 4, 7, 1, 5])"],
        ),
        (
            ("f([4, 9, 2])", "f([4, 9, 2, 1])", OffStep),
            ["f([3, 1, 2])", "f([9, 4, 7, 1, 5])"],
        ),
        (
            ("f([2, 1, 5, 3])", "f([5, 1])", Pattern),
            ["f([1, 2, 4, 5])", "f([3, 1])"],
        ),
        (
            ("f([4, 1, 4])", "f([4, 1, 2])", Pattern),
            ["f([4, 1, 2, 1, 2])", "f([2, 2, 7])"],
        ),
        (("f('c3')", "f('c9')", NewLetter), ["f('a1')", "f('e4')"]),
        (
            ("f('c3')", "f('33')", NewNeighbours),
            ["f('a1')", "f('e4')"],
        ),
        (
            ("f('XIV')", "f('VCM')", NewNeighbours),
            ["f('XIV')", "f('MCMXC')"],
        ),
    ];
    for ((inside, outside, kind), examples) in rows {
        let source = match (kind, inside) {
            (Digit, _) => "n % 10 * 8",
            (_, "f('lelle')") => "max(s, key=s.count)",
            _ => "d = 'IVXLCDM'",
        };
        let maker = maker_for("p.py", source, &examples.map(call_case), |_| true);
        let doubts = |call| maker.all_doubts(&maker.read(&call_case(call)).unwrap());
        assert_eq!(doubts(inside), Doubts::new(), "{inside}");
        assert!(
            doubts(outside).iter().any(|it| it.kind == kind),
            "{outside}"
        );
    }
}

#[test]
fn boards_and_commands_are_not_made_up() {
    let boards = ["XXX\nOO.\n...\n", "XO.\nXO.\n.OX\n"].map(typed_case);
    let maker = maker_for("p.py", "", &boards, |_| true);
    let made = maker.make(&[], 50, &mut BTreeSet::new());
    assert!(made.iter().all(|it| !maker.all_doubts(it).is_empty()));

    let orders = ["put 50\ntake 20\nend\n", "put 7\ntake 90\nput 31\nend\n"].map(typed_case);
    let maker = maker_for("p.py", "w in ('put', 'end')", &orders, |_| true);
    for input in fair_inputs(&maker) {
        assert!(
            regex::regex!(r"^((put|take) \d+\n)*end\n$").is_match(&input),
            "{input}"
        );
    }
}

#[test]
fn one_example_is_not_taken_for_more_than_it_shows() {
    type Kept = fn(&str) -> bool;
    let examples: [(&str, Kept); 3] = [
        ("2024\n", |it| (1000..10_000).contains(&numbers(it)[0])),
        ("\"a b\" \"c\"\n", |it| it.matches('"').count() % 2 == 0),
        ("3 9 4\n", |it| numbers(it).iter().all(|it| *it > 0)),
    ];
    for (example, is_kept) in examples {
        let made = fair_inputs(&maker_for(
            "p.py",
            "a = 4 + 100",
            &[typed_case(example)],
            |_| true,
        ));
        assert!(made.len() > 5, "{made:?}");
        assert_eq!(made.iter().find(|it| !is_kept(it)), None, "{example}");
    }
    // Its last word is no end mark.
    let maker = maker_for("p.py", "", &[typed_case("big red bus\n")], |_| true);
    assert!(fair_inputs(&maker).iter().any(|it| !it.ends_with("bus\n")));
}

#[test]
fn only_a_model_that_reads_numbers_and_looks_at_signs_can_provide_for_a_negative_one() {
    for (source, expected) in [
        ("n = int(input())\nprint(n < 0)", true),
        ("def f(n): return abs(n)", true),
        ("n = int(input())\nprint(n < 60)", false),
        ("n = input()\nprint(len(n) > 0)", false),
    ] {
        let maker = maker_for("p.py", source, &[], |_| true);
        assert_eq!(maker.can_settle(DoubtKind::Negative), expected, "{source}");
    }
}

#[test]
fn the_models_boundaries_are_tried_and_the_inputs_are_the_same_on_every_run() {
    let source = "mark = int(input())\nprint('A' if mark >= 90 else 'B' if mark >= 60 else 'F')\n";
    let made = || {
        fair_inputs(&maker_for("p.py", source, &[typed_case("95\n")], |it| {
            numbers(it).len() == 1
        }))
    };
    assert_eq!(made(), made());
    for input in ["59\n", "60\n", "89\n", "90\n"] {
        assert!(made().iter().any(|it| it == input), "{input}");
    }
    assert!(made().iter().all(|it| numbers(it)[0] <= 95));
}
