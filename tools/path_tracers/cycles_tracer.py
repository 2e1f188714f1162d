"""An exported stage in Blender's Cycles, with no denoiser, adaptive sampling or clamping."""

import math
import tempfile
from typing import Any

import bpy
import mathutils
import numpy as np
from numpy.typing import NDArray


def _add(data: Any, columns: Any = None, position: Any = (0, 0, 0)) -> Any:
    thing, matrix = bpy.data.objects.new(data.name, data), np.eye(4)
    if columns is not None:
        matrix[:3, :3], matrix[:3, 3] = np.transpose(columns), position
    thing.matrix_world = mathutils.Matrix(matrix.tolist())
    bpy.context.scene.collection.objects.link(thing)
    return thing


def _paint(owner: Any, shader: str, color: Any, texture: str = "ShaderNodeTexImage") -> None:
    """Gives a material or a world one shader, whose colour is (3,) or (H, W, 3)."""
    owner.use_nodes = True
    nodes, links = owner.node_tree.nodes, owner.node_tree.links
    output, node = next(each for each in nodes if "OUTPUT" in each.type), nodes.new(shader)
    links.new(node.outputs[0], output.inputs["Surface"])
    if color.ndim == 1:
        node.inputs["Color"].default_value = (*color, 1)
        return
    lookup = nodes.new(texture)
    lookup.image = bpy.data.images.new("image", color.shape[1], len(color), float_buffer=True)
    lookup.image.pixels.foreach_set(np.insert(color[::-1], 3, 1, axis=-1).ravel())
    lookup.image.pack()
    links.new(lookup.outputs["Color"], node.inputs["Color"])


def _add_mesh(part: dict[str, Any]) -> None:
    mesh, material = bpy.data.meshes.new("mesh"), bpy.data.materials.new("material")
    mesh.from_pydata(part["vertices"].tolist(), [], part["faces"].tolist())
    uvs = part["uvs"][part["faces"]] * (1, -1) + (0, 1)
    mesh.uv_layers.new().data.foreach_set("uv", uvs.ravel())
    if part["emissive"].any():
        _paint(material, "ShaderNodeEmission", part["emissive"])
        material.cycles.emission_sampling = "FRONT"
    else:
        _paint(material, "ShaderNodeBsdfDiffuse", part["color"])
    mesh.materials.append(material)
    _add(mesh)


def _add_light(light: dict[str, Any]) -> None:
    intensity, is_sun = light["intensity"], light["kind"] == "directional"
    lamp = bpy.data.lights.new("lamp", "SUN" if is_sun else "AREA")
    lamp.color, lamp.energy = intensity / intensity.max(), intensity.max()
    if is_sun:
        lamp.angle = 0
    else:
        lamp.shape, lamp.energy = "RECTANGLE", math.pi * lamp.energy
        lamp.size, lamp.size_y = light["size"]
    _add(lamp, light["axes"] * [[1], [-1], [-1]], light["position"])


class Tracer:
    def __init__(self, stage: dict[str, Any], threads: int) -> None:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        scene = bpy.context.scene
        for part in stage["meshes"]:
            _add_mesh(part)
        for light in stage["lights"]:
            _add_light(light)
        scene.world = bpy.data.worlds.new("sky")
        _paint(scene.world, "ShaderNodeBackground", stage["sky"], "ShaderNodeTexEnvironment")
        lens = bpy.data.cameras.new("lens")
        lens.angle, lens.clip_start = math.radians(stage["fov"]), 0.01
        self._cameras = [
            _add(lens, rotation.T[[1, 2, 0]] * [[-1], [1], [-1]], position)
            for position, rotation in zip(stage["positions"], stage["rotations"], strict=True)
        ]

        self._folder, render, cycles = tempfile.TemporaryDirectory(), scene.render, scene.cycles
        render.engine, render.use_persistent_data = "CYCLES", True
        render.threads_mode, render.threads = "FIXED", threads
        render.resolution_x, render.resolution_y = stage["size"]
        render.filepath = f"{self._folder.name}/frame.exr"
        render.image_settings.file_format = "OPEN_EXR"
        cycles.use_denoising = cycles.use_adaptive_sampling = False
        cycles.max_bounces = cycles.diffuse_bounces = stage["bounces"]
        cycles.sample_clamp_indirect, cycles.pixel_filter_type = 0, "BOX"
        # With so few lights, the tree costs more time than it saves.
        cycles.use_light_tree, cycles.light_sampling_threshold = False, 0

    def __call__(self, samples: int, seed: int) -> NDArray[np.float32]:
        scene, images = bpy.context.scene, []
        scene.cycles.samples, scene.cycles.seed = samples, seed
        for scene.camera in self._cameras:
            bpy.ops.render.render(write_still=True)
            image = bpy.data.images.load(scene.render.filepath)
            pixels = np.empty((*image.size[:][::-1], 4), np.float32)
            image.pixels.foreach_get(pixels.ravel())
            bpy.data.images.remove(image)
            images.append(pixels[::-1, :, :3])
        return np.stack(images)
