"""The start of an episode: drawn in place at a reset, or drawn ahead and copied in later."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.arrays import Arrays
from hyperray.core.checks import broadcast, index_array, numeric_array, real_number
from hyperray.core.errors import InputError
from hyperray.core.selection import Selection
from hyperray.drone.engine import Engine
from hyperray.drone.fleet import Fleet
from hyperray.drone.kernel_rows import parameter_blocks
from hyperray.drone.storage import Storage
from hyperray.render.backends.dlpack import host_copy

# What the reset kernel writes.
_DRAWN = ("state", "disturbance", "counters", "imu_state", "mean_wind", "wind", "gusts", "battery")
_CLEARED = (
    *("last_action", "rotor_phase", "rate_change", "past", "imu", "contact", "earlier_poses"),
    *("gnss", "barometer", "magnetometer", "rangefinder"),
)
_ONE_EPISODE = np.array([0, 1, 0, 0], np.uint32)


class Starter:
    def __init__(self, storage: Storage, fleet: Fleet, seed: int) -> None:
        self._storage, self._fleet, self._seed = storage, fleet, seed
        self._slots, self._host = np.arange(storage.count), Engine()

    def reset(
        self,
        chosen: Selection,
        sample: float | None,
        seeds: ArrayLike | None,
        agents: ArrayLike,
        airframes: ArrayLike | None,
    ) -> None:
        storage, fleet, shape = self._storage, self._fleet, self._slots.shape
        _set_sampling(storage.settings, sample)
        if airframes is not None:
            indices = index_array("airframes", airframes, (...,), len(fleet.airframes))
            airframes = chosen.of(broadcast("airframes", indices, shape))
        if seeds is not None:
            keys = (
                chosen.of(_keys("seeds", seeds, shape)),
                chosen.of(_keys("agents", agents, shape)),
            )
            upcoming = _counters(*keys, episodes=0)
        elif not fleet.alike:
            upcoming = chosen.of(storage.read("counters")) + _ONE_EPISODE
        if not fleet.alike:
            fit = fleet.drawn(self._seed, chosen.of(self._slots), upcoming, airframes)
            storage.refit(chosen, fit)
        elif chosen.mask.all():
            storage.adopt(fleet.nominal)
        else:
            self._undo_overrides(chosen)
        if seeds is not None:
            storage.put(chosen, "counters", upcoming - _ONE_EPISODE)
        storage.run("reset", mask=chosen.mask)

    def reset_on_device(self, mask: object, sample: float | None) -> None:
        """Only new parameters need the mask on the host."""
        storage = self._storage
        flags = storage.engine.borrow("mask", mask, (storage.count,), np.bool)
        if self._fleet.alike and storage.holds(self._fleet.nominal):
            _set_sampling(storage.settings, sample)
            storage.run("reset", mask=flags)
        else:
            self.reset(Selection(host_copy("mask", mask)), sample, None, 0, None)

    def draw(
        self,
        slots: NDArray[np.integer],
        seeds: NDArray[np.integer],
        agents: NDArray[np.integer],
        episodes: NDArray[np.integer],
        sample: float | None,
        airframes: NDArray[np.integer] | None,
    ) -> Arrays:
        """Runs the reset kernel on the host, on a batch made for the purpose."""
        counters, settings = _counters(seeds, agents, episodes), self._storage.settings.copy()
        _set_sampling(settings, sample)
        fitted: Arrays = {}
        if self._fleet.alike:
            table, rows = self._fleet.nominal
        else:
            table, rows = self._fleet.drawn(self._seed, slots, counters, airframes)
            fitted = {"table": table, "parameters": rows}
        arrays: Arrays = {
            name: np.zeros((len(counters), array.shape[1]), array.dtype)
            for name, array in self._storage.arrays.items()
            if name in _DRAWN + _CLEARED
        }
        arrays |= {"counters": counters - _ONE_EPISODE, "parameters": parameter_blocks(rows)}
        settings["count"], settings["shared_parameters"] = len(counters), len(rows) == 1
        self._host.run(self._storage.model("reset"), "reset", dict(arrays), settings)
        indices = self._fleet.features.table(table)["airframe"]
        indices = np.broadcast_to(indices, len(counters)).astype(np.int64)
        starts: Arrays = {name: arrays[name] for name in _DRAWN if name in arrays}
        return starts | fitted | {"airframe": indices}

    def begin(self, chosen: Selection, starts: Arrays) -> None:
        storage = self._storage
        if self._fleet.alike:
            self._undo_overrides(chosen)
        else:
            storage.refit(chosen, (starts["table"], starts["parameters"]))
        for name in _DRAWN + _CLEARED:
            if name in storage.arrays:
                storage.put(chosen, name, starts[name] if name in _DRAWN else 0)

    def _undo_overrides(self, chosen: Selection) -> None:
        if not self._storage.holds(nominal := self._fleet.nominal):
            self._storage.refit(chosen, nominal)


def _set_sampling(settings: NDArray[np.void], sample: float | None) -> None:
    angle = 0 if sample is None else real_number("sample", sample, 0, 180)
    settings["sample_start"], settings["start_angle"] = sample is not None, math.radians(angle)
    settings["start_motors"] = 0.5 if angle == 90 else 1


def _keys(name: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.integer]:
    array = numeric_array(name, values, (...,), "iu")
    if array.min(initial=0) < 0:
        raise InputError(f"{name} must be at least 0, not {array.min()}")
    return broadcast(name, array, shape)


def _counters(
    seeds: NDArray[np.integer], agents: NDArray[np.integer], episodes: ArrayLike
) -> NDArray[np.uint32]:
    """A drone's key has 64 bits. Its place in the batch is the seed that it is made with."""
    low = np.asarray(seeds).astype(np.uint64)
    high = (low >> 32) ^ (np.asarray(agents).astype(np.uint64) * 0x9E3779B9)
    counters = np.zeros((len(low), 4), np.uint32)
    counters[:, 0], counters[:, 1], counters[:, 3] = low, episodes, high
    return counters
