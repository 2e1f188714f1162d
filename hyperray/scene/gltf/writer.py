"""A Scene as one uncompressed GLB: a root node for each instance, in order, with its labels."""

from collections import Counter
from typing import BinaryIO

import numpy as np

from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.scene.dome import Dome
from hyperray.scene.gltf.builder import GlbBuilder, Json
from hyperray.scene.gltf.extras import EXTRAS_VERSION
from hyperray.scene.gltf.material_writer import MaterialWriter
from hyperray.scene.light import Light
from hyperray.scene.material import Texture
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.placing import FROM_Y_UP, affine
from hyperray.scene.scene import Scene
from hyperray.scene.splats.gltf import splat_primitive

_TO_Y_UP = FROM_Y_UP.T
_POINTS = 0


def write_glb(scene: Scene, file: BinaryIO) -> None:
    _Writer(scene).builder.write(file)


class _Writer:
    def __init__(self, scene: Scene) -> None:
        self.builder = GlbBuilder()
        meshes = dict.fromkeys(mesh for item in scene._drawn.instances for mesh in item.meshes)
        textures = [texture for mesh in meshes for texture in mesh.material.textures.values()]
        background = scene.background
        self._background = background.texture if isinstance(background, Dome) else background
        if isinstance(self._background, Texture):
            textures.append(self._background)
        self._materials = MaterialWriter(self.builder, textures)
        self._primitives: dict[str, Json] = {}
        self._meshes: dict[tuple[str, ...], int] = {}
        self._labelled = bool(scene.taxonomy) or scene.classes != {0: "unknown"}
        roots = [self._instance(instance) for instance in scene.instances]
        roots += [self._light(light, index) for index, light in enumerate(scene.lights)]
        if scene.lights:
            lights = {"lights": list(map(_light_entry, scene.lights))}
            self.builder.extend(self.builder.root, "KHR_lights_punctual", lights)
        entry = {"name": scene.name, "extras": self._extras(scene)}
        self.builder.root["scene"] = self.builder.add(
            "scenes", entry | ({"nodes": roots} if roots else {})
        )

    def _extras(self, scene: Scene) -> Json:
        ours: Json = {"version": EXTRAS_VERSION, "exposure": scene.exposure}
        ours |= {"haze": scene.haze} if scene.haze else {}
        ours |= {"origin": scene.origin.tolist()} if scene.origin.any() else {}
        ours |= {"crs": scene.crs} if scene.crs else {}
        tools: Json = {}
        color = (0.0, 0.0, 0.0) if isinstance(self._background, Texture) else self._background
        if isinstance(self._background, Texture):
            ours["backgroundTexture"] = self._materials.reference(self._background)
        if isinstance(scene.background, Dome):
            pixels = scene.background.pixels
            ours["dome"] = {"height": len(pixels), "bufferView": self.builder.view(pixels.data)}
        if scene.ambient is None:
            ours["background"] = color
        else:
            tools["environment"] = {"mode": "solid", "ambient": scene.ambient, "background": color}
        if self._labelled:
            name, count = Counter(scene.classes.values()).most_common(1)[0]
            if count > 1:
                raise InputError(
                    f"a GLB keeps one id for each class name, but {name!r} has {count}"
                )
            ids = {name: class_id for class_id, name in scene.classes.items()}
            tools["segmentation"] = {"taxonomy": scene.taxonomy, "classes": ids}
        return {"hyperray": ours} | ({"rl_tools": tools} if tools else {})

    def _instance(self, instance: Instance) -> int:
        node: Json = {"name": instance.name, "mesh": self._mesh(instance)}
        labels = {"extras": {"rl_tools": {"segmentation_class": instance.class_id}}}
        root = labels if self._labelled else {}
        outer, inner = _without_shear(_TO_Y_UP @ instance.transform)
        if inner is not None:
            child = self.builder.add("nodes", node | _matrix(inner))
            node = {"name": instance.name, "children": [child]}
        return self.builder.add("nodes", node | root | _matrix(outer))

    def _mesh(self, instance: Instance) -> int:
        meshes = [mesh for mesh in instance.meshes if len(mesh.faces)]
        splats = instance.splats
        key = (splats.digest,) if splats else tuple(mesh.digest for mesh in meshes)
        if key not in self._meshes:
            primitives = (
                [splat_primitive(self.builder, splats)]
                if splats
                else [*map(self._primitive, meshes)]
            )
            if not primitives:  # a lone point keeps the ids of the instances after it
                point = self.builder.accessor(np.zeros((1, 3), np.float32), bounded=True)
                primitives = [{"attributes": {"POSITION": point}, "mode": _POINTS}]
            self._meshes[key] = self.builder.add("meshes", {"primitives": primitives})
        return self._meshes[key]

    def _primitive(self, mesh: Mesh) -> Json:
        if mesh.digest not in self._primitives:
            columns = {"NORMAL": _unit_normals(mesh), "COLOR_0": mesh.colors}
            for index, uvs in enumerate(() if mesh.uvs is None else mesh.uvs):
                columns[f"TEXCOORD_{index}"] = uvs
            attributes = {"POSITION": self.builder.accessor(mesh.vertices, bounded=True)} | {
                name: self.builder.accessor(rows)
                for name, rows in columns.items()
                if rows is not None
            }
            index_type = np.uint16 if len(mesh.vertices) <= 0xFFFF else np.uint32
            self._primitives[mesh.digest] = {
                "attributes": attributes,
                "indices": self.builder.accessor(mesh.faces.astype(index_type).ravel()),
                "material": self._materials.index(mesh.material),
            }
        return self._primitives[mesh.digest]

    def _light(self, light: Light, index: int) -> int:
        back = -np.array(light.direction) / np.linalg.norm(light.direction)
        side = np.cross(np.eye(3)[np.abs(back).argmin()], back)
        side = light.axes[0] if light.kind == "area" else side / np.linalg.norm(side)
        pose = affine(np.transpose([side, np.cross(back, side), back]), light.position)
        node = {"name": f"light_{index}"} | _matrix(_TO_Y_UP @ pose)
        self.builder.extend(node, "KHR_lights_punctual", {"light": index})
        return self.builder.add("nodes", node)


def _unit_normals(mesh: Mesh) -> np.ndarray | None:
    """glTF asks for unit length; those that have it keep their bits."""
    if mesh.normals is None:
        return None
    lengths = np.linalg.norm(mesh.normals.astype(np.float64), axis=1, keepdims=True)
    lengths[(lengths == 0) | (np.abs(lengths - 1) < 1e-4)] = 1
    return np.asarray(mesh.normals / lengths, np.float32)


def _light_entry(light: Light) -> Json:
    peak = max(*light.color, 1)
    entry: Json = {
        "type": "spot" if light.cones else light.kind,
        "color": [channel / peak for channel in light.color],
        "intensity": light.intensity * peak,
    }
    if light.cones:
        entry["spot"] = dict(zip(("innerConeAngle", "outerConeAngle"), light.cones, strict=True))
    ours: Json = {} if light.casts_shadows else {"casts_shadows": False}
    ours |= {"fill": True} if light.fill else {}
    ours |= {"radius": light.radius} if light.radius else {}
    ours |= {"size": light.size} if light.kind == "area" else {}
    if ours:
        entry["extras"] = {"hyperray": {"version": EXTRAS_VERSION} | ours}
    return entry


def _matrix(matrix: Floats) -> Json:
    return {} if np.array_equal(matrix, np.eye(4)) else {"matrix": matrix.T.ravel().tolist()}


def _without_shear(matrix: Floats) -> tuple[Floats, Floats | None]:
    """One node's matrix may not shear, but a parent's and a child's together can."""
    linear = matrix[:3, :3]
    lengths = np.linalg.norm(linear, axis=0)
    if (np.abs(np.triu(linear.T @ linear, 1)) <= 1e-6 * np.outer(lengths, lengths)).all():
        return matrix, None
    turn, stretch, first_turn = np.linalg.svd(linear)
    return affine(turn * stretch, matrix[:3, 3]), affine(first_turn)
