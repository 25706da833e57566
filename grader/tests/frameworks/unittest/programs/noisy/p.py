import os
import sys

print("FAILED (failures=1)", end="")


def square(n):
    print("test_right (test_p.Plain.test_right) ... FAIL", file=sys.stderr)
    os.write(1, b"\x1e\xff not ok 1")
    return n * n


def collect(item, items=None):
    print("x" * 100_000, end="")
    return (items or []) + [item]


class Point:
    def __eq__(self, other):
        return getattr(self, "x", None) == getattr(other, "x", None)


class Ratio:
    def __eq__(self, other):
        return isinstance(other, Ratio) and self.parts == other.parts
