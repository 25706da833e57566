"""Accepts any rolls that fair dice could give, so the expected outputs are empty."""

import re
import sys
from pathlib import Path


def fault(dice: int, numbers: list[int]) -> str:
    if len(numbers) != dice + 1:
        return f"There should be {dice} rolls and a total, and there are {len(numbers)} numbers."
    *rolls, total = numbers
    for roll in rolls:
        if not 1 <= roll <= 6:
            return f"A die cannot show {roll}."
    if total != sum(rolls):
        return f"The rolls add up to {sum(rolls)}, not {total}."
    # With 600 fair dice, this happens less than once in a billion runs.
    for face in range(1, 7):
        if dice >= 600 and rolls.count(face) < dice / 15:
            return f"Only {rolls.count(face)} of {dice} dice show {face}."
    return ""


printed = sys.stdin.buffer.read()
why = fault(int(Path(sys.argv[1]).read_text()), [int(it) for it in re.findall(rb"-?\d{1,9}", printed)])
Path(sys.argv[3], "teammessage.txt").write_text(why)
sys.exit(43 if why else 42)
