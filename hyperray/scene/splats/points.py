"""A point cloud as splats: small discs that lie along its surfaces and leave no gaps in them."""

import io
from collections import Counter

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.errors import InputError, SceneError
from hyperray.core.poses import MAX_COORDINATE, Floats
from hyperray.scene.georeference import (
    EARTH_CENTRED,
    MapGeoreference,
    checked_crs,
    far_offset,
    height_unit,
    is_earth_centred,
)
from hyperray.scene.meshfiles.ply import take_colors, take_positions
from hyperray.scene.meshfiles.ply_tables import PlyFile
from hyperray.scene.reading import decoder, decoding
from hyperray.scene.splats.neighbours import neighbourhoods
from hyperray.scene.splats.record import Splats, main_box, require_count, screened

_NEIGHBOURS = 8
# A disc's standard deviation, as a share of the spacing of its neighbours.
_SIZE = 0.45
_LARGEST = 6  # times the usual size, so that a stray point stays small
_LAS_NOISE = (7, 18)  # the classes of low and high noise
_LAS_CRS_KEYS = (3072, 2048)  # GeoTIFF's, for a projected and a geographic CRS
_LAS_CHUNK = 1_000_000


def ply_points(file: PlyFile, far: float, skipped: Counter[str]) -> tuple[Splats, Floats]:
    """With what was subtracted from their positions."""
    vertex = file.elements["vertex"]
    require_count(vertex.length)
    file.read_body()
    positions, colors = take_positions(vertex), take_colors(vertex)
    low, high = main_box(positions)
    origin = far_offset(low, high, far)
    return _discs(positions - origin, None if colors is None else colors / 255, skipped), origin


def las_points(data: bytes, far: float, skipped: Counter[str]) -> tuple[Splats, Floats, str]:
    """In metres, with the origin and the CRS of their map."""
    laspy = decoder("laspy", "geo", "reading a LAS or LAZ file")
    with decoding("the points"):
        # The parallel decoder reserves whatever a damaged table of chunks claims.
        reader = laspy.open(io.BytesIO(data), laz_backend=laspy.LazBackend.Lazrs)
        header, rows = reader.header, []
        require_count(header.point_count)
        has_color = "red" in header.point_format.dimension_names
        names = ["x", "y", "z", "classification", "withheld", "intensity"]
        names += ["red", "green", "blue"] * has_color
        for chunk in reader.chunk_iterator(_LAS_CHUNK):
            rows.append(np.column_stack([chunk[name] for name in names]))
        crs = _las_crs([*header.vlrs, *(header.evlrs or ())])
    if (count := sum(map(len, rows))) < max(header.point_count, 1):
        raise SceneError(f"it claims {header.point_count:,} points, but holds {count:,}")
    table = np.concatenate(rows)
    is_noise = np.isin(table[:, 3], _LAS_NOISE) | (table[:, 4] != 0)
    skipped["points marked as noise or withheld"] += int(is_noise.sum())
    table = table[~is_noise]
    places, colors = table[:, :3], table[:, 6:]
    if not (len(places) and np.isfinite(places).all()):
        raise SceneError("it holds no points whose positions are sound")
    places, origin, crs = _off_the_map(places, crs, far, skipped)
    if colors.any():  # the format has 16 bits, but many writers fill only 8
        return _discs(places, colors / (255 if colors.max() < 256 else 65535), skipped), origin, crs
    return _discs(places, _greys(table[:, 5]) if table[:, 5].any() else None, skipped), origin, crs


def _off_the_map(
    places: Floats, crs: str, far: float, skipped: Counter[str]
) -> tuple[Floats, Floats, str]:
    """A scanner's own frame is no map, and `load_scene` levels points that are Earth-centred."""
    low, high = main_box(places)
    if crs:
        try:
            named = checked_crs(crs)
            if named != EARTH_CENTRED and not is_earth_centred(low):
                mapped = places * (1, 1, height_unit(named))
                origin = np.append(np.median(mapped[:, :2], axis=0), np.floor(mapped[:, 2].min()))
                return MapGeoreference(named, origin).map_to_scene(mapped), origin, named
        except InputError:
            skipped["its coordinate system, which places it on no map"] = 1
    origin = far_offset(low, high, far)
    return places - origin, origin, ""


def _las_crs(records: list[object]) -> str:
    texts = [text for record in records if (text := getattr(record, "string", "").strip())]
    keys = {key.id: key.value_offset for each in records for key in getattr(each, "geo_keys", ())}
    codes = [f"EPSG:{keys[key]}" for key in _LAS_CRS_KEYS if key in keys][:1]
    named = texts + [code for code in codes if code != "EPSG:32767"]  # which means "custom"
    return named[0] if named else ""


def _greys(values: Floats) -> Floats:
    low, high = np.quantile(values, (0.02, 0.98))
    return np.interp(values, (low, high), (0.25, 0.9))[:, None].repeat(3, axis=1)


def _discs(positions: ArrayLike, colors: Floats | None, skipped: Counter[str]) -> Splats:
    """Points that have no colour are shaded by which way they face."""
    from scipy.spatial.transform import Rotation

    points = np.array(positions, np.float32)
    points += 0  # so that −0 repeats 0
    sound = (abs(points) <= MAX_COORDINATE).all(axis=1)
    skipped["points that are not numbers, or too far away"] += int((~sound).sum())
    # Scanners repeat points, and put all that they missed at one place.
    firsts = np.unique(points[sound].view("V12"), return_index=True)[1]
    skipped["repeated points"] += int(sound.sum()) - len(firsts)
    rows = np.flatnonzero(sound)[np.sort(firsts)]
    points = points[rows]
    if len(points) < 2:  # a disc takes its size from its neighbours
        skipped["points"] += len(points)
        none = np.zeros((0, 3))
        return screened(skipped, none, none, np.zeros((0, 4)), none[:, 0], none)
    axes, spreads, spacing = neighbourhoods(points, _NEIGHBOURS)
    sizes = _SIZE * np.minimum(spacing, _LARGEST * np.median(spacing))
    flatness = (spreads[:, 0] / np.maximum(spreads[:, 1], 1e-30)).clip(0.05, 1)
    axes[..., 0] *= np.sign(np.linalg.det(axes))[:, None]
    shades = 0.35 + 0.5 * abs(axes[..., 0] @ (0.36, 0.48, 0.8))[:, None].repeat(3, axis=1)
    return screened(
        skipped,
        points,
        np.column_stack([sizes * flatness, sizes, sizes]),
        np.roll(Rotation.from_matrix(axes).as_quat(), 1, axis=1),
        np.ones(len(points)),
        shades if colors is None else colors[rows],
    )
