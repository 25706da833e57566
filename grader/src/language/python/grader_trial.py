"""Runs many versions of a program in one process.

run/trial.rs describes the plan that it reads and the results that it writes.
"""

import contextlib
import functools
import gc
import io
import os
import signal
import sys
import warnings
from types import CodeType, FrameType, ModuleType

TYPE_CHECKING = False  # Importing typing would take longer than most plans run.
if TYPE_CHECKING:
    from typing import Any

CRASHED, ENDLESS = -1, -2
HARNESS = "/grader_harness/"


class OutOfFuel(BaseException):
    """Ends a run. `except Exception` does not catch it."""


class Printed(io.BytesIO):
    """Outlives the stream around it."""

    def close(self) -> None:
        """Keeps the bytes."""


class Meter:
    """Counts the lines that the program's own files run."""

    def __init__(self, folder: str, edited: str, fuel: int) -> None:
        self.folder, self.edited, self.fuel = folder, edited, fuel
        self.lines: set[int] = set()
        self.fuel_at_alarm = -1

    def on_call(self, frame: FrameType, _event: str, _value: object) -> "Any":
        path = frame.f_code.co_filename
        return self.on_line if path.startswith(self.folder) and HARNESS not in path else None

    def on_line(self, frame: FrameType, _event: str, _value: object) -> "Any":
        self.fuel -= 1
        if self.fuel < 0:
            raise OutOfFuel
        if frame.f_code.co_filename == self.edited:
            self.lines.add(frame.f_lineno or 0)
        return self.on_line

    def on_alarm(self, _number: int, _frame: object) -> None:
        """Ends a run that spends its time inside one line."""
        if self.fuel == self.fuel_at_alarm:
            self.fuel -= 400_000
            raise OutOfFuel
        self.fuel_at_alarm = self.fuel


@functools.lru_cache(maxsize=512)
def compiled(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec")


@functools.lru_cache(maxsize=1)
def write_version(path: str, source: bytes) -> None:
    os.remove(path)
    with open(path, "wb") as copy:
        copy.write(source)


def run_module(name: str, path: str, source: bytes) -> None:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    exec(compiled(source, path), module.__dict__)  # noqa: S102


def run_program(main: str, source: bytes, meter: Meter, driver: ModuleType | None) -> int:
    """Returns how it ended."""
    try:
        try:
            signal.signal(signal.SIGPROF, meter.on_alarm)
            if driver is not None:
                # A driver reads the program's files for itself.
                write_version(meter.edited, source)
                sys.settrace(meter.on_call)
                return CRASHED if getattr(driver, "run_trial", driver.main)() else 0
            sys.settrace(meter.on_call)
            if meter.edited != main:
                name = os.path.relpath(meter.edited, meter.folder)[:-3].replace("/", ".")
                run_module(name, meter.edited, source)
                with open(main, "rb") as file:
                    source = file.read()
            run_module("__main__", main, source)
        finally:
            sys.settrace(None)
            signal.signal(signal.SIGPROF, signal.SIG_IGN)
    except SystemExit as stop:
        return stop.code & 255 if isinstance(stop.code, int) else int(stop.code is not None)
    except OutOfFuel:
        return ENDLESS
    except Exception:  # noqa: BLE001
        return CRASHED
    return 0


def forget_modules(folder: str, known: set[str]) -> None:
    """The program's own modules start anew in each run."""
    for name in sys.modules.keys() - known:
        path = getattr(sys.modules[name], "__file__", None) or ""
        if path.startswith(folder):
            del sys.modules[name]
        else:
            known.add(name)


def take_test_results(home: str) -> bytes:
    """What a test framework's driver has left, if one ran."""
    os.chdir(home)
    if not os.path.exists(".grader-tests"):
        return b""
    with open(".grader-tests", "rb") as file:
        os.remove(file.name)
        return file.read()


def serve() -> None:
    home = os.getcwd()
    folder = os.path.dirname(os.path.abspath(sys.argv.pop(0)))
    main = sys.argv[0] = os.path.join(folder, sys.argv[0])
    sys.path[0] = os.path.dirname(main)
    driver = __import__(os.path.basename(main)[:-3]) if HARNESS in main else None
    known, path = set(sys.modules), list(sys.path)
    warnings.simplefilter("ignore")
    # The compiled versions are many, and none is garbage.
    gc.set_threshold(50_000)
    signal.signal(signal.SIGPROF, signal.SIG_IGN)
    signal.setitimer(signal.ITIMER_PROF, 0.2, 0.2)
    with open(".grader-plan", "rb") as plan, open(".grader-results", "ab", 0) as results:
        edited = os.path.join(folder, plan.readline().decode().rstrip("\n"))
        # The versions whose compiled code is still at hand.
        recent: set[bytes] = set()
        for head in plan:
            number, fuel, most, wants_marks, length = map(int, head.split())
            source = plan.read(length)
            overhead = getattr(driver, "OVERHEAD", 0) + (0 if source in recent else length // 2)
            if len(recent) > 600:
                recent.clear()
            recent.add(source)
            with open(f".grader-input-{number}", "rb") as file:
                sys.stdin = io.TextIOWrapper(io.BytesIO(file.read()), "utf-8")
            printed, meter = Printed(), Meter(folder, edited, fuel)
            sys.stdout, sys.stderr = io.TextIOWrapper(printed, "utf-8"), io.StringIO()
            end = run_program(main, source, meter, driver)
            sys.path[:] = path
            with contextlib.suppress(ValueError):
                sys.stdout.flush()
            forget_modules(folder, known)
            output = (take_test_results(home) or printed.getvalue())[:most]
            marks = sorted(meter.lines) if wants_marks else []
            numbers = [end, fuel - meter.fuel, overhead, len(output), *marks]
            results.write(" ".join(map(str, numbers)).encode() + b"\n" + output)


serve()
