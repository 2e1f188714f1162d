"""Rigs: named cameras and IMUs on one body."""

import dataclasses
import re
import types
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.camera.axes import nearest_quarter_turn
from hyperray.camera.camera import Camera
from hyperray.camera.clock import MAX_STAMP, RATE_RANGE, SECOND, Stamps, tick_stamps, ticks
from hyperray.camera.shutter import Shutter
from hyperray.camera.traces import Trace
from hyperray.camera.traces.course import Course
from hyperray.core.checks import real_array, whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats, checked_poses, rotation_matrices
from hyperray.core.rigid import IDENTITY_POSE, compose, invert
from hyperray.core.settings import Checked, real

Frames = dict[str, NDArray[Any]]
Kind = TypeVar("Kind")
Sensor = TypeVar("Sensor", "RigCamera", "RigImu")

DEFAULT_RATE = 30.0
_MAX_TIME_SHIFT = 1e6


class Renders(Protocol):
    """A `Renderer`."""

    def render(self, camera: Camera, poses: ArrayLike, **options: Any) -> Frames: ...


@dataclass(frozen=True, eq=False)
class RigCamera(Checked):
    """A camera on a body.

    Args:
        camera: Its size and lens.
        pose: (7,), its mount, from camera to body. It looks along its own +X, with +Z up.
        rate: Frames a second.
        outputs: The names of what it renders, as for `Renderer.render`.
        shutter: Its shutter, whose times are shares of one frame at that rate.
        time_shift: Seconds to add to a frame's stamp to get the body's time, as in Kalibr.
    """

    camera: Camera
    pose: Floats = dataclasses.field(default_factory=lambda: np.array(IDENTITY_POSE))
    _: KW_ONLY
    rate: Annotated[float, real(*RATE_RANGE)] = DEFAULT_RATE
    outputs: tuple[str, ...] = ("rgb",)
    shutter: Shutter | None = None
    time_shift: Annotated[float, real(-_MAX_TIME_SHIFT, _MAX_TIME_SHIFT)] = 0.0

    def __post_init__(self) -> None:
        _of_kind("camera", self.camera, Camera)
        if self.shutter is not None:
            _of_kind("shutter", self.shutter, Shutter)
        given: object = self.outputs
        several = isinstance(given, Iterable) and not isinstance(given, str)
        outputs = tuple(self.outputs) if several else (given,)
        self.__dict__.update(pose=_mount(self.pose), outputs=outputs)
        super().__post_init__()

    def poses(self, trace: Trace | Course, stamps: ArrayLike) -> Floats:
        """(..., 7) poses of the camera in the world, at the frames that have these stamps.

        Args:
            trace: What the body follows.
            stamps: (...,) nanoseconds on the camera's clock.
        """
        shifted = np.asarray(stamps) + round(self.time_shift * SECOND)
        return compose(trace.at(shifted), self.pose)


@dataclass(frozen=True, eq=False)
class RigImu(Checked):
    """An IMU's mount, rate and noise. A sample's standard deviation is density × √rate.

    Args:
        pose: (7,), its mount, from IMU to body.
        rate: Samples a second.
        gyroscope_noise_density: In rad/s per √Hz.
        gyroscope_random_walk: The bias's walk, in rad/s per √s.
        accelerometer_noise_density: In m/s² per √Hz.
        accelerometer_random_walk: The bias's walk, in m/s² per √s.
    """

    pose: Floats = dataclasses.field(default_factory=lambda: np.array(IDENTITY_POSE))
    _: KW_ONLY
    rate: Annotated[float, real(*RATE_RANGE)] = 200.0
    gyroscope_noise_density: Annotated[float, real(0, 1e6)] = 0.0
    gyroscope_random_walk: Annotated[float, real(0, 1e6)] = 0.0
    accelerometer_noise_density: Annotated[float, real(0, 1e6)] = 0.0
    accelerometer_random_walk: Annotated[float, real(0, 1e6)] = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.__dict__.update(pose=_mount(self.pose))

    def in_own_axes(self, readings: ArrayLike) -> Floats:
        """Readings as this IMU reports them.

        Only the mount's turn counts, not its distance from the body's centre.

        Args:
            readings: (..., 6) m/s² and rad/s in the body's axes, such as `Multirotor.imu`.
        """
        rows = real_array("readings", readings, (..., 6), np.float64)
        return np.reshape(rows.reshape(-1, 3) @ rotation_matrices(self.pose[3:]), rows.shape)


IMU_NOISE = tuple(item.name for item in dataclasses.fields(RigImu)[2:])


class UnknownCamera(InputError, KeyError):
    __str__ = InputError.__str__


class Rig(Mapping[str, RigCamera]):
    """A read-only mapping from names to the cameras on one body.

    Args:
        cameras: The cameras by name. A bare `Camera` sits at the body's origin.
        imus: The IMUs by name.
    """

    def __init__(
        self, cameras: Mapping[str, RigCamera | Camera], imus: Mapping[str, RigImu] | None = None
    ) -> None:
        for given in (cameras, imus or {}):
            if not isinstance(given, Mapping):
                raise InputError(f"a rig takes dictionaries by name, not {type(given).__name__}")
        self._cameras = {
            name: RigCamera(item) if isinstance(item, Camera) else _of_kind(name, item, RigCamera)
            for name, item in cameras.items()
        }
        self._imus = {name: _of_kind(name, item, RigImu) for name, item in (imus or {}).items()}
        for name in [*self._cameras, *self._imus]:
            # Names become the names of files and arrays.
            if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]{0,63}", name):
                raise InputError(f"a sensor's name is letters, digits, _ and -, not {name!r}")
            if name in self._cameras and name in self._imus:
                raise InputError(f"a camera and an IMU are both named {name}")

    def __getitem__(self, name: str) -> RigCamera:
        if name not in self._cameras:
            raise UnknownCamera(
                f"the rig has no camera {name!r}; it has {', '.join(self) or 'none'}"
            )
        return self._cameras[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cameras)

    def __len__(self) -> int:
        return len(self._cameras)

    @property
    def imus(self) -> Mapping[str, RigImu]:
        """The IMUs by name."""
        return types.MappingProxyType(self._imus)

    def replace(self, *names: str, **changes: Any) -> Self:
        """A rig with some of its cameras' fields changed.

        Args:
            *names: The cameras to change; by default all.
            **changes: Fields of `RigCamera`, with their new values.
        """
        if unknown := changes.keys() - {item.name for item in dataclasses.fields(RigCamera)}:
            raise InputError(f"a RigCamera has no {', '.join(sorted(unknown))}")
        changed = {name: dataclasses.replace(self[name], **changes) for name in names or self}
        return type(self)(self._cameras | changed, self._imus)

    def upright(self) -> Self:
        """The rig as a drone carries it.

        It is turned by right angles, so that its first camera is nearest to facing forward and
        upright. A calibration's own body is its IMU, however that lies.
        """
        turn = upright_turn(self)

        def turned(sensors: Mapping[str, Sensor]) -> dict[str, Sensor]:
            return {
                name: dataclasses.replace(item, pose=compose(turn, item.pose))
                for name, item in sensors.items()
            }

        return type(self)(turned(self._cameras), turned(self._imus))

    def stamps(self, start: int, end: int) -> dict[str, Stamps]:
        """When each camera and IMU samples, as nanoseconds by name. All sample at time zero.

        Args:
            start: The span's beginning, in nanoseconds.
            end: Its end in nanoseconds, which is left out.
        """
        start = whole_number("start, in nanoseconds,", start, 0, MAX_STAMP)
        end = whole_number("end, in nanoseconds,", end, start, MAX_STAMP)
        sensors: dict[str, RigCamera | RigImu] = {**self._cameras, **self._imus}
        return {name: ticks(sensor.rate, start, end) for name, sensor in sensors.items()}

    def render(
        self,
        renderer: Renders,
        poses: ArrayLike,
        *,
        previous: ArrayLike | None = None,
        cameras: Iterable[str] | None = None,
        out: Mapping[str, Frames] | None = None,
        **options: Any,
    ) -> dict[str, Frames]:
        """Each camera's frames, by name. A body's cameras share its world.

        Args:
            renderer: The `Renderer` that holds the scenes.
            poses: (N, 7) poses of the bodies.
            previous: (N, 7) poses of the bodies one frame earlier.
            cameras: The names of the cameras to render; by default all.
            out: Arrays to fill, by camera and then by output.
            **options: Those of `Renderer.render`. `outputs` and `shutter` replace the cameras' own.
        """
        bodies = checked_poses(poses)
        before = None if previous is None else checked_poses(previous, "previous")
        names = [cameras] if isinstance(cameras, str) else self if cameras is None else cameras
        return {
            name: renderer.render(
                sensor.camera,
                compose(bodies, sensor.pose),
                previous=None if before is None else compose(before, sensor.pose),
                out=out.get(name) if out else None,
                **{"outputs": sensor.outputs, "shutter": sensor.shutter, **options},
            )
            for name, sensor in [(name, self[name]) for name in names]
        }

    def record(
        self, renderer: Renders, trace: Trace, **options: Any
    ) -> Iterator[tuple[str, Stamps, Frames]]:
        """Film a trace, each camera at its own rate and time shift, in batches of bounded size.

        Args:
            renderer: The `Renderer` that holds the scene.
            trace: The body's poses, with rising stamps.
            **options: Those of `Renderer.render`.

        Yields:
            A camera's name, stamps in nanoseconds, and frames. Each camera's come in order.
        """
        start = int(_of_kind("trace", trace, Trace)._rising_stamps("recorded")[0])
        for name, sensor in self.items():
            count = len(trace.resampled(sensor.rate))
            stamps = start + tick_stamps(sensor.rate, count + 1, first=-1)
            poses = sensor.poses(trace, stamps)
            for rows in batches(count, sensor.camera.width * sensor.camera.height):
                frames = renderer.render(
                    sensor.camera,
                    poses[1:][rows],
                    previous=poses[:-1][rows],
                    **{"outputs": sensor.outputs, "shutter": sensor.shutter, **options},
                )
                yield name, stamps[1:][rows], frames

    def __repr__(self) -> str:
        return f"<Rig of {', '.join([*self._cameras, *self._imus]) or 'nothing'}>"


def upright_turn(rig: Rig) -> Floats:
    """The pose of the rig's own body frame on a drone that carries it upright."""
    first = next(iter(rig.values()), None)
    return np.array(IDENTITY_POSE) if first is None else invert(nearest_quarter_turn(first.pose))


def batches(count: int, pixels: int) -> list[slice]:
    """Frames of this many pixels, in runs that keep memory flat and Ctrl-C quick."""
    step = max(1, 2**20 // pixels)
    return [slice(first, min(count, first + step)) for first in range(0, count, step)]


def _mount(pose: ArrayLike) -> Floats:
    mount: Floats = checked_poses(real_array("pose", pose, (7,), np.float64), "pose")[0]
    mount.flags.writeable = False
    return mount


def _of_kind(name: str, value: object, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value
