"""Wavefront material libraries. trimesh drops a texture that it cannot find, without a word."""

import math
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator

from hyperray.core.errors import SceneError
from hyperray.scene.images import decode_images
from hyperray.scene.material import Material, Texture
from hyperray.scene.reading import Links, blaming

# The options that may stand before a texture's file name, each with its values.
_MAP_OPTIONS = re.compile(r"(?:-[a-z]+(?: (?:[-+]?[\d.]+|on|off|[rgbmlz])(?= ))+ )*", re.IGNORECASE)
# A line up to its comment, where names such as 3ds Max's "Material #25" or "#ff0000" may stand.
_NAMING = re.compile(
    r"(?i)\s*(?:o|g|usemtl|newmtl|mtllib|map_\w+)(?:\s+#\S+)?(?:\s+(?:#\d|[^\s#])\S*)*(?!\S)"
)
_UNREAD_MAP = re.compile(r"map_(?!kd$|ka$)\w+|bump|norm|disp")

Statements = dict[str, str]


def statements(data: bytes) -> Iterator[tuple[str, str]]:
    """The lower-case keyword and the rest of each line of an OBJ or MTL file."""
    text = data.decode("utf-8-sig", errors="replace")
    for line in re.sub(r"\\[ \t]*\r?\n(?=[ \t]*[-\d])", " ", text).splitlines():
        if "#" in line:
            named = _NAMING.match(line)
            line = named[0] if named else re.split(r"(?:^|\s)#", line, maxsplit=1)[0]
        if words := line.split():
            yield words[0].lower(), " ".join(words[1:])


def file_link(written: str) -> str:
    """Exporters quote names, and write the paths of their own machine for files that lie here."""
    link = written.strip('"').replace("\\", "/")
    return posixpath.basename(link) if re.match(r"([A-Za-z]:)?/(?!/)", link) else link


def read_library(
    links: Links, link: str, wanted: Collection[str], skipped: Counter[str]
) -> dict[str, Material]:
    """The materials of one file that have these names."""
    entries: dict[str, Statements] = {}
    current: Statements = {}
    for keyword, rest in statements(links.read(link)):
        if keyword == "newmtl":
            current = entries[rest] = {}
        current[keyword] = rest
    entries = {name: entry for name, entry in entries.items() if name in wanted}
    folder = posixpath.dirname(link)
    with blaming(link):
        files = {
            name: posixpath.join(folder, file_link(_MAP_OPTIONS.sub("", entry["map_kd"], count=1)))
            for name, entry in entries.items()
            if entry.get("map_kd")
        }
        images = decode_images({file: links.read(file) for file in files.values()})
        textures = {name: Texture(images[file]) for name, file in files.items()}
        materials = {name: _material(entry, textures.get(name)) for name, entry in entries.items()}
    for name, entry in entries.items():
        unread = set(filter(_UNREAD_MAP.fullmatch, entry))
        if materials[name].alpha_mode == "mask":
            unread.remove("map_d")
        skipped.update(f"{keyword} textures" for keyword in sorted(unread))
        skipped["texture scales and offsets"] += _is_moved(entry.get("map_kd", ""))
    return materials


def _is_moved(texture: str) -> bool:
    """Whether its options have a scale other than 1, or an offset other than 0."""
    options = re.findall(r"-([so])((?: [-+]?[\d.]+(?= ))+)", texture)
    return any(
        not re.fullmatch(r"1(\.0*)?" if option == "s" else r"-?0(\.0*)?", value)
        for option, values in options
        for value in values.split()[:2]
    )


def _material(entry: Statements, texture: Texture | None) -> Material:
    # MeshLab writes "Tr 1" for solid surfaces, and nobody means an invisible one by it.
    opacity = _fractions(entry, "d", 1 - _fractions(entry, "tr", 0)[0] or 1)[0]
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
