"""The options of a drone environment, and its presets."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass, field, fields
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from hyperray.camera.camera import FOV_RANGE, Camera
from hyperray.camera.shutter import MAX_BLUR_SAMPLES
from hyperray.core.checks import one_of, positive_number, real_array, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.poses import checked_poses
from hyperray.drone.airframes import Airframe
from hyperray.drone.engine import COMMANDS
from hyperray.drone.imu import Imu
from hyperray.drone.randomization import Randomization
from hyperray.envs.arguments import flag
from hyperray.render.outputs import MAX_ANTIALIAS, QUALITIES, checked_outputs
from hyperray.scene.fields import of_type

MAX_AGENTS = 64
MAX_CAMERAS = 16
MAX_HISTORY = 256
MAX_FRAME_SKIP = 1000

Record = TypeVar("Record")


def record(name: str, value: object, kind: type[Record]) -> Record:
    """A `kind` from a dictionary of its fields, which is all that a file of settings can hold."""
    if not isinstance(value, Mapping):
        return of_type(name, value, kind)
    for key in value:
        one_of(f"field of {name}", key, [each.name for each in fields(kind)])  # type: ignore[arg-type]
    return kind(**value)


def rising_range(
    name: str, value: ArrayLike, least: float = 0, most: float = 1000
) -> tuple[float, ...]:
    """A task's option of the form (low, high)."""
    low, high = real_array(name, value, (2,), float).tolist()
    if not least <= low <= high <= most:
        raise InputError(f"{name} must be a rising (low, high) in {least} to {most}, not {value!s}")
    return low, high


@dataclass(frozen=True)
class Mount:
    """Where a camera sits on the body. `fov` is in degrees, by default the environment's."""

    position: Sequence[float] = (0.0, 0.0, 0.0)
    quaternion: Sequence[float] = (1.0, 0.0, 0.0, 0.0)
    fov: float | None = None

    def __post_init__(self) -> None:
        real_array("a mount's position", self.position, (3,))
        real_array("a mount's quaternion", self.quaternion, (4,))
        checked_poses([*self.position, *self.quaternion], "the mount")
        for name in ("position", "quaternion"):
            object.__setattr__(self, name, tuple(map(float, getattr(self, name))))
        if self.fov is not None:
            real_number("a mount's fov", self.fov, *FOV_RANGE)


@dataclass(frozen=True)
class Drone:
    """One entry of the drone table. `cameras` are by default the environment's."""

    airframe: str | Airframe = "crazyflie"
    _: KW_ONLY
    model: PathLike | None = None
    parameters: Mapping[str, ArrayLike] | None = None
    cameras: Sequence[Mount] | None = None


@dataclass(frozen=True, kw_only=True)
class Variation:
    """What each episode draws for its cameras and its look, each within ± the value.

    `fov` is in degrees, `offset` in metres along each body axis, and `rotation` in radians about
    body x, y and z. The rest are shares: of the brightness, of each light's strength, of each
    channel of the lights' colour, and of each channel of each material.
    """

    fov: float = 0.0
    offset: float | Sequence[float] = 0.0
    rotation: float | Sequence[float] = 0.0
    gain: float = 0.0
    light_strength: float = 0.0
    light_color: float = 0.0
    tint: float = 0.0

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            values = real_array(name, value, (...,))
            if values.shape not in ((), (3,) if name in ("offset", "rotation") else ()):
                raise InputError(f"a variation's {name} cannot have shape {values.shape}")
            high = {"fov": FOV_RANGE[1], "offset": 100, "rotation": math.tau}.get(name, 1)
            for each in values.ravel():
                real_number(name, each, 0, high)


@dataclass(frozen=True, kw_only=True)
class Bounds:
    """An episode ends when a component passes its bound. None is no bound.

    `position` and `velocity` count from the task's target. `attitude` is the angle of the turn
    from level and straight ahead.
    """

    position: float | None = 1.0
    velocity: float | None = 2.0
    rates: float | None = 35.0
    attitude: float | None = None

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if value is not None:
                positive_number(f"the {name} bound", value)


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
}


@dataclass(kw_only=True)
class Settings:
    """Every option, as docs/drone-environments.md lists them."""

    scenes: Any = None
    resident_scenes: int = 64
    rotate_every: int | None = None
    clearance: float = 0.4

    agents: int = 1
    drones: Any = "crazyflie"
    dt: float = 0.01
    substeps: int = 1
    frame_skip: int | None = None
    seconds: float = 5.0
    command: str = "motors"
    action_scale: ArrayLike | None = None
    autopilot: bool = False
    start: float | str = 90
    bounds: Any = "default"
    imu: Imu | str | None = None
    action_noise: float = 0.0
    observation_noise: Mapping[str, float] | None = None
    parameters: Mapping[str, ArrayLike] | None = None
    randomization: Randomization | None = None

    state: str = ""
    privileged: bool | str = False
    outputs: Any = ("rgb",)
    size: int | Sequence[int] = 32
    fov: float = 63.7817
    lens: Camera | None = None
    cameras: Sequence[Mount] = (Mount(),)
    variation: Variation = field(default_factory=Variation)
    history: int = 1
    history_stride: int = 1
    frame_every: int = 1
    blur: int = 1
    far: float = 20.0
    draw_drone: bool = False
    quality: str = "medium"
    antialias: int = 1
    backend: str = "auto"
    gpu: int | None = None
    threads: int | None = None

    view: str = "both"
    view_size: int = 192

    def __post_init__(self) -> None:
        for name, high in _WHOLE.items():
            if getattr(self, name) is not None or name not in ("rotate_every", "frame_skip"):
                whole_number(name, getattr(self, name), 1, high)
        for name in ("clearance", "dt", "seconds"):
            positive_number(name, getattr(self, name), 1e6)
        if self.far != math.inf:
            positive_number("far", self.far)
        for name in ("autopilot", "draw_drone"):
            flag(name, getattr(self, name))
        if not isinstance(self.privileged, bool | str):
            raise InputError(f"privileged must be True, False or a layout, not {self.privileged!r}")
        one_of("command", self.command, COMMANDS)
        one_of("quality", self.quality, QUALITIES)
        one_of("view", self.view, ("both", "onboard", "chase"))
        of_type("state", self.state, str)
        self.variation = record("variation", self.variation, Variation)
        if isinstance(self.imu, Mapping):
            self.imu = record("imu", self.imu, Imu)
        if self.randomization is not None:
            self.randomization = record("randomization", self.randomization, Randomization)
        if isinstance(self.start, str):
            one_of("start", self.start, ("hover", "rest"))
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

    def _table(self) -> tuple[Drone, ...]:
        table = []
        for entry in _several(self.drones):
            whole = isinstance(entry, Drone | Mapping)
            drone = record("a drone", entry, Drone) if whole else Drone(entry)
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

    def _camera(self) -> Camera:
        if self.lens is None:
            sides = _several(self.size)
            if len(sides) not in (1, 2) or isinstance(self.size, str):
                raise InputError(f"size must be one number or (width, height), not {self.size!r}")
            return Camera(sides[0], sides[-1], self.fov)
        own_fov = any(mount.fov for drone in self.drones for mount in drone.cameras)
        if of_type("lens", self.lens, Camera).fov is None and (own_fov or self.variation.fov):
            raise InputError(f"{self.lens!r} has its own intrinsics, so its fov cannot be changed")
        return self.lens


def _several(value: Any) -> list[Any]:
    """Of an option that takes one item or a list."""
    return list(value) if np.iterable(value) and not isinstance(value, str | Mapping) else [value]


_WHOLE = {
    "resident_scenes": math.inf,
    "rotate_every": math.inf,
    "agents": MAX_AGENTS,
    "frame_skip": MAX_FRAME_SKIP,
    "history": MAX_HISTORY,
    "history_stride": MAX_HISTORY,
    "frame_every": MAX_FRAME_SKIP,
    "blur": MAX_BLUR_SAMPLES,
    "antialias": MAX_ANTIALIAS,
    "view_size": 4096,
}
OPTIONS = tuple(each.name for each in fields(Settings))
