"""The JSON trace format: a scene's path, and poses as a position and a direction."""

import json
import math
import reprlib
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation

import numpy as np

from hyperray.camera.axes import poses_of
from hyperray.camera.clock import MAX_FRAMES, MAX_STAMP, SECOND, Stamps, seconds_text
from hyperray.core.errors import InputError
from hyperray.core.parsing import parse_json
from hyperray.core.poses import MAX_COORDINATE, Floats, look_at, rotation_matrices

VERSION = 1

_MAX_SECONDS = MAX_STAMP / SECOND
_MAX_VALUES = 16 * MAX_FRAMES  # a pose that we write has 14


def read_root(text: str) -> dict[str, object]:
    try:
        root = parse_json(text, _MAX_VALUES, parse_float=Decimal)
    except InvalidOperation:
        raise InputError("it holds a number that is too large") from None
    return _fields({"poses": root} if isinstance(root, list) else root)


def parse(root: dict[str, object]) -> tuple[Floats, Stamps | None, str | None]:
    """(N, 7) poses, their stamps if each has one, and the scene's path."""
    if root.get("version", VERSION) != VERSION:
        raise InputError(f"it has version {reprlib.repr(root['version'])}; {VERSION} is read")
    entries, scene = root.get("poses", [root]), root.get("scene_path")
    if not isinstance(entries, list) or not entries:
        raise InputError("it holds no poses: `poses` must be a list of them")
    if not isinstance(scene, str | None):
        raise InputError(f"scene_path must be a string, not {reprlib.repr(scene)}")
    vectors, stamps = [], []
    for index, entry in enumerate(entries):
        try:
            fields = _fields(entry)
            vectors.append(_vectors(fields))
            if "timestamp_s" in fields:
                stamps.append(
                    round(_exact("timestamp_s", fields["timestamp_s"], _MAX_SECONDS) * SECOND)
                )
        except InputError as error:
            raise InputError(f"poses[{index}]: {error}") from None
    timed = len(stamps) == len(entries)
    return _poses(np.array(vectors)), np.array(stamps, np.int64) if timed else None, scene or None


def lines(poses: Floats, stamps: Stamps | None, scene_path: str | None) -> Iterator[str]:
    scene = f' "scene_path": {json.dumps(scene_path)},' if scene_path else ""
    yield f'{{"version": {VERSION},{scene} "poses": [\n'
    for index, (pose, axes) in enumerate(zip(poses, rotation_matrices(poses[:, 3:]), strict=True)):
        vectors = {"position": pose[:3], "forward": axes[:, 0], "up": axes[:, 2]}
        fields = [f'"{key}": {value.round(12).tolist()}' for key, value in vectors.items()]
        time = [] if stamps is None else [f'"timestamp_s": {seconds_text(stamps[index])}']
        yield f" {{{', '.join(time + fields)}}}{',' if index + 1 < len(poses) else ''}\n"
    yield "]}\n"


def _fields(entry: object) -> dict[str, object]:
    """An object's values that are not null, with those under `renderer`."""
    if not isinstance(entry, dict):
        raise InputError(f"expected an object, not {reprlib.repr(entry)}")
    fields = {key.lower(): value for key, value in entry.items() if value is not None}
    inner = fields.pop("renderer", None)
    return fields | _fields({**inner, "renderer": None}) if isinstance(inner, dict) else fields


def _vectors(fields: dict[str, object]) -> list[list[float]]:
    """Position, forward and up."""
    position = _vector(fields, "position")
    if "look_at" in fields:
        forward = [to - at for to, at in zip(_vector(fields, "look_at"), position, strict=True)]
    elif "forward" in fields:
        forward = _vector(fields, "forward")
    elif "yaw" in fields:
        yaw, pitch = _number("yaw", fields["yaw"]), _number("pitch", fields.get("pitch", 0))
        if abs(pitch) > math.pi:
            raise InputError(f"yaw and pitch are in radians, so a pitch of {pitch:g} is too steep")
        level = math.cos(pitch)
        forward = [math.cos(yaw) * level, math.sin(yaw) * level, math.sin(pitch)]
    else:
        raise InputError("it needs look_at, forward or yaw")
    up = _vector(fields, "up") if "up" in fields else [0.0, 0.0, 1.0]
    for name, vector in (("its direction", forward), ("up", up)):
        if math.hypot(*vector) < 1e-12:
            raise InputError(f"{name} has no length")
    return [position, forward, up]


def _poses(vectors: Floats) -> Floats:
    positions = vectors[:, 0]
    forward, up = (
        part / np.linalg.norm(part, axis=1)[:, None] for part in vectors.swapaxes(0, 1)[1:]
    )
    left = np.cross(up, forward)
    # Looking along `up` leaves the roll open, so the horizon is kept level.
    along = np.linalg.norm(left, axis=1) < 1e-9
    left[along] = rotation_matrices(look_at((0, 0, 0), forward[along])[:, 3:])[..., 1]
    left /= np.linalg.norm(left, axis=1)[:, None]
    return poses_of(np.stack([forward, left, np.cross(forward, left), positions], axis=-1))


def _vector(fields: dict[str, object], key: str) -> list[float]:
    values = fields.get(key)
    if not isinstance(values, list) or len(values) != 3:
        found = f"not {reprlib.repr(values)}" if key in fields else "but is missing"
        raise InputError(f"{key} must be 3 numbers, {found}")
    return [_number(key, value) for value in values]


def _number(name: str, value: object) -> float:
    return float(_exact(name, value, MAX_COORDINATE))


def _exact(name: str, value: object, limit: float) -> int | Decimal:
    if (
        isinstance(value, bool)
        or not isinstance(value, int | Decimal)
        or not -limit <= value <= limit
    ):
        raise InputError(f"{name} holds {reprlib.repr(value)}, not a number within ±{limit:g}")
    return value
