"""The chart of `hyperray bench --plot`."""

import math
from collections.abc import Callable
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from hyperray.drone.benchmark import Result, case_label

Results = list[Result]

_COLUMNS = 3


def draw_results(scenes: list[Results], sweep: bool, path: Path) -> None:
    """A panel for each scene: a line per case for a sweep, and otherwise a bar."""
    columns = min(len(scenes), _COLUMNS)
    rows = math.ceil(len(scenes) / columns)
    cases = len(set(map(case_label, scenes[0])))
    size = 4.6 * columns + 2.4 * sweep, rows * max(3.4 * sweep, 1.2 + 0.25 * cases) + 0.3
    figure = Figure(figsize=size, layout="constrained")
    figure.suptitle(scenes[0][0]["device"], parse_math=False)
    for index, results in enumerate(scenes):
        axes = figure.add_subplot(rows, columns, index + 1)
        title = "{0[scene]!a}, {0[triangles]:,} triangles".format(results[0])
        axes.set_title(title, fontsize=10, parse_math=False)
        axes.spines[["top", "right"]].set_visible(False)
        (_draw_lines if sweep else _draw_bars)(axes, results)
    if sweep:
        legend = figure.axes[0].get_legend_handles_labels()
        figure.legend(*legend, loc="outside right center", frameon=False, fontsize=9)
    figure.savefig(path, format="png", dpi=100)


def _colours(results: Results) -> Callable[[Result], str]:
    """One for each output and quality."""
    kinds = list(dict.fromkeys((*result["outputs"], result["quality"]) for result in results))
    return lambda result: f"C{kinds.index((*result['outputs'], result['quality']))}"


def _draw_bars(axes: Axes, results: Results) -> None:
    colour = _colours(results)
    bars = axes.barh(
        [case_label(result) for result in results],
        [result["frames_per_s"] for result in results],
        color=[(colour(result), 0.55 if result["physics"] else 1) for result in results],
    )
    axes.bar_label(bars, fmt="{:,.0f}", padding=3, fontsize=9)
    axes.invert_yaxis()
    axes.margins(x=0.2)
    axes.locator_params("x", nbins=4)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    width, height = results[0]["size"]
    axes.set_xlabel(f"frames/s, {results[0]['cameras']:,} cameras of {width}×{height}")


def _draw_lines(axes: Axes, results: Results) -> None:
    colour = _colours(results)
    sides = list(dict.fromkeys(result["size"][0] for result in results))
    for label in dict.fromkeys(map(case_label, results)):
        line = [result for result in results if case_label(result) == label]
        axes.plot(
            sides,
            [result["mrays_per_s"] for result in line],
            label=label,
            color=colour(line[0]),
            linestyle="--" if line[0]["antialias"] > 1 else "-",
            marker="x" if line[0]["physics"] else ".",
        )
    axes.set_xscale("log", base=2)
    axes.set_xticks(sides, map(str, sides))
    axes.set_ylim(bottom=0)
    axes.set(xlabel="pixels along a side", ylabel="million camera rays/s")
    axes.grid(alpha=0.25)
