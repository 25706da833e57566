//! Python's turtle and matplotlib, from a program's run to its verdict.

use serde_json::Value;

use crate::support::{Course, first_failure};

fn recorded(checker: &str, model: &str) -> Course {
    let files = [("solution/p.py", model), ("cases/a.in", "")];
    let course = Course::with_problem(&format!("files = ['p.py']\nchecker = {checker}"), &files);
    course.run("record a").succeeds();
    course
}

fn graded(course: &Course, program: &str) -> Value {
    course.write("work/p.py", program);
    course.checked("a work").remove(0)
}

#[track_caller]
fn assert_right(course: &Course, program: &str) {
    let result = graded(course, program);
    assert!(
        result["score"] == 12.0 && result["undecided"].is_null(),
        "{program}\n{result:.600}"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_turtle_runs_without_a_window_or_a_wait() {
    let model = "from turtle import *\ncolor('red')\nfor _ in range(4): fd(80); lt(90)\nwrite('Done')\ndone()";
    let course = recorded("'drawing'", model);
    assert_lacks!(course.read("a/p/cases/a.outfiles/turtle.svg"), "p.py");
    for right in [
        "import turtle, time\nt = turtle.Turtle('turtle'); t.speed(1); t.pencolor(1, 0, 0); t.write('done')\n\
         for at in (0, 80), (80, 80), (80, 0), (0, 0): t.goto(at); time.sleep(9)\n\
         t.circle(9); t.undo(); turtle.exitonclick(); input('Press Enter')",
        "import turtle as t\nt.tracer(0); t.dot(50); t.clear(); t.color('#F00'); t.write('Done')\n\
         def side(left=4):\n    t.fd(80); t.lt(90)\n    if left > 1: t.ontimer(lambda: side(left - 1), 5000)\n\
         side(); t.mainloop(); t.bye()",
    ] {
        assert_right(&course, right);
    }
    let too_far = graded(&course, &model.replace("write(", "bk(30)\nwrite("));
    assert_contains!(first_failure(&too_far).1, "drawn at p.py, line 4");
    let misspelt = graded(&course, &model.replace("'red'", "'rad'"));
    assert_contains!(first_failure(&misspelt).1, "bad color string");
}

#[test]
#[ignore = "needs Python"]
fn staff_decide_once_whether_a_drawings_size_counts() {
    let triangle = |side| format!("from turtle import *\nfor _ in range(3): fd({side}); lt(120)");
    let course = recorded("'drawing'", &triangle(90));
    course.write_class("p.py", [90, 45, 180].map(triangle));
    let scores = || {
        course.run("grade a class --out out").succeeds();
        ["s0", "s1", "s2"].map(|it| course.result(it)["score"].as_f64().unwrap())
    };
    assert_eq!(scores(), [12.0, 0.0, 0.0]);
    assert_eq!(
        course.read("out/grades.csv").matches("undecided").count(),
        2
    );
    assert_eq!(
        course
            .read("out/students/s1/report.html")
            .matches("<img")
            .count(),
        2
    );
    let decision = "problem,wording,decision\np,The drawing has another size,right\n";
    course.write("out/wordings.csv", decision);
    assert_eq!(scores(), [12.0; 3]);
}

#[test]
#[ignore = "needs Python, matplotlib and pandas"]
fn a_plot_is_judged_by_its_data_however_it_was_made() {
    let model = "import matplotlib.pyplot as plt\n\
        plt.bar(['a', 'b', 'c'], [3, 5, 9]); plt.title('Totals'); plt.show()\n\
        plt.hist([1, 1, 2, 4], bins=3); plt.show()\n\
        plt.plot([1, 2], [4, 6], label='High'); plt.scatter([1, 2], [0, 1]); plt.legend(); plt.show()\n\
        plt.pie([1, 3], labels=['in', 'out']); plt.show()";
    let course = recorded("'plot'", model);
    assert_right(
        &course,
        "import matplotlib.pyplot as plt, pandas as pd\nfigure, (a, b, c, d) = plt.subplots(4)\n\
         pd.Series({'a': 3, 'b': 5, 'c': 9}).plot.bar(ax=a, color='red', title='totals')\n\
         b.bar([1.5, 2.5, 3.5], [2, 1, 1], width=1)\n\
         c.plot([2, 1], [6, 4], 'g--o', label='High'); c.plot([2, 1], [1, 0], 'x'); c.legend()\n\
         d.pie([75, 25], labels=['Out', 'In']); figure.savefig('all.png'); plt.close()",
    );
    let wrong = graded(&course, &model.replace("5, 9", "5, 7"));
    assert_eq!(
        first_failure(&wrong).1,
        "In the first chart, the third bar, `c`, is 7, and should be 9."
    );
    assert_eq!(
        wrong["checks"][1]["evidence"][0]["pictures"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(
        graded(&course, &model.replace("plt.title('Totals');", ""))["score"],
        10.8
    );
}

#[test]
#[ignore = "needs Python"]
fn a_text_in_parts_and_another_window_give_the_same_drawing() {
    let model =
        "from turtle import *\nsetworldcoordinates(0, 0, 10, 10)\nfd(5); lt(90); fd(5); dot(30)";
    assert_right(
        &recorded("'drawing'", model),
        &model.replace("setw", "setup(600, 600); setw"),
    );
    let model = "from turtle import *\ncircle(50); pu(); write('Area: 100')";
    let in_parts = model.replace("100'", "', move=True); write(100");
    assert_right(&recorded("'drawing'", model), &in_parts);
}

#[test]
#[ignore = "needs Python and matplotlib"]
fn stacks_legends_and_limits_count_as_they_are_seen() {
    let model = "import matplotlib.pyplot as plt\n\
        a = plt.bar([1, 2], [1, 2], label='Low'); b = plt.bar([1, 2], [4, 5], bottom=[1, 2], label='High')\n\
        plt.axhline(3); plt.ylabel('Rain'); plt.legend(); plt.savefig('rain.png')";
    let course = recorded("'plot'", model);
    assert_right(
        &course,
        "import matplotlib.pyplot as plt, PIL.Image\nPIL.Image.new('L', (1, 1)).show()\n\
         a = plt.bar([1, 2], [1, 2]); b = plt.bar([1, 2], [4, 5], bottom=[1, 2])\n\
         plt.hlines(3, 0.5, 2.5); plt.gcf().supylabel('Rain'); plt.legend([b[0], a], ['High', 'Low'])",
    );
    for (old, new, score, told) in [
        ("bottom=[1, 2], ", "", 0.0, "stacked"),
        (
            "bottom=[1, 2]",
            "bottom=[2, 1]",
            0.0,
            "start where they should",
        ),
        (
            "plt.legend()",
            "plt.legend(); plt.xlim(10, 20)",
            0.0,
            "hide all the data",
        ),
        (
            "plt.savefig",
            "plt.show(); plt.savefig",
            10.8,
            "saved is empty",
        ),
    ] {
        let result = graded(&course, &model.replace(old, new));
        assert_eq!(result["score"], score, "{new}");
        assert_contains!(result.to_string(), told);
    }
}

#[test]
#[ignore = "needs Python, matplotlib and pandas"]
fn pandas_months_are_the_dates_that_it_was_given() {
    let start = "import matplotlib.pyplot as plt, pandas as pd\n\
        days = pd.to_datetime(['2024-01-31', '2024-02-29', '2024-03-31'])\n";
    let course = recorded("'plot'", &format!("{start}plt.plot(days, [3, 1, 2])"));
    assert_right(
        &course,
        &format!("{start}pd.Series([3, 1, 2], days).plot()"),
    );
}

#[test]
#[ignore = "needs Python and matplotlib"]
fn boxes_error_bars_and_a_logarithmic_scale_are_judged_by_what_they_show() {
    let model = "import matplotlib.pyplot as plt, datetime\nfigure, (a, b, c, d) = plt.subplots(4)\n\
        a.boxplot([1, 2, 3, 4, 9])\nb.bar([1, 2], [5, 6], yerr=[0.5, 1], tick_label=[19, 20])\n\
        c.semilogy([1, 2], [0.5, 1e-6])\nd.plot([datetime.date(2020, 1, n) for n in (1, 2)], [7, 8])";
    let course = recorded("'plot'", model);
    let styled = model.replace("9])", "9], patch_artist=True, widths=0.9)");
    assert_right(&course, &styled.replace("yerr", "capsize=4, yerr"));
    for (right, wrong, said) in [
        ("2, 3, 4", "2, 3.5, 4", "`median`, is 3.5, and should be 3"),
        ("0.5, 1]", "0.5, 2]", "error bar is 4, and should be 2"),
        ("1e-6", "1e-4", "is (2, 0.0001)"),
        ("7, 8", "7, 9", "is (2020-01-02, 9)"),
    ] {
        assert_contains!(
            first_failure(&graded(&course, &model.replace(right, wrong))).1,
            said
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_colour_of_a_text_counts_as_any_other() {
    let model = "from turtle import *\nfd(100); color('red'); write('STOP')";
    let course = recorded("{ kind = 'drawing', colour = true }", model);
    assert_contains!(
        first_failure(&graded(&course, &model.replace("red", "blue"))).1,
        "a text is #0000ff"
    );
}

#[test]
#[ignore = "needs Python and matplotlib"]
fn legends_axes_and_saved_files_are_read_as_they_are_seen() {
    let model = "import matplotlib.pyplot as plt\nfrom matplotlib.patches import Patch\nfigure, (a, b, c, d, e) = plt.subplots(5)\n\
        a.scatter([1], [4], c='r', label='cats'); a.scatter([1], [9], c='b', label='dogs'); a.legend()\n\
        b.imshow([[1, 2], [3, 4]])\nc.barh(['x', 'y'], [3, 4]); c.invert_yaxis()\n\
        d.pie([1, 3], labels=['10%', '20%'])\ne.boxplot([1, 2, 3, 4, 50]); e.set_title('Ages')\nplt.savefig('all.png')";
    let course = recorded("'plot'", model);
    let by_hand =
        "a.legend(handles=[Patch(color='b', label='dogs'), Patch(color='r', label='cats')])";
    let own = model
        .replace(", label='cats'", "")
        .replace(", label='dogs'", "")
        .replace("a.legend()", by_hand)
        .replace("[[1, 2], [3, 4]]", "[[3, 4], [1, 2]], origin='lower'")
        .replace(
            "['x', 'y'], [3, 4]); c.invert_yaxis()",
            "['y', 'x'], [4, 3])",
        );
    assert_right(&course, &own);
    for (right, wrong, score) in [
        (
            "color='b', label='dogs'), Patch(color='r'",
            "color='r', label='dogs'), Patch(color='b'",
            0.0,
        ),
        (", origin='lower'", "", 0.0),
        ("'10%', '20%'", "'20%', '10%'", 0.0),
        ("50]", "500]", 0.0),
        (
            "e.set_title('Ages')\nplt.savefig('all.png')",
            "plt.savefig('all.png'); e.set_title('Ages')",
            10.8,
        ),
    ] {
        assert_eq!(
            graded(&course, &own.replace(right, wrong))["score"],
            score,
            "{wrong}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn letters_that_have_changed_places_do_not_pass() {
    let model = "from turtle import *\nfor c in 'CAT': write(c); fd(40)";
    assert_eq!(
        graded(&recorded("'drawing'", model), &model.replace("CAT", "ACT"))["score"],
        0.0
    );
}
