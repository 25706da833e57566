"""Loaded into every Python program: its random numbers repeat, its prompts appear, it draws
without a window, and the grader learns how it ends."""

import _signal  # type: ignore[import-not-found]  # `signal` is slow to import.
import atexit
import os
import sys
import time

TYPE_CHECKING = False  # Importing typing would take longer than most programs run.
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any


def make_repeatable(module: "Any") -> None:
    """Gives a generator the next of a fixed series of seeds, unless the program chose its own."""
    seeds = module.Random(os.environ.get("GRADER_SALT", "0"))
    seed_with = module.Random.seed

    def is_the_clock(value: object) -> bool:
        now = time.time()
        units = (1, 1e3, 1e6, 1e9)
        return isinstance(value, (int, float)) and any(
            (now - 600) * unit < value < (now + 1) * unit for unit in units
        )

    def seed(self: "Any", a: object = None, version: int = 2) -> None:
        seed_with(self, seeds.getrandbits(64) if a is None or is_the_clock(a) else a, version)

    module.Random.seed = seed
    module.seed = module._inst.seed
    module.seed()
    # SystemRandom, and so secrets and numpy, draw from this.
    module._urandom = lambda size: bytes(seeds.getrandbits(8) for _ in range(size))


def load(module: "ModuleType", execute: "Callable[[ModuleType], None]") -> None:
    if module.__name__ == "turtle":
        __import__("grader_turtle").load(module, execute)
        return
    execute(module)
    if module.__name__ == "matplotlib.pyplot":
        __import__("grader_plots").adapt(module)
    elif module.__name__ == "PIL.ImageShow":
        vars(module)["show"] = lambda *_arguments, **_keywords: True
    # A student's own random.py has no such generator.
    elif hasattr(module, "_inst"):
        make_repeatable(module)


class LibraryFinder:
    """Waits for the import of each library that is adapted, since most programs never use them."""

    pending = {"random", "turtle", "matplotlib.pyplot", "PIL.ImageShow"}  # noqa: RUF012

    @classmethod
    def find_spec(cls, name: str, path: "Any", target: "Any" = None) -> "ModuleSpec | None":
        if name not in cls.pending:
            return None
        cls.pending.remove(name)
        found = (finder.find_spec(name, path, target) for finder in sys.meta_path)
        spec: Any = next((spec for spec in found if spec is not None), None)
        if spec is not None:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: load(module, execute)
        return spec  # type: ignore[no-any-return]


def flush_output(_number: int, _frame: object) -> None:
    """Called when the program waits for input, by when a terminal would have shown its output."""
    try:
        if sys.__stdout__ is not None:
            sys.__stdout__.flush()
    except (RuntimeError, ValueError):
        return  # The signal came late, in the middle of a write, or the stream is closed.


def ending() -> str:
    """Stderr does not tell: a program may hide a traceback, or print one that it has caught."""
    error, trace = getattr(sys, "last_value", None), getattr(sys, "last_traceback", None)
    # A library such as pytest keeps the errors that it catches there too.
    if error is None or (trace is not None and trace.tb_frame.f_back is not None):
        return "own-exit" if "traceback" in sys.modules else ""
    hook = getattr(sys.excepthook, "__code__", None)
    if hook is not None and {"exit", "quit", "SystemExit"} & set(hook.co_names):
        return "own-exit"
    try:
        message = str(error).partition("\n")[0][:500]
    except Exception:  # noqa: BLE001
        message = ""
    return f"uncaught {type(error).__name__}{': ' if message else ''}{message}"


def note_ending() -> None:
    try:
        if note := ending():
            with open(os.environ["HOME"] + "/.grader-notes", "a", errors="replace") as notes:
                notes.write(note + "\n")
    except (OSError, KeyError, MemoryError):
        return  # A traceback on stderr then counts as uncaught.


# An installed package may have imported it at start-up.
if "random" in sys.modules:
    make_repeatable(sys.modules["random"])
    LibraryFinder.pending.remove("random")
sys.meta_path.insert(0, LibraryFinder)
_signal.signal(_signal.SIGWINCH, flush_output)
atexit.register(note_ending)
