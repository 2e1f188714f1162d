"""The rotors' states during a log, for a lag and a delay."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hyperray.core.poses import Floats
from hyperray.drone.airframes import Airframe
from hyperray.drone.fitting.logs import Log

LONGEST_LAG = 0.5
_MEMORY = 2.5  # seconds, after which a motor has forgotten its state
_GAUSS_POINTS = 0.5 + np.array([-0.5, 0.5]) / np.sqrt(3)


class Timing(NamedTuple):
    action_delay: float
    rising_time: float
    falling_time: float


def windows(rows: Floats, length: int) -> Floats:
    """(2 × length, windows, ...), so that a log can be run in parallel, each part with a run-up."""
    padding = [(length, -len(rows) % length), *[(0, 0)] * (rows.ndim - 1)]
    views = sliding_window_view(np.pad(rows, padding, "edge"), 2 * length, axis=0)[::length]
    return np.moveaxis(views, -1, 0)


def joined(parts: Floats, count: int) -> Floats:
    """The inverse of `windows`."""
    return parts[len(parts) // 2 :].swapaxes(0, 1).reshape(-1, *parts.shape[2:])[:count]


def window_length(log: Log) -> int:
    return round(_MEMORY / log.dt)


def rotor_states(log: Log, airframe: Airframe, timing: Timing, full_voltage: float) -> Floats:
    """(2, N, rotors): at two times within the step before each row, whose mean is the step's.

    With a `full_voltage` above 0, the log's voltage scales the commands.
    """
    (low, high), count = airframe.command_range, len(log.commands)
    targets = low + (high - low) * log.commands
    if full_voltage and log.voltage is not None:
        times = log.dt * np.arange(count)
        targets *= (
            np.interp(times + timing.action_delay, times, log.voltage)[:, None] / full_voltage
        )

    def followed(state: Floats, target: Floats, seconds: Floats | float) -> Floats:
        rising, falling = (np.exp(-seconds / lag) for lag in timing[1:])
        return np.asarray(target + (state - target) * np.where(target > state, rising, falling))

    wanted = windows(targets, window_length(log))
    parts = np.array(wanted)
    for step in range(1, len(parts)):
        parts[step] = followed(parts[step - 1], wanted[step - 1], log.dt)
    states = joined(parts, count)
    # A delay only shifts the answer in time.
    moments = np.arange(count) - _GAUSS_POINTS[:, None] - timing.action_delay / log.dt
    rows = moments.clip(0).astype(np.intp)
    return followed(states[rows], targets[rows], log.dt * (moments - rows).clip(0)[..., None])
