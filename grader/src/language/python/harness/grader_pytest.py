"""Runs tests with pytest."""

import argparse
import contextlib
import inspect
import os
import shlex
import sys
import traceback
import unittest
from collections.abc import Generator, Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import pytest
from _pytest.config import _prepareconfig
from _pytest.config.findpaths import load_config_dict_from_file
from _pytest.skipping import xfailed_key
from grader_gradescope import annotations_of
from grader_imports import TOP, Missing, text_of
from grader_reports import UNEXPECTED_SUCCESS, Session, Verdict, finish

# For the search: about how many microseconds a run costs before any line of the student's.
OVERHEAD = 5000
# The marks that speak of points or secrecy. Those that gradescope-utils lacks are then refused.
GRADING_MARKS = {"weight", "visibility", "hide_errors", "hidden", "secret", "points", "score", "max_score"}
# In the order in which pytest tries them.
SETTINGS = ("pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
USUAL_SUBTEST = unittest.TestCase.subTest


@contextlib.contextmanager
def named_subtest(test: Any, *message: Any, **values: Any) -> Iterator[None]:
    """Before version 9, pytest does not say in which subtest a test failed."""
    with USUAL_SUBTEST(test, *message, **values):
        try:
            yield
        except Exception as error:
            parts = [f"[{it}]" for it in message] + [f"({name}={it!r})" for name, it in values.items()]
            vars(error).setdefault("grader_subtest", " ".join(parts))
            raise


def must_fail(item: Any, error: object) -> bool:
    """Whether a test that is expected to fail has a verdict. Most are accepted whatever they do."""
    function = getattr(item, "obj", None)
    if any(getattr(it, "__unittest_expecting_failure__", False) for it in (function, getattr(item, "cls", None))):
        return True
    mark = item.stash.get(xfailed_key, None)
    return mark is not None and (mark.strict or mark.raises is not None) and not isinstance(error, pytest.xfail.Exception)


class Plugin:
    """Reports each test as it ends, by pytest's own reports of its steps."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.ids: dict[object, str] = {}
        self.verdict = Verdict()
        self.item: Any = None
        self.fixtures: list[object] = []
        self.error: BaseException | None = None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, Any, None]:
        outcome = yield
        if outcome.excinfo:
            self.session.report_error(outcome.excinfo[1].__cause__ or outcome.excinfo[1])

    def pytest_internalerror(self, excinfo: Any) -> None:
        if not self.ids:
            self.session.report_error(excinfo.value)

    def pytest_exception_interact(self, call: Any) -> None:
        if call.when == "collect":
            self.session.report_error(call.excinfo.value.__cause__ or call.excinfo.value)

    def pytest_deselected(self, items: list[Any]) -> None:
        """They are no cases, but one may be hidden."""
        for item in items if not self.session.wanted else ():
            self.report(self.session.identify(item.nodeid), item, Verdict("skipped"))

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any], config: Any) -> None:
        # pytest does not ask this about a file that it is given by name.
        ignored = {it for it in items if it.ihook.pytest_ignore_collect(collection_path=it.path, config=config)}
        self.pytest_deselected([it for it in items if it in ignored])
        items[:] = [it for it in items if it not in ignored]
        for item in items:
            is_parametrized = hasattr(item, "callspec")
            self.ids[item] = self.session.identify(
                f"{item.parent.nodeid}::{item.originalname}#" if is_parametrized else item.nodeid
            )
            # A kit of format 1 may list a test with its parameters.
            if is_parametrized and item.nodeid in self.session.wanted:
                self.ids[item] = self.session.identify(item.nodeid)
        items[:] = [item for item in items if self.session.wants(self.ids[item])]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: Any) -> None:
        self.item, self.verdict, self.fixtures = item, Verdict(), []
        self.session.start(self.ids[item])

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item: Any) -> None:
        self.fixtures = [item.funcargs.get(it) for it in inspect.signature(item.obj).parameters] if hasattr(item, "obj") else []
        self.session.tampering.guard(getattr(item, "instance", None) or item, self)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, None]:
        yield
        self.error = call.excinfo and call.excinfo.value

    def pytest_runtest_logreport(self, report: Any) -> None:
        item, error = self.item, self.error
        subtest = getattr(report, "_sub_test_description", getattr(report, "sub_test_description", str))()
        outcome = "failed" if isinstance(error, (AssertionError, pytest.fail.Exception)) else "error"
        if report.failed and report.when == "teardown" and self.verdict.outcome == "passed":
            self.report(self.ids[item], item, self.verdict)
            said = f"in the teardown after it: {type(error).__name__}: {error}"
            self.session.report_again(self.ids[item], Verdict(outcome, error, said))
            return
        if report.failed and error is None:
            said = str(report.longrepr)
            self.verdict.fail("failed", None, subtest, UNEXPECTED_SUCCESS if "XPASS" in said else said)
        elif report.failed:
            self.verdict.fail(outcome, error, subtest or getattr(error, "grader_subtest", ""))
        elif hasattr(report, "wasxfail"):
            if not subtest and not must_fail(item, error):
                self.verdict.skip()
        elif report.skipped and (not subtest or self.is_from_program(error)):
            self.verdict.skip()
        if report.when == "teardown":
            self.report(self.ids[item], item, self.verdict)

    def report(self, test: str, item: Any, verdict: Verdict) -> None:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        for given in [*parameters.values(), *self.fixtures]:
            if type(given) is Missing:
                verdict.fail("error", None, message=given._message)
        marks = [it for it in item.iter_markers() if it.name in GRADING_MARKS][::-1]
        values = {it.name: next(iter([*it.args, *it.kwargs.values()]), "Test failed") for it in marks}
        function = getattr(getattr(item, "instance", None), getattr(item, "originalname", ""), None)
        function, name = function or getattr(item, "function", None), item.name
        # Its parameters may be the input and the answer.
        if parameters and annotations_of(function, values).get("public_message"):
            name = f"{item.originalname}[#{test.rpartition('#')[2] or 1}]"
        self.session.report_test(test, name, verdict, function, values)

    def is_from_program(self, error: "BaseException | None") -> bool:
        """A test may skip one of its subtests and pass. The program may not skip one for it."""
        while error is not None:
            files = {frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)}
            if files & self.session.tampering.own_paths:
                return True
            error = error.__context__
        return False


def course_options(files: list[str]) -> list[str]:
    """The course's settings. Of its `addopts`, only those count that choose tests or change a verdict."""
    for path in (Path(TOP, it) for name in SETTINGS for it in files if os.path.basename(it) == name):
        settings: Any = load_config_dict_from_file(path)
        if settings is not None:
            added: Any = getattr(settings.get("addopts"), "value", settings.get("addopts", ""))
            parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
            for flag in ("-m", "-k", "-W", "--deselect", "--ignore", "--ignore-glob"):
                parser.add_argument(flag, action="append", dest=flag, default=[])
            known, _ = parser.parse_known_args(shlex.split(added) if isinstance(added, str) else added)
            return ["-c", str(path), *(word for flag, given in vars(known).items() for it in given for word in (flag, it))]
    return ["-c", os.devnull]


def arguments(session: Session) -> list[str]:
    options = [*course_options(session.files), "--rootdir", TOP, "--confcutdir", TOP]
    has_cache = any("cache" in text_of(it) for it in session.files)
    options += [] if has_cache else ["-p", "no:cacheprovider"]
    options += ["-o", "addopts=", "--capture=sys", "--tb=line", "--color=no", "--continue-on-collection-errors"]
    return [*options, "-p", "no:faulthandler", *(os.path.join(TOP, it) for it in session.test_modules())]


def main() -> int:
    unittest.TestCase.subTest = named_subtest  # type: ignore[method-assign, assignment]
    with Session() as session:
        pytest.main(arguments(session), [Plugin(session)])
    return 0


class Collected:
    """A suite's tests, kept between the trials of the search, since pytest is slow to start."""

    kept: "Collected | None" = None

    def __init__(self, session: Session) -> None:
        wanted, session.wanted = session.wanted, set()
        self.plugin = Plugin(session)
        config = _prepareconfig([*arguments(session), "--assert=plain", "--tb=native"], [self.plugin])
        config._do_configure()
        tests = pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=tests)
        config.hook.pytest_collection(session=tests)
        config.pluginmanager.unregister(name="terminalreporter")
        self.items, self.path, session.wanted = tests.items, list(sys.path), wanted
        self.modules: list[tuple[str, ModuleType, CodeType]] = [
            (name, it, compile(text_of(path), path, "exec"))
            for name, it in sys.modules.items()
            if (path := getattr(it, "__file__", "")) in session.importer.test_paths
        ]

    def import_again(self) -> None:
        """The tests find the program through their modules' globals, which now get its new version."""
        sys.path[:] = self.path
        for name, module, code in self.modules:
            sys.modules[name] = module
            exec(code, vars(module))  # noqa: S102


def run_trial() -> int:
    """Does what `main` does, for one of many versions of the program."""
    with Session() as session:
        if suite := Collected.kept:
            suite.plugin.session = session
            suite.import_again()
        else:
            suite = Collected(session)
            Collected.kept = None if "" in session.records else suite
        for item in suite.items:
            if session.wants(test := suite.plugin.ids[item]):
                session.found[test] += 1
                item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
    return 0


if __name__ == "__main__":
    finish(main)
