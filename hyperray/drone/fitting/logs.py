"""A flight's log on an even grid of time, checked for damage, with its time in the air marked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage

from hyperray.core.arrays import Mask
from hyperray.core.errors import InputError, LimitError
from hyperray.core.poses import Floats
from hyperray.core.rigid import CONJUGATE, rotate
from hyperray.drone.airframes import GRAVITY
from hyperray.drone.battery import MOST_VOLTS

MAX_SECONDS = 2 * 3600
SLOWEST_FOR_LAG = 0.03  # seconds between commands, past which the motors' timing does not show

_SHORTEST_STEP, _LONGEST_GAP = 0.004, 0.3
_LEAST_FLIGHT, _MARGIN, _NEAR_GROUND = 3.0, 0.2, 0.03
_LONGEST_HOP = 1.5  # seconds
_FASTEST_REST = 1.0  # m/s, upward or downward
_LEAST_VOLTAGE = 2.0  # a sensor that is not connected reads about 0
_HELD_OUT = 0.2


class DamagedLog(InputError):
    pass


class Channel(NamedTuple):
    times: Floats  # seconds
    values: Floats  # (N, columns)


@dataclass
class Log:
    """A command holds until the next row. The accelerometer is a mean since the row before.

    Axes are hyperray's: the body's forward, left and up, and the world's z up.
    """

    name: str
    dt: float
    command_interval: float  # as they were logged
    commands: Floats  # (N, rotors), from 0 to 1
    accelerometer: Floats
    quaternion: Floats
    velocity: Floats
    gyro: Floats | None
    voltage: Floats | None  # (N,)
    current: Floats | None
    flying: Mask

    @property
    def body_velocity(self) -> Floats:
        return rotate(self.quaternion * CONJUGATE, self.velocity)

    @property
    def held_out(self) -> Mask:
        """The end of its time in the air, which no fit sees."""
        is_late: Mask = self.flying.cumsum() > (1 - _HELD_OUT) * self.flying.sum()
        return self.flying & is_late

    @property
    def fitted(self) -> Mask:
        return self.flying & ~self.held_out


def log_of(name: str, channels: Mapping[str, Channel]) -> Log:
    """Beside a Log's fields, `channels` may have `height`, and `landed` as 0 or 1."""
    for key, channel in channels.items():
        _check(key, channel)
    needed = [channels[key] for key in ("commands", "accelerometer", "quaternion", "velocity")]
    start, end = max(each.times[0] for each in needed), min(each.times[-1] for each in needed)
    interval = _interval(channels["commands"])
    if end - start > MAX_SECONDS:
        raise LimitError(
            f"it lasts {end - start:,.0f} s, past the limit of {MAX_SECONDS:,}; is its time in s?"
        )
    if end - start < _LEAST_FLIGHT:
        raise DamagedLog(f"it lasts only {max(end - start, 0):.2g} s")
    is_slow = interval > SLOWEST_FOR_LAG
    dt = 0.02 if is_slow else float(f"{interval * np.ceil(_SHORTEST_STEP / interval):.4g}")
    grid = start + dt * np.arange(int((end - start) / dt + 1e-3) + 1)

    def at_grid(key: str) -> Floats:
        return _interpolated(channels[key], grid)

    commands = _held_mean(channels["commands"], grid, dt)
    if is_slow:  # then they are samples of commands that changed in between
        commands = _interpolated(channels["commands"], grid + dt / 2)
    times, turns = channels["quaternion"]
    flips = np.cumsum(np.einsum("ij,ij->i", turns, np.roll(turns, 1, axis=0)) < 0) % 2
    turns = _interpolated(Channel(times, turns * (1 - 2 * flips[:, None])), grid)
    times, sensed = channels["accelerometer"]
    voltage, current = (at_grid(k)[:, 0] if k in channels else None for k in ("voltage", "current"))
    if voltage is None or np.median(voltage) < _LEAST_VOLTAGE:
        voltage = current = None
    elif (volts := np.median(voltage)) > MOST_VOLTS:
        raise DamagedLog(f"its voltage is {volts:,.0f}; is it in volts?")
    log = Log(
        name,
        dt,
        interval,
        commands.clip(0, 1),
        _held_mean(Channel(times, np.vstack([sensed[1:], sensed[-1:]])), grid - dt, dt),
        turns / np.linalg.norm(turns, axis=1, keepdims=True),
        at_grid("velocity"),
        at_grid("gyro") if "gyro" in channels else None,
        voltage,
        current,
        np.ones(len(grid), bool),
    )
    climbed = log.velocity[:, 2].cumsum() * dt
    aloft = ~_on_ground(log, at_grid("height")[:, 0] if "height" in channels else climbed)
    if "landed" in channels:
        aloft &= at_grid("landed")[:, 0] == 0
    for channel in needed:
        later = channel.times.searchsorted(grid).clip(1, len(channel.times) - 1)
        aloft &= np.diff(channel.times)[later - 1] < max(_LONGEST_GAP, 3 * _interval(channel))
    aloft = ndimage.binary_opening(aloft, np.ones(round(_LONGEST_HOP / dt)))
    log.flying = ndimage.minimum_filter1d(aloft, 2 * round(_MARGIN / dt) + 1, mode="constant")
    if (seconds := log.flying.sum() * dt) < _LEAST_FLIGHT:
        raise DamagedLog(f"it is in the air for only {seconds:.1f} s")
    return log


def _interval(channel: Channel) -> float:
    steps = np.diff(channel.times)
    return float(np.median(steps[steps > 0]))


def _interpolated(channel: Channel, times: Floats) -> Floats:
    return np.column_stack([np.interp(times, channel.times, each) for each in channel.values.T])


def _held_mean(channel: Channel, starts: Floats, dt: float) -> Floats:
    """Over `dt` from each start, of values that each hold until the next."""
    times = np.concatenate([[channel.times[0] - 1], channel.times, [channel.times[-1] + 1]])
    areas = np.vstack([channel.values[:1], channel.values]) * np.diff(times)[:, None]
    sums = Channel(times, np.pad(areas.cumsum(axis=0), ((1, 0), (0, 0))))
    return (_interpolated(sums, starts + dt) - _interpolated(sums, starts)) / dt


def smoothed(values: Floats, seconds: float, dt: float) -> Floats:
    return np.asarray(ndimage.uniform_filter1d(values, max(round(seconds / dt), 1), axis=0))


def _on_ground(log: Log, height: Floats) -> Mask:
    """Something else than idling rotors carries it, or it is at a height where that was so."""
    throttle = smoothed(log.commands.mean(axis=1), 0.1, log.dt)
    force = np.linalg.norm(smoothed(log.accelerometer, 0.1, log.dt), axis=1)
    usual = np.median(throttle[throttle >= throttle.max() / 4])
    is_off = throttle < 0.02
    is_idle = (throttle < 0.5 * usual) | is_off
    # The rotors take a while to slow down, so a short chop of the throttle is not a rest.
    carried = is_idle & (force > 0.7 * GRAVITY)
    # In a dive it is the air that carries it.
    carried &= (abs(log.velocity[:, 2]) < _FASTEST_REST) | is_off
    lasting = ndimage.binary_opening(carried, np.ones(round(0.4 / log.dt)), border_value=1)
    resting = carried & lasting
    runs, count = ndimage.label(resting)
    if count:
        for run in (1, count):
            resting |= abs(height - np.median(height[runs == run])) < _NEAR_GROUND
    return np.asarray(resting)


def _check(key: str, channel: Channel) -> None:
    times, values = channel
    if len(times) < 2 or times[-1] == times[0]:
        raise DamagedLog(f"it has no {key}")

    def refuse(wrong: Any, fault: str) -> None:
        if wrong.any():
            first = times[wrong.argmax()] - times[0]
            raise DamagedLog(f"{fault} in {wrong.sum():,} rows, first at {first:.2f} s")

    refuse(np.diff(times) < 0, "its time runs backward")
    refuse((abs(values) > 1e6).any(axis=1) & (key != "commands"), f"its {key} is past any bound")
    if key == "commands":
        refuse((abs(values - 0.5) > 0.6).any(axis=1), "its motor commands leave their range")
    if key == "quaternion":
        refuse(abs(np.linalg.norm(values, axis=1) - 1) > 0.1, "its quaternion's length is not 1")


def upright(channels: Mapping[str, Channel]) -> dict[str, Channel]:
    """From a body and a world whose z points down: both are rolled by half a turn."""
    signs: dict[str, tuple[int, ...]] = {"quaternion": (1, 1, -1, -1), "height": (-1,)}
    signs |= dict.fromkeys(("accelerometer", "gyro", "velocity"), (1, -1, -1))
    return {key: Channel(t, rows * signs.get(key, 1)) for key, (t, rows) in channels.items()}
