"""Called as `check.py INPUT ANSWER FEEDBACK/`, with the student's output on stdin."""

import sys
from pathlib import Path

RIGHT, WRONG = 42, 43


def fault(number: int, words: list[bytes]) -> str:
    if len(words) != 2 or not all(word.isdigit() and len(word) < 20 for word in words):
        return "Print just two whole numbers."
    a, b = map(int, words)
    if min(a, b) < 2:
        return "Both factors must be above 1."
    return "" if a * b == number else f"{a} times {b} is not {number}."


message = fault(int(Path(sys.argv[1]).read_text()), sys.stdin.buffer.read().split())
Path(sys.argv[3], "teammessage.txt").write_text(message)
sys.exit(WRONG if message else RIGHT)
