"""A camera that follows a drone, and the drone that it sees."""

import numpy as np

from hyperray.camera.rig import RigCamera
from hyperray.core.files import PathLike
from hyperray.core.poses import Floats, look_at, rotation_matrices
from hyperray.drone.airframes import Airframe
from hyperray.drone.model import drone_asset
from hyperray.drone.posing import rotor_speeds
from hyperray.render.objects import Objects
from hyperray.render.probe import Probe
from hyperray.render.renderer import Renderer
from hyperray.render.takes import Take, one_before

_DISTANCE_IN_ARMS = 4.5
_BEHIND, _ASIDE, _ABOVE = 0.85, 0.3, 0.42
_CALM_SECONDS = 0.5
_FIRST_ANGLES = (0.3, 1.1, 2.0, 2.6)


def chase_take(
    renderer: Renderer,
    sensor: RigCamera,
    flown: Floats,
    rotor_angles: Floats | None,
    fps: float,
    airframe: Airframe,
    model: PathLike | None,
) -> Take:
    """A take of a drone with a pose a frame. Without angles, its propellers turn as in a hover."""
    drone = drone_asset(airframe, model=model)
    asset = renderer.add_asset(drone)
    if rotor_angles is None:
        speeds = rotor_speeds(airframe, np.full(airframe.rotors, airframe.hover_state))
        rotor_angles = np.arange(len(flown))[:, None] / fps * speeds
    angles = rotor_angles + np.resize(_FIRST_ANGLES, airframe.rotors)
    before, angles_before = one_before(flown), one_before(angles)

    def objects(rows: slice) -> Objects:
        return Objects(
            asset,
            flown[rows],
            angles[rows],
            previous_poses=before[rows],
            previous_joints=angles_before[rows],
        )

    # A user's model may be of another size than the airframe.
    arm = max(float(np.hypot(*link.origin[:2, 3])) for link in drone.links)
    poses = chase_poses(Probe(renderer.scenes[0]), flown, fps, arm)
    return Take(sensor, poses, one_before(poses), objects)


def chase_poses(probe: Probe, flown: Floats, fps: float, arm: float) -> Floats:
    """A level view from behind and above, which swings round after the drone and avoids walls."""
    from scipy.ndimage import gaussian_filter1d, minimum_filter1d, uniform_filter1d

    places, forward = flown[:, :3], rotation_matrices(flown[:, 3:])[..., 0]
    heading = np.unwrap(np.arctan2(forward[:, 1], forward[:, 0]))
    heading = gaussian_filter1d(heading, _CALM_SECONDS * fps, mode="nearest")
    x, y = np.cos(heading), np.sin(heading)
    away = np.column_stack([_ASIDE * y - _BEHIND * x, -_ASIDE * x - _BEHIND * y, 0 * x + _ABOVE])
    wanted = _DISTANCE_IN_ARMS * arm
    free = np.clip(0.85 * probe.raycast(places, away, 2 * wanted)["range"], 0.2 * wanted, wanted)
    # The mean of the least over the same window never exceeds any frame's own room.
    window = 2 * round(_CALM_SECONDS * fps) + 1
    distance = uniform_filter1d(minimum_filter1d(free, window), window)[:, None]
    return look_at(places + away * distance, places + distance * (0, 0, 0.12))
