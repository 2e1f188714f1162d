"""The battery that explains the logs' voltage."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.optimize import least_squares

from hyperray.core.poses import Floats
from hyperray.drone.airframes import Airframe
from hyperray.drone.battery import cell_voltage
from hyperray.drone.fitting.forces import TRUSTED_SHARE
from hyperray.drone.fitting.logs import Log
from hyperray.drone.fitting.regression import regress, weights_of
from hyperray.drone.parameters import nominal_table, usual_power

_FULLEST_CELL = 4.4  # volts, of the high-voltage kind


def cell_count(logs: Sequence[Log], base: Airframe) -> int:
    """0 unless every log has a voltage, and that varies."""
    voltages = [log.voltage for log in logs if log.voltage is not None]
    if len(voltages) < len(logs) or (volts := np.concatenate(voltages)).std() < 1e-3 * volts.mean():
        return 0
    stated, highest = int(nominal_table(base)["battery_cells"][0]), np.quantile(volts, 0.99)
    return (
        stated
        if 3 * stated < highest < _FULLEST_CELL * stated
        else math.ceil(highest / _FULLEST_CELL)
    )


def fit_battery(
    logs: Sequence[Log], states: Sequence[Floats], airframe: Airframe, cells: int
) -> tuple[dict[str, float], float | None]:
    """The values that the logs determine, and the `full_power` that was assumed, if one was.

    Without a current, the logs tell only the ratios of the resistance and the capacity to that.
    """
    high = airframe.command_range[1]
    loads = [((each / high) ** 3).mean(axis=(0, 2)) for each in states]
    # All rows before the held-out part count, since the sag shows best at take-off.
    rows = [slice(log.held_out.argmax()) for log in logs]
    volts = [np.maximum(log.voltage, 1)[own] for log, own in zip(logs, rows, strict=True)]  # type: ignore[arg-type]
    loads = [load[own] for load, own in zip(loads, rows, strict=True)]
    found, power = {}, _measured_power(logs, volts, loads)
    if power:
        found["full_power"] = power
    full_power = power or float(nominal_table(airframe)["full_power"][0]) or usual_power(airframe)
    currents = [full_power * load / volt for load, volt in zip(loads, volts, strict=True)]
    drawn = [each.cumsum() * log.dt / 3600 for each, log in zip(currents, logs, strict=True)]
    flight = np.repeat(np.arange(len(logs)), [*map(len, volts)])
    volt, current, used = map(np.concatenate, (volts, currents, drawn))

    def residuals(values: Floats, weights: Floats | float) -> Floats:
        resistance, drain, charges = values[0], values[1], values[2:]
        charge = np.maximum(charges[flight] - drain * used, -0.1)
        return np.asarray((cells * cell_voltage(charge) - resistance * current - volt) * weights)

    usual = [0.1 * volt.mean() / current.max(), 0.1 / used.max(), *[0.6] * len(logs)]
    bounds = 0, [np.inf, np.inf, *[1.15] * len(logs)]
    first = least_squares(residuals, usual, bounds=bounds, x_scale=usual, args=(1,))
    best = least_squares(
        residuals, first.x, bounds=bounds, x_scale=usual, args=(weights_of(first.fun),)
    )
    errors = np.sqrt(np.linalg.inv(best.jac.T @ best.jac + 1e-9 * np.eye(len(usual))).diagonal())
    if errors[0] < TRUSTED_SHARE * best.x[0]:
        found["battery_resistance"] = float(best.x[0])
    if errors[1] < TRUSTED_SHARE * best.x[1]:
        found["battery_capacity"] = float(1 / best.x[1])
    return found, None if power else full_power


def _measured_power(logs: Sequence[Log], volts: list[Floats], loads: list[Floats]) -> float | None:
    currents = [log.current for log in logs if log.current is not None]
    if len(currents) < len(logs):
        return None
    powers = [volt * current[: len(volt)] for volt, current in zip(volts, currents, strict=True)]
    found = regress(np.concatenate(loads)[:, None], np.concatenate(powers))
    return float(found.values[0]) if found.errors[0] < 0.1 * found.values[0] else None
