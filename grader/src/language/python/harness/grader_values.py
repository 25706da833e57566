"""Writes a value as model/value.rs reads it."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Any

DEEPEST = 50
MOST_OBJECTS = 20_000


def is_a(value: object, library: str, *classes: str) -> bool:
    """A library that the program has not imported has made none of its values."""
    found = (getattr(sys.modules.get(library), name, None) for name in classes)
    return any(isinstance(it, type) and isinstance(value, it) for it in found)


def fields_of(value: "Any", wanted: "list[str]") -> "dict[str, Any]":
    """One that is wanted may also be a property, or belong to the class."""
    slots = (name for kind in type(value).__mro__[::-1] for name, it in vars(kind).items() if is_slot(it))
    fields = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    fields.update(getattr(value, "__dict__", {}))
    # A private field, `__x`, is stored as `_Class__x`.
    fields = {
        "_" + name.partition("__")[2] if name.startswith("_") and "__" in name else name: it
        for name, it in fields.items()
        if not name.endswith("__")
    }
    stored = {name.strip("_") for name in fields}
    for name in (it for it in wanted if it not in stored and not callable(getattr(type(value), it, len))):
        try:
            fields[name] = getattr(value, name)
        except Exception:  # noqa: BLE001, S112
            continue  # Then it is missing.
    return fields


def is_slot(attribute: object) -> bool:
    return type(attribute).__name__ == "member_descriptor"


def cells(column: "Any") -> "list[Any]":
    """pandas has several ways to say that one is empty."""
    return [float("nan") if is_empty else it for it, is_empty in zip(column.tolist(), column.isna())]


class Writer:
    """An object of a class from one of `modules` is written by its fields, and any other by its `repr`."""

    def __init__(self, modules: "Container[str]", wanted: "list[str]") -> None:
        self.modules, self.wanted = modules, wanted
        self.around: list[int] = []
        self.objects, self.has_other_form = 0, False

    def text(self, value: "Any") -> str:
        """A subclass, such as Counter, is written as what it is equal to."""
        if value is None or type(value) in (bool, int, float, str):
            return repr(value)
        if id(value) in self.around:
            return "CYCLE"
        if len(self.around) > DEEPEST or self.objects > MOST_OBJECTS:
            return "<too much>"
        self.around.append(id(value))
        text = self.container(value) or self.table(value) or self.instance(value)
        self.around.pop()
        return text

    def every(self, items: "Any") -> str:
        return ", ".join(map(self.text, items))

    def entries(self, pairs: "Any") -> str:
        return "{" + ", ".join(f"{self.text(key)}: {self.text(it)}" for key, it in pairs) + "}"

    def container(self, value: "Any") -> str:
        if isinstance(value, list):
            return f"[{self.every(value)}]"
        if isinstance(value, tuple):
            return f"({self.every(value)}{',' * (len(value) == 1)})"
        if isinstance(value, (set, frozenset)):
            return "{" + ", ".join(sorted(map(self.text, value))) + "}" if value else "set()"
        if is_a(value, "collections", "deque") and value.maxlen is None:
            return f"deque([{self.every(value)}])"
        return self.entries(value.items()) if isinstance(value, dict) else ""

    def bits(self, it: "Any") -> str:
        """An array's `dtype` does not count, so its 1 is also True."""
        return f"[{', '.join(map(self.bits, it))}]" if isinstance(it, list) else f"grader_bit({it:.0f}, {bool(it)})"

    def table(self, value: "Any") -> str:
        """NumPy and pandas shorten and round in a `repr`."""
        if is_a(value, "numpy", "ndarray") and value.dtype.kind in "biuf" and ((value == 0) | (value == 1)).all():
            self.has_other_form = True
            if not self.modules:
                return self.bits(value.tolist())
        if is_a(value, "numpy", "ndarray", "generic") or is_a(value, "pandas", "Index"):
            return self.text(value.tolist())
        if is_a(value, "pandas", "Series"):
            return f"Series(data={self.text(cells(value))}, index={self.text(value.index)})"
        if is_a(value, "pandas", "DataFrame"):
            data = self.entries((name, cells(column)) for name, column in value.items())
            return f"DataFrame(columns={self.text(value.columns)}, data={data}, index={self.text(value.index)})"
        return ""

    def instance(self, value: "Any") -> str:
        kind = type(value)
        if is_a(value, "enum", "Enum") and self.modules:
            return f"{kind.__name__}.{value.name}"
        if isinstance(value, complex):
            return f"complex({value.real}, {value.imag})"
        has_fields = kind.__module__ in self.modules or (self.modules and is_a(value, "types", "SimpleNamespace"))
        if has_fields and not isinstance(value, (int, float, str, BaseException)):
            self.objects += 1
            fields = (f"{name}={self.text(it)}" for name, it in fields_of(value, self.wanted).items())
            return f"{kind.__name__}({', '.join(fields)})"
        text = repr(value)
        return f"<a {kind.__name__}>" if text.startswith("<") or "\n" in text else text
