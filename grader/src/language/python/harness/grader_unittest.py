"""Runs tests that are written for unittest."""

import importlib
import os
import sys
import traceback
import unittest
from collections.abc import Iterator
from typing import Any

from grader_imports import TOP, NotDefined, listed, text_of
from grader_reports import UNEXPECTED_SUCCESS, Session, Verdict, finish

# For the search: about how many microseconds a run costs before any line of the student's.
OVERHEAD = 3000


class Result(unittest.TestResult):
    """Reports each test as it ends."""

    def __init__(self, session: Session, tests: list[tuple[str, unittest.TestCase]]) -> None:
        super().__init__()
        self.session, self.pending = session, tests
        self.verdict, self.last = Verdict(), ""

    def report(self, test: unittest.TestCase, verdict: Verdict) -> None:
        # Tests that are made from one method are equal, and one object may even be run twice.
        self.last, _ = self.pending.pop(next(at for at, (_, it) in enumerate(self.pending) if it is test))
        self.session.report_test(self.last, test.id().rsplit(".", 1)[-1], verdict, getattr(test, test._testMethodName))

    def report_fixture(self, description: str, verdict: Verdict) -> None:
        """A description is like `setUpClass (module.Class)`. As in pytest, a teardown counts with the last test."""
        step, _, scope = description.rstrip(")").partition(" (")
        if step.startswith("tearDown"):
            if self.last:
                self.session.report_again(self.last, verdict)
            return
        for _, test in list(self.pending):
            kind = type(test)
            if scope not in (kind.__module__, f"{kind.__module__}.{kind.__qualname__}"):
                break
            self.report(test, verdict)

    def startTest(self, test: unittest.TestCase) -> None:
        self.session.start(next(name for name, it in self.pending if it is test), test, self)

    def stopTest(self, test: unittest.TestCase) -> None:
        # unittest also comes here on its way out with a KeyboardInterrupt, of which it tells nothing.
        if isinstance(sys.exc_info()[1], KeyboardInterrupt):
            self.verdict.fail("error", sys.exc_info()[1])
        self.report(test, self.verdict)
        self.verdict = Verdict()

    def addError(self, test: Any, err: Any) -> None:
        if hasattr(test, "_testMethodName"):
            self.verdict.fail("error", err[1])
        else:
            step = str(test).partition(" ")[0]
            self.report_fixture(str(test), Verdict("error", err[1], f"in {step}: {err[0].__name__}: {err[1]}"))

    def addFailure(self, test: Any, err: Any) -> None:
        self.verdict.fail("failed", err[1])

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            outcome = "failed" if isinstance(err[1], test.failureException) else "error"
            self.verdict.fail(outcome, err[1], subtest._subDescription())

    def addSkip(self, test: Any, reason: str) -> None:
        if not hasattr(test, "_testMethodName"):
            self.report_fixture(str(test), Verdict("skipped"))
            return
        # A test may skip one of its subtests and pass. The program may not skip one for it.
        files = {frame.f_code.co_filename for frame, _ in traceback.walk_tb(sys.exc_info()[2])}
        if not hasattr(test, "test_case") or files & self.session.tampering.own_paths:
            self.verdict.skip()

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        """That is a pass."""

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.verdict.fail("failed", None, message=UNEXPECTED_SUCCESS)


def flattened(suite: Any) -> Iterator[unittest.TestCase]:
    for part in suite:
        yield from flattened(part) if isinstance(part, unittest.BaseTestSuite) else [part]


def load(name: str) -> unittest.TestSuite:
    folder, file = os.path.split(name)
    is_package = f"{folder}/__init__.py" in listed("tests.txt")
    # The course's files come before a student's of the same name, but not before one that is asked for.
    has_stub = any(os.path.exists(os.path.join(TOP, folder, it)) for it in listed("asked.txt"))
    sys.path.insert(1 if has_stub or is_package else 0, os.path.join(TOP, folder))
    loader = unittest.TestLoader()
    if file == "__init__.py":
        return loader.discover(os.path.join(TOP, folder), top_level_dir=TOP)
    if not is_package and getattr(sys.modules.get(file[:-3]), "__file__", None) != os.path.join(TOP, name):
        # Another folder has a file of this name.
        sys.modules.pop(file[:-3], None)
    module = importlib.import_module(name[:-3].replace("/", ".") if is_package else file[:-3])
    return loader.loadTestsFromModule(module, pattern="test*.py")


def test_files(session: Session) -> list[str]:
    """A package that has a `load_tests` loads its own files."""
    packages = [it for it in session.files if it.endswith("/__init__.py") and "def load_tests" in text_of(it)][:1]
    folders = tuple(os.path.dirname(it) + "/" for it in packages)
    return packages + [it for it in session.test_modules() if not it.startswith(folders)]


def main() -> int:
    with Session() as session:
        tests = []
        for name in test_files(session):
            try:
                tests += [(session.identify(it.id()), it) for it in flattened(load(name))]
            except unittest.SkipTest:
                continue
            except (Exception, SystemExit, NotDefined) as error:  # noqa: BLE001
                session.report_error(error)
        tests = [(name, it) for name, it in tests if session.wants(name)]
        unittest.TestSuite([it for _, it in tests]).run(Result(session, tests))
    return 0


if __name__ == "__main__":
    finish(main)
