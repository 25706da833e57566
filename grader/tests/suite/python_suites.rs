//! What unittest, pytest and doctest suites must get right beyond their runners' verdicts.

use crate::support::{Course, failures, message, verdicts};

const DOUBLE: &str = "def double(n):\n    return 2 * n\n";
const MODEL: &str = "def double(n):\n    return 2 * n\ndef total(v):
    t = 0
    for x in v:
        t += x * 31337
    return t\n";

fn python(framework: &str, more: &str, files: &[(&str, &str)]) -> Course {
    let keys = format!(
        "files = ['p.py']\n[[problem.suite]]\nframework = '{framework}'\npath = 'tests'\n{more}"
    );
    Course::with_problem(&keys, &[files, &[("solution/p.py", MODEL)]].concat())
}

#[test]
#[ignore = "needs Python and pytest"]
fn a_missing_function_fails_only_the_tests_that_use_it() {
    let tests = "import unittest\nfrom p import (double,\n  total)
try: from p import twice
except ImportError: twice = double
def through_helper(): total(None)
class T(unittest.TestCase):
    early = total([])
    total = 2
    def test_a(self): self.assertEqual(twice(1), self.total)
    def test_b(self): self.assertTrue(callable(total))
    def test_c(self): self.assertRaises(Exception, through_helper)\n";
    for framework in ["unittest", "pytest"] {
        let course = python(framework, "", &[("tests/test_p.py", tests)]);
        let result = course.result_of(&[("p.py", DOUBLE)]);
        assert_eq!(failures(&result), ["test_b: crashed", "test_c: crashed"]);
        assert_contains!(
            message(&result, "test_c"),
            "`total`, which p.py does not define"
        );
        let misnamed = course.result_of(&[("p.py", &MODEL.replace("total", "Total"))]);
        assert_contains!(message(&misnamed, "test_b"), "It has `Total`");
        let interrupts = "def double(n): raise KeyboardInterrupt\n";
        assert_eq!(course.result_of(&[("p.py", interrupts)])["score"], 0.0);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_students_test_file_never_stands_for_the_courses() {
    let tests = "import unittest, p\nclass T(unittest.TestCase):\n    def test_a(self): ";
    let (ours, theirs) = (format!("{tests}assert p.double(1)"), format!("{tests}pass"));
    let course = python("unittest", "", &[("tests/test_p.py", &ours)]);
    let files = [("p.py", "def double(n): pass"), ("test_p.py", &theirs)];
    assert_eq!(course.result_of(&files)["score"], 0.0);
}

#[test]
#[ignore = "needs Python and pytest"]
fn pytests_settings_choose_the_tests() {
    let settings = "[tool:pytest]\npython_functions = check_*\naddopts = -x -m 'not slow' --cov\n";
    let tests = "import pytest, p\ndef check_a(): assert p.double(1)\ndef check_b(): pass
@pytest.mark.slow\ndef check_c(): pass\n";
    let files = [
        ("setup.cfg", settings),
        ("pyproject.toml", "[project]\n"),
        ("tests/conftest.py", "collect_ignore = ['test_old.py']"),
        ("tests/test_old.py", "def check_d(): pass"),
        ("tests/test_p.py", tests),
    ];
    let result = python("pytest", "", &files).result_of(&[("p.py", "def double(n): pass")]);
    assert_eq!(
        verdicts(&result),
        ["check_a: wrong-output", "check_b: passed"]
    );
}

#[test]
#[ignore = "needs Python"]
fn a_doctest_tells_a_wrong_value_from_more_printing() {
    let course = python("doctest", "", &[("tests/a.txt", ">>> double(1)\n2\n")]);
    for (body, said) in [
        ("return -2", "gave `-2`, and should give `2`"),
        ("print('2 ')", "gave `'2 '`, and should give `'2'`"),
        ("print(1); return 2", "printed `1` before the right result"),
    ] {
        let result = course.result_of(&[("p.py", &format!("def double(n): {body}"))]);
        assert_contains!(message(&result, "a"), said);
    }
    let example = ">>> total(1)\nTraceback (most recent call last):\nTypeError: 'int' object is not iterable\n";
    course.write("a/p/tests/a.txt", example);
    let result = course.result_of(&[("p.py", "def total(v): raise OSError('no')")]);
    assert_contains!(
        message(&result, "a"),
        "raised `OSError: no`, and should raise `TypeError"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_doctests_kit_has_its_data_and_no_built_in_does_the_students_work() {
    let model =
        "SAMPLE = [1, 2]\nANSWER = 77\ndef max(v):\n    '''\n    >>> max(SAMPLE)\n    2\n    '''
    return sorted(v)[-1]\ndef other():\n    '''\n    >>> abs(ANSWER) > 0\n    True\n    '''\n";
    let keys = "files = ['p.py']\n[[problem.suite]]\nframework = 'doctest'\npath = 'solution/p.py'";
    let course = Course::with_problem(keys, &[("solution/p.py", model)]);
    let result = course.result_of(&[("p.py", "SAMPLE = [1, 2]")]);
    assert_contains!(message(&result, "max"), "'max' is not defined");
    course.run("starter a kit").succeeds();
    assert_contains!(course.everything_in("kit"), "SAMPLE = [1, 2]");
    assert_lacks!(course.everything_in("kit"), "ANSWER = 77");
}

#[test]
#[ignore = "needs Python"]
fn a_kit_has_no_hidden_test_that_is_no_case_and_no_short_loop_of_the_models() {
    let tests = "import unittest, p\nclass T(unittest.TestCase):
    def test_a(self): self.assertEqual(p.double(1), 2)\n";
    let secret = "def test_b(self): p.double(7777)\n    test_b.__visibility__ = 'hidden'\n";
    for (mark, keys) in [("@unittest.skip('')", ""), ("", "leave_out = ['test_b']")] {
        let tests = format!("{tests}    {mark}\n    {secret}");
        let course = python("unittest", keys, &[("tests/test_p.py", &tests)]);
        course.run("starter a kit").succeeds().says("is left out");
        assert_lacks!(course.everything_in("kit"), "7777");
    }
    let copy = tests.to_owned() + &MODEL.replace(DOUBLE, "").replace("total", "expected");
    let course = python("unittest", "", &[("tests/test_p.py", &copy)]);
    course
        .run("starter a kit")
        .fails_with("holds code of the model");
}

#[test]
#[ignore = "needs Python"]
fn an_import_has_the_tests_that_its_runner_finds_and_their_data() {
    let tests = "import glob, unittest, p\nclass T(unittest.TestCase):
    def test_all(self):
        for name in glob.glob('tests/data/*'): self.assertEqual(p.double(1), int(open(name).read()))\n";
    let files = [
        (
            "run_tests.py",
            "unittest.defaultTestLoader.discover('tests')",
        ),
        ("solution/p.py", MODEL),
        ("tests/test_p.py", tests),
        ("tests/old_test.py", tests),
        ("tests/data/two", "2"),
    ];
    let course = Course::new();
    course.write_all("old", &files);
    course.write("wrong/p.py", "def double(n): return 0");
    let run = course.run("new a --from old").succeeds();
    run.says("tests/old_test.py are left out")
        .says("passes 1 test.");
    assert_eq!(course.checked("a wrong")[0]["score"], 0.0);
}

#[test]
#[ignore = "needs Python"]
fn a_call_finds_a_property_and_the_built_in_that_the_model_leaves_alone() {
    let calls = "files = ['p.py']\ncall = [{ call = 'Box(2)', returns = 'Box(side=2, area=4)' },
        { call = 'max(list(range(3)))', returns = 0 }]";
    let model = "def max(v): return v[0]\nclass Box:\n    def __init__(self, n): self.side, self.area = n, n * n";
    let own = "def max(v): return v[0]\ndef list(v): pass\nclass Box:
    def __init__(self, n): self.side = n
    area = property(lambda self: self.side ** 2)";
    let course = Course::with_problem(calls, &[("solution/p.py", model)]);
    assert_eq!(course.result_of(&[("p.py", own)])["score"], 12.0);
}

#[test]
#[ignore = "needs Python and pytest"]
fn a_test_file_may_call_main_await_and_use_the_cache() {
    let tests = "import asyncio, unittest, p\nclass T(unittest.IsolatedAsyncioTestCase):
    async def test_a(self): self.assertEqual(await asyncio.to_thread(p.double, 1), 2)
def test_b(cache): cache.set('a/b', 1); assert cache.get('a/b', 0) == 1\nunittest.main()\n";
    for framework in ["unittest", "pytest"] {
        let course = python(framework, "", &[("tests/test_p.py", tests)]);
        let result = course.result_of(&[("p.py", "def double(n): return 3")]);
        assert_eq!(failures(&result), ["test_a: wrong-output"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_public_test_that_builds_on_a_hidden_one_is_told_so() {
    let tests = "import unittest\nclass T(unittest.TestCase):
    def test_a(self): T.done = True\n    def test_b(self): assert T.done\n";
    let keys = "[problem.cases.test_a]\nhidden = true";
    let course = python("unittest", keys, &[("tests/test_p.py", tests)]);
    let run = course.run("check a a/p/solution");
    run.fails_with("a public test on a hidden one");
}

#[test]
#[ignore = "needs Python"]
fn a_verdict_that_rests_on_renamed_fields_is_flagged() {
    let calls = "files = ['p.py']\ncall = [{ call = 'F(1, 2)', returns = 'F(_num=1, _den=2)' }]";
    let course = Course::with_problem(calls, &[]);
    for (fields, passes, is_flagged) in [
        ("s._den, s._num = b, a", true, false),
        ("s._top, s._den = a, b", true, false),
        ("s._top, s._den = a, a", false, false),
        ("s._top, s._bottom = b, a", true, true),
        ("s._numerator, s._denominator = b, a", false, true),
        ("s._pair = a, b", false, true),
    ] {
        let own = format!("class F:\n    def __init__(s, a, b): {fields}");
        let result = course.result_of(&[("p.py", &own)]);
        assert_eq!(failures(&result).is_empty(), passes, "{fields}");
        let flags = result["flags"].to_string();
        assert_eq!(flags.contains("is a guess"), is_flagged, "{fields}");
    }
}

#[test]
#[ignore = "needs Python and NumPy"]
fn the_dtype_of_an_array_does_not_count() {
    let calls = "files = ['p.py']\ncall = [{ call = 'array([[1, 0]], bool)', returns = [[1, 0]] },
        { call = 'array([1.0, 0])', returns = [true, false] },
        { call = 'array([2, 0])', returns = [true, false] },
        { call = 'array([0, 1], bool)', returns = [1, 0] }]";
    let result = Course::with_problem(calls, &[]).result_of(&[("p.py", "from numpy import array")]);
    let failed = ["call-3: wrong-output", "call-4: wrong-output"];
    assert_eq!(failures(&result), failed);
}

#[test]
#[ignore = "needs Python and pytest"]
fn a_teardown_fails_once_though_public_and_hidden_tests_run_apart() {
    let tests = "import unittest, p\nseen = []\nclass T(unittest.TestCase):
    @classmethod
    def tearDownClass(cls): assert seen == [2, 4]
    def test_a(self): seen.append(p.double(1))
    def test_b(self): seen.append(p.double(2))\n";
    for framework in ["unittest", "pytest"] {
        let hiding = "[problem.cases.'T.test_b']\nhidden = true";
        let course = python(framework, hiding, &[("tests/test_p.py", tests)]);
        assert_eq!(course.result_of(&[("p.py", DOUBLE)])["score"], 12.0);
        let wrong = course.result_of(&[("p.py", "def double(n): return n")]);
        assert_eq!(wrong["score"], 6.0);
        assert_eq!(verdicts(&wrong)[0], "test_a: passed");
    }
}

#[test]
#[ignore = "needs Python and pytest"]
fn a_test_may_copy_files() {
    let tests = "import shutil\ndef test_a(tmp_path, cache):
    (tmp_path / 'a').touch()
    shutil.copy(tmp_path / 'a', tmp_path / 'b')
    shutil.copytree(tmp_path, 'copy')
    cache.set('a/b', 1)
    assert cache.get('a/b', 0)\n";
    let course = python("pytest", "", &[("tests/test_p.py", tests)]);
    assert_eq!(course.result_of(&[("p.py", DOUBLE)])["score"], 12.0);
}

#[test]
#[ignore = "needs Python"]
fn a_doctests_stub_has_what_its_header_names() {
    let model = "RATE = 0.5\nTABLE = [31337]\nx = 31337\nRow = list[int]\nclass Top: pass
class Base(Top): pass\nclass Tax(Base):\n    LEAST = 2
    def of(self, x=RATE * 2, row: Row = TABLE, least=LEAST):
        '''\n        >>> Tax().of()\n        2\n        '''\n        return max(x, least)\n";
    let keys = "files = ['p.py']\nsuite = [{ framework = 'doctest', path = 'solution/p.py' }]";
    let course = Course::with_problem(keys, &[("solution/p.py", model)]);
    course.run("starter a kit").succeeds();
    assert_lacks!(course.everything_in("kit"), "31337");
    course.shell("kit", "python3 p.py").succeeds();
    course.write(
        "kit/p.py",
        course
            .read("kit/p.py")
            .replace("        pass", "        return least"),
    );
    course.shell("kit", "grader check").says("12 / 12");
}

#[test]
#[ignore = "needs Python and pytest"]
fn a_hidden_test_stays_out_of_the_kit_however_it_is_marked_or_skipped() {
    let plain = "from p import double\ndef visibility(how):\n    return lambda f: setattr(f, 'visibility', how) or f\n\
        @visibility('hidden')\ndef test_b(): assert double(4242)\n";
    let skipped = format!("import pytest\npytest.skip('no', allow_module_level=True)\n{plain}");
    for secret in [plain, &skipped] {
        let open = "from p import double\ndef test_a(): assert double(1) == 2\n";
        let course = python(
            "pytest",
            "",
            &[("tests/test_a.py", open), ("tests/test_b.py", secret)],
        );
        course.run("starter a kit").succeeds();
        assert_lacks!(
            course.everything_in("kit")
                + &course
                    .result_of(&[("p.py", "def double(n): return 0")])
                    .to_string(),
            "4242"
        );
    }
}

#[test]
#[ignore = "needs Python and pytest"]
fn a_missing_name_passes_for_nothing_and_a_secret_stays_out_of_names_and_kits() {
    let tests = "import pytest\nfrom p import double, total\nLAST = total - 1\nclass Fake(total): pass\n\
        @pytest.fixture\ndef it(): return total\ndef test_a(): assert double(1) == 2\ndef test_b(it): assert callable(it)\n\
        class TestC:\n    it = total\n    def test_c(self): assert callable(self.it)\n\
        @pytest.mark.hide_errors('No')\n@pytest.mark.parametrize('n', [4242])\ndef test_d(n): assert double(n) == 0\n";
    let model = "def double(n): return 2 * n % 8484\nclass Meta(type):\n    def __sub__(self, n): return n\nclass total(metaclass=Meta): pass\n";
    let course = python("pytest", "", &[("tests/test_p.py", tests)]);
    course.write("a/p/solution/p.py", model);
    let result = course.result_of(&[("p.py", DOUBLE)]);
    assert_eq!(failures(&result).len(), 3, "{result}");
    assert_lacks!(result.to_string(), "4242");

    let keys = "files = ['p.py']\nsuite = [{ framework = 'pytest', path = 'tests' }, { framework = 'pytest', path = 'tests/test_h.py', hidden = true }]";
    let [open, secret] =
        [1, 4242].map(|n| format!("from p import double\ndef test_it(): assert double({n})\n"));
    let files = [
        ("solution/p.py", MODEL),
        ("tests/test_a.py", &open),
        ("tests/test_h.py", &secret),
        ("tests/test_h.py.bak", &secret),
    ];
    let course = Course::with_problem(keys, &files);
    course.run("starter a kit").succeeds();
    assert_lacks!(course.everything_in("kit"), "4242");
}
