"""All that a drone environment remembers, as one record: see `DroneState`.

Unless a comment says otherwise, an array has a row for each drone, and a world's agents are
neighbours. Saved states and tasks know the arrays by the names of their fields.
"""

import functools
from collections import ChainMap
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from hyperray.core.arrays import Array, ArrayRecord, Arrays, Mask
from hyperray.drone.autopilot import AutopilotMemory


@dataclass
class Vehicle(ArrayRecord):
    """The drone that an episode drew."""

    drone: Array  # its place in the option `drones`
    scale: Array  # of its size, against the nominal one
    radius: Array  # of its bounding sphere
    mass: Array
    motor_range: Array  # (2): the lowest and highest motor command
    hover_throttle: Array
    lift: Array  # (3): its acceleration, as a polynomial in the throttle
    start_range: Array  # how far from its station it may start
    throttle_range: Array  # (2), under rate commands
    rate_limit: Array  # (3), in rad/s


@dataclass
class Optics(ArrayRecord):
    """An episode's cameras and light."""

    mounts: Array  # (cameras, 7): poses on the body
    fov: Array  # (cameras)
    shutter: Array  # the share of a step for which it is open
    gain: Array
    light_color: Array  # (3)
    look_seed: Array  # of the lights' and materials' jitter
    camera_delay: Array | None = None  # (cameras), in seconds
    object_color: Array | None = None  # (3): the factor on the task's objects


@dataclass
class Spawn(ArrayRecord):
    """Where an episode began."""

    key: Array  # (2): the world's key and the episode's number, which fix every draw
    attempt: Array  # the number of the candidate that the task accepted
    scene: Array | None  # its number in the collection, if there are scenes
    origin: Array  # (3): of the episode's frame, in the scene
    heading: Array  # of that frame's +X
    station: Array  # (3): what the start lies around, in the episode's frame
    start: Array  # (7): the first pose, in the episode's frame


@dataclass
class Episode(ArrayRecord):
    """What the planner makes of an episode. Its arrays are only ever changed in place."""

    vehicle: Vehicle
    optics: Optics
    spawn: Spawn
    task: Arrays  # what `Task.plan` gave, and the task has since assigned
    motors: Array | None = None  # the last motor command, which rewards read
    goal: Array | None = None  # the goal's image

    @functools.cached_property
    def by_name(self) -> ChainMap[str, Array]:
        """As tasks see it, in `Now.episode`."""
        own = {name: array for name, array in self.arrays().items() if name not in self.task}
        return ChainMap(self.task, own)

    def visible(self) -> "Episode":
        """Without what no camera needs."""
        return Episode(self.vehicle, self.optics, self.spawn, {})


@dataclass
class Plan(ArrayRecord):
    """An episode that has yet to begin."""

    episode: Episode
    drones: Arrays  # the Multirotor's arrays at the start

    prefixes: ClassVar = {"episode": "episode."}


@dataclass
class Recent(ArrayRecord):
    """What steps leave behind. It is zero at an episode's start."""

    steps: Array  # its world's, for each drone; the Multirotor counts those of physics
    action: Array  # the last one
    actions: Array  # for the block ActionHistory, newest first
    imu: Array  # (6): the mean over the last step
    rotors: Array  # their angles, in which whole turns count, for blur and flow
    contacts: Array | None = None  # the rows of the last step's `Contact`


@dataclass
class Poses(ArrayRecord):
    """Where everything is, in the scene's frame."""

    body: Array  # (7)
    rotors: Array  # their angles
    props: Array  # (assets, 7): the task's objects


class Rotation(NamedTuple):
    """How far the scenes in memory have moved through the collection. It stays on the host."""

    asked: int = 0  # by `rotate_scenes`
    scheduled: int = 0  # by `rotate_every`
    steps: int = 0  # since the last scheduled one


@dataclass
class DroneState(ArrayRecord):
    """A step reads and changes nothing else.

    `get_state` is its `arrays`, tensor mode is its `map` to a device, and a `Snapshot` is some rows
    of it. So a new field is saved, restored and moved with no further code.
    """

    counters: Array  # for each world, as `BatchEnv.counters`
    waiting: Mask | None  # the worlds that have ended and await their reset, if any may have
    rotation: Rotation
    episode: Episode
    drones: Arrays  # the Multirotor's own arrays; "state" is `Multirotor.state`
    autopilot: AutopilotMemory | None
    recent: Recent
    frames: Arrays  # for each output, a ring of (length, cameras, H, W, channels)
    # These two exist where there is something to see or hit.
    poses: Poses | None = None  # at present; it follows from the rest, and so is not saved
    frame_poses: Poses | None = None  # at the last frame, for blur and flow
    trail: Poses | None = None  # for late cameras: (steps, ...) of the earlier ones, newest first

    prefixes: ClassVar = {
        "episode": "episode.",
        "drones": "drones.",
        "autopilot": "autopilot._",
        "recent": "memory.",
        "frames": "film.",
        "poses": "poses.",
        "frame_poses": "filmed.",
        "trail": "trail.",
    }


# In a viewer's snapshot, this and an output's name are the key of the frames that were observed.
OBSERVED = "observed."


@dataclass
class Snapshot(ArrayRecord):
    """What it takes to draw some worlds for people."""

    episode: Episode
    poses: Poses
    pose: Array  # (7): the body's, in the episode's frame
    marks: Array | None  # (3): the task's marker, in the episode's frame

    @classmethod
    def of(cls, arrays: Arrays) -> "Snapshot":
        """From its `arrays`."""
        vehicle, optics, spawn, poses = (
            kind(*map(arrays.get, kind.__match_args__))  # type: ignore[arg-type]
            for kind in (Vehicle, Optics, Spawn, Poses)
        )
        episode = Episode(vehicle, optics, spawn, {})  # type: ignore[arg-type]
        return cls(episode, poses, arrays["pose"], arrays.get("marks"))  # type: ignore[arg-type]
