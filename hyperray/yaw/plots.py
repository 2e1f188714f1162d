"""An evaluation's pictures: how the errors are spread, and the worst pairs."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter
from PIL import Image

from hyperray.core.files import atomic_path
from hyperray.yaw.evaluation import GROSS_ERROR, Results
from hyperray.yaw.labels import AXES, angle_between, degrees_of_label, rotation_of_label

_BASELINE_STYLES = {"classical": ("0.15", "--"), "zero": ("0.6", ":")}
_SHEET_COLUMNS, _SHEET_PAIRS = 4, 16
_MOST_DOTS = 4000
_BINS = 6


def draw_errors(results: Results, path: Path, title: str) -> None:
    figure = Figure(figsize=(11, 7.4), layout="constrained")
    figure.suptitle(title, parse_math=False)
    grid = figure.add_gridspec(2, 1)
    upper, lower = map(figure.add_subfigure, (grid[0], grid[1]))
    spread, by_turn = upper.subplots(1, 2)
    _spread(spread, results)
    _by_turn(by_turn, results)
    every = slice(None, None, 1 + len(results.true) // _MOST_DOTS)
    true = degrees_of_label(results.true, results.fov)[every]
    predicted = degrees_of_label(results.predicted[0], results.fov)[every]
    lower.suptitle(results.methods[0], fontsize=11, parse_math=False)
    for axis, axes in enumerate(lower.subplots(1, 3)):
        axes.axline((0, 0), slope=1, color="0.8", linewidth=1, zorder=0)
        axes.scatter(true[:, axis], predicted[:, axis], s=6, alpha=0.5, linewidths=0)
        axes.set(xlabel=f"true {AXES[axis]} angle, °", ylabel="predicted, °")
    for axes in figure.axes:
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    with atomic_path(path) as draft:
        figure.savefig(draft, dpi=100)


def _spread(axes: Axes, results: Results) -> None:
    limits = np.geomspace(0.01, 100, 300)
    for name, errors in zip(results.methods, results.errors, strict=True):
        color, style = _BASELINE_STYLES.get(name, (None, "-"))
        shares = np.searchsorted(np.sort(errors), limits) / len(errors)
        axes.plot(limits, shares, color=color, linestyle=style)
    for text in axes.legend(axes.lines, results.methods, frameon=False, fontsize=9).texts:
        text.set_parse_math(False)
    axes.axvline(GROSS_ERROR, color="0.8", linewidth=1, zorder=0)
    axes.set(xscale="log", xlim=(0.01, 100), xlabel="error, °", ylabel="pairs with a smaller error")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _by_turn(axes: Axes, results: Results) -> None:
    turns = angle_between(np.eye(3), rotation_of_label(results.true, results.fov))
    bins = np.array_split(turns.argsort(), min(_BINS, len(turns)))
    for name, errors in zip(results.methods, results.errors, strict=True):
        color, style = _BASELINE_STYLES.get(name, (None, "-"))
        means = np.array([(turns[members].mean(), errors[members].mean()) for members in bins])
        axes.plot(*means.clip(1e-3).T, color=color, linestyle=style, marker=".")
    axes.set(yscale="log", xlabel="true turn, °", ylabel="mean error, °")
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))


def worst_files(folder: Path) -> list[Path]:
    """What an earlier `draw_worst` left, and the next removes."""
    return [*folder.glob("worst/[0-9][0-9][0-9].png"), *folder.glob("worst.png")]


def draw_worst(results: Results, folder: Path, names: list[str]) -> None:
    """worst/001.png and on, and worst.png with the first of them captioned."""
    for stale in worst_files(folder):
        stale.unlink()
    places, images = results.worst
    if not len(places):
        return
    for rank, pixels in enumerate(images, 1):
        with atomic_path(folder / "worst" / f"{rank:03d}.png") as draft:
            Image.fromarray(pixels).save(draft)
    rows = -(-len(places[:_SHEET_PAIRS]) // _SHEET_COLUMNS)
    figure = Figure(figsize=(11, 0.4 + 1.9 * rows), layout="constrained")
    figure.suptitle(f"The worst pairs of {results.methods[0]}, A on the left", parse_math=False)
    for rank, (place, pixels) in enumerate(zip(places[:_SHEET_PAIRS], images, strict=False), 1):
        axes = figure.add_subplot(rows, _SHEET_COLUMNS, rank)
        axes.imshow(pixels, interpolation="nearest")
        axes.axvline(len(pixels) - 0.5, color="white", linewidth=2)
        true, predicted = (
            "  ".join(f"{angle:+.1f}°" for angle in degrees_of_label(label, results.fov[place]))
            for label in (results.true[place], results.predicted[0, place])
        )
        source = Path(names[results.source[place]]).name[-32:]
        caption = f"{rank}. {source}\ntrue  {true}\npredicted  {predicted}"
        axes.set_title(caption, fontsize=8, loc="left", parse_math=False)
        axes.set_axis_off()
    with atomic_path(folder / "worst.png") as draft:
        figure.savefig(draft, dpi=100)
