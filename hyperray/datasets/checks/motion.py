"""Whether a sample's poses agree with each other, with the sample before, and with the IMU."""

import math
from collections.abc import Iterator

import numpy as np

from hyperray.camera.clock import SECOND
from hyperray.core.rigid import compose, invert, rotate, rotation_vector_of
from hyperray.datasets.samples import views_of
from hyperray.datasets.storage.manifest import Json
from hyperray.drone.airframes import GRAVITY

_SIGMAS = 7
# The trapezoid rule is trusted at these rates, to within these m/s, m/s² and rad/s.
_LEAST_RATE, _TOLERANCES = 50, (0.02, 0.05, 0.01)


def motion_problems(manifest: Json, label: Json, before: Json | None) -> Iterator[str]:
    views, bodies = dict(views_of(label)), []
    for name, view in views.items():
        camera = manifest["cameras"][view["camera"]]
        if name.startswith("previous"):
            if _differ(
                view["pose"], views[name.removeprefix("previous").lstrip("_")]["previous_pose"]
            ):
                yield f"the pose of {name} is not the pair's previous_pose"
        elif not camera["time_shift"]:
            bodies.append(compose(view["pose"], invert(np.array(camera["mount"]))))
    if "state" in label:
        bodies.append(compose(label["state"][:7], manifest["body_mount"]))
    if label.get("imu") and label["imu"]["stamps"][:1] == [label["stamp"]]:
        bodies.append(compose(label["imu"]["poses"][0], invert(np.array(manifest["imu"]["mount"]))))
    if any(_differ(body, bodies[0]) for body in bodies[1:]):
        yield "the cameras, the state and the IMU disagree on where the body is"
    if "sequence" not in label:
        return
    if before is not None and before["sequence"] != label["sequence"]:
        before = None
    if before is not None:
        if label["frame"] != before["frame"] + 1 or label["stamp"] <= before["stamp"]:
            yield "it does not follow the frame before in time"
        if _differ(label["previous_pose"], before["pose"]):
            yield "previous_pose is not the pose of the frame before"
    if manifest["imu"]:
        rows = label["imu"]
        if before is not None:
            rows = {name: before["imu"][name][-1:] + values for name, values in rows.items()}
        yield from _imu_problems(manifest, {name: np.array(rows[name]) for name in rows})


def _differ(first: object, second: object) -> bool:
    between = compose(invert(np.array(first, float)), np.array(second, float))
    return not np.abs(between[[0, 1, 2, 4, 5, 6]]).max() < 1e-6


def _imu_problems(manifest: Json, rows: Json) -> Iterator[str]:
    imu = manifest["imu"]
    if len({len(values) for values in rows.values()}) > 1:
        yield "the IMU's columns differ in length"
    elif (abs(np.diff(rows["stamps"]) - SECOND / imu["rate"]) > 1).any():
        yield "the IMU's stamps do not keep its rate"
    # A given trace may shake faster than the IMU samples, so only flights are integrated.
    elif "motors" in rows and len(rows["stamps"]) > 1 and imu["rate"] >= _LEAST_RATE:
        poses, readings = (
            rows["poses"],
            rows["readings"] - rows["biases"] - rows.get("vibration", 0),
        )
        densities = [0, imu["accelerometer_noise_density"], imu["gyroscope_noise_density"]]
        noise = _SIGMAS * math.sqrt(imu["rate"]) * manifest["recipe"]["noise"] * np.array(densities)
        turns = rotation_vector_of(compose(invert(poses[:-1]), poses[1:])[:, 3:])
        pushes = rotate(poses[:, 3:], readings[:, :3]) - (0, 0, GRAVITY)
        pairs = {
            "velocities": (rows["velocities"], np.diff(poses[:, :3], axis=0)),
            "accelerations": (pushes, np.diff(rows["velocities"], axis=0)),
            "angular rates": (readings[:, 3:], turns),
        }
        for (name, (rates, steps)), allowed in zip(pairs.items(), noise + _TOLERANCES, strict=True):
            errors = abs((rates[1:] + rates[:-1]) / 2 - steps * imu["rate"])
            if not (errors <= allowed + abs(np.diff(rates, axis=0)) / 4).all():
                yield f"the IMU's {name} do not integrate to its motion"
