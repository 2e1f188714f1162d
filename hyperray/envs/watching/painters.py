"""Drawing snapshots. A painter shares nothing that changes with its environment."""

import copy

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.arrays import Array, Arrays
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import IDENTITY_POSE, multiply
from hyperray.envs.batch import BatchEnv
from hyperray.envs.drones.cameras import Cameras
from hyperray.envs.drones.env import DroneEnv
from hyperray.envs.drones.now import Now, turned, yaw_of, yaw_quaternion
from hyperray.envs.drones.state import OBSERVED, Poses, Snapshot
from hyperray.envs.drones.views import Views
from hyperray.envs.small.base import SmallEnv
from hyperray.render.outputs import OUTPUTS
from hyperray.render.pictures import Pixels, colorize
from hyperray.render.renderer import Renderer

_KEPT_SCENES = 16
_WIDEST = 2.5  # of an observed frame, in heights of its picture; a lidar's is wider
_FAR, _NEAR_SHARE = 100.0, 0.01  # of the colours of distances
_ROTOR_TURN = 0.9  # radians a step, in a replay, whose records hold no angles


class Painter:
    """For an environment whose snapshots are its own pictures."""

    views: tuple[str, ...] = ()

    def draw(self, snapshot: Arrays, worlds: range, view: str, side: int) -> Pixels:
        """(worlds, H, W, 3). `view` and `side` count only where there are `views`."""
        return snapshot["pictures"][worlds]

    def recalled(self, records: Arrays, steps: Array) -> Arrays:
        """The snapshot of `state_records`, from the episodes that the environment is now in."""
        raise InputError("this environment cannot be drawn from saved states")

    def close(self) -> None:
        pass


class SmallPainter(Painter):
    def __init__(self, env: SmallEnv) -> None:
        self._double = copy.copy(env)

    def draw(self, snapshot: Arrays, worlds: range, view: str, side: int) -> Pixels:
        double, steps = self._double, snapshot["steps"]
        double.state, double.counters = snapshot["state"], steps[:, None].repeat(3, axis=1)
        return np.array([double._picture(world).pixels() for world in worlds])

    def recalled(self, records: Arrays, steps: Array) -> Arrays:
        return {"state": np.nan_to_num(records["state"]), "steps": steps}


class DronePainter(Painter):
    """It has a renderer of its own, on the CPU, and takes in scenes as snapshots name them."""

    views = ("chase", "onboard", "both")

    def __init__(self, env: DroneEnv, threads: int | None) -> None:
        self._env, self._renderer = env, Renderer([], "cpu", threads=threads)
        self._slots, models = np.full_like(env._cameras.slots, -1), env._cameras.models
        cameras = Cameras(
            self._renderer, env.settings, models, env.task.assets(), self._slots, env.dt
        )
        self._views = Views(cameras, quality="medium", antialias=1)

    def draw(self, snapshot: Arrays, worlds: range, view: str, side: int) -> Pixels:
        """The on-board view is the observation itself, if the snapshot has one."""
        if view == "chase" or not (output := observed_output(snapshot)):
            return self._views.draw(self._rows(snapshot, worlds), view, side)
        frames, far = snapshot[OBSERVED + output][worlds], min(self._env.settings.far, _FAR)
        limits = (_NEAR_SHARE * far, far) if output in ("depth", "range") else None
        colors = colorize(output, frames if OUTPUTS[output].channels else frames[..., 0], limits)
        panels = [_enlarged(colors, side)]
        if view == "both":
            panels.append(self.draw(snapshot, worlds, "chase", side))
        return np.concatenate(panels, axis=2)

    def spectate(self, snapshot: Arrays, world: int, camera: Camera, pose: Floats) -> Pixels:
        shown = self._rows(snapshot, range(world, world + 1))
        return np.asarray(self._views.spectate(shown, camera, pose)[0])

    def subject(self, snapshot: Arrays, world: int) -> tuple[Floats, float, Floats]:
        """A world's first drone's position and heading, and the pose of a camera behind it."""
        shown = self._rows(snapshot, range(world, world + 1))
        body = shown.poses.body
        return body[0, :3], float(yaw_of(body)[0]), self._views.behind(shown, 2.0)[0]

    def recalled(self, records: Arrays, steps: Array) -> Arrays:
        env, agents, episode = self._env, self._env.agents, self._env._state.episode
        state = _sound(records["state"].reshape(-1, records["state"].shape[-1]))
        given = {name: records[name].repeat(agents, 0) for name in records if name != "state"}
        props = given.pop("objects").reshape(len(state), len(env.task.assets()), 7)
        episode = episode.holding({n: a.astype(env.now[n].dtype) for n, a in given.items()})
        back, own = -episode.spawn.heading, state.copy()
        own[:, :3] = turned(state[:, :3] - episode.spawn.origin, back)
        own[:, 3:7] = multiply(yaw_quaternion(back), state[:, 3:7])
        own[:, 7:10] = turned(state[:, 7:10], back)
        actions, contacts = env._dynamics.idle(len(own))
        now = Now(own, actions, steps.repeat(agents), env.dt, episode.by_name, contacts)
        poses = Poses(
            state[:, :7], _ROTOR_TURN * now.steps[:, None].repeat(own.shape[1] - 13, axis=1), props
        )
        shown = Snapshot(episode.visible(), poses, own[:, :7], env.task.marker(now))
        return shown.arrays() | {"steps": steps}

    def _rows(self, snapshot: Arrays, worlds: range) -> Snapshot:
        """Those worlds, ready to be drawn."""
        rows = slice(worlds.start * self._env.agents, worlds.stop * self._env.agents)
        shown = Snapshot.of(snapshot).map(lambda array: array[rows])
        shown.pose, shown.poses.body = _sound(shown.pose), _sound(shown.poses.body)
        shown.poses.rotors = np.nan_to_num(shown.poses.rotors)
        if sites := self._env._sites:
            held, wanted = np.flatnonzero(self._slots >= 0), np.asarray(shown.episode.spawn.scene)
            missing = np.setdiff1d(wanted, held).tolist()
            if len(held) + len(missing) > _KEPT_SCENES:
                for number in np.setdiff1d(held, wanted):
                    self._renderer.remove_scene(int(self._slots[number]))
                    self._slots[number] = -1
            for number in missing:
                self._slots[number] = self._renderer.add_scene(sites.scene(number))
        return shown

    def close(self) -> None:
        self._renderer.close()


def painter_of(env: BatchEnv, threads: int | None = None) -> Painter:
    if isinstance(env, DroneEnv):
        return DronePainter(env, threads)
    return SmallPainter(env) if isinstance(env, SmallEnv) else Painter()


def observed_output(snapshot: Arrays) -> str | None:
    """The output whose frames it holds. Saved trajectories and blind drones have none."""
    return next((output for output in OUTPUTS if OBSERVED + output in snapshot), None)


def _enlarged(frames: Pixels, side: int) -> Pixels:
    """To `side` rows, with sharp pixels. A very wide frame gets black above and below."""
    height, width = frames.shape[1:3]
    scale = min(side / height, _WIDEST * side / width)
    rows, columns = (
        ((np.arange(max(1, round(scale * count))) + 0.5) / scale).astype(int).clip(max=count - 1)
        for count in (height, width)
    )
    spare = side - len(rows)
    margins = (0, 0), (spare // 2, spare - spare // 2), (0, 0), (0, 0)
    return np.pad(frames[:, rows][:, :, columns], margins)


def _sound(rows: Array) -> Array:
    """Rows that begin with a pose. A drone that has diverged is drawn at the origin."""
    rest = np.pad(IDENTITY_POSE, (0, rows.shape[1] - 7))
    return np.where((abs(rows) < 1e6).all(axis=1, keepdims=True), rows, rest)
