"""Makes the interpreter a fork server. Each child runs one script as `python3 SCRIPT` would."""

import io
import os
import sys


def next_arguments() -> list[str]:
    """Returns only in a child, once that is confined and has its own folder and streams."""
    known = set(sys.modules)
    import ctypes
    import gc

    serve = ctypes.PyDLL("./fork_server.so").grader_serve
    serve.restype = ctypes.POINTER(ctypes.c_char_p)
    # A student's file may have the name of any of these.
    for name in set(sys.modules) - known:
        del sys.modules[name]
    # The first use of the compiler is slow. What is frozen, no child copies to collect it.
    compile("for n in range(2): print(f'{n}')", "", "exec")
    gc.freeze()
    words = serve()
    arguments: list[str] = []
    while (word := words[len(arguments)]) is not None:
        arguments.append(os.fsdecode(word))
    return arguments


def reopen(number: int, name: str) -> None:
    """The server's stream has noted what kind of file it had, so the child gets a new one."""
    old = getattr(sys, name)
    raw = io.FileIO(number, "wb" if number else "rb", closefd=False)
    raw.name = f"<{name}>"
    buffered = io.BufferedWriter(raw, 4096) if number else io.BufferedReader(raw, 4096)
    new = io.TextIOWrapper(buffered, old.encoding, old.errors, "\n", old.line_buffering)
    new.mode = old.mode  # type: ignore[misc]
    setattr(sys, name, new)
    setattr(sys, f"__{name}__", new)


sys.argv = next_arguments()
script = sys.argv[0]
for stream in enumerate(["stdin", "stdout", "stderr"]):
    reopen(*stream)
os.environ["HOME"] = os.environ["TMPDIR"] = os.getcwd()
sys.path[0] = os.path.dirname(script)
program = type(sys)("__main__")
vars(program).update(
    __annotations__={},
    __builtins__=sys.modules["builtins"],
    __cached__=None,
    __file__=script,
    __loader__=type(globals()["__loader__"])("__main__", script),
)
with open(script, "rb") as source:
    code = compile(source.read(), script, "exec", dont_inherit=True)
sys.modules["__main__"] = program
exec(code, vars(program))
