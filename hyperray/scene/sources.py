"""From a scene's name to a Scene. Each loader is imported only when it is needed."""

import dataclasses
import math
import os
import re
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.checks import one_of, parsed_numbers, positive_number, real_number
from hyperray.core.errors import InputError, SceneError
from hyperray.core.files import PathLike, as_path, atomic_path, require_suffix
from hyperray.core.poses import Floats
from hyperray.scene.fields import of_type
from hyperray.scene.georeference import (
    EARTH_CENTRED,
    FAR,
    checked_crs,
    far_offset,
    is_earth_centred,
    levelled,
    recentred,
)
from hyperray.scene.hints import placement_hint
from hyperray.scene.listing import is_scan_file, not_a_scene, only_scene
from hyperray.scene.mesh import Instance
from hyperray.scene.model import Model
from hyperray.scene.names import (
    HABITAT_STAGE,
    HABITAT_SUFFIX,
    MODEL_UP_AXES,
    RASTER_SUFFIXES,
    SOG_LISTING,
)
from hyperray.scene.outdoors import DomeLike, SunLike, checked_dome, checked_sun, under_sky
from hyperray.scene.placing import UP_AXES, moved_scene, up_turn
from hyperray.scene.reading import (
    BAD_TEXTURES,
    MISSING_LIBRARY,
    EmptySceneWarning,
    Links,
    SceneWarning,
    blaming,
    read_file,
)
from hyperray.scene.scene import Scene
from hyperray.scene.semantics import Rules, RulesLike, classified, remapped
from hyperray.scene.splats.scans import checked_crop, cropped, scan_box, with_proxies
from hyperray.scene.splats.upright import find_floor, floors, scan_hint

_MAX_SCALE = 1e9
_COARSE = 1e4  # metres; float32 has steps of a millimetre there
_HOUSE = re.compile(r"^house(-v\d{1,9})?:|\.jsonl?(\.gz)?(#[^/.]*)?$")


class _Assumed(float):
    """A default that can be told from the same number given on purpose."""


_METRES = _Assumed(1)


def load_scene(
    source: PathLike,
    *,
    scale: float = _METRES,
    up: str | None = None,
    exposure: float | None = None,
    classes: RulesLike | None = None,
    remap: RulesLike | None = None,
    assets: PathLike | None = None,
    asset_database: PathLike | None = None,
    skip_bad_textures: bool = False,
    dome: DomeLike | None = None,
    sun: SunLike | None = None,
    orthophoto: PathLike | None = None,
    crs: str | None = None,
    crop: ArrayLike | None = None,
) -> Scene:
    """Load a scene from a file, or generate one.

    Args:
        source: A file, or a name such as `house:7`. `NAME@DIGEST` insists on its content.
        scale: Metres for each of the file's units. Without it, a size that looks wrong gets a
            warning.
        up: The file's axis that points up: x, y, z, -x, -y or -z, or a direction such as
            "0.1,-1,0". By default it is the format's.
        exposure: A factor on every light; by default what makes the scene neither dark nor blown
            out.
        classes: Rules from objects' names to classes, such as {"Chair*": "seat"}, or their file.
        remap: Rules from the scene's classes to those of another taxonomy.
        assets: For a ProcTHOR house, a folder of GLBs named after its asset ids; by default
            stand-ins.
        asset_database: For a ProcTHOR house, the asset-database.json that gives its objects' sizes.
        skip_bad_textures: Whether to load a model without the textures that are missing or cannot
            be decoded.
        dome: The sky: a .hdr or .exr panorama, a `Dome`, or "clear", "overcast", "dusk" or "night".
        sun: (azimuth, elevation) in degrees. An azimuth of 0 is toward +Y, and 90 toward +X.
        orthophoto: For a GeoTIFF of heights, the GeoTIFF that shows it from above.
        crs: The map that a mesh's coordinates are in, such as "EPSG:32632"; by default its .prj's.
        crop: For a scan, the lowest and the highest corner of the box to keep, as six numbers. They
            are in the scene's metres and axes, after `scale` and `up`.
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a scene is named by a path or a string, not {source!r}")
    factor, axis = checked_placement(scale, up)
    exposure = None if exposure is None else real_number("exposure", exposure, 0)
    of_type("skip_bad_textures", skip_bad_textures, bool)
    naming = None if classes is None else Rules("classes", classes)
    renaming = None if remap is None else Rules("remap", remap)
    place, sky, box = checked_sun(sun), checked_dome(dome), checked_crop(crop)

    name, pin = split_pin(only_scene(os.fspath(source)))
    _require_fetched(name)
    # A pin may have been taken at another scale, or by a release that moved no vertices.
    for far in dict.fromkeys([FAR / factor, FAR, math.inf]):
        built = _build(name, assets, asset_database, skip_bad_textures, orthophoto, far)
        model = built if isinstance(built, Model) else Model.flat(built)
        scene = model.exposed()
        if not pin or pin == scene.digest or not name.lower().endswith((".obj", ".ply")):
            break
    if pin and scene.digest != pin:
        # A catalog pins a scene as it loads, after one that is far away has been brought near.
        digest = _georeferenced(name, scene, np.array(model.origin), None).digest
        if digest != pin:
            raise SceneError(f"{name} has changed: its digest is {digest}, not {pin}")
    _warn_of_gaps(name, scene)

    usual = model.usual_up or _usual_up(name)
    turn = up_turn(axis or usual)
    with blaming(name):
        if factor != 1 or axis:
            scene = moved_scene(scene, turn @ UP_AXES[usual].T, factor)
    scene = _georeferenced(name, scene, np.multiply(model.origin, factor), crs)
    with blaming(name):
        scene = scene if box is None else cropped(scene, box)
        scene = with_proxies(scene) if scene.splats else scene
    if scene.splats and not scene.triangles:
        message = f"{name} has splats too sparse to be solid, so nothing collides with them"
        warnings.warn(message, SceneWarning, stacklevel=2)
    stated = None if isinstance(scale, _Assumed) else factor
    hint, floor = "", None
    if scene.splats and not scene.crs:
        hint = scan_hint(floor := find_floor(scene, turn), stated, axis)
    elif not scene.splats and _is_model_file(name) and scene.crs != EARTH_CENTRED:
        hint = placement_hint(model, usual, stated, axis)
    if hint:
        warnings.warn(f"{name} {hint}", SceneWarning, stacklevel=2)
    if naming:
        scene = classified(scene, model, naming)
    if renaming:
        scene = remapped(scene, renaming)
    if sky or place:
        scene = under_sky(scene, sky, place)
    if exposure is not None:
        scene = dataclasses.replace(scene, exposure=exposure)
    if floor:
        floors[scene] = floor
    return scene


def save_scene(scene: Scene, path: PathLike) -> None:
    """Write a scene as one uncompressed file, which keeps its ids, classes, lights and sky.

    Args:
        scene: The scene to write.
        path: A .glb file.
    """
    from hyperray.scene.gltf.writer import write_glb

    of_type("scene", scene, Scene)
    require_suffix("a saved scene's name", as_path("the path", path), ".glb")
    with atomic_path(path) as draft, draft.open("wb") as file:
        write_glb(scene, file)


def checked_placement(scale: float, up: str | None) -> tuple[float, str | None]:
    axis = None
    if isinstance(up, str) and "," not in up:
        axis = one_of("up axis", up.lower().removeprefix("+"), UP_AXES)
    elif up is not None:
        if len(way := parsed_numbers("up", up)) != 3 or not 1e-9 < math.hypot(*way) < 1e9:
            raise InputError(f"up must be an axis or a direction of three numbers, not {up!r}")
        axis = ",".join(map(str, way))
    return positive_number("scale", scale, _MAX_SCALE), axis


def _warn_of_gaps(name: str, scene: Scene) -> None:
    if not scene.triangles and not scene.splats:
        left_out = "".join(f"; skipped {what}: {count}" for what, count in scene.skipped.items())
        warnings.warn(f"{name} has no triangles{left_out}", EmptySceneWarning, stacklevel=3)
    for what in scene.skipped:
        if what.startswith(MISSING_LIBRARY):
            warnings.warn(f"{name}: {what}; its surfaces are grey", SceneWarning, stacklevel=3)
    if count := scene.skipped.get(BAD_TEXTURES):
        warnings.warn(f"{name}: skipped {BAD_TEXTURES}: {count}", SceneWarning, stacklevel=3)


def _georeferenced(name: str, scene: Scene, centre: Floats, crs: str | None) -> Scene:
    """Surveys and city models come in map coordinates. `centre` is one that the file states."""
    # `bounds` would visit every vertex.
    if any(_first_corner_distance(item) >= _COARSE for item in scene.instances[:1]):
        low, high = scene.bounds if scene.triangles or not scene.splats else scan_box(scene)
        if (offset := far_offset(low, high, FAR)).any():
            scene = recentred(scene, offset)
        elif far_offset(low, high, _COARSE).any():
            gap = max(*low, *-high)
            message = (
                f"{name} lies {gap:,.0f} m from the origin, where positions round to steps of "
                f"{np.spacing(np.float32(gap)):.2g} m; export it nearer to the origin"
            )
            warnings.warn(message, SceneWarning, stacklevel=3)
    if centre.any():
        scene = dataclasses.replace(scene, origin=scene.origin + centre)
    if crs is not None:
        named = checked_crs(crs)
        is_tilted = named == EARTH_CENTRED != scene.crs and scene.origin.any()
        return levelled(scene) if is_tilted else dataclasses.replace(scene, crs=named)
    if scene.crs or not scene.origin.any():
        return scene
    if (beside := Path(name).with_suffix(".prj")).is_file():
        return dataclasses.replace(scene, crs=read_file(beside).decode("utf-8-sig", "replace"))
    return levelled(scene) if is_earth_centred(scene.origin) else scene


def _first_corner_distance(instance: Instance) -> float:
    corners = [mesh.vertices[mesh.faces[0, 0]] for mesh in instance.meshes if len(mesh.faces)]
    return float(np.abs(instance.transform[:3] @ (*corners[0], 1)).max()) if corners else np.inf


def split_pin(source: str) -> tuple[str, str | None]:
    pinned = re.fullmatch(r"(.+)@([0-9a-f]{64})", source, re.DOTALL)
    return (pinned[1], pinned[2]) if pinned else (source, None)


def _is_model_file(source: str) -> bool:
    return source.lower().endswith(tuple(MODEL_UP_AXES)) and not _is_habitat(source)


def _is_habitat(source: str) -> bool:
    return source.lower().endswith(HABITAT_SUFFIX) or HABITAT_STAGE.fullmatch(source) is not None


def _require_fetched(source: str) -> None:
    from hyperray.scene.catalog import downloads_folder

    downloads = os.path.normpath(downloads_folder())
    if source.startswith(downloads + os.sep):
        file = source if os.path.lexists(source) else source.rpartition("#")[0]
        if not os.path.lexists(file):
            raise SceneError(
                f"{Path(source).name} has not been downloaded; "
                "run `hyperray catalog fetch` on the catalog that names it"
            )


def _usual_up(source: str) -> str:
    if _is_habitat(source):
        return "y"
    return MODEL_UP_AXES.get(Path(source).suffix.lower(), "z")


def _build(
    source: str,
    assets: PathLike | None,
    asset_database: PathLike | None,
    skip_bad_textures: bool,
    orthophoto: PathLike | None,
    far: float,
) -> Scene | Model:
    # One branch for each kind of source.
    lower = source.lower()
    if orthophoto is not None and not lower.endswith(RASTER_SUFFIXES):
        raise InputError(f"an orthophoto goes with a GeoTIFF of heights, not with {source}")
    if _HOUSE.search(lower) and not (_is_habitat(source) or is_scan_file(source)):
        return _house(source, assets, asset_database, skip_bad_textures)
    if assets is not None or asset_database is not None:
        raise InputError(f"assets and asset_database are for ProcTHOR houses, not for {source}")
    if lower.startswith("builtin:"):
        from hyperray.scene.builtin import builtin_scene

        return builtin_scene(source.partition(":")[2])
    if named := re.fullmatch(r"(forest|town)(?:-v(\d{1,9}))?:(.*)", lower, re.DOTALL):
        from hyperray.scene.landscape import build_landscape

        seed = _number(source, named[3], f"{named[1]}:7")
        with blaming(source):
            return build_landscape(named[1], int(named[2] or 1), seed, source)
    if lower.endswith(RASTER_SUFFIXES):
        from hyperray.scene.geotiff import read_terrain

        photo = None if orthophoto is None else as_path("orthophoto", orthophoto)
        return read_terrain(Path(source), photo)
    if is_scan_file(source):
        from hyperray.scene.splats.reader import scan_model

        listing = SOG_LISTING.fullmatch(source)
        file, level = listing.groups() if listing else (source, None)
        links = Links(Path(file).parent, far=far)
        return scan_model(Path(file), read_file(Path(file)), links, int(level) if level else None)
    if _is_model_file(source):
        from hyperray.scene.cache import load_model

        return load_model(Path(source), skip_bad_textures, far)
    if _is_habitat(source):
        from hyperray.scene.habitat.reader import read_habitat

        stage = HABITAT_STAGE.fullmatch(source)
        path, handle = stage.groups() if stage else (source, None)
        return read_habitat(Path(path), handle, skip_bad_textures)
    raise not_a_scene(source)


def _house(
    source: str, assets: PathLike | None, asset_database: PathLike | None, skip_bad_textures: bool
) -> Scene:
    """`house:SEED`, `house-v2:SEED`, `FILE` or `FILE#INDEX`."""
    from hyperray.scene.generator import DEFAULT_VERSION, generate_house
    from hyperray.scene.procthor.assets import Assets
    from hyperray.scene.procthor.builder import build_house
    from hyperray.scene.procthor.files import read_house

    if generated := re.fullmatch(r"house(?:-v(\d{1,9}))?:(.*)", source, re.IGNORECASE | re.DOTALL):
        if assets is not None or asset_database is not None:
            raise InputError(f"assets and asset_database are for ProcTHOR files, not for {source}")
        seed = _number(source, generated[2], "house:7")
        with blaming(source):
            document = generate_house(seed, version=int(generated[1] or DEFAULT_VERSION))
        return build_house(document, source)
    library = Assets(assets, asset_database, skip_bad_textures)
    if picked := re.fullmatch(r"(.*\.jsonl?(?:\.gz)?)#([^/]*)", source, re.IGNORECASE | re.DOTALL):
        return read_house(Path(picked[1]), _number(source, picked[2], f"{picked[1]}#0"), library)
    return read_house(Path(source), None, library)


def _number(source: str, text: str, example: str) -> int:
    if not re.fullmatch(r"\s*\d{1,30}\s*", text):
        raise SceneError(f"{source} must end in one whole number from 0, as in {example}")
    return int(text)
