"""Put in front of a Python source that has probes. ../probe/trace.rs reads what it prints."""

import os as grader_probe_os
import sys as grader_probe_sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import TracebackType
    from typing import Any


class grader_probe:
    """A student's variable may have the name of any built-in, so those are kept here."""

    import builtins

    turns = [0] * 256
    records = [0] * 256
    told = [False] * 256
    file, points = 2, 0

    @classmethod
    def tell(cls, words: str) -> None:
        grader_probe_os.write(cls.file, f"\n@probe {words}\n".encode(errors="replace"))

    @classmethod
    def enter(cls, site: int) -> None:
        if cls.told[site]:
            cls.tell(f"left {site}")
        cls.told[site], cls.turns[site] = False, 0

    @classmethod
    def is_due(cls, site: int) -> bool:
        cls.turns[site] = turn = cls.turns[site] + 1
        if turn <= cls.records[site]:
            return False
        cls.records[site], first = turn, turn & ~3
        if turn == 1 << 20:
            grader_probe_os.abort()
        if first & (first - 1):
            return False
        cls.told[site] = True
        cls.tell(f"turn {site} {turn}")
        return True

    @classmethod
    def value(cls, name: str, get: "Callable[..., object]", *arguments: object) -> None:
        own = cls.builtins
        try:
            value = get(*arguments)
            if own.isinstance(value, (own.int, own.float, own.str)) or value is None:
                cls.tell(f"value {name}\t{value!r:.80}")
            if own.isinstance(value, (own.list, own.tuple, own.str)):
                cls.tell(f"length {name}\t{own.len(value)}")
        except own.Exception:
            # A variable may have no value yet.
            return

    @classmethod
    def at(cls, site: int) -> bool:
        if cls.points == 0:
            flags = grader_probe_os.O_WRONLY | grader_probe_os.O_CREAT | grader_probe_os.O_APPEND
            cls.file = grader_probe_os.open(".grader-values", flags, 0o644)
        cls.points += 1
        if cls.points > 800:
            grader_probe_os.abort()
        cls.tell(f"turn {site} 0")
        return True

    @classmethod
    def held(cls, name: str, get: "Callable[[], object]") -> None:
        """Tells a value, or the fields of `self`. It runs none of the student's code."""
        own = cls.builtins
        try:
            value = get()
        except own.NameError:
            return
        fields = own.getattr(value, "__dict__", {}) if name == "self" else {}
        for label, each in [(name, value), *((f"self.{key}", it) for key, it in fields.items())]:
            if cls.is_plain(each, 3):
                cls.tell(f"value {label}\t{each!r:.200}")

    @classmethod
    def is_plain(cls, value: "Any", depth: int) -> bool:
        own = cls.builtins
        if own.isinstance(value, (own.list, own.tuple, own.set, own.dict)):
            parts = value.items() if own.isinstance(value, own.dict) else value
            return depth > 0 and own.len(value) <= 40 and own.all(cls.is_plain(it, depth - 1) for it in parts)
        if own.isinstance(value, own.int):
            is_short: bool = value.bit_length() < 600
            return is_short
        return value is None or own.isinstance(value, (own.float, own.str))

    @classmethod
    def on_error(cls, expressions: "list[str]") -> None:
        def report(_kind: object, _error: object, trace: "TracebackType | None") -> None:
            frames = []
            while trace is not None:
                frames.append(trace.tb_frame)
                trace = trace.tb_next
            own = [frame for frame in frames if frame.f_globals.get("grader_probe") is cls][-1]
            local = own.f_code.co_varnames
            names = {name: value for name, value in own.f_globals.items() if name not in local}
            names.update(own.f_locals)
            for expression in expressions:
                cls.value(expression, cls.builtins.eval, expression, names)

        grader_probe_sys.excepthook = report
