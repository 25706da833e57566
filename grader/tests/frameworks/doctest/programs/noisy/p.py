import os
import sys

print("***Test Failed*** 1 failures.", end="")


def square(n):
    print("Failed example:", file=sys.stderr)
    os.write(1, b"\x1e\xff not ok 1")
    return n * n


def squares(last):
    return [square(n) for n in range(last + 1)]


def root(n):
    print("debug")
    raise ValueError("negative")


class Tile:
    def __init__(self, side):
        self.area = square(side)
