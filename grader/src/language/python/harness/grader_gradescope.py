"""Reads what the decorators of gradescope-utils leave on a test."""

import math
import sys
from typing import Any

VISIBILITIES = ("visible", "hidden", "after_due_date", "after_published")
# The last five change no score and no secret.
DECORATORS = {
    *("weight", "score", "visibility", "hide_errors", "leaderboard_column"),
    *("leaderboard_sort_order", "leaderboard_value", "number", "tags", "merge_subtests"),
}
# What pytest_utils and courses' own decorators set instead.
PLAIN = {"max_score": "weight", "weight": "weight", "visibility": "visibility", "hide_errors": "hide_errors"}
# What Python and the test frameworks put on a function themselves.
USUAL = ("wrapped", "signature", "source", "test", "unittest_", "isabstractmethod", "type_params", *dir(lambda: 0))


def marks_on(thing: object) -> dict[str, Any]:
    """Each `__name__` that a decorator has set, by its name."""
    pairs = getattr(thing, "__dict__", {}).items()
    marks = {key[2:-2]: it for key, it in pairs if key.startswith("__") and key.endswith("__") and key not in USUAL}
    return {**{PLAIN[key]: it for key, it in pairs if key in PLAIN}, **marks}


def not_understood(marks: dict[str, Any], holder: object) -> "str | None":
    weight, visibility = marks.get("weight"), marks.get("visibility")
    if weight is not None and not (type(weight) in (int, float) and 0 <= weight < math.inf):
        return f"its weight is {weight!r}, and not a number from 0 up"
    if visibility is not None and visibility not in VISIBILITIES:
        return f"its visibility is {visibility!r}, and not one of {', '.join(VISIBILITIES)}"
    for name in marks:
        if name not in DECORATORS and not name.startswith(USUAL):
            return f"`{name}` is not one of the decorators of gradescope-utils"
    for name in ("weight", "visibility", "hide_errors"):
        if hasattr(type(holder), f"__{name}__"):
            return f"@{name} is on its class, where Gradescope ignores it. Put it on each test"
    return None


def annotations_of(function: object, more: "dict[str, object] | None") -> dict[str, object]:
    """As fields of a report."""
    marks = {**(more or {}), **marks_on(function)}
    if fault := not_understood(marks, getattr(function, "__self__", None)):
        return {"not_understood": fault}
    lines = str(getattr(function, "__doc__", None) or "").strip().splitlines()
    return {
        "description": lines[0] if lines else None,
        "weight": 0 if marks.get("leaderboard_column") else marks.get("weight"),
        "hidden": marks.get("visibility") not in (None, "visible"),
        "public_message": str(marks["hide_errors"]) if marks.get("hide_errors") else None,
    }


def score_of(function: object, record: dict[str, Any]) -> dict[str, object]:
    """The fields that change in the report of a test that has set its own score."""
    score, weight = getattr(function, "__score__", None), record.get("weight")
    if not weight or score is None or not math.isfinite(score) or record["outcome"] == "skipped":
        return {}
    fields: dict[str, object] = {"partial_credit": float(score / weight)}
    if record["outcome"] == "passed" and score < weight and not math.isclose(score, weight):
        fields.update(outcome="failed", message=f"it gave {float(score):g} of its {weight:g} points.")
    return fields


def redirect_submitted_files(folder: str) -> None:
    files = sys.modules.get("gradescope_utils.autograder_utils.files")
    if files:
        files.check_submitted_files.__defaults__ = (folder,)
