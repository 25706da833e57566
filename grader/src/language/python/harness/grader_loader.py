"""Loads a student's files so that their top-level code does no harm."""

import _ast  # `ast` is slow to import.
import io
import os
import sys
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HARNESS = os.path.dirname(os.path.abspath(__file__))
TOP = os.path.dirname(HARNESS)
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef, _ast.Import, _ast.ImportFrom)
ASSIGNMENTS = (_ast.Assign, _ast.AnnAssign)
FUTURE_ANNOTATIONS = 0x1000000


class Sink(io.StringIO):
    """Takes what top-level code prints."""

    def write(self, text: str) -> int:
        return len(text)


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(it) for it in code.co_consts if isinstance(it, CodeType))
    return set(code.co_names).union(*inner)


def compiled(path: str) -> "list[tuple[Any, CodeType]]":
    """Each top-level statement, by itself."""
    with open(path, "rb") as file:
        tree: Any = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    statements, flags = [], 0
    for statement in tree.body:
        code = compile(_ast.Module([statement], []), path, "exec", flags)
        flags |= code.co_flags & FUTURE_ANNOTATIONS
        statements.append((statement, code))
    return statements


def only_definitions(statements: "list[tuple[Any, CodeType]]", wanted: set[str]) -> "list[tuple[Any, CodeType]]":
    """With the assignments that they, or the call, need."""
    needed = wanted.union(*(names_in(code) for it, code in statements if isinstance(it, DEFINITIONS)))
    kept = []
    for statement, code in reversed(statements):
        if isinstance(statement, ASSIGNMENTS):
            targets = getattr(statement, "targets", None) or [statement.target]  # type: ignore[union-attr]
            if all(isinstance(it, _ast.Name) and it.id not in needed for it in targets):
                continue
            needed |= names_in(code)
        elif not isinstance(statement, DEFINITIONS):
            continue
        kept.append((statement, code))
    return kept[::-1]


class Loader:
    """Runs each top-level statement by itself, and goes on if it fails. A bare run has only the definitions."""

    def __init__(self, wanted: set[str], is_bare: bool) -> None:
        with open(os.path.join(HARNESS, "files.txt"), encoding="utf-8") as file:
            names = file.read().splitlines()
        self.paths = {name[:-3].replace("/", "."): os.path.join(TOP, name) for name in names}
        self.wanted, self.is_bare = wanted, is_bare
        self.has_top_level = False
        # For each name that an import or a definition failed to give a value, why.
        self.failures: dict[str, BaseException] = {}

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> "ModuleSpec | None":
        loader: Any = self
        return ModuleSpec(name, loader, origin=self.paths[name]) if name in self.paths else None

    def create_module(self, _spec: object) -> None:
        """The usual module will do."""

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = self.paths[module.__name__]
        statements = compiled(module.__file__)
        self.has_top_level |= any(not isinstance(it, DEFINITIONS) for it, _ in statements)
        for statement, code in only_definitions(statements, self.wanted) if self.is_bare else statements:
            try:
                exec(code, vars(module))  # noqa: S102
            except (Exception, SystemExit) as error:  # noqa: BLE001
                if isinstance(statement, DEFINITIONS):
                    self.failures.update(dict.fromkeys(code.co_names, error))

    def module(self, name: str) -> ModuleType:
        module = sys.modules.get(name)
        if module is None or getattr(module, "__file__", None) != self.paths[name]:
            module = ModuleType(name)
            sys.modules.setdefault(name, module)
            self.exec_module(module)
        return module

    def load(self) -> "dict[str, Any]":
        """The main file's names, and those that are wanted from the others."""
        finder: Any = self
        first = next(iter(self.paths))
        sys.path[0:1] = [os.path.dirname(self.paths[first]), TOP]
        sys.meta_path.insert(0, finder)
        streams, sys.stdout = sys.stdout, Sink()
        try:
            names = vars(self.module(first))
            for name, path in self.paths.items():
                missing = self.wanted - names.keys()
                if name in missing:
                    names[name] = self.module(name)
                elif missing and name != first and any(missing & set(it.co_names) for _, it in compiled(path)):
                    names.update((key, it) for key, it in vars(self.module(name)).items() if key in missing)
        finally:
            sys.stdout = streams
            sys.meta_path.remove(finder)
        return names
