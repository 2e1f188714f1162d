"""What policies and critics see: images, and vectors that are laid out as named blocks.

A block is the task's, the environment's own, or else the Multirotor's.
"""

import dataclasses
import re

import numpy as np
from gymnasium import spaces

from hyperray.core.arrays import Array, Arrays
from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.drone.multirotor import Multirotor
from hyperray.drone.observations import STANDARD, late_state
from hyperray.envs.batch import LARGE, Description, Space, Worlds
from hyperray.envs.drones.cameras import image_space, recent_frames
from hyperray.envs.drones.now import Now
from hyperray.envs.drones.settings import Settings
from hyperray.envs.drones.state import DroneState, Recent
from hyperray.envs.drones.task import Task
from hyperray.envs.infos import Observation

_OWN_BLOCKS = ("Imu", "FrameAge", "ActionHistory")
_UNITS = {"rgb": "sRGB, 0 to 255", "depth": "m", "range": "m", "flow": "px", "flow_forward": "px"}
_UNITS["radiance"] = "linear RGB"
_MAX_DEPTH = 1000
_ACCELERATION = "m/s^2", "body"
# The blocks' units and frames.
_MEANINGS: dict[str, tuple[str, str | None]] = {
    "Imu": ("m/s^2, then rad/s", "body"),
    "FrameAge": ("1", None),
    "ActionHistory": ("action, newest first", None),
    "Position": ("m", "episode"),
    "TrackingPosition": ("m", "episode"),
    "TrackingLinearVelocity": ("m/s", "episode"),
    "TrackingLookahead": ("m, then m/s", "episode"),
    "OrientationRotationMatrix": ("1, row by row", "body to episode"),
    "OrientationQuaternion": ("1, w first", "body to episode"),
    "OrientationWorldZ": ("1", "body"),
    "OrientationMahonyWorldZ": ("1", "body"),
    "Heading": ("1", "episode"),
    "LinearVelocity": ("m/s", "episode"),
    "LinearVelocityDelayed": ("m/s", "episode"),
    "LinearVelocityBodyFrame": ("m/s", "body"),
    "LinearVelocityLeaky": ("m/s", "body"),
    "AngularVelocity": ("rad/s", "body"),
    "AngularVelocityDelayed": ("rad/s", "body"),
    "Gyro": ("rad/s", "body"),
    "LinearAccelerationBodyFrame": _ACCELERATION,
    "LinearAccelerationBodyFrameHistory": _ACCELERATION,
    "RotorSpeeds": ("action", None),
    "Disturbance": ("N, then N m", "episode, then body"),
    "PoseIntegral": ("m s, then rad s", "episode"),
    "Wind": ("m/s", "episode"),
    "BatteryVoltage": ("V", None),
    "Gnss": ("m, then m/s", "episode"),
    "Barometer": ("m", "episode"),
    "Magnetometer": ("µT", "body"),
    "Rangefinder": ("m", None),
    "RotorPositions": ("0.04 m", "body"),
    "ThrustCurves": ("share of nominal", None),
    "Mass": ("share of nominal", None),
    "Inertia": ("share of nominal, less 1", "body"),
}
_SENSED = re.compile("Imu|Gyro|LinearAcceleration|OrientationMahony|LinearVelocityLeaky")
# These are the Multirotor's untracked blocks, less the task's target.
_TRACKED = {"TrackingPosition": "Position", "TrackingLinearVelocity": "LinearVelocity"}


class Observations:
    """`needs_imu`, `blocks` and the depths say what the dynamics must keep for them."""

    def __init__(self, task: Task, settings: Settings) -> None:
        self._settings, hidden, every = settings, settings.privileged, settings.frame_every
        texts = filter(None, (STANDARD, task.privileged)) if hidden is True else [hidden]
        self._actor = Layout(settings.state, task, every, privileged=False)
        self._critic = [Layout(t, task, every, privileged=True) for t in texts if t is not False]
        layouts = self._actor, *self._critic
        self.needs_imu = any(each.needs_imu for each in layouts)
        self.blocks = {name for each in layouts for name in each.names if name not in task.meanings}
        self.action_depth = max(each.action_depth for each in layouts)
        self.drone_depth = max(each.drone_depth for each in layouts)

    def space(self, state: DroneState, drones: Multirotor, now: Now) -> Space:
        """One world's. Call it once, before `read`."""
        settings, moment = self._settings, (state.recent, drones, now)
        boxes = {}
        for suffix, camera, outputs, _ in settings.groups:
            for name in outputs:
                ring = state.frames[name + suffix]
                boxes[name + suffix] = image_space(settings, camera, name, ring, settings.history)
                if state.episode.goal is not None and "goal" not in boxes:
                    boxes["goal"] = image_space(settings, camera, name, ring, 1)
        if self._actor:
            lead = (settings.agents,) * (settings.agents > 1)
            boxes["state"] = spaces.Box(-LARGE, LARGE, (*lead, self._actor.measure(*moment)))
        if not boxes:
            raise InputError("there is nothing to observe: give outputs, or a layout as state")
        if self._critic:
            size = settings.agents * sum(layout.measure(*moment) for layout in self._critic)
            boxes["privileged"] = spaces.Box(-LARGE, LARGE, (size,))
        self._boxes = dict(sorted(boxes.items()))
        return boxes["state"] if list(boxes) == ["state"] else spaces.Dict(dict(boxes))

    def read(self, state: DroneState, drones: Multirotor, now: Now, worlds: Worlds) -> Observation:
        settings, moment = self._settings, (state.recent, drones, now)
        rows = worlds if isinstance(worlds, slice) else worlds.repeat(settings.agents)
        entries = recent_frames(settings, state, rows) if state.frames else {}
        if state.episode.goal is not None:
            entries["goal"] = state.episode.goal[rows].copy()
        if self._actor:
            entries["state"] = _finite(self._actor.read(*moment)[rows])
        if self._critic:
            parts = [each.read(*moment).reshape(len(state.counters), -1) for each in self._critic]
            entries["privileged"] = _finite(np.concatenate(parts, axis=1)[worlds])
        shaped = {name: entries[name].reshape(-1, *box.shape) for name, box in self._boxes.items()}
        return shaped["state"] if list(shaped) == ["state"] else shaped

    def description(self) -> Description:
        settings = self._settings
        entries: Description = {
            name: {"shape": list(box.shape), "dtype": np.dtype(box.dtype).name}
            for name, box in self._boxes.items()
        }
        for name, suffix in (
            (name, each.suffix) for each in settings.groups for name in each.outputs
        ):
            entries[name + suffix] |= {
                "units": _UNITS.get(name, "1"),
                "history": settings.history,
                "history_stride": settings.history_stride,
                "frame_every": settings.frame_every,
            }
        if self._actor:
            entries["state"]["layout"] = self._actor.entries()
        for layout in self._critic:
            blocks = entries["privileged"].setdefault("layout", [])
            for agent in range(settings.agents):
                first = sum(block["size"] for block in blocks)
                blocks += [block | {"agent": agent} for block in layout.entries(first)]
        return entries


class Layout:
    """Block names joined by dots."""

    def __init__(self, text: str, task: Task, frame_every: int, privileged: bool) -> None:
        self._task, self._frame_every, self._privileged = task, frame_every, privileged
        self._texts = [part.strip() for part in text.split(".")] if text else []
        self.names = [part.partition("(")[0] for part in self._texts]
        self.needs_imu = any(_SENSED.match(name) for name in self.names if name in _MEANINGS)
        self.action_depth, self.drone_depth = 0, int("PoseIntegral" in self.names)
        for name, part in zip(self.names, self._texts, strict=True):
            if name == "ActionHistory":
                self.action_depth = max(self.action_depth, _depth(part, 1))
            elif name in _MEANINGS and name.endswith(("Delayed", "History")):
                self.drone_depth = max(self.drone_depth, _depth(part, 0))

    def __bool__(self) -> bool:
        return bool(self._texts)

    def measure(self, recent: Recent, drones: Multirotor, now: Now) -> int:
        """Check the names, and return the size."""
        tasks = self._task.blocks(now)
        for name, text in zip(self.names, self._texts, strict=True):
            one_of("observation block", name, [*_MEANINGS, *tasks])
            if text != name != "ActionHistory" and name in (*_OWN_BLOCKS, *tasks, *_TRACKED):
                raise InputError(f"{name} takes no brackets, unlike {text!r}")
        self._sizes = [self._block(t, tasks, recent, drones, now).shape[1] for t in self._texts]
        starts = np.cumsum([0, *self._sizes]).tolist()
        # Neighbouring blocks of the Multirotor are observed in one call.
        self._runs: list[str] = []
        self._tracked = [
            (name, start)
            for name, start in zip(self.names, starts, strict=False)
            if name in _TRACKED
        ]
        joins = False
        for name, text in zip(self.names, self._texts, strict=True):
            theirs = name not in (*_OWN_BLOCKS, *tasks)
            self._runs.append(f"{self._runs.pop()}.{text}" if joins and theirs else text)
            joins = theirs
        self._uses_task = not tasks.keys().isdisjoint(self.names)
        return int(starts[-1])

    def read(self, recent: Recent, drones: Multirotor, now: Now) -> Array:
        """(N, size) float32."""
        if not self._privileged and (late := drones._storage.arrays.get("late_state")) is not None:
            now = dataclasses.replace(
                now, state=late_state(now.state, late, now.steps[:, None] > 0)
            )
        tasks = self._task.blocks(now) if self._uses_task else {}
        blocks = [self._block(text, tasks, recent, drones, now) for text in self._runs]
        values = np.concatenate(blocks, axis=1).astype(np.float32, copy=False)
        if self._tracked:
            target = self._task.target(now)
            for name, start in self._tracked:
                wanted = target.position if name == "TrackingPosition" else target.velocity
                values[:, start : start + 3] -= 0.0 if wanted is None else wanted
        return values

    def _block(
        self, text: str, tasks: Arrays, recent: Recent, drones: Multirotor, now: Now
    ) -> Array:
        if text in tasks:
            return tasks[text].reshape(len(now.state), -1)
        if text.startswith("ActionHistory"):
            return recent.actions[:, : recent.action.shape[1] * _depth(text, 1)]
        if text == "FrameAge":
            age = recent.steps % self._frame_every
            return np.stack([age / self._frame_every, 1.0 * (age == 0)], axis=1)
        if text == "Imu" and not self._privileged:
            return recent.imu
        text = "LinearAccelerationBodyFrame.Gyro" if text == "Imu" else text
        plain = ".".join(_TRACKED.get(part, part) for part in text.split("."))
        return drones.observe(plain, reference=self._task.lookahead(), privileged=self._privileged)

    def entries(self, first: int = 0) -> list[Description]:
        """For `describe`."""
        meanings, entries = _MEANINGS | dict(self._task.meanings), []
        for text, name, size in zip(self._texts, self.names, self._sizes, strict=True):
            units, frame = meanings.get(name, ("1", None))
            entries.append(
                {"name": text, "start": first, "size": size, "units": units, "frame": frame}
            )
            first += size
        return entries


def _finite(values: Array) -> Array:
    """A diverged drone's last observation must not spoil a learner's statistics."""
    finite: Array = np.clip(np.where(np.isnan(values), 0, values), -1e6, 1e6)
    return finite


def _depth(text: str, least: int) -> int:
    match = re.fullmatch(r"\w+\((\d{1,9})\)", text)
    if match is None:
        raise InputError(f"{text!r} needs one whole number in brackets")
    return whole_number(f"the depth of {text}", int(match[1]), least, _MAX_DEPTH)
