"""A batch of simulated multirotors."""

import re
from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray._dynamics import GUSTS_SIZE, HISTORY_REST, SETTINGS
from hyperray.camera.rig import RigImu
from hyperray.core.arrays import Arrays, OffHost, array_of
from hyperray.core.checks import (
    Scalar,
    broadcast,
    numeric_array,
    one_of,
    positive_number,
    real_array,
    real_number,
    whole_number,
)
from hyperray.core.errors import BackendError, InputError, install_extra
from hyperray.core.files import PathLike
from hyperray.core.memory import require_memory
from hyperray.core.selection import Selection
from hyperray.core.settings import record
from hyperray.core.streams import stream_key
from hyperray.drone.airframes import Airframe
from hyperray.drone.engine import COMMANDS, Engine
from hyperray.drone.fleet import Airframes, Delay, Fleet, Parameters, Variety, delay_span, named
from hyperray.drone.imu import Imu, chosen_imu, sensor_errors
from hyperray.drone.observations import NOISES, STANDARD, Moment, observe
from hyperray.drone.parameters import Table, overridden, settable
from hyperray.drone.randomization import Randomization
from hyperray.drone.reference import Lissajous
from hyperray.drone.sensors import (
    Barometer,
    Gnss,
    Magnetometer,
    Rangefinder,
    Sensors,
    checked_sensor,
)
from hyperray.drone.spread import Spread, checked_spread
from hyperray.drone.starts import Starter
from hyperray.drone.storage import Storage
from hyperray.drone.surroundings import Contact, OwnSurroundings, Surroundings
from hyperray.drone.wind import DRAGS, Wind
from hyperray.render.backends.dlpack import host_copy, on_device
from hyperray.scene.asset import Asset
from hyperray.scene.fields import of_type
from hyperray.scene.scene import Scene
from hyperray.scene.sources import load_scene

POSITION, QUATERNION, VELOCITY = slice(0, 3), slice(3, 7), slice(7, 10)
BODY_RATES, ROTORS = slice(10, 13), slice(13, None)

MAX_SUBSTEPS = 10_000
MAX_PER_WORLD = 1024
MAX_OBSTACLES = 64

# What drones must be made with, to have each array.
_MADE_WITH = {
    **dict.fromkeys(("imu", "imu_state"), "imu=hyperray.Imu()"),
    **dict.fromkeys(("history", "past"), "history=1 or more"),
    **dict.fromkeys(("wind", "mean_wind"), "wind=hyperray.Wind()"),
    "battery": "the parameter battery_cells",
    "contact": "scene= or obstacles=",
    "obstacle_poses": "obstacles=",
}


class Multirotor:
    """N simulated drones, which start at the origin: level, at rest, with their motors at hover.

    Args:
        airframe: A bundled airframe's name or a TOML file, or a list from which each reset draws.
        count: The number of drones, N.
        dt: The seconds in a step.
        substeps: The Runge-Kutta steps in each step. Too few for the motors' lag is an error.
        action_noise: The standard deviation of Gaussian noise on each action.
        drag: Linear drag in newtons per m/s: one number, or one for each body axis.
        seed: Fixes every random draw.
        command: What `step` takes: "motors", "rates", "ideal_rates", "velocity" or "position".
        imu: Adds an IMU with these errors: an `Imu`, a rig's, or a preset's name.
        parameters: Values by name, in SI units, that replace the airframe's. Each is for all drones
            or has a row for each. With a list of airframes it may be a list too.
        randomization: Draws a whole new airframe at each reset.
        history: The past steps that are kept for `observe`.
        observation_noise: Standard deviations in `observe`, for any of "position", "orientation",
            "linear_velocity", "angular_velocity" and "acceleration".
        device: "cpu", or "cuda" to keep the arrays on a GPU.
        action_delay: How late commands arrive: seconds, or a (low, high) to draw from at each
            reset.
        state_delay: How late the state in `observe` is, likewise.
        spread: Varies each episode's drone around its nominal values: a `Spread`, or one share.
        wind: The air's motion.
        per_world: Each this many consecutive drones feel one another's downwash.
        scene: A scene, or its name, that the drones can touch. It also gives ground effect.
        obstacles: Up to 64 assets that the drones can touch, which `obstacle_poses` moves.
        gnss: Adds a satellite receiver; True is the default one.
        barometer: Adds a barometer; True is the default one.
        magnetometer: Adds a magnetometer; True is the default one.
        rangefinder: Adds a rangefinder; True is the default one.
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
        action_delay: Delay | None = None,
        state_delay: Delay | None = None,
        spread: Spread | float | None = None,
        wind: Wind | None = None,
        per_world: int = 1,
        scene: Scene | PathLike | None = None,
        obstacles: Sequence[Asset] = (),
        gnss: Gnss | bool | None = None,
        barometer: Barometer | bool | None = None,
        magnetometer: Magnetometer | bool | None = None,
        rangefinder: Rangefinder | bool | None = None,
    ) -> None:
        count = whole_number("count", count, 1)
        self._history = whole_number("history", history, 0, 10_000)
        self._noise = {
            one_of("observation_noise", name, NOISES): real_number(name, value, 0)
            for name, value in named("observation_noise", observation_noise).items()
        }
        what = f"a batch of {count:,} drones"
        require_memory(4 * count * (35 + 13 * history), what)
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
        given = gnss, barometer, magnetometer, rangefinder
        sensors = Sensors(*map(checked_sensor, Sensors._fields, given))
        sensors.describe(settings, self._dt)
        settings["per_world"] = whole_number("per_world", per_world, 1, MAX_PER_WORLD)
        if count % per_world:
            raise InputError(f"{count} drones do not make worlds of {per_world} each")
        air = Wind() if wind is None else record("wind", wind, Wind)
        settings["wind"], has_air = air.kernel_record(), wind is not None or per_world > 1

        shared, variety = _variety(drag, action_delay, state_delay, randomization, spread)
        timing, moving_air = (self._dt, substeps), air.blows or per_world > 1
        self._fleet = fleet = Fleet(
            airframe, parameters, shared, variety, count, timing, moving_air
        )
        engine = open_engine(one_of("device", device, ("cpu", "cuda")))
        self._surroundings = around = _surroundings(scene, obstacles, count, device)
        if sensors.rangefinder and not around:
            raise InputError("a rangefinder needs a scene or obstacles to measure")
        fleet.pack(fleet.least_features(has_air or bool(around and around.is_solid)))

        rotors = fleet.features.rotors
        settings["actions"] = actions = 4 if command.endswith("rates") else rotors
        self._command_width = rotors if command == "motors" else 4
        widths = {"state": 13 + rotors, "last_action": actions, "rotor_phase": rotors}
        widths |= {"disturbance": 6, "counters": 4, "rate_change": 4 * (command == "rates")}
        widths |= {"imu": 6, "imu_state": 18} if imu is not None else {}
        widths |= {"mean_wind": 3, "wind": 3, "gusts": GUSTS_SIZE} if has_air else {}
        widths |= {"past": (4 + actions) * (history > 0), **sensors.widths}
        kept = sum((widths | fleet.features.widths).values()) + (actions + HISTORY_REST) * history
        require_memory(4 * count * kept, what)
        arrays: Arrays = {
            name: np.zeros((count, width), np.uint32 if name == "counters" else np.float32)
            for name, width in widths.items()
            if width
        }
        if history:
            arrays["history"] = np.zeros((history, count, actions + HISTORY_REST), np.float32)
        if around:
            arrays |= around.arrays(count)
            settings["obstacles"] = around.obstacles
        # The first reset wraps the episode round to 0.
        arrays["counters"][:, 0], arrays["counters"][:, 1] = np.arange(count), 2**32 - 1
        self._storage = Storage(engine, settings, arrays, fleet)
        self._starter = Starter(self._storage, fleet, self._seed)
        self._shares_air = per_world > 1
        self.reset()

    @property
    def airframe(self) -> Airframe:
        """The airframe's constants; the first one's, if there are several."""
        return self._fleet.airframes[0]

    @property
    def airframes(self) -> tuple[Airframe, ...]:
        """All the airframes from which a reset draws."""
        return self._fleet.airframes

    @property
    def airframe_indices(self) -> NDArray[np.int64]:
        """(N,): which of `airframes` each drone has."""
        return np.broadcast_to(self._storage.table()["airframe"], self.count).astype(np.int64)

    @property
    def count(self) -> int:
        """The number of drones, N."""
        return self._storage.count

    @property
    def dt(self) -> float:
        """The seconds in a step."""
        return self._dt

    @property
    def state(self) -> NDArray[np.float32]:
        """(N, 13 + rotors), writable: position, quaternion, velocity, body rates, rotor states.

        Steps change this array in place. Copy what you want to keep.
        """
        return self._array("state")

    @state.setter
    def state(self, state: ArrayLike) -> None:
        self._storage.engine.write(self.state, per_drone("state", state, self.state.shape))

    @property
    def last_action(self) -> NDArray[np.float32]:
        """The latest actions, clipped, without their noise; zero after a reset."""
        return self._storage.arrays["last_action"]

    @property
    def rotor_phase(self) -> NDArray[np.float32]:
        """(N, rotors): how far each propeller has turned, from 0 to 2π. It moves nothing."""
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
        """(N, 6): the true biases of the accelerometer and the gyro, in m/s² and rad/s."""
        return self._array("imu_state")[:, :6]

    @property
    def gnss(self) -> NDArray[np.float32]:
        """(N, 6): position and velocity. Like the next three, it is zero after a reset."""
        return self._array("gnss")

    @property
    def barometer(self) -> NDArray[np.float32]:
        """(N, 2): the height in metres, and the pressure in pascals."""
        return self._array("barometer")

    @property
    def magnetometer(self) -> NDArray[np.float32]:
        """(N, 3): microtesla, in the body frame."""
        return self._array("magnetometer")

    @property
    def rangefinder(self) -> NDArray[np.float32]:
        """(N, 1): metres."""
        return self._array("rangefinder")

    @property
    def battery(self) -> NDArray[np.float32]:
        """(N, 4): volts, amperes, the share of charge left (writable), and the commands' factor."""
        return self._array("battery")

    @property
    def wind(self) -> NDArray[np.float32]:
        """(N, 3): the air's velocity during the last step, with gusts and downwash."""
        return self._array("wind")

    @property
    def mean_wind(self) -> NDArray[np.float32]:
        """(N, 3), writable: each drone's wind without its gusts, until its next reset."""
        return self._array("mean_wind")

    @mean_wind.setter
    def mean_wind(self, wind: ArrayLike) -> None:
        self._array("mean_wind")
        if not any(self._storage.table()[name].any() for name in DRAGS):
            raise InputError("wind acts only through drag, and these drones have none")
        self._fill("mean_wind", wind)

    @property
    def obstacle_poses(self) -> NDArray[np.float32]:
        """(N, obstacles, 7), writable: where the obstacles move to during the next step."""
        return self._array("obstacle_poses")

    @obstacle_poses.setter
    def obstacle_poses(self, poses: ArrayLike) -> None:
        self._fill("obstacle_poses", poses)

    @property
    def contact(self) -> Contact:
        """What each drone touched during the last step, as a copy."""
        return Contact.of(self._storage.engine.readable(self._array("contact")).copy())

    @property
    def parameters(self) -> Table:
        """Each drone's current parameters, as read-only arrays."""
        table = self._storage.table()
        return {
            name: self._per_drone(table[name].copy()) for name in settable(self.airframe.rotors)
        }

    def step(self, actions: ArrayLike, *, voltage: ArrayLike | None = None) -> None:
        """Advance by `dt`.

        Args:
            actions: For "motors", (N, rotors) from −1 to 1. For "rates" and "ideal_rates", (N, 4)
                collective thrust and body rates from −1 to 1. For "velocity", (N, 4) m/s in the
                heading frame and a yaw rate in rad/s. For "position", (N, 4) metres and a yaw in
                radians.
            voltage: Volts in place of the battery's during this step: one number, or (N,).
        """
        storage, around, count = self._storage, self._surroundings, self.count
        take = storage.engine.borrow if on_device(actions) else per_drone
        inputs = {"commands": take("actions", actions, (count, self._command_width))}
        if voltage is not None:
            inputs["voltage"] = self._voltage(voltage)
        if self._history:
            storage.turn_history()
        if self._shares_air:
            inputs["downwash"] = storage.engine.empty((count, 3), np.float32)
            storage.run("downwash", downwash=inputs["downwash"])
        is_late, is_solid = "late_state" in storage.arrays, "contact" in storage.arrays
        if is_late or is_solid:
            inputs["before"] = storage.engine.empty(self.state.shape, np.float32)
        if around and is_solid:
            around.step(storage, **inputs)
        else:
            storage.run("step", **inputs)
        if is_late or "sensor_drift" in storage.arrays:
            self._sense(before=inputs.get("before"))

    def _voltage(self, voltage: ArrayLike) -> NDArray[np.float32]:
        if on_device(voltage):
            borrowed = self._storage.engine.borrow("voltage", voltage, (self.count,))
            return cast("NDArray[np.float32]", borrowed)
        volts = target("voltage", voltage, self.count)
        if volts.min() < 0:
            raise InputError(f"voltage must be at least 0, not {volts.min():g}")
        return np.full(self.count, volts, np.float32)

    def _sense(self, **inputs: object) -> None:
        if self._surroundings and "rangefinder" in self._storage.arrays:
            inputs["beam_ranges"] = self._surroundings.beam_ranges(self._storage)
        self._storage.run("sense", **inputs)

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
        """(N, size) observations.

        Args:
            layout: The names of blocks, joined by dots. The default is
                "Position.OrientationRotationMatrix.LinearVelocity.AngularVelocity".
            reference: The path that the tracking blocks follow; by default the origin.
            privileged: Whether to leave out noise, biases and delay.
        """
        if reference is not None:
            of_type("reference", reference, Lissajous)
        moment = Moment(
            lambda name: self._storage.engine.readable(self._array(name)),
            self._storage.table,
            int(self._storage.settings["history_slot"]),
            self._dt,
            reference,
            privileged,
            not privileged and "late_state" in self._storage.arrays,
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
        """Return drones to their start.

        Args:
            mask: (N,) booleans that choose the drones; by default all.
            sample: Draw the state at random, turned by up to this many degrees.
            seeds: One seed, or (N,). The drones begin episode 0 anew, and their draws follow from
                their seed and agent number, not from their place in the batch.
            agents: Those agent numbers: one, or (N,).
            airframes: Indices into `airframes`, in place of a draw: one, or (N,).
        """
        if on_device(mask) and seeds is None and airframes is None:
            self._starter.reset_on_device(mask, sample)
        else:
            self._starter.reset(self._chosen(mask), sample, seeds, agents, airframes)

    def override(self, mask: ArrayLike | None = None, **parameters: ArrayLike) -> None:
        """Change some drones' parameters until their next reset.

        Args:
            mask: (N,) booleans that choose the drones; by default all.
            **parameters: Values by name in SI units, each for all drones or with a row for each.
        """
        chosen = self._chosen(mask)
        storage = self._storage
        changed = overridden(storage.table(), parameters, self.count)
        if (needed := storage.features.covering(changed, self._dt)) != storage.features:
            storage.grow(needed)
        tables = changed, storage.table(known=True)
        if chosen.mask.all():
            storage.adopt(self._fleet.fit(*tables))
        elif not chosen.empty:
            own = ({n: chosen.of(self._per_drone(rows)) for n, rows in t.items()} for t in tables)
            storage.refit(chosen, self._fleet.fit(*own))

    def get_state(self) -> Arrays:
        """A copy of all that changes, as plain arrays."""
        return self._storage.saved()

    def set_state(self, state: Mapping[str, ArrayLike]) -> None:
        """Continue exactly from a saved state.

        Args:
            state: The `get_state` of drones that were made with the same arguments.
        """
        self._storage.restore(state)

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
            cure = _MADE_WITH.get(name, f"{name}=True")
            raise InputError(f"that needs drones that were made with {cure}")
        return self._storage.arrays[name]

    def _fill(self, name: str, values: ArrayLike) -> None:
        array = self._array(name)
        checked = broadcast(name, real_array(name, values, (..., array.shape[-1])), array.shape)
        self._storage.engine.write(array, checked)

    def __repr__(self) -> str:
        names = " or ".join(airframe.name for airframe in self.airframes)
        return f"<Multirotor: {self.count:,} × {names}, dt={self._dt:g}>"


def _variety(
    drag: ArrayLike,
    action_delay: Delay | None,
    state_delay: Delay | None,
    randomization: Randomization | None,
    spread: Spread | float | None,
) -> tuple[dict[str, ArrayLike], Variety]:
    """The parameters among these arguments, and what is drawn."""
    shared = {} if isinstance(drag, int | float) and drag == 0 else {"drag": drag}
    spans = {}
    for name, delay in {"action_delay": action_delay, "state_delay": state_delay}.items():
        if delay is not None:
            low, high = delay_span(name, delay)
            if low < high:
                spans[name] = low, high
            else:
                shared[name] = low
    if randomization is not None:
        of_type("randomization", randomization, Randomization)
    widths = None if spread is None else checked_spread("spread", spread)
    return shared, Variety(randomization, spans, widths)


def _surroundings(
    scene: object, obstacles: Sequence[Asset], count: int, device: str
) -> Surroundings | None:
    if isinstance(scene, Surroundings):  # an environment's
        return scene
    if not isinstance(obstacles, list | tuple) or len(obstacles) > MAX_OBSTACLES:
        raise InputError(f"obstacles must be a list of up to {MAX_OBSTACLES} assets")
    assets = [of_type("an obstacle", each, Asset) for each in obstacles]
    if scene is not None and not isinstance(scene, Scene):
        scene = load_scene(scene)  # type: ignore[arg-type]
    return OwnSurroundings(scene, assets, count, device) if scene or assets else None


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
