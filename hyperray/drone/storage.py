"""All that a batch of drones remembers, as arrays on its device."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray import _dynamics
from hyperray.core.arrays import Arrays, OffHost, to_host
from hyperray.core.checks import numeric_array, real_array, whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.selection import Selection
from hyperray.drone.engine import Engine
from hyperray.drone.fleet import Fit, Fleet, named
from hyperray.drone.parameters import Table, named_columns, parameter_blocks

_VERSION = 1
_FITTED = ("table", "parameters")


class Storage:
    """`arrays` are the kernels' `Arrays`, and `table`, which `parameters` is made from.

    Those two have one row while all drones share it.
    """

    def __init__(
        self, engine: Engine, settings: NDArray[np.void], arrays: Arrays, fit: Fit
    ) -> None:
        self.engine, self.settings, self.count = engine, settings, int(settings["count"])
        self.arrays: Arrays = {name: engine.place(array) for name, array in arrays.items()}
        self._slots = np.arange(self.count)
        self._adopted: Fit | None = None
        self.adopt(fit)

    def turn_history(self) -> None:
        """Make `history_slot` name the oldest entry, for a step to write over."""
        history = self.arrays["history"]
        if isinstance(history, OffHost):  # a captured step cannot change its kernels' arguments
            history[...] = np.roll(history, -1, axis=0)
        else:
            self.settings["history_slot"] = (self.settings["history_slot"] + 1) % len(history)

    def run(self, kernel: str, **arrays: object) -> None:
        self.engine.run(kernel, {**self.arrays, **arrays}, self.settings)

    def read(self, name: str) -> NDArray[Any]:
        """In a form that NumPy's functions take."""
        return self.engine.readable(self.arrays[name])

    def table(self) -> Table:
        return named_columns(self.read("table"))

    def adopt(self, fit: Fit) -> None:
        """Parameters for all drones: a row each, or one."""
        if not self.holds(fit):
            self._place_fit(fit[0].copy(), parameter_blocks(fit[1]))
            self._adopted = fit

    def holds(self, fit: Fit) -> bool:
        """Whether that very object was adopted, and nothing has changed since."""
        return fit is self._adopted

    def _place_fit(self, table: Floats, blocks: NDArray[np.float32]) -> None:
        self.arrays |= {"table": self.engine.place(table), "parameters": self.engine.place(blocks)}
        self.settings["shared_parameters"] = len(table) == 1
        self._adopted = None

    def unshare(self) -> None:
        if len(self.arrays["table"]) < self.count:
            table, blocks = (np.asarray(self.arrays[name]) for name in _FITTED)
            block_count = -(-self.count // _dynamics.BLOCK)
            self._place_fit(table.repeat(self.count, axis=0), blocks.repeat(block_count, axis=0))

    def refit(self, chosen: Selection, fit: Fit) -> None:
        self.unshare()
        self._adopted = None
        self.put(chosen, "table", fit[0])
        slots = chosen.of(self._slots)
        place = slots // _dynamics.BLOCK, slice(None), slots % _dynamics.BLOCK
        with self.engine.editing(self.arrays["parameters"]) as blocks:
            blocks[place] = chosen.merged(fit[1], blocks[place])

    def put(self, chosen: Selection, name: str, rows: ArrayLike) -> None:
        with self.engine.editing(self.arrays[name]) as array:
            chosen.put(array, rows)

    def saved(self) -> Arrays:
        return {name: to_host(array) for name, array in self.arrays.items()} | {
            "version": np.array(_VERSION),
            "history_slot": self.settings["history_slot"].copy(),
            "keys": self.settings["keys"].copy(),
        }

    def restore(self, state: Mapping[str, ArrayLike], fleet: Fleet) -> None:
        """Changes nothing unless all of `state` fits."""
        wanted = {*self.arrays, "version", "history_slot", "keys"}
        if odd := wanted ^ set(named("state", state)):
            raise InputError(
                "that state is not from drones made like these: "
                f"they differ in {', '.join(sorted(map(str, odd)))}"
            )
        if (version := _number("version", state)) != _VERSION:
            raise InputError(f"that state has version {version}; this hyperray reads {_VERSION}")
        slots = len(self.arrays.get("history", [0]))
        slot = whole_number("history_slot", _number("history_slot", state), 0, slots - 1)
        keys = numeric_array("keys", state["keys"], self.settings["keys"].shape, "u")
        rows = 1 if np.shape(state["table"])[:1] == (1,) else self.count
        lengths = {"table": rows, "parameters": -(-rows // _dynamics.BLOCK)}
        arrays = {
            name: real_array(
                name,
                state[name],
                (lengths.get(name, len(own)), *own.shape[1:]),
                own.dtype,
                finite=name in _FITTED,  # a diverged drone's sensors may overflow
            )
            for name, own in self.arrays.items()
        }
        airframes = len(fleet.airframes)
        if not np.isin(named_columns(arrays["table"])["airframe"], range(airframes)).all():
            raise InputError(f"that state is from a list of more than {airframes} airframes")
        table, blocks = (arrays.pop(name).copy() for name in _FITTED)
        self._place_fit(table, blocks)
        if np.array_equal(table, fleet.nominal[0]):
            self._adopted = fleet.nominal
        for name, values in arrays.items():
            self.engine.write(self.arrays[name], values)
        self.settings["history_slot"], self.settings["keys"] = slot, keys


def _number(name: str, state: Mapping[str, ArrayLike]) -> int:
    return int(numeric_array(name, state[name], (), "iu"))
