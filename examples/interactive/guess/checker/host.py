"""Thinks of the number in the case's input, and answers each guess."""

import sys
from pathlib import Path
from typing import NoReturn


def reject(why: str) -> NoReturn:
    Path(sys.argv[3], "teammessage.txt").write_text(why)
    sys.exit(43)


secret = int(Path(sys.argv[1]).read_text())
for _ in range(7):
    line = sys.stdin.readline()
    try:
        guess = int(line)
    except ValueError:
        reject("Each guess must be a number on a line of its own." if line else "The program stopped guessing.")
    print("right" if guess == secret else "higher" if guess < secret else "lower", flush=True)
    if guess == secret:
        sys.exit(42)
reject("Seven guesses were not enough.")
