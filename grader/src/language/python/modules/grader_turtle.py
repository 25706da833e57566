"""Runs the real `turtle` module with no window and no waiting, and saves what is left on its canvas.

compare/drawing/canvas.rs reads that file.
"""

import atexit
import functools
import os
import sys
import time
from collections.abc import Callable, Iterator
from itertools import groupby
from types import FrameType, ModuleType
from typing import Any

import grader_canvas
from grader_canvas import NUMBERS, Canvas, font_size, rgb

HELPERS = os.path.dirname(os.path.abspath(__file__))
Point = tuple[float, float]
# Where each stroke was first drawn from, by its ends.
ORIGINS: dict[tuple[Point, Point], str] = {}
TURTLES: list[Any] = []
# The size on the canvas of the world that `setworldcoordinates` has set, if it has.
WORLD: list[Point] = []


def load(module: ModuleType, execute: Callable[[ModuleType], None]) -> None:
    real = sys.modules.pop("tkinter", None)
    sys.modules["tkinter"] = grader_canvas
    try:
        execute(module)
    finally:
        del sys.modules["tkinter"]
        if real is not None:
            sys.modules["tkinter"] = real
    # A student's own turtle.py has no such class.
    if hasattr(module, "RawTurtle"):
        adapt(module)


def adapt(turtle: Any) -> None:
    def origin() -> str:
        """How much was drawn before, and the program's innermost line."""
        frame: FrameType | None = sys._getframe(2)
        while frame is not None and frame.f_code.co_filename.startswith((turtle.__file__, HELPERS, "<")):
            frame = frame.f_back
        return f"{next(NUMBERS)} {os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}" if frame else ""

    go = turtle.RawTurtle._goto

    def go_and_note(self: Any, end: Any) -> None:
        if self._drawing:
            x, y, start = self.screen.xscale, self.screen.yscale, self._position
            ORIGINS.setdefault(((start[0] * x, -start[1] * y), (end[0] * x, -end[1] * y)), origin())
            if "is_listed" not in vars(self) or self.is_listed != id(self):
                self.is_listed = id(self)
                TURTLES.append(self)
        go(self, end)

    set_world = turtle.TurtleScreen.setworldcoordinates

    @functools.wraps(set_world)
    def set_and_note_world(self: Any, *arguments: float, **keywords: float) -> None:
        set_world(self, *arguments, **keywords)
        WORLD[:] = [(self.canvwidth, self.canvheight)]

    turtle.TurtleScreen.setworldcoordinates = set_and_note_world
    turtle.RawTurtle._goto, Canvas.origin = go_and_note, origin
    # As after `tracer(0)`, nothing is animated, and the turtles themselves are not drawn.
    turtle.TurtleScreen._tracing = property(lambda _: 0, lambda _self, _value: None)
    time.sleep = lambda _seconds: None
    atexit.register(save)


def escaped(text: str) -> str:
    return "".join(it if it.isprintable() and it not in '<>&"' else f"&#{max(ord(it), 32)};" for it in text)


def colour(name: str) -> str:
    return "#" + bytes(rgb(name)).hex()


def path(points: list[Point], style: str, origin: str) -> str:
    data = "L".join(f"{x:.7g} {y:.7g}" for x, y in points)
    return f'<path {style} d="M{data}" data-origin="{escaped(origin)}"/>'


def points_of(item: dict[str, Any]) -> list[Point]:
    return list(zip(item["points"][::2], item["points"][1::2]))


def elements(item: dict[str, Any], ends: set[tuple[Point, str, float]]) -> Iterator[str]:
    """`ends` are the corners of the lines, where a dot of the same pen adds nothing."""
    points, kind, fill, width = points_of(item), item["kind"], item.get("fill"), float(item["width"])
    origin, is_one_point = item["origin"], len(set(points)) < 2

    def pen(name: str) -> str:
        return f'fill="none" stroke="{colour(name)}" stroke-width="{width:g}"'

    if kind == "text" and fill and item["text"].strip():
        (x, y), anchor = points[0], {"sw": "start", "s": "middle", "se": "end"}[item["anchor"]]
        style = f'fill="{colour(fill)}" font-size="{font_size(item):.3g}" text-anchor="{anchor}"'
        yield f'<text x="{x:.7g}" y="{y:.7g}" {style} data-origin="{escaped(origin)}">{escaped(item["text"])}</text>'
    elif kind == "polygon" and not is_one_point:
        if fill:
            yield path(points, f'fill="{colour(fill)}" fill-rule="evenodd"', origin)
        if item.get("outline"):
            yield path(points + points[:1], pen(item["outline"]), origin)
    elif kind == "line" and fill and is_one_point:
        if width >= 2 and (points[0], fill, width) not in ends:
            (x, y), origin = points[0], escaped(ORIGINS.get((points[0], points[0]), origin))
            yield f'<circle cx="{x:.7g}" cy="{y:.7g}" r="{width / 2:g}" fill="{colour(fill)}" data-origin="{origin}"/>'
    elif kind == "line" and fill:
        strokes = ((it, ORIGINS.get(it, origin)) for it in zip(points, points[1:]))  # noqa: RUF007
        for _, group in groupby(strokes, key=lambda it: it[1].partition(" ")[2]):
            run = list(group)
            yield path([run[0][0][0]] + [it[1] for it, _ in run], pen(fill), run[0][1])


def join_texts(canvas: Canvas) -> None:
    """What is written after `write(move=True)` goes on with that text."""
    last: dict[str, Any] = {}
    end = 0.0
    for number, item in list(canvas.items.items()):
        if item["kind"] == "text":
            (x, y), right = item["points"], canvas.bbox(number)[2]
            if last and item["anchor"] == last["anchor"] == "sw" and y == last["points"][1] and abs(x + 2 - end) < 0.01:
                last["text"] += canvas.items.pop(number)["text"]
            else:
                last = item
            end = right


def save() -> None:
    canvas = Canvas.last
    if canvas is None:
        return
    for turtle in TURTLES:
        if len(turtle.currentLine) > 1:
            turtle.screen._drawline(turtle.currentLineItem, turtle.currentLine, turtle._pencolor, turtle._pensize)
    join_texts(canvas)
    items = list(canvas.items.values())
    lines = [it for it in items if it["kind"] == "line" and len(set(points_of(it))) > 1]
    ends = {(point, it["fill"], float(it["width"])) for it in lines for point in points_of(it)}
    reach = 20 + max((abs(at) for it in items for at in it["points"]), default=0)
    corner, side = f"{-reach:.0f}", f"{2 * reach:.0f}"
    with open(os.environ["HOME"] + "/turtle.svg", "w", encoding="utf-8") as svg:
        svg.write(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {corner} {side} {side}"')
        svg.writelines(f' data-world="{x:.7g} {y:.7g}"' for x, y in WORLD)
        svg.write(' stroke-linecap="round" stroke-linejoin="round">\n')
        svg.write(f'<rect x="{corner}" y="{corner}" width="100%" height="100%" fill="{colour(canvas.cget("bg"))}"/>\n')
        svg.writelines(element + "\n" for it in items for element in elements(it, ends))
        svg.write("</svg>\n")
