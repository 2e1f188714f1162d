"""Builds glTF files for tests, sharing no code with hyperray's reader or writer."""

import base64
import io
import json
import struct

import numpy as np
import PIL.Image

TRIANGLE = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0]], np.float32)
SQUARE = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], np.float32)

COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125}
COMPONENTS["float32"] = 5126
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def z_up(points):
    x, y, z = np.moveaxis(np.asarray(points, float), -1, 0)
    return np.stack([x, -z, y], axis=-1)


def world_triangles(*instances):
    """(T, 3, 3) corners."""
    return np.concatenate(
        [
            mesh.vertices[mesh.faces] @ item.transform[:3, :3].T + item.transform[:3, 3]
            for item in instances
            for mesh in item.meshes
        ]
    )


def encoded(pixels, kind="PNG", **options):
    file = io.BytesIO()
    picture = (
        pixels if isinstance(pixels, PIL.Image.Image) else PIL.Image.fromarray(np.uint8(pixels))
    )
    picture.save(file, kind, **options)
    return file.getvalue()


class Gltf(dict):
    def __init__(self):
        super().__init__(asset={"version": "2.0"})
        self.binary = b""

    def add(self, table, **fields):
        self.setdefault(table, []).append(fields)
        return len(self[table]) - 1

    def view(self, data, **fields):
        start = len(self.binary)
        self.binary += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **fields)

    def accessor(self, values, dtype=np.float32, **fields):
        values = np.asarray(values, dtype)
        layout = {"componentType": COMPONENTS[values.dtype.name], "type": TYPES[values[0].size]}
        view = self.view(values.tobytes())
        return self.add("accessors", bufferView=view, count=len(values), **layout, **fields)

    def mesh(self, positions=TRIANGLE, indices=None, attributes=None, **fields):
        columns = {"POSITION": positions, **(attributes or {})}
        names = {k: v if isinstance(v, int) else self.accessor(v) for k, v in columns.items()}
        if indices is not None:
            fields["indices"] = self.accessor(indices, np.uint32)
        return self.add("meshes", primitives=[{"attributes": names, **fields}])

    def node(self, **fields):
        return self.add("nodes", **fields)

    def texture(self, pixels, **fields):
        data = pixels if isinstance(pixels, bytes) else encoded(pixels)
        return self.add("textures", source=self.add("images", bufferView=self.view(data)), **fields)

    def painted(self, attributes=None, **material):
        """A node with a triangle of this material."""
        attributes = {"TEXCOORD_0": TRIANGLE[:, :2]} if attributes is None else attributes
        index = self.add("materials", **material)
        return self.node(mesh=self.mesh(attributes=attributes, material=index))

    def lamp(self, light, **node):
        table = self.setdefault("extensions", {}).setdefault("KHR_lights_punctual", {"lights": []})
        table["lights"].append(light)
        link = {"KHR_lights_punctual": {"light": len(table["lights"]) - 1}}
        return self.node(extensions=link, **node)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        buffer = {"byteLength": len(self.binary)}
        if path.suffix == ".gltf":
            buffer["uri"] = "data:;base64," + base64.b64encode(self.binary).decode()
        text = json.dumps({"buffers": [buffer]} | self).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary
        glb = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
        path.write_bytes(text if path.suffix == ".gltf" else glb)
        return path


def one_triangle(**node):
    gltf = Gltf()
    gltf.node(mesh=gltf.mesh(indices=[0, 1, 2]), **node)
    return gltf


def animate(gltf, node, path, times, values, mode="LINEAR", name="move"):
    sampler = {
        "input": gltf.accessor(times),
        "output": gltf.accessor(values),
        "interpolation": mode,
    }
    channel = {"sampler": 0, "target": {"node": node, "path": path}}
    gltf.add("animations", name=name, samplers=[sampler], channels=[channel])
    return gltf
