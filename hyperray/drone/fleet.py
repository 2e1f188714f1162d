"""The drones that a batch can hold: its airframes, and what randomisation makes of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import real_array
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.streams import keyed_uniform
from hyperray.drone import randomization, spread
from hyperray.drone.airframe_files import AirframeLike, chosen_airframe
from hyperray.drone.features import Features
from hyperray.drone.kernel_rows import kernel_rows
from hyperray.drone.parameters import (
    MAX_DELAY,
    Table,
    nominal_table,
    overridden,
    with_origin,
    with_parameters,
)
from hyperray.drone.wind import DRAGS, with_usual_drag

Value = TypeVar("Value")
Airframes = AirframeLike | Sequence[AirframeLike]
Parameters = Mapping[str, ArrayLike] | Sequence[Mapping[str, ArrayLike] | None] | None
Delay = float | Sequence[float]  # seconds, or the (low, high) that each episode draws from
# Rows of flattened tables, and the same drones as the kernels read them.
Fit = tuple[Floats, NDArray[np.float32]]


class Variety(NamedTuple):
    """What each episode draws, in this order."""

    randomization: randomization.Randomization | None
    delays: Mapping[str, tuple[float, float]]
    spread: spread.Spread | None


class Fleet:
    """`parameters` come on top of the `shared` ones. In `moving_air`, every airframe has drag."""

    def __init__(
        self,
        airframes: Airframes,
        parameters: Parameters,
        shared: Mapping[str, ArrayLike],
        variety: Variety,
        count: int,
        timing: tuple[float, int],
        moving_air: bool,
    ) -> None:
        listed: Any = airframes if isinstance(airframes, list | tuple) else [airframes]
        if not listed:
            raise InputError("the list of airframes is empty")
        changes: Any = (
            parameters if isinstance(parameters, list | tuple) else [parameters] * len(listed)
        )
        if len(changes) != len(listed):
            raise InputError(
                f"parameters must be a dictionary, or one for each of the {len(listed)} airframes"
            )
        self._variety, (self._dt, self._substeps) = variety, timing
        middles = {name: sum(span) / 2 for name, span in variety.delays.items()}
        self._sources, frames = list[Table](), []
        for index, base in enumerate(map(chosen_airframe, listed)):
            values = {**shared, **named("parameters", changes[index]), **middles}
            airframe = with_parameters(base, values, count)
            table = overridden(nominal_table(airframe), values, count)
            if moving_air and not any(table[name].any() for name in DRAGS):
                airframe = with_usual_drag(airframe)
                table |= {name: nominal_table(airframe)[name] for name in DRAGS}
            frames.append(airframe)
            self._sources.append(with_origin(table, airframe, index))
        self.airframes = tuple(frames)
        if len(counts := {each.rotors for each in frames}) > 1:
            raise InputError(f"airframes must have equally many rotors, not {sorted(counts)}")

    def least_features(self, is_full: bool) -> Features:
        """All that any episode can need."""
        for airframe in self.airframes:
            is_tilted = bool(airframe.thrust_axes[:, :2].any())
            is_full |= is_tilted and "rotor_directions" in dict(airframe.parameters)
        features = Features(self.airframes[0].rotors, self._variety.spread is not None, is_full)
        for table in self._sources:
            features = features.covering(self._varied(table, np.ones)[0], self._dt)
        return features

    def pack(self, features: Features) -> None:
        """From now on, fits are laid out for those."""
        self.features = features
        fits = [self.fit(table) for table in self._sources]
        # Both are (airframes, 1 or count, ...).
        self._tables, self._kernel_rows = (
            np.stack(np.broadcast_arrays(*rows)) for rows in zip(*fits, strict=True)
        )
        self.nominal: Fit = self._tables[0, :1], self._kernel_rows[0, :1]  # of the first drone
        # Whether every drone starts every episode with the same parameters.
        self.alike = self._tables.shape[:2] == (1, 1) and not any(self._variety)
        if self._variety.spread:  # motors that are too quick must not end a training later
            for table in self._sources:
                self.fit(*self._varied(table, np.zeros))

    def fit(self, table: Table, known: Table | None = None) -> Fit:
        """`known` is what the controllers go by, if there is a `Spread`."""
        names, features = [airframe.name for airframe in self.airframes], self.features
        tables = (table, known or table)
        rows = [
            kernel_rows(each, features, names, self._dt, self._substeps)
            for each in tables[: 1 + features.hides_truth]
        ]
        return features.flattened(*tables), np.hstack(np.broadcast_arrays(*rows), dtype=np.float32)

    def drawn(
        self,
        seed: int,
        slots: NDArray[np.integer],
        counters: NDArray[np.uint32],
        airframes: NDArray[np.integer] | None,
    ) -> Fit:
        """A drone for each row of `counters`. `slots` are their places in the batch."""
        keys = counters[:, [0, 1, 3]]
        if airframes is None:
            shares = keyed_uniform(seed, "airframe", keys, 1)[:, 0]
            airframes = (shares * len(self.airframes)).astype(np.int64)
        place = airframes, slots % self._tables.shape[1]
        if not any(self._variety) or not len(slots):
            return self._tables[place], self._kernel_rows[place]
        table = self.features.table(self._tables[place])
        if rules := self._variety.randomization:
            draws = keyed_uniform(seed, "randomization", keys, randomization.DRAWS)
            table = randomization.randomized(table, rules, draws)
        return self.fit(*self._varied(table, lambda s: keyed_uniform(seed, "spread", keys, s[1])))

    def _varied(
        self, table: Table, uniform: Callable[[tuple[int, int]], Floats]
    ) -> tuple[Table, Table]:
        """The truth and what is known of it, under the delays and the spread."""
        _, delays, widths = self._variety
        if not (delays or widths):
            return table, table
        draws = uniform((1, spread.DRAWS + 2))
        known = dict(table)
        for name, (low, high) in delays.items():
            known[name] = low + (high - low) * draws[:, -1 - (name == "state_delay")]
        return (spread.spread_out(known, widths, draws) if widths else known), known


def delay_span(name: str, delay: Any) -> tuple[float, float]:
    """The (low, high) of a `Delay`."""
    values = real_array(name, delay, (...,), np.float64)
    if values.shape not in ((), (2,)) or not 0 <= values.flat[0] <= values.flat[-1] <= MAX_DELAY:
        raise InputError(
            f"{name} must be from 0 to {MAX_DELAY:g} seconds, or a rising (low, high), not {delay}"
        )
    return float(values.flat[0]), float(values.flat[-1])


def named(name: str, values: Mapping[str, Value] | None) -> Mapping[str, Value]:
    if not isinstance(values, Mapping | None):
        raise InputError(f"{name} must be a dictionary by name, not {type(values).__name__}")
    return values or {}
