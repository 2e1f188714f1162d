"""The base of every task: what an episode draws, what is rewarded, and how an expert flies."""

import dataclasses
import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.drone.reference import Lissajous
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now
from hyperray.envs.drones.settings import Settings
from hyperray.planning.free_space import FreeSpace
from hyperray.scene.asset import Asset


class Setpoint(NamedTuple):
    """How each drone should move, in the episode's frame. Each field is None or 0 by default.

    Attributes:
        position: (N, 3) metres, or None to leave it free.
        velocity: (N, 3) m/s, or one number.
        acceleration: (N, 3) m/s², or one number.
        yaw: (N,) radians, one number, or None to leave it free.
        yaw_rate: (N,) rad/s, or one number.
    """

    position: Array | None = None
    velocity: Array | float = 0.0
    acceleration: Array | float = 0.0
    yaw: Array | float | None = None
    yaw_rate: Array | float = 0.0


class Outcome(NamedTuple):
    """A task's judgement of one step. Each field is (N,), or one value for all drones.

    A world's episode ends when any of its drones has `failed` or crashed, when all are `finished`,
    or at the time limit. It is a success if none failed and all have `success` on that step.

    Attributes:
        reward: The step's reward, which alone is required.
        success: Whether the drone has succeeded, should the episode end now.
        finished: Whether the drone is done.
        failed: Whether the drone has failed.
        info: (N,) arrays by name, for every step's info, as the mean over agents.
    """

    reward: Array | float
    success: Array | bool = False
    finished: Array | bool = False
    failed: Array | bool = False
    info: Mapping[str, Array] | None = None


class Task:
    """Subclass it, usually as a dataclass whose fields are the task's options.

    A task keeps nothing of an episode itself: `plan` returns those values, and the environment
    resets, saves and restores them. Only `outcome` is required.

    Attributes:
        defaults: Its own defaults for the environment's options.
        rate: Its steps a second under the commands "velocity" and "position".
        piloted: Whether the expert flies, so that actions have no values.
        privileged: The layout of its privileged observation.
        meanings: The unit and the frame of each of its blocks, by name.
    """

    # The environment's options that this task changes; the user's come on top.
    defaults: ClassVar[Mapping[str, object]] = {}
    # Steps a second under velocity and position commands, unless `frame_skip` is given.
    rate: ClassVar[float | None] = None
    # Whether the expert flies, so that there is no action.
    piloted: ClassVar[bool] = False
    # The blocks that follow the state in the privileged observation.
    privileged: ClassVar[str] = ""
    # The units and the frame of each of `blocks`.
    meanings: ClassVar[Mapping[str, tuple[str, str | None]]] = {}
    # How many of a world's episodes are planned at a time.
    plans_ahead: ClassVar[int] = 8
    # Outdoors, the width in metres of the part that it keeps to, if it cannot take the whole.
    _plot_width: ClassVar[float | None] = None

    def setup(self, settings: Settings, radius: float) -> None:
        """Called once, when the environment is made.

        Args:
            settings: The environment's options, as attributes.
            radius: The bounding radius of its largest drone, in metres.
        """

    def prepare(self, space: FreeSpace) -> object:
        """Whatever is worth computing once for a scene. `plan` finds it as `draw.prepared`.

        Args:
            space: The scene's free space.
        """

    def plan(self, draw: Draw) -> Arrays:
        """Named arrays with a row for each candidate episode.

        With "goal_pose" (7, in the episode's frame), the observation gains the image "goal" that
        the drone would take there. "goal_turn" (4) turns that camera, and "goal_gain" dims it.
        "push" (3, in m/s²) is a force on the drone, for each kilogram. `outcome` may change it.

        Args:
            draw: The candidates, which may also be changed or refused.
        """
        return {}

    def target(self, now: Now) -> Setpoint:
        """Where each drone should be: the centre of the bounds and of the tracking blocks.

        Args:
            now: The drones at present.
        """
        return Setpoint(now.station, yaw=0.0)

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        """Judge one step.

        `before` and `now` share the episode's arrays, so `before[name]` is no older value.

        Args:
            before: The drones before the step.
            now: The drones after it.
            crashed: (N,) booleans for the drones of worlds that broke a bound or collided.
        """
        raise NotImplementedError

    def applied_actions(self, now: Now, actions: Array) -> Array:
        """What the drones obey in place of the actions given, as for a failed motor.

        Args:
            now: The drones at present.
            actions: (N, actions), from −1 to 1.
        """
        return actions

    def wrench(self, now: Now) -> Array | None:
        """(N, 6) for the next step: a force in newtons, and a torque in the body's frame.

        Args:
            now: The drones at present.
        """
        return None

    def blocks(self, now: Now) -> Arrays:
        """(N, size) arrays by name, for the layouts of observations.

        Args:
            now: The drones at present.
        """
        return {}

    def expert(self, now: Now) -> Setpoint:
        """How to succeed. The environment turns this into actions of its command mode.

        Args:
            now: The drones at present.
        """
        return self.target(now)

    def summary(self, now: Now) -> Arrays:
        """(N,) values for the info of an episode's last step, as the mean over agents.

        Args:
            now: The drones at present.
        """
        return {}

    def assets(self) -> Sequence[Asset]:
        """The rigid objects that each world has, which drones see and collide with."""
        return ()

    def poses(self, now: Now) -> Array:
        """(N, assets, 7) poses of the task's objects, in the episode's frame.

        Args:
            now: The drones at present.
        """
        return np.zeros((len(now.state), 0, 7))

    def marker(self, now: Now) -> Array | None:
        """(N, 3): a point that the chase view marks, and that no observation shows.

        Args:
            now: The drones at present.
        """
        return self.target(now).position

    def lookahead(self) -> Lissajous | None:
        """The reference of the block `TrackingLookahead`."""
        return None


def option_names(task: object) -> list[str]:
    """Of a task or its class."""
    return [f.name for f in dataclasses.fields(task)] if dataclasses.is_dataclass(task) else []


def later_hook(task: Task, name: str) -> Callable[..., Any]:
    """A task may have used the name for something else before it was a hook."""
    own, usual = getattr(task, name), getattr(Task(), name)
    if not callable(own):
        return usual  # type: ignore[no-any-return]
    arguments = list(inspect.signature(usual).parameters)
    try:
        inspect.signature(own).bind(*arguments)
    except TypeError:
        warnings.warn(
            f"{type(task).__name__}.{name} is not called as a hook, "
            f"since it does not take ({', '.join(arguments)})",
            stacklevel=2,
        )
        return usual  # type: ignore[no-any-return]
    return own  # type: ignore[no-any-return]
