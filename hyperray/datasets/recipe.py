"""What a dataset holds, from Python or a TOML file."""

import dataclasses
import glob
import inspect
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.camera.clock import RATE_RANGE
from hyperray.camera.rig import Rig
from hyperray.camera.traces import Trace
from hyperray.camera.user_files import reading_toml
from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.core.files import PathLike, as_path
from hyperray.core.settings import Share, checked_by, positive, real, whole
from hyperray.datasets.formats import FORMATS
from hyperray.datasets.placing.entries import (
    MAX_COUNT,
    SpanLike,
    checked_entries,
    is_built_in,
    span,
    table_of,
)
from hyperray.datasets.samples import SENSOR_DEPTH
from hyperray.drone.airframe_files import AirframeLike, is_airframe_file, portable
from hyperray.drone.flight import MAX_SECONDS
from hyperray.missions.options import FLIGHT_KEYS, FlightOptions, is_pattern
from hyperray.planning.terrain import MAX_ALTITUDE
from hyperray.render.light_options import (
    Bounces,
    ResponseLike,
    Samples,
    checked_response,
    light_options_of,
    response_table,
)
from hyperray.render.outputs import MAX_ANTIALIAS, OUTPUTS, QUALITIES
from hyperray.scene.fields import of_type
from hyperray.scene.names import is_generated
from hyperray.scene.outdoors import is_sky_name
from hyperray.scene.scene import Scene
from hyperray.scene.semantics import is_bundled_rules
from hyperray.scene.sources import load_scene

Scenes = PathLike | Scene | Iterable[PathLike | Scene]

MODES = ("views", "pairs", "sequences", "trace", "mission")
MOTIONS = ("tour", "vio")
# A manifest has these only where they are set, since the first manifests lack them.
LATER_KEYS = (
    *("grey", "raw", "jpeg", *FLIGHT_KEYS, "objects", "distractors", "empty"),
    *("height", "pitch", "roll", "balance", "keep", "min_area", "motion"),
)
MAX_FRAMES = 10**9
RECIPE_VERSION = 1
LOAD_PATHS = ("classes", "remap", "assets", "asset_database", "dome", "orthophoto")

_MAX_TOML_BYTES = 2**24
_LOAD_KEYS = tuple(inspect.signature(load_scene).parameters)[1:]
_TRACE_WORDS = ("trace_format", "trace_frame", "trace_world")
_FLOWN_KEYS = ("gimbal", "target", "wind", "gust")
# The keys that only some modes take.
_MODE_KEYS = {
    **dict.fromkeys(("trace", *_TRACE_WORDS, "smooth", "place"), ("trace",)),
    **dict.fromkeys(("seconds", "airframe", *_FLOWN_KEYS), ("sequences", "mission")),
    "fps": ("sequences", "trace", "mission"),
    "mission": ("mission",),
    "altitude": ("views", "pairs", "sequences", "mission"),
    **dict.fromkeys(
        ("shift", "turn", "empty", "height", "pitch", "roll", "balance"), ("views", "pairs")
    ),
    "motion": ("sequences",),
}


class _Usual(str):
    """A default, which other keys may change. A choice that is spelled the same stands."""


def _format(name: str, value: object) -> str:
    return value if isinstance(value, _Usual) else _word(name, value, FORMATS)


def _word(name: str, value: object, choices: Collection[str]) -> str:
    return one_of(name, of_type(name, value, str).strip().lower(), choices)


def _outputs(name: str, value: object) -> tuple[str, ...]:
    items = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(items, Sequence) or not items:
        raise InputError(f"{name} must name at least one of {', '.join(OUTPUTS)}, not {value!r}")
    return tuple(_word("output", item, (*OUTPUTS, SENSOR_DEPTH)) for item in items)


def _class_names(name: str, value: object) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else value
    given = (
        [of_type(name, item, str).strip() for item in items] if isinstance(items, Sequence) else []
    )
    if not any(given):
        raise InputError(f"{name} must name at least one class, not {value!r}")
    return tuple(filter(None, given))


def _size(_: str, value: object) -> str:
    return "x".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _file_or(name: str, value: object, kind: type) -> object:
    if not isinstance(value, str | os.PathLike | kind):
        raise InputError(f"{name} must be a path or a {kind.__name__}, not {value!r}")
    return value


def _load_options(name: str, value: object) -> dict[str, object]:
    if not isinstance(value, Mapping):
        raise InputError(f"{name} must be a table of load_scene's options, not {value!r}")
    options = {one_of("key of load", key, _LOAD_KEYS): item for key, item in value.items()}
    # A manifest would hold an array as its rounded text.
    return {
        key: item.tolist() if key in ("up", "crop") and isinstance(item, np.ndarray) else item
        for key, item in options.items()
    }


Flag = Annotated[bool, checked_by(of_type, bool)]
Text = Annotated[str, checked_by(of_type, str)]


@dataclass(frozen=True, eq=False)
class Recipe(FlightOptions):
    """Everything that decides a dataset's content. None leaves a choice to the other keys.

    Each key is also a flag of `hyperray dataset generate`, and a key of a TOML recipe. A range is
    one number, or the lowest and the highest.

    Args:
        mission: "orbit", "survey", or a .plan, .waypoints or .toml file to fly.
        gimbal: Holds the camera at this pitch in degrees; −90 is down.
        target: What to look at or orbit: (x, y, z) in metres, or an object's name or class.
        altitude: Outdoors, the range of metres over the ground.
        overlap: The share by which a survey's photos overlap (0.75).
        radius: An orbit's radius in metres; by default it fits the target.
        speed: An orbit's or a survey's speed, in m/s.
        wind: The air's (x, y) velocity, in m/s.
        gust: The turbulence's standard deviation, in m/s.
        scenes: A collection, as for `list_scenes`, which may also hold `Scene`s and panoramas.
        frames: The samples in all scenes and splits (1,000, or a whole trace or mission).
        format: webdataset, yolo, coco, bop, euroc, kitti, mcap, colmap, nerfstudio or survey.
        mode: views, pairs, sequences, trace or mission; by default what suits the format.
        outputs: Any of `Renderer.render`'s, and "sensor_depth"; by default what suits the format.
        splits: The shares of train, val and test (80, 10, 10), or each split's share or scenes by
            name. Splits are by scene.
        shard_size: The samples in a shard. It changes no sample.
        seed: With a scene's content, it fixes every random choice.
        load: Options of `load_scene`, by name.
        size: The images' side in pixels (256), their (width, height), or text such as "640x360".
        fov: The horizontal field of view in degrees (80 for a pinhole).
        lens: pinhole (the default), fisheye, equirectangular or lidar.
        camera: A `Camera`, in place of `size`, `fov` and `lens`.
        rig: A `Rig` or a calibration file. All its cameras take each frame.
        upright: Whether to carry the rig facing forward, as by default a calibration file's is
            without a trace.
        quality: low, medium, high, very_high, baked or photo.
        antialias: Colour samples along each side of a pixel, from 1 to 4.
        samples: For `photo`, the paths for each pixel (64).
        bounces: For `photo`, how often a path may bounce (6).
        denoise: Whether to filter `photo`'s noise out.
        response: The `Response` of `photo` and `baked`, or a table of its fields.
        sky: Whether a sky takes the place of a black background.
        lighting: How much to randomise the lights, from 0 to 1.
        materials: How much to randomise the colours, from 0 to 1.
        noise: Whether `rgb` and the IMU get sensor noise.
        blur: The exposure, as a share of the frame interval.
        rolling: The rolling shutter's readout, as a share of the frame interval.
        objects: A table for each kind of object to place, with its `model` and how it appears.
        distractors: The range of how many plain shapes a frame gets (0).
        empty: The share of frames that have no placed target (0.1).
        height: The range of the camera's metres over the floor or the ground.
        pitch: The range of the camera's pitch in degrees; −90 is down.
        roll: The range of the camera's roll in degrees.
        balance: Whether to aim at each of a scene's classes equally often.
        keep: The names of the only classes to label.
        min_area: Objects of fewer pixels count as missed.
        motion: A sequence's flight: "tour", or "vio", which starts at rest and sways about all
            axes.
        shift: The most metres that a pair's views differ by (0.25).
        turn: The most degrees that a pair's views differ by (8).
        fps: Frames a second; by default a rig's or a trace's own, or 20.
        seconds: The length of each sequence (20).
        airframe: The drone's name or TOML file ("crazyflie", or "x500" on a mission).
        trace: A `Trace`, or a file of poses, to film.
        trace_format: That file's `format`, as for `load_trace`.
        trace_frame: The axes of its body, as `load_trace`'s `frame`.
        trace_world: The axes of its world, as `load_trace`'s `world`.
        smooth: The standard deviation of the trace's smoothing, in seconds.
        place: Where the trace goes: "auto" where it fits, "shrink" smaller if need be, or its start
            as "X,Y,Z" or "X,Y,Z,DEGREES".
        flo: For `kitti`, whether to store flow as .flo files.
        grey: Whether to store `rgb` as grey images.
        jpeg: Whether to store `rgb` as JPEG.
        raw: For `euroc` and `kitti`, whether to keep the rig's distortions, time shifts and stamps.
    """

    scenes: Scenes | None = None
    _: KW_ONLY
    frames: Annotated[int, whole(1, MAX_FRAMES)] | None = None
    format: Annotated[str, _format] = _Usual("webdataset")
    mode: Annotated[str, checked_by(_word, MODES)] | None = None
    outputs: Annotated[str | Sequence[str], _outputs] | None = None
    splits: str | Sequence[float] | Mapping[str, float | Scenes] | None = None
    shard_size: Annotated[int, whole(1, MAX_FRAMES)] = 250
    seed: Annotated[int, whole(0)] = 0
    load: Annotated[Mapping[str, Any], _load_options] = field(default_factory=dict)

    size: Annotated[str | int | Sequence[int], _size] | None = None
    fov: Annotated[float, positive(360)] | None = None
    lens: Text | None = None
    camera: Annotated[Camera, checked_by(of_type, Camera)] | None = None
    rig: Annotated[PathLike | Rig, checked_by(_file_or, Rig)] | None = None
    upright: Flag | None = None
    quality: Annotated[str, checked_by(_word, QUALITIES)] = "high"
    antialias: Annotated[int, whole(1, MAX_ANTIALIAS)] = 2
    samples: Samples | None = None
    bounces: Bounces | None = None
    denoise: Flag = False
    response: ResponseLike | None = None
    sky: Flag = True

    lighting: Share = 0.0
    materials: Share = 0.0
    noise: Flag = False
    blur: Share = 0.0
    rolling: Share = 0.0

    objects: Annotated[Any, checked_entries] = ()
    distractors: Annotated[SpanLike, span(0, MAX_COUNT, whole=True)] | None = None
    empty: Share | None = None
    height: Annotated[SpanLike, span(0.01, MAX_ALTITUDE)] | None = None
    pitch: Annotated[SpanLike, span(-90, 90)] | None = None
    roll: Annotated[SpanLike, span(-180, 180)] | None = None
    balance: Flag | None = None
    keep: Annotated[str | Sequence[str], _class_names] | None = None
    min_area: Annotated[int, whole(0)] = 0

    motion: Annotated[str, checked_by(_word, MOTIONS)] | None = None
    shift: Annotated[float, real(0, 1000)] | None = None
    turn: Annotated[float, real(0, 170)] | None = None
    fps: Annotated[float, real(*RATE_RANGE)] | None = None
    seconds: Annotated[float, positive(MAX_SECONDS)] | None = None
    airframe: Annotated[AirframeLike, lambda _, given: portable(given)] | None = None
    trace: Annotated[PathLike | Trace, checked_by(_file_or, Trace)] | None = None
    trace_format: Text | None = None
    trace_frame: Text | None = None
    trace_world: Text | None = None
    smooth: Annotated[float, real(0, 1e9)] | None = None
    place: Text | None = None
    flo: Flag = False
    grey: Flag = False
    jpeg: Flag = False
    raw: Flag = False

    def __new__(cls, *_: object, **keys: object) -> Self:
        _require_known(keys)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.scenes, Iterable) and not isinstance(self.scenes, str):
            object.__setattr__(self, "scenes", tuple(self.scenes))  # a recipe can be used twice

    @classmethod
    def from_file(cls, path: PathLike, **changes: Any) -> Self:
        """Read a recipe.

        Args:
            path: A TOML file, whose paths start from its own folder.
            **changes: Keys that replace the file's.
        """
        file = as_path("the recipe", path)
        with reading_toml(file, _MAX_TOML_BYTES) as keys:
            if keys.pop("version", RECIPE_VERSION) != RECIPE_VERSION:
                raise InputError(f"this hyperray reads recipes of version {RECIPE_VERSION}")
            recipe = cls(**_with_paths_from(file.parent, keys))
        if recipe.response and isinstance(steps := changes.get("response"), Mapping):
            changes["response"] = {
                **response_table(checked_response("response", recipe.response)),
                **steps,
            }
        load = {**recipe.load, **changes.pop("load", {})}
        return dataclasses.replace(recipe, **changes, load=load)


def settled(recipe: Recipe) -> Recipe:
    """The recipe with its mode, outputs and light chosen, and checked against the other keys."""
    given = [key for key in _MODE_KEYS if getattr(recipe, key) is not None]
    FlightOptions.of(recipe)
    name = "survey" if recipe.mission and isinstance(recipe.format, _Usual) else f"{recipe.format}"
    recipe = dataclasses.replace(recipe, format=name)
    format, flown = (
        FORMATS[name],
        {"fps", "seconds", "airframe", "motion", *_FLOWN_KEYS} & set(given),
    )
    usual = "trace" if "trace" in given else "sequences" if flown else format.usual_mode
    mode = recipe.mode or ("mission" if recipe.mission else usual)
    for key in given:
        if mode not in _MODE_KEYS[key]:
            raise InputError(f"{key} is for the mode {' or '.join(_MODE_KEYS[key])}, not {mode}")
    if mode in ("trace", "mission") and getattr(recipe, mode) is None:
        raise InputError(f"the mode {mode} needs a {mode}")
    if recipe.jpeg and not format.takes_jpeg:
        raise InputError(f"the readers of the {recipe.format} format take no JPEG")
    if format.needs_imu and mode in ("views", "pairs"):
        raise InputError(f"the {recipe.format} format holds sequences or a trace, not {mode}")
    _check_objects_and_camera(recipe)
    if format.extra:
        require_extra(format.extra, f"the {recipe.format} format")
    wanted = {*format.needed_outputs, *(recipe.outputs or format.usual_outputs)}
    if recipe.flo and not ("flo" in format.own_keys and any("flow" in name for name in wanted)):
        raise InputError(f"flo is for {_formats_with('flo')}, with flow among the outputs")
    if recipe.raw and "raw" not in format.own_keys:
        raise InputError(f"raw is for {_formats_with('raw')}; the others change no sensor")
    if recipe.grey and "rgb" not in wanted:
        raise InputError("grey needs rgb among the outputs")
    outputs = tuple(name for name in (*OUTPUTS, SENSOR_DEPTH) if name in wanted)
    targets = tuple(entry.label for entry in recipe.objects if not entry.distractor)
    keep = recipe.keep or (targets if targets and format.keeps_placed else None)
    light = light_options_of(recipe)
    return dataclasses.replace(recipe, mode=mode, outputs=outputs, keep=keep, **light)


def _check_objects_and_camera(recipe: Recipe) -> None:
    places = bool(recipe.objects or recipe.distractors)
    if places and FORMATS[recipe.format].is_static:
        raise InputError(
            f"a scene stays as it is in the {recipe.format} format, so it takes no objects; "
            "put the model into the scene instead, as an Instance"
        )
    if places and recipe.balance:
        raise InputError("balance is for a scene's own classes; placed objects have their counts")
    if recipe.empty is not None and not recipe.objects:
        raise InputError("empty is the share of frames without the objects, so it needs objects")
    if recipe.height and recipe.altitude:
        raise InputError("height and altitude both say how high the camera is; give one")
    for key in _FLOWN_KEYS if recipe.motion == "vio" else ():
        if getattr(recipe, key) is not None:
            raise InputError(
                f"the motion vio has still air and a fixed camera, so it takes no {key}"
            )


def _formats_with(key: str) -> str:
    names = [name for name, format in FORMATS.items() if key in format.own_keys]
    return f"the {' and '.join(names)} format{'s' * (len(names) > 1)}"


def _require_known(keys: Iterable[str]) -> None:
    known = [item.name for item in dataclasses.fields(Recipe)]
    for key in keys:
        if key in _LOAD_KEYS:
            raise InputError(f"unknown recipe key {key!r}. Did you mean 'load.{key}'?")
        one_of("recipe key", key, known)


def _with_paths_from(folder: Path, keys: dict[str, Any]) -> dict[str, Any]:
    def located(value: object) -> object:
        if isinstance(value, list):
            return list(map(located, value))
        if not isinstance(value, str) or is_generated(value):
            return value
        value = os.path.expanduser(value)  # noqa: PTH111
        is_pattern = set(value) & set("*?[") and not (folder / value).exists()
        return str(Path(glob.escape(str(folder)) if is_pattern else folder, value))

    def with_located(table: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
        return table | {name: located(table[name]) for name in names if name in table}

    files = ["airframe"] * is_airframe_file(keys.get("airframe"))
    files += ["mission"] * (not is_pattern(keys.get("mission")))
    keys = with_located(keys, ["scenes", "rig", "trace", *files])
    if "objects" in keys:
        tables = map(
            table_of, keys["objects"] if isinstance(keys["objects"], list) else [keys["objects"]]
        )
        keys["objects"] = [
            with_located(each, ["model"] * (not is_built_in(each.get("model")))) for each in tables
        ]
    for name, paths in (("splits", None), ("load", LOAD_PATHS)):
        if isinstance(keys.get(name), dict):
            sky = {"dome"} if paths and is_sky_name(keys[name].get("dome")) else set()
            named = sky | (
                {"remap"} if is_bundled_rules(keys[name].get("remap"), folder) else set()
            )
            keys[name] = with_located(keys[name], set(paths or keys[name]) - named)
    return keys
