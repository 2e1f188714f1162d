"""Track: follow a figure of eight."""

import dataclasses
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from hyperray.core.arrays import Array, Arrays, lookup
from hyperray.core.settings import record
from hyperray.drone.reference import Lissajous
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now, length
from hyperray.envs.drones.settings import Settings
from hyperray.envs.drones.task import Outcome, Setpoint
from hyperray.envs.drones.tasks.hover import Hover, StationKeeping

_MEAN_ERROR = 0.2
_PATH_ROOM, _PATH_POINTS = 0.35, 48
# The body takes this long to tilt, so the expert accelerates that much early.
_TILT_LAG = 0.125


@dataclass(kw_only=True)
class Track(StationKeeping):
    """Succeeds with a mean error under 0.2 m. `reference` is tabulated for one episode."""

    reference: Lissajous = field(default_factory=Lissajous)

    defaults: ClassVar = {**Hover.defaults, "seconds": 10.0}
    rate = 20
    plans_ahead = 32
    privileged = "Reference"
    meanings: ClassVar = {"Reference": ("m, then m/s", "episode")}

    def setup(self, settings: Settings, radius: float) -> None:
        self._dt, steps = settings.dt, round(settings.seconds / settings.dt) + 1
        self._figure = dataclasses.replace(
            record("reference", self.reference, Lissajous), steps=steps
        )
        places, velocities = self._figure.at(np.arange(2 * steps), self._dt)
        endless = dataclasses.replace(self._figure, steps=2**40)
        early = np.arange(2 * steps) + round(_TILT_LAG / self._dt)
        pushes = (endless.at(early + 1, self._dt)[1] - endless.at(early, self._dt)[1]) / self._dt
        pushes[steps:] = pushes[:steps][::-1]
        self._table = np.hstack([places, velocities, pushes]).astype(np.float32)
        self._path = places[np.linspace(0, steps - 1, _PATH_POINTS).astype(np.intp)]

    def plan(self, draw: Draw) -> Arrays:
        draw.state[..., 7:10] += self._table[0, 3:6]
        self.require_recovery(draw, self._table[0, 3:6])
        if draw.site is not None:
            path = draw.station[:, :, None] + self._path
            draw.require_clear(path, draw.radius[..., None] + _PATH_ROOM)
        return super().plan(draw) | {"error": np.zeros(len(draw))}

    def target(self, now: Now) -> Setpoint:
        row = lookup(self._table, now.steps * round(now.dt / self._dt) % len(self._table))
        return Setpoint(now.station + row[:, :3], row[:, 3:6], row[:, 6:], yaw=0.0)

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        now["error"] += length(now.position - self.target(now).position)
        return self.rewarded(before, now, crashed, now["error"] < _MEAN_ERROR * now.steps)

    def blocks(self, now: Now) -> Arrays:
        return {"Reference": np.concatenate(self.target(now)[:2], axis=1)}  # type: ignore[arg-type]

    def summary(self, now: Now) -> Arrays:
        return {"mean_error": now["error"] / np.maximum(now.steps, 1)}

    def lookahead(self) -> Lissajous:
        return self._figure
