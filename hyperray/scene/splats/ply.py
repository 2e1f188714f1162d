"""Splats in a PLY file: as training writes them, or compressed in chunks of 256."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from hyperray.core.errors import SceneError
from hyperray.scene.meshfiles.ply_tables import Element, PlyFile
from hyperray.scene.splats.record import (
    SH_CONSTANT,
    Splats,
    Table,
    completed_quaternions,
    require_count,
    screened,
)

_CHUNK = 256
_COMMENT_BYTES = 2000


def has_splats(file: PlyFile) -> bool:
    names = {each.name for each in file.elements.get("vertex", Element()).properties}
    return "packed_position" in names or {"scale_0", "rot_0"} <= names


def is_z_up(data: bytes) -> bool:
    """As Nerfstudio notes. Brush notes y for what is, as usual, −y."""
    return re.search(rb"(?i)comment vertical axis: *z\b", data[:_COMMENT_BYTES]) is not None


def is_antialiased(data: bytes) -> bool:
    """As Brush and Postshot note it."""
    pattern = rb"(?i)comment (splatrendermode: *mip|antialiased +1)\b"
    return re.search(pattern, data[:_COMMENT_BYTES]) is not None


def ply_splats(file: PlyFile, skipped: Counter[str]) -> Splats:
    vertex = file.elements["vertex"]
    require_count(vertex.length)
    file.read_body()
    if "packed_position" in vertex.scalars:
        return _unpacked(file, skipped)
    # Surfels have only two scales.
    vertex.scalars.setdefault("scale_2", np.full(vertex.length, -np.inf, np.float32))
    return screened(
        skipped,
        _take(vertex, "xyz"),
        np.exp(_take(vertex, "012", "scale_")),
        _take(vertex, "0123", "rot_"),
        expit(_take(vertex, ["opacity"])[:, 0]),
        0.5 + SH_CONSTANT * _take(vertex, "012", "f_dc_"),
        _higher_harmonics(vertex),
    )


def _take(element: Element, names: Sequence[str], prefix: str = "") -> Table:
    if missing := [prefix + name for name in names if prefix + name not in element.scalars]:
        raise SceneError(f"its splats lack the property {missing[0]}")
    return np.column_stack([element.scalars.pop(prefix + name) for name in names])


def _higher_harmonics(element: Element) -> Table | None:
    """The file has all of red, then of green, then of blue."""
    count = sum(name.startswith("f_rest_") for name in element.scalars)
    if count % 3:
        raise SceneError(f"its {count} f_rest properties do not divide among three colours")
    if not count:
        return None
    columns = _take(element, [str(number) for number in range(count)], "f_rest_")
    return columns.reshape(element.length, 3, -1).swapaxes(1, 2)


def _unpacked(file: PlyFile, skipped: Counter[str]) -> Splats:
    vertex, chunk, extra = (file.elements.get(k, Element()) for k in ("vertex", "chunk", "sh"))
    if chunk.length != -(-vertex.length // _CHUNK):
        raise SceneError(f"it has {chunk.length:,} chunks for {vertex.length:,} splats")

    def shares(name: str, *widths: int) -> Table:
        """The first field has the highest bits."""
        words = _take(vertex, [name], "packed_").astype(np.uint32)
        masks = 2 ** np.array(widths) - 1
        return ((words >> (32 - np.cumsum(widths)) & masks) / masks).astype(np.float32)  # type: ignore[no-any-return]

    def within_range(values: Table, names: Sequence[str], prefix: str = "") -> Table:
        low, high = (
            _take(chunk, names, end + prefix).repeat(_CHUNK, axis=0)[: vertex.length]
            for end in ("min_", "max_")
        )
        return low + (high - low) * values

    turns, rgba = shares("rotation", 2, 10, 10, 10), shares("color", 8, 8, 8, 8)
    higher = _higher_harmonics(extra)
    return screened(
        skipped,
        within_range(shares("position", 11, 10, 11), "xyz"),
        np.exp(within_range(shares("scale", 11, 10, 11), "xyz", "scale_")),
        completed_quaternions((turns[:, 1:] - 0.5) * 2**0.5, np.rint(3 * turns[:, 0])),
        rgba[:, 3],
        within_range(rgba[:, :3], "rgb") if "min_r" in chunk.scalars else rgba[:, :3],
        None if higher is None else (higher.astype(np.float16) - 127.5) / 32,
    )
