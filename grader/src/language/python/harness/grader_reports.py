"""What the drivers of test frameworks share. model/suite.rs describes what they read and write."""

import io
import json
import os
import random
import re
import sys
import traceback
import unittest
from collections import Counter
from collections.abc import Callable
from types import ModuleType
from typing import Any

from grader_gradescope import annotations_of, redirect_submitted_files, score_of
from grader_imports import (
    HARNESS,
    TOP,
    Importer,
    NotDefined,
    listed,
    missing_for,
    text_of,
)
from grader_loader import Loader
from grader_watch import SharedState, Tampering

# All the reports of a run must fit into one file.
MOST_TEXT = 10_000
UNEXPECTED_SUCCESS = "it is marked as a test that must fail, and it passed."


def is_for_lack_of_input(error: BaseException) -> bool:
    return isinstance(error, EOFError) or isinstance(error, OSError) and "stdin" in str(error)


class Session:
    """One run of some of a suite's tests."""

    def __init__(self) -> None:
        self.results = os.path.abspath(".grader-tests")
        lines: list[str] = sys.stdin.read().split("\n")[:-1]
        self.key, self.wanted = lines[0], set(lines[1:])
        sys.stdin = io.StringIO()
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        self.files, own = listed("tests.txt"), listed("files.txt")
        self.found: Counter[str] = Counter()
        self.records: dict[str, dict[str, object]] = {}
        texts = [text_of(it) for it in self.files + own]
        self.is_seeded = any("seed" in it for it in texts)
        if any("asyncio" in it.lower() for it in texts):
            __import__("grader_asyncio").give_asyncio_a_pipe()
        unittest.main = self.main  # type: ignore[assignment]
        self.salt = os.environ.get("GRADER_SALT", "")
        self.state, self.tampering = SharedState(), Tampering(own, self.files)
        self.importer = Importer(own, self.run_import)
        sys.path[0:1] = [TOP]

    def main(self, *arguments: Any, **keywords: Any) -> object:
        """A test file's own `unittest.main()` does nothing, since the driver runs its tests."""
        is_from_tests = sys._getframe(1).f_code.co_filename in self.importer.test_paths
        return None if is_from_tests else unittest.TestProgram(*arguments, **keywords)

    def run_import(self, module: ModuleType, run: Callable[[ModuleType], None]) -> None:
        """The random numbers that the student's module draws are not taken from those of the tests."""
        before = random.getstate()
        try:
            run(module)
        except (Exception, SystemExit):
            # It is neither a fault nor a merit of a student's tests that the model reads input, or checks itself.
            if not os.path.exists(os.path.join(HARNESS, "is_model.txt")):
                raise
            loader = Loader(set(), is_bare=False)
            loader.paths[module.__name__] = str(module.__file__)
            loader.exec_module(module)
        if not self.is_seeded:
            random.setstate(before)
        self.state.add(module)

    def test_modules(self) -> list[str]:
        """The others are helpers."""
        files = [it for it in self.files if it.endswith(".py")]
        files = [it for it in files if os.path.basename(it) not in ("conftest.py", "__init__.py")]
        return [it for it in files if "test" in os.path.basename(it).lower()] or files

    def identify(self, full_name: str) -> str:
        """A test's id. Is called once for each, in order."""
        name = without_addresses(full_name)
        self.found[name] += 1
        if self.found[name] > 1:
            name += f"#{self.found[name]}"
            self.found[name] += 1
        return name

    def wants(self, test: str) -> bool:
        return not self.wanted or test in self.wanted

    def start(self, test: str, *holders: object) -> None:
        """A test gets the same random numbers alone as after others."""
        if not self.is_seeded:
            random.seed(self.salt + test)
        redirect_submitted_files(TOP)
        self.state.note_changes()
        self.tampering.guard(*holders)

    def report_test(
        self,
        test: str,
        name: str,
        verdict: "Verdict",
        function: object = None,
        marks: "dict[str, object] | None" = None,
    ) -> None:
        """With what the test says of itself, in its docstring and with Gradescope's decorators."""
        if verdict.outcome != "skipped" and (said := missing_for(function)):
            verdict = Verdict("error", message=said)
        record = {"id": test, "name": without_addresses(name), **verdict.fields(), **annotations_of(function, marks)}
        record.update(score_of(function, record))
        if record["outcome"] != "passed":
            record["shared_state"] = self.state.changed
        self.write(record)

    def report_again(self, test: str, verdict: "Verdict") -> None:
        """For what fails after the test has passed."""
        if self.records[test]["outcome"] == "passed":
            self.write({**self.records[test], **verdict.fields(), "partial_credit": 0})

    def report_error(self, error: BaseException) -> None:
        """For what went wrong outside any test."""
        if is_for_lack_of_input(error):
            advice = 'the file asks for input as soon as it is imported. Put that code under `if __name__ == "__main__":`.'
            error = EOFError(advice).with_traceback(error.__traceback__)
        self.write({"id": "", **Verdict("error", error).fields()})

    def write(self, record: dict[str, object]) -> None:
        self.records[str(record["id"])] = record
        line = json.dumps({**record, "tampering": self.tampering.check()}, ensure_ascii=False)
        with io.FileIO(self.results, "a") as file:
            file.write(f"{self.key} {line}\n".encode(errors="replace"))

    def end(self) -> None:
        for test in sorted(self.wanted - self.found.keys()) if "" not in self.records else []:
            said = "the test file made no such test with this program, though it does with the model solution."
            self.write({"id": test, **Verdict("failed", message=said).fields()})
        if self.records and self.tampering.check_at_end():
            self.write(list(self.records.values())[-1])

    def __enter__(self) -> "Session":  # noqa: PYI034
        self.importer.install()
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self.importer.remove()
        if kind is None:
            self.end()


class Verdict:
    """How one test went: the first thing that failed in it, if any did."""

    def __init__(self, outcome: str = "passed", error: "BaseException | None" = None, message: str = "") -> None:
        self.outcome, self.error, self.message = outcome, error, message
        self.subtests: list[str] = []

    def skip(self) -> None:
        if self.outcome == "passed":
            self.outcome = "skipped"

    def fail(self, outcome: str, error: "BaseException | None", subtest: str = "", message: str = "") -> None:
        if self.outcome in ("passed", "skipped"):
            self.outcome, self.error, self.message = outcome, error, message
        elif not self.subtests:
            return
        if subtest:
            self.subtests.append(subtest)

    def fields(self) -> dict[str, object]:
        message, trace = self.message, ""
        if self.error is not None:
            told = traceback.TracebackException.from_exception(self.error)
            told.stack[:] = [it for it in told.stack if it.filename.startswith(TOP) and HARNESS not in it.filename]
            is_plain = self.outcome == "failed" or isinstance(self.error, NotDefined)
            said = str(told) if is_plain else "".join(told.format_exception_only()).strip()
            message, trace = (it.replace(TOP + "/", "") for it in (message or said, "".join(told.format())))
            if self.outcome == "error" and sys.__stderr__ is not None and not sys.__stderr__.closed:
                sys.__stderr__.write(trace)
        if self.subtests:
            others = f" and {len(self.subtests) - 1} more" if len(self.subtests) > 1 else ""
            message = f"in the subtest {self.subtests[0]}{others}: {message}"
        return {"outcome": self.outcome, "message": message[:MOST_TEXT], "trace": both_ends(trace)}


def both_ends(text: str) -> str:
    return text if len(text) < 2 * MOST_TEXT else f"{text[:MOST_TEXT]} ... {text[-MOST_TEXT:]}"


def without_addresses(name: str) -> str:
    return re.sub(r"0x[0-9a-f]{8,}", "0x", name).replace("\n", " ").replace("\r", " ")


def finish(main: Callable[[], Any]) -> None:
    """A thread that the program has left running does not hold the run up."""
    status = main()
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream is not None and not stream.closed:
            stream.flush()
    os._exit(status)
