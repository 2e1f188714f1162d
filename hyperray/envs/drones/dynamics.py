"""Flies the drones of all worlds: from an action to the next state."""

import dataclasses
import math
from typing import Any

import numpy as np

from hyperray._dynamics import CONTACT_SIZE
from hyperray.core.arrays import Array, array_of, lookup
from hyperray.core.errors import InputError
from hyperray.core.selection import Selection
from hyperray.drone.autopilot import Autopilot
from hyperray.drone.engine import Engine
from hyperray.drone.imu import Imu
from hyperray.drone.multirotor import ROTORS, Multirotor
from hyperray.drone.parameters import nominal_table, overridden
from hyperray.drone.sensors import KINDS
from hyperray.envs.drones.commands import Commands, motor_actions
from hyperray.envs.drones.now import Now
from hyperray.envs.drones.observations import Observations
from hyperray.envs.drones.queries import Queries
from hyperray.envs.drones.settings import Settings
from hyperray.envs.drones.solids import Solids, blended_poses, worse_contacts
from hyperray.envs.drones.state import DroneState, Plan, Recent, Rotation
from hyperray.envs.drones.task import Task, later_hook


class Dynamics:
    """A step of the environment lasts `dt`, and is `skip` steps of the Multirotor."""

    queries: Queries | None = None

    def __init__(
        self, settings: Settings, worlds: int, task: Task, observations: Observations, props: int
    ) -> None:
        self._task, rate = task, task.rate
        self._applied_actions = later_hook(task, "applied_actions")
        self._wrench = later_hook(task, "wrench")
        slow = rate is not None and settings.command in ("velocity", "position")
        self.skip = settings.frame_skip or (
            max(1, round(1 / (rate or 1) / settings.dt)) if slow else 1
        )
        self.dt, self._settings = settings.dt * self.skip, settings
        self._has_imu = settings.imu is not None or observations.needs_imu
        self._action_depth = observations.action_depth
        if settings.autopilot and settings.command != "position":
            raise InputError(f'the autopilot takes command="position", not "{settings.command}"')
        # A sensor that a layout names is there without being asked for, as the IMU is.
        sensors: dict[str, Any] = {
            name: getattr(settings, name) or kind.__name__ in observations.blocks
            for name, kind in KINDS.items()
        }
        has_scene, self.solids = settings.scenes is not None or bool(settings.outputs), None
        if settings.start == "ground" and not has_scene:
            raise InputError('start="ground" needs scenes= to stand in')
        if (settings.contact or sensors["rangefinder"]) and (has_scene or props):
            self.solids = Solids(has_scene, props, settings.contact)
        self.drones = Multirotor(
            [drone.airframe for drone in settings.drones],
            worlds * settings.agents,
            settings.dt,
            substeps=settings.substeps,
            command="motors" if settings.autopilot else settings.command,
            action_noise=settings.action_noise,
            imu=(settings.imu or Imu()) if self._has_imu else None,
            parameters=[drone.parameters for drone in settings.drones],
            randomization=settings.randomization,
            history=observations.drone_depth,
            observation_noise=settings.observation_noise,
            action_delay=settings.action_delay,
            state_delay=settings.state_delay,
            spread=settings.spread,
            wind=settings.wind,
            per_world=settings.agents if settings.downwash else 1,
            scene=self.solids,  # type: ignore[arg-type]
            **sensors,
        )
        airframes = self.drones.airframes
        for drone, airframe in zip(settings.drones, airframes, strict=True):
            # A row for each drone would tie a world to its place in the batch, so it is refused.
            overridden(nominal_table(airframe), drone.parameters, 1)
        self.commands = Commands(settings, self.drones, self.skip)
        self._autopilot = Autopilot(self.drones) if settings.autopilot else None
        spins = [math.tau / 60 * f.full_scale_rpm / f.command_range[1] for f in airframes]
        self._rotor_sweeps = np.array(spins) * self.dt  # radians a step, for a rotor state of 1

    def blank_state(self, plan: Plan) -> DroneState:
        """With arrays shaped like those of `plan`, which has a row for each drone."""
        count, widths = self.drones.count, (self.commands.width * self._action_depth, 6)
        actions, imu = (np.zeros((count, width), np.float32) for width in widths)
        (action, contacts), rotors = (
            self.idle(count),
            np.zeros((count, self.drones.airframe.rotors)),
        )
        return DroneState(
            counters=np.zeros((count // self._settings.agents, 3), np.uint32),
            waiting=None,
            rotation=Rotation(),
            episode=plan.episode.map(np.copy),
            drones=self.drones._storage.arrays,
            autopilot=self._autopilot._memory if self._autopilot else None,
            recent=Recent(np.zeros(count, np.int64), action, actions, imu, rotors, contacts),
            frames={},
        )

    def idle(self, count: int) -> tuple[Array, Array | None]:
        """The action and the contacts of drones that have yet to move."""
        contacts = np.zeros((count, CONTACT_SIZE), np.float32) if self._settings.contact else None
        return np.zeros((count, self.commands.width), np.float32), contacts

    def attach(self, state: DroneState, engine: Engine | None = None) -> None:
        """Make the Multirotor and the autopilot work on that record, on that engine's device."""
        storage = self.drones._storage
        storage.arrays, storage.engine = state.drones, engine or storage.engine
        if self._autopilot and state.autopilot:
            self._autopilot._memory = state.autopilot

    def now(self, state: DroneState) -> Now:
        """Later steps leave its state, action and steps as they are. All share one `episode`."""
        recent, episode = state.recent, state.episode.by_name
        return Now(
            self.drones.state,
            recent.action,
            recent.steps,
            self.dt,
            episode,
            recent.contacts,
            self.queries,
        )

    def detach_now(self) -> None:
        """The Multirotor writes its state in place, so give it a copy that no `Now` shares."""
        self.drones._storage.arrays["state"] = self.drones.state.copy()

    def restart(self, state: DroneState, chosen: Selection, plan: Plan) -> None:
        """Begin the chosen drones' episodes, from a row each."""
        self.detach_now()
        self.drones._begin(chosen, plan.drones)
        episode = state.episode.arrays()
        for name, rows in plan.episode.arrays().items():
            chosen.put(episode[name], rows)
        state.recent = state.recent.map(lambda array: array.copy())
        for array in state.recent.arrays().values():
            chosen.put(array, 0)
        if self._settings.command == "motors" and self._action_depth:
            held = motor_actions(plan.drones["state"], plan.episode.vehicle, plan.drones)
            chosen.put(state.recent.actions, np.concatenate([held] * self._action_depth, axis=1))
        if state.autopilot:
            chosen.put(state.autopilot.episodes, -1)

    def sense_start(self, state: DroneState, chosen: Selection) -> None:
        """After `restart`: the objects' first poses, and the sensors' first readings."""
        arrays = state.drones
        if self.solids and self.solids.obstacles:
            poses = chosen.of(self._task.poses(self.now(state)))
            chosen.put(arrays["obstacle_poses"], poses)
            chosen.put(arrays["earlier_poses"], poses.reshape(-1, 7 * self.solids.obstacles))
        if "sensor_drift" in arrays:
            if self.solids:
                self.solids.follow(state.episode, arrays)
            self.drones._sense(mask=chosen.mask)

    def advance(self, state: DroneState, before: Now, actions: Array) -> None:
        """One step, under a row of actions for each drone."""
        drones, recent = self.drones, state.recent
        obeyed = self._applied_actions(before, actions)
        if obeyed is not actions:
            obeyed = np.clip(_rows("applied_actions", obeyed, actions.shape), -1, 1)
        command, sensed = self.commands.of(obeyed, before), 0 * recent.imu
        if (wrench := self._wrench(before)) is not None:
            steady = state.drones["disturbance"].copy()
            state.drones["disturbance"][...] = steady + _rows("wrench", wrench, steady.shape)
        self.detach_now()
        contacts, props = None if recent.contacts is None else 0 * recent.contacts, None
        if self.solids:
            self.solids.follow(state.episode, state.drones)
            if self.solids.obstacles:
                ahead = dataclasses.replace(before, steps=before.steps + 1)
                props = drones.obstacle_poses.copy(), self._task.poses(ahead)
        for done in range(self.skip):  # the controllers and physics are in native/shared/dynamics
            if props:
                drones.obstacle_poses[...] = blended_poses(*props, (done + 1) / self.skip)
            if self._autopilot:
                drones.step(self._autopilot.actions(command[:, :3], yaw=command[:, 3]))
            else:
                drones.step(command)
            if self._has_imu:
                sensed += drones.imu
            if contacts is not None and self.solids:
                contacts = worse_contacts(contacts, state.drones["contact"])
        if wrench is not None:
            state.drones["disturbance"][...] = steady
        history = recent.actions
        if self._action_depth:
            history = np.concatenate([actions, history[:, : -self.commands.width]], axis=1)
        sweeps = lookup(self._rotor_sweeps, state.episode.vehicle.drone)
        rotors = recent.rotors + drones.state[:, ROTORS] * sweeps[:, None]
        state.recent = Recent(
            recent.steps + 1, actions, history, sensed / self.skip, rotors, contacts
        )
        if state.episode.motors is not None:
            state.episode.motors[...] = drones.last_action


def _rows(hook: str, values: Array, shape: tuple[int, ...]) -> Array:
    if np.shape(values) != shape:
        raise InputError(f"a task's {hook} must have shape {shape}, not {np.shape(values)}")
    return array_of(values, np.float32)
