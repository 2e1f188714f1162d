"""Wavefront material libraries. trimesh drops a texture that it cannot find, without a word."""

import math
import posixpath
import re
from collections.abc import Collection, Iterator

from hyperray.core.errors import SceneError
from hyperray.scene.images import decode_images
from hyperray.scene.material import Material, Texture
from hyperray.scene.reading import Links, blaming

# The options that may stand before a texture's file name, each with its values.
_MAP_OPTIONS = re.compile(r"(?:-[a-z]+(?: (?:[-+]?[\d.]+|on|off|[rgbmlz])(?= ))+ )*", re.IGNORECASE)

Statements = dict[str, str]


def statements(data: bytes) -> Iterator[tuple[str, str]]:
    """The lower-case keyword and the rest of each line of an OBJ or MTL file."""
    text = data.decode("utf-8-sig", errors="replace")
    for line in re.sub(r"\\[ \t]*\r?\n(?=[ \t]*[-\d])", " ", text).splitlines():
        if "#" in line:
            line = re.split(r"(?:^|\s)#", line, maxsplit=1)[0]
        if words := line.split():
            yield words[0].lower(), " ".join(words[1:])


def read_library(links: Links, link: str, wanted: Collection[str]) -> dict[str, Material]:
    """The materials of one file that have these names."""
    entries: dict[str, Statements] = {}
    current: Statements = {}
    for keyword, rest in statements(links.read(link)):
        if keyword == "newmtl":
            current = entries[rest] = {}
        current[keyword] = rest
    entries = {name: entry for name, entry in entries.items() if name in wanted}
    folder = posixpath.dirname(link.replace("\\", "/"))
    with blaming(link):
        files = {
            name: posixpath.join(folder, _MAP_OPTIONS.sub("", entry["map_kd"], count=1))
            for name, entry in entries.items()
            if entry.get("map_kd")
        }
        images = decode_images({file: links.read(file) for file in files.values()})
        textures = {name: Texture(images[file]) for name, file in files.items()}
        return {name: _material(entry, textures.get(name)) for name, entry in entries.items()}


def _material(entry: Statements, texture: Texture | None) -> Material:
    opacity = _fractions(entry, "d", 1 - _fractions(entry, "tr", 0)[0])[0]
    has_holes = texture is not None and "map_d" in entry and texture.image.pixels.shape[2] == 4
    return Material(
        # Exporters leave any Kd beside a texture, even black, and viewers ignore it.
        (1.0, 1.0, 1.0) if texture else _fractions(entry, "kd", 0.8),
        opacity=opacity,
        metallic=_fractions(entry, "pm", 0)[0],
        roughness=_fractions(entry, "pr", 1)[0],
        emissive=_fractions(entry, "ke", 0),
        color_texture=texture,
        alpha_mode="mask" if has_holes else "blend" if opacity < 1 else "opaque",
    )


def _fractions(entry: Statements, keyword: str, default: float) -> tuple[float, float, float]:
    """Three numbers clipped to 0 to 1; one stands for all three."""
    try:
        values = [float(word) for word in entry.get(keyword, str(default)).split()]
    except ValueError:
        values = []
    if len(values) not in (1, 3) or not all(map(math.isfinite, values)):
        raise SceneError(
            f"{keyword} of {entry['newmtl']!r} must be one or three numbers, not {entry[keyword]!r}"
        )
    red, green, blue = (min(max(value, 0.0), 1.0) for value in (values * 3)[:3])
    return red, green, blue
