"""Decides whether `import random` means the library or the student's file of that name.

Libraries, the test framework among them, always get the library. The tests and the program get the
student's file if the course asks for it, or if the program uses something that it defines.
"""

import builtins
import os
import re
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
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
            return self.usual_import(name, globals, locals, fromlist, level)
        self.swap(top)
        self.lent.add(top)
        try:
            return self.usual_import(name, globals, locals, fromlist, level)
        finally:
            self.lent.remove(top)
            self.swap(top)

    def install(self) -> None:
        finder: Any = self
        sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
        for name in self.spare:
            self.swap(name)
        if self.spare:
            builtins.__import__ = self.do_import

    def remove(self) -> None:
        finder: Any = self
        sys.meta_path.remove(finder)
        for name in self.spare:
            self.swap(name)
        builtins.__import__ = self.usual_import
