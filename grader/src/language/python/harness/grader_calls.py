"""Makes one call of a student's function. model/call.rs describes what it reads and prints."""

import _ast
import builtins
import io
import os
import sys
from types import BuiltinFunctionType, CodeType, FunctionType

from grader_loader import HARNESS, LibraryFirst, Loader, called_in, names_in, nodes_in
from grader_values import Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For the search: about how many microseconds a run costs before any line of the student's.
OVERHEAD = 200
CALL = "the call"
# A call may use these though the student has not imported them.
LIBRARIES = ("collections", "functools", "itertools", "math", "operator", "random", "string")
SHORT_NAMES = {"np": "numpy", "pd": "pandas"}


class Gate(io.RawIOBase):
    """The call's input, which top-level code finds empty."""

    def __init__(self, source: "Any") -> None:
        self.source, self.is_open = source, False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "Any") -> int:
        return int(self.source.readinto1(buffer)) if self.is_open else 0


class Parts:
    """A call's code, and what its names are used for."""

    def __init__(self, call: "dict[str, Any]") -> None:
        self.call = call
        sources = [(call["setup"], "exec"), (f"({call['expression']}\n)", "eval"), (call["cleanup"], "exec")]
        sources += [(f"({it}\n)", "eval") for it in call["leaves"]]
        trees = [compile(text, CALL, mode, _ast.PyCF_ONLY_AST) for text, mode in sources]
        self.codes: list[CodeType] = [compile(text, CALL, mode) for text, mode in sources]
        used = {it.id for it in nodes_in(trees[:2]) if isinstance(it, _ast.Name) and isinstance(it.ctx, _ast.Load)}
        self.shared = set(self.codes[0].co_names) - used - {call["result"]}
        nodes = list(nodes_in(trees))
        arguments = (it for node in nodes if isinstance(node, _ast.Call) for it in node.args)
        # Here a built-in's name means the built-in.
        self.called = called_in(trees) | {it.id for it in arguments if isinstance(it, _ast.Name)}
        owners = (node.value for node in nodes if isinstance(node, _ast.Attribute))
        self.owners = {it.id for it in owners if isinstance(it, _ast.Name)}


# By the request, which the search makes many times in one process.
PARTS: dict[bytes, Parts] = {}


class Scope(dict[str, object]):
    """The call's own variables, in front of the program's. One that the call only sets is meant for the program."""

    def __init__(self, loader: Loader, parts: Parts) -> None:
        self.program = loader.load()
        self.loader, self.shared, self.called, self.owners = loader, parts.shared, parts.called, parts.owners
        super().__init__(__builtins__={**vars(builtins), "__import__": loader.import_for_call}, __name__=CALL)

    def __setitem__(self, name: str, value: object) -> None:
        if name in self.shared:
            self.program[name] = value
        else:
            super().__setitem__(name, value)

    def __missing__(self, name: str) -> object:
        if name in self.loader.overwritten and (name in self.called or name not in vars(builtins)):
            return self.loader.overwritten[name]
        if name in LIBRARIES:
            # After `from random import *`, the program's `random` is a function.
            hides = isinstance(self.program.get(name), (str, int, float, list, FunctionType, BuiltinFunctionType))
            if name not in self.program or (hides and name in self.owners):
                return self.loader.import_for_call(name)
        if name in SHORT_NAMES and name in self.owners and name not in self.program:
            return self.loader.import_for_call(SHORT_NAMES[name])
        return self.program[name]


def print_trace(error: BaseException) -> None:
    """Without the grader's own frames."""
    with LibraryFirst():
        import traceback

        told = traceback.TracebackException.from_exception(error)
        told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith(HARNESS)]
        sys.stderr.writelines(told.format())


def is_a_slip(error: BaseException, loader: Loader) -> bool:
    """Whether it is the call's own, or comes of a wrong name or of wrong arguments."""
    files, trace = set(), error.__traceback__
    while trace is not None:
        files.add(trace.tb_frame.f_code.co_filename)
        trace = trace.tb_next
    marks = ("positional argument", "keyword argument", "keyword-only argument", "values for argument")
    if isinstance(error, NameError) or (isinstance(error, TypeError) and any(it in str(error) for it in marks)):
        return True
    return files.isdisjoint(loader.paths.values()) and not isinstance(error, StopIteration)


def make_call(parts: Parts, flags: str, stdin: Gate) -> int:
    out, call = sys.stdout, parts.call

    def record(word: str, text: str) -> None:
        out.write(f"\x1e{word} {text.replace(chr(10), ' ')}\n")
        out.flush()

    def show(word: str, value: object) -> None:
        writer = Writer({CALL, *loader.paths}, call["fields"])
        record(word, writer.text(value))
        if writer.objects or writer.has_other_form:
            try:
                record("written", Writer((), []).text(value))
            except Exception:  # noqa: BLE001
                return  # A `__repr__` that fails is no fault of the value.

    setup, expression, cleanup, *leaves = parts.codes
    loader = Loader(set().union(*map(names_in, parts.codes)), "b" in flags)
    names = Scope(loader, parts)
    # The student's own `def list` is not what the call means, unless the model has one too.
    for name in (vars(builtins).keys() & call["not_the_models"]) - names.shared:
        names[name] = vars(builtins)[name]
    stdin.is_open = True
    try:
        exec(setup, names)  # noqa: S102
        record("calling", "strict top" if loader.has_top_level else "strict")
        result = names[call["result"]] = eval(expression, names)
        show("returned", result)
        for left in leaves:
            show("left", eval(left, names))
        exec(cleanup, names)  # noqa: S102
    except (Exception, SystemExit) as error:
        cause = loader.failures.get(getattr(error, "name", ""), error) if isinstance(error, NameError) else error
        if "c" in flags:
            record("raised", f"{' '.join(it.__name__ for it in type(cause).__mro__[:-1])}: {cause}")
            if is_a_slip(error, loader):
                record("slip", "")
        elif isinstance(cause, SystemExit):
            raise
        else:
            print_trace(cause)
            return 1
    return 0


def main() -> int:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    given = sys.stdin
    flags, request = given.buffer.readline(), given.buffer.readline()
    stdin = Gate(given.buffer)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(stdin), "utf-8")
    if request not in PARTS:
        # The request is JSON with nothing but strings in it, which Python reads as it is.
        PARTS[request] = Parts(eval(request))
    return make_call(PARTS[request], flags.decode(), stdin)


if __name__ == "__main__":
    STATUS = main()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(STATUS)
