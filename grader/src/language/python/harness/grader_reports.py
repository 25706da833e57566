"""What the drivers of test frameworks share. model/suite.rs describes what they read and print."""

import io
import json
import os
import sys
import traceback
from collections.abc import Callable

HARNESS = os.path.dirname(os.path.abspath(__file__))
TOP = os.path.dirname(HARNESS)


class Session:
    """One run of some of a suite's tests."""

    def __init__(self) -> None:
        self.results = os.path.abspath(".grader-tests")
        self.key, *wanted = sys.stdin.read().splitlines()
        self.wanted = set(wanted)
        sys.stdin = io.StringIO()
        with open(os.path.join(HARNESS, "tests.txt"), encoding="utf-8") as file:
            self.files = file.read().splitlines()
        sys.path[0:1] = [TOP]

    def wants(self, test: str) -> bool:
        """Is asked once the test files are imported."""
        gradescope = sys.modules.get("gradescope_utils.autograder_utils.files")
        if gradescope:
            gradescope.check_submitted_files.__defaults__ = (TOP,)
        return not self.wanted or test in self.wanted

    def report_test(self, test: str, name: str, outcome: str, error: BaseException | None, function: object) -> None:
        """With what the test says of itself, in its docstring and with Gradescope's decorators."""
        lines = (getattr(function, "__doc__", None) or "").strip().splitlines()
        weight = getattr(function, "__weight__", 0 if hasattr(function, "__leaderboard_column__") else None)
        more: dict[str, object] = {
            "description": lines[0] if lines else None,
            "weight": weight,
            "hidden": getattr(function, "__visibility__", "visible") != "visible",
        }
        score = getattr(function, "__score__", None)
        if weight and score is not None and outcome != "skipped":
            more["partial_credit"] = score / weight
            if outcome == "passed" and score < weight:
                outcome, more["message"] = "failed", f"it gave {score:g} of its {weight:g} points."
        self.report(test, name, outcome, error, **more)

    def report(self, test: str, name: str, outcome: str, error: BaseException | None = None, **more: object) -> None:
        if not test and (isinstance(error, EOFError) or isinstance(error, OSError) and "stdin" in str(error)):
            advice = 'the file asks for input as soon as it is imported. Put that code under `if __name__ == "__main__":`.'
            error = EOFError(advice).with_traceback(error.__traceback__)
        if error is not None:
            told = traceback.TracebackException.from_exception(error)
            told.stack[:] = [it for it in told.stack if it.filename.startswith(TOP) and HARNESS not in it.filename]
            said = str(error) if outcome == "failed" else "".join(told.format_exception_only()).strip()
            more = {"message": said, "trace": "".join(told.format()).replace(TOP + "/", ""), **more}
            if outcome == "error":
                sys.stderr.write(f"{more['trace']}")
        record = json.dumps({"id": test, "name": name, "outcome": outcome, **more}, ensure_ascii=False)
        with io.FileIO(self.results, "a") as file:
            file.write(f"{self.key} {record}\n".encode(errors="replace"))


def finish(main: Callable[[], int]) -> None:
    """A thread that the program has left running does not hold the run up."""
    status = main()
    sys.stderr.flush()
    os._exit(status)
