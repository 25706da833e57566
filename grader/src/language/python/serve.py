"""Makes the interpreter a fork server. Each child runs one script as `python3 SCRIPT` would."""

import _thread
import atexit
import gc
import io
import os
import sys


def next_arguments() -> list[str]:
    """Returns only in a child, once that is confined and has its own folder and streams."""
    known = set(sys.modules)
    import ctypes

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


def reopen(number: int, name: str) -> io.TextIOWrapper:
    """The server's stream has noted what kind of file it had, so the child gets a new one."""
    old = getattr(sys, name)
    raw = io.FileIO(number, "wb" if number else "rb", closefd=False)
    raw.name = f"<{name}>"
    buffered = io.BufferedWriter(raw, 4096) if number else io.BufferedReader(raw, 4096)
    new = io.TextIOWrapper(buffered, old.encoding, old.errors, "\n", old.line_buffering)
    new.mode = old.mode  # type: ignore[misc]
    setattr(sys, name, new)
    setattr(sys, f"__{name}__", new)
    return new


def end_at_once(streams: list[io.TextIOWrapper], handlers: int) -> None:
    """Taking the interpreter apart costs more than most programs. It is skipped if nothing would
    run on the way: no thread, no exit handler, and no finaliser such as an open file's."""
    own = {id(part) for it in streams for part in (it, it.buffer, getattr(it.buffer, "raw", None))}
    kinds = {type(it) for it in gc.get_objects() if id(it) not in own}
    if (
        [sys.stdin, sys.stdout, sys.stderr] == streams
        and atexit._ncallbacks() == handlers
        and not _thread._count()
        and not any(hasattr(kind, "__del__") for kind in kinds)
    ):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


def run(script: str) -> None:
    """This module's globals are never freed, so they must hold nothing of the program's."""
    streams = [reopen(*stream) for stream in enumerate(["stdin", "stdout", "stderr"])]
    handlers = atexit._ncallbacks()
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
    del source
    sys.modules["__main__"] = program
    exec(code, vars(program))  # noqa: S102
    try:
        end_at_once(streams, handlers)
    except (OSError, ValueError):
        return  # It has closed a stream, and ends in the usual way.


sys.argv = next_arguments()
run(sys.argv[0])
