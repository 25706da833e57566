"""Runs a notebook with the course's test cells in their places, and judges them as nbgrader does."""

import contextlib
import io
import os
import re
import signal
import sys
import traceback
from types import ModuleType
from typing import Any

import grader_notebook as notebook  # type: ignore[import-not-found]
from grader_imports import TOP, listed, text_of
from grader_reports import Session, Verdict, finish

Cell = Any
SECONDS = float(os.environ.get("GRADER_SECONDS", "30"))


class TookTooLong(BaseException):
    """`except Exception` does not catch it."""


def interrupt(_number: int, _frame: object) -> None:
    raise TookTooLong(f"the cell was stopped after {SECONDS:g} seconds")


def answer_cells() -> list[Cell]:
    """A script is one cell."""
    own = listed("files.txt")
    name = next((it for it in listed("asked.txt") if it in own), own[0])
    path = os.path.join(TOP, name)
    cells: list[Cell] | None = notebook.cells_of_file(path)
    if cells is None:
        cells = [notebook.Cell(path, "1 code", 0)]
        cells[0].source = text_of(name)
    return cells


def is_copy(own: Cell, cell: Cell) -> bool:
    """Whether a cell that has lost its name is the course's. It lacks any hidden part."""
    lines, given = ({it.strip() for it in one.source.split("\n")} - {""} for one in (own, cell))
    code = {it for it in lines if not it.startswith("#")} or lines
    return not own.name and 2 * len(code & given) > len(code)


def merged(answer: list[Cell], course: list[Cell]) -> list[Cell]:
    """Each of the course's cells replaces the last of its name, or else its copy. One that was deleted comes
    back, as late as its order allows. The course's empty cells only mark where the answers are."""
    cells, end = list(answer), len(answer)
    for cell in reversed(course):
        places = [at for at, it in enumerate(cells) if cell.name and it.name == cell.name]
        places = places or [at for at, it in enumerate(cells[:end]) if is_copy(it, cell)]
        if places:
            end = places[-1]
        if cell.source.strip():
            cells[end : end + bool(places)] = [cell]
    return cells


def run_cell(cell: Cell, names: dict[str, Any]) -> tuple[object, BaseException | None, str]:
    """The value of its last line, what it raised, and what it printed on stderr."""
    stderr = io.StringIO()
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, SECONDS, 0.05)
            with contextlib.redirect_stderr(stderr):
                value = cell.run(names)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except BaseException as error:  # noqa: BLE001
        return None, error, ""
    return value, None, stderr.getvalue()


def verdict_of(value: object, error: BaseException | None, stderr: str, points: float) -> tuple[Verdict, float]:
    """With the share of its points that a failed test gives."""
    if isinstance(error, AssertionError):
        line = (traceback.extract_tb(error.__traceback__)[-1].line or "").removeprefix("assert ")
        return Verdict("failed", error, str(error) or f"`{line}` is not true."), 0
    if error is not None:
        return Verdict("error", error, str(error) if isinstance(error, TookTooLong) else ""), 0
    if stderr:
        said = stderr.replace(TOP + "/", "")
        return Verdict("failed", message=f"it printed on stderr, which fails a test cell: {said}"), 0
    if isinstance(value, (int, float)) and not isinstance(value, bool) and 0 <= value < points:
        return Verdict("failed", message=f"it gives {value:g} of its {points:g} points."), value / points
    return Verdict(), 0


def in_cells(trace: str, course: list[Cell]) -> str:
    """Students know the course's code by its cells, and have no such file."""

    def place(found: re.Match[str]) -> str:
        cell = [it for it in course if it.line < int(found[1])][-1]
        return f"The cell `{cell.name}`, line {int(found[1]) - cell.line}"

    return re.sub(rf'File "{re.escape(os.path.relpath(course[0].path, TOP))}", line (\d+)(, in <module>)?', place, trace)


def main() -> int:
    signal.signal(signal.SIGPROF, interrupt)
    with Session() as session:
        course = notebook.cells_of_file(os.path.join(TOP, session.files[0].removesuffix("ipynb") + "py"))
        tests = {it: session.identify(it.name) for it in course if it.kind.startswith("test:")}
        cells = merged(answer_cells(), course)
        notebook.Environment.install()
        program = sys.modules["__main__"] = ModuleType("__main__")
        for cell in cells:
            if cell in tests:
                session.tampering.guard()
            value, error, stderr = run_cell(cell, vars(program))
            if cell not in tests:
                if error is not None and cell not in course:
                    notebook.note_failure(cell, error)
            elif session.wants(tests[cell]):
                points = float(cell.kind.partition(":")[2])
                verdict, share = verdict_of(value, error, stderr, points)
                record = {"id": tests[cell], "name": cell.name, "weight": points, "partial_credit": share}
                fields = verdict.fields()
                session.write({**record, **fields, "trace": in_cells(str(fields["trace"]), course)})
    return 0


if __name__ == "__main__":
    finish(main)
