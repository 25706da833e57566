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
        self.out = sys.stdout
        self.wanted = set(sys.stdin.read().splitlines())
        sys.stdin = io.StringIO()
        with open(os.path.join(HARNESS, "tests.txt"), encoding="utf-8") as file:
            self.files = file.read().splitlines()
        sys.path[0:1] = [TOP]

    def wants(self, test: str) -> bool:
        return not self.wanted or test in self.wanted

    def report(self, test: str, name: str, outcome: str, error: BaseException | None = None, **more: object) -> None:
        if error is not None:
            told = traceback.TracebackException.from_exception(error)
            told.stack[:] = [it for it in told.stack if it.filename.startswith(TOP) and HARNESS not in it.filename]
            said = str(error) if outcome == "failed" else "".join(told.format_exception_only()).strip()
            more = {"message": said, "trace": "".join(told.format()).replace(TOP + "/", ""), **more}
            if outcome == "error":
                sys.stderr.write(f"{more['trace']}")
        record = json.dumps({"id": test, "name": name, "outcome": outcome, **more}, ensure_ascii=False)
        self.out.write(f"\x1etest {record.encode(errors='replace').decode()}\n")
        self.out.flush()


def about(function: object) -> dict[str, object]:
    """What a test says of itself, in its docstring and with Gradescope's decorators."""
    lines = (getattr(function, "__doc__", None) or "").strip().splitlines()
    return {
        "description": lines[0] if lines else None,
        "weight": getattr(function, "__weight__", None),
        "hidden": getattr(function, "__visibility__", "visible") != "visible",
    }


def finish(main: Callable[[], int]) -> None:
    """A thread that the program has left running does not hold the run up."""
    status = main()
    sys.stderr.flush()
    os._exit(status)
