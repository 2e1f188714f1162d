"""An HDR panorama as a backdrop: a sky, and a ground that shows its lower half and takes shadows.

It looks right only from above the origin, where the picture was taken.
"""

import glob
import math
from pathlib import Path

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.core.srgb import encode_srgb
from hyperray.scene.dome import Dome
from hyperray.scene.dome_files import DOME_SUFFIXES, read_dome
from hyperray.scene.light import Light
from hyperray.scene.material import Image, Material, Texture
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.scene import Scene

TAXONOMY = "hyperray-panorama"
TRIPOD_HEIGHT = 1.6

_RINGS, _SPOKES = 64, 96
_RIM = math.radians(0.7)  # below the horizon
_MIDDLE_GREY, _BRIGHTEST = 0.2, 4.0
_KEY_CONE = math.cos(math.radians(30))
_LOWEST_KEY = 0.35  # the sine of its elevation


def is_panorama(name: object) -> bool:
    return isinstance(name, str) and name.lower().endswith(DOME_SUFFIXES)


def list_panoramas(source: str) -> list[str]:
    """Of a file, a folder or a glob."""
    path = Path(source)
    if path.is_file():
        return [source] * is_panorama(source)
    found = path.rglob("*") if path.is_dir() else map(Path, glob.glob(source, recursive=True))  # noqa: PTH207
    return sorted(str(file) for file in found if is_panorama(file.name) and file.name[0] != ".")


def panorama_scene(source: str) -> Scene:
    pixels = read_dome(Path(source)).pixels.astype(np.float64)
    height, width, _ = pixels.shape
    if height < 4 or not pixels[: height // 2].any():
        raise SceneError(f"{source} is no backdrop: its upper half gives no light")
    rows, columns = np.ogrid[0.5:height, 0.5:width]
    ways = _directions(rows / height, columns / width)
    solid_angles = np.sin(np.pi * rows / height) * 2 * np.pi**2 / (height * width)
    # Files come at any level, so each is exposed as a camera would expose it.
    grey = pixels.mean(axis=2)
    logs = np.log(grey + 1e-3 * grey.mean())
    pixels *= _MIDDLE_GREY / np.exp((logs * solid_angles).sum() / (4 * np.pi))
    fluxes = pixels * solid_angles[..., None]
    key, ambient = _stand_ins(fluxes, ways)
    # What a white ground would give back. Its albedo undoes that, so it looks as in the picture.
    white = np.einsum("ijk,ij->k", fluxes, ways[..., 2].clip(0)) / np.pi + 1e-6
    lower = pixels[height // 2 :]
    # What is brighter than that, such as a window, glows.
    albedo, glow = (
        Texture(Image(encode_srgb(each)), wrap_v="clamp")
        for each in (lower / white, (lower - white) / _BRIGHTEST)
    )
    material = Material(
        (1, 1, 1),
        specular=0,
        color_texture=albedo,
        emissive=(_BRIGHTEST,) * 3,
        emissive_texture=glow,
    )
    return Scene(
        [Instance([_ground(material)], class_id=1)],
        lights=[key],
        ambient=tuple(ambient),
        background=Dome(pixels.astype(np.float32)),
        classes={1: "Ground"},
        taxonomy=TAXONOMY,
        name=Path(source).stem,
    )


def _directions(down: Floats, across: Floats) -> Floats:
    """Of places in a panorama, as shares of its height and width."""
    polar, azimuth = np.broadcast_arrays(np.pi * down, 2 * np.pi * (0.5 - across))
    level = np.sin(polar)
    return np.dstack([level * np.cos(azimuth), level * np.sin(azimuth), np.cos(polar)])


def _stand_ins(fluxes: Floats, ways: Floats) -> tuple[Light, Floats]:
    """For the qualities that a dome does not light: a light and an ambient that equal it."""
    rising = ways[..., 2].clip(0)
    strengths = fluxes.mean(axis=2) * rising
    toward = ways.reshape(-1, 3)[strengths.argmax()]
    for _ in range(4):  # from the brightest texel to the middle of the light around it
        near = ways @ toward > _KEY_CONE
        toward = strengths[near] @ ways[near]
        toward /= np.linalg.norm(toward)
    direct, whole = rising[near] @ fluxes[near], np.einsum("ijk,ij->k", fluxes, rising)
    direct = np.minimum(direct, 0.8 * whole)  # or shadows would be black
    toward[2] = max(toward[2], _LOWEST_KEY)
    toward /= np.linalg.norm(toward)
    key = Light("directional", direction=tuple(-toward), color=tuple(direct / toward[2]), fill=True)
    return key, (whole - direct) / np.pi


def _ground(material: Material) -> Mesh:
    """Each vertex lies where its texel's ray from the tripod meets the ground."""
    dips, across = np.meshgrid(
        np.geomspace(_RIM, np.pi / 2, _RINGS), np.linspace(0, 1, _SPOKES + 1), indexing="ij"
    )
    ways = _directions(0.5 + dips / np.pi, across)
    vertices = (ways * TRIPOD_HEIGHT / -ways[..., 2:] * (1, 1, 0)).reshape(-1, 3)
    corners = np.arange(dips.size).reshape(dips.shape)[:-1, :-1].reshape(-1, 1, 1)
    faces = corners + np.array([(0, _SPOKES + 1, 1), (1, _SPOKES + 1, _SPOKES + 2)])
    uvs = np.dstack([across, dips / (np.pi / 2)]).reshape(-1, 2)
    return Mesh(vertices.astype(np.float32), faces.reshape(-1, 3), material, uvs=uvs)
