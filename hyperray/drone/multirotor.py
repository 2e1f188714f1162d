"""A batch of simulated quadrotors."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray._dynamics import SETTINGS
from hyperray.camera.rig import RigImu
from hyperray.core.arrays import Arrays, OffHost, array_of
from hyperray.core.checks import (
    Scalar,
    numeric_array,
    one_of,
    positive_number,
    real_array,
    real_number,
    whole_number,
)
from hyperray.core.errors import BackendError, InputError, install_extra
from hyperray.core.memory import require_memory
from hyperray.core.selection import Selection
from hyperray.core.streams import stream_key
from hyperray.drone.airframes import Airframe
from hyperray.drone.engine import COMMANDS, Engine
from hyperray.drone.fleet import Airframes, Fleet, Parameters, named
from hyperray.drone.imu import Imu, chosen_imu, sensor_errors
from hyperray.drone.observations import NOISES, STANDARD, Moment, observe
from hyperray.drone.parameters import SETTABLE, Table, overridden
from hyperray.drone.randomization import Randomization
from hyperray.drone.reference import Lissajous
from hyperray.drone.starts import Starter
from hyperray.drone.storage import Storage
from hyperray.render.backends.dlpack import host_copy, on_device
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
    With a list of airframes each reset draws one, and `parameters` may be a list too.
    """

    def __init__(
        self,
        airframe: Airframes = "crazyflie",
        count: int = 1,
        dt: float = 0.01,
        *,
        substeps: int = 1,
        action_noise: float = 0.0,
        drag: ArrayLike = 0.0,
        seed: int = 0,
        command: str = "motors",
        imu: Imu | RigImu | str | None = None,
        parameters: Parameters = None,
        randomization: Randomization | None = None,
        history: int = 0,
        observation_noise: Mapping[str, float] | None = None,
        device: str = "cpu",
    ) -> None:
        count = whole_number("count", count, 1)
        widths = {"state": 17, "last_action": 4, "rotor_phase": 4, "disturbance": 6, "counters": 4}
        if command == "rates":
            widths["rate_change"] = 4
        if imu is not None:
            widths |= {"imu": 6, "imu_state": 18}
        self._history = whole_number("history", history, 0, 10_000)
        if history:
            widths["past"] = 8
        self._noise = {
            one_of("observation_noise", name, NOISES): real_number(name, value, 0)
            for name, value in named("observation_noise", observation_noise).items()
        }
        require_memory(
            4 * count * (sum(widths.values()) + 13 * history), f"a batch of {count:,} drones"
        )
        self._dt = positive_number("dt", dt)
        substeps = whole_number("substeps", substeps, 1, MAX_SUBSTEPS)
        self._seed = whole_number("seed", seed, 0)
        settings = np.zeros((), SETTINGS)
        settings["count"] = whole_number("count", count, 1, 2**31 - 1)
        settings["dt"], settings["substeps"] = self._dt, substeps
        settings["command"] = COMMANDS.index(one_of("command", command, COMMANDS))
        settings["action_noise"] = real_number("action_noise", action_noise, 0, 1e6)
        settings["keys"] = [stream_key(seed, use) for use in ("action noise", "imu", "start")]
        if imu is not None:
            errors = sensor_errors(chosen_imu(imu, self._dt), self._dt)
            settings["accelerometer"], settings["gyro"] = errors

        self._fleet = Fleet(airframe, parameters, drag, randomization, count, self._dt, substeps)
        engine = open_engine(one_of("device", device, ("cpu", "cuda")))
        arrays: Arrays = {
            name: np.zeros((count, width), np.uint32 if name == "counters" else np.float32)
            for name, width in widths.items()
        }
        if history:
            arrays["history"] = np.zeros((history, count, 13), np.float32)
        # The first reset wraps the episode round to 0.
        arrays["counters"][:, 0], arrays["counters"][:, 1] = np.arange(count), 2**32 - 1
        self._storage = Storage(engine, settings, arrays, self._fleet.nominal)
        self._starter = Starter(self._storage, self._fleet, self._seed)
        self.reset()

    @property
    def airframe(self) -> Airframe:
        """The first, if there are several."""
        return self._fleet.airframes[0]

    @property
    def airframes(self) -> tuple[Airframe, ...]:
        return self._fleet.airframes

    @property
    def airframe_indices(self) -> NDArray[np.int64]:
        """(N,): which of `airframes` each drone has."""
        return np.broadcast_to(self._storage.table()["airframe"], self.count).astype(np.int64)

    @property
    def count(self) -> int:
        return self._storage.count

    @property
    def dt(self) -> float:
        return self._dt

    @property
    def state(self) -> NDArray[np.float32]:
        """(N, 17), writable: position, quaternion, world velocity, body rates, rotor states.

        Steps change this array in place. Copy what you want to keep.
        """
        return self._array("state")

    @state.setter
    def state(self, state: ArrayLike) -> None:
        self._storage.engine.write(self.state, per_drone("state", state, self.state.shape))

    @property
    def last_action(self) -> NDArray[np.float32]:
        """(N, 4): the latest actions, clipped, without their noise; zero after a reset."""
        return self._storage.arrays["last_action"]

    @property
    def rotor_phase(self) -> NDArray[np.float32]:
        """(N, 4): how far each propeller has turned, from 0 to 2π. It moves nothing."""
        return self._storage.arrays["rotor_phase"]

    @property
    def disturbance(self) -> NDArray[np.float32]:
        """(N, 6), writable: a force in the world frame, and a torque in the body frame."""
        return self._storage.arrays["disturbance"]

    @property
    def episodes(self) -> NDArray[np.int64]:
        """(N,): how often each drone has been reset."""
        return self._storage.read("counters")[:, 1].astype(np.int64)

    @property
    def steps(self) -> NDArray[np.int64]:
        """(N,): steps since each drone's reset. Its time is `steps * dt`."""
        return self._storage.read("counters")[:, 2].astype(np.int64)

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
        table = self._storage.table()
        return {name: self._per_drone(table[name].copy()) for name in SETTABLE}

    def step(self, actions: ArrayLike) -> None:
        """Advance by `dt`. `actions` is (N, 4); for motors, -1 is the lowest and 1 the highest."""
        take = self._storage.engine.borrow if on_device(actions) else per_drone
        commands = take("actions", actions, (self.count, 4))
        if self._history:
            self._storage.turn_history()
        self._storage.run("step", commands=commands)

    def poses(self) -> NDArray[np.float32]:
        """(N, 7): a copy of the poses, on the drones' device."""
        poses: NDArray[np.float32] = self._storage.engine.empty((self.count, 7), np.float32)
        self._storage.run("copy_poses", poses=poses)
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
            lambda name: self._storage.engine.readable(self._array(name)),
            self._storage.table,
            int(self._storage.settings["history_slot"]),
            self._dt,
            reference,
            privileged,
        )
        return observe(moment, of_type("layout", layout, str), self._noise, self._normals)

    def reset(
        self,
        mask: ArrayLike | None = None,
        *,
        sample: float | None = None,
        seeds: ArrayLike | None = None,
        agents: ArrayLike = 0,
        airframes: ArrayLike | None = None,
    ) -> None:
        """Return drones to their start: all, or those where the (N,) boolean `mask` is true.

        With `sample`, the state is drawn at random, turned by up to that many degrees. With `seeds`
        they begin episode 0 anew, and their draws follow from their seed and agent number, not
        from their place. `airframes` are indices, in place of a draw. All three broadcast to (N,).
        """
        if on_device(mask) and seeds is None and airframes is None:
            self._starter.reset_on_device(mask, sample)
        else:
            self._starter.reset(self._chosen(mask), sample, seeds, agents, airframes)

    def override(self, mask: ArrayLike | None = None, **parameters: ArrayLike) -> None:
        """Change parameters of all drones, or of those in `mask`, until their next reset."""
        chosen = self._chosen(mask)
        changed = overridden(self._storage.table(), parameters, self.count)
        if chosen.mask.all():
            self._storage.adopt(self._fleet.fit(changed))
        elif not chosen.empty:
            table = {name: chosen.of(self._per_drone(rows)) for name, rows in changed.items()}
            self._storage.refit(chosen, self._fleet.fit(table))

    def get_state(self) -> Arrays:
        """A copy of all that changes, as plain arrays."""
        return self._storage.saved()

    def set_state(self, state: Mapping[str, ArrayLike]) -> None:
        """Continue exactly from `get_state` of drones that were made with the same arguments."""
        self._storage.restore(state, self._fleet)

    def _plan(
        self,
        slots: NDArray[np.integer],
        seeds: NDArray[np.integer],
        agents: NDArray[np.integer],
        episodes: NDArray[np.integer],
        sample: float | None = None,
        airframes: NDArray[np.integer] | None = None,
    ) -> Arrays:
        """The starts of any number of episodes, for `_begin`. No drone changes."""
        return self._starter.draw(slots, seeds, agents, episodes, sample, airframes)

    def _begin(self, chosen: Selection, starts: Arrays) -> None:
        self._starter.begin(chosen, starts)

    def _normals(self, purpose: str, size: int) -> NDArray[np.float32]:
        """(N, size) standard normal draws, which depend on each drone's key, episode and step."""
        storage, groups = self._storage, -(-size // 4)
        noise = storage.engine.empty((groups, self.count, 4), np.float32)
        storage.settings["noise_key"] = stream_key(self._seed, purpose)
        storage.settings["noise_groups"] = groups
        storage.run("draw_noise", noise=noise)
        return storage.engine.readable(noise).swapaxes(0, 1).reshape(self.count, -1)[:, :size]

    def _per_drone(self, rows: NDArray[Scalar]) -> NDArray[Scalar]:
        return np.broadcast_to(rows, (self.count, *rows.shape[1:]))

    def _chosen(self, mask: ArrayLike | None) -> Selection:
        chosen = np.ones(self.count, bool) if mask is None else host_copy("mask", mask)
        if chosen.dtype != bool or chosen.shape != (self.count,):
            raise InputError(
                f"mask must hold one boolean for each of the {self.count} drones, "
                f"not {chosen.dtype} of shape {chosen.shape}"
            )
        return Selection(chosen)

    def _array(self, name: str) -> NDArray[np.float32]:
        if name not in self._storage.arrays:
            cure = "imu=hyperray.Imu()" if "imu" in name else "history=1 or more"
            raise InputError(f"that needs drones that were made with {cure}")
        return self._storage.arrays[name]

    def __repr__(self) -> str:
        names = " or ".join(airframe.name for airframe in self.airframes)
        return f"<Multirotor: {self.count:,} × {names}, dt={self._dt:g}>"


def motor_driven(drones: Multirotor) -> Multirotor:
    """For a pilot whose actions are motor commands, which any other mode would misread."""
    command = COMMANDS[int(of_type("drones", drones, Multirotor)._storage.settings["command"])]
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
    if isinstance(value, OffHost):
        return array_of(value, np.float32)
    if numeric_array(name, value, (...,)).ndim > len(shape):
        return per_drone(name, value, (count, *shape))
    return real_array(name, value, shape)


def open_engine(device: str) -> Engine:
    if device == "cpu":
        return Engine()
    try:
        from hyperray.drone.cuda_engine import CudaEngine
    except ModuleNotFoundError:
        raise BackendError(f"device='cuda' needs cuda-bindings; {install_extra('cuda')}") from None
    return CudaEngine()
