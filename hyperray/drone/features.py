"""Which parts of the model a batch of drones uses, and so which columns and arrays it has."""

import functools
import math
from typing import NamedTuple

import numpy as np

from hyperray import _dynamics
from hyperray.core.errors import LimitError
from hyperray.core.poses import Floats
from hyperray.drone.parameters import COMPARED, Shapes, Table, default_extras, settable

MAX_DELAY_STEPS = 1000


class Features(NamedTuple):
    """A batch with none of them is laid out as in version 1 of its saved state."""

    rotors: int = 4
    hides_truth: bool = False  # the controllers go by a second set of parameters
    is_full: bool = False  # its step needs more than the plain model's kernels
    has_air_drag: bool = False
    has_battery: bool = False
    action_slots: int = 0  # of the delay lines
    state_slots: int = 0

    def covering(self, table: Table, dt: float) -> "Features":
        """With what those parameters need too."""
        usual = default_extras(self.rotors)
        used = {name for name in usual if (table[name] != usual[name]).any()}
        return self._replace(
            is_full=self.is_full or self.rotors != 4 or bool(used - {"state_delay"}),
            has_air_drag=self.has_air_drag or bool(used & {"rotor_drag", "body_drag"}),
            has_battery=self.has_battery or bool(used & {"battery_cells", "thrust_voltage"}),
            action_slots=max(self.action_slots, _slots("action_delay", table, dt)),
            state_slots=max(self.state_slots, _slots("state_delay", table, dt)),
        )

    @property
    def has_extras(self) -> bool:
        return self.is_full or self.state_slots > 0

    @property
    def places(self) -> int:
        """For rotors, in the kernels."""
        return 4 if self.rotors == 4 else _dynamics.MOST_ROTORS

    @property
    def full_model(self) -> str:
        return "quad" if self.rotors == 4 else "multi"

    @property
    def kernel_columns(self) -> int:
        """Of one set of parameters."""
        if not self.has_extras:
            return _dynamics.PLAIN_COLUMNS
        further = (self.places - 4) * _dynamics.ROTOR_SIZE
        return further + _dynamics.ROTOR_EXTRAS + self.places * _dynamics.ROTOR_EXTRA_SIZE

    @property
    def widths(self) -> dict[str, int]:
        """Of the arrays that it brings."""
        widths = {
            "battery": 4 * self.has_battery,
            "command_line": self.places * self.action_slots,
            "state_line": 16 * self.state_slots,
            "late_state": 13 * (self.state_slots > 0),
        }
        return {name: width for name, width in widths.items() if width}

    def flattened(self, table: Table, known: Table) -> Floats:
        """A row for each drone. `known` is what the controllers go by."""
        tables = (table, known)[: 1 + self.hides_truth]
        count = max(len(rows) for each in tables for rows in each.values())
        return np.hstack(
            [
                np.broadcast_to(each[name].reshape(len(each[name]), -1), (count, math.prod(shape)))
                for each in tables
                for name, shape in _columns(self.rotors, self.has_extras).items()
            ]
        )

    def table(self, rows: Floats, known: bool = False) -> Table:
        """Views of flattened rows."""
        table = dict(_defaults(self.rotors))
        start = rows.shape[1] // 2 if known and self.hides_truth else 0
        for name, shape in _columns(self.rotors, self.has_extras).items():
            end = start + math.prod(shape)
            table[name], start = rows[:, start:end].reshape(len(rows), *shape), end
        return table


_defaults = functools.cache(default_extras)


@functools.cache
def _columns(rotors: int, has_extras: bool) -> Shapes:
    shapes, extras = settable(rotors), _defaults(rotors)
    columns = {name: shape for name, shape in shapes.items() if name not in extras}
    columns |= {"airframe": (), "command_range": (2,), "spin": ()}
    columns |= {f"nominal_{name}": shapes[name] for name in COMPARED}
    return columns | {name: shapes[name] for name in extras if has_extras}


def in_steps(delay: Floats, dt: float) -> Floats:
    """So that a whole number of steps is exactly that."""
    return np.round(delay / dt, 4)


def _slots(name: str, table: Table, dt: float) -> int:
    slots: int = math.ceil(in_steps(table[name], dt).max())
    if slots > MAX_DELAY_STEPS:
        raise LimitError(f"{name} is {slots:,} steps, past the limit of {MAX_DELAY_STEPS:,}")
    return slots
