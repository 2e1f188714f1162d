"""Wavefront material libraries, and the statements that they share with OBJ files."""

import contextlib
import math
import posixpath
import re
from collections import Counter
from collections.abc import Collection

from hyperray.core.errors import LimitError, SceneError
from hyperray.scene.material import Material, Texture
from hyperray.scene.meshfiles.linked_files import find_link, read_textures
from hyperray.scene.reading import Links, blaming

# The options that may stand before a texture's file name, each with its values.
_MAP_OPTIONS = re.compile(
    r"(?i)(?:-colorspace \S+ |-[a-z]+(?: (?:[-+]?[\d.]+(?:e[-+]?\d+)?|on|off|[rgbmlz])(?= ))+ )*"
)
# A line up to its comment, where names such as 3ds Max's "Material #25" or "#ff0000" may stand.
_NAMING = re.compile(
    r"(?i)\s*(?:o|g|usemtl|newmtl|mtllib|map_\w+)(?:\s+#\S+)?(?:\s+(?:#\d|[^\s#])\S*)*(?!\S)"
)
_UNREAD_MAP = re.compile(r"map_(?!kd$|ka$)\w+|bump|norm|disp|decal|refl")

Statements = dict[str, str]


def joined_lines(data: bytes) -> bytes:
    """A backslash continues a line of numbers. Any other may be the end of a Windows path."""
    return re.sub(rb"\\[ \t]*\r?\n(?=[ \t]*[-\d])", b" ", data) if b"\\" in data else data


def statement(data: bytes) -> tuple[str, str]:
    """The lower-case keyword and the rest of a line. Names that differ in their bytes stay so."""
    line = data.decode("utf-8-sig", errors="surrogateescape")
    if "#" in line:
        named = _NAMING.match(line)
        line = named[0] if named else re.split(r"(?:^|\s)#", line, maxsplit=1)[0]
    keyword, *words = line.split() or [""]
    return keyword.lower(), " ".join(words)


def read_library(
    links: Links, link: str, wanted: Collection[str], skipped: Counter[str]
) -> dict[str, Material]:
    """The materials of one file that have these names."""
    entries: dict[str, Statements] = {}
    current: Statements = {}
    for keyword, rest in map(statement, joined_lines(links.read(link)).splitlines()):
        if keyword == "newmtl":
            current = entries[rest] = {}
        current[keyword] = rest
    entries = {name: entry for name, entry in entries.items() if name in wanted}
    files = {
        name: _MAP_OPTIONS.sub("", entry["map_kd"], count=1)
        for name, entry in entries.items()
        if entry.get("map_kd")
    }
    with blaming(link):
        textures = read_textures(links, files.values(), skipped, posixpath.dirname(link))
        materials = {
            name: _material(entry, textures.get(files.get(name, "")))
            for name, entry in entries.items()
        }
    for name, entry in entries.items():
        unread = set(filter(_UNREAD_MAP.fullmatch, entry))
        for keyword in unread | entry.keys() & {"map_ka"}:
            with contextlib.suppress(LimitError, SceneError):  # so that no command writes over it
                written = _MAP_OPTIONS.sub("", entry[keyword], count=1)
                find_link(links, written, posixpath.dirname(link))
        if materials[name].alpha_mode == "mask":
            unread.remove("map_d")
        skipped.update(f"{keyword} textures" for keyword in sorted(unread))
        skipped["texture scales and offsets"] += _is_moved(entry.get("map_kd", ""))
    return materials


def _is_moved(texture: str) -> bool:
    """Whether its options have a scale other than 1, or an offset other than 0."""
    options = re.findall(r"-([so])((?: [-+]?[\d.]+(?:e[-+]?\d+)?(?= ))+)", texture)
    return any(
        not re.fullmatch(r"1(\.0*)?" if option == "s" else r"-?0(\.0*)?", value)
        for option, values in options
        for value in values.split()[:2]
    )


def _material(entry: Statements, texture: Texture | None) -> Material:
    # MeshLab writes "Tr 1" for solid surfaces, and nobody means an invisible one by it.
    opacity = _fractions(entry, "d", 1 - _fractions(entry, "tr", 0)[0] or 1)[0]
    has_holes = texture is not None and "map_d" in entry and texture.image.pixels.shape[2] == 4
    # Exporters leave any Kd beside a texture, even black, and viewers ignore it.
    color = (1.0, 1.0, 1.0) if texture else _fractions(entry, "kd", 0.8)
    return Material(
        (0.8, 0.8, 0.8) if entry.get("map_kd") and not any(color) else color,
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
