"""PX4's logs, through pyulog."""

import contextlib
import io
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.drone.airframes import Airframe
from hyperray.drone.fitting.logs import Channel, DamagedLog, upright


def _indexed(field: str, count: int) -> list[str]:
    return [f"{field}[{index}]" for index in range(count)]


# Each channel's topic and fields.
_SOURCES = {
    "accelerometer": ("sensor_combined", _indexed("accelerometer_m_s2", 3)),
    "gyro": ("sensor_combined", _indexed("gyro_rad", 3)),
    "quaternion": ("vehicle_attitude", _indexed("q", 4)),
    "velocity": ("vehicle_local_position", ["vx", "vy", "vz"]),
    "height": ("vehicle_local_position", ["z"]),
    "voltage": ("battery_status", ["voltage_v"]),
    "current": ("battery_status", ["current_a"]),
    "landed": ("vehicle_land_detected", ["landed"]),
}
_NEEDED = ("accelerometer", "quaternion", "velocity")
_USUAL_QUADROTOR = ((1, 1), (-1, -1), (1, -1), (-1, 1))  # forward and right, in PX4's order


def read_ulog(file: Path, airframe: Airframe) -> dict[str, Channel]:
    require_extra("fit", "reading a ULog", "pyulog")
    from pyulog import ULog

    topics = ["actuator_motors", "actuator_outputs", *(topic for topic, _ in _SOURCES.values())]
    try:
        with file.open("rb") as stream, contextlib.redirect_stdout(io.StringIO()):
            ulog = ULog(stream, topics)
    except OSError:
        raise
    except Exception as error:  # it has no errors of its own
        raise DamagedLog(f"it is no ULog that pyulog reads ({error})") from None
    if ulog.file_corruption:
        raise DamagedLog("pyulog found corrupt messages in it")
    data = {each.name: each.data for each in reversed(ulog.data_list) if each.multi_id == 0}
    channels = {"commands": _commands(data, ulog.initial_parameters, airframe)}
    for key, (topic, fields) in _SOURCES.items():
        if set(fields) <= data.get(topic, {}).keys():
            times, values = _channel(data[topic], fields)
            taken = np.isfinite(values).all(axis=1)
            if taken.sum() > 1:
                channels[key] = Channel(times[taken], values[taken])
        if key in _NEEDED and key not in channels:
            raise InputError(f"it has no {topic}; log it with PX4's default profile")
    return upright(channels)


def _channel(topic: Any, fields: list[str]) -> Channel:
    values = np.column_stack([topic[field] for field in fields]).astype(np.float64)
    return Channel(topic["timestamp"] / 1e6, values)


def _commands(data: dict[str, Any], parameters: dict[str, Any], airframe: Airframe) -> Channel:
    """In the airframe's order. A stopped motor reads NaN, or a pulse below its range."""
    count = int(parameters.get("CA_ROTOR_COUNT", 4))
    if count != airframe.rotors:
        raise InputError(f"it has {count} rotors, and {airframe.name} has {airframe.rotors}")
    if "actuator_motors" in data:
        times, shares = _channel(data["actuator_motors"], _indexed("control", count))
    elif "actuator_outputs" in data:
        times, pulses = _channel(data["actuator_outputs"], _indexed("output", count))
        low, high = (
            parameters.get(f"PWM_MAIN_{end}", parameters.get(f"PWM_{end}", usual))
            for end, usual in (("MIN", 1000), ("MAX", 2000))
        )
        shares = ((pulses - low) / (high - low)).clip(0)
    else:
        raise InputError("it has neither actuator_motors nor actuator_outputs")
    places: Any = _USUAL_QUADROTOR
    if "CA_ROTOR_COUNT" in parameters:
        places = [[parameters.get(f"CA_ROTOR{n}_P{x}", 0) for x in "XY"] for n in range(count)]
    own = np.array(airframe.rotor_positions)[:, :2] * (1, -1)
    _, order = linear_sum_assignment(own @ np.transpose(places), maximize=True)
    return Channel(times, np.nan_to_num(shares)[:, order])
