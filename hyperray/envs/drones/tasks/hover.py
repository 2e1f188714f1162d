"""Hover: come to rest at a point."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from hyperray.core.arrays import Array, Arrays
from hyperray.core.poses import rotation_matrices
from hyperray.core.settings import Checked
from hyperray.drone.airframes import GRAVITY
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import Now, length
from hyperray.envs.drones.rewards import Reward, chosen_reward
from hyperray.envs.drones.settings import Flag
from hyperray.envs.drones.task import Outcome, Task

TRACKING = (
    "TrackingPosition.OrientationRotationMatrix.TrackingLinearVelocity.AngularVelocity"
    ".ActionHistory(16)"
)
_NEAR, _HOLD_SECONDS = 0.15, 1.0
_ROOM = 0.3
# Seconds until a drone's thrust acts: to spin up, and more for each radian of tilt.
_SPIN_UP, _RIGHTING = 0.07, 0.09
_BRAKING = 0.6  # the share of the spare thrust that is left when the drone also steers


@dataclass(kw_only=True)
class StationKeeping(Task, Checked):
    """The base of tasks that reward keeping to `target`.

    `log_costs` puts each cost in the info. `all_starts` keeps those that `require_recovery` doubts.
    """

    reward: Reward | str = "dense"
    log_costs: Flag = False
    all_starts: Flag = False

    def __post_init__(self) -> None:
        self._reward = chosen_reward(self.reward)
        super().__post_init__()

    def plan(self, draw: Draw) -> Arrays:
        return {
            "position_integral": np.zeros((len(draw), 3)),
            "held": np.zeros(len(draw), np.int64),
        }

    def require_recovery(self, draw: Draw, drift: Array | float = 0.0) -> None:
        """Refuse starts from which a drone may not stop within its bounds and clear of the scene.

        By this cautious estimate it falls until its thrust acts, and then brakes. `drift` is the
        target's velocity.
        """
        if self.all_starts:
            return
        start, velocity = draw.state[..., :3], draw.state[..., 7:10] - drift
        up = rotation_matrices(draw.state[..., 3:7])[..., 2]
        tilt = np.arccos(up[..., 2:].clip(-1, 1))
        delay = _SPIN_UP + _RIGHTING * tilt
        fastest = velocity + GRAVITY * delay * (up * (0.8, 0.8, 0) - (0, 0, 1))
        spare = _BRAKING * np.maximum(draw.full_push[..., None] - GRAVITY, 1)
        braking = np.where(fastest * (0, 0, 1) < 0, spare, 0.4 * GRAVITY)
        way = delay * (velocity + fastest) / 2 + fastest * abs(fastest) / (2 * braking)
        draw.require(abs(fastest) <= (draw.bounds.velocity or np.inf))
        offset = start - draw.station
        limit = np.maximum(draw.bounds.position or np.inf, 2 * abs(offset).max(-1, keepdims=True))
        draw.require(abs(offset + way) <= limit)
        stop = start + way + drift * (delay + 0.2)
        draw.require_clear(np.stack([start, stop], axis=2), draw.radius[..., None] + _ROOM)

    def rewarded(self, before: Now, now: Now, crashed: Array, success: Array) -> Outcome:
        if self._reward.position_integral or self.log_costs:
            now["position_integral"] += (now.position - self.target(now).position) * now.dt
        costs = self._reward.costs(before, now, self.target(before), self.log_costs)
        info = self._reward.report(costs) if self.log_costs else None
        return Outcome(self._reward.total(costs, crashed), success, info=info)

    def held(self, now: Now, there: Array) -> Array:
        """Whether each drone has been `there` for the last second. Call it once a step."""
        now["held"] = np.where(there, now["held"] + 1, 0)
        return now["held"] >= round(_HOLD_SECONDS / now.dt)


@dataclass(kw_only=True)
class Hover(StationKeeping):
    """Succeeds within 0.15 m of the spawn point for the last second."""

    defaults: ClassVar = {
        "outputs": (),
        "state": TRACKING,
    }
    rate = 20
    plans_ahead = 32

    def plan(self, draw: Draw) -> Arrays:
        draw.require_clear(draw.station, draw.radius + _ROOM)
        self.require_recovery(draw)
        return super().plan(draw)

    def outcome(self, before: Now, now: Now, crashed: Array) -> Outcome:
        near = length(now.position - now.station) < _NEAR
        return self.rewarded(before, now, crashed, self.held(now, near))

    def summary(self, now: Now) -> Arrays:
        return {"distance": length(now.position - now.station)}
