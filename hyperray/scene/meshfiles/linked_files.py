"""The files that a mesh file names, often by their paths on the machine that wrote it."""

import posixpath
import re
import urllib.parse
from collections import Counter
from collections.abc import Iterable

from hyperray.core.errors import SceneError
from hyperray.scene.images import TextureImages
from hyperray.scene.material import Texture
from hyperray.scene.reading import Links, with_bytes_escaped

_ROOT = re.compile(r"(?i)(?:file:)?/*[a-z]:/*|(?:file:)?/+")
_MAX_TAIL = 8  # folders


def find_link(links: Links, written: str, folder: str = "") -> str:
    """A link that can be read: the path as written, or else its longest tail that is here."""
    path = written.strip('"').replace("\\", "/")
    root = _ROOT.match(path)
    choices = [] if root else [path]
    if root or "://" not in path:
        parts = path[root.end() if root else 0 :].split("/")[-_MAX_TAIL - 1 :]
        choices += ["/".join(parts[i:]) for i in range(len(parts)) if ".." not in parts[i:]]
    choices += [urllib.parse.unquote(choice) for choice in choices]  # as in a file: address
    errors = []
    for choice in dict.fromkeys(choices or [path]):
        try:
            links.read(link := posixpath.join(folder, choice))
        except SceneError as error:
            errors.append(error)
        else:
            return link
    if (shown := with_bytes_escaped(written)) != written:
        raise SceneError(
            f"the name {shown} is not UTF-8, and no file has those bytes as its name; "
            "save the file that holds it as UTF-8"
        )
    raise errors[-1 if root else 0]


def read_textures(
    links: Links, names: Iterable[str], skipped: Counter[str], folder: str = ""
) -> dict[str, Texture]:
    """By their names as written. Those that were skipped are absent."""
    images = TextureImages(links.skip_bad_textures, skipped)
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        with images.reading():
            found[name] = find_link(links, name, folder)
    direct = {link for name, link in found.items() if _is_whole(name, link)}
    guesses: dict[str, str] = {}
    for name, link in list(found.items()):
        # With tile1/a.png and tile2/a.png both absent, one a.png cannot stand for the two.
        if not _is_whole(name, link) and not _ROOT.match(name.strip('"').replace("\\", "/")):
            with images.reading():
                if link in direct or guesses.setdefault(link, name) != name:
                    del found[name]
                    raise SceneError(f"{name} is missing, and {link} belongs to another texture")
    decoded = images.decode({link: links.read(link) for link in found.values()})
    return {name: Texture(decoded[link]) for name, link in found.items() if link in decoded}


def _is_whole(written: str, link: str) -> bool:
    return link.endswith(written.strip('"').replace("\\", "/"))
