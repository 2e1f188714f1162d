"""The triangles that stand in for a scan's splats in collisions, ray casts and planning.

Voxels that splats make opaque are solid. The surface of the solid is then drawn in to where the
splats in it lie, so it is much nearer to them than a voxel's width.
"""

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats, rotation_matrices
from hyperray.scene.mesh import Mesh
from hyperray.scene.splats.record import Splats

Keys = NDArray[np.int64]  # of voxels or their corners, with 20 bits for each axis

_STEPS = np.array([1 << 40, 1 << 20, 1])
_MOST_VOXELS, _MOST_ALONG = 150_000, 300  # solid in all, and along the scan's longest side
_SAMPLES = 2_000_000
# The share of a voxel's face that splats must cover. A surface may be split between two voxels.
_SOLID = 0.3
# A piece is a floater if it has fewer voxels, or fewer splats, and is a small part of the whole.
_LEAST_VOXELS, _LEAST_SPLATS, _SMALL_PART = 20, 30, 0.01
_THICKNESS = 0.1  # of a sheet, in voxels: enough to tell its two sides apart


def proxy_of(splats: Splats) -> list[Mesh]:
    """In the splats' own axes. The list is empty if nothing in them is solid."""
    sizes = np.sort(splats.scales, axis=1)
    core = np.flatnonzero(_is_in_core(splats.positions, sizes[:, 1]))
    core = core[_is_short(splats.positions[core], sizes[core, 2])]
    points, sizes = splats.positions[core], sizes[core]
    areas: Floats = (
        2 * np.pi * sizes[:, 1] * sizes[:, 2] * splats.opacities[core].astype(np.float64)
    )
    extent = np.ptp(
        np.quantile(points[:: 1 + len(points) // 200_000], (0.001, 0.999), axis=0), axis=0
    ).max()
    voxel = max(float(extent) / _MOST_ALONG, 1.5 * float(np.median(sizes[:, 1])), 1e-9)
    corner = np.median(points, axis=0).astype(np.float64)
    while (
        len(np.unique(_keys((points - corner) / voxel), return_counts=True)[1]) > 1.5 * _MOST_VOXELS
    ):
        voxel *= 1.25
    while True:
        solid, centres, counts = _solid_voxels(splats, core, areas, corner, voxel)
        if len(solid) <= 1.3 * _MOST_VOXELS:
            break
        voxel *= (len(solid) / _MOST_VOXELS) ** 0.5
    if not len(solid):
        return []
    kept = ~_is_floater(solid, counts)
    vertices, faces = _surface(solid[kept], centres[kept])
    return [Mesh((corner + voxel * vertices).astype(np.float32), faces.astype(np.uint32))]


def _is_in_core(points: NDArray[np.float32], widths: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Not in the backdrop, which lies beyond a wide gap, nor among the coarse outer strays."""
    every = 1 + len(points) // 200_000
    distances = np.linalg.norm(points - np.median(points[::every], axis=0), axis=1)
    shells = np.quantile(distances[::every], np.linspace(0.5, 1, 101), method="lower")
    gaps = np.flatnonzero((shells[1:] > 4 * shells[:-1]) & (shells[:-1] > 0))
    near = distances <= (2 * shells[gaps[-1]] if len(gaps) else np.inf)
    if len(points) < 1 / _SMALL_PART:
        return np.ones(len(points), bool)
    low, high = np.quantile(points[near][::every], (0.005, 0.995), axis=0)
    size = (high - low).max()
    beyond = np.maximum(low - points, points - high).max(axis=1)
    usual = np.median(widths[near])
    # A mast or a wire may hold few of the splats, but they are as fine as any.
    is_fine = (beyond <= size) & (widths <= 4 * usual)
    return np.asarray(
        near & (is_fine | ((beyond <= 0.1 * size) & (widths <= max(0.2 * size, usual))))
    )


def _is_short(points: NDArray[np.float32], lengths: NDArray[np.float32]) -> NDArray[np.bool_]:
    """A splat that is longer than the whole scan is haze, or a streak that training left."""
    return np.asarray(lengths <= max(np.ptp(points, axis=0).max(), 4 * np.median(lengths)))


def _keys(places: NDArray[np.floating]) -> Keys:
    cells = np.floor(places.clip(-500_000, 500_000)).astype(np.int64) + (1 << 19)
    return np.asarray(cells[:, 0] << 40 | cells[:, 1] << 20 | cells[:, 2])


def _solid_voxels(
    splats: Splats, core: NDArray[np.intp], areas: Floats, corner: Floats, voxel: float
) -> tuple[Keys, Floats, Floats]:
    """Their sorted keys; where in each the splats lie, in voxels; and how many splats it has."""
    cover = areas / voxel**2
    # A splat that is small against a voxel is one sample. The others are spread over many.
    widths = splats.scales[core].max(axis=1) / voxel
    rate = min(_SAMPLES / max(cover.sum(), 1e-30), 30)
    shares = np.where(widths < 0.3, 1, np.ceil(cover * rate).clip(min=1)).astype(np.intp)
    owners = np.repeat(np.arange(len(core)), shares)
    places = ((splats.positions[core] - corner) / voxel).astype(np.float32)[owners]
    wide, stream = np.flatnonzero(shares[owners] > 1), np.random.default_rng(0)
    for rows in np.array_split(wide, 1 + len(wide) // 200_000):
        chosen = core[owners[rows]]
        steps = stream.standard_normal((len(rows), 3), np.float32).clip(-2, 2)
        steps *= splats.scales[chosen] / voxel
        places[rows] += np.einsum("nij,nj->ni", rotation_matrices(splats.rotations[chosen]), steps)
    keys, voxels = np.unique(_keys(places), return_inverse=True)
    weights = (cover / shares)[owners]
    totals = np.bincount(voxels, weights).astype(float)
    sums = np.column_stack([np.bincount(voxels, weights * axis) for axis in places.T])
    solid = totals > _SOLID
    counts = np.bincount(voxels, 1 / shares[owners]).astype(float)
    keys, totals = keys[solid], totals[solid]
    return keys, _settled(keys, sums[solid] / totals[:, None], totals), counts[solid]


def _settled(solid: Keys, centres: Floats, cover: Floats) -> Floats:
    """The fuzz on a surface sinks into it: each centre moves toward far denser neighbours."""
    sums, totals = centres * cover[:, None], cover.copy()
    for step in (*_STEPS, *-_STEPS):
        places, found = _find(solid, solid + step)
        pull = 3 * (cover[places] - 2 * cover).clip(min=0) * found
        sums += pull[:, None] * centres[places]
        totals += pull
    return sums / totals[:, None]


def _find(keys: Keys, wanted: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return places, keys[places] == wanted


def _is_floater(solid: Keys, splats: Floats) -> NDArray[np.bool_]:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    pairs = []
    for step in (np.indices((3, 3, 3)).reshape(3, -1).T[14:] - 1) @ _STEPS:
        places, found = _find(solid, solid + step)
        pairs.append((np.flatnonzero(found), places[found]))
    first, second = map(np.concatenate, zip(*pairs, strict=True))
    links = coo_array((np.ones(len(first), bool), (first, second)), (len(solid),) * 2)
    pieces = connected_components(links, directed=False)[1]
    voxels, counts = np.bincount(pieces), np.bincount(pieces, splats)
    is_slight = (voxels < _LEAST_VOXELS) | (counts < _LEAST_SPLATS)
    return np.asarray((is_slight & (counts < _SMALL_PART * counts.max()))[pieces])


def _surface(solid: Keys, centres: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """The faces between solid and air. A corner goes to the mean centre of the voxels behind it."""
    quads, owners = [], []
    for axis, side in np.ndindex(3, 2):
        out, across, up = np.roll(_STEPS, -axis)
        bare = np.flatnonzero(~_find(solid, solid + (2 * side - 1) * out)[1])
        outline = np.array([0, across, across + up, up])[:: 2 * side - 1]
        quads.append(solid[bare, None] + side * out + outline)
        owners.append(bare.repeat(4))
    corners, numbers = np.unique(np.concatenate(quads).ravel(), return_inverse=True)
    behind = np.concatenate(owners)
    sums = np.column_stack([np.bincount(numbers, axis[behind]) for axis in centres.T])
    means = sums / np.bincount(numbers)[:, None]
    on_grid = corners[:, None] // _STEPS % (1 << 20) - (1 << 19)
    faces = numbers.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    return means + _THICKNESS * (on_grid - means), faces
