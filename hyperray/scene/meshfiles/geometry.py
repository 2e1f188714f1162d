"""What trimesh's loaders return, as Meshes."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import index_array
from hyperray.core.srgb import decode_srgb
from hyperray.scene.material import Material
from hyperray.scene.mesh import Mesh
from hyperray.scene.meshfiles.concave import unfolded
from hyperray.scene.reading import decoder


def trimesh_module(name: str) -> Any:
    return decoder(f"trimesh.{name}", "meshes", "reading OBJ, PLY and STL files")


def mesh_of(
    loaded: dict[str, Any],
    material: Material | None,
    skipped: Counter[str],
    fans: Sequence[int] = (),
) -> Mesh:
    """Without a material, the mesh is light grey or has the file's own colours.

    `fans` has the number of triangles that each of the file's polygons became.
    """
    vertices = np.asarray(loaded["vertices"])
    faces = index_array("faces", loaded["faces"], (None, 3), len(vertices))
    faces = unfolded(vertices, faces, fans, skipped)
    corners: dict[str, Any] = {"normals": loaded.get("vertex_normals")}
    if loaded.get("vertex_colors") is not None:
        corners["colors"] = _linear(loaded["vertex_colors"])
    uvs = getattr(loaded.get("visual"), "uv", None)
    if material and material.color_texture:
        if uvs is None:
            skipped["textures without their UV set"] += 1
            material = dataclasses.replace(material, color_texture=None)
        else:
            corners["uvs"] = uvs[:, :2] * (1, -1) + (0, 1)  # these formats count v from the bottom
    corners = {key: np.nan_to_num(rows) for key, rows in corners.items() if rows is not None}
    if loaded.get("face_colors") is not None and "colors" not in corners:
        corners = {key: rows[faces.ravel()] for key, rows in corners.items()}
        corners["colors"] = np.repeat(_linear(loaded["face_colors"]), 3, axis=0)
        vertices, faces = (
            vertices[faces.ravel()],
            np.arange(faces.size, dtype=np.uint32).reshape(-1, 3),
        )
    plain = Material((1.0, 1.0, 1.0)) if "colors" in corners else Material()
    return Mesh(vertices, faces, material or plain, **corners)


def _linear(colors: Any) -> NDArray[np.float64]:
    """These formats hold sRGB, as integers or as fractions."""
    values = np.asarray(colors)[:, :3]
    if values.dtype == np.uint16:
        values = values >> 8
    elif values.dtype.kind == "f" and values.max(initial=0) <= 1:
        values = np.rint(255 * values)
    return decode_srgb(np.clip(values, 0, 255).astype(np.uint8))
