//! Notebooks as answers, models and starters, and nbgrader's as assignments.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::{Course, failures};

fn code(source: &str) -> Value {
    json!({"cell_type": "code", "source": source, "metadata": {}, "outputs": []})
}

fn text(source: &str) -> Value {
    json!({"cell_type": "markdown", "source": source, "metadata": {}})
}

/// With nbgrader's id, flags and points.
fn named(mut cell: Value, id: &str, flags: &[&str], points: f64) -> Value {
    cell["metadata"]["nbgrader"] = json!({"grade_id": id, "points": points});
    for flag in flags {
        cell["metadata"]["nbgrader"][flag] = true.into();
    }
    cell
}

fn notebook(cells: &[Value]) -> String {
    json!({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).to_string()
}

const TWICE: &str = "def twice(n):\n    return 2 * n";

#[test]
#[ignore = "needs Python and pytest"]
fn a_failed_cell_is_told_by_its_place_and_costs_no_case_call_or_test() {
    let model = notebook(&[code(TWICE), code("print(twice(21))")]);
    let files = [
        ("solution/p.ipynb", &*model),
        ("cases/a.out", "42\n"),
        (
            "test_p.py",
            "from p import twice\ndef test_it():\n    assert twice(1) == 2\n",
        ),
    ];
    let keys = "files = ['p.ipynb']\ncall = [{ call = 'twice(4)', returns = '8' }]\n\
        suite = [{ framework = 'pytest', path = 'test_p.py' }]";
    let course = Course::with_problem(keys, &files);
    let cells = [
        code("%matplotlib inline\nfrom IPython.display import HTML\nimport math"),
        text("Notes"),
        code("x = 1\ny = x / 0"),
        code("not python at all"),
        code(TWICE),
        code("print(twice(math.floor(21.5)))"),
    ];
    let result = course.result_of(&[("p (1).ipynb", &notebook(&cells))]);
    assert_eq!(result["score"], 12.0, "{result}");
    let places = result["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["location"]);
    let place = |cell, line| json!({"file": "p (1).ipynb", "cell": cell, "line": line});
    assert_eq!(Vec::from_iter(places), [&place(3, 2), &place(4, 1)]);

    let script = format!("{TWICE}\nprint(42)");
    assert_eq!(course.result_of(&[("p.py", &script)])["score"], 12.0);
    let missing = course.result_of(&[("p.ipynb", &notebook(&cells)[..90])]);
    assert_contains!(missing.to_string(), "p.ipynb was not handed in");
    assert_contains!(missing.to_string(), "it is cut short");
}

#[test]
#[ignore = "needs Python"]
fn a_saved_output_earns_nothing_and_is_shown_safely_however_large() {
    let course = Course::with_problem("files = ['p.py']", &[("cases/a.out", "42\n")]);
    let picture = BASE64_STANDARD.encode([&b"P6 2 1 255 "[..], &[200; 6]].concat());
    let mut cell = code("print(6 * 9)");
    cell["outputs"] = json!([
        {"output_type": "stream", "name": "stdout", "text": ["42\n", "<script>a</script>"]},
        {"output_type": "display_data", "data": {"image/png": picture}},
        {"output_type": "display_data", "data": {"text/html": "<script>b</script>".repeat(1 << 20)}},
    ]);
    let cells = [text("# Why\nIt is **so**. <script>c</script>"), cell];
    course.write("class/ann/p.ipynb", notebook(&cells));
    course.run("grade a class --out out").succeeds();
    assert_eq!(course.result("ann")["score"], 0.0);
    let page = course.read("out/students/ann/report.html");
    for shown in [
        "<strong>so</strong>",
        "Cell 2",
        "&lt;script&gt;a",
        "src=\"data:image/png;base64,",
    ] {
        assert_contains!(page, shown);
    }
    assert_lacks!(page, "<script");
}

fn nbgrader_source() -> [Value; 6] {
    [
        named(code("LIMIT = 10"), "given", &["locked"], 0.0),
        named(
            code(
                "def capped(n):\n    ### BEGIN SOLUTION\n    return min(n, LIMIT)\n    ### END SOLUTION",
            ),
            "capped",
            &["solution"],
            0.0,
        ),
        named(code("assert capped(3) == 3"), "small", &["grade"], 1.0),
        named(
            code(
                "assert capped(10) == 10\n### BEGIN HIDDEN TESTS\nassert capped(7319) == 10\n### END HIDDEN TESTS",
            ),
            "large",
            &["grade"],
            2.0,
        ),
        text("Why is there a limit?"),
        named(text("To keep it tidy."), "why", &["grade", "solution"], 4.0),
    ]
}

#[test]
#[ignore = "needs Python"]
fn an_nbgrader_notebook_is_graded_as_nbgrader_does_and_its_kit_has_no_secret() {
    let course = Course::new();
    course.write("source/ps.ipynb", notebook(&nbgrader_source()));
    course
        .run("new ps --from source/ps.ipynb")
        .succeeds()
        .says("why (marked by hand)");
    let manifest = course.read("ps/assignment.toml");
    course.write(
        "ps/assignment.toml",
        manifest.replace("seconds = 30", "seconds = 1"),
    );
    course
        .run("verify ps")
        .succeeds()
        .says("the model gets 3 of 3");
    course.run("starter ps kit").succeeds();
    assert_contains!(course.read("kit/ps.ipynb"), "raise NotImplementedError()");
    for secret in ["7319", "min(n", "tidy"] {
        assert_lacks!(course.everything_in("kit"), secret);
    }

    let graded = |change: fn(&mut Vec<Value>)| {
        let mut cells = nbgrader_source().to_vec();
        change(&mut cells);
        course.write("work/ps.ipynb", notebook(&cells));
        course.checked("ps work").remove(0)
    };
    let uncapped = graded(|cells| {
        cells[1]["source"] = "def capped(n):\n    return n".into();
        cells[3]["source"] = "pass".into();
    });
    assert_eq!(uncapped["score"], 1.0);
    assert_eq!(failures(&uncapped).len(), 1);
    assert_lacks!(uncapped["checks"].to_string(), "7319");
    // A test sees the notebook as it is at that cell, and the course's cells as the course wrote them.
    assert_eq!(
        graded(|cells| cells.push(code("capped = None")))["score"],
        3.0
    );
    assert_eq!(
        graded(|cells| cells[0]["source"] = "LIMIT = 2".into())["score"],
        3.0
    );
    assert_eq!(graded(|cells| drop(cells.drain(2..4)))["score"], 3.0);
    assert_eq!(
        graded(|cells| cells.insert(2, code("n = 0\nwhile True: n += 1")))["score"],
        3.0
    );
}

#[test]
fn a_source_notebook_that_cannot_be_released_is_refused_with_its_cell() {
    let course = Course::new();
    for (source, told) in [
        (
            "### BEGIN HIDDEN TESTS\nassert f()",
            "cell 2: `END HIDDEN TESTS` is missing",
        ),
        ("### AUTOTEST f()", "cell 2: AUTOTEST lines cannot be read"),
    ] {
        course.write(
            "ps.ipynb",
            notebook(&[text(""), named(code(source), "t", &["grade"], 1.0)]),
        );
        course.run("new ps --from ps.ipynb").fails_with(told);
    }
    course.write("ps.ipynb", "{\n\"cells\": [}");
    course
        .run("new ps --from ps.ipynb")
        .fails_with("ps.ipynb:2: this is not a whole notebook");
}

#[test]
#[ignore = "needs Python"]
fn what_works_in_jupyter_works_here_and_a_missing_library_is_flagged() {
    let course = Course::with_problem("files = ['p.ipynb']", &[("cases/a.out", "42\n")]);
    let graded = |cells: &[&str]| {
        let cells = Vec::from_iter(cells.iter().map(|it| code(it)));
        course.result_of(&[("p.ipynb", &notebook(&cells)), ("utils.py", TWICE)])
    };
    let result = graded(&[
        "from __future__ import annotations\nfrom no_such_library import files\nimport asyncio",
        "%run utils.py\ndef same(n: Unknown): return n",
        "n = %time same(21)\nawait asyncio.sleep(0)\ntwice(n)",
        "from IPython.display import *\ndisplay(Markdown(f'**{_}**'))",
    ]);
    assert_eq!(result["score"], 12.0, "{result}");
    assert_lacks!(result.to_string(), "this machine lacks");
    let needed = graded(&["from no_such_library import answer\nprint(answer)"]);
    assert_contains!(needed["flags"].to_string(), "this machine lacks");
    let export =
        "\"\"\"p.ipynb\n\nAutomatically generated by Colab.\n\"\"\"\n!pip install x\nprint(42)";
    assert_eq!(course.result_of(&[("p.py", export)])["score"], 12.0);
}

#[test]
#[ignore = "needs Python and matplotlib"]
fn a_figure_ends_with_its_cell_and_may_be_displayed_again() {
    let model = "import matplotlib.pyplot as plt\nplt.plot([1, 3, 2])";
    let files = [("solution/p.py", model), ("cases/a.in", "")];
    let course = Course::with_problem("files = ['p.py']\nchecker = 'plot'", &files);
    course.run("record a").succeeds();
    for cells in [
        [
            "%pylab inline",
            "figure, axes = subplots()",
            "axes.plot([1, 3, 2])\nfigure",
        ],
        [
            "%pylab inline",
            "plot([9, 9, 1])\ntitel('x')",
            "plot([1, 3, 2])",
        ],
    ] {
        let result = course.result_of(&[("p.ipynb", &notebook(&cells.map(code)))]);
        assert_eq!(result["score"], 12.0, "{cells:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn nbgrader_keeps_secret_files_out_of_the_kit_and_finds_cells_without_metadata() {
    let (course, mut cells) = (Course::new(), nbgrader_source().to_vec());
    cells[3]["source"] = "assert capped(10) == 10\n### BEGIN HIDDEN TESTS\nimport reference\n\
        assert capped(int(open('data/large.txt').read())) == reference.MOST\n### END HIDDEN TESTS"
        .into();
    cells[4]["source"] = "Try it on 'data/small.txt'.".into();
    cells[5]["source"] = "![](attachment:proof.png)".into();
    cells[5]["attachments"] = json!({"proof.png": {"image/png": "sealed"}});
    let files = [
        ("ps.ipynb", &*notebook(&cells)),
        ("reference.py", "MOST = 10  # sealed"),
        ("data/large.txt", "7319"),
        ("data/small.txt", "2"),
    ];
    course.write_all("source", &files);
    course.run("new ps --from source").succeeds();
    course.run("starter ps kit").succeeds();
    assert_eq!(course.read("kit/data/small.txt"), "2");
    for secret in ["7319", "sealed"] {
        assert_lacks!(course.everything_in("kit"), secret);
    }
    let bare = [
        "def capped(n):\n    return min(n, LIMIT)",
        "assert capped(3) == 3",
        "assert capped(10) == 10",
        "capped = None",
    ];
    course.write("work/ps.ipynb", notebook(&bare.map(code)));
    assert_eq!(course.checked("ps work").remove(0)["score"], 3.0);
}

#[test]
#[ignore = "needs Python"]
fn a_call_finds_what_a_cell_writes_or_sets_as_main() {
    let course = Course::with_problem(
        "files = ['p.ipynb']\ncall = [{ call = 'f(4)', returns = 24 }]",
        &[],
    );
    let own = notebook(&[
        code("%%writefile util.py\nbroken"),
        code("%%writefile util.py\n\n# Doubles."),
        code(&format!("%%writefile -a util.py\n{TWICE}")),
        code("if __name__ == '__main__':\n    K = 3"),
        code(">>> from util import twice\n>>> def f(n):\n...     return K * twice(n)"),
    ]);
    assert!(failures(&course.result_of(&[("p.ipynb", &own)])).is_empty());
}
