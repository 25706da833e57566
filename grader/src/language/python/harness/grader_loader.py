"""Loads a student's files so that their top-level code does no harm."""

import _ast  # `ast` is slow to import.
import builtins
import io
import os
import sys
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

HARNESS = os.path.dirname(os.path.abspath(__file__))
TOP = os.path.dirname(HARNESS)
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef, _ast.Import, _ast.ImportFrom)
ASSIGNMENTS = (_ast.Assign, _ast.AnnAssign)
FUTURE_ANNOTATIONS = 0x1000000
# The search runs each version of a file on many calls, in one process.
COMPILED: "dict[tuple[str, bytes], list[tuple[Any, CodeType]]]" = {}


class Sink(io.StringIO):
    """Takes what top-level code prints. A function may keep it, as after `from sys import stdout`."""

    later: "Any" = None

    def write(self, text: str) -> int:
        return int(self.later.write(text)) if self.later else len(text)


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(it) for it in code.co_consts if isinstance(it, CodeType))
    return set(code.co_names).union(*inner)


def nodes_in(trees: "list[Any]") -> "Iterator[Any]":
    pending = list(trees)
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += node
        elif isinstance(node, _ast.AST):
            pending += vars(node).values()
            yield node


def called_in(trees: "list[Any]") -> set[str]:
    """The names that stand for a function or a type, as in `sum(a)`, `map(str, a)` and `key=len`."""
    found: list[Any] = []
    for call in (it for it in nodes_in(trees) if isinstance(it, _ast.Call)):
        found += [call.func, *(it.value for it in call.keywords if it.arg == "key")]
        name = getattr(call.func, "id", "")
        if name in ("map", "filter", "defaultdict"):
            found += call.args[:1]
        elif name == "isinstance":
            found += nodes_in(call.args[1:])
    return {it.id for it in found if isinstance(it, _ast.Name)}


def is_code(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def stores_own_result(statement: "Any", name: str) -> bool:
    """As in `adder = adder(3)`, where the result may be a function too."""
    is_call = isinstance(statement, ASSIGNMENTS) and isinstance(statement.value, _ast.Call)
    return is_call and getattr(statement.value.func, "id", "") == name


def statements_of(tree: "Any", path: str) -> "list[tuple[Any, CodeType]]":
    statements, flags = [], 0
    for statement in tree.body:
        code = compile(_ast.Module([statement], []), path, "exec", flags)
        flags |= code.co_flags & FUTURE_ANNOTATIONS
        statements.append((statement, code))
    return statements


def notebook_statements(path: str) -> "list[tuple[Any, CodeType]]":
    """Those of the cells that compile. Each knows its cell."""
    notebook, statements = __import__("grader_notebook"), []
    cells = notebook.cells_of_file(path)
    notebook.Environment.install()
    for cell in cells:
        try:
            for statement, code in cell.statements():
                statement.cell = cell
                statements.append((statement, code))
        except SyntaxError as error:
            notebook.note_failure(cell, error)
    return statements


def compiled(path: str) -> "list[tuple[Any, CodeType]]":
    """Each top-level statement, by itself."""
    with open(path, "rb") as file:
        source = file.read()
    if (path, source) not in COMPILED:
        if source.startswith(b'__import__("grader_notebook")'):
            statements = notebook_statements(path)
        else:
            statements = statements_of(compile(source, path, "exec", _ast.PyCF_ONLY_AST), path)
        if len(COMPILED) > 600:
            COMPILED.clear()
        COMPILED[path, source] = statements
    return COMPILED[path, source]


def only_definitions(statements: "list[tuple[Any, CodeType]]", wanted: set[str]) -> "list[tuple[Any, CodeType]]":
    """With the assignments that they, or the call, need, and what fills a table for a later definition."""
    needed = wanted.union(*(names_in(code) for it, code in statements if isinstance(it, DEFINITIONS)))
    may_not_end = {"input", "stdin", "sleep", *(getattr(it, "name", "") for it, _ in statements)}
    assigned = nodes_in([it for it, _ in statements if isinstance(it, ASSIGNMENTS)])
    tables = {it.id for it in assigned if isinstance(it, _ast.Name) and isinstance(it.ctx, _ast.Store)}
    kept, is_above_definition = [], False
    for statement, code in reversed(statements):
        is_above_definition |= hasattr(statement, "name")
        if isinstance(statement, ASSIGNMENTS):
            targets = getattr(statement, "targets", None) or [statement.target]  # type: ignore[union-attr]
            if all(isinstance(it, _ast.Name) and it.id not in needed for it in targets):
                continue
            needed |= names_in(code)
        elif not isinstance(statement, DEFINITIONS):
            names = names_in(code)
            has_while = any(isinstance(it, _ast.While) for it in nodes_in([statement]))
            if not (is_above_definition and names & tables & needed) or names & may_not_end or has_while:
                continue
            needed |= names
        kept.append((statement, code))
    return kept[::-1]


class LibraryFirst:
    """Meanwhile an import finds the library's `json` or `numbers`, and not a student's file of that name."""

    def __enter__(self) -> None:
        self.path = sys.path[:]
        sys.path.sort(key=lambda folder: folder.startswith(TOP))
        names = sys.modules.keys() & getattr(sys, "stdlib_module_names", ())
        own = [it for it in names if (getattr(sys.modules[it], "__file__", None) or "").startswith(TOP)]
        self.modules = {name: sys.modules.pop(name) for name in own}

    def __exit__(self, *_error: object) -> None:
        sys.path[:] = self.path
        sys.modules.update(self.modules)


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
        # The functions, classes and modules under whose names top-level code has stored a result.
        self.overwritten: dict[str, object] = {}

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> "ModuleSpec | None":
        loader: Any = self
        is_own = name in self.paths and name not in sys.builtin_module_names
        return ModuleSpec(name, loader, origin=self.paths[name]) if is_own else None

    def create_module(self, _spec: object) -> None:
        """The usual module will do."""

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = self.paths[module.__name__]
        statements = compiled(module.__file__)
        self.has_top_level |= any(not isinstance(it, DEFINITIONS) for it, _ in statements)
        names = vars(module)
        defined: dict[str, object] = {}
        # Top-level code gets no input, which is no fault of its own, and nor is what follows from that.
        lacks_input = False
        for statement, code in only_definitions(statements, self.wanted) if self.is_bare else statements:
            try:
                (sys.modules["grader_notebook"].evaluate if hasattr(statement, "cell") else exec)(code, names)
            except (Exception, SystemExit) as error:  # noqa: BLE001
                if isinstance(statement, DEFINITIONS):
                    self.failures.update(dict.fromkeys(code.co_names, error))
                lacks_input |= isinstance(error, EOFError)
                if hasattr(statement, "cell") and not (self.is_bare or lacks_input or isinstance(error, SystemExit)):
                    sys.modules["grader_notebook"].note_failure(statement.cell, error)
            for name in code.co_names:
                if is_code(names.get(name)) and not (name in defined and stores_own_result(statement, name)):
                    defined[name] = names[name]
        self.restore(names, defined, [it for it in statements if isinstance(it[0], DEFINITIONS)])

    def restore(self, names: "dict[str, Any]", defined: dict[str, object], definitions: "list[Any]") -> None:
        """Undoes `total = total(a)` and `sum = 0`, unless the program's functions use that value."""
        lost = {name: it for name, it in defined.items() if names.get(name) is not it}
        for name in names.keys() & vars(builtins).keys() - defined.keys():
            if not name.startswith("_") and not is_code(names[name]):
                lost[name] = vars(builtins)[name]
        self.overwritten.update(lost)
        if not lost:
            return
        called = called_in([statement for statement, _ in definitions])
        inner = (it for _, code in definitions for it in code.co_consts if isinstance(it, CodeType))
        used = set().union(*map(names_in, inner))
        for name, it in lost.items():
            nodes = nodes_in([statement for statement, _ in definitions])
            parts = [one.attr for one in nodes if isinstance(one, _ast.Attribute) and getattr(one.value, "id", "") == name]
            is_meant = name in called and not callable(names.get(name))
            is_meant |= any(hasattr(it, one) and not hasattr(names.get(name), one) for one in parts)
            if is_meant or (name in defined and name not in used):
                names[name] = it

    def module(self, name: str) -> ModuleType:
        module = sys.modules.get(name)
        if module is None or getattr(module, "__file__", None) != self.paths[name]:
            module = ModuleType(name)
            if name not in sys.builtin_module_names:
                sys.modules.setdefault(name, module)
            self.exec_module(module)
        return module

    def offers(self, name: str, wanted: set[str]) -> bool:
        """Whether that file defines one of these."""
        for statement, _ in compiled(self.paths[name]):
            for node in [statement] if hasattr(statement, "name") else nodes_in([statement]):
                is_stored = isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store)
                if (node.id if is_stored else getattr(node, "asname", "") or getattr(node, "name", "")) in wanted:
                    return True
        return False

    def is_meant(self, name: str) -> bool:
        """Whether a call that names this module means the student's, and not the library's."""
        is_taken = name in getattr(sys, "stdlib_module_names", ())
        return name in self.paths and (not is_taken or self.offers(name, self.wanted - {name}))

    def import_for_call(self, name: str, *details: "Any") -> ModuleType:
        if self.is_meant(name):
            return __import__(name, *details)
        with LibraryFirst():
            return __import__(name, *details)

    def load(self) -> "dict[str, Any]":
        """The main file's names, and those that are wanted from the others."""
        finder: Any = self
        first, *others = self.paths
        sys.path[0:1] = [os.path.dirname(self.paths[first]), TOP]
        sys.meta_path.insert(0, finder)
        # The program by itself would find its own `types.py`, though the grader has imported the library's.
        for name in others:
            if getattr(getattr(sys.modules.get(name), "__spec__", None), "has_location", False):
                del sys.modules[name]
        streams, sink = sys.stdout, Sink()
        sys.stdout = sink
        try:
            names = vars(self.module(first))
            for name in self.paths:
                missing = self.wanted - names.keys()
                if name in missing and self.is_meant(name):
                    names[name] = self.module(name)
                elif name != first and self.offers(name, missing - {name}):
                    found = ((key, it) for key, it in vars(self.module(name)).items() if key in missing)
                    names.update((key, it) for key, it in found if callable(it) or key not in vars(builtins))
        finally:
            sys.stdout = sink.later = streams
            sys.meta_path.remove(finder)
        return names
