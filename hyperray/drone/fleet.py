"""The drones that a batch can hold: its airframes, and what randomisation makes of them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.streams import keyed_uniform
from hyperray.drone.airframes import Airframe, airframe_named
from hyperray.drone.parameters import (
    Table,
    flattened,
    kernel_rows,
    named_columns,
    nominal_table,
    overridden,
    with_origin,
)
from hyperray.drone.randomization import DRAWS, Randomization, randomized
from hyperray.scene.fields import of_type

Value = TypeVar("Value")
Airframes = str | Airframe | Sequence[str | Airframe]
Parameters = Mapping[str, ArrayLike] | Sequence[Mapping[str, ArrayLike] | None] | None
# Rows of flattened tables, and the same drones as the kernels read them.
Fit = tuple[Floats, NDArray[np.float32]]


class Fleet:
    def __init__(
        self,
        airframes: Airframes,
        parameters: Parameters,
        drag: ArrayLike,
        randomization: Randomization | None,
        count: int,
        dt: float,
        substeps: int,
    ) -> None:
        listed: Any = airframes if isinstance(airframes, list | tuple) else [airframes]
        if not listed:
            raise InputError("the list of airframes is empty")
        self.airframes = tuple(
            each if isinstance(each, Airframe) else airframe_named(each) for each in listed
        )
        changes: Any = (
            parameters if isinstance(parameters, list | tuple) else [parameters] * len(listed)
        )
        if len(changes) != len(listed):
            raise InputError(
                f"parameters must be a dictionary, or one for each of the {len(listed)} airframes"
            )
        if randomization is not None:
            of_type("randomization", randomization, Randomization)
        self._randomization, self._dt, self._substeps = randomization, dt, substeps
        tables = []
        for index, airframe in enumerate(self.airframes):
            values = {"drag": drag, **named("parameters", changes[index])}
            table = overridden(nominal_table(airframe), values, count)
            tables.append(flattened(with_origin(table, airframe, index)))
        # Both are (airframes, 1 or count, ...).
        self._tables = np.stack(np.broadcast_arrays(*tables))
        self._kernel_rows = np.stack([self.fit(named_columns(rows))[1] for rows in self._tables])
        self.nominal: Fit = self._tables[0, :1], self._kernel_rows[0, :1]  # of the first drone
        # Whether every drone starts every episode with the same parameters.
        self.alike = self._tables.shape[:2] == (1, 1) and not randomization

    def fit(self, table: Table) -> Fit:
        names = [airframe.name for airframe in self.airframes]
        rows = kernel_rows(table, names, self._dt, self._substeps)
        return flattened(table), rows.astype(np.float32)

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
        if not self._randomization or not len(slots):
            return self._tables[place], self._kernel_rows[place]
        draws = keyed_uniform(seed, "randomization", keys, DRAWS)
        return self.fit(randomized(named_columns(self._tables[place]), self._randomization, draws))


def named(name: str, values: Mapping[str, Value] | None) -> Mapping[str, Value]:
    if not isinstance(values, Mapping | None):
        raise InputError(f"{name} must be a dictionary by name, not {type(values).__name__}")
    return values or {}
