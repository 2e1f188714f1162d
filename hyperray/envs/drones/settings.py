"""The options of a drone environment, and its presets."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hyperray.camera.camera import FOV_RANGE, Camera
from hyperray.camera.shutter import MAX_BLUR_SAMPLES
from hyperray.core.checks import one_of, positive_number, real_array, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.poses import checked_poses
from hyperray.core.settings import Check, Checked, Share, checked_by, positive, real, record, whole
from hyperray.drone.airframe_files import AirframeLike
from hyperray.drone.engine import COMMANDS
from hyperray.drone.fleet import Delay, delay_span
from hyperray.drone.imu import Imu
from hyperray.drone.randomization import Randomization
from hyperray.drone.sensors import Barometer, Gnss, Magnetometer, Rangefinder, checked_sensor
from hyperray.drone.spread import Spread, checked_spread
from hyperray.drone.wind import Wind
from hyperray.envs.arguments import flag
from hyperray.envs.drones.noise import Noise, checked_noise
from hyperray.planning.terrain import Altitude, checked_altitude
from hyperray.render.light_options import Bounces, ResponseLike, Samples, light_options_of
from hyperray.render.outputs import MAX_ANTIALIAS, QUALITIES, checked_outputs
from hyperray.scene.fields import of_type
from hyperray.scene.outdoors import DomeLike, SunLike

MAX_AGENTS = 64
MAX_CAMERAS = 16
MAX_HISTORY = 256
MAX_FRAME_SKIP = 1000

Flag = Annotated[bool, flag]
Span = Annotated[Delay, delay_span]
Angle = Annotated[float, real(0, math.pi)]


def rising(least: float = 0, most: float = 1000) -> Check:
    """For a task's option of the form (low, high)."""

    def check(name: str, value: Any) -> tuple[float, float]:
        low, high = real_array(name, value, (2,), float).tolist()
        if not least <= low <= high <= most:
            raise InputError(
                f"{name} must be a rising (low, high) in {least} to {most}, not {value}"
            )
        return low, high

    return check


def spanning(least: float, most: float) -> Check:
    """Likewise, where one number stands for both."""
    return lambda name, value: rising(least, most)(
        name, value if np.iterable(value) else (value, value)
    )


def _for_each_axis(name: str, value: Any, high: float) -> object:
    values = real_array(name, value, (...,))
    if values.shape not in ((), (3,)):
        raise InputError(f"a variation's {name} cannot have shape {values.shape}")
    for each in values.ravel():
        real_number(name, each, 0, high)
    return value


def _crash_speeds(name: str, value: Any) -> tuple[float, ...]:
    speeds = real_array(name, value, (...,), float, finite=False)
    if speeds.shape not in ((), (3,)) or not (speeds >= 0).all():
        raise InputError(
            f"{name} must be 0 m/s or more: one, or three for feet, body and propellers; "
            f"not {value}"
        )
    return tuple(np.broadcast_to(speeds, 3).tolist())


@dataclass(frozen=True)
class Mount:
    """A camera on an environment's drone.

    With a `lens` or `outputs` of its own, its images are observed apart from the others', with its
    number after their names, as in `range_1`. What is left as None is the environment's.

    Args:
        position: (3,), in the body frame, in metres.
        quaternion: (w, x, y, z), from camera to body.
        fov: The horizontal field of view in degrees.
        delay: How late its frames are: seconds, or a (low, high) to draw from.
        lens: Any `Camera`.
        outputs: The names of what it renders.
    """

    position: Sequence[float] = (0.0, 0.0, 0.0)
    quaternion: Sequence[float] = (1.0, 0.0, 0.0, 0.0)
    fov: float | None = None
    delay: Delay | None = None
    lens: Camera | None = None
    outputs: str | Sequence[str] | None = None

    def __post_init__(self) -> None:
        if isinstance(self.lens, Mapping):
            object.__setattr__(self, "lens", record("a mount's lens", self.lens, Camera))
        if (
            self.lens is not None
            and of_type("a mount's lens", self.lens, Camera).fov is None
            and self.fov
        ):
            raise InputError(f"{self.lens!r} has its own intrinsics, so its fov cannot be changed")
        if self.outputs is not None:
            object.__setattr__(self, "outputs", checked_outputs(self.outputs))
        real_array("a mount's position", self.position, (3,))
        real_array("a mount's quaternion", self.quaternion, (4,))
        checked_poses([*self.position, *self.quaternion], "the mount")
        for name in ("position", "quaternion"):
            object.__setattr__(self, name, tuple(map(float, getattr(self, name))))
        if self.fov is not None:
            real_number("a mount's fov", self.fov, *FOV_RANGE)
        if self.delay is not None:
            object.__setattr__(self, "delay", delay_span("a mount's delay", self.delay))


class CameraGroup(NamedTuple):
    """The mounts whose images are stacked in the observations named by `outputs` and `suffix`."""

    suffix: str
    camera: Camera
    outputs: tuple[str, ...]
    mounts: list[int]


@dataclass(frozen=True)
class Drone:
    """One kind of drone, for an environment's option `drones`.

    Args:
        airframe: A bundled airframe's name or a TOML file.
        model: A glTF file to draw, as for `drone_asset`.
        parameters: Values by name, in SI units, that replace the airframe's.
        cameras: Its cameras; by default the environment's.
    """

    airframe: AirframeLike = "crazyflie"
    _: KW_ONLY
    model: PathLike | None = None
    parameters: Mapping[str, ArrayLike] | None = None
    cameras: Sequence[Mount] | None = None


@dataclass(frozen=True, kw_only=True)
class Variation(Checked):
    """What each episode draws for its cameras and its look, each within ± the value.

    Args:
        fov: Each camera's field of view, in degrees.
        offset: Each camera's place, in metres along the body's axes: one number, or (3,).
        rotation: Each camera's turn, in radians about body x, y and z: one number, or (3,).
        gain: A share of the images' brightness.
        light_strength: A share of each light's strength.
        light_color: A share of each channel of the lights' colour.
        tint: A share of each channel of each material.
        object_color: Dyes the task's objects, in any colour at 1.
        object_shape: Whether the bundled tasks' gates and pads come in several shapes.
    """

    fov: Annotated[float, real(0, FOV_RANGE[1])] = 0.0
    offset: Annotated[float | Sequence[float], checked_by(_for_each_axis, 100)] = 0.0
    rotation: Annotated[float | Sequence[float], checked_by(_for_each_axis, math.tau)] = 0.0
    gain: Share = 0.0
    light_strength: Share = 0.0
    light_color: Share = 0.0
    tint: Share = 0.0
    object_color: Share = 0.0
    object_shape: Flag = False


_Bound = Annotated[float, lambda name, value: positive_number(f"the {name} bound", value)]


@dataclass(frozen=True, kw_only=True)
class Bounds(Checked):
    """An episode ends when a component passes its bound. None is no bound.

    Args:
        position: Metres from the task's target.
        velocity: In m/s, relative to the task's target.
        rates: The body rates, in rad/s.
        attitude: The angle of the turn from level and straight ahead, in radians.
    """

    position: _Bound | None = 1.0
    velocity: _Bound | None = 2.0
    rates: _Bound | None = 35.0
    attitude: _Bound | None = None


BOUNDS = {
    "default": Bounds(),
    "narrow": Bounds(velocity=10),
    "fast_learning": Bounds(position=5, velocity=10),
    "travel": Bounds(position=None, velocity=10),
}
PRESETS: dict[str, dict[str, object]] = {
    "crazyflie": {},
    "x500_fpv": {"drones": "x500", "draw_drone": True},
    "x500_fpv_imu": {
        "drones": "x500",
        "draw_drone": True,
        "imu": "x500_fpv_imu",
        "dt": 0.005,
        "seconds": 10.0,
        "start": "rest",
    },
    "sim_to_real": {
        "action_delay": (0.0, 0.04),
        "state_delay": (0.0, 0.01),
        "camera_delay": (0.02, 0.1),
        "wind": Wind(variation=1.5, gust=0.3),
        "spread": 0.1,
        "imu": "x500_fpv_imu",
        "noise": True,
        "quality": "baked",
        "camera_tilt": (0.0, 25.0),
        "variation": Variation(
            fov=5,
            offset=0.005,
            rotation=0.03,
            gain=0.2,
            light_strength=0.5,
            light_color=0.2,
            tint=0.2,
            object_color=1,
            object_shape=True,
        ),
    },
}


@dataclass(kw_only=True)
class Settings(Checked):
    """Every option, as the docstring of `DroneEnv` lists them."""

    scenes: Any = None
    dome: DomeLike | None = None
    sun: SunLike | None = None
    resident_scenes: Annotated[int, whole(1)] = 64
    rotate_every: Annotated[int, whole(1)] | None = None
    clearance: Annotated[float, positive(1e6)] = 0.4
    altitude: Annotated[Altitude, checked_altitude] | None = None

    agents: Annotated[int, whole(1, MAX_AGENTS)] = 1
    drones: Any = "crazyflie"
    dt: Annotated[float, positive(1e6)] = 0.01
    substeps: int = 1
    frame_skip: Annotated[int, whole(1, MAX_FRAME_SKIP)] | None = None
    seconds: Annotated[float, positive(1e6)] = 5.0
    command: Annotated[str, checked_by(one_of, COMMANDS)] = "motors"
    action_scale: ArrayLike | None = None
    autopilot: Flag = False
    start: float | str = 90
    bounds: Any = "default"
    imu: Imu | str | None = None
    action_noise: float = 0.0
    observation_noise: Mapping[str, float] | None = None
    parameters: Mapping[str, ArrayLike] | None = None
    randomization: Annotated[Randomization, checked_by(record, Randomization)] | None = None
    spread: Annotated[Spread | float, checked_spread] | None = None
    action_delay: Span | None = None
    state_delay: Span | None = None
    camera_delay: Span = 0.0
    wind: Annotated[Wind, checked_by(record, Wind)] | None = None
    downwash: Flag = False
    contact: Flag = False
    crash_speed: Annotated[Sequence[float], _crash_speeds] = (1.5, 0.5, 0.0)
    gnss: Annotated[Gnss | bool, checked_sensor] | None = None
    barometer: Annotated[Barometer | bool, checked_sensor] | None = None
    magnetometer: Annotated[Magnetometer | bool, checked_sensor] | None = None
    rangefinder: Annotated[Rangefinder | bool, checked_sensor] | None = None

    state: Annotated[str, checked_by(of_type, str)] = ""
    privileged: bool | str = False
    outputs: Any = ("rgb",)
    size: int | Sequence[int] = 32
    fov: float = 63.7817
    lens: Camera | None = None
    cameras: Sequence[Mount] = (Mount(),)
    variation: Annotated[Variation, checked_by(record, Variation)] = field(
        default_factory=Variation
    )
    camera_tilt: Annotated[float | Sequence[float], spanning(-90, 90)] = 0.0
    noise: Annotated[Noise | float | None, checked_noise] | None = None
    history: Annotated[int, whole(1, MAX_HISTORY)] = 1
    history_stride: Annotated[int, whole(1, MAX_HISTORY)] = 1
    frame_every: Annotated[int, whole(1, MAX_FRAME_SKIP)] = 1
    blur: Annotated[int, whole(1, MAX_BLUR_SAMPLES)] = 1
    far: float = 20.0
    draw_drone: Flag = False
    quality: Annotated[str, checked_by(one_of, QUALITIES)] = "medium"
    antialias: Annotated[int, whole(1, MAX_ANTIALIAS)] = 1
    samples: Samples | None = None
    bounces: Bounces | None = None
    denoise: Flag = False
    response: ResponseLike | None = None
    backend: str = "auto"
    gpu: int | None = None
    threads: int | None = None

    view: Annotated[str, checked_by(one_of, ("both", "onboard", "chase"))] = "both"
    view_size: Annotated[int, whole(1, 4096)] = 192

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.far != math.inf:
            positive_number("far", self.far)
        if not isinstance(self.privileged, bool | str):
            raise InputError(f"privileged must be True, False or a layout, not {self.privileged!r}")
        if isinstance(self.imu, Mapping):
            self.imu = record("imu", self.imu, Imu)
        if isinstance(self.start, str):
            one_of("start", self.start, ("hover", "rest", "ground"))
            if self.start == "ground" and not self.contact:
                raise InputError('start="ground" needs contact=True, or the ground is a crash')
        else:
            real_number("start", self.start, 0, 180)
        if not isinstance(self.bounds, Bounds | Mapping):
            self.bounds = BOUNDS[one_of("bounds", self.bounds, BOUNDS)]
        self.bounds = record("bounds", self.bounds, Bounds)
        outputs = [] if self.outputs is None else _several(self.outputs)
        self.outputs = checked_outputs(outputs) if outputs else ()
        if self.rotate_every and self.scenes is None:
            raise InputError("rotate_every needs scenes= to rotate through")
        self.drones = self._table()
        self.camera = self._camera()
        self.groups = self._groups()
        # (drones, cameras, 2): the least and the most, in seconds.
        self.camera_delays = np.array(
            [[mount.delay or self.camera_delay for mount in each.cameras] for each in self.drones]
        ) * bool(self.outputs)
        self.light = light_options_of(self)

    def _table(self) -> tuple[Drone, ...]:
        table = []
        for entry in _several(self.drones):
            is_record = isinstance(entry, Drone | Mapping)
            drone = record("a drone", entry, Drone) if is_record else Drone(entry)
            given = _several(self.cameras if drone.cameras is None else drone.cameras)
            mounts = tuple(record("a camera", each, Mount) for each in given)
            whole_number("the number of cameras", len(mounts), 1, MAX_CAMERAS)
            changes = {
                **of_type("parameters", self.parameters or {}, dict),
                **of_type("parameters", drone.parameters or {}, dict),
            }
            table.append(
                Drone(drone.airframe, model=drone.model, parameters=changes, cameras=mounts)
            )
        if len(counts := {len(drone.cameras or ()) for drone in table}) != 1:
            raise InputError(
                f"drones must list one or more, with equally many cameras, not {sorted(counts)}"
            )
        return tuple(table)

    def _groups(self) -> list[CameraGroup]:
        kinds, *others = ([(m.lens, m.outputs) for m in drone.cameras] for drone in self.drones)
        if any(each != kinds for each in others):
            raise InputError("the cameras of all drones must have the same lenses and outputs")
        if not self.outputs:
            if any(outputs for _, outputs in kinds):
                raise InputError("a mount's outputs replace the environment's, so give those too")
            return []
        shared = [number for number, kind in enumerate(kinds) if kind == (None, None)]
        return [CameraGroup("", self.camera, self.outputs, shared)] * bool(shared) + [
            CameraGroup(f"_{number}", lens or self.camera, outputs or self.outputs, [number])
            for number, (lens, outputs) in enumerate(kinds)
            if number not in shared
        ]

    def _camera(self) -> Camera:
        if self.lens is None:
            sides = _several(self.size)
            if len(sides) not in (1, 2) or isinstance(self.size, str):
                raise InputError(f"size must be one number or (width, height), not {self.size!r}")
            return Camera(sides[0], sides[-1], self.fov)
        own_fov = any(
            mount.fov and not mount.lens for drone in self.drones for mount in drone.cameras
        )
        if of_type("lens", self.lens, Camera).fov is None and (own_fov or self.variation.fov):
            raise InputError(f"{self.lens!r} has its own intrinsics, so its fov cannot be changed")
        return self.lens


def _several(value: Any) -> list[Any]:
    """Of an option that takes one item or a list."""
    return list(value) if np.iterable(value) and not isinstance(value, str | Mapping) else [value]


OPTIONS = tuple(each.name for each in fields(Settings))
