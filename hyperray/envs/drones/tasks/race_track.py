"""A race's gates, as rows of x, y, z and heading: drawn at random, or read from a file."""

import math
from collections.abc import Mapping

import numpy as np

from hyperray.camera.user_files import reading_toml
from hyperray.core.arrays import Array
from hyperray.core.checks import one_of, real_array, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike, as_path
from hyperray.core.poses import MAX_COORDINATE
from hyperray.envs.drones.draw import Draw
from hyperray.envs.drones.now import length

VERSION = 1
MAX_GATES = 64

_MAX_BYTES = 2**20
_HEIGHTS = (1.5, 4.0)
_SLANT = 0.25  # radians between a gate's normal and the line of the loop, at most


def drawn_track(draw: Draw, gates: int, lengths: tuple[float, float]) -> Array:
    """(N, gates, 4): an uneven loop, to the left or to the right, with heights over the ground."""
    angles = math.tau * (np.arange(gates) + draw.uniform("spacing", -0.25, 0.25, gates)) / gates
    radii = draw.uniform("radii", 0.7, 1.3, gates)
    widths = draw.uniform("width", 0.6, 1, 1) * np.sign(draw.uniform("hand", -1, 1, 1))
    angles += draw.uniform("first", 0, math.tau, 1)
    loop = np.stack([radii * np.cos(angles), radii * np.sin(angles) * widths], axis=-1)
    around = length(np.roll(loop, 1, axis=1) - loop).sum(axis=1)
    loop *= (draw.uniform("length", *lengths) / around)[:, None, None]
    places = np.dstack([loop, draw.uniform("heights", *_HEIGHTS, gates)])
    return np.dstack([places, _headings(places) + draw.uniform("slant", -_SLANT, _SLANT, gates)])


def _headings(places: Array) -> Array:
    """Halfway between the way in and the way out."""
    legs = np.roll(places, -1, axis=-2)[..., :2] - places[..., :2]
    legs = legs / np.maximum(length(legs), 1e-9)[..., None]
    between = legs + np.roll(legs, 1, axis=-2)
    return np.asarray(np.arctan2(between[..., 1], between[..., 0]))


def read_track(track: PathLike | Mapping[str, object]) -> Array:
    """(gates, 4), in the scene's frame, from a TOML file or its keys."""
    if isinstance(track, Mapping):
        return _gates_of(track)
    with reading_toml(as_path("track", track), _MAX_BYTES) as keys:
        return _gates_of(keys)


def _gates_of(given: Mapping[str, object]) -> Array:
    keys = _table("a track", given, ("version", "gates"))
    if (version := keys.get("version", VERSION)) != VERSION:
        raise InputError(f"this hyperray reads tracks of version {VERSION}, not {version!r:.40}")
    if not isinstance(gates := keys.get("gates"), list | tuple):
        raise InputError("a track needs gates: a table for each, with its position")
    whole_number("the number of gates", len(gates), 2, MAX_GATES)
    tables = [_table(f"gate {n}", each, ("position", "heading")) for n, each in enumerate(gates, 1)]
    places = np.array(
        [
            real_array(f"the position of gate {n}", each.get("position", ()), (3,), float)
            for n, each in enumerate(tables, 1)
        ]
    )
    real_number("a gate's coordinate", abs(places).max(), 0, MAX_COORDINATE / 1e3)
    gaps = length(np.roll(places, -1, axis=0) - places)
    if gaps.min() < 0.5:
        raise InputError(f"gate {gaps.argmin() + 1} is within 0.5 m of the next; list each once")
    headings = _headings(places)
    for number, table in enumerate(tables):
        if "heading" in table:
            degrees = real_number(f"the heading of gate {number + 1}", table["heading"], -720, 720)
            headings[number] = math.radians(degrees)
        elif len(tables) == 2:
            raise InputError("a track of two gates needs their headings")
    return np.column_stack([places, headings])


def _table(name: str, given: object, known: tuple[str, ...]) -> dict[str, object]:
    if not isinstance(given, Mapping):
        raise InputError(f"{name} must be a table with {' and '.join(known)}, not {given!r:.80}")
    table = {one_of(f"key of {name}", str(k).strip().lower(), known): v for k, v in given.items()}
    if len(table) < len(given):
        raise InputError(f"{name} has a key twice, in different letter case")
    return table
