"""Runs an estimator over many flights, and scores it."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.arrays import Array, Arrays
from hyperray.core.checks import real_array, whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats, checked_poses
from hyperray.envs.drones.env import DroneEnv
from hyperray.envs.drones.sites import DEFAULT_SCENES
from hyperray.envs.drones.tasks.localization import Localization
from hyperray.envs.infos import Observation
from hyperray.envs.localization.calibration import Calibration
from hyperray.envs.localization.metrics import from_first, trajectory_errors

MAX_EPISODES = 100_000
_AT_A_TIME = 16
_FIXED = ("state", "history", "autoreset_mode", "max_episode_steps", "num_envs")
_UNITS = {"ate": "m", "rotation_mean": "°", "rotation_max": "°", "drift": "", "path_length": "m"}


class Estimator(Protocol):
    """What `evaluate` scores. One is made for each flight, from its calibration and first frame."""

    @property
    def pose(self) -> ArrayLike:
        """The body's position and (w, x, y, z) quaternion, in any fixed frame."""

    def update(self, accelerometer: Array, gyro: Array, frame: Observation | None) -> object:
        """Take one IMU sample.

        Args:
            accelerometer: (3,) specific force in the body frame, in m/s².
            gyro: (3,) angular velocity in the body frame, in rad/s.
            frame: The frame that was taken at the sample's end, or None.
        """


@dataclass(frozen=True)
class Episode:
    """One scored flight.

    Args:
        seed: The flight's seed.
        truth: (T, 7) true poses, one step apart and relative to the first.
        estimate: (T, 7) estimated poses, likewise.
        errors: Their `trajectory_errors`.
        crashed: Whether it ended in a crash, up to which it is scored.
    """

    seed: int
    truth: Floats
    estimate: Floats
    errors: dict[str, float]
    crashed: bool


@dataclass(frozen=True)
class Report:
    """An estimator's scores. Printing it gives each metric's mean, median and largest value.

    Args:
        episodes: The flights.
    """

    episodes: tuple[Episode, ...]

    @property
    def mean(self) -> dict[str, float]:
        """Each metric's mean over the flights, by name."""
        return {name: float(self._column(name).mean()) for name in _UNITS}

    def _column(self, name: str) -> Floats:
        return np.array([episode.errors[name] for episode in self.episodes])

    def __str__(self) -> str:
        crashes = sum(episode.crashed for episode in self.episodes)
        title = f"{len(self.episodes)} flights" + f", {crashes} crashed" * bool(crashes)
        lines = [f"{title:24}{'mean':>10}{'median':>10}{'largest':>10}"]
        for name, unit in _UNITS.items():
            figures = (each(self._column(name)) for each in (np.mean, np.median, np.max))
            label = f"{name} ({unit})" if unit else name
            lines.append(f"{label:24}" + "".join(f"{figure:10.3f}" for figure in figures))
        return "\n".join(lines)


def evaluate(
    estimator: Callable[[Calibration, Observation | None], Estimator],
    episodes: int = 16,
    *,
    seed: int = 0,
    **options: Any,
) -> Report:
    """Score a pose estimator on simulated flights.

    A frame is an image; with several `outputs` it is a dictionary of them, and with none it is
    None.

    Args:
        estimator: Called as `estimator(calibration, first_frame)` for each flight.
        episodes: The number of flights.
        seed: Flight i depends only on `seed + i` and the options.
        **options: Those of the environment `hyperray/Localization-v0`.
    """
    episodes = whole_number("episodes", episodes, 1, MAX_EPISODES)
    seed = whole_number("seed", seed, 0)
    if not callable(estimator):
        raise InputError(f"estimator must be a class or a function that makes one: {estimator!r}")
    for name in options.keys() & _FIXED:
        raise InputError(f"evaluate sets {name} itself")
    rounds = -(-episodes // _AT_A_TIME)
    worlds = -(-episodes // rounds)
    options = {"scenes": DEFAULT_SCENES} | options  # so that it flies the same without images
    flights: list[Episode] = []
    with contextlib.closing(DroneEnv(Localization, worlds, **options)) as env:
        while len(flights) < episodes:
            count = min(worlds, episodes - len(flights))
            flights += _fly(env, estimator, seed + len(flights), count)
    return Report(tuple(flights))


def _fly(
    env: DroneEnv,
    make: Callable[[Calibration, Observation | None], Estimator],
    seed: int,
    count: int,
) -> list[Episode]:
    """One episode in each of the first `count` worlds."""
    observation, _ = env.reset(seed=seed)
    flying = {
        world: make(Calibration.of(env, world), _frame(env, observation, world))
        for world in range(count)
    }
    truths = [[pose] for pose in env.state_records()["state"][:count, :7]]
    estimates = [[_pose(flying[world], seed + world, 0)] for world in flying]
    crashed, no_action = np.zeros(count, np.bool_), np.zeros((env.num_envs, 0), np.float32)
    while flying:
        observation, _, terminated, truncated, info = env.step(no_action)
        readings = observation["state"] if isinstance(observation, dict) else observation
        for world, estimator in list(flying.items()):
            reading = readings[world].astype(np.float64)
            frame = _frame(env, observation, world) if reading[7] else None
            estimator.update(reading[:3], reading[3:6], frame)
            estimates[world].append(_pose(estimator, seed + world, len(estimates[world])))
            truths[world].append(info["pose"][world])
            if terminated[world] or truncated[world]:
                crashed[world] = terminated[world]
                del flying[world]
    flights = []
    for world, series in enumerate(zip(truths, estimates, strict=True)):
        truth, estimate = (from_first(checked_poses(each, "the estimate")) for each in series)
        errors = trajectory_errors(truth, estimate)
        flights.append(Episode(seed + world, truth, estimate, errors, bool(crashed[world])))
    return flights


def _frame(env: DroneEnv, observation: Arrays, world: int) -> Observation | None:
    images = {name: observation[name][world] for name in env.settings.outputs}
    return images if len(images) > 1 else next(iter(images.values()), None)


def _pose(estimator: Estimator, seed: int, step: int) -> Floats:
    """A copy, since an estimator may change its pose in place."""
    try:
        return np.array(real_array("pose", getattr(estimator, "pose", None), (7,), np.float64))
    except InputError as error:
        raise InputError(f"the estimator, at step {step} with seed {seed}: {error}") from None
