"""Watches what the student's code does to the tests: what it leaves behind, and what it replaces."""

import os
import re
import sys
from collections import deque
from collections.abc import Iterator
from itertools import islice
from types import FrameType, FunctionType, ModuleType
from typing import Any

from grader_imports import TOP, text_of

# The modules on which a verdict rests. Their classes are guarded too.
GUARDED = re.compile(
    r"unittest(\.(case|result|suite|loader))?|doctest|json|math|builtins|pytest|__main__|grader_\w+"
    r"|_pytest\.(runner|reports|python|python_api|raises|outcomes|unittest|skipping|assertion\.rewrite)"
)
# Tests and programs have honest reasons to replace these.
UNGUARDED = {"input", "print", "open", "exit", "quit", "help", "breakpoint", "_", "__import__", "subTest"}


def fingerprint(value: Any, depth: int = 3) -> object:
    """Changes when the value does, and runs none of the student's code."""
    kind = type(value)
    if kind in (int, str, bool, bytes):
        return value
    for container in (dict, list, tuple, set, deque):
        if depth and issubclass(kind, container):
            base: Any = container
            items = islice(dict.values(value) if container is dict else base.__iter__(value), 20)
            return base.__len__(value), [fingerprint(it, depth - 1) for it in items]
    if depth and kind.__dictoffset__ and not callable(value) and not issubclass(kind, ModuleType):
        return id(value), fingerprint(object.__getattribute__(value, "__dict__"), depth - 1)
    return repr(value) if kind is float else id(value)


def variables(holder: Any, prefix: str, module: str) -> Iterator[tuple[str, object]]:
    """Those of a module or a class that outlive a call, with the defaults of its functions."""
    for name, value in list(vars(holder).items()):
        if type(value) in (staticmethod, classmethod):
            value = value.__func__
        if type(value) is FunctionType:
            parameters = value.__code__.co_varnames[: value.__code__.co_argcount]
            defaults = [*zip(parameters[::-1], (value.__defaults__ or ())[::-1]), *(value.__kwdefaults__ or {}).items()]
            yield from ((f"{prefix}{name}({parameter}=...)", it) for parameter, it in defaults)
        elif issubclass(type(value), type):
            if not prefix and value.__module__ == module:
                yield from variables(value, f"{name}.", module)
        elif not name.startswith("__"):
            yield prefix + name, value


class SharedState:
    """Finds the student's variables that are no longer as the import left them."""

    def __init__(self) -> None:
        self.modules: list[tuple[dict[str, object], Any]] = []
        self.changed: list[str] = []

    def add(self, module: Any) -> None:
        self.modules.append((self.fingerprints(module), module))

    def fingerprints(self, module: Any) -> dict[str, object]:
        try:
            return {name: fingerprint(it) for name, it in variables(module, "", vars(module).get("__name__", ""))}
        except Exception:  # noqa: BLE001
            return {}  # An odd object, or a thread that changes one, costs only the name of a variable.

    def note_changes(self) -> None:
        pairs = ((first, self.fingerprints(module)) for first, module in self.modules)
        self.changed = [name for first, now in pairs for name in now if now[name] != first.get(name)]


class Touched(BaseException):
    """An `__eq__` has looked at its own object."""


class Untouchable:
    """Stands for `self` in an `__eq__` that is being tried."""

    def __getattribute__(self, _name: str) -> None:
        raise Touched


def equals_everything(method: FunctionType) -> bool:
    """Whether it finds two different values both equal to an object that it has not looked at."""

    def accepts(value: object) -> bool:
        try:
            answer = method(Untouchable(), value)
        except (Touched, Exception):  # noqa: BLE001
            return False
        return type(answer) in (bool, int) and answer != 0

    pairs = [(70701, -3), (0.5, 2.25), ("seven", "eleven"), ([7], [1, 1]), (object(), object())]
    return any(accepts(one) and accepts(other) for one, other in pairs)


def code_of(value: object) -> Any:
    return value.__code__ if type(value) is FunctionType else None


class Tampering:
    """Each thing that it sees reads on from "The program"."""

    def __init__(self, own: list[str], tests: list[str]) -> None:
        self.own_paths, self.test_paths = ({os.path.join(TOP, it) for it in names} for names in (own, tests))
        self.source = "\n".join(map(text_of, own))
        self.seen: dict[str, None] = {}
        self.guarded: dict[int, tuple[str, Any, list[tuple[str, object, object]]]] = {}
        self.comparisons: dict[FunctionType, str] = {}
        self.holders: tuple[object, ...] = ()
        # Only the search for a fix traces a run, and it gives no verdict.
        self.is_on = sys.gettrace() is None
        for name, module in list(sys.modules.items()):
            if self.is_on and GUARDED.fullmatch(name):
                self.guard_names(name, module)
                for kind in vars(module).values():
                    if isinstance(kind, type) and kind.__module__ == name != "builtins":
                        self.guard_names(f"{name}.{kind.__name__}", kind)

    def guard_names(self, title: str, owner: Any) -> None:
        if id(owner) not in self.guarded:
            values = [(name, it) for name, it in vars(owner).items() if name not in UNGUARDED]
            kept = [(name, it, code_of(it)) for name, it in values if callable(it) or type(it) is classmethod]
            self.guarded[id(owner)] = (title, owner, kept)

    def guard(self, *holders: object) -> None:
        """Also guards the objects that run the next test and take its result."""
        self.holders = holders
        for holder in holders if self.is_on else ():
            self.guard_names(type(holder).__name__, type(holder))

    def is_own(self, value: object) -> bool:
        code = code_of(value)
        return code is not None and code.co_filename in self.own_paths

    def is_from_tests(self, title: str, value: object) -> bool:
        code = code_of(value)
        is_mock = type(value).__module__ == "unittest.mock" and title in ("builtins", "math", "json")
        return is_mock or code is not None and code.co_filename in self.test_paths

    def replaced(self) -> Iterator[str]:
        for title, owner, kept in self.guarded.values():
            now = vars(owner)
            for name, value, code in kept:
                new = now.get(name)
                is_changed = new is not value or code is not None and code_of(new) is not code
                if is_changed and not self.is_from_tests(title, new):
                    yield f"{title}.{name}"
            if isinstance(owner, type):
                added = now.keys() - {name for name, _, _ in kept}
                yield from (f"{title}.{name}" for name in added if self.overrides(owner.__mro__[1:], name, now[name]))
        for holder in self.holders:
            for name, value in getattr(holder, "__dict__", {}).items():
                if self.overrides(type(holder).__mro__, name, value):
                    yield f"{type(holder).__name__}.{name}"

    def overrides(self, kinds: tuple[type, ...], name: str, value: object) -> bool:
        """A test class may well keep one of the student's functions under a name of its own."""
        is_suspect = self.is_own(value) or name.startswith(("assert", "fail", "add", "report", "check"))
        return is_suspect and any(code_of(vars(it).get(name)) for it in kinds) and not self.is_from_tests("", value)

    def note_comparisons(self) -> None:
        """A class that a function defines may be gone by the end."""
        pending, known = [object], set()
        while pending:
            kind = pending.pop()
            if id(kind) not in known:
                known.add(id(kind))
                pending += type.__subclasses__(kind)
                method = vars(kind).get("__eq__")
                if method is not None and self.is_own(method):
                    self.comparisons.setdefault(method, kind.__name__)

    def check(self) -> list[str]:
        """Is called as a result is written. Returns all that has been seen so far."""
        if self.is_on:
            self.seen.update((f"replaces `{it}`", None) for it in self.replaced())
            frame: FrameType | None = sys._getframe()
            while frame is not None and frame.f_code.co_filename not in self.own_paths:
                frame = frame.f_back
            if frame is not None:
                self.seen["reports a test's result itself"] = None
            if "__eq__" in self.source:
                self.note_comparisons()
        return list(self.seen)

    def check_at_end(self) -> bool:
        """This runs the student's code, so no test may follow. Returns whether it saw anything new."""
        before = len(self.seen)
        if self.is_on:
            self.note_comparisons()
            for method, name in self.comparisons.items():
                if equals_everything(method):
                    self.seen[f"has a class, `{name}`, whose objects equal everything"] = None
            code = re.sub(r"(?m)#.*|^.*\bassert.*", "", self.source)
            if re.search(r"\bmock\.ANY\b|\bmock +import\b.*\bANY\b", code):
                self.seen["uses `mock.ANY`, which equals everything"] = None
        return len(self.seen) > before
