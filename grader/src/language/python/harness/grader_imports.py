"""Decides whether `import random` means the library or the student's file of that name.

Libraries, the test framework among them, always get the library. The tests and the program get the
student's file if the course asks for it, or if the program uses something that it defines.

A name that a test file imports and the program lacks fails only the tests that use it.
"""

import builtins
import os
import re
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any

HARNESS = os.path.dirname(os.path.abspath(__file__))
TOP = os.path.dirname(HARNESS)


def text_of(name: str) -> str:
    with open(os.path.join(TOP, name), encoding="utf-8-sig", errors="replace") as file:
        return file.read()


def listed(name: str) -> list[str]:
    return text_of(os.path.join(HARNESS, name)).splitlines()


def is_used(path: str, others: list[str]) -> bool:
    """Whether one of the other files takes from this one a name that it defines."""
    module = re.escape(os.path.basename(path)[:-3])
    defined = set(re.findall(r"(?m)^(?:def +|class +|(?=\w+ *=))(\w+)", text_of(path))) | {"*"}
    for text in (text_of(it) for it in others if it != path):
        prefixes = "|".join([module, *re.findall(rf"\bimport +{module} +as +(\w+)", text)])
        uses = re.findall(rf"\b(?:{prefixes})\.(\w+)|\bfrom +{module} +import +(\([^)]*|.*)", text)
        if defined.intersection(re.findall(r"\w+|\*", " ".join(map(" ".join, uses)))):
            return True
    return False


class NotDefined(BaseException):
    """No `assertRaises(Exception)` takes it for an answer."""


def is_loading() -> bool:
    """Whether a file of the course's or the program's is still being imported."""
    frame: FrameType | None = sys._getframe()
    while frame and not (frame.f_code.co_name == "<module>" and frame.f_code.co_filename.startswith(TOP)):
        frame = frame.f_back
    return frame is not None and not frame.f_code.co_filename.startswith(HARNESS)


class Missing:
    """Stands for a name that the program lacks."""

    def __init__(self, message: str) -> None:
        self._message = message

    def _refuse(self, *_arguments: object, **_keywords: object) -> Any:
        raise NotDefined(self._message.replace("it uses", "its file uses") if is_loading() else self._message)

    def __call__(self, *_arguments: object, **_keywords: object) -> Any:
        """What is made of it while the tests load is missing in its turn."""
        return self if is_loading() else self._refuse()

    __eq__ = __bool__ = __iter__ = __instancecheck__ = __str__ = __lt__ = __gt__ = __le__ = __ge__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __call__
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __pow__ = __neg__ = __getitem__ = __call__

    def __index__(self) -> int:
        self()
        return 0

    def __mro_entries__(self, _bases: object) -> "tuple[type]":
        self()
        return (type("Missing", (), {"__new__": lambda *_arguments, **_keywords: self()}),)

    def __hash__(self) -> int:
        return id(self)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        return self()


def missing_for(test: Any) -> "str | None":
    """What to say if it uses such a name, though it may only ask whether the name is there."""
    holder = getattr(test, "__self__", None)
    while hasattr(test, "__wrapped__"):
        test = test.__wrapped__
    for name in getattr(getattr(test, "__code__", None), "co_names", ()):
        kept = getattr(holder, "__dict__", {}).get(name, vars(type(holder)).get(name))
        if type(kept) is Missing:
            return kept._message
    missing = {name: it for name, it in getattr(test, "__globals__", {}).items() if type(it) is Missing}
    if not missing:
        return None
    import dis

    names = (it.argval for it in dis.get_instructions(test) if it.opname == "LOAD_GLOBAL")
    return next((missing[it]._message for it in names if it in missing), None)


def is_needed_import(frame: FrameType) -> bool:
    """Whether the import that it has come to would end its file: no `except` goes on without it."""
    import ast

    def raises(block: "list[Any]") -> bool:
        last = block[-1] if block else None
        return isinstance(last, ast.Raise) or isinstance(last, ast.If) and raises(last.body) and raises(last.orelse)

    statements = ast.parse(text_of(frame.f_code.co_filename)).body
    tries = [it for it in statements if isinstance(it, ast.Try)]
    statements += [it for one in tries if all(raises(it.body) for it in one.handlers) for it in one.body]
    return any(isinstance(it, ast.ImportFrom) and it.lineno == frame.f_lineno for it in statements)


class Importer:
    """Is made before the program's folder is on the path. `run_import` runs each of the student's modules."""

    def __init__(self, own: list[str], run_import: Callable[[ModuleType, Any], None]) -> None:
        self.library_path = [it for it in sys.path if not it.startswith(TOP)]
        self.own_paths = {os.path.join(TOP, it) for it in own}
        self.run_import, self.usual_import = run_import, builtins.__import__
        meant = listed("asked.txt") + [it for it in own if is_used(it, own)]
        names = {part.removesuffix(".py") for it in meant if it.endswith(".py") for part in it.split("/")}
        # For each name that means two modules, the one that is not now in sys.modules, if it is loaded.
        self.spare: dict[str, ModuleType | None] = {it: None for it in names if self.in_library(it)}
        self.lent: set[str] = set()
        self.test_paths = {os.path.join(TOP, it) for it in listed("tests.txt") if it.endswith(".py")}

    def in_library(self, name: str) -> "ModuleSpec | None":
        spec = PathFinder.find_spec(name, self.library_path)
        return spec if spec and spec.origin else None

    def find_spec(self, name: str, path: Any = None, _target: object = None) -> "ModuleSpec | None":
        may_be_library = path is None and (name not in self.spare or name in self.lent)
        spec = may_be_library and self.in_library(name) or PathFinder.find_spec(name, path)
        if spec and spec.origin in self.own_paths:
            loader: Any = spec.loader
            run = loader.exec_module
            loader.exec_module = lambda module: self.run_import(module, run)
        return spec

    def swap(self, name: str) -> None:
        other, self.spare[name] = self.spare[name], sys.modules.pop(name, None)
        if other is not None:
            sys.modules[name] = other

    def do_import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        importer = globals or {}
        top = ((importer.get("__package__") or "") if level else name).partition(".")[0]
        is_library = not (importer.get("__file__") or TOP).startswith(TOP)
        if top not in self.spare or top in self.lent or not is_library:
            module = self.usual_import(name, globals, locals, fromlist, level)
            is_for_tests = fromlist and importer.get("__file__") in self.test_paths
            return self.with_missing(module, fromlist, sys._getframe(1)) if is_for_tests else module
        self.swap(top)
        self.lent.add(top)
        try:
            return self.usual_import(name, globals, locals, fromlist, level)
        finally:
            self.lent.remove(top)
            self.swap(top)

    def with_missing(self, module: Any, names: "tuple[str, ...]", frame: FrameType) -> Any:
        path = getattr(module, "__file__", None)
        missing = [it for it in names if it != "*" and not hasattr(module, it)] if path in self.own_paths else []
        if not missing or frame.f_code.co_filename not in self.test_paths or not is_needed_import(frame):
            return module
        import difflib

        others = {it.lower(): it for it in vars(module) if it not in names and not it.startswith("__")}
        stand_ins = {}
        for name in missing:
            said = f"it uses `{name}`, which {os.path.basename(str(path))} does not define."
            for similar in difflib.get_close_matches(name.lower(), others, 1, 0.85):
                said += f" It has `{others[similar]}`, but the name must be exactly the same."
            stand_ins[name] = Missing(said)
        return SimpleNamespace(**vars(module), **stand_ins)

    def install(self) -> None:
        finder: Any = self
        sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
        for name in self.spare:
            self.swap(name)
        builtins.__import__ = self.do_import

    def remove(self) -> None:
        finder: Any = self
        sys.meta_path.remove(finder)
        for name in self.spare:
            self.swap(name)
        builtins.__import__ = self.usual_import
