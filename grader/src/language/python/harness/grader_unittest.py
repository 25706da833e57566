"""Runs tests that are written for unittest."""

import importlib
import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any

from grader_reports import TOP, Session, finish

# For the search: about how many microseconds a run costs before any line of the student's.
OVERHEAD = 3000


class Result(unittest.TestResult):
    """Reports each test as it ends, by the first thing that went wrong in it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.first: tuple[str, BaseException | None] | None = None

    def note(self, outcome: str, error: BaseException | None = None) -> None:
        self.first = self.first or (outcome, error)

    def startTest(self, test: unittest.TestCase) -> None:
        self.first = None

    def stopTest(self, test: unittest.TestCase) -> None:
        method = getattr(test, test.id().rsplit(".", 1)[-1], None)
        outcome, error = self.first or ("passed", None)
        self.session.report_test(test.id(), test.id().rsplit(".", 1)[-1], outcome, error, method)

    def addError(self, test: Any, err: Any) -> None:
        # Anything else is the setup of a class or a module.
        if isinstance(test, unittest.TestCase):
            self.note("error", err[1])
        else:
            self.session.report("", "", "error", err[1])

    def addFailure(self, test: Any, err: Any) -> None:
        self.note("failed", err[1])

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            self.note("failed" if isinstance(err[1], AssertionError) else "error", err[1])

    def addSkip(self, test: Any, reason: str) -> None:
        self.note("skipped")

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.note("skipped")

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.note("skipped")


def flattened(suite: Any) -> Iterator[unittest.TestCase]:
    for part in suite:
        yield from flattened(part) if isinstance(part, unittest.TestSuite) else [part]


def main() -> int:
    session = Session()
    tests: dict[str, unittest.TestCase] = {}
    for name in (it for it in session.files if it.endswith(".py") and not it.endswith("__init__.py")):
        folder, file = os.path.split(name)
        is_package = os.path.exists(os.path.join(TOP, folder, "__init__.py"))
        sys.path.insert(1, os.path.join(TOP, folder))
        try:
            module = importlib.import_module(name[:-3].replace("/", ".") if folder and is_package else file[:-3])
        except (Exception, SystemExit) as error:  # noqa: BLE001
            session.report("", "", "error", error)
        else:
            tests.update((it.id(), it) for it in flattened(unittest.TestLoader().loadTestsFromModule(module)))
    unittest.TestSuite(test for name, test in tests.items() if session.wants(name)).run(Result(session))
    return 0


if __name__ == "__main__":
    finish(main)
