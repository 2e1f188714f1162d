"""What a fit writes: the airframe's file, and a picture of predicted against measured."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from hyperray.core.poses import Floats
from hyperray.core.text import escaped
from hyperray.drone.airframe_files import UNITS, VERSION, portable
from hyperray.drone.airframes import Airframe
from hyperray.drone.fitting.logs import Log, smoothed

MOST_DRAWN = 6
_DRAWN_SECONDS, _DRAWN_SMOOTHING = 20, 0.1
_AXES = ("forward", "left", "along the thrust")


def file_keys(base: Airframe, values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a file that stands alone, or on a bundled base."""
    start = portable(base)
    keys = {"version": VERSION, "base": start} if isinstance(start, str) else start
    keys.pop("name", None)
    rounded = np.vectorize(lambda number: float(f"{number:.5g}"))
    return keys | {name: rounded(value).tolist() for name, value in values.items()}


def toml_text(keys: Mapping[str, Any], notes: Sequence[str]) -> str:
    lines = [f"# {escaped(' '.join(note.splitlines()))}".rstrip() for note in notes]
    for key, value in keys.items():
        lines.append(f"{key} = {json.dumps(value)}" + (f"  # {UNITS[key]}" if key in UNITS else ""))
    return "\n".join(lines) + "\n"


def draw(logs: Sequence[Log], predictions: Sequence[Floats], file: Path) -> None:
    """The start of each held-out part. Means over 0.1 s stand out from the vibration."""
    from matplotlib.figure import Figure

    count = min(len(logs), MOST_DRAWN)
    figure = Figure(figsize=(max(4.2 * count, 9), 7.5), layout="constrained")
    columns = figure.subplots(3, count, sharex="col", squeeze=False).T
    for log, prediction, panels in zip(logs, predictions, columns, strict=False):
        rows = log.held_out.argmax() + np.arange(round(_DRAWN_SECONDS / log.dt))
        rows = rows[rows <= np.flatnonzero(log.held_out)[-1]]
        curves = {
            "measured": (log.accelerometer, "0.82", 0.6),
            "its mean over 0.1 s": (
                smoothed(log.accelerometer, _DRAWN_SMOOTHING, log.dt),
                "0.2",
                1,
            ),
            "predicted, likewise": (smoothed(prediction, _DRAWN_SMOOTHING, log.dt), "C1", 1.4),
        }
        for label, (values, color, width) in curves.items():
            shown = np.where(log.held_out[rows, None], values[rows], np.nan)
            for panel, own in zip(panels, shown.T, strict=True):
                panel.plot(rows * log.dt, own, color=color, linewidth=width, label=label)
        panels[0].set_title(escaped(Path(log.name).name)[:48], parse_math=False, fontsize=10)
        panels[-1].set_xlabel("seconds")
    for panel, axis in zip(columns[0], _AXES, strict=True):
        panel.set_ylabel(f"{axis}, m/s²")
    figure.suptitle("The accelerometer, in parts that the fit did not see")
    figure.legend(*columns[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(file, dpi=100)
