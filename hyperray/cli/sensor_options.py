"""The options that choose cameras and traces, which `fly` and `render` share."""

import dataclasses
import inspect
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from hyperray.camera import effects
from hyperray.camera.camera import Camera
from hyperray.camera.choices import LENSES, chosen_rig, parse_start
from hyperray.camera.effects.draws import NoiseKeys
from hyperray.camera.rig import Rig, RigCamera
from hyperray.camera.shutter import MAX_BLUR_SAMPLES, Shutter
from hyperray.camera.traces import Trace, load_trace
from hyperray.camera.traces.course import Course
from hyperray.camera.traces.files import FORMATS
from hyperray.cli import options
from hyperray.cli.options import argument, option
from hyperray.core.checks import real_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats, rotation_matrices
from hyperray.core.rigid import compose
from hyperray.planning.placement import in_scene_frame, placed_at, placed_inside
from hyperray.render.outputs import Frames, checked_outputs
from hyperray.render.takes import Take, one_before
from hyperray.scene.scene import Scene


def _option(flag: str, metavar: str | None, text: str, default: str | None = None) -> object:
    return option(text, flag, metavar=metavar, default=default, panel="Cameras")


def _trace_option(flag: str, metavar: str, text: str, default: str | None = None) -> object:
    return option(text, flag, metavar=metavar, default=default, panel="Traces")


SceneName = Annotated[
    str | None,
    argument(
        "SCENE",
        "A scene file, or a name such as house:7.",
        f"a JSON trace's own, or {options.DEFAULT_SCENE}",
    ),
]
RigFile = Annotated[
    Path | None,
    _option("--rig", "PATH", "A calibration file, such as Kalibr's or OpenCV's, or a folder."),
]
Lens = Annotated[str | None, _option("--lens", "NAME", f"Without --rig: {', '.join(LENSES)}.")]
Size = Annotated[
    str | None,
    _option(
        "--size", "WxH", "Of each image.", default="a rig's own; 640x360 in fly, 320x240 in render"
    ),
]
Fov = Annotated[float | None, _option("--fov", "DEG", "Horizontal field of view, without --rig.")]
Blur = Annotated[float, _option("--blur", "SHARE", "Motion blur: exposure, 0 to 1 frame.")]
Rolling = Annotated[float, _option("--rolling", "SHARE", "Rolling shutter: readout, 0 to 1 frame.")]
Noise = Annotated[bool, _option("--noise", None, "Sensor noise on rgb, stereo noise on depth.")]
Upright = Annotated[
    bool | None,
    _option(
        "--upright/--no-upright",
        None,
        "Carry the rig facing forward, or as calibrated.",
        default="as calibrated for given poses",
    ),
]
TraceFormat = Annotated[
    str | None, _trace_option("--trace-format", "NAME", f"{', '.join(FORMATS)}.")
]
TraceFrame = Annotated[
    str | None,
    _trace_option("--trace-frame", "AXES", "body, optical, or forward and up axes such as z,x."),
]
TraceWorld = Annotated[
    str | None,
    _trace_option(
        "--trace-world",
        "AXES",
        "enu: z is up. ned: z is down. optical: the world is a camera, as in visual SLAM.",
        default="the format's own, or enu",
    ),
]
Smooth = Annotated[float, _trace_option("--smooth", "SECONDS", "Gaussian smoothing of the trace.")]
Place = Annotated[
    str | None,
    _trace_option(
        "--place",
        "WHERE",
        "auto: where it fits. shrink: smaller if need be. X,Y,Z[,DEG]: its start.",
    ),
]


@dataclasses.dataclass(frozen=True)
class CameraOptions:
    """The cameras, and how a trace that moves them is read."""

    size: Size = None
    fov: Fov = None
    rig_file: RigFile = None
    upright: Upright = None
    lens: Lens = None
    blur: Blur = 0
    rolling: Rolling = 0
    noise: Noise = False
    trace_format: TraceFormat = None
    trace_frame: TraceFrame = None
    trace_world: TraceWorld = None
    smooth: Smooth = 0
    place: Place = None

    def rig(self, outputs: str, usual: Camera) -> Rig:
        rig = chosen_rig(self.rig_file, self.lens, self.size, self.fov, usual)
        exposure = real_number("--blur", self.blur, 0, 1)
        readout = real_number("--rolling", self.rolling, 0, 1)
        shutter = Shutter(exposure, MAX_BLUR_SAMPLES // 2, readout)
        return rig.replace(outputs=checked_outputs(options.parse_names(outputs)), shutter=shutter)

    def trace(self, path: Path | None, flag: str, **more: object) -> Trace | None:
        """The trace that `flag` names. Without one, no option of a trace may be given."""
        if path:
            return load_trace(
                path, self.trace_format, frame=self.trace_frame, world=self.trace_world
            )
        own = ("trace_format", "trace_frame", "trace_world", "smooth", "place")
        for name, value in ({name: getattr(self, name) for name in own} | more).items():
            if value:
                raise InputError(f"--{name.replace('_', '-')} needs {flag}")
        return None


with_camera_options = options.option_group(
    "cameras", list(inspect.signature(CameraOptions).parameters.values()), CameraOptions
)


def scene_name(given: str | None, trace: Trace | None) -> str:
    return given or (trace.scene_path if trace else None) or options.DEFAULT_SCENE


def timed(trace: Trace, fps: float) -> Trace:
    """The trace with rising stamps: its own, or else a frame for each pose."""
    if trace.duration:
        return trace
    if trace.stamps is not None and len(trace) > 1:
        number = int(np.argmax(np.diff(trace.stamps) < 0)) + 2
        typer.echo(
            f"The trace's time does not rise at pose {number:,}, so each pose is one frame, "
            "whatever its stamp.",
            err=True,
        )
    return trace.resampled(fps)


def placed(
    trace: Trace, place: str | None, scene: Scene, seed: int, count: int | None = None
) -> Trace:
    """Only the first `count` poses have to fit in the scene."""
    if place is None:
        return in_scene_frame(trace, scene)
    if place.lower() in ("auto", "shrink"):
        trace, scale = placed_inside(trace, scene, seed, place.lower() == "shrink", count)
        if scale < 1:
            typer.echo(f"The flight was shrunk to {scale:.0%} of its size, to fit.", err=True)
        return trace
    return placed_at(trace, *parse_start(place))


def rig_takes(
    rig: Rig,
    bodies: Trace,
    source: Trace | Course | None,
    previous: Floats | None,
    noise_seed: int | None,
) -> dict[str, Take]:
    """Cameras keep their time shifts if `bodies` are frames that were resampled from `source`."""
    takes = {}
    for name, sensor in rig.items():
        if source and bodies.stamps is not None:
            poses = sensor.poses(source, bodies.stamps)
        else:
            poses = compose(bodies.poses, sensor.pose)
        before = one_before(poses) if previous is None else compose(previous, sensor.pose)
        takes[name] = noisy(Take(sensor, poses, before), name, noise_seed)
    return takes


def noisy(take: Take, name: str, seed: int | None) -> Take:
    if seed is None:
        return take
    numbers = np.arange(len(take.poses))

    def effect(frames: Frames, rows: slice) -> Frames:
        keys: NoiseKeys = {"seed": seed, "world": 0, "sensor": name, "frame": numbers[rows]}
        if "rgb" in frames:
            frames["rgb"] = effects.noisy_rgb(frames["rgb"], **keys)
        if "depth" in frames and take.sensor.camera.model == "pinhole":
            frames["depth"] = effects.stereo_depth(frames["depth"], take.sensor.camera, **keys)
        return frames

    return dataclasses.replace(take, effect=effect)


def note_if_askew(sensor: RigCamera, trace: Trace) -> None:
    """Most recorded traces are in other axes than ours, which nothing in the file says."""
    ups = rotation_matrices(compose(trace.poses, sensor.pose)[:, 3:])[:, 2, 2]
    if np.median(ups) < 0.3:
        typer.echo(
            "The camera is mostly not upright. If that is unintended, give the trace's axes "
            "(--trace-world, --trace-frame), its own --rig, or for another's rig, --upright.",
            err=True,
        )
