"""The batched drone environment: many worlds over a pool of scenes, with one task.

`BatchEnv._step_worlds` drives a step through these methods, which all work on one `DroneState`:

1. `_advance` flies the drones (dynamics.py), finds crashes (collisions.py), and asks the task.
2. `_reset_worlds` gives the worlds that ended their next episodes (planner.py, plan_cache.py).
3. `_update_sensors` renders the frames that are due (cameras.py).
4. `_observe` reads the record, and changes nothing (observations.py).
"""

import copy
import dataclasses
import functools
import warnings
from typing import Any, NamedTuple, cast

import numpy as np
from gymnasium import spaces

from hyperray.core.arrays import Array, Arrays, Mask, OffHost, to_host
from hyperray.core.checks import index_array, one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.core.selection import select
from hyperray.drone.airframe_files import airframe_keys, is_bundled
from hyperray.drone.engine import Engine
from hyperray.drone.surroundings import at_rest
from hyperray.envs.batch import MAX_WORLDS, BatchEnv, CommonOptions, Description, Options, Worlds
from hyperray.envs.drones import replay
from hyperray.envs.drones.cameras import Cameras, blank_rings, newest_frames
from hyperray.envs.drones.collisions import Obstacles, hit_hard, near_another, out_of_bounds
from hyperray.envs.drones.dynamics import Dynamics
from hyperray.envs.drones.models import drone_model
from hyperray.envs.drones.now import Now
from hyperray.envs.drones.observations import Observations
from hyperray.envs.drones.plan_cache import PlanCache
from hyperray.envs.drones.planner import Planner
from hyperray.envs.drones.queries import Queries
from hyperray.envs.drones.settings import OPTIONS, PRESETS, Settings
from hyperray.envs.drones.sites import Sites
from hyperray.envs.drones.state import OBSERVED, DroneState, Plan, Poses, Rotation, Snapshot
from hyperray.envs.drones.task import Task, option_names
from hyperray.envs.drones.trail import extended
from hyperray.envs.drones.views import Views
from hyperray.envs.infos import Observation
from hyperray.render.pictures import Pixels, tile
from hyperray.render.renderer import Renderer
from hyperray.scene.asset import Asset
from hyperray.scene.fields import of_type
from hyperray.scene.reading import SceneWarning

_COMMON = tuple(CommonOptions.__annotations__)


class _Verdict(NamedTuple):
    """What the step under way puts in its infos, for each world."""

    success: Mask
    crashed: Mask
    info: Arrays


class DroneEnv(BatchEnv):
    """N independent worlds over a pool of scenes, with one task.

    The keywords are also those of `gymnasium.make` and `make_vec`. A task changes some of the
    defaults given here. A dictionary of its fields stands for any record, such as a `Variation`.

    Args:
        task: A `Task`, or its class, whose fields are then among the options.
        num_envs: The number of worlds, N.
        preset: A set of defaults: "crazyflie", "x500_fpv", "x500_fpv_imu" or "sim_to_real".

    Keyword Args:
        scenes: A collection, which may also hold `Scene`s; "house:0-3" by default, or none without
            `outputs`.
        dome: The sky of every scene, as for `load_scene`.
        sun: Its sun's (azimuth, elevation) in degrees.
        resident_scenes: How many scenes are loaded at a time (64).
        rotate_every: The steps after which new episodes get the collection's next scenes.
        clearance: The free metres around a spawn point (0.4).
        altitude: Outdoors, a spawn's metres over the ground, or a (low, high) range.
        agents: The drones in each world (1), up to 64.
        drones: An airframe's name or file, a `Drone`, or a list from which each reset draws.
        dt: The seconds in a step of the physics (0.01).
        substeps: The Runge-Kutta steps in each of those (1).
        frame_skip: The steps of the physics for which an action is held (1). Under "velocity" and
            "position" the task's own rate sets the default.
        seconds: The time limit (5).
        command: What an action is: "motors" (the default), "rates", "ideal_rates", "velocity" or
            "position".
        action_scale: What an action of 1 means, as one number or four: by default 2 m/s and 1.5
            rad/s under "velocity", and 1.5 m and 1 rad under "position".
        autopilot: Whether the `Autopilot` follows "position" commands, in place of the
            `Controller`.
        start: "hover", "rest", "ground", or the degrees by which a sampled state is turned (90).
        bounds: `Bounds`, or "default", "narrow", "fast_learning" or "travel".
        imu: The IMU's errors, as for `Multirotor`.
        action_noise: The standard deviation of noise on each action (0).
        observation_noise: Standard deviations by name, as for `Multirotor`.
        parameters: Values that replace the airframe's, the same in every world.
        randomization: A `Randomization`, which draws a new airframe for each episode.
        spread: A `Spread`, or one share.
        action_delay: How late commands arrive: seconds, or a (low, high) to draw from (0).
        state_delay: How late the observed state is, likewise.
        camera_delay: How late frames are, likewise.
        wind: A `Wind`, in the episode's frame.
        downwash: Whether a world's agents feel one another's wakes.
        contact: Whether drones can touch surfaces without crashing, and feel the ground effect.
        crash_speed: The m/s from which a touch is a crash, for the feet, the body and the
            propellers (1.5, 0.5, 0).
        gnss: A `Gnss`. Its block in a layout gives the default one, as for the next three.
        barometer: A `Barometer`.
        magnetometer: A `Magnetometer`.
        rangefinder: A `Rangefinder`.
        state: The layout of the observation `state`: names of blocks, joined by dots.
        privileged: True adds what only critics and teachers may see. It also takes a layout.
        outputs: What the cameras render ("rgb"); () for no images.
        size: The images' side in pixels (32), or their (width, height).
        fov: The horizontal field of view in degrees (63.7817).
        lens: Any `Camera`, in place of `size` and `fov`.
        cameras: Up to 16 `Mount`s; by default one at the body's origin.
        variation: A `Variation`, which each episode draws from.
        camera_tilt: The degrees by which all cameras look further up (0), or a (low, high).
        noise: A `Noise`, True for the default one, or a factor on that.
        history: The frames that are stacked along the channels, newest first (1).
        history_stride: The frames from one of those to the next (1).
        frame_every: The steps between frames (1).
        blur: The samples of motion blur (1), up to 32.
        far: The metres to which depth and range are clipped (20).
        draw_drone: Whether a camera sees its own drone.
        quality: As for `Renderer.render` ("medium").
        antialias: Colour samples along each side of a pixel (1).
        samples: For `photo`, the paths for each pixel.
        bounces: For `photo`, how often a path may bounce.
        denoise: Whether to filter `photo`'s noise out.
        response: The `Response` of `photo` and `baked`.
        backend: The renderer's back end ("auto").
        gpu: The GPU's number.
        threads: The number of CPU threads; by default all cores.
        view: What `render` and `mosaic` show: "onboard", "chase" or "both" (the default).
        view_size: The height of those pictures in pixels (192).
        max_episode_steps: A time limit in steps, in place of `seconds`; −1 is none.
        autoreset_mode: "NextStep" (the default), "SameStep" or "Disabled", as in Gymnasium.
        render_mode: "rgb_array" turns `render` on.
    """

    reset_options = ("spawns",)

    def __init__(
        self,
        task: Task | type[Task],
        num_envs: int = 1,
        *,
        preset: str = "crazyflie",
        **options: Any,
    ) -> None:
        self._recipe = task, num_envs, {"preset": preset, **options}
        common = {name: options.pop(name) for name in _COMMON if name in options}
        self.task = task = _task_of(task, options)
        chosen = {**PRESETS[one_of("preset", preset, PRESETS)], **task.defaults, **options}
        self.settings = settings = Settings(**chosen)
        num_envs, agents = whole_number("num_envs", num_envs, 1, MAX_WORLDS), settings.agents
        self._observations = Observations(task, settings)
        models, radii = zip(*map(drone_model, settings.drones), strict=True)
        task.setup(settings, max(radii))
        props = [of_type("a task's asset", asset, Asset) for asset in task.assets()]
        self._dynamics = dynamics = Dynamics(
            settings, num_envs, task, self._observations, len(props)
        )
        rings = blank_rings(settings, num_envs * agents)
        self._renderer = renderer = _open_renderer(settings)
        try:
            self._sites, slots = None, np.zeros(0, np.int64)
            if settings.scenes is not None or settings.outputs:
                self._sites = Sites(settings, max(radii), renderer, task.prepare, task._plot_width)
                slots = self._sites.slots
                if not (settings.rotate_every or "resident_scenes" in chosen):
                    _warn_of_unused_scenes(len(self._sites), settings.resident_scenes)
            self._cameras = Cameras(renderer, settings, models, props, slots, dynamics.dt)
            dynamics.queries = Queries(renderer, slots, self._cameras.props, task.poses)
            scene_of = functools.cache(lambda asset: renderer.add_scene(at_rest(asset)))
            solids = list(map(scene_of, props))
            self._obstacles = Obstacles(renderer, slots, solids, dynamics.skip)
            if dynamics.solids:
                dynamics.solids.open(renderer, slots, solids)
            self._views, self._has_obstacles = Views(self._cameras), bool(self._sites or props)
            self._planner = Planner(task, settings, dynamics.drones, self._sites, np.array(radii))
            self._plans = PlanCache(self._plan, num_envs, task.plans_ahead)
            # Until the first reset, every world is in one example episode.
            example = self._plans.example.map(lambda rows: np.concatenate([rows] * num_envs))
            self._state = dataclasses.replace(dynamics.blank_state(example), frames=rings)
            self._begin(np.ones(num_envs, np.bool_), example)
            action_width = dynamics.commands.width * (not task.piloted)
            super().__init__(
                num_envs,
                self._observations.space(self._state, dynamics.drones, self.now),
                spaces.Box(-1, 1, (agents,) * (agents > 1) + (action_width,), np.float32),
                dt=dynamics.dt,
                episode_steps=max(1, round(settings.seconds / dynamics.dt)),
                agents=agents,
                **common,
            )
        except BaseException:
            renderer.close()
            raise

    def _advance(self, actions: Array) -> tuple[Array, Mask]:
        state, task, before = self._state, self.task, self.now
        actions = self._expert(before) if task.piloted else actions.reshape(before.action.shape)
        self._dynamics.advance(state, before, actions)
        now = self.now

        hit = out_of_bounds(self.settings, state.episode.vehicle, now, task.target(now))
        if self.agents > 1:
            hit |= near_another(before, now, self.agents)
        if state.poses:  # there are scenes or objects
            earlier, state.poses = state.poses, self._poses(now, state.recent.rotors)
            if state.trail:
                state.trail = extended(state.trail, earlier)
            if self.settings.contact:
                hit |= hit_hard(now.contact, self.settings.crash_speed)
            else:
                hit |= self._obstacles.touched(state.episode, earlier, state.poses)
        crashed = self._any(hit)

        push = now["push"].copy() if "push" in state.episode.task else None
        outcome = task.outcome(before, now, crashed.repeat(self.agents))
        if push is not None:
            force = (now["push"] - push) * state.episode.vehicle.mass[:, None]
            state.drones["disturbance"][:, :3] += force.astype(np.float32)
        failed = crashed | self._any(outcome.failed)
        info = {name: self._mean(value) for name, value in (outcome.info or {}).items()}
        self._verdict = _Verdict(~failed & self._all(outcome.success), crashed, info)
        return self._mean(outcome.reward), failed | self._all(outcome.finished)

    def _step_info(self) -> Arrays:
        return self._verdict.info

    def _episode_info(self) -> Arrays:
        summary = {name: self._mean(value) for name, value in self.task.summary(self.now).items()}
        return {"is_success": self._verdict.success, "crashed": self._verdict.crashed, **summary}

    def _reset_worlds(self, mask: Mask, options: Options) -> None:
        on_host, rotation = not isinstance(mask, OffHost), self._state.rotation
        under_way = rotation.scheduled or rotation.steps
        if on_host and under_way and mask.all() and not self.episodes.any():
            self._rotate(Rotation(rotation.asked))  # a seed starts the schedule again
        if options.get("spawns") is None:
            self._begin(mask, self._plans.take(select(mask), self.counters))
        else:
            given = replay.given(options["spawns"], mask, self.settings, self._sites)
            self._begin(mask, self._plan(given.key, given))
        if on_host:
            self._release_scenes()

    def _begin(self, mask: Mask, plan: Plan) -> None:
        """Put the plan's episodes into the worlds of `mask`."""
        state, chosen = self._state, select(mask).repeat(self.settings.agents)
        self._dynamics.restart(state, chosen, plan)
        self._dynamics.sense_start(state, chosen)
        if self._has_obstacles:
            state.poses = self._poses(self.now, state.recent.rotors)
            state.frame_poses = state.frame_poses or state.poses.map(np.copy)
            state.trail = state.trail or self._cameras.blank_trail(state.poses)
            kept = state.frame_poses.arrays()
            for name, array in state.poses.arrays().items():
                chosen.put(kept[name], chosen.of(array))

    def _update_sensors(self, worlds: Worlds) -> None:
        if self.settings.outputs:
            due = self._state.recent.steps[:: self.agents] % self.settings.frame_every == 0
            chosen = select(due if isinstance(worlds, slice) else due & worlds)
            if not chosen.empty:
                self._cameras.take_frames(self._state, chosen.repeat(self.agents))

    def _observe(self, worlds: Worlds) -> Observation:
        return self._observations.read(self._state, self._dynamics.drones, self.now, worlds)

    def _any(self, flags: Array | bool) -> Mask:
        """Of each world's agents. One value for all drones stays one value."""
        if np.ndim(flags) == 0:
            return np.bool_(flags)  # type: ignore[return-value]
        return flags if self.agents == 1 else flags.reshape(-1, self.agents).any(axis=1)  # type: ignore[return-value, union-attr]

    def _all(self, flags: Array | bool) -> Mask:
        return ~self._any(np.logical_not(flags))

    def _mean(self, values: Any) -> Array:
        """Over each world's agents. One value stands for all drones."""
        if np.ndim(values) == 0:
            return np.zeros_like(self.counters[:, 0], np.float64) + values  # type: ignore[no-any-return]
        if np.shape(values)[:1] != (self.num_envs * self.agents,):
            raise InputError(
                f"a task's results need a row for each drone, not shape {np.shape(values)}"
            )
        if self.agents == 1:
            return cast("Array", values)
        mean: Array = values.reshape(-1, self.agents, *values.shape[1:]).mean(axis=1)
        return mean

    def _expert(self, now: Now) -> Array:
        vehicle = self._state.episode.vehicle
        return self._dynamics.commands.following(self.task.expert(now), now, vehicle)

    def _poses(self, now: Now, rotors: Array) -> Poses:
        body, props = now.to_scene(now.state[:, :7]), self.task.poses(now)
        return Poses(body, rotors, now.to_scene(props) if props.shape[1] else body[:, None][:, :0])

    def _plan(self, keys: Array, given: replay.Replay | None = None) -> Plan:
        """The planner's episodes, with the goal's image where the task asks for one."""
        plan = self._planner.plan(keys, given)
        episode, asked, state = plan.episode, plan.episode.task, plan.drones["state"].copy()
        if "goal_pose" in asked and self.settings.outputs:
            count, state[:, :7] = len(state), asked["goal_pose"]
            state[:, :3] += episode.spawn.station
            steps, dt = np.zeros(count, np.int64), self._dynamics.dt
            action, contacts = self._dynamics.idle(count)
            there = Now(
                state, action, steps, dt, episode.arrays(), contacts, self._dynamics.queries
            )
            turn = asked.get("goal_turn", np.tile((1.0, 0, 0, 0), (count, 1)))
            poses, gain = (
                self._poses(there, np.zeros(state[:, 13:].shape)),
                asked.get("goal_gain", 1.0),
            )
            episode.goal = self._cameras.goal_image(episode, poses, turn, gain)
        return plan

    def rotate_scenes(self) -> None:
        """Give new episodes the collection's next scenes. Running ones finish where they are."""
        self._require_open()
        self._rotate(self._state.rotation._replace(asked=self._state.rotation.asked + 1))

    def _prepare_to_step(self) -> None:
        if self._sites and (every := self.settings.rotate_every):
            asked, scheduled, steps = self._state.rotation
            if steps == every:
                self._release_scenes()
            if steps >= every and not self._sites.draining:
                scheduled, steps = scheduled + 1, 0
                self._rotate(Rotation(asked, scheduled))
            self._state.rotation = Rotation(asked, scheduled, steps + 1)

    def _rotate(self, rotation: Rotation) -> None:
        if self._sites is None:
            raise InputError("this environment has no scenes; give scenes= to rotate them")
        earlier = self._sites.current
        self._sites.turn_to(rotation.asked + rotation.scheduled)
        self._release_scenes()
        self._state.rotation = rotation
        if not np.array_equal(earlier, self._sites.current):
            self._plans.invalidate()

    def _release_scenes(self) -> None:
        if self._sites and self._sites.draining:
            self._sites.release(to_host(self._scenes()))

    def _scenes(self) -> Array:
        return cast("Array", self._state.episode.spawn.scene)[:: self.agents]

    @property
    def now(self) -> Now:
        """The drones at present, as the task sees them. Treat it as read-only."""
        return self._dynamics.now(self._state)

    # BatchEnv's own two arrays are in the record too.
    @property
    def counters(self) -> Array:
        return self._state.counters

    @counters.setter
    def counters(self, counters: Array) -> None:
        self._state.counters = counters

    @property
    def _waiting(self) -> Mask | None:
        return self._state.waiting

    @_waiting.setter
    def _waiting(self, waiting: Mask | None) -> None:
        self._state.waiting = waiting

    def _adopt(self, state: DroneState, engine: Engine | None = None) -> None:
        """Go on from that record. If it is on another device, `engine` runs the dynamics there."""
        self._state = state
        self._dynamics.attach(state, engine)

    def _saved(self) -> Arrays:
        state = self._state
        saved = dataclasses.replace(state, poses=None).arrays()
        saved |= {f"drones.{name}": a for name, a in self._dynamics.drones.get_state().items()}
        if self._sites:
            saved["digests"] = self._sites.digests(to_host(self._scenes()))
        # "stale" is part of the format: the worlds whose frames are yet to be rendered.
        stale, flight = np.zeros(self.num_envs, np.bool_), np.array([self._flight()])
        return saved | {"rotation": np.array(state.rotation), "stale": stale, "flight": flight}

    def _flight(self) -> str:
        """What gives a state's numbers their meaning, and does not show in their shapes."""
        settings, names = self.settings, (each.name for each in self._dynamics.drones.airframes)
        steps = f"{settings.command} commands every {self._dynamics.skip} × {settings.dt:g} s"
        return f"{type(self.task).__name__} with {', '.join(names)} under {steps}"

    def _restore(self, saved: Arrays) -> None:
        if saved["flight"][0] != self._flight():
            raise InputError(f"the state is of {saved['flight'][0]}, not {self._flight()}")
        index_array("the state's drone", saved["episode.drone"], (None,), len(self.settings.drones))
        if self._sites:
            index_array("the state's scene", saved["episode.scene"], (None,), len(self._sites))
            self._sites.require(saved["episode.scene"][:: self.agents], saved["digests"])
        drones = {n.removeprefix("drones."): a for n, a in saved.items() if n.startswith("drones.")}
        self._dynamics.detach_now()
        self._dynamics.drones.set_state(drones)
        arrays = self._dynamics.drones._storage.arrays
        self._adopt(dataclasses.replace(self._state.holding(saved), drones=arrays))
        self._planner.resize(self._state.episode.vehicle)
        if self._sites:
            self._rotate(Rotation(*saved["rotation"].tolist()))
        if self._has_obstacles:
            self._state.poses = self._poses(self.now, self._state.recent.rotors)
        self._update_sensors(saved["stale"])

    def __getstate__(self) -> object:
        """A renderer cannot be copied, so a copy is made anew and given this one's state."""
        return self._recipe, self.spec, self.get_state() if self._started else None

    def __setstate__(self, copied: Any) -> None:
        (task, num_envs, options), spec, state = copied
        DroneEnv.__init__(self, task, num_envs, **options)
        self.spec = spec
        if state is not None:
            self.set_state(state)

    def expert_actions(self) -> Array:
        """What the task's expert would do now, in this environment's command mode."""
        self._require_started("expert_actions")
        shape = self._action_low.shape
        return self._expert(self.now)[:, : shape[-1]].reshape(shape)

    def state_records(self) -> Arrays:
        """Each world's scene number, and in its frame the drones' states and the task's objects."""
        self._require_started("state_records")
        now, spawn = self.now, self._state.episode.spawn
        poses = self._poses(now, self._state.recent.rotors)
        velocity = now.to_scene(now.velocity) - spawn.origin
        state = np.concatenate([poses.body, velocity, now.state[:, 10:]], axis=1)
        shared = {"origin": spawn.origin, "heading": spawn.heading, "objects": poses.props}
        shared |= {} if spawn.scene is None else {"scene": spawn.scene}
        records = {"state": to_host(state).reshape(*self._action_low.shape[:-1], -1)}
        return records | {name: to_host(array[:: self.agents]) for name, array in shared.items()}

    def spawn_records(self) -> list[Description]:
        """How each world's episode began, as JSON values for `reset(options={"spawns": ...})`."""
        self._require_started("spawn_records")
        return replay.records(self._state.episode.visible().map(to_host), self.agents, self._sites)

    def mosaic(self, worlds: int = 16, columns: int | None = None) -> Pixels:
        """One (H, W, 3) uint8 picture of the first few worlds.

        Args:
            worlds: How many worlds to show.
            columns: The worlds in a row; by default the grid is about 16:10.
        """
        self._require_started("mosaic")
        count = min(whole_number("worlds", worlds, 1), self.num_envs)
        columns = columns if columns is None else whole_number("columns", columns, 1, count)
        return tile(self._views.draw(self._snapshot(count)), columns, gutter=4)

    def _draw(self) -> list[Pixels]:
        return list(self._views.draw(self._snapshot(self.num_envs)))

    def _snapshot(self, worlds: int) -> Snapshot:
        state, now = self._state, self.now
        poses = self._poses(now, state.recent.rotors)
        whole = Snapshot(state.episode.visible(), poses, now.state[:, :7], self.task.marker(now))
        return whole.map(lambda array: to_host(array[: worlds * self.agents]))

    def _viewer_snapshot(self, worlds: int) -> Arrays:
        arrays = self._snapshot(worlds).arrays()
        if self.settings.outputs:
            output, frames = newest_frames(self.settings, self._state, worlds)
            arrays[OBSERVED + output] = frames
        return arrays

    def _description(self) -> Description:
        settings, camera, drones = self.settings, self.settings.camera, list[dict[str, Any]]()
        for drone, airframe in zip(settings.drones, self._dynamics.drones.airframes, strict=True):
            cameras = [
                {"position": list(mount.position), "quaternion": list(mount.quaternion)}
                | {
                    "fov": mount.fov or (mount.lens or camera).fov,
                    "lens": (mount.lens or camera).model,
                }
                for mount in drone.cameras
            ]
            drones.append({"airframe": airframe.name, "cameras": cameras * bool(settings.outputs)})
            if not is_bundled(airframe):
                drones[-1]["parameters"] = airframe_keys(airframe)
        action = {"shape": list(self._action_low.shape[1:]), "low": -1.0, "high": 1.0}
        layout = [] if self.task.piloted else self._dynamics.commands.layout()
        return {
            "name": type(self.task).__name__,
            "observation": self._observations.description(),
            "action": action | {"command": settings.command, "layout": layout},
            "drones": drones,
        }

    def close_extras(self, **kwargs: object) -> None:
        self._renderer.close()
        if self._sites:
            self._sites.loaded.clear()


def _task_of(task: Task | type[Task], options: dict[str, object]) -> Task:
    """Takes the task's own out of `options`, and checks the names of the rest."""
    if not (isinstance(task, Task) or (isinstance(task, type) and issubclass(task, Task))):
        raise InputError(f"task must be a Task or its class, not {task!r}")
    own = option_names(task)
    for name in options:
        one_of("option", name, [*own, *OPTIONS, *_COMMON, "preset"])
    values = {name: options.pop(name) for name in own if name in options}
    if isinstance(task, type):
        return task(**values)
    return dataclasses.replace(task, **values) if values else copy.copy(task)  # type: ignore[type-var]


def _open_renderer(settings: Settings) -> Renderer:
    # With nothing to render, only tensor mode has a use for a device.
    wanted = settings.outputs or settings.backend in ("cuda", "optix")
    backend = settings.backend if wanted else "cpu"
    gpu = None if backend == "cpu" else settings.gpu  # training may want it for its networks
    return Renderer([], backend, device=gpu, threads=settings.threads)


def _warn_of_unused_scenes(count: int, resident: int) -> None:
    if count > resident:
        warnings.warn(
            f"only the first {resident} of {count:,} scenes are flown in: give rotate_every=STEPS "
            "to go through them all, or resident_scenes= for how many to hold at a time",
            SceneWarning,
            stacklevel=3,
        )
