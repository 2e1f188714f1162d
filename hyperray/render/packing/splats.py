"""All the splats of a scene, in the world and under one tree; see native/shared/splat_records.h."""

import weakref
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hyperray import _render
from hyperray.core.errors import LimitError
from hyperray.core.memory import require_memory
from hyperray.core.poses import MAX_COORDINATE, Floats, rotation_matrices
from hyperray.scene.scene import Scene
from hyperray.scene.splats.record import Splats

_MAX_SCANS = 1 << 16
_BATCH = 1 << 14  # splats, whose temporaries stay in the cache


@dataclass(frozen=True, eq=False)
class PackedSplats:
    words: NDArray[np.uint32]


_in_use: weakref.WeakValueDictionary[tuple[object, ...], PackedSplats]
_in_use = weakref.WeakValueDictionary()


def pack_splats(scene: Scene, threads: int) -> PackedSplats:
    """Scenes that differ only in their meshes or their light share the result."""
    items = [(number, item) for number, item in enumerate(scene.instances) if item.splats]
    if len(items) > _MAX_SCANS:
        raise LimitError(f"{len(items):,} instances of splats are past the limit of {_MAX_SCANS:,}")
    key = tuple((n, item.class_id, item.splats, item.transform.tobytes()) for n, item in items)
    if (packed := _in_use.get(key)) is None:
        parts = np.array([(number, item.class_id, 0, 0) for number, item in items], _render.PART)
        scans = [(item.splats, item.transform) for _, item in items if item.splats]
        packed = _in_use[key] = PackedSplats(_table(scans, parts, threads))
    return packed


def _table(
    scans: list[tuple[Splats, Floats]], parts: NDArray[np.void], threads: int
) -> NDArray[np.uint32]:
    balls = np.concatenate([_balls(*scan) for scan in scans])
    if not abs(balls).max() <= 10 * MAX_COORDINATE:
        raise LimitError(f"its splats reach past the limit of {MAX_COORDINATE:g} m")
    count, terms = len(balls), max(splats.harmonics.shape[1] for splats, _ in scans)
    quads = -(-(terms + 1) // 4) if terms else 0
    require_memory(count * (64 + 16 * quads + 64), f"drawing {count:,} splats")
    root, nodes, order = _render.splat_tree(balls, threads)
    # Each splat starts a cache line.
    starts = np.cumsum([4, 4 * count, quads * count, 2 * len(nodes), len(parts)])
    memory = np.zeros(4 * starts[-1] + 15, np.uint32)
    words = memory[-memory.ctypes.data // 4 % 16 :][: 4 * starts[-1]]
    header, records, harmonics, node_words, part_words = np.split(words, 4 * starts[:-1])
    first_splat, first_harmonic, first_node, first_part, _ = starts
    fields = root, first_node, first_splat, first_part, first_harmonic, quads, 0
    header.view(_render.SPLAT_TABLE)[0] = fields
    node_words[:], part_words[:] = nodes.view(np.uint32), parts.view(np.uint32)

    places, done = np.empty(count, np.intp), 0
    places[order] = np.arange(count)
    for part, (splats, transform) in enumerate(scans):
        mixing = _harmonic_mixing(transform)[:terms, : splats.harmonics.shape[1]]
        for first in range(0, len(splats), _BATCH):
            rows = slice(first, min(first + _BATCH, len(splats)))
            own = slice(done + rows.start, done + rows.stop)
            batch = _records(splats, rows, transform, balls[own], part)
            records.reshape(count, 16)[places[own]] = batch.view(np.uint32).reshape(-1, 16)
            if terms:
                turned = mixing @ splats.harmonics[rows].astype(np.float32)
                harmonics.reshape(count, -1)[places[own], : terms + 1] = _quantised(turned)
        done += len(splats)
    return words


def _balls(splats: Splats, transform: Floats) -> NDArray[np.float32]:
    deviations = np.sqrt(2 * np.log(np.maximum(255 * splats.opacities, 1.01)))
    reach = splats.scales.max(axis=1) * deviations * (1.001 * np.linalg.norm(transform[:3, :3], 2))
    centres = splats.positions @ transform[:3, :3].T + transform[:3, 3]
    with np.errstate(over="ignore"):
        return np.column_stack([centres, reach]).astype(np.float32)


def _records(
    splats: Splats, rows: slice, transform: Floats, balls: NDArray[np.float32], part: int
) -> NDArray[np.void]:
    records = np.empty(len(balls), _render.SPLAT)
    records["centre"], records["reach"] = balls[:, :3], balls[:, 3]
    axes = transform[:3, :3] @ (
        rotation_matrices(splats.rotations[rows]) * splats.scales[rows, None]
    )
    records["first_axis"], records["second_axis"], records["third_axis"] = np.moveaxis(axes, 2, 0)
    records["opacity"] = splats.opacities[rows] * (-1 if splats.is_antialiased else 1)
    steps = np.rint(splats.colors[rows].clip(-15, 15) * _render.SPLAT_COLOR_STEPS) + 32768
    red, green, blue = steps.astype(np.uint32).T
    records["red_and_green"], records["blue_and_part"] = red | green << 16, blue | part << 16
    return records


def _quantised(harmonics: NDArray[np.float32]) -> NDArray[np.uint32]:
    scales = np.maximum(abs(harmonics).max(axis=(1, 2)) / 511, np.float32(1e-12))
    steps = (harmonics / scales[:, None, None] + 512.5).astype(np.uint32)
    words = steps[..., 0] | steps[..., 1] << 10 | steps[..., 2] << 20
    return np.column_stack([scales.view(np.uint32), words])


def _harmonic_mixing(transform: Floats) -> NDArray[np.float32]:
    """The (15, 15) map from a splat's own harmonics to the world's, by the transform's rotation."""
    left, _, right = np.linalg.svd(transform[:3, :3])
    ways = np.random.default_rng(0).standard_normal((64, 3))
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    mixing = np.linalg.lstsq(_basis(ways), _basis(ways @ left @ right), rcond=None)[0]
    return mixing.astype(np.float32)


def _basis(ways: Floats) -> Floats:
    x, y, z = ways.T
    xx, yy, zz = x * x, y * y, z * z
    first = 0.4886025 * np.array([-y, z, -x])
    second = [
        *(1.0925484 * x * y, -1.0925484 * y * z, 0.3153916 * (2 * zz - xx - yy)),
        *(-1.0925484 * x * z, 0.5462742 * (xx - yy)),
    ]
    band = -0.4570458 * (4 * zz - xx - yy)
    third = [
        *(-0.5900436 * y * (3 * xx - yy), 2.8906114 * x * y * z, band * y),
        *(0.3731763 * z * (2 * zz - 3 * (xx + yy)), band * x, 1.4453057 * z * (xx - yy)),
        -0.5900436 * x * (xx - 3 * yy),
    ]
    return np.column_stack([*first, *second, *third])
