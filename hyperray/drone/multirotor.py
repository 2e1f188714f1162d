"""A batch of simulated quadrotors."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.camera.rig import RigImu
from hyperray.core.checks import (
    numeric_array,
    one_of,
    positive_number,
    real_array,
    real_number,
    whole_number,
)
from hyperray.core.errors import InputError
from hyperray.core.memory import require_memory
from hyperray.core.streams import keyed_uniform, stream_key
from hyperray.drone.airframes import Airframe, airframe_named
from hyperray.drone.engine import COMMANDS, SETTINGS, open_engine
from hyperray.drone.imu import Imu, chosen_imu, sensor_errors
from hyperray.drone.observations import NOISES, STANDARD, Moment, observe
from hyperray.drone.parameters import (
    Table,
    kernel_rows,
    merged,
    nominal_table,
    overridden,
    parameter_blocks,
)
from hyperray.drone.randomization import DRAWS, Randomization, randomized
from hyperray.drone.reference import Lissajous
from hyperray.render.backends.dlpack import on_device
from hyperray.scene.fields import of_type

POSITION, QUATERNION, VELOCITY = slice(0, 3), slice(3, 7), slice(7, 10)
BODY_RATES, ROTORS = slice(10, 13), slice(13, 17)

MAX_SUBSTEPS = 10_000


class Multirotor:
    """`count` drones that start at the origin: level, at rest, with their motors at hover.

    A step lasts `dt` seconds, in `substeps` Runge-Kutta steps. `action_noise` is the standard
    deviation of Gaussian noise on each action, fixed by `seed`. `drag` is in newtons per m/s:
    one number, or one for each body axis. `command` says what `step` takes. `imu` is an `Imu`, a
    rig's, or a preset's name. `parameters` replaces the airframe's values, for all or for each.
    """

    def __init__(
        self,
        airframe: str = "crazyflie",
        count: int = 1,
        dt: float = 0.01,
        *,
        substeps: int = 1,
        action_noise: float = 0.0,
        drag: ArrayLike = 0.0,
        seed: int = 0,
        command: str = "motors",
        imu: Imu | RigImu | str | None = None,
        parameters: Mapping[str, ArrayLike] | None = None,
        randomization: Randomization | None = None,
        history: int = 0,
        observation_noise: Mapping[str, float] | None = None,
        device: str = "cpu",
    ) -> None:
        self._airframe = airframe_named(airframe)
        count = whole_number("count", count, 1)
        widths = {"state": 17, "last_action": 4, "rotor_phase": 4, "disturbance": 6, "counters": 4}
        if command == "rates":
            widths["rate_change"] = 4
        if imu is not None:
            widths |= {"imu": 6, "imu_state": 18}
        self._history = whole_number("history", history, 0, 10_000)
        if history:
            widths["past"] = 8
        if randomization is not None:
            of_type("randomization", randomization, Randomization)
        self._randomization = randomization
        self._noise = {
            one_of("observation_noise", name, NOISES): real_number(name, value, 0)
            for name, value in _named("observation_noise", observation_noise).items()
        }
        require_memory(
            4 * count * (sum(widths.values()) + 13 * history), f"a batch of {count:,} drones"
        )
        self._dt = positive_number("dt", dt)
        self._substeps = whole_number("substeps", substeps, 1, MAX_SUBSTEPS)
        self._seed = whole_number("seed", seed, 0)
        settings = self._settings = np.zeros((), SETTINGS)
        settings["count"] = whole_number("count", count, 1, 2**31 - 1)
        settings["dt"], settings["substeps"] = self._dt, self._substeps
        settings["command"] = COMMANDS.index(one_of("command", command, COMMANDS))
        settings["action_noise"] = real_number("action_noise", action_noise, 0, 1e6)
        settings["keys"] = [stream_key(seed, use) for use in ("action noise", "imu", "start")]
        if imu is not None:
            settings["imu_errors"] = sensor_errors(chosen_imu(imu, self._dt), self._dt)

        self._engine = open_engine(one_of("device", device, ("cpu", "cuda")))
        arrays: dict[str, NDArray[Any]] = {
            name: np.zeros((count, width), np.uint32 if name == "counters" else np.float32)
            for name, width in widths.items()
        }
        if history:
            arrays["history"] = np.zeros((history, count, 13), np.float32)
        # The first reset wraps the episode round to 0.
        arrays["counters"][:, 0], arrays["counters"][:, 1] = np.arange(count), 2**32 - 1
        self._arrays: dict[str, NDArray[Any]] = {
            name: self._engine.place(array) for name, array in arrays.items()
        }
        self._state = self._arrays["state"]
        values = {"drag": drag, **_named("parameters", parameters)}
        self._nominal = overridden(nominal_table(self._airframe), values, count)
        self._adopt(self._nominal)
        self.reset()

    @property
    def airframe(self) -> Airframe:
        return self._airframe

    @property
    def count(self) -> int:
        return len(self._state)

    @property
    def dt(self) -> float:
        return self._dt

    @property
    def state(self) -> NDArray[np.float32]:
        """(N, 17), writable: position, quaternion, world velocity, body rates, rotor states.

        Steps change this array in place. Copy what you want to keep.
        """
        return self._state

    @state.setter
    def state(self, state: ArrayLike) -> None:
        self._engine.write(self._state, per_drone("state", state, self._state.shape))

    @property
    def last_action(self) -> NDArray[np.float32]:
        """(N, 4): the latest actions, clipped, without their noise; zero after a reset."""
        return self._arrays["last_action"]

    @property
    def rotor_phase(self) -> NDArray[np.float32]:
        """(N, 4): how far each propeller has turned, from 0 to 2π. It moves nothing."""
        return self._arrays["rotor_phase"]

    @property
    def disturbance(self) -> NDArray[np.float32]:
        """(N, 6), writable: a force in the world frame, and a torque in the body frame."""
        return self._arrays["disturbance"]

    @property
    def episodes(self) -> NDArray[np.int64]:
        """(N,): how often each drone has been reset."""
        return self._arrays["counters"][:, 1].astype(np.int64)

    @property
    def steps(self) -> NDArray[np.int64]:
        """(N,): steps since each drone's reset. Its time is `steps * dt`."""
        return self._arrays["counters"][:, 2].astype(np.int64)

    @property
    def imu(self) -> NDArray[np.float32]:
        """(N, 6): the accelerometer and the gyro, in the body frame; zero after a reset."""
        return self._array("imu")

    @property
    def imu_bias(self) -> NDArray[np.float32]:
        return self._array("imu_state")[:, :6]

    @property
    def parameters(self) -> Table:
        """Each drone's current parameters, as read-only arrays."""
        return {
            name: np.broadcast_to(rows, (self.count, *rows.shape[1:]))
            for name, rows in self._table.items()
        }

    def step(self, actions: ArrayLike) -> None:
        """Advance by `dt`. `actions` is (N, 4); for motors, -1 is the lowest and 1 the highest."""
        take = self._engine.borrow if on_device(actions) else per_drone
        commands = take("actions", actions, (self.count, 4))
        if self._history:
            self._settings["history_slot"] = (self._settings["history_slot"] + 1) % self._history
        self._run("step", commands=commands)

    def poses(self) -> NDArray[np.float32]:
        """(N, 7): a copy of the poses, on the drones' device."""
        poses: NDArray[np.float32] = self._engine.empty((self.count, 7), np.float32)
        self._run("copy_poses", poses=poses)
        return poses

    def observe(
        self,
        layout: str = STANDARD,
        *,
        reference: Lissajous | None = None,
        privileged: bool = False,
    ) -> NDArray[np.float32]:
        """(N, size): the blocks that `layout` joins with dots. Privileged ones have no noise."""
        if reference is not None:
            of_type("reference", reference, Lissajous)
        moment = Moment(
            lambda name: np.asarray(self._array(name)),
            self.parameters,
            self._nominal,
            self._airframe.command_range,
            int(self._settings["history_slot"]),
            self._dt,
            reference,
            privileged,
        )
        return observe(moment, of_type("layout", layout, str), self._noise, self._seed)

    def reset(self, mask: ArrayLike | None = None, *, sample: float | None = None) -> None:
        """Return drones to their start: all, or those where the (N,) boolean `mask` is true.

        With `sample`, the state is drawn at random, turned by up to that many degrees.
        """
        chosen, settings = self._chosen(mask), self._settings
        angle = 0 if sample is None else real_number("sample", sample, 0, 180)
        settings["sample_start"], settings["start_angle"] = sample is not None, math.radians(angle)
        settings["start_motors"] = 0.5 if angle == 90 else 1
        if self._randomization:
            upcoming = np.asarray(self._arrays["counters"])[:, :3] + np.array([0, 1, 0], np.uint32)
            upcoming[:, 2] = 0
            draws = keyed_uniform(self._seed, "randomization", upcoming, DRAWS)
            full_command = self._airframe.command_range[1]
            drawn = randomized(self._nominal, self._randomization, full_command, draws)
            self._adopt(merged(chosen, drawn, self._table))
        elif self._table is not self._nominal:
            self._adopt(
                self._nominal if chosen.all() else merged(chosen, self._nominal, self._table)
            )
        self._run("reset", mask=chosen)

    def override(self, mask: ArrayLike | None = None, **parameters: ArrayLike) -> None:
        """Change parameters of all drones, or of those in `mask`, until their next reset."""
        changed = overridden(self._table, parameters, self.count)
        self._adopt(merged(self._chosen(mask), changed, self._table))

    def _adopt(self, table: Table) -> None:
        rows = kernel_rows(table, self._airframe, self._dt, self._substeps)
        self._table, self._arrays["parameters"] = table, self._engine.place(parameter_blocks(rows))
        self._settings["shared_parameters"] = len(rows) == 1

    def _run(self, kernel: str, **arrays: NDArray[Any]) -> None:
        self._engine.run(kernel, self._arrays | arrays, self._settings)

    def _chosen(self, mask: ArrayLike | None) -> NDArray[np.bool]:
        chosen = np.ones(self.count, bool) if mask is None else np.array(mask)
        if chosen.dtype != bool or chosen.shape != (self.count,):
            raise InputError(
                f"mask must hold one boolean for each of the {self.count} drones, "
                f"not {chosen.dtype} of shape {chosen.shape}"
            )
        return chosen

    def _array(self, name: str) -> NDArray[np.float32]:
        if name not in self._arrays:
            cure = "imu=hyperray.Imu()" if "imu" in name else "history=1 or more"
            raise InputError(f"that needs drones that were made with {cure}")
        return self._arrays[name]

    def __repr__(self) -> str:
        return f"<Multirotor: {self.count:,} × {self._airframe.name}, dt={self._dt:g}>"


def _named(name: str, values: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if not isinstance(values, Mapping | None):
        raise InputError(f"{name} must be a dictionary by name, not {type(values).__name__}")
    return values or {}


def motor_driven(drones: Multirotor) -> Multirotor:
    """For a pilot whose actions are motor commands, which any other mode would misread."""
    command = COMMANDS[int(of_type("drones", drones, Multirotor)._settings["command"])]
    if command != "motors":
        raise InputError(f'a pilot needs drones with command="motors", not "{command}"')
    return drones


def per_drone(name: str, value: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """A finite array with a row per drone; an error names the drone."""
    try:
        return real_array(name, value, shape)
    except InputError as error:
        raise InputError(re.sub(rf"^{name}\[(\d+)\]", rf"{name} of drone \1", str(error))) from None


def target(name: str, value: ArrayLike, count: int, *shape: int) -> NDArray[np.float32]:
    """One value, or one per drone."""
    if numeric_array(name, value, (...,)).ndim > len(shape):
        return per_drone(name, value, (count, *shape))
    return real_array(name, value, shape)
