"""Runs a notebook's cells. language/notebook/script.rs describes the text that holds them."""

import _ast  # `ast` is slow to import.
import builtins
import os
import sys
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CELL = "# ==== cell "
START = '__import__("grader_notebook").run(globals(), '
HOME = os.path.dirname(os.path.abspath(__file__))
TOP_LEVEL_AWAIT, FUTURE_ANNOTATIONS, COROUTINE = 0x2000, 0x1000000, 0x80
# The search runs nearly the same cells many times in one process.
COMPILED: "dict[tuple[str, int, str, int], list[tuple[Any, CodeType]]]" = {}
# By path. The file itself holds only the call that starts it.
SCRIPTS: "dict[str, str]" = {}


class Cell:
    def __init__(self, path: str, heading: str, line: int) -> None:
        number, self.kind, self.name = (heading + " ").split(" ", 2)
        self.path, self.number, self.name, self.line = path, int(number), self.name.strip(), line
        self.source, self.flags = "", TOP_LEVEL_AWAIT

    def tree(self) -> "Any":
        """Its lines have the numbers that they have in the whole script."""
        # With no file of this name, a syntax error quotes the text that is given.
        try:
            return compile("\n" * self.line + self.source, "", "exec", _ast.PyCF_ONLY_AST | self.flags)
        except SyntaxError as error:
            error.filename = self.path
            raise

    def statements(self) -> "list[tuple[Any, CodeType]]":
        """Each by itself. The code of one that is an expression gives its value."""
        key = (self.path, self.line, self.source, self.flags)
        if key not in COMPILED:
            if len(COMPILED) > 5000:
                COMPILED.clear()
            COMPILED[key] = [(it, self.code_of(it)) for one in self.tree().body for it in [*constants_of_main(one), one]]
        return COMPILED[key]

    def code_of(self, statement: "Any") -> CodeType:
        is_value = isinstance(statement, _ast.Expr)
        tree: Any = _ast.Expression(statement.value) if is_value else _ast.Module([statement], [])
        code: CodeType = compile(tree, self.path, "eval" if is_value else "exec", self.flags, dont_inherit=True)
        return code

    def run(self, names: "dict[str, Any]") -> object:
        """Gives the value that it shows. It goes on without a library, which its author may have had."""
        value, missing = None, None
        try:
            for statement, code in self.statements():
                try:
                    value = evaluate(code, names)
                except ModuleNotFoundError as error:
                    if not isinstance(statement, (_ast.Import, _ast.ImportFrom)):
                        raise
                    missing = missing or error
            if self.source.rstrip().endswith(";"):
                value = None
            if value is not None:
                vars(builtins)["_"] = value
                show_if_figure(value)
        except NameError:
            if missing is None:
                raise
        finally:
            # A notebook shows its figures as each cell ends.
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.show()
        if missing:
            raise missing
        return value


def constants_of_main(statement: "Any") -> "list[Any]":
    """A notebook is always `__main__`, so its functions may use what is set under that test."""
    test: Any = statement.test if isinstance(statement, _ast.If) else None
    if getattr(getattr(test, "left", None), "id", "") != "__name__":
        return []
    import ast

    def is_constant(it: "Any") -> bool:
        return isinstance(it, ast.Assign) and all(
            part.id in ("int", "float", "str", "list", "dict", "set", "range")
            for part in ast.walk(it.value)
            if isinstance(part, ast.Name)
        )

    return [it for it in statement.body if is_constant(it) and isinstance(it.targets[0], ast.Name)]


def write_files(script: str) -> None:
    """Those of `%%writefile` cells, but never in place of one that the case gives."""
    import re

    files: dict[str, str] = {}
    cell = r"(?m)^# \(skipped\) %%(?:write)?file +(-a |--append )? *([\w.-]+) *\n((?:# \(skipped\).*\n)*)"
    for appends, name, text in re.findall(cell, script):
        files[name] = (files.get(name, "") if appends else "") + re.sub(r"(?m)^# \(skipped\) ?", "", text)
    for name, text in files.items():
        try:
            with open(name, "x", encoding="utf-8") as file:
                file.write(text)
        except OSError:
            continue
    sys.path.append(os.getcwd())


def evaluate(code: CodeType, names: "dict[str, Any]") -> object:
    value = eval(code, names)
    if code.co_flags & COROUTINE:
        return __import__("grader_asyncio").wait_for(value)
    return value


def cells_in(path: str, script: str) -> "list[Cell]":
    SCRIPTS[path] = script
    cells: list[Cell] = []
    flags = 0
    for number, line in enumerate(script.split("\n"), 1):
        if line.startswith(CELL):
            cells.append(Cell(path, line[len(CELL) :], number))
        elif cells:
            if line.startswith("from __future__ ") and "annotations" in line:
                flags = FUTURE_ANNOTATIONS
            cells[-1].source += line + "\n"
            cells[-1].flags |= flags
    return cells


def cells_of_file(path: str) -> "list[Cell] | None":
    """`None` for a file that is no notebook."""
    with open(path, encoding="utf-8", errors="replace") as file:
        line = file.readline()
    return cells_in(path, eval(line[len(START) : -2])) if line.startswith(START) else None


class Anything:
    """Stands for what only a notebook's window has a use for."""

    def __call__(self, *_arguments: object, **_keywords: object) -> "Anything":
        return self

    def __getattr__(self, name: str) -> "Anything":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


class Markdown:
    """Is displayed as its words."""

    def __init__(self, data: object = "", *_arguments: object, **_keywords: object) -> None:
        self.data = str(data)

    def __repr__(self) -> str:
        import re

        return re.sub(r"(?m)^#+ +|`|\*\*(\S.*?)\*\*", lambda found: found[1] or "", self.data)


def show_if_figure(value: "Any") -> bool:
    """It may have been drawn on since its own cell ended."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    is_figure = pyplot is not None and isinstance(value, pyplot.Figure)
    if is_figure:
        value.show()
    return is_figure


def display(*values: object, **_keywords: object) -> None:
    for value in values:
        if not isinstance(value, Anything) and not show_if_figure(value):
            print(repr(value))


class Environment:
    """An importer that has the names of IPython, and that lets a trace quote the cells."""

    @classmethod
    def install(cls) -> None:
        vars(builtins).update(display=display, get_ipython=Anything())
        finder: Any = cls
        if finder not in sys.meta_path:
            sys.meta_path.insert(0, finder)
        import linecache

        for path, script in SCRIPTS.items():
            if "file " in script and "%%" in script:
                write_files(script + "\n")
            linecache.cache[path] = (len(script), None, [it + "\n" for it in script.split("\n")], path)

    @classmethod
    def find_spec(cls, name: str, _path: object = None, _target: object = None) -> "Any":
        if name.partition(".")[0] != "IPython":
            return None
        from importlib.machinery import ModuleSpec

        loader: Any = cls
        return ModuleSpec(name, loader, is_package=True)

    @staticmethod
    def create_module(_spec: object) -> None:
        """The usual module will do."""

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        # Libraries ask these two whether they run in a notebook.
        vars(module).update(get_ipython=lambda: None, version_info=(9, 0), display=display, Markdown=Markdown)
        # For `import *`.
        vars(module).update(dict.fromkeys(("clear_output", "Audio", "HTML", "Image", "Latex", "Math"), Anything()))
        vars(module)["__getattr__"] = Anything().__getattr__


def trace_of(error: BaseException) -> str:
    """Without the grader's own frames."""
    import traceback

    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [it for it in told.stack if not it.filename.startswith(HOME) and "grader_harness" not in it.filename]
    start = "" if told.stack else "Traceback (most recent call last):\n"
    return start + "".join(told.format())


def note_failure(cell: Cell, error: BaseException) -> str:
    """Adds it to the file that run/execute.rs reads, and returns its trace."""
    trace = trace_of(error)
    with open(os.environ["HOME"] + "/.grader-cells", "a", errors="replace") as notes:
        notes.write(f"\x1e{cell.number}\n{trace[-3000:]}")
    return trace


def run(names: "dict[str, Any]", script: str) -> None:
    """As a program, it may end itself."""
    cells = cells_in(names["__file__"], script)
    Environment.install()
    is_program = names["__name__"] == "__main__"
    # An import gets no input, which is no fault of a cell's, and nor is what follows from that.
    lacks_input = False
    for cell in cells:
        try:
            cell.run(names)
        except (Exception, SystemExit) as error:
            if is_program and isinstance(error, SystemExit):
                raise
            lacks_input |= isinstance(error, EOFError) or "stdin" in str(error)
            if is_program:
                sys.stderr.write(note_failure(cell, error))
            elif not lacks_input and not isinstance(error, SystemExit):
                note_failure(cell, error)
