"""Texture references: the image, its sampler, and the UVs that it is read with."""

import contextlib
import math
import urllib.parse
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import LimitError, SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.gltf.document import IMAGE_EXTENSIONS, Document
from hyperray.scene.images import TextureImages
from hyperray.scene.material import Filter, Texture, Wrap

WRAPS: dict[int, Wrap] = {10497: "repeat", 33071: "clamp", 33648: "mirror"}
FILTERS: dict[int, Filter] = {9728: "nearest", 9729: "linear"}


class UvMapping(NamedTuple):
    """A TEXCOORD attribute under KHR_texture_transform. Each one in use becomes a UV set."""

    attribute: str
    offset: tuple[float, ...] = (0.0, 0.0)
    rotation: float = 0.0
    scale: tuple[float, ...] = (1.0, 1.0)

    def apply(self, uvs: NDArray[np.float32]) -> NDArray[np.float32]:
        if self == UvMapping(self.attribute):
            return uvs
        cos, sin = math.cos(self.rotation), math.sin(self.rotation)
        moved = (uvs * np.array(self.scale)) @ np.array([[cos, -sin], [sin, cos]]) + self.offset
        return np.asarray(moved, np.float32)


class MappedTexture(NamedTuple):
    texture: Texture
    mapping: UvMapping


class Textures:
    def __init__(self, document: Document, references: Iterable[Entry]) -> None:
        """Decode the images of these references, all at once; only they can be read later."""
        self._document = document
        self._names: dict[Entry, str] = {}
        first_names: dict[object, str] = {}
        encoded: dict[str, bytes | memoryview] = {}
        images = TextureImages(document.links.skip_bad_textures, document.skipped)
        for image in dict.fromkeys(filter(None, map(self._image_of, references))):
            name = image.place
            if "bufferView" in image:
                view = document.follow(image, "bufferView", "bufferViews")
                self._names[image] = first_names.setdefault(view, name)
                encoded[self._names[image]] = document.view_bytes(view)
            else:
                with images.reading():
                    data, uri = document.linked_bytes(image), image.text("uri")
                    name += "" if uri.startswith("data:") else f" ({uri})"
                    self._names[image] = first_names.setdefault(data, name)
                    encoded[self._names[image]] = data
        self._images = images.decode(encoded)
        with contextlib.suppress(SceneError):
            for image in document.root.children("images"):
                # One that is not used is read too, so that no command writes over it.
                with contextlib.suppress(LimitError, SceneError):
                    if not (uri := image.text("uri", "data:")).lower().startswith("data:"):
                        document.links.read(urllib.parse.unquote(uri))

    def _image_of(self, reference: Entry) -> Entry | None:
        """The plain image if there is one, so that no result depends on the extras installed."""
        texture = self._document.follow(reference, "index", "textures")
        for holder in (texture, *(texture.child("extensions", name) for name in IMAGE_EXTENSIONS)):
            if "source" in holder:
                return self._document.follow(holder, "source", "images")
        return None

    def read(self, holder: Entry, key: str) -> MappedTexture | None:
        if key not in holder:
            return None
        reference = holder.child(key)
        image = self._image_of(reference)
        if image is None:
            self._document.skipped["textures without an image"] += 1
            return None
        if self._names.get(image) not in self._images:  # it was skipped, and counted then
            return None
        entry = self._document.follow(reference, "index", "textures")
        sampler = Entry({})
        if "sampler" in entry:
            sampler = self._document.follow(entry, "sampler", "samplers")
        texture = Texture(
            self._images[self._names[image]],
            wrap_u=sampler.choice("wrapS", WRAPS, 10497),
            wrap_v=sampler.choice("wrapT", WRAPS, 10497),
            filter=FILTERS.get(sampler.whole("magFilter", 9729), "linear"),
        )
        change = reference.child("extensions", "KHR_texture_transform")
        # Some exporters write -1 for a set that does not exist; such a texture is dropped later.
        uv_set = change.number("texCoord", reference.number("texCoord", 0))
        mapping = UvMapping(
            f"TEXCOORD_{uv_set:g}",
            tuple(change.numbers("offset", (0.0, 0.0))),
            change.number("rotation", 0),
            tuple(change.numbers("scale", (1.0, 1.0))),
        )
        return MappedTexture(texture, mapping)
