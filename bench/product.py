#!/usr/bin/env python3
"""Times the grader's commands, checkers and kinds of case, at a usual size and at ten times that.

Usage: [GRADER=BINARY] bench/product.py [WORD]...

It prints one table, of the rows whose names hold any WORD, or else of all. It fails if ten times
the size takes more than twelve times the CPU time, or if a command does not end as it should.
Without GRADER, it times a fresh release build.
"""

import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_GROWTH = 12
CHECK = "check hw ann --no-diagnose"
GRADE = "grade hw class --out out --no-diagnose"


@dataclass
class Cost:
    seconds: float
    cpu: float
    megabytes: int


@dataclass
class Row:
    name: str
    size: int
    unit: str
    # Sets up the working folder for a size, and measures one command in it.
    measure: Callable[[int], Cost]


def start(arguments: str) -> subprocess.Popen[bytes]:
    with open("log", "wb") as log:
        command = [os.environ["GRADER"], *shlex.split(arguments)]
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)


def finish(process: subprocess.Popen[bytes], began: float) -> Cost:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)


def grader(arguments: str, status: int = 0) -> Cost:
    began, process = time.monotonic(), start(arguments)
    cost = finish(process, began)
    if process.returncode != status:
        log = Path("log").read_text()[-600:]
        raise RuntimeError(f"`{arguments}` exits with {process.returncode}:\n{log}")
    return cost


def put(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def problem(model: str, keys: str = "", name: str = "p") -> None:
    """Adds a Python problem to the assignment."""
    put(f"hw/{name}/solution/{name}.py", model)
    with open("hw/assignment.toml", "a") as manifest:
        manifest.write("" if manifest.tell() else "format = 1\n")
        manifest.write(
            f'[[problem]]\nname = "{name}"\npoints = 10\nfiles = ["{name}.py"]\n{keys}\n'
        )


def numbers(count: int) -> str:
    return "".join(f"{random.randrange(1, 10**6)}\n" for _ in range(count))


def names(count: int) -> str:
    return "".join("".join(random.choices("bcdfgklmnoprstu", k=7)) + "\n" for _ in range(count))


def for_each_line(statement: str) -> str:
    return f"import sys\nfor s in sys.stdin.read().split():\n    {statement}\n"


SUM = 'print("Item", s, "costs", int(s) % 97, "dollars")'
SPACED = 'print("Item", s, "costs", int(s) % 97, "dollars ")'
REWORDED = 'print("Item", s, "has a price of", int(s) % 97, "dollars")'
WRONG = SUM.replace("97", "89")
VOWELS = 'print(s, "has", s.count("o"), "vowels")'


def lines(
    checker: str, answer: str, status: int, model: str, typed: Callable[[int], str], size: int
) -> Cost:
    problem(for_each_line(model), f'checker = "{checker}"\nwording_penalty = 1')
    put("hw/p/cases/small.in", typed(3))
    put("hw/p/cases/large.in", typed(size))
    if checker == "regex":
        for case in ["small", "large"]:
            put(f"hw/p/cases/{case}.out", r"(Item \d+ costs \d+ dollars\n?)+")
    else:
        if checker == "program":
            same = "sys.stdin.read().split() == open(sys.argv[2]).read().split()"
            put("hw/p/checker/same.py", f"import sys\nsys.exit(42 if {same} else 43)\n")
        grader("record hw --yes")
    put("ann/p.py", for_each_line(answer))
    return grader(CHECK, status)


def recorded(model: str, answer: str, keys: str, status: int, typed: str) -> Cost:
    problem(model, keys)
    if typed:
        put("hw/p/cases/one.in", typed)
    grader("record hw --yes")
    put("ann/p.py", answer)
    return grader(CHECK, status)


def prompts(size: int) -> Cost:
    model = 'for _ in range(int(input("How many? "))):\n    print(2 * int(input("Number: ")))\n'
    answer = model.replace("Number: ", "Next, please: ")
    return recorded(model, answer, 'prompts = "free"', 0, f"{size}\n{numbers(size)}")


def written_file(size: int) -> Cost:
    model = 'import sys\nopen("copy.txt", "w").write(sys.stdin.read())\n'
    keys = 'cases."*".output_files = ["copy.txt"]'
    return recorded(model, model.replace("read()", "read()[:-2]"), keys, 1, numbers(size))


def picture(size: int) -> Cost:
    model = (
        'n = int(input())\nprint("P2", 100, n // 100, 255)\n'
        "for i in range(n):\n    print(i % 200)\n"
    )
    return recorded(model, model.replace("200", "199"), "", 1, f"{size}\n")


def drawing(size: int) -> Cost:
    model = (
        "import turtle\nfor i in range(int(input())):\n"
        "    turtle.forward(50 + i % 90)\n    turtle.left(71)\n"
    )
    return recorded(model, model.replace("71", "72"), 'checker = "drawing"', 1, f"{size}\n")


def dialogue(size: int) -> Cost:
    model = "while (s := input()) != '0':\n    print(s, flush=True)\n"
    problem(model, 'checker = "interactive"')
    host = (
        "import sys\nfor s in open(sys.argv[1]).read().split():\n"
        "    print(s, flush=True)\n    if input() != s:\n        sys.exit(43)\n"
        "print(0, flush=True)\nsys.exit(42)\n"
    )
    put("hw/p/checker/host.py", host)
    put("hw/p/cases/one.in", numbers(size))
    put("ann/p.py", model)
    return grader(CHECK)


def calls(size: int) -> Cost:
    listed = ", ".join(f'{{ call = "f({n})" }}' for n in range(size))
    model = "def f(n):\n    return n * n\n"
    return recorded(model, model.replace("n * n", "n ** 2"), f"call = [{listed}]", 0, "")


def returned_map(size: int) -> Cost:
    model = "def f(n):\n    return {str(i): i for i in range(n)}\n"
    answer = model.replace("range(n)", "reversed(range(n))")
    return recorded(model, answer, f'call = [{{ call = "f({size})" }}]', 0, "")


def suite(framework: str, size: int) -> Cost:
    """Every test prints, and half of them fail."""
    keys = f'[[problem.suite]]\nframework = "{framework}"\npath = "tests"\n'
    if framework == "command":
        keys += 'command = "python3 tests/test_p.py"'
        tests = f"import sys\nsys.path.append('.')\nfrom p import f\nprint('1..{size}')\n"
        test = "print('ok' if f({0}) == 2 * {0} else 'not ok', {0}, '- doubles {0}')\n"
    else:
        tests = "import unittest\nfrom p import f\nclass Doubling(unittest.TestCase):\n"
        test = "    def test_{0}(self):\n        self.assertEqual(f({0}), 2 * {0})\n"
    problem("def f(n):\n    return 2 * n\n", keys)
    put("hw/p/tests/test_p.py", tests + "".join(map(test.format, range(1, size + 1))))
    put("ann/p.py", "def f(n):\n    print('f was called with', n)\n    return 2 * n + n % 2\n")
    return grader(CHECK, 1)


def with_cases(arguments: str, size: int, status: int = 0) -> Cost:
    problem(for_each_line(SUM))
    for case in range(size):
        put(f"hw/p/cases/case-{case}.in", numbers(3))
    put("ann/p.py", for_each_line(WRONG))
    if not arguments.startswith("record"):
        grader("record hw --yes")
    return grader(arguments, status)


def make_class(students: int, problems: int = 1) -> None:
    """A third of the programs are wrong."""
    for name in [f"p{n}" for n in range(problems)]:
        problem(for_each_line(SUM), 'rubric = [{ item = "names", points = -1 }]', name)
        put(f"hw/{name}/cases/one.in", numbers(5))
        for student in range(students):
            answer = for_each_line(SUM if student % 3 else WRONG)
            put(f"class/s{student}/{name}.py", f"{answer}student = {student}\n")
    grader("record hw --yes")


def with_class(arguments: str, is_graded: bool, size: int) -> Cost:
    make_class(size)
    if is_graded:
        grader(GRADE)
    return grader(arguments)


def rerun(size: int) -> Cost:
    make_class(10, size)
    grader(GRADE)
    return grader(GRADE)


def marking(size: int) -> Cost:
    """From the start until the page has been served."""
    with_class(GRADE, False, size)
    began, process = time.monotonic(), start("mark out --as bench --port 0 --no-open")
    try:
        while not (found := [it for it in Path("log").read_text().split() if "://" in it]):
            if time.monotonic() > began + 60:
                raise RuntimeError(Path("log").read_text())
            time.sleep(0.005)
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(found[0]).read()
    finally:
        process.terminate()
    return finish(process, began)


def blank_rows(size: int) -> Cost:
    with_class(GRADE, False, 3)
    put("out/marks/tom.csv", "student,problem,points\ns1,p0,-1\n" + ",,\n" * size)
    return grader(GRADE)


def stray_cell(size: int) -> Cost:
    with_class(GRADE, False, 3)
    cell = "<c r='{}' t='inlineStr'><is><t xml:space='preserve'>{}</t></is></c>".format
    rows = [
        cell("A1", "student") + cell("B1", "problem") + cell("C1", "points"),
        cell("A2", "s1") + cell("B2", "p0") + cell("C2", "-1"),
        cell(f"Z{size}", " "),
    ]
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = "<Relationships><Relationship Id='r' Type='{}/{}' Target='{}'/></Relationships>".format
    sheets = "<sheets><sheet name='Marks' sheetId='1' r:id='r'/></sheets>"
    data = "".join(f"<row>{row}</row>" for row in rows)
    Path("out/marks").mkdir(exist_ok=True)
    with zipfile.ZipFile("out/marks/tom.xlsx", "w") as book:
        book.writestr("_rels/.rels", link(kinds, "officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link(kinds, "worksheet", "1.xml"))
        book.writestr("xl/workbook.xml", f"<workbook xmlns:r='{kinds}'>{sheets}</workbook>")
        book.writestr("xl/1.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>")
    return grader(GRADE)


def all_rows() -> list[Row]:
    def checker(name: str, answer: str, status: int, model: str = SUM) -> Row:
        typed = names if model == VOWELS else numbers
        measure = partial(lines, name.split(",")[0], answer, status, model, typed)
        return Row(f"checker {name}", 10_000, "lines", measure)

    def on_cases(arguments: str, status: int = 0) -> Row:
        measure = partial(with_cases, arguments, status=status)
        return Row(arguments.split()[0], 10, "cases", measure)

    def on_class(name: str, arguments: str, is_graded: bool = False) -> Row:
        return Row(name, 20, "students", partial(with_class, arguments, is_graded))

    return [
        checker("exact", SUM, 0),
        checker("lines", SPACED, 0),
        checker("contains", SPACED, 0),
        checker("regex", SUM, 0),
        checker("program", SPACED, 0),
        checker("tokens", SPACED, 0),
        checker("tokens, reworded", REWORDED, 1),
        checker("tokens, wrong", WRONG, 1),
        checker("values", SPACED, 0),
        checker("values, reworded", REWORDED, 1),
        checker("values, wrong", WRONG, 1),
        checker("values, reworded names", VOWELS.replace("has", "contains"), 1, VOWELS),
        Row("checker interactive", 100, "turns", dialogue),
        Row("checker drawing, wrong", 200, "strokes", drawing),
        Row("case with other prompts", 50, "prompts", prompts),
        Row("case with a file, wrong", 10_000, "lines", written_file),
        Row("case with a picture, wrong", 20_000, "pixels", picture),
        Row("calls", 10, "calls", calls),
        Row("call that returns a map", 6000, "keys", returned_map),
        Row("suite in unittest", 100, "tests", partial(suite, "unittest")),
        Row("suite in TAP", 100, "tests", partial(suite, "command")),
        on_cases("check hw ann", 1),
        on_cases("record hw --yes"),
        on_cases("verify hw"),
        on_cases("suggest hw --yes"),
        on_cases("starter hw kit"),
        on_cases("new copy --from hw"),
        on_cases("bundle hw --for gradescope --out hw.zip"),
        on_class("grade, with its pages", GRADE),
        on_class("grade, with findings", GRADE.replace(" --no-diagnose", "")),
        on_class("grade again", GRADE, True),
        Row("grade again, ten students", 5, "problems", rerun),
        on_class("similarity, with its page", "similarity hw class --out alike"),
        on_class("export", "export out --feedback reports.zip", True),
        Row("mark, until its page is served", 20, "students", marking),
        Row("sheet with blank rows", 100_000, "rows", blank_rows),
        Row("sheet with a stray cell", 100_000, "rows", stray_cell),
    ]


def in_new_folder(row: Row, size: int) -> Cost:
    random.seed(size)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        return row.measure(size)


def main() -> int:
    if "GRADER" not in os.environ:
        subprocess.run(["cargo", "build", "-q", "--release", "-p", "grader"], cwd=ROOT, check=True)
    built = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/grader"
    binary = os.environ.get("GRADER", str(built))
    os.environ["GRADER"] = os.path.abspath(shutil.which(binary) or binary)

    print("| What | Usual size | Wall s | CPU s | MB | x10: wall s | CPU s | MB | Growth |")
    print("|---" * 9 + "|")
    faults = []
    for row in all_rows():
        if sys.argv[1:] and not any(word in row.name for word in sys.argv[1:]):
            continue
        try:
            usual, large = [in_new_folder(row, row.size * times) for times in [1, 10]]
        except RuntimeError as error:
            faults.append(f"{row.name}: {error}")
            continue
        growth = large.cpu / usual.cpu
        costs = [f"{it.seconds:.2f} | {it.cpu:.2f} | {it.megabytes}" for it in [usual, large]]
        cells = [row.name, f"{row.size:,} {row.unit}", *costs, f"{growth:.1f}"]
        print("|", " | ".join(cells), "|", flush=True)
        if growth > MOST_GROWTH:
            faults.append(f"{row.name}: ten times the size takes {growth:.1f} times as long")
    for fault in faults:
        print("error:", fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
