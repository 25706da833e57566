"""Saves the data of each figure that matplotlib shows or saves. compare/plot/chart.rs reads that file."""

import atexit
import functools
import json
import math
import os
import re
import sys
from typing import Any

MOST_FIGURES = 12
# Each figure as it was shown, with its charts.
SHOWN: list[tuple[Any, list[dict[str, Any]]]] = []
# The figures that were saved with something on them, and those that were saved empty.
SAVED: list[Any] = []
SAVED_EMPTY: list[Any] = []
# By a figure's id, how many titles, labels and legends it had when it was last saved.
SAVED_WORDS: dict[int, int] = {}


def adapt(pyplot: Any) -> None:
    """With no window, a figure that was shown is gone, as if its window had been closed."""
    is_wanted = os.environ.get("GRADER_CHECKER") == "plot"
    hist, boxes, save = pyplot.Axes.hist, pyplot.Axes.bxp, pyplot.Figure.savefig

    def note(figure: Any) -> None:
        charts = [it for it in map(chart_or_failure, figure.axes if is_wanted else []) if it["series"] or "unread" in it]
        data = [[(it["x"], it["y"]) for it in chart["series"]] for chart in charts]
        for at, (other, old) in enumerate(SHOWN):
            if other is figure and data == [[(it["x"], it["y"]) for it in chart["series"]] for chart in old]:
                break
        else:
            at = len(SHOWN)
        if charts and at < MOST_FIGURES:
            SHOWN[at : at + 1] = [(figure, charts)]
            dots = min(80, 640 / figure.get_size_inches().max())
            save(figure, f"{os.environ['HOME']}/figure-{at + 1}.plot.png", dpi=dots, metadata={"Software": None})

    def show(*_arguments: object, **_keywords: object) -> None:
        for number in pyplot.get_fignums():
            note(pyplot.figure(number))
        pyplot.close("all")

    @functools.wraps(save)
    def save_and_note(figure: Any, *arguments: Any, **keywords: Any) -> None:
        save(figure, *arguments, **keywords)
        (SAVED if any(it.has_data() for it in figure.axes) else SAVED_EMPTY).append(figure)
        SAVED_WORDS[id(figure)] = count_words(figure)
        note(figure)

    @functools.wraps(hist)
    def hist_and_mark(axes: Any, *arguments: Any, **keywords: Any) -> Any:
        counts, edges, groups = result = hist(axes, *arguments, **keywords)
        is_one = counts.ndim == 1
        for heights, patches in zip([counts] if is_one else counts, [groups] if is_one else groups):
            for patch in patches:
                patch.grader_bins = None
            patches[0].grader_bins = ((edges[1:] + edges[:-1]) / 2, heights)
        return result

    @functools.wraps(boxes)
    def boxes_and_mark(axes: Any, statistics: Any, *arguments: Any, **keywords: Any) -> Any:
        parts = boxes(axes, statistics, *arguments, **keywords)
        for part in (it for some in parts.values() for it in some):
            part.grader_bins = None
        for median, one in zip(parts["medians"], statistics):
            median.grader_box = one
        return parts

    legend = sys.modules["matplotlib.legend"].Legend
    make_legend = legend.__init__

    @functools.wraps(make_legend)
    def make_and_mark_legend(self: Any, parent: Any, handles: Any, labels: Any, *more: Any, **keywords: Any) -> None:
        self.grader_handles = list(handles)
        make_legend(self, parent, self.grader_handles, labels, *more, **keywords)

    def finish() -> None:
        show()
        charts = [
            {**it, "figure": at + 1, "is_saved": figure in SAVED, "saves_empty": bool(SAVED_EMPTY)}
            | {"is_saved_early": SAVED_WORDS.get(id(figure), math.inf) < count_words(figure)}
            for at, (figure, charts) in enumerate(SHOWN)
            for it in charts
        ]
        with open(os.environ["HOME"] + "/charts.plot.json", "w", encoding="utf-8") as file:
            file.write("[\n" + ",\n".join(map(json.dumps, charts)) + "\n]\n")

    pyplot.show, pyplot.pause, pyplot.Figure.show = show, lambda _seconds: None, note
    if is_wanted:
        pyplot.Figure.savefig, pyplot.Axes.hist, pyplot.Axes.bxp = save_and_note, hist_and_mark, boxes_and_mark
        legend.__init__ = make_and_mark_legend
        atexit.register(finish)


def count_words(figure: Any) -> int:
    return sum(bool(it) for one in figure.axes for it in (one.get_title(), one.get_xlabel(), one.get_ylabel(), one.get_legend()))


def numbers(values: Any) -> list[float | None]:
    return [float(f"{it:.12g}") if math.isfinite(it) else None for it in map(float, values)]


def names_on(axis: Any, places: Any, reach: float) -> list[str]:
    """What the axis says at each place, if it has names and not a scale."""
    locator, formatter = type(axis.get_major_locator()).__name__, axis.get_major_formatter()
    ticks = list(axis.get_majorticklocs())
    is_named = locator in ("FixedLocator", "StrCategoryLocator") and type(formatter).__name__ != "ScalarFormatter"
    if not is_named or not ticks:
        return []
    names = dict(zip(ticks, map(str, formatter.format_ticks(ticks))))
    nearest = (min(ticks, key=lambda it: abs(it - place)) for place in places)
    return [names[tick] if abs(tick - place) <= reach else "" for tick, place in zip(nearest, places)]


def series_of(kind: str, artist: Any, x: Any, y: Any, names: Any = ()) -> dict[str, Any]:
    return {"kind": kind, "artist": artist, "x": numbers(x), "y": numbers(y), "names": list(names)}


def line_series(axes: Any, line: Any) -> dict[str, Any] | None:
    x, y = line.get_xydata().T
    is_line = line.get_linestyle() not in ("None", "") and len(x) > 1
    if not len(x) or not (is_line or line.get_marker() not in ("None", "none", "", None)):
        return None
    if line.get_transform() is not axes.transData:
        is_level = line.get_transform() is axes.get_yaxis_transform()
        return series_of("level" if is_level else "upright", line, [0], [y[0] if is_level else x[0]])
    ends = []
    if type(axes.xaxis.get_major_locator()).__name__ == "TimeSeries_DateLocator" and getattr(axes, "freq", None):
        # pandas counts its periods, and matplotlib counts days.
        periods = [sys.modules["pandas"].Period(ordinal=int(it), freq=axes.freq) for it in x if math.isfinite(it)]
        if len(periods) == len(x):
            x = [it.start_time.timestamp() / 86400 for it in periods]
            ends = [math.floor(it.end_time.timestamp() - 0.001) / 86400 for it in periods]
    series = series_of("line" if is_line else "points", line, x, y, names_on(axes.xaxis, x, 1e-9))
    return {**series, "x_ends": numbers(ends)} if ends else series


def rules_in(axes: Any, lines: Any) -> list[dict[str, Any]]:
    """What `hlines` or `vlines` drew, if each goes across most of the chart."""
    is_error_bar = any(lines in it.get_children() for it in axes.containers)
    segments = lines.get_segments() if type(lines).__name__ == "LineCollection" and not is_error_bar else []
    for kind, along, extent in (("level", 0, axes.dataLim.width), ("upright", 1, axes.dataLim.height)):
        sizes = [abs(it[1] - it[0]) for it in segments if len(it) == 2]
        if len(sizes) == len(segments) and all(it[1 - along] == 0 and it[along] >= extent / 2 for it in sizes):
            return [series_of(kind, lines, [0], [it[0][1 - along]]) for it in segments]
    return []


def piles_in(axes: Any) -> list[float | None]:
    """Where the bars end at each place, if any bar stands on another, or off the axis."""
    ends: dict[float, list[float]] = {}
    for bars in axes.containers:
        if type(bars).__name__ == "BarContainer" and len(bars) and not hasattr(bars[0], "grader_bins"):
            for it in bars:
                sides = [(it.get_x(), it.get_width()), (it.get_y(), it.get_height())]
                (start, width), (base, length) = sides[::-1] if bars.orientation == "horizontal" else sides
                if math.isfinite(base + length):
                    ends.setdefault(round(start + width / 2, 6), []).extend([base, base + length])
    is_raised = any(any(it[::2]) for it in ends.values()) and "log" not in (axes.get_xscale(), axes.get_yscale())
    return numbers(sorted(max(it, key=abs) for it in ends.values())) if is_raised else []


def share_out_of_view(axes: Any) -> float:
    """Of its points and bars, where the program has set the limits."""
    if axes.name != "rectilinear" or (axes.get_autoscalex_on() and axes.get_autoscaley_on()):
        return 0
    points = [it for line in axes.lines if line.get_transform() is axes.transData for it in line.get_xydata()]
    points += [it for dots in axes.collections if type(dots).__name__ == "PathCollection" for it in dots.get_offsets()]
    boxes = [(x, y, x, y) for x, y in points]
    boxes += [it.get_bbox().extents for it in axes.patches if type(it).__name__ == "Rectangle"]
    (left, right), (low, high) = sorted(axes.get_xlim()), sorted(axes.get_ylim())
    is_out = [max(a, c) < left or min(a, c) > right or max(b, d) < low or min(b, d) > high for a, b, c, d in boxes]
    return sum(map(bool, is_out)) / max(len(is_out), 1)


def legends_of(axes: Any) -> list[Any]:
    return [it for it in [axes.get_legend(), *axes.figure.legends] if it]


def entry_for(axes: Any, artist: Any) -> str:
    """What a legend says beside the sample of this very artist."""

    def parts(whole: Any) -> set[int]:
        return {id(whole)}.union(*map(parts, whole if isinstance(whole, (tuple, list)) else ()))

    own = parts(artist) if artist is not None else set()
    legends = [it for it in legends_of(axes) if len(it.grader_handles) == len(it.get_texts())]
    entries = (entry for it in legends for entry in zip(it.grader_handles, it.get_texts()))
    return next((text.get_text() for handle, text in entries if own & parts(handle)), "")


def colour_of(artist: Any) -> str:
    """Empty unless it has just one."""
    colours = sys.modules["matplotlib.colors"]
    parts = [it for it in (artist if isinstance(artist, (tuple, list)) else [artist]) if hasattr(it, "get_alpha")]
    own = [getattr(it, "get_markerfacecolor", None) or getattr(it, "get_facecolor", list) for it in parts]
    found = {colours.to_hex(it) for get in own for it in colours.to_rgba_array(get())}
    return found.pop() if len(found) == 1 else ""


def labels_by_sample(axes: Any, artists: list[Any], said: list[str]) -> list[str]:
    """For a legend with samples of its own. They stand for the series of their colours, or else for all in order."""
    samples = [colour_of(it) for legend in legends_of(axes) for it in legend.grader_handles]
    by_colour, own = dict(zip(samples, said)), [colour_of(it) for it in artists]
    if len(by_colour) == len(said) == len(samples) and "" not in by_colour and by_colour.keys() <= set(own):
        return [by_colour.get(it, "") for it in own]
    return said + [""] * len(artists)


def scale_of(axis: Any) -> str:
    """The order of named bars and of an image's rows is read as it is seen."""
    is_read_as_seen = axis.axes.images or names_on(axis, [0], math.inf) and axis.axes.containers
    return f"{axis.get_scale()}{' reversed' if axis.get_inverted() and not is_read_as_seen else ''}"


def bar_series(axes: Any, bars: Any) -> dict[str, Any]:
    is_across = bars.orientation == "horizontal"
    middles = [it.get_y() + it.get_height() / 2 if is_across else it.get_x() + it.get_width() / 2 for it in bars]
    lengths = [it.get_width() if is_across else it.get_height() for it in bars]
    axis = axes.yaxis if is_across else axes.xaxis
    names = names_on(axis, middles, math.inf)
    # Named bars are read from the left, or from the top.
    if any(names) and axis.get_inverted() != is_across:
        middles = [-it for it in middles]
    return series_of("bars-across" if is_across else "bars", bars, middles, lengths, names)


def without_share(name: str, share: float) -> str:
    found = re.search(r"[\s:,(-]*(\d+(?:\.\d+)?) ?%\)?", name)
    return name.replace(found[0], "") if found and abs(float(found[1]) - share) < 1 else name


def box_series(axes: Any, median: Any) -> dict[str, Any]:
    """What it stands for, however wide it is and whichever way it points."""
    parts = {"whislo": "lower whisker", "q1": "first quartile", "med": "median", "q3": "third quartile"}
    parts["whishi"] = "upper whisker"
    outliers = sorted(median.grader_box.get("fliers", ()))
    values, names = [median.grader_box[it] for it in parts] + outliers, [*parts.values(), *["outlier"] * len(outliers)]
    x, y = median.get_xydata().T
    axis, place = (axes.xaxis, x.mean()) if y[0] == y[-1] else (axes.yaxis, y.mean())
    name = "".join(names_on(axis, [place], 0.5))
    return {**series_of("box", None, range(len(values)), values, names), "own_label": "" if name.isdigit() else name}


def error_series(lines: Any) -> dict[str, Any]:
    segments = sorted((it.mean(axis=0).tolist(), abs(it[1] - it[0]).max()) for it in lines.get_segments() if len(it))
    return series_of("error-bars", None, range(len(segments)), [it[1] for it in segments])


def all_series(axes: Any) -> list[dict[str, Any]]:
    errors = [it.lines for it in axes.containers if type(it).__name__ == "ErrorbarContainer"]
    caps = [cap for it in errors for cap in it[1]]
    lines = [it for it in axes.lines if it.get_visible() and it not in caps and not hasattr(it, "grader_bins")]
    found = [it for it in (line_series(axes, line) for line in lines) if it]
    found += [box_series(axes, it) for it in axes.lines if hasattr(it, "grader_box")]
    found += [error_series(bars) for it in errors for bars in it[2]]
    for dots in axes.collections:
        if type(dots).__name__ == "PathCollection" and len(dots.get_offsets()):
            x, y = dots.get_offsets().T
            found.append(series_of("points", dots, x, y, names_on(axes.xaxis, x, 1e-9)))
        found += rules_in(axes, dots)
    for bars in axes.containers:
        if type(bars).__name__ == "BarContainer" and len(bars) and not hasattr(bars[0], "grader_bins"):
            found.append(bar_series(axes, bars))
    found += [series_of("histogram", it, *it.grader_bins) for it in axes.patches if getattr(it, "grader_bins", None)]
    if slices := [it for it in axes.patches if type(it).__name__ == "Wedge"]:
        shares = [(it.theta2 - it.theta1) / 3.6 for it in slices]
        names = [it.get_label() for it in slices]
        if not any(names):
            names = [entry_for(axes, it) for it in slices]
        if not any(names) and axes.get_legend():
            names = [it.get_text() for it in axes.get_legend().get_texts()]
        # A share is compared as a number.
        names = list(map(without_share, names, shares))
        found.append(series_of("pie", None, range(len(slices)), shares, names))
    for image in axes.images:
        left, right, bottom, top = image.get_extent()
        is_upright = (image.origin == "upper") == ((bottom > top) == axes.yaxis_inverted())
        cells = image.get_array().astype(float).filled(math.nan)
        cells = cells[:: 1 if is_upright else -1, :: 1 if (left > right) == axes.xaxis_inverted() else -1].ravel()
        found.append({**series_of("image", None, range(len(cells)), cells), "columns": image.get_array().shape[1]})
    return found


def chart_or_failure(axes: Any) -> dict[str, Any]:
    """A failure here is not the program's."""
    try:
        return {"series": [], "unread": "it is in three dimensions"} if axes.name == "3d" else chart_of(axes)
    except Exception as error:  # noqa: BLE001
        return {"series": [], "unread": f"{type(error).__name__}: {error}"}


def chart_of(axes: Any) -> dict[str, Any]:
    series = all_series(axes)
    said = [it.get_text() for legend in legends_of(axes) for it in legend.get_texts()]
    artists = [it.pop("artist") for it in series]
    labels = [str(it.get_label()) if it is not None else "" for it in artists]
    entries = [entry_for(axes, it) for it in artists]
    if any(entries):
        labels = [entry or ("" if label in entries else label) for entry, label in zip(entries, labels)]
    elif not set(labels) & set(said) and None not in artists:
        labels = labels_by_sample(axes, artists, said)
    for one, label in zip(series, labels):
        one["label"] = one.pop("own_label", label if label in said else "")
        one["is_log"] = (axes.get_xscale() if one["kind"] == "bars-across" else axes.get_yscale()) == "log"
        one["has_dates"] = "Date" in type(axes.xaxis.get_major_locator()).__name__
    titles = [axes.get_title(it) for it in ("center", "left", "right")]
    whole = axes.figure._suptitle
    titles.append(whole.get_text() if whole and axes is axes.figure.axes[0] else "")
    in_bars = {id(it) for bars in axes.containers for it in bars}
    shapes = [it for it in axes.patches if id(it) not in in_bars and not hasattr(it, "grader_bins")]
    others = [type(it).__name__ for it in shapes + list(axes.collections) if it not in artists]
    # A label of the whole figure, or of an axis that is shared, serves each chart. Only one must have it.
    whole_x, whole_y = (it.get_text() if it else "" for it in (axes.figure._supxlabel, axes.figure._supylabel))
    shared_x = [it.get_xlabel() for it in axes.get_shared_x_axes().get_siblings(axes)]
    shared_y = [it.get_ylabel() for it in axes.get_shared_y_axes().get_siblings(axes)]
    return {
        "title": next(filter(None, titles), ""),
        "x_label": axes.get_xlabel() or (whole_x if axes is axes.figure.axes[-1] else ""),
        "y_label": axes.get_ylabel() or (whole_y if axes is axes.figure.axes[0] else ""),
        "shared_labels": [whole_x or max(shared_x), whole_y or max(shared_y)],
        "piles": piles_in(axes),
        "out_of_view": share_out_of_view(axes),
        "scales": [scale_of(axes.xaxis), scale_of(axes.yaxis)],
        "other_shapes": sum(it not in ("Wedge", "PathCollection", "Shadow") for it in others),
        "series": series,
    }
