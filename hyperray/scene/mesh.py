"""Triangle meshes, and their placement in the world."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import index_array, real_array, whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import checked_poses, rotation_matrices
from hyperray.scene.fields import Record, frozen, of_type, optional, tuple_of
from hyperray.scene.material import Material
from hyperray.scene.splats.record import Splats

NO_HIT = 0xFFFFFFFF
"""What `instance` and `semantic` hold where a ray hits nothing."""

_PLAIN = Material()


@dataclass(frozen=True, eq=False, repr=False)
class Mesh(Record):
    """Triangles with one material. Counter-clockwise is the front; both sides are drawn.

    Args:
        vertices: (V, 3) points in metres.
        faces: (T, 3) indices of each triangle's vertices.
        material: The material of every triangle.
        normals: (V, 3). Without them the faces are flat.
        uvs: (V, 2) texture coordinates, or (sets, V, 2), as they are stored.
        colors: (V, 3) or (V, 4) vertex colours, linear from 0 to 1.
    """

    vertices: NDArray[np.float32]
    faces: NDArray[np.uint32]
    material: Material = _PLAIN
    _: KW_ONLY
    normals: NDArray[np.float32] | None = None
    uvs: NDArray[np.float32] | None = None
    colors: NDArray[np.float32] | None = None

    def __post_init__(self) -> None:
        vertices = real_array("vertices", self.vertices, (None, 3))
        count = len(vertices)
        faces = index_array("faces", self.faces, (None, 3), count)
        self._set(vertices=frozen(vertices), faces=frozen(faces))
        if self.normals is not None:
            self._set(normals=frozen(real_array("normals", self.normals, (count, 3))))
        if self.uvs is not None:
            uvs = real_array("uvs", self.uvs, (..., count, 2))
            self._set(uvs=frozen(uvs if uvs.ndim == 3 else real_array("uvs", [uvs], (1, count, 2))))
        if self.colors is not None:
            self._set(colors=frozen(_rgba(real_array("colors", self.colors, (count, None)))))
        uv_sets = 0 if self.uvs is None else len(self.uvs)
        for slot, texture in of_type("material", self.material, Material).textures.items():
            if texture.uv_set >= uv_sets:
                raise InputError(
                    f"{slot} uses UV set {texture.uv_set}, but the mesh has {uv_sets} sets of uvs"
                )

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.faces):,} triangles>"


def _rgba(colors: NDArray[np.float32]) -> NDArray[np.float32]:
    if colors.shape[1] not in (3, 4):
        raise InputError(f"colors must have 3 or 4 channels, not {colors.shape[1]}")
    if colors.size and (colors.min() < 0 or colors.max() > 1):
        raise InputError(f"colors must be from 0 to 1, not {colors.min():g} to {colors.max():g}")
    return colors if colors.shape[1] == 4 else np.pad(colors, ((0, 0), (0, 1)), constant_values=1)


@dataclass(frozen=True, eq=False)
class Instance(Record):
    """One object: a mesh or several, placed in the world under one `instance` id.

    Args:
        meshes: A mesh or several. An `Asset` stands for all its meshes, with its joints at rest.
        transform: A position (3,) in metres, a pose (7,) or an affine matrix. It is stored as
            (4, 4).
        name: A name for people to read, which rules for classes also match.
        class_id: Its value in the `semantic` output, and its key in the scene's `classes`.
        splats: A scan's Gaussian splats, which `load_scene` sets. Cameras then see those, and the
            meshes are the proxy that everything else meets.
    """

    meshes: Sequence[Mesh]
    transform: NDArray[np.float64] = field(default_factory=lambda: np.eye(4))
    _: KW_ONLY
    name: str = ""
    class_id: int = 0
    splats: Splats | None = optional(None)  # noqa: RUF009

    def __post_init__(self) -> None:
        of_type("name", self.name, str)
        if self.splats is not None:
            of_type("splats", self.splats, Splats)
        self._set(
            meshes=tuple_of("meshes", getattr(self.meshes, "rest_meshes", self.meshes), Mesh),
            transform=frozen(checked_transform(self.transform, "transform")),
            class_id=whole_number("class_id", self.class_id, 0, NO_HIT - 1),
        )

    def _content(self, pinned: bool) -> list[object]:
        """A proxy follows from its splats, so a better one changes no digest."""
        return super()._content(pinned)[self.splats is not None :]

    @property
    def triangles(self) -> int:
        """The number of triangles in its meshes."""
        return sum(len(mesh.faces) for mesh in self.meshes)


def checked_transform(transform: object, name: str) -> NDArray[np.float64]:
    """A (4, 4) matrix from a position, a pose or an affine matrix."""
    matrix, given = np.eye(4), real_array(name, transform, (...,), np.float64)
    if given.shape == (3,):
        matrix[:3, 3] = given
    elif given.shape == (7,):
        pose = checked_poses(given, name)[0]
        matrix[:3, :3], matrix[:3, 3] = rotation_matrices(pose[3:]), pose[:3]
    elif given.shape != (4, 4):
        raise InputError(f"{name} must have shape (3,), (7,) or (4, 4), not {given.shape}")
    else:
        if np.abs(given[3] - matrix[3]).max() > 1e-5:
            raise InputError(
                f"the last row of {name} must be (0, 0, 0, 1), not {given[3].tolist()}"
            )
        matrix[:3] = given[:3]
    return matrix
