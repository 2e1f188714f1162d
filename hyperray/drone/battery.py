"""The battery of native/shared/dynamics/battery.h, for what is worked out on the host."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.poses import Floats

FULL_CELL = 4.2  # volts
MOST_VOLTS = 250


def cell_voltage(charge: ArrayLike) -> Floats:
    """Of a lithium polymer cell without load: 3.3 V when empty, and 4.2 V when full."""
    share = np.asarray(charge, np.float64)
    volts = 3.678 - 0.378 * (1 - share) ** 16 + share * (0.252 + 0.27 * share**2)
    return np.asarray(np.maximum(volts, 0.1))


def loaded_voltage(open_voltage: Floats, power: Floats, resistance: ArrayLike) -> Floats:
    loss = 4 * power * np.asarray(resistance)
    return np.asarray((open_voltage + np.sqrt(np.maximum(open_voltage**2 - loss, 0))) / 2)


def curve_voltage(values: Mapping[str, Floats]) -> Floats:
    """At which the thrust curve holds; 0 if the voltage has no effect."""
    given = values["thrust_voltage"]
    return np.where(given > 0, given, FULL_CELL * values["battery_cells"])


def first_supply(values: Mapping[str, Floats], speed: ArrayLike) -> Floats:
    """The factor on the commands at an episode's start, with the rotors at that share of full."""
    full, cells = curve_voltage(values), values["battery_cells"]
    power = values["full_power"] * np.asarray(speed) ** 3
    open_voltage = cells * cell_voltage(values["battery_charge"])
    volts = loaded_voltage(open_voltage, power, values["battery_resistance"])
    return np.where(cells > 0, volts / full.clip(1e-9), 1)
