"""Makes one call of a student's function. model/call.rs describes what it reads and prints."""

import builtins
import io
import os
import sys
from types import CodeType

from grader_loader import HARNESS, Loader, names_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For the search: about how many microseconds a run costs before any line of the student's.
OVERHEAD = 300


class Gate(io.RawIOBase):
    """The call's input, which top-level code finds empty."""

    def __init__(self, source: "Any") -> None:
        self.source, self.is_open = source, False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "Any") -> int:
        return int(self.source.readinto1(buffer)) if self.is_open else 0


def shown(value: "Any", depth: int = 0) -> str:
    """A subclass, such as Counter, is shown as what it is equal to."""

    def every(items: "Any") -> str:
        return ", ".join(shown(item, depth + 1) for item in items)

    if depth > 50:
        return "<too deep>"
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if isinstance(value, list):
        return f"[{every(value)}]"
    if isinstance(value, tuple):
        return f"({every(value)}{',' * (len(value) == 1)})"
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted(shown(it, depth + 1) for it in value)) + "}" if value else "set()"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{shown(k, depth + 1)}: {shown(v, depth + 1)}" for k, v in value.items()) + "}"
    text = repr(value)
    return text.split(" at 0x")[0] + ">" if text.startswith("<") and " at 0x" in text else text


def print_trace(error: BaseException) -> None:
    """Without the grader's own frames."""
    import traceback

    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith(HARNESS)]
    sys.stderr.writelines(told.format())


def make_call(call: "dict[str, Any]", flags: str, stdin: Gate) -> int:
    out = sys.stdout

    def record(word: str, text: str) -> None:
        out.write(f"\x1e{word} {text.replace(chr(10), ' ')}\n")
        out.flush()

    def code(text: str, mode: str) -> CodeType:
        made: CodeType = compile(text, "the call", mode)
        return made

    setup, cleanup = code(call["setup"], "exec"), code(call["cleanup"], "exec")
    expression, *leaves = (code(f"({it}\n)", "eval") for it in [call["expression"], *call["leaves"]])
    loader = Loader(set().union(*map(names_in, [setup, cleanup, expression, *leaves])), "b" in flags)
    names = loader.load()
    # A call may use `math` though the student has not imported it.
    for name in loader.wanted - names.keys() - vars(builtins).keys():
        if name in ("math", "string", "random", "collections", "itertools", "functools", "operator"):
            names[name] = __import__(name)
    stdin.is_open = True
    try:
        exec(setup, names)  # noqa: S102
        record("calling", "strict top" if loader.has_top_level else "strict")
        result = names[call["result"]] = eval(expression, names)
        record("returned", shown(result))
        for left in leaves:
            record("left", shown(eval(left, names)))
        exec(cleanup, names)  # noqa: S102
    except (Exception, SystemExit) as error:
        cause = loader.failures.get(getattr(error, "name", ""), error) if isinstance(error, NameError) else error
        if "c" in flags:
            record("raised", f"{' '.join(it.__name__ for it in type(cause).__mro__[:-1])}: {cause}")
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
    # The request is JSON with nothing but strings in it, which Python reads as it is.
    return make_call(eval(request), flags.decode(), stdin)


if __name__ == "__main__":
    STATUS = main()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(STATUS)
