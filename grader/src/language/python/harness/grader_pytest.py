"""Runs tests with pytest."""

import os
from typing import Any

import pytest
from grader_reports import TOP, Session, finish

# For the search: about how many microseconds a run costs before any line of the student's.
OVERHEAD = 40_000


class Plugin:
    """Reports each test as it ends, by the first thing that went wrong in it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.first: tuple[str, BaseException | None] | None = None

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if self.session.wants(item.nodeid)]

    def pytest_exception_interact(self, call: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            self.session.report("", "", "error", error.__cause__ or error)

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        error = call.excinfo and call.excinfo.value
        if call.when == "setup":
            self.first = ("skipped", None) if item.get_closest_marker("xfail") else None
        if error is not None and self.first is None:
            if isinstance(error, pytest.skip.Exception) or type(error).__name__ == "SkipTest":
                self.first = ("skipped", None)
            else:
                self.first = ("failed" if isinstance(error, (AssertionError, pytest.fail.Exception)) else "error", error)
        if call.when == "teardown":
            outcome, error = self.first or ("passed", None)
            self.session.report_test(item.nodeid, item.name, outcome, error, getattr(item, "function", None))

    def pytest_runtest_logreport(self, report: Any) -> None:
        """A subtest fails its test without raising anything in it."""
        if report.failed and self.first is None:
            self.first = ("failed", AssertionError(report.longreprtext.strip().splitlines()[-1]))


def main() -> int:
    session = Session()
    files = [it for it in session.files if it.endswith(".py") and os.path.basename(it) != "conftest.py"]
    named = [it for it in files if "test" in os.path.basename(it).lower()] or files
    settings = next((it for it in session.files if os.path.basename(it) == "pytest.ini"), os.devnull)
    options = ["-c", os.path.join(TOP, settings), "--rootdir", TOP, "--confcutdir", TOP, "-p", "no:cacheprovider"]
    options += ["-o", "addopts=", "--capture=sys", "--tb=line", "--color=no", "--continue-on-collection-errors"]
    pytest.main([*options, "-p", "no:faulthandler", *(os.path.join(TOP, it) for it in named)], [Plugin(session)])
    return 0


if __name__ == "__main__":
    finish(main)
