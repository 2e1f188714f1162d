"""All that an episode draws, as a pure function of its world's key and its number."""

import math
import warnings
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from hyperray.camera.camera import FOV_RANGE
from hyperray.core.arrays import Array, ArrayRecord, Arrays
from hyperray.core.errors import InputError
from hyperray.core.rigid import multiply, quaternion_of, rotate
from hyperray.core.streams import keyed_uniform
from hyperray.drone.multirotor import Multirotor
from hyperray.drone.parameters import nominal_table
from hyperray.drone.shape import collision_spheres
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import length
from hyperray.envs.drones.replay import Replay
from hyperray.envs.drones.settings import Settings
from hyperray.envs.drones.sites import Sites
from hyperray.envs.drones.state import Episode, Optics, Plan, Spawn, Vehicle
from hyperray.envs.drones.task import Task
from hyperray.scene.reading import SceneWarning

# A scene is used if it has room for two trial episodes within so many attempts. Later episodes get
# so many more that they all but never fail.
MAX_ATTEMPTS, _PATIENT_ATTEMPTS = 20_000, 400_000
_TRIAL_KEYS = np.array([[0, 0], [1, 0]])

_CANDIDATES = 4096  # tried at a time, shared among the episodes that still lack one
_STATION_GAP = 0.8
_START_GAP, _START_MARGIN = 0.3, 0.1
_START_DEPTH = 0.05  # the share of a sphere's radius that may lie in a surface, with contact
_FURTHEST_GROUND = 1000
_CALM_STARTS = 0.1
_RESERVED = {
    *(name for kind in (Vehicle, Optics, Spawn) for name in kind.__match_args__),
    *("goal", "motors"),
} - {"camera_delay", "object_color"}  # which only some environments have


@dataclass
class _Candidates(ArrayRecord):
    """What the search settles, with a row for each candidate."""

    attempt: Array
    origin: Array
    heading: Array
    station: Array  # (agents, 3)
    state: Array  # (agents, 13 + rotors)
    task: Arrays

    prefixes: ClassVar = {"task": "task."}


class _NoRoom(InputError):
    pass


class Planner:
    """Draws each episode's drones and optics, and searches its scene for a start."""

    def __init__(
        self, task: Task, settings: Settings, drones: Multirotor, sites: Sites | None, radii: Array
    ) -> None:
        self._task, self._settings, self._drones, self._sites = task, settings, drones, sites
        self._radii, self._agents = radii, settings.agents
        self._arms = np.array([_arm(np.array(each.rotor_positions)) for each in drones.airframes])
        self._ranges = np.array([each.command_range for each in drones.airframes])
        mounts = [drone.cameras for drone in settings.drones]
        self._mounts = np.array(
            [[(*m.position, *m.quaternion) for m in row] for row in mounts], "d"
        )
        self._mounts[..., 3:] /= length(self._mounts[..., 3:])[..., None]
        self._fovs = np.array(
            [[m.fov or (m.lens or settings.camera).fov or 90 for m in row] for row in mounts]
        )
        angles = math.tau / self._agents * np.arange(self._agents)
        ring = max(_STATION_GAP, 4 * radii.max()) / 2 / math.sin(math.pi / max(self._agents, 2))
        self._stations = np.column_stack([np.sin(angles), np.cos(angles), 0 * angles])
        self._stations *= ring * (self._agents > 1)
        tables = map(nominal_table, drones.airframes)
        self._spheres = np.vstack(
            [collision_spheres(each["rotor_positions"], each["rotor_radius"]) for each in tables]
        )
        self._rest_heights = np.array([each.rest_height for each in drones.airframes])
        self._reserved = _RESERVED | ({"camera_delay"} if settings.camera_delays.any() else set())
        self._reserved |= {"object_color"} if settings.variation.object_color else set()
        self._refusals: dict[int, str] = {}  # by scene; empty where it has room

    def plan(self, keys: Array, given: Replay | None = None) -> Plan:
        """For (K, 2) keys and episode numbers, with a row for each of the K × agents drones."""
        counters = np.column_stack([keys, np.zeros(len(keys))]).astype(np.uint32)
        vehicle, drones = self._vehicles(keys, given.drone if given else None)
        scenes = np.zeros(len(keys), np.int64)
        if self._sites:
            roomy = self._roomy(self._sites.current)
            drawn = roomy[(_uniform(counters, "scene") * len(roomy)).astype(np.intp)]
            scenes = given.scene if given else drawn
        limit = MAX_ATTEMPTS if given or not self._sites else _PATIENT_ATTEMPTS
        found = self._search(keys, scenes, vehicle, drones["state"], given, limit)

        def shared(values: Array) -> Array:
            return values.repeat(self._agents, axis=0)

        drones["state"] = state = found.state.reshape(drones["state"].shape)
        task = {name: shared(values) for name, values in found.task.items()}
        if "push" in task:
            drones["disturbance"][:, :3] += task["push"] * vehicle.mass[:, None]
        if "mean_wind" in drones:  # one for each world
            mean = shared(drones["mean_wind"][:: self._agents])
            drones["wind"] += mean - drones["mean_wind"]
            drones["mean_wind"] = mean
        spawn = Spawn(
            key=shared(counters[:, :2]),
            attempt=shared(found.attempt),
            scene=shared(scenes) if self._sites else None,
            origin=shared(found.origin),
            heading=shared(found.heading),
            station=found.station.reshape(-1, 3),
            start=state[:, :7].astype(np.float32),
        )
        optics = self._optics(counters, vehicle.drone, given)
        motors = np.zeros((len(state), self._drones.last_action.shape[1]), np.float32)
        return Plan(Episode(vehicle, optics, spawn, task, motors), drones)

    def _roomy(self, scenes: Array) -> Array:
        """Those in which the task fits. One cramped scene must not end a long training."""
        untried = [scene for scene in scenes.tolist() if scene not in self._refusals]
        for scene in untried:
            (vehicle, drones), where = self._vehicles(_TRIAL_KEYS, None), np.full(2, scene)
            try:
                self._search(_TRIAL_KEYS, where, vehicle, drones["state"], None, MAX_ATTEMPTS)
                self._refusals[scene] = ""
            except _NoRoom as error:
                self._refusals[scene] = str(error)
        roomy = scenes[[not self._refusals[scene] for scene in scenes.tolist()]]
        if not len(roomy):
            advice = "use a larger scene, or smaller or fewer drones"
            if not self._settings.contact:
                advice += f", or contact=True to start within {_START_MARGIN} m of a surface"
            if self._settings.start == "ground" and (bound := self._settings.bounds.position):
                advice += (
                    f". The ground must lie within the position bound of {bound:g} m below a "
                    "spawn: give a lower altitude, or wider bounds"
                )
            raise InputError(f"{self._refusals[scenes[0]]}; {advice}")
        for refusal in filter(None, map(self._refusals.get, untried)):
            warnings.warn(f"{refusal}, so that scene is passed over", SceneWarning, stacklevel=2)
        return roomy

    def _vehicles(self, keys: Array, table_rows: Array | None) -> tuple[Vehicle, Arrays]:
        """Each agent's drone, and the Multirotor's arrays for it at hover."""
        each = keys.repeat(self._agents, axis=0).astype(np.uint64)
        agents = np.tile(np.arange(self._agents), len(keys))
        fixed = None if table_rows is None else table_rows.ravel()
        starts = self._drones._plan(0 * agents, each[:, 0], agents, each[:, 1], airframes=fixed)
        index, rows = starts.pop("airframe"), starts.get("table", self._drones._fleet.nominal[0])
        rows, features = (
            np.broadcast_to(rows, (len(index), rows.shape[1])),
            self._drones._fleet.features,
        )
        table = features.table(rows, known=True)  # an expert knows no more than a controller
        supply = starts["battery"][:, 3] if "battery" in starts else 1
        low, high = self._ranges[index].T * supply
        c0, c1, c2 = (table["thrust_curve"] * table["thrust_axes"][..., 2:]).sum(axis=1).T
        lift = [
            c0 + low * (c1 + low * c2),
            (c1 + 2 * c2 * low) * (high - low),
            c2 * (high - low) ** 2,
        ]
        scale = _arm(table["rotor_positions"]) / self._arms[index]
        vehicle = Vehicle(
            drone=index,
            scale=scale,
            radius=self._radii[index] * scale,
            mass=features.table(rows)["mass"],
            motor_range=self._ranges[index],
            hover_throttle=(starts["state"][:, 13] - low) / (high - low),
            lift=np.column_stack(lift) / table["mass"][:, None],
            start_range=table["start_range"],
            throttle_range=table["throttle_range"],
            rate_limit=table["rate_limit"],
        )
        return vehicle, starts

    def resize(self, vehicle: Vehicle) -> None:
        """A state of version 1 has its sizes against a model that ignored `parameters`."""
        arms = _arm(self._drones._storage.table(known=True)["rotor_positions"])
        scale = arms / self._arms[vehicle.drone]
        if not np.allclose(scale, vehicle.scale, rtol=1e-9):
            vehicle.scale[...], vehicle.radius[...] = scale, self._radii[vehicle.drone] * scale

    def _optics(self, counters: Array, index: Array, given: Replay | None) -> Optics:
        varied, mounts = self._settings.variation, self._mounts[index]
        shares = _uniform(counters, "cameras", self._agents, *mounts.shape[1:])
        spread = 2 * shares.reshape(mounts.shape) - 1
        if np.any(tilts := self._settings.camera_tilt):
            pitches = np.interp(_uniform(counters, "tilt", self._agents), (0, 1), np.radians(tilts))
            turns = quaternion_of(pitches.reshape(-1, 1, 1) * (0, -1, 0))
            mounts[..., 3:] = multiply(mounts[..., 3:], turns)
        mounts[..., :3] += spread[..., :3] * varied.offset
        if np.any(varied.rotation):
            angles = spread[..., 3:6] * varied.rotation
            for axis in np.eye(3):
                mounts[..., 3:] = multiply(quaternion_of(angles * axis), mounts[..., 3:])
        shares = _uniform(counters, "look", 6).repeat(self._agents, axis=0)
        delays = None
        if self._settings.camera_delays.any():
            low, high = np.moveaxis(self._settings.camera_delays[index], 2, 0)
            drawn = _uniform(counters, "camera delay", low.shape[1]).repeat(self._agents, axis=0)
            delays = low + (high - low) * drawn
        colors = None
        if varied.object_color:  # evenly in sRGB, as people pick colours
            dyes = _uniform(counters, "object color", 3).repeat(self._agents, axis=0) ** 2.2
            colors = 1 + varied.object_color * (dyes - 1)
        return Optics(
            mounts=mounts,
            fov=(self._fovs[index] + spread[..., 6] * varied.fov).clip(*FOV_RANGE),
            shutter=given.shutter.repeat(self._agents) if given else 0.25 + 0.75 * shares[:, 0],
            gain=1 + varied.gain * (2 * shares[:, 1] - 1),
            light_color=1 + varied.light_color * (2 * shares[:, 2:5] - 1),
            look_seed=(shares[:, 5] * 2**32).astype(np.int64),
            camera_delay=delays,
            object_color=colors,
        )

    def _search(
        self,
        keys: Array,
        scenes: Array,
        vehicle: Vehicle,
        hovering: Array,
        given: Replay | None,
        limit: int,
    ) -> _Candidates:
        """Each episode's first acceptable candidate."""
        first, found = given.attempt if given else np.zeros(len(keys), np.int64), None
        push = vehicle.lift.sum(axis=-1)

        def blank(like: Array) -> Array:
            return np.zeros((len(keys), *like.shape[1:]), like.dtype)

        for scene in np.unique(scenes).tolist():
            site = self._sites.loaded[scene] if self._sites else None
            rows, tried = np.flatnonzero(scenes == scene), 0
            while len(rows):
                if tried >= limit:
                    place = site.space.scene.name or "the scene" if site else "empty space"
                    what = "a replayed spawn" if given else "an episode"
                    raise _NoRoom(
                        f"found no room in {place} for {what} of {type(self._task).__name__} "
                        f"in {limit:,} attempts"
                    )
                block = max(1, min(_CANDIDATES // len(rows), 4 * tried), 8 * (site is not None))
                each = rows.repeat(block)
                drones = each[:, None] * self._agents + np.arange(self._agents)
                attempts = first[each] + np.tile(tried + np.arange(block), len(rows))
                counters = np.column_stack([keys[each], attempts]).astype(np.uint32)
                draw = Draw(
                    counters, site, vehicle.radius[drones], push[drones], self._settings.bounds
                )
                draw.station = np.tile(self._stations, (len(draw), 1, 1))
                draw.state = self._start(draw, hovering[drones], vehicle, drones)
                own = given.map(lambda a, at=each: a[at]) if given else None  # type: ignore[misc]
                task = self._judge(draw, own, vehicle.drone[drones], vehicle.scale[drones])
                new = _Candidates(
                    attempts, draw.origin, draw.heading, draw.station, draw.state, task
                )
                found = found or new.map(blank)
                valid = draw.valid.reshape(len(rows), block)
                done = valid.any(axis=1)
                best = (block * np.arange(len(rows)) + valid.argmax(axis=1))[done]
                for name in task.keys() - found.task.keys():  # a plan may have left early
                    found.task[name] = blank(task[name])
                kept = found.arrays()
                for name, array in new.arrays().items():
                    kept[name][rows[done]] = array[best]
                rows, tried = rows[~done], tried + block
        assert found
        return found

    def _judge(self, draw: Draw, given: Replay | None, kinds: Array, scales: Array) -> Arrays:
        """The task's plan of the candidates, which it or the room that they need may refuse."""

        def replay() -> None:
            if given:
                draw.origin, draw.heading = given.origin.copy(), given.heading.copy()
                draw.state[..., :7] = given.poses

        replay()
        values = {name: np.asarray(value) for name, value in self._task.plan(draw).items()}
        for name, value in values.items():
            if value.shape[:1] != (len(draw),):
                raise InputError(
                    f"the plan's {name!r} needs a row for each of the {len(draw)} candidates, "
                    f"not shape {value.shape}"
                )
        for name in values.keys() & self._reserved:
            raise InputError(f"a task's plan cannot be named {name!r}, as the environment's own is")
        spheres = self._spheres[kinds] * scales[..., None, None]
        if self._settings.start == "ground":
            self._set_down(draw, spheres[..., :4, :3], self._rest_heights[kinds] * scales)
        replay()
        places = draw.state[..., :3].astype(np.float64)
        if self._agents > 1:
            gaps = length(places[:, :, None] - places[:, None]) + np.eye(self._agents)
            draw.require(gaps >= _START_GAP)
        if self._settings.contact:
            turns = draw.state[..., None, 3:7].astype(np.float64)
            centres = places[:, :, None] + rotate(turns, spheres[..., :3])
            draw.require_clear(centres, (1 - _START_DEPTH) * spheres[..., 3])
        else:
            draw.require_clear(places, draw.radius + _START_MARGIN)
        if places.any():
            draw.require_sight(0 * places, places)
        return values

    def _set_down(self, draw: Draw, feet: Array, heights: Array) -> None:
        """Lowers each drone onto what is beneath it, which must be level and within its bounds."""
        places = draw.state[..., :3].astype(np.float64)
        turns = draw.state[..., None, 3:7].astype(np.float64)
        drops = draw.raycast(places[:, :, None] + rotate(turns, feet * (1, 1, 0)), (0, 0, -1))
        drops = np.minimum(drops, _FURTHEST_GROUND)
        way = drops.min(axis=2) - heights
        draw.require(np.ptp(drops, axis=2) < _START_DEPTH * heights)
        draw.require(way < 0.9 * (draw.bounds.position or _FURTHEST_GROUND))
        draw.state[..., 2] -= way

    def _start(self, draw: Draw, state: Array, vehicle: Vehicle, drones: Array) -> Array:
        """Turns (N, agents, ...) states at hover into starts. `drones` are rows of `vehicle`."""
        start, agents = self._settings.start, self._agents
        low, high = np.moveaxis(vehicle.motor_range[drones], 2, 0)
        if start == "rest":
            state[..., 13:] = ((low + high) / 2)[..., None]
        elif start == "ground":
            state[..., 13:] = low[..., None]
        elif not isinstance(start, str):
            moved = draw.uniform("calm", 0, 1, agents, 1) >= _CALM_STARTS
            spread = draw.uniform("start", -1, 1, agents, 12) * moved
            state[..., :3] = spread[..., :3] * vehicle.start_range[drones, None]
            state[..., 7:13] = spread[..., 3:9]
            around, height, angle = np.moveaxis(spread[..., 9:], 2, 0)
            level = np.sqrt(1 - height**2)
            axis = [level * np.cos(math.pi * around), level * np.sin(math.pi * around), height]
            turn = np.stack(axis, axis=-1) * (math.radians(start) * abs(angle))[..., None]
            state[..., 3:7] = quaternion_of(turn)
            shares = draw.uniform(
                "motors", 0, 0.5 if start == 90 else 1, agents, state.shape[2] - 13
            )
            state[..., 13:] = low[..., None] + shares * (high - low)[..., None]
        state[..., :3] += draw.station
        return state


def _uniform(counters: Array, name: str, *shape: int) -> Array:
    return keyed_uniform(0, name, counters, math.prod(shape)).reshape(len(counters), *shape)


def _arm(rotor_positions: Array) -> Array:
    longest: Array = length(rotor_positions).max(axis=-1)
    return longest
