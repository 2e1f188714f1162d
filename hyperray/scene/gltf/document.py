"""A glTF file's JSON and bytes: the GLB container, extensions, buffers and URIs."""

import base64
import struct
import urllib.parse
from collections import Counter

from hyperray.core.errors import LimitError, SceneError
from hyperray.core.memory import require_memory
from hyperray.scene.entries import Entry
from hyperray.scene.reading import Links, blaming, decoder, decoding

GLB_MAGIC, JSON_CHUNK, BINARY_CHUNK = b"glTF", b"JSON", b"BIN\0"

MESHOPT_EXTENSIONS = ("EXT_meshopt_compression", "KHR_meshopt_compression")
IMAGE_EXTENSIONS = ("EXT_texture_webp", "KHR_texture_basisu", "GOOGLE_texture_basis")
SPLAT_EXTENSION = "KHR_gaussian_splatting"
SUPPORTED_EXTENSIONS = {
    SPLAT_EXTENSION,
    *MESHOPT_EXTENSIONS,
    *IMAGE_EXTENSIONS,
    "CESIUM_RTC",
    "EXT_mesh_gpu_instancing",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
}

# Geometry may grow to this many bytes, plus so many for each byte read. Past that, a small file
# is claiming a huge output, by empty accessors or by using the same data over and over.
FREE_BYTES = 2**28
MAX_EXPANSION = 500


class Document:
    def __init__(self, data: bytes, links: Links) -> None:
        text, self._binary = _split_glb(data) if data.startswith(GLB_MAGIC) else (data, None)
        if data.startswith(b"version https://git-lfs"):
            raise SceneError("this is a Git LFS pointer, not the model; run `git lfs pull`")
        self.root = Entry.parse(text)
        self.skipped: Counter[str] = Counter()
        self.links = links
        self._tables: dict[str, list[Entry]] = {}
        self._linked: dict[str, bytes] = {}
        self._unpacked: dict[Entry, memoryview] = {}
        self._buffers: dict[Entry, memoryview] = {}
        self._own_size, self._bytes_made = len(data), 0
        self._check_support()

    def _check_support(self) -> None:
        asset = self.root.child("asset")
        if asset.text("version").split(".")[0] != "2":
            raise asset.wrong("version", "2.0")
        if unknown := sorted(set(self.root.texts("extensionsRequired")) - SUPPORTED_EXTENSIONS):
            raise SceneError(f"it requires the unsupported extension {', '.join(unknown)}")
        for name in sorted(set(self.root.texts("extensionsUsed")) - SUPPORTED_EXTENSIONS):
            self.skipped[f"extension {name}"] = 1

    def table(self, name: str) -> list[Entry]:
        """One of the top-level lists, such as `nodes`."""
        if name not in self._tables:
            self._tables[name] = self.root.children(name)
        return self._tables[name]

    def follow(self, entry: Entry, key: str, table: str) -> Entry:
        """The item of `table` whose index is under `key`."""
        items, index = self.table(table), entry.values.get(key)
        if type(index) is int and 0 <= index < len(items):  # the usual case, kept quick
            return items[index]
        return items[entry.index(key, len(items))]

    def reserve(self, size: int, purpose: str) -> None:
        """Account for `size` more bytes of geometry, before making them."""
        self._bytes_made += size
        require_memory(self._bytes_made, purpose)
        bytes_read = self._own_size + self.links.size
        if self._bytes_made > FREE_BYTES + MAX_EXPANSION * bytes_read:
            raise LimitError(
                f"{purpose} takes the geometry to {self._bytes_made:,} bytes from a file of "
                f"{bytes_read:,}, past the limit of {MAX_EXPANSION} times its size"
            )

    def linked_bytes(self, entry: Entry) -> bytes:
        """What the `uri` of a buffer or an image holds. Equal links give the same object."""
        uri = entry.text("uri")
        if uri not in self._linked:
            with blaming(entry.place):
                if uri[:5].lower() == "data:":
                    self._linked[uri] = _embedded(uri)
                else:
                    self._linked[uri] = self.links.read(urllib.parse.unquote(uri))
        return self._linked[uri]

    def view_bytes(self, view: Entry) -> memoryview:
        """The content of a buffer view, decompressed."""
        for name in MESHOPT_EXTENSIONS if "extensions" in view else ():
            packed = view.child("extensions", name)
            if packed.values:
                if view not in self._unpacked:
                    self._unpacked[view] = self._unpack_meshopt(packed)
                return self._unpacked[view]
        return self._slice(view)

    def _unpack_meshopt(self, packed: Entry) -> memoryview:
        meshopt = decoder("meshopt", "meshopt", "meshopt compression")
        count, stride = packed.whole("count"), packed.whole("byteStride", high=256)
        mode = packed.choice(
            "mode", {name: name for name in ("ATTRIBUTES", "TRIANGLES", "INDICES")}
        )
        data = self._slice(packed)
        self.reserve(count * max(stride, 4), packed.place)
        with decoding(packed.place):
            rows = meshopt.decode_gltf_buffer(
                data, count, stride, mode, packed.text("filter", "NONE")
            )
        return memoryview(rows.tobytes())

    def _slice(self, view: Entry) -> memoryview:
        buffer = self.follow(view, "buffer", "buffers")
        if buffer not in self._buffers:
            self._buffers[buffer] = self._buffer(buffer)
        data = self._buffers[buffer]
        start = view.whole("byteOffset", 0)
        end = start + view.whole("byteLength")
        if end > len(data):
            raise SceneError(
                f"{view.place} ends at byte {end:,}, but {buffer.place} has only {len(data):,}"
            )
        return data[start:end]

    def _buffer(self, buffer: Entry) -> memoryview:
        if "uri" in buffer:
            data = memoryview(self.linked_bytes(buffer))
        elif self._binary is not None and buffer is self.table("buffers")[0]:
            data = self._binary
        else:
            raise SceneError(f"{buffer.place} has no uri, and no binary chunk holds it")
        length = buffer.whole("byteLength")
        if length > len(data):
            raise SceneError(
                f"{buffer.place} is truncated: it claims {length:,} bytes and has {len(data):,}"
            )
        return data[:length]


def _embedded(uri: str) -> bytes:
    header, _, payload = uri.partition(",")
    with decoding("its data URI"):
        data = urllib.parse.unquote_to_bytes(payload)
        return base64.b64decode(data) if header.lower().endswith(";base64") else data


def _split_glb(data: bytes) -> tuple[bytes, memoryview | None]:
    """The JSON chunk, and the binary chunk if there is one."""
    if len(data) < 20:
        raise SceneError(f"the file is truncated: it has only {len(data)} bytes")
    version, length = struct.unpack_from("<II", data, 4)
    if version != 2:
        raise SceneError(f"this is GLB version {version}; only version 2 is supported")
    if length > len(data):
        raise SceneError(f"the file is truncated: it claims {length:,} bytes and has {len(data):,}")
    chunks: dict[bytes, memoryview] = {}
    start = 12
    while start + 8 <= length and len(chunks) < 2:
        size, kind = struct.unpack_from("<I4s", data, start)
        start += 8 + size
        if start > length or kind in chunks:
            raise SceneError("a GLB chunk is truncated or repeated")
        chunks[kind] = memoryview(data)[start - size : start]
    if JSON_CHUNK not in chunks:
        raise SceneError("the GLB has no JSON chunk")
    return bytes(chunks[JSON_CHUNK]).rstrip(b"\0"), chunks.get(BINARY_CHUNK)
