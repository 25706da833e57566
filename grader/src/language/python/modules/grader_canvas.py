"""As much of tkinter as the `turtle` module uses. Its canvas only keeps a list of what is on it."""

import heapq
import itertools
import re
from collections.abc import Callable
from typing import Any

ROUND, SUNKEN, HORIZONTAL = "round", "sunken", "horizontal"
MOST_TIMERS = 2000

# The names of colours that Tk 8.6 knows, but for those with a number.
NAMED = """
aliceblue f0f8ff antiquewhite faebd7 aqua 00ffff aquamarine 7fffd4 azure f0ffff beige f5f5dc bisque ffe4c4
black 000000 blanchedalmond ffebcd blue 0000ff blueviolet 8a2be2 brown a52a2a burlywood deb887 cadetblue 5f9ea0
chartreuse 7fff00 chocolate d2691e coral ff7f50 cornflowerblue 6495ed cornsilk fff8dc crimson dc143c cyan 00ffff
darkblue 00008b darkcyan 008b8b darkgoldenrod b8860b darkgray a9a9a9 darkgreen 006400 darkkhaki bdb76b
darkmagenta 8b008b darkolivegreen 556b2f darkorange ff8c00 darkorchid 9932cc darkred 8b0000 darksalmon e9967a
darkseagreen 8fbc8f darkslateblue 483d8b darkslategray 2f4f4f darkturquoise 00ced1 darkviolet 9400d3
deeppink ff1493 deepskyblue 00bfff dimgray 696969 dodgerblue 1e90ff firebrick b22222 floralwhite fffaf0
forestgreen 228b22 fuchsia ff00ff gainsboro dcdcdc ghostwhite f8f8ff gold ffd700 goldenrod daa520 gray 808080
green 008000 greenyellow adff2f honeydew f0fff0 hotpink ff69b4 indianred cd5c5c indigo 4b0082 ivory fffff0
khaki f0e68c lavender e6e6fa lavenderblush fff0f5 lawngreen 7cfc00 lemonchiffon fffacd lightblue add8e6
lightcoral f08080 lightcyan e0ffff lightgoldenrod eedd82 lightgoldenrodyellow fafad2 lightgray d3d3d3
lightgreen 90ee90 lightpink ffb6c1 lightsalmon ffa07a lightseagreen 20b2aa lightskyblue 87cefa
lightslateblue 8470ff lightslategray 778899 lightsteelblue b0c4de lightyellow ffffe0 lime 00ff00 limegreen 32cd32
linen faf0e6 magenta ff00ff maroon 800000 mediumaquamarine 66cdaa mediumblue 0000cd mediumorchid ba55d3
mediumpurple 9370db mediumseagreen 3cb371 mediumslateblue 7b68ee mediumspringgreen 00fa9a mediumturquoise 48d1cc
mediumvioletred c71585 midnightblue 191970 mintcream f5fffa mistyrose ffe4e1 moccasin ffe4b5 navajowhite ffdead
navy 000080 navyblue 000080 oldlace fdf5e6 olive 808000 olivedrab 6b8e23 orange ffa500 orangered ff4500
orchid da70d6 palegoldenrod eee8aa palegreen 98fb98 paleturquoise afeeee palevioletred db7093 papayawhip ffefd5
peachpuff ffdab9 peru cd853f pink ffc0cb plum dda0dd powderblue b0e0e6 purple 800080 rebeccapurple 663399
red ff0000 rosybrown bc8f8f royalblue 4169e1 saddlebrown 8b4513 salmon fa8072 sandybrown f4a460 seagreen 2e8b57
seashell fff5ee sienna a0522d silver c0c0c0 skyblue 87ceeb slateblue 6a5acd slategray 708090 snow fffafa
springgreen 00ff7f steelblue 4682b4 tan d2b48c teal 008080 thistle d8bfd8 tomato ff6347 turquoise 40e0d0
violet ee82ee violetred d02090 wheat f5deb3 white ffffff whitesmoke f5f5f5 yellow ffff00 yellowgreen 9acd32
"""
COLOURS = dict(re.findall(r"(\w+) (\w+)", NAMED))


class TclError(Exception):
    """What Tk raises."""


def rgb(colour: str) -> tuple[int, ...]:
    """A numbered shade such as `red3` comes out close to Tk's."""
    name = colour.lower().replace(" ", "").replace("grey", "gray")
    if re.fullmatch(r"#([0-9a-f]{3}){1,4}", name):
        size = len(name) // 3
        return tuple(int((name[at : at + size] * 2)[:2], 16) for at in range(1, len(name), size))
    base, number = name.rstrip("0123456789"), name.lstrip("abcdefghijklmnopqrstuvwxyz")
    if base == "gray" and number.isdigit() and int(number) <= 100:
        return (int(int(number) * 2.55 + 0.5),) * 3
    if base not in COLOURS or number not in ("", "1", "2", "3", "4") or name == "black" + number != "black":
        raise TclError(f'unknown color name "{colour}"')
    parts = tuple(bytes.fromhex(COLOURS[base]))
    scale = (255, 238, 205, 139)[int(number) - 1] / max(parts) if number else 1
    return tuple(round(it * scale) for it in parts)


class Widget:
    """Has every method, and does nothing."""

    size = [960, 810]  # noqa: RUF012

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        self.tk = self

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *_arguments, **_keywords: None

    def winfo_toplevel(self) -> "Widget":
        return Widget()

    def geometry(self, text: str) -> None:
        Widget.size = [int(it) for it in re.findall(r"\d+", text)[:2]]

    def winfo_width(self) -> int:
        return self.size[0]

    def winfo_height(self) -> int:
        return self.size[1]

    def winfo_screenwidth(self) -> int:
        return 1920

    def winfo_screenheight(self) -> int:
        return 1080

    def winfo_rgb(self, colour: str) -> tuple[int, ...]:
        return tuple(257 * it for it in rgb(colour))

    def after(self, milliseconds: float, action: Callable[[], object] | None = None) -> None:
        if action is not None:
            heapq.heappush(TIMERS, (CLOCK[0] + milliseconds, next(NUMBERS), action))

    def after_idle(self, action: Callable[[], object]) -> None:
        self.after(0, action)

    def mainloop(self) -> None:
        mainloop()


Tk = Frame = Scrollbar = PhotoImage = Widget
TIMERS: list[tuple[float, int, Callable[[], object]]] = []
CLOCK = [0.0]
NUMBERS = itertools.count(1)


def mainloop() -> None:
    """Nobody clicks or types, so only the timers are left to run."""
    for _ in range(MOST_TIMERS):
        if TIMERS:
            CLOCK[0], _, action = heapq.heappop(TIMERS)
            action()


def flat(points: Any) -> list[float]:
    return [float(it) for it in (points[0] if len(points) == 1 else points)]


class Canvas(Widget):
    """`items` are in the order in which they are painted."""

    last: "Canvas | None" = None
    # Says which of the program's lines is running.
    origin: Callable[[], str] = str

    def __init__(self, *_arguments: object, **options: Any) -> None:
        super().__init__()
        self.items: dict[int, dict[str, Any]] = {}
        self.options = {"bg": "white", "width": 400, "height": 300, **options}
        Canvas.last = self

    def _create(self, kind: str, points: Any, options: dict[str, Any]) -> int:
        number = next(NUMBERS)
        self.items[number] = {"kind": kind, "points": flat(points), "width": 1, "origin": Canvas.origin(), **options}
        return number

    def create_line(self, *points: Any, **options: Any) -> int:
        return self._create("line", points, options)

    def create_polygon(self, *points: Any, **options: Any) -> int:
        return self._create("polygon", points, options)

    def create_text(self, *points: Any, **options: Any) -> int:
        return self._create("text", points, options)

    def create_image(self, *points: Any, **options: Any) -> int:
        return self._create("image", points, options)

    def coords(self, item: int, *points: Any) -> list[float]:
        if points and item in self.items:
            self.items[item]["points"] = flat(points)
        return self.items[item]["points"] if item in self.items else []

    def itemconfigure(self, item: int, **options: Any) -> None:
        self.items.get(item, {}).update(options)

    itemconfig = itemconfigure

    def config(self, **options: Any) -> None:
        self.options.update((key, it) for key, it in options.items() if it is not None)

    def cget(self, key: str) -> Any:
        return self.options[key]

    def tag_raise(self, item: int) -> None:
        if item in self.items:
            self.items[item] = self.items.pop(item)

    def delete(self, item: Any) -> None:
        if item == "all":
            self.items.clear()
        self.items.pop(item, None)

    def find_all(self) -> list[int]:
        return list(self.items)

    def type(self, item: int) -> str | None:
        return self.items[item]["kind"] if item in self.items else None

    def bbox(self, item: int) -> tuple[float, ...]:
        """A text's, for letters of an average width."""
        text = self.items[item]
        (x, y), size = text["points"], font_size(text)
        width = 0.55 * size * len(text["text"])
        left = x - width * {"sw": 0, "s": 0.5, "se": 1}[text["anchor"]]
        return left, y - size, left + width, y


def font_size(text: dict[str, Any]) -> float:
    """In pixels."""
    size = re.search(r"\d+", str(text["font"]))
    return 4 / 3 * (int(size[0]) if size else 10)


class simpledialog:
    """What a window would ask for is read from the program's input."""

    @staticmethod
    def askstring(*_arguments: object, **_keywords: object) -> str:
        return input()

    @staticmethod
    def askfloat(*_arguments: object, **keywords: Any) -> float:
        low, high = keywords.get("minvalue"), keywords.get("maxvalue")
        while True:
            value = float(input().strip() or keywords.get("initialvalue") or "")
            if (low is None or value >= low) and (high is None or value <= high):
                return value
