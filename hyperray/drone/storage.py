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
from hyperray.drone.features import MAX_DELAY_STEPS, Features
from hyperray.drone.fleet import Fit, Fleet, named
from hyperray.drone.kernel_rows import parameter_blocks
from hyperray.drone.parameters import Table

# Version 2 has `features`. Drones that use nothing that it brought still save version 1.
_VERSIONS = (1, 2)
_FIRST_ARRAYS = {
    *("state", "last_action", "rotor_phase", "disturbance", "counters", "rate_change"),
    *("imu", "imu_state", "past", "history", "table", "parameters"),
}
_FITTED = ("table", "parameters")


class Storage:
    """`arrays` are the kernels' `Arrays`, and `table`, which `parameters` is made from.

    Those two have one row while all drones share it.
    """

    def __init__(
        self, engine: Engine, settings: NDArray[np.void], arrays: Arrays, fleet: Fleet
    ) -> None:
        self.engine, self.settings, self.count = engine, settings, int(settings["count"])
        self.arrays: Arrays = {name: engine.place(array) for name, array in arrays.items()}
        self._fleet, self._slots = fleet, np.arange(self.count)
        self._adopted: Fit | None = None
        self._least = fleet.features
        self._lay_out(Features())
        self.adopt(fleet.nominal)

    @property
    def features(self) -> Features:
        return self._fleet.features

    def grow(self, features: Features) -> None:
        """Make room for more than the drones were made with. They go on as they are."""
        earlier, tables = self.features, (self.table(), self.table(known=True))
        self._fleet.pack(features)
        self._lay_out(earlier)
        self.adopt(self._fleet.fit(*tables))

    def _lay_out(self, earlier: Features) -> None:
        features, settings = self.features, self.settings
        for name in ("rotors", "has_air_drag", "action_slots", "state_slots"):
            settings[name] = getattr(features, name)
        settings["known_column"] = features.kernel_columns * features.hides_truth
        settings["columns"] = features.kernel_columns * (1 + features.hides_truth)
        for name in earlier.widths.keys() - features.widths.keys():
            del self.arrays[name]
        for name, width in features.widths.items():
            if earlier.widths.get(name) != width:
                self.arrays[name] = self.engine.place(self._blank(name, width))
        self._moves_plainly = not features.is_full
        self._is_first_version = features == Features() and self.arrays.keys() <= _FIRST_ARRAYS

    def _blank(self, name: str, width: int) -> NDArray[np.float32]:
        if name == "late_state":
            return np.array(self.arrays["state"])[:, :width].copy()
        row = (0, 0, 1, 1) if name == "battery" else np.nan  # which marks an empty slot
        return np.full((self.count, width), row, np.float32)

    def model(self, kernel: str) -> str:
        """What is only observed changes no bit of a flight, so it leaves the step as it is."""
        is_plain = self._moves_plainly if kernel in ("step", "control") else self._is_first_version
        return "plain" if is_plain else self.features.full_model

    def turn_history(self) -> None:
        """Make `history_slot` name the oldest entry, for a step to write over."""
        history = self.arrays["history"]
        if isinstance(history, OffHost):  # a captured step cannot change its kernels' arguments
            history[...] = np.roll(history, -1, axis=0)
        else:
            self.settings["history_slot"] = (self.settings["history_slot"] + 1) % len(history)

    def run(self, kernel: str, **arrays: object) -> None:
        self.engine.run(self.model(kernel), kernel, self.arrays | arrays, self.settings)

    def read(self, name: str) -> NDArray[Any]:
        """In a form that NumPy's functions take."""
        return self.engine.readable(self.arrays[name])

    def table(self, known: bool = False) -> Table:
        return self.features.table(self.read("table"), known)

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
        saved = {name: to_host(array) for name, array in self.arrays.items()} | {
            "version": np.array(_VERSIONS[not self._is_first_version]),
            "history_slot": self.settings["history_slot"].copy(),
            "keys": self.settings["keys"].copy(),
        }
        return saved if self._is_first_version else saved | {"features": np.array(self.features)}

    def restore(self, state: Mapping[str, ArrayLike]) -> None:
        """Changes nothing unless all of `state` fits."""
        if "version" in named("state", state) and _number("version", state) not in _VERSIONS:
            raise InputError(
                f"that state has version {state['version']!s}; this hyperray reads 1 and 2"
            )
        features = self._least
        if "features" in state:  # an override may have added to them
            given = numeric_array("features", state["features"], (len(features),), "iu").tolist()
            if tuple(given[:2]) == features[:2] and max(given) <= MAX_DELAY_STEPS:
                features = Features._make(map(max, given, features))
        if features == self.features:
            self._restore(state)
            return
        kept, earlier = (dict(self.arrays), self.settings.copy(), self._adopted), self.features
        self._fleet.pack(features)
        self._lay_out(earlier)
        self.adopt(self._fleet.nominal)
        try:
            self._restore(state)
        except InputError:
            self._fleet.pack(earlier)
            self._lay_out(features)
            self.arrays, self.settings[...], self._adopted = kept
            raise

    def _restore(self, state: Mapping[str, ArrayLike]) -> None:
        fleet, wanted = self._fleet, {*self.arrays, "version", "history_slot", "keys"}
        odd = (wanted if self._is_first_version else wanted | {"features"}) ^ set(state)
        if not odd and not np.array_equal(state.get("features", Features()), self.features):
            odd = {"features"}
        if odd:
            raise InputError(
                "that state is not from drones made like these: "
                f"they differ in {', '.join(sorted(map(str, odd)))}"
            )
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
        if not np.isin(self.features.table(arrays["table"])["airframe"], range(airframes)).all():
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
